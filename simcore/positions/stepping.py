"""One game, a decision at a time. Each step is a tiny batch, so it needs nothing compiled but the play loop."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, NamedTuple, Self

import numpy as np

from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import match
from simcore.errors import InputError, suggest
from simcore.games.boards import NO_CARD, UNKNOWN
from simcore.games.views import View
from simcore.kernel.play import OFFERS_WRITTEN, ROUNDS_WRITTEN, Batch
from simcore.kernel.protocol import OVER
from simcore.positions.arranging import checked_boards, checked_deal
from simcore.positions.transcript import Grant, Redeal, Transcript
from simcore.simulation.batch import new_script, play_script
from simcore.simulation.interventions import grant
from simcore.simulation.setup import Setup, StartPosition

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
    """A game that waits for a decision, or is over. Users get a `Position`, which adds advice, a picture and a file."""

    setup: Setup
    transcript: Transcript
    states: Any = ()  # an array of the one state, as the play loop takes it
    legal: tuple[int, ...] = ()
    standings: tuple[tuple[int, int], ...] = ()  # each seat's score and tie-break
    history: tuple[Move, ...] = ()
    scored: tuple[tuple[Any, Any], ...] = ()  # the keys and the rows of `rounds`, for each round so far
    known: int | None = None  # see games.boards; None unless it is followed by hand

    @classmethod
    def follow(cls, setup: Setup, transcript: Transcript, locate: Locate = _unplaced) -> Self:
        """Where the transcript ends."""
        *_, last = cls._along(setup, transcript, locate)
        return last

    def steps(self) -> Iterator[Self]:
        """The start, and the position after each move since."""
        return self._along(self.setup, self.transcript, _unplaced)

    @classmethod
    def _along(cls, setup: Setup, transcript: Transcript, locate: Locate) -> Iterator[Self]:
        if any(event.after > len(transcript.moves) for event in transcript.events):
            raise InputError(f"{locate('events')}: one comes after more moves than there are. Remove it too.")
        origin, batch, known = _opening(setup.bare, transcript, locate)
        node = replace(cls(setup.bare, origin)._reached(batch, known), scored=())
        for made in range(len(transcript.moves) + 1):
            key = f"moves.{made}"
            try:
                node = node.play(transcript.moves[made - 1]) if made else node
                key = "events"
                for event in transcript.events:
                    node = node._after(event) if event.after == made else node
            except InputError as error:
                raise InputError(f"{locate(key)}: {error}") from None
            yield node

    @property
    def state(self) -> Any:
        """The engine's own record, hidden things included. It cannot be written."""
        return self.states[0]

    @property
    def over(self) -> bool:
        return bool(self.state.phase == OVER)

    @property
    def seat(self) -> int | None:
        return None if self.over else int(self.state.to_move) + 1

    @property
    def round(self) -> int:
        return int(self.state.round_number)

    @property
    def turn(self) -> int:
        return int(self.state.turn)

    @property
    def decision(self) -> str | None:
        return None if self.over else self._decision

    @property
    def _decision(self) -> str:
        return list(self.setup.vocabulary.choices)[self.state.decision]

    @property
    def names(self) -> Sequence[str]:
        """Of every choice of the decision at hand, legal or not, by the play loop's numbers."""
        return self.setup.vocabulary.choices[self._decision]

    @property
    def scores(self) -> list[int]:
        return [score for score, _ in self.standings]

    @property
    def winners(self) -> list[int]:
        return [seat for seat, result in enumerate(self.standings, 1) if self.over and result == max(self.standings)]

    @property
    def card_caveat(self) -> str | None:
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
        return self.known is not None and tabletop is not None and self._decision == tabletop.SECRET_DECISION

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
        names, tabletop = self.names, self.setup.game.tabletop
        if self.is_secret and tabletop and self.known is not None:
            moves, any_left = tabletop.secret_choices(self.state, self.setup.packed_rules, self.known)
            return [*(names[move] for move in moves), *[UNKNOWN] * any_left]
        return [*(names[move] for move in self.legal), *[NO_CARD] * self._may_decline]

    @property
    def _may_decline(self) -> bool:
        tabletop = self.setup.game.tabletop
        asked = self.known is not None and tabletop is not None and self._decision == tabletop.CARD_DECISION
        return asked and NO_CARD not in self.names

    def legal_name(self, choice: object) -> str:
        if self.over:
            raise InputError(f"The game is over, so {quoted(choice)} cannot be played.")
        choices = self.choices
        if name := match(choice, choices):
            return name
        where = f"seat {self.seat}'s {self.decision} decision in round {self.round}"
        raise InputError(f"{quoted(choice)} is not a legal choice at {where}. {suggest(choice, choices)}")

    @cached_property
    def view(self) -> View:
        return View(self.setup.game, self.setup.rules, self.setup.packed_rules, self.guessed_seats)

    def label(self, choice: str) -> str:
        """What players call a choice of the decision at hand."""
        return self.view.explain(self.state, self.legal_name(choice))[0]

    def before(self, name: str) -> tuple[Any, int, int | None]:
        """The state in which a legal choice can be given to the play loop, its number, and `known` afterwards."""
        names, tabletop = self.names, self.setup.game.tabletop
        if self.is_secret and tabletop and self.known is not None:
            states, choice = self.states.copy(), None if name == UNKNOWN else names.index(name)
            return states, *tabletop.make_room(states[0], self.setup.packed_rules, self.known, choice)
        if name == NO_CARD and self._may_decline and tabletop:
            states = self.states.copy()
            return states, tabletop.decline(states[0], self.setup.packed_rules), self.known
        return self.states, names.index(name), self.known

    def play(self, *choices: str) -> Self:
        node = self
        for choice in choices:
            if not isinstance(choice, str | Integral):
                raise InputError(f'Choices are names, as in play("pass") or play(*names), not {quoted(choice)}.')
            node = node._played(node.legal_name(choice))
        return node

    def _played(self, name: str) -> Self:
        states, move, known = self.before(name)
        batch = _step(self.setup, new_script(states, given=[move], stop_after=1))
        when = self.round, self.turn, int(self.state.to_move) + 1
        made = Move(*when, self._decision, name, int(batch.moves[0].score), len(self.choices))
        transcript = self.transcript.model_copy(update={"moves": (*self.transcript.moves, name)})
        return self._reached(batch, transcript=transcript, history=(*self.history, made), known=known)

    def granted(self, seat: int, kind: str, item: str) -> Self | None:
        """None if the item cannot be had now."""
        intervention = grant(seat=seat, kind=kind, item=item, round=self.round)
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
        if self.seat in self.guessed_seats:
            raise InputError(
                f"Seat {self.seat} is to move, and it knows its own card. Name that card in place of {UNKNOWN}."
            )

    def _after(self, event: Grant | Redeal) -> Self:
        if isinstance(event, Redeal):
            self.check_playable()
            return self.redealt(event.seed, event.number)
        if self.over or not (later := self.granted(event.seat, event.kind, event.item)):
            raise InputError(f"Seat {event.seat} cannot be granted {event.item} after {event.after} moves.")
        return later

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
            standings=tuple(zip(batch.scores[0].tolist(), batch.tie_breaks[0].tolist(), strict=True)),
            scored=(*self.scored, (batch.round_keys[:written], batch.rounds[:written])) if written else self.scored,
            known=known,
            **changes,
        )


def _step(setup: Setup, script: Any, seed: int = 0, number: int = 0) -> Batch:
    return play_script(setup, seed, np.array([number]), ("moves", "rounds"), script, keeps_ends=True)


def _opening(setup: Setup, transcript: Transcript, locate: Locate) -> tuple[Transcript, Batch, int | None]:
    """The checked transcript without its moves, the batch that ends at its first decision, and `known`."""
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
    return origin, _step(setup, new_script(states, stop_after=0)), known if by_hand else None


def starting_from(setup: Setup, transcript: Transcript) -> Setup:
    """The setup, with every game going on from there. The moves are played under the setup's own rules."""
    try:
        node = Node.follow(setup, transcript)
    except InputError as error:
        raise InputError(f"The start cannot be reached under these rules. {error}") from None
    node.check_playable()
    if node.is_secret:
        raise InputError("Games cannot start at a secret choice that is entered by hand. Start before or after it.")
    return replace(setup, start=StartPosition(transcript.model_dump(mode="json"), node.states.tobytes()))
