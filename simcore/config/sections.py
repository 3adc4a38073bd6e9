"""The values below one heading of a profile or a position, checked against what may stand there."""

from collections.abc import Callable, Mapping
from typing import Any

from simcore.config.mistakes import quoted
from simcore.config.shape import Spec, match
from simcore.config.typed import InvalidValue, typed
from simcore.errors import suggest

Refuse = Callable[[str, str], None]  # notes a mistake: (its dotted key, the message)


def _typed_by_entry(value: Any, spec: Spec) -> Any:
    if spec.get("type") == "array" and isinstance(value, list):
        for entry in value:  # so that the wrong one is named
            typed(entry, spec["items"])
    return typed(value, spec)


def given_values(
    values: object,
    specs: Mapping[str, Any],
    heading: str,
    refuse: Refuse,
    what: str = "key",
    read: Callable[[Any, Any], Any] = _typed_by_entry,
) -> dict[str, Any]:
    """The valid ones, by their proper names. One whose spec has no type is passed as it is."""
    if not isinstance(values, Mapping):
        refuse(heading, f"must hold values by name, as below a [heading], not {quoted(values)}.")
        return {}
    found: dict[str, Any] = {}
    for spelled, value in values.items():
        name, key = match(spelled, specs), f"{heading}.{spelled}".lstrip(".")
        if name is None or name in found:
            refuse(key, "is given twice." if name else f"unknown {what} {quoted(spelled)}. {suggest(spelled, specs)}")
            continue
        try:
            found[name] = read(value, specs[name])
        except InvalidValue as invalid:
            refuse(key, str(invalid))
    return found


def all_values(values: object, specs: Mapping[str, Spec], heading: str, refuse: Refuse) -> dict[str, Any]:
    """With the defaults filled in. One whose spec has no default must be given."""
    defaults = {name: spec["default"] for name, spec in specs.items() if spec.get("default") is not None}
    required = [name for name, spec in specs.items() if "default" not in spec]
    found = defaults | given_values(values, specs, heading, refuse)
    if isinstance(values, Mapping) and (missing := [name for name in required if not match(name, values)]):
        refuse(heading, f"lacks {', '.join(missing)}.")
    return found
