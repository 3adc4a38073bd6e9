"""Whole games under rules that use every word: the bots, the tables, the views and saved positions."""

import re

import polars as pl
import pytest

from simcore.errors import InputError
from simcore.games.views import View
from simcore.plots.scene import Text
from simcore.positions.position import new_game, open_position
from simcore.positions.replay import Replay
from simcore.simulation.interventions import grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables
from tests.positions.typing_in import boards_of, round_starts, typed_in

GAME = "russian-railroads"
HOUSE = {
    "spaces.black_2.effect": "2 black or 1 industry + 1 rouble",
    "spaces.dividend": {"add": True, "workers": 1, "effect": "4 point per factory", "rounds": "3..5"},
    "engineers.engineer_6.effect": "1 black + 2 point per factory",
    "factories.factory_6.effect": "1 rouble or 1 any per 2 doublers",
    "tokens.track.effect": "4 any or second_marker",
    "cards.engineer.effect": "card_engineer or end_bonus - 5 point",
    "start_bonuses.doubler.effect": "1 doubler or 2 black",
    "end_bonuses.flat.counts": "roubles",
    "end_bonuses.flat.points": 4,
}


def played(bots, changes, games=60, interventions=()):
    return play_tables(make_setup(GAME, bots=bots, overrides=changes, interventions=interventions), 0, 0, games, TABLES)


@pytest.mark.parametrize("bots", ["random", "standard", "expert"])
def test_every_bot_plays_the_words_legally_and_the_points_add_up(bots):
    tables = played(bots, HOUSE)
    moves, seats, items = tables["moves"], tables["seats"], tables["items"]
    assert moves.filter(decision="option")["choice"].n_unique() >= 5
    assert moves.select(pl.col("offered").list.contains(pl.col("choice")).all()).item()
    assert set(moves.filter(pl.col("offered").list.contains("dividend"))["round"]) == {3, 4, 5}
    assert (seats.select(pl.sum_horizontal("^points_.*$")).to_series() == seats["score"]).all()
    assert items.filter(item="engineer_6")["points"].null_count() == 0


@pytest.mark.parametrize(("bots", "least"), [("standard", 0.95), ("expert", 0.75)])
@pytest.mark.parametrize(
    ("poor", "rich"),
    [("1 black", "3 black"), ("1 black", "40 point"), ("2 point", "2 rouble"), ("3 point", "5 point per worker")],
)
def test_bots_take_the_richer_option(bots, least, poor, rich):
    moves = played(bots, {"spaces.black_2.effect": f"{poor} or {rich}"}, 30)["moves"]
    chosen = moves.filter(pl.col("offered").list.len() == 2, decision="option")["choice"]
    assert (chosen == rich.replace(" ", "_")).mean() >= least


@pytest.mark.parametrize("bots", ["standard", "expert"])
def test_bots_take_a_space_sooner_the_more_it_pays(bots):
    def taken(effect):
        changes = {"spaces.dividend": {"add": True, "workers": 1, "effect": effect}}
        offers = played(bots, changes)["moves"].filter(pl.col("offered").list.contains("dividend"))
        return (offers["choice"] == "dividend").mean()

    assert taken("15 point per factory") > 1.25 * taken("1 point per factory")


@pytest.mark.parametrize("count", ["roubles", "industry_1", "kiev_gray", "petersburg_reach"])
def test_a_heuristic_bot_plays_toward_the_count_of_its_card_and_the_card_pays_for_that_column(count):
    def last_round(points):
        changes = {"end_bonuses.flat.counts": count, "end_bonuses.flat.points": points, "removed_end_bonuses": 0}
        tables = played("standard", changes, interventions=grant(seat=1, kind="end_bonus", item="flat"))
        counted = tables["rounds"].filter(seat=1, round=7)[count]
        assert (tables["items"].filter(item="flat")["points"] == points * counted).all()
        return counted.mean()

    assert last_round(25) > last_round(0) + 0.5


def test_the_page_and_the_replay_use_players_words():
    position = new_game(GAME, seed=1, overrides=HOUSE)
    view = View(position.setup.game, position.setup.rules, position.setup.packed_rules)
    assert view.explain(position.state, "doubler") == ("Doubler", "1 doubler or 2 black steps")
    position = position.play("doubler")
    assert (view.prompt(position.state), view.explain(position.state, "2_black")[0]) == ("Choose one", "2 black steps")
    panels = [panel for stack in view.scene(position.state, position.scores, 1) for panel in stack]
    shown = " ".join(shape.words for panel in panels for shape in panel.shapes if isinstance(shape, Text))
    assert "Dividend, in rounds 3 to 5: 4 points per factory" in shown
    story = str(Replay(make_setup(GAME, bots="standard", overrides=HOUSE), 0, 0))
    assert "chooses 1 industry step and 1 rouble" in story


def test_a_saved_position_keeps_the_rules_and_a_granted_option_that_is_still_open(tmp_path):
    gift = grant(seat=2, effect="1 rouble or 3 point per worker", round=2)
    replay = Replay(make_setup(GAME, bots="standard", overrides=HOUSE, interventions=gift), 0, 0)
    assert 'Seat 2 is granted, for free, "1 rouble or 3 points per worker".' in str(replay)
    assert re.search(r"Seat 2 chooses (1 rouble|3 points per worker; gains \d+ points)", str(replay))
    position = replay.position(replay.tables["interventions"]["turn"].item())
    position.save(tmp_path / "saved.toml")
    opened = open_position(tmp_path / "saved.toml")
    assert opened.state.tobytes() == position.state.tobytes()
    assert (opened.seat, opened.choices) == (2, ["granted_1", "granted_2"])
    view = View(opened.setup.game, opened.setup.rules, opened.setup.packed_rules)
    assert view.explain(opened.state, "granted_2") == ("3 points per worker", "")
    assert opened.label("granted_2") == "3 points per worker"
    assert replay.position().scores == replay.tables["seats"]["score"].to_list()


def _typed_in(position, folder):
    rules = position.to_text().partition("[rules]")[2].rpartition("#")[0]
    (path := folder / "typed.toml").write_text(f"{typed_in(boards_of(position))}\n[rules]{rules}")
    return open_position(path)


@pytest.mark.parametrize("seed", range(3))
def test_the_boards_of_such_a_game_can_be_typed_in(seed, tmp_path):
    finished = new_game(GAME, seed=seed, overrides=HOUSE).play_bots("standard")
    for position in round_starts(finished):
        assert set(_typed_in(position, tmp_path).choices) == set(position.choices)


def test_boards_are_refused_where_they_do_not_show_which_option_was_taken(tmp_path):
    changes = {"industry.step_1.effect": "1 worker or 5 point"}
    last = round_starts(new_game(GAME, seed=0, overrides=changes).play_bots("standard"))[-1]
    with pytest.raises(InputError, match="does not show whether an 'or' or a 'per' gave a worker"):
        _typed_in(last, tmp_path)
