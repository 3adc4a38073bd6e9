"""Russian Railroads: what hiring an engineer is worth, by round and by engineer."""

import polars as pl

from simcore.config.origins import assumed_keys
from simcore.plots.estimates import interval_chart, line_chart
from simcore.runs.interventions import ban, force
from simcore.runs.setup import Setup
from simcore.studies.catalog import RAILROADS
from simcore.studies.estimates import (
    GAIN,
    TOO_FEW,
    best_first,
    close_calls,
    effect,
    judged,
    ranked,
    row_of,
    share,
    verdict,
)
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab, needing
from simcore.studies.majority import without_majority
from simcore.studies.picks import decisions, holders, picked_when_offered
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import amount, number, percent, points, rate, win_points

HIRING_GAMES = 10_000
ASSUMED_ENGINEERS = "Which engineer has which number and pile is assumed: check yours against the rules file."
ASSUMED_ROUNDS = "A round's worth is that of the engineers who come up in it, and their piles are assumed."
WITH, WITHOUT = "with the majority", "without it"


def _arms(lab: Lab, setup: Setup) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The first move of each round, where it may be a hire: anything else, and the hire."""
    games, rounds = lab.sized(HIRING_GAMES), range(1, setup.rounds + 1)
    other, hired = (
        pl.concat(
            lab.arm(
                setup,
                order(seat=None, decision="action", choice="hire", round=at, nth=1),
                games,
                "hiring by round",
                kind=kind,
            )
            for at in rounds
        )
        for order, kind in ((ban, None), (force, "engineer"))
    )
    return other, hired.with_columns(item=pl.col("items").list.first().struct.field("item")).drop("items")


@needing(RAILROADS, "engineers", 1)
def hiring(lab: Lab) -> Section:
    main = lab.setups[RAILROADS]
    if "hire" not in main.vocabulary.choices["action"]:
        return Section(["These rules have no space named hire."])
    arms = {WITH: _arms(lab, main), WITHOUT: _arms(lab, without_majority(main))}
    by_round = judged(stacked({rules: effect(lab, *pair, "round") for rules, pair in arms.items()}, "rules"))
    each = judged(stacked({rules: effect(lab, *pair, "item") for rules, pair in arms.items()}, "rules"))
    each = best_first(each, "item", metric="score", rules=WITH)
    rounds, engineers = (ranked(rows, metric="score", rules=WITH) for rows in (by_round, each))
    if not rounds or not engineers:
        return Section([TOO_FEW])
    top, bottom, best, worst = rounds[0], rounds[-1], engineers[0], engineers[-1]
    keys = [key for key in assumed_keys(main.rules) if key.startswith("engineers.")]
    assumed, piles = [ASSUMED_ENGINEERS] * bool(keys), [ASSUMED_ROUNDS] * any(key.endswith(".pile") for key in keys)
    findings = [
        Headline(
            f"Opening a round by hiring, cost paid, does best against the next-best move in round {top['round']}: "
            f"{points(top)}, which is {verdict(top)}, and "
            f"{win_points(row_of(by_round, round=top['round'], metric='win_rate', rules=WITH))}. "
            "Without the majority it would be "
            f"{points(row_of(by_round, round=top['round'], metric='score', rules=WITHOUT))}. It does worst in round "
            f"{bottom['round']}: {points(bottom)}.",
            [*close_calls(rounds, "round", "round {}", both_ends=True), *piles],
        ),
        Verdict(
            f"The best engineer to hire is {best['item']}, at {points(best)}, and the worst is "
            f"{worst['item']}, at {points(worst)}.",
            [*close_calls(engineers, "item", both_ends=True), *assumed],
        ),
    ]
    against = "Causal: the round's first move is a hire, against the best other move."
    timing = line_chart(
        by_round,
        "round",
        GAIN,
        series="rules",
        title=f"A hire is worth {number(top['value'])} points in round {top['round']}, and {number(bottom['value'])} "
        f"in round {bottom['round']}",
        x_label="Round",
        subtitle=against,
        caveat=" ".join([lab.caveat(RAILROADS), *piles]),
    )
    choosing = interval_chart(
        each,
        "item",
        GAIN,
        series="rules",
        title=f"The best hire is {best['item']}, and the worst is {worst['item']}",
        by_label="Engineer",
        subtitle=f"{against} Each is hired in the rounds in which it comes up.",
        caveat=" ".join([lab.caveat(RAILROADS), *assumed]),
    )
    charts = [Chart("hiring-by-round", timing, by_round), Chart("hiring-by-engineer", choosing, each)]
    return Section(findings, [*charts, _observed(lab, each.filter(metric="win_rate", rules=WITH))], setup=main)


def _observed(lab: Lab, causal: pl.DataFrame) -> Table:
    held = share(holders(lab, RAILROADS, "engineer"), "win_rate", "item")
    first = decisions(lab, RAILROADS, "action").unique(["game", "round"], keep="first", maintain_order=True)
    # An engineer that nobody hired is not in `items`, so the forced arm tells which one was for hire.
    for_hire = _arms(lab, lab.setups[RAILROADS])[1].select("game", "round", engineer="item")
    picks = picked_when_offered(first.join(for_hire.lazy(), on=["game", "round"]), ["engineer"]).filter(item="hire")
    lines = [
        {
            "Engineer": row["item"],
            "Hired as the first move, when offered": percent(row_of(picks, engineer=row["item"])["value"]),
            "Observed: owners win": rate(row_of(held, item=row["item"])),
            "Causal: points of win rate": amount(row, scale=100, signed=True),
        }
        for row in causal.to_dicts()
    ]
    kinds = {"observed": held, "picked when offered": picks.drop("item").rename({"engineer": "item"}), "causal": causal}
    return Table("engineers-observed", "Observed beside causal.", pl.DataFrame(lines), stacked(kinds, "kind"))
