"""A user's own measures: expressions that give one number for each game."""

from collections.abc import Iterable, Mapping, Sequence

import polars as pl

from simcore.errors import InputError, unknown
from simcore.experiments.compare.cases import Where, expression, sample_tables
from simcore.runs.games import Tables
from simcore.simulation.setup import Setup
from simcore.stats.frames import as_input_error


def name_measures(unnamed: Sequence[Where], named: Mapping[str, Where]) -> dict[str, pl.Expr]:
    measures = {}
    for given in unnamed:
        value = expression(given, "A measure")
        name = given if isinstance(given, str) else value.meta.output_name(raise_if_undetermined=False) or "measure"
        if name in measures or name in named:
            raise InputError(f"Two measures are called {name!r}. Name them: measure(first=..., second=...).")
        measures[name] = value
    measures |= {name: expression(given, f"The measure {name!r}") for name, given in named.items()}
    if not measures:
        raise InputError('Give an expression to measure, such as measure(top=pl.col("score").max()).')
    return measures


def per_game(tables: Tables, table: str, measures: Mapping[str, pl.Expr]) -> pl.DataFrame:
    """`game`, and each measure under its place: "0", "1" and so on."""
    rows = tables(table)
    columns = rows.collect_schema().names()
    for name in (name for value in measures.values() for name in value.meta.root_names()):
        if name not in columns:
            raise unknown(f"column of {table}", name, columns)
    values = [value.cast(pl.Float64).mean().alias(str(place)) for place, value in enumerate(measures.values())]
    with as_input_error(f"Cannot measure {', '.join(measures)}"):
        found = rows.group_by("game").agg(values).collect()
        absent = tables("seats").filter(seat=1).select("game").join(found.lazy(), on="game", how="anti").collect()
        if absent.is_empty():
            return found
        # For a game without rows, a count is 0 and a maximum has no value.
        return pl.concat([found, absent.join(rows.clear().collect().select(values), how="cross")])


def complete(values: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    for place, name in enumerate(names):
        if not values[str(place)].is_finite().fill_null(False).all():
            raise InputError(
                f"The measure {name!r} has no value in some games, and leaving those out would pick games by what "
                "came after the change. Give them a value, with fill_null or COALESCE."
            )
    return values


def tried_measures(setup: Setup, texts: Iterable[str]) -> list[tuple[str, str]]:
    """(table, SQL) pairs from "[TABLE:]SQL", each tried on one game so that a mistake costs no run."""
    measures = []
    for text in map(str, texts):
        table, colon, sql = (part.strip() for part in text.partition(":"))
        if not colon or not table.isidentifier() or sql.startswith(":"):  # "::" is SQL's cast
            table, sql = "seats", text
        per_game(sample_tables(setup), table, name_measures([sql], {}))
        measures.append((table, sql))
    return measures
