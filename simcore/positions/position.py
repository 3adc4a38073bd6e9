"""One game in progress."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from simcore.arguments import checked_flag, checked_seed, whole_number
from simcore.config.mistakes import quoted
from simcore.config.schema import RuleSet
from simcore.defaults import ADVICE_GAMES, DEFAULT_SEED
from simcore.errors import InputError
from simcore.games.views import View
from simcore.positions.advice import advise, hint
from simcore.positions.file import open_node, position_text, read_node
from simcore.positions.playouts import Progress, bot_choice, choice_label, seated
from simcore.positions.stepping import Move, Node, follow, nodes
from simcore.positions.transcript import Transcript
from simcore.simulation.batch import new_script, play_script
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.simulation.tables import rounds_table, tables_of
from simcore.storage.outputs import Output

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Position:
    """Get one from `new_game`, `open_position` or a replay. It never changes: `play` gives a new one."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def __repr__(self) -> str:
        return f"<Position: {self.headline}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self.setup, self.node.transcript)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.to_text() == other.to_text()

    def __hash__(self) -> int:
        return hash(self.history)

    @property
    def headline(self) -> str:
        now = "over" if self.over else f"round {self.round}, seat {self.seat} to decide on {self.decision}"
        return f"{self.setup.game.title}, {now}; scores {', '.join(map(str, self.scores))}"

    @property
    def setup(self) -> Setup:
        return self.node.setup

    @property
    def state(self) -> Any:
        """The engine's own record, hidden things included. It cannot be written."""
        return self.node.state

    @property
    def over(self) -> bool:
        return self.node.over

    @property
    def seat(self) -> int | None:
        return None if self.over else int(self.state.to_move) + 1

    @property
    def round(self) -> int:
        return int(self.state.round_number)

    @property
    def turn(self) -> int:
        return int(self.state.turn)

    @property
    def decision(self) -> str | None:
        return None if self.over else self.node.decision

    @property
    def choices(self) -> list[str]:
        return self.node.choices

    @property
    def scores(self) -> list[int]:
        return list(self.node.scores)

    @property
    def winners(self) -> list[int]:
        results = list(zip(self.scores, self.node.tie_breaks, strict=True))
        return [seat for seat, result in enumerate(results, 1) if self.over and result == max(results)]

    @property
    def history(self) -> tuple[Move, ...]:
        return self.node.history

    @property
    def by_hand(self) -> bool:
        return self.node.known is not None

    @property
    def caveat(self) -> str | None:
        """What must be said beside it."""
        return " ".join(filter(None, [self.setup.caveat, self.node.caveat])) or None

    @property
    def rounds(self) -> pl.DataFrame:
        """The `rounds` table so far."""
        return rounds_table(self.setup, self.node.scored).drop("game", "plan")

    @cached_property
    def _results(self) -> dict[str, pl.DataFrame]:
        if not self.over:
            raise InputError("The game is not over yet.")
        tables = ("games", "seats")
        batch = play_script(self.setup, 0, np.arange(1), tables, new_script(self.node.states))
        return tables_of(self.setup, batch, tables)

    @property
    def points(self) -> list[dict[str, int]]:
        """Each seat's final points, by source."""
        return [
            {name.removeprefix("points_"): value for name, value in row.items() if name.startswith("points_")}
            for row in self._results["seats"].to_dicts()
        ]

    @property
    def deal(self) -> dict[str, str]:
        """The game's own columns of `games`, once it is over."""
        row = self._results["games"].row(0, named=True)
        return {name: value for name, value in row.items() if value is not None and name not in ("game", "margin")}

    def label(self, choice: str) -> str:
        """What players call a choice of the decision at hand."""
        return choice_label(self.setup, self.node.decision, self.node.legal_name(choice))

    def play(self, *choices: str) -> "Position":
        node = self.node
        for choice in choices:
            if not isinstance(choice, str | Integral):
                raise InputError(f'Choices are names, as in play("pass") or play(*names), not {quoted(choice)}.')
            node = node.play(choice)
        return Position(node)

    def steps(self) -> Iterator["Position"]:
        """The start, and the position after each move since."""
        return map(Position, nodes(self.setup, self.node.transcript))

    def at(self, moves: int) -> "Position":
        """As it was after so many of the moves in `history`."""
        return next(islice(self.steps(), whole_number("The number of moves", moves, 0, len(self.history)), None))

    def choose(self, bot: Bot | None = None) -> str:
        """What a bot would play. By default it is `expert`, if the game has one."""
        return bot_choice(self.node, seated(self.setup, bot), self.node.transcript.seed)

    def play_bots(self, bot: Bot | Sequence[Bot] | None = None, until: Collection[int] = ()) -> "Position":
        """Let bots move until one of the seats in `until` is to decide, or the game is over."""
        node, setup = self.node, seated(self.setup, bot)
        seats = until if isinstance(until, Iterable) else [until]
        waiting = [whole_number("A seat", seat, 1, setup.players) for seat in seats]
        while not node.over and node.state.to_move + 1 not in waiting:
            node = node.play(bot_choice(node, setup, node.transcript.seed))
        return Position(node)

    def advise(
        self,
        bot: Bot | None = None,
        games: int = ADVICE_GAMES,
        seed: int = DEFAULT_SEED,
        *,
        jobs: int | None = None,
        progress: Progress = True,
    ) -> pl.DataFrame:
        """Every choice, best first, each played on `games` times from the same redeals of what the mover cannot see."""
        return advise(self.node, seated(self.setup, bot), games, seed, jobs, progress)

    def hint(self, bot: Bot | None = None, seed: int = DEFAULT_SEED, *, jobs: int | None = None) -> pl.DataFrame:
        """Quick advice, on the best few choices only."""
        return hint(self.node, seated(self.setup, bot), seed, jobs)

    def draw(self, ax: "Axes | None" = None, *, board: int | None = None) -> "Axes | Figure":
        """The table as the seat to move sees it, on `ax` or a new figure. At the end every card shows.

        With `board`, it is only that seat's board.
        """
        from matplotlib.axes import Axes
        from matplotlib.figure import Figure

        if not isinstance(ax, Axes | None):
            raise InputError(f"ax is one matplotlib Axes, not {quoted(ax)}.")
        if board is None:
            return self._view.draw(self.state, self.scores, self.seat, ax, self.caveat)
        board = whole_number("board", board, 1, self.setup.players)
        figure = Figure(layout="constrained")
        self._view.draw(self.state, self.scores, self.seat, ax or figure.subplots(), self.caveat, board)
        return ax or figure

    def _repr_png_(self) -> bytes:
        return self._view.png(self.state, self.scores, self.seat, self.caveat)

    @property
    def _view(self) -> View:
        return View(self.setup.game, self.setup.rules, self.setup.packed_rules, self.node.guessed_seats)

    def to_text(self) -> str:
        return position_text(self.node)

    def save(self, path: str | Path, *, replace: bool = False) -> None:
        """It takes the place of an earlier, unedited position. Any other file needs `replace`."""
        Output.file("position", path, replace).write_file(self.to_text())


def _restored(setup: Setup, transcript: Transcript) -> Position:
    return Position(follow(setup, transcript))


def new_game(
    game: str,
    players: int | None = None,
    seed: int = DEFAULT_SEED,
    *,
    rules: str | Path | RuleSet | None = None,
    overrides: Mapping[str, Any] | None = None,
    deal: Mapping[str, str] | None = None,
    by_hand: bool = False,
) -> Position:
    """Game 0 of a seed, before its first decision. `deal` fixes columns of the `games` table.

    `by_hand` follows a real table, where cards are secret from simcore too.
    """
    if not isinstance(deal, Mapping | None):
        raise InputError(f"deal is a dict of ids by column of the games table, not {quoted(deal)}.")
    setup = make_setup(game, players=players, bots="random", rules=rules, overrides=overrides)
    transcript = Transcript(seed=checked_seed(seed), by_hand=checked_flag("by_hand", by_hand))
    fixed = {column: name for column, name in (deal or {}).items() if name is not None}  # as a row of `games` has them
    return _restored(setup, transcript.model_copy(update={"deal": fixed}))


def open_position(path: str | Path) -> Position:
    """A position that `Position.save` wrote, or that someone typed."""
    return Position(open_node(path))


def read_position(text: str, name: str = "the position") -> Position:
    return Position(read_node(text, name))
