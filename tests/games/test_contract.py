"""What every game in the registry must do."""

import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from polars.testing import assert_frame_equal

from simcore.bots.files import bot_names, load_profile
from simcore.games import GAMES, SHIPPED, get_game
from simcore.simulation.batch import play_batch
from simcore.simulation.setup import make_setup, restore_setup
from simcore.simulation.tables import TABLES, play_tables, tables_of
from tests.games.playthroughs import record
from tests.games.uncompiled import mixed_table, one_game

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "simcore"
COUNT = 60

COLUMNS = {
    "games": "game margin",
    "seats": "game seat bot score rank win opening_plan plan points_handicap",
    "rounds": "game round seat score plan",
    "items": "game seat round kind item points",
    "moves": "game round turn seat decision choice offered",
}
OWN_COLUMNS = {
    "russian-railroads": {
        "games": "engineer_row_1 removed_card_1",
        "seats": "start_bonus engineers top_engineer points_majority points_end_bonus",
        "rounds": "income turn_order workers roubles engineers doublers industry_1 industry_2 revalued kiev_medal "
        + " ".join(
            f"{line}_{part}"
            for line in ("transsib", "petersburg", "kiev")
            for part in ("black", "gray", "brown", "natural", "white", "reach")
        ),
    },
    "dynasties": {
        "games": "britain_tile france_tile spain_tile empire_tile",
        "seats": "goods points_majority points_crowns points_cards britain_presence france_presence spain_presence "
        "empire_presence britain_majority france_majority spain_majority empire_majority",
        "rounds": "britain_presence france_presence spain_presence empire_presence singles married",
        "items": "played_round",
    },
}
NAMES = {"bot", "opening_plan", "plan", "kind", "item", "decision", "choice", "start_bonus"}

each_game = pytest.mark.parametrize("game", GAMES)
each_table_size = pytest.mark.parametrize(
    ("game", "players"), [(game, players) for game in GAMES for players in get_game(game).player_counts]
)


@cache
def played(game, players=None):
    players = players or get_game(game).default_players
    setup = make_setup(game, bots=["random", *["standard"] * (players - 1)])
    return setup, play_tables(setup, 0, 0, COUNT, TABLES)


def python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@each_game
def test_the_tables_have_their_columns_with_wide_integers_and_names_as_names(game):
    setup, tables = played(game)
    for table, common in COLUMNS.items():
        schema = tables[table].schema
        assert {*common.split(), *OWN_COLUMNS.get(game, {}).get(table, "").split()} <= set(schema)
        for column, kind in schema.items():
            special = {"win": pl.Float64, "offered": pl.List(pl.String)} | dict.fromkeys(NAMES, pl.String)
            assert kind in ([special[column]] if column in special else [pl.Int64, pl.String, pl.Boolean]), column
            if kind == pl.Int64:
                assert (tables[table][column].abs().max() or 0) < 10_000, f"{column} shows a marker for no value"
    assert set(tables["seats"]["plan"].drop_nulls()) <= set(setup.game.plans)


@each_table_size
def test_points_add_up_and_ranks_follow_them(game, players):
    setup, tables = played(game, players)
    seats = tables["seats"]
    assert seats.select("game", "seat").rows() == [(n, seat) for n in range(COUNT) for seat in range(1, players + 1)]
    assert seats.select((pl.sum_horizontal("^points_.*$") == pl.col("score")).all()).item()
    for (number,), rows in seats.group_by("game"):
        scores = rows.sort("rank")["score"].to_list()
        assert scores == sorted(scores, reverse=True)
        assert tables["games"]["margin"][number] == scores[0] - scores[1]
        winners = (rows["rank"] == 1).sum()
        assert rows["win"].to_list() == [(rank == 1) / winners for rank in rows["rank"]]
    keys = tables["rounds"].select("game", "round", "seat")
    assert keys.n_unique() == keys.height == COUNT * setup.rounds * players
    for table in ("rounds", "items", "moves"):
        assert tables[table]["round"].is_between(1, setup.rounds).all()
        assert tables[table]["seat"].is_between(1, players).all()


@each_table_size
def test_each_move_was_on_offer(game, players):
    moves = played(game, players)[1]["moves"]
    assert moves["game"].n_unique() == COUNT
    assert moves.select(pl.col("offered").list.contains(pl.col("choice")).all()).item()
    assert (moves["offered"].list.n_unique() == moves["offered"].list.len()).all()
    assert moves.select((pl.col("turn").diff().over("game") >= 0).all()).item()


@each_game
def test_a_game_depends_on_its_seed_and_number_alone(game):
    setup, tables = played(game)
    restored = restore_setup(json.loads(json.dumps(setup.describe())))
    picked = tables_of(restored, play_batch(restored, 0, np.array([41, 3, 17]), TABLES), TABLES)
    for name, frame in picked.items():
        assert_frame_equal(frame, pl.concat(tables[name].filter(game=number) for number in (41, 3, 17)))
    assert_frame_equal(play_tables(setup, 0, 0, COUNT, ["seats"])["seats"], tables["seats"])
    assert not play_tables(setup, 1, 0, COUNT, ["seats"])["seats"].equals(tables["seats"])


@each_game
def test_other_bots_meet_the_same_deal(game):
    deals = play_tables(make_setup(game, bots="random"), 0, 0, COUNT, ["games"])["games"].drop("margin")
    assert_frame_equal(deals, played(game)[1]["games"].drop("margin"))
    assert deals.drop("game").n_unique() > COUNT / 2


@each_game
def test_bots_are_dealt_to_seats_unless_these_are_fixed(game):
    setup, tables = played(game)
    assert set(tables["seats"].filter(bot="random")["seat"]) == set(range(1, setup.players + 1))
    fixed = make_setup(game, bots=setup.bots, fixed_seats=True)
    assert set(play_tables(fixed, 0, 0, 10)["seats"].filter(bot="random")["seat"]) == {1}


@each_game
def test_every_choice_has_its_own_name_and_words(game):
    setup = make_setup(game)
    for names in setup.vocabulary.items.values():
        assert len(set(names)) == len(names)
    for decision, choices in setup.vocabulary.choices.items():
        words = [setup.game.narrate(setup.rules, decision, choice) for choice in choices]
        assert len(set(choices)) == len(choices)
        assert all(told.strip() and "{" not in told for told in words), decision


@each_game
def test_a_seats_board_is_drawn_from_its_rows(game):
    (setup, tables), pictures = played(game), set()
    for seat in (1, 2):
        figure = Figure(figsize=(6, 3), dpi=50)
        rows = [tables[name].filter(game=0, seat=seat).row(-1, named=True) for name in ("seats", "rounds")]
        setup.game.draw_board(figure.add_subplot(), setup.rules, *rows)
        pictures.add(FigureCanvasAgg(figure).print_to_buffer()[0])
    assert len(pictures) == 2


def each_bot_against_random(game):
    """Each shipped bot's lead over the best of the random players, in a few games."""
    leads, found = {}, get_game(game)
    for name in bot_names(found):
        bot = load_profile(found, name)
        if searches := bot.skill.search_budget > 0:
            bot = bot.model_copy(update={"skill": bot.skill.model_copy(update={"search_budget": 4})})
        setup = make_setup(game, bots=[bot, *["random"] * (found.default_players - 1)], fixed_seats=True)
        scores = play_batch(setup, 0, np.arange(3 if searches else 30)).scores
        leads[name] = (scores[:, 0] - scores[:, 1:].max(axis=1)).tolist()
    return leads


@each_game
def test_every_shipped_bot_beats_random_and_plays_alike_from_the_cache_in_a_second_process(game):
    leads = each_bot_against_random(game)
    assert {"random", "novice", "standard", "standard-b", "search", *get_game(game).plans} <= set(leads)
    assert [name for name, lead in leads.items() if np.mean(lead) <= 0] == ["random"]
    program = (
        "import json; from tests.games.test_contract import each_bot_against_random as leads, get_game;"
        f"print(json.dumps([leads({game!r}), get_game({game!r}).play.cache_hit]))"
    )
    assert python("-c", program) == [leads, True]


@each_game
@pytest.mark.slow
def test_with_the_jit_off_the_game_is_the_same_and_no_bot_peeks(game):
    twin = python("-m", "tests.games.uncompiled", game, NUMBA_DISABLE_JIT="1")
    assert twin["faults"] == {}
    assert twin["checked"]["search does not peek"] > 0
    assert twin["checked"]["master does not peek"] > 4
    assert twin["checked"]["a kept view is as a fresh one"] > 20
    assert twin["checked"]["features and choices do not peek"] > 20
    assert twin["checked"]["redeals that changed something"] > 20
    assert twin["tables"] == one_game(mixed_table(game))


@each_game
def test_the_recorded_playthrough_is_still_played(game):
    recorded = (record.FOLDER / f"{game}.txt").read_text("utf-8")
    assert record.playthrough(game).splitlines() == recorded.splitlines(), record.__doc__


@pytest.mark.parametrize("game", [*SHIPPED, "beachcombers"])
def test_the_shared_layers_name_no_game(game):
    name = re.compile(game.replace("-", "[-_ ]"), re.IGNORECASE)
    naming = {
        path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py") if name.search(path.read_text("utf-8"))
    }
    assert naming - {"analysis", "reporting"} == ({"games"} if game in SHIPPED else set())
