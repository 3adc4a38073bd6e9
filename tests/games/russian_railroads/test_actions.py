"""Each space and engineer: its price, its effect, repeats and the black worker."""

from collections import Counter

import pytest

from tests.games.russian_railroads import naive
from tests.games.russian_railroads.table import TURN_STARTS, Table


def roomy():
    """There is room for everything, and no reward is near."""
    return Table().arrange(transsib=[15, 11, 8, 5])


def totals(table):
    board = table.board()
    steps = {colour: sum(line[at] for line in board.track.values()) for at, colour in enumerate(naive.COLOURS)}
    tiles = {"locomotive": sum(map(len, board.locomotives.values())), "factory": len(board.factories)}
    return Counter(steps | tiles | {"industry": sum(board.industry), "doubler": board.doublers})


def carry_out(table, action, things):
    """Take the last choice at each step, and check that just these things were done."""
    before = totals(table)
    table.play(action)
    while table.decision not in TURN_STARTS:
        table.play([choice for choice in table.offered if choice != "lapse"][-1])
    done, open_things = totals(table) - before, [thing for thing in things.split() if thing in naive.MEANS]
    fixed = Counter(thing for thing in things.split() if thing not in naive.MEANS)
    assert done >= fixed
    assert done.total() == len(things.split())
    assert set(done - fixed) <= {what for thing in open_things for what in naive.MEANS[thing]}


@pytest.mark.parametrize("space", naive.SPACES)
def test_a_space_costs_its_price_and_does_its_effect(space):
    workers, roubles, things = naive.SPACES[space]
    table = roomy().skip_to_round(7)
    assert space not in table.arrange(pieces={"worker": workers - 1, "rouble": roubles}).offered
    carry_out(table.arrange(pieces={"worker": 5, "rouble": 2}), space, things)
    assert table.hand() == {"worker": 5 - workers, "rouble": 2 - roubles}
    assert (space in table.alone().arrange(pieces={"worker": 5, "rouble": 2}).offered) == (space == "black_or_gray")


def test_the_list_of_spaces_is_complete():
    tested_apart = {"roubles", "temporary_workers", "hire", "first_place", "second_place"}
    assert {space.id for space in Table().setup.rules.spaces} == {*naive.SPACES, *tested_apart}


def test_two_roubles():
    assert Table().play("roubles").hand() == {"worker": 4, "rouble": 3}


def test_a_space_is_full_for_rivals_too():
    assert "doubler" not in Table().play("doubler").offered


def test_a_rouble_stands_in_for_a_worker_but_never_the_reverse():
    assert {"black_3", "any_2", "hire"} <= set(Table().arrange(pieces={"rouble": 2}).offered)
    assert not {"any_2", "hire"} & set(Table().arrange(pieces={"worker": 5}).offered)
    assert Table().play("industry_2", "rouble").hand() == {"worker": 4}


def test_without_pieces_one_can_only_pass():
    assert Table().arrange(pieces={}).offered == ["pass"]


def test_a_hired_engineer_costs_a_rouble_and_serves_only_its_owner_once_a_round():
    table = roomy()
    engineer = table.row[0]
    assert engineer not in table.offered
    table.play("hire")
    assert table.hand() == {"worker": 5}
    assert not {"hire", engineer} & set(table.offered)
    number = int(engineer.removeprefix("engineer_"))
    assert table.engineers() == {number}
    carry_out(table.alone(), engineer, naive.ENGINEERS[number][0])
    assert engineer not in table.offered
    assert engineer in table.finish_round().offered


@pytest.mark.parametrize("own", [True, False], ids=["own", "public"])
@pytest.mark.parametrize("number", naive.ENGINEERS)
def test_an_engineer_costs_a_worker_and_does_its_effect(number, own):
    engineer, (things, points) = f"engineer_{number}", naive.ENGINEERS[number]
    table = roomy().give("engineer", engineer) if own else roomy().make_public(engineer)
    carry_out(table, engineer, things)
    assert (table.hand(), table.player().score) == ({"worker": 4, "rouble": 1}, points)
    assert engineer not in table.alone().offered


def test_a_public_engineer_is_done_in_full_and_an_own_one_may_lapse():
    assert "engineer_11" not in Table().make_public("engineer_11").offered
    assert "lapse" not in Table().make_public("engineer_1").play("engineer_1").offered
    table = Table().give("engineer", "engineer_11", "engineer_1").alone("engineer_11")
    assert table.player().score == 5
    table.play("engineer_1", "kiev_black", "lapse")
    assert (table.decision, table.board().track["kiev"][0]) == ("action", 2)


def test_a_ninth_doubler_cannot_be_taken():
    assert not {"doubler", "engineer_7"} & set(Table().arrange(doublers=8).make_public("engineer_7").offered)
    table = Table().arrange(doublers=8).give("engineer", "engineer_7").play("engineer_7")
    assert (table.board().doublers, table.player().score) == (8, 3)


def repeater(**rules):
    return Table(**rules).give("engineer", "engineer_15")


def test_a_repeat_is_free_and_does_the_space_again():
    table = repeater().alone("roubles").play("engineer_15")
    assert table.offered == ["roubles", "lapse"]
    assert table.play("roubles").hand() == {"worker": 3, "rouble": 5}


@pytest.mark.parametrize(
    "turns",
    [
        pytest.param([["industry_2", "first_marker", "first_marker"]], id="two workers"),
        pytest.param([["temporary_workers"]], id="the temporary workers"),
        pytest.param([["second_place"]], id="turn order"),
        pytest.param([["hire"]], id="hiring"),
    ],
)
def test_what_cannot_be_repeated(turns):
    table = repeater().give("card", "black_worker").alone("roubles")
    for turn in turns:
        table.alone(*turn)
    assert table.play("engineer_15").offered == ["roubles", "lapse"]


@pytest.mark.parametrize(("allowed", "offered", "doublers"), [(True, ["doubler", "lapse"], 2), (False, [], 1)])
@pytest.mark.parametrize("piece", ["rouble", "temporary_worker", "black_worker"])
def test_a_repeat_may_name_a_space_whatever_piece_paid(piece, allowed, offered, doublers):
    table = repeater(repeat_any_piece=allowed).arrange(pieces={"worker": 2, piece: 1})
    table.alone("doubler", piece).play("engineer_15")
    assert (table.offered if table.decision == "repeat" else []) == offered
    assert table.play(*offered[:1]).board().doublers == doublers


@pytest.mark.parametrize("allowed", [True, False])
def test_a_repeat_may_name_the_space_that_never_fills_after_a_rival_came_too(allowed):
    table = repeater(repeat_shared_space=allowed).play("black_or_gray", "kiev_black")
    table.play("black_or_gray", "kiev_black", "pass", "pass", "engineer_15")
    assert (table.decision == "repeat" and table.offered == ["black_or_gray", "lapse"]) == allowed


def holding_doublers(*counts, **rules):
    table = Table(**rules)
    for seat, count in enumerate(counts, 1):
        table.arrange(seat, doublers=count)
    return table


def test_the_table_has_twenty_doublers():
    table = holding_doublers(0, 8, 8, 3).make_public("engineer_7")
    assert {"doubler", "engineer_7"} <= set(table.offered)
    table.alone("doubler")
    assert (table.board().doublers, "engineer_7" in table.offered) == (1, False)
    assert "doubler" not in table.finish_round().offered
    assert "doubler" in holding_doublers(1, 8, 8, 3, doubler_supply=60).offered


def test_doublers_that_may_lapse_take_what_is_left():
    assert holding_doublers(2, 8, 8, 0).give("token", "doublers").board().doublers == 4
    table = holding_doublers(2, 8, 8, 2).give("engineer", "engineer_7").play("engineer_7")
    assert (table.board().doublers, table.player().score) == (2, 3)


def test_the_card_with_four_actions_needs_a_doubler_from_the_supply():
    assert not holding_doublers(0, 8, 8, 4).grant(0, "card", "four_actions")
    assert "doubler" not in holding_doublers(0, 8, 8, 3).give("card", "four_actions").offered
    assert "doubler" in holding_doublers(0, 8, 8, 2).give("card", "four_actions").offered


def test_a_rivals_space_cannot_be_repeated_nor_last_rounds():
    table = Table().make_public("engineer_15").play("roubles")
    assert "engineer_15" not in table.offered
    assert "engineer_15" not in table.finish_round().make_public("engineer_15").offered


def test_a_public_repeat_must_be_done_and_in_full():
    table = Table().make_public("engineer_15").arrange(doublers=7).alone("doubler")
    assert "engineer_15" not in table.offered
    assert table.alone("roubles").play("engineer_15").offered == ["roubles"]


def test_a_repeated_space_cannot_lapse_but_a_repeated_own_engineer_can():
    table = repeater().alone("black_2", "kiev_black", "kiev_black").play("engineer_15", "black_2")
    assert "lapse" not in table.offered
    table = repeater().give("engineer", "engineer_11").alone("engineer_11").play("engineer_15", "engineer_11")
    assert (table.decision, table.player().score) == ("action", 10)


def test_two_steps_of_any_colour_can_be_repeated_without_a_rouble():
    table = repeater().alone("any_2", "kiev_black", "kiev_black")
    assert table.play("engineer_15", "any_2", "kiev_black", "kiev_black").board().track["kiev"][0] == 5


def test_a_repeat_cannot_name_another_repeat():
    table = repeater().arrange(factories=[3], industry=[4]).alone("engineer_15")
    assert table.play("industry_1", "first_marker").offered == ["industry_1", "lapse"]


def black_steps(table, *choices):
    table.play(*choices)
    before = totals(table)["black"]
    while table.decision == "effect":
        table.play(table.offered[0])
    return totals(table)["black"] - before


@pytest.mark.parametrize(
    ("choices", "steps"),
    [
        (["black_2", "black_worker"], 3),
        (["black_2", "worker"], 2),
        (["black_3", "worker", "black_worker"], 4),
        (["black_or_gray", "black_worker"], 2),
        (["industry_black", "black_worker", "worker"], 2),
        (["engineer_6", "black_worker"], 2),
        (["engineer_1", "black_worker"], 3),
        (["any_2", "black_worker"], 2),
        (["engineer_4", "black_worker"], 1),
        (["industry_1", "black_worker"], 0),
    ],
)
def test_the_black_worker_adds_a_step_where_black_track_is_shown(choices, steps):
    table = Table().give("card", "black_worker").give("engineer", "engineer_6", "engineer_4").make_public("engineer_1")
    assert black_steps(table, *choices) == steps


def test_the_black_workers_step_is_optional_and_the_worker_stays():
    table = Table().give("card", "black_worker").play("black_2", "black_worker", "kiev_black")
    assert "lapse" not in table.offered
    table.play("kiev_black", "lapse")
    assert table.finish_round().hand() == {"worker": 5, "black_worker": 1, "rouble": 1}


@pytest.mark.parametrize(("again", "steps"), [(True, 2 + 1), (False, 2)])
def test_a_repeat_gives_the_step_of_the_black_worker_that_stands_there(again, steps):
    table = repeater(repeat_black_step=again).give("card", "black_worker")
    table.alone("black_2", "black_worker", *["kiev_black"] * 3)
    assert black_steps(table, "engineer_15", "black_2") == steps
    table.finish_round().alone("black_2", "worker", "kiev_black", "transsib_black")
    assert black_steps(table, "engineer_15", "worker", "black_2") == 2


def test_a_black_worker_on_the_repeat_itself_gives_no_step():
    table = repeater().give("card", "black_worker").alone("black_2", "worker", "kiev_black", "kiev_black")
    assert black_steps(table, "engineer_15", "black_worker", "black_2") == 2


def test_the_black_worker_adds_its_step_when_it_moves_on():
    table = Table().give("card", "black_worker").alone("second_place", "black_worker").play("pass")
    assert black_steps(table, "black_2") == 3
