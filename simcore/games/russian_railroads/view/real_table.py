"""The page's form for a real table: its engineers, and to join in a later round, its boards."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from simcore.games.boards import UNKNOWN, Field, Input, Section, ids
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.deal import deal_options, row_piles
from simcore.games.views import View

NONE, NOT_KNOWN = {"": "–"}, {"": "Not known"}
ENGINEERS = (
    "Begin with the engineer for hire now, and go on along the row. Pick each by what it does, since simcore's numbers "
    "are assumed. You may add the number that is printed on it, which breaks a tie for the most engineers."
)


def _numbers(first: int, last: int) -> dict[str, str]:
    return {str(number): str(number) for number in range(first, last + 1)}


def _engineers(view: View, *piles: str) -> dict[str, str]:
    does = {row.id: view.tips["engineer", row.id].does for row in view.rules.engineers if row.pile in piles}
    return dict(sorted(does.items(), key=lambda entry: entry[1]))


def _named(view: View, group: str, rows: Any) -> dict[str, str]:
    return {key: view.vocabulary.label(group, key) for key in ids(rows)}


def _board(view: View, seat: int) -> Section:
    rules, book, key = view.rules, view.packed, f"seat_{seat}"
    colours, tiles = {row.id: row.label for row in rules.colours}, _numbers(1, _highest_tile(view))
    fields = [Field(f"{key}.score", "Score", Input()), Field(f"{key}.roubles", "Roubles", Input())]
    for line, name in enumerate(terms.LINES):
        title, spaces = view.vocabulary.label("plan", name), _numbers(1, book.length[line])
        track = [
            Input(colours[colour], {"0": "–"} | spaces if at else spaces)
            for at, colour in enumerate(terms.COLOURS[: book.colours[line]])
        ]
        first = [str(book.starting_locomotive)] * (line == terms.TRANSSIB)
        slots = [Input("", tiles, number) for number in first] + [Input("", NONE | tiles)] * book.slots[line]
        fields.append(Field(f"{key}.{name}", f"{title} track", track))
        fields.append(Field(f"{key}.{name}_locomotives", f"{title} locomotives", slots[: book.slots[line]]))
    steps = {
        str(at): f"factory {book.gap_at[at] + 1} of {book.gaps}" if step.gap else f"{step.points} points"
        for at, step in enumerate(rules.industry)
    }
    markers = [Input("First", steps), Input("Second", NONE | steps)]
    engineer = Input("", NONE | _engineers(view, *terms.ENGINEER_PILES), numbered=True)
    card = Input("", NONE | {UNKNOWN: "Face down"} | _end_bonuses(view))
    fields += [
        Field(f"{key}.doublers", "Doublers", Input("", _numbers(0, book.doubler_spaces))),
        Field(f"{key}.factories", "Factories, from the left", [_factory(view)] * book.gaps),
        Field(f"{key}.industry", "Industry markers", markers),
        Field(f"{key}.engineers", "Engineers", [engineer] * (book.rounds + 1), grows=True),
        Field(f"{key}.tokens", "? tokens placed", _ticks(_named(view, "token", rules.tokens))),
        Field(f"{key}.cards", "? cards taken", _ticks(_named(view, "card", rules.cards))),
        Field(f"{key}.end_bonuses", "End-bonus cards", [card] * book.end_bonus_count, grows=True),
    ]
    return Section(key, f"Seat {seat}", fields)


def _ticks(names: Mapping[str, str]) -> list[Input]:
    return [Input(name, tick=key) for key, name in names.items()]


def _highest_tile(view: View) -> int:
    return max(view.rules.extra_locomotive, *(row.number for row in view.rules.factories))


def _factory(view: View) -> Input:
    return Input("", NONE | {str(row.number): f"#{row.number}" for row in view.rules.factories})


def _end_bonuses(view: View) -> dict[str, str]:
    return {key: view.by_effect("end_bonus", key) for key in ids(view.rules.end_bonuses)}


def sections(view: View, joined: int | None) -> list[Section]:
    """Of the boards as round `joined` begins, or else of the deal."""
    book, row = view.packed, _engineers(view, "A", "B")
    out = Input("", NOT_KNOWN | _end_bonuses(view))
    if joined is None:
        columns, hires = list(deal_options(view.rules, book)), len(row_piles(book))
        engineer = Input("", {"": "Deal at random"} | row, numbered=True)
        fields = [Field(key, f"For hire in round {at}", engineer) for at, key in enumerate(columns[:hires], 1)]
        removed = [Field(key, f"Card {at}", out) for at, key in enumerate(columns[hires:], 1)]
        return [Section("", "Engineers", fields, ENGINEERS), Section("", "End-bonus cards put aside", removed)]
    seats = {str(seat): f"Seat {seat}" for seat in range(1, book.players + 1)}
    rounds = range(joined, len(row_piles(book)) + 1)
    to_hire = [Input(f"For hire in round {at}", NONE | row, numbered=True, required=True) for at in rounds]
    tiles = book.tiles_per_pile * len(view.rules.factories)
    table = [
        Field("engineer_row", "Engineers", to_hire),
        Field("turn_order", "Turn order", [Input("", seats, seat) for seat in seats]),
        Field("spare_factories", "Factories beside the piles", [_factory(view)] * tiles, grows=True),
        Field("removed_cards", "End-bonus cards put aside", [out] * book.removed_end_bonuses, grows=True),
    ]
    return [Section("", "The table", table, ENGINEERS), *(_board(view, int(seat)) for seat in seats)]


def _piles(view: View, joined: int | None, values: Mapping[str, Any]) -> dict[str, str]:
    """The pile that each named engineer must have come from."""
    piles, own = row_piles(view.packed), {row.id: row.pile for row in view.rules.engineers if row.pile != "card"}
    if joined is None:
        row = zip(deal_options(view.rules, view.packed), piles, strict=False)
        return {values[column]: pile for column, pile in row if column in values}
    found = dict(zip(values["engineer_row"], piles[joined - 1 :], strict=False))
    offered = Counter(piles[: joined - 1])
    boards = (values[f"seat_{seat + 1}"] for seat in range(view.packed.players))
    for name in (name for board in boards for name in board["engineers"] if name in own):
        found[name] = own[name] if offered[own[name]] else next(iter(+offered), own[name])
        offered[found[name]] -= 1
    return found


def overrides(view: View, joined: int | None, values: Mapping[str, Any], printed: Mapping[str, int]) -> dict[str, Any]:
    """Where the real engineers differ from the assumed piles and numbers. The others get the numbers that are left."""
    rows, piles, changes = view.rules.engineers, _piles(view, joined, values), dict[str, Any]()
    freed = [row.number for row in rows if row.id in printed and row.number not in printed.values()]
    for row in rows:
        number = printed.get(row.id) or (freed.pop() if row.number in printed.values() else row.number)
        real = {"pile": piles.get(row.id, row.pile), "number": number}
        real |= {"name": f"Engineer {number}"} if row.name == f"Engineer {row.number}" else {}
        changes |= {f"engineers.{row.id}.{key}": value for key, value in real.items() if value != getattr(row, key)}
    return changes
