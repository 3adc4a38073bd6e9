"""Checking a fixed deal and typed-in boards against what the game says that they may hold."""

from collections.abc import Mapping
from typing import Any

from simcore.config.mistakes import quoted
from simcore.config.shape import Spec, match
from simcore.config.typed import InvalidValue, typed
from simcore.errors import suggest
from simcore.games.boards import Refuse
from simcore.simulation.setup import Setup


def checked(values: object, specs: Mapping[str, Spec], parent: str, refuse: Refuse) -> dict[str, Any]:
    """Values by their proper names, with the defaults filled in. One whose spec has no type is passed as it is."""
    if not isinstance(values, Mapping):
        refuse(parent, f"must hold values by name, not {quoted(values)}.")
        return {}
    found = {name: spec["default"] for name, spec in specs.items() if spec.get("default") is not None}
    given: list[str] = []
    for spelled, value in values.items():
        name, key = match(spelled, specs), f"{parent}.{spelled}".lstrip(".")
        if name is None or name in given:
            refuse(key, "is given twice." if name else f"unknown key {quoted(spelled)}. {suggest(spelled, specs)}")
            continue
        given.append(name)
        try:
            if specs[name].get("type") == "array" and isinstance(value, list):
                for entry in value:  # so that the wrong one is named
                    typed(entry, specs[name]["items"])
            found[name] = typed(value, specs[name])
        except InvalidValue as invalid:
            refuse(key, str(invalid))
    if missing := [name for name, spec in specs.items() if "default" not in spec and name not in given]:
        refuse(parent, f"lacks {', '.join(missing)}.")
    return found


def deal_options(setup: Setup) -> dict[str, list[str]]:
    """The columns of `games` that `deal=` can fix, and what each may be."""
    dealer = setup.game.dealer
    return dealer.deal_options(setup.rules, setup.packed_rules) if dealer else {}


def checked_deal(setup: Setup, deal: Mapping[str, Any], refuse: Refuse) -> dict[str, str]:
    options = deal_options(setup)
    if not options:
        refuse("deal", f"{setup.game.title} has no deal that can be fixed.")
        return {}
    specs = {column: {"type": "string", "enum": names, "default": None} for column, names in options.items()}
    fixed, first = checked(deal, specs, "deal", refuse), dict[tuple[str, ...], str]()
    for column, name in fixed.items():
        if (other := first.setdefault((name, *options[column]), column)) != column:
            refuse(f"deal.{column}", f"there is only one {name}, and it is {other} too.")
    return fixed


def checked_boards(setup: Setup, boards: Mapping[str, Any], refuse: Refuse) -> dict[str, Any]:
    assert setup.game.tabletop
    table, board = setup.game.tabletop.board_specs(setup.rules, setup.packed_rules)
    seats = [f"seat_{seat + 1}" for seat in range(setup.players)]
    found = checked(boards, {**table, **{seat: {} for seat in seats}}, "boards", refuse)
    return found | {seat: checked(found[seat], board, f"boards.{seat}", refuse) for seat in seats if seat in found}
