"""A game's table as plain shapes. A game describes it once; matplotlib and the page only draw what stands here.

Lengths are pixels on a phone, from the top left of a panel.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rich.cells import cell_len

from simcore.text import counted as counted  # for the games' views
from simcore.text import printable

WIDTH, MARGIN, GAP = 380, 10, 4
RIGHT, ROOM = WIDTH - MARGIN, WIDTH - 2 * MARGIN
INK, MUTED, LINE, PAPER, CARD, SPENT, WHITE = (
    "#1f2328",
    "#5b5f66",
    "#cfc8b8",
    "#fffdf8",
    "#f4eedf",
    "#e9e9e9",
    "#ffffff",
)
# From Okabe and Ito's set for colour blindness. A seat's colour always comes with its number.
SEAT_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e6b800")

Anchor = Literal["start", "middle", "end"]
Move = tuple[str, str]  # a decision and one of its choices


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    edge: str = "none"
    radius: float = 3


class Polygon(NamedTuple):
    points: tuple[tuple[float, float], ...]
    fill: str
    edge: str = "none"


class Text(NamedTuple):
    x: float
    y: float  # of its middle
    words: str
    size: float
    ink: str
    bold: bool
    anchor: Anchor


Shape = Box | Polygon | Text


class Spot(NamedTuple):
    """Where a click makes one of these moves. A key may also name a thing that only has an explanation."""

    box: Box
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Tile:
    """A card or a space."""

    title: str
    detail: str = ""
    corner: str = ""  # such as its price
    spent: bool = False
    fill: str = CARD
    moves: tuple[Move, ...] = ()


def ink_on(fill: str) -> str:
    red, green, blue = ((byte / 255) ** 2.2 for byte in bytes.fromhex(fill[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.19 else WHITE


def members(bits: int) -> list[int]:
    """Of a set that is kept as the bits of an int."""
    return [member for member in range(int(bits).bit_length()) if bits >> member & 1]


@lru_cache(maxsize=4096)
def _ems(words: str) -> float:
    """About its width in DejaVu Sans, which is wider than most fonts that a browser might use."""
    widths = (("ijl'|I ,.:;·", 0.31), ("frt()/-!", 0.4), ("mwMW%@+×★", 0.92), ("cksvxyz?", 0.57))
    return sum(
        next((width for letters, width in widths if letter in letters), 0.69 if letter.isupper() else 0.635)
        * cell_len(letter)
        for letter in words
    )


def text_width(words: str, size: float, bold: bool = False) -> float:
    return _ems(words) * size * (1.14 if bold else 1)


def wrapped(words: str, size: float, room: float) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Panel:
    """One board, filled from the top down: `y` is where the next row goes."""

    def __init__(self, title: str, aside: str = "", seat: int | None = None, active: bool = False) -> None:
        """A seat's panel, with `seat` from 0, is in its colour; `active` marks the seat to move."""
        self.title, self.owner, self.y = title, seat, 33.0
        self.spots: list[Spot] = []
        self._shapes: list[Shape] = []
        self._edge = SEAT_COLOURS[seat] if seat is not None and active else LINE
        left = MARGIN if seat is None else MARGIN + 26
        if seat is not None:
            self.seat(MARGIN + 10, 17, seat, 10)
        size = 10 if seat is None else 13
        taken = min(text_width(aside, size, seat is not None), ROOM * 0.7)
        self.text(left, 17, title, 13, bold=True, room=RIGHT - left - taken - 8)
        self.text(RIGHT, 17, aside, size, MUTED if seat is None else INK, seat is not None, "end", taken)

    @property
    def height(self) -> float:
        return self.y + MARGIN - GAP

    @property
    def shapes(self) -> list[Shape]:
        return [Box(0.5, 0.5, WIDTH - 1, self.height - 1, PAPER, self._edge, 8), *self._shapes]

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, edge: str = "none", radius: float = 3
    ) -> Box:
        box = Box(x, y, width, height, fill, edge, radius)
        self._shapes.append(box)
        return box

    def polygon(self, points: Iterable[tuple[float, float]], fill: str, edge: str = "none") -> None:
        self._shapes.append(Polygon(tuple(points), fill, edge))

    def text(
        self,
        x: float,
        y: float,
        words: object,
        size: float = 10,
        ink: str = INK,
        bold: bool = False,
        anchor: Anchor = "start",
        room: float = ROOM,
    ) -> None:
        """Words that are wider than `room` shrink a little, and then are cut."""
        shown = " ".join(printable(words).split())
        if not shown:
            return
        size = max(size * 0.75, size * min(1.0, room / max(text_width(shown, size, bold), 1)))
        while len(shown) > 2 and text_width(shown, size, bold) > room + 0.5:
            shown = shown[: min(len(shown) - 2, 120)] + "…"
        self._shapes.append(Text(x, y, shown, size, ink, bold, anchor))

    def label(self, box: Box, words: object, size: float = 10, ink: str | None = None, bold: bool = False) -> None:
        """In the middle of a box."""
        x, y = box.x + box.width / 2, box.y + box.height / 2
        self.text(x, y, words, size, ink or ink_on(box.fill), bold, "middle", box.width - 2)

    def disc(self, x: float, y: float, radius: float, fill: str, words: object = "", edge: str = "none") -> None:
        box = self.box(x - radius, y - radius, 2 * radius, 2 * radius, fill, edge, radius)
        self.label(box, words, radius * 1.25, bold=True)

    def seat(self, x: float, y: float, seat: int, radius: float = 8) -> None:
        """A piece of a seat, from 0."""
        self.disc(x, y, radius, SEAT_COLOURS[seat], seat + 1)

    def spot(self, box: Box, *moves: Move) -> None:
        if moves:
            self.spots.append(Spot(box, moves))

    def heading(self, words: str) -> None:
        self.text(MARGIN, self.y + 8, words, 10, MUTED, bold=True)
        self.y += 18

    def note(self, words: str, size: float = 10, ink: str = INK) -> None:
        for line in wrapped(words, size, ROOM):
            self.text(MARGIN, self.y + size * 0.6, line, size, ink)
            self.y += size * 1.3
        self.y += GAP if words else 0

    def grid(self, count: int, columns: int, height: float) -> Iterator[tuple[float, float, float]]:
        """The x, y and width of so many cells."""
        top, width = self.y, (ROOM + GAP) / columns - GAP
        self.y += -(-count // columns) * (height + GAP)
        return (
            (MARGIN + at % columns * (width + GAP), top + at // columns * (height + GAP), width) for at in range(count)
        )

    def tiles(self, tiles: Sequence[Tile], columns: int) -> None:
        """Each row is as tall as its longest text needs."""
        room = (ROOM + GAP) / columns - GAP - 10
        for first in range(0, len(tiles), columns):
            row = [(tile, wrapped(tile.detail, 9, room)) for tile in tiles[first : first + columns]]
            height = 19 + 11 * max(len(lines) for _, lines in row)
            for (tile, lines), (x, y, width) in zip(row, self.grid(len(row), columns, height), strict=True):
                box = self.box(x, y, width, height, SPENT if tile.spent else tile.fill, "none" if tile.spent else LINE)
                self.spot(box, *tile.moves)
                corner = min(text_width(tile.corner, 9), room / 2)
                ink = MUTED if tile.spent else INK
                self.text(x + 5, y + 10, tile.title, 10, ink, room=room - corner - (4 if corner else 0))
                self.text(x + width - 5, y + 10, tile.corner, 9, MUTED, anchor="end", room=corner)
                for at, line in enumerate(lines):
                    self.text(x + 5, y + 22 + 11 * at, line, 9, MUTED, room=room)


Scene = list[list[Panel]]  # stacks of panels, which fill as many columns as there is room for
