"""What an author's claim rests on: figures that may be missing, and checks at several levels of skill."""

from collections.abc import Collection, Mapping, Sequence
from math import nan
from typing import Any

import polars as pl

from simcore.bots import STANDARD
from simcore.errors import InputError, unknown
from simcore.reporting.skills import CLUB
from simcore.results.result import Result
from simcore.results.wording import listed

ByBot = Mapping[str, bool | None]  # None where a bot's games leave it open
Check = bool | ByBot
PLAIN_RESULT = "This is the plain result, and no advice rests on it."
IN_WORDS = {STANDARD: f"{STANDARD} bots", CLUB: f"the {CLUB}"}


class Row:
    """Its columns are attributes. A figure that is missing is NaN, so every comparison with it fails."""

    def __init__(self, table: pl.DataFrame) -> None:
        self._columns, self._values = table.columns, table.row(0, named=True) if table.height else {}

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        if column not in self._columns:
            raise unknown("column", column, self._columns)
        return nan if (value := self._values.get(column)) is None else value

    def __bool__(self) -> bool:
        return bool(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


def row(rows: Result | pl.DataFrame, /, *tests: pl.Expr, **equal: Any) -> Row:
    """The first row of a table that passes the tests, as polars' `filter` takes them."""
    table = rows.table if isinstance(rows, Result) else rows
    if any(value != value for value in equal.values()):  # taken from a row that is missing
        return Row(table.clear())
    return Row(table.filter(True, *tests, **equal))


def merged(holds: Check | Sequence[Check]) -> tuple[bool, dict[str, bool | None] | None]:
    """Whether all plain checks pass; and, if any check is by bot, what each bot makes of them all."""
    checks = holds if isinstance(holds, list | tuple) else [holds]
    for check in checks:
        if isinstance(check, pl.Series | pl.Expr | pl.DataFrame | str):
            raise InputError(
                f"holds is true or false, or a dict by bot, or a list of those; not a {type(check).__name__}."
            )
    by_bot = [check for check in checks if isinstance(check, Mapping)]
    found = {bot: {check.get(bot) for check in by_bot} for check in by_bot for bot in check}
    joint = {bot: False if False in seen else None if None in seen else True for bot, seen in found.items()}
    return all(check for check in checks if not isinstance(check, Mapping)), joint if by_bot else None


def is_supported(by_bot: ByBot, peers: Collection[str], strong: Collection[str]) -> bool:
    """Most peers that were asked must show it, and no strong bot the opposite."""
    asked = [by_bot[bot] for bot in peers if bot in by_bot]
    return 2 * asked.count(True) > len(asked) and all(by_bot.get(bot) is not False for bot in strong)


def _named(by_bot: ByBot, finding: bool | None, last: str) -> str:
    names = [IN_WORDS.get(bot, bot) for bot, found in by_bot.items() if found is finding]
    return listed(names, last) if names else ""


def exceptions(by_bot: ByBot) -> str:
    told = {"It does not hold for": _named(by_bot, False, "or"), "It is not clear for": _named(by_bot, None, "or")}
    return " ".join(f"{opening} {names}." for opening, names in told.items() if names)


def sureness(by_bot: ByBot) -> str:
    if all(by_bot.values()):
        return "It holds at every level of skill that was tried." if len(by_bot) > 1 else "One kind of bot was asked."
    return f"It holds for {_named(by_bot, True, 'and')}. {exceptions(by_bot)}"
