"""Effects as the rules file writes them: "2 black or 1 industry + 3 point per rouble"."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from simcore.errors import suggest
from simcore.games.russian_railroads.rules.terms import MAX_RATES, MAX_SIDES
from simcore.games.russian_railroads.rules.words import COUNT_SPELLINGS, COUNTED, SINGULARS, SPELLINGS, WORDS

MAX_LETTERS = 200
DASHES = str.maketrans("−–", "--")
# The "or" inside these words offers no option.
COMPOUNDS = {
    r"doubler,?[ _]industry[ _]or[ _]black": "doubler_industry_or_black",
    r"black[ _]or[ _]gray": "black_or_gray",
    r"locomotives?[ _]or[ _]factor(?:y|ies)": "locomotive_or_factory",
}
AMOUNT = re.compile(r"(?:([0-9]{1,6}) ?)?([a-z][a-z_ ]*)")
COUNT = re.compile(r"(?:([0-9]{1,6}) ?)?([a-z][a-z0-9_ ]*?)(?: up to ([0-9]{1,6}))?")


class Part(NamedTuple):
    """So much of a word: once, or with `counts` for every `each` of that count, up to `limit`."""

    amount: int  # below 0 only for points
    word: str
    counts: str = ""
    each: int = 1
    limit: int = 0

    @property
    def most(self) -> int:
        return 0 if self.amount < 0 else self.limit if self.counts else self.amount


Option = tuple[Part, ...]  # an effect without `or` has just one


def _amount_and_word(text: str) -> tuple[int, str]:
    found = AMOUNT.fullmatch(text)
    spelled = found[2].replace(" ", "_") if found else ""
    if found and (word := SPELLINGS.get(spelled, spelled)) in WORDS:
        return int(found[1] or 1), word
    joined = re.fullmatch(r"[0-9]* ?([a-z_]+) ([a-z]+) .+", text)
    if joined and SPELLINGS.get(joined[1], joined[1]) in WORDS:
        raise ValueError(f"unknown word {joined[2]!r} after {joined[1]!r}. {suggest(joined[2], ('+', 'or', 'per'))}")
    if not found:
        raise ValueError(f"{text!r} is not a whole number and a word, as in '2 black + 3 points'")
    raise ValueError(f"unknown effect {spelled!r}. {suggest(spelled, WORDS)}")


def _part(text: str) -> Part:
    given, *counted = (piece.strip() for piece in re.split(r"\b(?:per|for each|for every)\b", text))
    amount, word = _amount_and_word(given)
    if not counted:
        return Part(amount, word)
    found, most = COUNT.fullmatch(counted[0]), WORDS[word].most
    if not found or len(counted) > 1:
        raise ValueError(f"{text.strip()!r} must name one count after 'per', as in '3 points per rouble'")
    spelled, each, limit = found[2].replace(" ", "_"), int(found[1] or 1), int(found[3] or most)
    if spelled not in COUNT_SPELLINGS:
        raise ValueError(f"unknown count {spelled!r}. {suggest(spelled, COUNT_SPELLINGS)}")
    if most == 1:
        raise ValueError(f"{word} is given only once, so it cannot go with 'per'")
    if max(amount, limit) > most:
        raise ValueError(f"an effect can give at most {most} {word}")
    if not (1 <= each <= 100 and limit):
        raise ValueError(f"in {text.strip()!r}, 'per' takes a number from 1 to 100, and 'up to' one above 0")
    return Part(amount, word, COUNT_SPELLINGS[spelled], each, limit)


def _signed_part(text: str) -> Part:
    part = _part(text.removeprefix("-"))
    if text.startswith("-") and part.word != "point":
        raise ValueError(f"only points can be taken away, not {part.word}. A space's price has its own columns")
    return part._replace(amount=-part.amount) if text.startswith("-") else part


def _option(text: str) -> Option:
    if text == "nothing":
        return ()
    parts = [_signed_part(part.strip()) for part in re.split(r"\+|(?<=[a-z0-9]) ?(?=-\s?[0-9]|- )", text)]
    amounts = Counter[str]()
    for part in parts:
        if not part.counts:
            amounts[part.word] += part.amount
            if abs(amounts[part.word]) > WORDS[part.word].most:
                raise ValueError(f"an effect can give at most {WORDS[part.word].most} {part.word}")
    rates = [part for part in parts if part.counts and part.amount]
    if len(rates) > MAX_RATES:
        raise ValueError(f"an effect, or one side of an 'or', can have 'per' at most {MAX_RATES} times")
    return (*(Part(amount, word) for word, amount in amounts.items() if amount), *rates)


@lru_cache(maxsize=1024)
def parse_effect(text: str) -> tuple[Option, ...]:
    """Raise ValueError, with the cause, for a text that is no effect."""
    text = " ".join(text.lower().replace("grey", "gray").translate(DASHES).split()) or "nothing"
    if "(" in text or ")" in text:
        raise ValueError("an effect has no brackets: write each side out, as in '1 point + 1 gray or 1 point + 1 any'")
    for spaced, word in COMPOUNDS.items():
        text = re.sub(rf"(?<![a-z_]){spaced}(?=s?\b)", word, text)
    sides = [side.strip() for side in re.split(r"\bor\b", text)]
    if "" in sides:
        raise ValueError("'or' needs an effect on each side, as in '2 black or 1 industry'")
    options = tuple(map(_option, sides))
    if len(options) > MAX_SIDES:
        raise ValueError(f"an effect can offer at most {MAX_SIDES} options")
    if len(set(map(frozenset, options))) < len(options):
        raise ValueError("two sides of the 'or' are the same")
    for before, side, option in zip(options, sides[1:], options[1:], strict=False):
        several = any(part.amount > 1 for part in before)
        if several and option and not side.removeprefix("-").lstrip()[0].isdigit() and WORDS[option[0].word].most > 1:
            raise ValueError(f"'or {side}' could mean one, or as many as before it: write it as 'or 1 {side}'")
    return options


def most_given(*options: Option) -> Counter[str]:
    """The most of each word that any one of the options can give."""
    most = Counter[str]()
    for option in options:
        most |= sum((Counter({part.word: part.most}) for part in option), Counter[str]())
    return most


@lru_cache(maxsize=1024)
def may_give(text: str) -> Counter[str]:
    return most_given(*parse_effect(text))


def _up_to(part: Part) -> str:
    return f" up to {part.limit}" if part.limit < WORDS[part.word].most else ""


def _part_text(part: Part) -> str:
    if not part.counts:
        return f"{part.amount} {part.word}"
    plural = part.counts if COUNT_SPELLINGS[part.counts] == part.counts else SINGULARS[part.counts]
    counted = SINGULARS[part.counts] if part.each == 1 else f"{part.each} {plural}"
    return f"{part.amount} {part.word} per {counted}{_up_to(part)}"


def option_text(option: Option) -> str:
    return " + ".join(map(_part_text, option)).replace("+ -", "- ") or "nothing"


def option_id(option: Option) -> str:
    """As a choice of the `option` decision: "1_industry+1_rouble"."""
    return option_text(option).replace(" + ", "+").replace(" - ", "-").replace(" ", "_")


def tidy_effect(text: str) -> str:
    tidy = " or ".join(map(option_text, parse_effect(text)))
    if len(tidy) > MAX_LETTERS:
        raise ValueError(f"with its numbers written out it has {len(tidy)} characters; the most is {MAX_LETTERS}")
    return tidy


def _part_in_words(part: Part) -> str:
    word, amount = WORDS[part.word], abs(part.amount)
    given = f"{amount} {word.plural if amount > 1 else word.singular}" if word.plural else word.singular
    given = f"a loss of {given}" if part.amount < 0 else given
    if not part.counts:
        return given
    one, many = COUNTED[part.counts]
    return f"{given} per {one if part.each == 1 else f'{part.each} {many}'}{_up_to(part)}"


def option_in_words(option: Option) -> str:
    """Losses come last, so that nothing after "a loss of" is taken for one."""
    return " and ".join(map(_part_in_words, sorted(option, key=lambda part: part.amount < 0))) or "nothing"


def effect_in_words(text: str) -> str:
    """The comma shows that "and" binds tighter."""
    options = [option_in_words(option) for option in parse_effect(text)]
    return (", or " if any(" and " in words or " or " in words for words in options) else " or ").join(options)
