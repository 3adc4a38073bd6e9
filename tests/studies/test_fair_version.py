import polars as pl
import pytest

from simcore.studies.check_first import rank
from simcore.studies.fair_version import propose
from simcore.studies.lab import Lab


def test_the_proposal_undoes_a_planted_handicap():
    lab = Lab("fair-version", bots="random", players=2, overrides={"seat_handicap": [80, 0]}, games=4000, jobs=1)
    proposal = propose(lab, 2)
    assert abs(proposal.now.worst["value"]) > 0.3
    assert proposal.confirmed.changes["seat_handicap"] == pytest.approx([0, 0], abs=12)
    assert abs(proposal.confirmed.worst["value"]) < 0.08


def test_a_sure_move_ranks_above_a_larger_one_that_may_be_noise():
    rows = [("noisy", "score", 9.0, 10.0), ("sure", "win_rate", -0.03, 0.005), ("sure", "score", 0.0, 1.0)]
    moves = pl.DataFrame(rows, ["reading", "metric", "value", "reach"], orient="row").with_columns(
        game=pl.lit("any"), games=1000, low=pl.col("value") - pl.col("reach"), high=pl.col("value") + pl.col("reach")
    )
    ranking = rank(moves)
    assert ranking["reading"].to_list() == ["sure", "noisy"]
    assert ranking["value"].to_list() == pytest.approx([3, 4.5])
    assert ranking["low"][0] > 2
    assert ranking["low"][1] == 0
