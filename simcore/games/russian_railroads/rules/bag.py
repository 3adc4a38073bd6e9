"""A bag of effects that wait to be resolved, five bits for each kind. Bags add and subtract as ints.

The kinds 0 to 4 are steps of the five colours.
"""

from simcore.kernel.compiler import inlined

ANY_COLOUR, BLACK_OR_GRAY, INDUSTRY, AGAIN, LOCOMOTIVE, FACTORY, TILE = range(5, 12)
KINDS = 12
BITS = 5
MOST = 15  # of one kind; the fifth bit is kept clear for carries
MOST_STEPS = 10  # track steps that one turn can require: as deep as the search for an order goes

ONE_OF_EACH = sum(1 << (BITS * kind) for kind in range(KINDS))
CARRIES = 16 * ONE_OF_EACH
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
def kinds_in(bag: int) -> int:
    """A bag with one of each kind that this one holds."""
    return (((bag & ~CARRIES) + MOST * ONE_OF_EACH) | bag) >> (BITS - 1) & ONE_OF_EACH


@inlined
def narrowest(bag: int, payers: int) -> int:
    """The narrowest of the kinds `payers` that the bag holds, as a bag of one; 0 if there is none."""
    kinds = kinds_in(bag) & payers
    kinds &= ~((kinds & one(BLACK_OR_GRAY)) >> BITS)  # only ANY_COLOUR stands before a kind that is narrower
    return kinds & -kinds
