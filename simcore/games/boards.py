"""What a game may offer so that a state can be set by hand. It is plain Python, and must call nothing compiled.

`book` is the packed rules. `known` is the game's own note of which hidden things the user has named.
"""

from collections.abc import Callable, Mapping, MutableSequence, Sequence
from typing import Any, NamedTuple, Protocol

from simcore.config.shape import Spec

UNKNOWN = "unknown"  # a card that a rival holds in secret
NO_CARD = "no_card"  # declines a card, which a real player may and a bot never does
Refuse = Callable[[str, str], None]  # (dotted key, the rule that its value breaks)


class Dealer(Protocol):
    def deal_options(self, rules: Any, book: Any) -> dict[str, list[str]]:
        """The columns of `games` that can be fixed, and what each may be."""

    def fix_deal(self, state: Any, rules: Any, book: Any, deal: Mapping[str, str]) -> int:
        """Change a fresh deal, and return `known`. Each value is among its options, and nothing is named twice."""


class Tabletop(Protocol):
    """On a real table nobody knows the true deal, so the state holds stand-ins for the cards that were not named."""

    SECRET_DECISION: str
    CARD_DECISION: str  # where NO_CARD is a choice too

    def board_specs(self, rules: Any, book: Any) -> tuple[dict[str, Spec], dict[str, Spec]]:
        """What is typed in of the table, and of each seat. A value without a `default` must be given."""

    def lay_out(self, state: Any, rules: Any, book: Any, boards: Mapping[str, Any], refuse: Refuse) -> int:
        """Turn a fresh deal into the end of the round before the typed-in one, and return `known`."""

    def secret_choices(self, state: Any, book: Any, known: int) -> tuple[list[int], bool]:
        """All that the secret decision may offer for all we know, and whether a card is left to take."""

    def make_room(self, state: Any, book: Any, known: int, choice: int | None) -> tuple[int, int]:
        """Move the stand-ins out of the way of a secret choice, None if it is unknown. Return the move and `known`."""

    def decline(self, state: Any, book: Any) -> int:
        """Give up the card that is asked for, and return a move that does nothing but go on with the turn."""

    def forget(self, state: Any, book: Any, known: int) -> None:
        """After each move: no seat may be credited with having seen the stand-ins."""

    def guessed_seats(self, state: Any, book: Any, known: int) -> list[int]:
        """The seats that hold a stand-in."""


class Input(NamedTuple):
    """On the page's form for a real table: a pick among `options`, a `tick` for one thing, or else a number."""

    label: str = ""
    options: Mapping[str, str] = {}  # "" gives nothing
    default: str = ""
    tick: str = ""
    numbered: bool = False  # the number that is printed on the thing may be given too
    required: bool = False


class Field(NamedTuple):
    key: str  # of the deal or the boards, as in "seat_1.score"
    label: str
    inputs: Input | list[Input]  # for one value, or for a list
    grows: bool = False  # only the first empty input shows

    @property
    def is_list(self) -> bool:
        return isinstance(self.inputs, list)

    @property
    def named(self) -> dict[str, Input]:
        if isinstance(self.inputs, Input):
            return {self.key: self.inputs}
        return {f"{self.key}.{at}": each for at, each in enumerate(self.inputs, 1)}


class Section(NamedTuple):
    key: str  # that its fields' keys begin with, if any
    title: str
    fields: Sequence[Field]
    note: str = ""


def place(pile: MutableSequence[int], fixed: Mapping[int, int]) -> None:
    """Put things at places of a shuffled pile. What was there takes their old place, so the rest stays shuffled."""
    for at, thing in fixed.items():
        if thing in pile:
            pile[pile.index(thing)] = pile[at]
        pile[at] = thing


def ids(rows: Sequence[Any]) -> list[str]:
    return [row.id for row in rows]
