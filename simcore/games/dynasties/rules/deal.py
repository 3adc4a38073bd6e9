"""Fixing the open part of the deal: see `games.boards.Dealer`."""

from collections.abc import Mapping

from simcore.games.boards import ids, place
from simcore.games.dynasties.rules.results import LISTED_FIELDS
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import COUNTRY_NAMES

TILES = [f"{country}_tile" for country in COUNTRY_NAMES]
FIELDS = [f"personality_{field + 1}" for field in range(LISTED_FIELDS)]


def deal_options(rules: DynastiesRules, book: Rules) -> dict[str, list[str]]:
    fields = FIELDS[: book.personality_fields]
    return dict.fromkeys(TILES, ids(rules.country_tiles)) | dict.fromkeys(fields, ids(rules.personalities))


def fix_deal(state: State, rules: DynastiesRules, book: Rules, deal: Mapping[str, str]) -> int:
    for pile, size, columns, rows in (
        (state.country_tile, book.country_tile_count, TILES, rules.country_tiles),
        (state.personality_on, book.personality_fields, FIELDS, rules.personalities),
    ):
        laid = pile[:size].tolist()
        place(laid, {at: ids(rows).index(deal[column]) for at, column in enumerate(columns) if column in deal})
        pile[:size] = laid
    state.first_personalities[:] = state.personality_on
    return 0
