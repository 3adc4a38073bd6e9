"""The game in examples/, as someone would install and use it."""

import os
import runpy
import shutil
import subprocess
import tomllib
import venv
from pathlib import Path

import polars as pl
import pytest

import simcore
from simcore import games
from simcore.simulation.setup import make_setup
from simcore.web.lobby import Lobby
from simcore.web.saves import Saves
from simcore.web.site import Site

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "beachcombers"


@pytest.fixture
def registered(tmp_path, monkeypatch):
    """As installing would: the package on the path, and its entry points in a folder of metadata."""
    points = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]["entry-points"]["simcore.games"]
    lines = [f"{name} = {value}" for name, value in {**points, "misnamed": points["beachcombers"]}.items()]
    (metadata := tmp_path / "beachcombers-0.1.0.dist-info").mkdir()
    (metadata / "entry_points.txt").write_text("\n".join(["[simcore.games]", *lines]))
    for folder in (tmp_path, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(games, "GAMES", runpy.run_path(games.__file__)["GAMES"])


def test_a_game_of_only_rules_and_a_redeal_is_found_and_search_beats_random_at_it(registered):
    run = simcore.simulate("beachcombers", games=100, bots=["search", "random", "random"], progress=False)
    assert run.win_rates("bot").filter(bot="search")["low"].item() > 0.6
    assert "chooses shell cowrie" in str(run.replay(0))
    gain = simcore.compare("beachcombers", games=50, overrides={"shell_points": [2, 3, 4, 5]}, progress=False).estimates
    assert gain.filter(metric="score")["difference"].to_list() == [8, 8, 8]  # a point more for each of eight shells


def test_it_plays_on_the_page_without_a_picture(registered, tmp_path):
    site = Site(Lobby(make_setup("beachcombers")), Saves(tmp_path / "saves"), jobs=1)
    site.start({})
    while not site.match.position.over:
        choice = site.match.position.choices[0]
        assert f'name="choice" value="{choice}"' in site.game_page({})
        site.move({"choice": choice, "revision": str(site.revision)})
    site.review.join()
    assert site.review.mistakes
    assert all(f"<td>{score}</td>" in site.game_page({}) for score in site.match.position.scores)


def test_an_entry_point_must_have_its_games_name(registered):
    with pytest.raises(simcore.InputError, match="not a Game of that name"):
        games.get_game("misnamed")


@pytest.mark.slow
def test_installed_into_a_fresh_environment_it_runs_with_the_commands(tmp_path):
    venv.create(tmp_path / "env", with_pip=True, symlinks=os.name != "nt")

    def call(program, *arguments):
        command = [tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / program, *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    call("python", "-m", "pip", "install", "--no-compile", "-c", ROOT / "constraints.txt", ROOT, EXAMPLE)
    assert "random bots" in call("simcore", "run", "beachcombers", "--games", 200, "--out", "plain")
    call("simcore", "run", "beachcombers", "--games", 300, "--bots", "search,random,random", "--out", "mixed")
    call("simcore", "chart", "mixed", "--by", "bot", "--out", "bots.png")
    assert (tmp_path / "bots.png").read_bytes().startswith(b"\x89PNG")
    assert pl.read_parquet(tmp_path / "mixed" / "seats").filter(bot="search")["win"].mean() > 0.7
    assert "matters" in call("simcore", "compare", "beachcombers", "--set", "set_points=0", "--games", 500)
    shutil.rmtree(tmp_path / "env")  # it is large, and pytest keeps its folders


def test_it_has_positions_advice_and_reviews(registered, tmp_path):
    finished = simcore.new_game("beachcombers").play_bots()
    finished.at(5).save(tmp_path / "p.toml")
    position = simcore.open_position(tmp_path / "p.toml")
    assert sorted(position.advise(games=50)["choice"]) == sorted(position.choices)
    assert simcore.review(finished, games=300)["low"][0] > 0  # they played at random
    assert (
        simcore.simulate("beachcombers", start=position, games=5).replay(1).position().at(5).scores == position.scores
    )
