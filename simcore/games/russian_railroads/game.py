"""Russian Railroads, as the registry offers it."""

from pathlib import Path
from typing import cast

from simcore.bots.features import Features
from simcore.bots.protocol import Valuation
from simcore.games.game import Game
from simcore.games.russian_railroads.features import facts, facts_1
from simcore.games.russian_railroads.features.traits import traits
from simcore.games.russian_railroads.heuristic import rating
from simcore.games.russian_railroads.heuristic.memory import Memory
from simcore.games.russian_railroads.heuristic.weights import PLAN_MARKS, Weights
from simcore.games.russian_railroads.house_rules import change_rules, random_effect
from simcore.games.russian_railroads.rules import boards, deal, engine, results, terms
from simcore.games.russian_railroads.rules.packing import pack_rules, setup_for
from simcore.games.russian_railroads.rules.schema import RailroadsRules
from simcore.games.russian_railroads.rules.state import State
from simcore.games.russian_railroads.view.drawing import draw_board
from simcore.games.russian_railroads.view.names import vocabulary
from simcore.games.russian_railroads.view.sentences import narrate
from simcore.kernel.protocol import Engine

GAME = Game(
    name="russian-railroads",
    title="Russian Railroads",
    rules_version=1,
    folder=Path(__file__).parent / "data",
    player_counts=(2, 3, 4),
    default_players=4,
    plans=terms.PLANS,
    schema=RailroadsRules,
    pack_rules=pack_rules,
    vocabulary=vocabulary,
    round_count=lambda rules, players: setup_for(rules, players).rounds,
    engine=cast(Engine, engine),
    valuation=cast(Valuation, rating),
    features=cast(Features, facts),
    features_1=cast(Features, facts_1),
    traits=traits,
    change_rules=change_rules,
    random_effect=random_effect,
    close_margin=60.0,
    state=State,
    memory=Memory,
    weights=Weights,
    game_row=results.GameRow,
    seat_row=results.SeatRow,
    round_row=results.RoundRow,
    max_items=terms.MAX_ITEMS,
    narrate=narrate,
    draw_board=draw_board,
    dealer=deal,
    tabletop=boards,
    plan_marks=PLAN_MARKS,
    tuning_seeds=(2, 1),  # docs/bots.md says why
    tuning_games=(500_000, 700_000, 800_000, 700_000),
)
