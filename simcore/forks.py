"""polars loses its threads in a fork, so a forked process waits for ever once its parent has used them."""

import multiprocessing
import os
from functools import cache
from io import BytesIO
from threading import Thread

import polars as pl

from simcore.errors import InputError

ANSWER_SECONDS = 3.0  # a working polars takes a tenth of a second
_IMPORTED_BY = os.getpid()


def _ask_polars() -> None:
    pl.DataFrame({"game": [0, 1, 1]}).write_parquet(buffer := BytesIO())
    pl.scan_parquet(buffer.getvalue()).group_by("game").len().collect()


@cache
def _polars_answers(process: int) -> bool:
    """polars does not tell whether its threads were started, and if they were not, a fork is fine."""
    question = Thread(target=_ask_polars, daemon=True)
    question.start()
    question.join(ANSWER_SECONDS)
    return not question.is_alive()


def refuse_stuck_fork() -> None:
    """Call it wherever polars is first needed: for tasks, stores, tables, and the frames that users hand in."""
    is_worker = multiprocessing.parent_process() and multiprocessing.get_start_method(allow_none=True) == "fork"
    if (is_worker or os.getpid() != _IMPORTED_BY) and not _polars_answers(os.getpid()):
        raise InputError(
            "This process was forked after its parent had used polars, which cannot work then. Start your workers "
            'with multiprocessing.get_context("spawn"), or leave the cores to simcore, which uses them all.'
        )
