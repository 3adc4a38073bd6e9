"""The compiled parts of a game that a batch needs. Those not yet in the cache are compiled side by side."""

import subprocess
import sys
from collections.abc import Sequence
from threading import Lock, Thread, local
from typing import Any

import numpy as np

from simcore.bots import no_valuation
from simcore.bots.layers import Network, Scratch
from simcore.bots.protocol import BY_HEURISTIC, BY_NETWORK, PackedProfile, Seat
from simcore.bots.trace import Trace, new_trace
from simcore.games.game import Game
from simcore.kernel.cache import EntryPoint
from simcore.kernel.play import LIMB, Batch
from simcore.kernel.protocol import LiveGame
from simcore.kernel.records import aligned_records, new_record
from simcore.simulation.setup import Setup

NO_TRACE = new_trace()  # only learners write in one
_begun, _beginning, _threads = set[EntryPoint](), Lock(), local()


def _scratch(features: Any) -> Scratch:
    scratch = aligned_records(
        Scratch, 1, np.empty, move_views=features.MoveView, no_facts=features.MoveView, notes=features.Notes
    )
    scratch["no_facts"] = scratch["notes"] = 0
    return scratch[0]


def new_room(game: Game) -> tuple[Any, tuple[Scratch, Scratch]]:
    """The live games of the play loop and of search, and the networks' scratch space."""
    own = {"state": game.state, "memory": game.memory, "position": game.features.View}
    return aligned_records(LiveGame, LIMB + 3, seats=Seat, **own), (_scratch(game.features), _scratch(game.features_1))


def room_to_think(game: Game) -> tuple[Any, tuple[Scratch, Scratch]]:
    """Each thread keeps its own: a new one takes longer than a move."""
    rooms = vars(_threads)
    if game.name not in rooms:
        rooms[game.name] = new_room(game)
    return rooms[game.name]


def compile_ahead(game: Game, parts: Sequence[EntryPoint]) -> None:
    """Each in a process of its own, since numba compiles one thing at a time. Whoever needs one waits for its lock."""
    with _beginning:  # every job of a first run comes here at once
        fresh = [part for part in parts if part not in _begun]
        _begun.update(fresh)
    for part in fresh:
        if part.awaits_compiling:
            command = [sys.executable, "-P", "-m", "simcore.simulation.compile", game.name, part.name]
            quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
            Thread(target=subprocess.run, args=[command], kwargs=quiet, daemon=True).start()


def link(setup: Setup, part: EntryPoint) -> Any:
    """What the play loop calls one of `Game.parts` by."""
    if part.link is None:
        (lives, scratches), place = room_to_think(setup.game), setup.game.parts.index(part)
        own = [] if place == BY_HEURISTIC else [new_record(Network), scratches[place - BY_NETWORK], NO_TRACE, 0]
        part.prepare(lives[0], setup.packed_rules, new_record(PackedProfile), *own, 0)
    return part.link


def parts_for(game: Game, profiles: Any) -> list[EntryPoint]:
    is_first = profiles["is_format_1"] > 0
    rates_routine = profiles["network"] * (game.valuation.rate_plainly is no_valuation.rate_plainly)
    needs = profiles["plan_count"] + rates_routine, profiles["network"][~is_first], profiles["network"][is_first]
    return [part for part, need in zip(game.parts, needs, strict=True) if need.any()]


def play(setup: Setup, profiles: Any, networks: Any, trace: Trace, batch: Batch) -> None:
    """Call the play loop, with the parts that these profiles need. What it lacks is compiled side by side."""
    game, parts, (lives, scratches) = setup.game, parts_for(setup.game, profiles), room_to_think(setup.game)
    compile_ahead(game, parts if game.play.awaits_compiling else parts[1:])
    game.play.prepare(lives, setup.packed_rules, profiles, networks, (0,) * len(game.parts), scratches, trace, batch)
    links = tuple(link(setup, part) if part in parts else 0 for part in game.parts)
    game.play(lives, setup.packed_rules, profiles, networks, links, scratches, trace, batch)
