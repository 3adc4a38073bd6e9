"""The examples in docs/data.md and docs/api.md, run as they are written, on fewer games."""

import re
import shlex
from pathlib import Path

import polars as pl
import pytest
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.games import GAMES

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_recipes_agree_with_win_rates(tmp_path, monkeypatch):
    here = tmp_path / "seat=1"  # which readers are apt to take for a column
    here.mkdir()
    monkeypatch.chdir(here)
    for command in "".join(blocks("data.md", "sh")).splitlines():
        result = CliRunner().invoke(app, shlex.split(command.replace("20000", "250"))[1:])
        assert result.exit_code == 0, result.output
    run = simcore.open_run("data/runs/example")
    expected = {"by_seat": run.win_rates(), "by_card": run.win_rates("item", table="items", where="kind = 'end_bonus'")}
    recipes = blocks("data.md", "python")
    assert len(recipes) == 3
    for recipe in recipes:
        exec(recipe.replace("data/runs", f"{here.as_posix()}/data/runs"), found := {})
        for name, rates in expected.items():
            assert list(found[name]["win_rate"]) == pytest.approx(rates["win_rate"].to_list())


def test_the_api_page_runs_and_names_all_that_is_public(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec("\n".join(blocks("api.md", "python")).replace("2_000", "60"), found := {})
    assert found["run"].to_pandas("seats").shape[0] == 240
    page = (DOCS / "api.md").read_text("utf-8")
    assert [name for name in simcore.__all__ if f"`{name}" not in page or not getattr(simcore, name)] == []


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_documented_columns_and_plain_types(play, game):
    run = play(
        3,
        game=game,
        tables="games,rounds,items,moves",
        interventions=simcore.ban(seat=1, decision="action", choice="pass"),
    )
    sections = re.findall(r"### `(\w+)`.*?\n\n(.*?)\n\n", (DOCS / "data.md").read_text("utf-8"), re.DOTALL)
    assert {table for table, _ in sections} == set(run.tables)
    for table, text in sections:
        schema = run.table(table).collect_schema()
        assert {name for row in text.splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[1])} <= set(schema)
        assert all(
            kind in (pl.Int64, pl.Float64, pl.String, pl.Boolean, pl.List(pl.String)) for kind in schema.values()
        )
