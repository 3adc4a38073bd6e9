"""The tables of a comparison that the command gives, as frames, CSV files and JSON."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simcore.cli.headings import about
from simcore.experiments.compare.result import ARMS, Comparison
from simcore.simulation.labels import with_names
from simcore.storage.files import write_folder
from simcore.text import csv_text

NAMES = ("seats", "on_seat", "when_applied", "measures", "tension", "plans", "items", "choices")
Tables = dict[str, pl.DataFrame]


def comparison_tables(comparison: Comparison, games: int, measures: Sequence[tuple[str, str]], details: bool) -> Tables:
    # As a number for --games, of which only a share may count.
    needed = (pl.col("games_needed") * games / pl.col("games")).ceil().cast(pl.Int64, strict=False)
    tables = {name: table.with_columns(needed) for name, table in comparison.verdict_tables().items()}
    if measures:
        tables["measures"] = pl.concat(comparison.measure(sql, table=table) for table, sql in measures)
    if details:
        found = {"tension": comparison.tension, "plans": comparison.plans()}
        found |= {"items": comparison.items(), "choices": comparison.choices()}
        # Whoever reads these looks for the largest differences, and among so many some are large by chance.
        tables |= {name: comparison.together(table) for name, table in found.items()}
    return tables


def save_tables(tables: Tables, folder: Path) -> None:
    """Those of an earlier comparison go. A file of the user's that only has such a name stays."""
    there = [path for name in NAMES if (path := folder / f"{name}.csv").is_file()]
    earlier = [path.name for path in there if b"baseline,variant,difference" in path.read_bytes()[:1000]]
    write_folder(folder, {f"{name}.csv": csv_text(table) for name, table in tables.items()}, earlier)


def named(comparison: Comparison, table: pl.DataFrame) -> pl.DataFrame:
    """By the variant's names, and by the baseline's for what the variant lacks."""
    variant, baseline = (with_names(table, run.setup) for run in (comparison.variant, comparison.baseline))
    return variant.with_columns(
        pl.when(pl.col(f"{key}_name") == pl.col(key)).then(baseline[f"{key}_name"]).otherwise(f"{key}_name")
        for key in ("item", "choice")
        if key in table.columns
    )


def comparison_json(comparison: Comparison, tables: Tables, games: int, seed: int) -> dict[str, Any]:
    arms = {
        arm: {**about(run.setup, seed), "path": run.path}
        for arm, run in zip(ARMS, (comparison.baseline, comparison.variant), strict=True)
    }
    return {
        **{key: arms["baseline"][key] for key in ("game", "players", "seed")},
        "games": games,
        **arms,
        "applied": comparison.applied,
        "decided": comparison.decided,
        "interventions": comparison.interventions,
        **{name: named(comparison, table) for name, table in tables.items()},
    }
