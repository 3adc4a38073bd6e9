"""The games behind `worth`: find positions in ordinary games, and play on from each with every item."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.experiments.compare.cases import lead
from simcore.experiments.worth.question import AVERAGE, BOT, FIRST, WITHOUT, Question
from simcore.kernel.cache import source_hash
from simcore.kernel.play import MOVES_WRITTEN, Batch
from simcore.parallel import Workers
from simcore.runs.engine import engine_stamp
from simcore.simulation.batch import play_batch
from simcore.simulation.interventions import Intervention, ban, force, grant
from simcore.simulation.setup import Setup
from simcore.simulation.tables import play_tables, tables_of
from simcore.storage.checksums import read_checked, write_checked
from simcore.storage.files import check_writable, data_folder

PILOT_GAMES = 20
CASES_AT_ONCE = 2_000  # a block may have fifty times as many, each with a whole game's moves
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, however few are taken
CODE = source_hash([Path(__file__)])
KEYS = ["game", "position"]
TURNS = ["game", "round", "seat"]
PER_ITEM = ["item", "points", "win_rate", "final_score", "win", "paid", "picked", "taken_anyway"]

Tables = dict[str, pl.DataFrame]
Arm = Callable[..., list[Intervention]]  # (round, seat, nth, item)


def _outcomes(setup: Setup, question: Question, cases: pl.DataFrame, tables: Tables) -> pl.DataFrame:
    """Each case's `final_score`, `win`, and what the item `paid`, from game number `row` of the tables."""
    seats = tables["seats"].select("seat", "win", row="game", final_score=pl.col("score").cast(pl.Float64))
    items = tables["items"].filter(pl.col("kind").eq_missing(question.item_kind))
    paid = items.group_by("seat", thing="item", row="game").agg(paid=pl.mean("points"))
    item = pl.col("item")  # or a choice about one, such as play_green-5
    thing = pl.when(item.is_in(setup.vocabulary.items.get(question.item_kind or "", []))).then(item)
    rows = cases.with_columns(thing=thing.otherwise(item.str.replace("^[^_]*_", ""))).join(seats, on=["row", "seat"])
    return rows.join(paid, on=["row", "seat", "thing"], how="left").drop("row", "thing")


def _broke_a_ban(batch: Batch) -> NDArray[np.bool_]:
    """By game, from its own moves. A ban gives way where nothing else is legal."""
    games = np.repeat(np.arange(len(batch.numbers)), np.diff(batch.begins[:, MOVES_WRITTEN]))
    made, broke = batch.moves[: len(games)], np.zeros(len(batch.numbers), bool)
    for bans in batch.interventions.T:
        fields = {"seat": "seat", "round_number": "round_number", "decision": "subject", "choice": "choice"}
        broke[games[np.all([made[own] == bans[its][batch.arms[games]] for own, its in fields.items()], axis=0)]] = True
    return broke


def _play(
    setup: Setup, question: Question, seed: int, cases: pl.DataFrame, interventions: Arm, logged: bool = False
) -> pl.DataFrame:
    """The cases with their outcomes, where the interventions applied. Each branches from its game at its position."""
    cases, wanted, arm_of = cases.sort(*KEYS, "item"), ["seats", "items"], cache(interventions)

    def played(some: pl.DataFrame) -> pl.DataFrame:
        arms = [tuple(arm_of(*case)) for case in some.select("round", "seat", "nth", "item").rows()]
        batch = play_batch(setup, seed, some["game"].to_numpy(), [*wanted, *["moves"] * logged], arms=arms)
        tables = tables_of(setup, batch._replace(numbers=np.arange(len(arms))), wanted)
        some = some.with_columns(row=pl.int_range(pl.len()), taken_anyway=pl.Series(_broke_a_ban(batch)))
        return _outcomes(setup, question, some.filter(batch.outcomes["times"][:, :1].any(axis=1)), tables)

    return pl.concat(map(played, list(cases.iter_slices(CASES_AT_ONCE)) or [cases]))


def _offers(question: Question, moves: pl.DataFrame) -> pl.DataFrame:
    """A row for each choice on offer at each decision at which an item can be compared.

    `position` counts the game's decisions, and `nth` the seat's decisions of this kind in the round.
    """
    offers = (
        moves.with_columns(position=pl.int_range(pl.len()).over("game"))
        .filter(pl.col("round").is_in(question.rounds), decision=question.kind)
        .with_columns(nth=pl.int_range(1, pl.len() + 1).over(TURNS), several=pl.col("offered").list.len() > 1)
        .explode("offered")
        .select(*TURNS, "position", "nth", "several", item="offered", picked=pl.col("choice") == pl.col("offered"))
    )
    if question.against == WITHOUT:  # only at a seat's first chance are the two games still one
        offers = offers.unique([*TURNS, "item"], keep="first", maintain_order=True)
    item = pl.col("item")
    fits = item.is_in(question.items).any() & ((item == question.reference).any() if question.reference else True)
    return offers.filter("several", fits.over(KEYS)).drop("several")


def spacing(setup: Setup, question: Question, seed: int) -> int:
    """Every so many decisions make a position, so that a game gives about one to each stratum.

    Drawing one from each game would favour the positions after which such decisions turn out to be few.
    """
    if question.granted or question.positions == FIRST:
        return 1
    offers = _offers(question, play_tables(setup, seed, 0, PILOT_GAMES, ["moves"])["moves"])
    return max(1, round(offers.n_unique(KEYS) / max(1, offers.n_unique(["game", *question.strata]))))


def _beside(cases: pl.DataFrame, base: pl.DataFrame, on: Sequence[str]) -> pl.DataFrame:
    return cases.join(base.select(*on, "final_score", "win"), on=on).with_columns(
        points=pl.col("final_score") - pl.col("final_score_right"), win_rate=pl.col("win") - pl.col("win_right")
    )


def _forced(setup: Setup, question: Question, seed: int, step: int, tables: Tables) -> pl.DataFrame:
    kind, names, item = question.kind, setup.vocabulary, pl.col("item")

    def forced(at: int, seat: int, nth: int, choice: str) -> list[Intervention]:
        return [force(seat=seat, decision=kind, choice=choice, round=at, nth=nth)]

    def banned(at: int, seat: int, nth: int, choice: str) -> list[Intervention]:
        offering = (name for name in question.banned_in if choice in names.choices[name])
        same = (name for name in offering if names.label(name, choice) == names.label(kind, choice))
        rounds = range(at, 1 + (setup.rounds if question.bans_last else at))
        return [ban(seat=seat, decision=name, choice=choice, round=later) for name in same for later in rounds]

    count = pl.col("position").rank("dense").over("game", *question.strata) - 1
    offset = (pl.col("game") * GOLDEN % 1 * step).cast(pl.Int64)
    offers = _offers(question, tables["moves"]).filter(
        count == 0 if question.positions == FIRST else count % step == offset
    )
    if question.against != AVERAGE:
        compared = pl.col("picked") if question.against == BOT else item.eq_missing(question.reference)
        offers = offers.filter(item.is_in(question.items) | compared)
    # Forcing the bot's own move changes nothing, so that game is played already.
    own = _outcomes(setup, question, offers.filter("picked").with_columns(row="game", taken_anyway=False), tables)
    cases = pl.concat([own, _play(setup, question, seed, offers.filter(~pl.col("picked")), forced)], how="diagonal")
    if question.against == WITHOUT:
        without = _play(setup, question, seed, offers, banned, logged=True)
        check = without.select(*KEYS, "item", "taken_anyway")
        return _beside(cases, without, [*KEYS, "item"]).update(check, on=[*KEYS, "item"])
    if question.against == AVERAGE:
        return _beside(cases, cases.group_by(KEYS).agg(pl.mean("final_score", "win")), KEYS)
    return _beside(cases, cases.filter(compared), KEYS)


def _granted(setup: Setup, question: Question, seed: int, tables: Tables) -> pl.DataFrame:
    """The seats take turns, and with any position so do the rounds."""

    def granted(at: int, seat: int, nth: int, item: str) -> list[Intervention]:
        return [grant(seat=seat, kind=question.kind, item=item, round=at)]

    game, rounds = pl.col("game"), pl.DataFrame({"round": question.rounds}).with_row_index("nth")
    seats = tables["seats"].filter(pl.col("seat") == game % setup.players + 1).rename({"score": "final_score"})
    places = seats.select("game", "seat").join(rounds, how="cross")
    if "round" not in question.strata:
        places = places.filter(nth=0 if question.positions == FIRST else game // setup.players % len(rounds))
    cases = places.join(pl.DataFrame({"item": question.items}, {"item": pl.String}), how="cross")
    cases = cases.with_columns(position="round", picked=pl.lit(None, pl.Boolean))
    return _beside(_play(setup, question, seed, cases, granted), seats, ["game", "seat"])


def play_block(setup: Setup, question: Question, seed: int, step: int, numbers: range) -> pl.DataFrame:
    """A row for each position, with the seat's standing after the round before, and the `outcomes` of its items."""
    wanted = ["seats", "rounds", *["items", "moves"] * (not question.granted)]
    tables = play_tables(setup, seed, numbers.start, len(numbers), wanted)
    cases = (
        _granted(setup, question, seed, tables) if question.granted else _forced(setup, question, seed, step, tables)
    )
    standings = tables["rounds"].with_columns(pl.col("round") + 1, lead=lead())
    return (
        cases.filter(pl.col("item").is_in(question.items))
        .sort("item")
        .group_by(*KEYS, "round", "seat")
        .agg(outcomes=pl.struct(PER_ITEM))
        .join(tables["seats"].select("game", "seat", "bot"), on=["game", "seat"])
        .join(standings, on=TURNS, how="left")
        .sort(KEYS)
    )


def _stored(path: Path) -> pl.DataFrame | None:
    """None if it is missing or damaged, and so to be played again."""
    return pl.read_ipc(content) if (content := read_checked(path)) else None


def kept_blocks(
    workers: Workers, setup: Setup, question: Question, seed: int, step: int, blocks: Sequence[range]
) -> Iterator[pl.DataFrame]:
    """Each is read, or else played and stored. Their folder is named for all that decides them, this code included."""
    request = [engine_stamp(setup.game), CODE, setup.describe(), asdict(question), seed, step]
    key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:16]
    folder = data_folder() / "worth" / f"{setup.game.name}-{key}"
    paths = {numbers: folder / f"{numbers.start}-{numbers.stop}" for numbers in blocks}
    kept = {numbers: _stored(path) for numbers, path in paths.items()}
    missing = [(setup, question, seed, step, numbers) for numbers, block in kept.items() if block is None]
    if missing:
        check_writable(folder)
    with closing(workers.map(play_block, missing)) as played:
        for numbers, block in kept.items():
            if block is None:
                write_checked(paths[numbers], (block := next(played)).write_ipc(None, compression="zstd").getvalue())
            yield block
