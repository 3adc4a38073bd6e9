"""A training's progress on disk, from which the same command goes on."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from simcore.bots.network_file import DAMAGE, parse_weights
from simcore.errors import InputError
from simcore.storage.files import write_whole
from simcore.training.self_play import SelfPlay

CHECKPOINT_FORMAT = 1


def save_checkpoint(path: Path, request: str, training: SelfPlay, seconds: float) -> None:
    """`request` tells this training from others."""
    selves: dict[str, Any] = {
        f"self_{index}": np.frombuffer(weights.to_bytes(), np.uint8)
        for index, weights in enumerate(training.earlier_selves)
    }
    counts: dict[str, Any] = {
        "format": CHECKPOINT_FORMAT,
        "request": request,
        "games": training.games,
        "seconds": seconds,
        "selves": len(selves),
    }
    buffer = io.BytesIO()
    np.savez(buffer, **counts, **selves, **training.learner.arrays())
    write_whole(path, buffer.getvalue())


def load_checkpoint(path: Path, request: str, training: SelfPlay) -> float:
    """Returns the seconds that it has had."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
            if arrays.zip.testzip():  # numpy believes an array's header, and may stop before the checksum
                raise ValueError("a checksum is wrong")
            if (int(arrays["format"]), str(arrays["request"])) == (CHECKPOINT_FORMAT, request):
                training.learner.restore(arrays)
                training.games = int(arrays["games"])
                selves = (arrays[f"self_{index}"].tobytes() for index in range(int(arrays["selves"])))
                training.earlier_selves = list(map(parse_weights, selves))
                return float(arrays["seconds"])
    except DAMAGE:
        raise InputError(f"{path} is damaged. Delete it to start the training again.") from None
    raise InputError(f"{path} is the progress of another training. Delete it, or choose another --out.")
