"""The articles that `simcore report` builds."""

from pathlib import Path

from simcore.errors import InputError, unknown
from simcore.storage.files import shipped, user_path

FULL_SIZE = 40_000  # games in a main run: enough for each seat's win rate within half a percentage point
ENOUGH_GAMES, FEWEST_GAMES = 1_000, 20
# NN-name.ipynb, but not Jupyter's NN-name-Copy1.ipynb.
ARTICLES = {path.stem[3:]: path for path in sorted(shipped("notebooks").glob("[0-9][0-9]-*[a-z].ipynb"))}


def find_notebook(article: str | Path) -> Path:
    """By an article's name or a file's."""
    if str(article) not in ARTICLES and not str(article).endswith(".ipynb"):
        raise unknown("article", article, [*ARTICLES, "all"])
    if not (path := ARTICLES.get(str(article)) or user_path(article)).is_file():
        raise InputError(f"There is no notebook at {article}.")
    return path
