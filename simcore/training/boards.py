"""The rules that a learner plays under, each with the way from its named weights to a network and back."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np
from pydantic import ValidationError
from scipy.sparse import csr_array

from simcore.bots.encoding import Encoding, Mixes
from simcore.bots.features import WHOLE
from simcore.bots.network_file import Heading, Weights, pack_encoding, pack_layers
from simcore.config.schema import RuleSet
from simcore.games.game import Game
from simcore.simulation.networks import encoding_for, traits_for
from simcore.simulation.setup import Setup
from simcore.storage.migrations import WEIGHTS_FORMAT

NAMING_VARIANTS = 150  # from which a new network takes the names of its weights
WITHHELD = 0.3  # the share of variants in which no component is known as a whole


def random_rules(game: Game, rules: RuleSet, seed: str) -> RuleSet:
    """A variant of these rules that passes the check. After many that do not, the rules themselves."""
    dice = Random(seed)
    for _ in range(50):
        values = rules.model_dump()
        try:
            game.change_rules(dice, values)
            variant = game.schema.model_validate(values)
        except (ValidationError, LookupError):  # a user's rules may lack what a change looks for
            continue
        if not any(variant.problems()):
            return variant
    return rules


def variant_of(setup: Setup, seed: str) -> tuple[Setup, Encoding]:
    variant = replace(setup, rules=random_rules(setup.game, setup.rules, seed))
    traits = traits_for(variant, WEIGHTS_FORMAT)
    if Random(f"{seed} withheld").random() < WITHHELD:
        groups = {
            group: {member: {name: own[name] for name in own if name[0] != WHOLE} for member, own in members.items()}
            for group, members in traits.groups.items()
        }
        traits = traits._replace(groups=groups)
    return variant, encoding_for(variant, WEIGHTS_FORMAT, traits)


def heading_for(setups: list[Setup], start: Weights | None, seed: int) -> Heading:
    """A learner has the weights that it starts with, and all that its rules call for."""
    setup, weights_format = setups[0], start.heading.format if start else WEIGHTS_FORMAT
    own = [encoding_for(each, weights_format) for each in setups]
    others = [variant_of(setup, f"{seed} {number}")[1] for number in range(0 if start else NAMING_VARIANTS)]
    names = {}
    for layer in ("inputs", "heads"):
        known = [name for encoding in own for name in getattr(encoding, layer).names]
        parts = [name for encoding in others for name in getattr(encoding, layer).names if f"with {WHOLE}" not in name]
        names[layer] = list(dict.fromkeys([*known, *parts, *(getattr(start.heading, layer) if start else ())]))
    players = sorted(each.players for each in setups)
    return Heading(format=weights_format, game=setup.game.name, rules=setup.rules_digest, players=players, **names)


def _matrix(mixes: Mixes, names: list[str]) -> Any:
    rows, places, amounts = mixes.entries({name: place for place, name in enumerate(names)})
    return csr_array((amounts.astype(np.float32), (rows, places)), (len(mixes), len(names)))


@dataclass(frozen=True)
class Board:
    """Some rules as a learner sees them. The matrices are by row of the network, and by named weight."""

    setup: Setup
    encoding: Encoding
    inputs: Any
    heads: Any

    def pack(self, network: Any, layers: list[Any]) -> None:
        pack_encoding(network, self.encoding)
        pack_layers(network, [self.inputs @ layers[0], layers[1], self.heads @ layers[2]])


def board_of(setup: Setup, encoding: Encoding, heading: Heading) -> Board:
    bare = replace(encoding, inputs=Mixes(), heads=Mixes())  # the matrices say all that, in far less room
    return Board(setup, bare, _matrix(encoding.inputs, heading.inputs), _matrix(encoding.heads, heading.heads))
