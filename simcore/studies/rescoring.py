"""The majorities worked out again from stored final boards, so that one rule at a time can be left out."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simcore.games.dynasties.rules.scoring import place_prize
from simcore.games.dynasties.rules.terms import COUNTRY_NAMES
from simcore.games.russian_railroads.rules.scoring import majority_claim
from simcore.games.russian_railroads.rules.terms import MAX_NUMBER
from simcore.kernel.records import Ints
from simcore.runs.blocks import Block


def _ahead(values: Ints) -> Ints:
    """By game and seat: how many seats have more."""
    return (values[:, None, :] > values[:, :, None]).sum(axis=2)


def engineer_places(block: Block, *, extra: bool = True, tie_break: int = 1) -> Ints:
    """By game and seat, from 0; a seat without a claim comes after all. A `tie_break` of -1 turns it round."""
    rules: Any = block.run.setup.rules
    engineers, cards, top = (
        block.grid("seats", column).astype(np.int64) for column in ("engineers", "extra_engineers", "top_engineer")
    )
    claims = majority_claim(
        engineers, cards * extra, top if tie_break > 0 else MAX_NUMBER - top, int(rules.majority_needs_engineer)
    )
    return np.where(claims > 0, _ahead(claims), block.run.players)


def engineer_prizes(block: Block, places: Ints) -> Ints:
    rules: Any = block.run.setup.rules
    return np.array([*rules.engineer_majority, *[0] * block.run.players])[places]


def engineers_first(block: Block) -> list[NDArray[np.bool_]]:
    return [engineer_places(block) == 0]


def countries_first(block: Block) -> list[NDArray[np.bool_]]:
    presences = (block.grid("seats", f"{country}_presence") for country in COUNTRY_NAMES)
    return [(_ahead(presence) == 0) & (presence > 0) for presence in presences]


def country_prizes(block: Block, *, arms: bool = True, ties_pay_all: bool = True) -> NDArray[np.float64]:
    """By game and seat, without upgraders. If ties do not pay all, tied seats split the places that they fill."""
    rules: Any = block.run.setup.rules
    rows = {tile.id: row for row, tile in enumerate(rules.country_tiles)}
    values = np.array([(tile.first, tile.second) for tile in block.run.setup.packed_rules.country_tiles])
    total = np.zeros((len(block.numbers), block.run.players))
    for country in COUNTRY_NAMES:
        presence = block.grid("seats", f"{country}_presence")
        if not arms:
            presence = presence - rules.arms_presence * block.grid("seats", f"{country}_arms")
        dealt = block.table("games").select(pl.col(f"{country}_tile").replace_strict(rows)).collect().to_numpy()
        first, second = np.moveaxis(values[dealt], -1, 0)
        ahead, level = _ahead(presence), (presence[:, None, :] == presence[:, :, None]).sum(axis=2)
        prizes = place_prize(first, second, ahead, presence)
        total += prizes if ties_pay_all else (prizes + place_prize(second, 0, ahead, presence) * (level > 1)) / level
    return total
