"""The move list and the points, for the page."""

from simcore.positions.position import Position
from simcore.positions.story import Entry, Period, entries, points_by_round, source_name

__all__ = ["Entry", "Period", "entries", "points_by_round", "sources"]


def sources(position: Position) -> dict[str, list[int]]:
    """Each seat's points by their source, once the game is over."""
    points = position.points
    return {
        source_name(position, source): [seat[source] for seat in points]
        for source in points[0]
        if any(seat[source] for seat in points)
    }
