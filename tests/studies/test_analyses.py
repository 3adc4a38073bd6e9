import numpy as np
import polars as pl
import pytest

from simcore.runs.blocks import Block
from simcore.runs.interventions import ban, force
from simcore.studies import (
    end_bonus,
    engineers,
    leads,
    majority,
    openings,
    rescoring,
    scoring_cards,
    seats,
    start_bonus,
    tour,
)
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.cross_check import ASSUMED, BOTS, MAIN, CrossCheck
from simcore.studies.estimates import close_calls, effect, finishing_order, judged, outcomes, row_of, share
from simcore.studies.headlines import RAILROAD_SEATS, flips
from simcore.studies.lab import Lab


@pytest.fixture(scope="module")
def lab():
    return Lab("tour", games=400, jobs=1)


def test_scoring_the_stored_boards_again_gives_the_engines_prizes(lab):
    railroads, dynasties = (Block(run, range(10, run.game_count)) for run in map(lab.main_run, (RAILROADS, DYNASTIES)))
    prizes = rescoring.engineer_prizes(railroads, rescoring.engineer_places(railroads))
    assert prizes.max() == 40
    assert (prizes == railroads.grid("seats", "points_majority")).all()
    assert (rescoring.country_prizes(dynasties) == dynasties.grid("seats", "points_majority")).all()
    paid, shared = (rescoring.country_prizes(dynasties, ties_pay_all=way).sum(axis=1) for way in (True, False))
    assert shared.max() == pytest.approx(16 + 14 + 12 + 10 + 26)
    assert (shared <= paid + 0.001).all()
    assert (shared < paid - 1).any()


def test_scaled_country_prizes_are_rounded_as_in_the_game(lab):
    run = lab.run(lab.setup(DYNASTIES, overrides={"majority_percent": 50}), 20, "test", tables=("games", "seats"))
    block = Block(run, range(20))
    assert (rescoring.country_prizes(block) == block.grid("seats", "points_majority")).all()


def test_yellow_cards_that_differ_only_in_name_are_copies(lab):
    copies = scoring_cards._copies(lab)
    assert copies["all-countries-3"] == "all-countries-1"
    assert len(set(copies.values())) == 16


def test_a_flip_is_another_set_of_winners_after_the_tie_break():
    rows = pl.LazyFrame(
        {"game": [0, 0, 1, 1, 2, 2], "score": [9, 8] * 3, "prize": [2, 0, 1, 0, 1, 0], "goods": [0, 0, 1, 0, 0, 0]}
    )
    without = pl.col("score") - pl.col("prize")
    assert flips(DYNASTIES, rows, without).sort("game").collect()["changed"].to_list() == [True, False, True]
    assert flips(RAILROADS, rows, without).collect()["changed"].all()


def test_the_majority_verdict_quotes_the_runs_own_share(lab):
    played = lab.main_run(RAILROADS).seats.collect().partition_by("game")
    bare = [(game["score"] - game["points_majority"]) for game in played]
    changed = [((game["win"] > 0) != (left == left.max())).any() for game, left in zip(played, bare, strict=True)]
    assert any(changed)
    assert (
        f"changes the winner in {round(100 * np.mean(changed), 1)}%"
        in majority.decisiveness(lab, RAILROADS).findings[0]
    )


def test_the_tour_counts_one_winner_in_each_game(lab):
    best = lab.main_run(RAILROADS).seats.group_by("game").agg(pl.max("score")).collect()["score"].mean()
    assert f"A winner scores {best:.1f} points" in tour.scores(lab, RAILROADS).findings[0]


def test_a_lead_changes_only_when_another_seat_leads_alone():
    counts = np.array([[[1, 0], [1, 1], [2, 1], [2, 2], [2, 4]]])
    rows = leads.leaders(pl.Series([7]), counts, np.array([[0, 1]]))
    assert rows["lead"].to_list() == [1, 0, 1, 0, 2]
    assert rows["changed"].to_list() == [False, False, False, False, True]
    assert rows.filter(pl.col("lead") > 0)["kept"].to_list() == [0, 0, 1]


def test_a_planted_head_start_is_levelled():
    scores = np.random.default_rng(0).normal(300, 20, (3, 20_000)).round() + np.array([[12], [0], [5]])
    assert seats.levelling_points(scores).tolist() == [0, 12, 7]


def test_forcing_what_the_bot_chose_changes_nothing_in_the_chosen_games(lab):
    run, setup = lab.main_run(RAILROADS), lab.setups[RAILROADS]
    last = run.seats.filter(seat=4).collect()
    bonus = last["start_bonus"].mode().sort()[0]
    numbers = last.filter(start_bonus=bonus)["game"].to_numpy()[1::2]
    arm = lab.arm(setup, force(seat=4, decision="start_bonus", choice=bonus), numbers, "test")
    found = effect(lab, outcomes(run, 400), arm)
    assert found.select("games", "value").rows() == [(len(numbers), 0)] * 2
    assert found.filter(metric="score").select("low", "high").row(0) == (0, 0)
    others = last.filter(pl.col("start_bonus") != bonus)
    arm = lab.arm(setup, force(seat=4, decision="start_bonus", choice=bonus), others["game"].to_numpy(), "test")
    changed = row_of(effect(lab, outcomes(run, 400), arm), metric="score")
    assert changed["value"] == pytest.approx(arm["score"].mean() - others["score"].mean())
    assert changed["low"] < changed["value"] < changed["high"]


def test_arms_are_paired_only_where_both_applied_at_one_moment(lab):
    setup, hire = lab.setups[RAILROADS], {"seat": None, "decision": "action", "choice": "hire", "round": 3, "nth": 1}
    other, hired = (lab.arm(setup, order(**hire), 100, "test") for order in (ban, force))
    assert other.select("game", "seat", "turn").equals(hired.select("game", "seat", "turn"))
    assert effect(lab, other, hired.with_columns(pl.col("turn") + 1)).is_empty()


def test_a_planted_card_is_found_in_every_round_at_its_worth():
    cards = [{"id": "plain", "counts": "flat", "points": 10}, {"id": "rich", "counts": "flat", "points": 60}]
    cards += [{"id": f"poor-{place}", "counts": "flat", "points": 0} for place in range(3)]
    lab = Lab("scoring-cards", games=40_000, overrides={"end_bonuses": cards, "removed_end_bonuses": 0}, jobs=1)
    lab.sized = lambda games, least=20: min(games, 120)
    section = end_bonus.by_round(lab)
    gains, paid = (chart.data.filter(pl.col("mark").is_null(), item="rich") for chart in section.exhibits)
    gains = gains.filter(metric="score")
    assert gains.height
    assert ((gains["low"] <= 50) & (gains["high"] >= 50)).all()
    assert ((gains["high"] - gains["low"]) / 2 <= end_bonus.precision_of(lab)).all()
    assert set(paid["value"]) == {60}
    assert "are rich in round" in section.findings[0]


def test_a_question_that_the_rules_do_not_raise_is_left_out():
    removed = {f"start_bonuses.{bonus}.remove": True for bonus in ("doubler", "rouble", "industry")}
    lab = Lab("start-bonus", games=20, overrides={"start_bonus_mode": "none", **removed})
    assert start_bonus.best_bonus(lab).findings == ["These rules have too few start bonuses for this question."]


def test_what_never_happened_keeps_an_interval():
    assert row_of(share(pl.DataFrame({"game": range(100), "seen": False}), "seen"))["high"] == pytest.approx(0.03)


def rates(varies, condition, first):
    value = pl.Series([first, 1 - first])
    rows = {"item": ["seat 1", "seat 2"], "metric": "win_rate", "games": 50_000, "value": value}
    found = judged(pl.DataFrame({**rows, "low": value - 0.003, "high": value + 0.003}), 0.5)
    return found.with_columns(varies=pl.lit(varies), condition=pl.lit(condition))


@pytest.mark.parametrize(
    ("other", "bots", "assumed"),
    [
        (0.552, "No field clearly differs", "no clear change with x"),
        (0.562, "No field clearly differs", "no clear change with x"),  # 1.2 ± 0.4 points may be inside the margin
        (0.60, "its size depends on who plays", "changes with x (seat "),
        (
            0.45,
            "disagree: with novice bots, seat 2 beats seat 1",
            "x (seat 2 beats seat 1 and seat 1 falls below seat 2; seat ",
        ),
        (0.501, "disagree: with novice bots, it is inside the margin", "changes with x (it is inside the margin"),
    ],
)
def test_a_headline_says_how_other_conditions_differ(other, bots, assumed):
    rows = pl.concat([rates(MAIN, "standard", 0.55), rates(BOTS, "novice", other), rates(ASSUMED, "x", other)])
    fields, assumptions = CrossCheck(RAILROAD_SEATS, rows).headline("").details
    assert bots in fields
    assert assumed in assumptions


def test_another_player_count_comes_with_its_range_and_a_warning(lab):
    section = seats.by_player_count(lab, RAILROADS)
    for players, finding in zip((2, 3), section.findings, strict=True):
        fields, warning = finding.details
        assert fields.startswith("Other bots: across 4 fields")
        assert f"figures for {players} say less" in warning
    drawn = section.exhibits[0].data
    assert drawn["value"].abs().sum() > 0.01
    assert (drawn["field_low"] < drawn["field_high"]).all()
    assert (drawn["field_low"] <= drawn["value"]).all()
    assert (drawn["value"] <= drawn["field_high"]).all()


@pytest.mark.parametrize(("gain", "warnings"), [(-0.1, 1), (-0.002, 0), (0.1, 0)])
def test_a_gift_that_clearly_hurts_is_pointed_out(gain, warnings):
    row = {"item": "rouble", "seat": 1, "metric": "win_rate", "games": 9_000, "value": gain}
    rows = judged(pl.DataFrame([{**row, "low": gain - 0.003, "high": gain + 0.003}]))
    assert len(start_bonus._backfiring(rows)) == warnings


def test_tiers_part_only_at_clear_gaps():
    value = pl.Series([20.0, 19.0, 10.0, 9.5, 0.0])
    rows = pl.DataFrame({"item": list("abcde"), "games": 999, "value": value, "low": value - 0.2, "high": value + 0.2})
    assert end_bonus.tiers(rows)["tier"].to_list() == [1, 1, 2, 2, 3]


def estimates(**values):
    return [
        {"item": item, "games": 999, "value": value, "low": value - 1, "high": value + 1}
        for item, value in values.items()
    ]


def test_a_best_or_worst_that_may_not_be_says_so():
    assert close_calls(estimates(a=9, b=5, c=0), "item", both_ends=True) == []
    assert close_calls(estimates(a=9, b=8, c=7.5, d=1, e=0), "item", both_ends=True) == [
        "As the best, a is not clear of b or c.",
        "As the worst, e is not clear of d.",
    ]


def test_the_tier_chart_names_every_card_of_the_top_tier():
    listing = end_bonus.tiers(pl.DataFrame(estimates(a=14.0, b=13.0, c=5.0, d=-6.0)))
    assert end_bonus._tiers_title(listing) == "The best end-bonus cards are a and b, and the worst is d"


def test_a_seat_is_told_every_opening_that_may_be_its_best():
    text = openings._seat_text(estimates(a=9, b=8, c=2), 1)
    assert text == "Seat 1: a, +9.0 points (+8.0 to +10.0); or b, +8.0 points (+7.0 to +9.0)."
    same = [{"item": "a", "games": 999, "value": 0, "low": 0, "high": 0}]
    assert openings._seat_text(same, 4) == "Seat 4: a, the bot's own choice every time."


def test_a_shared_win_is_credited_to_each_seat_equally_often():
    rows = pl.DataFrame({"game": [0, 0, 0, 1, 1, 1], "seat": [1, 2, 3] * 2, "rank": [1, 3, 1] * 2})
    assert rows.sort("game", finishing_order())["seat"].to_list() == [1, 3, 2, 3, 1, 2]


def test_every_bar_of_the_country_swing_spans_as_many_points(lab):
    seats = lab.main_run(DYNASTIES).seats.collect().sort("game", finishing_order())
    first, second = seats["points_majority"].to_numpy().reshape(-1, 4).T[:2]
    bars = majority.swing(lab, DYNASTIES).exhibits[0].data
    reach = majority.MAJORITIES[DYNASTIES].swing_step / 2
    assert bars["cases"].to_list() == [(abs(first - second - middle) < reach).sum() for middle in bars["swing"]]


def test_the_worth_of_hiring_by_round_names_the_assumed_piles(lab):
    assert engineers.ASSUMED_ROUNDS in engineers.hiring(lab).findings[0].details
