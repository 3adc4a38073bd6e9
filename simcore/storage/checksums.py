"""The one checked write and read. A file carries its own CRC-32, so that no other file has to vouch for it."""

import re
import zlib
from contextlib import suppress
from pathlib import Path

from simcore.storage.files import write_whole

BLANK = "simcore-crc32:00000000"  # stands where a format has room for it, such as Parquet's metadata
_MARK = b"simcore-crc32:"


def sealed(content: bytes) -> bytes:
    """With the checksum of the whole in place of its last `BLANK`."""
    before, _, after = content.rpartition(BLANK.encode())
    return b"%b%b%08x%b" % (before, _MARK, zlib.crc32(content), after)


def is_intact(content: bytes) -> bool | None:
    """None if it carries no checksum, as the files of 0.2 and earlier do not."""
    before, mark, after = content.rpartition(_MARK)
    if not mark or not re.match(rb"[0-9a-f]{8}", after):
        return None
    return sealed(before + BLANK.encode() + after[8:]) == content


def write_checked(path: Path, content: bytes) -> None:
    write_whole(path, sealed(content + BLANK.encode()))


def read_checked(path: Path) -> bytes | None:
    """What `write_checked` was given. None if the file is missing or damaged."""
    with suppress(OSError):
        if is_intact(content := path.read_bytes()):
            return content[: -len(BLANK)]
    return None
