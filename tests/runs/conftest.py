import pytest
from polars.testing import assert_frame_equal

import simcore
from simcore.runs import filling, request
from simcore.simulation.tables import play_tables

GAME = "russian-railroads"


@pytest.fixture(autouse=True)
def _small_shards(monkeypatch):
    monkeypatch.setattr(request, "SHARD_GAMES", 100)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "run [1]"  # not a pattern


@pytest.fixture
def play(folder):
    def play(games=250, **changes):
        settings = {"game": GAME, "bots": "random", "seed": 0, "jobs": 1, "out": folder, "progress": False}
        return simcore.simulate(games=games, **settings | changes)

    return play


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that are really played."""
    numbers, real = [], filling.play_arms

    def spy(setups, seed, games, tables):
        numbers.extend(games.tolist())
        return real(setups, seed, games, tables)

    monkeypatch.setattr(filling, "play_arms", spy)
    return numbers


@pytest.fixture
def assert_unbroken():
    """The run holds what the engine gives in one go, both through `open_run` and for a reader of whole folders."""

    def check(folder, games):
        run = simcore.open_run(folder)
        assert run.game_count == games
        for name, expected in play_tables(run.setup, run.seed, 0, games, run.tables).items():
            assert_frame_equal(run.table(name).collect(), expected, check_exact=True)
            assert len(list((folder / name).iterdir())) == -(-games // run.description.shard_games)

    return check
