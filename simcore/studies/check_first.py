"""Which assumed values an owner should check first: those whose other readings move the headlines furthest."""

from dataclasses import replace

import polars as pl

from simcore.config.origins import assumed_keys, values_of
from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.setup import Setup
from simcore.stats.verdicts import FEWEST_GAMES, MARGINS, SCORE_MARGIN, WIN_RATE_MARGIN
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.conditions import other_assumptions
from simcore.studies.estimates import together
from simcore.studies.headlines import DYNASTY_SEATS, HEADLINES, MAJORITY_FLIPS, Measure
from simcore.studies.lab import Lab
from simcore.studies.sections import Chart, Headline, Section, Table
from simcore.studies.wording import Row, amount, listed, number, percent

DYNASTY_GAMES = 50_000  # its seats move little, so they need more games than a cross-check plays
MEASURES = (
    *(measure for measure in HEADLINES if measure.game == RAILROADS),
    replace(DYNASTY_SEATS, assumption_games=DYNASTY_GAMES),
    replace(
        MAJORITY_FLIPS,
        title="how often the majorities change the winner",
        game=DYNASTIES,
        games=DYNASTY_SEATS.games,
        assumption_games=DYNASTY_GAMES,
    ),
)


def _changed(setup: Setup, other: Setup) -> list[str]:
    """The values and tables in which a reading differs."""
    usual, theirs = values_of(setup.rules), values_of(other.rules)
    return list(dict.fromkeys(key.partition(".")[0] for key in theirs if usual.get(key) != theirs[key]))


def _moves(lab: Lab, measure: Measure, reading: str, other: Setup) -> pl.DataFrame:
    """The two measurements are taken as independent. They share their deals, so that errs on the wide side."""
    setup = lab.setups[measure.game]
    before = measure.take(lab, setup, lab.sized(measure.games), measure.title)
    after = measure.take(lab, other, lab.sized(measure.assumption_games), "other assumed values")
    both = before.join(after, on=["item", "metric"], suffix="_after", maintain_order="left")
    move = pl.col("value_after") - pl.col("value")
    reach = ((pl.col("high") - pl.col("low")) ** 2 + (pl.col("high_after") - pl.col("low_after")) ** 2).sqrt() / 2
    return both.select(
        game=pl.lit(setup.game.title),
        reading=pl.lit(reading),
        check=pl.lit(listed(_changed(setup, other))),
        headline=pl.lit(measure.title),
        signed=pl.lit(measure.signed),
        item="item",
        metric="metric",
        games=pl.min_horizontal("games", "games_after"),
        before="value",
        after="value_after",
        value=move,
        low=move - reach,
        high=move + reach,
    ).drop_nulls(["value", "low"])


def rank(moves: pl.DataFrame) -> pl.DataFrame:
    """For each reading its surest move, in margins.

    The largest of many noisy moves is mostly noise, so readings rank by the least that their interval allows.
    """
    margin = pl.col("metric").replace_strict(MARGINS, return_dtype=pl.Float64)
    size, reach = pl.col("value").abs() / margin, (pl.col("high") - pl.col("low")) / 2 / margin
    sized = together(moves).with_columns(value=size, low=(size - reach).clip(0), high=size + reach, sure=size / reach)
    sized = sized.with_columns(low=pl.when(pl.col("games") >= FEWEST_GAMES).then("low").otherwise(0.0))
    ordered = sized.sort("low", pl.col("sure").fill_nan(0), descending=True, maintain_order=True)
    return ordered.unique(["game", "reading"], keep="first", maintain_order=True).drop("sure")


def _move_text(row: Row) -> str:
    scale, unit = (100, "points of win rate") if row["metric"] == "win_rate" else (1, "points")
    before, after = (
        number(scale * row[side], signed=True) if row["signed"] else percent(row[side]) for side in ("before", "after")
    )
    subject = row["headline"] + ("" if row["headline"].startswith("how often") else f" ({row['item']})")
    return f"{subject} from {before} to {after}" + f" {unit}" * row["signed"]


def _advice(title: str, ranking: pl.DataFrame) -> str:
    rows = ranking.filter(game=title)
    clear = rows.filter(pl.col("low") > 0).to_dicts()
    if rows.is_empty():
        return f"In {title}, no assumed value was left to vary."
    if not clear:
        return f"In {title}, none of the {rows.height} other readings clearly moves a headline, so none comes first."
    later = [name for name in dict.fromkeys(row["check"] for row in clear) if name != clear[0]["check"]]
    return (
        f"An owner of {title} should check {clear[0]['check']} first: the reading “{clear[0]['reading']}” moves "
        f"{_move_text(clear[0])}. "
        + (f"After that: {listed(later)}. " if later else "")
        + f"Of {rows.height} readings, "
        f"{len(clear)} clearly move{'s' * (len(clear) == 1)} a headline, and "
        f"{sum(row['low'] > 1 for row in clear)} by more than the margin."
    )


def check_first(lab: Lab) -> Section:
    readings = {game: other_assumptions(lab, game) for game in lab.setups}
    parts = [_moves(lab, m, name, other) for m in MEASURES for name, other in readings[m.game].items()]
    if not sum(part.height for part in parts):
        return Section([Headline("No assumed value was left to vary in either game.")])
    moves, notes = pl.concat(parts, how="vertical_relaxed"), []
    ranking = rank(moves)
    for game, setup in lab.setups.items():
        tried = {name for other in readings[game].values() for name in _changed(setup, other)}
        if left := sorted({key.partition(".")[0] for key in assumed_keys(setup.rules)} - tried):
            notes.append(f"Also assumed in {setup.game.title}, but not varied here: {listed(left)}.")
    top, caveat = ranking.row(0, named=True), " ".join(filter(None, map(lab.caveat, lab.setups))) or None
    figure = interval_chart(
        ranking,
        "reading",
        Axis("Move of a headline (margins)", fair=1, fair_label="one margin"),
        series="game",
        title=f"Check {top['check']} in {top['game']} first" if top["low"] else "No reading clearly moves a headline",
        by_label="Another reading of assumed values",
        subtitle="Each reading's surest move, ranked by the lower end of its interval. A margin is "
        f"{100 * WIN_RATE_MARGIN:g} point of win rate, or {SCORE_MARGIN:g} game points.",
        caveat=caveat,
    )
    shown = ranking.select(
        Game="game",
        Check="check",
        Reading="reading",
        Moves=pl.Series(_move_text(row) if row["low"] else "nothing clearly" for row in ranking.to_dicts()),
        Margins=pl.Series(map(amount, ranking.to_dicts())),
    )
    findings = [
        Headline(" ".join(filter(None, [_advice(setup.game.title, ranking), setup.game.caveat(setup.rules)])))
        for setup in lab.setups.values()
    ]
    table = Table(
        "assumed-values-moves", "What each reading moves. The CSV has every headline.", shown, together(moves)
    )
    return Section(findings, [Chart("assumed-values", figure, ranking), table], notes)
