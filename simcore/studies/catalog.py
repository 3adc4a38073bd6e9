"""The studies that `simcore report` can build."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from simcore.bots import DEFAULT_BOT
from simcore.errors import unknown

RAILROADS, DYNASTIES = "russian-railroads", "dynasties"
SECOND_TUNING = f"{DEFAULT_BOT}-b"
FULL_SIZE = 1_000_000  # games in the main run; every other run is a fixed share of it
PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Study:
    name: str
    number: int
    cost: Mapping[str, int]  # by game: about how many it plays at full size, besides the main runs
    search_cost: Mapping[str, int] = field(default_factory=dict)  # games of the slow bot, which keep it out of `all`
    borrows: bool = False  # other studies play the same games

    @property
    def notebook(self) -> Path:
        """A wheel holds the notebooks inside the package, and a checkout beside it."""
        folder = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
        return folder / f"{self.number:02}-{self.name}.ipynb"


MAIN_RUNS = {RAILROADS: FULL_SIZE, DYNASTIES: 300_000}  # played once, and shared by all studies
STUDIES = {
    study.name: study
    for study in (
        Study("tour", 1, {RAILROADS: 100_000, DYNASTIES: 0}, borrows=True),
        Study("start-bonus", 2, {RAILROADS: 2_150_000, DYNASTIES: 1_100_000}),
        Study("engineer-majority", 3, {RAILROADS: 500_000, DYNASTIES: 150_000}),
        Study("scoring-cards", 4, {RAILROADS: 750_000, DYNASTIES: 350_000}),
        Study("strategy", 5, {RAILROADS: 450_000, DYNASTIES: 400_000}),
        Study("dynasties", 6, {DYNASTIES: 1_600_000}, borrows=True),
        Study("bot-strength", 7, {RAILROADS: 750_000, DYNASTIES: 700_000}),
        Study("fair-version", 8, {RAILROADS: 950_000, DYNASTIES: 650_000}),
        Study("search-check", 9, {RAILROADS: 250_000, DYNASTIES: 20_000}, {RAILROADS: 3_100, DYNASTIES: 1_500}),
    )
}


def get_study(name: str) -> Study:
    if name not in STUDIES:
        raise unknown("study", name, [*STUDIES, "all"])
    return STUDIES[name]
