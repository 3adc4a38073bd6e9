"""The articles that `simcore report` builds."""

from dataclasses import dataclass
from pathlib import Path

from simcore.errors import InputError, unknown
from simcore.storage.files import user_path

FULL_SIZE = 40_000  # games in a main run: enough for each seat's win rate within half a percentage point
ENOUGH_GAMES = 1_000
PACKAGE = Path(__file__).parents[1]
ARTICLES = (
    "tour",
    "start-bonus",
    "engineer-majority",
    "scoring-cards",
    "strategy",
    "dynasties",
    "bots",
    "check-the-box",
)
SUCCESSORS = {"bot-strength": "bots", "search-check": "bots", "fair-version": "check-the-box"}


@dataclass(frozen=True)
class Notebook:
    name: str  # of its folder among the reports
    path: Path
    asked_as: str  # on the command line


def find_notebook(name: str) -> Notebook:
    """By an article's name or a file's. An earlier name keeps its folder, where scripts look for it."""
    if name.endswith(".ipynb"):
        path = user_path(name)
        if not path.is_file():
            raise InputError(f"There is no notebook at {name}.")
        return Notebook(path.stem, path, path.name)
    if (article := SUCCESSORS.get(name, name)) not in ARTICLES:
        raise unknown("article", name, [*ARTICLES, "all"])
    # A wheel holds the notebooks inside the package, and a checkout beside it.
    folder = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
    return Notebook(name, folder / f"{ARTICLES.index(article) + 1:02}-{article}.ipynb", article)
