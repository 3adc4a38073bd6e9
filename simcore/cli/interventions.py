"""The flags that change a game from inside: `--force`, `--ban`, `--grant` and `--bot`."""

from typing import TYPE_CHECKING, Any

from simcore.errors import InputError, unknown

if TYPE_CHECKING:
    from simcore.simulation.interventions import Intervention

CHOICE, GIFT = "seat=N,decision=D,choice=C", "seat=N,kind=K,item=I or seat=N,effect=E"


def _number(text: str, name: str, within: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"In {within!r}, {name} must be a whole number, not {text!r}.") from None


def seated_bots(settings: list[str]) -> dict[int, str]:
    bots: dict[int, str] = {}
    for setting in settings:
        seat, _, name = (part.strip() for part in setting.partition("="))
        if not name:
            raise InputError(f"A seat's bot is given as SEAT=BOT, such as 1=novice, not {setting!r}.")
        if bots.setdefault(_number(seat, "the seat", setting), name) != name:
            raise InputError(f"Seat {seat} is given two different bots.")
    return bots


def interventions(**flags: list[str] | None) -> list["Intervention"]:
    return [parse_intervention(action, text) for action, texts in flags.items() for text in texts or ()]


def parse_intervention(action: str, text: str) -> "Intervention":
    """`text` holds the arguments of `simcore.force`, `ban` or `grant`, as KEY=VALUE with commas between."""
    from simcore.simulation.interventions import ban, force, grant

    needed = ["seat", "kind", "item"] if action == "grant" else ["seat", "decision", "choice"]
    keys = [*needed, "round", "effect" if action == "grant" else "nth"]
    usage = f"--{action} takes {GIFT if action == 'grant' else CHOICE}"
    given: dict[str, Any] = {}
    for part in text.split(","):
        key, _, value = (word.strip().strip("\"'") for word in part.partition("="))
        if not value:
            raise InputError(f"{usage}, not {text!r}.")
        if key not in keys:
            raise unknown(f"key of --{action}", key, keys)
        if key in given:
            raise InputError(f"{key} is given twice in {text!r}. Repeat --{action} for a second intervention.")
        anyone = key == "seat" and value.lower() in ("any", "all", "none")
        given[key] = None if anyone else _number(value, key, text) if key in ("seat", "round", "nth") else value
    if missing := [key for key in (["seat"] if "effect" in given else needed) if key not in given]:
        raise InputError(f"{usage}, and {text!r} has no {missing[0]}.")
    return force(**given) if action == "force" else ban(**given) if action == "ban" else grant(**given)
