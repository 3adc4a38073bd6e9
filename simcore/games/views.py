"""A game in progress as one seat sees it, in pictures and words.

They come from optional modules beside the game's own: `view.table`, `view.prompts`, `view.tips` and `view.story`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

from simcore.games import GAMES
from simcore.games.boards import UNKNOWN
from simcore.games.game import Game, Vocabulary
from simcore.kernel.protocol import OVER
from simcore.plots.scene import Panel, Scene
from simcore.text import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Tip(NamedTuple):
    """What a component does, under the rules in play."""

    title: str
    does: str  # in a few words, if it can be said so
    text: str


Tips = dict[tuple[str, str], Tip]  # by group and id, as the moves of a board's spots name them


class Step(NamedTuple):
    """One decision, between two states. After a round's last, the round is scored and the next has begun."""

    seat: int  # from 0
    decision: str
    choice: str
    before: Any
    after: Any
    points: int = 0  # that the move itself gave its seat

    @property
    def ends_round(self) -> bool:
        return bool(self.after.phase == OVER or self.after.round_number != self.before.round_number)


class Award(NamedTuple):
    """What a seat, from 0, gets without deciding."""

    seat: int
    words: str
    points: int = 0
    source: str = "points"


def listed(parts: Iterable[str], word: str = "and") -> str:
    *first, last = [part for part in parts if part] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def in_one_sentence(phrases: Iterable[str]) -> str:
    repeated = ((phrase, len(list(repeats))) for phrase, repeats in groupby(filter(None, phrases)))
    return "; ".join(phrase if times == 1 else f"{phrase} ({times} times)" for phrase, times in repeated)


def tip(title: str, does: str, *sentences: str) -> Tip:
    return Tip(title, does, " ".join(filter(None, sentences)))


@dataclass(frozen=True)
class Sight:
    """What a game's view is given. Seats count from 0, as in `state`."""

    state: Any
    rules: Any
    packed: Any
    vocabulary: Vocabulary
    scores: Sequence[int]
    players: Sequence[str]  # what each seat is called
    viewer: int | None  # whose hidden cards show; None is everyone's
    unknown: Collection[int]  # whose hidden cards are only stand-ins, and never show

    @property
    def over(self) -> bool:
        return bool(self.state.phase == OVER)

    @property
    def seats(self) -> list[int]:
        """The viewer's first."""
        return sorted(range(len(self.scores)), key=lambda seat: seat != self.viewer)

    def sees(self, seat: int) -> bool:
        return self.viewer in (None, seat) and seat not in self.unknown

    @cached_property
    def _mover(self) -> int | None:
        return None if self.over else int(self.state.to_move)

    def moves(self, seat: int) -> bool:
        return self._mover == seat

    def panel(self, seat: int) -> Panel:
        """An empty board with the seat's name and score."""
        name = f"{self.players[seat]}{' ◀' if self.moves(seat) else ''}"
        return Panel(name, counted(self.scores[seat], "point"), seat, self.moves(seat))


@cache
def view_module(game: Game, name: str) -> Any:
    wanted = f"{GAMES.get(game.name, '').partition(':')[0].rpartition('.')[0] or game.folder.parent.name}.view.{name}"
    try:
        return import_module(wanted)
    except ModuleNotFoundError as error:
        if not f"{wanted}.".startswith(f"{error.name}."):
            raise
        return None


@dataclass(frozen=True)
class View:
    """Seats count from 1. The `seat` that looks on sees its own hidden cards, and None sees all."""

    game: Game
    rules: Any
    packed: Any
    unknown: Collection[int] = ()  # the seats of a real table that hold a card which nobody has named

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.game.vocabulary(self.rules)

    @cached_property
    def _narrate(self) -> Callable[[str, str], str]:
        return cache(partial(self.game.narrate, self.rules))

    def scene(self, state: Any, scores: Sequence[int], seat: int | None, players: Sequence[str] = ()) -> Scene:
        names = players or [f"Seat {at + 1}" for at in range(len(scores))]
        viewer, unknown = seat and seat - 1, [other - 1 for other in self.unknown]
        sight = Sight(state, self.rules, self.packed, self.vocabulary, scores, names, viewer, unknown)
        table = view_module(self.game, "table")
        return table.scene(sight) if table else [[sight.panel(seat)] for seat in range(len(scores))]

    def heading(self, state: Any, players: int) -> str:
        if state.phase == OVER:
            return "The end of the game"
        return f"Round {state.round_number} of {self.game.round_count(self.rules, players)}"

    def prompt(self, state: Any) -> str:
        """What the seat to move is asked."""
        prompts, decision = view_module(self.game, "prompts"), list(self.vocabulary.choices)[state.decision]
        return (prompts and prompts.prompt(state, self.rules, decision)) or self.vocabulary.label("decision", decision)

    def explain(self, state: Any, choice: str) -> tuple[str, str]:
        """A legal choice's name, and what it costs and does."""
        prompts, decision = view_module(self.game, "prompts"), list(self.vocabulary.choices)[state.decision]
        detail = prompts.explain(state, self.rules, decision, choice) if prompts else ""
        return detail if isinstance(detail, tuple) else (self.vocabulary.label(decision, choice), detail)

    @cached_property
    def tips(self) -> Mapping[tuple[str, str], Tip]:
        module = view_module(self.game, "tips")
        return module.tips(self) if module else {}

    def tip(self, *keys: tuple[str, str]) -> Tip | None:
        """Of the first that has one."""
        return next((self.tips[key] for key in keys if key in self.tips), None)

    def by_effect(self, group: str, key: str) -> str:
        """A component as it is found on a real table, where its name may be another."""
        found = self.tip((group, key))
        return f"{found.does} ({found.title})" if found and found.does else self.vocabulary.label(group, key)

    def told(self, decision: str, choice: str, openly: bool) -> str:
        """A move in words. Unless `openly`, it is as rivals see it, which may be not at all."""
        prompts = view_module(self.game, "prompts")
        secret = prompts.in_secret(decision, choice) if prompts and (not openly or choice == UNKNOWN) else None
        return self._narrate(decision, choice) if secret is None else secret

    def draw(
        self,
        state: Any,
        scores: Sequence[int],
        seat: int | None,
        ax: "Axes | None" = None,
        caveat: str | None = None,
        board: int | None = None,
    ) -> "Axes | Figure":
        """On `ax`, where it may be only one seat's `board`, or else on a new figure with a title."""
        from simcore.plots.table import draw_table

        if ax is None:
            return self._figure(state, scores, seat, caveat)
        scene = self.scene(state, scores, seat)
        draw_table(ax, [[one for stack in scene for one in stack if one.owner == board - 1]] if board else scene)
        if caveat:
            ax.annotate(caveat, (0, 0), (0, -3), "axes fraction", "offset points", va="top", size=7, parse_math=False)
        return ax

    def png(self, state: Any, scores: Sequence[int], seat: int | None, caveat: str | None = None) -> bytes:
        from simcore.plots.theme import render

        return render(self._figure(state, scores, seat, caveat), ".png", dpi=130)

    def _figure(self, state: Any, scores: Sequence[int], seat: int | None, caveat: str | None) -> "Figure":
        from simcore.plots.table import table_figure

        mover = int(state.to_move) + 1
        asked = f": {self.prompt(state)}" if seat in (None, mover) and state.phase != OVER else ""
        subtitle = None if state.phase == OVER else f"Seat {mover} to move{asked}"
        title = f"{self.game.title}, {self.heading(state, len(scores)).lower()}"
        return table_figure(self.scene(state, scores, seat), title, subtitle, caveat)
