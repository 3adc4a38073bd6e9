"""One arm of an experiment, played on chosen games only.

Few games bring a given decision in a given round. The main run shows which do, so an arm replays just those.
"""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import polars as pl

from simcore.files import data_folder, write_whole
from simcore.kernel.records import Ints
from simcore.runs.batch import play_batch
from simcore.runs.engine import engine_stamp
from simcore.runs.setup import Setup
from simcore.runs.store import encode
from simcore.runs.tables import tables_of
from simcore.runs.workers import workers

ARM_FORMAT = 1
CHUNK_GAMES = 250


def store_folder() -> Path:
    """Beside the runs. All that it holds can be played again."""
    return data_folder() / "studies"


def setup_key(setup: Setup, seed: int) -> str:
    described = json.dumps([setup.describe(), seed], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:16]


def _play(setup: Setup, seed: int, numbers: Ints, kind: str | None) -> pl.DataFrame:
    wanted = ("seats", "interventions", "items") if kind else ("seats", "interventions")
    tables = tables_of(setup, play_batch(setup, seed, numbers, wanted), wanted)
    seats, effects = tables["seats"].lazy(), tables["interventions"].lazy()
    needed = [place for place, wish in enumerate(setup.interventions) if wish.action != "ban"]
    complete = (pl.col("applied") | ~pl.col("intervention").is_in(needed)).all().over("game")
    subjects = effects.filter(complete, "applied").unique("game", keep="last")
    rows = subjects.select("game", "seat", "round", "turn").join(
        seats.select("game", "seat", "bot", "score", win_rate="win"), on=["game", "seat"]
    )
    if kind:
        items = tables["items"].lazy().filter(kind=kind).drop("kind")
        gained = items.group_by("game", "seat", "round").agg(items=pl.struct(pl.all()))
        rows = rows.join(gained, on=["game", "seat", "round"], how="left")
    return rows.sort("game").collect()


def play_arm(
    setup: Setup, seed: int, numbers: Ints, kind: str | None, jobs: int | None, advance: Callable[[int], None]
) -> pl.DataFrame:
    """A row for each game in which every force and grant applied, about the seat of the last intervention that did.

    Columns: game, seat, round, turn, bot, score, win_rate, and with a `kind`, the seat's `items` of that round.
    """
    numbers = np.ascontiguousarray(numbers, np.int64)
    request = f"{ARM_FORMAT} {engine_stamp(setup.game)} {setup_key(setup, seed)} {kind}".encode() + numbers.tobytes()
    path = store_folder() / f"{hashlib.sha256(request).hexdigest()[:20]}.parquet"
    with suppress(OSError, pl.exceptions.PolarsError):  # missing or damaged: play it again
        rows = pl.read_parquet(path, glob=False)
        advance(len(numbers))
        return rows
    chunks = np.array_split(numbers, max(1, -(-len(numbers) // CHUNK_GAMES)))
    with workers(setup.game, jobs) as pool:
        rows = pl.concat(pool.map(_play, [(setup, seed, chunk, kind) for chunk in chunks]), rechunk=True)
    write_whole(path, encode(rows))
    advance(len(numbers))
    return rows
