"""Which files hold a user's rules, and which others look as if they were meant to."""

import re
import warnings
from collections.abc import Collection, Sequence
from pathlib import Path

from simcore.config.files import not_read
from simcore.config.mistakes import Mistakes, Place
from simcore.config.shape import folded
from simcore.errors import InputError

RULES_FILE = "rules.toml"
PLAIN_TEXT = ("", ".csv", ".toml", ".txt", ".text", ".tsv", ".tab", ".prn", ".rtf")
DOCUMENTS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".docx", ".doc", ".odt", ".pages")


def is_table(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def is_rules_file(path: Path) -> bool:
    return folded(path.name) == RULES_FILE


def files_in(folder: Path) -> list[Path]:
    """Without hidden files, and the lock files of spreadsheets."""
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")) and not path.is_dir())
    except OSError as error:
        raise InputError(f"{folder} cannot be read: {error.strerror}.") from None


def _meant_as(path: Path, tables: Collection[str]) -> str | None:
    """The file that this is a copy of, to judge by its name: `engineers (1).csv`, `Copy of rules.toml`."""
    words = "_".join(re.findall(r"[^\W\d_]+", path.name.casefold()))
    named = [table for table in tables if f"_{table}_" in f"_{words}_"]
    if named and path.suffix.lower() != ".toml":
        return f"{max(named, key=len)}.csv"
    return RULES_FILE if re.match(r"(\w+ \w+ )?rules(?![a-z])", path.name.casefold()) and not is_table(path) else None


def check_unread(unread: Sequence[Path], read: Sequence[Path], tables: Collection[str], mistakes: Mistakes) -> None:
    """An edit in a file that is passed over would leave the default rules in play."""
    main = next((path for path in read if not is_table(path)), None)
    for path in unread:
        meant, kind = _meant_as(path, tables), path.suffix.lower()
        if meant == RULES_FILE and main and not is_rules_file(main):
            continue  # the user has named the one to read
        if meant and kind in DOCUMENTS:
            saved = path.with_name(meant)
            if not saved.exists() or saved.stat().st_mtime < path.stat().st_mtime:
                warnings.warn(f"{path} is not read. If it holds changes, save it as {meant}.", stacklevel=2)
        elif meant and folded(path.name) == meant and is_table(path):
            mistakes.add(Place(str(path)), "would not be read. Give --rules its folder, or list it in whole_tables.")
        elif (meant and kind in PLAIN_TEXT) or (kind == ".toml" and main is None):
            mistakes.add(Place(str(path)), not_read(meant or RULES_FILE))
        elif kind == ".toml" and main and is_rules_file(main):
            warnings.warn(f"{path} is not read, only {main.name} is.", stacklevel=2)
