"""Who sits where in a game that the page saved. It is a small file beside the position."""

from pathlib import Path
from typing import Literal
from warnings import warn

from pydantic import BaseModel, ValidationError

from simcore.bots.files import bot_names
from simcore.simulation.setup import Setup


class Seating(BaseModel):
    format: Literal[1] = 1
    seat: int
    rivals: dict[int, str]
    summary: str = ""  # so that the list of games need not replay each


def seating_path(path: Path) -> Path:
    return path.with_suffix(".seats.json")


def saved_rivals(file: Path, setup: Setup) -> dict[int, str]:
    """Those that the page has noted beside a saved game."""
    if not (beside := seating_path(file)).is_file():
        return {}
    try:
        rivals = Seating.model_validate_json(beside.read_bytes()).rivals
    except (OSError, ValidationError):
        warn(f"{beside} does not say who sits where, so it is left out. Name the rivals yourself.", stacklevel=2)
        return {}
    shipped = {at: name for at, name in rivals.items() if name in bot_names(setup.game) and 0 < at <= setup.players}
    if others := ", ".join(sorted({name for at, name in rivals.items() if at not in shipped})):
        warn(f"The advising bot plays on instead of {others}. To have that one, name it as a rival.", stacklevel=2)
    return shipped
