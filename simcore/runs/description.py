"""run.json: what a run is."""

import json
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from simcore.errors import InputError
from simcore.storage.checksums import BLANK, is_intact, sealed
from simcore.storage.files import write_whole
from simcore.storage.migrations import RUN_FORMAT

DESCRIPTION = "run.json"
SETUP_FIELDS = {"game", "rules_version", "players", "rules", "bots", "fixed_seats", "interventions", "start"}


class Description(BaseModel):
    """Rules and bots are plain values here, so that a run opens whatever has become of their classes."""

    model_config = ConfigDict(frozen=True, extra="allow")

    format: int
    simcore_version: str
    engine: str  # a hash of the code that played it
    game: str
    title: str
    rules_version: int
    players: int = Field(ge=1)
    seed: int = Field(ge=0, lt=2**63)
    games: int = Field(ge=1, le=10**9)
    seeking_precision: float | None = None  # set until it is reached; `games` may grow until then
    tables: list[Annotated[str, Field(pattern=r"^[a-z_]+$")]]
    shard_games: int = Field(ge=1)
    caveat: str | None
    fixed_seats: bool
    interventions: list[dict[str, Any]]
    bots: list[dict[str, Any]]
    rules: dict[str, Any]

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if len(self.bots) != self.players or not all(isinstance(bot.get("name"), str) for bot in self.bots):
            raise ValueError(f"bots must name a bot for each of the {self.players} players")
        if "seats" not in self.tables:
            raise ValueError("tables must include seats")
        return self

    @property
    def setup(self) -> dict[str, Any]:
        """As `Setup.describe` gave it."""
        return self.model_dump(include=SETUP_FIELDS)

    @property
    def networks(self) -> set[str]:
        """The digests of the weights that played."""
        learned = [bot["network"] for bot in self.bots if isinstance(bot.get("network"), dict)]
        return {digest for network in learned if (digest := str(network.get("digest"))).isalnum()}


def read_description(folder: Path) -> Description:
    path = folder / DESCRIPTION
    if not path.is_file():
        raise InputError(
            f"{folder} is not a run: " + (f"it has no {DESCRIPTION}." if folder.exists() else "not found.")
        )
    try:
        values = json.loads(content := path.read_bytes().replace(b"\r\n", b"\n"))
        if isinstance(values, dict) and isinstance(values.get("format"), int) and values["format"] > RUN_FORMAT:
            raise InputError(
                f"{folder} has format {values['format']}, and this simcore reads up to {RUN_FORMAT}. Upgrade simcore."
            )
        description = Description.model_validate(values)
        (description.model_extra or {}).pop("checksum", None)
        if is_intact(content) is False:
            raise InputError(
                f"{path} is damaged, or has been edited: its checksum is wrong. If it is right as it stands, "
                'delete its key "checksum".'
            )
        return description
    except InputError:
        raise
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]))
    except (ValueError, OSError, RecursionError) as error:
        cause = str(error)
    raise InputError(f"{path} is damaged, or was not written by simcore ({cause}).")


def write_description(folder: Path, description: Description) -> None:
    text = json.dumps({**description.model_dump(mode="json"), "checksum": BLANK}, indent=1, ensure_ascii=False)
    write_whole(folder / DESCRIPTION, sealed(f"{text}\n".encode()))
