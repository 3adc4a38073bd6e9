"""Means and differences of any frame of games, with intervals that take the game as the unit."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import polars as pl

from simcore.arguments import checked_flag
from simcore.errors import InputError
from simcore.results.footer import played
from simcore.results.result import Chart, Estimates, Result
from simcore.results.summaries import change, contrast, row_name
from simcore.results.wording import percent, percentage_points
from simcore.stats.few_games import clip_shares, small_sample_intervals
from simcore.stats.frames import Columns, as_input_error, column_list, group_keys, lazy_frame, require_numbers
from simcore.stats.paired import difference_of_means, mean_intervals
from simcore.stats.rates import rate_intervals
from simcore.stats.streaming import Blocks, added_up, game_sums, in_blocks
from simcore.stats.verdicts import checked_margin, judge

Value = str | pl.Expr
SHARES = ("win", "share")  # tied winners share a win, so it is no Boolean
VALUE = "_value"
NO_SHARE = ~pl.col(VALUE).is_between(0, 1)
MOST_SERIES, MOST_NUMBERED_ROWS = 8, 12


def _with_value(frame: Any, value: Value, columns: Sequence[str]) -> tuple[pl.LazyFrame, bool]:
    """The rows with their value, and whether that is a share, provided that all values lie from 0 to 1."""
    expression = pl.col(value) if isinstance(value, str) else value
    rows = lazy_frame(frame, "game", *columns, *expression.meta.root_names())
    if isinstance(value, str):
        require_numbers(rows, value)
    rows = rows.with_columns(expression.alias(VALUE))
    share = rows.collect_schema()[VALUE] == pl.Boolean or (isinstance(value, str) and value in SHARES)
    return rows.with_columns(pl.col(VALUE).cast(pl.Float64).fill_nan(None)).drop_nulls(VALUE), share


def _in_order(table: pl.DataFrame, by: Sequence[str]) -> pl.DataFrame:
    """Numbers ascend, and names keep the order in which they first come."""

    def rank(column: str) -> pl.Expr:
        if table[column].dtype != pl.String:
            return pl.col(column)
        return pl.col(column).cast(pl.Enum(table[column].drop_nulls().unique(maintain_order=True)))

    return table.sort(map(rank, by), nulls_last=True) if by else table


def chart_of(table: pl.DataFrame, estimate: str, by: Sequence[str], label: str, **options: Any) -> Chart:
    """Rounds, or many numbers, go along a line. Of two groups or more, the last is told apart by colour."""
    series = by[-1] if len(by) > 1 and table[by[-1]].n_unique() <= MOST_SERIES else None
    rows = [column for column in by if column != series]
    is_number = len(rows) == 1 and table[rows[0]].dtype.is_numeric() and not table[rows[0]].has_nulls()
    if is_number and (rows == ["round"] or table[rows[0]].n_unique() > MOST_NUMBERED_ROWS):
        return Chart("lines", table, x=rows[0], y=estimate, series=series, ylabel=label, **options)
    names = pl.Series("_group", [row_name(row, rows) or "All" for row in table.iter_rows(named=True)], pl.String)
    y = rows[0] if len(rows) == 1 else "_group"
    return Chart("intervals", table.with_columns(names), x=estimate, y=y, series=series, xlabel=label, **options)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _name(value: Value) -> str:
    if not isinstance(value, str | pl.Expr):
        raise InputError(f"value must be the name of a column or a polars expression, not {value!r}.")
    name = value if isinstance(value, str) else value.meta.output_name(raise_if_undetermined=False) or "value"
    return "win rate" if name == "win" else name.replace("_", " ")


def value_sums(blocks: Iterable[pl.DataFrame], by: Sequence[str]) -> pl.DataFrame:
    """The `game_sums` of the column `VALUE`, in the order in which the groups first come."""
    keys = by or ["_all"]

    def sums(block: pl.DataFrame) -> pl.DataFrame:
        rows = block.lazy().with_columns(_all=0)
        groups = rows.group_by(keys, maintain_order=True).agg(_no_shares=NO_SHARE.sum()).collect()
        per_game = rows.group_by(*keys, "game").agg(pl.sum(VALUE), _n=pl.len())
        return groups.join(game_sums(per_game, keys, d=pl.col(VALUE)), on=keys, nulls_equal=True, maintain_order="left")

    return added_up(map(sums, blocks), keys)


def mean(frame: Any, value: Value, by: Columns = (), *, source: Any = None) -> Result:
    """The `by` columns, `games`, `mean`, `low` and `high`. A game may have any number of rows; nulls are left out.

    A Boolean, `win` or `share` gives a share. `source` is the run or runs that the frame came from, for the footer.
    """
    by, name = column_list(by), _name(value)
    keys = group_keys(by, ["mean"])
    with as_input_error(f"Cannot take the mean of {value}"):
        rows, share = _with_value(frame, value, by)
        sums = value_sums(in_blocks(rows.select("game", VALUE, **keys)), list(keys))
    share = share and not sums["_no_shares"].sum()
    found = rate_intervals(sums) if share else mean_intervals(sums)
    table = _in_order(found.select(*keys, "games", "mean", "low", "high").rename(keys), by)
    chart = chart_of(table, "mean", by, f"{name.capitalize()} (%)" if share else f"Mean {name}", percent=share)
    noun = name if name in ("win rate", "share") else f"share of “{name}”" if share else f"mean {name}"
    summary = contrast(table, "mean", by, noun, percent if share else _figure)
    return Estimates(table, summary, chart, played(source or ()))


def _pairs(before: pl.DataFrame, after: pl.DataFrame, matched: list[str], own: list[str]) -> list[pl.LazyFrame]:
    """The rows that have a partner, each with the columns of both."""
    for arm, name, unique in ((before, "baseline", matched), (after, "variant", [*matched, *own])):
        if arm.select(unique).lazy().unique().select(pl.len()).collect().item() < arm.height:
            raise InputError(
                f"The {name} has several rows for one {' and '.join(unique)}, so they cannot be paired. "
                "Sum them up first, or name the columns that tell them apart in by= or on=."
            )
    after = after.select(*matched, *own, _variant=VALUE)
    pairs = after.join(before, on=matched, nulls_equal=True, maintain_order="left").lazy()
    return [pairs, pairs.with_columns(pl.col("_variant").alias(VALUE))]


def _groups_lacking(rows: pl.LazyFrame, other: pl.LazyFrame, by: Sequence[str]) -> pl.LazyFrame | None:
    """The values of the groups that only the other frame has."""
    if not (lacking := [column for column in by if column not in rows.collect_schema()]):
        return None
    blocks = in_blocks(lazy_frame(other, *lacking).select("game", *lacking))
    return added_up((block.select(lacking).unique(maintain_order=True) for block in blocks), lacking).lazy()


def _compared(
    before: pl.LazyFrame, after: pl.LazyFrame, by: list[str], on: Columns | None, paired: bool | None
) -> tuple[pl.DataFrame, bool]:
    """Their `difference_of_means` by `group_keys`, and whether all values lie from 0 to 1."""
    keys, are_shares = group_keys(by, ["baseline", "variant", "difference"]), True
    had, has = before.collect_schema().names(), after.collect_schema().names()
    shared = [column for column in ("game", "round", "seat", *by) if column in had and column in has]
    matched = column_list(shared if on is None else ["game", *column_list(on)]) if paired else ["game"]
    own = [column for column in by if column in has and column not in had]
    lacking = [] if paired else [_groups_lacking(before, after, by), _groups_lacking(after, before, by)]
    lazy_frame(before.with_columns(**dict.fromkeys(own)), *by)
    used = column_list([*matched, *by, VALUE])
    blocks = Blocks(*(rows.select(pl.selectors.by_name(used, require_all=False)) for rows in (before, after)))

    def arms() -> Iterator[list[pl.LazyFrame]]:
        nonlocal are_shares
        for block in blocks:
            are_shares &= not any(rows.select(NO_SHARE.any()).item() for rows in block)
            both = _pairs(block[0], block[1], matched, own) if paired else [rows.lazy() for rows in block]
            for place, groups in enumerate(lacking):
                if groups is not None:
                    both[place] = both[place].join(groups, how="cross", maintain_order="left_right")
            yield [rows.select("game", value=VALUE, **keys) for rows in both]

    return difference_of_means(arms, list(keys), independent=paired is False), are_shares


def difference(
    baseline: Any,
    variant: Any,
    value: Value,
    by: Columns = (),
    *,
    on: Columns | None = None,
    source: Any = None,
    paired: bool | None = None,
) -> Result:
    """Variant minus baseline: `by`, `games`, `baseline`, `variant`, `difference`, `low` and `high`.

    Every row counts, and games that were dealt alike narrow the interval by themselves. `paired=True` or `on` keeps
    to rows that have a partner: by default on those of game, round, seat and `by` that both frames have.
    A group that only the variant has, such as the choice that was forced, sets each of its values against the baseline.
    """
    by, games, name = column_list(by), played(source or ()), _name(value)
    keys = group_keys(by, ["baseline", "variant", "difference"])
    deals = {(each.setup.game, each.setup.players, each.seed) for each in games}
    unrelated = 1 < len(deals) == len(games)
    if paired is not None:
        paired = checked_flag("paired", paired)
    elif unrelated:
        paired = False
    elif on is not None:
        paired = True
    with as_input_error(f"Cannot take the difference in {value}"):
        (before, share), (after, too) = (_with_value(arm, value, column_list(on or ())) for arm in (baseline, variant))
        if len(deals) == 1:  # games that only a longer run has would add nothing but noise
            before, after = (arm.filter(pl.col("game") < min(each.games for each in games)) for arm in (before, after))
        found, are_shares = _compared(before, after, by, on, paired)
    share = share and too and are_shares
    found = clip_shares(small_sample_intervals(found, pl.lit(share)), pl.lit(share))
    table = found.select(*keys, "games", "baseline", "variant", "difference", "low", "high").rename(keys)
    table = _in_order(table, by)
    label = f"Change in {name}" + " (percentage points)" * share
    summary = change(table, by, name, percentage_points if share else _figure)
    return Estimates(table, summary, chart_of(table, "difference", by, label, percent=share, fair=0), games)


def with_verdicts(
    table: pl.DataFrame, estimate: str, margin: float, fair: float | pl.Expr, family: int
) -> pl.DataFrame:
    judged = judge(table, estimate, margin=checked_margin("margin", margin), centre=fair, family=family)
    return table.with_columns(judged["verdict"], judged["games_needed"])


def verdicts(result: Result, margin: float, *, fair: float = 0.0) -> Result:
    """A `mean` or `difference` with each row's `verdict` and `games_needed`, against `fair` ± `margin`.

    The verdicts hold for all rows at once. `low` and `high` stay each row's own.
    """
    if not isinstance(result, Estimates) or not {"mean", "difference"} & {*result.table.columns}:
        raise InputError(f"Give the result of mean or difference, not a {type(result).__name__}.")
    if not isinstance(fair, Real):
        raise InputError(f"fair must be a number, not {fair!r}.")
    estimate = "difference" if "difference" in result.table.columns else "mean"
    table = with_verdicts(result.table, estimate, margin, fair, result.table.height)
    chart = Chart(result.chart.kind, result.chart.frame, **result.chart.options | {"fair": fair})
    return replace(result, table=table, chart=chart)
