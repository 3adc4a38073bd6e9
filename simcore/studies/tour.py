"""A first look, for a newcomer: a run, an observed rate, and the experiment that corrects it."""

from functools import partial

import polars as pl

from simcore.charts.estimates import Axis, interval_chart
from simcore.studies.estimates import average, best_first, blocks, row_of, together
from simcore.studies.lab import Lab
from simcore.studies.sections import Chart, Section, Verdict
from simcore.studies.wording import amount, number


def scores(lab: Lab, game: str) -> Section:
    """Where a winner's points come from, beside everyone else's."""
    run, setup = lab.main_run(game), lab.setups[game]
    sources = [column for column in run.seats.collect_schema() if column.startswith("points_")]
    who = pl.when(pl.col("win_rate") > 0).then(pl.lit("winners")).otherwise(pl.lit("the others"))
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
        title=f"Winners pull ahead most in {source}, by {number(edge, 0)} points",
        by_label="Source of points",
        subtitle=f"Observed. {run.headline}.",
        caveat=run.caveat,
    )
    finding = Verdict(
        f"A winner scores {amount(of(metric='score', who='winners'), unit='points')} on average, and the others "
        f"{amount(of(metric='score', who='the others'))}. The largest part of that gap, {number(edge)} points, comes "
        f"from {source}."
    )
    return Section([finding], [Chart(f"{game}-points", figure, points)], setup=setup)
