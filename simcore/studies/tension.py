"""How safe a lead in points is, and how often the winner comes from behind. For any game."""

import polars as pl

from simcore.plots.estimates import Axis
from simcore.plots.heat_map import heat_map
from simcore.runs.blocks import Block
from simcore.stats.comebacks import comebacks
from simcore.studies import leads
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.estimates import average, blocks, row_of, share, shares_together
from simcore.studies.lab import Lab
from simcore.studies.sections import Chart, Headline, Section
from simcore.studies.wording import amount, percent, rate

LEAD_BANDS = {RAILROADS: (1, 5, 10, 20, 40), DYNASTIES: (1, 3, 6, 10, 15)}


def tension(lab: Lab, game: str) -> Section:
    run, setup, starts = lab.main_run(game), lab.setups[game], LEAD_BANDS[game]

    def ahead(block: Block) -> pl.LazyFrame:
        rows = leads.leaders(block.numbers, block.grid("rounds", "score"), block.grid("seats", "win"))
        return rows.filter(pl.col("lead") > 0).select("game", "round", "kept", lead=leads.band(starts)).lazy()

    leading = list(blocks(run, ahead))
    chances = leads.band_names(shares_together(share(leading, "kept", ["lead", "round"])), starts)
    by_round = share(leading, "kept", "round")
    half_time = max(1, setup.rounds // 2)
    early, late = (row_of(by_round, round=at) for at in (half_time, setup.rounds))
    behind = average(
        blocks(run, lambda block: comebacks(block.table("seats"), block.table("rounds"))), ["comeback", "deficit"]
    )
    comeback, deficit = (row_of(behind, metric=metric) for metric in ("comeback", "deficit"))
    findings = [
        Headline(
            f"The winner was behind after round {half_time} of {setup.rounds} in {rate(comeback)} of games. The sole "
            f"leader before the final scoring wins {rate(late)}."
        ),
        f"At its worst moment, the winner trails by {amount(deficit, unit='points')} on average.",
    ]
    figure = heat_map(
        chances,
        "lead",
        "round",
        Axis("The leader wins (%)", 100, 1 / setup.players),
        title=f"The leader after round {half_time} wins {percent(early['value'], 0)} of games, and the leader after "
        f"round {setup.rounds} wins {percent(late['value'], 0)}",
        row_label="Lead over the second (game points)",
        column_label="After round",
        subtitle="Observed. White is the fair share.",
        caveat=lab.caveat(game),
    )
    return Section(findings, [Chart(f"{game}-tension", figure, chances)], setup=setup)
