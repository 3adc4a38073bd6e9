"""One game: the score race and the final boards."""

from collections.abc import Callable, Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simcore.plots.theme import LINE_STYLES, MARKERS, PALETTE, new_figure, themed
from simcore.text import printable

RACE_HEIGHT, BOARD_HEIGHT = 3.0, 2.2  # inches
LONGEST_NAME = 16


@themed()
def game_chart(
    seats: pl.DataFrame,
    rounds: pl.DataFrame,
    boards: Sequence[Callable[[Axes], None]],
    *,
    title: str,
    footer: str,
) -> Figure:
    """`seats` and `rounds` are the game's rows, and `boards` draw each seat's final board."""
    heights = [RACE_HEIGHT, *[BOARD_HEIGHT] * -(-len(boards) // 2)]
    figure = new_figure(title, footer, sum(heights))
    halves = figure.add_gridspec(2, 1, height_ratios=[RACE_HEIGHT, sum(heights[1:])])
    _draw_race(figure.add_subplot(halves[0]), seats, rounds)
    grid = halves[1].subgridspec(len(heights) - 1, 2)
    for place, (seat, draw) in enumerate(zip(seats.iter_rows(named=True), boards, strict=True)):
        axes = figure.add_subplot(grid[divmod(place, 2)])
        draw(axes)
        bot = printable(seat["bot"])
        bot = bot if len(bot) <= LONGEST_NAME else f"{bot[: LONGEST_NAME - 1]}…"
        axes.set_title("")
        axes.set_title(f"Seat {seat['seat']}, {bot}: {seat['score']} points", loc="left", size=10, weight="bold")
    return figure


def _draw_race(axes: Axes, seats: pl.DataFrame, rounds: pl.DataFrame) -> None:
    numbers = rounds["round"].unique().sort().to_list()
    for place, (seat, final, rank) in enumerate(seats.select("seat", "score", "rank").iter_rows()):
        axes.plot(
            [*rounds.filter(seat=seat).sort("round")["score"], final],
            color=PALETTE[place],
            marker=MARKERS[place],
            markersize=5,
            linestyle=LINE_STYLES[place],
            linewidth=2.6 if rank == 1 else 1.4,
            label=f"Seat {seat}: {final}",
        )
    axes.set_xticks(range(len(numbers) + 1), [*map(str, numbers), "final"])
    axes.set(xlabel="After round", ylabel="Score (points)")
    axes.grid(axis="y")
    axes.legend(loc="upper left")
