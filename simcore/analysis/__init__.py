"""Runs, comparisons and frames in, a `Result` out. The names in `__all__` are public; see docs/analysis.md."""

from simcore.analysis.agreement import agreement
from simcore.analysis.championship import championship
from simcore.analysis.decisive import decided_by
from simcore.analysis.estimates import difference, mean, stack, verdicts
from simcore.analysis.levelling import handicap
from simcore.analysis.lookups import labelled, names, rule_values
from simcore.analysis.seats import seat_rates
from simcore.analysis.tiers import tiers
from simcore.runs.footer import footer
from simcore.runs.result import Result

__all__ = [
    "Result",
    "agreement",
    "championship",
    "decided_by",
    "difference",
    "footer",
    "handicap",
    "labelled",
    "mean",
    "names",
    "rule_values",
    "seat_rates",
    "stack",
    "tiers",
    "verdicts",
]
