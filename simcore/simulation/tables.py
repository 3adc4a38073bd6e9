"""The result tables of a batch, as polars frames."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl

from simcore.defaults import DEFAULT_TABLES
from simcore.forks import refuse_stuck_fork
from simcore.games.game import Names
from simcore.kernel.play import ITEMS_WRITTEN, MOVES_WRITTEN, OFFERS_WRITTEN, ROUNDS_WRITTEN, Batch, RoundKey
from simcore.kernel.protocol import NULL, Flag, Named
from simcore.kernel.records import Ints, cells, record_dtype
from simcore.simulation.batch import play_batch, ranks, wins
from simcore.simulation.setup import Setup

TABLES = (*DEFAULT_TABLES, "moves", "interventions")
ROWS_IN_CACHE = 1024  # so many stay in the processor's cache while each of their columns is copied out


def _numbers(values: Ints) -> pl.Series:
    series = pl.Series(values)
    return series.set(series == NULL, None) if values.min(initial=0) == NULL else series


@lru_cache(maxsize=256)
def _name_list(names: tuple[str | None, ...]) -> pl.Series:
    return pl.Series(names, dtype=pl.String)


def _names(names: Sequence[str], indices: Ints) -> pl.Series:
    if indices.min(initial=0) == NULL:  # a list with a null is slower to pick from
        return _name_list((*names, None))[np.where(indices == NULL, len(names), indices).astype(np.uint32)]
    return _name_list(tuple(names))[indices.astype(np.uint32)]


def _grouped_names(groups: Names, group: Ints, indices: Ints) -> pl.Series:
    starts = np.cumsum([0, *map(len, groups.values())])
    return _names([name for names in groups.values() for name in names], starts[group] + indices)


def _plans(setup: Setup, plans: Ints) -> pl.Series:
    return _names(setup.game.plans, np.where(plans == 0, NULL, plans - 1))


@cache
def _declared(layout: type) -> list[tuple[str | None, tuple[Any, ...]]]:
    return list(cells(layout))


def _by_column(rows: Ints) -> list[Ints]:
    # One by one: numpy would ask for huge pages for a copy of the whole, and those are slow to clear.
    columns = [np.empty(len(rows), np.int64) for _ in rows.T]
    for first in range(0, len(rows), ROWS_IN_CACHE):
        for column, values in zip(columns, rows[first : first + ROWS_IN_CACHE].T, strict=True):
            column[first : first + ROWS_IN_CACHE] = values
    return columns


def _columns(setup: Setup, layout: type, rows: Any) -> dict[str, pl.Series]:
    """The columns that a row class declares."""
    refuse_stuck_fork()
    declared = _declared(layout)
    by_column = _by_column(rows.view(np.int64).reshape(len(rows), len(declared)))
    columns = {}
    for (name, notes), values in zip(declared, by_column, strict=True):
        if name is None:
            continue
        if named := next((note for note in notes if isinstance(note, Named)), None):
            columns[name] = _names(setup.vocabulary.columns[named.among], values)
        else:
            columns[name] = pl.Series(values != 0) if Flag() in notes else _numbers(values)
    return columns


def _games(setup: Setup, batch: Batch) -> dict[str, Any]:
    ordered = np.sort(batch.scores, axis=1)
    own = _columns(setup, setup.game.game_row, batch.games)
    return {"game": batch.numbers, "margin": ordered[:, -1] - ordered[:, -2], **own}


def _seats(setup: Setup, batch: Batch) -> dict[str, Any]:
    return {
        "game": np.repeat(batch.numbers, setup.players),
        "seat": np.tile(np.arange(1, setup.players + 1), len(batch.numbers)),
        "bot": _names([bot.name for bot in setup.bots], batch.lineups.ravel()),
        "score": batch.scores.ravel(),
        "rank": ranks(batch).ravel(),
        "win": wins(batch).ravel(),
        **_columns(setup, setup.game.seat_row, batch.seats),
        "opening_plan": _plans(setup, batch.plans[:, :, 0].ravel()),
        "plan": _plans(setup, batch.plans[:, :, 1].ravel()),
    }


def _rounds(setup: Setup, batch: Batch) -> dict[str, Any]:
    count = batch.totals[ROUNDS_WRITTEN]
    return _round_columns(setup, batch.round_keys[:count], batch.rounds[:count])


def rounds_table(setup: Setup, parts: Sequence[tuple[Any, Any]]) -> pl.DataFrame:
    """Of the keys and rows that several batches wrote."""
    keys, rows = (
        np.frombuffer(b"".join(part[side].tobytes() for part in parts), record_dtype(layout))
        for side, layout in enumerate((RoundKey, setup.game.round_row))
    )
    return pl.DataFrame(_round_columns(setup, keys, rows))


def _round_columns(setup: Setup, keys: Any, rows: Any) -> dict[str, Any]:
    own = _columns(setup, setup.game.round_row, rows)
    return {
        "game": keys["game"],
        "round": keys["round_number"],
        "seat": keys["seat"] + 1,
        "score": keys["score"],
        **own,
        "plan": _plans(setup, keys["plan"]),
    }


def _items(setup: Setup, batch: Batch) -> dict[str, Any]:
    rows, kinds = batch.items[: batch.totals[ITEMS_WRITTEN]], setup.vocabulary.items
    own = _columns(setup, setup.game.item_row, rows)
    return {
        "game": np.repeat(batch.numbers, batch.item_counts),
        "seat": own.pop("seat") + 1,
        "round": own.pop("round_number"),
        "kind": _names(list(kinds), own.pop("kind").to_numpy()),
        "item": _grouped_names(kinds, rows["kind"], own.pop("thing").to_numpy()),
        **own,
    }


def _moves(setup: Setup, batch: Batch) -> dict[str, Any]:
    rows, choices = batch.moves[: batch.totals[MOVES_WRITTEN]], setup.vocabulary.choices
    move = np.repeat(np.arange(len(rows)), rows["offered"])
    offers = _grouped_names(choices, rows["decision"][move], batch.offers[: batch.totals[OFFERS_WRITTEN]])
    offered = pl.DataFrame({"move": move, "offered": offers}).set_sorted("move").group_by("move", maintain_order=True)
    return {
        "game": rows["game"],
        "round": rows["round_number"],
        "turn": rows["turn"],
        "seat": rows["seat"] + 1,
        "decision": _names(list(choices), rows["decision"]),
        "choice": _grouped_names(choices, rows["decision"], rows["choice"]),
        "offered": offered.agg("offered")["offered"],
        "score": rows["score"],
    }


def _interventions(setup: Setup, batch: Batch) -> dict[str, Any]:
    effects, count = batch.outcomes.ravel(), len(setup.interventions)
    applied = effects["times"] > 0
    return {
        "game": np.repeat(batch.numbers, count),
        "intervention": np.tile(np.arange(count), len(batch.numbers)),
        "applied": applied,
        "times": effects["times"],
        "seat": _numbers(np.where(applied, effects["seat"] + 1, NULL)),
        "round": _numbers(np.where(applied, effects["round_number"], NULL)),
        "turn": _numbers(np.where(applied, effects["turn"], NULL)),
    }


_BUILDERS = dict(zip(TABLES, (_games, _seats, _rounds, _items, _moves, _interventions), strict=True))


def play_tables(
    setup: Setup, seed: int, first_game: int, count: int, tables: Collection[str] = DEFAULT_TABLES
) -> dict[str, pl.DataFrame]:
    """Play `count` games from `first_game` on, and return the tables that were asked for."""
    return tables_of(setup, play_batch(setup, seed, np.arange(first_game, first_game + count), tables), tables)


def tables_of(setup: Setup, batch: Batch, tables: Collection[str]) -> dict[str, pl.DataFrame]:
    return {name: pl.DataFrame(_BUILDERS[name](setup, batch)) for name in tables}


def points_by_source(seat: Mapping[str, Any]) -> dict[str, int]:
    """Of a row of `seats`."""
    return {name.removeprefix("points_"): value for name, value in seat.items() if name.startswith("points_")}


def deal_of(game: Mapping[str, Any]) -> dict[str, Any]:
    """Of a row of `games`: the game's own columns that hold something."""
    return {name: value for name, value in game.items() if value is not None and name not in ("game", "margin")}
