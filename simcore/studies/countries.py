"""Dynasties: what a coat of arms and an upgrader are worth, by round."""

import polars as pl

from simcore.games.dynasties.rules.terms import COUNTRY_NAMES
from simcore.plots.estimates import line_chart
from simcore.studies.catalog import DYNASTIES
from simcore.studies.estimates import GAIN, TOO_FEW, blocks, judged, ranked, row_of, share, verdict
from simcore.studies.gifts import gifts
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab
from simcore.studies.sections import Chart, Section, Verdict
from simcore.studies.wording import number, points, rate, win_points

GIFT_GAMES = 3_000
KINDS = {"arms": "a coat of arms", "upgrader": "an upgrader"}


def arms_and_upgraders(lab: Lab) -> Section:
    setup = lab.setups[DYNASTIES]
    given = {
        name: gifts(lab, kind, COUNTRY_NAMES, GIFT_GAMES, "arms and upgraders given") for kind, name in KINDS.items()
    }
    rows = judged(stacked({name: gift.worth("round") for name, gift in given.items()}, "gift"))
    bests = [order[0] for name in KINDS.values() if (order := ranked(rows, gift=name, metric="score"))]
    if not bests:
        return Section([TOO_FEW])
    owned = pl.col("arms", "upgraders") > pl.col("arms", "upgraders").mean().over("game")
    holders = blocks(
        lab.main_run(DYNASTIES),
        lambda block: block.seats.select("game", "win_rate", owned).unpivot(index=["game", "win_rate"]).filter("value"),
    )
    held = share(holders, "win_rate", "variable")
    findings = [
        *(
            Verdict(
                f"Given for free, in a country not of one's choosing, {best['gift']} is worth most in round "
                f"{best['round']}: {points(best)} and "
                f"{win_points(row_of(rows, gift=best['gift'], round=best['round'], metric='win_rate'))}. "
                f"In points that is {verdict(best)}."
            )
            for best in bests
        ),
        "Observed, where players choose the country: seats with more coats of arms than the table's mean win "
        f"{rate(row_of(held, variable='arms'))}, and those with more upgraders "
        f"{rate(row_of(held, variable='upgraders'))}.",
    ]
    figure = line_chart(
        rows,
        "round",
        GAIN,
        series="gift",
        title="As a gift, "
        + " and ".join(f"{best['gift']} is worth up to {number(best['value'])} points" for best in bests),
        x_label="Round of getting it",
        subtitle="Causal: a free grant to seat 1, against the same deal without it; the mean of the four countries.",
        caveat=lab.caveat(DYNASTIES),
    )
    return Section(findings, [Chart("dynasties-arms-upgraders", figure, rows)], setup=setup)
