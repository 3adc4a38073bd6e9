"""A first look, for a newcomer: a run, an observed rate, and the experiment that corrects it."""

from functools import partial

import polars as pl

from simcore.plots.estimates import Axis, interval_chart
from simcore.studies.catalog import RAILROADS
from simcore.studies.estimates import (
    average,
    best_first,
    blocks,
    clear_of,
    finishing_order,
    ranked,
    row_of,
    share,
    shares_together,
    together,
)
from simcore.studies.headlines import BEST_BONUS, bonus_arms, bonus_holders, stacked
from simcore.studies.lab import Lab, needing
from simcore.studies.seats import win_rate_axis
from simcore.studies.sections import Chart, Section, Verdict
from simcore.studies.wording import amount, number, rate


def scores(lab: Lab, game: str) -> Section:
    """Where a winner's points come from, beside everyone else's."""
    run, setup = lab.main_run(game), lab.setups[game]
    sources = [column for column in run.seats.collect_schema() if column.startswith("points_")]
    # One winner a game, as in the other reports: shared wins come at low scores, and would count twice.
    first = finishing_order() == finishing_order().min().over("game")
    who = pl.when(first).then(pl.lit("winners")).otherwise(pl.lit("the others"))
    found = average(blocks(run, lambda block: block.seats.with_columns(who=who)), ["score", *sources], "who")
    of = partial(row_of, found)
    points = found.filter(pl.col("metric") != "score", (pl.col("value") != 0).any().over("metric"))
    points = points.select(pl.col("metric").str.strip_prefix("points_").alias("source"), pl.exclude("metric"))
    points = together(best_first(points.sort("who", descending=True), "source"))
    edge, source = max(
        ((of(metric=name, who="winners")["value"] - (of(metric=name, who="the others")["value"] or 0), name))
        for name in sources
    )
    source = source.removeprefix("points_")
    figure = interval_chart(
        points,
        "source",
        Axis("Mean score (game points)"),
        series="who",
        bars=True,
        title=f"Winners gain most on the others through {source}: {number(edge, 0)} points",
        by_label="Source of points",
        subtitle=f"Observed in {run.game_count:,} games.",
        caveat=lab.caveat(game),
    )
    finding = Verdict(
        f"A winner scores {amount(of(metric='score', who='winners'), unit='points')} on average, and the others "
        f"{amount(of(metric='score', who='the others'))}. The largest part of that gap, {number(edge)} points, comes "
        f"from {source}."
    )
    return Section([finding], [Chart(f"{game}-points", figure, points)], setup=setup)


@needing(RAILROADS, "start_bonuses", 2)
def observed_and_causal(lab: Lab) -> Section:
    """How the holders of each start bonus do, beside how one seat does when it is made to take each."""
    main = lab.setups[RAILROADS]
    forced = bonus_arms(lab, main, lab.sized(BEST_BONUS.games), BEST_BONUS.title)
    seen, caused = "observed: whoever holds it", "causal: the last seat, made to take it"
    rates = {seen: bonus_holders(lab), caused: share(forced, "win_rate", "item")}
    rows = best_first(shares_together(stacked(rates, "kind")), "item", kind=caused)
    best, *_, worst = ranked(rows, kind=caused)
    findings: list[str] = [
        Verdict(
            f"Made to take {best['item']} as its start bonus, the last seat wins {rate(best)}; with {worst['item']}, "
            f"{rate(worst)}."
        )
    ]
    pairs = [(row, row_of(rows, item=row["item"], kind=caused)) for row in ranked(rows, kind=seen)]
    title = f"The last seat does best with {best['item']}"
    if pairs:
        observed, causal = max(pairs, key=lambda pair: abs(pair[0]["value"] - pair[1]["value"]))
        findings.append(
            Verdict(
                f"Counting wins says something else, most of all for {observed['item']}: its holders win "
                f"{rate(observed)}, but the last seat wins {rate(causal)} with it."
                if clear_of(observed, causal) or clear_of(causal, observed)
                else "Here, counting the wins of each bonus's holders gives no clearly different answer."
            )
        )
    figure = interval_chart(
        rows,
        "item",
        win_rate_axis(main.players),
        series="kind",
        title=title,
        by_label="Start bonus",
        caveat=lab.caveat(RAILROADS),
    )
    return Section(findings, [Chart("observed-and-causal", figure, rows)], setup=main)
