"""Runs, comparisons and frames in, a `Result` out. The names in `__all__` are public; see docs/analysis.md."""

from simcore.analysis.agreement import agreement
from simcore.analysis.championship import championship
from simcore.analysis.decisive import decided_by
from simcore.analysis.estimates import difference, mean, verdicts
from simcore.analysis.gains import gains, outliers
from simcore.analysis.levelling import handicap
from simcore.analysis.seats import seat_rates
from simcore.analysis.tiers import tiers
from simcore.results.result import Result

__all__ = [
    "Result",
    "agreement",
    "championship",
    "decided_by",
    "difference",
    "gains",
    "handicap",
    "mean",
    "outliers",
    "seat_rates",
    "tiers",
    "verdicts",
]
