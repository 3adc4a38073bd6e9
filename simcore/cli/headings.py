"""What a command says before its results: what the rules change, and who plays."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.cli.printing import say
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.runs.run import Run
    from simcore.simulation.setup import Setup


def say_changes(setup: "Setup", whose: str = "The rules") -> None:
    if setup.rule_changes:
        say("\n  ".join([f"{whose} differ from the default:", *setup.rule_changes]))


def announce_rules(game: str, given: Mapping[str, Any], whose: str = "The rules") -> None:
    """Before any game is played, so that an edit that was not taken up is seen at once."""
    from simcore.positions.start import setup_from

    rules, overrides, start = map(given.get, ("rules", "overrides", "start"))
    if (edited := rules is not None or overrides) or start:
        setup = setup_from(start, game, players=None, bots="random", rules=rules, overrides=overrides)
        say_changes(setup, whose)
        if edited and not setup.rule_changes:
            say(f"{whose} change nothing in play: every value is the default.")


def chart_footer(setup: "Setup | None", *notes: str | None) -> str:
    """A chart must stay true when it is pasted alone."""
    return " ".join(filter(None, ["Played under changed rules." if setup and setup.rule_changes else None, *notes]))


def readable_setup(run: "Run") -> "Setup | None":
    """A run's tables open even if its rules no longer do, or its game is not installed."""
    try:
        return run.setup
    except InputError:
        return None


def bot_list(setup: "Setup") -> str:
    return ", ".join(dict.fromkeys(bot.name for bot in setup.bots))


def about(setup: "Setup", seed: int) -> dict[str, Any]:
    """How the JSON of every command that plays begins."""
    return {
        "game": setup.game.name,
        "players": setup.players,
        "bots": [bot.name for bot in setup.bots],
        "seed": seed,
        "rule_changes": setup.rule_changes,
    }
