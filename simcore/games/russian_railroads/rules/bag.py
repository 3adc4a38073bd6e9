"""A bag of effects that wait to be resolved, five bits for each kind. Bags add and subtract as ints.

The kinds 0 to 4 are steps of the five colours.
"""

from simcore.games.russian_railroads.rules.terms import BLACK, GRAY
from simcore.kernel.compiler import inlined

ANY_COLOUR, BLACK_OR_GRAY, INDUSTRY, AGAIN, LOCOMOTIVE, FACTORY, TILE = range(5, 12)
KINDS = 12
BITS = 5
MOST = 15  # of one kind; the fifth bit is kept clear for carries
MOST_STEPS = 10  # track steps that one turn can require: as deep as the search for an order goes

CARRIES = sum(16 << (BITS * kind) for kind in range(KINDS))
STEPS = (1 << (BITS * INDUSTRY)) - 1
TILES = ((1 << (BITS * 3)) - 1) << (BITS * LOCOMOTIVE)


@inlined
def one(kind: int) -> int:
    return 1 << (BITS * kind)


@inlined
def held(bag: int, kind: int) -> int:
    return (bag >> (BITS * kind)) & 31


@inlined
def joined(bag: int, more: int) -> int:
    total = bag + more
    over = total & CARRIES
    return (total & ~CARRIES) | (over - (over >> 4))


@inlined
def step_payer(bag: int, colour: int) -> int:
    """The narrowest effect in the bag that gives a step of this colour, as a bag; 0 if there is none."""
    if held(bag, colour):
        return one(colour)
    if colour <= GRAY and held(bag, BLACK_OR_GRAY):
        return one(BLACK_OR_GRAY)
    if held(bag, ANY_COLOUR):
        return one(ANY_COLOUR)
    return one(AGAIN) if colour == BLACK and held(bag, AGAIN) else 0


@inlined
def payer(bag: int, kind: int, wider_kind: int) -> int:
    if held(bag, kind):
        return one(kind)
    return one(wider_kind) if held(bag, wider_kind) else 0
