"""Whether this version plays the games that a run holds."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from time import perf_counter

import polars as pl

from simcore.games import get_game
from simcore.games.game import Game
from simcore.kernel.cache import PACKAGE, source_hash
from simcore.parallel import Workers, interruptible
from simcore.runs.store import EngineChangedError, Store
from simcore.simulation.tables import play_tables
from simcore.version import VERSION

SAMPLE_GAMES, SAMPLE_SECONDS, COMPARED_AT_ONCE = 4_000, 3.0, 500


@cache
def engine_stamp(game: Game) -> str:
    """Equal stamps prove the same code between a setup and its tables. The cache name is of the code that is loaded."""
    return source_hash(
        [PACKAGE / "simulation", PACKAGE / "positions/stepping.py", game.folder.parent], game.play.cache_name
    )


def check_same_engine(store: Store, games: int, number: int | None = None) -> None:
    """Raise EngineChangedError if this version would play the first `games` games differently.

    Beyond the rules version: if the code has changed at all, a sample of the stored games is played again and
    compared in every column. Game `number` is compared in any case. It is only to be replayed, so this version may
    have columns that the run lacks.
    """
    stored, game = store.description, get_game(store.description.game)
    if stored.rules_version != game.rules_version:
        raise _changed(store, f"its rules version is {stored.rules_version}, and this one's is {game.rules_version}")
    samples = [] if number is None else [range(number, number + 1)]
    sound = [shard for shard in store.shards(games) if store.held(shard)]
    if stored.engine != engine_stamp(game) and store.uneven_end and not sound:
        # A repair would replace what is left, perhaps by other games.
        raise _changed(store, "no shard is whole, so nothing shows that this version plays the same games")
    sampled = sound[:1] if stored.engine != engine_stamp(game) else []
    for numbers in chain(samples, *(_sample(store.games_of(shard)[:SAMPLE_GAMES]) for shard in sampled)):
        if cause := interruptible(_difference, store, numbers, number is not None):
            raise _changed(store, cause)


def check_salvaged(store: Store) -> None:
    """The manifest does not vouch for these shards. One game shows that files with checksums of their own belong
    to this run. Other files are compared game by game."""
    for shard, is_sealed in store.salvaged.items():
        games = store.games_of(shard)[: 1 if is_sealed else None]
        parts = [(store, games[at : at + COMPARED_AT_ONCE]) for at in range(0, len(games), COMPARED_AT_ONCE)]
        if cause := next(filter(None, Workers(1).map(_difference, parts)), None):
            raise EngineChangedError(
                f"The files {store.path('*', shard)} are damaged, of another run, or of a version that played "
                f"differently: {cause}. Delete them to have those games played again, or choose another --out."
            )


def _sample(numbers: range) -> Iterator[range]:
    yield numbers[:1]  # may have to compile, so the clock starts after it
    deadline, done = perf_counter() + SAMPLE_SECONDS, 1
    while done < len(numbers) and perf_counter() < deadline:
        end = done + min(done, COMPARED_AT_ONCE)
        yield numbers[done:end]
        done = end


def _difference(store: Store, numbers: range, may_add_columns: bool = False) -> str | None:
    played = play_tables(store.setup, store.description.seed, numbers.start, len(numbers), store.description.tables)
    for table, now in played.items():
        try:
            then = store.scan(table, numbers).collect()
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            return f"{table} cannot be read"
        if may_add_columns:
            now = now.select(name for name in then.columns if name in now.columns)
        if then.schema != now.schema:
            changed = sorted({name for name, _ in set(then.schema.items()) ^ set(now.schema.items())})
            return f"the columns of {table} have changed: {', '.join(changed) or 'their order'}"
        if not then.equals(now):
            number = next((n for n in numbers if not then.filter(game=n).equals(now.filter(game=n))), numbers[0])
            return f"game {number} now comes out differently in {table}"
    return None


def _changed(store: Store, cause: str) -> EngineChangedError:
    return EngineChangedError(
        f"The engine has changed since simcore {store.description.simcore_version} played {store.folder} (this is "
        f"{VERSION}): {cause}. Its tables still open; play new games into another folder."
    )
