"""How alike bots are: would they make the same choice in the same position?"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from simcore.analysis.estimates import mean
from simcore.arguments import MAX_GAMES, whole_number
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.errors import InputError, unknown
from simcore.kernel.play import MOVES_WRITTEN
from simcore.kernel.protocol import MAX_MOVES, OVER
from simcore.parallel import Workers
from simcore.results.footer import Played
from simcore.results.result import Chart, Estimates, Result
from simcore.results.summaries import NO_CASE
from simcore.results.wording import span
from simcore.runs.engine import check_same_engine
from simcore.runs.run import Run
from simcore.simulation.batch import new_script, play_batch, play_script, start_states
from simcore.simulation.networks import pack_bots
from simcore.simulation.setup import Bot, one_or_more

POSITIONS = 8  # from each game


def _choices(run: Run, bots: Sequence[Profile], decision: str | None, game: int) -> Iterator[tuple[Any, ...]]:
    """game, position, asking, bot, choice. Each bot is asked twice, with other luck."""
    setup = run.setup
    batch = play_batch(setup, run.seed, np.array([game]), ["moves"])
    moves = batch.moves[: batch.totals[MOVES_WRITTEN]]
    wanted = moves["offered"] > 1
    if decision:
        wanted &= moves["decision"] == list(setup.vocabulary.choices).index(decision)
    profiles, networks = pack_bots(setup, bots)
    lineups = np.repeat(np.arange(len(bots))[:, None], setup.players, axis=1)
    seated = {"profiles": profiles, "networks": networks, "lineups": lineups}
    start = start_states(setup)
    for position in np.random.default_rng([run.seed, game]).permutation(np.flatnonzero(wanted))[:POSITIONS]:
        for asking in range(2):
            drawn = 2 * MAX_MOVES * (2 * position + asking)
            script = new_script(start, bool(setup.start), moves["choice"][:position], position + 1, drawn=drawn)
            asked = play_script(setup, run.seed, np.full(len(bots), game), ["moves"], script, keeps_ends=True, **seated)
            logged = position + 1 + (asked.ends["phase"] != OVER)  # the decision at which play stops has a row too
            for bot, first in zip(bots, np.cumsum(logged) - logged, strict=True):
                yield game, int(position), asking, bot.name, int(asked.moves["choice"][first + position])


def agreement(run: Run, bots: Sequence[Bot], *, decision: str | None = None, games: int = 200) -> Result:
    """For each `bot` and `other`, the share of positions in which they choose alike: `games`, `mean`, `low`, `high`.

    The positions are drawn from the run's first `games` games, among those with a choice, or those of one `decision`.
    A bot varies its play, so it does not always agree with itself.
    """
    if not isinstance(run, Run):
        raise InputError(f"Give a run to draw the positions from, not a {type(run).__name__}.")
    setup, games = run.setup, min(run.game_count, whole_number("games", games, 1, MAX_GAMES))
    if decision is not None and decision not in setup.vocabulary.choices:
        raise unknown("decision", decision, setup.vocabulary.choices)
    if any(intervention.action != "grant" for intervention in setup.interventions):
        raise InputError("This run forces or bans choices, which would bind every bot alike. Give one that does not.")
    profiles = [load_profile(setup.game, bot) for bot in one_or_more(bots)]
    if not profiles or len({bot.name for bot in profiles}) < len(profiles):
        raise InputError("Give one bot or more, each with a name of its own.")
    check_same_engine(run.store, run.game_count)
    asked = Workers(1).map(lambda game: [*_choices(run, profiles, decision, game)], zip(range(games)))
    rows = [row for of_a_game in asked for row in of_a_game]
    schema = {"game": pl.Int64, "position": pl.Int64, "asking": pl.Int64, "bot": pl.String, "choice": pl.Int64}
    choices = pl.DataFrame(rows, schema, orient="row")
    first, second = choices.filter(asking=0), choices.filter(asking=1).rename({"bot": "other", "choice": "theirs"})
    pairs = first.join(second, on=["game", "position"], maintain_order="left_right")
    pairs = pairs.with_columns(same=pl.col("choice") == pl.col("theirs"))
    mirrored = pairs.with_columns(bot="other", other="bot")
    found = mean(pl.concat([pairs, mirrored]), "same", ["bot", "other"], source=Played(setup, games, run.seed))
    others = found.table.filter(pl.col("bot") != pl.col("other"))
    alike = span((others if others.height else found.table)["mean"])
    summary = (
        f"{'Two of these bots' if others.height else 'Asked twice, the bot'} chose alike in {alike} of the positions"
    )
    axes = {"x": "other", "y": "bot", "xlabel": "", "label": "The same choice (%)"}
    chart = Chart("heatmap", found.table, value="mean", percent=True, decimals=0, **axes)
    return Estimates(found.table, summary if pairs.height else NO_CASE, chart, found.played)
