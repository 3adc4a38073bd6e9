"""Runs, comparisons and frames in, a `Result` out. The names in `__all__` are public; see docs/analysis.md."""

from simcore.analysis.estimates import difference, mean, stack, verdicts
from simcore.analysis.names import labelled, names
from simcore.analysis.seats import seat_rates
from simcore.runs.footer import footer
from simcore.runs.result import Result

__all__ = [
    "Result",
    "difference",
    "footer",
    "labelled",
    "mean",
    "names",
    "seat_rates",
    "stack",
    "verdicts",
]
