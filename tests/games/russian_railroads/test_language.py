"""`per`, `or`, a space's rounds and granted effects, at the table and against the plain rules."""

from collections import Counter
from random import Random

import pytest

from simcore.games.russian_railroads.rules.words import COUNTED, SINGULARS
from tests.games.russian_railroads import naive
from tests.games.russian_railroads.table import Table
from tests.games.russian_railroads.test_against_naive import _first_moves, _random_positions, lay_out
from tests.games.russian_railroads.test_whole_games import required


def with_space(effect, **more):
    return Table(**{"spaces.doubler.effect": effect, **more})


def _random_player(rng, table, seat):
    """Returns what the plain rules count."""
    board, roubles = naive.random_board(rng), rng.randint(0, 9)
    engineers, cards = rng.sample(range(1, 16), rng.randint(0, 4)), sorted(table.end_bonus_pile)[: rng.randint(0, 2)]
    lay_out(table, board, seat).give("engineer", *(f"engineer_{number}" for number in engineers), seat=seat)
    table.give("end_bonus", *cards, seat=seat)
    tokens = rng.getrandbits(7)
    table.arrange(
        seat, pieces={"worker": 5, "rouble": roubles}, tokens=tokens, extra_workers=naive.extra_workers(board)
    )
    return naive.counts(board, roubles, engineers, tokens.bit_count(), len(cards), seat)


def test_every_count_and_rate_is_as_the_plain_rules_say():
    rng, seen = Random(4), Counter()
    for _ in range(40):
        table, seat = Table(), rng.randint(1, 4)
        for name, count in _random_player(rng, table, seat).items():
            amount, each, limit = rng.choice([1, 1, 3, -2]), rng.choice([1, 1, 2, 5]), rng.choice([200, 200, 7])
            before = table.player(seat).score
            assert table.grant_effect(seat - 1, f"{amount} point per {each} {SINGULARS[name]} up to {limit}")
            assert table.player(seat).score - before == naive.per(amount, count, each, limit), name
            seen[name] += count > 0
    assert set(COUNTED) - set(seen) == {"petersburg_white", "kiev_natural", "kiev_white"}
    assert all(seen.values())


def test_an_or_is_open_and_offers_an_option_exactly_when_that_can_be_done_in_full():
    rng, seen = Random(5), Counter()
    things = ("black", "gray", "brown", "white", "any", "industry", "locomotive", "factory")
    for board, piled, spare in _random_positions(6, 100):
        sides = {tuple(sorted(rng.sample(things, rng.randint(1, 2)))) for _ in range(rng.randint(2, 4))}
        sides = [[*side, side[0]][: rng.randint(len(side), 3)] for side in sorted(sides | {("natural",)})][:4]
        names = ["+".join(f"{amount}_{word}" for word, amount in Counter(side).items()) for side in sides]
        table = lay_out(with_space(" or ".join(names).replace("_", " ")), board).supply([7] * piled, [3] * spare)
        moves = {
            name: set(naive.first_moves(board, piled, spare, side)) for name, side in zip(names, sides, strict=True)
        }
        possible = [name for name in names if moves[name]]
        seen[min(len(possible), 2)] += 1
        assert ("doubler" in table.offered) == bool(possible), (sides, board)
        if possible:
            assert (table.play("doubler").decision, table.offered) == ("option", possible), (sides, board)
            assert _first_moves(table.play(chosen := rng.choice(possible))) == moves[chosen], (chosen, board)
    assert len(seen) == 3


def test_plus_binds_tighter_than_or_and_only_the_chosen_side_is_given():
    effect = "2 black or 1 industry + 1 rouble"
    table = with_space(effect).play("doubler", "1_industry+1_rouble", "first_marker")
    assert (table.seat, table.hand()["rouble"], table.board().industry) == (2, 2, [1])
    table = with_space(effect).play("doubler", "2_black", "kiev_black", "kiev_black")
    assert (table.seat, table.hand()["rouble"], table.board().track["kiev"][0]) == (2, 1, 3)


def test_a_rate_counts_after_paying_and_before_the_effect_itself():
    table = with_space("2 rouble + 3 point per rouble", **{"spaces.doubler.roubles": 1})
    table.arrange(pieces={"worker": 1, "rouble": 5}).play("doubler")
    assert (table.points()["actions"], table.hand()) == (12, {"rouble": 6})


def test_what_a_rate_gives_may_lapse_and_stops_at_the_limit_of_its_word():
    table = with_space("1 black + 2 gray per rouble + 1 rouble per rouble + 99 point per rouble")
    table.arrange(pieces={"worker": 1, "rouble": 20}).play("doubler")
    assert (+required(table), table.hand()["rouble"], table.player().score) == ({"black": 1}, 28, 200)
    assert table.play("kiev_black").seat == 2


def test_a_rate_gives_workers_doublers_and_tiles():
    table = with_space("1 worker per rouble + 3 doubler per rouble + 1 locomotive per rouble").play("doubler")
    assert (table.hand()["worker"], table.board().doublers, table.offered) == (5, 3, ["locomotive", "lapse"])
    assert with_space("2 temporary_worker per rouble").play("doubler").hand()["temporary_worker"] == 2


def test_a_count_stops_at_999():
    changes = {"end_bonuses.flat.counts": "roubles", "end_bonuses.flat.points": 1000, "removed_end_bonuses": 0}
    table = Table(**changes).give("end_bonus", "flat").arrange(pieces={"rouble": 10**17})
    assert table.finish().points()["end_bonus"] == 999_000


EFFECT, POINTS = "1 white or 4 point per rouble", "4_point_per_rouble"
BOTH = ["1_white", POINTS]


@pytest.mark.parametrize(
    ("row", "reach_it", "offered", "source"),
    [
        ("spaces.doubler", lambda t: t.play("doubler"), [POINTS], "actions"),
        ("engineers.engineer_1", lambda t: t.make_public("engineer_1").play("engineer_1"), [POINTS], "actions"),
        ("engineers.engineer_1", lambda t: t.give("engineer", "engineer_1").play("engineer_1"), BOTH, "actions"),
        ("cards.factory", lambda t: t.give("card", "factory"), [POINTS], "actions"),
        ("tokens.track", lambda t: t.give("token", "track"), BOTH, "actions"),
        ("start_bonuses.doubler", lambda t: t.give("start_bonus", "doubler"), [POINTS], "actions"),
        ("industry.step_1", lambda t: t.play("industry_1", "first_marker"), BOTH, "industry"),
        ("special_spaces.kiev_worker", lambda t: t.arrange(kiev=[6]).play("black_2", "kiev_black"), BOTH, "kiev"),
        (
            "factories.factory_6",
            lambda t: t.arrange(factories=[6], industry=[4]).play("industry_1", "first_marker"),
            BOTH,
            "factories",
        ),
    ],
)
def test_the_words_work_on_every_component_and_what_may_lapse_offers_every_option(row, reach_it, offered, source):
    table = reach_it(Table(**{f"{row}.effect": EFFECT}))
    assert (table.decision, table.offered) == ("option", offered)
    assert table.play(POINTS).points()[source] == 4


def test_a_locomotive_chain_ends_before_the_options_that_it_sets_off():
    changes = {"special_spaces.kiev_star_2.effect": "1 point or 2 point", "special_spaces.kiev_star_3.effect": EFFECT}
    table = Table(**changes).arrange(kiev=[3], locomotives={"kiev": [1]}).supply([4])
    table.play("tile_1", "locomotive", "kiev")
    assert table.decision == "locomotive"
    assert table.play("petersburg", POINTS, "2_point").points()["kiev"] == 6


def test_a_repeat_chooses_anew_and_is_an_option_only_with_something_to_repeat():
    table = with_space("1 rouble or 5 point", **{"spaces.roubles.effect": "repeat or 1 point"})
    start = table.state.copy()
    assert table.play("roubles").offered == ["1_point"]
    table.state = start
    table.alone("doubler", "1_rouble").play("roubles", "1_repeat", "doubler", "5_point")
    assert (table.hand()["rouble"], table.points()["actions"]) == (2, 5)


def test_a_factory_that_counts_engineers_can_be_an_option():
    table = Table(**{"factories.factory_6.effect": "engineer_points or 1 rouble"}).give("engineer", "engineer_13")
    table.arrange(factories=[6], industry=[4]).play("industry_1", "first_marker", "1_engineer_points")
    assert table.points()["factories"] == 13


@pytest.mark.parametrize(("rounds", "players", "expected"), [("3..5", 4, [3, 4, 5]), ("1 + 5..9", 2, [1, 5, 6])])
def test_a_space_is_open_in_its_rounds(rounds, players, expected):
    table = Table(players, **{"spaces.roubles.rounds": rounds})
    assert [n for n in range(1, table.setup.rounds + 1) if "roubles" in table.skip_to_round(n).offered] == expected


def test_a_granted_effect_is_resolved_by_its_receiver_and_then_the_turn_goes_on():
    table = Table(draft=True).play("rouble")
    offered = table.offered
    assert table.grant_effect(0, "1 white or 2 black + 3 points or 1 rouble")
    assert (table.seat, table.offered) == (1, ["granted_2", "granted_3"])
    assert not table.grant_effect(1, "1 rouble")
    table.play("granted_2", "kiev_black", "kiev_black")
    assert (table.seat, table.offered, table.points()["handicap"]) == (3, offered, 3)


def test_a_granted_effect_waits_until_it_can_be_done_in_full():
    table = Table()
    before = table.state.tobytes()
    assert not table.grant_effect(0, "2 gray")
    assert not table.grant_effect(0, "repeat")
    assert table.state.tobytes() == before
    assert table.arrange(transsib=[3]).grant_effect(0, "2 gray")
