"""The compiled parts of a game that a batch needs. Those not yet in the cache are compiled side by side."""

import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.bots.layers import Network, Scratch
from simcore.bots.protocol import PackedProfile, Seat
from simcore.bots.trace import new_trace
from simcore.games.game import Game
from simcore.kernel.play import LIMB
from simcore.kernel.protocol import LiveGame
from simcore.kernel.records import aligned_records, new_record
from simcore.simulation.setup import Setup

BOTS_PARTS = {"by_heuristic": "plan_count", "by_network": "network"}  # and the field of a profile that calls for each
NO_TRACE = new_trace()  # only learners write in one
_begun = set[tuple[Game, str]]()


def room_to_think(game: Game) -> tuple[Any, Scratch]:
    """The live games of the play loop and of search, and the networks' scratch space."""
    lives = aligned_records(
        LiveGame, LIMB + 3, state=game.state, seats=Seat, memory=game.memory, position=game.features.View
    )
    facts = game.features.MoveView
    scratch = aligned_records(Scratch, 1, np.empty, facts=facts, no_facts=facts)
    scratch["no_facts"] = 0
    return lives, scratch[0]


def parts_for(profiles: Any) -> list[str]:
    return [part for part, field in BOTS_PARTS.items() if profiles[field].any()]


def compile_ahead(game: Game, parts: Sequence[str] = ("play", *BOTS_PARTS)) -> None:
    """Each in a process of its own, since numba compiles one thing at a time. Whoever needs one waits for its lock."""
    for part in parts:
        if (game, part) not in _begun and getattr(game, part).awaits_compiling:
            command = [sys.executable, "-P", "-m", "simcore.simulation.compile", game.name, part]
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            threading.Thread(target=subprocess.run, args=[command], kwargs=quiet, daemon=True).start()
        _begun.add((game, part))


def link(setup: Setup, part: str) -> Any:
    """What the play loop calls a bots' part by."""
    entry = getattr(setup.game, part)
    if entry.link is None:
        lives, scratch = room_to_think(setup.game)
        own = [new_record(Network), scratch, NO_TRACE, 0] if part == "by_network" else []
        entry.prepare(lives[0], setup.packed_rules, new_record(PackedProfile), *own, 0)
    return entry.link


def links_for(setup: Setup, profiles: Any) -> tuple[Any, ...]:
    """To the bots' parts, and 0 for one that these profiles do not need. This process compiles the first itself."""
    parts = parts_for(profiles)
    compile_ahead(setup.game, [*parts, "play"][1:])
    return tuple(link(setup, part) if part in parts else 0 for part in BOTS_PARTS)
