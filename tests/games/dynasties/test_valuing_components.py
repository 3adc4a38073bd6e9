"""The heuristic bots play toward every kind of row that the box may hold."""

import polars as pl
import pytest

from simcore.simulation.interventions import grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.games.dynasties.conftest import DEFAULT_RULES, TYPED_IN

YELLOW_CARDS = make_setup("dynasties", bots="random", rules=TYPED_IN).rules.yellow_cards


def played(table, games=100, interventions=(), **changes):
    rules = type(DEFAULT_RULES).model_validate({**DEFAULT_RULES.model_dump(), **changes})
    setup = make_setup("dynasties", bots="standard", rules=rules, interventions=interventions)
    return play_tables(setup, 4, 0, games, [table])[table]


def share_taken(moves, decision, choice):
    """Where there was something else to take."""
    open_ = moves.filter(pl.col("offered").list.contains(choice), pl.col("offered").list.len() > 1, decision=decision)
    return (open_["choice"] == choice).mean()


@pytest.mark.parametrize("card", YELLOW_CARDS, ids=lambda card: card.id)
def test_a_goal_is_met_more_often_when_it_pays_well(card):
    def times_paid(points):
        row = {**card.model_dump(), "round_1": points}
        gift = grant(seat=1, kind="scoring_card", item=card.id)
        items = played("items", 400, [gift], rounds=1, green_cards_dealt=0, yellow_cards=[row])
        return items.filter(kind="scoring_card")["points"].sum() / points

    assert times_paid(40) > 1.1 * times_paid(1) + 5


def test_a_second_special_is_taken_for_what_it_brings():
    def taken(city):
        first = {"action_1": "trade", "special": "gold_place", "city": "britain-4", "gold": 1}
        cards = [{"id": f"c{n}", **first, "special_2": "gold_place", "city_2": city, "gold_2": 1} for n in range(34)]
        moves = played("moves", action_cards=cards, wreath_points=50)
        return moves.filter(turn=1, decision="field")["choice"].str.ends_with(city).sum()

    assert taken("spain-3") == 100  # a wreath
    assert taken("spain-5") < 60  # an anchor, like the first city


def test_a_fourth_action_is_used():
    names = ("prince", "princess", "personality", "trade")
    cards = [{"id": f"c{n}", **{f"action_{at}": name for at, name in enumerate(names, 1)}} for n in range(34)]
    assert share_taken(played("moves", action_cards=cards), "action", "trade") > 0.15


def test_a_faces_second_reward_counts():
    faces = [{"id": f"d{die}", "die": die, "effect": "points", "amount": 4} for die in (1, 2, 3)]
    faces[0] |= {"amount": 1, "effect_2": "points", "amount_2": 20}
    moves = played("moves", die_faces=faces).with_columns(apart=pl.col("choice").shift())
    choices = moves.filter(decision="choose_dice")
    assert choices.height > 100
    assert ((choices["apart"] == "d1") == (choices["choice"] == "one_die")).all()


def test_a_tiles_second_reward_counts():
    def book_figures(**second):
        tiles = [{"id": f"t{n}", "effect": "goods", **second} for n in range(12)]
        moves = played("moves", book_tiles=tiles).filter(round=1)
        return moves.filter(decision="book").height, share_taken(moves, "book", "use_t0")

    (drawn, used), (drawn_plain, used_plain) = book_figures(effect_2="points", amount_2=20), book_figures()
    assert drawn > 1.1 * drawn_plain
    assert used > used_plain


def test_named_arms_are_worth_what_their_country_is():
    faces = [
        {"id": f"d{die}", "die": die, "effect": "arms", "country": country}
        for die, country in enumerate(("spain", "france", "britain"), 1)
    ]
    tiles = [{"id": f"t{n}", "first": 60 * (n == 0), "second": 30 * (n == 0), "crown": 0} for n in range(4)]
    changes = {"die_faces": faces, "country_tiles": tiles, "arms_per_country": 12, "rounds": 1}
    moves = played("moves", 300, **changes).join(played("games", 300, **changes), on="game")
    first = moves.filter(pl.col("offered").list.len() == 3, decision="use_die")
    shares = [(first.filter(**{f"{country}_tile": "t0"})["choice"] == "d2").mean() for country in ("france", "spain")]
    assert shares[0] > shares[1] + 0.5


def test_an_upgrader_that_multiplies_is_sought():
    def upgraders(percent):
        return played("seats", upgrader_points=0, upgrader_percent=percent)["upgraders"].mean()

    assert upgraders(300) > upgraders(100) + 0.3
