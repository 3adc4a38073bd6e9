"""The skill ladder: the tables at which a finding is tried, from weak to strong."""

from simcore.bots import EXPERTS, STANDARD, STANDARDS
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.experiments.held_to import held_to
from simcore.games.game import Game

CLUB, MASTER = "club table", "master"
LADDER = (STANDARD, CLUB, *EXPERTS, MASTER)
VARIED = 1.5  # a temperature: a player who knows the game, and often slips


def club_table(game: Game, players: int) -> list[Profile]:
    """Players of mixed strength and habit: careless ones, rules of thumb, and those who always build the same."""
    expert = load_profile(game, EXPERTS[0])
    careless = expert.network.model_copy(update={"temperature": VARIED})  # type: ignore[union-attr]
    members = [
        expert.model_copy(update={"name": "careless", "network": careless}),
        load_profile(game, STANDARDS[1]),
        held_to(game.name, game.plans[0], EXPERTS[1], name="one-plan"),
        held_to(game.name, game.plans[2], EXPERTS[2], name="other-plan"),
        load_profile(game, STANDARD),
    ]
    return members[:players]
