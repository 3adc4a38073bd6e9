"""The method's own tests, on the real engine."""

import polars as pl
import pytest

import simcore
from simcore.games import GAMES
from simcore.stats.paired import paired_differences
from simcore.stats.verdicts import judge

RAILROADS = "russian-railroads"


@pytest.mark.parametrize("game", GAMES)
def test_identical_arms_differ_by_exactly_nothing(game, tmp_path):
    found = simcore.compare(game, games=40, bots="standard", out=tmp_path / "twice")
    assert found.baseline.path != found.variant.path
    for frame in (found.table, found.tension, found.plans(), found.items(), found.choices(games=5)):
        assert frame.height > 0
        assert frame.select("difference", "low", "high").unique().rows() == [(0, 0, 0)]


def test_intervals_cover_the_truth_about_95_times_in_100():
    """300 small experiments, against the mean of them all. The ban makes play diverge, so differences are noisy."""
    found = simcore.compare(
        RAILROADS,
        bots="random",
        games=30_000,
        tables=["seats"],
        variant=simcore.ban(seat=1, decision="action", choice="industry_black"),
    )
    arms = [
        run.seats.with_columns(trial=pl.col("game") // 100, win_rate="win") for run in (found.baseline, found.variant)
    ]
    trials = paired_differences([tuple(arms)], ["win_rate", "score"], by=["trial", "seat"])
    held = trials.join(found.table.select("seat", "metric", truth="difference"), on=["seat", "metric"])
    coverage = held.group_by("metric").agg(pl.col("truth").is_between("low", "high").mean())
    assert all(0.93 < share < 0.97 for share in coverage["truth"]), coverage


@pytest.mark.parametrize("game", GAMES)
def test_a_planted_effect_is_recovered_exactly_where_play_cannot_react(game):
    found = simcore.compare(game, bots="random", games=1000, tables=["seats"], overrides={"seat_handicap.2": 12})
    assert found.table.filter(metric="score")["difference"].to_list() == [0, 12, 0, 0]
    lead = pl.col("score").filter(seat=2).first() + 12 - pl.col("score").filter(pl.col("seat") != 2).max()
    leads = found.baseline.seats.group_by("game").agg(lead=lead).collect()["lead"]
    row = found.verdicts().filter(seat=2, metric="win_rate").row(0, named=True)
    assert (leads > 0).mean() - 1e-9 <= row["variant"] <= (leads >= 0).mean() + 1e-9
    assert row["verdict"] == "matters"


def test_a_planted_effect_is_recovered_through_noise():
    """Both arms' seat 1 plays at random, but once it has been forced, by other dice. Only the 12 points are real."""
    common = {"bots": "random", "games": 4000, "tables": ["seats"]}
    shaken = simcore.force(seat=1, decision="action", choice="roubles")
    alone = simcore.compare(RAILROADS, variant=shaken, seed=2, **{**common, "games": 12_000}).estimates
    planted = simcore.compare(RAILROADS, variant=shaken, overrides={"seat_handicap.1": 12}, seed=3, **common).estimates
    first, second = (frame.filter(seat=1, metric="score").row(0, named=True) for frame in (alone, planted))
    error = (first["error"] ** 2 + second["error"] ** 2) ** 0.5
    assert 0.1 < error < 2
    assert second["difference"] - first["difference"] == pytest.approx(12, abs=2.5 * error)


def test_a_planted_confounder_fools_only_the_observed_rate():
    """A card that pays just what declining it pays is worth nothing. But only seats that do well ever reach one."""
    table = {"bots": ["standard", "random", "random", "random"], "games": 1200}
    worthless = {"end_bonuses.flat.points": 10}
    found = simcore.compare(
        RAILROADS,
        shared_overrides=worthless,
        baseline=simcore.force(seat=None, decision="end_bonus", choice="ten_points"),
        variant=simcore.force(seat=None, decision="end_bonus", choice="flat"),
        **table,
    )
    observed = found.variant.win_rates("item", table="items", where=pl.col("item") == "flat").row(0, named=True)
    assert observed["low"] > 0.6  # against a fair share of 0.25
    causal = judge(found.on_seat, margin={"win_rate": 0.02, "score": 3})
    assert causal["verdict"].to_list() == ["fair", "fair"]
