"""Russian Railroads, as the registry offers it."""

from pathlib import Path
from typing import Any, cast

from simcore.bots import choice
from simcore.games.game import Game
from simcore.games.russian_railroads import engine, results, terms
from simcore.games.russian_railroads.drawing import draw_board
from simcore.games.russian_railroads.names import narrate, vocabulary
from simcore.games.russian_railroads.packing import pack_rules, setup_for
from simcore.games.russian_railroads.rulebook import Rules
from simcore.games.russian_railroads.schema import RailroadsRules
from simcore.games.russian_railroads.state import State
from simcore.games.russian_railroads.valuation.mind import Mind
from simcore.games.russian_railroads.valuation.weights import PLAN_MARKS, Weights
from simcore.kernel.cache import EntryPoint
from simcore.kernel.play import Batch, play_games
from simcore.kernel.protocol import Engine, ItemRow

ENGINE = cast(Engine, engine)


def play_railroads(boards: Any, rules: Rules, profiles: Any, batch: Batch) -> None:
    play_games(ENGINE, choice, boards, rules, profiles, batch)


GAME = Game(
    name="russian-railroads",
    title="Russian Railroads",
    rules_version=1,
    folder=Path(__file__).parent,
    player_counts=(2, 3, 4),
    default_players=4,
    plans=terms.PLANS,
    schema=RailroadsRules,
    pack_rules=pack_rules,
    vocabulary=vocabulary,
    round_count=lambda rules, players: setup_for(rules, players).rounds,
    caveat=lambda rules: None,
    engine=ENGINE,
    play=EntryPoint(play_railroads),
    state=State,
    mind=Mind,
    weights=Weights,
    game_row=results.GameRow,
    seat_row=results.SeatRow,
    round_row=results.RoundRow,
    item_row=ItemRow,
    max_items=terms.MAX_ITEMS,
    narrate=narrate,
    draw_board=draw_board,
    plan_marks=PLAN_MARKS,
    tuning_seeds=(2, 1),  # docs/bots.md says why
    tuning_games=(500_000, 700_000, 800_000, 700_000),
)
