"""How often the smaller rules of a majority decide it, on the same final boards."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import polars as pl

from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.blocks import Block
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.estimates import blocks, ranked, row_of, share, shares_together
from simcore.studies.headlines import TIE_BREAKS, flips
from simcore.studies.lab import Lab
from simcore.studies.rescoring import country_prizes, engineer_places, engineer_prizes
from simcore.studies.sections import Chart, Section, Verdict
from simcore.studies.wording import percent, rate

AXES = {
    "prizes": Axis("Changes a prize (% of games)", 100),
    "winner": Axis("Changes the winner (% of games)", 100),
}
# Each gives what every seat would gain or lose without the rule, by game and seat.
Change = Callable[[Block], Any]


def _engineers(**how: Any) -> Change:
    return lambda block: engineer_prizes(block, engineer_places(block, **how)) - block.grid("seats", "points_majority")


def _countries(**how: bool) -> Change:
    return lambda block: country_prizes(block, **how) - block.grid("seats", "points_majority")


RULES: Mapping[str, Mapping[str, tuple[str, Change]]] = {
    RAILROADS: {
        "the tie-break": ("Reversing the tie-break", _engineers(tie_break=-1)),
        "the extra-engineer card": ("Leaving out the extra-engineer card", _engineers(extra=False)),
    },
    DYNASTIES: {
        "paying ties in full": ("Making tied players split their places", _countries(ties_pay_all=False)),
        "counting coats of arms": ("Leaving out the coats of arms", _countries(arms=False)),
        "paying for upgraders": ("Leaving out the upgraders", lambda block: -block.grid("seats", "points_upgraders")),
    },
}


def fine_print(lab: Lab, game: str) -> Section:
    run = lab.main_run(game)

    def changes(block: Block) -> pl.DataFrame:
        seats, parts = block.seats.select("game", "score", *TIE_BREAKS[game]).collect(), []
        for rule, (_, change) in RULES[game].items():
            gained = np.asarray(change(block))
            other = flips(
                game, seats.lazy().with_columns(gain=pl.Series(gained.ravel())), pl.col("score") + pl.col("gain")
            )
            parts.append(
                other.sort("game")
                .collect()
                .select(
                    "game", rule=pl.lit(rule), winner="changed", prizes=pl.Series(np.count_nonzero(gained, axis=1)) > 0
                )
            )
        return pl.concat(parts)

    rows = shares_together(share(blocks(run, changes), list(AXES), "rule"))
    findings = [
        Verdict(
            f"{instead} would change a prize in {rate(row_of(rows, rule=rule, metric='prizes'))} of games, "
            f"and the winner in {rate(row_of(rows, rule=rule, metric='winner'))}."
        )
        for rule, (instead, _) in RULES[game].items()
    ]
    most = ranked(rows, metric="winner")[0]
    figure = interval_chart(
        rows,
        "rule",
        AXES,
        title=f"{most['rule'].capitalize()} decides {percent(most['value'])} of games"
        if most["value"]
        else "None of these rules ever changed the winner",
        by_label="Rule",
        bars=True,
        subtitle="The same final boards, scored again with the rule left out or changed.",
        caveat=lab.caveat(game),
    )
    return Section(findings, [Chart(f"{game}-fine-print", figure, rows)], setup=lab.setups[game])
