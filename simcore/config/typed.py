"""From a value as someone typed or saved it to the value that they meant. Nothing doubtful is guessed."""

import math
import numbers
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.config.mistakes import quoted
from simcore.config.shape import Spec, allowed, folded, match
from simcore.errors import suggest

TRUTHS = {
    **dict.fromkeys(("true", "yes", "y", "1", "1.0", "1,0", "wahr", "ja", "vrai", "verdadero"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0", "0,0", "falsch", "nein", "faux", "falso"), False),
}
NUMBER = re.compile(r"[+-]?(\d{1,30}([.,]\d{0,30})?|[.,]\d{1,30})(e[+-]?\d{1,3})?", re.IGNORECASE | re.ASCII)
THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


class InvalidValue(ValueError):
    """A value that its field cannot take."""


def tidy(text: str) -> str:
    """Without stray spaces of any kind, and with accents in one form."""
    return " ".join(unicodedata.normalize("NFC", text).translate(INVISIBLE).split())


def _invalid(value: object, spec: Spec, advice: str = "") -> InvalidValue:
    given = "but it is empty" if value is None or value == "" else f"not {quoted(value)}"
    return InvalidValue(f"must be {allowed(spec)}, {given}. {advice}".strip())


def _number(value: Any, spec: Spec) -> float:
    number = value
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).replace("−", "-").replace("–", "-").removeprefix("'")
        if THOUSANDS.fullmatch(text):
            raise _invalid(value, spec, "That could mean thousands or decimals: write it without the separator.")
        if not NUMBER.fullmatch(text):
            raise _invalid(value, spec)
        number = float(text.replace(",", "."))
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise _invalid(value, spec)
    if not spec.get("minimum", -1e15) <= number <= spec.get("maximum", 1e15):
        raise _invalid(value, spec)
    if spec["type"] == "integer" and number != int(number):
        raise _invalid(value, spec)
    return int(number) if spec["type"] == "integer" else float(number)


def _list(value: Any, spec: Spec) -> list[Any]:
    if not isinstance(value, Sequence) or isinstance(value, str | bytes):
        raise _invalid(value, spec)
    if not spec.get("minItems", 0) <= len(value) <= spec.get("maxItems", math.inf):
        raise _invalid(value, spec)
    try:
        return [typed(item, spec["items"]) for item in value]
    except InvalidValue:
        raise _invalid(value, spec) from None


def _text(value: Any, spec: Spec) -> str:
    if isinstance(value, numbers.Real) and not isinstance(value, bool) and abs(value) < 1e15:  # type: ignore[operator]
        value = f"{value:.15g}"
    if not isinstance(value, str):
        raise _invalid(value, spec)
    if "enum" in spec:
        if (choice := match(value, spec["enum"])) is None:
            raise InvalidValue(f"unknown value {quoted(value)}. {suggest(value, spec['enum'])}")
        return choice
    if not spec.get("minLength", 0) <= len(value) <= spec.get("maxLength", 1000):
        raise _invalid(value, spec)
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in value):
        raise _invalid(value, spec, "It holds a control character.")
    return value


def typed(value: Any, spec: Spec) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, str):
        value = tidy(value)
    if (value is None or value == "") and spec.get("optional"):
        return None
    match spec.get("type"):
        case "integer" | "number":
            return _number(value, spec)
        case "array":
            return _list(value, spec)
        case "string":
            return _text(value, spec)
        case "boolean":
            if (
                not isinstance(value, str | int | float)
                or (truth := TRUTHS.get(folded(quoted(value).strip("'")))) is None
            ):
                raise _invalid(value, spec)
            return truth
    return value
