"""Whether this version plays the games that a run holds."""

from collections.abc import Iterator
from functools import cache
from time import perf_counter

from simcore.games import get_game
from simcore.games.game import Game
from simcore.kernel.cache import PACKAGE, source_hash
from simcore.runs.errors import EngineChangedError
from simcore.runs.stored import StoredRun
from simcore.runs.tables import play_tables
from simcore.runs.threads import interruptible
from simcore.version import VERSION

SAMPLE_GAMES, SAMPLE_SECONDS = 4_000, 3.0


@cache
def engine_stamp(game: Game) -> str:
    """Equal stamps prove the same code between a setup and its tables. The cache name is of the code that is loaded."""
    names = ("setup", "interventions", "loop", "stepping", "batch", "tables")
    shared = [PACKAGE / "runs" / f"{name}.py" for name in names]
    return source_hash([*shared, game.folder.parent], game.play.cache_name)


def check_same_engine(run: StoredRun, number: int | None = None) -> None:
    """Raise EngineChangedError if this version would play the run differently.

    Beyond the rules version: if the code has changed at all, a sample of the stored games is played again and
    compared in every column. Game `number` is compared in any case.
    """
    stored, game, store = run.description, get_game(run.description.game), run.store
    if stored.rules_version != game.rules_version:
        raise _changed(run, f"its rules version is {stored.rules_version}, and this one's is {game.rules_version}")
    if number is not None:
        _compare(run, range(number, number + 1))
    if stored.engine != engine_stamp(game):
        sound = [shard for shard in store.shards(run.game_count) if store.held(shard)]
        if store.uneven_end and not sound:  # a repair would replace what is left, perhaps by other games
            raise _changed(run, "no shard is whole, so nothing shows that this version plays the same games")
        for shard in sound[:1]:
            first = shard * stored.shard_games
            for numbers in _sample(range(first, first + min(store.held(shard), SAMPLE_GAMES))):
                _compare(run, numbers)


def _sample(numbers: range) -> Iterator[range]:
    yield numbers[:1]  # may have to compile, so the clock starts after it
    deadline, done = perf_counter() + SAMPLE_SECONDS, 1
    while done < len(numbers) and perf_counter() < deadline:
        end = done + min(done, 500)
        yield numbers[done:end]
        done = end


def _compare(run: StoredRun, numbers: range) -> None:
    played = interruptible(play_tables, run.setup, run.seed, numbers.start, len(numbers), run.tables)
    for table, now in played.items():
        then = run.store.scan(table, numbers).collect()
        if then.schema != now.schema:
            changed = sorted({name for name, _ in set(then.schema.items()) ^ set(now.schema.items())})
            raise _changed(run, f"the columns of {table} have changed: {', '.join(changed) or 'their order'}")
        if not then.equals(now):
            number = next(n for n in numbers if not then.filter(game=n).equals(now.filter(game=n)))
            raise _changed(run, f"game {number} now comes out differently in {table}")


def _changed(run: StoredRun, cause: str) -> EngineChangedError:
    return EngineChangedError(
        f"The engine has changed since simcore {run.description.simcore_version} played {run.path} (this is "
        f"{VERSION}): {cause}. Its tables still open; play new games into another folder."
    )
