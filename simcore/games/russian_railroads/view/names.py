"""The names of the game's choices and items, and what each choice means in words."""

from collections.abc import Iterable

from simcore.config.schema import Row
from simcore.games.game import Vocabulary
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words
from simcore.games.russian_railroads.rules.schema import RailroadsRules

LINE_TITLES = {"transsib": "the Trans-Siberian", "petersburg": "the St. Petersburg line", "kiev": "the Kiev line"}
STEPS = {
    f"{line}_{colour}": f"builds a {colour} step on {title}"
    for line, title in LINE_TITLES.items()
    for colour in terms.COLOURS
}
OTHER_EFFECTS = {
    "first_marker": "advances the industry marker",
    "second_marker": "advances the second industry marker",
    "doubler": "takes a doubler",
    "locomotive": "takes a locomotive",
    "token": "gets a ? token",
    "card": "gets a ? card",
    "lapse": "lets the rest lapse",
}
SLOTS = {
    f"{line}{suffix}": f"puts the locomotive on {title}{words}"
    for line, title in LINE_TITLES.items()
    for suffix, words in (("", ""), ("_second", ", in the second slot"))
}


def _ids(rows: Iterable[Row]) -> list[str]:
    return [row.id for row in rows]


def vocabulary(rules: RailroadsRules) -> Vocabulary:
    actions = _ids((*rules.spaces, *rules.engineers))
    items = {
        "end_bonus": [*_ids(rules.end_bonuses), "ten_points"],
        "engineer": _ids(rules.engineers),
        "token": _ids(rules.tokens),
        "card": _ids(rules.cards),
        "factory": _ids(rules.factories),
        "start_bonus": _ids(rules.start_bonuses),
    }
    factories = [f"{source}_{name}" for name in items["factory"] for source in ("new", "spare")]
    choices = {
        **items,
        "action": [*actions, "pass"],
        "move_on": [*actions, "pass"],
        "pay": list(terms.PIECES),
        "effect": [*STEPS, *OTHER_EFFECTS, *factories],
        "locomotive": list(SLOTS),
        "replace_factory": [f"gap_{gap + 1}" for gap in range(sum(step.gap for step in rules.industry))],
        "repeat": [*actions, "lapse"],
    }
    return Vocabulary(
        choices={decision: choices[decision] for decision in terms.DECISIONS},
        items={kind: items[kind] for kind in terms.ITEM_KINDS},
        columns=items,
    )


def narrate(rules: RailroadsRules, decision: str, choice: str) -> str:
    if decision in ("action", "move_on", "repeat"):
        return _narrate_action(rules, decision, choice)
    if decision == "effect":
        if words := STEPS.get(choice) or OTHER_EFFECTS.get(choice):
            return words
        source, name = choice.split("_", 1)
        effect = effect_in_words(next(row.effect for row in rules.factories if row.id == name))
        return f"builds {name} ({effect}) from {'the piles' if source == 'new' else 'beside the piles'}"
    if decision == "locomotive":
        return SLOTS[choice]
    if decision == "pay":
        return f"pays with a {choice.replace('_', ' ')}"
    if decision == "replace_factory":
        return f"replaces the factory in {choice.replace('_', ' ')}"
    if decision == "end_bonus":
        declined = f"takes {rules.declined_card_points} points instead of an end-bonus card"
        return declined if choice == "ten_points" else f"keeps the end-bonus card {choice}"
    verb, rows = {
        "start_bonus": ("takes the start bonus", rules.start_bonuses),
        "token": ("places the ? token", rules.tokens),
        "card": ("takes the ? card", rules.cards),
    }[decision]
    return f"{verb} {choice}: {effect_in_words(next(row.effect for row in rows if row.id == choice))}"


def _narrate_action(rules: RailroadsRules, decision: str, choice: str) -> str:
    verb, declined = {
        "action": ("takes", "passes"),
        "move_on": ("moves the turn-order piece on to", "leaves the turn-order piece where it is"),
        "repeat": ("repeats", "lets the repeat lapse"),
    }[decision]
    effects = {row.id: row.effect for row in rules.spaces} | {row.id: row.effect for row in rules.engineers}
    return f"{verb} {choice}: {effect_in_words(effects[choice])}" if choice in effects else declined
