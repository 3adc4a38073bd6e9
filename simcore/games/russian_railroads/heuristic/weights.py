"""The named weights of one plan. A "hope" is progress that has yet to pay; hopes fade in the last round."""

from typing import Annotated

from simcore.bots.weights import Weight
from simcore.games.russian_railroads.rules.terms import COLOURS, COUNTS, LINES, PLANS
from simcore.kernel.records import Floats, Labels

# Black on the Trans-Siberian is valued by the colour that it heads for.
_NO_STEP = ("transsib_black", "petersburg_white", "kiev_natural", "kiev_white")
STEPS = Labels(tuple(None if f"{a}_{b}" in _NO_STEP else f"step_{a}_{b}" for a in LINES for b in COLOURS))
TOWARD = Labels((None, *(f"toward_{colour}" for colour in COLOURS[1:])))
# In the order of the kinds in bag.py; `promise.STAND_IN` lets a near kind stand in for those without a name.
_KINDS = ("black", "gray", "brown", None, None, "any", None, "industry", None, None, None, "tile")
PROMISES = Labels(tuple(kind and f"promise_{kind}" for kind in _KINDS))
RUSHES = Labels(tuple(kind and f"rush_{kind}" for kind in _KINDS))
OPENINGS = ("track", "industry", "doubler", "rouble")
RACES = Labels(tuple(kind and f"race_{kind}" for kind in _KINDS))
# Only the counts of the printed cards; `counts.GROWS_LIKE` lets one of them stand in for each other count.
GROWTH = Labels(tuple(None if name in ("flat", "majority") else f"growth_{name}" for name in COUNTS[:10]))


def _each(prefix: str, names: tuple[str, ...]) -> Labels:
    return Labels(tuple(f"{prefix}_{name}" for name in names))


# What makes each plan that plan. Tuning leaves these as they are, or all plans would drift to the same mixture.
PLAN_MARKS = {
    "transsib": ("toward_white",),
    "petersburg": ("revaluation", "toward_brown", "step_petersburg_brown", "step_petersburg_natural", "second_marker"),
    "kiev": ("medal_hope", "second_marker"),
    "industry": ("second_marker", "second_step"),
}


class Weights:
    piece: Annotated[float, Weight("what placing one worker must bring", 6, 1.5)]
    piece_share: Annotated[float, Weight("plus this share of the second-best action for one worker", 0.4, 0.12)]
    piece_plenty: Annotated[float, Weight("less this much for each worker in hand", 0.2, 0.3)]
    piece_endless: Annotated[float, Weight("plus this share of the space that never fills", 0.1, 0.15)]
    last_piece: Annotated[float, Weight("in the last round, this stands for `piece`", 2, 1.5, True)]
    last_piece_share: Annotated[float, Weight("and this for `piece_share`", 0.3, 0.12, True)]
    rouble: Annotated[float, Weight("a rouble", 12, 3)]
    first_rouble: Annotated[float, Weight("extra for holding any rouble, to hire with", 1, 2)]
    rouble_to_hire: Annotated[float, Weight("and this share of the next engineer", 0.1, 0.08)]
    rouble_to_hire_first: Annotated[float, Weight("or this share, if the bot will move first", 0.4, 0.12)]
    temporary_worker: Annotated[float, Weight("a temporary worker", 12, 3)]
    worker: Annotated[float, Weight("a new worker, for each round left", 10, 2)]
    last_round_hope: Annotated[float, Weight("the share of hopes left as the last round begins", 0.9, 0.2, True)]

    step: Annotated[Floats, (3, 5), STEPS, Weight("hope for one such step", 1.5, 1.2)]
    toward: Annotated[Floats, 5, TOWARD, Weight("hope for a Trans-Siberian black step before this colour", 3, 1.5)]
    room: Annotated[float, Weight("a step earns this share of the step that it makes room for", 0.4, 0.12)]
    room_decay: Annotated[float, Weight("how fast that falls when there is room already", 0.5, 0.25, True)]
    unreached: Annotated[Floats, 3, _each("unreached", LINES), Weight("share of income beyond the reach", 0.6, 0.15)]
    unreached_decay: Annotated[float, Weight("how fast that falls with each space beyond", 0.15, 0.1)]
    doubler_hope: Annotated[float, Weight("the chance that a space will get a doubler", 0.0, 0.2)]
    doubling_hope: Annotated[float, Weight("the chance that a line will score double", 0.2, 0.2)]
    revaluation_hope: Annotated[float, Weight("the chance of revaluing", 0.3, 0.2)]
    medal_hope: Annotated[float, Weight("the chance of placing the Kiev medal", 0.5, 0.15)]
    doubling: Annotated[float, Weight("what doubling a line adds each round, besides its income now", 8, 3)]
    near_token: Annotated[float, Weight("share of a ? token for being near it", 0.95, 0.15)]
    near_worker: Annotated[float, Weight("share of a new worker for being near it", 0.8, 0.15)]
    near_income: Annotated[float, Weight("share of a star, medal or doubling for being near it", 0.7, 0.15)]
    track_gap: Annotated[float, Weight("how fast those shares fall with each step missing", 0.3, 0.1)]
    reach_gap: Annotated[float, Weight("and with each space that the locomotives fall short", 0.25, 0.1)]

    locomotive: Annotated[float, Weight("hope for taking a locomotive", 0, 2)]
    locomotive_income: Annotated[float, Weight("share of the income that a locomotive opens", 0.8, 0.15)]
    reach: Annotated[Floats, 3, _each("reach", LINES), Weight("hope for each space reached", 1.5, 0.7)]
    far_reach: Annotated[float, Weight("the same on the Trans-Siberian, past its doubler spaces", 0.3, 0.5)]
    doubler: Annotated[float, Weight("hope for a doubler", 0, 2)]
    doubler_growth: Annotated[float, Weight("hope for a doubler, for each round left", 0.5, 0.6)]

    industry_step: Annotated[float, Weight("hope for a step of the first marker", 2, 1.5)]
    second_step: Annotated[float, Weight("hope for a step of the second marker", 2, 1.5)]
    industry_ahead: Annotated[float, Weight("entering a factory earns this share of the income behind it", 0.4, 0.12)]
    factory: Annotated[float, Weight("hope for a factory", 0, 2)]
    further_factory: Annotated[float, Weight("more for each one built already", 0, 1)]
    factory_needed: Annotated[float, Weight("share of the income behind its gap, if a marker waits there", 0.4, 0.12)]
    factory_use: Annotated[float, Weight("share of a factory's promise, for each marker to come", 0.7, 0.2)]

    promise: Annotated[Floats, 12, PROMISES, Weight("one such effect from an engineer or factory, later", 6, 1.5)]
    promise_doubler: Annotated[float, Weight("a doubler, later", 3, 1.5)]
    promise_repeat: Annotated[float, Weight("a repeat, later", 20, 4)]
    promise_engineers: Annotated[float, Weight("the engineers' numbers still to come, for a factory", 5, 3)]
    promise_locomotives: Annotated[float, Weight("the locomotives' numbers still to come, for a factory", 3, 2)]
    engineer: Annotated[float, Weight("hope for an engineer", 6, 3)]
    engineer_round: Annotated[float, Weight("an engineer, for each round left", -1, 1)]
    engineer_number: Annotated[float, Weight("an engineer, for each point of its number", 0.2, 0.3)]
    engineer_use: Annotated[float, Weight("share of an engineer's promise, for each round left", 0.45, 0.1)]
    majority: Annotated[float, Weight("share of the change in the expected majority prize", 1.8, 0.3)]
    majority_doubt: Annotated[float, Weight("how open the majority race is, for each hire to come", 0.3, 0.1, True)]

    token: Annotated[float, Weight("a ? token, before it is chosen", 45, 6)]
    second_marker: Annotated[float, Weight("hope for the second industry marker", 0, 8)]
    second_marker_use: Annotated[float, Weight("more for each factory built and round left", 2, 1)]
    medal: Annotated[float, Weight("share of the medal's income while its space is only near", 0.9, 0.25)]
    revaluation: Annotated[float, Weight("hope for revaluing, for each round left", 2, 2)]
    card: Annotated[float, Weight("a ? card, before it is chosen", 28, 5)]
    black_worker: Annotated[float, Weight("the black worker's step, for each round left", 1, 1.5)]
    end_bonus: Annotated[float, Weight("an end-bonus card, before it is chosen", 26, 4)]
    growth: Annotated[Floats, 10, GROWTH, Weight("share by which this count will grow each round", 0.15, 0.08, True)]

    opening: Annotated[Floats, 4, _each("opening", OPENINGS), Weight("a start bonus that gives this", 0, 4, True)]
    first_place: Annotated[float, Weight("taking first place", 3, 2.5)]
    second_place: Annotated[float, Weight("taking second place", 0, 2.5)]
    place_gained: Annotated[float, Weight("each place gained in the turn order", 3.5, 1)]
    next_hire: Annotated[float, Weight("first place earns this share of the next engineer", 0.3, 0.12)]
    move_on: Annotated[float, Weight("share of the action that the turn-order piece can count on", 0.8, 0.2)]
    haste: Annotated[float, Weight("the urgency of an action that no rival can take", 0.3, 0.15)]
    rush: Annotated[Floats, 12, RUSHES, Weight("the urgency of such an action while rivals can take it", 0, 1.5)]
    race: Annotated[Floats, 12, RACES, Weight("more for each rival who builds the Trans-Siberian", 0, 2)]
    race_doubler: Annotated[float, Weight("the same for a doubler", 0, 3)]
    race_pieces: Annotated[float, Weight("the same for roubles or temporary workers", 0, 2)]
    race_first_place: Annotated[float, Weight("the same for first place", 0, 3)]
    last_of_pile: Annotated[float, Weight("taking a pile's last tile, which opens the next for rivals", 0, 1.5)]
    block_track: Annotated[float, Weight("share of the income that a track space would give a rival", 0.1, 0.1)]
    block_doubler: Annotated[float, Weight("the same for a doubler", 0.1, 0.1)]
    block_industry: Annotated[float, Weight("denying an industry step, for each factory of a rival", 0.2, 0.3)]

    appeal: Annotated[float, Weight("the wish to follow this plan", 0, 2, picks_plan=True)]
    loyalty: Annotated[float, Weight("more if it is the plan already", 3, 2, picks_plan=True)]
    own: Annotated[Floats, 4, _each("own", PLANS), Weight("appeal of own progress here", 0, 0.5, True, True)]
    rival: Annotated[Floats, 4, _each("rival", PLANS), Weight("appeal of rivals' progress here", 0, 0.3, True, True)]
    crowd: Annotated[float, Weight("appeal of rivals who have turned to this plan's area", -1, 0.6, picks_plan=True)]
    appeal_place: Annotated[float, Weight("appeal of each place further back in the order", 0, 0.8, True, True)]
    appeal_engineers: Annotated[float, Weight("appeal of the next engineers' promise", 0.3, 0.2, True, True)]
