"""Dynasties, as the rest of simcore knows it."""

from pathlib import Path
from typing import Any

from simcore.bots import choice
from simcore.games.dynasties import engine
from simcore.games.dynasties.bot.mind import Mind
from simcore.games.dynasties.bot.plans import PLAN_MARKS, PLAN_NAMES
from simcore.games.dynasties.bot.weights import Weights
from simcore.games.dynasties.drawing import draw_board
from simcore.games.dynasties.results import GainRow, GameRow, RoundRow, SeatRow
from simcore.games.dynasties.rulebook import pack_rules
from simcore.games.dynasties.schema import PLAYER_COUNTS, DynastiesRules
from simcore.games.dynasties.state import State
from simcore.games.dynasties.terms import MAX_ITEMS
from simcore.games.dynasties.words import narrate, vocabulary
from simcore.games.game import Game
from simcore.kernel.cache import EntryPoint
from simcore.kernel.play import Batch, play_games
from simcore.rules.origins import assumed_keys


def play_dynasties(boards: Any, rules: Any, profiles: Any, batch: Batch) -> None:
    play_games(engine, choice, boards, rules, profiles, batch)


def caveat(rules: DynastiesRules) -> str | None:
    # The reading of the crowns is not printed on any component.
    if set(assumed_keys(rules)) <= {"crowns_need_all"}:
        return None
    return "Stand-in components: the values on the board, cards and dice are assumed, not the printed ones."


GAME = Game(
    name="dynasties",
    title="Dynasties",
    rules_version=1,
    folder=Path(__file__).parent,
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
    play=EntryPoint(play_dynasties),
    state=State,
    mind=Mind,
    weights=Weights,
    game_row=GameRow,
    seat_row=SeatRow,
    round_row=RoundRow,
    item_row=GainRow,
    max_items=MAX_ITEMS,
    narrate=narrate,
    draw_board=draw_board,
)
