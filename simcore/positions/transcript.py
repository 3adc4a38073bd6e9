"""A position as plain values: a starting point, and all that has happened since."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from simcore.arguments import MAX_SEED


class Grant(BaseModel):
    """An item that an experiment gave, after so many moves."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    after: int = Field(ge=0)
    seat: int = Field(ge=1)
    kind: str
    item: str


class Redeal(BaseModel):
    """After so many moves, what the mover could not see was dealt anew, for a game of a run with `start=`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    after: int = Field(ge=0)
    seed: int = Field(ge=0, le=MAX_SEED)
    number: int = Field(ge=0, le=MAX_SEED)


class Transcript(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    seed: int = Field(ge=0, le=MAX_SEED)
    number: int = Field(default=0, ge=0, le=MAX_SEED)  # which game of that seed
    deal: dict[str, Any] = {}  # this and the next are checked against the rules when it is followed
    boards: dict[str, Any] = {}
    by_hand: bool = False
    moves: tuple[str, ...] = ()
    events: tuple[Grant | Redeal, ...] = ()
