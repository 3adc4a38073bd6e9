"""Checking a fixed deal and typed-in boards against what the game says that they may hold."""

from collections.abc import Mapping
from typing import Any

from simcore.config.sections import Refuse, all_values, given_values
from simcore.simulation.setup import Setup


def deal_options(setup: Setup) -> dict[str, list[str]]:
    """The columns of `games` that `deal=` can fix, and what each may be."""
    dealer = setup.game.dealer
    return dealer.deal_options(setup.rules, setup.packed_rules) if dealer else {}


def checked_deal(setup: Setup, deal: Mapping[str, Any], refuse: Refuse) -> dict[str, str]:
    options = deal_options(setup)
    if not options:
        refuse("deal", f"{setup.game.title} has no deal that can be fixed.")
        return {}
    specs = {column: {"type": "string", "enum": names} for column, names in options.items()}
    fixed, first = given_values(deal, specs, "deal", refuse), dict[tuple[str, ...], str]()
    for column, name in fixed.items():
        if (other := first.setdefault((name, *options[column]), column)) != column:
            refuse(f"deal.{column}", f"there is only one {name}, and it is {other} too.")
    return fixed


def checked_boards(setup: Setup, boards: Mapping[str, Any], refuse: Refuse) -> dict[str, Any]:
    assert setup.game.tabletop
    table, board = setup.game.tabletop.board_specs(setup.rules, setup.packed_rules)
    seats = [f"seat_{seat + 1}" for seat in range(setup.players)]
    found = all_values(boards, {**table, **{seat: {} for seat in seats}}, "boards", refuse)
    return found | {seat: all_values(found[seat], board, f"boards.{seat}", refuse) for seat in seats if seat in found}
