"""The games that the page offers. A request picks from these lists, and so never names a file."""

from collections.abc import Sequence
from secrets import randbelow
from typing import Any

from simcore.bots.files import bot_names, load_profile
from simcore.config.load import variants
from simcore.errors import unknown
from simcore.positions.position import new_game
from simcore.simulation.setup import Setup, game_rules, make_setup
from simcore.web.match import Match
from simcore.web.table_form import Form, TableForm

DEFAULT_RULES, GIVEN_RULES, ANY_SEAT, FROM_THE_START = "default", "command line", "any", "start"


def _picked(form: Form, key: str, among: Sequence[Any], default: Any = None) -> Any:
    named = {str(option): option for option in among}
    if key in form and form[key] not in named:
        raise unknown(f"choice of {key.replace('_', ' ')}", form[key][:80], named)
    return named[form[key]] if key in form else among[0] if default is None else default


class Lobby:
    """`setup`, `rivals` and `seat` are what the command line asked for, and come preselected."""

    def __init__(self, setup: Setup, rivals: Sequence[str] = (), seat: int | None = None, seed: int | None = None):
        self.setup, self.game, self.seat, self.seed = setup, setup.game, seat, seed
        self.preselected = [load_profile(self.game, name) for name in rivals or [self.game.default_bot]]
        self.bots = {bot.name: bot for bot in self.preselected}
        self.bots |= {name: load_profile(self.game, name) for name in bot_names(self.game) if name not in self.bots}
        given = {GIVEN_RULES: "The rules given on the command line"} if setup.rules != game_rules(self.game) else {}
        self.rule_sets = given | {DEFAULT_RULES: "The default rules"} | variants(self.game.folder)

    def _setup(self, form: Form) -> Setup:
        players = _picked(form, "players", self.game.player_counts, self.setup.players)
        name = _picked(form, "rules", list(self.rule_sets))
        rules = {GIVEN_RULES: self.setup.rules, DEFAULT_RULES: None}.get(name, name)
        return make_setup(self.game.name, players=players, bots="random", rules=rules)

    def _rivals(self, players: int) -> dict[str, str]:
        return {f"rival_{at + 1}": self.preselected[at % len(self.preselected)].name for at in range(players - 1)}

    def _seed(self) -> int:
        return randbelow(2**53) if self.seed is None else self.seed

    def _table(self, setup: Setup, form: Form) -> TableForm | None:
        if not (form.get("by_hand") and self.game.tabletop):
            return None
        joined = _picked(form, "joined", [FROM_THE_START, *range(2, setup.rounds + 1)])
        return TableForm(setup, None if joined == FROM_THE_START else joined, self._seed())

    def fields(self, form: Form) -> dict[str, Any]:
        """What the form shows, given what has been filled in so far."""
        setup = self._setup(form)
        rivals = self._rivals(setup.players)
        chosen = {"players": str(setup.players), "seat": str(self.seat or ANY_SEAT), **rivals, **form}
        if chosen.get("joined", "") not in map(str, range(setup.rounds + 1)):  # fewer players may play fewer rounds
            chosen["joined"] = FROM_THE_START
        table = self._table(setup, chosen)
        return {"lobby": self, "setup": setup, "rivals": list(rivals), "table": table, "chosen": chosen}

    def start(self, form: Form) -> Match:
        setup = self._setup(form)
        seats = list(range(1, setup.players + 1))
        seat = _picked(form, "seat", [ANY_SEAT, *seats], self.seat if self.seat in seats else None)
        if table := self._table(setup, form):
            return Match.start(table.position(form), 1 if seat == ANY_SEAT else seat, [])
        bots = [self.bots[_picked(form, key, list(self.bots), bot)] for key, bot in self._rivals(setup.players).items()]
        position = new_game(self.game.name, setup.players, self._seed(), rules=setup.rules)
        return Match.start(position, seats[randbelow(len(seats))] if seat == ANY_SEAT else seat, bots)
