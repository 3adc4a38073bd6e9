"""The games of release 0.1 can still be played, table for table."""

import json
from pathlib import Path

import pytest

from tests.fixtures import fingerprints

RECORDED = json.loads((Path(fingerprints.__file__).parent / "release-0.1" / "tables.json").read_text("utf-8"))


@pytest.mark.parametrize("game", RECORDED)
def test_every_heuristic_bot_plays_the_tables_of_release_0_1(game):
    assert fingerprints.fingerprints(game, rules="version-0.1") == RECORDED[game]
