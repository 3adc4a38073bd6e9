"""Effects as the rules file writes them: "1 industry + 1 black"."""

import re
from functools import lru_cache
from typing import NamedTuple

from simcore.errors import suggest
from simcore.games.russian_railroads.rules.terms import COLOURS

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
SPELLINGS = {"factories": "factory", "grey": "gray", **{f"{word}s": word for word in WORDS}}


@lru_cache(maxsize=1024)
def parse_effect(text: str) -> dict[str, int]:
    """Raise ValueError, with the cause, for a text that is no effect."""
    amounts: dict[str, int] = {}
    if text.strip().lower() in ("", "nothing"):
        return amounts
    for part in text.lower().split("+"):
        found = re.fullmatch(r"\s*(?:([0-9]{1,6})\s*)?([a-z][a-z_\s]*?)\s*", part)
        if not found:
            raise ValueError(f"{part.strip()!r} is not a whole number and a word, as in '2 black + 3 points'")
        spelled = "_".join(found[2].split())
        word = SPELLINGS.get(spelled, spelled)
        if word not in WORDS:
            raise ValueError(f"unknown effect {spelled!r}. {suggest(spelled, WORDS)}")
        amounts[word] = amounts.get(word, 0) + int(found[1] or 1)
        if amounts[word] > WORDS[word].most:
            raise ValueError(f"an effect can give at most {WORDS[word].most} {word}")
    return {word: amount for word, amount in amounts.items() if amount}


def effect_in_words(text: str) -> str:
    parts = []
    for name, amount in parse_effect(text).items():
        word = WORDS[name]
        parts.append(f"{amount} {word.plural if amount > 1 else word.singular}" if word.plural else word.singular)
    return " and ".join(parts) or "nothing"
