"""One stored game, played again and told move by move."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, Any

import polars as pl

from simcore.arguments import whole_number
from simcore.forks import refuse_stuck_fork
from simcore.parallel import interruptible
from simcore.positions.position import Position
from simcore.positions.story import Entry, entries, outcome, source_name
from simcore.positions.transcript import Transcript
from simcore.simulation.labels import column_groups
from simcore.simulation.setup import Setup
from simcore.simulation.tables import TABLES, deal_of, play_tables, points_by_source
from simcore.text import in_words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Row = dict[str, Any]


class Replay:
    """`str` gives the story. `tables` holds all of the game's rows, `moves` included, whatever the run stored."""

    def __init__(self, setup: Setup, seed: int, number: int) -> None:
        self.number, self.setup, self.seed, self.caveat = number, setup, seed, setup.caveat
        self._tables = interruptible(play_tables, setup, seed, number, 1, TABLES)
        self._seats = self.tables["seats"].sort("rank", "seat").to_dicts()

    def __repr__(self) -> str:
        return f"<Replay of {self.heading}. {self.outcome}>"

    def __str__(self) -> str:
        return "\n".join(self._story())

    @property
    def tables(self) -> dict[str, pl.DataFrame]:
        refuse_stuck_fork()
        return self._tables

    @property
    def heading(self) -> str:
        return f"{self.setup.game.title}, game {self.number} of seed {self.seed}"

    @property
    def outcome(self) -> str:
        return outcome([row["score"] for row in self._seats], [row["seat"] for row in self._seats if row["rank"] == 1])

    @property
    def interventions(self) -> list[str]:
        """What was forced, banned or granted in this game, in words."""
        applied = self.tables["interventions"].filter("applied").sort("turn").to_dicts()
        return [f"Round {effect['round']}: {self._intervention(effect)}" for effect in applied]

    def position(self, turn: int | None = None) -> Position:
        """As that turn of the `moves` table begins; without one, the finished game."""
        setup, moves = self.setup, self.tables["moves"].select("turn", "choice").rows()
        if turn is not None:
            turn = whole_number("turn", turn, moves[0][0], moves[-1][0])
        if setup.start:
            position = Position.follow(setup, Transcript(**setup.start.transcript)).redealt(self.seed, self.number)
        else:
            position = Position.follow(setup, Transcript(seed=self.seed, number=self.number))
        waiting = [intervention for intervention in setup.interventions if intervention.action == "grant"]
        for now, choice in moves:
            for gift in [gift for gift in waiting if (gift.round or 1) == position.round]:
                if gift.seat and (later := position.granted(gift.seat, gift.subject, gift.choice)):
                    position = later
                    waiting.remove(gift)
            if turn is not None and now >= turn:
                break
            position = position.play(choice)
        return position

    def draw(self) -> "Figure":
        """The score race, above the final boards."""
        from simcore.plots.game import game_chart

        rounds, seats = self.tables["rounds"], self.tables["seats"]
        last = rounds.filter(pl.col("round") == pl.col("round").max())

        def board(seat: Row, axes: Any) -> None:
            self.setup.game.draw_board(axes, self.setup.rules, seat, last.filter(seat=seat["seat"]).row(0, named=True))

        boards = [partial(board, seat) for seat in seats.iter_rows(named=True)]
        return game_chart(seats, rounds, boards, title=self.outcome, footer=f"{self.heading}. {self.caveat or ''}")

    def _story(self) -> Iterator[str]:
        seats = self.tables["seats"]
        yield self.heading
        yield "Bots: " + ", ".join(f"seat {seat} {bot}" for seat, bot in seats.select("seat", "bot").iter_rows())
        vocabulary, groups = self.setup.vocabulary, column_groups(self.setup)
        deal = deal_of(self.tables["games"].row(0, named=True))
        for stem, names in groupby(deal, lambda name: name.rstrip("_0123456789")):
            words = (vocabulary.label(groups[name], deal[name]) if name in groups else deal[name] for name in names)
            yield f"{in_words(stem)}: {', '.join(map(str, words))}"
        for index in self.tables["interventions"].filter(~pl.col("applied"))["intervention"]:
            intervention = self.setup.interventions[index]
            yield f"The {intervention.action} of {intervention.target(vocabulary)} did not apply in this game."
        end = self.position()
        told = entries(end, None)
        yield from self._rounds(end, told)
        yield from self._by_round()
        yield "\nFinal scoring"
        yield from (f"  {entry.sentence}" for entry in told if entry.kind == "final" and entry.seat)
        yield "\nResult"
        for row in self._seats:
            yield f"  {row['rank']}. Seat {row['seat']}: {row['score']} points"
            if parts := [f"{source_name(end, key)} {value}" for key, value in points_by_source(row).items() if value]:
                yield "     " + ", ".join(parts)
        yield f"\n{self.outcome}."
        if self.caveat:
            yield f"\nNote: {self.caveat}"

    def _intervention(self, effect: Row) -> str:
        intervention = self.setup.interventions[effect["intervention"]]
        verb = {"force": "is forced to take", "ban": "is denied", "grant": "is granted, for free,"}[intervention.action]
        return f"Seat {effect['seat']} {verb} {intervention.target(self.setup.vocabulary)}."

    def _by_round(self) -> Iterator[str]:
        rounds = self.tables["rounds"]
        yield f"\nScore by round, with the {'income' if 'income' in rounds else 'points gained'} in brackets"
        yield "  Round" + "".join(f"{f'Seat {seat}':>13}" for seat in self.tables["seats"]["seat"])
        for number, seats in by_round(rounds).items():
            cells = (f"{score}" if income is None else f"{score} ({income:+})" for income, score in seats)
            yield f"  {number:>5}" + "".join(f"{cell:>13}" for cell in cells)

    def _rounds(self, end: Position, told: list[Entry]) -> Iterator[str]:
        """From where the run's games begin. A line ends with its seat's score, if that has changed."""
        applied = self.tables["interventions"].filter("applied").sort("turn").to_dicts()
        earlier, number, scores = len(end.history) - self.tables["moves"].height, 0, [0] * len(end.scores)
        for entry in told:
            if entry.end <= earlier or entry.kind == "final":
                scores = list(entry.scores)
                continue
            if entry.round != number:
                yield f"\nRound {(number := entry.round)}"
            while applied and applied[0]["turn"] <= end.history[entry.end - 1].turn:
                yield f"  * {self._intervention(applied.pop(0))}"
            changed = ""
            if entry.seat and (score := entry.scores[entry.seat - 1]) != scores[entry.seat - 1]:
                changed, scores[entry.seat - 1] = f" [{score}]", score
            yield f"  {entry.sentence}{changed}"


def by_round(rounds: pl.DataFrame) -> dict[int, list[tuple[int | None, int]]]:
    """Each seat's income and score. In a game without an income, that is what the seat gained in the round."""
    gained = pl.when(pl.col("round") == 1).then("score").otherwise(pl.col("score").diff().over("seat"))
    rows = rounds.sort("round", "seat").select(
        "round", "income" if "income" in rounds else gained.alias("gained"), "score"
    )
    return {number: [row[1:] for row in seats] for number, seats in groupby(rows.rows(), lambda row: row[0])}
