"""Set-up, the start bonus, passing, the turn order and the end of a round."""

import pytest

from tests.games.russian_railroads.table import Table, members

BLOCKED_WITH_TWO = {"black_2", "gray_2", "tile_2", "industry_black", "temporary_workers", "second_place"}


def spaces(table):
    return members(table.state.public, table.actions) - table.public_engineers


@pytest.mark.parametrize(
    ("players", "rounds", "workers", "roubles", "tiles", "b_engineers"),
    [(4, 7, 5, 1, 4, 4), (3, 6, 6, 1, 3, 3), (2, 6, 6, 2, 2, 3)],
)
def test_set_up(players, rounds, workers, roubles, tiles, b_engineers):
    table = Table(players)
    for seat in table.seats:
        board = table.board(seat)
        assert table.hand(seat) == {"worker": workers, "rouble": roubles}
        assert list(board.track.values()) == [[1, 0, 0, 0, 0]] * 3
        assert board.locomotives == {"transsib": [1], "petersburg": [], "kiev": []}
        assert (board.industry, board.factories, board.doublers) == ([0], [], 0)
    assert (table.piles, table.spares) == (sorted(list(range(2, 10)) * tiles), [])
    assert len(table.end_bonus_pile) == 8
    numbers = [int(name.removeprefix("engineer_")) for name in table.row]
    assert len(set(numbers)) == len(numbers)
    assert ["A" if 2 <= n <= 8 else "B" if n >= 9 else "?" for n in numbers] == ["A"] * 3 + ["B"] * b_engineers
    assert table.finish().over
    assert table.state.round_number == rounds


def test_deals_differ_and_use_every_engineer_and_card():
    tables = [Table(number=number) for number in range(60)]
    assert {name for table in tables for name in table.row} == {f"engineer_{n}" for n in range(2, 16)}
    cards = set(tables[0].items["end_bonus"]) - {"ten_points"}
    assert {card for table in tables for card in cards - table.end_bonus_pile} == cards


def test_spaces_are_blocked_with_two_players_only():
    assert spaces(Table(3)) == spaces(Table(4))
    assert spaces(Table(4)) - spaces(Table(2)) == BLOCKED_WITH_TWO


@pytest.mark.parametrize("players", [2, 3, 4])
def test_three_industry_replaces_the_turn_order_spaces_in_the_last_round(players):
    table = Table(players)
    usual = spaces(table)
    assert spaces(table.skip_to_round(table.setup.rounds - 1)) == usual
    assert "industry_3" not in usual
    assert spaces(table.finish_round()) == usual - {"first_place", "second_place"} | {"industry_3"}


@pytest.mark.parametrize(("players", "public"), [(4, 2), (3, 2), (2, 1)])
def test_engineers_move_up_and_an_unhired_one_leaves(players, public):
    table = Table(players)
    row = table.row
    for place in range(len(row)):
        assert table.public_engineers == set(row[place + 1 : place + 1 + public])
        assert table.actions[table.state.for_hire] == row[place]
        table.finish_round()
    assert table.over
    assert not any(table.engineers(seat) for seat in table.seats)


def test_start_bonuses_go_from_the_last_seat_to_the_second_and_each_once():
    table = Table(draft=True)
    assert (table.seat, table.offered) == (4, ["black_track", "industry", "doubler", "rouble"])
    table.play("black_track")
    assert table.offered == ["transsib_black", "petersburg_black", "kiev_black"]
    table.play("kiev_black")
    assert (table.seat, table.offered) == (3, ["industry", "doubler", "rouble"])
    table.play("industry", "first_marker")
    assert (table.seat, table.offered) == (2, ["doubler", "rouble"])
    table.play("doubler")
    assert (table.seat, table.decision) == (1, "action")
    assert (table.board(4).track["kiev"][0], table.board(3).industry, table.board(2).doublers) == (2, [1], 1)
    assert table.board(1) == Table().board(1)


def test_with_two_players_the_second_has_the_only_start_bonus():
    table = Table(2, draft=True).play("rouble")
    assert (table.seat, table.decision, table.hand(1)["rouble"], table.hand(2)["rouble"]) == (1, "action", 2, 3)


def test_dealt_start_bonuses_leave_no_choice_and_differ():
    deals = set()
    for number in range(30):
        table, dealt = Table(draft=True, number=number, start_bonus_mode="random"), []
        while table.decision != "action":
            dealt += table.offered if table.decision == "start_bonus" else []
            table.play(table.offered[0])
        assert len(dealt) == len(set(dealt)) == 3
        deals.add(tuple(dealt))
    assert len(deals) > 10


@pytest.mark.parametrize("players", [2, 3, 4])
def test_passing_pays_by_place(players):
    table = Table(players).finish_round()
    assert [table.points(seat)["passing"] for seat in table.seats] == [0, 2, 3, 4][:players]


def test_passing_pays_by_the_current_place_not_the_seat():
    table = Table().play("pass", "pass", "pass", "first_place").finish_round().finish_round()
    assert [table.points(seat)["passing"] for seat in table.seats] == [0 + 2, 2 + 3, 3 + 4, 4 + 0]


def test_a_player_who_has_passed_is_skipped():
    table, seats = Table(), []
    for choice in ("roubles", "pass", "doubler", "pass", "temporary_workers", "pass"):
        seats.append(table.play(choice).seat)
    assert seats == [2, 3, 4, 1, 3, 1]


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        (None, None, [1, 2, 3, 4]),
        (3, None, [3, 1, 2, 4]),
        (None, 4, [1, 4, 2, 3]),
        (None, 1, [1, 2, 3, 4]),
        (4, 3, [4, 3, 1, 2]),
        (2, 4, [2, 4, 1, 3]),
        (3, 1, [3, 1, 2, 4]),
    ],
)
def test_the_next_turn_order(first, second, order):
    table = Table().play(*({first: "first_place", second: "second_place"}.get(seat, "pass") for seat in (1, 2, 3, 4)))
    assert table.finish_round().order == order
    assert [table.seat, *(table.play("pass").seat for _ in range(3))] == order


def test_nobody_takes_the_place_they_hold_or_both_places():
    table, places = Table(), {"first_place", "second_place"}
    assert places & set(table.offered) == {"second_place"}
    assert places & set(table.play("pass").offered) == {"first_place"}
    assert places <= set(table.play("pass").offered)
    table.play("first_place", "pass")
    assert table.seat == 3
    assert not places & set(table.offered)


def test_with_two_players_the_leader_may_keep_first_place():
    assert Table(2).play("first_place").finish_round().order == [1, 2]


def test_the_worker_on_second_then_the_one_on_first_moves_on_once():
    table = Table().play("pass", "pass", "first_place", "second_place", "pass", "pass")
    assert (table.decision, table.seat) == ("move_on", 4)
    table.play("doubler")
    assert (table.decision, table.seat) == ("move_on", 3)
    assert "doubler" not in table.offered
    table.play("industry_1", "first_marker")
    assert (table.state.round_number, table.decision) == (2, "action")
    assert (table.board(4).doublers, table.points(3)["industry"]) == (1, 1)
    assert table.hand(3) == table.hand(4) == {"worker": 5, "rouble": 1}


def test_the_turn_order_worker_is_not_free_during_the_round():
    assert Table().alone("second_place").hand() == {"worker": 4, "rouble": 1}


def test_the_piece_moves_on_to_a_free_space_for_one_worker_or_an_unused_own_engineer():
    table = Table().give("engineer", "engineer_7", "engineer_11").alone("second_place").alone("engineer_7")
    table.alone("roubles").play("pass")
    spaces = {"black_2", "black_or_gray", "tile_1", "industry_1", "doubler", "temporary_workers"}
    assert table.decision == "move_on"
    assert set(table.offered) - table.public_engineers == {*spaces, "engineer_11", "pass"}


def test_workers_return_temporary_ones_do_not_and_spent_roubles_are_gone():
    table = Table().alone("temporary_workers")
    assert table.hand() == {"worker": 4, "temporary_worker": 2, "rouble": 1}
    table.alone("roubles", "rouble")
    assert table.finish_round().hand() == {"worker": 5, "rouble": 2}
    assert {"roubles", "temporary_workers"} <= set(table.offered)


def test_the_handicap_is_there_from_the_start():
    table = Table(seat_handicap=(3, 0, -2, 7))
    assert [table.player(seat).score for seat in table.seats] == [3, 0, -2, 7]
