"""The released simcore, unpacked beside this one, and the same work timed in both."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path
from statistics import median

from benchmarks.measure import Finished, note, python, timed

RELEASE = "7cf4afb"
HERE = Path(__file__).parents[1]
ROUNDS = 3
# Each prints its seconds, and then what shows that both versions played the same games.
TIMED = """
import sys, time, simcore
game, expert, master = sys.argv[1:]
how = dict(jobs=1, progress=False)
simcore.simulate(game, bots=master, games=1, seed=9, **how), simcore.worth  # compiled and imported
start = time.perf_counter()
found = {}
print(time.perf_counter() - start, found)
"""
WORTH = "simcore.worth(game, kind={!r}, bots=expert, games=750, **how).table['points'].sum().__round__(6)"
MASTERS = "simcore.simulate(game, bots=master, games=6, **how).seats.collect()['score'].to_list()"
KINDS = {"russian-railroads": "end_bonus", "dynasties": "keep_card"}


def unpack(folder: Path) -> Path:
    archive = subprocess.run(["git", "-C", HERE, "archive", RELEASE], capture_output=True, check=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder


def released_bots(release: Path, game: str) -> list[Path]:
    """`expert` and `master`. The second is written out, as its base may name another network here."""
    folder = release / "simcore" / "games" / game.replace("-", "_") / "data" / "profiles"
    text, changes = (folder / "expert.toml").read_text(), tomllib.loads((folder / "master.toml").read_text())
    for key, value in (changes["skill"] | changes["network"]).items():
        text = re.sub(rf"(?m)^{key} = \S+", f"{key} = {value}", text)
    (folder / "searching.toml").write_text(text)
    return [folder / "expert.toml", folder / "searching.toml"]


class Sides:
    """The release and this checkout, each with a cache of its own."""

    def __init__(self, scratch: Path) -> None:
        self.scratch, self.release, self.count = scratch, unpack(scratch / "release"), 0

    def places(self, checkout: Path, cold: bool) -> dict[str, Path]:
        self.count += 1
        fresh = self.scratch / str(self.count)
        cache = fresh / "cache" if cold else self.scratch / "cache"
        return {"PYTHONPATH": checkout, "SIMCORE_CACHE": cache, "SIMCORE_DATA": fresh / "data"}

    def both(self, *args: object, cold: bool = False) -> list[Finished]:
        return [python("-P", *args, **self.places(checkout, cold)) for checkout in (self.release, HERE)]

    def same_games(self, game: str, work: str) -> str:
        bots, pairs = released_bots(self.release, game), []
        for _ in range(ROUNDS):
            (then, old), (now, new) = (
                run.output.split(" ", 1) for run in self.both("-c", TIMED.format(work), game, *bots)
            )
            if old != new:
                raise SystemExit(f"{work} gives {new} here, and {old} in {RELEASE}.")
            pairs.append((float(then), float(now)))
        return _ratio(*map(median, zip(*pairs, strict=True)))

    def first_run(self, game: str) -> str:
        return _ratio(
            *(
                run.seconds
                for run in self.both("-m", "simcore", "run", game, "--games", 50, "--bots", "expert", cold=True)
            )
        )

    def make_run(self) -> str:
        """With all installed, in this environment."""
        seconds = []
        for checkout in (self.release, HERE):
            places = self.places(checkout, cold=True)
            own = [f"BIN={Path(sys.executable).parent}", f"CHARTS={places['SIMCORE_DATA'] / 'charts'}"]
            command, variables = ["make", "-C", checkout, "--old-file=setup", "run", *own], os.environ | places
            seconds.append(timed(subprocess.run, command, env=variables, capture_output=True, check=True))
        return _ratio(*seconds)


def _ratio(then: float, now: float) -> str:
    return f"{now / then:.2f} ({now:.1f} s against {then:.1f})"


def beside_release(games: list[str], scratch: Path) -> list[list[str]]:
    """Rows of a table, with a column for each game."""
    sides = Sides(scratch)
    rows = {
        "`worth` of the cards that score, the same games": lambda game: sides.same_games(
            game, WORTH.format(KINDS[game])
        ),
        "Games of four `master`, the same moves": lambda game: sides.same_games(game, MASTERS),
        "A first run of 50 games, with an empty cache": sides.first_run,
        "`make run`, with an empty cache": lambda game: sides.make_run() if game == "russian-railroads" else "",
    }
    return [note(name) or [name, *map(cell, games)] for name, cell in rows.items()]
