"""What the rest of simcore knows about a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from simcore.kernel.cache import EntryPoint
from simcore.kernel.protocol import Engine
from simcore.rules.schema import RuleSet

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Names = Mapping[str, Sequence[str]]


@dataclass(frozen=True)
class Named:
    """Annotates a result column that holds an index into one of `Vocabulary.columns`, or NULL."""

    among: str


@dataclass(frozen=True)
class Flag:
    """Annotates a result column that is stored as true or false."""


@dataclass(frozen=True)
class Vocabulary:
    """The names behind a game's numbers, under given rules. Each mapping is in the order of those numbers."""

    choices: Names  # decision -> its choices
    items: Names  # kind -> its items, for the `items` table and for grants
    columns: Names  # what `Named` columns refer to


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    rules_version: int  # raise it whenever the same rules, profiles and seed would give another game
    folder: Path  # holds rules.toml, variants/ and profiles/
    player_counts: tuple[int, ...]
    default_players: int
    plans: tuple[str, ...]

    schema: type[RuleSet]
    pack_rules: Callable[[Any, int], Any]  # (rules, players) -> the record that the engine reads
    vocabulary: Callable[[Any], Vocabulary]
    round_count: Callable[[Any, int], int]  # (rules, players)
    caveat: Callable[[Any], str | None]  # (rules) -> what every summary, chart and report must say

    engine: Engine
    play: EntryPoint
    state: type
    mind: type
    weights: type
    game_row: type
    seat_row: type
    round_row: type
    item_row: type
    max_items: int  # in one game

    narrate: Callable[[Any, str, str], str]  # (rules, decision, choice) -> "takes the rouble"
    # (axes, rules, the seat's row of `seats`, its last row of `rounds`)
    draw_board: Callable[["Axes", Any, Mapping[str, Any], Mapping[str, Any]], None]
    plan_marks: Names = field(default_factory=dict, hash=False)  # plan -> the weights that tuning leaves alone
    tuning_games: tuple[int, ...] = (50_000, 70_000, 80_000)  # for each stage that `make profiles` goes through
    tuning_seeds: tuple[int, int] = (1, 2)  # of standard and standard-b
