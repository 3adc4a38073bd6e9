"""What players call the ids in a run's tables, and in frames made from them."""

from collections import Counter
from collections.abc import Mapping, Sequence

import polars as pl

from simcore.kernel.protocol import Named
from simcore.kernel.records import cells
from simcore.simulation.setup import Setup

WITHIN = {"item": "kind", "choice": "decision"}  # an id of the first is unique only within the second
SUFFIX = "_name"


def column_groups(setup: Setup) -> dict[str, str]:
    """For each column that holds ids of one group, that group."""
    game = setup.game
    declared = (cell for row in (game.game_row, game.seat_row, game.round_row, game.item_row) for cell in cells(row))
    own = {name: note.among for name, notes in declared for note in notes if name and isinstance(note, Named)}
    return own | {"kind": "kind", "decision": "decision", "plan": "plan", "opening_plan": "plan"}


def with_names(frame: pl.DataFrame, setup: Setup, within: Mapping[str, Sequence[str]] | None = None) -> pl.DataFrame:
    """Put `item_name` beside `item`, and so on.

    If the frame has items but not their `kind`, `within["kind"]` lists the kinds that they can be; so for choices.
    """
    names, groups, columns = setup.vocabulary, column_groups(setup), []
    members = {"kind": names.items, "decision": names.choices}

    def label(column: str, row: Mapping[str, str]) -> str:
        if column in groups:
            return names.label(groups[column], row[column])
        key = WITHIN[column]
        among = [row[key]] if key in row else (within or {}).get(key, members[key])
        found = (names.label(group, row[column]) for group in among if row[column] in members[key].get(group, ()))
        return " / ".join(dict.fromkeys(found)) or row[column]

    rows = frame.to_dicts()
    for column in frame:
        columns.append(column)
        if column.name in groups or column.name in WITHIN:
            labels = [None if row[column.name] is None else label(column.name, row) for row in rows]
            columns.append(pl.Series(column.name + SUFFIX, labels, pl.String))
    return pl.DataFrame(columns)


def as_shown(named: pl.DataFrame) -> pl.DataFrame:
    """The names of `with_names` in place of the ids. Two things of one name keep their ids, so that they stay two."""
    shown = named
    for column in [column for column in named.columns if column + SUFFIX in named.columns]:
        group = pl.col(WITHIN[column]) if WITHIN.get(column) in named.columns else pl.lit(0)
        rows = named.select(column, column + SUFFIX, _group=group).rows()
        ids = Counter((name, group) for _, name, group in set(rows))
        labels = [f"{name} ({key})" if ids[name, group] > 1 else name for key, name, group in rows]
        shown = shown.with_columns(pl.Series(column, labels, pl.String)).drop(column + SUFFIX)
    return shown
