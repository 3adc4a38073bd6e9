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
LISTED_CHANGES = 10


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
    anyone = "every seat" if intervention.action == "ban" else "the first seat offered it"
    seat = f"seat {intervention.seat}" if intervention.seat else anyone
    at_round = f" in round {intervention.round}" if intervention.round else ""
    at_decision = f" at decision {intervention.nth}" if intervention.nth else ""
    return f"{intervention.action} {intervention.target(names)} for {seat}{at_round}{at_decision}"


def differences(setup: Setup, other: Setup, retuned: bool) -> str:
    """What `setup` has that `other` has not, in words."""
    mine, theirs = values_of(setup.rules), values_of(other.rules)
    found = [f"{key} = {value}" for key, value in mine.items() if key not in theirs or theirs[key] != value]
    found += [f"without {key.rpartition('.')[0] or key}" for key in theirs if key not in mine]
    for seat, (bot, rival) in enumerate(zip(setup.bots, other.bots, strict=True), 1):
        if bot.name != rival.name:
            found.append(f"{bot.name} in seat {seat}")
        if retuned and (bot.network or bot.plans):
            found.append(f"{'fine-tuned' if bot.network else 'retuned'} {bot.name} bots")
        elif bot.name == rival.name and bot != rival:
            found.append(f"its own {bot.name} bot")
    found = list(dict.fromkeys(found))
    found += [describe(each, setup.vocabulary) for each in setup.interventions if each not in other.interventions]
    more = f"; and {len(found) - LISTED_CHANGES} more" if len(found) > LISTED_CHANGES else ""
    return f"{'; '.join(found[:LISTED_CHANGES]) or 'no change'}{more}"
