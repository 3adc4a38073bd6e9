"""`start=`: a setup whose games all go on from one position."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from simcore.config.mistakes import quoted
from simcore.errors import InputError
from simcore.games import get_game
from simcore.positions.position import Position, open_position
from simcore.positions.stepping import starting_from
from simcore.simulation.setup import Setup, make_setup

Start = Position | str | Path | None  # a position, or its file


def position_of(start: Start) -> Position:
    if isinstance(start, Position):
        return start
    if isinstance(start, str | os.PathLike):
        return open_position(start)
    raise InputError(f"A position is a simcore.Position or the name of a saved one, not {quoted(start)}.")


def setup_from(start: Start, game: str, *, players: int | None, rules: Any, **others: Any) -> Setup:
    """As `make_setup`. The position gives the number of players, and the rules unless others are named."""
    if start is None:
        return make_setup(game, players=players, rules=rules, **others)
    position = position_of(start)
    own, now = position.setup, position.round
    if get_game(game).name != own.game.name:
        raise InputError(f"The start is a position of {own.game.name}, not of {game}.")
    position.check_playable()
    players, rules = own.players if players is None else players, own.rules if rules is None else rules
    setup = make_setup(game, players=players, rules=rules, **others)
    if setup.players != own.players:
        raise InputError(f"The start is a position for {own.players} players, not for {setup.players}.")
    for intervention in setup.interventions:
        if (intervention.round or now) < now:
            raise InputError(
                f"The start is in round {now}, so a {intervention.action} in round {intervention.round} "
                "would never apply."
            )
    interventions = [
        replace(intervention, round=intervention.round or now) if intervention.action == "grant" else intervention
        for intervention in setup.interventions
    ]
    setup = starting_from(replace(setup, interventions=tuple(interventions)), position.transcript)
    changed = Position.follow(setup, position.transcript)
    if changed.states.tobytes() != position.states.tobytes():
        warnings.warn(
            "The changed rules apply to the start's own moves too, so these games go on from a position that "
            f"differs from it. Its scores are {changed.scores}, and were {position.scores}.",
            stacklevel=3,
        )
    elif position.transcript.boards and setup.rules != own.rules:
        warnings.warn(
            "The typed-in boards and scores stand as they are. Changed rules for what came before them, such as a "
            "handicap or a start bonus, change nothing.",
            stacklevel=3,
        )
    return setup
