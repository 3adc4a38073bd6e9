"""The games of a run that a writer would pick: the typical one, the closest, and the biggest comeback."""

from collections.abc import Callable

import polars as pl

from simcore.errors import unknown
from simcore.runs.blocks import Block
from simcore.stats.comebacks import comebacks

Candidates = Callable[[Block], pl.LazyFrame]  # from a block of games to `game` and keys on which the lowest wins


def _scores(block: Block) -> pl.LazyFrame:
    score = pl.col("score")
    by_game = block.table("seats").group_by("game")
    return by_game.agg(top=score.max(), margin=score.max() - score.top_k(2).min(), last=score.min())


def _typical(blocks: list[Block]) -> Candidates:
    """Nearest to the run's median winning score, margin and last score, each in standard deviations."""
    marks = ("top", "margin", "last")
    scores = pl.concat(_scores(block).select(pl.col(marks).cast(pl.Float32)).collect() for block in blocks)
    middle, spread = scores.median().row(0, named=True), scores.std().row(0, named=True)
    distance = pl.sum_horizontal(((pl.col(mark) - middle[mark]) / (spread[mark] or 1)) ** 2 for mark in marks)
    return lambda block: _scores(block).select("game", distance=distance)


def _closest(blocks: list[Block]) -> Candidates:
    """The smallest margin, and among those the smallest gap from first to last."""
    return lambda block: _scores(block).select("game", "margin", gap=pl.col("top") - pl.col("last"))


def _comeback(blocks: list[Block]) -> Candidates:
    """The winner who was furthest behind after any round."""
    return lambda block: comebacks(block.table("seats"), block.table("rounds")).select("game", -pl.col("deficit"))


NOTABLE = {"typical": _typical, "closest": _closest, "comeback": _comeback}


def find_game(blocks: list[Block], which: str) -> int:
    """The number of the `typical`, `closest` or biggest `comeback` game. Of equals it is the first."""
    if not isinstance(which, str) or which not in NOTABLE:
        raise unknown("kind of game", which, NOTABLE)
    candidates, order = NOTABLE[which](blocks), (pl.exclude("game"), "game")
    best = pl.concat(candidates(block).sort(*order).head(1).collect() for block in blocks)
    return int(best.sort(*order)["game"][0])
