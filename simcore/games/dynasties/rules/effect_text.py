"""A granted effect, in the words of the tables: "2 goods + 1 arms of spain"."""

import re

from simcore.errors import suggest
from simcore.games.dynasties.rules.checks import MOST
from simcore.games.dynasties.rules.tables import Gift
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, EFFECT_NAMES, MAX_GRANTED_REWARDS

WORDS = (*EFFECT_NAMES, *COLOUR_NAMES)  # in the order of the engine's numbers
SPELLINGS = {
    **{spelled: word for word in WORDS for spelled in (word.removesuffix("s"), f"{word}s")},
    **{f"{colour}_{goods}": colour for colour in COLOUR_NAMES for goods in ("good", "goods")},
    "children": "child",
}


def _gift(text: str) -> Gift:
    if joining := re.search(r"\b(or|per)\b", text):
        raise ValueError(f"Dynasties has no {joining[1]!r}: an effect is amounts and words joined by '+'")
    found = re.fullmatch(r"(?:([0-9]{1,6}) ?)?([a-z][a-z_ ]*?)(?:(?<=arms) (?:of |in )?(?:the )?([a-z]+))?", text)
    if not found:
        raise ValueError(f"{text!r} is not a whole number and a word, as in '2 goods + 3 points'")
    amount, spelled, country = int(found[1] or 1), found[2].replace(" ", "_"), found[3] or "any"
    if (word := SPELLINGS.get(spelled, spelled)) not in WORDS:
        raise ValueError(f"unknown effect {spelled!r}. {suggest(spelled, WORDS)}")
    if country not in (*COUNTRY_NAMES, "any"):
        raise ValueError(f"unknown country {country!r}. {suggest(country, COUNTRY_NAMES)}")
    least, most = int(word != "points"), MOST.get("goods" if word in COLOUR_NAMES else word, 1)
    if not least <= amount <= most:
        raise ValueError(f"for {word} the amount must be {'1' if most == 1 else f'from {least} to {most}'}")
    return Gift(word, amount, country)


def parse_effect(text: str) -> list[Gift]:
    """Raise ValueError, with the cause, for a text that is no effect."""
    gifts = [_gift(" ".join(part.split())) for part in text.lower().split("+")]
    if len(gifts) > MAX_GRANTED_REWARDS:
        raise ValueError(f"an effect can join at most {MAX_GRANTED_REWARDS} rewards")
    return gifts
