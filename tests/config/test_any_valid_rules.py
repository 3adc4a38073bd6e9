"""No rules that pass the check may crash or hang an engine. The tests run with bounds checks on."""

import random
from pathlib import Path

import polars as pl
import pytest

from simcore.config.export import export_rules
from simcore.config.load import load_rules
from simcore.games import GAMES, get_game
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.config.random_variants import check_variant, play_guarded, railroads_house_rules, random_variant


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    play_tables(make_setup(request.param, bots="random"), 0, 0, 1)  # compiling is no hang
    return get_game(request.param)


@pytest.mark.filterwarnings("ignore:The rows of")
@pytest.mark.parametrize("seed", [*range(9), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(9, 30))])
def test_a_random_valid_variant_is_played_to_its_end_and_exported(game, seed, tmp_path):
    rules = random_variant(game, seed)
    check_variant(game, rules, game.player_counts[seed % len(game.player_counts)], seed)
    export_rules(rules, game.folder, tmp_path)
    assert load_rules(game.schema, game.folder, tmp_path) == rules


@pytest.mark.parametrize("seed", [*range(6), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(6, 60))])
def test_random_railroads_effects_are_played_to_the_end_by_every_bot_and_exported(seed, tmp_path):
    game = get_game("russian-railroads")
    play_tables(make_setup(game.name, bots="random"), 0, 0, 1)
    rules = railroads_house_rules(game, seed)
    check_variant(game, rules, game.player_counts[seed % 3], seed)
    moves = play_guarded(make_setup(game.name, bots="expert", rules=rules), seed, 10)["moves"]
    assert "option" in moves["decision"]
    export_rules(rules, game.folder, tmp_path)
    assert load_rules(game.schema, game.folder, tmp_path) == rules


@pytest.mark.parametrize("seed", range(4))
def test_a_random_variant_of_a_typed_in_box_is_played_to_its_end(seed):
    game = get_game("dynasties")
    play_tables(make_setup(game.name, bots="random"), 0, 0, 1)
    rules = random_variant(game, seed, Path(__file__).parents[1] / "fixtures" / "typed-in-dynasties")
    check_variant(game, rules, game.player_counts[seed % 3], seed)


@pytest.mark.parametrize("seed", range(4))
def test_any_mixture_of_old_and_corrected_railroads_values_keeps_the_supply_of_doublers(seed):
    switches = ("repeat_any_piece", "repeat_shared_space", "repeat_black_step", "majority_needs_engineer")
    dice, supply = random.Random(seed), (0, 1, 3, 7)[seed]
    overrides = {"doubler_supply": supply, **{name: dice.random() < 0.5 for name in switches}}
    setup = make_setup("russian-railroads", bots=["standard", "transsib", "random", "random"], overrides=overrides)
    rounds = play_tables(setup, seed, 0, 10, ("rounds",))["rounds"]
    assert rounds.group_by("game", "round").agg(pl.col("doublers").sum())["doublers"].max() == supply
