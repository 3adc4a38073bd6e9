"""How well the bots play against other bots: the ladder, attempts to exploit them, and search."""

import time
from dataclasses import replace
from itertools import pairwise, permutations

import numpy as np
import polars as pl

from simcore.bots import DEFAULT_BOT
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.experiments.ladder import Ladder, against_field
from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.batch import play_batch
from simcore.runs.engine import engine_stamp
from simcore.runs.run import Run
from simcore.runs.setup import Setup
from simcore.stats.rates import win_rates
from simcore.stats.verdicts import FEWEST_GAMES
from simcore.studies import progress
from simcore.studies.arms import setup_key, store_folder
from simcore.studies.catalog import DYNASTIES, RAILROADS, SECOND_TUNING
from simcore.studies.estimates import average, effect, outcomes, row_of
from simcore.studies.lab import Lab
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import Row, listed, number, percent, points, rate
from simcore.training.tune import FEWEST_GAMES as FEWEST_TUNING_GAMES
from simcore.training.tune import tune

LADDER_GAMES, PLAN_GAMES, TUNING_GAMES, SEARCH_GAMES, TIMED_GAMES = 2_000, 12_000, 120_000, 300, 6
FEWEST_SEARCH_GAMES = 2
RUNGS = ("random", "novice", DEFAULT_BOT, "search")

# What the project asks of its bots, at a table of four.
BAR_PLAYERS = 4
MOST_FOR_A_CHALLENGER = 0.31
LEAST_FOR_SEARCH = {RAILROADS: 0.40, DYNASTIES: 0.33}
LEAST_AGAINST_RANDOM = 0.90
MOST_SEARCH_COST = 2_000


def against_bar(row: Row, bar: float, shown: str, *, most: bool = False) -> str:
    """A sentence on whether the whole interval is on the right side of the bar."""
    aim = f"the aim of {'at most' if most else 'at least'} {shown}"
    if row["games"] < FEWEST_GAMES or row["low"] <= bar <= row["high"]:
        return f"These games do not settle whether it meets {aim}."
    return f"That {'meets' if (row['high'] < bar) == most else 'misses'} {aim}."


def _win_bar(setup: Setup, row: Row, bar: float, *, most: bool = False) -> str:
    return f" {against_bar(row, bar, percent(bar, 0), most=most)}" if setup.players == BAR_PLAYERS else ""


def _field(setup: Setup) -> str:
    return f"{setup.players - 1} {setup.bots[0].name} bot{'s' * (setup.players > 2)}"


def _challenge(lab: Lab, game: str, bot: Profile, games: int, label: str, field: Profile | None = None) -> Run:
    setup = lab.setups[game]
    return lab.run(against_field(setup, bot, field or setup.bots[0]), games, label)


def _rival(setup: Setup, name: str) -> Profile:
    """A shipped bot, under a name that tells it from the bot being studied."""
    bot = load_profile(setup.game, name)
    return bot.model_copy(update={"name": f"shipped {name}"}) if name == setup.bots[0].name else bot


def _rate(run: Run, family: int = 1) -> pl.DataFrame:
    """Of the one bot that differs from the field."""
    alone = run.seats.filter(pl.col("bot") == run.setup.bots[0].name)
    return win_rates(alone, "bot", confidence=1 - 0.05 / family).rename({"win_rate": "value"})


def _searched(lab: Lab, game: str) -> Run:
    games = lab.sized(SEARCH_GAMES, FEWEST_SEARCH_GAMES)
    return _challenge(lab, game, _rival(lab.setups[game], "search"), games, "search")


def ladder(lab: Lab, game: str) -> Section:
    """The fast bots all meet. Search is slow, so it meets only the bot being studied."""
    setup = lab.setups[game]
    own, fair = setup.bots[0], 1 / setup.players
    fast = {name: load_profile(setup.game, name) for name in ("random", "novice", SECOND_TUNING, DEFAULT_BOT)}
    runs = {
        (bot.name, field.name): _challenge(lab, game, bot, lab.sized(LADDER_GAMES), "the ladder", field)
        for bot, field in permutations((fast | {own.name: own}).values(), 2)
    }
    searched = _searched(lab, game)
    found = Ladder(runs | {(searched.setup.bots[0].name, own.name): searched})
    table = found.table.rename({"win_rate": "value"})
    steps = [row_of(table, bot=upper, field=lower) for lower, upper in pairwise(RUNGS)]
    steps = [step for step in steps if step["games"]]
    wrong = [f"{step['bot']} is weaker than {step['field']}" for step in steps if step["high"] < fair]
    open_ = [f"{step['bot']} from {step['field']}" for step in steps if step["low"] <= fair <= step["high"]]
    order = " < ".join(RUNGS[: len(steps) + 1])
    title = (
        f"The ladder is out of order: {listed(wrong)}"
        if wrong
        else f"These games cannot tell {listed(open_, 'or')}"
        if open_
        else f"The ladder is in order: {order}"
    )
    climbs = listed(f"{step['bot']} wins {rate(step)} against {step['field']}" for step in steps)
    easy, twin = row_of(table, bot=DEFAULT_BOT, field="random"), row_of(table, bot=SECOND_TUNING, field=DEFAULT_BOT)
    findings = [
        Verdict(f"{title}. Alone against a field, {climbs}. An equal bot would win {percent(fair, 0)}."),
        f"Against random bots, {DEFAULT_BOT} wins {rate(easy)}.{_win_bar(setup, easy, LEAST_AGAINST_RANDOM)}",
        f"The second tuning, {SECOND_TUNING}, wins {rate(twin)} against {DEFAULT_BOT}.",
    ]
    ratings = found.rate(family=found.ratings.height - 1).rename({"rating": "value"})
    figure = interval_chart(
        ratings,
        "bot",
        Axis("Rating (Elo points)", fair=0, fair_label=found.anchor),
        title=title,
        by_label="Bot",
        subtitle=f"{setup.game.title}. 400 points more are odds of ten to one on finishing ahead.",
        caveat=lab.caveat(game),
    )
    cells = table.select(pl.col("bot").alias("One"), "field", cell=pl.Series(map(rate, table.to_dicts())))
    grid = cells.pivot("field", index="One", values="cell")
    grid = grid.select("One", *(name for name in grid["One"] if name in grid.columns))
    caption = f"Win rate of one bot (row) against {setup.players - 1} of another (column)."
    return Section(
        findings, [Chart(f"{game}-ladder", figure, ratings), Table(f"{game}-fields", caption, grid, table)], setup=setup
    )


def _exploiter(lab: Lab, setup: Setup, games: int) -> Profile:
    """The bot itself, tuned to beat a field of its old self. The log lets a stopped study go on."""
    log = store_folder() / f"exploiter-{setup_key(setup, lab.seed)}-{games}-{engine_stamp(setup.game)}.jsonl"
    tuned = tune(
        setup, start=setup.bots[0], games=games, seed=lab.seed, jobs=lab.jobs, progress=False, grow=False, log=log
    )
    profile = tuned.profile.model_copy(update={"name": f"tuned against {setup.bots[0].name}"})
    lab.record(replace(setup, bots=(profile,) * setup.players), games, "tuning a challenger")
    progress.advance(f"{setup.game.title}: tuning a challenger", games)
    return profile


def exploitation(lab: Lab, game: str) -> Section:
    """Each single plan, and a profile tuned for just this, alone against the field."""
    setup, tuning = lab.setups[game], lab.sized(TUNING_GAMES, FEWEST_TUNING_GAMES)
    own, plans = setup.bots[0], [_rival(setup, plan) for plan in setup.game.plans]
    tuned = [_exploiter(lab, setup, tuning)] if own.plans and not own.network and not own.skill.search_budget else []
    runs = [_challenge(lab, game, bot, lab.sized(PLAN_GAMES), "challengers") for bot in (*plans, *tuned)]
    rows = pl.concat(_rate(run, len(runs)) for run in runs).sort("value", "bot", descending=[True, False])
    best = rows.filter(pl.col("bot").is_in([plan.name for plan in plans])).row(0, named=True)
    findings = [
        Verdict(
            f"Against {_field(setup)}, the best single plan is {best['bot']}, which wins {rate(best)}."
            + _win_bar(setup, best, MOST_FOR_A_CHALLENGER, most=True)
        )
    ]
    for row in (row_of(rows, bot=bot.name) for bot in tuned):
        findings.append(
            Verdict(
                f"A profile tuned for {tuning:,} games just to beat them wins {rate(row)} of new games."
                + _win_bar(setup, row, MOST_FOR_A_CHALLENGER, most=True)
            )
        )
    figure = interval_chart(
        rows,
        "bot",
        Axis("Win rate (%)", 100, fair=1 / setup.players, fair_label="an equal bot"),
        title=f"The best challenger wins {percent(rows['value'][0])} against {_field(setup)}",
        by_label="Challenger",
        subtitle=f"{setup.game.title}, {runs[0].game_count:,} games each, with seats dealt anew.",
        caveat=lab.caveat(game),
    )
    return Section(findings, [Chart(f"{game}-challengers", figure, rows)], setup=setup)


def _cost(lab: Lab, fast: Setup, slow: Setup) -> Row:
    """Processor time for a game with the searching bot, in games without it."""

    def seconds(setup: Setup, numbers: range) -> float:
        started = time.thread_time()
        play_batch(setup, lab.seed, np.array(numbers, np.int64))
        return (time.thread_time() - started) / max(1, len(numbers))

    seconds(fast, range(0))  # compiling is not playing
    timed = range(lab.sized(TIMED_GAMES, FEWEST_SEARCH_GAMES))
    costs = [seconds(slow, range(game, game + 1)) / max(seconds(fast, range(200)), 1e-9) for game in timed]
    return row_of(average(pl.DataFrame({"game": timed, "cost": costs}), "cost"))


def search(lab: Lab, game: str) -> Section:
    """What a slower, deeper player gains over the fast bot, in the same seats of the same deals."""
    setup, run = lab.setups[game], _searched(lab, game)
    won, cost = row_of(_rate(run)), _cost(lab, setup, run.setup)
    seats = run.seats.filter(pl.col("bot") == won["bot"]).select("game", "seat", "score", win_rate="win").collect()
    gain = row_of(effect(lab, outcomes(lab.main_run(game), run.game_count), seats), metric="score")
    middle, low, high = (number(max(0, round(cost[key], -1)), 0) for key in ("value", "low", "high"))
    findings = [
        Headline(
            f"One search bot wins {rate(won)} of {run.game_count:,} games against {_field(setup)}, and scores "
            f"{points(gain)} over a {setup.bots[0].name} bot in its seat.{_win_bar(setup, won, LEAST_FOR_SEARCH[game])}"
        ),
        f"A game with one search bot took the processor time of {middle} ({low} to {high}) games without it, timed "
        f"on {cost['games']} games. The aim is at most {MOST_SEARCH_COST:,}.",
    ]
    return Section(findings, setup=setup)
