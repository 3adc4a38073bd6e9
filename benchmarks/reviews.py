"""Whether a review finds a pass with a full hand: `python -m benchmarks.reviews`. It takes a number of games."""

import sys

import simcore
from benchmarks.measure import note, print_markdown
from simcore.defaults import REVIEW_GAMES
from simcore.games import SHIPPED

# The player's bot and its rivals': level, far ahead, far behind, and level with weaker play.
TABLES = (("expert", "expert"), ("expert", "novice"), ("standard", "expert"), ("standard", "standard"))


def finds_the_pass(game: str, seed: int, games: int = REVIEW_GAMES) -> bool:
    """The seeds go through the tables, the seats and the rounds."""
    note(f"{game}, seed {seed}")
    start, (own, rival) = simcore.new_game(game, seed=seed), TABLES[seed % len(TABLES)]
    seat, number = 1 + (seed + seed // len(TABLES)) % start.setup.players, 1 + seed % start.setup.rounds
    bots = [own if each == seat else rival for each in range(1, start.setup.players + 1)]
    steps = start.play_bots(bots).steps()
    before = next(step for step in steps if (step.round, step.seat) == (number, seat) and "pass" in step.choices)
    finished = before.play("pass").play_bots(bots)
    findings = simcore.review(finished, seat=seat, rivals=rival, games=games, progress=False)
    return bool(findings["move"][0] == len(before.history) and findings["grade"][0])


if __name__ == "__main__":
    count = int(next(iter(sys.argv[1:]), 20))
    rows = [[game, f"{sum(finds_the_pass(game, seed) for seed in range(count))} of {count}"] for game in SHIPPED]
    print_markdown(["Game", "The pass is its seat's first finding"], rows)
