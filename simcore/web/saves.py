"""Saved games, in a folder on the server. Each is a saved position, with who sits where in a small file beside it."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import cycle
from pathlib import Path
from typing import Literal
from warnings import warn

from pydantic import BaseModel, ValidationError

from simcore.arguments import whole_number
from simcore.errors import InputError
from simcore.positions.position import Position, open_position
from simcore.storage.files import contents, write_folder
from simcore.web.match import Match, sit_down
from simcore.web.offer import Offer

AUTOSAVE = "autosave"
LONGEST_NAME = 60
# What some system does not allow in a file's name, or takes for a device.
_UNFIT = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ufffd]|^[.~]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


class Seating(BaseModel):
    format: Literal[1] = 1
    seat: int
    rivals: dict[int, str]


class Saves:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def listed(self) -> dict[str, str]:
        """When each was saved, the latest first."""
        times = {path.stem: path.stat().st_mtime for path in self._paths().values()}
        latest = sorted(times, key=lambda name: -times[name])
        return {name: datetime.fromtimestamp(times[name]).strftime("%Y-%m-%d %H:%M") for name in latest}

    def _paths(self) -> dict[str, Path]:
        found = (path for path in contents(self.folder) if path.suffix == ".toml" and path.is_file())
        return {path.stem: path for path in found if not re.search("[\ud800-\udfff]", path.stem)}

    def path(self, name: str) -> Path:
        if name not in self._paths():
            raise InputError(f"There is no saved game named {name!r}.")
        return self._paths()[name]

    def save(self, name: str, match: Match, replace: bool) -> Path:
        if not 0 < len(name) <= LONGEST_NAME or _UNFIT.search(name):
            raise InputError(
                f"{name!r} cannot name a file. Use 1 to {LONGEST_NAME} characters, "
                'without < > : " / \\ | ? * and with no dot at either end.'
            )
        path = self.folder / f"{name}.toml"
        if not replace and (name.casefold() == AUTOSAVE or path.exists()):
            raise InputError(f"The name {name!r} is taken. Choose another, or tick Replace.")
        seating = Seating(seat=match.seat, rivals={seat: bot.name for seat, bot in match.rivals.items()})
        files = {_seating_path(path).name: seating.model_dump_json(), path.name: match.position.to_text()}
        write_folder(self.folder, files)
        return path


def _seating_path(path: Path) -> Path:
    return path.with_suffix(".seats.json")


def _seated_at(seat: int, position: Position, rivals: Sequence[str]) -> Seating:
    others = [other for other in range(1, position.setup.players + 1) if other != seat]
    return Seating(seat=seat, rivals={} if position.by_hand else dict(zip(others, cycle(rivals))))


def _seating(path: Path, position: Position, rivals: Sequence[str]) -> Seating:
    """Without a file that says otherwise, the person has the seat to move, unless its card is unknown to them."""
    seats, beside = set(range(1, position.setup.players + 1)), _seating_path(path)
    if not beside.exists():
        own = seats - set(position.node.guessed_seats) or seats
        return _seated_at(position.seat if position.seat in own else min(own), position, rivals)
    try:
        seating = Seating.model_validate_json(beside.read_bytes())
    except ValidationError:
        seating = None
    if not seating or seating.seat not in seats or set(seating.rivals) not in (set(), seats - {seating.seat}):
        raise InputError(f"{beside} does not say who sits where in this game. Delete it, to take the seat to move.")
    return seating


def open_match(path: Path, offer: Offer, seat: int | None = None) -> Match:
    """The rivals are the saved ones, or else the offer's. Its first bot plays for any that it does not have."""
    position, game, bots = open_position(path), offer.game.name, offer.bots
    names = [bot.name for bot in offer.preselected]
    if position.setup.game.name != game:
        raise InputError(f"{path} is a game of {position.setup.game.title}.")
    seating = _seating(path, position, names)
    if seat not in (None, seating.seat):
        seat = whole_number("--seat", seat, 1, position.setup.players)
        seating = _seated_at(seat, position, [name for _, name in sorted(seating.rivals.items())] or names)
    for name in set(seating.rivals.values()) - set(bots):
        warn(f"{names[0]} plays instead of {name}. To have that one, name its file in --bots.", stacklevel=1)
    rivals = {seat: bots.get(name, bots[names[0]]) for seat, name in seating.rivals.items()}
    return sit_down(position, seating.seat, rivals)
