from dataclasses import replace

import pytest

from simcore import InputError
from simcore.experiments.ladder import ladder, table_games
from simcore.games import GAMES
from simcore.simulation.setup import make_setup


@pytest.mark.parametrize("game", GAMES)
def test_each_bot_meets_a_field_of_the_other_from_every_seat(game):
    found = ladder(game, bots=["random", "standard"], games=60)
    assert found.table.select("bot", "field", "games").rows() == [
        ("random", "standard", 60),
        ("standard", "random", 60),
    ]
    assert found.table["high"][0] < 0.25 < found.table["low"][1]
    lone = found.runs["standard", "random"].seats.filter(bot="standard").collect()
    assert (lone.height, set(lone["seat"])) == (60, {1, 2, 3, 4})
    assert found.ratings["bot"].to_list() == ["standard", "random"]
    assert found.ratings["rating"][0] == 0 > found.ratings["high"][1]


def test_searching_seats_share_a_smaller_number_of_games():
    alone = make_setup("russian-railroads", bots=["search", "standard", "standard", "standard"])
    search, standard = alone.bots[:2]
    assert table_games(alone, 4000, 40) == 40
    assert table_games(replace(alone, bots=(standard, search, search, search)), 4000, 40) == 14
    assert table_games(replace(alone, bots=(standard,) * 4), 4000, 40) == 4000


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": ["standard"]}, "at least two"),
        ({"bots": ["random", "random"]}, "Two bots are called 'random'"),
        ({"bots": ["random", "standrad"]}, "Did you mean 'standard'"),
        ({"bots": ["random", "standard"], "search_games": 0}, "search games must be"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        ladder("russian-railroads", **arguments)
