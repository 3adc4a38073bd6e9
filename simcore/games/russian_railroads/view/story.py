"""A turn as a player would tell it: what was taken, at what price, and what came of it."""

from collections.abc import Iterator, Sequence
from typing import Any

from simcore.games.boards import UNKNOWN
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, parse_effect
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.words import WORDS
from simcore.games.russian_railroads.view.names import GRANTED, row_labels
from simcore.games.russian_railroads.view.prompts import end_bonus_in_words, granted_option, special_in_words, waiting
from simcore.games.russian_railroads.view.sentences import VERBS, effects_of, restates
from simcore.games.views import Award, Step, View, listed
from simcore.plots.scene import members
from simcore.text import counted

SOURCES = {"end_bonus": "End-bonus cards", "majority": "Engineer majority", "actions": "Actions and engineers"}
INCOME = (*terms.LINES, "industry")
PLACES = ("most", "second most", "third most", "fourth most")


def points(state: State, seat: int) -> dict[str, int]:
    return dict(zip(terms.SOURCES, map(int, state.players[seat].points), strict=True))


def phrases(view: View, steps: Sequence[Step], openly: bool) -> list[str]:
    told: list[str] = []
    markers: dict[str, int] = {}  # where each stands in `told`, while nothing but markers has moved
    promised: set[str] = set()  # what a choice's own words give is not told twice
    for at, step in enumerate(steps):
        paid = _paid(view, steps[at:])
        if moved := _marker(view, step):
            told[markers.setdefault(step.choice, len(told)) : markers[step.choice] + 1] = [moved]
        said = [] if moved else [_choice(view, step, paid, openly, at + 1 == len(steps))]
        said += _rewards(view, step)
        if step.decision != "pay":
            promised = {part for _, gives in said for part in gives.split(" and ")}
        gains = listed(gain for gain in _gains(view, step) if gain not in promised)
        if more := [words for words, _ in said if words] + [f"gains {gains}"] * bool(gains):
            told, markers = told + more, {}
    return told


def _paid_at_once(view: View, step: Step) -> list[int]:
    """By piece. The engine takes what leaves no choice without asking."""
    paid, hand = [0] * len(terms.PIECES), step.before.players[step.seat].pieces
    if step.decision == "pay":
        paid[terms.PIECES.index(step.choice)], unpaid = 1, step.before.now.unpaid - 1
    elif step.decision == "action" and step.choice != "pass":
        action = view.packed.actions[view.vocabulary.choices["action"].index(step.choice)]
        paid[terms.ROUBLE], unpaid = action.roubles, action.workers
    else:
        return paid
    for piece in range(len(paid) * int(step.after.decision != terms.PAY)):
        taken = min(unpaid, hand[piece] - paid[piece])
        paid[piece], unpaid = paid[piece] + taken, unpaid - taken
    return paid


def _paid(view: View, steps: Sequence[Step]) -> str:
    """For the action that the first of them takes, once it is paid in full."""
    paying = [step for step in steps if step.decision in ("action", "pay")]
    if steps[0].decision != "action" or paying[-1].after.decision == terms.PAY:
        return ""
    counts = map(sum, zip(*(_paid_at_once(view, step) for step in paying), strict=True))
    pieces = (
        f"{n} {name}" if (name := view.rules.names.get(f"pay.{piece}")) else counted(n, piece.replace("_", " "))
        for piece, n in zip(terms.PIECES, counts, strict=True)
        if n
    )
    return f" for {listed(pieces) or 'free'}"


def _marker(view: View, step: Step) -> str:
    """Where a step on a line or on the industry track leads."""
    player, (line, _, colour) = step.after.players[step.seat], step.choice.partition("_")
    if step.decision != "effect" or f"effect.{step.choice}" in view.rules.names:
        return ""
    if line in terms.LINES:
        space = player.track[terms.LINES.index(line), terms.COLOURS.index(colour)]
        return (
            f"builds {row_labels(view.rules.colours)[colour]} to space {space} on {view.vocabulary.label('plan', line)}"
        )
    if colour == "marker":
        at = player.industry[int(line == "second")]
        worth = counted(view.packed.industry_points[at], "point")
        return f"moves the {'second ' * (line == 'second')}industry marker to step {at} ({worth} a round)"
    return ""


def _with_effect(words: str, name: str, effect: str) -> tuple[str, str]:
    does = effect_in_words(effect)
    return words if restates(name, effect) else f"{words} ({does})", does


def _choice(view: View, step: Step, paid: str, openly: bool, last: bool) -> tuple[str, str]:
    """In words, and what those say that it gives. A choice that only leads to the next is told by that."""
    decision, choice, now, player = step.decision, step.choice, step.before.now, step.before.players[step.seat]
    name, effect = view.vocabulary.label(decision, choice), effects_of(view.rules, decision).get(choice)
    if decision == "pay" or (decision == "effect" and choice in ("token", "card", "locomotive") and not last):
        return "", ""
    if effect is not None and decision in ("action", "move_on", "repeat"):
        action = view.vocabulary.choices[decision].index(choice)
        verb = VERBS[decision]
        if decision == "action" and action >= len(view.rules.spaces):
            verb = "uses their own" if player.engineers >> action & 1 else "uses the public"
        return f"{verb} “{name}”{paid}", effect_in_words(effect) * restates(name, effect)
    if effect is not None and decision == "effect":
        row = next(row for row in view.rules.factories if row.id == choice.partition("_")[2])
        return f"builds {view.vocabulary.label('factory', row.id)} ({effect_in_words(effect)})", ""
    if effect is not None:
        return _with_effect(f"{VERBS[decision]} “{name}”", name, effect)
    if f"{decision}.{choice}" in view.rules.names and decision != "end_bonus":
        return view.told(decision, choice, openly), ""
    if decision == "locomotive":
        line = choice.removesuffix("_second")
        there = int(player.locomotives[terms.LINES.index(line), int(line != choice)])
        replaced = f" in place of its {there}" * bool(there)
        return f"puts locomotive {now.locomotive} on {view.vocabulary.label('plan', line)}{replaced}", ""
    if decision == "replace_factory":
        return f"gives up {_factory(view, player.factories[int(choice.removeprefix('gap_')) - 1])[0]} for it", ""
    if decision == "option":
        does = granted_option(step.before, choice) if choice in GRANTED else ""
        words = f"chooses {does}" if does else view.told(decision, choice, openly)
        return words, words.removeprefix("chooses ")
    if decision == "end_bonus" and openly and choice not in ("ten_points", UNKNOWN):
        card = next(card for card in view.rules.end_bonuses if card.id == choice)
        return f"{VERBS[decision]} “{name}” ({end_bonus_in_words(card)})", ""
    if (decision, choice) == ("effect", "lapse"):
        return f"does without {waiting(now.optional)}", ""
    gives = {"ten_points": counted(view.rules.declined_card_points, "point"), "doubler": "1 doubler"}
    return view.told(decision, choice, openly), gives.get(choice, "")


def _factory(view: View, number: int) -> tuple[str, str]:
    row = view.rules.factories[view.packed.tile_row[number]]
    return view.vocabulary.label("factory", row.id), row.effect


def _rewards(view: View, step: Step) -> Iterator[tuple[str, str]]:
    """What a step sets off on the board, and what that gives."""
    rules, packed, was, now = view.rules, view.packed, step.before.players[step.seat], step.after.players[step.seat]
    for line, key in enumerate(terms.LINES):
        if was.track[line, terms.BLACK] < now.track[line, terms.BLACK] == packed.length[line]:
            yield f"finishes {view.vocabulary.label('plan', key)}", ""
    for colour in rules.colours:
        if was.track[terms.TRANSSIB, terms.BLACK] < colour.unlock_space <= now.track[terms.TRANSSIB, terms.BLACK]:
            yield f"unlocks {colour.label}", ""
    if rows := [rules.special_spaces[at] for at in members(now.rewarded & ~was.rewarded)]:
        reached = listed(f"“{row.label}” ({special_in_words(row)})" for row in rows)
        yield f"reaches {reached}", effect_in_words(rows[0].effect) * (len(rows) == 1)
    for marker, at in enumerate(now.industry):
        if at != was.industry[marker] and rules.industry[at].gap:
            name, effect = _factory(view, was.factories[packed.gap_at[at]])
            yield _with_effect(f"runs {name}", name, effect)
        if at != was.industry[marker] and marker == 0 and any(parse_effect(rules.industry[at].effect)):
            does = effect_in_words(rules.industry[at].effect)
            yield f"earns {does}", does
    if step.after.spare_count > step.before.spare_count and step.decision != "replace_factory":
        for number in (step.after.spares > step.before.spares).nonzero()[0]:
            yield f"returns locomotive {number}, which anyone may now build as a factory", ""


def _gains(view: View, step: Step) -> Iterator[str]:
    """All that comes without a further decision, in the words of an effect."""
    was, now = step.before.players[step.seat], step.after.players[step.seat]
    pieces = now.pieces - was.pieces + _paid_at_once(view, step)
    amounts = {
        "doubler": now.doublers - was.doublers,
        "rouble": pieces[terms.ROUBLE],
        "temporary_worker": 0 if step.ends_round else pieces[terms.TEMPORARY_WORKER],
        "worker": now.extra_workers - was.extra_workers,
        "black_worker": now.black_workers - was.black_workers,
        "second_marker": now.markers - was.markers,
        "medal": now.medal - was.medal,
        "revaluation": now.revalued - was.revalued,
        **{
            word: step.before.claims[place] != step.after.claims[place] == step.seat
            for place, word in enumerate(("first_place", "second_place"))
        },
    }
    for key, amount in amounts.items():
        if amount:
            yield counted(amount, WORDS[key].singular) if WORDS[key].plural else WORDS[key].singular
    for action in members(now.engineers & ~was.engineers):
        row = view.rules.engineers[action - len(view.rules.spaces)]
        yield f"{view.vocabulary.label('engineer', row.id)} ({effect_in_words(row.effect)})"
    if step.points:
        # A factory that counts pays last in the turn, long after it ran.
        late = (
            step.before.now.tally_count
            and now.points[terms.FROM_FACTORIES] - was.points[terms.FROM_FACTORIES] == step.points
        )
        yield f"{'a loss of ' * (step.points < 0)}{counted(abs(step.points), 'point')}{' from factories' * bool(late)}"


def aftermath(view: View, step: Step) -> list[Award]:
    return [_income(view, step, seat) for seat in range(view.packed.players)] if step.ends_round else []


def _income(view: View, step: Step, seat: int) -> Award:
    was, now, income = points(step.before, seat), points(step.after, seat), int(step.after.players[seat].income)
    parts = {view.vocabulary.label("plan", key): now[key] - was[key] for key in INCOME if now[key] != was[key]}
    # Under house rules the round's last move may have paid points to one of these sources too.
    words = f"earns an income of {counted(income, 'point')}"
    if parts and sum(parts.values()) == income:
        words += (
            f": {listed(f'{gain} from {name}' for name, gain in parts.items())}"
            if len(parts) > 1
            else f" from {listed(parts)}"
        )
    return Award(seat, words, income)


def final_scoring(view: View, state: Any) -> list[Award]:
    awards = []
    for item in (state.ledger[pick] for pick in state.picks[: state.pick_count]):
        card = view.rules.end_bonuses[item.thing]
        words = f"“{view.vocabulary.label('end_bonus', card.id)}” ({end_bonus_in_words(card)})"
        words = "an end-bonus card (a guess)" if item.seat + 1 in view.unknown else words
        awards.append(Award(int(item.seat), words, int(item.points), "end_bonus"))
    prizes = view.rules.engineer_majority
    for seat in range(view.packed.players):
        if prize := points(state, seat)["majority"]:
            words = f"the {PLACES[prizes.index(prize)]} engineers" if prizes.count(prize) == 1 else "the engineers"
            awards.append(Award(seat, words, prize, "majority"))
    return awards
