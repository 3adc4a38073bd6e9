"""What a user may change about an article, and what that means for each game."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_GAMES, MAX_JOBS, MAX_SEED, whole_number
from simcore.bots import EXPERT
from simcore.config.schema import RuleSet
from simcore.config.shape import match
from simcore.defaults import DEFAULT_SEED
from simcore.errors import InputError, unknown
from simcore.games import SHIPPED, get_game
from simcore.reporting.catalog import FULL_SIZE
from simcore.simulation.setup import Setup, make_setup

FEWEST_GAMES = 20


@dataclass(frozen=True)
class Parameters:
    rules: str | None = None
    overrides: Mapping[str, Any] = field(default_factory=dict)
    players: int | None = None
    bots: str = EXPERT
    games: int = FULL_SIZE
    seed: int = DEFAULT_SEED
    jobs: int | None = None

    @cached_property
    def setups(self) -> dict[str, Setup]:
        """The main setup of each game. Rules, a change or a bot that one game does not know is left to the other."""
        whole_number("games", self.games, FEWEST_GAMES, MAX_GAMES)
        whole_number("seed", self.seed, 0, MAX_SEED // 2)  # an article goes on to the next seeds
        whole_number("jobs", 1 if self.jobs is None else self.jobs, 1, MAX_JOBS)
        rules, bots = self._rules(), self._bots()
        return {
            name: make_setup(name, players=players, bots=bots.get(name), rules=rules[name])
            for name, players in self._players().items()
        }

    def _players(self) -> dict[str, int]:
        """A game that cannot seat that many is studied at its nearest count."""
        games = [get_game(name) for name in SHIPPED]
        if (wanted := self.players) is None:
            return {game.name: game.default_players for game in games}
        if not any(wanted in game.player_counts for game in games):
            ranges = (f"{game.title} is for {min(game.player_counts)} to {max(game.player_counts)}" for game in games)
            raise InputError(f"No game is for {wanted!r} players: {', and '.join(ranges)}.")
        return {game.name: min(game.player_counts, key=lambda count: abs(count - wanted)) for game in games}

    def _bots(self) -> dict[str, str]:
        if not isinstance(self.bots, str):
            raise InputError(f"An article takes one bot for all seats, not {self.bots!r}. It mixes tables by itself.")
        return dict.fromkeys(_accepted({name: {"bots": self.bots} for name in SHIPPED}), self.bots)

    def _rules(self) -> dict[str, RuleSet]:
        owners = _accepted({name: {"rules": self.rules} for name in SHIPPED})
        sources = {name: self.rules if name in owners else None for name in SHIPPED}
        fields = {name: set(get_game(name).schema.model_fields) - {"origins"} for name in SHIPPED}
        changes: dict[str, dict[str, Any]] = {name: {} for name in SHIPPED}
        for key, value in self.overrides.items():
            knowing = [name for name in SHIPPED if match(key.split(".")[0], fields[name])]
            if not knowing:
                raise unknown("rules key", key, sorted(set().union(*fields.values())))
            if len(knowing) > 1:
                knowing = _accepted({name: {"rules": sources[name], "overrides": {key: value}} for name in knowing})
            for name in knowing:
                changes[name][key] = value
        return {name: make_setup(name, rules=sources[name], overrides=changes[name]).rules for name in SHIPPED}

    def command(self, article: str) -> str:
        """The command that builds the article. It is published, so a file's folder is left out."""
        words = ["simcore", "report", article]
        words += ["--rules", _published(self.rules)] if self.rules else []
        for key, value in self.overrides.items():
            words += ["--set", f"{key}={json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"]
        words += ["--players", str(self.players)] if self.players else []
        words += ["--bots", _published(self.bots)] if self.bots != EXPERT else []
        words += ["--games", str(self.games)] if self.games != FULL_SIZE else []
        words += ["--seed", str(self.seed)] if self.seed != DEFAULT_SEED else []
        return shlex.join(words)


def _published(source: str) -> str:
    return Path(source).name if Path(source).is_absolute() else str(source)


def _accepted(requests: Mapping[str, Mapping[str, Any]]) -> list[str]:
    """The games that can be set up as asked. If none can, each says why."""
    refusals = {}
    for name, arguments in requests.items():
        try:
            make_setup(name, **arguments)
        except InputError as error:
            refusals[name] = str(error)
    if len(refusals) < len(requests):
        return [name for name in requests if name not in refusals]
    if len(set(refusals.values())) == 1:
        raise InputError(refusals.popitem()[1])
    raise InputError("\n".join(f"For {get_game(name).title}: {message}" for name, message in refusals.items()))
