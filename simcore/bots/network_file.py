"""A network's weights: by name in memory, and as a file that loads without pickle."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import BaseModel

from simcore.bots.encoding import Encoding, Mixes
from simcore.bots.layers import HEAD_ONE, NARROW, ONE, SECOND_ONE, WIDE, Network
from simcore.config.origins import values_of
from simcore.config.schema import RuleSet
from simcore.errors import InputError
from simcore.kernel.records import Shorts, Singles
from simcore.storage.migrations import WEIGHTS_FORMAT

ONES, LARGEST = (ONE, SECOND_ONE, HEAD_ONE), 2**15 - 1  # by layer, what 1 is in integers
# What numpy, zipfile and json raise over a broken file.
DAMAGE = (OSError, ValueError, KeyError, TypeError, EOFError, RuntimeError, MemoryError, zipfile.BadZipFile, zlib.error)
MAX_BYTES = 16 * 2**20  # unpacked; the largest network has a quarter of that


class Heading(BaseModel):
    format: int
    game: str
    inputs: list[str]
    heads: list[str]
    rules: str  # the `rules_digest` of those that it was last trained on
    players: list[int]


def rules_digest(rules: RuleSet) -> str:
    """Of the values alone: names, notes and origins change no game."""
    return hashlib.sha256(json.dumps(sorted(values_of(rules).items())).encode()).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class Weights:
    heading: Heading = field(repr=False)
    first: Shorts = field(repr=False)
    second: Singles = field(repr=False)
    heads: Singles = field(repr=False)

    @cached_property
    def digest(self) -> str:
        parts = (self.heading.model_dump_json().encode(), *(layer.tobytes() for layer in self._stored().values()))
        return hashlib.sha256(b"".join(parts)).hexdigest()[:16]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def _stored(self) -> dict[str, Any]:
        return {
            "first": self.first.astype("<i2"),
            "second": self.second.astype("<f2"),
            "heads": self.heads.astype("<f2"),
        }

    def to_bytes(self) -> bytes:
        return self._content

    @cached_property
    def _content(self) -> bytes:
        buffer = io.BytesIO()
        heading = np.frombuffer(self.heading.model_dump_json().encode(), np.uint8)
        np.savez_compressed(buffer, heading=heading, **self._stored())
        return buffer.getvalue()

    @cached_property
    def layers(self) -> list[Singles]:
        return [(self.first / ONE).astype(np.float32), self.second, self.heads]

    def layers_for(self, inputs: Mixes, heads: Mixes) -> list[Singles]:
        first, second, last = self.layers
        return [_mixed(first, self.heading.inputs, inputs), second.copy(), _mixed(last, self.heading.heads, heads)]


def _mixed(weights: Singles, names: Sequence[str], mixes: Mixes) -> Singles:
    """In doubles, the sums are exact."""
    rows, places, amounts = mixes.entries({name: place for place, name in enumerate(names)})
    mixed = np.zeros((len(mixes), weights.shape[1]))
    np.add.at(mixed, rows, weights[places] * amounts[:, None])
    return mixed.astype(np.float32)


def in_integers(layer: Singles, one: int) -> Shorts:
    return np.rint(layer * np.float32(one)).clip(-LARGEST, LARGEST).astype(np.int16)


def as_stored(heading: Heading, first: Singles, second: Singles, heads: Singles) -> Weights:
    """Rounded as the file has them, so that a network plays alike before and after it is saved."""
    second, heads = (layer.astype(np.float16).astype(np.float32) for layer in (second, heads))
    return Weights(heading, in_integers(first, ONE), second, heads)


def pack_layers(network: Network, layers: Sequence[Singles]) -> None:
    for packed, layer, one in zip((network.first, network.second, network.heads), layers, ONES, strict=True):
        packed[: len(layer)] = in_integers(layer, one)


def pack_encoding(network: Any, encoding: Encoding) -> None:
    cells = np.array(encoding.cells).T
    network.first_input[: len(encoding.cells)], network.scales[:, : len(encoding.cells)] = cells[0], cells[1:4]
    sets = [(place, members) for place, members in enumerate(cells[4]) if members]
    network.set_count, network.sets[: len(sets)] = len(sets), np.array(sets, network.sets.dtype)
    network.first_choice[: len(encoding.first_choice)] = encoding.first_choice
    network.facts[: len(encoding.facts)] = list(encoding.facts)
    network.first_forecast, network.forecast_count = encoding.forecasts.start, len(encoding.forecasts)


@lru_cache(maxsize=16)
def parse_weights(content: bytes) -> Weights:
    with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
        if sum(member.file_size for member in arrays.zip.infolist()) > MAX_BYTES:
            raise ValueError("it unpacks to more than any network needs")
        if arrays.zip.testzip():  # numpy believes an array's header before it comes to the checksum
            raise ValueError("a checksum is wrong")
        values = json.loads(arrays["heading"].tobytes())
        if values["format"] not in range(1, WEIGHTS_FORMAT + 1):
            raise InputError(f"it has format {values['format']}, and this simcore reads up to format {WEIGHTS_FORMAT}")
        heading, (first, second, heads) = Heading(**values), (arrays[name] for name in ("first", "second", "heads"))
    wanted = [(len(heading.inputs), WIDE), (WIDE, NARROW), (len(heading.heads), NARROW)]
    if [first.shape, second.shape, heads.shape] != wanted or first.dtype != "<i2":
        raise ValueError("its layers have the wrong size")
    if not (np.isfinite(second).all() and np.isfinite(heads).all()):
        raise ValueError("it holds values that are not numbers")
    return Weights(heading, first, second.astype(np.float32), heads.astype(np.float32))


def read_weights(path: Path, game: str, digest: str | None = None) -> Weights:
    if not path.is_file():
        raise InputError(f"The weights {path} are missing. They belong beside the profile or run that names them.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError("it is larger than any network")
        if not zipfile.is_zipfile(path):
            raise ValueError("it is cut short, or no file of weights")
        weights = parse_weights(path.read_bytes())
    except DAMAGE as error:
        raise InputError(
            f"The weights {path} are damaged, or cannot be read: {(str(error) or 'it is cut short').splitlines()[0]}."
        ) from None
    if weights.heading.game != game:
        raise InputError(f"The weights {path} are for {weights.heading.game!r}, not for {game!r}.")
    if digest and weights.digest != digest:
        raise InputError(f"The weights {path} are not the ones that were saved there: {weights.digest} for {digest}.")
    return weights
