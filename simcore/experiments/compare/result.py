"""What a paired experiment found. Every figure is worked out when asked for, a block of games at a time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec

import polars as pl

from simcore.arguments import MAX_GAMES, whole_number
from simcore.errors import InputError
from simcore.experiments.compare.arms import describe, differences
from simcore.experiments.compare.cases import Condition, Contrast, Where
from simcore.experiments.compare.display import verdict_sections
from simcore.experiments.compare.measures import complete, name_measures, per_game
from simcore.parallel import interruptible
from simcore.results.result import Chart, Result, Sections
from simcore.results.summaries import change
from simcore.results.tables import Table
from simcore.results.wording import percentage_points
from simcore.runs.blocks import Block
from simcore.runs.games import Tables
from simcore.runs.run import Run
from simcore.simulation.batch import play_batch
from simcore.simulation.labels import as_shown, with_names
from simcore.simulation.tables import tables_of
from simcore.stats.comebacks import comebacks
from simcore.stats.few_games import clip_shares, small_sample_intervals
from simcore.stats.paired import Frame, paired_counts, paired_differences
from simcore.stats.pooling import pool
from simcore.stats.streaming import reads_by_game
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN, anytime, checked_margin, judge, simultaneous
from simcore.text import counted

ARMS = ("baseline", "variant")
METRICS = ("win_rate", "score")
TABLE_COLUMNS = ("seat", "metric", "baseline", "variant", "difference", "low", "high")
IS_SHARE = pl.col("metric").is_in(["win_rate", "comeback"])
APPLIED = pl.col("picked") & pl.col("seat").is_not_null()
REPLAYED_GAMES, MOVES_BLOCK = 2000, 500

Pairs = Iterator[tuple[pl.LazyFrame, pl.LazyFrame]]
P = ParamSpec("P")
Figures = Callable[Concatenate["Comparison", P], pl.DataFrame]


class NoGamesPicked(InputError):
    """More games might hold some."""


def _results(tables: Tables) -> pl.LazyFrame:
    return tables("seats").select("game", "seat", "score", win_rate="win")


def _numbered(block: Block) -> pl.DataFrame:
    return pl.DataFrame({"game": block.games})


def _cases_in(block: Block, picks: pl.DataFrame) -> pl.DataFrame:
    games = _numbered(block).hstack(picks.slice(block.games.start, len(block.games)))
    return games.filter("picked").select("game", pl.col("seat").cast(pl.Int64))


def pooled(figures: Figures[P]) -> Figures[P]:
    """Work them out for each of a comparison's `parts`, and pool them."""

    @wraps(figures)
    def over_parts(self: "Comparison", /, *arguments: P.args, **named: P.kwargs) -> pl.DataFrame:
        return pool([figures(part, *arguments, **named) for part in self.parts])

    return over_parts


class Comparison(Result):
    """Differences are variant minus baseline, with 95% confidence intervals from the per-game differences."""

    def __init__(
        self, baseline: Run, variant: Run, condition: Condition | None = None, *, sequential: bool = False
    ) -> None:
        self.baseline, self.variant, self._condition = baseline, variant, condition
        self.sequential = sequential  # the results decided when to stop, so every interval must allow for it
        self._contrast = Contrast(baseline.setup, variant.setup)
        self.played = [*baseline.played, *variant.played]
        self.measures: Sequence[tuple[str, str]] = ()  # (table, SQL): with the details, what `tables` is to hold too
        self.details = False

    @property
    def parts(self) -> Sequence["Comparison"]:
        """One for each seed of a retuning; or else itself alone."""
        return [self]

    @cached_property
    def summary(self) -> str:
        if self.applied == 0 and self.applied_is_prior:
            return "Nothing was measured"
        if self.applied_is_prior:
            own = self.on_seat.filter(metric="win_rate")
            return change(own, (), "win rate of the seat that it applied to", percentage_points)
        return change(self.table.filter(metric="win_rate"), ["seat"], "win rate", percentage_points)

    @cached_property
    def chart(self) -> Chart:
        rows = self.table.filter(metric="win_rate").with_columns(pl.format("Seat {}", "seat").alias("seat"))
        if self.applied_is_prior:
            own = self.on_seat.filter(metric="win_rate").with_columns(seat=pl.lit("The seat that it applied to"))
            rows = pl.concat([own.select(rows.columns), rows])
        label = "Change in win rate (percentage points), with 95% interval"
        return Chart("intervals", rows, x="difference", y="seat", percent=True, fair=0, xlabel=label)

    @property
    def footer(self) -> str:
        picked = f"Only the {counted(self.games, 'game')} where {self._condition.text}. " if self._condition else ""
        first, second, retuned = self.baseline.setup, self.variant.setup, len(self.parts) > 1
        arms = f"Baseline: {differences(first, second, retuned)}. Variant: {differences(second, first, retuned)}."
        return f"{arms} {picked}{super().footer}".replace("\n", " ")

    @cached_property
    def tables(self) -> dict[str, pl.DataFrame]:
        """Those that are shown and written, by the names of their CSV files."""
        # As a number for --games, of which only a share may count.
        needed = (pl.col("games_needed") * self._dealt / pl.col("games")).ceil().cast(pl.Int64, strict=False)
        tables = {name: table.with_columns(needed) for name, table in self._verdict_tables().items()}
        if self.measures:
            tables["measures"] = pl.concat(self.measure(sql, table=table) for table, sql in self.measures)
        if self.details:
            found = {"tension": self.tension, "plans": self.plans(), "items": self.items(), "choices": self.choices()}
            # Whoever reads these looks for the largest differences, and among so many some are large by chance.
            tables |= {name: simultaneous(table, sequential=self.sequential) for name, table in found.items()}
        return tables

    @property
    def _dealt(self) -> int:
        return sum(games.games for games in self.played) // len(ARMS)

    def _named(self, table: pl.DataFrame) -> pl.DataFrame:
        """By the variant's names, and by the baseline's for what the variant lacks."""
        variant, baseline = (with_names(table, run.setup) for run in (self.variant, self.baseline))
        return variant.with_columns(
            pl.when(pl.col(f"{key}_name") == pl.col(key)).then(baseline[f"{key}_name"]).otherwise(f"{key}_name")
            for key in ("item", "choice")
            if key in table.columns
        )

    def sections(self) -> Sections:
        if self.applied is not None:
            yield f"The intervention applied in {self.applied:.1%} of games."
        if self.interventions.height > 1:
            setups = self.baseline.setup, self.variant.setup
            words = [describe(each, setup.vocabulary) for setup in setups for each in setup.interventions]
            yield Table(self.interventions.with_columns(intervention=pl.Series(words)), percent=["applied"])
        if self.tables["seats"]["verdict"].count():  # zeros would pass for a finding
            shown = {name: as_shown(self._named(table)) for name, table in self.tables.items()}
            yield from verdict_sections(shown, self.applied, self.saving)

    def fields(self) -> dict[str, Any]:
        runs = zip(ARMS, (self.baseline, self.variant), strict=True)
        arms = {arm: {**run.setup.about(run.seed), "path": run.path} for arm, run in runs}
        found = {"applied": self.applied, "decided": self.decided, "interventions": self.interventions}
        tables = {name: self._named(rows) for name, rows in self.tables.items()}
        return {"games": self._dealt, **arms, **found, **tables}

    @cached_property
    def notes(self) -> Sequence[str]:
        notes, mixed = [], self._contrast.interventions and not self._contrast.same_until_applied
        if mixed:
            notes.append(
                "The arms differ in rules or bots as well as in interventions, so the difference is that of all the "
                "changes together. Shared rules apply to both arms."
            )
        if self.applied == 0:
            notes.append(f"The intervention applied in no game, so nothing {'of it ' * bool(mixed)}was measured.")
        if self.sequential:
            end = "Every verdict was decided after" if self.decided else "Not every verdict is decided at the limit of"
            notes.append(f"{end} {self.baseline.game_count:,} games. The intervals hold wherever play stops.")
        return notes

    @cached_property
    def _picks(self) -> pl.DataFrame:
        """`cases` in about a byte a game: row n says whether game n is `picked`, and has its `seat`."""
        parts, runs = [], (self.baseline, self.variant)
        blocks = [run.blocks() for run in runs]
        if self._condition and not reads_by_game(self._condition.passing(self.baseline.table)):
            blocks = [[Block(run.store, range(run.game_count))] for run in runs]
        for first, second in zip(*blocks, strict=True):
            arms = first.table, second.table
            found = _numbered(first).with_columns(seat=pl.lit(None, pl.Int64))
            if self._contrast.interventions:
                found = found.update(self._contrast.applications(*arms).collect(), on="game")
            picked = self._condition.pick(found, *arms) if self._condition else found
            parts.append(
                found.select(pl.col("seat").cast(pl.UInt8), picked=pl.col("game").is_in(picked["game"].implode()))
            )
        picks = pl.concat(parts)
        if self._condition and not picks["picked"].any():
            raise NoGamesPicked(f"where picks none of the {self.baseline.game_count:,} games. {self._condition.known}")
        return picks

    @cached_property
    def cases(self) -> pl.DataFrame:
        """game, seat: the games that `where` picked, and the seat that the intervention applied to, if it did."""
        return pl.concat(_cases_in(block, self._picks) for block in self.baseline.blocks())

    @property
    def games(self) -> int:
        """How many games the figures rest on."""
        return sum(int(part._picks["picked"].sum()) for part in self.parts)

    def _pairs(self, rows: Callable[[Tables], pl.LazyFrame], applied: bool = False, own_seat: bool = False) -> Pairs:
        picks, keys = self._applied_cases() if applied else self._picks, ["game", "seat"] if own_seat else ["game"]
        for first, second in zip(self.baseline.blocks(), self.variant.blocks(), strict=True):
            wanted, baseline, variant = _cases_in(first, picks), rows(first.table), rows(second.table)
            if own_seat or wanted.height < len(first.games):
                baseline, variant = (arm.join(wanted.lazy(), on=keys, how="semi") for arm in (baseline, variant))
            yield baseline, variant

    def _applied_cases(self) -> pl.DataFrame:
        if not self._contrast.interventions:
            raise InputError("No intervention sets these arms apart, so there are no games in which one applied.")
        if not self._contrast.same_until_applied:
            raise InputError(
                "The arms also differ in rules or bots, so whether the intervention applied is itself an outcome. "
                "Give both arms the same rules and bots, or use the figures for all games."
            )
        return self._picks.with_columns(picked=APPLIED)

    def _intervals(self, found: pl.DataFrame, counted: pl.Expr = IS_SHARE) -> pl.DataFrame:
        if not self._contrast.identical:
            found = small_sample_intervals(found, counted)
        return anytime(found) if self.sequential else found

    def _effects(self, pairs: Pairs, metrics: Sequence[str] = METRICS, by: Sequence[str] = ()) -> pl.DataFrame:
        return clip_shares(self._intervals(paired_differences(pairs, metrics, by=by)), IS_SHARE)

    def _counts(self, pairs: Iterable[tuple[Frame, Frame]], by: Sequence[str], games: int) -> pl.DataFrame:
        return self._intervals(paired_counts(pairs, by, games), pl.lit(True))

    @cached_property
    @pooled
    def estimates(self) -> pl.DataFrame:
        """`table`, with each row's games, standard error and the factor in games that pairing saved."""
        return self._effects(self._pairs(_results), by=["seat"])

    @cached_property
    def table(self) -> pl.DataFrame:
        return self.estimates.select(TABLE_COLUMNS)

    def verdicts(self, win_rate_margin: float = WIN_RATE_MARGIN, score_margin: float = SCORE_MARGIN) -> pl.DataFrame:
        """`estimates` with intervals that hold for all seats at once, a `verdict` and `games_needed`.

        An intervention that never applied was never tested, so its verdicts are null.
        """
        margins = {"win_rate": win_rate_margin, "score": score_margin}
        margins = {metric: checked_margin(f"{metric}_margin", margin) for metric, margin in margins.items()}
        judged = clip_shares(self._judged(margins), IS_SHARE)
        if self.applied == 0 and self._contrast.same_until_applied:
            return judged.with_columns(verdict=pl.lit(None, pl.String), games_needed=pl.lit(None, pl.Int64))
        return judged

    def _judged(self, margins: Mapping[str, float]) -> pl.DataFrame:
        return judge(self.estimates, margin=margins, family=self.baseline.players, sequential=self.sequential)

    def _verdict_tables(self) -> dict[str, pl.DataFrame]:
        """`verdicts` as `seats`, and those of `on_seat` and `when_applied` where they can be had."""
        tables = {"seats": self.verdicts()}
        if self.applied_is_prior and self.applied:
            for name, family in (("on_seat", 1), ("when_applied", self.baseline.players)):
                tables[name] = clip_shares(
                    judge(getattr(self, name), family=family, sequential=self.sequential), IS_SHARE
                )
        return tables

    @property
    def decided(self) -> bool:
        """Whether every verdict, by seat and on the seat that an intervention applied to, is fair or matters."""
        verdicts = (table["verdict"] for name, table in self._verdict_tables().items() if name != "when_applied")
        return all(verdict in ("fair", "matters") for column in verdicts for verdict in column)

    @property
    def saving(self) -> dict[str, float | None]:
        """By metric: how many times as many games unpaired arms would need. None if no game differs."""
        paired = pl.col("error").filter(pl.col("saving").is_not_null()) ** 2
        factor = pl.when(paired.sum() > 0).then((paired * pl.col("saving").drop_nulls()).sum() / paired.sum())
        return dict(self.estimates.group_by("metric", maintain_order=True).agg(factor).iter_rows())

    @property
    def applied(self) -> float | None:
        """The share of games in which the intervention applied; None if there is none."""
        applied: int = sum(part._picks.select(APPLIED.sum()).item() for part in self.parts)
        return applied / self.games if self._contrast.interventions else None

    @property
    def applied_is_prior(self) -> bool:
        """Whether `when_applied` and `on_seat` can be had."""
        return bool(self._contrast.interventions) and self._contrast.same_until_applied

    @cached_property
    def when_applied(self) -> pl.DataFrame:
        """`estimates` among the games in which the intervention applied. It has no rows if it never did."""
        return self._effects(self._pairs(_results, applied=True), by=["seat"])

    @cached_property
    def on_seat(self) -> pl.DataFrame:
        """The effect on whichever seat the intervention first applied to, in the games where it did."""
        return self._effects(self._pairs(_results, applied=True, own_seat=True))

    @cached_property
    def interventions(self) -> pl.DataFrame:
        """Each intervention of each arm, with the share of games in which it applied."""
        rows = []
        for arm, run in zip(ARMS, (self.baseline, self.variant), strict=True):
            for number, intervention in enumerate(run.setup.interventions):
                games = 0
                for block in run.blocks():
                    applied = block.table("interventions").filter("applied", intervention=number)
                    games += (
                        applied.join(_cases_in(block, self._picks).lazy(), on="game").select(pl.len()).collect().item()
                    )
                rows.append((arm, describe(intervention), games / self.games))
        schema = {"arm": pl.String, "intervention": pl.String, "applied": pl.Float64}
        return pl.DataFrame(rows, schema=schema, orient="row")

    @cached_property
    @pooled
    def tension(self) -> pl.DataFrame:
        """The winning `margin`, the share of games with a `comeback`, and the worst `deficit` of the winner."""

        def rows(tables: Tables) -> pl.LazyFrame:
            return comebacks(tables("seats"), tables("rounds")).join(
                tables("games").select("game", "margin"), on="game"
            )

        return self._effects(self._pairs(rows), ["margin", "comeback", "deficit"])

    def _of_seat(self, seat: int | None) -> pl.Expr:
        if seat is None:
            return pl.lit(True)
        return pl.col("seat") == whole_number("seat", seat, 1, self.baseline.players)

    @pooled
    def plans(self, seat: int | None = None) -> pl.DataFrame:
        """The share of seats that end on each plan, or how often one seat does."""
        rows = self._pairs(lambda tables: tables("seats").filter(self._of_seat(seat)).drop_nulls("plan"))
        figures = pl.col("baseline", "variant", "difference", "low", "high", "error")
        seats = self.baseline.players if seat is None else 1
        return clip_shares(self._counts(rows, ["plan"], self.games).with_columns(figures / seats), pl.lit(True))

    @pooled
    def items(self, seat: int | None = None) -> pl.DataFrame:
        """How many of each item are gained per game, by the whole table or by one seat."""
        rows = self._pairs(lambda tables: tables("items").filter(self._of_seat(seat)))
        return self._counts(rows, ["kind", "item"], self.games)

    @pooled
    def choices(self, seat: int | None = None, games: int = REPLAYED_GAMES) -> pl.DataFrame:
        """How often each choice of each decision, and so each space, is taken per game.

        Moves are too bulky to store by default, so up to `games` of the games are played again.
        """
        picked = (game for block in self.baseline.blocks() for game in _cases_in(block, self._picks)["game"])
        numbers, mine = pl.Series(islice(picked, whole_number("games", games, 1, MAX_GAMES))), self._of_seat(seat)
        parts = (numbers.slice(first, MOVES_BLOCK) for first in range(0, len(numbers), MOVES_BLOCK))
        pairs = ((_moves(self.baseline, part).filter(mine), _moves(self.variant, part).filter(mine)) for part in parts)
        return self._counts(pairs, ["decision", "choice"], len(numbers))

    @pooled
    def measure(self, /, *unnamed: Where, table: str = "seats", applied: bool = False, **named: Where) -> pl.DataFrame:
        """Compare expressions that give a number for each game from its rows of `table`; several rows are averaged.

        For example `measure(top=pl.col("score").max())`. `applied` keeps to games in which the intervention applied.
        """
        measures = name_measures(unnamed, named)
        names, places = list(measures), [str(place) for place in range(len(measures))]
        pairs = self._pairs(lambda tables: per_game(tables, table, measures).lazy(), applied)
        found = paired_differences(
            ((complete(a.collect(), names), complete(b.collect(), names)) for a, b in pairs), places
        )
        return self._intervals(found, pl.lit(False)).with_columns(pl.col("metric").replace(places, names))


def _moves(run: Run, numbers: pl.Series) -> pl.DataFrame:
    """The moves of these games, played again."""
    batch = interruptible(play_batch, run.setup, run.seed, numbers.to_numpy(), ["moves"])
    return tables_of(run.setup, batch, ["moves"])["moves"].drop("offered")
