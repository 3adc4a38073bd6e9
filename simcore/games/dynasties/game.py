"""Dynasties, as the rest of simcore knows it."""

from pathlib import Path
from typing import cast

from simcore.bots.features import Features
from simcore.bots.protocol import Valuation
from simcore.config.origins import assumed_keys
from simcore.games.dynasties.features import facts
from simcore.games.dynasties.features.traits import traits
from simcore.games.dynasties.heuristic import rating
from simcore.games.dynasties.heuristic.memory import Memory
from simcore.games.dynasties.heuristic.plans import PLAN_MARKS, PLAN_NAMES
from simcore.games.dynasties.heuristic.weights import Weights
from simcore.games.dynasties.house_rules import change_rules, random_effect
from simcore.games.dynasties.rules import deal, engine
from simcore.games.dynasties.rules.packing import pack_rules
from simcore.games.dynasties.rules.results import GainRow, GameRow, RoundRow, SeatRow
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import MAX_ITEMS, PLAYER_COUNTS
from simcore.games.dynasties.view.drawing import draw_board
from simcore.games.dynasties.view.names import narrate, vocabulary
from simcore.games.game import Game


def caveat(rules: DynastiesRules) -> str | None:
    # The reading of the crowns is not printed on any component, and `upgrader_points` speaks for the upgraders.
    if set(assumed_keys(rules)) <= {"crowns_need_all", "upgrader_percent"}:
        return None
    return "Stand-in components: the values on the board, cards and dice are assumed, not the printed ones."


GAME = Game(
    name="dynasties",
    title="Dynasties",
    rules_version=1,
    folder=Path(__file__).parent / "data",
    player_counts=PLAYER_COUNTS,
    default_players=4,
    plans=PLAN_NAMES,
    plan_marks=PLAN_MARKS,
    schema=DynastiesRules,
    pack_rules=pack_rules,
    vocabulary=vocabulary,
    round_count=lambda rules, players: rules.rounds,
    caveat=caveat,
    engine=engine,
    valuation=cast(Valuation, rating),
    features=cast(Features, facts),
    traits=traits,
    change_rules=change_rules,
    random_effect=random_effect,
    close_margin=20.0,
    state=State,
    memory=Memory,
    weights=Weights,
    game_row=GameRow,
    seat_row=SeatRow,
    round_row=RoundRow,
    item_row=GainRow,
    tie_break_column="goods",
    max_items=MAX_ITEMS,
    narrate=narrate,
    draw_board=draw_board,
    dealer=deal,
)
