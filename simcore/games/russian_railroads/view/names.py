"""The ids of the game's choices and items, and what players call them."""

from collections.abc import Iterable

from simcore.config.schema import Labels, Row
from simcore.games.game import Language, Vocabulary
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.checks import options_of
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, option_id, option_in_words
from simcore.games.russian_railroads.rules.packing import pack_granted
from simcore.games.russian_railroads.rules.rulebook import GrantedEffect
from simcore.games.russian_railroads.rules.schema import RailroadsRules

DECISIONS = {
    "start_bonus": "Start bonus",
    "action": "Action",
    "move_on": "Move on from the turn order",
    "pay": "Payment",
    "effect": "Next effect",
    "locomotive": "Locomotive slot",
    "replace_factory": "Factory to replace",
    "repeat": "Repeat",
    "token": "? token",
    "card": "? card",
    "end_bonus": "End-bonus card",
    "option": "Option",
}
GRANTED = {f"granted_{n}": nth for n, nth in enumerate(("first", "second", "third", "fourth"), 1)}
KINDS = {**DECISIONS, "engineer": "Engineer", "factory": "Factory"}
PIECES = dict(zip(terms.PIECES, ("Worker", "Temporary worker", "Black worker", "Rouble"), strict=True))
OTHER_EFFECTS = {
    "first_marker": "Industry step",
    "second_marker": "Industry step with the second marker",
    "doubler": "Doubler",
    "locomotive": "Locomotive",
    "token": "? token",
    "card": "? card",
    "lapse": "Let the rest lapse",
}


def row_labels(rows: Iterable[Row]) -> dict[str, str]:
    return {row.id: row.label for row in rows}


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def labels(rules: RailroadsRules) -> Labels:
    """By decision or kind, and then by id, in the order of the engine's numbers."""
    lines, colours, factories = row_labels(rules.lines), row_labels(rules.colours), row_labels(rules.factories)
    actions = row_labels((*rules.spaces, *rules.engineers))
    steps = {
        f"{line}_{colour}": f"{colours[colour]} step on {lines[line]}"
        for line in terms.LINES
        for colour in terms.COLOURS
    }
    builds = {
        f"{source}_{key}": f"{name}, {words}"
        for key, name in factories.items()
        for source, words in (("new", "from the piles"), ("spare", "from beside the piles"))
    }
    own = {
        "decision": DECISIONS,
        "kind": {kind: KINDS[kind] for kind in terms.ITEM_KINDS},
        "plan": {**{line: lines[line] for line in terms.LINES}, "industry": "Industry"},
        "start_bonus": row_labels(rules.start_bonuses),
        "action": {**actions, "pass": "Pass"},
        "move_on": {**actions, "pass": "Stay"},
        "pay": PIECES,
        "effect": {**steps, **OTHER_EFFECTS, **builds},
        "locomotive": {
            f"{line}{suffix}": f"{lines[line]}{words}"
            for line in terms.LINES
            for suffix, words in (("", ""), ("_second", ", second slot"))
        },
        "replace_factory": {f"gap_{n + 1}": f"Gap {n + 1}" for n in range(sum(step.gap for step in rules.industry))},
        "repeat": {**actions, "lapse": "Let the repeat lapse"},
        "token": row_labels(rules.tokens),
        "card": row_labels(rules.cards),
        "end_bonus": {**row_labels(rules.end_bonuses), "ten_points": f"{rules.declined_card_points} points instead"},
        "option": {
            **{key: f"The {nth} option of the grant" for key, nth in GRANTED.items()},
            **{option_id(option): capital(option_in_words(option)) for option in options_of(rules)},
        },
        "engineer": row_labels(rules.engineers),
        "factory": factories,
    }
    return rules.renamed(own)


def vocabulary(rules: RailroadsRules) -> Vocabulary:
    named = labels(rules)
    items = {kind: list(named[kind]) for kind in terms.ITEM_KINDS}
    choices = {decision: list(named[decision]) for decision in terms.DECISIONS}
    language = Language(GrantedEffect, lambda granted, text: pack_granted(granted, rules, text), effect_in_words)
    return Vocabulary(choices=choices, items=items, columns=items, labels=named, language=language)
