"""Frames of any size, as blocks of whole games. Every estimate is worked out from sums, which add up over blocks."""

from collections.abc import Iterable, Iterator, Sequence

import polars as pl

GAMES_AT_ONCE = 250_000  # each block costs a look at every file behind the frame, so they are few
_MARK = 1_234_567_891


def reads_by_game(rows: pl.LazyFrame) -> bool:
    """Whether some of its games can be read from its files and worked out without the others.

    polars moves a filter down into a file's scan just where that changes no row: through a join, a window or a sum
    by game, but not through the mean of all games.
    """
    plan = rows.filter(pl.col("game") % _MARK == 0).explain()
    places = [line for line in plan.splitlines() if str(_MARK) in line]
    return bool(places) and all(line.lstrip().startswith("SELECTION") for line in places)


class Blocks:
    """For each block of games, its rows of each frame. They can be gone through more than once."""

    def __init__(self, *frames: pl.LazyFrame) -> None:
        self.frames, self.can_be_cut = list(frames), all(rows.collect_schema()["game"].is_integer() for rows in frames)
        for place, rows in enumerate(frames):
            if not (self.can_be_cut and reads_by_game(rows)):  # it would be worked out again for each block
                whole = rows.collect()
                self.frames[place] = whole.lazy()
                self.can_be_cut = self.can_be_cut and whole["game"].is_sorted()  # or blocks would reorder its rows

    def __iter__(self) -> Iterator[list[pl.DataFrame]]:
        """To find the last game would take the whole frame, so only an empty block asks whether any is left."""
        game, rest, end = pl.col("game"), pl.lit(True), GAMES_AT_ONCE
        while self.can_be_cut:
            block, following = [rows.filter(rest, game < end).collect() for rows in self.frames], [end]
            if any(map(len, block)):
                yield block
            else:
                firsts = (rows.filter(rest).select(game.min()).collect(engine="streaming") for rows in self.frames)
                if not (following := [first.item() for first in firsts if first.item() is not None]):
                    break
            rest, end = (game >= end) | game.is_null(), min(following) + GAMES_AT_ONCE
        yield [rows.filter(rest).collect() for rows in self.frames]


def in_blocks(rows: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    return (block for (block,) in Blocks(rows))


class Totals:
    """The sums of all other columns by `keys`, in the order in which the groups first come."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys, self.parts = keys, list[pl.DataFrame]()

    def add(self, sums: pl.DataFrame) -> None:
        self.parts.append(sums)
        if len(self.parts) > 1 and sum(map(len, self.parts[1:])) >= len(self.parts[0]):  # so many groups stay cheap
            self.parts = [self.frame()]

    def frame(self) -> pl.DataFrame:
        return pl.concat(self.parts).lazy().group_by(self.keys, maintain_order=True).sum().collect(engine="in-memory")


def added_up(parts: Iterable[pl.DataFrame], keys: Sequence[str]) -> pl.DataFrame:
    totals = Totals(keys)
    for sums in parts:
        totals.add(sums)
    return totals.frame()


def game_sums(per_game: pl.LazyFrame, by: Sequence[str], *more: pl.Expr, **totals: pl.Expr) -> pl.DataFrame:
    """What the variance of a total per case needs, from a row per game and group with its `_n` cases.

    That is `games`, `_n` and `_nn`, and for a total called x, `_x`, `_xx` and `_xn`.
    """
    n = pl.col("_n").cast(pl.Float64)
    sums = per_game.group_by(by).agg(
        pl.len().cast(pl.Int64).alias("games"),
        n.sum().alias("_n"),
        (n * n).sum().alias("_nn"),
        *(total.sum().alias(f"_{name}") for name, total in totals.items()),
        *((total * total).sum().alias(f"_{name}{name}") for name, total in totals.items()),
        *((total * n).sum().alias(f"_{name}n") for name, total in totals.items()),
        *more,
    )
    return sums.collect()
