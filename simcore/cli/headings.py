"""What a command says before its results: what the rules change."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import simcore
from simcore.cli import options
from simcore.cli.printing import say

if TYPE_CHECKING:
    from simcore.positions.position import Position
    from simcore.simulation.setup import Setup


def say_changes(setup: "Setup", whose: str = "The rules") -> None:
    if setup.rule_changes:
        say("\n  ".join([f"{whose} differ from the default:", *setup.rule_changes]))


def announce_rules(given: Mapping[str, Any], whose: str = "The rules") -> None:
    """Before any game is played, so that an edit that was not taken up is seen at once."""
    from simcore.positions.start import setup_from

    rules, overrides = map(given.get, ("rules", "overrides"))
    start = given["start"] if isinstance(given.get("start"), Path) else None  # for `tune` and `train` it is a bot
    if (edited := rules is not None or overrides) or start:
        setup = setup_from(start, given["game"], players=None, bots="random", rules=rules, overrides=overrides)
        say_changes(setup, whose)
        if edited and not setup.rule_changes:
            say(f"{whose} change nothing in play: every value is the default.")


def announced(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments for a command's function, once what its rules change has been said."""
    announce_rules(given := options.arguments(flags))
    return given


def judged(file: Path, bot: str | None) -> tuple["Position", "Setup", str | None]:
    """A saved position, the table of the bot that plays it on, and what must be said beside their figures."""
    from simcore.positions.playouts import seated

    position = simcore.open_position(file)
    setup = seated(position.setup, bot)
    say_changes(setup)
    say(position.headline)
    return position, setup, " ".join(filter(None, [setup.caveat, position.card_caveat])) or None
