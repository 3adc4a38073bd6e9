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
    people: str = ""  # the name of their sheet, if no bots played
    caveat: str = ""  # of people's games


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


def _distinct(words: Iterable[object]) -> str:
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


def caveat(source: Any) -> str | None:
    """What must be said beside any figure from it."""
    games = played(source)
    sentences = [caveat_of([each.setup for each in games if not each.people]), *(each.caveat for each in games)]
    return " ".join(filter(None, dict.fromkeys(sentences))) or None


def footer(*sources: Any) -> str:
    """Give the runs, comparisons and results behind a chart, singly or in lists or dicts. A game counts once."""
    if not (everything := played(sources)):
        return ""
    setups = [each.setup for each in everything]
    titles, players = (
        _distinct(setup.game.title for setup in setups),
        _distinct(sorted(setup.players for setup in setups)),
    )
    games: dict[tuple[Setup, int, str], int] = {}
    for setup, count, seed, people, _ in everything:
        games[setup, seed, people] = max(count, games.get((setup, seed, people), 0))
    who = [
        f"{counted(count, 'game')} by people ({people}, {setup.players} players)"
        for (setup, _, people), count in games.items()
        if people
    ]
    if simulated := {key: count for key, count in games.items() if not key[2]}:
        bots = _distinct(bot.name for setup, _, _ in simulated for bot in setup.bots)
        start = " from a position" if any(setup.start for setup in setups) else ""
        who.append(f"{counted(sum(simulated.values()), 'game')}{start} by {bots} bots")
    return " ".join(
        filter(None, [f"{titles}, {players} players. {'; '.join(who)}.", *_rules(setups), caveat(everything)])
    )
