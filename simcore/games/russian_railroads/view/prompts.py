"""What a player is asked, what each answer does, and what rivals may not hear."""

from simcore.games.russian_railroads.rules import bag, terms
from simcore.games.russian_railroads.rules.effect_packing import unpacked
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, option_in_words, parse_effect
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.rules.tables import EndBonus, SpecialSpace
from simcore.games.russian_railroads.rules.words import BAG_WORDS, COUNTED
from simcore.games.russian_railroads.view.names import GRANTED, capital
from simcore.games.russian_railroads.view.sentences import effect_besides_name
from simcore.games.views import listed
from simcore.text import counted

PROMPTS = {
    "start_bonus": "Take a start bonus",
    "action": "Take a space, or pass",
    "move_on": "Move the turn-order piece on to a space",
    "pay": "Pay with which piece? ({now.unpaid} to pay)",
    "locomotive": "Place locomotive {now.locomotive}",
    "replace_factory": "Replace which factory by factory {now.factory}?",
    "repeat": "Repeat an action",
    "token": "Place a ? token",
    "card": "Take a ? card",
    "end_bonus": "Keep an end-bonus card",
    "option": "Choose one",
}


def price(workers: int, roubles: int) -> str:
    parts = [counted(count, piece) for count, piece in ((workers, "worker"), (roubles, "rouble")) if count]
    return " + ".join(parts) or "free"


def special_in_words(row: SpecialSpace) -> str:
    medal = " with the Kiev medal" * row.needs_medal
    parts = [
        effect_in_words(row.effect) * any(parse_effect(row.effect)),
        f"{counted(row.round_points, 'point')} each round{medal}" * bool(row.round_points),
        "double points for the line's track" * row.doubles_line,
    ]
    return listed(parts) or "nothing"


def end_bonus_in_words(card: EndBonus) -> str:
    if card.counts == "majority":
        return f"{counted(card.points, 'more engineer')} for the majority"
    if card.counts == "flat":
        return counted(card.points, "point")
    one, many = COUNTED[card.counts]
    if not card.at_least:
        return f"{counted(card.points, 'point')} per {one}"
    more = f", {card.more_points} for {card.more_at_least}" if card.more_at_least else ""
    return f"{counted(card.points, 'point')} for {card.at_least} {many}{more}"


def waiting(effects: int) -> str:
    amounts = ((int(effects) >> bag.BITS * kind & bag.MOST, word) for kind, word in enumerate(BAG_WORDS))
    return ", ".join(
        effect_in_words(f"1 {word}") + (f" ×{amount}" * (amount > 1)) for amount, word in amounts if amount
    )


def prompt(state: State, rules: RailroadsRules, decision: str) -> str:
    if decision != "effect":
        return PROMPTS[decision].format(now=state.now)
    now = state.now
    must = ", ".join(
        filter(None, [waiting(now.required), "a ? token" * bool(now.tokens), "a ? card" * bool(now.cards)])
    )
    parts = [f"{words}: {left}" for words, left in (("To do", must), ("Optional", waiting(now.optional))) if left]
    return ". ".join(parts)


def granted_option(state: State, choice: str) -> str:
    return option_in_words(unpacked(state.granted.options[list(GRANTED).index(choice)]))


def explain(state: State, rules: RailroadsRules, decision: str, choice: str) -> str | tuple[str, str]:
    """A choice that only the state can name comes with its name."""
    player, does = state.players[state.to_move], effect_besides_name(rules, decision, choice)
    if decision == "action":
        if choice == "pass":
            return f"{counted(dict(enumerate(rules.pass_points)).get(player.place, 0), 'point')}; ends your round"
        space = next((space for space in rules.spaces if space.id == choice), None)
        if space and does and space.effect.strip() == "hire" and state.for_hire != terms.NOTHING:
            engineer = rules.engineers[state.for_hire - len(rules.spaces)]
            does = f"{engineer.label}, {effect_in_words(engineer.effect)}"
        cost = price(space.workers, space.roubles) if space else price(rules.engineer_workers, 0)
        return f"{cost}: {does}" if does else cost
    if decision == "option" and choice in GRANTED:
        return capital(granted_option(state, choice)), ""
    if decision == "pay":
        return f"{player.pieces[terms.PIECES.index(choice)]} in hand"
    if decision == "end_bonus":
        return next((end_bonus_in_words(card) for card in rules.end_bonuses if card.id == choice), "")
    if decision == "replace_factory":
        number = player.factories[int(choice.removeprefix("gap_")) - 1]
        return next(f"{row.label}: {effect_in_words(row.effect)}" for row in rules.factories if row.number == number)
    if decision == "locomotive":
        line = terms.LINES.index(choice.removesuffix("_second"))
        there = player.locomotives[line, int(choice.endswith("_second"))]
        return f"replaces locomotive {there}" if there else "an empty slot"
    line_id, _, colour = choice.partition("_")
    if decision == "effect" and line_id in terms.LINES:
        return f"to space {player.track[terms.LINES.index(line_id), terms.COLOURS.index(colour)] + 1}"
    return f"number {state.top_tile}" if (decision, choice) == ("effect", "locomotive") else does


def in_secret(decision: str, choice: str) -> str | None:
    """What rivals see of a move, if that is not all of it."""
    return "keeps an end-bonus card" if decision == "end_bonus" and choice != "ten_points" else None
