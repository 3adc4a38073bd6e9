"""A run's folder: Parquet shards, and the manifest that says which of them count."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import polars as pl
from pydantic import BaseModel

from simcore.files import is_vacant, write_folder, write_whole
from simcore.runs.description import DESCRIPTION, FORMAT, Description, read_description

MANIFEST = "manifest.json"

Tables = Mapping[str, pl.DataFrame]


class Checksum(BaseModel):
    size: int
    crc32: int


class Shard(BaseModel):
    """Shard n holds the games from n × `shard_games` on. The last may be short, and is replaced as it grows."""

    games: int
    files: dict[str, Checksum]


class Manifest(BaseModel):
    format: int = FORMAT
    shards: dict[int, Shard] = {}


def _checksum(content: bytes) -> Checksum:
    return Checksum(size=len(content), crc32=zlib.crc32(content))


def encode(frame: pl.DataFrame) -> bytes:
    buffer = BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1)
    return buffer.getvalue()


class Store:
    """Reading needs no lock. The methods that write need `sole_writer`."""

    def __init__(self, folder: Path, description: Description) -> None:
        self.folder, self.description, self.shard_games = folder, description, description.shard_games
        self.manifest = Manifest()
        self.faults: dict[int, str] = {}
        with suppress(OSError, ValueError):  # without a manifest no shard counts, and all are played again
            self.manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())

    def is_current(self) -> bool:
        """Whether the folder is as it was when this store was opened."""
        if is_vacant(self.folder):
            return not self.manifest.shards
        now = Store(self.folder, read_description(self.folder))
        return (now.description, now.manifest) == (self.description, self.manifest)

    def path(self, table: str, shard: int) -> Path:
        return self.folder / table / f"part-{shard:06d}.parquet"

    def shards(self, games: int) -> range:
        """The shards that hold the first `games` games."""
        return range(-(-games // self.shard_games))

    def verify(self, games: int) -> None:
        """Read the files of the first `games` games, and note in `faults` those that are not as they were written."""
        self.faults = {
            shard: fault
            for shard in self.manifest.shards
            if shard in self.shards(games) and (fault := self._fault(shard))
        }

    def _fault(self, shard: int) -> str | None:
        for table in self.description.tables:
            path = self.path(table, shard)
            try:
                if _checksum(path.read_bytes()) != self.manifest.shards[shard].files.get(table):
                    return f"{table}/{path.name} is damaged"
            except OSError as error:
                return f"{table}/{path.name} is {'missing' if isinstance(error, FileNotFoundError) else 'unreadable'}"
        return None

    def held(self, shard: int) -> int:
        listed = self.manifest.shards.get(shard)
        return listed.games if listed and shard not in self.faults else 0

    @property
    def end(self) -> int:
        """One past the last game that was ever stored."""
        return max(
            (shard * self.shard_games + listed.games for shard, listed in self.manifest.shards.items()), default=0
        )

    def gaps(self, games: int) -> list[range]:
        """The games below `games` that are still to be played, shard by shard."""
        size = self.shard_games
        spans = (range(shard * size + self.held(shard), min((shard + 1) * size, games)) for shard in self.shards(games))
        return [span for span in spans if span]

    def intact(self, games: int) -> int:
        """How many of the first `games` games are there before the first gap."""
        return next((gap.start for gap in self.gaps(games)), games)

    def scan(self, table: str, games: range) -> pl.LazyFrame:
        paths = [self.path(table, shard) for shard in self.shards(games.stop)[games.start // self.shard_games :]]
        wanted = pl.col("game").is_between(games.start, games.stop, closed="left")
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False).filter(wanted)

    def read(self, shard: int) -> Tables:
        return {table: pl.read_parquet(self.path(table, shard).read_bytes()) for table in self.description.tables}

    def write(self, shard: int, games: int, tables: Tables) -> None:
        """The manifest moves in last, so that it never lists what is not there."""
        encoded = {table: encode(frame) for table, frame in tables.items()}
        listed = Shard(games=games, files={table: _checksum(content) for table, content in encoded.items()})
        manifest = Manifest(shards={**self.manifest.shards, shard: listed})
        files = {f"{table}/{self.path(table, shard).name}": content for table, content in encoded.items()}
        write_folder(self.folder, {**files, MANIFEST: manifest.model_dump_json()})
        self.manifest = manifest
        self.faults.pop(shard, None)

    def describe(self, **changes: object) -> None:
        """Write run.json, if it is new or has changed."""
        description = self.description.model_copy(update=changes)
        if description != self.description or not (self.folder / DESCRIPTION).exists():
            write_whole(self.folder / DESCRIPTION, f"{description.model_dump_json(indent=1)}\n")
            self.description = description

    def sweep(self) -> None:
        """Remove shards that were moved in but never listed: readers that take a whole folder would count them."""
        for table in self.description.tables:
            listed = {self.path(table, shard) for shard in self.manifest.shards}
            for path in set((self.folder / table).glob(f"part-{'[0-9]' * 6}.parquet")) - listed:
                path.unlink()
