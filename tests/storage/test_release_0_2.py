"""What simcore 0.2 stored still opens whole, and still plays the games that it played."""

import hashlib
import json
import runpy
import shutil
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

import simcore
from simcore.bots.files import load_profile
from simcore.cli import app
from simcore.games import get_game
from simcore.reporting.build import _findings_in

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.2"
RAILROADS = RELEASE / "russian-railroads"
OUTCOMES = json.loads((RELEASE / "outcomes.json").read_text("utf-8"))
RELEASED_BOTS = json.loads((RELEASE / "bots.json").read_text("utf-8"))
TABLES = ("games", "seats", "rounds", "items", "moves")
GAME_COUNTS = {"dynasties": 3, "russian-railroads": 4}


def simulate(game, **settings):
    """As the stored run was made."""
    if game == "dynasties":
        settings |= {"interventions": simcore.ban(seat=1, decision="action", choice="pass", round=1)}
        settings.setdefault("bots", "old-expert")
    else:
        settings |= {"bots": "standard", "start": RAILROADS / "positions" / "seeded.toml"}
    return simcore.simulate(game, seed=3, tables=TABLES, jobs=1, progress=False, **settings)


def stored(game):
    parts = (RELEASE / game / "run").glob("*/part-000000.parquet")
    return {part.parent.name: pl.read_parquet(part) for part in parts}


@pytest.mark.parametrize("game", GAME_COUNTS)
def test_a_run_opens_whole_and_replays(game, tmp_path):
    run, tables = simcore.open_run(shutil.copytree(RELEASE / game / "run", tmp_path / "run")), stored(game)
    assert run.game_count == GAME_COUNTS[game]
    assert set(run.tables) == set(tables) >= set(TABLES)
    assert all(run.table(name).collect().equals(table) for name, table in tables.items())
    for number in range(run.game_count):
        assert run.replay(number).position().scores == tables["seats"].filter(game=number)["score"].to_list()


@pytest.mark.parametrize("game", GAME_COUNTS)
def test_a_run_is_extended_to_the_games_of_a_new_one(game, tmp_path):
    count = GAME_COUNTS[game]
    extended = simulate(game, games=count + 1, out=shutil.copytree(RELEASE / game / "run", tmp_path / "run"))
    new = simulate(game, games=count + 1, out=tmp_path / "new")
    assert extended.game_count == count + 1
    for name, table in stored(game).items():
        renamed = new.table(name).with_columns(pl.col("^bot$").replace("old-expert", "expert")).collect()
        assert extended.table(name).collect().equals(renamed), name
        assert renamed.filter(pl.col("game") < count).equals(table), name


def test_a_run_of_the_earlier_experts_says_how_to_go_on(tmp_path):
    folder = shutil.copytree(RELEASE / "dynasties" / "run", tmp_path / "run")
    with pytest.raises(simcore.InputError, match=r"To resume it, give --bots old-expert$"):
        simulate("dynasties", games=4, bots="expert-b", out=folder)


@pytest.mark.parametrize("game", GAME_COUNTS)
@pytest.mark.parametrize("base", ["expert", "expert-b", "expert-c", "master"])
def test_a_profile_that_is_based_on_an_expert_keeps_that_network(game, base, tmp_path):
    def bot(heading):
        (tmp_path / "mine.toml").write_text(f'{heading}based_on = "{base}"\n')
        return load_profile(get_game(game), tmp_path / "mine.toml").model_copy(update={"name": base})

    stored = json.dumps(bot("format = 1\n").model_dump(), sort_keys=True)
    assert hashlib.sha256(stored.encode()).hexdigest()[:16] == RELEASED_BOTS[game][base]
    assert bot("format = 2\n") == bot("") == load_profile(get_game(game), base)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name", OUTCOMES)
def test_rules_profiles_and_positions_give_the_same_games(name):
    assert runpy.run_path(str(RELEASE / "outcomes.py"))["outcome"](name) == OUTCOMES[name]


def test_an_export_differs_from_the_default_by_its_edit_alone():
    (change,) = simcore.new_game(RAILROADS.name, rules=RAILROADS / "export").setup.rule_changes
    assert change.startswith('factories.factory_4.effect = "3 doubler')


@pytest.mark.parametrize("name", ["autosave", "evening"])
def test_a_save_of_the_page_opens_with_its_seat_and_rivals(name, tmp_path, monkeypatch):
    folder, served = shutil.copytree(RAILROADS / "saves", tmp_path / "saves"), []
    monkeypatch.setattr("simcore.web.server.serve", lambda site, *_: served.append(site))
    flags = ["--position", str(folder / f"{name}.toml"), "--saves", str(folder)]
    done = CliRunner().invoke(app, ["play", RAILROADS.name, *flags])
    assert done.exit_code == 0, done.output
    assert served[0].match.players == ["Seat 1 (novice)", "Seat 2 (you)", "Seat 3 (standard)"]
    assert len(served[0].match.position.history) == OUTCOMES[f"{RAILROADS.name}/saves/{name}.toml"][0]


def test_findings_are_read_whole():
    stored = json.loads((RELEASE / "reports" / "start-bonus" / "findings.json").read_text("utf-8"))
    read = dict(_findings_in(RELEASE / "reports"))["start-bonus"]
    assert [read[key] for key in ("title", "runs", "command")] == [stored[key] for key in ("title", "runs", "command")]
    for new, old in zip(read["findings"], stored["findings"], strict=True):
        assert new.items() >= {key: value for key, value in old.items() if value != []}.items()


@pytest.mark.parametrize(
    ("game", "scores"),
    [
        ("russian-railroads", [489, 487, 452, 405, 457, 445, 410, 478]),
        ("dynasties", [87, 117, 92, 98, 65, 102, 85, 67]),
    ],
)
def test_the_old_master_searches_as_it_did(game, scores, tmp_path):
    """The scores are those of `master` at 7cf4afb."""
    run = simcore.simulate(game, bots="old-master", games=2, seed=5, jobs=1, progress=False, out=tmp_path)
    assert run.seats.collect().sort("game", "seat")["score"].to_list() == scores
