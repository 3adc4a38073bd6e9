import numpy as np
import pytest

from simcore.bots.files import load_profile
from simcore.games import get_game
from simcore.simulation.setup import make_setup
from simcore.training import rebuild_experts, recipe
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

RR = "russian-railroads"


@pytest.fixture
def two_stages(monkeypatch):
    later = [{"games": 300, "gifts": 0.5, "variants": (0.5, 0.5)}]
    short = recipe.recipe_of(get_game(RR)).model_copy(update={"games": 200, "later_stages": later})
    for module in (recipe, rebuild_experts):
        monkeypatch.setattr(module, "recipe_of", lambda game: short)
    return short


def run_of(start, stage=0):
    setup = make_setup(RR, bots=start)
    return TrainingRun([setup], setup.bots[0], 100, None, 1, stage=stage)


def test_a_later_stage_changes_only_its_own_values_and_fine_tuning_goes_on_from_the_last(two_stages):
    first, later, tuning = (run.recipe for run in (run_of("random"), run_of("expert", 1), run_of("expert")))
    assert (first.gifts, later.gifts, tuning.gifts) == (two_stages.gifts, 0.5, 0.5)
    assert later.rate == first.rate


def test_a_stage_keeps_what_the_one_before_it_changed(two_stages):
    third = two_stages.model_copy(update={"later_stages": [*two_stages.later_stages, {"games": 400}]}).stage(2)
    assert (third.games, third.gifts, third.rate) == (400, 0.5, two_stages.rate)


def test_a_later_stage_goes_through_whole_spans_and_meets_other_rules_and_many_gifts(two_stages):
    training, rng = SelfPlay(run_of("expert", 1)), np.random.default_rng(0)
    played = [training.league.self_play(rng, 64, 0, 0.5) for _ in range(8)]
    assert training.last_share == 1
    assert len({tables.board.setup.rules_digest for tables in played}) > 1
    assert max(len(set(tables.arms) - {()}) for tables in played) == 3


@pytest.mark.slow
def test_an_expert_is_made_stage_by_stage_and_a_finished_stage_is_kept(two_stages, monkeypatch, tmp_path):
    monkeypatch.setattr(rebuild_experts, "WORK", tmp_path)
    made = rebuild_experts._train(RR, "expert-b")
    assert "500 games from seed 2" in made.read_text("utf-8")
    first = tmp_path / RR / "stage-1" / made.name
    whole, begun = (load_profile(get_game(RR), path).network.weights for path in (made, first))
    assert whole != begun
    written = first.stat().st_mtime_ns
    for path in list(made.parent.iterdir()):
        path.unlink()
    assert load_profile(get_game(RR), rebuild_experts._train(RR, "expert-b")).network.weights == whole
    assert first.stat().st_mtime_ns == written
