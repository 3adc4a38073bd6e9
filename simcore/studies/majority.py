"""What a majority at the end of the game decides: engineers in Russian Railroads, countries in Dynasties."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from simcore.games.dynasties.rules.terms import COUNTRY_NAMES
from simcore.plots.estimates import Axis, interval_chart, line_chart
from simcore.plots.heat_map import heat_map
from simcore.runs.blocks import Block
from simcore.runs.setup import Setup
from simcore.studies import leads
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.cross_check import ASSUMED, MAIN, CrossCheck, cross_check
from simcore.studies.estimates import (
    average,
    blocks,
    finishing_order,
    proportions,
    ranked,
    row_of,
    share,
    shares_together,
)
from simcore.studies.headlines import MAJORITY_FLIPS, majority_flips, stacked, with_rules
from simcore.studies.lab import Lab
from simcore.studies.rescoring import countries_first, engineers_first
from simcore.studies.seats import other_tuning
from simcore.studies.sections import Chart, Headline, Section, Verdict
from simcore.studies.wording import amount, number, percent, rate
from simcore.text import counted

REPLAYED_GAMES, SWEEP_GAMES = 40_000, 20_000
FLIPS = Axis("Games with another winner (%)", 100, 0, "decides nothing")


@dataclass(frozen=True)
class Majority:
    name: str
    counted: str  # what a lead is counted in
    races: Sequence[str]  # columns of `rounds`
    firsts: Callable[[Block], Sequence[Any]]  # for each race, by game and seat: whether it came first
    sweep: Mapping[int, Mapping[str, Any]]  # the rules for each size of prize; 0 is no majority
    sweep_label: str
    sweep_words: Callable[[int], str]
    swing_step: int  # odd where a swing can be any number: an even one leaves halves, and so bars of unequal width


MAJORITIES = {
    RAILROADS: Majority(
        "engineer majority",
        "engineers",
        ["engineers"],
        engineers_first,
        {first: {"engineer_majority": [first, first // 2]} for first in range(0, 61, 10)},
        "Prize for most engineers, with half for second (game points)",
        lambda first: f"{first} / {first // 2}",
        10,
    ),
    DYNASTIES: Majority(
        "country majority",
        "country presence",
        [f"{country}_presence" for country in COUNTRY_NAMES],
        countries_first,
        {0: {"majority_percent": 0, "upgrader_points": 0}}
        | {size: {"majority_percent": size} for size in (50, 100, 150)},
        "Prizes, as a share of the country tiles' values (%)",
        lambda size: f"{size}% of the tiles' values",
        5,
    ),
}


def without_majority(setup: Setup) -> Setup:
    return with_rules(setup, **MAJORITIES[setup.game.name].sweep[0])


def _other_winners(lab: Lab, other: Setup, label: str) -> pl.DataFrame:
    """The share of deals that end with other winners than in the main run."""
    games = lab.sized(REPLAYED_GAMES)
    usual, changed = (lab.run(setup, games, label).seats for setup in (lab.setups[other.game.name], other))
    differs = pl.col("win") != pl.col("win_right")
    return share(usual.join(changed, on=["game", "seat"]).group_by("game").agg(changed=differs.any()), "changed")


def decisiveness(lab: Lab, game: str) -> Section:
    """Taken off the same final boards, and then out of the rules, with bots that know it."""
    setup, name, run = lab.setups[game], MAJORITIES[game].name, lab.main_run(game)
    twin = other_tuning(setup)
    ways = {
        "same boards, prizes taken off": majority_flips(lab, setup, run.game_count, "main run").drop("item"),
        "same deals, played without it": _other_winners(lab, without_majority(setup), "without the majority"),
        "same deals and rules, other bots": _other_winners(lab, lab.setup(game, bots=twin), "other bot fields"),
    }
    rows = shares_together(stacked(ways, "way")).drop("metric")
    removed, replayed, chance = rows.to_dicts()
    others = []
    if run.seats.select((pl.col("points_majority") != 0).any()).collect().item():
        title = f"The {name} changes the winner in {percent(removed['value'])} of games"
        headline = Headline(
            f"On the same final boards, the {name} changes the winner in {rate(removed)} of games.",
            ["Only the country tiles' prizes are taken off: upgraders still pay."] * (game == DYNASTIES),
        )
        others.append(
            Verdict(
                f"When the bots play knowing that it is gone, {rate(replayed)} of deals get another winner. For "
                f"scale, {twin} bots under the same rules give {rate(chance)} of deals another winner."
            )
        )
    else:
        title = f"The {name} decides nothing"
        headline = Headline(f"{title}: it pays no points, and changes the winner in 0 of {run.game_count:,} games.")
    figure = interval_chart(rows, "way", FLIPS, bars=True, title=title, by_label="Comparison", caveat=lab.caveat(game))
    charts = [Chart(f"{game}-majority-decides", figure, rows)]
    if game == MAJORITY_FLIPS.game:
        check = cross_check(lab, MAJORITY_FLIPS)
        headline = check.headline(headline)
        charts.append(_cross_check_chart(lab, check))
    return Section([headline, *others], charts, setup=setup)


def _cross_check_chart(lab: Lab, check: CrossCheck) -> Chart:
    main, first = row_of(check.main), pl.col("varies") == MAIN
    rows = check.rows.with_columns(
        condition=pl.when(varies=ASSUMED).then("condition").otherwise(pl.format("{} bots", "condition")),
        **{end: pl.when(first).then(main[end]) for end in ("field_low", "field_high")},
    )
    figure = interval_chart(
        rows,
        "condition",
        FLIPS,
        title=f"Across bot fields, the majority changes the winner in {percent(main['field_low'])} to "
        f"{percent(main['field_high'])} of games"
        if main["field_high"]
        else "With no field of bots did the majority change a winner",
        by_label="Bots, then other assumed values",
        subtitle="The same final boards, with the prizes taken off.",
        caveat=lab.caveat(RAILROADS),
    )
    return Chart("majority-flips", figure, rows)


def swing(lab: Lab, game: str) -> Section:
    """The majority points of the winner, minus those of the runner-up."""
    run, spec = lab.main_run(game), MAJORITIES[game]

    def swings(block: Block) -> pl.LazyFrame:
        in_order = pl.col("points_majority").sort_by(finishing_order())
        return block.seats.group_by("game").agg(swing=in_order.first() - in_order.get(1))

    rows = pl.concat(block.lazy().collect() for block in blocks(run, swings))
    found = average(rows.with_columns(size=pl.col("swing").abs()), ["swing", "size"])
    mean, size = (row_of(found, metric=metric) for metric in ("swing", "size"))
    step = spec.swing_step
    binned = rows.select("game", (pl.col("swing") / step).round().cast(pl.Int64) * step)
    counts = binned.group_by("swing").agg(cases=pl.len()).sort("swing", descending=True)
    shares = shares_together(proportions(counts, run.game_count))
    figure = interval_chart(
        shares.with_columns(swing=pl.Series([number(value, 0, signed=True) for value in shares["swing"]])),
        "swing",
        Axis("Share of games (%)", 100),
        bars=True,
        title=f"Between the top two, the {spec.name} swings {number(size['value'])} points on average",
        by_label="Winner minus runner-up (game points)",
        subtitle=f"Observed majority points, to the nearest {step}.",
        caveat=lab.caveat(game),
    )
    finding = Verdict(
        f"Between the top two, the {spec.name} makes a swing of {amount(size, unit='points')} on average. Net, the "
        f"winner gets {amount(mean, unit='points', signed=True)} more from it than the runner-up."
    )
    return Section([finding], [Chart(f"{game}-majority-swing", figure, shares)], setup=lab.setups[game])


def race(lab: Lab, game: str) -> Section:
    """When the lead changes hands, and how safe a lead is."""
    run, spec, setup, starts = lab.main_run(game), MAJORITIES[game], lab.setups[game], (1, 2, 3)

    def rows(block: Block) -> pl.DataFrame:
        races = zip(spec.races, spec.firsts(block), strict=True)
        return pl.concat(leads.leaders(block.numbers, block.grid("rounds", name), first) for name, first in races)

    played = [block.lazy() for block in blocks(run, rows)]
    changes = shares_together(share((block.filter(pl.col("round") > 1) for block in played), "changed", "round"))
    ahead = (
        block.filter(pl.col("lead") > 0, pl.col("round") < setup.rounds).with_columns(lead=leads.band(starts))
        for block in played
    )
    kept = leads.band_names(shares_together(share(ahead, "kept", ["lead", "round"])), starts)
    kept = kept.with_columns(rounds_left=setup.rounds - pl.col("round"))
    left = max(1, setup.rounds // 2)
    one, two = (row_of(kept.filter(pl.col("mark").is_null()), lead=lead, rounds_left=left) for lead in ("1", "2"))
    busiest = next(iter(ranked(changes)), row_of(changes))
    hands = f"The lead in {spec.counted} changes hands most in round {busiest['round']}"
    told = f"{hands}: in {rate(busiest)} of races. "
    if not busiest["games"] or not busiest["value"]:  # as in a game of one round
        hands = f"The lead in {spec.counted} was not seen to change hands"
        told = f"{hands}. "
    with_left = f"with {counted(left, 'round')} left"
    finding = Verdict(
        told
        + " ".join(
            f"A lead of {row['lead']} {with_left} ends in first place {rate(row)} of the time."
            for row in (one, two)
            if row["games"]
        )
    )
    changing = interval_chart(
        changes,
        "round",
        Axis("Races with a new sole leader (%)", 100),
        title=hands,
        by_label="Round",
        bars=True,
        subtitle="Observed.",
        caveat=lab.caveat(game),
    )
    keeping = heat_map(
        kept,
        "lead",
        "rounds_left",
        Axis("Ends in first place (%)", 100),
        title=f"A lead of 1 {with_left} holds {percent(one['value'], 0)} of the time"
        if one["games"]
        else "Too few games show how safe a lead is",
        row_label=f"Lead in {spec.counted}",
        column_label="Rounds left",
        subtitle="Observed.",
        caveat=lab.caveat(game),
    )
    charts = [Chart(f"{game}-lead-changes", changing, changes), Chart(f"{game}-lead-kept", keeping, kept)]
    return Section([finding], charts, setup=setup)


def sweep(lab: Lab, game: str) -> Section:
    """The bots know each size of prize, but are not tuned again for it."""
    main, spec, parts = lab.setups[game], MAJORITIES[game], []
    for size, changes in spec.sweep.items():
        setup, games = with_rules(main, **changes), lab.sized(SWEEP_GAMES)
        parts.append(majority_flips(lab, setup, games, "other prizes").with_columns(prize=size))
    rows = shares_together(pl.concat(parts)).drop("item", "metric")
    _, least, *_, most = rows.to_dicts()
    figure = line_chart(
        rows,
        "prize",
        FLIPS,
        title=f"At {spec.sweep_words(most['prize'])} the {spec.name} would decide {percent(most['value'], 0)} of games",
        x_label=spec.sweep_label,
        subtitle="Played with each size of prize, which is then taken off the final boards.",
        caveat=lab.caveat(game),
    )
    finding = Verdict(
        f"With prizes of {spec.sweep_words(least['prize'])} the {spec.name} would change the winner in {rate(least)} "
        f"of games, and with {spec.sweep_words(most['prize'])} in {rate(most)}."
    )
    return Section([finding], [Chart(f"{game}-prize-sweep", figure, rows)], setup=main)
