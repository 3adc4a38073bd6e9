"""What each component does, for a first game. Every number comes from the rules in play."""

from collections.abc import Sequence
from typing import Any

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, may_give, parse_effect
from simcore.games.russian_railroads.rules.rounds_text import NAMED, rounds_in_words
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.view.names import row_labels
from simcore.games.russian_railroads.view.prompts import end_bonus_in_words, price, special_in_words
from simcore.games.views import Tip, Tips, View, listed, tip
from simcore.text import counted

WHEN = {"last": "It is open only in the last round.", "not_last": "It is closed in the last round."}


def tips(view: View) -> Tips:
    meanings = _meanings(view.rules)
    found = _actions(view, meanings) | _tiles(view, meanings) | _cards(view, meanings) | _board(view, meanings)
    return found | _general(view, meanings)


def _meanings(rules: RailroadsRules) -> dict[str, str]:
    """What the words of an effect mean, where they do not say so themselves."""
    line, colours = row_labels(rules.lines)["transsib"], {row.id: row for row in rules.colours}
    worth = {
        key: f"A space of {row.label} track scores {counted(row.points, 'point')} each round"
        + (", if the line's locomotives reach it." if row.points else ".")
        + f" It needs {colours['black'].label} on space {row.unlock_space} of {line}." * (row.unlock_space > 1)
        for key, row in colours.items()
    }
    raised = (f"{row.label} {row.revalued_points}" for row in rules.colours if row.revalued_points != row.points)
    engineers = (f"{row.label} ({effect_in_words(row.effect)})" for row in rules.engineers if row.pile == "card")
    locomotive = "A locomotive's number is how many spaces of its line can score."
    factory = "A factory fills a gap in your industry track, and runs when an industry marker enters it."
    black_steps, declined = (
        counted(rules.black_worker_steps, "black step"),
        counted(rules.declined_card_points, "point"),
    )
    move_on = "When all have passed, the piece moves on to a free space that costs 1 worker."
    return worth | {
        "black": f"{worth['black']} It leads the way: each other colour stays behind the one before it.",
        "industry": "An industry marker scores the points of its step each round, and cannot enter an empty gap.",
        "locomotive": locomotive,
        "factory": factory,
        "locomotive_or_factory": f"{locomotive} {factory}",
        "doubler": f"Each doubler makes one more of the first {rules.doubler_spaces} spaces of {line} score double.",
        "rouble": "A rouble can stand in for a worker, and is kept from round to round.",
        "temporary_worker": "Temporary workers serve in this round only.",
        "worker": "A new worker stays for the rest of the game.",
        "black_worker": f"It is one more worker, and adds {black_steps} on a space that shows black track.",
        "hire": f"From then on only you can use it, once a round. {_majority(rules)}",
        "card_engineer": f"That is {listed(engineers, 'or else') or 'nobody, under these rules'}.",
        "first_place": move_on,
        "second_place": move_on,
        "repeat": "A repeat does once more an action that cost you 1 worker in this round.",
        "token": "You pick one of your ? tokens, each of which serves once.",
        "card": "You pick one of the ? cards that are left.",
        "end_bonus": f"You keep an end-bonus card in secret, or take {declined} instead.",
        "second_marker": "It follows the first, scores as that does, and runs your factories again.",
        "medal": " ".join(
            f"It pays {counted(row.round_points, 'point')} each round once {_condition(rules, row)}."
            for row in rules.special_spaces
            if row.needs_medal
        ),
        "revaluation": f"From then on a space of track scores: {listed(raised) or 'the same as before'}.",
        "extra_locomotive": f"Its number is {rules.extra_locomotive}. {locomotive}",
        "engineer_points": "You get the sum of the numbers of your own engineers.",
        "locomotive_points": "You get the sum of their numbers.",
    }


def _majority(rules: RailroadsRules) -> str:
    if not any(rules.engineer_majority):
        return ""
    prizes = listed(map(str, rules.engineer_majority))
    return f"At the end, those with the most engineers score {prizes} points, in that order."


def _condition(rules: RailroadsRules, row: Any) -> str:
    reach = ", and its locomotives reach as far" * row.needs_locomotive
    return (
        f"{row_labels(rules.colours)[row.colour]} is on space {row.space} of {row_labels(rules.lines)[row.line]}{reach}"
    )


def _meaning(meanings: dict[str, str], effect: str) -> str:
    return " ".join(dict.fromkeys(filter(None, map(meanings.get, may_give(effect)))))


def _gives(meanings: dict[str, str], title: str, effect: str, lead: str, *more: str) -> Tip:
    does = effect_in_words(effect)
    return tip(title, does, f"{lead} {does}.", _meaning(meanings, effect), *more)


def _actions(view: View, meanings: dict[str, str]) -> Tips:
    rules, label, found = view.rules, view.vocabulary.label, {}
    for row in rules.spaces:
        cost = f"Pay {price(row.workers, row.roubles)} for" if row.workers + row.roubles else "For free, take"
        when = WHEN.get(row.rounds, "") if row.rounds in NAMED else f"It is open in {rounds_in_words(row.rounds)}."
        room = "It never fills." if row.never_fills else "One player a round can take it."
        found[row.id] = _gives(meanings, label("action", row.id), row.effect, cost, room, when)
    for row in rules.engineers:
        lead = f"Once a round, pay {price(rules.engineer_workers, 0)} for"
        owner = "Anyone may use it while it is public, and only its owner once it is hired."
        tie = f"Its number, {row.number}, counts in a tie for the most engineers: the highest wins."
        found[row.id] = _gives(
            meanings, label("engineer", row.id), row.effect, lead, owner, tie * bool(_majority(rules))
        )
    groups = {(group, key): each for key, each in found.items() for group in ("action", "move_on", "repeat")}
    return groups | {("engineer", row.id): found[row.id] for row in rules.engineers}


def _tiles(view: View, meanings: dict[str, str]) -> Tips:
    found: Tips = {}
    for row in view.rules.factories:
        name = view.vocabulary.label("factory", row.id)
        factory = _gives(meanings, name, row.effect, "Each time that one of your industry markers enters it, it gives")
        found |= {("factory", row.id): factory, ("effect", f"new_{row.id}"): factory}
        found["effect", f"spare_{row.id}"] = factory
        found["tile", str(row.number)] = tip(
            f"Locomotive {row.number}, or {name}",
            "",
            f"As a locomotive it reaches {counted(row.number, 'space')}. As a factory it gives {factory.does}.",
            "The lowest pile is taken first.",
        )
    return found


def _cards(view: View, meanings: dict[str, str]) -> Tips:
    rules, label = view.rules, view.vocabulary.label
    gifts: Sequence[tuple[str, Any, str]] = (
        ("token", rules.tokens, "This ? token gives, once,"),
        ("card", rules.cards, "This ? card gives one player"),
        ("start_bonus", rules.start_bonuses, "Before the first turn, it gives"),
    )
    found = {
        (group, row.id): _gives(meanings, label(group, row.id), row.effect, lead)
        for group, rows, lead in gifts
        for row in rows
    }
    for card in rules.end_bonuses:
        does = end_bonus_in_words(card)
        text = f"It stays secret, and gives at the end: {does}."
        majority = _majority(rules) * (card.counts == "majority")
        found["end_bonus", card.id] = tip(label("end_bonus", card.id), does, text, majority)
    return found


def _board(view: View, meanings: dict[str, str]) -> Tips:
    rules, found = view.rules, Tips()
    colours = sorted(rules.colours, key=lambda row: terms.COLOURS.index(row.id))
    for row in colours:
        keys = [("colour", row.id), *(("effect", f"{line}_{row.id}") for line in terms.LINES)]
        found |= dict.fromkeys(keys, tip(f"{row.label} track", "", meanings[row.id]))
    for line in rules.lines:
        worth = listed(f"{row.label} {row.points}" for row in colours[: line.colours])
        found["line", line.id] = tip(
            view.vocabulary.label("plan", line.id),
            "",
            f"Each round, every space that its locomotives reach scores by its colour: {worth}.",
            f"It has room for {counted(line.locomotives, 'locomotive')}.",
            f"{colours[0].label} on its last space gives {counted(line.end_points, 'point')}." * bool(line.end_points),
        )
    for row in rules.special_spaces:
        does = special_in_words(row)
        own = tip(row.label, does, f"Once {_condition(rules, row)}, you get {does}.", _meaning(meanings, row.effect))
        found["special_space", row.id] = own
        # Several may share a space, which the board marks once.
        other = found.get(key := ("track_space", f"{row.line}_{row.space}"))
        found[key] = tip(f"{other.title}, {own.title}", "", other.text, own.text) if other else own
    for step in (step for step in rules.industry if any(parse_effect(step.effect))):
        found["industry", step.id] = _gives(meanings, step.label, step.effect, "Your first marker here gives, once,")
    return found


def _general(view: View, meanings: dict[str, str]) -> Tips:
    rules, packed, label = view.rules, view.packed, view.vocabulary.label
    paid = listed(map(str, rules.pass_points[: packed.players]), "or")
    passing = f"Passing ends your round, and gives {paid} points, by your place in the turn order."
    workers = f"You get {counted(packed.workers, 'worker')} each round, and any that you have gained."
    upgrade = "A higher one may replace a lower one, which then moves to another line or is returned as a factory."
    locomotives = tip("Locomotives", "", meanings["locomotive"], "Two on one line add up.", upgrade)
    doublers = tip("Doublers", "", meanings["doubler"])
    return {
        ("action", "pass"): tip(label("action", "pass"), "", passing),
        ("rule", "turn_order"): tip("Turn order", "", "Players take one action each, in this order.", passing),
        ("rule", "pieces"): tip("Workers and roubles", "", workers, meanings["rouble"]),
        ("rule", "locomotives"): locomotives,
        ("rule", "doublers"): doublers,
        ("effect", "doubler"): doublers,
        ("rule", "industry"): tip(label("plan", "industry"), "", meanings["industry"], meanings["factory"]),
        ("rule", "end_bonuses"): tip("End-bonus cards", "", "They are shown and scored when the game ends."),
    }
