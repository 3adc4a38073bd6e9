"""The words of effects and of counts, with their limits and what players call them."""

from typing import NamedTuple

from simcore.games.russian_railroads.rules.terms import COLOURS, COUNTS, LINES

# In the order of the kinds in bag.py.
BAG_WORDS = (
    *COLOURS,
    "any",
    "black_or_gray",
    "industry",
    "doubler_industry_or_black",
    "locomotive",
    "factory",
    "locomotive_or_factory",
)
TRACK_WORDS = (*BAG_WORDS[:7], "doubler_industry_or_black")


class Word(NamedTuple):
    most: int
    singular: str
    plural: str = ""


# Those that are not in BAG_WORDS are fields of rulebook.Effect.
WORDS = {
    **{colour: Word(8, f"{colour} step", f"{colour} steps") for colour in COLOURS},
    "any": Word(8, "step of any colour", "steps of any colours"),
    "black_or_gray": Word(8, "black or gray step", "black or gray steps"),
    "industry": Word(8, "industry step", "industry steps"),
    "doubler_industry_or_black": Word(1, "one more doubler, industry step or black step"),
    "locomotive": Word(2, "locomotive", "locomotives"),
    "factory": Word(2, "factory", "factories"),
    "locomotive_or_factory": Word(2, "locomotive or factory", "locomotives or factories"),
    "doubler": Word(8, "doubler", "doublers"),
    "point": Word(200, "point", "points"),
    "rouble": Word(8, "rouble", "roubles"),
    "temporary_worker": Word(4, "temporary worker", "temporary workers"),
    "worker": Word(2, "new worker", "new workers"),
    "black_worker": Word(1, "the black worker"),
    "hire": Word(1, "the engineer for hire"),
    "card_engineer": Word(1, "the engineer on the ? card"),
    "first_place": Word(1, "first place in the next turn order"),
    "second_place": Word(1, "second place in the next turn order"),
    "repeat": Word(1, "a repeat"),
    "token": Word(1, "a ? token"),
    "card": Word(1, "a ? card"),
    "end_bonus": Word(1, "an end-bonus card"),
    "second_marker": Word(1, "the second industry marker"),
    "medal": Word(1, "the Kiev medal"),
    "revaluation": Word(1, "the revaluation"),
    "extra_locomotive": Word(1, "the extra locomotive"),
    "engineer_points": Word(1, "points for the engineers' numbers"),
    "locomotive_points": Word(1, "points for the two best locomotives"),
}
SPELLINGS = {"factories": "factory", **{f"{word}s": word for word in WORDS}}
# What a `per` can give, in the order of `Rate.gives`.
RATE_WORDS = (*BAG_WORDS, "doubler", "point", "rouble", "temporary_worker", "worker")

_LINES = dict(zip(LINES, ("the Trans-Siberian", "St. Petersburg", "Kiev"), strict=True))
# One of each count, and several. `flat` and `majority` count nothing, and are for end-bonus cards alone.
COUNTED = {
    "finished_lines": ("finished line", "finished lines"),
    "factories": ("factory", "factories"),
    "doublers": ("doubler", "doublers"),
    "locomotives": ("unit in the sum of your locomotives", "in locomotives"),
    "extra_workers": ("worker gained", "workers gained"),
    "tokens": ("? token", "? tokens"),
    "engineers": ("engineer", "engineers"),
    "roubles": ("rouble", "roubles"),
    "workers": ("worker", "workers"),
    "end_bonuses": ("end-bonus card", "end-bonus cards"),
    "turn_order": ("place in the turn order", "places in the turn order"),
    "revalued": ("revaluation placed", "revaluations placed"),
    "kiev_medal": ("Kiev medal placed", "Kiev medals placed"),
    "locomotive_count": ("locomotive", "locomotives"),
    "best_locomotives": ("unit in the sum of your two best locomotives", "in your two best locomotives"),
    "engineer_numbers": ("unit in the sum of your engineers' numbers", "in your engineers' numbers"),
    "top_engineer": ("unit in your highest engineer's number", "in your highest engineer's number"),
    "industry": ("industry step taken", "industry steps taken"),
    "industry_1": ("step of the first industry marker", "steps of the first industry marker"),
    "industry_2": ("step of the second industry marker", "steps of the second industry marker"),
    "income": ("point of income", "points of income"),
    **{
        f"{key}_income": (f"point of income from {name}", f"points of income from {name}")
        for key, name in {**_LINES, "industry": "industry"}.items()
    },
    **{f"{line}_reach": (f"space reached on {name}", f"spaces reached on {name}") for line, name in _LINES.items()},
    **{f"{colour}_track": (f"space of {colour} track", f"spaces of {colour} track") for colour in COLOURS},
    **{
        f"{line}_{colour}": (f"space of {colour} track on {name}", f"spaces of {colour} track on {name}")
        for line, name in _LINES.items()
        for colour in COLOURS
    },
}
# As a count is written after `per`.
SINGULARS = {count: count.removesuffix("s") for count in COUNTS if count in COUNTED} | {
    "factories": "factory",
    "end_bonuses": "end_bonus",
    "locomotives": "locomotive_sum",
}
COUNT_SPELLINGS = {spelled: count for count, singular in SINGULARS.items() for spelled in (singular, count)}
COUNT_SPELLINGS |= dict.fromkeys(("locomotive", "locomotives"), "locomotive_count")  # pieces, like "per factory"
