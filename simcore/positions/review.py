"""Where a game was won and lost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from warnings import warn

import numpy as np
import polars as pl

from simcore.arguments import whole_number
from simcore.defaults import DEFAULT_SEED, REVIEW_GAMES
from simcore.errors import InputError
from simcore.games.boards import UNKNOWN
from simcore.kernel.records import Floats
from simcore.positions.findings import REPORTED, finding, ranked
from simcore.positions.lineup import Lineup, Rivals
from simcore.positions.losses import cost_of
from simcore.positions.playouts import (
    MAX_GAMES,
    Playouts,
    Progress,
    Trial,
    bot_choice,
    playing_on,
    point_sources,
    real_choices,
)
from simcore.positions.replay import Replay
from simcore.positions.start import Start, position_of
from simcore.positions.stepping import Move, Node
from simcore.positions.story import source_name
from simcore.simulation.setup import Bot

BY_VALUE, BY_DISSENT, RIVALS = 45, 20, 3  # how many decisions each first screen passes on, with so many other choices
SECOND_LOOKS = 20  # how many of those the second bot tries
SHARES = (1 / 250, 1 / 125, 1 / 36, 1 / 25)  # of `games`, for each choice in each of the four screens
ODDS_WORTH, SURE = 0.02, 1e-6  # the win chance that a unit of log-odds counts for, and what keeps those finite


class Suspect(NamedTuple):
    node: Node
    move: Move
    rivals: dict[str, float]  # other choices, and what each seems to gain

    @property
    def gain(self) -> float:
        return max(self.rivals.values())

    def trial(self, games: int) -> Trial:
        return Trial(self.node, [self.move.choice, *self.rivals], games)

    def with_best(self, gains: Floats, count: int) -> "Suspect":
        best = sorted(zip(self.rivals, gains, strict=True), key=lambda rival: -rival[1])
        return self._replace(rivals=dict(best[:count]))


def _decisions(game: Node) -> Iterator[Suspect]:
    """Those with a choice, and for which we know what the mover knew and could choose."""
    for node, move in zip(game.steps(), game.history, strict=False):
        rivals = {choice: 0.0 for choice in real_choices(node) if choice != move.choice}
        if rivals and move.seat not in node.guessed_seats and not node.is_secret:
            yield Suspect(node, move, rivals)


def _worst(suspects: Sequence[Suspect], count: int) -> list[Suspect]:
    return sorted(suspects, key=lambda suspect: -suspect.gain)[:count]


def _by_value(playouts: Playouts, suspects: Sequence[Suspect], games: int) -> list[Suspect]:
    """By a network's win chance a turn later, and a little by its odds, which still differ far ahead or behind."""
    found = []
    for suspect, results in zip(suspects, playouts.play([each.trial(games) for each in suspects], 1), strict=True):
        chances = results.chances.clip(SURE, 1 - SURE)
        values = (chances + ODDS_WORTH * np.log(chances / (1 - chances))).mean(axis=1)
        found.append(suspect.with_best(values[1:] - values[0], RIVALS))
    return _worst(found, len(found))


def _played_out(playouts: Playouts, suspects: Sequence[Suspect], games: int, lineup: Lineup) -> Iterator[Floats]:
    """What each suspect's rivals gain in whole games."""
    played = playouts.play([suspect.trial(games) for suspect in suspects], lineup=lineup)
    for suspect, results in zip(suspects, played, strict=True):
        chances, scores = results.chances.mean(axis=1), results.scores.mean(axis=1)
        yield cost_of(suspect.node, chances[1:] - chances[0], scores[1:] - scores[0])


def _by_games(playouts: Playouts, suspects: Sequence[Suspect], games: int, count: int) -> list[Suspect]:
    gains = _played_out(playouts, suspects, games, playouts.lineup)
    return _worst([each.with_best(gain, RIVALS) for each, gain in zip(suspects, gains, strict=True)], count)


def _screen(playouts: Playouts, second: Lineup, suspects: list[Suspect], games: int) -> list[Suspect]:
    """The moves that both bots think least of, each with its one best rival.

    A network misjudges what it never plays, so moves that it would not have made are tried in whole games too.
    """
    glance, brief, longer, last = (max(2, round(games * share)) for share in SHARES)
    dissents = [
        suspect._replace(rivals={own: 0.0})
        for suspect in suspects
        if (own := bot_choice(suspect.node, playouts.setup, playouts.seed)) != suspect.move.choice
    ]
    playouts.planned = (
        sum(1 + len(suspect.rivals) for suspect in suspects) * glance
        + len(dissents) * 2 * brief
        + min(len(suspects), BY_VALUE + BY_DISSENT) * (1 + RIVALS) * longer
        + min(len(suspects), SECOND_LOOKS) * (1 + RIVALS) * last
        + min(len(suspects), REPORTED) * 2 * games
    )
    valued = _by_value(playouts, suspects, glance)
    doubted = {suspect.node.history: suspect.rivals for suspect in _by_games(playouts, dissents, brief, BY_DISSENT)}
    shortlist = [
        suspect._replace(rivals=doubted.get(suspect.node.history, {}) | suspect.rivals)
        for rank, suspect in enumerate(valued)
        if rank < BY_VALUE or suspect.node.history in doubted
    ]
    shortlist = _by_games(playouts, shortlist, longer, SECOND_LOOKS)
    agreed = [
        suspect.with_best(np.minimum(gains, list(suspect.rivals.values())), 1)
        for suspect, gains in zip(shortlist, _played_out(playouts, shortlist, last, second), strict=True)
    ]
    return _worst(agreed, REPORTED)


def review(
    position: Start | Replay,
    bot: Bot | None = None,
    *,
    seat: int | None = None,
    rivals: Rivals = None,
    second: Bot | None = None,
    games: int = REVIEW_GAMES,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress = True,
) -> pl.DataFrame:
    """The ten costliest decisions of a game, or of one seat in it, in win chance and VP.

    Every decision is screened. Each of the ten is then measured against its best rival on `games` fresh play-outs, half
    by `bot` and half by `second`. Those that both confirm have a `grade`, and come first.
    """
    game = position.position() if isinstance(position, Replay) else position_of(position)
    games = whole_number("games", games, 2, MAX_GAMES)
    seat = None if seat is None else whole_number("seat", seat, 1, game.setup.players)
    first = game.lineup(bot, rivals, seat)
    other = first.second_opinion(second)
    if not game.history:
        raise InputError("No move has been made in this position, so there is nothing to review.")
    suspects = [suspect for suspect in _decisions(game) if seat in (None, suspect.move.seat)]
    if unseen := ", ".join(str(each) for each in game.guessed_seats if seat in (None, each)):
        cause = f"A move made with an {UNKNOWN} card in hand cannot be reviewed. Name the cards of seat {unseen}."
        if not suspects:
            raise InputError(cause)
        warn(cause, stacklevel=2)
    with playing_on(first, seed, jobs, progress, "Review") as playouts:
        suspects = _screen(playouts, other, suspects, games)
        trials = [suspect.trial(max(2, games // 2)) for suspect in suspects]
        opinions = zip(playouts.play(trials), playouts.play(trials, lineup=other), strict=True)
        playouts.report(playouts.planned, playouts.planned)
    sources = [source_name(game, source) for source in point_sources(game.setup.game)]
    measured = zip(suspects, opinions, strict=True)
    return ranked([finding(node, move, next(iter(best)), both, sources) for (node, move, best), both in measured])
