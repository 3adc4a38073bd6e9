"""Dynasties: what each scoring card is worth, by the round of drawing it, and whether to hold it."""

from typing import Any

import numpy as np
import polars as pl

from simcore.config.shape import LABELS
from simcore.plots.estimates import Axis, interval_chart, line_chart
from simcore.plots.heat_map import heat_map
from simcore.runs.blocks import Block
from simcore.runs.interventions import force
from simcore.stats.verdicts import FEWEST_GAMES, SCORE_MARGIN
from simcore.studies.catalog import DYNASTIES
from simcore.studies.end_bonus import own_items, precision_of, tiers
from simcore.studies.estimates import (
    GAIN,
    TOO_FEW,
    average,
    best_first,
    blocks,
    close_calls,
    judged,
    mark_rare,
    ranked,
    row_of,
    share,
    shares_together,
    together,
    verdict,
)
from simcore.studies.gifts import gifts
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab, needing
from simcore.studies.picks import decisions, holders, picked_when_offered
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import Row, amount, listed, number, percent, points, rate, win_points

CARD_GAMES, DRAW_GAMES, HOLDING_GAMES = 4_500, 10_000, 1_200
GREEN = "green cards"


def _copies(lab: Lab) -> dict[str, str]:
    """For each yellow card, the first that is just like it."""
    rules: Any = lab.setups[DYNASTIES].rules
    faces: dict[str, str] = {}
    return {
        card.id: faces.setdefault(card.model_dump_json(exclude=set(LABELS)), card.id) for card in rules.yellow_cards
    }


def green_cards(lab: Lab) -> Section:
    """They are dealt at random, so for once what is observed is also causal."""
    setup, run = lab.setups[DYNASTIES], lab.main_run(DYNASTIES)

    def dealt(block: Block) -> pl.LazyFrame:
        seats = block.seats.select("game", "seat", pl.col(*GAIN) - pl.col(*GAIN).mean().over("game"))
        return block.table("items").filter("green", kind="scoring_card").join(seats, on=["game", "seat"])

    rows = best_first(judged(average(blocks(run, dealt), list(GAIN), "item")), "item", metric="win_rate")
    if not (order := ranked(rows, metric="win_rate")):
        return Section([TOO_FEW])
    best, worst = order[0], order[-1]
    finding = Verdict(
        f"Against an average deal, the best green card is {best['item']}, at {win_points(best)}, which is "
        f"{verdict(best)}. The worst is {worst['item']}, at {win_points(worst)}, which is {verdict(worst)}.",
        close_calls(order, "item", both_ends=True),
    )
    figure = interval_chart(
        rows,
        "item",
        GAIN,
        title=f"The green cards span {number(100 * (best['value'] - worst['value']))} points of win rate",
        by_label="Green card dealt",
        subtitle="Causal, since the deal is random: its holder against the table's mean.",
        caveat=lab.caveat(DYNASTIES),
    )
    return Section([finding], [Chart("dynasties-green-cards", figure, rows)], setup=setup)


@needing(DYNASTIES, "yellow_cards", 1)
def by_round(lab: Lab) -> Section:
    """Each yellow card, given for free in each round."""
    setup, caveat, precision = lab.setups[DYNASTIES], lab.caveat(DYNASTIES), precision_of(lab)
    given = gifts(lab, "scoring_card", dict.fromkeys(_copies(lab).values()), CARD_GAMES, "each card in each round")
    cells = given.worth(["item", "round"])
    gains = best_first(mark_rare(together(cells.filter(metric="score")), precision), "item")
    own = own_items(given.given).with_columns(fulfilled=pl.col("items").struct.field("fulfilled_round").is_not_null())
    in_order = gains.select("item").unique(maintain_order=True)
    fulfilled, wins = (
        in_order.join(mark_rare(rows), "item", maintain_order="left")
        for rows in (
            shares_together(share(own, "fulfilled", ["item", "round"])),
            together(cells.filter(metric="win_rate")),
        )
    )
    if not (order := ranked(gains, mark=None)):
        return Section([TOO_FEW])
    top, winning = order[0], ranked(wins, mark=None)[0]
    surest, hardest = (ranked(fulfilled, mark=None)[end] for end in (0, -1))
    never = (
        gains.group_by("item", maintain_order=True)
        .agg(never=(pl.col("high") < SCORE_MARGIN).all())
        .filter("never")["item"]
    )
    findings = [
        Headline(
            f"Given for free, the yellow card worth most is {top['item']} in round {top['round']}: {points(top)} and "
            f"{win_points(row_of(wins, item=top['item'], round=top['round']))}. It is fulfilled "
            f"{rate(row_of(fulfilled, item=top['item'], round=top['round']))} of the time."
        ),
        Verdict(
            f"Worth under {SCORE_MARGIN:g} points in every round: {listed(never)}."
            if len(never)
            else f"No yellow card is clearly worth under {SCORE_MARGIN:g} points in every round."
        ),
    ]

    def where(cell: Row) -> str:
        return f"{cell['item']} in round {cell['round']}"

    maps = {
        "gain": (gains, GAIN["score"], f"Worth most is {where(top)}: {number(top['value'])} points"),
        "fulfilled": (
            fulfilled,
            Axis("Fulfilled in time (%)", 100),
            f"The chance to fulfil a card is {percent(hardest['value'], 0)} to {percent(surest['value'], 0)}",
        ),
        "wins": (
            wins,
            GAIN["win_rate"],
            f"Most wins come with {where(winning)}: {number(100 * winning['value'], signed=True)} points of win rate",
        ),
    }
    charts = [
        Chart(
            f"dynasties-card-{name}",
            heat_map(
                rows,
                "item",
                "round",
                axis,
                title=title,
                row_label="Yellow card (one of each kind)",
                column_label="Round of drawing it",
                subtitle="Causal: a free grant to seat 1, against the same deal without it.",
                caveat=caveat,
            ),
            rows,
        )
        for name, (rows, axis, title) in maps.items()
    ]
    return Section(
        findings, [*charts, _tier_table(lab, given.worth("item"), average(own, "paid", "item"))], setup=setup
    )


def _tier_table(lab: Lab, causal: pl.DataFrame, paid: pl.DataFrame) -> Table:
    kind = pl.col("item").replace(_copies(lab))
    held = share((rows.with_columns(kind) for rows in holders(lab, DYNASTIES, "scoring_card")), "win_rate", "item")
    picks = picked_when_offered(decisions(lab, DYNASTIES, "keep_card"))
    listing = tiers(together(causal.filter(metric="score")), margin=1)
    lines = [
        {
            "Tier": row["tier"],
            "Card": (card := row["item"]),
            "Kept when offered": percent(row_of(picks, item=card)["value"]),
            "Observed: holders win": rate(row_of(held, item=card)),
            "Free grant: it pays": amount(row_of(paid, item=card)),
            "Causal: game points": amount(row, signed=True),
        }
        for row in listing.to_dicts()
    ]
    data = stacked({"observed": held, "picked when offered": picks, "paid": paid, "causal": listing}, "kind")
    return Table(
        "dynasties-card-tiers", "A tier list over all rounds, with observed beside causal.", pl.DataFrame(lines), data
    )


def hold_or_play(lab: Lab) -> Section:
    """Replays the games in which the main run shows a card fulfilled before the last round."""
    setup, copies = lab.setups[DYNASTIES], _copies(lab)
    ready = lab.main_run(DYNASTIES).items.filter(pl.col("fulfilled_round") < setup.rounds, kind="scoring_card")
    cases = ready.group_by("item", "fulfilled_round").agg(pl.col("game").sort().head(lab.sized(HOLDING_GAMES)))
    parts = []
    for card, at, games in cases.sort("item", "fulfilled_round").collect().rows():
        played, held = (
            lab.arm(
                setup,
                force(seat=None, decision="scoring_card", choice=f"{verb}_{card}", round=at),
                np.array(games),
                "play now or hold",
            )
            for verb in ("play", "hold")
        )
        pairs = held.join(played, on=["game", "seat", "round"], suffix="_played")
        gain = [(pl.col(metric) - pl.col(f"{metric}_played")) for metric in GAIN]
        parts.append(pairs.select("game", "round", *gain, item=pl.lit(copies.get(card, GREEN))))
    if not parts:
        return Section([TOO_FEW])
    found = average(pl.concat(parts), list(GAIN), ["item", "round"]).filter(pl.col("games") >= FEWEST_GAMES)
    rows = best_first(judged(found), "item", metric="score").with_columns(
        when=pl.format("fulfilled in round {}", "round")
    )
    if not (order := ranked(rows, metric="score")):
        return Section([TOO_FEW])
    better = [f"{row['item']} in round {row['round']}" for row in order if row["low"] > 0]
    dearest = order[-1]
    finding = Verdict(
        (
            f"Holding a fulfilled card beats playing it only for {listed(better)}. "
            if better
            else "Holding a fulfilled card never clearly beats playing it. "
        )
        + f"It does worst with {dearest['item']} in round {dearest['round']}: {points(dearest)}."
    )
    figure = interval_chart(
        rows.filter(metric="score").sort("round", maintain_order=True),
        "item",
        Axis("Holding minus playing now (game points)", fair=0, fair_label="no difference"),
        series="when",
        title=f"Holding pays in {len(better)} of {len(order)} cases"
        if better
        else "Holding a fulfilled card never clearly pays",
        by_label="Scoring card",
        subtitle="Causal: both choices forced at the same moment.",
        caveat=lab.caveat(DYNASTIES),
    )
    return Section([finding], [Chart("dynasties-hold-or-play", figure, rows.drop("when"))], setup=setup)


def draw_three(lab: Lab) -> Section:
    rules: Any = lab.setups[DYNASTIES].rules
    if not (draws := [action.id for action in rules.bonus_actions if action.effect == "scoring_cards"]):
        return Section(["In these rules no bonus action draws scoring cards."])
    rows = judged(gifts(lab, "bonus_action", draws[:1], DRAW_GAMES, "draw 3, keep 1").worth("round"))
    if not (scores := rows.filter(metric="score").to_dicts()):
        return Section([TOO_FEW])
    worths = listed(f"{points(row)} in round {row['round']}" for row in scores)
    figure = line_chart(
        rows,
        "round",
        GAIN,
        title=f"“Draw 3, keep 1” is worth {number(scores[0]['value'])} points in round {scores[0]['round']}, and "
        f"{number(scores[-1]['value'])} in round {scores[-1]['round']}",
        x_label="Round",
        subtitle="Causal: a free grant to seat 1 as the round begins, against the same deal without it.",
        caveat=lab.caveat(DYNASTIES),
    )
    finding = Verdict(f"A free “draw 3, keep 1” is worth {worths}.")
    return Section([finding], [Chart("dynasties-draw-three", figure, rows)], setup=lab.setups[DYNASTIES])
