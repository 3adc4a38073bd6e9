"""What simcore 0.1 stored still opens, and still means the game that it meant."""

import shutil
from pathlib import Path

import pytest

import simcore
from simcore.bots.files import load_profile
from simcore.config.changes import changes
from simcore.config.export import export_rules
from simcore.config.origins import assumed_keys
from simcore.errors import InputError
from simcore.games import get_game
from simcore.simulation.setup import game_rules, make_setup
from simcore.simulation.tables import play_tables

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
RAILROADS = get_game("russian-railroads")
TABLES = ("games", "seats", "rounds", "items", "moves")
RUN = {"seed": 3, "bots": ["standard", "standard", "novice", "random"], "tables": TABLES, "jobs": 1, "progress": False}
OLD_RULES = r"simcore 0\.1.* old rules.*doubler_supply = 60 \(now 20\)"
pytestmark = pytest.mark.filterwarnings("ignore:.*simcore 0.1")


@pytest.fixture(params=["russian-railroads", "dynasties"])
def game(request):
    return get_game(request.param)


def copied(game, name, to):
    return shutil.copytree(RELEASE / game.name / name, to)


def same_game(one, other):
    return not changes(one, other)


def is_old(rules, **overrides):
    return same_game(rules, game_rules(RAILROADS, "version-0.1", overrides))


@pytest.mark.parametrize(
    "folder", [RELEASE / "russian-railroads/run", RELEASE / "dynasties/run", RELEASE.parents[1] / "runs/format-1"]
)
def test_a_run_replays_move_for_move(folder):
    run = simcore.open_run(folder)
    assert "Round 1" in str(run.replay(1))
    for table, again in play_tables(run.setup, run.seed, 0, run.game_count, run.tables).items():
        assert again.equals(run.table(table).collect()), table


def test_a_run_is_extended_under_the_old_rules_by_name(game, tmp_path):
    folder = copied(game, "run", tmp_path / "run")
    for games in (7, 8):
        run = simcore.simulate(game.name, games=games, rules="version-0.1", out=folder, **RUN)
    old = play_tables(make_setup(game.name, bots=RUN["bots"], rules="version-0.1"), 3, 0, 8, TABLES)
    assert all(old[table].equals(run.table(table).collect()) for table in TABLES)
    assert game is not RAILROADS or is_old(run.setup.rules)


def test_todays_rules_leave_an_old_run_alone(tmp_path):
    folder = copied(RAILROADS, "run", tmp_path / "run")
    with pytest.raises(InputError, match=r"(?s)holds another run.*doubler_supply: 60 in the folder, 20 now"):
        simcore.simulate(RAILROADS.name, games=7, out=folder, **RUN)
    assert simcore.open_run(folder).game_count == 6


def test_a_comparison_is_extended_under_the_old_rules_by_name(tmp_path):
    change, folder = {"factories.factory_7.effect": "2 any"}, copied(RAILROADS, "comparison", tmp_path / "out")
    how = {"games": 4, "seed": 3, "players": 2, "bots": "random", "jobs": 1, "progress": False}
    comparison = simcore.compare(RAILROADS.name, shared_rules="version-0.1", overrides=change, out=folder, **how)
    assert is_old(comparison.baseline.setup.rules)
    assert is_old(comparison.variant.setup.rules, **change)


@pytest.mark.parametrize("named", ["", "rules.toml"])
def test_an_export_keeps_the_old_game_whole(game, named, tmp_path):
    old = game_rules(game, "version-0.1")
    assert same_game(game_rules(game, RELEASE / game.name / "export" / named), old)
    rules = game_rules(game, RELEASE / game.name / "variant-export" / named)
    assert changes(old, rules) == changes(game_rules(game), game_rules(game, "no-majority"))
    export_rules(rules, game.folder, tmp_path)
    assert game_rules(game, tmp_path) == rules


def test_an_edited_export_says_that_it_is_old_and_fills_its_gaps_with_old_values(tmp_path):
    folder = copied(RAILROADS, "export", tmp_path / "mine")
    text = (folder / "factories.csv").read_text("utf-8")
    (folder / "factories.csv").write_text(text.replace("2 doubler", "3 doubler"), "utf-8")
    with pytest.warns(UserWarning, match=OLD_RULES):
        rules = game_rules(RAILROADS, folder)
    assert is_old(rules, **{"factories.factory_4.effect": "3 doublers"})
    assert "factories.factory_4.effect" not in assumed_keys(rules)
    (folder / "factories.csv").unlink()
    text = (folder / "rules.toml").read_text("utf-8")
    (folder / "rules.toml").write_text(f'based_on = "three-worker-price"\n{text}', "utf-8")
    assert is_old(game_rules(RAILROADS, folder))


def test_a_file_of_changes_follows_the_new_defaults(tmp_path):
    (tmp_path / "mine.toml").write_text('format = 1\ngame = "russian-railroads"\nengineer_majority = [30, 15]\n')
    rules = game_rules(RAILROADS, tmp_path / "mine.toml")
    assert changes(game_rules(RAILROADS), rules) == ["engineer_majority = [30, 15] (was [40, 20])"]


def test_a_profile_loads(game):
    old, standard = load_profile(game, RELEASE / game.name / "profile.toml"), load_profile(game, "standard")
    assert old.pack(game.plans, game.weights).tobytes() == standard.pack(game.plans, game.weights).tobytes()
