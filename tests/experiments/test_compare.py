import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy import stats

import simcore
from simcore import InputError, ban, force, grant
from simcore.experiments.compare.result import Comparison
from simcore.games import GAMES
from simcore.runs import blocks

RAILROADS = "russian-railroads"
GIFT = grant(seat=2, kind="end_bonus", item="flat", round=4)


def compare(game=RAILROADS, **arguments):
    return simcore.compare(game, **{"games": 300, "bots": "random", **arguments})


def column(run, name, seat):
    return run.seats.filter(seat=seat).collect()[name].to_numpy()


@pytest.fixture(scope="module")
def gift():
    return compare(variant=GIFT)


def test_the_table_is_the_paired_t_interval_of_the_stored_arms(gift):
    assert gift.table.columns == ["seat", "metric", "baseline", "variant", "difference", "low", "high"]
    assert gift.table["metric"].to_list() == ["win_rate"] * 4 + ["score"] * 4
    stored = (simcore.open_run(run.path) for run in (gift.baseline, gift.variant))
    before, after = (column(run, "score", 2)[:300] for run in stored)  # another test may have extended the baseline
    limits = stats.ttest_rel(after, before).confidence_interval()
    expected = (before.mean(), after.mean(), (after - before).mean(), *limits)
    assert gift.table.filter(seat=2, metric="score").row(0)[2:] == pytest.approx(expected)
    assert gift.saving["score"] > 2


def test_blocks_change_no_figure(gift, monkeypatch):
    whole = [gift.estimates, gift.on_seat, gift.tension, gift.items(), gift.interventions]
    monkeypatch.setattr(blocks, "BLOCK_GAMES", 130)
    cut = Comparison(gift.baseline, gift.variant)
    for first, second in zip(
        whole, [cut.estimates, cut.on_seat, cut.tension, cut.items(), cut.interventions], strict=True
    ):
        assert_frame_equal(first, second)


def test_blocks_that_straddle_shards_hold_each_game_once(monkeypatch):
    run = simcore.simulate(RAILROADS, games=2100, bots="random", tables="moves", players=2)
    monkeypatch.setattr(blocks, "BLOCK_GAMES", 700)
    assert run.description.shard_games == 1000
    assert pl.concat(block.table("seats") for block in run.blocks()).collect().equals(run.seats.collect())


def test_arms_are_runs_that_are_reused_and_extended(tmp_path):
    first = compare(variant=GIFT, games=50, out=tmp_path)
    written = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.parquet")}
    assert_frame_equal(compare(variant=GIFT, games=50, out=tmp_path).table, first.table)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.parquet")} == written
    longer = compare(variant=GIFT, games=80, out=tmp_path)
    assert_frame_equal(longer.table, compare(variant=GIFT, games=80).table)
    with pytest.raises(InputError, match="holds another run"):
        compare(games=100, out=tmp_path)
    assert simcore.open_run(tmp_path / "baseline").game_count == 80
    assert compare(variant=GIFT).baseline.path == simcore.simulate(RAILROADS, games=300, bots="random").path


def test_a_folder_with_other_things_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="something other than a comparison"):
        compare(out=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("game", GAMES)
def test_one_seat_can_have_another_bot(game):
    found = compare(game, bot={3: "standard"}, games=60)
    assert found.variant.seats.filter(bot="standard").collect()["seat"].unique().to_list() == [3]
    assert found.table.filter(seat=3, metric="win_rate")["low"].item() > 0.3
    assert found.applied is None
    assert found.plans(seat=3)["variant"].sum() == pytest.approx(1)
    assert found.plans()["variant"].sum() == pytest.approx(1 / 4)


def test_rules_change_the_arm_that_they_name():
    found = compare(
        games=20,
        shared_overrides={"seat_handicap.1": 5},
        baseline_overrides={"seat_handicap.2": 7},
        overrides={"seat_handicap.3": 9},
    )
    assert found.table.filter(metric="score")["difference"].to_list() == [0, -7, 9, 0]
    assert set(column(found.baseline, "points_handicap", 1)) == {5}


def test_games_in_which_it_did_not_apply_only_dilute_the_effect(gift):
    assert 0.5 < gift.applied < 0.9  # the card has left the game in one deal of five
    assert gift.interventions["applied"].to_list() == [gift.applied]
    assert (gift.when_applied["difference"] * gift.applied).to_list() == pytest.approx(
        gift.table["difference"].to_list()
    )
    assert_frame_equal(gift.on_seat, gift.when_applied.filter(seat=2).drop("seat"))


def test_without_a_seat_the_effect_is_on_the_seat_that_had_both_choices():
    where = {"seat": None, "decision": "action", "round": 3}
    found = compare(baseline=force(choice="doubler", **where), variant=force(choice="hire", **where))
    keys = ["game", "seat", "turn"]
    first, second = (
        run.table("interventions").filter("applied").select(keys) for run in (found.baseline, found.variant)
    )
    both = first.join(second, on=keys)
    assert found.applied == both.collect().height / 300 < found.interventions["applied"].min()
    scores = [
        run.seats.join(both, on=["game", "seat"]).collect()["score"].mean() for run in (found.baseline, found.variant)
    ]
    assert found.on_seat.filter(metric="score").select("baseline", "variant").row(0) == pytest.approx(tuple(scores))


def test_several_interventions_are_each_counted():
    found = compare(variant=[GIFT, force(seat=4, decision="start_bonus", choice="rouble")], games=50)
    assert found.interventions["applied"].to_list()[1] == found.applied == 1
    assert found.interventions["applied"][0] < 1


def test_an_intervention_that_never_applies_says_so():
    found = compare(variant=force(seat=1, decision="start_bonus", choice="rouble"), games=20)
    assert found.applied == 0
    assert found.on_seat.is_empty()
    assert "applied in no game" in repr(found)


def test_other_changes_are_still_measured_if_the_intervention_never_applies():
    never = force(seat=1, decision="start_bonus", choice="rouble")
    assert compare(variant=never, games=20).summary == "Nothing was measured"
    mixed = compare(variant=never, overrides={"seat_handicap.2": 1}, games=20)
    assert (mixed.applied, mixed.decided, mixed.summary) == (0, False, "No clear change in win rate")
    assert "nothing of it was measured" in repr(mixed)


def test_having_applied_is_no_prior_fact_if_the_rules_differ_too():
    found = compare(variant=GIFT, overrides={"engineer_majority": [0, 0]}, games=20)
    assert found.applied > 0
    with pytest.raises(InputError, match="itself an outcome"):
        _ = found.when_applied


def test_where_picks_by_the_standing_of_the_seat_before_the_intervention(gift):
    standings = gift.baseline.rounds.filter(round=3).collect().sort("game", "seat")["score"].to_numpy().reshape(-1, 4)
    leading = standings[:, 1] > standings[:, [0, 2, 3]].max(axis=1)
    found = compare(variant=GIFT, where=(pl.col("round") == 3) & (pl.col("lead") > 0))
    assert found.cases["game"].to_list() == np.flatnonzero(leading).tolist()
    assert (
        found.table.filter(seat=1, metric="score")["variant"].item() == column(gift.variant, "score", 1)[leading].mean()
    )
    other = compare(variant=GIFT, where="round = 3 AND seat = 4 AND score >= 20")
    assert other.games == (standings[:, 3] >= 20).sum()


def test_where_sees_items_of_earlier_rounds_only(gift):
    name = gift.baseline.items.filter(kind="engineer", seat=2, round=1).collect()["item"][0]
    early = gift.baseline.items.filter(pl.col("round") <= 2, item=name, seat=2).collect()
    found = compare(variant=GIFT, where=(pl.col("round") == 2) & pl.col("items").list.contains(name))
    assert set(found.cases["game"]) == set(early["game"])


@pytest.mark.parametrize("game", GAMES)
def test_where_may_use_the_deal_under_any_change(game):
    games = simcore.simulate(game, games=300, bots="random").games.collect()
    name = games.columns[2]
    found = compare(game, overrides={"seat_handicap.1": 3}, where=pl.col(name) == games[name][0])
    assert 0 < found.games == (games[name] == games[name][0]).sum() < 300


@pytest.mark.parametrize(
    ("arm", "where", "message"),
    [
        ({"variant": GIFT}, pl.col("win") > 0, "cannot use 'win'"),
        ({"variant": GIFT}, "margin < 10", "cannot use 'margin'"),
        ({"variant": GIFT}, pl.col("score") > 100, "the final 'score'.*round = 3"),
        ({"variant": GIFT}, "round = 2 AND scroe > 1", "Did you mean 'score'"),
        ({"variant": GIFT}, "round = = 2", "polars expression or SQL"),
        ({"variant": GIFT}, pl.col("seat") + 1, "cannot be applied"),
        ({"variant": GIFT}, "round = 4 AND score > 0", "picks none.*up to round 3"),
        ({"variant": ban(seat=1, decision="action", choice="hire")}, "round = 1 AND score > 5", "not settled"),
        ({"variant": GIFT, "bot": {1: "standard"}}, "round = 1 AND score > 5", "not settled"),
        ({"overrides": {"engineer_majority": [0, 0]}}, "round = 1 AND score > 5", "not settled"),
        ({"bot": {1: "standard"}}, "bot = 'standard'", "depends on the very change"),
    ],
)
def test_where_refuses_all_else(arm, where, message):
    with pytest.raises(InputError, match=message):
        compare(games=20, where=where, **arm)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"variant": {"engineer_majority": [0, 0]}}, "must be a force, ban or grant"),
        ({"bot": {5: "standard"}}, "from 1 to 4"),
        ({"bot": {1: "standrad"}}, "Did you mean 'standard'"),
        ({"bot": {1: "standard"}, "bots": ["random", "random", "random", "standard"]}, "fix the seats"),
        ({"overrides": {"engineer_majorty": [0, 0]}}, "engineer_majority"),
        ({"where": "win > 0"}, "cannot use"),
        ({"games": 0}, "games must be"),
    ],
)
def test_bad_input_writes_nothing(arguments, message, tmp_path):
    with pytest.raises(InputError, match=message):
        compare(out=tmp_path / "arms", **arguments)
    assert not any(tmp_path.iterdir())


def test_items_choices_and_tension_count_what_the_tables_hold():
    found = compare(
        variant=ban(seat=None, decision="action", choice="hire"), games=40, tables="games,rounds,items,moves"
    )
    hires = found.baseline.moves.filter(choice="hire").collect()
    assert found.choices().filter(choice="hire").select("baseline", "variant").row(0) == pytest.approx(
        (hires.height / 40, 0)
    )
    assert found.choices(seat=2, games=10).filter(choice="hire")["baseline"].item() == pytest.approx(
        hires.filter(pl.col("game") < 10, seat=2).height / 10
    )
    engineers = found.baseline.items.filter(kind="engineer").collect().height
    assert found.items().filter(kind="engineer")["baseline"].sum() == pytest.approx(engineers / 40)
    assert found.tension.filter(metric="margin")["variant"].item() == found.variant.games.collect()["margin"].mean()


def test_any_expression_can_be_measured(gift):
    top = gift.variant.seats.group_by("game").agg(pl.col("score").max()).collect()["score"].mean()
    found = gift.measure("MAX(score)", top=pl.col("score").max(), mean=pl.col("score"))
    assert found["metric"].to_list() == ["MAX(score)", "top", "mean"]
    assert found["variant"].to_list() == pytest.approx([top, top, gift.table.filter(metric="score")["variant"].mean()])
    held = (pl.col("item") == "flat") & (pl.col("seat") == 2)
    assert gift.measure(held=held.sum(), table="items", applied=True)["variant"].item() == 1
    with pytest.raises(InputError, match="no value in some games"):
        gift.measure(pl.col("points").filter(held).max(), table="items")
    with pytest.raises(InputError, match="Did you mean 'score'"):
        gift.measure(pl.col("scor").max())
