"""`make bench-experts`: how strong, how alike and how exploitable the experts are. Prints Markdown."""

import argparse

import numpy as np
import polars as pl

import simcore
from benchmarks.measure import GAMES, SEED, note, print_markdown, rate, timed
from benchmarks.strangers import inventions, other_rules
from simcore.bots import EXPERT, EXPERTS
from simcore.bots.files import load_profile
from simcore.games import SHIPPED, get_game
from simcore.parallel import Workers, open_workers
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.interventions import grant
from simcore.simulation.setup import Setup, make_setup
from simcore.stats.paired import critical_values
from simcore.training.recipe import TrainingRun
from simcore.training.strength import alone_against
from simcore.training.train import train_and_confirm

SEAT_GAMES, GIFT_GAMES, CHALLENGE_GAMES = 10_000, 10_000, 200_000
GIFTS = ("engineer", "card", "end_bonus", "scoring_card")  # each to one seat; start bonuses go to every seat
EFFECTS = {  # each to the first seat and to the last
    "russian-railroads": (
        "black",
        "gray",
        "any",
        "industry",
        "doubler",
        "rouble",
        "temporary_worker",
        "worker",
        "locomotive",
        "factory",
        "token",
        "end_bonus",
        "point",
    ),
    "dynasties": ("points", "goods", "action_cards", "arms", "scoring_cards", "place_free", "pink"),
}
REVIEWED_GAMES = 10


def self_play(setup: Setup, games: int, pool: Workers) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Wins, scores and plans, by game and seat."""
    parts = np.array_split(np.arange(games), 4 * pool.jobs)
    batches = list(pool.map(play_batch, [(setup, SEED, part) for part in parts]))
    columns = zip(*((wins(batch), batch.scores, batch.plans[:, :, 1]) for batch in batches), strict=True)
    return tuple(map(np.concatenate, columns))


def tables(name: str, pool: Workers) -> None:
    game = get_game(name)
    usual = [(rival, game.default_players) for rival in (*EXPERTS, "old-expert", "standard", "standard-b", *game.plans)]
    others = [("standard", players) for players in game.player_counts if players != game.default_players]
    rows = []
    for rival, players in usual + others:
        setup = make_setup(name, players=players, bots=rival)
        cells = [
            ""
            if bot == rival
            else rate(alone_against(setup, load_profile(game, bot), setup.bots[:1], GAMES, SEED, pool)["win"])
            for bot in EXPERTS
        ]
        rows.append([f"{players - 1} `{rival}`", *cells])
    print_markdown([f"{game.title}: alone against", *(f"`{bot}`" for bot in EXPERTS)], rows)


def seats(name: str, pool: Workers) -> None:
    game, rows = get_game(name), []
    for bot in (*EXPERTS, "master"):
        won, scores, plans = self_play(make_setup(name, bots=bot), GAMES if bot == "master" else SEAT_GAMES, pool)
        shares = {plan: won[plans == index].sum() / len(won) for index, plan in enumerate(game.plans, 1)}
        by_plan = ", ".join(f"{plan} {share:.0%}" for plan, share in shares.items() if share >= 0.005)
        by_seat = " / ".join(f"{100 * share:.1f}" for share in won.mean(axis=0))
        rows.append([f"`{bot}`", by_seat, f"{scores.mean():.1f}", f"{scores.max(axis=1).mean():.1f}", by_plan])
    print_markdown([f"{game.title}: four of", "Win rate by seat, %", "Mean score", "Winner's", "Winners' plans"], rows)


def master_cost(name: str) -> float:
    """The two tables take turns, since the machine's pace drifts."""
    slices = ((make_setup(name, bots="master"), 20), (make_setup(name), 1_000))
    seconds = [
        [timed(play_batch, table, SEED + turn, np.arange(games)) / games for table, games in slices]
        for turn in range(10)
    ]
    return float(np.divide(*np.sum(seconds, axis=0)))


def master(name: str, pool: Workers) -> None:
    setup, rows = make_setup(name, bots="master"), []
    for rival in (EXPERT, "old-expert-b"):
        played = alone_against(setup, setup.bots[0], [load_profile(setup.game, rival)], GAMES, SEED, pool)
        rows.append([f"alone among three `{rival}`", rate(played["win"])])
    rows.append(["a game of four, in games of four `expert`", f"{master_cost(name):.0f}"])
    print_markdown([f"{setup.game.title}: `master`", ""], rows)


def reviews(name: str, pool: Workers) -> None:
    counts = []
    for seed in range(REVIEWED_GAMES):
        game = simcore.new_game(name, seed=SEED + seed).play_bots()
        by_seat = (
            simcore.review(game, seat=seat + 1, jobs=pool.jobs, progress=False) for seat in range(game.setup.players)
        )
        counts.append(pl.concat(by_seat).drop_nulls("grade").filter(pl.col("loss") > 0.05).height)
    print(f"Confirmed losses of over 5 points in an expert's own games: {counts}, or {np.mean(counts):.1f} a game.\n")


def challengers(name: str, pool: Workers) -> None:
    setup, rows = make_setup(name, bots=EXPERT), []
    weakest = int(self_play(setup, GAMES, pool)[0].mean(axis=0).argmin())
    for start, seat in ((EXPERT, None), (EXPERTS[1], None), (EXPERT, weakest)):
        run = TrainingRun([setup], load_profile(setup.game, start), CHALLENGE_GAMES, None, SEED, setup.bots[0], seat)
        trained = train_and_confirm(run, jobs=pool.jobs, progress=False)
        before, after = trained.confirmation.select("baseline", "variant").row(0)
        by_seat = " / ".join(f"{100 * share:.1f}" for share in trained.seats["variant"])
        where = "" if seat is None else f", in seat {seat + 1} alone"
        rows.append([f"`{start}`{where}", f"{before:.1%}", f"{after:.1%}", by_seat])
        note(" ".join(rows[-1]))
    print_markdown([f"{setup.game.title}: a challenger from", "Before", "After", "After, by seat, %"], rows)


def gifts(name: str, pool: Workers) -> None:
    setup = make_setup(name, bots=EXPERT)
    items, found = setup.vocabulary.items, []
    cases = [(seat, "start_bonus", item) for seat in range(setup.players) for item in items.get("start_bonus", ())]
    things = [(kind, item) for kind in GIFTS for item in items.get(kind, ())]
    cases += [(index % setup.players, kind, item) for index, (kind, item) in enumerate(things)]
    cases += [(seat, "effect", f"1 {word}") for seat in (0, setup.players - 1) for word in EFFECTS.get(name, ())]
    without, errors = self_play(setup, GIFT_GAMES, pool)[0], critical_values(pl.Series([GIFT_GAMES]), len(cases)).item()
    for seat, kind, item in cases:
        gift = {"effect": item} if kind == "effect" else {"kind": kind, "item": item}
        given = setup.with_interventions([grant(seat=seat + 1, **gift)])
        gains = 100 * (self_play(given, GIFT_GAMES, pool)[0] - without)[:, seat]
        found.append((gains.mean(), errors * gains.std() / GIFT_GAMES**0.5, f"{kind} `{item}` to seat {seat + 1}"))
    found.sort(key=lambda case: case[0] - case[1])
    rows = [[gift, f"{gain:+.1f}", f"{gain - half:+.1f} to {gain + half:+.1f}"] for gain, half, gift in found[:6]]
    print_markdown(
        [f"{setup.game.title}: the worst of {len(cases)} gifts", "Percentage points", "Interval for all"], rows
    )


def main() -> None:
    parts = {
        part.__name__: part for part in (tables, seats, master, other_rules, inventions, gifts, reviews, challengers)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(SHIPPED))
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    for name in asked.games:
        with open_workers(get_game(name), asked.jobs) as pool:
            for part in asked.only:
                note(f"{name}: {part}")
                parts[part](name, pool)


if __name__ == "__main__":
    main()
