"""A run's folder: Parquet shards, and the manifest that says which of them count."""

import os
import shutil
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import polars as pl
from filelock import FileLock, Timeout
from pydantic import BaseModel

from simcore.errors import InputError
from simcore.runs.description import DESCRIPTION, FORMAT, Description, read_description

MANIFEST, STAGING, LOCK = "manifest.json", ".simcore-staging", ".simcore-lock"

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


def is_vacant(folder: Path) -> bool:
    """Whether a run may be started there. A first attempt that was killed can have left a lock."""
    return not folder.exists() or (folder.is_dir() and {path.name for path in folder.iterdir()} <= {STAGING, LOCK})


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """The system frees the lock when its holder dies, so a killed run never blocks the next."""
    lock = FileLock(folder / LOCK)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another simcore is writing to {folder}. Wait for it, stop it, or choose another --out."
        ) from None
    try:
        yield
    finally:
        shutil.rmtree(folder / STAGING, ignore_errors=True)
        lock.release()


class Store:
    """Reading needs no lock. The methods that write need `sole_writer`."""

    def __init__(self, folder: Path, description: Description) -> None:
        self.folder, self.description = folder, description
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
        return range(-(-games // self.description.shard_games))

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
        size = self.description.shard_games
        return max((shard * size + listed.games for shard, listed in self.manifest.shards.items()), default=0)

    def gaps(self, games: int) -> list[range]:
        """The games below `games` that are still to be played, shard by shard."""
        size = self.description.shard_games
        spans = (range(shard * size + self.held(shard), min((shard + 1) * size, games)) for shard in self.shards(games))
        return [span for span in spans if span]

    def intact(self, games: int) -> int:
        """How many of the first `games` games are there before the first gap."""
        return next((gap.start for gap in self.gaps(games)), games)

    def read(self, shard: int) -> Tables:
        return {table: pl.read_parquet(self.path(table, shard).read_bytes()) for table in self.description.tables}

    def write(self, shard: int, games: int, tables: Tables) -> None:
        """Stage every file and the new manifest first, so that a full disk changes nothing."""
        files, moves = {}, []
        for table, frame in tables.items():
            content = encode(frame)
            files[table] = _checksum(content)
            moves.append((self._stage(table, content), self.path(table, shard)))
            (self.folder / table).mkdir(exist_ok=True)
        manifest = Manifest(shards={**self.manifest.shards, shard: Shard(games=games, files=files)})
        moves.append((self._stage(MANIFEST, manifest.model_dump_json().encode()), self.folder / MANIFEST))
        for staged, target in moves:
            staged.replace(target)
        self.manifest = manifest
        self.faults.pop(shard, None)

    def describe(self, **changes: object) -> None:
        """Write run.json, if it is new or has changed."""
        description = self.description.model_copy(update=changes)
        if description != self.description or not (self.folder / DESCRIPTION).exists():
            content = f"{description.model_dump_json(indent=1)}\n".encode()
            self._stage(DESCRIPTION, content).replace(self.folder / DESCRIPTION)
            self.description = description

    def sweep(self) -> None:
        """Remove shards that were moved in but never listed: readers that take a whole folder would count them."""
        for table in self.description.tables:
            listed = {self.path(table, shard) for shard in self.manifest.shards}
            for path in set((self.folder / table).glob(f"part-{'[0-9]' * 6}.parquet")) - listed:
                path.unlink()

    def _stage(self, name: str, content: bytes) -> Path:
        path = self.folder / STAGING / f"{name}.tmp"
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return path
