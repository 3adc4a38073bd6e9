"""Locomotives, factories and the industry track."""

import pytest

from tests.games.russian_railroads.table import Table

FULL = {"transsib": [4, 1], "petersburg": [3], "kiev": [2]}


def test_tiles_come_from_the_lowest_pile():
    table = Table(2).alone("locomotive_and_factory", "new_factory_2", "locomotive", "kiev")
    assert table.play("tile_1").offered == ["locomotive", "new_factory_3"]
    assert (table.board().locomotives["kiev"], table.board().factories, table.piles[0]) == ([2], [2], 3)


def test_a_locomotive_and_a_factory_come_in_either_order():
    table = Table().supply([2, 3]).play("locomotive_and_factory", "locomotive", "kiev")
    assert table.offered == ["new_factory_3"]
    table = Table().supply([2, 3]).play("locomotive_and_factory", "new_factory_2")
    assert table.offered == ["locomotive"]


def test_a_locomotive_may_replace_a_lower_one_though_a_slot_is_empty():
    table = Table().arrange(locomotives={"kiev": [2]}).play("tile_1", "locomotive")
    assert table.offered == ["transsib", "transsib_second", "petersburg"]
    assert table.play("transsib").offered == ["transsib_second", "petersburg"]
    assert table.play("petersburg").board().locomotives == {"transsib": [2], "petersburg": [1], "kiev": [2]}
    assert table.spares == []


def test_the_last_of_a_chain_turns_over_and_anyone_may_build_it():
    table = Table().arrange(locomotives=FULL).supply([5, 5])
    table.play("tile_1", "locomotive", "petersburg", "kiev", "transsib_second")
    assert table.board().locomotives == {"transsib": [4, 2], "petersburg": [5], "kiev": [3]}
    assert table.play("tile_2").offered == ["locomotive", "spare_factory_1", "new_factory_5"]
    assert (table.play("spare_factory_1").board(2).factories, table.spares, table.piles) == ([1], [], [5])


def test_a_locomotive_that_fits_nowhere_may_be_taken_and_turns_over():
    table = Table().arrange(locomotives={"transsib": [5, 5], "petersburg": [5], "kiev": [5]}).supply([5])
    assert (table.play("tile_1", "locomotive").seat, table.spares) == (2, [5])


def test_with_the_piles_empty_there_are_only_spare_factories():
    tile_spaces = {"tile_1", "tile_2", "locomotive_and_factory"}
    assert not tile_spaces & set(Table().supply([]).offered)
    table = Table().supply([], [1, 4])
    assert tile_spaces & set(table.offered) == {"tile_1", "tile_2"}
    assert table.play("tile_1").offered == ["spare_factory_1", "spare_factory_4"]


def test_the_last_tile_does_for_both_if_the_locomotive_turns_one_over():
    assert "locomotive_and_factory" not in Table().supply([9]).offered
    table = Table().arrange(locomotives=FULL).supply([9]).play("locomotive_and_factory")
    assert table.offered == ["locomotive"]
    assert table.play("locomotive", "transsib_second").offered == ["spare_factory_1"]


def test_a_sixth_factory_replaces_any_and_the_old_one_joins_the_spares():
    table = Table().arrange(factories=[2, 3, 4, 5, 6]).supply([7]).play("tile_1", "new_factory_7")
    assert table.offered == [f"gap_{gap}" for gap in range(1, 6)]
    assert (table.play("gap_3").board().factories, table.spares) == ([2, 3, 7, 5, 6], [4])


@pytest.mark.parametrize(("factories", "furthest"), list(enumerate([4, 6, 8, 10, 12, 14])))
def test_a_marker_cannot_enter_an_empty_gap_or_leave_the_track(factories, furthest):
    assert "industry_1" in Table().arrange(factories=[6] * factories, industry=[furthest - 1]).offered
    assert "industry_1" not in Table().arrange(factories=[6] * factories, industry=[furthest]).offered


def enter(number, table=None):
    table = (table or Table()).arrange(factories=[number], industry=[4])
    return table.play("industry_1", "first_marker")


def test_factory_1_pays_the_engineers_numbers():
    assert enter(1, Table().give("engineer", "engineer_4", "engineer_13")).player().score == 17


def test_factory_2_gives_a_locomotive_or_a_factory():
    table = enter(2)
    assert table.offered == ["locomotive", "lapse", "new_factory_2"]
    assert (table.play("new_factory_2").seat, table.board().factories) == (2, [2, 2])


def test_factory_3_repeats_a_space_even_the_one_just_taken():
    table = enter(3, Table().alone("roubles"))
    assert table.offered == ["industry_1", "roubles", "lapse"]
    assert table.play("industry_1", "first_marker").board().industry == [6]


def test_a_repeats_target_is_named_before_the_other_steps():
    table = Table().arrange(factories=[3], industry=[4]).alone("roubles").play("industry_2", "first_marker")
    assert table.decision == "repeat"
    assert table.play("lapse").offered == ["first_marker"]


def test_a_repeat_cannot_use_up_the_room_that_the_action_still_needs():
    table = Table().arrange(factories=[3], industry=[3]).alone("industry_1", "first_marker").alone("roubles")
    assert table.play("industry_2", "first_marker").offered == ["roubles", "lapse"]


def test_factory_4_gives_two_doublers():
    assert enter(4).board().doublers == 2
    assert enter(4, Table().arrange(doublers=7)).board().doublers == 8


def test_factory_5_gives_an_industry_step():
    table = enter(5)
    assert table.offered == ["first_marker", "lapse"]
    assert table.play("first_marker").board().industry == [6]


def test_factory_6_gives_a_rouble():
    assert enter(6).hand() == {"worker": 4, "rouble": 2}


def test_factory_8_pays_the_two_best_locomotives():
    assert enter(8, Table().arrange(locomotives=FULL)).player().score == 7
    assert enter(8).player().score == 1


def test_factory_8_counts_a_locomotive_gained_later_in_the_turn():
    table = Table().arrange(factories=[8, 2], industry=[4]).supply([8]).give("token", "industry")
    table.play(*["first_marker"] * 3, "locomotive", "kiev", "lapse")
    assert table.player().score == 9


def test_factory_7_gives_two_steps_of_any_colours():
    table = enter(7).play("transsib_black", "transsib_gray")
    assert (table.seat, table.board().track["transsib"][:2]) == (2, [2, 1])


def test_factory_9_gives_an_end_bonus_card_last_in_the_turn():
    table = Table().arrange(factories=[9], industry=[4]).play("industry_2", "first_marker")
    assert table.offered == ["first_marker"]
    assert table.play("first_marker").decision == "end_bonus"
    assert table.play("ten_points").player().score == 10


def test_a_factory_triggers_on_entering_only():
    table = enter(6).finish_round().play("industry_1", "first_marker")
    assert table.hand()["rouble"] == 2


def test_effects_resolve_in_any_order_and_none_carries_over():
    table = Table().arrange(factories=[7], industry=[4]).play("industry_2", "first_marker")
    assert {"first_marker", "kiev_black"} <= set(table.offered)
    table.alone("kiev_black", "first_marker", "lapse").play("doubler")
    assert (table.decision, table.board().track["kiev"][0]) == ("action", 2)


def test_the_second_marker_starts_on_0_and_then_stays_behind():
    table = Table().give("token", "second_marker")
    assert table.board().industry == [0, 0]
    table.give("token", "industry")
    assert table.offered == ["first_marker", "lapse"]
    assert table.play("first_marker").offered == ["first_marker", "lapse"]
    assert "second_marker" not in table.play("first_marker", "second_marker").offered
    assert table.play("lapse").income() == 2 + 1


def test_the_second_marker_triggers_each_factory_again():
    table = Table().arrange(factories=[6], industry=[6, 4]).play("industry_1", "second_marker")
    assert (table.hand()["rouble"], table.income()) == (2, 10 + 5)


def test_step_10_gives_one_token_to_each_player():
    table = Table().arrange(factories=[6] * 4, industry=[9, 8]).play("industry_2", "first_marker")
    table.alone("token", "revaluation", "first_marker").give("token", "industry")
    assert "token" not in table.play("second_marker", "second_marker").offered
    assert table.board().industry == [11, 10]
