"""Why typed-in boards that break no rule as they lie could still not have come about."""

from collections import Counter
from itertools import product

from simcore.games.russian_railroads.rules import bag as bags
from simcore.games.russian_railroads.rules.board_checks import Board, Boards, Faults, locomotives, options
from simcore.games.russian_railroads.rules.checks import all_effects
from simcore.games.russian_railroads.rules.effect_text import most_given
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.terms import LINES, MAX_TILE
from simcore.games.russian_railroads.rules.words import TRACK_WORDS

MOST_POINTS = 9_999  # that can be typed in


def _held(effect: Effect, kind: int) -> int:
    return int(effect.bag) >> bags.BITS * kind & bags.MOST


def _gives(book: Rules, effect: Effect) -> Counter[str]:
    """At most, of what shows on a board."""
    most = most_given(*options(book, effect))
    again, counted = most["doubler_industry_or_black"], most["engineer_points"] or most["locomotive_points"]
    return Counter(
        track=sum(most[word] for word in TRACK_WORDS),
        industry=again + most["industry"],
        doublers=again + most["doubler"],
        tiles=sum(most[word] for word in ("locomotive", "factory", "locomotive_or_factory", "extra_locomotive")),
        roubles=most["rouble"],
        points=MOST_POINTS if counted else most["point"],
    )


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


def _end_points(book: Rules, board: Board) -> int:
    return int(sum(book.end_points[line] for line, name in enumerate(LINES) if board[name][0] == book.length[line]))


def _points_can_be_lost(rules: RailroadsRules) -> bool:
    return any(part.amount < 0 for options in all_effects(rules) for option in options for part in option)


def _score(table: Boards, board: Board, seat: int) -> Faults:
    least = _end_points(table.book, board) + min(0, table.book.seat_handicap[seat - 1])
    if board["score"] < least and not _points_can_be_lost(table.rules):
        yield "score", f"points are never lost, and this board has scored at least {least}."


def _unexplained(table: Boards, board: Board, seat: int) -> Counter[str]:
    """What it has beyond the set-up and the rewards that show on it."""
    book = table.book
    gains = Counter(
        track=sum(sum(board[line]) - 1 for line in LINES),
        industry=sum(board["industry"]),
        doublers=board["doublers"],
        tiles=len(locomotives(board)) - 1 + len(board["factories"]),
        roubles=board["roubles"] - int(book.roubles),
        points=board["score"] - _end_points(book, board) - max(0, int(book.seat_handicap[seat - 1])),
    )
    return gains - sum((_gives(book, effect) for effect in table.rewards(board)), Counter[str]())


def _first_round(table: Boards) -> Faults:
    book, order = table.book, table.values["turn_order"]
    if order != sorted(order):
        yield "turn_order", "the seats are numbered by the turn order of round 1."
    bonuses, taken = [_gives(book, bonus) for bonus in book.start_bonuses[: book.start_bonus_count]], []
    for seat, board in enumerate(table.seats, 1):
        if board["roubles"] < book.roubles:
            yield f"seat_{seat}.roubles", f"as round 1 starts, a player still has the {book.roubles} of the set-up."
        if not (gains := _unexplained(table, board, seat)):
            continue
        if seat == 1:
            yield "seat_1", "seat 1 gets no start bonus, so as round 1 starts it has gained nothing."
        elif fitting := [at for at, bonus in enumerate(bonuses) if gains <= bonus]:
            taken.append(fitting)
        else:
            yield f"seat_{seat}", "as round 1 starts, a board has gained no more than a start bonus."
    if not any(len(set(picks)) == len(picks) for picks in product(*taken)):
        yield "", "each start bonus is taken once, and two of these boards have the same."


def _missing_tiles(table: Boards) -> Faults:
    taken = table.tiles_taken()
    highest = max(+taken, default=0)
    for number in range(1, MAX_TILE + 1):
        pile = table.pile(number)
        if (missing := pile * (number < highest) - taken[number]) > 0:
            rule = f"tiles come from the lowest pile, and a #{highest} is taken" if pile else "each player had one"
            where = "among the locomotives and factories of each board, then beside the piles (spare_factories)"
            yield "", f"{missing} of the #{number} tiles are missing, though {rule}. Look {where}."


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
            *_score(table, board, seat),
        ):
            yield f"seat_{seat}.{key}", rule
    yield from _missing_tiles(table)
    yield from _turned_tiles(table)
    if table.values["round"] == 1:
        yield from _first_round(table)
