"""The progress of a training or tuning on disk, from which the same command goes on."""

import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simcore.errors import InputError
from simcore.games.game import Game
from simcore.kernel.cache import source_hash
from simcore.runs.engine import engine_stamp
from simcore.storage.checksums import read_checked, write_checked


def request_of(game: Game, *asked: object) -> str:
    """Equal requests prove the same settings, and the same code between them and the result."""
    code = source_hash([Path(__file__).parent], engine_stamp(game))
    return hashlib.sha256(json.dumps([code, *asked], sort_keys=True).encode()).hexdigest()


def save_checkpoint(path: Path, request: str, arrays: Mapping[str, Any]) -> None:
    np.savez(buffer := io.BytesIO(), request=request, **arrays)
    write_checked(path, buffer.getvalue())


def load_checkpoint(path: Path | None, request: str) -> dict[str, Any] | None:
    if not path or not path.exists():
        return None
    if (content := read_checked(path)) is None:
        raise InputError(f"{path} is damaged, or of an earlier simcore. Delete it to start again.")
    with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
        if str(arrays["request"]) != request:
            raise InputError(f"{path} is the progress of another training. Delete it, or choose another --out.")
        return dict(arrays)
