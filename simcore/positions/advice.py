"""Which choice is best, and by how much."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import polars as pl

from simcore.arguments import whole_number
from simcore.kernel.play import MOVES_WRITTEN
from simcore.positions.lineup import Lineup
from simcore.positions.losses import DECIDED, is_decided, losses_to_best, mean_gaps
from simcore.positions.playouts import MAX_GAMES, Playouts, Progress, Trial, bot_choice, playing_on, real_choices
from simcore.positions.stepping import Node
from simcore.stats.rates import wilson

HINT_SEARCH, HINT_FINALS, HINT_CHOICES = 1_400, 1_500, 3  # play-outs in all, for picking and for measuring
PICKING_MARGIN_WORTH = 0.1  # in win chance: so little that VP pick only where the chances are level
FOLLOWED_WORLDS, FOLLOWED_DECISIONS, LIKELY = 24, 24, 1 / 3


def _rest_of_turn(playouts: Playouts, node: Node, choice: str) -> list[str]:
    """For as long as the bot's next step is a likely one."""
    worlds, state, setup = np.arange(FOLLOWED_WORLDS), node.state, playouts.lineup.table(node.seat)
    batch = playouts.batch(setup, node, choice, worlds, ["moves"], stop_after=FOLLOWED_DECISIONS)
    rows, own, names = batch.moves[: batch.totals[MOVES_WRITTEN]], (state.turn, state.to_move), setup.vocabulary.choices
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
        steps.append(setup.vocabulary.label(decision, names[decision][step[1]]))


def _measured(playouts: Playouts, node: Node, choices: Sequence[str], games: int) -> pl.DataFrame:
    (results,) = playouts.play([Trial(node, choices, games)])
    rates, scores = results.wins.mean(axis=1), results.scores.mean(axis=1)
    chances = rates.clip(DECIDED, 1 - DECIDED)  # sure wins are level and go by VP, and so do sure losses
    order = np.lexsort((-scores, -chances))
    first, decided = order[0], is_decided(rates[order[:2]], games)
    losses = losses_to_best(results.wins)
    vp_losses = mean_gaps(results.scores[first] - results.scores, max(1, len(choices) - 1), of_wins=False)
    rests = playouts.workers.map(_rest_of_turn, [(playouts, node, choice) for choice in choices])
    frame = pl.DataFrame(
        {
            "choice": choices,
            "label": [node.label(choice) for choice in choices],
            "win_rate": rates,
            "score": scores,
            "loss": (rates[first] - rates).clip(0),
            "loss_low": losses[:, 1],
            "loss_high": losses[:, 2],
            **dict(zip(("vp_loss", "vp_low", "vp_high"), vp_losses.T, strict=True)),
            "close": (chances == chances[first]) & (vp_losses[:, 1] <= 0) if decided else losses[:, 1] == 0,
            "decided": decided,
            "games": np.full(len(choices), games),
            "then": pl.Series(list(rests), dtype=pl.List(pl.String)),
        }
    )
    low, high = wilson(pl.col("win_rate"), pl.col("games"))
    return frame[order].select(*frame.columns[:3], low.alias("low"), high.alias("high"), *frame.columns[3:])


def _narrowed(playouts: Playouts, node: Node, choices: Sequence[str], budget: int, wanted: int) -> list[str]:
    """Successive halving: the best few, best first, for about `budget` play-outs."""
    counts, vp_worth = [len(choices)], PICKING_MARGIN_WORTH / playouts.setup.game.close_margin
    while counts[-1] > wanted:
        counts.append(max(wanted, (counts[-1] + 1) // 2))
    totals = dict.fromkeys(choices, 0.0)
    for kept in counts[1:]:
        games = max(1, budget // ((len(counts) - 1) * len(totals)))
        (results,) = playouts.play([Trial(node, list(totals), games)])
        for choice, merits in zip(totals, results.chances + vp_worth * results.scores, strict=True):
            totals[choice] += merits.sum()
        totals = dict(sorted(totals.items(), key=lambda entry: -entry[1])[:kept])
    return list(totals)


def advise(node: Node, lineup: Lineup, games: int, seed: int, jobs: int | None, progress: Progress) -> pl.DataFrame:
    games = whole_number("games", games, 2, MAX_GAMES)
    with playing_on(lineup, seed, jobs, progress, "Advice") as playouts:
        return _measured(playouts, node, real_choices(node), games)


def hint(node: Node, lineup: Lineup, seed: int, jobs: int | None) -> pl.DataFrame:
    """The bot's own choice always reaches the final, where all are measured afresh."""
    with playing_on(lineup, seed, jobs, False, "Hint") as playouts:
        if node.is_secret:  # the best three may all be gone from the real pile
            choices = real_choices(node)
            return _measured(playouts, node, choices, (HINT_SEARCH + HINT_FINALS) // len(choices))
        own = bot_choice(node, lineup.setup, seed)
        others = [choice for choice in real_choices(node) if choice != own]
        finalists = [own, *_narrowed(playouts, node, others, HINT_SEARCH, HINT_CHOICES - 1)]
        return _measured(playouts, node, finalists, HINT_FINALS // len(finalists))


def summary(advice: pl.DataFrame) -> str:
    close, best = advice.filter("close")["label"].to_list(), advice.row(0, named=True)
    if len(advice) == 1:
        return f"{close[0]} is the only choice."
    verdict = f"The best {len(close)} cannot be told apart in {best['games']:,} games each: {'; '.join(close)}."
    verdict = f"{close[0]} is best." if len(close) == 1 else verdict
    if not best["decided"]:
        return verdict
    result = "won" if best["win_rate"] > 0.5 else "lost"
    return f"The game is decided: it is as good as {result}, so the choices are ranked by VP. {verdict}"
