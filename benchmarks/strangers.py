"""Parts of `make bench-experts`: the experts under rules and with components that they never trained on."""

from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

import simcore
from benchmarks.measure import GAMES, SEED, print_markdown, rate
from simcore.bots import EXPERT, EXPERTS, STANDARD
from simcore.bots.files import load_profile
from simcore.config.schema import RuleSet
from simcore.config.shape import shape_of
from simcore.parallel import Workers
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from simcore.training.boards import random_rules
from simcore.training.strength import alone_against

RULE_SETS, CHOICE_GAMES = 20, 600
FIXED_IDS = ("setups", "lines", "colours")


def every_round(points: int) -> dict[str, int]:
    return {f"round_{at}": points for at in (1, 2, 3)}


# By what it is: the decision that offers it, its table, and its row.
PLAINLY_BEST: dict[str, dict[str, tuple[str, str, dict[str, Any]]]] = {
    "russian-railroads": {
        "a space that pays 35 VP": ("action", "spaces", {"workers": 1, "effect": "35 point"}),
        "a space that pays 80 VP": ("action", "spaces", {"workers": 1, "effect": "80 point"}),
        "an end-bonus card of 60 VP": ("end_bonus", "end_bonuses", {"counts": "flat", "points": 60}),
    },
    "dynasties": {
        "a card of 30 VP for one figure": (
            "keep_card",
            "yellow_cards",
            {"goal": "at_least", "of": "figures", **every_round(30)},
        ),
        "a bonus action of 20 VP": (
            "bonus_action",
            "bonus_actions",
            {"effect": "points", "amount": 20, "shared": False},
        ),
    },
}
CONDITIONAL: dict[str, dict[str, dict[str, Any]]] = {
    "russian-railroads": {
        "45 VP for five factories": {"counts": "factories", "points": 45, "at_least": 5},
        "50 VP for the Kiev medal": {"counts": "kiev_medal", "points": 50, "at_least": 1},
        "4 VP for each industry step": {"counts": "industry", "points": 4},
        "50 VP for gray on space 9 of Kiev": {"counts": "kiev_gray", "points": 50, "at_least": 9},
    },
    "dynasties": {
        "36 VP for two children": {"goal": "at_least", "of": "children", "number": 2, **every_round(36)},
        "9 VP for each coat of arms": {"goal": "for_each", "of": "arms", **every_round(9)},
        "30 VP for three princesses": {"goal": "at_least", "of": "princesses", "number": 3, **every_round(30)},
    },
}
# The decision that picks such a card, its table, and how `worth` is asked about it.
CARDS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "russian-railroads": ("end_bonus", "end_bonuses", {"kind": "end_bonus"}),
    "dynasties": ("keep_card", "yellow_cards", {"kind": "scoring_card", "granted": True, "round": 1}),
}


def renamed(rules: RuleSet, order: int = 1) -> RuleSet:
    """With other ids; and with an `order` of -1, with the rows reversed."""
    values = rules.model_dump() | {"origins": {}}
    for table in set(shape_of(type(rules)).tables) - set(FIXED_IDS):
        for row in values[table]:
            row.update({column: f"x-{row[column]}" for column in ("id", "city", "city_1", "city_2") if row.get(column)})
        values[table] = values[table][:: 1 if table == "industry" else order]
    return type(rules).model_validate(values)


def other_rules(name: str, pool: Workers) -> None:
    """The random rules come from the kinds of change that training draws, and from other seeds."""
    usual = make_setup(name)
    unseen = [random_rules(usual.game, usual.rules, f"unseen {at}") for at in range(RULE_SETS)]
    cases = [(f"{RULE_SETS} unseen rule sets", unseen, rival) for rival in (STANDARD, "old-expert")]
    cases += [
        ("the default rules", [usual.rules], STANDARD),
        ("renamed and reordered", [renamed(usual.rules, -1)], STANDARD),
    ]

    def wins(bot: str, sets: list[RuleSet], rival: str) -> str:
        own, field = (load_profile(usual.game, each) for each in (bot, rival))
        tables = (replace(usual, rules=rules) for rules in sets)
        played = (
            alone_against(table, own, [field], GAMES // len(sets), SEED + at, pool) for at, table in enumerate(tables)
        )
        return rate(pl.concat(played)["win"])

    rows = [[f"{what}, among `{rival}`", *(wins(bot, sets, rival) for bot in EXPERTS)] for what, sets, rival in cases]
    print_markdown([usual.game.title, *(f"`{bot}`" for bot in EXPERTS)], rows)


def _decisions(name: str, bot: str, decision: str, overrides: dict[str, Any]) -> pl.DataFrame:
    moves = play_tables(make_setup(name, bots=bot, overrides=overrides), SEED, 0, CHOICE_GAMES, ["moves"])["moves"]
    return moves.filter(decision=decision)


def _in_round_1(chances: pl.DataFrame, forced: pl.DataFrame) -> str:
    """A space that the expert passes over is plainly best only if forcing it gains."""
    gain, low, high = forced.select("points", "points_low", "points_high").row(0)
    return f"{chances.filter(round=1, choice='new').height / CHOICE_GAMES:.0%}; {gain:+.1f} ({low:+.1f} to {high:+.1f})"


def inventions(name: str, pool: Workers) -> None:
    rows, offered = [], pl.col("offered").list.contains("new")
    worth = partial(simcore.worth, name, games=CHOICE_GAMES, jobs=pool.jobs, progress=False)
    for what, (decision, table, row) in PLAINLY_BEST[name].items():
        overrides = {f"{table}.new": {"add": True, **row}}
        chances = [_decisions(name, bot, decision, overrides).filter(offered) for bot in EXPERTS]
        rows.append([f"{what}: taken at its chances", *(f"{(own['choice'] == 'new').mean():.1%}" for own in chances)])
        if decision == "action":
            forced = (worth("action", items="new", round=1, bots=bot, overrides=overrides).table for bot in EXPERTS)
            cells = map(_in_round_1, chances, forced)
            rows.append([f"{what}: games in which round 1 sees it taken; VP for being made to take it", *cells])
    decision, table, question = CARDS[name]
    for what, row in CONDITIONAL[name].items():
        overrides, cells = {f"{table}.new": {"add": True, **row}}, []
        for bot in EXPERTS:
            others = worth(**question, bots=bot, overrides=overrides).beside("new").table.remove(item="new")
            picks = _decisions(name, bot, decision, overrides).unique("game", keep="first")["choice"]
            ranked = "clearly first" if (others["points_high"] < 0).all() else "not clearly first"
            others_most = picks.filter(picks != "new").unique_counts().max() / len(picks)
            cells.append(f"{ranked}; {(picks == 'new').mean():.0%}, and any other {others_most:.0%} at most")
        rows.append([f"{what}: its `worth`, and its share of first picks", *cells])
    print_markdown([make_setup(name, bots=EXPERT).game.title, *(f"`{bot}`" for bot in EXPERTS)], rows)
