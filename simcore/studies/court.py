"""Dynasties: the chooser against the splitter, and the worth of each personality."""

import polars as pl

from simcore.plots.estimates import interval_chart, line_chart
from simcore.runs.blocks import Block
from simcore.runs.interventions import ban
from simcore.studies.catalog import DYNASTIES
from simcore.studies.estimates import (
    GAIN,
    TOO_FEW,
    average,
    best_first,
    blocks,
    close_calls,
    effect,
    judged,
    ranked,
    row_of,
    share,
    verdict,
)
from simcore.studies.gifts import gifts
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab, needing
from simcore.studies.picks import beside_causal, decisions, holders, picked_when_offered
from simcore.studies.sections import Chart, Headline, Section, Verdict
from simcore.studies.wording import number, points, rate, win_points

SHIP_GAMES, PERSONALITY_GAMES = 8_000, 2_500


def _takings(block: Block) -> pl.LazyFrame:
    """What each role takes from one split, as a mean over each game's splits."""
    shares = {
        f"{what} as {role}": pl.sum(f"{what}_as_{role}") / pl.sum(f"{splits}_as_{role}")
        for what, splits in (("goods", "trades"), ("dice", "dowries"))
        for role in ("chooser", "splitter")
    }
    return block.seats.group_by("game").agg(**shares).fill_nan(None)


def chooser_or_splitter(lab: Lab) -> Section:
    """At a round's second trade a ship usually has a figure on it, so a seat can take either role."""
    setup, games = lab.setups[DYNASTIES], lab.sized(SHIP_GAMES)

    def without(side: str) -> pl.DataFrame:
        fields = [field for field in setup.vocabulary.choices["ship"] if field.startswith(side)]
        return pl.concat(
            lab.arm(
                setup,
                [ban(seat=None, decision="ship", choice=field, round=at, nth=2) for field in fields],
                games,
                "chooser or splitter",
            )
            for at in range(1, setup.rounds + 1)
        )

    splitting, choosing = without("large"), without("small")
    rows, pooled = judged(effect(lab, splitting, choosing, "round")), judged(effect(lab, splitting, choosing))
    if (gain := row_of(pooled, metric="score"))["low"] is None:
        return Section([TOO_FEW])
    taken = average(
        blocks(lab.main_run(DYNASTIES), _takings),
        [f"{what} as {role}" for what in ("goods", "dice") for role in ("chooser", "splitter")],
    )
    seen = {row["metric"]: number(row["value"], 2) for row in taken.to_dicts()}
    offered = decisions(lab, DYNASTIES, "ship").filter(
        *(pl.col("offered").list.join(" ").str.contains(side) for side in ("large", "small"))
    )
    picked = row_of(share(offered.with_columns(chooser=pl.col("choice").str.starts_with("large")), "chooser"))
    findings = [
        Headline(
            f"Taking the chooser's field on a ship, against the splitter's, makes {points(gain)}, which is "
            f"{verdict(gain)}, and {win_points(row_of(pooled, metric='win_rate'))}."
        ),
        f"Observed: from a trade the chooser takes {seen.get('goods as chooser')} goods and the splitter "
        f"{seen.get('goods as splitter')}; from a dowry, {seen.get('dice as chooser')} dice and "
        f"{seen.get('dice as splitter')}. Offered both roles, the bots take the chooser's {rate(picked)} of the time.",
    ]
    figure = line_chart(
        rows,
        "round",
        GAIN,
        title=f"The chooser's field makes {number(gain['value'], signed=True)} points against the splitter's",
        x_label="Round",
        subtitle="Causal: each role forced at the round's second trade. The chooser must also wait for a splitter.",
        caveat=lab.caveat(DYNASTIES),
    )
    data = stacked({"causal": rows, "observed": taken}, "kind")
    return Section(findings, [Chart("dynasties-chooser", figure, data)], setup=setup)


@needing(DYNASTIES, "personalities", 1)
def personalities(lab: Lab) -> Section:
    setup = lab.setups[DYNASTIES]
    given = gifts(
        lab, "personality", setup.vocabulary.items["personality"], PERSONALITY_GAMES, "each personality given"
    )
    rows, pooled = (
        best_first(judged(given.worth(["item", "round"])), "item", metric="score"),
        judged(given.worth("item")),
    )
    if not (order := ranked(pooled, metric="score")):
        return Section([TOO_FEW])
    best, worst = order[0], order[-1]
    held = share(holders(lab, DYNASTIES, "personality"), "win_rate", "item")
    picks = picked_when_offered(decisions(lab, DYNASTIES, "personality"))
    finding = Verdict(
        f"Used for free as a round begins, the strongest personality is {best['item']}, at {points(best)}, and the "
        f"weakest is {worst['item']}, at {points(worst)}.",
        close_calls(order, "item", both_ends=True),
    )
    figure = interval_chart(
        rows.with_columns(round=pl.format("round {}", "round")),
        "item",
        GAIN,
        series="round",
        title=f"The strongest personality is {best['item']}, worth {number(best['value'])} points",
        by_label="Personality",
        subtitle="Causal: a free use by seat 1 as the round begins, against the same deal without it.",
        caveat=lab.caveat(DYNASTIES),
    )
    caption = "Observed beside causal, over all rounds."
    table = beside_causal("dynasties-personalities-observed", caption, "Personality", held, picks, pooled)
    return Section([finding], [Chart("dynasties-personalities", figure, rows), table], setup=setup)
