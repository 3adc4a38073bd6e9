"""One game, stepped from Python by the names of its choices. For tests and for looking into a position."""

from typing import Any

import numpy as np

from simcore.errors import unknown
from simcore.kernel.protocol import MAX_MOVES, OVER, ROUND_SCORED
from simcore.kernel.records import new_record
from simcore.kernel.streams import CHANCE, stream
from simcore.simulation.setup import Setup


class Match:
    """It is dealt as game `number` of a run with this seed. `state` may be read, and arranged between turns."""

    def __init__(self, setup: Setup, seed: int = 0, number: int = 0) -> None:
        self.setup, self.engine, self.rules = setup, setup.game.engine, setup.packed_rules
        self.state: Any = new_record(setup.game.state)
        self.engine.set_up(self.state, self.rules, stream(stream(seed, number), CHANCE))

    @property
    def over(self) -> bool:
        return bool(self.state.phase == OVER)

    @property
    def decision(self) -> str:
        return list(self.setup.vocabulary.choices)[self.state.decision]

    @property
    def offered(self) -> list[str]:
        moves = np.zeros(MAX_MOVES, np.int64)
        names = self.setup.vocabulary.choices[self.decision]
        return [names[move] for move in moves[: self.engine.list_moves(self.state, self.rules, moves)]]

    def play(self, *choices: str) -> None:
        for choice in choices:
            if choice not in self.offered:
                raise unknown(f"or illegal {self.decision} choice", choice, self.offered)
            self.engine.apply_move(self.state, self.rules, self.setup.vocabulary.choices[self.decision].index(choice))
            while self.state.phase == ROUND_SCORED:
                self.engine.next_round(self.state, self.rules)

    def grant(self, seat: int, kind: str, item: str) -> bool:
        """`seat` counts from 0, as in `state`."""
        items = self.setup.vocabulary.items
        return self.engine.grant(self.state, self.rules, seat, list(items).index(kind), items[kind].index(item))

    def grant_effect(self, seat: int, text: str) -> bool:
        language = self.setup.vocabulary.language
        language.pack(effect := new_record(language.layout), text)
        return self.engine.grant_effect(self.state, self.rules, seat, effect)
