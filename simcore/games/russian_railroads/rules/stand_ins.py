"""End-bonus cards on a real table. `known` is the set of those that the user has named as gone from the pile."""

from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import State


def _members(cards: int, book: Rules) -> list[int]:
    return [card for card in range(book.end_bonus_count) if cards >> card & 1]


def secret_choices(state: State, book: Rules, known: int) -> tuple[list[int], bool]:
    cards = _members(~known, book) if state.end_bonus_pile else []
    return [*cards, int(book.end_bonus_count)], bool(cards)


def make_room(state: State, book: Rules, known: int, choice: int | None) -> tuple[int, int]:
    if choice == book.end_bonus_count:
        return choice, known
    spare = _members(state.end_bonus_pile, book)[0]
    card = choice if choice is not None and state.end_bonus_pile >> choice & 1 else spare
    state.end_bonus_pile &= ~(1 << card)  # at once, so that no redeal gives it to a rival before it is kept
    if choice is None:
        return card, known
    if card != choice:  # it was standing in for a card that is gone
        removed = state.removed_cards[: book.removed_end_bonuses]
        removed[removed == choice] = spare
        for row in state.picks[: state.pick_count]:
            if state.ledger[row].thing == choice:
                state.ledger[row].thing = spare
                state.players[state.ledger[row].seat].end_bonuses ^= 1 << choice | 1 << spare
    return choice, known | 1 << choice


def forget(state: State, book: Rules, known: int) -> None:
    if _members(~known & ~state.end_bonus_pile, book):
        for player in state.players:
            player.looks = 0


def guessed_seats(state: State, book: Rules, known: int) -> list[int]:
    return [seat for seat in range(book.players) if state.players[seat].end_bonuses & ~known]
