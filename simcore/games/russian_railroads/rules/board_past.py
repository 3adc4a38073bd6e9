"""Why typed-in boards that break no rule as they lie could still not have come about."""

from collections import Counter

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules.board_checks import Board, Boards, Faults, locomotives
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.terms import LINES


def _held(effect: Effect, kind: int) -> int:
    return int(effect.bag) >> bags.BITS * kind & bags.MOST


def _size(effect: Effect) -> int:
    """The steps, tiles, doublers and roubles that it gives."""
    pieces = effect.doubler + effect.rouble + effect.extra_locomotive
    return int(pieces) + sum(_held(effect, kind) for kind in range(bags.KINDS))


def _has_empty_slot(book: Rules, board: Board) -> bool:
    return bool(len(locomotives(board)) < sum(book.slots))


def _kept_locomotives(table: Boards, board: Board) -> Faults:
    book, own = table.book, Counter(locomotives(board))
    first, extra = book.starting_locomotive, book.extra_locomotive
    given = Counter([first, *(extra for card in table.numbers(board, "cards") if book.cards[card].extra_locomotive)])
    for number in given - own if _has_empty_slot(book, board) else ():
        yield "transsib_locomotives", f"its #{number} is missing: a locomotive stays while a slot is empty."
    if own[first] > 1 and not book.piled_tiles >> first & 1 and first != extra:
        yield "transsib_locomotives", f"a player has only the #{first} locomotive that they began with."


def _cards_done(table: Boards, board: Board) -> Faults:
    book = table.book
    cards = [book.cards[card] for card in table.numbers(board, "cards")]
    for what, shown, given in (
        ("doublers", board["doublers"], sum(card.doubler for card in cards)),
        ("industry steps", sum(board["industry"]), sum(_held(card, bags.INDUSTRY) for card in cards)),
        ("factories", len(board["factories"]), min(book.gaps, sum(_held(card, bags.FACTORY) for card in cards))),
    ):
        if shown < given:
            yield "cards", f"a ? card is done in full, so the {what} must come to at least {given}."
    taken = {card for other in table.seats for card in table.numbers(other, "cards")}
    left = [book.cards[card] for card in range(book.card_count) if card not in taken]
    owed = sum(book.tokens[token].card for token in table.numbers(board, "tokens"))
    if len(cards) < owed and any(not (card.bag or card.doubler or card.card_engineer) for card in left):
        yield "cards", "its ? token gives a ? card, which must be taken while one can be played."


def _score(book: Rules, board: Board, seat: int) -> Faults:
    ends = sum(book.end_points[line] for line, name in enumerate(LINES) if board[name][0] == book.length[line])
    if board["score"] < (least := ends + min(0, book.seat_handicap[seat - 1])):
        yield "score", f"points are never lost, and this board has scored at least {least}."


def _first_round(table: Boards) -> Faults:
    book, order = table.book, table.values["turn_order"]
    if order != sorted(order):
        yield "turn_order", "the seats are numbered by the turn order of round 1."
    for seat, board in enumerate(table.seats, 1):
        steps = sum(sum(board[key]) for key in (*LINES, "industry")) - len(LINES)
        tiles = len(locomotives(board)) - 1 + len(board["factories"])
        gains = steps + tiles + board["doublers"] + board["roubles"] - book.roubles
        if gains > max(map(_size, book.start_bonuses)) + sum(map(_size, table.rewards(board))):
            yield f"seat_{seat}", "as round 1 starts, a board has gained no more than a start bonus."


def _turned_tiles(table: Boards) -> Faults:
    book = table.book
    if any(len(board["factories"]) == book.gaps for board in table.seats):
        return
    full = [min(locomotives(board)) for board in table.seats if not _has_empty_slot(book, board)]
    unpiled = [number for board in table.seats for number in board["factories"] if not book.piled_tiles >> number & 1]
    for number in sorted({*table.values["spare_factories"], *unpiled}):
        if number > max(full, default=0):
            rule = "when it fits no slot of its owner, or is replaced in a full row of factories"
            yield "spare_factories", f"a #{number} comes to lie beside the piles only {rule}. No board is so full."


def false_pasts(table: Boards) -> Faults:
    for seat, board in enumerate(table.seats, 1):
        for key, rule in (
            *_kept_locomotives(table, board),
            *_cards_done(table, board),
            *_score(table.book, board, seat),
        ):
            yield f"seat_{seat}.{key}", rule
    yield from _turned_tiles(table)
    if table.values["round"] == 1:
        yield from _first_round(table)
