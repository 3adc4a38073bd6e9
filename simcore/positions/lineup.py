"""Who plays on from a position: a bot for the advised seat, and the rivals that sit at the table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from simcore.arguments import whole_number
from simcore.bots import EXPERTS, STANDARDS
from simcore.bots.files import bot_names, load_profile
from simcore.bots.profile import Profile
from simcore.errors import InputError
from simcore.simulation.setup import Bot, Setup, make_setup, one_or_more

Rivals = Bot | Sequence[Bot] | Mapping[int, Bot] | None  # one for all, the other seats' in order, or by seat


def seated(setup: Setup, bot: Bot | Sequence[Bot] | None) -> Setup:
    """A position's setup, with bots in its seats."""
    return make_setup(setup.game.name, players=setup.players, bots=bot, fixed_seats=True, rules=setup.rules)


def _judgement(bot: Profile) -> object:
    """What stays the same whatever its name, skill or search."""
    return bot.network.digest if bot.network else bot.plans


def _peer(setup: Setup) -> Profile:
    """A shipped bot of the same kind that learned apart from the setup's. Without one, that same bot."""
    first = setup.bots[0]
    names = EXPERTS if first.network else STANDARDS if first.plans else ()
    peers = (load_profile(setup.game, name) for name in names[1::-1] if name in bot_names(setup.game))
    return next((peer for peer in peers if _judgement(peer) != _judgement(first)), first)


@dataclass(frozen=True)
class Lineup:
    setup: Setup  # with the advising bot in every seat
    rivals: Mapping[int, Profile]

    @classmethod
    def of(cls, setup: Setup, bot: Bot | None, rivals: Rivals, seat: int | None) -> "Lineup":
        """A list of rivals leaves out `seat`. They do not search, since every play-out would then take seconds."""
        seats = range(1, setup.players + 1)
        if not isinstance(rivals, Mapping):
            listed, others = [] if rivals is None else one_or_more(rivals), [each for each in seats if each != seat]
            if len(listed) > 1 and seat is None:
                raise InputError("Several rivals fill the seats around one player's. Give that seat too.")
            if len(listed) not in (0, 1, len(others)):
                raise InputError(f"Give one bot for all rivals, or one for each of the {len(others)}.")
            rivals = dict(zip(others, listed * len(others), strict=False))
        profiles = {}
        for place, rival in rivals.items():
            profile = load_profile(setup.game, rival)
            quick = profile.model_copy(update={"skill": profile.skill.model_copy(update={"search_budget": 0})})
            profiles[whole_number("A rival's seat", place, 1, setup.players)] = quick
        return cls(seated(setup, bot), profiles)

    @cached_property
    def _tables(self) -> dict[tuple[int, ...], Setup]:
        return {(): self.setup}

    def table(self, seat: int | None) -> Setup:
        """On which that seat is the advised one."""
        others = tuple(other for other in self.rivals if other != seat)
        if others not in self._tables:
            bots = (self.rivals[at] if at in others else bot for at, bot in enumerate(self.setup.bots, 1))
            self._tables[others] = replace(self.setup, bots=tuple(bots))
        return self._tables[others]

    def second_opinion(self, bot: Bot | None = None) -> "Lineup":
        """The bot also takes the seats of rivals that are the first bot, whose habits it is there to check."""
        first, second = self.setup.bots[0], _peer(self.setup) if bot is None else bot
        same = [seat for seat, rival in self.rivals.items() if rival.network and _judgement(rival) == _judgement(first)]
        return Lineup(seated(self.setup, second), {at: bot for at, bot in self.rivals.items() if at not in same})

    def in_words(self, seat: int | None) -> str:
        """expert, or expert against novice, standard."""
        names = ", ".join(dict.fromkeys(bot.name for at, bot in self.rivals.items() if at != seat))
        own = self.setup.bots[0].name
        return own if names in ("", own) else f"{own} against {names}"
