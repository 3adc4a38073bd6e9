"""Saved games, in a folder on the server. Each is a saved position, with who sits where in a small file beside it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from warnings import warn

from pydantic import ValidationError

from simcore.arguments import whole_number
from simcore.errors import InputError
from simcore.positions.position import Position, open_position
from simcore.positions.seating import Seating, seating_path
from simcore.storage.files import check_writable, contents, write_folder
from simcore.storage.outputs import Output, protected_by
from simcore.web.lobby import Lobby
from simcore.web.match import Match

AUTOSAVE = "autosave"
LONGEST_NAME = 60
# What some system does not allow in a file's name, or takes for a device.
_UNFIT = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\ufffd]|^[.~]|\.$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE
)


class Saves:
    """An autosave is named for its content and never overwritten, so servers can share a folder without a lock."""

    def __init__(self, folder: Path) -> None:
        check_writable(folder)
        if protector := protected_by(folder.resolve()):
            raise InputError(f"Games are not saved in {protector}. Choose another --saves.")
        self.folder = folder
        self.latest: Match | None = None  # the game on the page, as it was last saved or opened
        self.unsaved: Match | None = None  # as it could not be written

    def listed(self) -> dict[str, tuple[int, str]]:
        """When each was saved, in nanoseconds, and its summary. The latest comes first."""
        found = {}
        for path in contents(self.folder):
            with suppress(OSError):  # another server may just have removed it
                if path.suffix == ".toml" and path.is_file() and not re.search("[\ud800-\udfff]", path.stem):
                    found[path.stem] = (saved_at := path.stat().st_mtime_ns, _listed_summary(path, saved_at))
        return dict(sorted(found.items(), key=lambda item: item[1], reverse=True))

    def path(self, name: str) -> Path:
        if name not in self.listed():
            raise InputError(f"There is no saved game named {name!r}.")
        return self.folder / f"{name}.toml"

    def autosave(self, match: Match) -> None:
        self.unsaved = match
        with self._writing():
            path = self._autosave_path(match)
            if not (path.exists() or (self.latest and self.latest.text == match.text)):
                write_folder(self.folder, _files(path, match))
                self._supersede(match)
        self.unsaved = None

    def save(self, name: str, match: Match, replace: bool) -> Path:
        if not 0 < len(name) <= LONGEST_NAME or _UNFIT.search(name):
            raise InputError(
                f"{name!r} cannot name a file. Use 1 to {LONGEST_NAME} characters, "
                'without < > : " / \\ | ? * and with no dot at either end.'
            )
        if re.fullmatch(f"{AUTOSAVE}(-[0-9a-f]{{12,}})?|rules", name.casefold()):  # rules.toml makes a rules folder
            raise InputError(f"The name {name!r} is reserved. Choose another.")
        path = self.folder / f"{name}.toml"
        if path.exists() and not replace and not _is_earlier_stage(path, match.position):
            raise InputError(f"The name {name!r} is taken by another game. Choose another, or tick Replace.")
        files = _files(path, match)
        with self._writing():
            Output("saved game", self.folder, files, replace).write(files)
            self._supersede(match)
        return path

    def delete(self, name: str, saved_at: str) -> None:
        """Only the game that the person was shown, and no file that is not a game."""
        time, summary = self.listed().get(name, (0, ""))
        if not summary or str(time) != saved_at:
            raise InputError(f"{name!r} is not the game that was listed, so nothing was deleted.")
        _remove(self.path(name))

    def _autosave_path(self, match: Match) -> Path:
        text = match.text.encode()
        digest = sha256(text + repr(match.players).encode()).hexdigest()
        paths = (self.folder / f"{AUTOSAVE}-{digest[:length]}.toml" for length in range(12, len(digest)))
        return next(path for path in paths if not path.exists() or path.read_bytes() == text)  # not one that is edited

    def _supersede(self, match: Match) -> None:
        """Once it is on the disk, the autosave of its earlier stage goes."""
        if self.latest and match.continues(self.latest):
            _remove(self._autosave_path(self.latest))
        self.latest, self.unsaved = match, None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        """Words the errors of the command line for the page."""
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder}: {error.strerror}. Earlier saves are safe.") from None
        except InputError as error:
            raise InputError(str(error).replace("give --replace", "tick Replace")) from None


def _files(path: Path, match: Match) -> dict[str, str]:
    seating = Seating(seat=match.seat, rivals={seat: bot.name for seat, bot in match.rivals.items()})
    seating.summary = _summary(match.position, seating)
    return {seating_path(path).name: seating.model_dump_json(), path.name: match.text}


def _remove(path: Path) -> None:
    for file in (path, seating_path(path)):
        file.unlink(missing_ok=True)


def _is_earlier_stage(path: Path, position: Position) -> bool:
    with suppress(InputError):
        saved = open_position(path)
        return position.at(len(saved.history)) == saved
    return False


def _summary(position: Position, seating: Seating) -> str:
    names = seating.rivals | {seating.seat: "you"}
    scores = ", ".join(f"{names.get(seat, f'seat {seat}')} ({score})" for seat, score in enumerate(position.scores, 1))
    return f"{'Finished' if position.over else f'Round {position.round}'}, {position.setup.players} players: {scores}"


@lru_cache(maxsize=10_000)
def _listed_summary(path: Path, saved_at: int) -> str:
    """Empty for a file that is not known to be a game. `saved_at` keys the cache."""
    with suppress(OSError, ValidationError):
        if summary := Seating.model_validate_json(seating_path(path).read_bytes()).summary:
            return summary
    with suppress(InputError):
        position = open_position(path)
        return _summary(position, _seating(path, position))
    return "It cannot be opened." if seating_path(path).exists() else ""


def _seating(path: Path, position: Position) -> Seating:
    """Without a file that says otherwise, the person has the seat to move, unless its card is unknown to them."""
    seats, beside = set(range(1, position.setup.players + 1)), seating_path(path)
    if not beside.exists():
        own = seats - set(position.guessed_seats) or seats
        return Seating(seat=position.seat if position.seat in own else min(own), rivals={})
    with suppress(ValidationError):
        seating = Seating.model_validate_json(beside.read_bytes())
        if seating.seat in seats and set(seating.rivals) in (set(), seats - {seating.seat}):
            return seating
    raise InputError(f"{beside} does not say who sits where in this game. Delete it, to take the seat to move.")


def open_match(path: Path, lobby: Lobby, seat: int | None = None) -> Match:
    """The rivals are the saved ones, or else the lobby's. Its first bot plays for any that it does not have."""
    position, substitute = open_position(path), lobby.preselected[0]
    if position.setup.game.name != lobby.game.name:
        raise InputError(f"{path} is a game of {position.setup.game.title}.")
    seating = _seating(path, position)
    seat = seating.seat if seat is None else whole_number("--seat", seat, 1, position.setup.players)
    for name in set(seating.rivals.values()) - set(lobby.bots):
        warn(f"{substitute.name} plays instead of {name}. To have that one, name its file in --bots.", stacklevel=1)
    rivals = [lobby.bots.get(name, substitute) for _, name in sorted(seating.rivals.items())]
    return Match.start(position, seat, rivals if rivals or position.by_hand else lobby.preselected)
