"""Which choice is best, and by how much."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from math import sqrt

import numpy as np
import polars as pl

from simcore.arguments import whole_number
from simcore.kernel.play import MOVES_WRITTEN
from simcore.kernel.records import Floats
from simcore.positions.playouts import Playouts, Progress, Trial, bot_choice, playing_on, real_choices
from simcore.positions.stepping import Node
from simcore.simulation.setup import Setup
from simcore.stats.few_games import small_sample_intervals
from simcore.stats.paired import critical_values
from simcore.stats.rates import wilson

MAX_GAMES = 10**6
HINT_SEARCH, HINT_FINALS, HINT_CHOICES = 1_500, 1_500, 3  # play-outs in all, for picking and for measuring
FOLLOWED_WORLDS, FOLLOWED_DECISIONS, LIKELY = 24, 24, 1 / 3


def loss_of(mine: Floats, rivals: Floats, family: int = 1) -> tuple[float, ...]:
    """The loss against whichever choice is truly best, with intervals that allow for our not knowing which that is.

    The intervals of `family` such losses all hold at once.
    """
    if not len(rivals):
        return 0.0, 0.0, 0.0
    gaps, games = rivals - mine, len(mine)  # how much more each rival wins in the same worlds
    error = gaps.std(axis=1) / sqrt(games - 1)
    frame = pl.DataFrame({"games": games, "difference": gaps.mean(axis=1), "error": error, "low": None, "high": None})
    frame = small_sample_intervals(frame.cast({"low": pl.Float64, "high": pl.Float64}), pl.lit(True))
    gap, margin_of_error = pl.col("difference"), pl.col("error") * critical_values(frame["games"], len(rivals) * family)
    intervals = frame.select(gap, low=gap - margin_of_error, high=gap + margin_of_error)
    return intervals.select(pl.all().max().clip(0, 1)).row(0)


def _rest_of_turn(playouts: Playouts, node: Node, choice: str) -> list[str]:
    """For as long as the bot's next step is a likely one."""
    worlds, state, names = np.arange(FOLLOWED_WORLDS), node.state, playouts.setup.vocabulary.choices
    batch = playouts.batch(node, choice, worlds, ["moves"], stop_after=FOLLOWED_DECISIONS)
    rows, own = batch.moves[: batch.totals[MOVES_WRITTEN]], (state.turn, state.to_move)
    lines = []
    for world in worlds:
        later = rows[rows["game"] == world][["turn", "seat", "decision", "choice"]][1:FOLLOWED_DECISIONS].tolist()
        lines.append([*(move[2:] for move in takewhile(lambda move: move[:2] == own, later)), None])
    steps: list[str] = []
    while True:
        step, count = Counter(line[len(steps)] for line in lines).most_common(1)[0]
        if step is None or count < LIKELY * len(lines):
            return steps
        lines, decision = [line for line in lines if line[len(steps)] == step], list(names)[step[0]]
        steps.append(playouts.setup.vocabulary.label(decision, names[decision][step[1]]))


def _measured(playouts: Playouts, node: Node, choices: Sequence[str], games: int) -> pl.DataFrame:
    ((won, scores, merits),) = playouts.play([Trial(node, choices, games)])
    losses = np.array([loss_of(won[at], np.delete(won, at, axis=0)) for at in range(len(choices))])
    rests = playouts.workers.map(_rest_of_turn, [(playouts, node, choice) for choice in choices])
    frame = pl.DataFrame(
        {
            "choice": choices,
            "label": [node.label(choice) for choice in choices],
            "win_rate": won.mean(axis=1),
            "score": scores.mean(axis=1),
            "merit": merits.mean(axis=1),
            "loss_low": losses[:, 1],
            "loss_high": losses[:, 2],
            "games": np.full(len(choices), games),
            "then": pl.Series(list(rests), dtype=pl.List(pl.String)),
        }
    )
    rate = pl.col("win_rate")
    low, high = wilson(rate, pl.col("games"))
    frame = frame.with_columns(low=low, high=high, loss=rate.max() - rate, close=pl.col("loss_low") == 0)
    return frame.sort("win_rate", "merit", descending=True, maintain_order=True).select(
        "choice", "label", "win_rate", "low", "high", "score", "loss", "loss_low", "loss_high", "close", "games", "then"
    )


def advise(node: Node, setup: Setup, games: int, seed: int, jobs: int | None, progress: Progress) -> pl.DataFrame:
    games = whole_number("games", games, 2, MAX_GAMES)
    node.check_playable()
    with playing_on(setup, seed, jobs, progress, "Advice") as playouts:
        return _measured(playouts, node, real_choices(node), games)


def hint(node: Node, setup: Setup, seed: int, jobs: int | None) -> pl.DataFrame:
    """The bot's own choice always reaches the final, where all are measured afresh."""
    node.check_playable()
    with playing_on(setup, seed, jobs, False, "Hint") as playouts:
        if node.is_secret:  # the best three may all be gone from the real pile
            choices = real_choices(node)
            return _measured(playouts, node, choices, (HINT_SEARCH + HINT_FINALS) // len(choices))
        own = bot_choice(node, setup, seed)
        others = [choice for choice in real_choices(node) if choice != own]
        finalists = [own, *playouts.narrow(node, others, HINT_SEARCH, HINT_CHOICES - 1)]
        return _measured(playouts, node, finalists, HINT_FINALS // len(finalists))


def summary(advice: pl.DataFrame) -> str:
    close = advice.filter("close")["label"].to_list()
    if len(advice) == 1:
        return f"{close[0]} is the only choice."
    if len(close) == 1:
        return f"{close[0]} is best."
    games = advice["games"][0]
    return f"The best {len(close)} cannot be told apart in {games:,} games each: {'; '.join(close)}."
