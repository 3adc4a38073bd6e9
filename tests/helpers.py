"""What the tests of several folders share."""

import json
import random
import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from simcore.cli import app

ROOT = Path(__file__).parents[1]


def invoke(line, *more, code=0):
    result = CliRunner().invoke(app, [*shlex.split(line), *map(str, more)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def blocks(page, language):
    """The examples of a page of the manual."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def edit_description(folder, **changes):
    """As one who means it, and so drops the checksum."""
    stored = json.loads((folder / "run.json").read_bytes())
    stored.pop("checksum", None)
    (folder / "run.json").write_text(json.dumps(stored | changes))


def flips(content, count, seed=0):
    """The content with one bit flipped, `count` times over."""
    for bit in random.Random(seed).sample(range(8 * len(content)), count):
        flipped = bytearray(content)
        flipped[bit // 8] ^= 1 << bit % 8
        yield bytes(flipped)
