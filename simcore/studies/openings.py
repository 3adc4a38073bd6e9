"""The best first move of each seat. For any game."""

from collections.abc import Sequence

import polars as pl

from simcore.plots.estimates import Axis, interval_chart
from simcore.plots.heat_map import heat_map
from simcore.runs.interventions import force
from simcore.stats.verdicts import FEWEST_GAMES
from simcore.studies.estimates import (
    GAIN,
    best_first,
    effect,
    judged,
    level_with_best,
    outcomes,
    ranked,
    row_of,
    share,
    together,
)
from simcore.studies.lab import Lab
from simcore.studies.picks import LOGGED_GAMES, decisions, picked_when_offered
from simcore.studies.sections import Chart, Section, Table, Verdict
from simcore.studies.wording import Row, listed, number, percent, points, rate

SCREENING_GAMES, CONFIRMING_GAMES = 2_000, 6_000
FINALISTS = 3
LEAST_OFFERED = 0.3  # of games: a move that is seldom there is no opening


def _forced(lab: Lab, game: str, moves: list[tuple[int, str]], games: int, label: str, seed: int) -> pl.DataFrame:
    """Each move against whatever the bot would have chosen, in the deals that offer it."""
    setup = lab.setups[game]
    own = outcomes(lab.run(setup, games, label, seed=seed), games)
    arms = (
        lab.arm(
            setup, force(seat=seat, decision="action", choice=move, round=1, nth=1), games, label, seed=seed
        ).with_columns(item=pl.lit(move))
        for seat, move in moves
    )
    return effect(lab, own, pl.concat(arms), ["seat", "item"])


def _seat_text(order: Sequence[Row], seat: int) -> str:
    """Its best move, and those that the new games do not tell from it. Their intervals all hold at once."""

    def gain(row: Row) -> str:
        return "the bot's own choice every time" if row["low"] == row["high"] == 0 else points(row)

    leading = [*order[:1], *level_with_best(order)]
    moves = "; or ".join(f"{row['item']}, {gain(row)}" for row in leading)
    return f"Seat {seat}: {moves or 'too few games'}."


def openings(lab: Lab, game: str) -> Section:
    """Every usual first move is forced. Each seat's best few are then measured again on new games."""
    setup = lab.setups[game]
    first = decisions(lab, game, "action").filter(round=1).unique(["game", "seat"], keep="first", maintain_order=True)
    picks = picked_when_offered(first, ["seat"])
    usual = (
        picks.filter(pl.col("games") >= LEAST_OFFERED * pl.max("games"), pl.col("item") != "pass")
        .select("seat", "item")
        .rows()
    )
    screened = _forced(lab, game, usual, lab.sized(SCREENING_GAMES), "openings, screened", lab.seed)
    screened = best_first(together(screened.filter(metric="score")), "item")
    finalists = screened.sort("seat", "value", descending=[False, True]).group_by("seat", maintain_order=True)
    best = finalists.head(FINALISTS).select("seat", "item").rows()
    confirmed = judged(_forced(lab, game, best, lab.sized(CONFIRMING_GAMES), "openings, confirmed", lab.fresh_seed))
    confirmed = pl.DataFrame(best, ["seat", "item"], orient="row").join(
        confirmed, ["seat", "item"], maintain_order="left"
    )
    better = [row for row in ranked(confirmed, metric="score") if row["low"] > 0 and row["games"] >= FEWEST_GAMES]
    advice = listed(f"{row['item']} in seat {row['seat']}" for row in better)
    finding = Verdict(
        "Each seat's most promising first moves were measured again on new games, against the bot's own choice in the "
        "deals that offer them. "
        + (f"The bots would gain by opening with {advice}." if better else "None clearly beats that choice."),
        details=[_seat_text(ranked(confirmed, metric="score", seat=seat), seat) for seat in dict(best)],
    )
    worst = ranked(screened)[-1]
    every = heat_map(
        screened,
        "item",
        "seat",
        Axis("Against the bot's own choice (game points)", fair=0),
        title=f"A poor first move can cost {number(max(0, -worst['value']), 0)} points: "
        f"{worst['item']} in seat {worst['seat']}",
        row_label="Forced first move",
        column_label="Seat",
        subtitle="Causal. A blank move is seldom or never open to that seat.",
        caveat=lab.caveat(game),
    )
    top = interval_chart(
        confirmed.with_columns(move=pl.format("seat {}: {}", "seat", "item")),
        "move",
        GAIN,
        title=f"Seat {better[0]['seat']} gains {number(better[0]['value'])} points by opening with {better[0]['item']}"
        if better
        else "No fixed opening clearly beats the bot's own choice",
        by_label="Seat and forced first move",
        subtitle="Causal: each seat's best moves against the bot's own choice, on new games that offer them.",
        caveat=lab.caveat(game),
    )
    wins = outcomes(lab.main_run(game), lab.sized(LOGGED_GAMES)).lazy()
    observed = share(first.join(wins, on=["game", "seat"]).rename({"choice": "item"}), "win_rate", ["seat", "item"])
    lines = [
        {
            "Seat": seat,
            "First move": move,
            "Picked when offered": percent(row_of(picks, seat=seat, item=move)["value"]),
            "Observed: those who picked it win": rate(row_of(observed, seat=seat, item=move)),
        }
        for seat, move in best
    ]
    table = Table(
        f"{game}-openings-observed",
        "The same moves, as the bots play them unforced.",
        pl.DataFrame(lines),
        pl.concat([picks, observed], how="diagonal"),
    )
    charts = [Chart(f"{game}-openings", every, screened), Chart(f"{game}-best-openings", top, confirmed)]
    return Section([finding], [*charts, table], setup=setup)
