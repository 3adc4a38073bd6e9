"""What each skill does to the choice of a move, on a game whose best move is known."""

from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest

from simcore.bots import no_features
from simcore.bots.choice import choose
from simcore.bots.profile import Profile, Skill
from simcore.bots.protocol import BotMemory, Bots
from simcore.bots.weights import Weight
from simcore.kernel.compiler import compiled
from simcore.kernel.records import new_record
from simcore.kernel.streams import stream
from simcore.simulation.networks import NO_NETWORKS
from simcore.simulation.parts import NO_TRACE, new_room
from tests.bots import doors


class Weights:
    greed: Annotated[float, Weight("a coin", 2.0, 1.0)]
    fear: Annotated[float, Weight("a risk", -1.0, 1.0)]


@compiled
def rate_doors(live, rules, profile, count):
    doors.rate_moves(live.state, rules, profile, live.seats[0].memory, live.moves, count, live.values)
    return 0


@compiled
def tally_choices(lives, rules, profiles, networks, links, scratches, trace, games, tally):
    bots = Bots(doors, no_features, 1, 10.0, 2, profiles, networks, links, lives[1], lives[2], scratches, trace)
    for game in range(games):
        lives[0].seats[0].key, lives[0].seats[0].draws = stream(0, game), 0
        for door in range(doors.DOORS):
            lives[0].moves[door] = door
        tally[choose(doors, bots, lives[0], rules, 0, doors.DOORS)] += 1


def shares(ratings, prizes=0, *, jackpot=0, lucky_door=0, decision=0, plans=("only",), games=4000, **skill):
    lives, scratches = new_room(
        SimpleNamespace(state=doors.State, memory=BotMemory, features=no_features, features_1=no_features)
    )
    rules = new_record(doors.Rules)
    rules.ratings[:], rules.prizes[:], rules.jackpot = ratings, prizes, jackpot
    lives[0].state.lucky_door, lives[0].state.decision = lucky_door, decision
    profile = Profile(name="bot", skill=Skill(**skill), plans={plan: {} for plan in plans})
    tally = np.zeros(doors.DOORS, np.int64)
    profiles = np.array([profile.pack(["only"], Weights)])
    rate_doors(lives[0], rules, profiles[0], 0)
    tally_choices(lives, rules, profiles, NO_NETWORKS, (rate_doors.address, 0, 0), scratches, NO_TRACE, games, tally)
    return (tally / games).tolist()


def test_without_a_plan_every_move_is_as_likely():
    assert shares([9, 0, 0, 0], plans=()) == pytest.approx([0.25] * 4, abs=0.03)


def test_the_best_rated_move_is_taken_and_a_tie_goes_to_the_first():
    assert shares([1, 5, 5, -2]) == [0, 1, 0, 0]


def test_noise_upsets_close_calls_only():
    # Two draws from 0 to 2 differ by more than 1 in the right direction one time in eight.
    assert shares([5, 4, 2.9, 0], noise=2) == pytest.approx([7 / 8, 1 / 8, 0, 0], abs=0.02)


def test_an_overlooked_move_leaves_the_next_best():
    assert shares([4, 3, 2, 1], oversight=0.5) == pytest.approx([1 / 2 + 1 / 16, 1 / 4, 1 / 8, 1 / 16], abs=0.03)


def test_search_finds_the_best_of_the_moves_within_its_width():
    ratings, prizes = [4, 3, 2, 1], [0, 5, 10, 20]
    assert shares(ratings, prizes, games=20, search_budget=40, search_width=4) == [0, 0, 0, 1]
    assert shares(ratings, prizes, games=20, search_budget=40, search_width=3) == [0, 0, 1, 0]
    assert shares(ratings, prizes, games=20, search_budget=40, decision=1) == [1, 0, 0, 0]


def test_search_plays_out_at_random_for_a_bot_without_a_plan():
    assert shares([9, 0, 0, 0], [0, 5, 20, 10], plans=(), games=20, search_budget=16) == [0, 0, 1, 0]


def test_search_does_not_see_the_lucky_door():
    seen = [shares([0] * 4, jackpot=50, lucky_door=door, search_budget=16) for door in (0, 3)]
    assert seen[0] == seen[1]
    assert min(seen[0]) > 0.1


def test_a_profile_is_packed_by_plan_with_start_values_for_what_it_omits():
    packed = Profile(name="bot", plans={"second": {"fear": (3, 4)}}).pack(["first", "second"], Weights)
    assert packed.plans[: packed.plan_count].tolist() == [1]
    assert (packed.early[1, :2].tolist(), packed.late[1, :2].tolist()) == ([2, 3], [2, 4])
