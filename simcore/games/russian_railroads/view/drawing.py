"""A player's final board as a picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.terms import COLOURS, LINES
from simcore.games.russian_railroads.view.names import labels, row_labels

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Fill, initial, and the colour of that initial.
TRACK = {
    "black": ("#222222", "K", "white"),
    "gray": ("#9a9a9a", "G", "black"),
    "brown": ("#8a5424", "B", "white"),
    "natural": ("#e6cf9c", "N", "black"),
    "white": ("#ffffff", "W", "black"),
}
LEGEND = "K black, G gray, B brown, N natural, W white; ▲ locomotives' reach, ● industry marker, F factory"


def _square(axes: "Axes", x: int, y: float, fill: str | None, label: str, ink: str = "black") -> None:
    edge = "#444444" if fill else "#dddddd"
    axes.bar(x, 0.6, width=0.9, bottom=y - 0.3, color=fill or "none", edgecolor=edge, linewidth=0.6)
    axes.text(x, y, label, ha="center", va="center", fontsize=6.5, color=ink)


def draw_board(axes: "Axes", rules: RailroadsRules, seat: Mapping[str, Any], board: Mapping[str, Any]) -> None:
    lengths = {line.id: line.length for line in rules.lines}
    for y, line in zip((3, 2, 1), LINES, strict=True):
        for space in range(1, lengths[line] + 1):
            built = [colour for colour in COLOURS if board[f"{line}_{colour}"] >= space]
            _square(axes, space, y, *(TRACK[built[-1]] if built else (None, "", "black")))
        if reached := min(board[f"{line}_reach"], lengths[line]):
            axes.plot(reached, y - 0.43, "^", color="#0072b2", markersize=4)
    for space in range(1, board["doublers"] + 1):
        axes.text(space, 3.45, "×2", ha="center", va="center", fontsize=6)
    gaps = 0
    for step, row in enumerate(rules.industry):
        gaps += row.gap
        if not row.gap:
            _square(axes, step + 1, 0, "#f2f2f2", str(row.points))
        else:
            _square(axes, step + 1, 0, *(("#cfc3e6", "F") if gaps <= board["factories"] else (None, "")))
        if step in (board["industry_1"], board["industry_2"]):
            axes.plot(step + 1, -0.45, "o", color="#6a3d9a", markersize=4)
    facts = [f"engineers: {seat['engineers']}"]
    facts += [words for key, words in (("revalued", "revalued"), ("kiev_medal", "Kiev medal")) if board[key]]
    axes.set_xlabel(f"{', '.join(facts)}\n{LEGEND.replace('; ', chr(10))}", fontsize=6.5)
    titles = [*map(row_labels(rules.lines).get, LINES), labels(rules)["plan"]["industry"]]
    axes.set_yticks([3, 2, 1, 0], list(map(str, titles)), fontsize=7, parse_math=False)
    axes.set(xticks=[], xlim=(0.4, max(*lengths.values(), len(rules.industry)) + 0.6), ylim=(-0.65, 3.7))
    axes.grid(False)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
