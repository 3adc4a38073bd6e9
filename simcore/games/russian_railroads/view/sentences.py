"""What each choice means, in words."""

from simcore.games.boards import NO_CARD
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.view.names import labels

VERBS = {
    "start_bonus": "takes the start bonus",
    "action": "takes",
    "move_on": "moves the turn-order piece on to",
    "pay": "pays with",
    "locomotive": "puts the locomotive on",
    "replace_factory": "replaces the factory in",
    "repeat": "repeats",
    "token": "places the ? token",
    "card": "takes the ? card",
    "end_bonus": "keeps the end-bonus card",
}
# Choices that read better as a phrase, until the user gives them a name.
PHRASES = {
    "action.pass": "passes",
    "move_on.pass": "leaves the turn-order piece where it is",
    "repeat.lapse": "lets the repeat lapse",
    "effect.first_marker": "advances the industry marker",
    "effect.second_marker": "advances the second industry marker",
    "effect.doubler": "takes a doubler",
    "effect.locomotive": "takes a locomotive",
    "effect.token": "gets a ? token",
    "effect.card": "gets a ? card",
    f"card.{NO_CARD}": "declines the ? card",  # only at a real table
    "effect.lapse": "lets the rest lapse",
    "end_bonus.ten_points": "takes {rules.declined_card_points} points instead of an end-bonus card",
    **{f"pay.{piece}": f"pays with a {piece.replace('_', ' ')}" for piece in terms.PIECES},
}


def effects_of(rules: RailroadsRules, decision: str) -> dict[str, str]:
    if decision == "effect":
        return {f"{source}_{row.id}": row.effect for row in rules.factories for source in ("new", "spare")}
    if decision in ("action", "move_on", "repeat"):
        return {row.id: row.effect for row in rules.spaces} | {row.id: row.effect for row in rules.engineers}
    gifts = {"start_bonus": rules.start_bonuses, "token": rules.tokens, "card": rules.cards}
    return {row.id: row.effect for row in gifts.get(decision, ())}


def restates(name: str, effect: str) -> bool:
    does = effect_in_words(effect)
    return does.casefold().removeprefix("1 ").removeprefix("the ") == name.casefold().removeprefix("1 ")


def effect_besides_name(rules: RailroadsRules, decision: str, choice: str) -> str:
    """What a choice does, unless its name says so."""
    effect = effects_of(rules, decision).get(choice)
    return "" if effect is None or restates(labels(rules)[decision][choice], effect) else effect_in_words(effect)


def narrate(rules: RailroadsRules, decision: str, choice: str) -> str:
    key, name = f"{decision}.{choice}", labels(rules)[decision].get(choice, "")
    if key in PHRASES and choice not in effects_of(rules, decision):
        return f"chooses {name}" if key in rules.names else PHRASES[key].format(rules=rules)
    if decision == "option":
        return f"chooses {name if key in rules.names else name[0].lower() + name[1:]}"
    sentence, does = f"{VERBS.get(decision, 'builds')} {name}", effect_besides_name(rules, decision, choice)
    return f"{sentence} ({does})" if does else sentence
