"""The studies that `simcore report` can build."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from simcore.errors import unknown

RAILROADS, DYNASTIES = "russian-railroads", "dynasties"
FULL_SIZE = 1_000_000  # games in the main run; every other run is a fixed share of it
PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Study:
    name: str
    number: int
    cost: Mapping[str, int]  # by game: about how many it plays at full size, besides the main runs

    @property
    def notebook(self) -> Path:
        """A wheel holds the notebooks inside the package, and a checkout beside it."""
        folder = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
        return folder / f"{self.number:02}-{self.name}.ipynb"


MAIN_RUNS = {RAILROADS: FULL_SIZE, DYNASTIES: 300_000}  # played once, and shared by all studies
STUDIES = {study.name: study for study in (Study("tour", 1, {RAILROADS: 20_000, DYNASTIES: 0}),)}


def get_study(name: str) -> Study:
    if name not in STUDIES:
        raise unknown("study", name, [*STUDIES, "all"])
    return STUDIES[name]
