"""The other tables of bots, and the other plausible values, under which each headline is measured again."""

from simcore.games.setup import Setup
from simcore.studies.lab import Lab

MIXED = "mixed plans"


def mixed_plans(lab: Lab, game: str) -> Setup:
    """One bot of each plan as far as the seats go, dealt anew in each game."""
    main = lab.setups[game]
    return lab.setup(game, bots=[*main.game.plans, *["standard"] * main.players][: main.players])


def bot_fields(lab: Lab, game: str) -> dict[str, Setup]:
    """All but the study's own."""
    fields = {
        "standard": lab.setup(game, bots="standard"),
        "standard-b": lab.setup(game, bots="standard-b"),
        MIXED: mixed_plans(lab, game),
        "novice": lab.setup(game, bots="novice"),
    }
    return {name: setup for name, setup in fields.items() if setup != lab.setups[game]}


def other_assumptions(lab: Lab, game: str) -> dict[str, Setup]:
    return {}
