"""The play-outs behind `worth`: find positions in ordinary games, and play each item on from them."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simcore.experiments.worth_question import AVERAGE, BOT, FIRST, WITHOUT, Question
from simcore.files import check_writable, data_folder, write_whole
from simcore.kernel.cache import source_hash
from simcore.kernel.play import ITEMS_WRITTEN, MOVES_WRITTEN, OFFERS_WRITTEN, Batch
from simcore.kernel.protocol import NULL
from simcore.kernel.records import Ints
from simcore.runs.batch import play_batch, wins
from simcore.runs.engine import engine_stamp
from simcore.runs.interventions import Intervention, ban, grant
from simcore.runs.loop import new_script, play_script
from simcore.runs.networks import pack_bots
from simcore.runs.setup import Setup
from simcore.runs.store import encode
from simcore.runs.tables import tables_of
from simcore.runs.workers import Pool

PILOT_GAMES = 20
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread evenly, however few are taken
FRESH_DRAWS = 2**32  # past all that a bot drew on its way to the position
CODE = source_hash([Path(__file__)])
KEYS = ["game", "position"]


class Case(NamedTuple):
    """One play-out. Seats count from 1."""

    game: int
    position: int
    round: int
    seat: int
    item: str
    taken_anyway: bool = False


PLACE = dict.fromkeys([*KEYS, "round", "seat"], pl.Int64)
CASE: dict[str, Any] = {**PLACE, "item": pl.String, "taken_anyway": pl.Boolean}
PER_ITEM = ["item", "points", "win_rate", "final_score", "win", "paid", "picked", "taken_anyway"]


def _intervened(setup: Setup, wishes: Sequence[Intervention]) -> Setup:
    other = replace(setup, interventions=tuple(wishes))
    vars(other).update(packed_rules=setup.packed_rules, vocabulary=setup.vocabulary)  # slower to make than a play-out
    return other


def _outcomes(setup: Setup, question: Question, cases: Sequence[Case], batches: Sequence[Batch]) -> pl.DataFrame:
    """The cases, each with its seat's score and win, and what the item paid. They are the batches' games, in order."""
    frame = pl.DataFrame(cases, CASE, orient="row")
    if not cases:
        return frame.with_columns(pl.lit(None, pl.Float64).alias(name) for name in ("score", "win", "paid"))
    scores, tie_breaks, counts = (
        np.concatenate([getattr(batch, name) for batch in batches]) for name in ("scores", "tie_breaks", "item_counts")
    )
    own = np.arange(len(cases)), frame["seat"].to_numpy() - 1
    won, paid = wins(batches[0]._replace(scores=scores, tie_breaks=tie_breaks)), np.full(len(cases), np.nan)
    if question.item_kind and counts.any():
        kinds, case = setup.vocabulary.items, np.repeat(own[0], counts)
        rows = np.frombuffer(
            b"".join(batch.items[: batch.totals[ITEMS_WRITTEN]].tobytes() for batch in batches), batches[0].items.dtype
        )
        thing = frame["item"].cast(pl.Enum(kinds[question.item_kind])).to_physical().to_numpy()
        mine = (rows["kind"] == list(kinds).index(question.item_kind)) & (rows["points"] != NULL)
        mine &= (rows["thing"] == thing[case]) & (rows["seat"] == own[1][case])
        mine &= rows["round_number"] == frame["round"].to_numpy()[case]
        paid[case[mine]] = rows["points"][mine]
    return frame.with_columns(score=scores[own].astype(float), win=won[own], paid=pl.Series(paid, nan_to_null=True))


def _beside(cases: pl.DataFrame, base: pl.DataFrame, on: Sequence[str]) -> pl.DataFrame:
    both = cases.join(base.select(*on, "score", "win"), on=on, maintain_order="left")
    return both.with_columns(
        points=pl.col("score") - pl.col("score_right"), win_rate=pl.col("win") - pl.col("win_right")
    )


def _decisions(setup: Setup, question: Question, batch: Batch) -> pl.DataFrame:
    """Those at which an item can be compared. `position` is the number of decisions before it."""
    rows, offers = batch.moves[: batch.totals[MOVES_WRITTEN]], batch.offers[: batch.totals[OFFERS_WRITTEN]]
    choices, starts = setup.vocabulary.choices, np.cumsum(rows["offered"]) - rows["offered"]
    fits = (rows["decision"] == list(choices).index(question.kind)) & (rows["offered"] > 1)
    for needed in [question.items, *([[question.reference]] if question.reference else [])]:
        numbers = [choices[question.kind].index(name) for name in needed]
        fits &= np.logical_or.reduceat(np.isin(offers, numbers), starts)
    row = np.flatnonzero(fits)
    game = rows["game"][row]
    return pl.DataFrame(
        {
            "game": game,
            "position": row - np.searchsorted(rows["game"], game),
            "round": rows["round_number"][row],
            "seat": rows["seat"][row] + 1,
            "row": row,
            "start": starts[row],
        }
    ).filter(pl.col("round").is_in(question.rounds))


def spacing(setup: Setup, question: Question, seed: int) -> int:
    """Every so many decisions make a position, so that a game gives about one to each stratum.

    Drawing one from each game would favour the positions after which such decisions turn out to be few.
    """
    if question.granted or question.positions == FIRST:
        return 1
    found = _decisions(setup, question, play_batch(setup, seed, np.arange(PILOT_GAMES), ["moves"]))
    return max(1, round(found.height / max(1, found.n_unique(["game", *question.strata]))))


def _forced(setup: Setup, question: Question, seed: int, step: int, games: Batch) -> pl.DataFrame:
    choices, (profiles, networks) = setup.vocabulary.choices, pack_bots(setup, setup.bots)
    names, decisions = choices[question.kind], list(choices)
    bots = {"profiles": profiles, "networks": networks, "lineups": np.arange(setup.players)[None]}
    count = pl.int_range(pl.len()).over("game", *question.strata)
    offset = (pl.col("game") * GOLDEN % 1 * step).cast(pl.Int64)
    places = _decisions(setup, question, games).filter(
        count == 0 if question.positions == FIRST else count % step == offset
    )
    taken, taking, left, leaving, picks = [], [], [], [], []
    for game, position, at, seat, row, start in places.iter_rows():
        number, place, move = np.array([game]), (game, position, at, seat), games.moves[row]
        way_there = new_script(given=games.moves["choice"][row - position : row], stop_after=position)
        state = play_script(setup, seed, number, (), way_there, keeps_ends=True, **bots).ends
        picks.append(names[move["choice"]])
        needed = {*question.items, question.reference, picks[-1] if question.against == BOT else None}
        for choice in games.offers[start : start + move["offered"]]:
            if (item := names[choice]) not in needed and question.against != AVERAGE:
                continue
            script, anyway = new_script(state, given=[choice], drawn=FRESH_DRAWS), False
            taking.append(play_script(setup, seed, number, ["items"] * bool(question.item_kind), script, **bots))
            if question.against == WITHOUT:
                label = setup.vocabulary.label
                where = [name for name in question.banned_in if label(name, item) == label(question.kind, item)]
                where = [name for name in where if item in choices[name]]
                banned = _intervened(setup, [ban(seat=seat, decision=name, choice=item, round=at) for name in where])
                other = play_script(banned, seed, number, ["moves"], new_script(state, drawn=FRESH_DRAWS), **bots)
                made = other.moves[: other.totals[MOVES_WRITTEN]]
                made = made[(made["seat"] == seat - 1) & (made["round_number"] == at)]
                own = set(zip(made["decision"].tolist(), made["choice"].tolist(), strict=True))
                anyway = any((decisions.index(name), choices[name].index(item)) in own for name in where)
                left.append(Case(*place, item))
                leaving.append(other._replace(moves=None, offers=games.offers))  # its log is large
            taken.append(Case(*place, item, anyway))
    picked = places.select(*KEYS, pick=pl.Series(picks, dtype=pl.String))
    cases = _outcomes(setup, question, taken, taking).join(picked, on=KEYS, maintain_order="left")
    cases = cases.with_columns(picked=pl.col("item") == pl.col("pick"))
    if question.against == WITHOUT:
        return _beside(cases, _outcomes(setup, question, left, leaving), [*KEYS, "item"])
    if question.against == AVERAGE:
        return _beside(cases, cases.group_by(KEYS).agg(pl.mean("score", "win")), KEYS)
    return _beside(cases, cases.filter(item=question.reference) if question.reference else cases.filter("picked"), KEYS)


def _granted(setup: Setup, question: Question, seed: int, games: Batch) -> pl.DataFrame:
    """The seats take turns. Each grant is a whole game, as in `compare`."""
    numbers, rounds, every_round = games.numbers, question.rounds, "round" in question.strata
    turn = 0 * numbers if question.positions == FIRST else numbers // setup.players % len(rounds)
    cases, batches = list[Case](), list[Batch]()
    for place, at in enumerate(rounds):
        for seat in range(1, setup.players + 1):
            chosen: Ints = numbers[(numbers % setup.players == seat - 1) & (every_round | (turn == place))]
            for item in question.items if len(chosen) else ():
                wish = grant(seat=seat, kind=question.kind, item=item, round=at)
                batches.append(play_batch(_intervened(setup, [wish]), seed, chosen, ["items"]))
                cases += [Case(game, at, at, seat, item) for game in chosen.tolist()]
    applied = pl.Series(
        [times > 0 for batch in batches for times in batch.outcomes["times"][:, 0].tolist()], dtype=bool
    )
    given = _outcomes(setup, question, cases, batches).filter(applied).with_columns(picked=pl.lit(None, pl.Boolean))
    return _beside(given, tables_of(setup, games, ["seats"])["seats"], ["game", "seat"])


def play_block(setup: Setup, question: Question, seed: int, step: int, numbers: range) -> pl.DataFrame:
    """A row for each position, with the seat's standing after the round before, and lists with an entry per item."""
    wanted = ["seats", "rounds", *["moves"] * (not question.granted)]
    games = play_batch(setup, seed, np.array(numbers), wanted)
    cases = _granted(setup, question, seed, games) if question.granted else _forced(setup, question, seed, step, games)
    tables, score, table = tables_of(setup, games, wanted[:2]), pl.col("score"), ("game", "round")
    best, second = score.max().over(table), score.top_k(2).min().over(table)
    standings = tables["rounds"].with_columns(
        pl.col("round") + 1, lead=score - pl.when(score == best).then(second).otherwise(best)
    )
    return (
        cases.filter(pl.col("item").is_in(question.items))
        .rename({"score": "final_score"})
        .group_by(list(PLACE))
        .agg(outcomes=pl.struct(PER_ITEM))
        .join(tables["seats"].select("game", "seat", "bot"), on=["game", "seat"])
        .join(standings, on=["game", "round", "seat"], how="left")
        .sort(KEYS)
    )


def _stored(path: Path) -> pl.DataFrame | None:
    with suppress(OSError, pl.exceptions.PolarsError):  # missing or damaged: it is played again
        return pl.read_parquet(path, glob=False)
    return None


def kept_blocks(
    pool: Pool, setup: Setup, question: Question, seed: int, step: int, blocks: Sequence[range]
) -> Iterator[pl.DataFrame]:
    """Each is read, or else played and stored. Their folder is named for all that decides them, this code included."""
    request = [engine_stamp(setup.game), CODE, setup.describe(), asdict(question), seed, step]
    key = hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:16]
    folder = data_folder() / "worth" / f"{setup.game.name}-{key}"
    paths = {numbers: folder / f"{numbers.start}-{numbers.stop}.parquet" for numbers in blocks}
    kept = {numbers: _stored(path) for numbers, path in paths.items()}
    missing = [(setup, question, seed, step, numbers) for numbers, block in kept.items() if block is None]
    if missing:
        check_writable(folder)
    with closing(pool.map(play_block, missing)) as played:
        for numbers, block in kept.items():
            if block is None:
                write_whole(paths[numbers], encode(block := next(played)))
            yield block
