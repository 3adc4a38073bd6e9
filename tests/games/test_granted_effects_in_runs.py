"""`grant(effect=)` in both games: from the flag to the stored run, its replay and a saved position."""

from random import Random

import polars as pl
import pytest

from simcore.cli.interventions import parse_intervention
from simcore.errors import InputError
from simcore.games.dynasties.rules.checks import MOST
from simcore.games.dynasties.rules.effect_text import WORDS as DYNASTIES_WORDS
from simcore.positions.position import open_position
from simcore.positions.replay import Replay
from simcore.runs.run import open_run
from simcore.runs.runner import simulate
from simcore.simulation.interventions import grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.config.random_variants import play_guarded, railroads_effect

RAILROADS = "russian-railroads"


@pytest.mark.parametrize("text", ["seat=4,effect=1 rouble,round=2", 'seat=4, effect="1  rouble", round=2'])
def test_the_flag_takes_an_effect(text):
    assert parse_intervention("grant", text) == grant(seat=4, effect="1 rouble", round=2)


@pytest.mark.parametrize("text", ["seat=4,effect=1 rouble,kind=token,item=track", "effect=1 rouble", "seat=4"])
def test_a_grant_is_for_a_seat_and_of_one_thing(text):
    with pytest.raises(InputError, match="grant takes"):
        parse_intervention("grant", text)


@pytest.mark.parametrize(
    ("game", "effect", "message"),
    [
        (RAILROADS, "1 rubel", "Did you mean 'rouble'"),
        (RAILROADS, "9 roubles", "at most 8 rouble"),
        (RAILROADS, "first_place", "forced but not granted"),
        (RAILROADS, "8 black + 8 any", "16 track steps"),
        ("dynasties", "2 godos", "Did you mean 'goods'"),
        ("dynasties", "1 arms of spian", "Did you mean 'spain'"),
        ("dynasties", "4 dowry", "from 1 to 3"),
        ("dynasties", "1 good or 3 points", "Dynasties has no 'or'"),
        ("dynasties", " + ".join(["trade"] * 5), "at most 4 rewards"),
    ],
)
def test_a_mistake_is_refused_before_any_game(game, effect, message):
    with pytest.raises(InputError, match=message):
        make_setup(game, bots="random", interventions=grant(seat=1, effect=effect))


def test_seat_4_is_given_a_rouble_in_its_round_and_the_game_is_the_same_until_then():
    gift = grant(seat=4, effect="1 rouble + 7 points", round=2)
    plain, given = (
        play_tables(make_setup(RAILROADS, bots="standard", interventions=wishes), 0, 0, 20) for wishes in ([], [gift])
    )
    assert plain["rounds"].filter(round=1).equals(given["rounds"].filter(round=1))
    assert given["seats"]["points_handicap"].to_list() == [0, 0, 0, 7] * 20


@pytest.mark.parametrize(
    ("game", "effect", "words"),
    [
        (RAILROADS, "2 black or 1 rouble", "2 black steps or 1 rouble"),
        ("dynasties", "2 pink + arms of spain", "2 Pink goods and 1 coat of arms of Spain"),
    ],
)
def test_a_run_stores_the_grant_and_its_replay_and_positions_keep_it(game, effect, words, tmp_path):
    gift = grant(seat=3, effect=effect, round=2)
    simulate(game, games=3, bots="standard", interventions=gift, out=tmp_path / "run", jobs=1)
    run = open_run(tmp_path / "run")
    assert run.setup.interventions == (gift,)
    replay = Replay(run.setup, run.seed, 1)
    assert replay.interventions == [f'Round 2: Seat 3 is granted, for free, "{words}".']
    replay.position().save(tmp_path / "end.toml")
    assert open_position(tmp_path / "end.toml").scores == run.seats.filter(game=1).collect()["score"].to_list()


def _dynasties_effect(dice):
    return " + ".join(f"{MOST.get(word, 1)} {word}" for word in dice.choices(DYNASTIES_WORDS, k=dice.randint(1, 4)))


@pytest.mark.parametrize(("game", "random_effect"), [(RAILROADS, railroads_effect), ("dynasties", _dynasties_effect)])
@pytest.mark.parametrize("seed", range(4))
def test_any_grants_that_pass_the_check_are_played_to_the_end(game, random_effect, seed):
    dice, gifts = Random(seed), []
    setup = make_setup(game, bots=["random", "standard", "expert", "novice"])
    play_tables(setup, 0, 0, 1)  # compiling is no hang
    while len(gifts) < 30:
        gift = grant(seat=dice.randint(1, 4), effect=random_effect(dice), round=dice.randint(1, setup.rounds))
        try:
            _ = setup.with_interventions([gift]).packed_interventions
        except InputError:
            continue
        gifts.append(gift)
    tables = play_guarded(setup.with_interventions(gifts), seed, 10)
    assert tables["interventions"]["applied"].mean() > 0.5
    assert (tables["seats"].select(pl.sum_horizontal("^points_.*$")).to_series() == tables["seats"]["score"]).all()
