"""A proposed fair version for each player count: chosen on some games, and confirmed on others."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import polars as pl

from simcore.config.origins import look_up
from simcore.errors import InputError
from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.run import Run
from simcore.runs.setup import Setup
from simcore.stats.verdicts import WIN_RATE_MARGIN
from simcore.studies.catalog import RAILROADS
from simcore.studies.cross_check import overall
from simcore.studies.estimates import judged, together
from simcore.studies.headlines import seat_rates, with_rules
from simcore.studies.lab import Lab
from simcore.studies.method import untuned
from simcore.studies.seats import (
    CONFIRMING_GAMES,
    COUNT_GAMES,
    OTHER_BOT_GAMES,
    fairness_text,
    fit_handicap,
    other_tuning,
)
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import amount, listed, number, win_points

SCREENING_GAMES = 12_000
NOW, PROPOSED = "as it is", "proposed"


@dataclass(frozen=True)
class Option:
    name: str
    changes: dict[str, Any]
    measured: pl.DataFrame  # by seat, each interval by itself

    @property
    def rates(self) -> pl.DataFrame:
        return judged(self.measured, 1 / self.measured.height)

    @property
    def worst(self) -> dict[str, Any]:
        """The seat furthest from its fair share, as a gap."""
        return _gaps(self.rates).sort(pl.col("value").abs()).row(-1, named=True)

    @property
    def flags(self) -> str:
        return " ".join(f"--set {key}={json.dumps(new, separators=(',', ':'))}" for key, new in self.changes.items())


def _gaps(rates: pl.DataFrame) -> pl.DataFrame:
    return rates.with_columns(pl.col("value", "low", "high") - 1 / rates.height)


def _played(
    lab: Lab, setup: Setup, name: str, changes: dict[str, Any], games: int, label: str, seed: int | None = None
) -> Option:
    return Option(name, changes, seat_rates(lab, with_rules(setup, **changes), games, label, seed=seed))


def _house_rules(lab: Lab, setup: Setup) -> Iterator[Option]:
    """Changes that need no bookkeeping by seat."""
    passing, prizes = (look_up(setup.rules, key)[1] for key in ("pass_points", "engineer_majority"))
    for name, key, value in (
        ("no start bonuses", "start_bonus_mode", "none"),
        ("start bonuses dealt at random", "start_bonus_mode", "random"),
        ("no points for passing", "pass_points", [0] * len(passing)),
        ("double points for passing", "pass_points", [2 * points for points in passing]),
        ("majority prizes halved", "engineer_majority", [points // 2 for points in prizes]),
    ):
        try:
            with_rules(setup, **{key: value})
        except InputError:  # the user's own values leave no room for it
            continue
        if value != look_up(setup.rules, key)[1]:
            yield _played(lab, setup, name, {key: value}, lab.sized(SCREENING_GAMES), "house rules")


def _handicap(lab: Lab, setup: Setup, run: Run) -> tuple[str, dict[str, Any]]:
    """Fitted to the final scores of games already played, on top of the handicap that they had."""
    _, wanted, rest = fit_handicap(lab, run)
    handicap = [*(wanted - max(0, wanted.min())).tolist(), *rest]
    if handicap == look_up(setup.rules, "seat_handicap")[1]:
        return "no change", {}
    return f"the seats start on {' / '.join(map(str, handicap[: setup.players]))} points", {"seat_handicap": handicap}


@dataclass(frozen=True)
class Proposal:
    players: int
    now: Option
    house_rules: list[Option]
    confirmed: Option
    other_bots: Option

    @property
    def text(self) -> str:
        opening = f"With {self.players} players, "
        if not self.confirmed.changes:
            return f"{opening}no change is proposed. On new games, seating is {fairness_text(self.confirmed.rates)}."
        worst = self.now.worst
        return (
            f"{opening}the proposal is: {self.confirmed.name}. As the game is, {worst['item']} is off its fair share "
            f"by {win_points(worst)}. With the proposal, on new games, seating is "
            f"{fairness_text(self.confirmed.rates)}."
        )


def propose(lab: Lab, players: int) -> Proposal:
    """No change if that is fair; else a house rule if one looks fair; else a handicap."""
    setup, main = lab.setup(RAILROADS, players=players), lab.setups[RAILROADS]
    games = lab.main_run(RAILROADS).game_count if players == main.players else lab.sized(COUNT_GAMES[players])
    now, house_rules = _played(lab, setup, NOW, {}, games, "other player counts"), list(_house_rules(lab, setup))

    def confirm(name: str, changes: dict[str, Any], seed: int) -> Option:
        return _played(lab, setup, name, changes, lab.sized(CONFIRMING_GAMES), "proposal, confirmed", seed)

    confirmed = None
    closest = min(house_rules, key=lambda option: abs(option.worst["value"]), default=None)
    if overall(now.rates) == "fair":
        confirmed = confirm("no change", {}, lab.fresh_seed)
    elif closest and abs(closest.worst["value"]) <= WIN_RATE_MARGIN / 2:
        tried = confirm(closest.name, closest.changes, lab.fresh_seed + 1)
        confirmed = tried if overall(tried.rates) == "fair" else None
    if confirmed is None:
        confirmed = confirm(*_handicap(lab, setup, lab.run(setup, games, "other player counts")), lab.fresh_seed)
        if abs(confirmed.worst["value"]) > WIN_RATE_MARGIN / 2 and overall(confirmed.rates) != "fair":
            # Bots that watch the score play differently with a handicap, so it is fitted once more.
            levelled = with_rules(setup, **confirmed.changes)
            run = lab.run(levelled, lab.sized(CONFIRMING_GAMES), "proposal, confirmed", seed=lab.fresh_seed)
            confirmed = confirm(*_handicap(lab, setup, run), lab.fresh_seed + 2)
    others = lab.setup(RAILROADS, players=players, bots=other_tuning(main))
    other_games, label = lab.sized(OTHER_BOT_GAMES), "proposal, other bots"
    checked = _played(lab, others, others.bots[0].name, confirmed.changes, other_games, label, lab.fresh_seed)
    return Proposal(players, now, house_rules, confirmed, checked)


def proposals(lab: Lab) -> list[Proposal]:
    return [propose(lab, players) for players in reversed(lab.setups[RAILROADS].game.player_counts)]


def fair_versions(lab: Lab, found: list[Proposal]) -> Section:
    setup = lab.setups[RAILROADS]
    rows = pl.concat(
        _gaps(option.measured).with_columns(players=proposal.players, rules=pl.lit(name))
        for proposal in found
        for name, option in (
            (NOW, proposal.now),
            (PROPOSED, proposal.confirmed),
            (f"{PROPOSED}, {proposal.other_bots.name} bots", proposal.other_bots),
        )
    )
    gaps = together(rows)
    before, after = (100 * max(abs(getattr(p, side).worst["value"]) for p in found) for side in ("now", "confirmed"))
    figure = interval_chart(
        gaps.with_columns(row=pl.format("{} players, {}", "players", "item")),
        "row",
        Axis("Win rate minus the fair share (points)", 100, 0, "fair share"),
        series="rules",
        title=f"The proposals take the largest gap from a fair share from {number(before)} to {number(after)} points",
        by_label="Players and seat",
        subtitle=f"{setup.game.title}, {setup.bots[0].name} bots unless named. Proposals are measured on new games.",
        caveat=lab.caveat(RAILROADS, players=False),
    )
    others = "; ".join(
        f"{proposal.players} players: {amount(proposal.other_bots.worst, scale=100, signed=True)} for "
        f"{proposal.other_bots.worst['item']}"
        for proposal in found
    )
    failing = [proposal.players for proposal in found if overall(proposal.other_bots.rates) == "matters"]
    carry = (
        f"do not carry over with {listed(failing)} players" if failing else "leave no seat clearly outside the margin"
    )
    findings = [
        *(Headline(proposal.text, untuned(proposal.players)) for proposal in found),
        Headline(
            f"With {found[0].other_bots.name} bots, which were tuned separately, the proposals {carry}. The seat "
            f"furthest from fair, in points of win rate: {others}."
        ),
    ]
    shown = pl.DataFrame(
        [(p.players, p.confirmed.name, p.confirmed.flags or None, overall(p.confirmed.rates)) for p in found],
        {"Players": pl.Int64, "Proposal": pl.String, "To play it": pl.String, "On new games": pl.String},
        orient="row",
    ).with_columns(pl.col("On new games").replace("matters", "not fair"))
    exhibits: list[Chart | Table] = [Chart("fair-version", figure, gaps), Table("proposals", "The proposals.", shown)]
    return Section(findings, exhibits, setup=setup)


def house_rules(lab: Lab, found: list[Proposal]) -> Section:
    """How far the worst seat is from fair under each simple change."""
    setup = lab.setups[RAILROADS]
    options = [(proposal.players, option) for proposal in found for option in (proposal.now, *proposal.house_rules)]
    rows = together(
        pl.concat(_gaps(option.measured).with_columns(players=n, rules=pl.lit(option.name)) for n, option in options)
    )
    size, low, high = pl.col("value").abs(), pl.col("low"), pl.col("high")
    worst = rows.group_by("players", "rules", maintain_order=True).agg(
        pl.col("item", "games").get(size.arg_max()),
        value=size.max(),
        low=pl.max_horizontal(low, -high, 0).max(),
        high=pl.max_horizontal(high, -low).max(),
    )
    now = worst.filter(rules=NOW).select("players", now_low="low", now_high="high")
    compared = worst.join(now, on="players", maintain_order="left")

    def cases(condition: pl.Expr) -> str:
        groups = compared.filter(condition).group_by("rules", maintain_order=True).agg("players")
        return "; ".join(f"{name} ({listed(counts)} players)" for name, counts in groups.rows()) or "none"

    better, worse = high < pl.col("now_low"), low > pl.col("now_high")
    count = compared.filter(better)["rules"].n_unique()
    figure = interval_chart(
        worst.with_columns(table=pl.format("{} players", "players")),
        "rules",
        Axis("Largest gap of a seat from its fair share (points of win rate)", 100, WIN_RATE_MARGIN, "margin"),
        series="table",
        title=f"{count or 'None'} of the simple house rules clearly bring{'s' * (count < 2)} the seats closer to fair",
        by_label="Rules",
        subtitle=f"{setup.game.title}, {setup.bots[0].name} bots.",
        caveat=lab.caveat(RAILROADS, players=False),
    )
    finding = f"House rules that clearly help: {cases(better)}. Those that clearly do harm: {cases(worse)}."
    return Section([Verdict(finding)], [Chart("house-rules", figure, worst)], setup=setup)
