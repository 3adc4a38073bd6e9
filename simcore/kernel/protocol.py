"""What the compiled side of a game provides. In compiled code seats count from 0 and rounds from 1."""

from dataclasses import dataclass
from typing import Annotated, Any, Protocol

from simcore.kernel.bits import SPARE_ROOM
from simcore.kernel.compiler import compiled
from simcore.kernel.records import Floats, Ints, copy_record

MAX_SEATS = 5
MAX_MOVES = 256
NULL = -(2**62)  # in a result row: no value

PLAYING, ROUND_SCORED, OVER = range(3)
FORCE, BAN, GRANT = range(3)
ANY = -1
AN_EFFECT = -1  # in place of a kind of item


class GameState:
    """The fields that the kernel reads. A game's State inherits them."""

    phase: int
    round_number: int
    turn: int  # counts the turns of the whole game; a turn is one or more decisions
    to_move: int
    decision: int  # an index into the game's decisions; a move is an index into that decision's choices


@dataclass(frozen=True)
class Named:
    """Annotates a result column that holds an index into one of `Vocabulary.columns`, or NULL."""

    among: str


@dataclass(frozen=True)
class Flag:
    """Annotates a result column that is stored as true or false."""


class ItemRow:
    """A thing gained. A game's item row inherits it, and may add columns."""

    seat: int
    round_number: int
    kind: int  # an index into the game's item kinds
    thing: int  # an index into that kind's items
    points: int


class Engine(Protocol):
    """A module of compiled functions. numba resolves it while compiling, so calls through it cost nothing."""

    def set_up(self, state: Any, rules: Any, key: int) -> None:
        """Deal a game into a state of zeros, up to its first decision. All chance comes from streams of `key`."""

    def list_moves(self, state: Any, rules: Any, moves: Ints) -> int:
        """Write the legal choices for the decision at hand, at least one, and return their number."""

    def apply_move(self, state: Any, rules: Any, move: int) -> None:
        """Play on to the next decision, or stop at ROUND_SCORED once a round has been scored."""

    def next_round(self, state: Any, rules: Any) -> None:
        """From ROUND_SCORED, go to the next round's first decision, or do the final scoring and set OVER."""

    def score(self, state: Any, seat: int) -> int:
        """The points that everyone can see."""

    def tie_break(self, state: Any, seat: int) -> int:
        """Between equal scores the higher wins."""

    def grant(self, state: Any, rules: Any, seat: int, kind: int, thing: int) -> bool:
        """Give an item for free. If that cannot be done now, change nothing: the next decision asks again."""

    def grant_effect(self, state: Any, rules: Any, seat: int, effect: Any) -> bool:
        """As `grant`, for an effect that the game's `Language` has packed."""

    def redeal(self, state: Any, rules: Any, seat: int, key: int) -> None:
        """Replace all that `seat` cannot see, future chance included, without regard to what it really was."""

    def write_game(self, state: Any, rules: Any, row: Any) -> None:
        """The game's own columns of `games`, written when it is over."""

    def write_seat(self, state: Any, rules: Any, seat: int, row: Any) -> None:
        """The game's own columns of `seats`."""

    def write_round(self, state: Any, rules: Any, seat: int, row: Any) -> None:
        """The game's own columns of `rounds`, written at ROUND_SCORED."""

    def write_items(self, state: Any, rules: Any, rows: Any) -> int:
        """Write a row for each thing gained, and return their number."""


class LiveGame:
    """A game in progress, with the moves on offer."""

    seats: Annotated[list[Any], MAX_SEATS]  # each is its bot's own
    state: Any
    decisions: int  # made so far
    moves: Annotated[Ints, MAX_MOVES + SPARE_ROOM]
    values: Annotated[Floats, MAX_MOVES]


@compiled
def branch(limb: LiveGame, trunk: LiveGame, players: int) -> None:
    """Let a game go on in a copy, with all that its bots remember. Every "what if" is asked this way."""
    copy_record(limb.state, trunk.state)
    limb.decisions = trunk.decisions
    for seat in range(players):
        copy_record(limb.seats[seat], trunk.seats[seat])
