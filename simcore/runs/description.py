"""run.json: what a run is, and how two runs differ."""

import json
import re
from collections.abc import Iterator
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

    def without_names(self) -> "Description":
        """Display names are no part of what is played."""
        rules = {
            key: [{**row, "name": ""} for row in value] if _by_id(value) else value for key, value in self.rules.items()
        }
        return self.model_copy(update={"rules": {**rules, "names": {}}})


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


def differences(stored: Description, wanted: Description) -> list[str]:
    """Why games of the wanted run cannot be added to the stored one."""
    stored, wanted = stored.without_names(), wanted.without_names()
    for name in ("game", "players"):  # all else follows from these
        if getattr(stored, name) != getattr(wanted, name):
            return list(_changes(name, getattr(stored, name), getattr(wanted, name)))
    found = [
        change
        for name in ("rules_version", "seed", "fixed_seats", "rules", "interventions")
        for change in _changes(name, getattr(stored, name), getattr(wanted, name))
    ]
    if stored.setup.get("start") != wanted.setup.get("start"):
        found.append("start: the games in the folder begin from another position")
    names = [[bot.get("name") for bot in side.bots] for side in (stored, wanted)]
    found += list(_changes("bots", *names)) or dict.fromkeys(
        change
        for old, new in zip(stored.bots, wanted.bots, strict=True)
        for change in _changes(f"bots.{new['name']}", old, new)
    )
    if not set(wanted.tables) <= set(stored.tables):
        found += _changes("tables", stored.tables, wanted.tables)
    # Where a value came from is no part of what is played.
    return [change for change in found if not re.search(r"^rules\.origins|\.(origin|note)$", change.partition(":")[0])]


def _by_id(rows: Any) -> dict[str, Any] | None:
    is_table = isinstance(rows, list) and all(isinstance(row, dict) and "id" in row for row in rows)
    return {row["id"]: row for row in rows} if is_table else None


def _changes(key: str, old: Any, new: Any) -> Iterator[str]:
    if old == new:
        return
    old_rows, new_rows = _by_id(old), _by_id(new)
    if old_rows and new_rows:
        yield from list(_changes(key, old_rows, new_rows)) or [f"{key}: the rows are in another order"]
    elif isinstance(old, dict) and isinstance(new, dict):
        for name in {**old, **new}:
            yield from _changes(f"{key}.{name}", old.get(name), new.get(name))
    else:
        yield f"{key}: {_shown(old)} in the folder, {_shown(new)} now"


def _shown(value: Any) -> str:
    text = "nothing" if value is None or value == [] else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else f"{text[:117]}..."
