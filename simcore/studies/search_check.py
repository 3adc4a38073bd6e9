"""Do the headlines point the same way when the slow `search` bot plays? It can afford few games."""

from collections.abc import Callable
from typing import Any

import polars as pl

from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.interventions import force
from simcore.runs.setup import Setup
from simcore.stats.verdicts import FEWEST_GAMES
from simcore.studies.catalog import RAILROADS
from simcore.studies.estimates import TOO_FEW, average, clear_of, effect, ranked, row_of, together
from simcore.studies.headlines import BEST_BONUS, BEST_CARD, MAJORITY_FLIPS, Measure, majority_flips, with_rules
from simcore.studies.lab import Lab, needing
from simcore.studies.seats import MEASURES
from simcore.studies.sections import Chart, Headline, Section
from simcore.studies.wording import Row, points, rate

SEAT_GAMES, ARM_GAMES, FAST_GAMES = 1_500, 400, 20_000
FEWEST = 2
LABEL = "direction check"
Contrast = Callable[[str, str, Setup, int], pl.DataFrame]  # (best, worst, setup, games) -> the gap


def _direction(fast: Row, slow: Row) -> str:
    if slow["games"] < FEWEST_GAMES or slow["low"] <= 0 <= slow["high"]:
        smaller = clear_of(fast, slow) or clear_of(slow, fast)
        return "Search finds a clearly smaller gap, if any," if smaller else "Too few search games tell the direction"
    return "Search agrees" if (slow["value"] > 0) == (fast["value"] > 0) else "Search disagrees"


def _compared(lab: Lab, measure: Measure, contrast: Contrast, games: int) -> Section:
    """The study's bots name the highest and lowest item. Both kinds of bot then measure the gap on new games."""
    main = lab.setups[measure.game]
    order = ranked(measure.take(lab, main, lab.sized(measure.games), measure.title))
    if len(order) < 2:
        return Section([TOO_FEW])
    best, worst = order[0]["item"], order[-1]["item"]
    tables = ((main, lab.sized(FAST_GAMES)), (lab.setup(measure.game, bots="search"), lab.sized(games, FEWEST)))
    gaps = [
        contrast(best, worst, setup, count).with_columns(bots=pl.lit(setup.bots[0].name)) for setup, count in tables
    ]
    rows = together(pl.concat(gaps).filter(metric="score"))
    if rows.height < len(tables):
        return Section([TOO_FEW])
    fast, slow = rows.to_dicts()
    finding = Headline(
        f"{_direction(fast, slow)} on {measure.title}: {best} against {worst} makes {points(slow)} with search, and "
        f"{points(fast)} with {fast['bots']} bots."
    )
    figure = interval_chart(
        rows,
        "bots",
        Axis(f"{best} minus {worst} (game points)", fair=0, fair_label="no difference"),
        title=f"{_direction(fast, slow)} on {best} against {worst}",
        by_label="Bots",
        caveat=lab.caveat(measure.game),
    )
    return Section([finding], [Chart(f"search-{measure.name}", figure, rows)], setup=main)


def seats(lab: Lab, game: str) -> Section:
    """In points, which few games measure better than wins."""

    def gap(best: str, worst: str, setup: Setup, games: int) -> pl.DataFrame:
        seat = pl.format("seat {}", "seat")
        signed = pl.col("score") * ((seat == best).cast(pl.Int64) - (seat == worst).cast(pl.Int64))
        played = lab.run(setup, games, LABEL, seed=lab.fresh_seed).seats
        return average(played.group_by("game").agg(score=signed.sum()), "score")

    return _compared(lab, MEASURES[game], gap, SEAT_GAMES)


def _forcing(lab: Lab, decision: str, seat: int | None, **rules: Any) -> Contrast:
    def gap(best: str, worst: str, setup: Setup, games: int) -> pl.DataFrame:
        orders = (force(seat=seat, decision=decision, choice=choice, nth=1) for choice in (worst, best))
        low, high = (lab.arm(with_rules(setup, **rules), order, games, LABEL, seed=lab.fresh_seed) for order in orders)
        return effect(lab, low, high)

    return gap


@needing(RAILROADS, "start_bonuses", 2)
def start_bonus(lab: Lab) -> Section:
    last = lab.setups[RAILROADS].players
    return _compared(lab, BEST_BONUS, _forcing(lab, "start_bonus", last, start_bonus_mode="draft"), ARM_GAMES)


@needing(RAILROADS, "end_bonuses", 2)
def cards(lab: Lab) -> Section:
    return _compared(lab, BEST_CARD, _forcing(lab, "end_bonus", None), ARM_GAMES)


def majority(lab: Lab) -> Section:
    main, games = lab.setups[RAILROADS], lab.sized(SEAT_GAMES, FEWEST)
    fast = row_of(MAJORITY_FLIPS.take(lab, main, lab.sized(MAJORITY_FLIPS.games), LABEL))
    slow = row_of(majority_flips(lab, lab.setup(RAILROADS, bots="search"), games, LABEL, lab.fresh_seed))
    finding = Headline(
        f"The majority changes the winner in {rate(slow)} of games with search, and in {rate(fast)} with "
        f"{main.bots[0].name} bots."
    )
    return Section([finding], setup=main)
