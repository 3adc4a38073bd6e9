"""Fixing the engineer row and the removed end-bonus cards: see `games.boards.Dealer`."""

from collections.abc import Iterable, Mapping

from simcore.games.boards import ids, place
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.state import State


def as_set(members: Iterable[int]) -> int:
    return sum({1 << int(member) for member in members})


def row_piles(book: Rules) -> str:
    """The pile of the engineer for hire in each round."""
    return "A" * book.a_engineers + "B" * book.b_engineers


def _row(book: Rules) -> list[str]:
    return [f"engineer_row_{at + 1}" for at in range(len(row_piles(book)))]


def _removed(book: Rules) -> list[str]:
    return [f"removed_card_{at + 1}" for at in range(book.removed_end_bonuses)]


def deal_options(rules: RailroadsRules, book: Rules) -> dict[str, list[str]]:
    piles = [[engineer.id for engineer in rules.engineers if engineer.pile == pile] for pile in row_piles(book)]
    return dict(zip(_row(book), piles, strict=True)) | dict.fromkeys(_removed(book), ids(rules.end_bonuses))


def fix_deal(state: State, rules: RailroadsRules, book: Rules, deal: Mapping[str, str]) -> int:
    def fixed(columns: list[str], names: list[str], first: int) -> dict[int, int]:
        return {at: first + names.index(deal[column]) for at, column in enumerate(columns) if column in deal}

    row = state.engineer_row[: len(_row(book))].tolist()
    place(row, fixed(_row(book), ids(rules.engineers), book.space_count))
    state.engineer_row[: len(row)] = state.dealt_row[: len(row)] = row
    state.for_hire = state.engineer_row[0]
    state.public = state.public & as_set(range(book.space_count)) | as_set(row[1 : 1 + book.public_engineers])

    removed = state.removed_cards[: book.removed_end_bonuses].tolist()
    named = fixed(_removed(book), ids(rules.end_bonuses), 0)
    place(removed, named)
    state.removed_cards[: len(removed)] = removed
    state.end_bonus_pile = as_set(range(book.end_bonus_count)) & ~as_set(removed)
    return as_set(named.values())
