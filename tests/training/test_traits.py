"""A network of today's format knows a component by what it does, and a move by what it leads to."""

from functools import cache

import numpy as np
import polars as pl
import pytest

from benchmarks.strangers import renamed
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.bots.trace import new_trace
from simcore.games import SHIPPED
from simcore.simulation.batch import play_batch
from simcore.simulation.networks import encoding_for, pack_bots
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables, tables_of
from simcore.training.boards import random_rules
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

RR = "russian-railroads"


@cache
def untrained(game):
    """With noise for weights, so that every trait counts."""
    setup = make_setup(game, bots="random")
    training = SelfPlay(TrainingRun([setup], Profile(name="random"), 100, None, 1))
    training.learner.layers[2] += np.random.default_rng(0).normal(0, 0.03, training.learner.layers[2].shape)
    training.learner.met[:] = True
    return training.bot().model_copy(update={"name": "untrained"})


@pytest.mark.parametrize("game", SHIPPED)
def test_with_every_id_renamed_it_plays_the_same_games(game):
    usual = make_setup(game, bots=untrained(game))
    other = make_setup(game, bots=untrained(game), rules=renamed(usual.rules))
    assert np.array_equal(play_batch(usual, 1, np.arange(8)).scores, play_batch(other, 1, np.arange(8)).scores)


@pytest.mark.parametrize("game", SHIPPED)
def test_with_the_rows_reordered_too_it_has_the_same_rows_of_weights(game):
    def rows(rules):
        encoding = encoding_for(make_setup(game, bots="random", rules=rules), 2)
        layers = untrained(game).network.weights.layers_for(encoding.inputs, encoding.heads)
        return [sorted(map(bytes, layer)) for layer in layers]

    rules = make_setup(game, bots="random").rules
    assert rows(rules) == rows(renamed(rules, -1))


def test_it_reads_the_rules_values():
    def bias(**overrides):
        return encoding_for(make_setup(RR, bots="random", overrides=overrides), 2).inputs[0]

    assert dict(bias(engineer_majority=[80, 20]).items() - bias().items()) == {"rules with majority 0": 2}


@pytest.mark.parametrize("game", SHIPPED)
def test_it_plays_under_random_rules_which_pass_the_check_and_differ(game):
    usual = make_setup(game, bots="random")
    tables = [
        make_setup(game, players=usual.game.player_counts[seed % 3], bots=untrained(game), rules=rules)
        for seed, rules in enumerate(random_rules(usual.game, usual.rules, str(seed)) for seed in range(12))
    ]
    assert len({table.rules_digest for table in [usual, *tables]}) == 13
    for table in tables:
        assert not list(table.rules.problems())
        assert play_tables(table, 1, 0, 3, ["rounds"])["rounds"].height == 3 * table.players * table.rounds


def traced(setup, games):
    """The moves that had a choice, and each one's terms by the name of their head."""
    (profiles, networks), trace = pack_bots(setup, setup.bots[:1]), new_trace()
    profiles["learning"], lineups = 1, np.zeros((games, setup.players))
    batch = play_batch(
        setup, 1, np.arange(games), ["moves"], profiles=profiles, networks=networks, lineups=lineups, trace=trace
    )
    steps, heads = trace.steps[: trace.step_count], encoding_for(setup, 2).heads
    terms = np.split(trace.terms, steps["terms_end"])[:-1]
    chosen = [
        {next(iter(heads[head]), ""): amount for move, head, amount in own.tolist() if move == step["chosen"]}
        for step, own in zip(steps, terms, strict=True)
    ]
    return tables_of(setup, batch, ["moves"])["moves"].filter(pl.col("offered").list.len() > 1), chosen, steps


def test_the_gain_of_a_new_space_is_its_points_and_that_of_a_card_what_it_pays_now():
    new = {
        "spaces.prize": {"add": True, "workers": 1, "effect": "5 point per worker + 10 point"},
        "end_bonuses.flat.points": 37,
        "spaces.roubles.effect": "end_bonus",
    }
    _, chosen, _ = traced(make_setup(RR, bots=untrained(RR), overrides=new), 12)
    on_the_space = {facts["fact gain"] for facts in chosen if "choice action with may point" in facts}
    assert 3.5 in on_the_space
    assert on_the_space <= {3.5, 4.0, 4.5, 5.0}
    assert {round(facts["fact card_points"], 6) for facts in chosen if "choice end_bonus with flat" in facts} == {3.7}


def test_in_dynasties_no_move_is_hidden_from_it():
    def shown(bot):
        moves, _, steps = traced(make_setup("dynasties", bots=bot), 2)
        return steps["logits_end"][-1] / moves.filter(pl.col("decision") != "use_die")["offered"].list.len().sum()

    assert shown(untrained("dynasties")) >= 1
    assert load_profile(make_setup("dynasties").game, "standard-b").plans == untrained("dynasties").plans
