"""The five headlines, as measures that can be taken under any bots and rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

import polars as pl

from simcore.experiments.levers import with_changes
from simcore.plots.estimates import Axis
from simcore.runs.interventions import force
from simcore.runs.setup import Setup
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.estimates import average, blocks, effect, share
from simcore.studies.lab import Lab

DECLINED = "ten_points"  # what a seat takes in place of an end-bonus card
TIE_BREAKS = {RAILROADS: (), DYNASTIES: ("goods",)}


@dataclass(frozen=True)
class Measure:
    """`take(lab, setup, games, label)` gives item, metric, games, value, low and high, a row for each item."""

    name: str
    title: str
    game: str
    take: Callable[[Lab, Setup, int, str], pl.DataFrame]
    axis: Axis
    games: int  # at full size, in each arm, under the study's own bots and rules
    field_games: int  # under other bots
    assumption_games: int  # under other assumed values
    signed: bool = False  # a difference, not a rate
    both_ends: bool = True  # the lowest item is part of the headline, as well as the highest


def with_rules(setup: Setup, **changes: object) -> Setup:
    return with_changes(setup, changes)


def seat_rates(lab: Lab, setup: Setup, games: int, label: str, seed: int | None = None) -> pl.DataFrame:
    rates = lab.run(setup, games, label, seed=seed).win_rates("seat")
    return rates.select(
        item=pl.format("seat {}", "seat"),
        metric=pl.lit("win_rate"),
        games="games",
        value="win_rate",
        low="low",
        high="high",
    )


def winners(game: str, score: pl.Expr) -> pl.Expr:
    """Which seats would win with this score."""
    level = score.cast(pl.Float64)
    for column in TIE_BREAKS[game]:
        level += pl.col(column) / 10_000
    return level == level.max().over("game")


def flips(game: str, seats: pl.LazyFrame, other_score: pl.Expr) -> pl.LazyFrame:
    """For each game, whether it would have other winners with another score."""
    changed = winners(game, pl.col("score")) != winners(game, other_score)
    return seats.select("game", changed=changed).group_by("game").agg(pl.col("changed").any())


def majority_flips(lab: Lab, setup: Setup, games: int, label: str, seed: int | None = None) -> pl.DataFrame:
    without = pl.col("score") - pl.col("points_majority")
    rows = blocks(lab.run(setup, games, label, seed=seed), lambda block: flips(setup.game.name, block.seats, without))
    return share(rows, "changed").select(
        pl.lit("games with another winner").alias("item"), pl.lit("win_rate").alias("metric"), pl.exclude("metric")
    )


def stacked(arms: Mapping[str, pl.DataFrame], column: str = "item") -> pl.DataFrame:
    named = [rows.with_columns(pl.lit(name).alias(column)) for name, rows in arms.items()]
    return pl.concat(named, how="diagonal_relaxed")


def bonus_holders(lab: Lab) -> pl.DataFrame:
    """Their observed win rates."""
    holders = blocks(lab.main_run(RAILROADS), lambda block: block.seats.drop_nulls("start_bonus"))
    return share(holders, "win_rate", "start_bonus").rename({"start_bonus": "item"})


def bonus_arms(lab: Lab, setup: Setup, games: int, label: str) -> pl.DataFrame:
    """The last seat, made to take each start bonus."""
    setup = with_rules(setup, start_bonus_mode="draft")
    arms = {
        bonus: lab.arm(setup, force(seat=setup.players, decision="start_bonus", choice=bonus), games, label)
        for bonus in setup.vocabulary.choices["start_bonus"]
    }
    return stacked(arms)


def bonus_worths(lab: Lab, setup: Setup, games: int, label: str) -> pl.DataFrame:
    """The last seat's win rate with each start bonus, against its mean over all of them in the same deal."""
    against_mean = pl.col("win_rate") - pl.mean("win_rate").over("game")
    return average(bonus_arms(lab, setup, games, label).with_columns(against_mean), "win_rate", "item")


def card_arms(
    lab: Lab, setup: Setup, games: int, label: str, *, seat: int | None = None, seed: int | None = None
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """At the first choice of an end-bonus card in each game: declining, and taking each card that is offered."""
    arms = {
        card: lab.arm(setup, force(seat=seat, decision="end_bonus", choice=card, nth=1), games, label, seed=seed)
        for card in setup.vocabulary.choices["end_bonus"]
    }
    taken = stacked(arms).filter(pl.col("item") != DECLINED)
    return arms[DECLINED], taken


def card_gains(lab: Lab, setup: Setup, games: int, label: str) -> pl.DataFrame:
    found = effect(lab, *card_arms(lab, setup, games, label), "item").filter(metric="score")
    return found.select("item", "metric", "games", "value", "low", "high")


_seats = partial(Measure, title="win rate by seat", take=seat_rates, axis=Axis("Win rate (%)", 100))
RAILROAD_SEATS = _seats("seats", game=RAILROADS, games=1_000_000, field_games=100_000, assumption_games=30_000)
DYNASTY_SEATS = _seats("dynasties-seats", game=DYNASTIES, games=300_000, field_games=100_000, assumption_games=16_000)
BEST_BONUS = Measure(
    "best-bonus",
    "the best start bonus",
    RAILROADS,
    bonus_worths,
    Axis("Against the average bonus (points of win rate)", 100, fair=0, fair_label="average bonus"),
    games=25_000,
    field_games=10_000,
    assumption_games=6_000,
    signed=True,
    both_ends=False,
)
MAJORITY_FLIPS = Measure(
    "majority-flips",
    "how often the majority changes the winner",
    RAILROADS,
    majority_flips,
    Axis("Games in which the majority changes the winner (%)", 100, fair=0, fair_label="decides nothing"),
    games=1_000_000,
    field_games=100_000,
    assumption_games=30_000,
)
BEST_CARD = Measure(
    "best-card",
    "the best and worst end-bonus card",
    RAILROADS,
    card_gains,
    Axis("Gain over declining the card (game points)", fair=0, fair_label="as good as declining"),
    games=8_000,
    field_games=2_500,
    assumption_games=2_000,
    signed=True,
)
HEADLINES = (RAILROAD_SEATS, BEST_BONUS, MAJORITY_FLIPS, BEST_CARD, DYNASTY_SEATS)
