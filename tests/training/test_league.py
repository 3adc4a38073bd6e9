from collections import Counter

import numpy as np
import pytest

import simcore
from simcore.bots.profile import Profile
from simcore.simulation.setup import make_setup
from simcore.training import adapt
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

DRILL = simcore.grant(seat=1, kind="start_bonus", item="industry")


def batches(**overrides):
    setup = make_setup("russian-railroads", bots="random", overrides=overrides)
    league, rng = SelfPlay(TrainingRun([setup], Profile(name="random"), 100, None, 1)).league, np.random.default_rng(0)
    return league.recipe, [league.self_play(rng, 24, 0.5) for _ in range(400)]


def test_heuristic_guests_visit_only_the_games_without_a_gift():
    _, played = batches()
    with_guests = [tables for tables in played if (tables.profiles["network"][tables.lineups] == 0).any()]
    assert with_guests == [tables for tables in played if not tables.setup.interventions]
    assert 200 < len(with_guests) < 350


def test_a_drill_has_its_share_of_the_gifts():
    recipe, played = batches()
    gifts = Counter(gift for tables in played for gift in tables.setup.interventions)
    assert gifts[DRILL] / gifts.total() == pytest.approx(recipe.drilled, abs=0.1)


def test_a_drill_is_left_out_under_rules_that_lack_its_item():
    _, played = batches(**{"start_bonuses.industry": {"remove": True}})
    gifts = {(gift.subject, gift.choice) for tables in played for gift in tables.setup.interventions}
    assert ("start_bonus", "rouble") in gifts
    assert ("start_bonus", "industry") not in gifts


@pytest.mark.parametrize(("rival", "meets_guests"), [("expert-b", False), ("standard", True)])
def test_a_retuning_meets_guests_only_for_a_table_with_heuristic_bots(monkeypatch, rival, meets_guests):
    seated = []

    def learn(run, *_):
        tables = [SelfPlay(run).league.self_play(np.random.default_rng(seed), 24, 0.5) for seed in range(4)]
        seated.extend((each.profiles["network"][each.lineups] == 0).any() for each in tables)
        raise KeyboardInterrupt

    monkeypatch.setattr(adapt, "learn", learn)
    setup = make_setup("russian-railroads", players=2, bots=["expert", rival]).with_interventions([DRILL])
    with pytest.raises(KeyboardInterrupt):
        adapt.retuned(setup, games=100, seed=1)
    assert any(seated) == meets_guests
