"""`start=`: a setup whose games all go on from one position."""

import os
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from simcore.config.mistakes import quoted
from simcore.errors import InputError
from simcore.games import get_game
from simcore.runs.setup import Setup, make_setup
from simcore.runs.stepping import Moment, start_of
from simcore.runs.transcript_file import open_moment


@runtime_checkable
class HasMoment(Protocol):
    moment: Moment


Start = HasMoment | str | Path | None  # a Position, or the file of one


def moment_of(start: Start) -> Moment:
    if isinstance(start, HasMoment):
        return start.moment
    if isinstance(start, str | os.PathLike):
        return open_moment(start)
    raise InputError(f"A position is a simcore.Position or the name of a saved one, not {quoted(start)}.")


def setup_from(start: Start, game: str, *, players: int | None, rules: Any, **others: Any) -> Setup:
    """As `make_setup`. The position gives the number of players, and the rules unless others are named."""
    if start is None:
        return make_setup(game, players=players, rules=rules, **others)
    moment = moment_of(start)
    own, now = moment.setup, int(moment.state.round_number)
    if get_game(game).name != own.game.name:
        raise InputError(f"The start is a position of {own.game.name}, not of {game}.")
    moment.check_playable()
    players, rules = own.players if players is None else players, own.rules if rules is None else rules
    setup = make_setup(game, players=players, rules=rules, **others)
    if setup.players != own.players:
        raise InputError(f"The start is a position for {own.players} players, not for {setup.players}.")
    for wish in setup.interventions:
        if (wish.round or now) < now:
            raise InputError(
                f"The start is in round {now}, so a {wish.action} in round {wish.round} would never apply."
            )
    wishes = [
        replace(wish, round=wish.round or now) if wish.action == "grant" else wish for wish in setup.interventions
    ]
    setup = replace(setup, start=moment.transcript, interventions=tuple(wishes))
    if start_of(setup).states.tobytes() != moment.states.tobytes():
        warnings.warn(
            "The changed rules apply to the start's own moves too, so these games go on from a position that "
            f"differs from it. Its scores are {list(start_of(setup).scores)}, and were {list(moment.scores)}.",
            stacklevel=3,
        )
    elif moment.transcript.boards and setup.rules != own.rules:
        warnings.warn(
            "The typed-in boards and scores stand as they are. Changed rules for what came before them, such as a "
            "handicap or a start bonus, change nothing.",
            stacklevel=3,
        )
    return setup
