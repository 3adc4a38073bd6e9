"""One game: the score race, the final boards, and the win chances."""

from collections.abc import Callable, Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from simcore.plots.canvas import canvas, ink, series_style
from simcore.plots.theme import LINE_STYLES, MARKERS, PALETTE, new_figure, themed
from simcore.text import printable

RACE_HEIGHT, BOARD_HEIGHT = 3.0, 2.2  # inches
CHANCES_HEIGHT = 3.6
LONGEST_NAME = 16
GRADE_MARKS = {"blunder": ("X", 12), "mistake": ("v", 9), "inaccuracy": ("o", 6)}  # the marker and its size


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


def chances_chart(chances: pl.DataFrame, mistakes: pl.DataFrame, *, title: str, footer: str, ax: Axes | None) -> Axes:
    """A line for each seat, on which `mistakes` are marked by their `move`, `seat` and `grade`."""
    with canvas(ax, CHANCES_HEIGHT, title, footer) as axes:
        marked = mistakes.select("move", "seat", "grade").join(chances, ["move", "seat"])
        for (seat,), own in chances.sort("seat", "move").group_by("seat", maintain_order=True):
            colour, style = series_style(seat - 1)["color"], LINE_STYLES[seat - 1]
            axes.plot(own["move"], own["win_chance"], color=colour, linestyle=style, label=f"Seat {seat}")
            for move, grade, chance in marked.filter(seat=seat).select("move", "grade", "win_chance").rows():
                marker, size = GRADE_MARKS[grade]
                axes.plot(move, chance, marker, ms=size, mfc=colour, mec=ink(), zorder=3, clip_on=False)
        for grade, (marker, size) in GRADE_MARKS.items():
            if grade in marked["grade"]:
                axes.plot([], [], marker, ms=size, mfc="none", mec=ink(), label=grade.capitalize())
        starts = chances.group_by("round", maintain_order=True).agg(pl.min("move"))
        axes.set_xticks(starts["move"].to_list(), starts["round"].cast(pl.String).to_list())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set(xlabel="Round", ylabel="Win chance", ylim=(-0.02, 1.02))
        axes.grid()
    return axes
