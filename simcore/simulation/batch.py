"""Play a batch of games, by the one call of a game's compiled play loop, and rank the seats."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from simcore.bots.trace import Trace
from simcore.kernel.interventions import Outcome
from simcore.kernel.play import (
    DECISIONS,
    ITEMS_WRITTEN,
    MOVES_WRITTEN,
    OFFERS_WRITTEN,
    ROUNDS_WRITTEN,
    Batch,
    MoveRow,
    RoundKey,
    Script,
)
from simcore.kernel.protocol import ANY
from simcore.kernel.records import Floats, Ints, record_dtype
from simcore.simulation.interventions import Intervention
from simcore.simulation.networks import NO_NETWORKS, pack_bots
from simcore.simulation.parts import NO_TRACE, play
from simcore.simulation.setup import Setup

USUAL_MOVES, USUAL_OFFERS = 800, 5000  # per game; a batch that needs more room is played again


def _rows(layout: type, count: int) -> Any:
    return np.zeros(count, record_dtype(layout))


def _copied(rows: Any) -> Any:
    """As bytes: numpy would go field by field."""
    return np.frombuffer(bytearray(rows.tobytes()), rows.dtype)


def pack_arms(setup: Setup, arms: Sequence[tuple[Intervention, ...]]) -> Any:
    """By arm and intervention. A shorter arm is filled up with forces of no decision."""
    packed = np.zeros((len(arms), max(map(len, arms), default=0)), setup.packed_interventions.dtype)
    packed["subject"] = ANY
    for row, arm in zip(packed, arms, strict=True):
        row[: len(arm)] = setup.with_interventions(arm).packed_interventions
    return packed


def new_script(
    start: Any = None,
    redeals: bool = False,
    given: Sequence[int] = (),
    stop_after: int = ANY,
    horizon: int = ANY,
    drawn: int = 0,
) -> Script:
    return Script(start, bool(redeals), np.array(given, np.int64), int(stop_after), int(horizon), int(drawn))


def play_script(
    setup: Setup,
    seed: int,
    numbers: Ints,
    tables: Collection[str],
    script: Script,
    *,
    keeps_ends: bool = False,
    profiles: Any = None,
    networks: Any = NO_NETWORKS,
    lineups: Ints | None = None,
    trace: Trace = NO_TRACE,
    arms: Sequence[tuple[Intervention, ...]] | None = None,
) -> Batch:
    """As `play_batch`, but the script alone says where the games begin."""
    game, count, players = setup.game, len(numbers), setup.players
    if lineups is None:
        (profiles, networks), lineups = pack_bots(setup, setup.bots), np.tile(np.arange(players), (count, 1))
    distinct = {arm: place for place, arm in enumerate(dict.fromkeys(arms or ()))}
    interventions = setup.packed_interventions[None] if arms is None else pack_arms(setup, list(distinct))
    round_rows = count * players * setup.rounds * ("rounds" in tables)
    moves, offers = (count * USUAL_MOVES, count * USUAL_OFFERS) if "moves" in tables else (0, 0)
    script = script._replace(start=_rows(game.state, 0) if script.start is None else _copied(script.start))
    while True:
        batch = Batch(
            seed=int(seed),
            deal_seats=not setup.fixed_seats,
            log_moves="moves" in tables,
            numbers=np.array(numbers, np.int64),
            lineups=np.array(lineups, np.int64, order="C"),
            script=script,
            arms=np.zeros(count, np.int64) if arms is None else np.array([distinct[arm] for arm in arms], np.int64),
            interventions=interventions,
            outcomes=np.zeros((count, interventions.shape[1]), record_dtype(Outcome)),
            ends=_rows(game.state, count * keeps_ends),
            outlooks=np.full(count, np.nan),
            scores=np.zeros((count, players), np.int64),
            tie_breaks=np.zeros((count, players), np.int64),
            plans=np.zeros((count, players, 2), np.int64),
            games=_rows(game.game_row, count * ("games" in tables)),
            seats=_rows(game.seat_row, count * players * ("seats" in tables)),
            round_keys=_rows(RoundKey, round_rows),
            rounds=_rows(game.round_row, round_rows),
            items=_rows(game.item_row, count * game.max_items * ("items" in tables)),
            item_counts=np.zeros(count, np.int64),
            moves=_rows(MoveRow, moves),
            offers=np.zeros(offers, np.int64),
            begins=np.zeros((count + 1, DECISIONS + 1), np.int64),
            trunk_ends=np.zeros(DECISIONS + 1, np.int64),
            totals=np.zeros(DECISIONS + 1, np.int64),
        )
        play(setup, profiles, networks, trace, batch)
        if batch.totals[MOVES_WRITTEN] <= moves and batch.totals[OFFERS_WRITTEN] <= offers:
            return batch
        moves, offers = batch.totals[MOVES_WRITTEN], batch.totals[OFFERS_WRITTEN]


def play_batch(setup: Setup, seed: int, numbers: Ints, tables: Collection[str] = (), **bots: Any) -> Batch:
    """Play the numbered games. `profiles`, `networks` and `lineups` that index them stand in for the setup's bots.

    `arms` gives each game interventions of its own. Arms of one game that stand in a row share the moves before theirs
    apply, most of all if the earliest comes first.
    """
    script = new_script(start_states(setup), redeals=bool(setup.start))
    return play_script(setup, seed, numbers, tables, script, **bots)


def play_arms(setups: Sequence[Setup], seed: int, numbers: Ints, tables: Collection[str]) -> list[Batch]:
    """The games of each setup, which differ in their interventions alone."""
    arms = [setup.interventions for setup in setups]
    if len(arms) == 1:
        return [play_batch(setups[0], seed, numbers, tables)]
    batch = play_batch(setups[0], seed, np.repeat(numbers, len(arms)), tables, arms=arms * len(numbers))
    return [_of_arm(batch, place, len(arm)) for place, arm in enumerate(arms)]


def _of_arm(batch: Batch, arm: int, interventions: int) -> Batch:
    own, counts = batch.arms == arm, np.diff(batch.begins, axis=0)
    by_game = ("numbers", "lineups", "arms", "scores", "tie_breaks", "plans", "games", "seats", "item_counts")
    rows = {name: np.repeat(own, len(getattr(batch, name)) // max(1, len(own))) for name in by_game}
    listed = {"round_keys": ROUNDS_WRITTEN, "rounds": ROUNDS_WRITTEN, "items": ITEMS_WRITTEN}
    listed |= {"moves": MOVES_WRITTEN, "offers": OFFERS_WRITTEN}
    rows |= {name: np.repeat(own, counts[:, total]) for name, total in listed.items()}
    fields = {name: getattr(batch, name)[: len(kept)][kept] for name, kept in rows.items()}
    return batch._replace(**fields, outcomes=batch.outcomes[own, :interventions], totals=counts[own].sum(axis=0))


def ranks(batch: Batch) -> Ints:
    """By game and seat. Level seats share the better rank."""
    mine, theirs = batch.scores[:, :, None], batch.scores[:, None, :]
    ahead = (theirs > mine) | ((theirs == mine) & (batch.tie_breaks[:, None, :] > batch.tie_breaks[:, :, None]))
    return 1 + ahead.sum(axis=2)


def wins(batch: Batch) -> Floats:
    """By game and seat. A shared win is split."""
    first = ranks(batch) == 1
    return first / first.sum(axis=1, keepdims=True)


def start_states(setup: Setup) -> Any:
    """As a script takes them. None if the games begin with the deal."""
    return setup.start and np.frombuffer(setup.start.state, record_dtype(setup.game.state))
