"""Where a game was won and lost."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple
from warnings import warn

import numpy as np
import polars as pl

from simcore.arguments import whole_number
from simcore.defaults import DEFAULT_SEED, REVIEW_GAMES
from simcore.errors import InputError
from simcore.games.boards import UNKNOWN
from simcore.kernel.protocol import ANY
from simcore.positions.advice import MAX_GAMES, loss_of
from simcore.positions.playouts import Playouts, Progress, Trial, bot_choice, playing_on, real_choices, seated
from simcore.positions.position import Position
from simcore.positions.replay import Replay
from simcore.positions.start import Start, position_of
from simcore.positions.stepping import Move, Node
from simcore.simulation.batch import new_script, play_script
from simcore.simulation.setup import Bot, Setup

REPORTED = 10
BY_VALUE, BY_DISSENT, RIVALS = 30, 20, 3  # how many decisions each first screen passes on, with so many other choices
SHARES = (1 / 250, 1 / 125, 1 / 20)  # of `games`, for each choice in the two first screens and in the second
CURVE_GAMES = 400
COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("turn", "round", "seat"), pl.Int64),
    **dict.fromkeys(("choice", "best"), pl.String),
    **dict.fromkeys(("loss", "low", "high", "win_chance"), pl.Float64),
    **dict.fromkeys(("decision", "label", "best_label"), pl.String),
    "move": pl.Int64,
}


class Candidate(NamedTuple):
    node: Node
    move: Move
    rivals: Sequence[str]


def _game(position: Start | Replay) -> Position:
    return position.position() if isinstance(position, Replay) else position_of(position)


def _decisions(game: Node) -> Iterator[Candidate]:
    """Those with a choice, and for which we know what the mover knew and could choose."""
    for node, move in zip(game.steps(), game.history, strict=False):
        rivals = [choice for choice in real_choices(node) if choice != move.choice]
        if rivals and move.seat not in node.guessed_seats and not node.is_secret:
            yield Candidate(node, move, rivals)


def _sift(
    playouts: Playouts, candidates: list[Candidate], games: int, kept: int, horizon: int = ANY
) -> list[Candidate]:
    trials = [Trial(node, [move.choice, *others], games) for node, move, others in candidates]
    found = []
    for candidate, results in zip(candidates, playouts.play(trials, horizon), strict=True):
        gains = results.merits[1:].mean(axis=1) - results.merits[0].mean()
        best = [candidate.rivals[at] for at in np.argsort(-gains, kind="stable")[:RIVALS]]
        found.append((gains.max(), candidate._replace(rivals=best)))
    return [candidate for _, candidate in sorted(found, key=lambda entry: -entry[0])[:kept]]


def _screen(playouts: Playouts, candidates: list[Candidate], games: int) -> list[Candidate]:
    """A network misjudges what it never plays, so moves that it would not have made are tried in whole games too."""
    glance, brief, thorough = (max(2, round(games * share)) for share in SHARES)
    dissents = [
        candidate._replace(rivals=[own])
        for candidate in candidates
        if (own := bot_choice(candidate.node, playouts.setup, playouts.seed)) != candidate.move.choice
    ]
    playouts.planned = (
        sum(1 + len(candidate.rivals) for candidate in candidates) * glance
        + len(dissents) * 2 * brief
        + min(len(candidates), BY_VALUE + BY_DISSENT) * (2 + RIVALS) * thorough
        + min(len(candidates), REPORTED) * 3 * games
    )
    valued = _sift(playouts, candidates, glance, len(candidates), horizon=1)
    doubted = {candidate.node.history: candidate.rivals for candidate in _sift(playouts, dissents, brief, BY_DISSENT)}
    shortlist = [
        Candidate(node, move, list(dict.fromkeys([*doubted.get(node.history, ()), *rivals])))
        for rank, (node, move, rivals) in enumerate(valued)
        if rank < BY_VALUE or node.history in doubted
    ]
    return _sift(playouts, shortlist, thorough, REPORTED)


def _measure(playouts: Playouts, candidate: Candidate, games: int) -> tuple[Any, ...]:
    node, move, rivals = candidate
    (rival,) = playouts.narrow(node, rivals, games, 1)
    ((won, _, _),) = playouts.play([Trial(node, [move.choice, rival], games)])
    loss, low, high = loss_of(won[0], won[1:], REPORTED)
    choices = move.choice, rival if loss else move.choice
    labels = [node.label(choice) for choice in choices]
    where = move.turn, move.round, move.seat
    return *where, *choices, loss, low, high, won[0].mean(), move.decision, *labels, len(node.history)


def review(
    position: Start | Replay,
    bot: Bot | None = None,
    *,
    seat: int | None = None,
    games: int = REVIEW_GAMES,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    progress: Progress = True,
) -> pl.DataFrame:
    """The ten costliest decisions of a game, or of one seat in it, costliest first.

    Every decision is screened. Each of the ten is then measured against its best rival on `games` fresh play-outs.
    """
    game, games = _game(position), whole_number("games", games, 2, MAX_GAMES)
    setup = seated(game.setup, bot)
    seat = None if seat is None else whole_number("seat", seat, 1, setup.players)
    if not game.history:
        raise InputError("No move has been made in this position, so there is nothing to review.")
    candidates = [candidate for candidate in _decisions(game) if seat in (None, candidate.move.seat)]
    if unseen := ", ".join(str(each) for each in game.guessed_seats if seat in (None, each)):
        cause = f"A move made with an {UNKNOWN} card in hand cannot be reviewed. Name the cards of seat {unseen}."
        if not candidates:
            raise InputError(cause)
        warn(cause, stacklevel=2)
    with playing_on(setup, seed, jobs, progress, "Review") as playouts:
        rows = [_measure(playouts, candidate, games) for candidate in _screen(playouts, candidates, games)]
        playouts.report(playouts.planned, playouts.planned)
    return pl.DataFrame(rows, COLUMNS, orient="row").sort("loss", "move", descending=[True, False])


def _outlook(setup: Setup, node: Node) -> float:
    script = new_script(node.states, stop_after=1, horizon=0)
    return float(play_script(setup, 0, np.arange(1), (), script).outlooks[0])


def win_chances(position: Start | Replay, bot: Bot | None = None) -> pl.DataFrame:
    """Each seat's chance as it saw it at its decisions, and its result: move, turn, round, seat, win_chance.

    A network judges at a glance. Any other bot plays the first decision of each turn out, which takes seconds.
    """
    game = _game(position)
    setup, decisions = seated(game.setup, bot), list(_decisions(game))
    if all(bot.network for bot in setup.bots):
        chances = [_outlook(setup, decision.node) for decision in decisions]
    else:
        decisions = [next(own) for _, own in groupby(decisions, lambda each: (each.move.turn, each.move.seat))]
        with playing_on(setup, DEFAULT_SEED, None, False, "") as playouts:
            trials = [Trial(node, [move.choice], CURVE_GAMES) for node, move, _ in decisions]
            chances = [results.wins.mean() for results in playouts.play(trials)]
    rows = [
        (len(node.history), move.turn, move.round, move.seat, chance)
        for (node, move, _), chance in zip(decisions, chances, strict=True)
    ]
    if winners := game.winners:
        seats = range(1, setup.players + 1)
        rows += [(len(game.history), game.turn, game.round, seat, (seat in winners) / len(winners)) for seat in seats]
    schema = {name: COLUMNS[name] for name in ("move", "turn", "round", "seat", "win_chance")}
    return pl.DataFrame(rows, schema, orient="row").drop_nans("win_chance")
