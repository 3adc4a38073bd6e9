"""From intervals to verdicts: fair, matters, or undecided with the games that would decide it."""

from collections.abc import Mapping
from math import log
from numbers import Real

import polars as pl

from simcore.errors import InputError
from simcore.stats.paired import CONFIDENCE, critical_values

WIN_RATE_MARGIN = 0.01
SCORE_MARGIN = 2.0
MARGINS = {"win_rate": WIN_RATE_MARGIN, "score": SCORE_MARGIN}

FEWEST_GAMES = 30  # below this the interval itself is a guess
# No spread in n games shows only that fewer than 3 in n games differ; 300 bring that within a point of win rate.
FEWEST_GAMES_WITHOUT_SPREAD = 300
MIXTURE_GAMES = 600  # sequential intervals are then closest to fixed ones at about 5,000 games


def sequential_values(games: pl.Series, family: int = 1) -> pl.Series:
    """Standard errors to either side that hold at every number of games at once, so that play may stop at any.

    It is Robbins' normal mixture boundary with the variance estimated: the asymptotic confidence sequence of
    Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas.
    """
    information = games.cast(pl.Float64) / MIXTURE_GAMES
    return ((1 + 1 / information) * ((1 + information).log() - 2 * log((1 - CONFIDENCE) / family))).sqrt()


def _stretched(frame: pl.DataFrame, estimate: str, factor: pl.Series) -> pl.DataFrame:
    value, factor = pl.col(estimate), factor.fill_null(1)
    return frame.with_columns(
        low=value - (value - pl.col("low")) * factor, high=value + (pl.col("high") - value) * factor
    )


def anytime(frame: pl.DataFrame, estimate: str = "difference") -> pl.DataFrame:
    """Widen 95% confidence intervals so that they hold even if the results decided when to stop."""
    return _stretched(frame, estimate, sequential_values(frame["games"]) / critical_values(frame["games"]))


def simultaneous(
    frame: pl.DataFrame, estimate: str = "difference", *, family: int | None = None, sequential: bool = False
) -> pl.DataFrame:
    """Widen `low` and `high` so that all rows (or `family` rows) hold at once. It needs `games`.

    `sequential` says that they came from `anytime`.
    """
    values = sequential_values if sequential else critical_values
    return _stretched(frame, estimate, values(frame["games"], family or max(1, frame.height)) / values(frame["games"]))


def checked_margin(name: str, margin: object) -> float:
    if not isinstance(margin, Real) or not float(margin) >= 0:
        raise InputError(f"{name} must be a number from 0 up, not {margin!r}.")
    return float(margin)


def judge(
    frame: pl.DataFrame,
    estimate: str = "difference",
    *,
    margin: float | Mapping[str, float] = MARGINS,
    centre: float | pl.Expr = 0.0,
    family: int | None = None,
    sequential: bool = False,
) -> pl.DataFrame:
    """Make the intervals simultaneous, and add `verdict` and `games_needed`.

    `margin` is a number, or one for each `metric`. `centre` is the fair value, such as 1 / players.
    `games_needed` is the total that would decide an undecided row if its estimate held; null if none would.
    """
    if isinstance(margin, Mapping):
        allowed = pl.col("metric").replace_strict(margin, return_dtype=pl.Float64)
    else:
        allowed = pl.lit(float(margin))
    low, high, games = pl.col("low") - centre, pl.col("high") - centre, pl.col("games")
    fewest = pl.when(low == high).then(FEWEST_GAMES_WITHOUT_SPREAD).otherwise(FEWEST_GAMES)
    verdict = (
        pl.when(games < fewest)
        .then(pl.lit("undecided"))
        .when((low >= -allowed) & (high <= allowed))
        .then(pl.lit("fair"))
        .when((low > allowed) | (high < -allowed))
        .then(pl.lit("matters"))
        .otherwise(pl.lit("undecided"))
    )
    value = pl.col(estimate) - centre
    margin_of_error = pl.max_horizontal(high - value, value - low)
    # Where no game differs, an interval shrinks as the games grow, and not as their root does.
    power = pl.when(pl.col("saving").is_null()).then(1).otherwise(2) if "saving" in frame.columns else 2
    needed = (games * (margin_of_error / (value.abs() - allowed).abs()) ** power).ceil().cast(pl.Int64, strict=False)
    return simultaneous(frame, estimate, family=family, sequential=sequential).with_columns(
        verdict=verdict,
        games_needed=pl.when((verdict == "undecided") & needed.is_not_null()).then(
            pl.max_horizontal(needed, fewest, games + 1)
        ),
    )


def rounded_up(games: int) -> int:
    """To two figures, since the number of games needed is a forecast."""
    step: int = 10 ** max(0, len(str(games)) - 2)
    return -(-games // step) * step
