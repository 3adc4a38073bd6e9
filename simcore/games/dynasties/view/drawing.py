"""One player's final position, as a picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.terms import COUNTRY_NAMES
from simcore.games.dynasties.view.labels import things

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# Label, marker, colour, size. The shapes alone tell them apart in grey print.
PIECES = (
    ("in a crown city", "*", "#E69F00", 190),
    ("in another city", "o", "#0072B2", 100),
    ("child", "^", "#009E73", 80),
    ("coat of arms", "s", "#CC79A7", 80),
)


def draw_board(axes: "Axes", rules: DynastiesRules, seat: Mapping[str, Any], last_round: Mapping[str, Any]) -> None:
    """A row for each country, with a mark for each piece that counts there, and the majority points."""
    pieces: list[list[tuple[int, int]]] = [[] for _ in PIECES]
    width = 7
    for row, country in enumerate(COUNTRY_NAMES):
        crowns = seat[f"{country}_crowns"]
        counts = (crowns, seat[f"{country}_figures"] - crowns, seat[f"{country}_children"], seat[f"{country}_arms"])
        kinds = [kind for kind, count in enumerate(counts) for _ in range(count)]
        for column, kind in enumerate(kinds):
            pieces[kind].append((column, row))
        width = max(width, len(kinds))
        points = seat[f"{country}_majority"]
        label = f"{points} points" if points else ""
        axes.text(1, row, label, transform=axes.get_yaxis_transform(), ha="right", va="center", fontsize="small")
    for (label, marker, colour, size), places in zip(PIECES, pieces, strict=True):
        axes.scatter([x for x, _ in places], [y for _, y in places], s=size, marker=marker, color=colour, label=label)
    axes.set(xlim=(-0.6, width + 1.8), ylim=(len(COUNTRY_NAMES) + 0.9, -0.6), xticks=[])
    axes.set_yticks(range(len(COUNTRY_NAMES)), list(things(rules)["country"].values()), parse_math=False)
    axes.tick_params(length=0)
    axes.grid(False)
    axes.spines[:].set_visible(False)
    axes.legend(loc="lower left", ncols=2, fontsize="x-small", frameon=False, markerscale=0.65, borderaxespad=0)
