"""The rules that users can change, with their limits."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field

from simcore.config.schema import Row, RuleSet
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.terms import (
    BasicAction,
    Colour,
    Counted,
    Country,
    DieEffect,
    Effect,
    GeneralGoal,
    ShortGoal,
    Side,
    Special,
    Symbol,
)

Points = Annotated[int, Field(ge=0, le=200)]
Cost = Annotated[int, Field(ge=0, le=terms.MAX_COST)]
CityName = Annotated[str, Field(max_length=40)]

OptionalAction = Literal[BasicAction, "none"]
ArmsCountry = Literal[Country, "any"]
ARMS_COUNTRY = "for arms, the country shown; with any, the player picks"
AMOUNT = "how many; for scoring_cards, cards seen; for tax, a rival's goods per good taken; for dice, how many are used"


def _empty_columns(row: Row) -> list[str]:
    return [column for column, value in row if value in ("none", "")]


class PlayerSetup(Row):
    start_cards: int = Field(ge=0, le=12, description="action cards dealt to each player for round 1")


class City(Row):
    country: Literal[Country, "free"] = Field(description="a free city gets its country when it is founded")
    symbol: Symbol = Field(description="the reward for placing there")
    large: Side = Field(description="whose field is the large one, which chooses the dowry")
    large_cost: Cost = Field(description="goods for the large field")
    small_cost: Cost = Field(description="goods for the small field")
    min_players: int = Field(3, ge=3, le=5, description="in play with at least this many players")


class ActionCard(Row):
    action_1: OptionalAction = Field("none", description="a basic action; with its specials, a card has one to four")
    action_2: OptionalAction = Field("none", description="a second basic action")
    action_3: OptionalAction = Field("none", description="a third basic action")
    action_4: OptionalAction = Field("none", description="a fourth basic action")
    special: Literal[Special, "none"] = Field("none", description="the special action")
    city: CityName = Field("", description="for gold_place, the city's id")
    gold: Cost = Field(0, description="gold goods that the special costs")
    special_2: Literal[Special, "none"] = Field("none", description="a second special action")
    city_2: CityName = Field("", description="the second special's city")
    gold_2: Cost = Field(0, description="gold goods that the second special costs")

    @property
    def basics(self) -> list[str]:
        named = dict.fromkeys((self.action_1, self.action_2, self.action_3, self.action_4))
        return [action for action in named if action != "none"]

    @property
    def specials(self) -> list[tuple[str, str, int]]:
        """Each with its city and its gold."""
        both = ((self.special, self.city, self.gold), (self.special_2, self.city_2, self.gold_2))
        return [special for special in both if special[0] != "none"]

    @property
    def unused_columns(self) -> list[str]:
        prices = [gold for gold, special in (("gold", self.special), ("gold_2", self.special_2)) if special == "none"]
        return [*_empty_columns(self), *prices]


class Gift(NamedTuple):
    """One of the rewards that a row gives."""

    effect: str
    amount: int
    country: str = "any"


class Reward(Row):
    effect: Effect = Field(description="what it does")
    amount: int = Field(1, ge=0, le=200, description=AMOUNT)

    @property
    def gifts(self) -> list[Gift]:
        return [Gift(self.effect, self.amount)]


class BonusAction(Reward):
    shared: bool = Field(False, description="whether several players may take it in one round")


class BookTile(Reward):
    country: ArmsCountry = Field("any", description=ARMS_COUNTRY)
    effect_2: Effect = Field("nothing", description="a second reward, given after the first")
    amount_2: int = Field(1, ge=0, le=200, description="the second reward's amount")
    country_2: ArmsCountry = Field("any", description="the second reward's country")

    @property
    def gifts(self) -> list[Gift]:
        second = [] if self.effect_2 == "nothing" else [Gift(self.effect_2, self.amount_2, self.country_2)]
        return [Gift(self.effect, self.amount, self.country), *second]

    @property
    def unused_columns(self) -> list[str]:
        unused = ["effect_2", "amount_2"] if self.effect_2 == "nothing" else []
        effects = (("country", self.effect), ("country_2", self.effect_2))
        return unused + [country for country, effect in effects if effect != "arms"]


class OnDie(Row):
    die: int = Field(ge=1, le=terms.DICE, description="which die; its faces are equally likely")


class DieFace(BookTile, OnDie):
    effect: DieEffect = Field(description="what it does")
    amount: int = Field(1, ge=0, le=200, description="how many; for scoring_cards, cards seen")
    effect_2: DieEffect = Field("nothing", description="a second reward, given after the first")


class GreenCard(Row):
    city_1: CityName = Field(description="the first city's id")
    city_2: CityName = Field(description="the second city's id")
    one: Points = Field(description="points for a figure in one of the cities")
    both: Points = Field(description="points for a figure in both")


class YellowCard(Row):
    goal: Literal[GeneralGoal, ShortGoal] = Field(description="most, for_each or at_least; the others are short forms")
    number: int = Field(1, ge=1, le=60, description="at least so many; for each so many; the most, and so many")
    of: Literal[Counted, "none"] = Field("none", description="what most, for_each and at_least count")
    good: Literal[Colour, "none"] = Field("none", description="count only goods of this colour")
    country: Literal[Country, "none"] = Field("none", description="count only in this country")
    symbol_1: Literal[Symbol, "none"] = Field("none", description="count only in cities with one of the symbols")
    symbol_2: Literal[Symbol, "none"] = Field("none", description="a second symbol; a set needs a city for each")
    symbol_3: Literal[Symbol, "none"] = Field("none", description="a third symbol")
    round_1: Points = Field(description="points in round 1; with for_each and married, for each")
    round_2: Points = Field(description="points in round 2")
    round_3: Points = Field(description="points in round 3 and any later one")

    @property
    def symbols(self) -> list[str]:
        return [symbol for symbol in (self.symbol_1, self.symbol_2, self.symbol_3) if symbol != "none"]

    @property
    def unused_columns(self) -> list[str]:
        return _empty_columns(self) + (["number"] if self.goal in terms.SHORT_GOALS else [])

    def spelled_out(self) -> Self:
        """The same card, with a short goal in its general form."""
        return self.model_copy(update=terms.SHORT_GOALS.get(self.goal))


class CountryTile(Row):
    first: Points = Field(description="points for the most presence")
    second: Points = Field(description="points for the second most")
    crown: Points = Field(description="points for a figure in one of the country's crown cities")


class Tables(RuleSet):
    rounds: int = Field(ge=1, le=terms.MAX_ROUNDS, description="rounds in a game")
    bag: list[Annotated[int, Field(ge=0, le=60)]] = Field(
        min_length=5, max_length=5, description="goods in the game: black, white, gold, blue, pink"
    )
    start_goods: list[Annotated[int, Field(ge=0, le=10)]] = Field(
        min_length=5, max_length=5, description="each player's first goods: black, white, gold, blue, pink"
    )
    joker_price: int = Field(ge=1, le=10, description="pink goods that stand in for one other good")
    figures: int = Field(ge=1, le=60, description="each player's figures, without the one on the score track")
    neutral_figures: int = Field(ge=0, le=20, description="figures for neutral marriages")
    ships: int = Field(ge=1, le=terms.MAX_SHIPS, description="ships in the harbour")
    ship_goods: int = Field(ge=2, le=terms.MAX_CARGO, description="goods on a full ship")
    own_trade_goods: int = Field(ge=0, le=terms.MAX_CARGO, description="goods for holding both fields of a ship")
    waiting_goods: int = Field(ge=0, le=terms.MAX_CARGO, description="goods for a figure left on a ship")
    skip_goods: int = Field(ge=0, le=10, description="goods drawn for discarding a card")
    round_cards: int = Field(ge=0, le=12, description="action cards dealt to each player for each later round")
    action_cards_kept: int = Field(ge=0, le=12, description="action cards that a player may keep on passing")
    green_cards_dealt: int = Field(ge=0, le=8, description="green scoring cards dealt to each player")
    scoring_cards_kept: int = Field(ge=0, le=20, description="scoring cards that may be carried into the next round")
    wreath_points: Points = Field(description="points for placing in a wreath city")
    anchor_goods: int = Field(ge=0, le=10, description="goods drawn for placing in an anchor city")
    tiles_per_city: int = Field(ge=0, le=2, description="book tiles on each book city")
    placement_surcharge: int = Field(ge=0, le=terms.MAX_SURCHARGE, description="extra goods for each place_dearer")
    personality_costs: list[Cost] = Field(max_length=8, description="blue goods for each blue personality field")
    gold_fields: int = Field(ge=0, le=4, description="personality fields that only the special reaches")
    pass_costs: list[Cost] = Field(
        max_length=terms.MAX_PASS_FIELDS, description="pink goods for each field ahead of the queue, foremost first"
    )
    singles_points: list[Points] = Field(
        max_length=terms.MAX_ROUNDS, description="points for each single after round 1, 2, ...; none after the others"
    )
    singles_leave_round: int = Field(ge=0, le=terms.MAX_ROUNDS, description="singles leave after it; 0 is never")
    single_keep_cost: Cost = Field(description="pink goods that keep one single on the board")
    arms_per_country: int = Field(ge=0, le=terms.MAX_ARMS, description="coats of arms for each country")
    arms_presence: int = Field(ge=0, le=5, description="what a coat of arms counts for in a majority")
    majority_percent: int = Field(ge=0, le=1000, description="scales the tiles' first and second place, rounding")
    upgrader_points: Points = Field(description="more points for its holder's first or second place in its country")
    upgrader_percent: int = Field(
        100, ge=100, le=1000, description="scales that place before those points are added, rounding; 200 doubles it"
    )
    crowns_need_all: bool = Field(description="whether crowns score only for a player with one in every country")
    seat_handicap: list[Annotated[int, Field(ge=-200, le=200)]] = Field(
        max_length=5, description="points added to each seat's final score; seats left out get none"
    )

    setups: list[PlayerSetup] = Field(min_length=3, max_length=3, description="one row each for 3, 4 and 5 players")
    cities: list[City] = Field(min_length=1, max_length=terms.MAX_CITIES, description="the board and the free cities")
    action_cards: list[ActionCard] = Field(min_length=1, max_length=terms.MAX_ACTION_CARDS, description="the deck")
    book_tiles: list[BookTile] = Field(max_length=terms.MAX_TILES, description="the book tiles")
    die_faces: list[DieFace] = Field(min_length=3, max_length=terms.MAX_FACES, description="the dowry dice")
    green_cards: list[GreenCard] = Field(max_length=terms.MAX_GREEN, description="scoring cards dealt at the start")
    yellow_cards: list[YellowCard] = Field(max_length=terms.MAX_YELLOW, description="scoring cards drawn in play")
    country_tiles: list[CountryTile] = Field(
        min_length=terms.COUNTRIES, max_length=terms.MAX_COUNTRY_TILES, description="four are dealt to the countries"
    )
    personalities: list[Reward] = Field(
        max_length=terms.MAX_PERSONALITIES, description="shuffled onto the blue fields, then the gold ones"
    )
    bonus_actions: list[BonusAction] = Field(max_length=terms.MAX_BONUSES, description="chosen in passing order")
