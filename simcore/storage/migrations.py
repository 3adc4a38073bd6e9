"""Every stored format, its version, and how what an earlier release wrote becomes today's.

A migration takes and gives plain values, and no other module knows an old format. Raise a version whenever the
meaning of its format changes, add the step here, and test it on a file of the old release in tests/fixtures.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

RUN_FORMAT = RULES_FORMAT = PROFILE_FORMAT = WEIGHTS_FORMAT = POSITION_FORMAT = FINDINGS_FORMAT = 1
EDITION = 2  # of the default rules, which an export is read against
FIRST_EDITION = "version-0.1"  # the variant that holds the values of edition 1


def upgraded_rules(stored: Mapping[str, Any], first_edition: Callable[[], Mapping[str, Any]]) -> Mapping[str, Any]:
    """A run's rules. Those of 0.1 have no `names`, and the values and columns that they lack are as it had them."""
    if "names" in stored:
        return stored
    old = first_edition()
    values = {**old, **stored}
    lacking = {name: origin for name, origin in old["origins"].items() if name in old and name not in stored}
    values["origins"] = {**lacking, **stored.get("origins", {})}
    for table, rows in old.items():
        if isinstance(rows, list) and all(isinstance(row, dict) for row in rows):
            known = {row["id"]: row for row in rows}
            values[table] = [{**known.get(row["id"], {}), **row} for row in values[table]]
    return values


def unstated_edition(is_whole_export: bool) -> int:
    """Of a rules file that states none. Only 0.1 exported so; a file of changes always changes today's rules."""
    return 1 if is_whole_export else EDITION


def upgraded_findings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Those of 0.1 have details in place of a lead, and no chart. In 0.1 and 0.2, only findings have a caveat."""
    findings = [
        {"lead": old["text"], "chart": None, **old, "text": " ".join([old["text"], *old.get("details", ())])}
        for old in stored["findings"]
    ]
    caveat = " ".join(dict.fromkeys(finding["caveat"] for finding in findings if finding["caveat"])) or None
    return {"runs": {}, "enough": True, "changed": [], "command": "", "caveat": caveat, **stored, "findings": findings}


def first_lost_weight(weights: Sequence[str], usual: Sequence[str]) -> str | None:
    """A profile of 0.1 has no closing line, but every weight in order. So its last plan shows where it was cut off."""
    return usual[len(weights)] if len(weights) < len(usual) and weights == usual[: len(weights)] else None
