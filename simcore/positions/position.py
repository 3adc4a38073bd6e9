"""One game in progress."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import polars as pl

from simcore.arguments import checked_flag, checked_seed, whole_number
from simcore.config.files import read_text
from simcore.config.mistakes import Mistakes, quoted
from simcore.config.schema import RuleSet
from simcore.defaults import ADVICE_GAMES, DEFAULT_SEED
from simcore.errors import InputError
from simcore.positions.advice import advise, hint
from simcore.positions.chances import method, win_chances
from simcore.positions.file import parse_position, position_text
from simcore.positions.findings import graded_moves, summary
from simcore.positions.lineup import Lineup, Rivals, seated
from simcore.positions.playouts import Progress, bot_choice
from simcore.positions.seating import saved_rivals
from simcore.positions.stepping import Node
from simcore.positions.transcript import Transcript
from simcore.simulation.batch import new_script, play_script
from simcore.simulation.setup import Bot, make_setup, one_or_more
from simcore.simulation.tables import deal_of, points_by_source, rounds_table, tables_of
from simcore.storage.files import user_path
from simcore.storage.outputs import Output

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Position(Node):
    """Get one from `new_game`, `open_position` or a replay. It never changes: `play` gives a new one."""

    file: Path | None = None  # that its game was opened from

    def __repr__(self) -> str:
        return f"<Position: {self.headline}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.follow, (self.setup, self.transcript)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.to_text() == other.to_text()

    def __hash__(self) -> int:
        return hash(self.history)

    @property
    def headline(self) -> str:
        now = "over" if self.over else f"round {self.round}, seat {self.seat} to decide on {self.decision}"
        return f"{self.setup.game.title}, {now}; scores {', '.join(map(str, self.scores))}"

    @property
    def by_hand(self) -> bool:
        return self.known is not None

    @property
    def caveat(self) -> str | None:
        """What must be said beside it."""
        return " ".join(filter(None, [self.setup.caveat, self.card_caveat])) or None

    @property
    def rounds(self) -> pl.DataFrame:
        """The `rounds` table so far."""
        return rounds_table(self.setup, self.scored).drop("game", "plan")

    def _final_rows(self, table: str) -> list[dict[str, Any]]:
        if not self.over:
            raise InputError("The game is not over yet.")
        batch = play_script(self.setup, 0, np.arange(1), [table], new_script(self.states))
        return tables_of(self.setup, batch, [table])[table].to_dicts()

    @property
    def points(self) -> list[dict[str, int]]:
        """Each seat's final points, by source."""
        return [points_by_source(row) for row in self._final_rows("seats")]

    @property
    def deal(self) -> dict[str, str]:
        """The game's own columns of `games`, once it is over."""
        return deal_of(*self._final_rows("games"))

    def at(self, moves: int) -> "Position":
        """As it was after so many of the moves in `history`."""
        return next(islice(self.steps(), whole_number("The number of moves", moves, 0, len(self.history)), None))

    def steps(self) -> Iterator[Self]:
        return (dataclasses.replace(step, file=self.file) for step in super().steps())

    def choose(self, bot: Bot | None = None) -> str:
        """What a bot would play. By default it is `expert`, if the game has one."""
        return bot_choice(self, seated(self.setup, bot), self.transcript.seed)

    def play_bots(self, bot: Bot | Sequence[Bot] | None = None, until: Collection[int] = ()) -> "Position":
        """Let bots move until one of the seats in `until` is to decide, or the game is over."""
        position, setup = self, seated(self.setup, bot)
        waiting = [whole_number("A seat", seat, 1, setup.players) for seat in one_or_more(until)]
        while not position.over and position.seat not in waiting:
            position = position.play(bot_choice(position, setup, self.transcript.seed))
        return position

    def lineup(self, bot: Bot | None, rivals: Rivals, seat: int | None) -> Lineup:
        """Who plays on for a seat. Without `rivals`, a game that the page saved has its own."""
        rivals = saved_rivals(self.file, self.setup) if rivals is None and self.file else rivals
        return Lineup.of(self.setup, bot, rivals, seat)

    def advise(
        self,
        bot: Bot | None = None,
        games: int = ADVICE_GAMES,
        seed: int = DEFAULT_SEED,
        *,
        rivals: Rivals = None,
        jobs: int | None = None,
        progress: Progress = True,
    ) -> pl.DataFrame:
        """Every choice, best first, each played on `games` times from the same redeals of what the mover cannot see.

        `bot` plays on for the mover, and for any seat that `rivals` leaves out.
        """
        self.check_playable()
        return advise(self, self.lineup(bot, rivals, self.seat), games, seed, jobs, progress)

    def hint(
        self, bot: Bot | None = None, seed: int = DEFAULT_SEED, *, rivals: Rivals = None, jobs: int | None = None
    ) -> pl.DataFrame:
        """Quick advice, on the best few choices only."""
        self.check_playable()
        return hint(self, self.lineup(bot, rivals, self.seat), seed, jobs)

    def win_chances(
        self,
        findings: pl.DataFrame | None = None,
        bot: Bot | None = None,
        *,
        seat: int | None = None,
        rivals: Rivals = None,
        seed: int = DEFAULT_SEED,
        jobs: int | None = None,
        progress: Progress = True,
    ) -> pl.DataFrame:
        """Every seat's chance at moves all over the game so far, among them those that a review's `findings` grade.

        Each is played out from what its own seat could see, or all from what `seat` could.
        """
        seat = None if seat is None else whole_number("seat", seat, 1, self.setup.players)
        better = dict(graded_moves(self, findings).select("move", "best").rows())
        return win_chances(self, self.lineup(bot, rivals, seat), seat, better, seed, jobs, progress)

    def plot_chances(
        self,
        findings: pl.DataFrame | None = None,
        bot: Bot | None = None,
        *,
        seat: int | None = None,
        rivals: Rivals = None,
        ax: "Axes | None" = None,
        title: str | None = None,
        **options: Any,
    ) -> "Axes":
        """The chart of `win_chances`, which takes the further arguments, with the mistakes marked."""
        from simcore.plots.game import chances_chart

        chances = self.win_chances(findings, bot, seat=seat, rivals=rivals, **options)
        lineup, told = self.lineup(bot, rivals, seat), "Win chances" if findings is None else summary(findings)
        footer = " ".join(
            filter(None, [method(lineup, seat, findings is not None), lineup.table(seat).caveat, self.card_caveat])
        )
        marks = graded_moves(self, findings)
        return chances_chart(chances, marks, title=told if title is None else title, footer=footer, ax=ax)

    def draw(self, ax: "Axes | None" = None, *, board: int | None = None) -> "Axes | Figure":
        """The table as the seat to move sees it, on `ax` or a new figure. At the end every card shows.

        With `board`, it is only that seat's board.
        """
        from matplotlib.axes import Axes
        from matplotlib.figure import Figure

        if not isinstance(ax, Axes | None):
            raise InputError(f"ax is one matplotlib Axes, not {quoted(ax)}.")
        if board is None:
            return self.view.draw(self.state, self.scores, self.seat, ax, self.caveat)
        board = whole_number("board", board, 1, self.setup.players)
        figure = Figure(layout="constrained")
        self.view.draw(self.state, self.scores, self.seat, ax or figure.subplots(), self.caveat, board)
        return ax or figure

    def _repr_png_(self) -> bytes:
        return self.view.png(self.state, self.scores, self.seat, self.caveat)

    def to_text(self) -> str:
        return position_text(self)

    def save(self, path: str | Path, *, replace: bool = False) -> None:
        """It takes the place of an earlier, unedited position. Any other file needs `replace`."""
        Output.file("position", path, replace).write_file(self.to_text())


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
    return Position.follow(setup, transcript.model_copy(update={"deal": fixed}))


def open_position(path: str | Path) -> Position:
    """A position that `Position.save` wrote, or that someone typed."""
    file, mistakes = user_path(path), Mistakes()
    text = read_text(file, mistakes)
    mistakes.refuse()
    return dataclasses.replace(read_position(text or "", str(path), file.parent), file=file.absolute())


def read_position(text: str, name: str = "the position", folder: Path | None = None) -> Position:
    """Rules that the text names are looked for in `folder` first."""
    return Position.follow(*parse_position(text, name, folder))
