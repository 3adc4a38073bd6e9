"""The published examples, the end-bonus cards and the engineer majority."""

import pytest

from tests.games.russian_railroads.table import Table


def transsib_example():
    return Table().arrange(transsib=[9, 7, 3], locomotives={"transsib": [6, 2]}, doublers=1)


def test_published_transsib_scores_12():
    assert transsib_example().income() == 12


def test_published_round_scores_20():
    table = transsib_example().arrange(kiev=[4], locomotives={"kiev": [2]}, factories=[6], industry=[5])
    assert table.income() == 20
    assert [table.points()[source] for source in ("transsib", "kiev", "industry")] == [12, 3, 5]


def test_published_kiev_stars_add_up_to_6():
    assert Table().arrange(kiev=[3], locomotives={"kiev": [3]}).income() == 6


def test_published_kiev_with_the_medal_scores_45():
    assert Table().arrange(transsib=[2], kiev=[8, 5], locomotives={"kiev": [8]}, medal=1).income() == 45


def test_published_first_locomotive_reaches_one_space():
    assert Table().arrange(transsib=[6, 5]).income() == 1


def test_published_two_gray_needs_room_for_two():
    assert "gray_2" not in Table().arrange(transsib=[2]).offered
    assert "gray_2" in Table().arrange(transsib=[2], kiev=[2]).offered


@pytest.mark.parametrize(
    ("gray", "locomotive", "medal", "points"),
    [(5, 5, 1, 5 + 10 + 20), (5, 5, 0, 5 + 10), (4, 5, 1, 4 + 10), (5, 4, 1, 4 + 10), (6, 6, 1, 6 + 10 + 20)],
)
def test_the_medal_needs_gray_on_5_and_a_locomotive(gray, locomotive, medal, points):
    table = Table().arrange(transsib=[2], kiev=[7, gray], locomotives={"kiev": [locomotive]}, medal=medal)
    assert [table.income(), table.income()] == [points, points]


@pytest.mark.parametrize(("gray", "locomotive", "points"), [(7, 7, 14), (6, 7, 6), (7, 6, 6), (8, 8, 16)])
def test_petersburg_doubles_every_round_with_gray_on_7_and_a_locomotive(gray, locomotive, points):
    table = Table().arrange(transsib=[2], petersburg=[9, gray], locomotives={"petersburg": [locomotive]})
    assert [table.income(), table.income()] == [points, points]


@pytest.mark.parametrize(("revalued", "points"), [(0, 7 + 4 + 2 + 1), (1, 10 + 6 + 3 + 1)])
def test_colour_values(revalued, points):
    table = Table().arrange(transsib=[15, 4, 3, 2, 1], locomotives={"transsib": [9, 9]}, revalued=revalued)
    assert table.income() == points


def test_industry_steps_and_a_factory_scores_the_value_before_it():
    scored = [Table().arrange(factories=[6] * 5, industry=[step]).income() for step in range(15)]
    assert scored == [0, 1, 2, 3, 5, 5, 10, 10, 15, 15, 20, 20, 25, 25, 30]


def holding(card, seat=1):
    table = next(table for table in (Table(number=n) for n in range(20)) if card in table.end_bonus_pile)
    return table.give("end_bonus", card, seat=seat)


@pytest.mark.parametrize(
    ("card", "board", "points"),
    [
        ("flat", {}, 15),
        ("finished_lines", {"transsib": [14], "petersburg": [9], "kiev": [9]}, 20),
        ("factories", {"factories": [2, 6, 6]}, 12),
        *(("doublers", {"doublers": n}, points) for n, points in enumerate([0, 0, 0, 0, 20, 20, 20, 30, 30])),
        ("locomotives", {"locomotives": {"transsib": [6, 2], "kiev": [9]}}, 17),
        ("extra_engineer", {}, 0),
        ("black_track", {"transsib": [7, 3], "petersburg": [2], "kiev": [5]}, 14),
    ],
)
def test_end_bonus_cards_that_read_the_board(card, board, points):
    table = holding(card).arrange(**board)
    assert table.skip_to_round(7).points()["end_bonus"] == 0
    assert table.finish().points()["end_bonus"] == points


def test_the_workers_card_counts_the_black_worker_but_no_temporary_ones():
    table = holding("extra_workers").give("card", "black_worker").arrange(kiev=[6]).skip_to_round(7)
    table.alone("black_or_gray", "kiev_black").alone("temporary_workers")
    assert table.finish().points()["end_bonus"] == 20


def test_the_tokens_card():
    assert holding("tokens").give("token", "kiev_medal", "revaluation").finish().points()["end_bonus"] == 14


def test_the_engineers_card_does_not_count_the_extra_engineer():
    table = next(t for t in (Table(number=n) for n in range(20)) if {"engineers", "extra_engineer"} <= t.end_bonus_pile)
    table.give("end_bonus", "engineers", "extra_engineer").give("engineer", "engineer_2", "engineer_9")
    assert table.finish().points()["end_bonus"] == 12


@pytest.mark.parametrize(
    ("holdings", "extra", "points"),
    [
        pytest.param([[2, 3, 4], [5, 14], [12, 13], []], None, [40, 20, 0, 0], id="published"),
        pytest.param([[2, 3, 4], [12, 13], [5, 14], []], None, [40, 0, 20, 0], id="the tie the other way"),
        pytest.param([[9], [15], [2], [10]], None, [0, 40, 0, 20], id="all level"),
        pytest.param([[], [], [7], []], None, [0, 0, 40, 0], id="nothing without an engineer"),
        pytest.param([[3], [14], [], []], 1, [40, 20, 0, 0], id="the card counts as one more"),
        pytest.param([[], [1], [], []], 1, [0, 40, 0, 0], id="the card alone is not second"),
        pytest.param([[], [], [], []], 1, [0, 0, 0, 0], id="the card alone is not first"),
    ],
)
def test_engineer_majority(holdings, extra, points):
    table = holding("extra_engineer", extra) if extra else Table()
    for seat, numbers in enumerate(holdings, 1):
        table.give("engineer", *(f"engineer_{number}" for number in numbers), seat=seat)
    table.finish()
    assert [table.points(seat)["majority"] for seat in table.seats] == points


def test_in_version_0_1_the_card_alone_counted_as_an_engineer_numbered_0():
    tables = (Table(number=n, majority_needs_engineer=False) for n in range(20))
    table = next(table for table in tables if "extra_engineer" in table.end_bonus_pile)
    table.give("end_bonus", "extra_engineer").give("engineer", "engineer_1", seat=2).finish()
    assert [table.points(seat)["majority"] for seat in table.seats] == [20, 40, 0, 0]
