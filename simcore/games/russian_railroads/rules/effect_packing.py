"""From the text of an effect to the record that the engine reads, and back."""

from collections.abc import Sequence

from simcore.games.russian_railroads.rules.bag import BITS, MOST
from simcore.games.russian_railroads.rules.effect_text import Option, Part, most_given, parse_effect
from simcore.games.russian_railroads.rules.rulebook import Effect
from simcore.games.russian_railroads.rules.terms import COUNTS
from simcore.games.russian_railroads.rules.words import BAG_WORDS, RATE_WORDS, WORDS

POINT_WORDS = {"point", "engineer_points", "locomotive_points"}
FIELDS = {word: word for word in WORDS if word not in BAG_WORDS} | {"repeat": "repeats"}  # numpy has taken "repeat"


def _sum_up(packed: Effect, *options: Option) -> None:
    most = most_given(*options)
    packed.may_give = sum(min(most[word], MOST) << (BITS * kind) for kind, word in enumerate(BAG_WORDS) if word in most)
    packed.may_repeat = most["repeat"]
    packed.pays_points = any(part.word in POINT_WORDS for option in options for part in option)


def pack_option(packed: Effect, option: Option) -> None:
    for part in option:
        if part.counts:
            rate = packed.rates[packed.rate_count]
            rate.gives, rate.counts = RATE_WORDS.index(part.word), COUNTS.index(part.counts)
            rate.amount, rate.each, rate.limit = part.amount, part.each, part.limit
            packed.rate_count += 1
            packed.varies = packed.unusual = 1
        elif part.word in BAG_WORDS:
            packed.bag += part.amount << (BITS * BAG_WORDS.index(part.word))
        else:
            setattr(packed, FIELDS[part.word], part.amount)
            packed.unusual |= part.word not in ("doubler", "point", "rouble")
    if option:
        _sum_up(packed, option)


def pack_effect(packed: Effect, text: str, choices: Sequence[Option | None]) -> None:
    """`choices` are those of the `option` decision."""
    options = parse_effect(text)
    if len(options) == 1:
        pack_option(packed, options[0])
        return
    packed.options = sum(1 << choices.index(option) for option in options)
    packed.varies = packed.unusual = 1
    _sum_up(packed, *options)


def unpacked(packed: Effect) -> Option:
    amounts = {word: int(packed.bag) >> BITS * kind & MOST for kind, word in enumerate(BAG_WORDS)}
    amounts |= {word: int(getattr(packed, field)) for word, field in FIELDS.items()}
    rates = (
        Part(int(rate.amount), RATE_WORDS[rate.gives], COUNTS[rate.counts], int(rate.each), int(rate.limit))
        for rate in packed.rates[: packed.rate_count]
    )
    return (*(Part(amount, word) for word, amount in amounts.items() if amount), *rates)
