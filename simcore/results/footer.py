"""The line under a chart that keeps it true when it is pasted alone: the games, the bots and the rules."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from simcore.errors import InputError
from simcore.results.wording import listed
from simcore.simulation.setup import Setup, caveat_of
from simcore.text import counted

MOST_CHANGES = 4


class Played(NamedTuple):
    """Games that a figure rests on."""

    setup: Setup
    games: int
    seed: int = 0


def played(source: Any) -> list[Played]:
    """Of a run, a comparison, a result, or any list or dict of them."""
    if isinstance(source, Played):
        return [source]
    if hasattr(source, "played"):
        return list(source.played)
    if isinstance(source, Mapping):
        return played(list(source.values()))
    if isinstance(source, list | tuple):
        return [games for part in source for games in played(part)]
    raise InputError(f"Give a run, a comparison or a result, or a list or dict of them, not a {type(source).__name__}.")


def _listed(words: Iterable[object]) -> str:
    return listed(dict.fromkeys(words))


def _changes(heading: str, changes: list[str]) -> str:
    shown = [change.replace("_", " ").replace('"', "") for change in changes[:MOST_CHANGES]]
    more = f", and {len(changes) - MOST_CHANGES} more" if len(changes) > MOST_CHANGES else ""
    return f"{heading}: {'; '.join(shown)}{more}." if changes else ""


def _rules(setups: list[Setup]) -> list[str]:
    """The changes that all games share are given in full. The others are what a chart compares, so it shows them."""
    counts = Counter(change for setup in setups for change in setup.rule_changes)
    varied = (re.split("[ .:]", change)[0] for change, count in counts.items() if count < len(setups))
    return [
        _changes("Changed rules", [change for change, count in counts.items() if count == len(setups)]),
        _changes("Varied", list(dict.fromkeys(varied))),
    ]


def footer(*sources: Any) -> str:
    """Give the runs, comparisons and results behind a chart, singly or in lists or dicts. A game counts once."""
    games: dict[tuple[Setup, int], int] = {}
    for setup, count, seed in played(sources):
        games[setup, seed] = max(count, games.get((setup, seed), 0))
    if not games:
        return ""
    setups = [setup for setup, _ in games]
    titles, players = _listed(setup.game.title for setup in setups), _listed(sorted(setup.players for setup in setups))
    bots = _listed(bot.name for setup in setups for bot in setup.bots)
    start = " from a position" if any(setup.start for setup in setups) else ""
    sentences = [
        f"{titles}, {players} players. {counted(sum(games.values()), 'game')}{start} by {bots} bots.",
        *_rules(setups),
        caveat_of(setups),
    ]
    return " ".join(filter(None, sentences))
