"""The end of every appendix: what was played, and how to read the figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simcore.reporting import markup
from simcore.reporting.page import Block
from simcore.results.wording import listed
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN
from simcore.text import counted
from simcore.version import VERSION

LISTED_CHANGES = 12


def facts(blocks: Sequence[Block], kind: str) -> list[Mapping[str, Any]]:
    return [block.facts for block in blocks if block.kind == kind]


def setups(blocks: Sequence[Block]) -> dict[str, Mapping[str, Any]]:
    return {setup["game"]: setup for setup in facts(blocks, "setup")}


def games_played(blocks: Sequence[Block]) -> dict[str, int]:
    """By setup and seed. A shorter run of the same games adds none."""
    return {run["key"]: run["games"] for run in sorted(facts(blocks, "games"), key=lambda run: run["games"])}


def rules_note(setup: Mapping[str, Any]) -> str:
    """In Markdown: what a reader must know of the rules before any figure."""
    changes = [markup.code(change) for change in setup["changes"]]
    if len(changes) > LISTED_CHANGES:
        changes[LISTED_CHANGES:] = [f"{len(changes) - LISTED_CHANGES} more"]
    changed = f"Played under changed rules: {listed(changes)}. " * bool(changes)
    return (changed + markup.escape(setup["caveat"] or "")).strip()


def _points(blocks: Sequence[Block]) -> Iterator[str]:
    bots = listed(dict.fromkeys(bot for run in facts(blocks, "games") for bot in run["bots"]))
    games = counted(sum(games_played(blocks).values()), "game")
    yield markup.escape(f"simcore {VERSION} played {games}, not counting play-outs of single positions. Bots: {bots}.")
    for title, setup in setups(blocks).items():
        rules = rules_note(setup) or "The rules are the default."
        yield f"{markup.escape(title)} has {setup['players']} players unless a result says otherwise. {rules}"
        if assumed := listed(map(markup.code, setup["assumed"])) * bool(setup["assumed"]):
            command = markup.code(f"simcore rules {setup['name']}")
            yield f"No source gives some values of {assumed}, so they are assumed. {command} shows each."
    if lengths := sorted({training["games"] for training in facts(blocks, "training")}):
        lengths_text = listed((f"{games:,}" for games in lengths), "or")
        yield f"A retrained bot had {lengths_text} more games of training, from one seed. So had any baseline."
    yield "Bars and brackets are 95% intervals, with the game as the unit. They hold for these bots, not for people."
    yield (
        f"Unless a result names another, the margin is ±{100 * WIN_RATE_MARGIN:g} percentage point of win rate, or "
        f"±{SCORE_MARGIN:g} VP. An interval wholly inside it is fair, one wholly outside matters, and any other is "
        "undecided."
    )


def method(blocks: Sequence[Block], command: str) -> list[str]:
    points = "\n".join(f"- {point}" for point in _points(blocks))
    return ["## Method", points, "To build this article again:", markup.code_block(command)]
