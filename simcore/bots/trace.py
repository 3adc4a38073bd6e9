"""What a learning network did in a batch of games, written down for the backward pass."""

from typing import Annotated

import numpy as np

from simcore.bots.layers import MAX_FORECASTS, NARROW, WIDE
from simcore.kernel.protocol import MAX_SEATS
from simcore.kernel.records import Floats, Ints, Shorts, aligned_records

MAX_GAMES, MAX_STEPS, MAX_LOGITS, MAX_ENTRIES = 64, 2**15, 2**18, 2**20
FORECAST = -1  # in place of a move, in a term whose amount is what its head has forecast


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


class Trace:
    """Entries are counted even when they do not fit, so that the caller can play fewer games."""

    steps: Annotated[list[Step], MAX_STEPS]
    changes: Annotated[Ints, MAX_ENTRIES]  # 1 + an input that came on, or the negative for one that went off
    terms: Annotated[list[Term], MAX_ENTRIES]
    logits: Annotated[Floats, MAX_LOGITS]
    step_count: int
    change_count: int
    term_count: int
    logit_count: int
    finals: Annotated[Floats, (MAX_GAMES, MAX_SEATS, MAX_FORECASTS)]  # what the forecasts came to
    detours: Annotated[Ints, (MAX_GAMES, 2)]  # by game: a seat's `random_turns` and `stray_turn`


def new_trace() -> Trace:
    """Only what is written takes up memory."""
    trace: Trace = aligned_records(Trace, 1, np.empty)[0]
    begin_trace(trace, np.zeros((MAX_GAMES, 2), np.int64))
    return trace


def begin_trace(trace: Trace, detours: Ints) -> None:
    trace.step_count = trace.change_count = trace.term_count = trace.logit_count = 0
    trace.detours[: len(detours)] = detours


def fits(trace: Trace) -> bool:
    entries = max(trace.change_count, trace.term_count)
    return trace.step_count <= MAX_STEPS and trace.logit_count <= MAX_LOGITS and entries <= MAX_ENTRIES
