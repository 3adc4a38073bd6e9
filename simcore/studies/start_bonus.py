"""Russian Railroads: what the start bonuses are worth, and whether the draft makes up for moving later."""

import polars as pl

from simcore.plots.estimates import interval_chart
from simcore.runs.interventions import Intervention, force, grant
from simcore.runs.setup import Setup
from simcore.studies.catalog import RAILROADS
from simcore.studies.cross_check import cross_check
from simcore.studies.estimates import (
    GAIN,
    best_first,
    blocks,
    clear_of,
    effect,
    judged,
    outcomes,
    ranked,
    row_of,
    share,
    together,
    verdict,
)
from simcore.studies.headlines import BEST_BONUS, bonus_holders, seat_rates, stacked, with_rules
from simcore.studies.lab import Lab, needing
from simcore.studies.picks import beside_causal
from simcore.studies.seats import fairness_text, gap, win_rate_axis
from simcore.studies.sections import Chart, Headline, Section, Verdict
from simcore.studies.wording import listed, number, points, win_points

MODES = {"draft": "the draft", "none": "no bonuses", "random": "bonuses dealt at random"}
MODE_GAMES, GRANT_GAMES, CHOOSING_GAMES, CONFIRMING_GAMES = 130_000, 12_000, 15_000, 20_000


def _in_mode(lab: Lab, mode: str) -> Setup:
    return with_rules(lab.setups[RAILROADS], start_bonus_mode=mode)


def draft(lab: Lab) -> Section:
    """The printed draft, against no bonuses and against bonuses dealt at random."""
    main, games, label = lab.setups[RAILROADS], lab.sized(MODE_GAMES), "other ways to give start bonuses"
    rates = {words: seat_rates(lab, _in_mode(lab, mode), games, label) for mode, words in MODES.items()}
    rows = judged(stacked(rates, "bonuses"), 1 / main.players)
    without, drafted = (outcomes(lab.run(_in_mode(lab, mode), games, label), games) for mode in ("none", "draft"))
    gains = judged(effect(lab, without, drafted, "seat"))
    first, last = (row_of(gains, seat=seat, metric="win_rate") for seat in (1, main.players))
    gaps = {words: number(gap(rates[words])) for words in MODES.values()}
    findings = [
        Headline(
            f"The gap between the best and worst seat is {gaps[MODES['draft']]} points of win rate with the draft, "
            f"{gaps[MODES['none']]} with no bonuses, and {gaps[MODES['random']]} with bonuses dealt at random. "
            f"Against no bonuses, the draft gives the last seat {win_points(last)}, which is {verdict(last)}, and "
            f"seat 1 {win_points(first)}."
        ),
        *(f"With {words}, the seats are {fairness_text(rows.filter(bonuses=words))}." for words in MODES.values()),
    ]
    figure = interval_chart(
        rows,
        "item",
        win_rate_axis(main.players),
        series="bonuses",
        title=f"The seats are {gaps[MODES['draft']]} points of win rate apart with the draft, and "
        f"{gaps[MODES['none']]} without bonuses",
        by_label="Seat",
        subtitle=f"The same {games:,} deals under each rule.",
        caveat=lab.caveat(RAILROADS),
    )
    return Section(findings, [Chart("draft", figure, rows)], setup=main)


def _picks(lab: Lab, bonuses: list[str]) -> pl.DataFrame:
    """How often each was picked when offered, which it was unless a later seat holds it."""
    setup = _in_mode(lab, "draft")
    run = lab.run(setup, lab.sized(MODE_GAMES), "other ways to give start bonuses")

    def offers(seats: pl.LazyFrame) -> pl.LazyFrame:
        rows = seats.filter(pl.col("seat") > 1).select("game", "seat", "start_bonus")
        rows = rows.join(pl.LazyFrame({"item": bonuses}), how="cross")
        rows = rows.with_columns(picked=pl.col("start_bonus").eq_missing(pl.col("item")))
        return rows.filter(pl.col("seat") >= (pl.col("seat") * pl.col("picked")).max().over("game", "item"))

    return share(blocks(run, lambda block: offers(block.seats)), "picked", "item")


def _backfiring(by_seat: pl.DataFrame) -> list[str]:
    """A mean over seats would hide a seat that a gift clearly hurts."""
    harmful = [row for row in ranked(by_seat, metric="win_rate") if row["high"] < 0 and row["verdict"] == "matters"]
    if not harmful:
        return []
    worst = harmful[-1]
    return [
        f"Take these as rough: giving {worst['item']} to seat {worst['seat']} makes {win_points(worst)}. A gift can "
        "hurt only through how its holder and the rivals react, and the bots were not tuned on gifts."
    ]


@needing(RAILROADS, "start_bonuses", 2)
def worth(lab: Lab) -> Section:
    """Each bonus given for free to one seat, at a table where nobody else has one."""
    main, bare, games = lab.setups[RAILROADS], _in_mode(lab, "none"), lab.sized(GRANT_GAMES)
    bonuses = list(main.vocabulary.choices["start_bonus"])
    given = pl.concat(
        lab.arm(
            bare, grant(seat=seat, kind="start_bonus", item=bonus), games, "each bonus given to each seat"
        ).with_columns(item=pl.lit(bonus))
        for bonus in bonuses
        for seat in range(1, main.players + 1)
    )
    without = outcomes(lab.run(bare, lab.sized(MODE_GAMES), "other ways to give start bonuses"), games)
    by_seat = best_first(judged(effect(lab, without, given, ["item", "seat"])), "item", metric="score")
    pooled = judged(effect(lab, without, given, "item"))
    order = ranked(pooled, metric="score")
    held, picks = together(bonus_holders(lab)), _picks(lab, bonuses)
    best, worst = order[0], order[-1]
    seats = ranked(by_seat, item=best["item"], metric="score")
    spread = [
        f"By seat, {best['item']} runs from {points(seats[-1])} in seat {seats[-1]['seat']} to {points(seats[0])} in "
        f"seat {seats[0]['seat']}."
    ]
    findings = [
        Verdict(
            f"Given for free, against having no bonus and as a mean over the seats, {best['item']} is worth "
            f"{points(best)}, which is {verdict(best)}, and "
            f"{win_points(row_of(pooled, item=best['item'], metric='win_rate'))}. "
            f"The least is {worst['item']}, at {points(worst)}.",
            [*spread, *_backfiring(by_seat)],
        ),
        "The observed rate belongs to the seat that gets a bonus as much as to the bonus. The causal columns are "
        "means over all seats.",
    ]
    figure = interval_chart(
        by_seat.with_columns(seat=pl.format("seat {}", "seat")),
        "item",
        GAIN,
        series="seat",
        title=f"As a free gift, {best['item']} is worth {number(best['value'])} points and {worst['item']} "
        f"{number(worst['value'])}, as a mean over the seats",
        by_label="Start bonus",
        subtitle="Causal: one seat is given the bonus, against the same deal in which nobody has one.",
        caveat=lab.caveat(RAILROADS),
    )
    caption = "Observed in the main run, beside the free grant."
    table = beside_causal("bonus-observed", caption, "Bonus", held, picks, pooled)
    return Section(findings, [Chart("bonus-worth", figure, by_seat), table], setup=main)


@needing(RAILROADS, "start_bonuses", 2)
def best_bonus(lab: Lab) -> Section:
    check = cross_check(lab, BEST_BONUS)
    rows = best_first(check.main, "item")
    best, *others = ranked(rows)
    close = [row["item"] for row in others if not clear_of(best, row)]
    lead = f"It is not clear of {listed(close, 'or')}" if close else f"Next comes {others[0]['item']}"
    findings = [
        check.headline(
            f"The best start bonus to pick first is {best['item']}, at {win_points(best)} against the average "
            f"bonus. {lead}."
        )
    ]
    figure = interval_chart(
        rows,
        "item",
        BEST_BONUS.axis,
        title=f"No first pick is clearly better than {best['item']}"
        if close
        else f"The best first pick is {best['item']}",
        by_label="Start bonus",
        subtitle="Causal: the last seat, which picks first, is made to take each bonus in the same deals.",
        caveat=lab.caveat(RAILROADS),
    )
    return Section(findings, [Chart("best-bonus", figure, rows), check.table], setup=lab.setups[RAILROADS])


@needing(RAILROADS, "start_bonuses", 2)
def pick_order(lab: Lab) -> Section:
    """Each seat's best pick, given the best picks before it. It is chosen on one seed, and costed on another."""
    setup = _in_mode(lab, "draft")
    left, earlier, costs = list(setup.vocabulary.choices["start_bonus"]), list[Intervention](), []

    def arms(seat: int, games: int, label: str, seed: int) -> dict[str, pl.DataFrame]:
        picks = {bonus: force(seat=seat, decision="start_bonus", choice=bonus) for bonus in left}
        return {b: lab.arm(setup, [*earlier, pick], lab.sized(games), label, seed=seed) for b, pick in picks.items()}

    for seat in range(setup.players, 1, -1):
        tried = stacked(arms(seat, CHOOSING_GAMES, "pick order, chosen", lab.seed))
        best = tried.group_by("item").agg(pl.mean("win_rate")).sort("win_rate", "item")["item"][-1]
        again = arms(seat, CONFIRMING_GAMES, "pick order, confirmed", lab.fresh_seed)
        cost = effect(lab, again.pop(best), stacked(again), "item")
        costs.append(best_first(cost, "item", metric="win_rate").with_columns(seat=seat, best=pl.lit(best)))
        earlier.append(force(seat=seat, decision="start_bonus", choice=best))
        left.remove(best)
    rows = judged(pl.concat(costs)).with_columns(pick=pl.format("seat {}: {}, not {}", "seat", "item", "best"))
    mildest, *_ = order = ranked(rows, metric="win_rate")
    dearest, doubtful = order[-1], sorted({row["seat"] for row in order if row["high"] >= 0}, reverse=True)
    advice = ", then ".join(f"{pick.choice} for seat {pick.seat}" for pick in earlier)
    confirmation = (
        f"New games leave the pick of {listed(f'seat {seat}' for seat in doubtful)} in doubt"
        if doubtful
        else f"New games confirm every pick; the mildest mistake makes {win_points(mildest)}"
    )
    finding = Verdict(
        f"The best pick order is {advice}. {confirmation}. The dearest mistake is seat {dearest['seat']} taking "
        f"{dearest['item']}: {win_points(dearest)} and {points(row_of(rows, pick=dearest['pick'], metric='score'))}."
    )
    figure = interval_chart(
        rows,
        "pick",
        GAIN,
        title=f"A wrong pick costs up to {number(max(0, -100 * dearest['value']))} points of win rate",
        by_label="Seat and pick",
        subtitle="Causal: each other pick against the best one, on games that played no part in choosing it.",
        caveat=lab.caveat(RAILROADS),
    )
    return Section([finding], [Chart("pick-order", figure, rows.drop("pick"))], setup=lab.setups[RAILROADS])
