"""Games by the `random` bot, which depend on the rules alone.

After an intended change of the rules, raise the rules_version and run `python -m tests.games.playthroughs.record`.
"""

import hashlib
import json
from pathlib import Path

from simcore.games import GAMES, get_game
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables

FOLDER = Path(__file__).parent
HASHED_GAMES = 200


def playthrough(name):
    """One game move by move, after a hash of many for the rules that it does not meet."""
    game = get_game(name)
    lines = [f"{name}, rules version {game.rules_version}"]
    for players in game.player_counts:
        tables = play_tables(make_setup(name, players=players, bots="random"), 0, 0, HASHED_GAMES, ("moves", "seats"))
        played = [tables["moves"]["choice"].to_list(), tables["seats"].select("score", "rank").rows()]
        digest = hashlib.sha256(json.dumps(played).encode()).hexdigest()[:16]
        lines.append(f"{HASHED_GAMES} games with {players} players: {digest}")
    tables = play_tables(make_setup(name, bots="random"), 0, 0, 1, ("moves", "seats"))
    for move in tables["moves"].iter_rows(named=True):
        told = "round {round} seat {seat} {decision}: {choice} (of {count}), score {score}"
        lines.append(told.format(**move, count=len(move["offered"])))
    return "\n".join([*lines, f"final scores {tables['seats']['score'].to_list()}", ""])


if __name__ == "__main__":
    for name in GAMES:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), "utf-8")
