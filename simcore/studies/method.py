"""The facts under "Method and limits"."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median

import polars as pl

from simcore.config.origins import assumed_keys
from simcore.runs.setup import Setup
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN
from simcore.studies.parameters import Parameters
from simcore.studies.sections import Section, Table
from simcore.studies.wording import listed
from simcore.text import counted
from simcore.version import VERSION

LISTED_CHANGES = 12
TUNED_PLAYERS = 4


@dataclass
class Played:
    """The games of one setup and seed."""

    game: str
    label: str
    seed: int
    games: int


def untuned(players: int) -> list[str]:
    """A warning, if one is due."""
    text = f"The shipped bots are tuned for {TUNED_PLAYERS} players, so figures for {players} say less about good play."
    return [text] * (players != TUNED_PLAYERS)


def _about(setup: Setup, wanted_players: int | None) -> list[str]:
    title, changes = setup.game.title, list(setup.rule_changes)
    if len(changes) > LISTED_CHANGES:
        changes[LISTED_CHANGES:] = [f"{len(changes) - LISTED_CHANGES} more"]
    rules = f"the default rules but for {listed(changes)}" if changes else "the default rules"
    nearest = f" (it is not for {wanted_players})" if wanted_players not in (None, setup.players) else ""
    assumed = Counter(key.partition(".")[0] for key in assumed_keys(setup.rules))
    places = listed(name if count == 1 else f"{name} ({count})" for name, count in assumed.items())
    return [
        f"{title}: {setup.players} players{nearest}, {setup.bots[0].name} bots and {rules}, unless a result says "
        f"otherwise. {setup.game.caveat(setup.rules) or ''}",
        f"Assumed values in {title}, which no source gives: {places}. "
        f"The command simcore rules {setup.game.name} shows each.",
    ]


def method(study: str, parameters: Parameters, played: Mapping[str, Played], savings: Sequence[float]) -> Section:
    setups = {name: setup for name, setup in parameters.setups.items() if any(p.game == name for p in played.values())}
    runs = (
        pl.DataFrame(
            [(setups[run.game].game.title, run.label, run.seed, run.games) for run in played.values()],
            {"Game": pl.String, "For": pl.String, "Seed": pl.Int64, "Games": pl.Int64},
            orient="row",
        )
        .group_by("Game", "For", maintain_order=True)
        .agg(Seeds=pl.col("Seed").unique().sort().cast(pl.String).str.join(", "), Arms=pl.len(), Games=pl.sum("Games"))
    )
    facts = [
        f"It rests on {counted(int(runs['Games'].sum()), 'game')}, played by simcore {VERSION}.",
        *(fact for setup in setups.values() for fact in _about(setup, parameters.players)),
        *(fact for players in sorted({setup.players for setup in setups.values()}) for fact in untuned(players)),
        "Ranges in brackets are 95% intervals, with the game as the unit. The intervals of one chart are widened so "
        "that they all hold at once.",
        f"The margin is ±{100 * WIN_RATE_MARGIN:g} point of win rate, or ±{SCORE_MARGIN:g} game points. An interval "
        "wholly inside it is fair, one wholly outside matters, and any other is undecided.",
    ]
    if savings:
        facts.append(
            f"Both arms of a comparison play the same deals. Without that, the median comparison would have needed "
            f"{median(savings):.1f} times as many games (from {min(savings):.1f} to {max(savings):.1f})."
        )
    command = parameters.command(study)
    return Section(
        facts,
        [Table("games-played", "The games behind this report.", runs)],
        ["To build it again:"],
        command=command,
        facts={"command": command, "runs": {key: run.games for key, run in played.items()}},
    )
