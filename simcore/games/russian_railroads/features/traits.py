"""What a network is told about components and rules, in place of their ids."""

from collections import defaultdict
from typing import Any

from simcore.bots.features import Amounts, Traits
from simcore.games.russian_railroads.features.counts import USUAL
from simcore.games.russian_railroads.features.facts import GIVEN, ROW
from simcore.games.russian_railroads.rules.checks import options_of
from simcore.games.russian_railroads.rules.effect_text import option_id, parse_effect
from simcore.games.russian_railroads.rules.packing import setup_for
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.tables import EndBonus, Space, SpecialSpace
from simcore.games.russian_railroads.rules.terms import COLOURS, COUNTS, LINES

GIFTS = {"token": "tokens", "card": "cards", "start_bonus": "start_bonuses"}
MOST_POINTS = 60  # more are no news: a move's facts have the exact number


def _effect(text: str, price: str = "") -> Amounts:
    """What is fixed is named as the facts name what varies, so that both are learned once.

    The whole is a trait too. It leaves out the points, so that a change in those changes nothing else.
    """
    options, traits = parse_effect(text), defaultdict[str, float](float)
    varies = len(options) > 1 or any(part.counts for part in options[0])
    for part in (part for option in options for part in option):
        amount: float = part.amount * (USUAL[COUNTS.index(part.counts)] / part.each / 2 if part.counts else 1)
        amount = max(-MOST_POINTS, min(amount, part.most, MOST_POINTS)) / (10 if part.word == "point" else 2)
        name = f"gives.{GIVEN.index(part.word)}" if part.word in GIVEN else part.word
        traits[f"may {name}" if varies else name] += amount / len(options)
    whole = " + ".join(sorted(f"{part.amount} {part.word}" for part in options[0] if part.word != "point"))
    wholes = ["varies"] if varies else [f"= {whole}", *[f"= {whole} for {price}"] * bool(price)]
    return {**traits, **dict.fromkeys(wholes, 1)}


def _space(space: Space) -> Amounts:
    cost = {"workers": space.workers / 2, "roubles": space.roubles, "never fills": space.never_fills}
    return {**_effect(space.effect, f"{space.workers} + {space.roubles}"), **cost, f"{space.workers} workers": 1}


def _special(special: SpecialSpace) -> Amounts:
    where = {f"= {special.line} {special.colour} {special.space}": 1, special.line: 1}
    income = {"round points": min(special.round_points, MOST_POINTS) / 10, "doubles": special.doubles_line}
    return {**where, **income}


def _end_bonus(card: EndBonus) -> Amounts:
    usual = USUAL[COUNTS.index(card.counts)]
    stake = max(card.points, card.more_points) if card.at_least else card.points * usual
    stake = 1 if card.counts == "majority" else min(stake, MOST_POINTS) / 20
    goal = {"goal": stake, "goal far": stake * min(2, card.at_least / usual)} if card.at_least else {}
    return {card.counts: stake, "stake": stake, **goal}


def _values(rules: RailroadsRules, players: int) -> Amounts:
    """Each in a unit by which a house rule might change it."""
    setup, gaps = setup_for(rules, players), [at for at, step in enumerate(rules.industry) if step.gap]
    values = {
        **{
            name: getattr(setup, name) / 2
            for name in ("rounds", "workers", "roubles", "tiles_per_pile", "public_engineers")
        },
        **{f"majority {place}": prize / 40 for place, prize in enumerate(rules.engineer_majority)},
        **{"passing": max(rules.pass_points) / 8, "doubler spaces": rules.doubler_spaces / 6},
        **{"doubler supply": min(rules.doubler_supply, 24) / 16, "engineer workers": rules.engineer_workers},
        **{"declined": rules.declined_card_points / 20, "black worker": rules.black_worker_steps / 2},
        **{"extra locomotive": rules.extra_locomotive / 6, "start bonus": rules.start_bonus_mode != "none"},
        **{"industry points": max(step.points for step in rules.industry) / 20, "first gap": gaps[0] / 3},
    }
    for colour in rules.colours:
        usual = 1 + COLOURS.index(colour.id) ** 2 / 3
        values |= {
            f"{colour.id} points": colour.points / usual,
            f"{colour.id} revalued": colour.revalued_points / usual,
        }
        values[f"{colour.id} unlocks"] = colour.unlock_space / 4
    for line in rules.lines:
        specials = [special for special in rules.special_spaces if special.line == line.id]
        values |= {f"{line.id} length": line.length / 4, f"{line.id} end": line.end_points / 20}
        values[f"{line.id} stars"] = sum(special.round_points for special in specials) / 30
        values[f"{line.id} rewards"] = sum(any(parse_effect(special.effect)) for special in specials) / 2
    return values


def _spots(lengths: dict[str, int]) -> dict[str, Amounts]:
    """In the order of their numbers. Those that are not on the board have no trait."""
    spots = {f"{row} {space}": 0 < length >= space for row, length in lengths.items() for space in range(ROW)}
    return {spot: {spot: 1} if is_there else {} for spot, is_there in spots.items()}


def traits(rules: RailroadsRules, players: int) -> Traits:
    engineers = {
        row.id: {**_effect(row.effect), "engineer": 1, "number": min(row.number, 30) / 10} for row in rules.engineers
    }
    price = {"workers": rules.engineer_workers / 2, f"{rules.engineer_workers} workers": 1}
    actions = {row.id: _space(row) for row in rules.spaces} | {key: own | price for key, own in engineers.items()}
    factories = {row.id: _effect(row.effect) for row in rules.factories}
    lengths = {
        f"{line} {colour}": row.length * (at < row.colours)
        for line in LINES
        for row in rules.lines
        if row.id == line
        for at, colour in enumerate(COLOURS)
    }
    lengths |= {
        "first marker": len(rules.industry) - 1,
        "second marker": len(rules.industry) - 2,
        "tile": max(row.number for row in rules.factories),
    }
    starts = {row: length * row.startswith(("transsib", "first", "tile")) for row, length in lengths.items()}
    groups: dict[str, Any] = {
        **dict.fromkeys(("action", "move_on", "repeat"), actions),
        **{kind: {row.id: _effect(row.effect) for row in getattr(rules, table)} for kind, table in GIFTS.items()},
        "engineer": engineers,
        "factory": factories,
        "effect": {
            f"{source}_{key}": {source: 1, **{f"factory {name}": amount for name, amount in own.items()}}
            for key, own in factories.items()
            for source in ("new", "spare")
        },
        "special_spaces": {row.id: _special(row) for row in rules.special_spaces},
        "end_bonus": {row.id: _end_bonus(row) for row in rules.end_bonuses},
        "option": {option_id(option): {} for option in options_of(rules)},
    }
    return Traits(_values(rules, players), {**groups, "spot": _spots(lengths), "start": _spots(starts)})
