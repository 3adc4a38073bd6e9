"""Playing on from a trunk gives exactly the games that playing each from its deal gives."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from polars.testing import assert_frame_equal

import simcore
from simcore import ban, force, grant
from simcore.positions.start import setup_from
from simcore.simulation.batch import play_arms, play_batch
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables, tables_of

RR, BOTS = "russian-railroads", ["expert", "standard", "novice", "random"]
ARMS = {
    RR: [
        [force(seat=2, decision="action", choice="roubles", round=3, nth=2)],
        [],
        [grant(seat=1, effect="1 black or 2 roubles", round=5)],
        [ban(seat=None, decision="action", choice="white_1"), grant(seat=3, kind="end_bonus", item="flat", round=7)],
        [force(seat=None, decision="end_bonus", choice="tokens")],
        [force(seat=4, decision="start_bonus", choice="doubler")],
        [ban(seat=1, decision="action", choice="pass", nth=999)],
    ],
    "dynasties": [
        [],
        [force(seat=1, decision="action", choice="pass", round=2, nth=2)],
        [ban(seat=2, decision="action", choice="trade", round=3)],
        [grant(seat=4, effect="3 points", round=2)],
    ],
}


def assert_same_as_replayed(setup, arms, games=6):
    setups = [setup.with_interventions(arm) for arm in arms]
    for arm, batch in zip(setups, play_arms(setups, 3, np.arange(games), TABLES), strict=True):
        for name, table in play_tables(arm, 3, 0, games, TABLES).items():
            assert_frame_equal(tables_of(arm, batch, [name])[name], table)


@pytest.mark.parametrize("game", ARMS)
@pytest.mark.parametrize("order", [1, -1])
def test_arms_in_any_order_are_the_games_that_replaying_gives(game, order):
    assert_same_as_replayed(make_setup(game, bots=BOTS), ARMS[game][::order])


def test_so_are_arms_from_a_position_with_a_bot_that_searches():
    position = simcore.new_game(RR, seed=2).play_bots("standard", until=[1])
    setup = setup_from(position, RR, players=None, rules=None, bots=["master", "expert-b", "expert", "standard"])
    assert_same_as_replayed(setup, ARMS[RR][:3], games=2)


def test_games_from_a_position_do_not_depend_on_the_game_that_opens_their_batch():
    setup = setup_from(
        simcore.new_game(RR, seed=2).play("rouble"), RR, players=None, rules=None, bots=["expert", "expert-b"] * 2
    )
    alone = [play_batch(setup, 1, np.array([number])).scores[0] for number in range(5)]
    assert np.array_equal(play_batch(setup, 1, np.arange(5)).scores, alone)


def test_the_arms_of_a_comparison_are_the_runs_that_simulate_gives(tmp_path):
    how = {"games": 30, "bots": "standard", "progress": False}
    simcore.compare(RR, variant=ARMS[RR][2], out=tmp_path / "both", **how)
    for name, arm in {"baseline": [], "variant": ARMS[RR][2]}.items():
        alone = simcore.simulate(RR, interventions=arm, out=tmp_path / name, **how)
        for table in ("seats", "rounds", "items"):
            assert_frame_equal(
                simcore.open_run(tmp_path / "both" / name).table(table).collect(), alone.table(table).collect()
            )


def test_games_from_a_position_do_not_depend_on_the_batch_before():
    position = simcore.new_game(RR, seed=2).play("rouble")
    first, other = (setup_from(position, RR, players=None, rules=None, bots=bot) for bot in ("expert", "expert-b"))
    with ThreadPoolExecutor(1) as fresh_thread:
        alone = fresh_thread.submit(play_batch, first, 1, np.arange(3)).result().scores
    play_batch(other, 1, np.arange(1))
    assert np.array_equal(play_batch(first, 1, np.arange(3)).scores, alone)
