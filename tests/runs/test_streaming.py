"""A run that is read in blocks gives the figures that its whole tables give."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from statsmodels.api import OLS

import simcore
from simcore import InputError, analysis
from simcore.runs import blocks, request
from simcore.runs.games import picked_rows
from simcore.stats import streaming
from simcore.stats.rates import win_rates
from simcore.stats.ratings import ratings
from simcore.stats.streaming import in_blocks

pytestmark = pytest.mark.filterwarnings("ignore::simcore.stats.rates.SeatWarning")

GAMES, BLOCK = 230, 90
GAME, SCORE = pl.col("game"), pl.col("score")
LEADS = SCORE.eq(SCORE.max().over("game", "round"))


@pytest.fixture(scope="module")
def compare(tmp_path_factory):
    out, gift = tmp_path_factory.mktemp("arms"), simcore.grant(seat=2, effect="3 rouble", round=4)
    how = {"bots": "random", "games": GAMES, "variant": gift, "out": out, "jobs": 1, "progress": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(request, "SHARD_GAMES", 50)
        simcore.compare("russian-railroads", **how)
    return lambda **more: simcore.compare("russian-railroads", **how, **more)


@pytest.fixture(scope="module")
def runs(compare):
    found = compare()
    return found.baseline, found.variant


@pytest.fixture
def cut(monkeypatch):
    """Until it is called, all games are one block."""

    def cut():
        monkeypatch.setattr(blocks, "BLOCK_GAMES", BLOCK)
        monkeypatch.setattr(streaming, "GAMES_AT_ONCE", BLOCK)

    return cut


def assert_same(first, second):
    assert_frame_equal(first, second, rel_tol=1e-10, abs_tol=1e-12)


@pytest.mark.parametrize(
    ("table", "by", "where"),
    [
        ("seats", ["start_bonus"], SCORE.gt(SCORE.mean())),
        ("rounds", ["round", "seat"], GAME > BLOCK),
        ("rounds", ["turn_order"], LEADS),
        ("rounds", ["round"], SCORE.gt(SCORE.median().over("round"))),
        ("items", ["item", "round"], pl.col("kind") != "engineer"),
        ("games", ["engineer_row_1"], pl.col("margin") > 5),
    ],
)
def test_win_rates_are_those_of_the_whole_table(runs, cut, table, by, where):
    run, keys = runs[0], ["game"] if table == "games" else ["game", "seat"]
    rows = run.table(table).collect().join(run.seats.collect().with_columns(final="score"), on=keys)
    rows = rows.filter(where).with_columns(score="final")
    whole = win_rates(rows, by)
    plain = rows.unique(["game", "seat", *by]).group_by(by).agg(games=GAME.n_unique(), win_rate=pl.mean("win"))
    cut()
    found = run.win_rates(by, table=table, where=where)
    assert_same(found, whole)
    assert_frame_equal(found.select(plain.columns), plain, check_row_order=False, check_dtypes=False)


def test_analyses_are_those_of_the_whole_tables(runs, cut):
    first, second = runs
    forced = pl.concat(second.seats.with_columns(arm=pl.lit(name)) for name in "za")
    unrelated = first.seats, second.seats.filter(SCORE > 90)

    def tables():
        results = [
            analysis.decided_by(first, SCORE - SCORE.mean().over("seat") / 2 - pl.col("points_kiev")),
            analysis.decided_by(first, "points_majority"),
            analysis.mean(first.rounds, LEADS, ["round", "seat"]),
            analysis.mean(first.seats, "win", "start_bonus"),
            analysis.mean(first.seats, SCORE - SCORE.mean(), "seat"),
            analysis.mean(first.seats.filter(GAME // BLOCK != 1), "score"),
            analysis.difference(first.seats, second.seats, "win", "seat", paired=True),
            analysis.difference(first.seats, forced, "score", "arm"),
            analysis.difference(*unrelated, "score", "start_bonus", paired=False),
        ]
        return [*(result.table for result in results), ratings([first.seats.with_columns(bot="seat")], 1)]

    whole = tables()
    cut()
    for found, expected in zip(tables(), whole, strict=True):
        assert_same(found, expected)


def test_a_difference_in_blocks_is_a_regression_clustered_by_game(runs, cut):
    cut()
    arms = runs[0].seats.filter(SCORE > 100), runs[1].seats
    rows = pl.concat(arm.with_columns(one=1, variant=place) for place, arm in enumerate(arms)).collect()
    clusters = {"groups": rows["game"].to_numpy(), "use_correction": False}
    fit = OLS(rows["score"].to_numpy(), rows["one", "variant"].to_numpy()).fit(cov_type="cluster", cov_kwds=clusters)
    row = analysis.difference(*arms, "score").table.row(0, named=True)
    assert row["difference"] == pytest.approx(fit.params[1])
    assert row["high"] - row["low"] == pytest.approx(np.ptp(fit.conf_int()[1]), rel=0.01)  # t, and not normal


def test_rows_that_cannot_be_paired_are_found_in_any_block(runs, cut):
    cut()
    seats = runs[0].seats
    with pytest.raises(InputError, match="variant has several"):
        analysis.difference(seats, pl.concat([seats, seats.filter(game=GAMES - 1)]), "score", paired=True)


@pytest.mark.parametrize("where", ["round = 3 AND lead < 0", (pl.col("round") == 3) & (SCORE.gt(SCORE.mean() * 2))])
def test_a_comparison_picks_the_same_games_in_blocks(compare, cut, where):
    whole = compare(where=where)
    expected = [whole.cases, whole.on_seat, whole.interventions, whole.choices(games=5)]
    cut()
    found = compare(where=where)
    assert 0 < found.games == whole.cases.height < GAMES
    for tables in zip([found.cases, found.on_seat, found.interventions, found.choices(games=5)], expected, strict=True):
        assert_same(*tables)


def test_no_more_than_a_block_is_read_at_once(runs, cut):
    cut()
    run, parts = runs[0], [BLOCK, BLOCK, GAMES - 2 * BLOCK]
    leaders = run.rounds.filter(LEADS).join(run.seats, on=["game", "seat"]).group_by("game").len()
    assert streaming.reads_by_game(leaders)
    assert [block.height for block in in_blocks(leaders)] == [*parts, 0]
    picked = run.in_blocks(lambda tables: picked_rows(tables, "rounds", LEADS))
    assert [block["game"].n_unique() for block in picked] == parts
    assert not streaming.reads_by_game(run.seats.filter(SCORE.gt(SCORE.mean())))


@pytest.mark.parametrize("games", [[-5, 0, 95, None, 10**15], [200, 0], ["b", "a"], []])
def test_blocks_hold_each_row_once_however_games_are_numbered(cut, tmp_path, games):
    cut()
    rows = pl.DataFrame({"game": games})
    rows.write_parquet(tmp_path / "games.parquet")
    assert_frame_equal(pl.concat(in_blocks(rows.lazy())), rows)
    assert_frame_equal(pl.concat(in_blocks(pl.scan_parquet(tmp_path / "games.parquet"))), rows, check_row_order=False)


def test_games_after_a_gap_come_in_blocks_too(monkeypatch):
    monkeypatch.setattr("simcore.stats.streaming.GAMES_AT_ONCE", 10)
    rows = pl.LazyFrame({"game": [*range(35, 60), 10**12]})
    assert [len(block) for block in in_blocks(rows)] == [10, 10, 5, 1, 0]
