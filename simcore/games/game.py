"""What the rest of simcore knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from simcore.bots import EXPERT, STANDARD, choice, no_features, no_valuation
from simcore.bots.features import Features, Traits
from simcore.bots.network import judge_moves
from simcore.bots.protocol import BotMemory, Bots, Valuation
from simcore.config.schema import RuleSet
from simcore.games.boards import Dealer, Tabletop
from simcore.games.defaults import ENGINE, NoColumns, draw_nothing, no_effects
from simcore.kernel.cache import EntryPoint
from simcore.kernel.play import LIMB, Batch, play_games
from simcore.kernel.protocol import Engine, ItemRow, LiveGame

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Names = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Language:
    """How a game reads the effect of a grant."""

    layout: type = NoColumns  # of the record that `Engine.grant_effect` is given
    pack: Callable[[Any, str], None] = no_effects  # (that record, the text); a ValueError says what is wrong
    in_words: Callable[[str], str] = str


@dataclass(frozen=True)
class Vocabulary:
    """The names behind a game's numbers, under given rules. Each mapping is in the order of those numbers."""

    choices: Names  # decision -> its choices
    items: Names = field(default_factory=dict)  # kind -> its items, for the `items` table and for grants
    columns: Names = field(default_factory=dict)  # what `Named` columns refer to
    # Display names by id, for each decision, kind of item and key of `columns`, and for "decision", "kind" and "plan".
    labels: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    language: Language = field(default=Language(), compare=False)

    def label(self, group: str, key: str) -> str:
        """What players call it."""
        return self.labels.get(group, {}).get(key) or key.replace("_", " ").capitalize()


class NoWeights:
    pass


@dataclass(eq=False, kw_only=True)
class Game:
    name: str
    title: str
    rules_version: int = 1  # raise it whenever the same rules, profiles and seed would give another game
    folder: Path  # `data/` in the game's package: rules.toml, variants/ and profiles/
    player_counts: tuple[int, ...]
    default_players: int

    schema: type[RuleSet]
    pack_rules: Callable[[Any, int], Any]  # (rules, players) -> the record that the engine reads
    vocabulary: Callable[[Any], Vocabulary]
    round_count: Callable[[Any, int], int]  # (rules, players)
    caveat: Callable[[Any], str | None] = lambda rules: None  # what every summary, chart and report must say

    engine: Engine
    state: type
    tie_break_column: str | None = None  # of `seats`, where level players do not simply share the win
    game_row: type = NoColumns
    seat_row: type = NoColumns
    round_row: type = NoColumns
    item_row: type = ItemRow
    max_items: int = 0  # in one game

    narrate: Callable[[Any, str, str], str] = lambda rules, decision, choice: f"chooses {decision} {choice}"
    # (axes, rules, the seat's row of `seats`, its last row of `rounds`)
    draw_board: Callable[["Axes", Any, Mapping[str, Any], Mapping[str, Any]], None] = draw_nothing

    dealer: Dealer | None = None  # for `new_game(deal=)`
    tabletop: Tabletop | None = None  # for following a game on a real table

    close_margin: float = 10.0  # the lead, in points, that is a fairly safe win
    valuation: Valuation = no_valuation
    features: Features = no_features  # type: ignore[assignment]
    features_1: Features = None  # type: ignore[assignment]  # for weights of format 1, if theirs are others
    traits: Callable[[Any, int], Traits] = lambda rules, players: Traits({}, {})  # (rules, players)
    # For training: changes the plain values of some rules at random; and gives an effect that might be granted.
    change_rules: Callable[[Random, dict[str, Any]], None] = lambda dice, values: None
    random_effect: Callable[[Random], str] = lambda dice: ""
    memory: type = BotMemory
    weights: type = NoWeights
    plans: tuple[str, ...] = ()
    plan_marks: Names = field(default_factory=dict)  # plan -> the weights that tuning leaves alone
    tuning_games: tuple[int, ...] = (50_000, 70_000, 80_000)  # for each stage that `make profiles` goes through
    tuning_seeds: tuple[int, int] = (1, 2)  # of standard and standard-b

    @property
    def heuristic_bot(self) -> str:
        """The best that needs no network."""
        return STANDARD if self.plans else "random"

    @property
    def default_bot(self) -> str:
        """Of every command and function."""
        return EXPERT if (self.folder / "profiles" / f"{EXPERT}.toml").exists() else self.heuristic_bot

    def __post_init__(self) -> None:
        engine, valuation, features = self.engine, self.valuation, self.features
        self.features_1 = self.features_1 or features
        vars(engine).update(ENGINE | vars(engine))
        vars(valuation).update({"rate_plainly": no_valuation.rate_plainly} | vars(valuation))
        for own in (self.features_1, features):
            vars(own).update({name: getattr(no_features, name) for name in no_features.OPTIONAL} | vars(own))
        plans, margin = len(self.plans), float(self.close_margin)

        def play(
            lives: Any, rules: Any, profiles: Any, networks: Any, parts: Any, scratches: Any, trace: Any, batch: Batch
        ) -> None:
            seats, root, spare = batch.scores.shape[1], lives[LIMB + 1], lives[LIMB + 2]
            bots = Bots(
                valuation, features, plans, margin, seats, profiles, networks, parts, root, spare, scratches, trace
            )
            play_games(engine, choice, bots, lives, rules, batch)

        def by_heuristic(live: LiveGame, rules: Any, profile: Any, count: int) -> int:
            memory = live.seats[live.state.to_move].memory
            valuation.rate_moves(live.state, rules, profile, memory, live.moves, count, live.values)
            return 0

        # Programs of their own, so that a run compiles only those that its bots need.
        def entry(function: Callable[..., Any], title: str, name: str) -> EntryPoint:
            return EntryPoint(function, self.folder.parent, f"the {title} of {self.title}", name)

        self.play, now = entry(play, "rules", "rules"), entry(_by_network(features, margin), "networks", "networks")
        then = (
            now if self.features_1 is features else entry(_by_network(self.features_1, margin), "networks", "format-1")
        )
        self.parts = [entry(by_heuristic, "heuristic bots", "heuristic"), now, then]


def _by_network(features: Features, margin: float) -> Callable[..., int]:
    def by_network(
        live: LiveGame, rules: Any, profile: Any, network: Any, scratch: Any, trace: Any, count: int, chosen: int
    ) -> int:
        return judge_moves(features, margin, live, rules, profile, network, scratch, trace, count, chosen)

    return by_network
