"""What a user may change about an article, and what that means for each game."""

import json
import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simcore.arguments import MAX_GAMES, MAX_SEED, checked_jobs, whole_number
from simcore.bots import EXPERT, EXPERTS, STANDARDS
from simcore.config.shape import match
from simcore.defaults import DEFAULT_SEED
from simcore.errors import InputError, unknown
from simcore.games import SHIPPED, get_game
from simcore.reporting.catalog import FEWEST_GAMES, FULL_SIZE
from simcore.simulation.setup import Setup, make_setup
from simcore.storage.files import user_path

Rules = dict[str, Any]  # by the name of their game


@dataclass
class Parameters:
    """Rules, a change or a bot that one shipped game does not know is left to the other."""

    rules: str | Path | None = None
    overrides: Mapping[str, Any] | None = None
    players: int | None = None
    bots: str | Path | None = None
    games: int = FULL_SIZE
    seed: int = DEFAULT_SEED
    jobs: int | None = None

    def __post_init__(self) -> None:
        self.games, self.jobs = whole_number("games", self.games, FEWEST_GAMES, MAX_GAMES), checked_jobs(self.jobs)
        self.seed = whole_number("seed", self.seed, 0, MAX_SEED // 2)  # an article goes on to the next seeds
        if not isinstance(self.bots, str | Path | None):
            raise InputError(f"An article takes one bot for all seats, not {self.bots!r}. It mixes tables by itself.")
        if not isinstance(self.overrides, Mapping | None):
            raise InputError(f"overrides are a dict of rules values by key, not {self.overrides!r}.")

    def setup(self, name: str) -> Setup:
        """A game's main setup. One that cannot seat that many players is studied at its nearest count."""
        game, wanted = get_game(name), self.players
        if name not in SHIPPED:
            bots = None if self.bots == EXPERT else self.bots  # its default, which is an expert if it has one
            return make_setup(name, players=wanted, bots=bots, rules=self.rules, overrides=self.overrides)
        unchanged = dict.fromkeys(SHIPPED)
        _accepting(unchanged, players=wanted)
        players = wanted and min(game.player_counts, key=lambda count: abs(count - wanted))
        bots = self.bots if name in _accepting(unchanged, bots=self.bots) else game.heuristic_bot
        rules = unchanged | _accepting(dict.fromkeys(SHIPPED, self.rules))
        changes = {key: value for key, value in (self.overrides or {}).items() if name in _knowing(rules, key, value)}
        return make_setup(name, players=players, bots=bots, rules=rules[name], overrides=changes)

    def setups(self) -> list[Setup]:
        return [self.setup(name) for name in SHIPPED]

    def values(self, folder: Path) -> dict[str, Any]:
        """For a notebook that runs in `folder`. As JSON values: papermill writes no others as literals."""
        rules, bots = self.rules and str(self.rules), str(self.bots or EXPERT)
        if rules and ((path := user_path(rules)).is_file() or (path / "rules.toml").is_file()):
            rules = str(path)
        if bots not in (*EXPERTS, *STANDARDS) and (path := user_path(bots)).is_file():
            # An article calls the bot by this path, so it is kept short. To another drive there is no relative one.
            bots = os.path.relpath(path, folder.resolve()) if path.anchor == folder.anchor else str(path)
        return json.loads(_json(vars(self) | {"rules": rules, "bots": bots, "overrides": dict(self.overrides or {})}))

    def command(self, article: str) -> str:
        """The command that builds the article. It is published, so an absolute path's folder is left out."""
        words = ["simcore", "report", article]
        for name, value in vars(self).items():
            if name == "overrides":
                words += [word for key in value or () for word in ("--set", f"{key}={_json(value[key])}")]
            elif name != "jobs" and value != getattr(Parameters, name):
                words += [f"--{name}", Path(str(value)).name if os.path.isabs(str(value)) else str(value)]
        return shlex.join(words)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=lambda odd: np.asarray(odd).tolist())


def _knowing(rules: Rules, key: str, value: Any) -> Rules:
    """The games that a change is for. Only where both have its table is it tried alone: it may need other changes."""
    fields = {name: set(get_game(name).schema.model_fields) - {"origins"} for name in rules}
    if not (knowing := {name: rules[name] for name in rules if match(str(key).split(".")[0], fields[name])}):
        raise unknown("rules key", key, sorted(set().union(*fields.values())))
    return knowing if len(knowing) == 1 else _accepting(knowing, overrides={key: value})


def _accepting(rules: Rules, **arguments: Any) -> Rules:
    """The games that can be set up as asked. If none can, each says why."""
    accepting, refusals = dict(rules), dict[str, list[str]]()
    for name in rules:
        try:
            make_setup(name, rules=rules[name], **arguments)
        except InputError as error:
            refusals.setdefault(str(error), []).append(get_game(name).title)
            del accepting[name]
    if not accepting:
        raise InputError("\n".join(f"For {' and '.join(titles)}: {why}" for why, titles in refusals.items()))
    return accepting
