import polars as pl
import pytest

import simcore
from simcore import analysis


@pytest.mark.parametrize(("game", "tie_break"), [("russian-railroads", "game"), ("dynasties", "goods")])
def test_it_counts_the_games_with_other_winners_as_a_plain_loop_does(game, tie_break):
    run, changed = simcore.simulate(game, games=200, bots="standard", jobs=1), 0
    for seats in run.seats.collect().partition_by("game"):
        claims = [(row["score"] - row["points_majority"], row[tie_break]) for row in seats.to_dicts()]
        changed += [claim == max(claims) for claim in claims] != (seats["win"] > 0).to_list()
    assert changed
    assert analysis.decided_by(run, "points_majority").table.row(0)[:3] == ("standard", 200, changed / 200)
    assert analysis.decided_by(run, "points_majority").summary.startswith("Without the points of “majority”, ")
    assert "worked out from “majority”" in analysis.decided_by(run, pl.col("points_majority") / 2).summary
    nothing = analysis.decided_by({"mine": run}, pl.lit(0), "run")
    assert nothing.table.select("run", "share").row(0) == ("mine", 0)
    assert nothing.plot().get_yticklabels()[0].get_text() == "mine"
    for wrong, cause in (("points_major", "Did you mean"), ("bot", "Cannot take")):
        with pytest.raises(simcore.InputError, match=cause):
            analysis.decided_by(run, wrong)
