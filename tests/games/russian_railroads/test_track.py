"""Colours, and the special spaces of the three lines."""

import pytest

from tests.games.russian_railroads.table import Table


def test_a_colour_stays_strictly_behind_the_one_before():
    table = Table().arrange(transsib=[6, 5, 3], kiev=[3, 1]).give("token", "track")
    assert set(table.offered) == {
        *("transsib_black", "petersburg_black", "kiev_black"),
        *("kiev_gray", "transsib_brown", "lapse"),
    }
    assert not {"kiev_gray", "transsib_brown"} & set(table.play("kiev_gray", "transsib_brown").offered)


@pytest.mark.parametrize(("colour", "space"), [("gray", 2), ("brown", 6), ("natural", 10), ("white", 15)])
def test_black_on_the_transsib_unlocks_a_colour_which_starts_off_the_line(colour, space):
    place = ["gray", "brown", "natural", "white"].index(colour) + 1
    behind = [4, 3, 2][4 - place :]
    table = Table().arrange(transsib=[space - 1, *behind], petersburg=[9, *behind], kiev=[9, *behind[:2]])
    table.give("token", "track")
    assert not [choice for choice in table.offered if choice.endswith(colour)]
    lines = {"gray": 3, "brown": 3, "natural": 2, "white": 1}[colour]
    offered = [choice for choice in table.play("transsib_black").offered if choice.endswith(colour)]
    assert offered == [f"{line}_{colour}" for line in ("transsib", "petersburg", "kiev")[:lines]]
    assert table.play(f"transsib_{colour}").board().track["transsib"][place] == 1


def test_a_step_can_unlock_the_next_and_one_that_would_spoil_it_is_withheld():
    table = Table().make_public("engineer_3").play("engineer_3")
    assert table.offered == ["transsib_black"]
    assert table.play("transsib_black").offered == ["transsib_gray"]


def test_a_board_action_that_cannot_be_finished_is_not_offered():
    table = Table().arrange(transsib=[15], petersburg=[9], kiev=[7], industry=[3])
    assert {"black_2", "industry_1"} <= set(table.offered)
    assert not {"black_3", "industry_2"} & set(table.offered)
    assert table.play("black_2", "kiev_black").offered == ["kiev_black"]


@pytest.mark.parametrize(("line", "last"), [("transsib", 15), ("petersburg", 9), ("kiev", 9)])
def test_the_last_space_scores_ten_at_once(line, last):
    table = Table().arrange(**{line: [last - 2]}).play("black_3", f"{line}_black")
    assert table.player().score == 0
    assert table.play(f"{line}_black").player().score == 10
    assert f"{line}_black" not in table.offered
    table.play(table.offered[0])
    assert table.finish().points()["line_ends"] == 10


@pytest.mark.parametrize("steps", [0, 1, 2])
def test_the_end_of_the_transsib_gives_up_to_two_white_steps(steps):
    table = Table().arrange(transsib=[14, 9, 8, 7]).play("black_or_gray", "transsib_black")
    assert table.offered == ["transsib_white", "lapse"]
    table.play(*["transsib_white"] * steps, *["lapse"] * (steps < 2))
    assert (table.seat, table.board().track["transsib"][4]) == (2, steps)


def test_the_transsib_worker_is_for_brown_not_black():
    table = Table().arrange(transsib=[2], locomotives={"transsib": [9]}).play("black_2", *["transsib_black"] * 2)
    assert table.hand()["worker"] == 4
    table = Table().arrange(transsib=[6, 5, 2], locomotives={"transsib": [3]})
    assert table.play("brown_2", "transsib_brown").hand()["worker"] == 5 - 2 + 1
    assert table.play("transsib_brown").finish_round().hand()["worker"] == 6


def test_the_transsib_worker_waits_for_the_locomotives_whose_numbers_add():
    table = Table().arrange(transsib=[6, 5, 2]).alone("brown_2", "transsib_brown", "transsib_brown")
    assert table.hand()["worker"] == 3
    assert table.play("tile_1", "locomotive", "transsib_second").hand()["worker"] == 3 - 1 + 1


def test_the_kiev_worker_needs_no_locomotive_and_can_be_used_at_once():
    table = Table().arrange(kiev=[6], pieces={"worker": 1}).alone("black_2", "kiev_black", "kiev_black")
    assert table.hand() == {"worker": 1}
    assert table.play("doubler").finish_round().hand() == {"worker": 6}


@pytest.mark.parametrize(("line", "space"), [("transsib", 13), ("petersburg", 4), ("petersburg", 6)])
def test_a_token_comes_once_when_black_and_the_locomotives_are_there(line, space):
    def reaching(reach):
        return {line: [reach] if reach <= 9 else [9, reach - 9]}

    table = Table().arrange(**{line: [space - 1]}, locomotives=reaching(space)).play("black_or_gray", f"{line}_black")
    assert table.offered == ["token"]
    assert table.alone("token", "revaluation").play("black_or_gray", f"{line}_black").decision == "action"

    table = Table().arrange(**{line: [space - 1]}, locomotives=reaching(space - 1)).supply([space if space < 9 else 4])
    table.alone("black_or_gray", f"{line}_black")
    assert table.decision == "action"
    table.play("tile_1", "locomotive", "transsib_second" if line == "transsib" else line)
    assert table.decision == "locomotive"  # the chain finishes first
    assert table.play("kiev").offered == ["token"]


def test_one_locomotive_can_bring_both_petersburg_tokens_which_must_differ():
    table = Table().arrange(petersburg=[6]).supply([6]).play("tile_1", "locomotive", "petersburg", "token")
    assert len(table.offered) == 7
    assert "revaluation" not in table.play("revaluation", "token").offered
    assert table.play("kiev_medal").seat == 2
