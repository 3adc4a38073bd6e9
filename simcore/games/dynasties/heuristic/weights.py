"""The named weights of the valuation. Unless it says otherwise, a weight is on the scale of points."""

from typing import Annotated

from simcore.bots.weights import Weight
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COLOURS
from simcore.kernel.records import Floats, Labels


def _steady(meaning: str, start: float, step: float) -> Weight:
    return Weight(meaning, start, step, steady=True)


def _choosing(meaning: str, start: float, step: float) -> Weight:
    return Weight(meaning, start, step, steady=True, picks_plan=True)


class Weights:
    # Choosing a plan.
    appeal: Annotated[float, _choosing("how much this plan appeals in any position", 0.0, 0.5)]
    appeal_fit: Annotated[float, _choosing("appeal for each step by which the position suits it", 1.0, 0.4)]
    appeal_crowding: Annotated[float, _choosing("appeal lost as rivals go the same way", 1.0, 0.3)]
    loyalty: Annotated[float, _choosing("appeal for being the current plan", 0.3, 0.4)]

    # Goods.
    good: Annotated[
        Floats,
        COLOURS,
        Labels(tuple(f"good_{colour}" for colour in COLOUR_NAMES)),
        Weight("a first good of this colour", 3.0, 0.5),
    ]
    appetite: Annotated[
        Floats,
        COLOURS,
        Labels(tuple(f"appetite_{colour}" for colour in COLOUR_NAMES)),
        _steady("goods of this colour wanted, for each card that could use them", 2.8, 0.7),
    ]
    later_cards: Annotated[float, _steady("the share of a card yet to be dealt that counts for appetite", 0.44, 0.12)]
    scarcity: Annotated[float, _steady("open fields at which the appetite for their colour is halved", 5.2, 1.0)]
    reach: Annotated[float, Weight("the share of a field's worth that lies in affording it", 0.13, 0.08)]
    later_reach: Annotated[float, _steady("the share of that counted without a card for the field", 0.24, 0.25)]
    joker_reach: Annotated[float, _steady("the share of that counted for jokers", 0.1, 0.25)]
    gold_reach: Annotated[float, _steady("the share of a gold placement's worth that lies in affording it", 0.11, 0.05)]
    keeping_pink: Annotated[float, _steady("pink enough to keep a single, in the round when singles leave", 1.5, 0.5)]
    bag_good: Annotated[float, _steady("a blind draw, as a share of the average good", 1.1, 0.12)]

    # Countries.
    majority: Annotated[float, Weight("the share counted of a gain in expected majority points", 0.45, 0.18)]
    presence: Annotated[float, Weight("any presence, for each 20 points on its country's tile", 1.3, 0.35)]
    race_doubt: Annotated[float, Weight("the lead that feels fairly safe if the game ends now", 0.43, 0.12)]
    race_drift: Annotated[float, Weight("how that lead grows with the root of the turns to come", 0.43, 0.08)]
    denial: Annotated[float, Weight("the share counted of the majority points taken from a rival", 0.46, 0.15)]
    envy: Annotated[float, _steady("in the last round, what that share gains for 10 points of their lead", 0.05, 0.08)]
    crown: Annotated[float, Weight("the share counted of a new crown's points", 1.2, 0.15)]
    arms: Annotated[float, Weight("a coat of arms, as a share of one more presence", 1.0, 0.15)]
    child: Annotated[float, Weight("a child, as a share of one more presence", 0.74, 0.15)]
    upgrader: Annotated[float, Weight("the share counted of an upgrader's expected points", 1.2, 0.15)]

    # Cities.
    placing: Annotated[float, Weight("any placement", 2.2, 0.5)]
    book: Annotated[float, Weight("a book tile, as a share of what the average one gives", 1.5, 0.15)]
    wedding: Annotated[float, Weight("marrying now, beside the dowry", -0.89, 0.5)]
    chooser_dice: Annotated[float, _steady("the chooser's share of a dowry, in average dice", 1.4, 0.2)]
    splitter_dice: Annotated[float, _steady("the splitter's share of a dowry, in average dice", 1.5, 0.2)]
    suitor_delay: Annotated[float, _steady("turns until a rival marries a single, per good it costs", 3.9, 0.7)]
    unwed: Annotated[float, _steady("lost if a single must be kept or leave", 3.5, 0.6)]
    unkept: Annotated[float, _steady("lost besides, if there is no pink to keep it with", 6.5, 1.2)]
    large_field: Annotated[float, Weight("any large field", 1.9, 0.4)]
    lone_suitor: Annotated[float, Weight("the share counted of a marriage that is only hoped for", 1.4, 0.2)]
    late_suitor: Annotated[
        float, _steady("a kept single's hope of marriage, in marriages, if a suitor pays one good", 1.4, 0.2)
    ]
    rival_gain: Annotated[float, Weight("the share of one rival's gain that counts as a loss", 0.05, 0.1)]
    blocking: Annotated[float, _steady("the share counted of a crown that a field denies to rivals", 0.11, 0.1)]

    # Scoring cards.
    goal: Annotated[float, Weight("the share counted of progress on a scoring card", 1.4, 0.15)]
    goal_effort: Annotated[float, _steady("turns in which a missing figure is placed half of the time", 0.42, 0.25)]
    goal_rivalry: Annotated[float, _steady("fitting fields at which one is got half of the time", 2.4, 0.4)]
    goal_later: Annotated[float, _steady("the share counted of what a card may pay a round later", 0.93, 0.15)]
    married_goal: Annotated[float, _steady("the share counted of a marriage's points on a card", 0.69, 0.3)]
    goods_goal: Annotated[float, _steady("the share counted of progress on a most-goods card", 0.53, 0.2)]
    scoring_draw: Annotated[float, Weight("draw 3 and keep 1, as a share of a yellow card's points", 0.82, 0.1)]
    full_hand: Annotated[float, _steady("the share of that lost for each scoring card held", 0.17, 0.04)]
    draw_figures: Annotated[float, _steady("the share added to that for each figure in a city", 0.16, 0.015)]
    holding: Annotated[float, _steady("holding a fulfilled card back, beside what it may pay later", -0.62, 0.5)]

    # Actions.
    action_card: Annotated[float, Weight("an action card", 5.3, 0.6)]
    idle_card: Annotated[float, _steady("the share of that which is left when no field is open", -0.01, 0.2)]
    carried_card: Annotated[float, _steady("an action card carried into the next round", 2.0, 0.8)]
    basic_action: Annotated[float, _steady("the least that a basic action in hand is taken to be worth", 4.5, 1.0)]
    skipping: Annotated[float, _steady("discarding a card, beside the good that it draws", -1.7, 0.5)]
    special_kept: Annotated[float, Weight("the share of a special's worth lost by spending its card", 0.24, 0.12)]
    action_kept: Annotated[float, _steady("the share of an action's worth lost with its last card", 0.16, 0.1)]
    gold_wedding: Annotated[float, _steady("a gold placement on a city's last field, beside the rest", 0.72, 0.5)]
    gold_delay: Annotated[float, Weight("a gold placement now, not on a later turn", -0.8, 0.5)]
    personality: Annotated[float, Weight("any personality, before a rival takes it", -0.53, 0.5)]
    trading: Annotated[float, Weight("any trade action", -0.53, 0.5)]
    early_trade: Annotated[float, _steady("a trade, for each card still to play in the round", -0.28, 0.15)]
    chooser_best: Annotated[float, _steady("on the large field, the share expected of the best two goods", 0.31, 0.1)]
    chooser_rest: Annotated[float, _steady("on the large field, the share expected of the others", 0.78, 0.12)]
    splitter_best: Annotated[float, _steady("on the small field, the share expected of the best two", 0.52, 0.1)]
    splitter_rest: Annotated[float, _steady("on the small field, the share expected of the others", 0.48, 0.12)]
    late_goods: Annotated[float, _steady("the share lost of goods that come after the last card", 0.9, 0.2)]
    chooser_doubt: Annotated[float, _steady("the difference that a chooser is fairly sure to notice", 1.4, 0.35)]
    own_dice: Annotated[float, _steady("a die picked from one's own roll, in average dice", 1.3, 0.15)]
    ship_goods: Annotated[float, _steady("the share counted of goods picked from the ships", 0.91, 0.12)]
    tax: Annotated[float, _steady("a good taken from a rival, as a share of the best good", 1.2, 0.2)]
    second_placement: Annotated[float, Weight("the share counted of a personality's second placement", 0.59, 0.2)]
    extra_placement: Annotated[float, Weight("a placement by a personality or tile, beside its field", 1.7, 0.6)]
    founding: Annotated[float, Weight("founding a city, beside its field", 0.35, 0.6)]
    neutral_marriage: Annotated[float, Weight("marrying a neutral figure, beside the dice", -2.2, 0.6)]
    blue_field: Annotated[float, Weight("a second bonus action", 2.9, 0.6)]
    tile_patience: Annotated[float, _steady("the worth below which a place tile is kept for later", 4.8, 1.0)]

    # Passing.
    pass_place: Annotated[float, Weight("passing ahead of one more rival", 1.0, 0.25)]
    bonus_choice: Annotated[float, Weight("the share counted of the bonus action that a place should get", 0.77, 0.2)]
    bonus_rivalry: Annotated[float, _steady("the chance that a rival ahead takes a given bonus action", 0.36, 0.08)]
    hurry: Annotated[float, Weight("passing now, for each rival who is about to", 1.1, 0.4)]
    front_pass: Annotated[float, Weight("passing by the special, beside the place that it wins", 0.35, 0.7)]
    starting: Annotated[float, Weight("starting the next round", 4.1, 0.9)]
