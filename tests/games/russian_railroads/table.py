"""A Match whose positions can be arranged and read in the words of the rules. Seats count from 1."""

from functools import cache

from simcore.games.russian_railroads.rules.terms import COLOURS, LINES, PIECES, SOURCES
from simcore.simulation.setup import make_setup
from tests.games.match import Match
from tests.games.russian_railroads.naive import Board

TURN_STARTS = ("start_bonus", "action", "move_on")


@cache
def railroads(players=4, bots="random", **overrides):
    return make_setup("russian-railroads", players=players, bots=bots, overrides=overrides)


def members(bits, names):
    return {name for place, name in enumerate(names) if bits >> place & 1}


class Table(Match):
    """Without `draft`, it begins at seat 1's first action, and nobody has had a start bonus."""

    def __init__(self, players=4, *, draft=False, number=0, **overrides):
        if not draft:
            overrides["start_bonus_mode"] = "none"
        super().__init__(railroads(players, **overrides), 0, number)
        self.items, self.actions = self.setup.vocabulary.items, self.setup.vocabulary.choices["action"]
        self.seats = range(1, players + 1)

    @property
    def seat(self):
        return int(self.state.to_move) + 1

    @property
    def order(self):
        return sorted(self.seats, key=lambda seat: self.player(seat).place)

    def player(self, seat=1):
        return self.state.players[seat - 1]

    def arrange(self, seat=1, *, locomotives=None, factories=None, industry=None, pieces=None, **rest):
        """A line is given as its markers' spaces, black first. Rewards for what is arranged count as collected."""
        player = self.player(seat)
        for name, value in rest.items():
            if name in LINES:
                player.track[LINES.index(name)] = [*value, *[0] * (len(COLOURS) - len(value))]
            else:
                setattr(player, name, value)
        for line, numbers in (locomotives or {}).items():
            player.locomotives[LINES.index(line)] = [*numbers, 0][:2]
        for number in factories or ():
            assert self.grant(seat - 1, "factory", f"factory_{number}")
        if industry is not None:
            player.markers, player.industry[: len(industry)] = len(industry), industry
        if pieces is not None:
            player.pieces[:] = [pieces.get(piece, 0) for piece in PIECES]
        board = self.board(seat)
        for place, special in enumerate(self.setup.rules.special_spaces):
            player.rewarded |= board.on(special.line, special.colour, special.space, special.needs_locomotive) << place
        return self

    def supply(self, piles, spares=()):
        state = self.state
        state.piles[:], state.spares[:] = 0, 0
        for counts, numbers in ((state.piles, piles), (state.spares, spares)):
            for number in numbers:
                counts[number] += 1
        state.piled, state.spare_count, state.top_tile = len(piles), len(spares), min(piles, default=0)
        return self

    def make_public(self, engineer):
        self.state.public |= 1 << self.actions.index(engineer)
        return self

    def give(self, kind, *items, seat=1):
        for item in items:
            assert self.grant(seat - 1, kind, item), item
        return self

    def play(self, *choices):
        """A payment that is not named is made with workers as far as they go."""
        for place, choice in enumerate(choices):
            super().play(choice)
            while self.decision == "pay" and (place + 1 == len(choices) or choices[place + 1] not in PIECES):
                super().play(self.offered[0])
        return self

    def alone(self, *choices):
        """Play seat 1's turn, after which all rivals pass."""
        self.play(*choices)
        while self.seat != 1 and self.decision == "action":
            self.play("pass")
        return self

    def finish_round(self):
        number = self.state.round_number
        while self.state.round_number == number and not self.over:
            self.play("pass")
        return self

    def skip_to_round(self, number):
        while self.state.round_number < number:
            self.finish_round()
        return self

    def finish(self):
        return self.skip_to_round(self.setup.rounds).finish_round()

    def board(self, seat=1):
        player = self.player(seat)
        return Board(
            track={line: player.track[place].tolist() for place, line in enumerate(LINES)},
            locomotives={line: [n for n in player.locomotives[at].tolist() if n] for at, line in enumerate(LINES)},
            industry=player.industry[: player.markers].tolist(),
            factories=player.factories[: player.factory_count].tolist(),
            doublers=int(player.doublers),
            revalued=bool(player.revalued),
            medal=bool(player.medal),
        )

    def hand(self, seat=1):
        return {piece: int(count) for piece, count in zip(PIECES, self.player(seat).pieces, strict=True) if count}

    def points(self, seat=1):
        return dict(zip(SOURCES, self.player(seat).points.tolist(), strict=True))

    def income(self, seat=1):
        """What the board scores when everyone passes."""
        return int(self.finish_round().player(seat).income)

    def engineers(self, seat=1):
        return {int(name.removeprefix("engineer_")) for name in members(self.player(seat).engineers, self.actions)}

    def end_bonuses(self, seat=1):
        return members(self.player(seat).end_bonuses, self.items["end_bonus"])

    @property
    def row(self):
        return [self.actions[index] for index in self.state.engineer_row if index >= 0]

    @property
    def public_engineers(self):
        return {name for name in members(self.state.public, self.actions) if name.startswith("engineer_")}

    @property
    def end_bonus_pile(self):
        return members(self.state.end_bonus_pile, self.items["end_bonus"])

    @property
    def piles(self):
        return [number for number, count in enumerate(self.state.piles.tolist()) for _ in range(count)]

    @property
    def spares(self):
        return [number for number, count in enumerate(self.state.spares.tolist()) for _ in range(count)]
