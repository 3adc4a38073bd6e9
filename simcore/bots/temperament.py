"""A profile as compiled code reads it."""

from typing import Annotated

from simcore.kernel.records import Floats, Ints

MAX_PLANS = 6
MAX_WEIGHTS = 160


class Temperament:
    """Without plans, a bot plays at random. `blend_record` turns a plan's two rows into the game's Weights."""

    plan_count: int
    plans: Annotated[Ints, MAX_PLANS]  # indices into the game's plans; they index `early` and `late` too
    early: Annotated[Floats, (MAX_PLANS, MAX_WEIGHTS)]
    late: Annotated[Floats, (MAX_PLANS, MAX_WEIGHTS)]
    noise: float
    oversight: float
    foresight: float
    search_budget: int
    search_width: int
