"""The compiled rules agree with the slow, plain ones on random boards."""

import re
from collections import Counter
from random import Random

from tests.games.russian_railroads import naive
from tests.games.russian_railroads.table import Table


def lay_out(table, board, seat=1):
    assert naive.is_lawful(board)
    return table.arrange(
        seat,
        **board.track,
        locomotives={line: [*numbers, 0] for line, numbers in board.locomotives.items()},
        factories=board.factories,
        industry=board.industry,
        doublers=board.doublers,
        revalued=board.revalued,
        medal=board.medal,
    )


def test_each_line_and_the_industry_score_as_the_plain_scorer_says():
    rng = Random(1)
    for _ in range(300):
        table = Table()
        boards = {seat: naive.random_board(rng) for seat in table.seats}
        for seat, board in boards.items():
            lay_out(table, board, seat)
        table.finish_round()
        for seat, board in boards.items():
            expected = {line: naive.line_points(board, line) for line in naive.LENGTH}
            expected["industry"] = naive.industry_points(board)
            assert {source: table.points(seat)[source] for source in expected} == expected, board
            assert table.player(seat).income == sum(expected.values())


def _first_moves(table):
    return {re.sub(r"_\d$", "", choice) for choice in table.offered}


def _position(board, piled, spare):
    table = lay_out(Table(), board).supply([7] * piled, [3] * spare)
    table.state.public |= 1 << table.actions.index("industry_3")
    for number in naive.ENGINEERS:
        table.make_public(f"engineer_{number}")
    return table


def _random_positions(seed, count):
    rng = Random(seed)
    return [(naive.random_board(rng), rng.choice([0, 1, 1, 2]), rng.choice([0, 0, 1])) for _ in range(count)]


def test_an_action_and_each_first_move_are_offered_exactly_when_all_can_be_done():
    actions = {name: things.split() for name, (_, _, things) in naive.SPACES.items()}
    actions |= {f"engineer_{number}": things.split() for number, (things, _) in naive.ENGINEERS.items()}
    seen = Counter()
    for position in _random_positions(2, 120):
        table = _position(*position)
        offered, start = table.offered, table.state.copy()
        for action, things in actions.items():
            expected = set(naive.first_moves(*position, things))
            assert (action in offered) == bool(expected), (action, position)
            seen[action, bool(expected)] += 1
            if expected and things != ["doubler"]:
                table.state = start.copy()
                assert _first_moves(table.play(action)) == expected, (action, position)
    assert all(seen[action, True] for action in actions)
    assert sum(bool(seen[action, False]) for action in actions) >= len(actions) - 5


def test_a_card_is_playable_exactly_when_all_can_be_done():
    cards = {
        "four_actions": ["doubler", "industry", "black", "again"],
        "factory": ["factory", "industry", "industry"],
    }
    for position in _random_positions(3, 150):
        for card, things in cards.items():
            table, (board, piled, spare) = _position(*position), position
            playable = any(naive.first_moves(*position, things))
            assert table.grant(0, "card", card) == playable, (card, position)
            if playable:
                rest = things[1:] if card == "four_actions" else things  # the doubler is placed at once
                assert table.board().doublers == board.doublers + (card == "four_actions")
                assert _first_moves(table) == set(naive.first_moves(table.board(), piled, spare, rest)), position
