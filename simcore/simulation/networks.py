"""The networks at a table, packed for a setup's rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from simcore.bots.encoding import Encoding, encoding_of
from simcore.bots.layers import Network
from simcore.bots.network_file import Weights, pack_encoding, pack_layers
from simcore.bots.profile import Profile
from simcore.config.shape import shape_of
from simcore.games.game import Game
from simcore.kernel.records import aligned_records
from simcore.simulation.setup import Setup, networks_of, pack_profiles

NO_NETWORKS = aligned_records(Network, 0)
Groups = tuple[tuple[str, tuple[str, ...]], ...]


@lru_cache(maxsize=16)
def _encoding(game: Game, choices: Groups, others: Groups) -> Encoding:
    groups = {"decision": list(dict(choices)), **dict(choices), **dict(others)}
    return encoding_of(game.features.View, game.features.MoveView, game.plans, dict(choices), groups)


def encoding_for(setup: Setup) -> Encoding:
    tables = {name: [row.id for row in getattr(setup.rules, name)] for name in shape_of(type(setup.rules)).tables}
    choices, others = (
        tuple((name, tuple(members)) for name, members in groups.items())
        for groups in (setup.vocabulary.choices, {**tables, **setup.vocabulary.items})
    )
    return _encoding(setup.game, choices, others)


def blank_networks(encoding: Encoding, count: int) -> Any:
    networks = aligned_records(Network, count)
    for network in networks:
        pack_encoding(network, encoding)
    return networks


@lru_cache(maxsize=4)
def _networks(encoding: Encoding, distinct: tuple[Weights, ...]) -> Any:
    networks = blank_networks(encoding, len(distinct))
    for network, weights in zip(networks, distinct, strict=True):
        pack_layers(network, weights.layers_for(encoding))
    return networks


def pack_bots(setup: Setup, bots: Sequence[Profile]) -> tuple[Any, Any]:
    """The packed profiles, and the networks that they index."""
    distinct = networks_of(bots)
    profiles = setup.packed_bots if bots is setup.bots else pack_profiles(setup.game, bots)
    if not distinct:
        return profiles, NO_NETWORKS
    profiles = profiles.copy()
    profiles["network"] = [1 + distinct.index(bot.network.weights) if bot.network else 0 for bot in bots]
    return profiles, _networks(encoding_for(setup), distinct)
