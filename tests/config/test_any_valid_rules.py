"""No rules that pass the check may crash or hang an engine. The tests run with bounds checks on."""

import pytest

from simcore.config.export import export_rules
from simcore.config.load import load_rules
from simcore.games import GAMES, get_game
from simcore.runs.setup import make_setup
from simcore.runs.tables import play_tables
from tests.config.random_variants import check_variant, random_variant


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    play_tables(make_setup(request.param, bots="random"), 0, 0, 1)  # compiling is no hang
    return get_game(request.param)


@pytest.mark.filterwarnings("ignore:The rows of")
@pytest.mark.parametrize("seed", range(30))
def test_a_random_valid_variant_is_played_to_its_end_and_exported(game, seed, tmp_path):
    rules = random_variant(game, seed)
    check_variant(game, rules, game.player_counts[seed % len(game.player_counts)], seed)
    export_rules(rules, game.folder, tmp_path)
    assert load_rules(game.schema, game.folder, tmp_path) == rules
