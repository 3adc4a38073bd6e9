"""Everything that changes during a game. A "set" is kept as the bits of an int."""

from typing import Annotated

from simcore.games.russian_railroads.rules.rulebook import Effect, GrantedEffect
from simcore.games.russian_railroads.rules.terms import (
    COLOUR_COUNT,
    LINE_COUNT,
    MAX_ACTIONS,
    MAX_CARDS,
    MAX_GAPS,
    MAX_ITEMS,
    MAX_PLAYERS,
    MAX_REMOVED,
    MAX_ROUNDS,
    MAX_SPECIALS,
    MAX_TILE,
    PIECES,
    SLOTS,
    SOURCES,
)
from simcore.kernel.protocol import GameState, ItemRow
from simcore.kernel.records import Ints

DRAFT, PLACING, MOVING_ON = range(3)


class Player:
    track: Annotated[Ints, (LINE_COUNT, COLOUR_COUNT)]  # the marker's space; 0 if it is not on the line
    locomotives: Annotated[Ints, (LINE_COUNT, SLOTS)]  # 0 is an empty slot
    doublers: int
    revalued: int
    medal: int
    rewarded: int  # the set of special spaces met
    markers: int
    industry: Annotated[Ints, 2]  # the first marker is always ahead
    factory_count: int
    factories: Annotated[Ints, MAX_GAPS]

    pieces: Annotated[Ints, len(PIECES)]  # in hand
    extra_workers: int
    black_workers: int
    place: int  # in this round's turn order, from 0
    passed: int
    repeatable: int  # the set of actions taken this round that a repeat may name
    black_worker_on: int  # the set of actions where a black worker has given its step this round

    engineers: int  # a set of actions
    engineer_count: int
    top_engineer: int
    tokens: int  # the set placed
    end_bonuses: int  # a secret set
    start_bonus: int
    looks: int  # a set: for each look through the end-bonus pile, how many cards had been kept by then

    score: int
    income: int
    points: Annotated[Ints, len(SOURCES)]
    factory_items: Annotated[Ints, MAX_GAPS]  # each factory's row in the ledger


class Turn:
    """What the player to move has begun."""

    action: int
    unpaid: int
    last_piece: int
    black_worker_paid: int
    required: int  # a bag of effects that must be done in full
    optional: int  # a bag of those that may lapse
    locomotive: int  # the number in hand
    locomotive_is_extra: int
    extra_locomotives: int
    factory: int  # the number in hand, when all gaps are full
    repeats: int
    must_repeat: int
    tokens: int
    cards: int
    end_bonuses: int
    choices: int  # the set on offer, for every decision but `action` and `move_on`
    tally_count: int
    offer_count: int


class Offer:
    """An `or` that waits for its decision. Points will go to `source` and to the ledger row."""

    options: int  # a set
    required: int
    source: int
    ledger_row: int


class Tally:
    """Points for the engineers' numbers or the locomotives. They are paid last in the turn, when they are most."""

    engineer_points: int
    locomotive_points: int
    source: int
    ledger_row: int


class State(GameState):
    stage: int
    now: Turn
    players: Annotated[list[Player], MAX_PLAYERS]
    order: Annotated[Ints, MAX_PLAYERS]
    passes: int

    taken: int  # the set of actions that are full
    visited: int  # and of those that hold a piece
    public: int  # the set of spaces and engineers that are anyone's this round
    for_hire: int
    claims: Annotated[Ints, 2]  # who took first and second place
    claim_pieces: Annotated[Ints, 2]
    moved_on: int
    # A grant interrupts a decision, which is then asked again.
    interrupted_seat: int
    interrupted_decision: int

    piles: Annotated[Ints, MAX_TILE + 1]  # tiles left, by number
    piled: int
    top_tile: int  # 0 when the piles are empty
    spares: Annotated[Ints, MAX_TILE + 1]  # the factories beside the piles
    spare_count: int
    cards: int  # the set of ? cards left
    start_bonuses: int
    bonus_deal: Annotated[Ints, MAX_CARDS]
    end_bonus_pile: int
    removed_cards: Annotated[Ints, MAX_REMOVED]
    pick_count: int
    picks: Annotated[Ints, MAX_CARDS]  # the ledger rows of the end-bonus cards kept

    hired: int  # a set of actions
    engineer_row: Annotated[Ints, MAX_ROUNDS]  # by the round of hire
    dealt_row: Annotated[Ints, MAX_ROUNDS]
    engineer_items: Annotated[Ints, MAX_ACTIONS]
    tallies: Annotated[list[Tally], 2 * MAX_GAPS + 1]  # from each marker in each gap, and from a grant
    offers: Annotated[list[Offer], MAX_SPECIALS + 2]  # each is decided at once, but a move can set off several
    counted: Effect  # room to work out what the rates of an effect come to; left as zeros
    granted: GrantedEffect  # the last one

    item_count: int
    ledger: Annotated[list[ItemRow], MAX_ITEMS + 1]  # the last row takes what would not fit
