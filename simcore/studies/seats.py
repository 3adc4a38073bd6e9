"""Is every seat as good as any other, and what would level them? For any game."""

from dataclasses import replace

import numpy as np
import polars as pl

from simcore.bots import DEFAULT_BOT
from simcore.config.origins import look_up
from simcore.kernel.records import Floats, Ints
from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.run import Run
from simcore.runs.setup import Setup
from simcore.stats.verdicts import WIN_RATE_MARGIN, verdict_text
from simcore.studies.catalog import SECOND_TUNING
from simcore.studies.cross_check import cross_check, field_check, overall
from simcore.studies.estimates import average, blocks, judged, ranked, together
from simcore.studies.headlines import DYNASTY_SEATS, RAILROAD_SEATS, seat_rates, with_rules
from simcore.studies.lab import Lab
from simcore.studies.method import untuned
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import amount, number, percent, rate

MEASURES = {measure.game: measure for measure in (RAILROAD_SEATS, DYNASTY_SEATS)}
# By player count: enough for every seat's win rate to within ±0.3 points, all at once.
COUNT_GAMES = {2: 230_000, 3: 220_000, 4: 210_000, 5: 180_000}
COUNT_FIELD_GAMES = 15_000
FITTING_GAMES, CONFIRMING_GAMES, OTHER_BOT_GAMES = 200_000, 130_000, 25_000


def win_rate_axis(players: int) -> Axis:
    return Axis("Win rate (%)", 100, 1 / players, f"fair share, {percent(1 / players)}")


def fairness_text(rates: pl.DataFrame) -> str:
    """Of judged seat rates."""
    order, found = ranked(rates), overall(rates)
    # One seat outside the margin would decide it; to be fair, all must be shown inside.
    outside = rates.filter((pl.col("value") - 1 / rates.height).abs() > WIN_RATE_MARGIN)["games_needed"].drop_nulls()
    needed = min(outside, default=max(rates["games_needed"].drop_nulls(), default=None))
    unsure = verdict_text(found, needed).replace("undecided", "not clearly fair or unfair")
    words = {"fair": "fair", "matters": "not fair"}.get(found, unsure)
    return f"{words}: {order[0]['item']} wins {rate(order[0])} of games and {order[-1]['item']} {rate(order[-1])}"


def gap(rates: pl.DataFrame) -> float:
    """From the best seat to the worst, in points of win rate."""
    return 100 * float(np.ptp(rates["value"].to_numpy()))


def fairness(lab: Lab, game: str) -> Section:
    setup = lab.setups[game]
    check = cross_check(lab, MEASURES[game], 1 / setup.players)
    best, *_, worst = ranked(check.main)
    titles = {
        "fair": "Every seat wins within a point of its fair share",
        "matters": f"{best['item'].capitalize()} wins {percent(best['value'])} of games, and {worst['item']} "
        f"wins {percent(worst['value'])}",
        "undecided": f"The seats win {percent(worst['value'])} to {percent(best['value'])}: too close to call",
    }
    figure = interval_chart(
        check.main,
        "item",
        win_rate_axis(setup.players),
        title=titles[overall(check.main)],
        by_label="Starting seat",
        subtitle=f"{lab.main_run(game).game_count:,} games by {setup.bots[0].name} bots.",
        caveat=lab.caveat(game),
    )
    findings = [check.headline(f"With {setup.players} players, the seats are {fairness_text(check.main)}.")]
    return Section(findings, [Chart(check.measure.name, figure, check.main), check.table], setup=setup)


def by_player_count(lab: Lab, game: str) -> Section:
    main, findings, rates, scores, checks = lab.setups[game], [], [], [], {}
    for players in main.game.player_counts:
        setup, label, measure = lab.setup(game, players=players), "other player counts", MEASURES[game]
        if players != main.players:
            measure = replace(measure, title=label, games=COUNT_GAMES[players], field_games=COUNT_FIELD_GAMES)
        games = lab.sized(measure.games)
        checks[players] = field_check(lab, measure, setup, 1 / players)
        spans = checks[players].main.select("item", "field_low", "field_high")
        rates.append(
            seat_rates(lab, setup, games, label)
            .join(spans, "item", maintain_order="left")
            .with_columns(players=players)
        )
        rows = blocks(lab.run(setup, games, label), lambda block: block.seats)
        scores.append(average(rows, "score", "seat").with_columns(players=players))
    fair = 1 / pl.col("players")
    wins, points = judged(pl.concat(rates), fair), together(pl.concat(scores))
    for (players,), rows_of_count in wins.group_by("players", maintain_order=True):
        if players != main.players:
            text = f"With {players} players, the seats are {fairness_text(rows_of_count)}."
            findings.append(Verdict(text, [checks[players].fields_text(), *untuned(players)]))
    drawn = wins.with_columns(
        pl.col("value", "low", "high", "field_low", "field_high") - fair,
        row=pl.format("{} players, {}", "players", "item"),
    )
    furthest = drawn.sort(pl.col("value").abs()).row(-1, named=True)
    figure = interval_chart(
        drawn,
        "row",
        Axis("Win rate minus the fair share (points)", 100, 0, "fair share"),
        title=f"Furthest from fair is {furthest['item']} with {furthest['players']} players, at "
        f"{number(100 * furthest['value'], signed=True)} points of win rate",
        by_label="Players and seat",
        caveat=lab.caveat(game, players=False),
    )
    shown = wins.select(
        Players="players",
        Seat=points["seat"],
        Games="games",
        **{"Win rate": pl.Series(map(rate, wins.to_dicts())), "Score": pl.Series(map(amount, points.to_dicts()))},
        Verdict="verdict",
    )
    data = pl.concat([wins.with_columns(points["seat"]).drop("item"), points], how="diagonal")
    table = Table(f"{game}-seat-table", "Win rate and mean score by seat.", shown, data)
    return Section(findings, [Chart(f"{game}-player-counts", figure, drawn.drop("row")), table], setup=main)


def _unfairness(scores: Floats) -> float:
    first = scores == scores.max(axis=0)
    return float(np.square((first / first.sum(axis=0)).mean(axis=1) - 1 / len(scores)).sum())


def levelling_points(scores: Floats) -> Ints:
    """The whole points, by seat, that would bring these scores (seat by game) nearest to equal win rates."""
    points = np.rint(scores.mean(axis=1).max() - scores.mean(axis=1)).astype(np.int64)
    steps = np.eye(len(scores), dtype=np.int64)
    while True:
        tries = [points, *(points + size * step for size in (1, -1, 4, -4) for step in steps)]
        if not (best := int(np.argmin([_unfairness(scores + tried[:, None]) for tried in tries]))):
            return points - points.min()
        points = tries[best]


def fit_handicap(lab: Lab, run: Run) -> tuple[Ints, Ints, list[int]]:
    """The points that would level a run's seats, their handicap with those added, and that of the empty seats."""
    played = run.seats.filter(pl.col("game") < lab.sized(FITTING_GAMES)).sort("seat", "game").select("score").collect()
    points = levelling_points(played.to_numpy().reshape(run.players, -1).astype(np.float64))
    _, had, limits = look_up(run.setup.rules, "seat_handicap")
    wanted = np.minimum(points + [*had, *[0] * run.players][: run.players], limits["items"]["maximum"])
    return points, wanted, had[run.players :]


def other_tuning(setup: Setup) -> str:
    """The bot that was tuned separately from this table's."""
    return DEFAULT_BOT if setup.bots[0].name == SECOND_TUNING else SECOND_TUNING


def handicap(lab: Lab, game: str) -> Section:
    """Fitted to the main run's final scores, then played for real on another seed."""
    setup, run = lab.setups[game], lab.main_run(game)
    points, wanted, rest = fit_handicap(lab, run)
    levelled, games = with_rules(setup, seat_handicap=[*wanted.tolist(), *rest]), lab.sized(CONFIRMING_GAMES)
    confirmed = judged(seat_rates(lab, levelled, games, "handicap, confirmed", seed=lab.fresh_seed), 1 / setup.players)
    before = judged(seat_rates(lab, setup, run.game_count, "main run"), 1 / setup.players)
    given, bids = (" / ".join(map(str, numbers)) for numbers in (points, points.max() - points))
    both = pl.concat(
        [before.with_columns(rules=pl.lit("as it is")), confirmed.with_columns(rules=pl.lit("with the handicap"))]
    )
    figure = interval_chart(
        both,
        "item",
        win_rate_axis(setup.players),
        series="rules",
        title=f"A handicap of {given} points takes the gap between seats from {number(gap(before))} to "
        f"{number(gap(confirmed))} points of win rate",
        by_label="Seat",
        subtitle="The handicap was fitted on some games and measured on new ones.",
        caveat=lab.caveat(game),
    )
    advice = (
        f"Starting seats 1 to {setup.players} on {given} points comes nearest to levelling them, so these bots' "
        f"tournament bid for a seat should be {bids}"
        if points.any()
        else "No handicap in whole points brings the seats closer, so no seat is worth a bid"
    )
    rival = other_tuning(setup)
    theirs = replace(levelled, bots=lab.setup(game, bots=rival).bots)
    carried = seat_rates(lab, theirs, lab.sized(OTHER_BOT_GAMES), "handicap, other bots", seed=lab.fresh_seed)
    finding = Headline(
        f"{advice}. On new games, the seats are then {fairness_text(confirmed)}.",
        [f"With that handicap and {rival} bots, they are {fairness_text(judged(carried, 1 / setup.players))}."],
    )
    return Section([finding], [Chart(f"{game}-handicap", figure, both)], setup=setup)
