"""The rules that typed-in boards may break."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

from simcore.games.boards import UNKNOWN, ids
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.deal import row_piles
from simcore.games.russian_railroads.rules.effect_packing import unpacked
from simcore.games.russian_railroads.rules.effect_text import Option, most_given
from simcore.games.russian_railroads.rules.rulebook import Effect, Rules, Special
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.terms import COLOURS, LINES, NOTHING

Board = Mapping[str, Any]
Faults = Iterator[tuple[str, str]]  # a key, and the rule that it breaks


def is_met(board: Board, special: Special) -> bool:
    line = LINES[special.line]
    track = [*board[line], *[0] * len(COLOURS)]
    return bool(track[special.colour] >= special.space and sum(board[f"{line}_locomotives"]) >= special.reach)


def locomotives(board: Board) -> list[int]:
    return [number for line in LINES for number in board[f"{line}_locomotives"]]


def options(book: Rules, effect: Effect) -> list[Option]:
    """The ways in which an effect may have been taken."""
    offered = [option for choice, option in enumerate(book.options) if effect.options >> choice & 1]
    return [unpacked(option) for option in offered or [effect]]


def at_least(book: Rules, effect: Effect, word: str) -> int:
    if not effect.varies:
        return int(getattr(effect, word))
    fixed = ([part for part in option if not part.counts] for option in options(book, effect))
    return min(most_given(tuple(parts))[word] for parts in fixed)


def at_most(book: Rules, effect: Effect, word: str) -> int:
    return most_given(*options(book, effect))[word] if effect.varies else int(getattr(effect, word))


def _repeated(things: list[Any]) -> list[Any]:
    return [thing for thing, count in Counter(things).items() if count > 1 and thing != UNKNOWN]


class Boards:
    """Values that have passed `board_specs`."""

    def __init__(self, rules: RailroadsRules, book: Rules, values: Mapping[str, Any]) -> None:
        self.rules, self.book, self.values = rules, book, values
        self.seats: list[Board] = [values[f"seat_{seat + 1}"] for seat in range(book.players)]

    def numbers(self, board: Board, key: str) -> list[int]:
        return [ids(getattr(self.rules, key)).index(name) for name in board[key]]

    def _entered_gaps(self, board: Board) -> list[int]:
        """A gap for each time that a marker has entered one."""
        steps = [step for marker in board["industry"] for step in range(min(marker + 1, len(self.rules.industry)))]
        return [gap for step in steps if NOTHING != (gap := self.book.gap_at[step]) < len(board["factories"])]

    def rewards(self, board: Board) -> list[Effect]:
        book = self.book
        specials = book.specials[: len(self.rules.special_spaces)]
        return [
            *(special.effect for special in specials if is_met(board, special)),
            *book.industry_effects[1 : max(board["industry"], default=0) + 1],
            *(book.factories[board["factories"][gap]] for gap in self._entered_gaps(board)),
            *(book.tokens[token] for token in self.numbers(board, "tokens")),
            *(book.cards[card] for card in self.numbers(board, "cards")),
        ]

    def gained(self, board: Board, what: str) -> int:
        """How many of something the rewards that show on a board have given, whichever options were taken."""
        return sum(at_least(self.book, effect, what) for effect in self.rewards(board))

    def may_have_gained(self, board: Board, what: str) -> int:
        return sum(at_most(self.book, effect, what) for effect in self.rewards(board))

    def _most(self, board: Board, what: str) -> float:
        """At most, since a factory may have been replaced, and a space or a start bonus leaves no trace."""
        book = self.book
        traceless = [*(action.effect for action in book.actions), *book.start_bonuses]
        if any(at_most(book, effect, what) for effect in traceless):
            return float("inf")
        replaced = len(self._entered_gaps(board)) * (len(board["factories"]) == book.gaps)
        richest = max(at_most(book, effect, what) for effect in book.factories)
        return self.may_have_gained(board, what) + replaced * richest

    def pile(self, number: int) -> int:
        """How many tiles of a number the piles hold at the set-up."""
        return int(self.book.tiles_per_pile * (self.book.piled_tiles >> number & 1))

    def tiles_taken(self) -> Counter[int]:
        """From the piles, by number."""
        taken = Counter(self.values["spare_factories"])
        taken[int(self.book.starting_locomotive)] -= int(self.book.players)
        for board in self.seats:
            taken.update([*locomotives(board), *board["factories"]])
            extra = int(self.book.extra_locomotive)
            taken[extra] -= min(self.may_have_gained(board, "extra_locomotive"), locomotives(board).count(extra))
        return taken

    def faults(self) -> Faults:
        for seat, board in enumerate(self.seats, 1):
            for key, rule in (*self._track(board), *self._industry(board), *self._earned(board)):
                yield f"seat_{seat}.{key}".strip("."), rule
        if sorted(self.values["turn_order"]) != list(range(1, len(self.seats) + 1)):
            yield "turn_order", f"must name each of the {len(self.seats)} seats once."
        yield from self._supplies()
        yield from self._tiles()
        yield from self._engineers()

    def _track(self, board: Board) -> Faults:
        book = self.book
        for line, name in enumerate(LINES):
            track, title = board[name], self.rules.lines[line].label
            if len(track) > book.colours[line]:
                yield (
                    name,
                    f"the {title} line takes {book.colours[line]} colours, up to {COLOURS[book.colours[line] - 1]}.",
                )
                continue
            if not track or not 1 <= track[0] <= book.length[line]:
                yield name, f"black track stands on a space from 1 to {book.length[line]} of the {title} line."
            for colour, (ahead, space) in enumerate(pairwise(track), 1):
                if space and space >= ahead:
                    yield name, f"{COLOURS[colour]} track on {space} must stay behind {COLOURS[colour - 1]} on {ahead}."
                if space and sum(board["transsib"][:1]) < (needed := book.unlock_space[colour]):
                    yield name, f"{COLOURS[colour]} track is unlocked by black on space {needed} of the Trans-Siberian."
            if len(board[f"{name}_locomotives"]) > book.slots[line]:
                yield f"{name}_locomotives", f"too many locomotives: the {title} line holds {book.slots[line]}."
        if not board["transsib_locomotives"]:
            yield "transsib_locomotives", "the Trans-Siberian starts with a locomotive, and never loses it."
        if board["doublers"] > book.doubler_spaces:
            yield "doublers", f"the Trans-Siberian has room for {book.doubler_spaces} doublers."

    def _industry(self, board: Board) -> Faults:
        book, markers, built = self.book, board["industry"], len(board["factories"])
        if built > book.gaps:
            yield "factories", f"the industry track has {book.gaps} gaps for factories."
        elif max(markers, default=0) >= len(self.rules.industry):
            yield "industry", f"the industry track ends on step {len(self.rules.industry) - 1}."
        elif max(markers, default=0) > (limit := book.industry_limit[built]):
            yield "industry", f"a marker cannot enter an empty gap: with {built} of the factories it stops on {limit}."
        least, most = self.gained(board, "second_marker"), self.may_have_gained(board, "second_marker")
        if not 1 + (least > 0) <= len(markers) <= 1 + (most > 0):
            yield "industry", "a player has one industry marker, and a second exactly if its ? token is placed."
        elif any(_repeated(markers)):
            yield "industry", "the two industry markers never share a step, except step 0."

    def _earned(self, board: Board) -> Faults:
        for what in ("worker", "black_worker", "medal", "revaluation"):
            if self.gained(board, what) != self.may_have_gained(board, what):
                yield "", f"the board does not show whether an 'or' or a 'per' gave a {what}. Enter the moves instead."
        for name in _repeated(board["tokens"]):
            yield "tokens", f"each ? token is placed once, and {name} is listed twice."
        placed, earned = len(board["tokens"]), min(self.gained(board, "token"), self.book.token_count)
        if not earned <= placed <= self._most(board, "token"):
            yield (
                "tokens",
                f"a ? token is placed for each ? space reached: this board has reached {earned}, not {placed}.",
            )
        if len(board["cards"]) > self._most(board, "card"):
            yield "cards", "a ? card comes only with the ? token that gives one."
        if len(board["end_bonuses"]) > (most := self._most(board, "end_bonus")):
            yield (
                "end_bonuses",
                f"an end-bonus card comes with a ? token or a factory, and this board has earned {most}.",
            )

    def _holders(self, key: str, thing: object) -> Iterator[str]:
        return (f"seat_{seat}.{key}" for seat, board in enumerate(self.seats, 1) if thing in board[key])

    def _supplies(self) -> Faults:
        book, values = self.book, self.values
        if (doublers := sum(board["doublers"] for board in self.seats)) > book.doubler_supply:
            yield "", f"the box holds {book.doubler_supply} doublers, and these boards have {doublers}."
        for key, elsewhere in (("cards", ""), ("end_bonuses", "removed_cards"), ("engineers", "engineer_row")):
            for name in _repeated([*values.get(elsewhere, []), *(name for board in self.seats for name in board[key])]):
                yield next(self._holders(key, name), elsewhere), f"there is only one {name}, and it is listed twice."
        if len(values["removed_cards"]) > book.removed_end_bonuses:
            yield "removed_cards", f"{book.removed_end_bonuses} end-bonus cards leave the game."
        if sum(len(board["end_bonuses"]) for board in self.seats) > (
            pile := book.end_bonus_count - book.removed_end_bonuses
        ):
            yield "", f"the pile holds {pile} end-bonus cards, and these boards have more."

    def _tiles(self) -> Faults:
        taken = self.tiles_taken()
        numbers = [factory.number for factory in self.rules.factories]
        for number in range(1, terms.MAX_TILE + 1):
            pile = self.pile(number)
            if number not in numbers:
                for key in self._holders("factories", number):
                    yield key, f"there is no factory {number}."
            if taken[number] > pile:
                yield (
                    "",
                    f"too many #{number} tiles, as locomotives and factories: {taken[number] - pile} more than exist.",
                )

    def _engineers(self) -> Faults:
        past, row = self.values["round"] - 1, self.values["engineer_row"]
        piles, pile_of = row_piles(self.book), {engineer.id: engineer.pile for engineer in self.rules.engineers}
        if (given := [pile_of[name] for name in row]) != list(piles[past:]):
            yield (
                "engineer_row",
                (
                    f"in round {past + 1} the row, from the one for hire on, holds engineers of the piles "
                    f"[{', '.join(piles[past:])}], not [{', '.join(given)}]."
                ),
            )
        hired = Counter[str](pile_of[name] for board in self.seats for name in board["engineers"])
        for pile in "AB":
            if hired[pile] > (offered := piles[:past].count(pile)):
                yield (
                    "",
                    f"one engineer is hired a round: at most {offered} of pile {pile} so far, not {hired[pile]}.",
                )
        for seat, board in enumerate(self.seats, 1):
            held = [pile_of[name] for name in board["engineers"]].count("card")
            if not self.gained(board, "card_engineer") <= held <= self.may_have_gained(board, "card_engineer"):
                yield f"seat_{seat}.engineers", "the engineer of the ? card comes with that card, and in no other way."
