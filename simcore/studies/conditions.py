"""The other tables of bots, and the other plausible values, under which each headline is measured again."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from simcore.bots import DEFAULT_BOT
from simcore.config.origins import entries
from simcore.errors import InputError
from simcore.runs.setup import Setup
from simcore.studies.catalog import DYNASTIES, RAILROADS, SECOND_TUNING
from simcore.studies.lab import Lab

MIXED = "mixed-plan"
Reading = Callable[[Mapping[str, Any]], dict[str, Any]]  # the assumed values, by --set key -> other values for some


def mixed_plans(lab: Lab, game: str, skip: int = 0, players: int | None = None) -> Setup:
    """One bot of each plan but the first `skip`, as far as the seats go, dealt anew in each game."""
    plans, players = lab.setups[game].game.plans, players or lab.setups[game].players
    return lab.setup(game, players=players, bots=[*plans[skip:], *[DEFAULT_BOT] * players][:players])


def bot_fields(lab: Lab, main: Setup) -> dict[str, Setup]:
    """All but that of `main`, for as many players."""
    game, players = main.game.name, main.players
    fields = {
        **{bot: lab.setup(game, players=players, bots=bot) for bot in (DEFAULT_BOT, SECOND_TUNING)},
        MIXED: mixed_plans(lab, game, players=players),
        "novice": lab.setup(game, players=players, bots="novice"),
    }
    return {name: setup for name, setup in fields.items() if setup != main}


def _each(table: str, column: str, change: Callable[[Any], Any]) -> Reading:
    return lambda assumed: {
        key: change(value) for key, value in assumed.items() if key.startswith(f"{table}.") and key.endswith(column)
    }


def _reversed(table: str, column: str) -> Reading:
    def reading(assumed: Mapping[str, Any]) -> dict[str, Any]:
        cells = _each(table, column, lambda value: value)(assumed)
        return dict(zip(cells, reversed(cells.values()), strict=True))

    return reading


def _values(**values: Any) -> Reading:
    return lambda assumed: {key: value for key, value in values.items() if key in assumed}


def _together(*readings: Reading) -> Reading:
    return lambda assumed: {key: value for reading in readings for key, value in reading(assumed).items()}


def _half_again(points: int) -> int:
    return points * 3 // 2


READINGS: Mapping[str, Mapping[str, Reading]] = {
    RAILROADS: {
        "late industry steps worth 5 less": _each("industry", ".points", lambda points: max(0, points - 5)),
        "engineer numbers reversed": _reversed("engineers", ".number"),
        "engineer piles swapped": _each("engineers", ".pile", lambda pile: {"A": "B", "B": "A"}.get(pile, pile)),
    },
    DYNASTIES: {
        "crowns needed in all countries": _values(crowns_need_all=True),
        "country prizes half as large again": _together(
            *(_each("country_tiles", place, _half_again) for place in (".first", ".second"))
        ),
        "yellow cards worth half as much again": _together(
            *(_each("yellow_cards", f".round_{at}", _half_again) for at in (1, 2, 3))
        ),
        "small fields one good dearer": _each("cities", ".small_cost", lambda cost: cost + 1),
        "one more starting card": _each("setups", ".start_cards", lambda cards: cards + 1),
        "crowns worth half as much again": _each("country_tiles", ".crown", _half_again),
        "green cards worth half as much again": _together(
            *(_each("green_cards", cities, _half_again) for cities in (".one", ".both"))
        ),
        "specials one gold dearer": _each("action_cards", ".gold", lambda gold: gold + 1),
        "larger amounts on the dice": _each("die_faces", ".amount", lambda amount: amount + (amount > 1)),
        "more points on book tiles": _each(
            "book_tiles", ".amount", lambda amount: 2 * amount if amount > 1 else amount
        ),
        "singles worth 3 and 2": _values(singles_points=[3, 2]),
        "upgraders worth 3": _values(upgrader_points=3),
        "dearer passing fields": _values(pass_costs=[4, 3, 2]),
    },
}


def other_assumptions(lab: Lab, game: str) -> dict[str, Setup]:
    """Only values that are still assumed are varied, so a reading drops out once the user supplies them."""
    rules = lab.setups[game].rules
    assumed = {key: value for key, value, origin in entries(rules) if origin == "assumed"}
    setups = {}
    for name, reading in READINGS[game].items():
        if changes := {key: value for key, value in reading(assumed).items() if value != assumed[key]}:
            with suppress(InputError):  # it does not fit the user's other values
                setups[name] = lab.setup(game, overrides=changes)
    return setups
