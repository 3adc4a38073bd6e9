"""The base classes from which a game declares its rules."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from simcore.text import in_words

Origin = Literal["published", "secondary", "assumed", "user"]
Name = Annotated[str, Field(min_length=1, max_length=40)]
Labels = Mapping[str, Mapping[str, str]]  # display names: by group, such as a decision, and then by id


@dataclass(frozen=True)
class Problem:
    """A mistake that shows only when values are read together."""

    key: str  # as for --set: "pass_points", "spaces" or "spaces.black_2.workers"
    message: str


class Row(BaseModel):
    """A row of a component table. Its other fields are whole numbers, booleans, literals or text."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    id: Name
    name: str = Field("", max_length=80, description="as players say it; if empty, it is made from the id")
    origin: Origin = "user"  # of the row's least certain value
    note: str = Field("", max_length=300)

    @property
    def label(self) -> str:
        return self.name or in_words(self.id)

    @property
    def unused_columns(self) -> Collection[str]:
        """Optional cells that hold nothing in this row, and so assume nothing."""
        return ()


class RuleSet(BaseModel):
    """Each field is a value, a list of numbers or a `list[Row]`, with limits and a description."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    origins: dict[str, Origin] = {}  # by --set key: of values, and of cells that differ from their row
    names: dict[str, str] = {}  # display names that the user has given, by "GROUP.ID"

    def renamed(self, labels: Labels) -> dict[str, dict[str, str]]:
        """A game's own display names, with the user's in their place."""
        return {
            group: {key: self.names.get(f"{group}.{key}", label) for key, label in named.items()}
            for group, named in labels.items()
        }

    def problems(self) -> Iterator[Problem]:
        """Whatever passes the field limits and this check must be safe to play."""
        yield from ()
