"""Every stored format, its version, and how what an earlier release wrote becomes today's.

A migration takes and gives plain values, and no other module knows an old format. Raise a version whenever the
meaning of its format changes, add the step here, and test it on a file of the old release in tests/fixtures.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

RUN_FORMAT = RULES_FORMAT = POSITION_FORMAT = FINDINGS_FORMAT = 1
PROFILE_FORMAT = 2
# Those of format 1 know components by id, and play by `Game.features_1`: no migration gives their games.
WEIGHTS_FORMAT = 2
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


def variant_of_edition(edition: int, variants: Collection[str]) -> str | None:
    """The variant that holds an edition's default rules. A game that came later has only today's."""
    return FIRST_EDITION if edition < EDITION and FIRST_EDITION in variants else None


def old_export_warning(file: object, differences: Sequence[str]) -> str:
    return (
        f"{file} is an export of simcore 0.1, and keeps the old rules whole, as `--rules {FIRST_EDITION}` has them. "
        f"Against today's default: {'; '.join(differences)}. "
        "To play today's rules, export them anew and make your edits there."
    )


def upgraded_findings(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Those of 0.1 have details in place of a lead, and no chart. In 0.1 and 0.2, only findings have a caveat."""
    lacking = {"chart": None, "exceptions": "", "sureness": ""}
    findings = [
        {"lead": old["text"], **lacking, **old, "text": " ".join([old["text"], *old.get("details", ())])}
        for old in stored["findings"]
    ]
    caveat = " ".join(dict.fromkeys(finding["caveat"] for finding in findings if finding["caveat"])) or None
    return {"runs": {}, "enough": True, "changed": [], "command": "", "caveat": caveat, **stored, "findings": findings}


def earlier_bot(name: str, shipped: Collection[str]) -> str:
    """The shipped bot that plays as the one of this name did in 0.2, and so in a profile of format 1."""
    return f"old-{name}" if f"old-{name}" in shipped else name


def cut_profile_warning(
    file: object, text: str, plans: Mapping[str, Collection[str]], standard: Callable[[], Mapping[str, Collection[str]]]
) -> str | None:
    """A profile of 0.1 has no closing line, but every weight in order. So its last plan shows where it was cut off.

    `plans` and `standard` give each plan's weights: those of this profile, and those of the shipped one.
    """
    if "# a pair is [early in the game, late in the game]" not in text or not plans:  # then it was typed by hand
        return None
    plan = list(plans)[-1]
    weights, usual = list(plans[plan]), list(standard().get(plan, ()))
    if len(weights) >= len(usual) or weights != usual[: len(weights)]:
        return None
    message = f"{file} seems cut off: [plans.{plan}] ends before {usual[len(weights)]}."
    return f"{message} The weights that it lacks have their starting values."
