from pathlib import Path

import pytest

import simcore


def test_a_run_of_format_1_opens():
    """Never rebuild this folder: it is the proof that later versions open what earlier ones wrote."""
    run = simcore.open_run(Path(__file__).parent / "format-1")
    assert (run.game_count, run.players, run.seed) == (3, 2, 0)
    assert run.tables == ("games", "seats", "rounds", "items", "moves", "interventions")
    assert run.seats.collect()["score"].to_list() == [38, 123, 96, 28, 69, 159]
    assert run.win_rates()["win_rate"].sum() == pytest.approx(1)
    assert all(run.table(name).collect()["game"].n_unique() == 3 for name in run.tables)
