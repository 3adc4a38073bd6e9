"""Text files in whichever encoding an editor or a spreadsheet saved them."""

import codecs
import re
from pathlib import Path

from simcore.config.mistakes import Mistakes, Place

MAX_BYTES = 256 * 1024
MAX_LINES = 5000  # not counting empty ones
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def _decoded(data: bytes) -> str | None:
    encodings = [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
    return None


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
    text = _decoded(data)
    if text is None or "\0" in text:
        mistakes.add(place, "is not plain text. Save a table as CSV, and any other file as UTF-8 text.")
        return None
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    if sum(bool(line.strip(",; \t")) for line in text.split("\n")) > MAX_LINES:
        mistakes.add(place, f"is longer than the limit of {MAX_LINES:,} lines.")
        return None
    return text
