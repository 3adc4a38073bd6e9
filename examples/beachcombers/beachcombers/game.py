"""What users may change, and the game as simcore knows it."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from beachcombers import rules as engine
from beachcombers.rules import KINDS, SHELLS, Rulebook, State
from simcore.config.schema import RuleSet
from simcore.games.game import Game, Vocabulary
from simcore.kernel.records import new_record

Points = Annotated[int, Field(ge=0, le=100)]


class Rules(RuleSet):
    rounds: int = Field(ge=1, le=20, description="how often the tide comes in")
    picks: int = Field(ge=1, le=5, description="shells for each player in a round")
    shell_points: list[Points] = Field(min_length=KINDS, max_length=KINDS, description=", ".join(SHELLS))
    favourite_points: Points = Field(description="at the end, for each shell of your favourite kind")
    set_points: Points = Field(description="at the end, for each set of all four kinds")


def pack_rules(rules: Rules, players: int) -> Rulebook:
    book = new_record(Rulebook)
    book.players = players
    for name, value in rules.model_dump(exclude={"origins", "names"}).items():
        setattr(book, name, value)
    return book


GAME = Game(
    name="beachcombers",
    title="Beachcombers",
    folder=Path(__file__).parent / "data",
    player_counts=(2, 3, 4, 5),
    default_players=3,
    schema=Rules,
    pack_rules=pack_rules,
    vocabulary=lambda rules: Vocabulary(choices={"shell": SHELLS}),
    round_count=lambda rules, players: rules.rounds,
    engine=engine,
    state=State,
)
