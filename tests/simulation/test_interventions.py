import polars as pl
import pytest

from simcore import InputError, ban, force, grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables

GAMES = 60
# A choice that is often on offer, and an item that can be given, in each game.
CASES = {
    "russian-railroads": ({"decision": "action", "choice": "doubler"}, {"kind": "end_bonus", "item": "flat"}),
    "dynasties": ({"decision": "action", "choice": "trade"}, {"kind": "bonus_action", "item": "points"}),
}

pytestmark = pytest.mark.parametrize("game", CASES)


def play(game, *interventions, bots="standard"):
    return play_tables(make_setup(game, bots=bots, interventions=interventions), 5, 0, GAMES, TABLES)


def offers(moves, decision, choice):
    return moves.filter(pl.col("offered").list.contains(choice), decision=decision)


def test_a_force_takes_the_first_offer_to_that_seat_in_that_round_and_leaves_earlier_play_alone(game):
    wish = CASES[game][0]
    plain, forced = play(game), play(game, force(seat=2, round=2, **wish))
    first = offers(forced["moves"], **wish).filter(seat=2, round=2).unique("game", keep="first", maintain_order=True)
    applied = forced["interventions"].filter("applied")
    assert applied.height > GAMES / 2
    assert first["choice"].unique().to_list() == [wish["choice"]]
    assert applied.select("game", "round", "turn", "seat").equals(first.select("game", "round", "turn", "seat"))
    assert applied["times"].max() == 1

    def before(tables):
        moves = tables["moves"].join(applied.select("game", at="turn"), on="game", how="left", maintain_order="left")
        return moves.filter(pl.col("at").is_null() | (pl.col("turn") < pl.col("at")))

    assert before(plain).equals(before(forced))
    assert not plain["seats"].equals(forced["seats"])


def test_a_force_for_any_seat_falls_on_the_first_to_be_offered_it(game):
    wish = CASES[game][0]
    plain = play(game, bots="random")  # their turn order varies
    first = offers(plain["moves"], **wish).filter(round=2).unique("game", keep="first", maintain_order=True)
    applied = play(game, force(seat=None, round=2, **wish), bots="random")["interventions"].filter("applied")
    assert applied.select("game", "seat").equals(first.select("game", "seat"))
    assert applied["seat"].n_unique() > 1


def test_nth_picks_one_decision(game):
    wish = CASES[game][0]
    forced = play(game, force(seat=1, nth=2, **wish), bots="random")
    second = forced["moves"].filter(seat=1, decision=wish["decision"]).filter(pl.int_range(pl.len()).over("game") == 1)
    offered = offers(second, **wish)
    assert offered["choice"].unique().to_list() == [wish["choice"]]
    assert forced["interventions"].filter("applied")["game"].equals(offered["game"])


@pytest.mark.parametrize("seat", [3, None])
def test_a_ban_withholds_a_choice_from_just_those_seats(game, seat):
    wish = CASES[game][0]
    taken = play(game, ban(seat=seat, **wish), bots="random")["moves"].filter(pl.col("offered").list.len() > 1, **wish)
    assert set(taken["seat"]) == (set() if seat is None else {1, 2, 4})


def test_a_grant_arrives_in_its_round_and_not_before(game):
    gift = CASES[game][1]
    plain, granted = play(game), play(game, grant(seat=3, round=2, **gift))
    applied = granted["interventions"].filter("applied")
    assert applied.height > GAMES / 2
    assert applied.select("seat", "round", "times").unique().rows() == [(3, 2, 1)]
    assert set(applied["game"]) <= set(granted["items"].filter(seat=3, round=2, **gift)["game"])
    assert plain["rounds"].filter(round=1).equals(granted["rounds"].filter(round=1))
    assert granted["seats"].filter(seat=3)["score"].sum() != plain["seats"].filter(seat=3)["score"].sum()


def test_wrong_names_and_places_are_refused_with_the_nearest_choice(game):
    wish, gift = CASES[game]
    for intervention, message in [
        (force(seat=1, decision="actoin", choice="x"), "Did you mean 'action'"),
        (ban(seat=1, decision="action", choice=wish["choice"] + "x"), f"Did you mean '{wish['choice']}'"),
        (force(seat=9, **wish), "seat must be a whole number from 1 to 4"),
        (grant(seat=1, round=99, **gift), "round must be"),
        (grant(seat=None, **gift), "needs a seat"),
    ]:
        with pytest.raises(InputError, match=message):
            make_setup(game, interventions=[intervention])
