"""manifest.json: which shards count, and how to tell what a shard's file really holds."""

import zlib
from io import BytesIO
from typing import Self

from pydantic import BaseModel, NonNegativeInt, PositiveInt

from simcore.storage.migrations import RUN_FORMAT

MANIFEST = "manifest.json"


class Checksum(BaseModel):
    size: int
    crc32: int

    @classmethod
    def of(cls, content: bytes) -> Self:
        return cls(size=len(content), crc32=zlib.crc32(content))


class Shard(BaseModel):
    """Shard n holds the games from n × `shard_games` on. The last may be short, and is replaced as it grows."""

    games: PositiveInt
    files: dict[str, Checksum]


class Manifest(BaseModel):
    format: int = RUN_FORMAT
    shards: dict[NonNegativeInt, Shard] = {}


def games_in(content: bytes, room: range, *, is_intact: bool) -> int:
    """How far into `room` the games of a Parquet file reach, if it can be read and they lie there. Otherwise 0."""
    from pyarrow import ArrowException, parquet  # polars can end the process over a damaged file

    try:
        table = parquet.ParquetFile(BytesIO(content)).read(["game"] if is_intact else None, use_threads=False)
        numbers = table["game"].unique().to_pylist()
    except (ArrowException, OSError, KeyError, ValueError):
        return 0
    in_order = all(number in room for number in numbers) and numbers == sorted(numbers)
    may_skip = "item" in table.column_names  # a game in which nobody gained anything has no such rows
    count = numbers[-1] + 1 - room.start if numbers and in_order else 0
    return count if may_skip or count == len(numbers) else 0
