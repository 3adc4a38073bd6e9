"""What simcore 0.1 stored still opens, and still means the game that it meant."""

import os
import shutil
from pathlib import Path

import pytest

import simcore
from simcore.bots.files import load_profile
from simcore.config.changes import changes, same_game
from simcore.config.export import export_rules
from simcore.config.origins import assumed_keys
from simcore.errors import InputError
from simcore.games import get_game
from simcore.runs.setup import game_rules, make_setup
from simcore.runs.tables import play_tables

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
RAILROADS = get_game("russian-railroads")
TABLES = ("games", "seats", "rounds", "items", "moves")
RUN = {"seed": 3, "bots": ["standard", "standard", "novice", "random"], "tables": TABLES, "jobs": 1, "progress": False}
OLD_RULES = r"simcore 0\.1.* old rules.*doubler_supply = 60 \(now 20\)"
pytestmark = pytest.mark.filterwarnings("ignore:.*simcore 0.1")


@pytest.fixture(params=["russian-railroads", "dynasties"])
def game(request):
    return get_game(request.param)


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    return tmp_path


def copied(game, name, to):
    return shutil.copytree(RELEASE / game.name / name, to)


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


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("rules", [None, "version-0.1"])
def test_its_command_extends_a_run_under_the_old_rules(game, data, named, rules):
    folder = copied(game, "run", data / f"{game.name}-0123456789ab")
    for games in (7, 8):
        run = simcore.simulate(game.name, games=games, rules=rules, out=folder if named else None, **RUN)
    old = play_tables(make_setup(game.name, bots=RUN["bots"], rules="version-0.1"), 3, 0, 8, TABLES)
    assert run.path == folder
    assert all(old[table].equals(run.table(table).collect()) for table in TABLES)


def test_it_says_that_the_rules_are_the_old_ones(data):
    with pytest.warns(UserWarning, match=OLD_RULES):
        simcore.simulate(RAILROADS.name, games=6, out=copied(RAILROADS, "run", data / "run"), **RUN)


NOW_THE_DEFAULT = {"factories.factory_7.effect": "2 any"}


@pytest.mark.parametrize(
    "change", [{"seat_handicap.2": 5}, {"repeat_any_piece": False}, {"doubler_supply": 20}, NOW_THE_DEFAULT]
)
def test_another_command_leaves_an_old_run_alone(data, change):
    folder = copied(RAILROADS, "run", data / "russian-railroads-0123456789ab")
    with pytest.raises(InputError, match="holds another run"):
        simcore.simulate(RAILROADS.name, games=7, overrides=change, out=folder, **RUN)
    run = simcore.simulate(RAILROADS.name, games=1, overrides=change, **RUN)
    assert (run.path != folder, run.setup.rules.doubler_supply) == (True, 20)


def compared(change, **how):
    how |= {"games": 4, "seed": 3, "players": 2, "bots": "random", "jobs": 1, "progress": False}
    comparison = simcore.compare(RAILROADS.name, overrides=change, **how)
    return comparison.baseline.setup.rules, comparison.variant.setup.rules


@pytest.mark.parametrize(
    ("finished", "change"), [(True, NOW_THE_DEFAULT), (False, NOW_THE_DEFAULT), (False, {"seat_handicap.2": 5})]
)
def test_both_arms_of_a_comparison_go_on_under_the_old_rules(data, finished, change):
    folder = copied(RAILROADS, "comparison", data / "out")
    if not finished:
        shutil.rmtree(folder / "variant")
    for _ in range(2):
        with pytest.warns(UserWarning, match=OLD_RULES):
            baseline, variant = compared(change, out=folder)
        assert is_old(baseline)
        assert is_old(variant, **change)


def test_an_old_arm_is_not_joined_by_one_that_sets_a_new_value(data):
    copied(RAILROADS, "comparison/baseline", data / "out" / "baseline")
    with pytest.raises(InputError, match="holds another run"):
        compared({"repeat_any_piece": False}, out=data / "out")


def test_an_old_run_is_never_compared_with_a_new_one(data):
    copied(RAILROADS, "comparison/baseline", data / "russian-railroads-0123456789ab")
    assert same_game(compared({"seat_handicap.2": 5})[0], game_rules(RAILROADS))


@pytest.mark.parametrize("newest", ["baseline", "variant"])
def test_a_comparison_without_a_named_folder_finds_both_old_arms(data, newest):
    for arm, name in (("baseline", "0123456789ab"), ("variant", "ba9876543210")):
        folder = copied(RAILROADS, f"comparison/{arm}", data / f"russian-railroads-{name}")
        os.utime(folder, (0, 1e9 + (arm == newest)))
    baseline, variant = compared(NOW_THE_DEFAULT)
    assert is_old(baseline)
    assert is_old(variant, **NOW_THE_DEFAULT)


def test_a_plain_run_does_not_take_up_an_old_variant(data):
    copied(RAILROADS, "comparison/variant", data / "russian-railroads-0123456789ab")
    run = simcore.simulate(RAILROADS.name, games=1, seed=3, players=2, bots="random", jobs=1, progress=False)
    assert run.setup.rule_changes == []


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
