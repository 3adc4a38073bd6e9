"""What a learning network did in a batch of games, written down for the backward pass."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from simcore.bots.layers import NARROW, WIDE
from simcore.kernel.records import Floats, Ints, Shorts, aligned_records, record_dtype

STEPS, CHANGES, TERMS, LOGITS, GAME = range(5)


class Step:
    """One decision. Each `*_end` is one past its last entry in that list; its first follows the step before."""

    wide: Annotated[Shorts, WIDE]
    narrow: Annotated[Shorts, NARROW]
    game: int
    turn: int
    seat: int
    chosen: int
    changes_end: int
    terms_end: int
    logits_end: int
    lead: float  # as the game works it out, in close margins
    plan_gain: float  # until the seat's next step: its plan's points in close margins, times its leaning


class Term:
    """A move's logit is the sum of `amount` times the output of `head`."""

    move: int
    head: int
    amount: float


class Trace(NamedTuple):
    """Entries are counted even when they do not fit, so the caller can make room."""

    steps: Any
    changes: Ints  # 1 + an input that came on, or the negative for one that went off
    terms: Any
    logits: Floats
    totals: Ints
    random_turns: Ints  # by game: networks open it with so many turns of random moves


def new_trace(steps: int = 0, changes: int = 0, terms: int = 0, logits: int = 0, random_turns: Any = ()) -> Trace:
    return Trace(
        aligned_records(Step, steps, np.empty),
        np.empty(changes, np.int64),
        np.empty(terms, record_dtype(Term)),
        np.empty(logits),
        np.zeros(GAME + 1, np.int64),
        np.array(random_turns, np.int64),
    )


def fits(trace: Trace) -> bool:
    return all(total <= len(entries) for total, entries in zip(trace.totals[:GAME], trace, strict=False))
