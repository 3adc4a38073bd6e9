"""Text files in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import math
import re
import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from simcore.config.mistakes import Mistakes, Place

MAX_BYTES = 256 * 1024
MAX_LINES = 5000  # not counting empty ones
# In order of preference, since most bytes are valid in several.
ENCODINGS = ("utf_8", "utf_32", "cp1252", "utf_16", "utf_16_le", "utf_16_be")


def _decoded(data: bytes) -> tuple[str, str] | None:
    """The text and its encoding. No text is refused for looking odd: tables of ids and numbers do."""
    readings = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    texts = {name: data.decode(name, "replace") for reading in readings for name in reading.could_be_from_charset}
    for name in ENCODINGS:
        unmarked = name.endswith(("_le", "_be"))  # then only a Latin first letter shows the order of the bytes
        if name in texts and "\0" not in texts[name] and not (unmarked and texts[name][:1] > "ÿ"):
            return texts[name], name
    return None


def not_read(meant: str) -> str:
    return f"would not be read. If it holds your changes, rename it to {meant}. If not, move it to another folder."


def read_text(path: Path, mistakes: Mistakes) -> str | None:
    """Its lines end in \\n."""
    place = Place(str(path))
    try:
        if not path.is_file():  # reading a pipe or a device might never end
            mistakes.add(place, "is not a file.")
            return None
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        mistakes.add(place, f"cannot be read: {error.strerror}.")
        return None
    if len(data) > MAX_BYTES:
        mistakes.add(place, f"is larger than the limit of {MAX_BYTES // 1024} kB.")
        return None
    text, encoding = _decoded(data.removeprefix(codecs.BOM_UTF8)) or (None, None)
    if text is None:
        mistakes.add(place, "is not plain text. Save a table as CSV, and any other file as UTF-8 text.")
        return None
    if encoding == "cp1252":
        advice = "If a name looks wrong, save it as UTF-8."
        warnings.warn(f"{path} is not Unicode, and was read as Windows-1252. {advice}", stacklevel=2)
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    if sum(bool(line.strip(",; \t")) for line in text.split("\n")) > MAX_LINES:
        mistakes.add(place, f"is longer than the limit of {MAX_LINES:,} lines.")
        return None
    return text
