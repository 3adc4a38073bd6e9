from pathlib import Path

import pytest

from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, SIDE_NAMES, SOURCE_NAMES
from simcore.simulation.setup import make_setup
from tests.games.match import Match

DEFAULT_RULES = make_setup("dynasties", bots="random").rules
TYPED_IN = Path(__file__).parents[2] / "fixtures" / "typed-in-dynasties"


class Table(Match):
    """A game with ways to arrange and read it by name. Seats count from 0."""

    def __init__(self, players=4, seed=0, dice=None, **changes):
        if dice:  # each die always shows the same: "points 3"
            faces = [[*face.split(), "1"] for face in dice]
            changes["die_faces"] = [
                {"id": f"d{die}", "die": die, "effect": face[0], "amount": int(face[1])}
                for die, face in enumerate(faces, 1)
            ]
        rules = type(DEFAULT_RULES).model_validate({**DEFAULT_RULES.model_dump(), **changes})
        assert not list(rules.problems())
        super().__init__(make_setup("dynasties", players=players, bots="random", rules=rules), seed)
        self.names, self.players = self.setup.vocabulary, self.state.players[:players]

    def named(self, decision, members):
        return [name for at, name in enumerate(self.names.choices[decision]) if members >> at & 1]

    def set_of(self, decision, names):
        return sum(1 << self.names.choices[decision].index(name) for name in names)

    def hand(self, seat, *cards):
        self.players[seat].hand = self.set_of("card", cards)

    def cards(self, seat):
        return self.named("keep_card", self.players[seat].scoring_cards)

    def give_cards(self, seat, *cards):
        for card in cards:
            assert self.grant(seat, "scoring_card", card)

    def set_goods(self, seat, **goods):
        self.players[seat].goods = [goods.get(colour, 0) for colour in COLOUR_NAMES]

    def goods(self, seat):
        return {name: count for name, count in zip(COLOUR_NAMES, self.players[seat].goods, strict=True) if count}

    def load(self, ship, **goods):
        self.state.ships[ship - 1].goods = [goods.get(colour, 0) for colour in COLOUR_NAMES]

    def cargo(self, ship):
        return self.state.ships[ship - 1].goods.sum()

    def points(self, source):
        return self.players["points"][:, SOURCE_NAMES.index(source)].tolist()

    def presence(self, seat, country):
        return self.players[seat].presence[COUNTRY_NAMES.index(country)]

    def set_presence(self, country, *by_seat):
        self.players["presence"][:, COUNTRY_NAMES.index(country)] = by_seat

    def put(self, seat, *fields):
        """Figures on fields such as prince_spain-1, with no cost, reward or dowry."""
        state, player = self.state, self.players[seat]
        for field in fields:
            side, city = SIDE_NAMES.index(field.split("_")[0]), self.names.choices["child"].index(field.split("_")[1])
            state.occupant[city, side] = seat
            state.vacant[side] &= ~(1 << city)
            state.married |= int(state.occupant[city].min() >= 0) << city
            player.cities |= 1 << city
            player.supply -= 1
            player.presence[state.country[city]] += 1

    def lay_personalities(self, *first):
        names = self.names.choices["personality"]
        order = [*first, *(name for name in names if name not in first)]
        self.state.personality_on[: len(order)] = [names.index(name) for name in order]

    def act(self, action, *choices):
        """The seat to move takes an action with a card that is slipped into its hand."""
        cards = self.rules.with_action[self.names.choices["action"].index(action)]
        card = self.named("card", cards)[0]
        self.state.deck &= ~self.set_of("card", [card])
        self.players[self.state.to_move].hand |= self.set_of("card", [card])
        self.play(action, card, *choices)

    def use(self, personality, *choices):
        self.lay_personalities(personality)
        self.act("personality", personality, *choices)

    def pass_all(self):
        while self.state.stage == tasks.TURNS:
            self.state.discards |= self.players[self.state.to_move].hand
            self.players[self.state.to_move].hand = 0
            self.play("pass", "queue")

    def until(self, decision):
        """Pass, take points, give up singles and play every card, up to a decision or the end of the game."""
        while not self.over and self.decision != decision:
            dull = {"action": "pass", "pass_field": "queue", "bonus_action": "points", "single": self.offered[-1]}
            self.play(dull.get(self.decision, self.offered[0]))

    def end_round(self):
        self.pass_all()
        self.until("action")

    def finish(self):
        self.until(None)


@pytest.fixture
def deal():
    """Deals a game without green cards, so that no test scores one by chance."""
    return lambda players=4, **changes: Table(players, **{"green_cards_dealt": 0, **changes})


@pytest.fixture
def table(deal):
    return deal()


@pytest.fixture
def default_rules():
    return DEFAULT_RULES
