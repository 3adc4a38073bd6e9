import numpy as np
import polars as pl
import pytest

from simcore import InputError, analysis, stack
from simcore.analysis.levelling import levelling_points


def table_of(values, **columns):
    return pl.DataFrame({"game": range(len(values)), "score": values, **columns})


def test_a_mean_has_students_interval_and_copies_of_a_row_do_not_narrow_it():
    rows = table_of([1, 2, 3, 4, 5, None])
    expected = (5, 3, 3 - 1.963243, 3 + 1.963243)
    assert analysis.mean(rows, "score").table.row(0) == pytest.approx(expected)
    assert analysis.mean(pl.concat([rows] * 4), "score").table.row(0) == pytest.approx(expected)
    assert analysis.mean(rows.to_pandas(), pl.col("score") * 2).table["mean"].item() == 6


def test_a_share_of_nothing_still_has_an_interval():
    found = analysis.mean(table_of([1] * 100), pl.col("score") > 5)
    assert found.table.row(0) == pytest.approx((100, 0, 0, 0.037), abs=1e-3)
    assert "%" in found.plot().get_xlabel()


def test_a_win_that_is_a_difference_is_no_share():
    assert analysis.mean(table_of([0] * 4, win=[-1.0, -1.0, 0.0, 1.0]), "win").table["mean"].item() == -0.25


def test_intervals_cover_the_truth_when_a_games_rows_move_together():
    random, games, trials = np.random.default_rng(1), 40, 1000
    scores = random.normal(7, 5, trials * games).repeat(3) + random.normal(0, 1, trials * games * 3)
    index = np.arange(len(scores)) // 3
    rows = pl.DataFrame({"trial": index // games, "game": index % games, "score": scores})
    found = analysis.mean(rows, "score", by="trial").table
    assert ((found["low"] < 7) & (found["high"] > 7)).mean() == pytest.approx(0.95, abs=0.02)


def test_numbers_are_sorted_and_names_keep_their_order():
    rows = table_of([1, 2, 3, 4], metric=["z", "a", "z", "a"], seat=[2, 2, 1, 1])
    found = analysis.mean(rows, "score", by=["metric", "seat"]).table
    assert found.select("metric", "seat", "mean").rows() == [("z", 1, 3), ("z", 2, 1), ("a", 1, 4), ("a", 2, 2)]


def test_each_arm_is_paired_with_the_one_baseline_and_a_planted_effect_is_recovered():
    random = np.random.default_rng(2)
    luck = random.normal(300, 50, 400)
    arms = {"same": table_of(luck), "plus 5": table_of(luck + random.normal(5, 1, 400)).reverse().head(300)}
    found = analysis.difference(table_of(luck), stack(arms, "arm"), "score", by="arm", paired=True)
    same, planted = analysis.verdicts(found, margin=2).table.to_dicts()
    assert (same["games"], same["difference"], same["low"], same["high"], same["verdict"]) == (400, 0, 0, 0, "fair")
    assert (planted["games"], planted["verdict"]) == (300, "matters")
    assert 4.7 < planted["low"] < 5 < planted["high"] < 5.3


def test_a_group_that_both_arms_have_is_paired_within_itself():
    before = stack({"a": table_of([1, 2]), "b": table_of([10, 20])})
    after = stack({"b": table_of([13, 23]), "a": table_of([2, 3])})
    found = analysis.difference(before, after, "score", by="bots", paired=True).table
    assert dict(found.select("bots", "difference").rows()) == {"a": 1, "b": 3}


@pytest.mark.parametrize("paired", [None, True, False])
def test_the_same_rows_in_another_order_do_not_differ(paired):
    rows = table_of(np.random.default_rng(2).normal(300, 50, 400))
    for seed in range(5):
        found = analysis.difference(rows, rows.sample(400, shuffle=True, seed=seed), "score", paired=paired)
        assert (found.table["difference"].item(), found.summary) == (0, "No clear change in score")


@pytest.mark.parametrize("paired", [None, False])
@pytest.mark.parametrize("sizes", [(40, 40), (40, 120)])
def test_the_interval_of_unrelated_games_covers_the_truth(paired, sizes):
    random, trials = np.random.default_rng(3), 1000

    def arm(games, mean):
        index = np.arange(trials * games)
        return pl.DataFrame(
            {"trial": index // games, "game": index % games, "score": random.normal(mean, 5, len(index))}
        )

    found = analysis.difference(arm(sizes[0], 10), arm(sizes[1], 13), "score", by="trial", paired=paired).table
    assert ((found["low"] < 3) & (found["high"] > 3)).mean() == pytest.approx(0.95, abs=0.02)


def test_verdicts_allow_for_the_number_of_rows():
    rows = table_of(np.tile([-9.0, 11.0], 225))  # 2.1 standard errors from nothing
    assert analysis.verdicts(analysis.mean(rows, "score"), 0).table["verdict"].item() == "matters"
    many = analysis.mean(stack(dict.fromkeys(range(10), rows), "copy"), "score", by="copy")
    assert set(analysis.verdicts(many, 0).table["verdict"]) == {"undecided"}


@pytest.mark.parametrize("by", [[], ["round"], ["name", "round"], ["name", "seat", "round"]])
@pytest.mark.parametrize("games", [0, 1, 3])
def test_any_grouping_of_however_few_games_can_be_judged_and_drawn(by, games):
    rows = table_of([1, 2, 4], name=["a", None, "a"], seat=[1, 2, 1], round=[1, 1, 2], win=[1.0, 0, 0]).head(games)
    for found in (analysis.mean(rows, "win", by), analysis.difference(rows, rows, "score", by)):
        assert found.table["games"].sum() == games
        assert set(analysis.verdicts(found, 1).table["verdict"]) <= {"undecided"}
        assert found.plot(title="Few").get_title() == "Few"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda rows: analysis.mean(rows, "scroe"), "score"),
        (lambda rows: analysis.mean(rows, "name"), "must hold numbers"),
        (lambda rows: analysis.mean(rows.drop("game"), "score"), "game"),
        (lambda rows: analysis.mean([1, 2], "score"), "not a list"),
        (lambda rows: analysis.mean(rows.with_columns(low=1), "score", by="low"), "column of the result"),
        (lambda rows: analysis.mean(rows, "score", source="expert"), "Give a run"),
        (lambda rows: analysis.difference(pl.concat([rows, rows]), rows, "score", paired=True), "baseline has several"),
        (lambda rows: analysis.difference(rows, pl.concat([rows, rows]), "score", paired=True), "variant has several"),
        (lambda rows: analysis.difference(rows, rows, "score", by="plan"), "plan"),
        (lambda rows: analysis.verdicts(analysis.mean(rows, "score"), -1), "margin"),
        (lambda rows: analysis.verdicts(rows, 1), "mean or difference"),
        (lambda rows: stack([rows]), "dict"),
        (lambda rows: stack({"a": rows}, "name"), "already"),
        (lambda rows: analysis.seat_rates(rows), "Give a run"),
    ],
)
def test_bad_input_is_refused_by_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call(table_of([1, 2], name=["a", "b"]))


def test_a_planted_head_start_is_levelled_and_tables_that_differ_meet_halfway():
    scores = np.random.default_rng(0).normal(300, 20, (3, 20_000)).round()
    assert levelling_points([scores + np.array([[12], [0], [5]])]).tolist() == [0, 12, 7]
    both = [scores + np.array([[lead], [0], [0]]) for lead in (4, 12)]
    assert levelling_points(both).tolist() == pytest.approx([0, 8, 8], abs=1)
