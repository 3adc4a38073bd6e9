import pickle
from pathlib import Path

import polars as pl
import pytest

import simcore
from simcore import InputError, analysis, lookup

ROOT = Path(__file__).parents[2]


def play(games=600, game="russian-railroads", **settings):
    return simcore.simulate(game, games=games, **{"bots": "random", "players": 2, **settings}, jobs=1, progress=False)


def test_seat_rates_are_the_runs_own_and_a_planted_handicap_is_found_and_undone():
    runs = {"level": play(), "ahead": play(overrides={"seat_handicap": [80, 0]})}
    table = analysis.seat_rates(runs, "rules").table
    assert table.filter(rules="level")["win_rate"].equals(runs["level"].win_rates()["win_rate"])
    assert table.filter(rules="ahead")["verdict"].to_list() == ["matters", "matters"]
    usual, fitted = (analysis.handicap(run).table for run in runs.values())
    # Random bots ignore the score, so these are the same games.
    assert fitted["points"].diff()[1] - usual["points"].diff()[1] == 80
    assert fitted["bid"].to_list() == fitted["points"].reverse().to_list()
    with pytest.raises(InputError, match="numbers of players"):
        analysis.handicap({"two": play(), "three": play(20, players=3)})


def test_a_difference_of_frames_is_that_of_the_comparison():
    both = simcore.compare(
        "russian-railroads", games=600, bots="random", players=2, overrides={"engineer_majority": [0, 0]}, jobs=1
    )
    found = analysis.difference(both.baseline.seats, both.variant.seats, "win", by="seat", source=both)
    for column in ("difference", "low", "high"):
        assert found.table[column].to_list() == pytest.approx(both.table.filter(metric="win_rate")[column].to_list())
    assert found.footer == "Russian Railroads, 2 players. 1,200 games by random bots. Varied: engineer majority."


def test_unrelated_runs_are_not_paired_and_every_game_counts():
    runs = play(), play(250, seed=2)
    before, after = (run.seats.filter(seat=1).collect() for run in runs)
    gap = after["score"].mean() - before["score"].mean()
    margin = 1.97 * (before["score"].var() / 600 + after["score"].var() / 250) ** 0.5
    for how, tolerance in (({"paired": False}, 0.005), ({"source": runs}, 0.05), ({}, 0.05)):
        (row,) = analysis.difference(before, after, "score", **how).table.to_dicts()
        assert (row["baseline"], row["difference"]) == pytest.approx((before["score"].mean(), gap))
        assert row["high"] - gap == pytest.approx(margin, rel=tolerance)


def test_runs_of_one_seed_are_paired_in_the_games_that_both_have():
    runs = play(), play(250, overrides={"seat_handicap": [7, 0]})
    found = analysis.difference(*(run.seats.filter(seat=1) for run in runs), "score", source=runs)
    assert found.table.select("games", "difference", "low", "high").row(0) == pytest.approx((250, 7, 7, 7))


def test_a_footer_counts_a_game_once_and_says_what_is_changed_or_stood_in_for():
    assert "600 games" in lookup.footer(play(), [play(100)], analysis.seat_rates(play()))
    assert "700 games" in lookup.footer(play(), play(100, seed=2))
    changed = analysis.seat_rates(play(20, bots="expert", overrides={"engineer_majority": [0, 0]}))
    assert "Changed rules: engineer majority = [0, 0] (was [40, 20]). Not fine-tuned for these" in changed.footer
    assert changed.plot().figure.get_supxlabel().split() == changed.footer.split()
    assert "Stand-in" in lookup.footer(play(20, "dynasties", players=3))


def test_names_follow_the_users_rules_and_stay_text():
    run = play(20, overrides={"start_bonuses.rouble.name": "<b>Coin</b>"})
    assert lookup.names(run, "start_bonus")["rouble"] == "<b>Coin</b>"
    items = pl.DataFrame({"item": ["industry"]})
    assert lookup.labelled(items, run, "token")["item"].item() == "Industry steps"
    held = analysis.mean(lookup.labelled(run.seats, run), "score", by="start_bonus", source=run)
    assert "&lt;b&gt;Coin" in held._repr_html_()
    assert "<b>Coin</b>" in repr(pickle.loads(pickle.dumps(held)))
    with pytest.raises(InputError, match="start_bonus"):
        lookup.names(run, "start_bonsu")


def test_a_value_that_the_user_supplies_is_no_longer_assumed():
    key, mine = "industry.step_14.points", play(20, overrides={"industry.step_14.points": 31})
    assert lookup.rule_values(play(), "assumed")[key] == 30
    assert key not in lookup.rule_values(mine, "assumed")
    assert lookup.rule_values(mine, "user") == {key: 31}


def test_a_run_of_the_first_release_can_be_analysed():
    run = simcore.open_run(ROOT / "tests" / "runs" / "format-1")
    rates = analysis.seat_rates(run)
    assert rates.table["win_rate"].sum() == pytest.approx(1)
    assert f"{run.game_count} games" in rates.footer


def test_naming_the_source_of_a_difference_drops_no_rows():
    both = simcore.compare(
        "russian-railroads", overrides={"seat_handicap.2": 30}, bots="random", games=100, progress=False
    )
    winners = [run.seats.filter(rank=1).collect() for run in (both.baseline, both.variant)]
    found = analysis.difference(*winners, "score", source=both).table.row(0, named=True)
    assert found["games"] == 100
    assert found["difference"] == pytest.approx(winners[1]["score"].mean() - winners[0]["score"].mean())
