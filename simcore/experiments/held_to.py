"""A bot that is told which plan to follow."""

from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.errors import unknown
from simcore.games import get_game
from simcore.simulation.setup import Bot


def held_to(game: str, plan: str, bot: Bot | None = None, *, name: str | None = None) -> Profile:
    """The bot, committed to one plan from its first move, for `bots=`. By default it is named "BOT on PLAN".

    A heuristic bot keeps only that plan's weights, or takes those of `standard` if it has none. A network leans towards
    the plan as far as it can, which may not be far enough: the `plan` column of its games says what it built.
    """
    found = get_game(game)
    profile = load_profile(found, found.default_bot if bot is None else bot)
    if plan not in found.plans:
        raise unknown("plan", plan, found.plans)
    name = str(name or f"{profile.name} on {plan}")
    if profile.network:
        leaning = profile.network.model_copy(update={"plan": plan, "leaning": 1.0})
        return profile.model_copy(update={"name": name, "network": leaning})
    weights = (load_profile(found, found.heuristic_bot).plans | profile.plans)[plan]
    return profile.model_copy(update={"name": name, "plans": {plan: weights}})
