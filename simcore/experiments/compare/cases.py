"""Which games of a comparison count, chosen only by facts that the difference between the arms cannot have caused."""

from dataclasses import replace

import polars as pl

from simcore.bots.profile import Profile
from simcore.defaults import DEFAULT_TABLES
from simcore.errors import InputError, first_line, suggest, unknown
from simcore.parallel import interruptible
from simcore.runs.games import Tables
from simcore.simulation.interventions import Intervention
from simcore.simulation.setup import Setup
from simcore.simulation.tables import play_tables
from simcore.stats.frames import as_input_error

Where = pl.Expr | str

OUTCOMES_OF_GAMES = {"margin"}  # the other columns of `games` are the deal


def expression(given: Where, what: str) -> pl.Expr:
    if isinstance(given, pl.Expr):
        return given
    try:
        return pl.sql_expr(given)
    except (pl.exceptions.PolarsError, TypeError) as error:
        raise InputError(f"{what} must be a polars expression or SQL, not {given!r}: {first_line(error)}") from None


def lead() -> pl.Expr:
    """For the rows of `rounds`: the points ahead of the best rival."""
    score, table = pl.col("score"), ("game", "round")
    best, second = score.max().over(table), score.top_k(2).min().over(table)
    return score - pl.when(score == best).then(second).otherwise(best)


def sample_tables(setup: Setup) -> Tables:
    """One quick game, on which to try what a user wrote before a run is stored."""
    quick = replace(setup, bots=(Profile(name="random"),) * setup.players)
    played = interruptible(play_tables, quick, 0, 0, 1, DEFAULT_TABLES)

    def table(name: str) -> pl.LazyFrame:
        if not isinstance(name, str) or name not in played:
            raise unknown("table", name, played)
        return played[name].lazy()

    return table


class Contrast:
    """How two setups differ, and so until when their games are the same."""

    def __init__(self, baseline: Setup, variant: Setup) -> None:
        self.setups = (baseline, variant)
        self.own = [  # each arm's interventions that the other lacks, by their number
            {number: each for number, each in enumerate(mine.interventions) if each not in other.interventions}
            for mine, other in ((baseline, variant), (variant, baseline))
        ]
        self.interventions = [intervention for own in self.own for intervention in own.values()]

    @property
    def same_until_applied(self) -> bool:
        """Whether only interventions set the arms apart."""
        baseline, variant = self.setups
        shared = [[each for each in setup.interventions if each not in self.interventions] for setup in self.setups]
        return (
            baseline.packed_rules.tobytes() == variant.packed_rules.tobytes()
            and baseline.packed_bots.tobytes() == variant.packed_bots.tobytes()
            and (baseline.fixed_seats == variant.fixed_seats or all(bot == baseline.bots[0] for bot in baseline.bots))
            and shared[0] == shared[1]
        )

    @property
    def identical(self) -> bool:
        """Then the difference is known to be nothing, however few games are played."""
        return not self.interventions and self.same_until_applied

    @property
    def rounds_before(self) -> int:
        """How many rounds are over before the arms can part."""
        if not self.interventions or not self.same_until_applied:
            return 0
        return min(intervention.round or 1 for intervention in self.interventions) - 1

    @property
    def one_moment(self) -> bool:
        """Whether both arms aim at the same moment, as when one choice is forced against another."""

        def moment(intervention: Intervention) -> Intervention:
            return replace(intervention, action="grant" if intervention.action == "grant" else "force", choice="")

        return all(self.own) and len({moment(intervention) for intervention in self.interventions}) == 1

    def applications(self, baseline: Tables, variant: Tables) -> pl.LazyFrame:
        """game, seat: the games in which the intervention applied, and to whom it first did.

        Until then both arms are one game, so neither fact depends on the intervention.
        """
        firsts = [
            tables("interventions")
            .filter("applied", pl.col("intervention").is_in(list(own)))
            .sort("game", "round", "turn", "intervention")
            .unique("game", keep="first")
            .select("game", "round", "turn", "seat")
            for tables, own in zip((baseline, variant), self.own, strict=True)
            if own
        ]
        if self.one_moment:
            return firsts[0].join(firsts[1], on=["game", "round", "turn", "seat"], how="semi").select("game", "seat")
        return (
            pl.concat(firsts).sort("game", "round", "turn", "seat").unique("game", keep="first").select("game", "seat")
        )


class Condition:
    """A `where`, checked before any run is stored. It sees nothing but what was true before the arms parted."""

    def __init__(self, where: Where, contrast: Contrast) -> None:
        self.test, self.contrast, self.text = expression(where, "where"), contrast, str(where)
        self.names = set(self.test.meta.root_names())
        sample = sample_tables(contrast.setups[0])
        columns = {name: sample(name).collect_schema().names() for name in DEFAULT_TABLES}
        self.deal = [name for name in columns["games"] if name not in OUTCOMES_OF_GAMES]
        self.standings = [name for name in [*columns["rounds"], "lead", "items"] if name not in [*self.deal, "seat"]]
        self._check_names({name for names in columns.values() for name in names})
        with as_input_error("where cannot be applied"):
            self.passing(sample).collect()

    @property
    def tables(self) -> set[str]:
        return {"games", *(["rounds"] if "round" in self.names else []), *(["items"] if "items" in self.names else [])}

    @property
    def known(self) -> str:
        last = self.contrast.rounds_before
        rounds = f", and the standings after each round up to round {last}" if last else ""
        return f"It may use the deal ({', '.join(self.deal)}), seat and bot{rounds}."

    def _check_names(self, stored: set[str]) -> None:
        last = self.contrast.rounds_before
        allowed = [*self.deal, "seat", "bot", *(self.standings if last else [])]
        for name in sorted(self.names.difference(allowed)):
            if name not in stored and name not in self.standings:
                raise InputError(f"Unknown column {name!r} in where. {suggest(name, allowed)}")
            hint = " Standings count if only interventions differ, each with a round after the first."
            raise InputError(
                f"where cannot use {name!r}: it is not settled before the arms part, so picking games by it would "
                f"bias the result. {self.known}{hint if name in self.standings else ''}"
            )
        if "round" not in self.names and (undated := sorted(self.names.intersection(self.standings))):
            raise InputError(
                f"where cannot use the final {undated[0]!r}, which comes after the intervention. For its value "
                f"before, name a round up to {last}, as in: round = {last} AND ..."
            )

    def _rows(self, tables: Tables) -> pl.LazyFrame:
        rows = tables("seats").select("game", "seat", "bot").join(tables("games").select(self.deal), on="game")
        if "round" not in self.names:
            return rows
        rounds = tables("rounds").filter(pl.col("round") <= self.contrast.rounds_before)
        rounds = rounds.with_columns(lead=lead())
        if "items" in self.names:
            keys = ["game", "round", "seat"]
            gained = rounds.select(keys).join(
                tables("items").select("game", "seat", "item", gained="round"), on=["game", "seat"]
            )
            held = gained.filter(pl.col("gained") <= pl.col("round")).group_by(keys).agg(items="item")
            rounds = rounds.join(held, on=keys, how="left").with_columns(pl.col("items").fill_null([]))
        return rows.join(rounds, on=["game", "seat"])

    def passing(self, tables: Tables) -> pl.LazyFrame:
        return self._rows(tables).filter(self.test)

    def pick(self, cases: pl.DataFrame, baseline: Tables, variant: Tables) -> pl.DataFrame:
        """Unless it names a seat, it is about the intervention's seat; failing that, about any."""
        seats = {intervention.seat for intervention in self.contrast.interventions}
        personal = "seat" not in self.names and not self.names.issubset(self.deal) and len(seats) == 1
        found = []
        for tables in (baseline, variant):
            rows = self.passing(tables)
            if personal and None in seats:
                rows = rows.join(cases.lazy(), on=["game", "seat"], how="semi")
            elif personal:
                rows = rows.filter(pl.col("seat").is_in(list(seats)))
            found.append(cases.lazy().join(rows, on="game", how="semi").sort("game").collect())
        if not found[0].equals(found[1]):
            raise InputError(
                "where picks other games in the variant than in the baseline, so it depends on the very change "
                "that is being measured. Pick games by something that the change leaves alone."
            )
        return found[0]
