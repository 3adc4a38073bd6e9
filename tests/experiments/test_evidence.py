"""No verdict without evidence, and ordinary Python around a comparison."""

import pickle

import numpy as np
import polars as pl
import pytest

import simcore
from simcore import InputError, force
from simcore.experiments.compare import play as compare_play
from simcore.experiments.parameters import Parameter
from simcore.experiments.sweep import Sweep, sweep

GAME = "russian-railroads"
QUICK = {"bots": "random", "jobs": 1, "progress": False}
ROUBLE = {"decision": "start_bonus", "choice": "rouble"}


def compare(**arguments):
    return simcore.compare(GAME, **{"games": 20, **QUICK, **arguments})


def test_an_intervention_that_never_applied_has_no_verdict_and_never_decides():
    found = compare(variant=force(seat=1, **ROUBLE), games=600, until_decided=True)
    assert found.games == 600
    assert found.verdicts().select("verdict", "games_needed").unique().rows() == [(None, None)]


@pytest.mark.parametrize("games", [1, 2, 5])
def test_few_games_give_a_wide_interval_or_none(games):
    found = compare(games=games, overrides={"seat_handicap.1": 1})
    for table in (found.table, found.verdicts()):
        wins, scores = table.filter(metric="win_rate"), table.filter(metric="score")
        assert (wins["high"] - wins["low"]).min() > 0.5
        assert -1 <= wins["low"].min() < wins["high"].max() <= 1
        assert scores["low"].is_null().all()
    assert set(found.verdicts()["verdict"]) == {"undecided"}


def test_a_swept_rate_stays_between_0_and_1_and_has_a_width():
    table = sweep(GAME, {"seat_handicap.1": [0, 999]}, games=10, **QUICK).table.filter(metric="win_rate")
    assert table["value"].to_list()[4:] == [1, 0, 0, 0]
    assert table["value_low"].min() >= 0
    assert table["value_high"].max() <= 1
    assert (table["value_high"] - table["value_low"]).min() > 0.25


def test_the_fairest_of_many_equal_settings_is_not_named():
    random, named = np.random.default_rng(0), 0
    for _ in range(50):
        rates = random.multinomial(1000, [0.25] * 4, 200).ravel() / 1000
        table = pl.DataFrame({"key": np.arange(800) // 4, "seat": np.arange(800) % 4 + 1, "value": rates})
        value = pl.col("value")
        table = table.with_columns(metric=pl.lit("win_rate"), games=1000, value_low=value - 0.027)
        table = table.with_columns(value_high=value + 0.027)
        both = pl.concat([table, table.with_columns(metric=pl.lit("score"))])
        named += "closest" in Sweep([Parameter("key", tuple(range(200)), 0)], 1000, both, [], []).summary
    assert named == 0


def test_until_decided_stops_at_the_first_look_that_decides_all(tmp_path):
    change = {"overrides": {"seat_handicap.1": 999}, "players": 2, "tables": ["seats"]}
    found = compare(games=50_000, until_decided=True, out=tmp_path, **change)
    assert found.games == simcore.open_run(tmp_path / "variant").game_count == compare_play.FIRST_LOOK
    assert found.verdicts()["verdict"].to_list() == ["matters", "matters", "matters", "fair"]
    fixed = compare(games=found.games, **change)
    assert found.table["difference"].equals(fixed.table["difference"])
    assert found.table["low"][0] < fixed.table["low"][0]
    assert "Every verdict was decided after 500 games" in repr(found)


def test_until_decided_ends_at_the_limit_and_waits_for_games_that_where_picks():
    found = compare(games=520, until_decided=True, variant=force(seat=4, **ROUBLE), where="game >= 510")
    assert (found.games, found.decided) == (10, False)
    assert "limit of 520 games" in repr(found)


def test_numpy_integers_are_integers():
    found = compare(games=np.int64(20), variant=force(seat=np.int64(4), nth=np.uint8(1), **ROUBLE))
    assert found.variant.path == compare(variant=force(seat=4, nth=1, **ROUBLE)).variant.path
    assert found.items(np.int32(4)).equals(found.items(4))
    assert compare(bot={np.int64(2): "random"}).games == 20


def test_results_can_be_pickled_and_printed_on_any_console():
    found = compare(variant=force(seat=4, **ROUBLE), where="game < 9")
    replay = found.variant.replay(np.int64(3))
    comparison, run, story = pickle.loads(pickle.dumps((found, found.variant, replay)))
    assert comparison.on_seat.equals(found.on_seat)
    assert str(story) == str(run.replay(3)) == str(replay)
    assert "win rate" in repr(comparison).encode("cp1252").decode("cp1252")


@pytest.mark.parametrize(
    "arguments",
    [
        {"overrides": [3]},
        {"shared_overrides": [3]},
        {"shared_overrides": {"seat_handicap.1": 1}, "baseline_overrides": 3},
        {"bot": [3]},
        {"bot": {"1": "random"}},
        {"variant": force(seat="1", **ROUBLE)},
        {"variant": force(seat=1, decision=["action"], choice="pass")},
        {"where": 3},
        {"out": 3},
        {"tables": 3},
        {"until_decided": "no"},
        {"until_decided": True, "retune": True},
    ],
)
def test_an_argument_of_the_wrong_type_is_an_input_error(arguments):
    with pytest.raises(InputError):
        compare(**arguments)


@pytest.mark.parametrize(
    "call",
    [
        lambda found: found.verdicts("0.01"),
        lambda found: found.verdicts(score_margin=float("nan")),
        lambda found: found.items("1"),
        lambda found: found.choices(games=None),
        lambda found: found.measure(3),
        lambda found: found.measure("MAX(score)", table=["seats"]),
        lambda found: found.baseline.win_rates(3),
        lambda found: found.baseline.win_rates([3]),
        lambda found: found.baseline.win_rates(where=3),
        lambda found: found.baseline.to_pandas(["seats"]),
        lambda found: found.baseline.replay(None),
        lambda found: found.baseline.find_game([]),
        lambda found: simcore.open_run(3),
    ],
)
def test_so_is_one_of_a_results_methods(call):
    found = compare()
    with pytest.raises(InputError):
        call(found)
