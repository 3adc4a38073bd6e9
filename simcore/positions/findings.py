"""A reviewed move as two bots have measured it: its losses, its grade, and both in words."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from simcore.errors import InputError
from simcore.positions.losses import cost_of, is_decided, mean_gaps
from simcore.positions.playouts import Results
from simcore.positions.stepping import Move, Node

REPORTED = 10
GRADES = {"blunder": 0.7, "mistake": 0.25, "inaccuracy": 0.05}  # the least cost of each
PLURALS = {"blunder": "blunders", "mistake": "mistakes", "inaccuracy": "inaccuracies"}
COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("turn", "round", "seat"), pl.Int64),
    **dict.fromkeys(("choice", "best"), pl.String),
    **dict.fromkeys(("loss", "low", "high", "win_chance"), pl.Float64),
    **dict.fromkeys(("decision", "label", "best_label"), pl.String),
    "move": pl.Int64,
    "grade": pl.String,
    **dict.fromkeys(("vp_loss", "vp_low", "vp_high", "cost", "first_loss", "second_loss"), pl.Float64),
    "decided": pl.Boolean,
    **dict.fromkeys(("outcome", "prompt"), pl.String),
}


def _in_vp(points: float) -> str:
    return f"{abs(points):.0f} VP {'more' if points > 0 else 'less'}" if round(points) else "as many VP"


def _main_source(results: Results, sources: Sequence[str]) -> str:
    """Of the VP that the better move gains, if one source gives over half of them."""
    gains = (results.points[1] - results.points[0]).mean(axis=0)
    if not len(gains) or not gains.max() > (gained := gains.sum()) / 2 or round(gained) < 1:
        return ""
    return f" (mostly {sources[gains.argmax()]})"


def _outcome(row: dict[str, Any], source: str) -> str:
    better, scored = f"“{row['best_label']}” would have", f"scored {_in_vp(row['vp_loss'])}{source}"
    if row["decided"] and row["vp_low"] > 0:
        return f"The game was as good as {'won' if row['win_chance'] > 0.5 else 'lost'}, but {better} {scored}."
    if row["low"] == 0:
        return f"{better} {scored}, with no confirmed gain in win chance."
    digits = int(row["loss"] < 0.02)
    before, after = (f"{row['win_chance'] + gain:.{digits}%}" for gain in (0, row["loss"]))
    return f"{better} raised the win chance from {before} to {after}, and {scored}."


def finding(node: Node, move: Move, rival: str, opinions: Sequence[Results], sources: Sequence[str]) -> dict[str, Any]:
    """Each opinion holds the move and then its rival. A loss is that of the bot which sees less in it."""
    wins = mean_gaps((each.wins[1] - each.wins[0] for each in opinions), REPORTED, of_wins=True)
    points = mean_gaps((each.scores[1] - each.scores[0] for each in opinions), REPORTED, of_wins=False)
    (loss, low, high), (vp_loss, vp_low, vp_high) = wins.min(axis=0), points.min(axis=0)
    cost = max(0.0, cost_of(node, loss, vp_loss))
    confirmed = low > 0 or (vp_low > 0 and high >= 0)  # VP are not worth a clearly smaller chance
    best, rates = rival if cost else move.choice, np.array([each.wins.mean(axis=1) for each in opinions])
    row = {
        **move._asdict(),
        "move": len(node.history),
        "prompt": node.view.prompt(node.state),
        "label": node.label(move.choice),
        "best": best,
        "best_label": node.label(best),
        **dict(zip(("loss", "low", "high"), np.clip([loss, low, high], 0, 1), strict=True)),
        **dict(zip(("first_loss", "second_loss"), wins[:, 0].clip(0), strict=True)),
        "win_chance": rates[wins[:, 0].argmin(), 0],
        "vp_loss": vp_loss,
        "vp_low": vp_low,
        "vp_high": vp_high,
        "cost": cost,
        "grade": next((grade for grade, least in GRADES.items() if confirmed and cost >= least), None),
        "decided": is_decided(rates, opinions[0].wins.shape[1]),
    }
    source = _main_source(opinions[int(points[:, 0].argmin())], sources)
    return row | {"outcome": row["grade"] and _outcome(row, source)}


def ranked(rows: Sequence[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(rows, COLUMNS).sort(pl.col("grade").is_null(), -pl.col("cost"), "move")


def graded_moves(game: Node, findings: pl.DataFrame | None) -> pl.DataFrame:
    """Of what a user gave as the review of this game."""
    findings = ranked([]) if findings is None else findings
    if not isinstance(findings, pl.DataFrame) or not {*COLUMNS} <= {*findings.columns}:
        raise InputError("findings is the table that simcore.review gives.")
    made = {(at, move.seat, move.choice) for at, move in enumerate(game.history)}
    if not made.issuperset(findings.select("move", "seat", "choice").rows()):
        raise InputError("The findings are of another game, or of a later stage of this one.")
    return findings.drop_nulls("grade")


def summary(findings: pl.DataFrame) -> str:
    graded = findings.drop_nulls("grade")
    if graded.is_empty():
        return "The review confirms no mistake."
    counts = {grade: count for grade in GRADES if (count := graded["grade"].to_list().count(grade))}
    *others, last = (f"{count} {grade if count == 1 else PLURALS[grade]}" for grade, count in counts.items())
    found, worst = " and ".join(filter(None, [", ".join(others), last])), graded.row(0, named=True)
    among = f"The {REPORTED} costliest moves are" if len(graded) == REPORTED else "The review confirms"
    which = "The costliest" if len(graded) > 1 else "It"
    return f"{among} {found}. {which} is seat {worst['seat']}'s “{worst['label']}” in round {worst['round']}."
