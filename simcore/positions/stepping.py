"""One game, a decision at a time. Each step is a tiny batch, so it needs nothing compiled but the play loop."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import match
from simcore.errors import InputError, suggest
from simcore.games.boards import UNKNOWN
from simcore.kernel.play import OFFERS_WRITTEN, ROUNDS_WRITTEN, Batch
from simcore.kernel.protocol import OVER
from simcore.positions.arranging import checked_boards, checked_deal
from simcore.positions.transcript import Grant, Redeal, Transcript
from simcore.simulation.batch import new_script, play_script
from simcore.simulation.interventions import grant
from simcore.simulation.setup import Root, Setup

Locate = Callable[[str], Place]  # where a dotted key was given


class Move(NamedTuple):
    round: int
    turn: int
    seat: int
    decision: str
    choice: str
    score: int  # the mover's, after the move
    offered: int  # how many choices there were


def _unplaced(key: str) -> Place:
    return Place(column=key)


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A game that waits for a decision, or is over."""

    setup: Setup
    transcript: Transcript
    states: Any = ()  # an array of the one state, as the play loop takes it
    legal: tuple[int, ...] = ()
    scores: tuple[int, ...] = ()
    tie_breaks: tuple[int, ...] = ()
    history: tuple[Move, ...] = ()
    scored: tuple[tuple[Any, Any], ...] = ()  # the keys and the rows of `rounds`, for each round so far
    known: int | None = None  # see games.boards; None unless it is followed by hand

    @property
    def state(self) -> Any:
        return self.states[0]

    @property
    def over(self) -> bool:
        return bool(self.state.phase == OVER)

    @property
    def decision(self) -> str:
        return list(self.setup.vocabulary.choices)[self.state.decision]

    @property
    def caveat(self) -> str | None:
        """What cards that nobody has named leave in doubt."""
        if not self.over:
            return "Some of these cards may be gone from the real pile." if self.is_secret else None
        if seats := ", ".join(map(str, self.guessed_seats)):
            return f"The final scores are a guess: the cards of seat {seats} are {UNKNOWN}. Name them in the file."
        return None

    @property
    def is_secret(self) -> bool:
        """Whether the true choices are known only to the player at the real table."""
        tabletop = self.setup.game.tabletop
        return self.known is not None and tabletop is not None and self.decision == tabletop.SECRET_DECISION

    @property
    def guessed_seats(self) -> list[int]:
        """Those that hold an `unknown` card."""
        if self.known is None or not (tabletop := self.setup.game.tabletop):
            return []
        return [seat + 1 for seat in tabletop.guessed_seats(self.state, self.setup.packed_rules, self.known)]

    @property
    def choices(self) -> list[str]:
        if self.over:
            return []
        names, tabletop = self.setup.vocabulary.choices[self.decision], self.setup.game.tabletop
        if self.is_secret and tabletop and self.known is not None:
            moves, any_left = tabletop.secret_choices(self.state, self.setup.packed_rules, self.known)
            return [*(names[move] for move in moves), *[UNKNOWN] * any_left]
        return [names[move] for move in self.legal]

    def legal_name(self, choice: object) -> str:
        if self.over:
            raise InputError(f"The game is over, so {quoted(choice)} cannot be played.")
        choices = self.choices
        if name := match(choice, choices):
            return name
        where = f"seat {self.state.to_move + 1}'s {self.decision} decision in round {self.state.round_number}"
        raise InputError(f"{quoted(choice)} is not a legal choice at {where}. {suggest(choice, choices)}")

    def before(self, name: str) -> tuple[Any, int, int | None]:
        """The state in which a legal choice can be given to the play loop, its number, and `known` afterwards."""
        names, tabletop = self.setup.vocabulary.choices[self.decision], self.setup.game.tabletop
        if self.is_secret and tabletop and self.known is not None:
            states, choice = self.states.copy(), None if name == UNKNOWN else names.index(name)
            return states, *tabletop.make_room(states[0], self.setup.packed_rules, self.known, choice)
        return self.states, names.index(name), self.known

    def play(self, choice: object) -> Self:
        name, state = self.legal_name(choice), self.state
        states, move, known = self.before(name)
        batch = _step(self.setup, new_script(states, given=[move], stop_after=1))
        when = int(state.round_number), int(state.turn), int(state.to_move) + 1
        made = Move(*when, self.decision, name, int(batch.moves[0].score), len(self.choices))
        transcript = self.transcript.model_copy(update={"moves": (*self.transcript.moves, name)})
        return self._reached(batch, transcript=transcript, history=(*self.history, made), known=known)

    def granted(self, seat: int, kind: str, item: str) -> Self | None:
        """None if the item cannot be had now."""
        intervention = grant(seat=seat, kind=kind, item=item, round=int(self.state.round_number))
        batch = _step(replace(self.setup, interventions=(intervention,)), new_script(self.states, stop_after=0))
        event = Grant(after=len(self.history), seat=seat, kind=kind, item=item)
        return (
            self._reached(batch, transcript=self._with(event), known=self.known) if batch.outcomes[0, 0].times else None
        )

    def redealt(self, seed: int, number: int) -> Self:
        """As game `number` of a run from here begins."""
        batch = _step(self.setup, new_script(self.states, redeals=True, stop_after=0), seed, number)
        event = Redeal(after=len(self.history), seed=seed, number=number)
        return self._reached(batch, transcript=self._with(event), known=None)

    def check_playable(self) -> None:
        """That games can be played on from here, in which the mover sees its own cards."""
        if self.over:
            raise InputError("The game is over, so there is nothing to play on from.")
        if (seat := int(self.state.to_move) + 1) in self.guessed_seats:
            raise InputError(
                f"Seat {seat} is to move, and it knows its own card. Name that card in place of {UNKNOWN}."
            )

    def _with(self, event: Grant | Redeal) -> Transcript:
        return self.transcript.model_copy(update={"events": (*self.transcript.events, event)})

    def _reached(self, batch: Batch, known: int | None, **changes: Any) -> Self:
        if known is not None and (tabletop := self.setup.game.tabletop):
            tabletop.forget(batch.ends[0], self.setup.packed_rules, known)
        batch.ends.flags.writeable = False
        written, made = batch.totals[ROUNDS_WRITTEN], len(batch.script.given)
        return replace(
            self,
            states=batch.ends,
            legal=tuple(batch.offers[batch.moves[0].offered * made : batch.totals[OFFERS_WRITTEN]].tolist()),
            scores=tuple(batch.scores[0].tolist()),
            tie_breaks=tuple(batch.tie_breaks[0].tolist()),
            scored=(*self.scored, (batch.round_keys[:written], batch.rounds[:written])) if written else self.scored,
            known=known,
            **changes,
        )


def _step(setup: Setup, script: Any, seed: int = 0, number: int = 0) -> Batch:
    return play_script(setup, seed, np.array([number]), ("moves", "rounds"), script, keeps_ends=True)


def _opening(setup: Setup, transcript: Transcript, locate: Locate) -> Node:
    game, mistakes, known = setup.game, Mistakes(), 0
    deal, boards, by_hand = transcript.deal, transcript.boards, transcript.by_hand or bool(transcript.boards)

    def refuse(key: str, message: str) -> None:
        mistakes.add(locate(key), message)

    if by_hand and not game.tabletop:
        refuse("boards" if boards else "by_hand", f"a game of {game.title} cannot be entered by hand.")
    elif deal and boards:
        refuse("deal", "typed-in boards hold their own deal. Give it there.")
    elif deal:
        deal = checked_deal(setup, deal, refuse)
    elif boards:
        boards = checked_boards(setup, boards, refuse)
    mistakes.refuse()
    states = _step(setup, new_script(stop_after=0), transcript.seed, transcript.number).ends
    if deal and game.dealer:
        known = game.dealer.fix_deal(states[0], setup.rules, setup.packed_rules, deal)
    if boards and game.tabletop:
        known = game.tabletop.lay_out(
            states[0],
            setup.rules,
            setup.packed_rules,
            boards,
            lambda key, rule: refuse(f"boards.{key}".strip("."), rule),
        )
    mistakes.refuse()
    origin = transcript.model_copy(
        update={"deal": deal, "boards": boards, "by_hand": by_hand, "moves": (), "events": ()}
    )
    batch = _step(setup, new_script(states, stop_after=0))
    return replace(Node(setup, origin)._reached(batch, known if by_hand else None), scored=())


def _after_event(node: Node, event: Grant | Redeal) -> Node:
    if isinstance(event, Redeal):
        node.check_playable()
        return node.redealt(event.seed, event.number)
    if node.over or not (later := node.granted(event.seat, event.kind, event.item)):
        raise InputError(f"Seat {event.seat} cannot be granted {event.item} after {event.after} moves.")
    return later


def nodes(setup: Setup, transcript: Transcript, locate: Locate = _unplaced) -> Iterator[Node]:
    """After no move, after one, and so on."""
    if any(event.after > len(transcript.moves) for event in transcript.events):
        raise InputError(f"{locate('events')}: one comes after more moves than there are. Remove it too.")
    node = _opening(setup.bare, transcript, locate)
    for made in range(len(transcript.moves) + 1):
        key = f"moves.{made}"
        try:
            node = node.play(transcript.moves[made - 1]) if made else node
            key = "events"
            for event in transcript.events:
                node = _after_event(node, event) if event.after == made else node
        except InputError as error:
            raise InputError(f"{locate(key)}: {error}") from None
        yield node


def follow(setup: Setup, transcript: Transcript, locate: Locate = _unplaced) -> Node:
    for node in nodes(setup, transcript, locate):  # noqa: B007
        pass
    return node


def start_of(setup: Setup) -> Node:
    """Where the games of a setup with a `start` begin."""
    assert setup.start
    return follow(setup, Transcript.model_validate(setup.start.transcript))


def starting_from(setup: Setup, transcript: Transcript) -> Setup:
    """The setup, with every game going on from there. The moves are played under the setup's own rules."""
    try:
        node = follow(setup, transcript)
    except InputError as error:
        raise InputError(f"The start cannot be reached under these rules. {error}") from None
    node.check_playable()
    if node.is_secret:
        raise InputError("Games cannot start at a secret choice that is entered by hand. Start before or after it.")
    return replace(setup, start=Root(transcript.model_dump(mode="json"), node.states.tobytes()))
