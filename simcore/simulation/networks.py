"""The networks at a table, packed for a setup's rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from simcore.bots.encoding import Encoding, encoding_of
from simcore.bots.features import Traits
from simcore.bots.layers import Network
from simcore.bots.network_file import Weights, pack_encoding, pack_layers
from simcore.bots.profile import Profile
from simcore.config.shape import shape_of
from simcore.kernel.records import aligned_records
from simcore.simulation.setup import Setup, networks_of, pack_profiles

NO_NETWORKS = aligned_records(Network, 0)


def traits_for(setup: Setup, weights_format: int) -> Traits:
    return Traits({}, {}) if weights_format == 1 else setup.game.traits(setup.rules, setup.players)


def encoding_for(setup: Setup, weights_format: int, traits: Traits | None = None) -> Encoding:
    game, names = setup.game, setup.vocabulary
    tables = {name: [row.id for row in getattr(setup.rules, name)] for name in shape_of(type(setup.rules)).tables}
    groups = {"decision": list(names.choices), **names.choices, **tables, **names.items}
    features = game.features_1 if weights_format == 1 else game.features
    return encoding_of(features, game.plans, names.choices, groups, traits or traits_for(setup, weights_format))


@lru_cache(maxsize=4)
def networks_for(bare: Setup, distinct: tuple[Weights, ...]) -> Any:
    networks = aligned_records(Network, len(distinct))
    for network, weights in zip(networks, distinct, strict=True):
        pack_encoding(network, encoding := encoding_for(bare, weights.heading.format))
        pack_layers(network, weights.layers_for(encoding.inputs, encoding.heads))
    return networks


def pack_bots(setup: Setup, bots: Sequence[Profile]) -> tuple[Any, Any]:
    """The packed profiles, and the networks that they index."""
    distinct = networks_of(bots)
    profiles = setup.packed_bots if bots is setup.bots else pack_profiles(setup.game, bots)
    if not distinct:
        return profiles, NO_NETWORKS
    profiles = profiles.copy()
    profiles["network"] = [1 + distinct.index(bot.network.weights) if bot.network else 0 for bot in bots]
    return profiles, networks_for(setup.bare, distinct)
