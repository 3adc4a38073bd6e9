"""The wheel, away from the checkout. It runs uncompiled, to spare the tests two more compilations."""

import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from simcore.games import SHIPPED

ROOT = Path(__file__).parents[1]
PLAY = """
import os, sys, simcore
assert simcore.__file__.startswith(sys.argv[1]), simcore.__file__
os.chdir(sys.argv[2])
for game in sys.argv[3:]:
    print(simcore.simulate(game, games=1, bots="random", out=game).seats.collect().height)
"""


@pytest.mark.slow
def test_the_wheel_has_all_the_data_and_plays_every_game_without_a_home(tmp_path, start, contents):
    site = tmp_path / "site"
    with zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path)))) as wheel:
        wheel.extractall(site)
    for source, pattern, shipped in (
        ("notebooks", "*.ipynb", "simcore/notebooks"),
        ("data/people", "*.*", "simcore/data/people"),
        ("simcore/games", "**/*.toml", "simcore/games"),
        ("simcore/games", "**/*.npz", "simcore/games"),
        ("simcore/reporting", "templates/*.*", "simcore/reporting"),
        ("simcore/web", "[st]*/*.*", "simcore/web"),
    ):
        names = {path.relative_to(ROOT / source) for path in (ROOT / source).glob(pattern)}
        assert names
        assert names == {path.relative_to(site / shipped) for path in (site / shipped).glob(pattern)}
    before, nowhere = contents(site), str(site / "simcore/__init__.py/home")
    process = start(
        "-BP", "-c", PLAY, site, tmp_path, *SHIPPED,
        PYTHONPATH=str(site), NUMBA_DISABLE_JIT="1", HOME=nowhere, XDG_CACHE_HOME=nowhere,
    )  # fmt: skip
    assert process.communicate(timeout=300)[0].split() == ["4"] * len(SHIPPED)
    assert contents(site) == before
