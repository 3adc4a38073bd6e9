"""Russian Railroads: what each end-bonus card is worth, against the points for declining it."""

from math import ceil, sqrt

import polars as pl

from simcore.kernel.records import Ints
from simcore.plots.estimates import Axis, interval_chart
from simcore.plots.heat_map import heat_map
from simcore.runs.interventions import force
from simcore.stats.paired import critical_values
from simcore.stats.verdicts import FEWEST_GAMES, SCORE_MARGIN, simultaneous
from simcore.studies.catalog import FULL_SIZE, RAILROADS
from simcore.studies.conditions import mixed_plans
from simcore.studies.cross_check import cross_check
from simcore.studies.estimates import (
    TOO_FEW,
    average,
    best_first,
    clear_of,
    close_calls,
    effect,
    judged,
    mark_rare,
    ranked,
    row_of,
    together,
)
from simcore.studies.headlines import BEST_CARD, DECLINED, card_arms, stacked
from simcore.studies.lab import Lab, needing
from simcore.studies.picks import decisions, holders, picked_when_offered
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import Row, amount, listed, number, percent, points, rate

PRECISION = 1.5  # game points either way, for every cell at once, at full size
PILOT_GAMES, MOST_GAMES, PLAN_GAMES = 1_000, 30_000, 8_000
SPARE = 1.12  # a pilot's spread is rough, and a cell that just misses costs another step
NAMED_CARDS = 3
OVER_DECLINING = Axis("Gain over declining (game points)", fair=0)


def precision_of(lab: Lab) -> float:
    """A smaller study shows wider cells."""
    return PRECISION * sqrt(max(1, FULL_SIZE / lab.parameters.games))


def own_items(arms: pl.DataFrame) -> pl.DataFrame:
    """Of each row's `items`, the one that its arm is about, with what it `paid`."""
    field = pl.col("items").struct.field
    return arms.explode("items").filter(field("item") == pl.col("item")).with_columns(paid=field("points").fill_null(0))


class _Round:
    """The arms of one round, over the games in which the main run shows that a card is chosen in it."""

    def __init__(self, lab: Lab, at: int, numbers: Ints) -> None:
        self.lab, self.at, self.numbers = lab, at, numbers
        self.parts: dict[str, list[pl.DataFrame]] = {}
        self.counts: dict[str, int] = {}

    def arm(self, card: str, games: int) -> pl.DataFrame:
        """At least that many games, as far as there are any."""
        done, games = self.counts.get(card, 0), min(games, len(self.numbers))
        if games > done:
            order = force(seat=None, decision="end_bonus", choice=card, round=self.at, nth=1)
            setup, numbers = self.lab.setups[RAILROADS], self.numbers[done:games]
            rows = self.lab.arm(setup, order, numbers, "each card in each round", kind="end_bonus", earlier=done)
            self.parts.setdefault(card, []).append(rows)
            self.counts[card] = games
        return pl.concat(self.parts[card])

    def measure(self, card: str, precision: float, family: int) -> pl.DataFrame:
        """Play until the interval is narrow enough. Its width alone decides, never where it lies."""
        games, most = self.lab.sized(PILOT_GAMES), min(self.lab.sized(MOST_GAMES), len(self.numbers))
        while True:
            taken = self.arm(card, games)
            pairs = taken.join(self.arm(DECLINED, games), on=["game", "seat", "turn"])
            if pairs.height < 2 or games >= most:
                return taken
            error = pairs.select((pl.col("score") - pl.col("score_right")).std()).item() / sqrt(pairs.height)
            shortfall = max(
                (error * critical_values(pl.Series([pairs.height]), family).item() / precision) ** 2,
                FEWEST_GAMES / pairs.height,
            )
            hopeless = pairs.height >= FEWEST_GAMES and games * shortfall > 2 * most
            if shortfall <= 1 or hopeless:
                return taken
            games = min(most, ceil(games * min(shortfall, 8) * SPARE))


def _grid(lab: Lab, precision: float) -> pl.DataFrame:
    """item, round, and a row each for the gain in score, the gain in win rate, and the points `paid`."""
    run, setup = lab.main_run(RAILROADS), lab.setups[RAILROADS]
    cards = [card for card in setup.vocabulary.choices["end_bonus"] if card != DECLINED]
    chosen = run.items.filter(kind="end_bonus").select("round", "game").unique().sort("round", "game").collect()
    family, parts = len(cards) * chosen["round"].n_unique(), []
    for (at,), games in chosen.group_by("round", maintain_order=True):
        arms = _Round(lab, at, games["game"].to_numpy())
        taken = stacked({card: arms.measure(card, precision, family) for card in cards})
        paid = average(own_items(taken), "paid", ["item", "round"])
        parts += [effect(lab, arms.arm(DECLINED, 1), taken, ["item", "round"]), paid]
    return simultaneous(pl.concat(parts, how="diagonal"), "value", family=family) if parts else pl.DataFrame()


@needing(RAILROADS, "end_bonuses", 2)
def by_round(lab: Lab) -> Section:
    setup = lab.setups[RAILROADS]
    precision = precision_of(lab)
    if (grid := _grid(lab, precision)).is_empty():
        return Section([TOO_FEW])
    grid = best_first(mark_rare(grid, precision), "item", metric="score", mark=None)
    gains, paid = grid.filter(metric="score"), grid.filter(metric="paid")
    findings, title = [TOO_FEW], "Too few games show what a card gains in each round"
    if order := ranked(measured := gains.filter(pl.col("mark").is_null())):
        top, bottom = order[0], order[-1]
        title = f"No card gains more than {top['item']} in round {top['round']}: {number(top['value'])} points"
        ever = measured.group_by("item", maintain_order=True).agg(
            loses=(pl.col("high") < 0).all(), gains=(pl.col("low") > 0).any()
        )
        never, unproven = ever.filter("loses")["item"], ever.filter(~pl.col("loses"), ~pl.col("gains"))["item"]
        findings = [
            Verdict(
                f"Against declining, the best card and round are {top['item']} in round {top['round']}, at "
                f"{points(top)}; the worst are {bottom['item']} in round {bottom['round']}, at {points(bottom)}."
            ),
            Headline(
                (
                    f"Never worth taking, in that declining does better on average in every round that could be "
                    f"measured: {listed(never)}."
                    if len(never)
                    else "No card is clearly worse than declining in every round."
                )
                + (f" In no round clearly better than declining: {listed(unproven)}." if len(unproven) else "")
            ),
        ]
    labels = {"row_label": "End-bonus card", "column_label": "Round of getting it", "caveat": lab.caveat(RAILROADS)}
    gaining = heat_map(
        gains,
        "item",
        "round",
        OVER_DECLINING,
        title=title,
        subtitle=f"Causal: the card against {DECLINED}, both forced at the round's first such choice. Too rare: "
        f"not within ±{precision:.1f}. Play never reaches a missing cell.",
        **labels,
    )
    richest = next(iter(ranked(paid, mark=None)), None)
    paying = heat_map(
        paid,
        "item",
        "round",
        Axis("Paid at the end (game points)"),
        title=f"No card pays more than {richest['item']} from round {richest['round']}: "
        f"{number(richest['value'])} points"
        if richest
        else "Too few games show what a card pays",
        subtitle="What the forced card itself pays, without what it adds to the majority.",
        **labels,
    )
    charts = [
        Chart("card-gain-by-round", gaining, grid.filter(pl.col("metric") != "paid")),
        Chart("card-points-by-round", paying, paid),
    ]
    return Section(findings, charts, setup=setup)


def tiers(rows: pl.DataFrame, margin: float = SCORE_MARGIN) -> pl.DataFrame:
    """Best first. A new tier begins where a row is below the last one's top, clearly and by more than the margin."""
    order, tops, found = ranked(rows), list[Row](), list[int]()
    for row in order:
        if not tops or (clear_of(tops[-1], row) and tops[-1]["value"] - row["value"] > margin):
            tops.append(row)
        found.append(len(tops))
    return pl.DataFrame(order, rows.schema).with_columns(tier=pl.Series(found, dtype=pl.Int64))


def _tiers_title(listing: pl.DataFrame) -> str:
    def named(cards: pl.Series) -> str:
        names = listed(cards) if len(cards) <= NAMED_CARDS else f"{len(cards)} in one tier"
        return f"{'is' if len(cards) == 1 else 'are'} {names}"

    if listing["tier"][-1] == 1:
        return "No end-bonus card is clearly in a tier above another"
    top, last = (listing.filter(tier=listing["tier"][end])["item"] for end in (0, -1))
    return f"The best end-bonus card{'s' * (len(top) > 1)} {named(top)}, and the worst {named(last)}"


@needing(RAILROADS, "end_bonuses", 2)
def tier_list(lab: Lab) -> Section:
    """The best and the worst are named on one seed. The tier list is from another."""
    setup, check = lab.setups[RAILROADS], cross_check(lab, BEST_CARD)
    arms = card_arms(lab, setup, lab.sized(BEST_CARD.games), "tier list, confirmed", seed=lab.fresh_seed)
    again = effect(lab, *arms, "item")
    listing, order = tiers(judged(again.filter(metric="score"))), ranked(check.main)
    if not order or listing.is_empty():
        return Section([TOO_FEW])
    best, worst = (row_of(listing, item=order[end]["item"]) for end in (0, -1))
    holds = (best["tier"], worst["tier"]) == (1, listing["tier"][-1]) and clear_of(best, worst)
    peers = listing.filter(pl.col("tier") == 1, pl.col("item") != best["item"]).to_dicts()
    shared = listed(f"{row['item']}, at {points(row)}" for row in peers)
    findings = [
        check.headline(
            f"At a game's first choice of an end-bonus card, the best is {best['item']} and the worst is "
            f"{worst['item']}. New games {'confirm' if holds else 'do not confirm'} it: against declining, they make "
            f"{points(best)} and {points(worst)}."
            + (f" The top tier {'also ' * (best['tier'] == 1)}holds {shared}." if peers else "")
        )
    ]
    listing = listing.join(check.main.select("item", "field_low", "field_high"), "item", "left", maintain_order="left")
    # The dot is from new games of one of the fields, so it belongs to their range.
    listing = listing.with_columns(
        field_low=pl.min_horizontal("field_low", "value"), field_high=pl.max_horizontal("field_high", "value")
    )
    figure = interval_chart(
        listing.with_columns(card=pl.format("{} (tier {})", "item", "tier")),
        "card",
        BEST_CARD.axis,
        title=_tiers_title(listing),
        by_label="End-bonus card",
        subtitle=f"Causal: each card against {DECLINED}, forced at a game's first such choice, on new games.",
        caveat=lab.caveat(RAILROADS),
    )
    observed = _observed(lab, listing["item"], together(again.filter(metric="win_rate")))
    return Section(findings, [Chart("card-tiers", figure, listing), observed, check.table], setup=setup)


def _observed(lab: Lab, cards: pl.Series, causal: pl.DataFrame) -> Table:
    held = average(holders(lab, RAILROADS, "end_bonus"), ["win_rate", "points"], "item")
    picks = picked_when_offered(decisions(lab, RAILROADS, "end_bonus"))
    lines = [
        {
            "Card": card,
            "Picked when offered": percent(row_of(picks, item=card)["value"]),
            "Observed: it pays": amount(row_of(held, item=card, metric="points")),
            "Observed: holders win": rate(row_of(held, item=card, metric="win_rate")),
            "Causal: points of win rate": amount(row_of(causal, item=card), scale=100, signed=True),
        }
        for card in [*cards, DECLINED]
    ]
    data = stacked({"observed": held, "picked when offered": picks, "causal": causal}, "kind")
    return Table(
        "cards-observed", "Observed in the main run, beside the gain over declining.", pl.DataFrame(lines), data
    )


@needing(RAILROADS, "end_bonuses", 2)
def by_plan(lab: Lab) -> Section:
    """Seat 1's first choice of a card, at tables where each seat is assigned a plan."""
    setup, label = lab.setups[RAILROADS], "each card under each plan"
    games = lab.sized(PLAN_GAMES)
    tables = [mixed_plans(lab, RAILROADS, skip) for skip in range(0, len(setup.game.plans), setup.players)]
    found = pl.concat(effect(lab, *card_arms(lab, table, games, label, seat=1), ["item", "bot"]) for table in tables)
    found = found.filter(pl.col("bot").is_in(setup.game.plans), metric="score").unique(
        ["item", "bot"], keep="first", maintain_order=True
    )
    rows = best_first(mark_rare(together(found.rename({"bot": "plan"}))), "item")
    bests = [order[0] for plan in setup.game.plans if (order := ranked(rows, plan=plan, mark=None))]
    if not bests:
        return Section([TOO_FEW])
    finding = Verdict(
        "By assigned plan, the card that gains most is: "
        + "; ".join(f"for {row['plan']}, {row['item']}, {points(row)}" for row in bests)
        + ".",
        [
            f"For {plan}: {text}"
            for plan in setup.game.plans
            for text in close_calls(ranked(rows, plan=plan, mark=None), "item")
        ],
    )
    favourites = list(dict.fromkeys(row["item"] for row in bests))
    figure = heat_map(
        rows,
        "item",
        "plan",
        OVER_DECLINING,
        title=f"Under every plan, {favourites[0]} gains most"
        if len(favourites) == 1
        else f"The plan decides which card gains most: {listed(favourites, 'or')}",
        row_label="End-bonus card",
        column_label="Assigned plan",
        subtitle=f"Causal: each card against {DECLINED}, forced at seat 1's first such choice.",
        caveat=lab.caveat(RAILROADS),
    )
    return Section([finding], [Chart("card-gain-by-plan", figure, rows)], setup=setup)
