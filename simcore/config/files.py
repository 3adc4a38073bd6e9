"""Which files hold a user's rules, which others look as if they were meant to, and their text."""

import codecs
import json
import re
import warnings
from collections.abc import Collection, Sequence
from pathlib import Path

from simcore.config.mistakes import Mistakes, Place
from simcore.config.shape import folded
from simcore.errors import InputError

MAX_BYTES = 256 * 1024
MAX_LINES = 5000  # not counting empty ones
RULES_FILE = "rules.toml"
PLAIN_TEXT = ("", ".csv", ".toml", ".txt", ".text", ".tsv", ".tab", ".prn", ".rtf")
DOCUMENTS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers", ".docx", ".doc", ".odt", ".pages")
NOT_READ = "would not be read. If it holds your changes, rename it to {}. If not, move it to another folder."


def _text(path: Path) -> str:
    if not path.is_file():  # reading a pipe or a device might never end
        raise ValueError("is not a file.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"is larger than the limit of {MAX_BYTES // 1024} kB.")
    data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
    try:  # not by a guessing library, which takes some short UTF-8 files for other encodings
        text, is_unicode = data.decode(json.detect_encoding(data)), True
    except UnicodeError:
        text, is_unicode = data.decode("cp1252", "replace"), False
    if "\0" in text or ("\ufffd" in text and not is_unicode):
        raise ValueError("is not plain text. Save a table as CSV, and any other file as UTF-8 text.")
    if not is_unicode:
        advice = "If a name looks wrong, save it as UTF-8."
        warnings.warn(f"{path} is not Unicode, and was read as Windows-1252. {advice}", stacklevel=2)
    text = re.sub(r"\r{0,9}\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    if sum(bool(line.strip(",; \t")) for line in text.split("\n")) > MAX_LINES:
        raise ValueError(f"is longer than the limit of {MAX_LINES:,} lines.")
    return text


def read_text(path: Path, mistakes: Mistakes) -> str | None:
    """Its lines end in \\n."""
    try:
        if (twin := Path(f"{path}.txt")).is_file():  # as Notepad and TextEdit save it
            mistakes.add(Place(str(twin)), NOT_READ.format(path.name))
        return _text(path)
    except (OSError, ValueError) as error:
        mistakes.add(
            Place(str(path)), f"cannot be read: {error.strerror}." if isinstance(error, OSError) else str(error)
        )
        return None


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
            mistakes.add(Place(str(path)), NOT_READ.format(meant or RULES_FILE))
        elif kind == ".toml" and main and is_rules_file(main):
            warnings.warn(f"{path} is not read, only {main.name} is.", stacklevel=2)
