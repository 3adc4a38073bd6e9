"""How the assumed values might differ in the box."""

from simcore.config.readings import Reading, each, plus

swapped = each(lambda pile: {"A": "B", "B": "A"}.get(pile, pile))
READINGS = (
    Reading("engineer piles A and B are swapped", "engineers.*.pile", swapped),
    Reading("engineers are numbered the other way round", "engineers.*.number", reversed),
    Reading("the late industry steps pay 5 VP less", "industry.*.points", plus(-5)),
    Reading("one more engineer is public", "setups.{players}.public_engineers", plus(1)),
)
