import numpy as np
import pytest

import simcore
from simcore.simulation.setup import make_setup
from simcore.training import adapt
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

GIFT = simcore.grant(seat=1, kind="start_bonus", item="industry")


def batches(start):
    setup = make_setup("russian-railroads", bots=start)
    league, rng = SelfPlay(TrainingRun([setup], setup.bots[0], 100, None, 1)).league, np.random.default_rng(0)
    return league, [league.self_play(rng, 24, 0, 0.5) for _ in range(60)]


def test_a_new_network_meets_other_rules_gifts_and_bans_but_mostly_the_games_own_rules():
    league, played = batches("random")
    assert 0.5 < np.mean([tables.board is league.boards[0] for tables in played]) < 0.85
    assert len({tables.board.setup.rules_digest for tables in played}) > 10
    odd = {(each.action, each.subject == "effect") for tables in played for arm in tables.arms for each in arm}
    assert {("ban", False), ("grant", False), ("grant", True)} <= odd


def test_fine_tuning_keeps_to_its_rules_and_guests_visit_only_the_games_without_a_gift():
    league, played = batches("expert")
    assert all(tables.board is league.boards[0] for tables in played)
    has_guests = np.concatenate([(tables.profiles["network"][tables.lineups] == 0).any(axis=1) for tables in played])
    has_gift = np.array([bool(arm) for tables in played for arm in tables.arms])
    assert (has_guests.any(), has_gift.any(), (has_guests & has_gift).any()) == (True, True, False)


@pytest.mark.parametrize(("rival", "meets_guests"), [("expert-b", False), ("standard", True)])
def test_a_retuning_meets_guests_only_for_a_table_with_heuristic_bots(monkeypatch, rival, meets_guests):
    seated = []

    def learn(run, *_):
        tables = [SelfPlay(run).league.self_play(np.random.default_rng(seed), 24, 0, 0.5) for seed in range(4)]
        seated.extend((each.profiles["network"][each.lineups] == 0).any() for each in tables)
        raise KeyboardInterrupt

    monkeypatch.setattr(adapt, "learn", learn)
    setup = make_setup("russian-railroads", players=2, bots=["expert", rival]).with_interventions([GIFT])
    with pytest.raises(KeyboardInterrupt):
        adapt.retuned(setup, games=100, seed=1)
    assert any(seated) == meets_guests
