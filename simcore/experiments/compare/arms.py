"""The arms of a comparison: from what a user asked for to setups, and back to words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from simcore.arguments import whole_number
from simcore.bots.files import load_profile
from simcore.config.origins import values_of
from simcore.errors import InputError
from simcore.games.game import Vocabulary
from simcore.simulation.interventions import Intervention
from simcore.simulation.setup import Bot, Setup

Arm = Intervention | Sequence[Intervention] | None


def interventions_of(arm: Arm, name: str) -> tuple[Intervention, ...]:
    interventions = () if arm is None else tuple(arm) if isinstance(arm, list | tuple) else (arm,)
    checked = tuple(intervention for intervention in interventions if isinstance(intervention, Intervention))
    if len(checked) < len(interventions):
        raise InputError(
            f"{name} must be a force, ban or grant, or a list of them, not {arm!r}. "
            "Change the rules with rules= or overrides=, and a seat's bot with bot={seat: name}."
        )
    return checked


def with_bots(setup: Setup, bots: Mapping[int, Bot] | None) -> Setup:
    """The setup with other bots in some seats."""
    if not isinstance(bots, Mapping | None):
        raise InputError(f"Give a seat's bot as {{seat: name}}, such as {{1: 'novice'}}, not {bots!r}.")
    if not bots:
        return setup
    if not setup.fixed_seats and any(bot != setup.bots[0] for bot in setup.bots):
        raise InputError(
            "Different bots are dealt to the seats anew in each game. To change one seat's, fix the seats."
        )
    seated = list(setup.bots)
    for seat, bot in bots.items():
        seated[whole_number("A bot's seat", seat, 1, setup.players) - 1] = load_profile(setup.game, bot)
    return replace(setup, bots=tuple(seated), fixed_seats=True)


def describe(intervention: Intervention, names: Vocabulary | None = None) -> str:
    """By ids, unless there are `names`."""
    seat = (
        f"seat {intervention.seat}"
        if intervention.seat
        else "every seat"
        if intervention.action == "ban"
        else "the first seat offered it"
    )
    words = f"{intervention.action} {intervention.target(names)} for {seat}"
    return (
        words
        + (f" in round {intervention.round}" if intervention.round else "")
        + (f" at decision {intervention.nth}" if intervention.nth else "")
    )


def differences(setup: Setup, other: Setup) -> list[str]:
    """What `setup` has that `other` has not, in words."""
    mine, theirs = values_of(setup.rules), values_of(other.rules)
    found = [f"{key} = {value}" for key, value in mine.items() if key not in theirs or theirs[key] != value]
    found += [
        f"without {row}" for row in dict.fromkeys(key.rpartition(".")[0] or key for key in theirs if key not in mine)
    ]
    seated = enumerate(zip(setup.bots, other.bots, strict=True), 1)
    found += [f"{bot.name} in seat {seat}" for seat, (bot, rival) in seated if bot.name != rival.name]
    pairs = zip(setup.bots, other.bots, strict=True)
    found += dict.fromkeys(f"its own {bot.name} bot" for bot, rival in pairs if bot.name == rival.name and bot != rival)
    return found + [
        describe(intervention, setup.vocabulary)
        for intervention in setup.interventions
        if intervention not in other.interventions
    ]
