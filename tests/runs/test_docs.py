"""What docs/data.md says of a run's tables is true."""

import re

import polars as pl
import pytest

import simcore
from simcore.games import GAMES
from tests.helpers import ROOT, blocks, invoke


def test_the_recipes_agree_with_win_rates(tmp_path, monkeypatch):
    here = tmp_path / "seat=1"  # which readers are apt to take for a column
    here.mkdir()
    monkeypatch.chdir(here)
    invoke("run russian-railroads --games 250 --bots standard --out data/runs/example")
    run = simcore.open_run("data/runs/example")
    expected = {"by_seat": run.win_rates(), "by_card": run.win_rates("item", table="items", where="kind = 'end_bonus'")}
    recipes = blocks("data.md", "python")
    assert len(recipes) == 3
    for recipe in recipes:
        exec(recipe.replace("data/runs", f"{here.as_posix()}/data/runs"), found := {})
        for name, rates in expected.items():
            assert list(found[name]["win_rate"]) == pytest.approx(rates["win_rate"].to_list())


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_documented_columns_and_plain_types(play, game):
    run = play(
        3,
        game=game,
        tables="games,rounds,items,moves",
        interventions=simcore.ban(seat=1, decision="action", choice="pass"),
    )
    sections = re.findall(r"### `(\w+)`.*?\n\n(.*?)\n\n", (ROOT / "docs/data.md").read_text("utf-8"), re.DOTALL)
    assert {table for table, _ in sections} == set(run.tables)
    for table, text in sections:
        schema = run.table(table).collect_schema()
        assert {name for row in text.splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[1])} <= set(schema)
        assert all(
            kind in (pl.Int64, pl.Float64, pl.String, pl.Boolean, pl.List(pl.String)) for kind in schema.values()
        )
