"""The printed rules, slowly and plainly. Nothing here reads the rules file or the engine."""

from copy import deepcopy
from dataclasses import dataclass

COLOURS = ("black", "gray", "brown", "natural", "white")
LENGTH = {"transsib": 15, "petersburg": 9, "kiev": 9}
COLOUR_COUNT = {"transsib": 5, "petersburg": 4, "kiev": 3}
SLOTS = {"transsib": 2, "petersburg": 1, "kiev": 1}
UNLOCKED_ON = {"black": 0, "gray": 2, "brown": 6, "natural": 10, "white": 15}
VALUE = dict(zip(COLOURS, (0, 1, 2, 4, 7), strict=True))
REVALUED = dict(zip(COLOURS, (0, 1, 3, 6, 10), strict=True))
KIEV_STARS = {1: 1, 2: 2, 3: 3, 4: 4, 8: 10}
GAP = None
INDUSTRY = (0, 1, 2, 3, 5, GAP, 10, GAP, 15, GAP, 20, GAP, 25, GAP, 30)

# Workers, roubles, and what must be done.
SPACES = {
    "black_2": (1, 0, "black black"),
    "black_3": (2, 0, "black black black"),
    "gray_2": (1, 0, "gray gray"),
    "gray_3": (2, 0, "gray gray gray"),
    "brown_1": (1, 0, "brown"),
    "brown_2": (2, 0, "brown brown"),
    "natural_1": (1, 0, "natural"),
    "natural_2": (2, 0, "natural natural"),
    "white_1": (1, 0, "white"),
    "white_2": (2, 0, "white white"),
    "any_2": (1, 1, "any any"),
    "black_or_gray": (1, 0, "black_or_gray"),
    "tile_1": (1, 0, "tile"),
    "tile_2": (2, 0, "tile"),
    "locomotive_and_factory": (3, 0, "locomotive factory"),
    "industry_1": (1, 0, "industry"),
    "industry_2": (2, 0, "industry industry"),
    "industry_3": (1, 0, "industry industry industry"),
    "industry_black": (2, 0, "industry black"),
    "doubler": (1, 0, "doubler"),
}
# What each does, and its points. Number 15 repeats.
ENGINEERS = {
    1: ("black black", 0),
    2: ("any any", 0),
    3: ("black gray", 0),
    4: ("any", 3),
    5: ("industry", 3),
    6: ("black", 3),
    7: ("doubler", 3),
    8: ("industry black", 0),
    9: ("any black", 0),
    10: ("gray brown", 0),
    11: ("brown", 5),
    12: ("tile", 0),
    13: ("industry industry", 0),
    14: ("gray", 5),
}
MEANS = {
    "any": COLOURS,
    "black_or_gray": ("black", "gray"),
    "tile": ("locomotive", "factory"),
    "again": ("doubler", "industry", "black"),
}


@dataclass
class Board:
    track: dict[str, list[int]]
    locomotives: dict[str, list[int]]
    industry: list[int]
    factories: list[int]
    doublers: int
    revalued: bool
    medal: bool

    def on(self, line, colour, space, with_locomotive=True):
        reached = sum(self.locomotives[line]) >= space or not with_locomotive
        return reached and self.track[line][COLOURS.index(colour)] >= space


def line_points(board, line):
    points = 0
    for space in range(1, sum(board.locomotives[line]) + 1):
        ahead = [(at, colour) for at, colour in zip(board.track[line], COLOURS, strict=True) if at >= space]
        if ahead:
            value = (REVALUED if board.revalued else VALUE)[min(ahead)[1]]
            points += 2 * value if line == "transsib" and space <= board.doublers else value
    if line == "petersburg" and board.on(line, "gray", 7):
        points *= 2
    if line == "kiev":
        points += sum(stars for space, stars in KIEV_STARS.items() if board.on(line, "black", space))
        points += 20 if board.medal and board.on(line, "gray", 5) else 0
    return points


def industry_points(board):
    return sum(INDUSTRY[step - 1] if INDUSTRY[step] is GAP else INDUSTRY[step] for step in board.industry)


def income(board):
    return sum(line_points(board, line) for line in LENGTH) + industry_points(board)


def extra_workers(board):
    return board.on("transsib", "brown", 3) + board.on("kiev", "black", 7, with_locomotive=False)


def tokens_earned(board):
    on_lines = board.on("transsib", "black", 13) + sum(board.on("petersburg", "black", space) for space in (4, 6))
    return on_lines + (board.industry[0] >= 10)


def finished_lines(board):
    return sum(board.track[line][0] == length for line, length in LENGTH.items())


def end_bonus(card, board, engineers, tokens, black_workers):
    return {
        "flat": 15,
        "finished_lines": 10 * finished_lines(board),
        "factories": 4 * len(board.factories),
        "doublers": 30 if board.doublers >= 7 else 20 if board.doublers >= 4 else 0,
        "locomotives": sum(map(sum, board.locomotives.values())),
        "extra_engineer": 0,
        "black_track": sum(track[0] for track in board.track.values()),
        "extra_workers": 10 * (extra_workers(board) + black_workers),
        "tokens": 7 * tokens,
        "engineers": 6 * engineers,
    }[card]


def counts(board, roubles, engineers, tokens, end_bonuses, place):
    """Every number of a player with five workers. `engineers` are their numbers."""
    locomotives = sorted(number for numbers in board.locomotives.values() for number in numbers)
    found = {
        "finished_lines": finished_lines(board),
        "factories": len(board.factories),
        "doublers": board.doublers,
        "locomotives": sum(locomotives),
        "locomotive_count": len(locomotives),
        "best_locomotives": sum(locomotives[-2:]),
        "extra_workers": extra_workers(board),
        "workers": 5 + extra_workers(board),
        "tokens": tokens,
        "engineers": len(engineers),
        "engineer_numbers": sum(engineers),
        "top_engineer": max(engineers, default=0),
        "roubles": roubles,
        "end_bonuses": end_bonuses,
        "turn_order": place,
        "revalued": int(board.revalued),
        "kiev_medal": int(board.medal),
        "industry": sum(board.industry),
        "industry_1": board.industry[0],
        "industry_2": sum(board.industry[1:]),
        "income": income(board),
        "industry_income": industry_points(board),
    }
    for line, markers in board.track.items():
        found[f"{line}_income"], found[f"{line}_reach"] = line_points(board, line), sum(board.locomotives[line])
        for colour, space in zip(COLOURS, markers, strict=True):
            found[f"{colour}_track"] = found.get(f"{colour}_track", 0) + space
            if COLOURS.index(colour) < COLOUR_COUNT[line]:
                found[f"{line}_{colour}"] = space
    return found


def per(amount, count, each, limit):
    """Hand out the amount for one full group at a time, as far as the limit allows."""
    given = 0
    while count >= each:
        given, count = min(given + abs(amount), limit), count - each
    return given if amount > 0 else -given


def majority(holdings):
    """From each player's list of engineer numbers, with 0 for the end-bonus card."""
    holdings = [numbers if any(numbers) else [] for numbers in holdings]
    ranked = sorted((numbers for numbers in holdings if numbers), key=lambda held: (len(held), max(held)), reverse=True)
    return [dict(enumerate((40, 20))).get(ranked.index(numbers), 0) if numbers else 0 for numbers in holdings]


def is_lawful(board):
    for line, markers in board.track.items():
        if not 1 <= markers[0] <= LENGTH[line] or len(board.locomotives[line]) > SLOTS[line]:
            return False
        for place, colour in enumerate(COLOURS):
            allowed = place < COLOUR_COUNT[line] and board.track["transsib"][0] >= UNLOCKED_ON[colour]
            if place and markers[place] and not (allowed and markers[place] < markers[place - 1]):
                return False
    first, *second = board.industry
    if second and second[0] and second[0] >= first:
        return False
    in_reach = first < len(INDUSTRY) and INDUSTRY[: first + 1].count(GAP) <= len(board.factories)
    return in_reach and board.doublers <= 8 and len(board.factories) <= 5


def ways(board, piled, spare, thing):
    """Each way to do one thing: its name, and the board and the two numbers of tiles that it leaves."""
    for what in MEANS.get(thing, (thing,)):
        tries = []
        if what in COLOURS:
            for line in LENGTH:
                tries.append((f"{line}_{what}", after := deepcopy(board), piled, spare))
                after.track[line][COLOURS.index(what)] += 1
        elif what == "industry":
            for marker in range(len(board.industry)):
                tries.append((("first_marker", "second_marker")[marker], after := deepcopy(board), piled, spare))
                after.industry[marker] += 1
        elif what == "doubler":
            tries.append(("doubler", after := deepcopy(board), piled, spare))
            after.doublers += 1
        elif what == "locomotive":
            empty = [line for line in LENGTH if len(board.locomotives[line]) < SLOTS[line]]
            tries.append(("locomotive", after := deepcopy(board), piled - 1, spare + (not empty)))
            for line in empty[:1]:
                after.locomotives[line].append(2)
        else:
            after, replaced = deepcopy(board), len(board.factories) == 5
            after.factories = [*board.factories, 2][:5]
            tries += [("new_factory", after, piled - 1, spare + replaced)]
            tries += [("spare_factory", after, piled, spare - 1 + replaced)] * (spare > 0)
        yield from (way for way in tries if way[2] >= 0 and is_lawful(way[1]))


def first_moves(board, piled, spare, things):
    """The moves after which all the rest can be done, in any order."""
    for thing in set(things):
        rest = list(things)
        rest.remove(thing)
        for name, *after in ways(board, piled, spare, thing):
            if not rest or any(first_moves(*after, rest)):
                yield name


def random_board(rng):
    """Often crowded, since that is where the rules bite."""

    def up_to(most, least=0):
        return max(least, rng.choice([most, most, most - 1, rng.randint(least, max(least, most))]))

    track = {}
    for line, length in LENGTH.items():
        markers = [rng.choice([up_to(length, 1), up_to(length, 1), rng.choice([1, 2, 5, 9])])]
        unlocker = track.get("transsib", markers)[0]
        for place, colour in enumerate(COLOURS[1:], 1):
            allowed = place < COLOUR_COUNT[line] and unlocker >= UNLOCKED_ON[colour]
            markers.append(up_to(markers[-1] - 1) if allowed else 0)
        track[line] = markers
    factories = [rng.randint(1, 9) for _ in range(rng.randint(0, 5))]
    first = up_to(4 + 2 * len(factories))
    return Board(
        track=track,
        locomotives={line: [rng.randint(1, 9) for _ in range(up_to(slots))] for line, slots in SLOTS.items()},
        industry=[first, up_to(first - 1)][: rng.randint(1, 2)],
        factories=factories,
        doublers=up_to(8),
        revalued=rng.random() < 0.5,
        medal=rng.random() < 0.5,
    )
