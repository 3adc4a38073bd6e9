"""What a rules file may hold. checks.py has the limits that involve several values."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import AfterValidator, Field

from simcore.config.schema import Row, RuleSet
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import MAX_LETTERS, tidy_effect
from simcore.games.russian_railroads.rules.rounds_text import tidy_rounds

if TYPE_CHECKING:
    CountName = str
else:
    CountName = Literal[terms.COUNTS]

EffectText = Annotated[
    str,
    Field(max_length=MAX_LETTERS, description="as in '2 black or 1 industry + 3 point per rouble'"),
    AfterValidator(tidy_effect),
]
RoundsText = Annotated[
    str,
    Field(max_length=80, description="all, last, not_last, or by number, as in 3, 3..5, 3..last or 2 + 4 + 6"),
    AfterValidator(tidy_rounds),
]
Points = Annotated[int, Field(ge=0, le=1000)]
LineName = Literal["transsib", "petersburg", "kiev"]
ColourName = Literal["black", "gray", "brown", "natural", "white"]


class SetUp(Row):
    """The id is the number of players."""

    rounds: int = Field(ge=1, le=terms.MAX_ROUNDS)
    workers: int = Field(ge=1, le=12)
    roubles: int = Field(ge=0, le=12)
    tiles_per_pile: int = Field(ge=0, le=8)
    a_engineers: int = Field(ge=0, le=terms.MAX_ROUNDS, description="at the front of the row")
    b_engineers: int = Field(ge=0, le=terms.MAX_ROUNDS, description="behind them")
    public_engineers: int = Field(ge=0, le=4)
    own_place_allowed: bool = Field(description="a player may take the turn-order space of the place they hold")


class Line(Row):
    length: int = Field(ge=2, le=terms.MAX_LENGTH)
    colours: int = Field(ge=1, le=terms.COLOUR_COUNT)
    locomotives: int = Field(ge=1, le=terms.SLOTS)
    end_points: Points = Field(description="for black on the last space")


class Colour(Row):
    points: int = Field(ge=0, le=100)
    revalued_points: int = Field(ge=0, le=100)
    unlock_space: int = Field(ge=0, le=terms.MAX_LENGTH, description="where black must be on the Trans-Siberian")


class Space(Row):
    workers: int = Field(ge=0, le=6)
    roubles: int = Field(0, ge=0, le=6)
    effect: EffectText
    never_fills: bool = False
    min_players: int = Field(2, ge=2, le=5, description="it is blocked with fewer")
    rounds: RoundsText = "all"


class SpecialSpace(Row):
    line: LineName
    colour: ColourName
    space: int = Field(ge=1, le=terms.MAX_LENGTH)
    needs_locomotive: bool
    effect: EffectText = Field("nothing", description="given once")
    round_points: Points = Field(0, description="paid every round")
    needs_medal: bool = Field(False, description="for the round points")
    doubles_line: bool = False


class IndustryStep(Row):
    """In the order of the track, from its start."""

    points: Points = Field(0, description="0 for a gap, which scores the value before it")
    gap: bool = False
    effect: EffectText = Field("nothing", description="given once to each player")


class Factory(Row):
    number: int = Field(ge=1, le=terms.MAX_TILE, description="of the locomotive on its other side")
    in_piles: bool = True
    effect: EffectText


class Engineer(Row):
    number: int = Field(ge=1, le=terms.MAX_NUMBER)
    pile: Literal["A", "B", "card"]
    effect: EffectText


class Gift(Row):
    effect: EffectText


class EndBonus(Row):
    counts: CountName
    points: Points = Field(description="for each thing counted; for `majority`, the engineers that it stands for")
    at_least: int = Field(0, ge=0, le=100, description="above 0, `points` is paid once, for this many")
    more_points: Points = Field(0, description="paid instead, for `more_at_least`")
    more_at_least: int = Field(0, ge=0, le=100)


class Tables(RuleSet):
    engineer_majority: list[Points] = Field(min_length=2, max_length=4, description="for most engineers, then second")
    pass_points: list[Points] = Field(min_length=4, max_length=4, description="by place in the turn order")
    seat_handicap: list[Annotated[int, Field(ge=-1000, le=1000)]] = Field(
        min_length=2, max_length=4, description="points that each seat starts with"
    )
    start_bonus_mode: Literal["draft", "random", "none"] = Field(description="how seats 2 and later get theirs")
    engineer_workers: int = Field(ge=1, le=6, description="the cost of using an engineer")
    doubler_spaces: int = Field(ge=0, le=15, description="Trans-Siberian spaces that take a doubler")
    doubler_supply: int = Field(ge=0, le=15 * terms.MAX_PLAYERS, description="for the whole table; 60 never run out")
    starting_locomotive: int = Field(ge=1, le=terms.MAX_TILE, description="on the Trans-Siberian")
    extra_locomotive: int = Field(ge=1, le=terms.MAX_TILE, description="the one on the ? card")
    black_worker_steps: int = Field(ge=0, le=4, description="added on a space that shows black track")
    repeat_any_piece: bool = Field(description="a repeat may name a space whatever paid; if not, only a worker's")
    repeat_shared_space: bool = Field(description="a repeat may name a space that has been taken more than once")
    repeat_black_step: bool = Field(description="a repeat gives the step of a black worker on that space again")
    majority_needs_engineer: bool = Field(description="end-bonus cards alone win no prize of the majority")
    removed_end_bonuses: int = Field(ge=0, le=terms.MAX_REMOVED, description="cards that leave the game unseen")
    declined_card_points: Points = Field(description="instead of an end-bonus card")

    setups: list[SetUp] = Field(min_length=3, max_length=3, description="set-up by number of players")
    lines: list[Line] = Field(min_length=3, max_length=3, description="the three lines")
    colours: list[Colour] = Field(min_length=5, max_length=5, description="the five track colours")
    spaces: list[Space] = Field(min_length=1, max_length=terms.MAX_SPACES, description="action spaces")
    special_spaces: list[SpecialSpace] = Field(max_length=terms.MAX_SPECIALS, description="rewards on the lines")
    industry: list[IndustryStep] = Field(min_length=2, max_length=terms.MAX_INDUSTRY, description="the industry track")
    factories: list[Factory] = Field(
        min_length=1, max_length=terms.MAX_TILE, description="locomotive and factory tiles"
    )
    engineers: list[Engineer] = Field(max_length=terms.MAX_ENGINEERS, description="engineers")
    tokens: list[Gift] = Field(max_length=terms.MAX_CARDS, description="each player's ? tokens")
    cards: list[Gift] = Field(max_length=terms.MAX_CARDS, description="? cards")
    end_bonuses: list[EndBonus] = Field(max_length=terms.MAX_CARDS, description="end-bonus cards")
    start_bonuses: list[Gift] = Field(max_length=terms.MAX_CARDS, description="start bonuses")
