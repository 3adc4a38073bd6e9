"""Bradley-Terry ratings from games between bots, on the Elo scale."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit

from simcore.stats.paired import CONFIDENCE, Frame
from simcore.stats.streaming import Totals, in_blocks

ELO = 400 / np.log(10)  # 400 points are odds of ten to one on finishing ahead
RESAMPLES = 2000
MOST_CLUSTERS = 2000
PRIOR_GAMES = 0.5  # won by each side of each pair, so that a bot that never loses still has a finite rating


def _duels(seats: pl.DataFrame) -> pl.DataFrame:
    """How often `bot` finished ahead of `rival`, by cluster of games. Each game counts once for each pair."""
    mine = seats.lazy()
    ahead = ((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2
    return (
        mine.join(mine.rename({"bot": "rival", "rank": "rival_rank"}), on="game")
        .filter(pl.col("bot") != pl.col("rival"))
        .group_by("game", "bot", "rival")
        .agg(ahead=ahead.mean())
        .group_by("bot", "rival", cluster=pl.col("game") % MOST_CLUSTERS)
        .agg(pl.col("ahead").sum(), games=pl.len())
        .collect()
    )


def _fit(ahead: NDArray[np.float64], anchor: int) -> NDArray[np.float64]:
    """Newton's method on a stack of bot x rival tables at once, which no library's fit offers."""
    met, bots = ahead + ahead.swapaxes(1, 2), ahead.shape[1]
    free = np.arange(bots) != anchor
    strength = np.zeros(ahead.shape[:2])
    for _ in range(200):
        chance = expit(strength[:, :, None] - strength[:, None, :])
        weight = met * chance * (1 - chance)
        curvature = np.eye(bots) * weight.sum(axis=2, keepdims=True) - weight
        slope = (ahead - met * chance).sum(axis=2, keepdims=True)
        step = np.linalg.solve(curvature[:, free][:, :, free] + 1e-12 * np.eye(bots - 1), slope[:, free])[:, :, 0]
        strength[:, free] += step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True))
        if np.abs(step).max() < 1e-8:
            break
    return strength * ELO


def ratings(tables: Sequence[Frame], anchor: str) -> pl.DataFrame:
    """bot, games, rating, low, high, best first, with `anchor` at 0. Each table has game, bot and rank.

    The intervals are from a Bayesian bootstrap over game numbers, since the tables may share their deals.
    """
    met_in, played = Totals(["bot", "rival", "cluster"]), Totals(["bot"])
    for seats in (block for table in tables for block in in_blocks(table.lazy().select("game", "bot", "rank"))):
        met_in.add(_duels(seats))
        played.add(seats.group_by("bot").agg(pl.col("game").n_unique().cast(pl.Int64)))
    duels, games = met_in.frame(), dict(played.frame().iter_rows())
    bots = sorted(set(duels["bot"]))
    place = {bot: i for i, bot in enumerate(bots)}
    cluster = duels["cluster"].rank("dense").to_numpy() - 1
    ahead = np.zeros((cluster.max() + 1, len(bots), len(bots)))
    cells = (cluster, *(duels[side].replace_strict(place).to_numpy() for side in ("bot", "rival")))
    np.add.at(ahead, cells, duels["ahead"].to_numpy())
    total = ahead.sum(axis=0)
    met = total + total.T > 0
    best = _fit((total + PRIOR_GAMES * met)[None], place[anchor])[0]
    random = np.random.default_rng(0)
    resampled = np.tensordot(random.exponential(size=(RESAMPLES, len(ahead))), ahead, axes=1)
    resampled += random.gamma(PRIOR_GAMES, size=resampled.shape) * met
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(_fit(resampled, place[anchor]), [tail, 1 - tail], axis=0)
    found = {"bot": bots, "games": [games[bot] for bot in bots], "rating": best, "low": low, "high": high}
    return pl.DataFrame(found).sort("rating", "bot", descending=[True, False])
