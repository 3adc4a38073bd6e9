"""A run's folder: Parquet shards, and the manifest that says which of them count."""

import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from pathlib import Path
from typing import Self

import polars as pl
from pydantic import BaseModel, NonNegativeInt, PositiveInt

from simcore.bots.network_file import Weights, read_weights
from simcore.defaults import DEFAULT_TABLES
from simcore.errors import InputError, unknown
from simcore.forks import refuse_stuck_fork
from simcore.parallel import interruptible
from simcore.positions.stepping import starting_from
from simcore.positions.transcript import Transcript
from simcore.runs.description import DESCRIPTION, Description, read_description, write_description
from simcore.simulation.setup import Setup, restore_setup
from simcore.storage.checksums import BLANK, is_intact, sealed
from simcore.storage.files import is_vacant, write_folder, write_whole
from simcore.storage.migrations import RUN_FORMAT

MANIFEST = "manifest.json"
PART = f"part-{'[0-9]' * 6}.parquet"

Tables = Mapping[str, pl.DataFrame]


class EngineChangedError(InputError):
    """This version of simcore would not play the games that a run holds."""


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


def _games_in(content: bytes, room: range, *, is_intact: bool) -> int:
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


def encode(frame: pl.DataFrame) -> bytes:
    buffer = BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1, metadata={"checksum": BLANK})
    return sealed(buffer.getvalue())


class Store:
    """Reading needs no lock. The methods that write need `sole_writer`."""

    def __init__(self, folder: Path, description: Description) -> None:
        refuse_stuck_fork()
        self.folder, self.description, self.shard_games = folder, description, description.shard_games
        self.manifest = Manifest()
        self.faults: dict[int, str] = {}
        # Shards that look whole though manifest.json does not say so, and whether their own checksums do.
        self.salvaged: dict[int, bool] = {}
        self.uneven_end = 0  # one past the last game that some tables hold and others lack
        with suppress(OSError, ValueError):  # without a manifest no shard counts, until it is salvaged
            self.manifest = Manifest.model_validate_json((folder / MANIFEST).read_bytes())

    @cached_property
    def setup(self) -> Setup:
        stored = self.description
        networks = [read_weights(self._weights_path(digest), stored.game, digest) for digest in stored.networks]
        try:
            setup = restore_setup(stored.setup, networks)
            start = stored.setup.get("start")
            return interruptible(starting_from, setup, Transcript.model_validate(start)) if start else setup
        except (ValueError, TypeError, KeyError) as error:
            raise EngineChangedError(
                f"This version cannot read the rules or bots of {self.folder}, which simcore "
                f"{stored.simcore_version} played. Its tables still open."
            ) from error

    def is_current(self) -> bool:
        """Whether the folder is as it was when this store was opened."""
        if is_vacant(self.folder):
            return not self.manifest.shards
        now = Store(self.folder, read_description(self.folder))
        return (now.description, now.manifest) == (self.description, self.manifest)

    def path(self, table: str, shard: int) -> Path:
        return self.folder / table / f"part-{shard:06d}.parquet"

    def _weights_path(self, digest: str) -> Path:
        return self.folder / "networks" / f"{digest}.npz"

    def unstored(self, networks: Iterable[Weights]) -> Iterator[Weights]:
        """A run keeps a copy of each network that played. Of these it has none, or a damaged one."""
        for weights in networks:
            try:
                read_weights(self._weights_path(weights.digest), self.description.game, weights.digest)
            except InputError:
                yield weights

    def shards(self, games: int) -> range:
        """The shards that hold the first `games` games."""
        return range(-(-games // self.shard_games))

    def verify(self, games: int, *, salvage: bool = False) -> None:
        """Read the files of the first `games` games, and note in `faults` those that are not as they were written.

        A writer must `salvage`: files that the manifest lacks are then read too, so that their games are kept.
        """
        paths = (path for table in self.description.tables for path in (self.folder / table).glob(PART))
        unlisted = {int(path.stem[-6:]) for path in paths} - self.manifest.shards.keys()
        for shard in sorted({*self.manifest.shards, *unlisted}):
            if shard in self.manifest.shards and shard not in self.shards(games):
                continue
            if salvage or shard in self.manifest.shards:
                self._inspect(shard, salvage)
            elif not self.manifest.shards:
                self.faults[shard] = f"shard {shard} is missing from {MANIFEST}"

    def _inspect(self, shard: int, salvage: bool) -> None:
        listed, room = self.manifest.shards.get(shard), range(shard * self.shard_games, (shard + 1) * self.shard_games)
        promised, written = (listed.games, listed.files) if listed else (0, {})
        files, faults, counts, seals = {}, [], {}, []
        for table in self.description.tables:
            path = self.path(table, shard)
            try:
                content = path.read_bytes()
            except OSError as error:
                cause = "missing" if isinstance(error, FileNotFoundError) else "unreadable"
                faults.append(f"{table}/{path.name} is {cause}")
                continue
            files[table] = Checksum.of(content)
            is_listed = files[table] == written.get(table)
            seals.append(seal := is_listed or is_intact(content))
            if table == "seats" or not is_listed:  # every game has seats, so that table vouches for the count
                counts[table] = 0 if seal is False else _games_in(content, room, is_intact=bool(seal))
            # A file that has grown is sound: a save ended after moving it in, and before moving the manifest in.
            if not is_listed and counts[table] <= promised:
                faults.append(f"{table}/{path.name} is damaged")
        most = max(counts.values(), default=0)
        is_whole = most and not faults and (files == written or [*counts.values()] == [most] * len(files))
        if files == written and not faults and most != promised:
            faults.append(f"shard {shard} holds {most:,} games, where {MANIFEST} says {promised:,}")
        if salvage and is_whole and (found := Shard(games=most, files=files)) != listed:
            self.manifest.shards[shard] = found
            self.salvaged[shard] = all(seals)
            return
        if faults:
            self.faults[shard] = faults[0]
        if (most := min(len(room), max(most, promised))) > self.held(shard):
            self.uneven_end = max(self.uneven_end, room.start + most)

    def held(self, shard: int) -> int:
        listed = self.manifest.shards.get(shard)
        return listed.games if listed and shard not in self.faults else 0

    @property
    def end(self) -> int:
        """One past the last game that was ever stored."""
        ends = (shard * self.shard_games + listed.games for shard, listed in self.manifest.shards.items())
        return max([self.uneven_end, *ends])

    def gaps(self, games: int) -> list[range]:
        """The games below `games` that are still to be played, shard by shard."""
        size = self.shard_games
        spans = (range(shard * size + self.held(shard), min((shard + 1) * size, games)) for shard in self.shards(games))
        return [span for span in spans if span]

    def intact(self, games: int) -> int:
        """How many of the first `games` games are there before the first gap."""
        return next((gap.start for gap in self.gaps(games)), games)

    def games_of(self, shard: int) -> range:
        return range(shard * self.shard_games, shard * self.shard_games + self.held(shard))

    def scan(self, table: str, games: range) -> pl.LazyFrame:
        """Only the shards of these games are opened: a filter on the whole table would read every shard's footer."""
        refuse_stuck_fork()
        if table not in (stored := self.description.tables):
            if table not in (*DEFAULT_TABLES, "moves"):
                raise unknown("table", table, stored)
            tables = ",".join([*stored, table])
            raise InputError(f"{self.folder} has no {table} table. Play it into a new folder with --tables {tables}.")
        paths = [self.path(table, shard) for shard in self.shards(games.stop)[games.start // self.shard_games :]]
        wanted = pl.col("game").is_between(games.start, games.stop, closed="left")
        return pl.scan_parquet(paths, glob=False, hive_partitioning=False).filter(wanted)

    def write(self, chunks: Sequence[tuple[range, Tables]]) -> None:
        """Add games that follow each other to one shard. The manifest moves in last, so it lists only what is there."""
        first, end = chunks[0][0].start, chunks[-1][0].stop
        shard, encoded = first // self.shard_games, {}
        for table in self.description.tables:
            parts = [tables[table] for _, tables in chunks]
            if first % self.shard_games:  # a write that Ctrl-C cut short may have put some of these there already
                parts.insert(0, pl.read_parquet(self.path(table, shard).read_bytes()).filter(pl.col("game") < first))
            encoded[table] = encode(pl.concat(parts))
        checksums = {table: Checksum.of(content) for table, content in encoded.items()}
        listed = Shard(games=end - shard * self.shard_games, files=checksums)
        manifest = Manifest(shards={**self.manifest.shards, shard: listed})
        files = {f"{table}/{self.path(table, shard).name}": content for table, content in encoded.items()}
        write_folder(self.folder, {**files, MANIFEST: manifest.model_dump_json()})
        self.manifest = manifest
        self.faults.pop(shard, None)

    def write_weights(self, networks: Iterable[Weights]) -> None:
        for weights in self.unstored(networks):
            write_whole(self._weights_path(weights.digest), weights.to_bytes())

    def describe(self, **changes: object) -> None:
        """Write run.json, if it is new or has changed."""
        description = self.description.model_copy(update=changes)
        if description != self.description or not (self.folder / DESCRIPTION).exists():
            write_description(self.folder, description)
            self.description = description

    def list_salvaged(self) -> None:
        if self.salvaged:
            write_whole(self.folder / MANIFEST, self.manifest.model_dump_json())
            self.salvaged = {}
