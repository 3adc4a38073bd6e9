"""What a bot is to compiled code, and what a game may offer its bots."""

from typing import Annotated, Any, NamedTuple, Protocol

from simcore.bots.features import Features
from simcore.bots.layers import Accumulator
from simcore.bots.trace import Trace
from simcore.kernel.protocol import LiveGame
from simcore.kernel.records import Floats, Ints

BY_HEURISTIC, BY_NETWORK, BY_NETWORK_1 = range(3)
MAX_PLANS = 6
MAX_WEIGHTS = 160


class PackedProfile:
    """With no plan or network it plays at random. `blend_record` turns a plan's two rows into the game's Weights."""

    plan_count: int
    plans: Annotated[Ints, MAX_PLANS]  # indices into the game's plans; they index `early` and `late` too
    early: Annotated[Floats, (MAX_PLANS, MAX_WEIGHTS)]
    late: Annotated[Floats, (MAX_PLANS, MAX_WEIGHTS)]
    noise: float
    oversight: float
    foresight: float
    search_budget: int
    search_width: int
    search_turns: int  # after which a network judges a play-out; 0 plays it to the end

    network: int  # 1 + an index into the batch's networks, or 0 for none
    is_format_1: int  # then it has the facts of that format, and sees only the moves that its heuristic rates highly
    consults: int  # the network is told the heuristic ratings of the plans above
    temperature: float
    leans_to: int  # a plan
    leaning_steps: int
    learning: int  # its decisions go into the trace
    plan_reward: float  # in training, for a close margin of its plan's points
    imitates: int  # the plans above choose, and the network only watches


class BotMemory:
    """What one seat's bot remembers, and its scratch space. A game's Memory inherits it; it starts as zeros."""

    plan: int  # 1 + an index into the game's plans, or 0 for none
    opening_plan: int
    taste_key: int  # of the stream of the bot's own tastes in this game


class Seat:
    accumulator: Accumulator
    key: int  # of the bot's random stream
    draws: int
    memory: Any
    plan: int  # for the tables, as in BotMemory
    opening_plan: int
    judged: int  # its last `rate_moves` has an outlook
    game: int  # its place in the batch
    random_turns: int  # in training, a network opens with so many turns of random moves,
    stray_turn: int  # and begins this turn with one
    last_step: int  # 1 + the place of its last step in the trace
    plan_points: float


class Valuation(Protocol):
    """A game's hand-made knowledge, as a module of compiled functions."""

    def rate_moves(
        self, state: Any, rules: Any, profile: PackedProfile, memory: Any, moves: Ints, count: int, values: Floats
    ) -> None:
        """Write each move's worth in points, from what the seat to move may see. The state stays as it is."""

    def rate_plainly(self, state: Any, rules: Any, moves: Ints, count: int, values: Floats) -> bool:
        """Optional: rate each decision that is routine for a network, and say whether this is one.

        A run of networks alone then need not compile `rate_moves`.
        """

    def worth_searching(self, state: Any) -> bool:
        """Whether search should spend its budget on the decision at hand. Networks of format 2 ask `search_window`."""


class Bots(NamedTuple):
    """All that the bots of a batch share."""

    valuation: Valuation
    features: Features
    plan_count: int
    close_margin: float  # the lead, in points, that is a fairly safe win
    players: int
    profiles: Any
    networks: Any
    parts: Any  # compiled apart, and only for a batch that needs them: see `Game.parts`
    root: LiveGame  # where a search begins, and where it plays on
    spare: LiveGame
    scratches: Any  # for the networks of today's format, and of format 1
    trace: Trace
