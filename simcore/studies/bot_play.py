"""How the bots play among themselves: their scores beside people's, and how much of the game they use."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from simcore.experiments.compare_arms import with_bots
from simcore.plots.estimates import Axis, interval_chart
from simcore.runs.blocks import Block
from simcore.runs.interventions import Intervention, ban, force
from simcore.runs.run import Run
from simcore.runs.setup import Setup
from simcore.stats.rates import win_rates
from simcore.stats.verdicts import FEWEST_GAMES
from simcore.studies.bot_strength import BAR_PLAYERS, against_bar
from simcore.studies.catalog import DYNASTIES, RAILROADS
from simcore.studies.estimates import average, blocks, effect, outcomes, row_of, share, shares_together, together
from simcore.studies.lab import Lab
from simcore.studies.rescoring import engineer_places
from simcore.studies.sections import Chart, Headline, Section, Table, Verdict
from simcore.studies.wording import Row, amount, listed, number, percent, rate

CHAMPIONSHIP = Path(__file__).parent / "reference" / "russian-railroads-championship.toml"
LEAST_MEAN, LEAST_WINNER = 385, 435  # what the project asks of four bots under the default rules
NEAR_ZERO = 0.01  # of seats
PLAN_SUFFICES = 0.5
USE_GAMES, FORCED_GAMES = 100_000, 4_000
KINDS = {RAILROADS: ("token", "card"), DYNASTIES: ("personality", "bonus_action")}  # items that are also decisions


@dataclass(frozen=True)
class Feat:
    """Something that a seat may have done by the end, and how to push a seat towards it."""

    name: str
    done: pl.Expr  # on its last row of `rounds`
    plan: str
    push: Sequence[Intervention]  # without their seat


def _places(seats: pl.LazyFrame) -> pl.LazyFrame:
    """Level seats take successive places, as in a list of results."""
    ordered = seats.sort("game", "score", descending=[False, True])
    return ordered.select("game", "score", place=1 + pl.int_range(pl.len()).over("game"))


def _people(setup: Setup) -> dict[str, Any] | None:
    reference = tomllib.loads(CHAMPIONSHIP.read_text("utf-8"))
    return reference if (setup.game.name, setup.players) == (RAILROADS, reference["players"]) else None


def scores(lab: Lab, game: str) -> Section:
    """Scores by place, beside those of people where there are any."""
    setup, run = lab.setups[game], lab.main_run(game)
    name, people = f"{setup.bots[0].name} bots", _people(setup)
    mean = row_of(average(blocks(run, lambda block: block.seats), "score"))
    rows = average(blocks(run, lambda block: _places(block.seats)), "score", "place").with_columns(who=pl.lit(name))
    winner = row_of(rows, place=1)
    text = f"{setup.players} {name} average {amount(mean, unit='points')}, and the winner {amount(winner)}."
    title, findings, notes = f"The winner scores {number(winner['value'], 0)} points on average", [], []
    if people:
        results = pl.DataFrame({"score": people["scores"]["games"]}).with_row_index("game").explode("score").lazy()
        theirs = average(_places(results), "score", "place").with_columns(who=pl.lit("championship players"))
        rows, champion = pl.concat([rows, theirs]), row_of(theirs, place=1)
        text += (
            f" People in {champion['games']} championship games averaged {amount(row_of(average(results, 'score')))}, "
            f"and their winners {amount(champion)}."
        )
        title = f"Winning bots score {number(winner['value'], 0)}, and winning people {number(champion['value'], 0)}"
        notes = [f"People's scores: {people['scores']['source']}. They played by the printed rules."]
        if setup.players == BAR_PLAYERS and not setup.rule_changes:
            findings = [
                Verdict(f"{what} is {number(row['value'])}. {against_bar(row, bar, str(bar))}")
                for what, row, bar in (
                    ("The bots' mean", mean, LEAST_MEAN),
                    ("Their winners' mean", winner, LEAST_WINNER),
                )
            ]
    rows = together(rows)
    figure = interval_chart(
        rows,
        "place",
        Axis("Mean final score (game points)"),
        series="who" if people else None,
        title=title,
        by_label="Place",
        subtitle=f"{run.headline}.",
        caveat=run.caveat,
    )
    lead = Headline(text) if people else text
    return Section([lead, *findings], [Chart(f"{game}-scores", figure, rows)], notes, setup=setup)


def majority(lab: Lab) -> Section:
    """How often the winner has the most engineers, or the second most."""
    setup, run = lab.setups[RAILROADS], lab.main_run(RAILROADS)

    def winners(block: Block) -> pl.DataFrame:
        places = engineer_places(block).ravel()
        seats = block.seats.collect().with_columns(first=places == 0, second=places == 1)
        return seats.filter(pl.col("win_rate") > 0)

    found = share(blocks(run, winners), ["first", "second"])
    text = (
        f"After the tie-break, the winner has the most engineers in {rate(row_of(found, metric='first'))} of games, "
        f"and the second most in {rate(row_of(found, metric='second'))}."
    )
    if people := _people(setup):
        seen, parts = people["majority"], []
        for place in ("first", "second"):
            held = pl.DataFrame({"game": range(seen["winners"])}).with_columns(win=pl.col("game") < seen[place])
            parts.append(f"{seen[place]} of {seen['winners']}, or {rate(row_of(win_rates(held, [])), 'win_rate')}")
        text += f" Among people, in {seen['source']}, it was {parts[0]}, and {parts[1]}."
    return Section([Verdict(text)], setup=setup)


def _feats(setup: Setup) -> list[Feat]:
    if setup.game.name != RAILROADS:
        return []
    steps, last = setup.vocabulary.choices["effect"], len(setup.rules.model_dump()["industry"]) - 1
    lines = ("transsib", "petersburg", "kiev")

    def only(line: str, *also: str) -> list[Intervention]:
        others = [step for step in steps if step.split("_")[0] in set(lines) - {line} and step not in also]
        return [ban(seat=None, decision="effect", choice=step) for step in others]

    def token(name: str) -> Intervention:
        return force(seat=None, decision="token", choice=name)

    industry = [token("second_marker")] + [
        force(seat=None, decision="action", choice=space, round=number)
        for number in range(1, setup.rounds + 1)
        for space in ("industry_3", "industry_2")
    ]
    gray = "transsib_black"  # it unlocks gray
    markers = pl.col("industry_1", "industry_2")
    two = pl.col("industry_2").is_not_null()
    return [
        Feat("white track", pl.col("transsib_white") > 0, "transsib", only("transsib")),
        Feat("St. Petersburg doubled", pl.col("petersburg_doubled"), "petersburg", only("petersburg", gray)),
        Feat("Kiev medal paying", pl.col("kiev_medal_paid"), "kiev", [token("kiev_medal"), *only("kiev", gray)]),
        Feat("two markers and one at industry's end", two & (pl.max_horizontal(markers) == last), "industry", industry),
        Feat(
            "both markers on the last two steps", two & (pl.min_horizontal(markers) >= last - 1), "industry", industry
        ),
    ]


def _done(rounds: pl.LazyFrame, setup: Setup, feats: Sequence[Feat]) -> pl.LazyFrame:
    return rounds.filter(round=setup.rounds).select("game", "seat", *(feat.done.alias(feat.name) for feat in feats))


def _use(run: Run, feats: Sequence[Feat], items: dict[str, tuple[str, str]]) -> pl.DataFrame:
    def rows(block: Block) -> pl.LazyFrame:
        gains = {
            name: ((pl.col("kind") == kind) & (pl.col("item") == item)).any() for name, (kind, item) in items.items()
        }
        gained = block.table("items").group_by("game", "seat").agg(**gains)
        seats = _done(block.table("rounds"), run.setup, feats)
        return seats.join(gained, on=["game", "seat"], how="left").fill_null(False)

    return share(blocks(run, rows), [*(feat.name for feat in feats), *items]).rename({"metric": "what"})


def _pushed(lab: Lab, setup: Setup, feat: Feat) -> tuple[pl.DataFrame, Row]:
    """Each seat in turn gets the plan and the push. The effect on it, and how often it then gets there."""
    games, names, parts = lab.sized(FORCED_GAMES // setup.players), setup.vocabulary.choices, []
    for seat in range(1, setup.players + 1):
        push = tuple(replace(wish, seat=seat) for wish in feat.push if wish.choice in names[wish.subject])
        arm = replace(with_bots(setup, {seat: feat.plan}), interventions=push)
        run = lab.run(arm, games, "forcing what is rare", tables=("seats", "rounds"))
        done = _done(run.rounds, setup, [feat]).collect()
        parts.append(outcomes(run, games).filter(seat=seat).join(done, on=["game", "seat"]))
    pushed = pl.concat(parts)
    return effect(lab, outcomes(lab.main_run(setup.game.name), games), pushed), row_of(share(pushed, feat.name))


def _forced(lab: Lab, setup: Setup, kind: str, item: str) -> tuple[pl.DataFrame, Row]:
    """The first seat that is offered it must take it."""
    games = lab.sized(FORCED_GAMES)
    arm = lab.arm(setup, force(seat=None, decision=kind, choice=item), games, "forcing what is rare")
    taken = pl.DataFrame({"game": range(games)}).with_columns(taken=pl.col("game").is_in(arm["game"].to_list()))
    return effect(lab, outcomes(lab.main_run(setup.game.name), games), arm), row_of(share(taken, "taken"))


def _judgement(won: Row, scored: Row, reached: Row) -> str:
    if won["games"] < FEWEST_GAMES or reached["value"] < NEAR_ZERO:
        return "too rarely within reach to judge"
    if won["high"] < 0 or (scored["high"] < 0 and won["low"] <= 0):
        return "weak play"
    return "good play that the bots miss" if won["low"] > 0 or scored["low"] > 0 else "neither clearly weak nor strong"


def _forcing(lab: Lab, setup: Setup, rare: dict[str, Feat | tuple[str, str]]) -> Iterator[dict[str, Any]]:
    for what, aim in rare.items():
        if isinstance(aim, Feat):
            # The push costs points of its own, so it is used only where the plan alone does not get there.
            gain, reached = _pushed(lab, setup, replace(aim, push=()))
            if reached["value"] < PLAN_SUFFICES:
                gain, reached = _pushed(lab, setup, aim)
        else:
            gain, reached = _forced(lab, setup, *aim)
        won, scored = row_of(gain, metric="win_rate"), row_of(gain, metric="score")
        yield {"what": what, "reached": reached, "won": won, "scored": scored, "is": _judgement(won, scored, reached)}


def whole_game(lab: Lab, game: str) -> Section:
    """The share of seats that use each part of the game. What almost none uses is forced, to see if it is weak."""
    setup = lab.setups[game]
    run = lab.run(setup, lab.sized(USE_GAMES), "main run")
    feats, names = _feats(setup), setup.vocabulary
    items = {f"{kind.replace('_', ' ')} {item}": (kind, item) for kind in KINDS[game] for item in names.items[kind]}
    aims: dict[str, Feat | tuple[str, str]] = {**{feat.name: feat for feat in feats}, **items}
    use = _use(run, feats, items)
    rare = {what: aims[what] for what in use.filter(pl.col("value") < NEAR_ZERO)["what"]}
    forced = list(_forcing(lab, setup, rare))
    least = use.sort("value", maintain_order=True).row(0, named=True)
    common = f"{use.height - len(rare)} of {use.height}"
    title = f"{common} parts of the game are used by at least {percent(NEAR_ZERO, 0)} of seats"
    findings: list[str] = [Verdict(f"{title}. The rarest is {least['what']}, at {rate(least)}.")]
    if feats:
        reached = listed(f"{feat.name} in {rate(row_of(use, what=feat.name))}" for feat in feats)
        findings.append(Verdict(f"Of all seats, the game ends with {reached}."))
    for judgement in dict.fromkeys(row["is"] for row in forced):
        cases = listed(row["what"] for row in forced if row["is"] == judgement)
        findings.append(Verdict(f"Rare, so it was forced: {cases}. That is {judgement}."))
    use = shares_together(use)
    figure = interval_chart(
        use,
        "what",
        Axis("Seats that have it by the end (%)", 100),
        title=title,
        by_label="",
        subtitle=f"Observed. {run.headline}.",
        caveat=run.caveat,
    )
    exhibits: list[Chart | Table] = [Chart(f"{game}-use", figure, use)]
    return Section(findings, exhibits + ([_forcing_table(game, forced)] if forced else []), setup=setup)


def _forcing_table(game: str, forced: Sequence[dict[str, Any]]) -> Table:
    shown = [
        {
            "Forced": row["what"],
            "Then reached in": rate(row["reached"]),
            "Gain in win rate": amount(row["won"], scale=100, signed=True),
            "Gain in score": amount(row["scored"], signed=True),
            "It is": row["is"],
        }
        for row in forced
    ]
    data = [
        {"forced": row["what"], "metric": metric, **{key: row[part][key] for key in ("games", "value", "low", "high")}}
        for row in forced
        for metric, part in (("reached", "reached"), ("win_rate", "won"), ("score", "scored"))
    ]
    caption = (
        "What a seat gains when it is forced, against the same seat left alone: points of win rate, and game points."
    )
    return Table(f"{game}-forced", caption, pl.DataFrame(shown), pl.DataFrame(data, infer_schema_length=None))
