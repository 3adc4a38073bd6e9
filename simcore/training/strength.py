"""Games between chosen bots: how one does alone against a field, on games that no training has seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from simcore.bots.profile import Profile
from simcore.kernel.records import Floats, Ints
from simcore.parallel import Workers
from simcore.results.footer import Played
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.networks import pack_bots
from simcore.simulation.setup import Setup
from simcore.stats.few_games import small_sample_intervals
from simcore.stats.paired import paired_differences
from simcore.training.trained import Trained

FIRST_CONFIRMING_GAME = 2**41
CONFIRMING_SHARE, FEWEST_CONFIRMING, MOST_CONFIRMING = 0.1, 50, 40_000  # games for each of the two bots
CHUNK = 500


class Seats(NamedTuple):
    """Arrays by game and seat."""

    profile: Ints
    plan: Ints
    win: Floats
    score: Ints


def _play(setup: Setup, seed: int, numbers: Ints, bots: Sequence[Profile], profiles: Any, lineups: Ints) -> Seats:
    batch = play_batch(setup, seed, numbers, profiles=profiles, networks=pack_bots(setup, bots)[1], lineups=lineups)
    return Seats(batch.lineups, batch.plans[:, :, 1] - 1, wins(batch), batch.scores)


def play_lineups(
    setup: Setup, seed: int, first_game: int, bots: Sequence[Profile], profiles: Any, lineups: Ints, workers: Workers
) -> Seats:
    """A game for each row of `lineups`, which index the packed `profiles`. Those use the networks of `bots`."""
    networks, parts = [bot for bot in bots if bot.network], workers.parts(len(lineups), CHUNK)
    played = workers.map(_play, [(setup, seed, first_game + part, networks, profiles, lineups[part]) for part in parts])
    return Seats(*map(np.concatenate, zip(*played, strict=True)))


def alone_against(
    setup: Setup,
    bot: Profile,
    field: Sequence[Profile],
    games: int,
    seed: int,
    workers: Workers,
    seat: int | None = None,
    first_game: int = FIRST_CONFIRMING_GAME,
) -> pl.DataFrame:
    """A row for each game: the bot's `seat`, `win` and `score`. Its seat is dealt anew, unless one is given from 0."""
    lineups = 1 + np.random.default_rng(seed).integers(len(field), size=(games, setup.players))
    lineups[:, seat or 0] = 0
    table, bots = replace(setup, fixed_seats=seat is not None), [bot, *field]
    seats = play_lineups(table, seed, first_game, bots, pack_bots(setup, bots)[0], lineups, workers)
    game, own = np.nonzero(seats.profile == 0)
    found = {"game": first_game + game, "seat": own + 1, "win": seats.win[game, own], "score": seats.score[game, own]}
    return pl.DataFrame(found)


def confirm(
    setup: Setup,
    start: Profile,
    result: Profile,
    field: Sequence[Profile],
    trained: int,
    seed: int,
    workers: Workers,
    seat: int | None = None,
) -> Trained:
    """Measure the paired gain of `result` over `start` against the field."""
    games = min(MOST_CONFIRMING, max(FEWEST_CONFIRMING, int(trained * CONFIRMING_SHARE)))
    before, after = (alone_against(setup, bot, field, games, seed, workers, seat) for bot in (start, result))
    gain, seats = (
        small_sample_intervals(paired_differences([(before, after)], "win", by=by), pl.lit(True)) for by in ((), "seat")
    )
    rivals = {bot.name: replace(setup, bots=(result, *[bot] * (setup.players - 1))) for bot in field}
    played = [Played(table, (games + at) // len(rivals), seed) for at, table in enumerate(rivals.values())]
    return Trained(result, list(rivals), trained, gain, seats.sort("seat"), played)
