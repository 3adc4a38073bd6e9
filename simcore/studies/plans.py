"""Which plan wins, how it scores, and how it does when rivals share it. For any game."""

from itertools import cycle, islice

import polars as pl

from simcore.bots.profile import Profile
from simcore.plots.estimates import Axis, interval_chart, line_chart
from simcore.plots.heat_map import heat_map
from simcore.runs.run import Run
from simcore.studies.estimates import (
    average,
    best_first,
    blocks,
    clear_of,
    close_calls,
    judged,
    ranked,
    row_of,
    share,
    shares_together,
    together,
    verdict,
)
from simcore.studies.headlines import stacked
from simcore.studies.lab import Lab
from simcore.studies.seats import win_rate_axis
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import amount, number, percent, rate

ASSIGNED = "assigned plan"
ASSIGNED_GAMES, CROWDED_GAMES = 12_000, 7_500


def _assigned(lab: Lab, game: str) -> dict[str, Run]:
    """One seat is held to each plan, among the study's own bots."""
    main = lab.setups[game]
    return {
        plan: lab.run(
            lab.setup(game, bots=[_held_to(lab, game, plan), *main.bots[1:]]),
            lab.sized(ASSIGNED_GAMES),
            "one seat held to a plan",
            tables=("seats", "rounds"),
        )
        for plan in main.game.plans
    }


def _held_to(lab: Lab, game: str, plan: str) -> Profile:
    """Renamed, so that it can be told from its rivals even if they are that very bot."""
    return lab.setup(game, bots=plan).bots[0].model_copy(update={"name": ASSIGNED})


def _own_seats(runs: dict[str, Run]) -> pl.DataFrame:
    seats = {plan: run.seats.filter(bot=ASSIGNED).drop("plan").collect() for plan, run in runs.items()}
    return stacked(seats, "plan").rename({"win": "win_rate"})


def win_rates(lab: Lab, game: str) -> Section:
    """Assigned plans, beside the plans that the bots ended up with by themselves."""
    setup, run = lab.setups[game], lab.main_run(game)
    assigned = share(_own_seats(_assigned(lab, game)), "win_rate", "plan")
    observed = share(blocks(run, lambda block: block.seats.drop_nulls("plan")), "win_rate", "plan")
    kinds = {"causal: assigned from the start": assigned, "observed: the bot's own, at the end": observed}
    causal, seen = kinds
    rows = best_first(judged(stacked(kinds, "kind"), 1 / setup.players), "plan", kind=causal)
    chosen = run.seats.group_by("plan").agg(chosen=pl.len() / (run.game_count * run.players)).collect()
    rows = rows.join(chosen, "plan", "left", maintain_order="left").with_columns(pl.col("chosen").fill_null(0))
    rows = rows.with_columns(pl.col("low", "high").clip(0, 1))
    best, *_, worst = ranked(rows, kind=causal)
    favourite = rows.sort("chosen", "plan").row(-1, named=True)
    findings = [
        Headline(
            f"Held to one plan against {setup.bots[0].name} bots, a seat does best with {best['plan']}, winning "
            f"{rate(best)}, and worst with {worst['plan']}, at {rate(worst)}. The fair share is "
            f"{percent(1 / setup.players)}; the worst plan's distance from it is {verdict(worst)}.",
            close_calls(ranked(rows, kind=causal), "plan", both_ends=True),
        ),
        f"Left to themselves, {percent(favourite['chosen'], 0)} of seats end on {favourite['plan']}, and those win "
        f"{rate(row_of(rows, plan=favourite['plan'], kind=seen))}."
        if favourite["chosen"]
        else "These bots follow no plan of their own.",
    ]
    labels = [f"{row['plan']} (chosen by {percent(row['chosen'])})" for row in rows.to_dicts()]
    figure = interval_chart(
        rows.with_columns(plan=pl.Series(labels)),
        "plan",
        win_rate_axis(setup.players),
        series="kind",
        title=f"Assigned to a seat, {best['plan']} wins {percent(best['value'], 0)} and {worst['plan']} "
        f"{percent(worst['value'], 0)}",
        by_label="Plan",
        subtitle=f"The rivals are {setup.bots[0].name} bots.",
        caveat=lab.caveat(game),
    )
    return Section(findings, [Chart(f"{game}-plans", figure, rows)], setup=setup)


def scoring(lab: Lab, game: str) -> Section:
    """Each assigned plan's score by round, and where its points come from."""
    runs = _assigned(lab, game)
    seats = _own_seats(runs)
    rounds = stacked(
        {plan: run.rounds.select("game", "round", "seat", "score").collect() for plan, run in runs.items()}, "plan"
    )
    rounds = rounds.with_columns(lead=pl.col("score") - pl.mean("score").over("plan", "game", "round"))
    own = rounds.join(seats.select("plan", "game", "seat"), on=["plan", "game", "seat"])
    curves = together(average(own, ["score", "lead"], ["plan", "round"]))
    at = max(1, lab.setups[game].rounds - 2)
    fastest, *_, slowest = ranked(curves, metric="lead", round=at)
    sources = [column for column in seats.columns if column.startswith("points_") and (seats[column] != 0).any()]
    points = average(seats, sources, "plan").rename({"metric": "source"})
    points = together(best_first(points.with_columns(pl.col("source").str.strip_prefix("points_")), "source"))
    spread = (pl.col("value").max() - pl.col("value").min()).over("source")
    most, *_, least = ranked(points.filter(source=points.sort(spread, "source")["source"][-1]))
    findings = [
        f"After round {at}, {fastest['plan']} stands at {amount(fastest, unit='points', signed=True)} against the "
        f"table's mean, and {slowest['plan']} at {amount(slowest, signed=True)}.",
        f"The plans differ most in {most['source']}: {most['plan']} gets {amount(most, unit='points')} there, and "
        f"{least['plan']} {amount(least)}.",
    ]
    racing = line_chart(
        curves,
        "round",
        {
            "score": Axis("Score (game points)"),
            "lead": Axis("Against the table's mean (game points)", fair=0, fair_label="level"),
        },
        series="plan",
        title=f"After round {at}, {fastest['plan']} is {number(fastest['value'] - slowest['value'], 0)} points "
        f"ahead of {slowest['plan']}",
        x_label="After round",
        subtitle="Assigned plans, before the final scoring.",
        caveat=lab.caveat(game),
    )
    earning = heat_map(
        points,
        "source",
        "plan",
        Axis("Mean score (game points)"),
        title=f"The plans differ most in their points from {most['source']}",
        row_label="Source of points",
        column_label="Assigned plan",
        caveat=lab.caveat(game),
    )
    charts = [Chart(f"{game}-plan-curves", racing, curves), Chart(f"{game}-plan-sources", earning, points)]
    return Section(findings, charts, setup=lab.setups[game])


def crowding(lab: Lab, game: str) -> Section:
    """The seats that do not share the plan take the others in turn. Each of those comes first equally often."""
    main, parts = lab.setups[game], []
    plans = main.game.plans
    for plan in plans:
        for rivals in range(main.players):
            others, free = [other for other in plans if other != plan], main.players - 1 - rivals
            tables = {
                tuple(sorted([*[plan] * (1 + rivals), *islice(cycle(others), first, first + free)]))
                for first in range(len(others))
            }
            games = lab.sized(CROWDED_GAMES // len(tables))
            runs = [lab.run(lab.setup(game, bots=bots), games, "plans shared with rivals") for bots in sorted(tables)]
            seats = pl.concat(run.seats.filter(bot=plan).rename({"win": "win_rate"}) for run in runs).collect()
            found = pl.concat([share(seats, "win_rate"), average(seats, "score")])
            parts.append(found.select(pl.lit(plan).alias("plan"), pl.lit(rivals).alias("rivals"), pl.all()))
    rows = pl.concat(parts)
    wins, scores = shares_together(rows.filter(metric="win_rate")), together(rows.filter(metric="score"))
    hurt = max(
        plans, key=lambda plan: row_of(wins, plan=plan, rivals=0)["value"] - row_of(wins, plan=plan, rivals=1)["value"]
    )
    before, after, alone, shared = (row_of(found, plan=hurt, rivals=k) for found in (wins, scores) for k in (0, 1))
    lead = (
        "One rival on the same plan hurts"
        if clear_of(before, after)
        else "No plan clearly suffers from one rival; nearest is"
    )
    finding = Verdict(
        f"{lead} {hurt}{' most' * clear_of(before, after)}: its win rate goes from {rate(before)} to {rate(after)}, "
        f"and its score from {amount(alone)} to {amount(shared)}."
    )
    figure = heat_map(
        wins,
        "plan",
        "rivals",
        win_rate_axis(main.players),
        title=f"Alone, {hurt} wins {percent(before['value'], 0)}; with one rival on it, {percent(after['value'], 0)}",
        row_label="Assigned plan",
        column_label="Rivals on the same plan",
        subtitle="Win rate of each seat on the plan. If all share it, that is the fair share by necessity.",
        caveat=lab.caveat(game),
    )
    cells = scores.with_columns(
        pl.format("{} sharing", "rivals").alias("rivals"), cell=pl.Series(map(amount, scores.to_dicts()))
    )
    shown = cells.pivot("rivals", index="plan", values="cell").rename({"plan": "Plan"})
    table = Table(f"{game}-crowded-scores", "Mean score, by the number of rivals on the same plan.", shown, scores)
    return Section([finding], [Chart(f"{game}-crowding", figure, wins), table], setup=main)
