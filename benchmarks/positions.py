"""How long a player waits for a rival's move, a hint and a review: `make bench-positions`. It takes a bot's name."""

import sys

import simcore
from benchmarks.measure import machine, note, print_markdown, timed
from simcore.games import GAMES


def waits(game: str, bot: str | None) -> list[str]:
    note(game)
    finished = simcore.new_game(game, seed=7).play_bots(bot)
    positions = [position for position in finished.steps() if len(position.choices) > 1]
    widest = max(positions[:20], key=lambda position: len(position.choices))  # early play-outs are the longest
    move = max(timed(position.choose, bot) for position in positions)
    hint, review = timed(widest.hint, bot), timed(simcore.review, finished, bot)
    return [finished.setup.game.title, f"{1000 * move:.0f} ms", f"{hint:.1f} s", f"{review:.0f} s"]


if __name__ == "__main__":
    rows = [waits(game, next(iter(sys.argv[1:]), None)) for game in GAMES]
    print(machine())
    print_markdown(["Game", "A rival's slowest move", "An opening hint", "The review of a game"], rows)
