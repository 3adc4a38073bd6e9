"""Find the smallest change that levels the seats, and ask adapted experts whether it is fair."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from functools import partial
from numbers import Real
from pathlib import Path
from typing import Any

from simcore.arguments import checked_flag, whole_number
from simcore.bots import EXPERTS
from simcore.bots.files import bot_names, load_profile
from simcore.bots.profile import Profile
from simcore.config.export import changes_text
from simcore.defaults import BALANCE_MARGIN, DEFAULT_SEED
from simcore.errors import InputError
from simcore.experiments.balance.result import Balance
from simcore.experiments.balance.search import ATTEMPTS, INTERVAL_SHARE, Search, confirmation_games
from simcore.experiments.parameters import Parameter, Ranges, make_parameters, with_changes
from simcore.runs.request import describe_run
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.storage.outputs import Output
from simcore.training.adapt import adapt, check_retuning, derived_seed, retuned

MAX_PARAMETERS = 12


def _with_current(parameter: Parameter) -> Parameter:
    """Leaving a value alone is always allowed."""
    values = [*parameter.values, *([] if parameter.current in parameter.values else [parameter.current])]
    return dataclasses.replace(parameter, values=tuple(sorted(values) if parameter.numeric else values))


def _checkers(setup: Setup) -> list[Profile]:
    """The experts who must confirm a change: two, or one more if a table of networks has confirmed it already."""
    if not {*EXPERTS[:2]} <= {*bot_names(setup.game)}:
        return []
    first, second = (load_profile(setup.game, name) for name in EXPERTS[:2])
    if not all(bot.network for bot in setup.bots):
        return [first, second]
    return [first if second.name in {bot.name for bot in setup.bots} else second]


def balance(
    game: str,
    vary: Ranges,
    *,
    margin: float = BALANCE_MARGIN,
    games: int | None = None,
    trials: int | None = None,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    retune: bool = False,
    retune_games: int | None = None,
    out: str | Path | None = None,
    replace: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Balance:
    """Move the values in `vary` as little as will bring every seat's win rate within `margin` of its fair share.

    `games` is the size of a confirmation, before which networks are fine-tuned to the change for `retune_games`.
    With `retune` every bot adapts, from three seeds. A change that is found is written to the rules file `out`.
    """
    setup = make_setup(game, players=players, bots=bots, rules=rules, overrides=overrides)
    if not isinstance(margin, Real) or not 0.001 <= margin <= 0.25:
        raise InputError(f"margin must be from 0.001 to 0.25, not {margin!r}. It is a share: 0.01 is one point.")
    parameters = [_with_current(parameter) for parameter in make_parameters(setup, vary)]
    if len(parameters) > MAX_PARAMETERS:
        raise InputError(f"A search moves at most {MAX_PARAMETERS} values, not {len(parameters)}.")
    family = setup.players * ATTEMPTS
    usual = confirmation_games(setup.players, margin, family)
    games = describe_run(setup, usual if games is None else games, seed, ["seats"]).games
    if games < (fewest := math.ceil(confirmation_games(setup.players, margin / 10, family) * INTERVAL_SHARE**2 / 100)):
        raise InputError(
            f"{games:,} games could not show that even a fair game is within {margin} of fair. "
            f"Give at least {fewest:,} (the default is {usual:,}), or a wider margin."
        )
    trials = whole_number("trials", 6 + 3 * len(parameters) if trials is None else trials, 1, 200)
    effort = check_retuning(setup.bots if checked_flag("retune", retune) else (), retune_games)
    output = None if out is None else Output.file("rules file of balance", out, replace)
    how: dict[str, Any] = {"jobs": jobs, "scheduler": scheduler, "progress": progress}

    def fine_tuned(arm: Setup) -> list[Setup]:
        own = derived_seed(seed, "tuning", 0)
        bots = (
            adapt(arm, bot, games=effort, seed=own, **how) if bot.name in arm.untrained else bot for bot in arm.bots
        )
        return [dataclasses.replace(arm, bots=tuple(bots))]

    adapted = partial(retuned, games=effort, seed=seed, **how) if retune else fine_tuned
    search = Search(setup, parameters, float(margin), games, int(seed), family, how, adapted)
    setting, before, after = search.run(trials)
    changed, checks = with_changes(setup, search.changes(setting)), []
    for expert in _checkers(setup) if after.is_level else ():
        search.tables = fine_tuned(dataclasses.replace(changed, bots=(expert,) * setup.players))
        checks.append(search.measure(setting, games, "check"))
    found = Balance(search, setting, before, after, checks)
    if output and found.found:
        description = f"{found.summary}, with {setup.players} players"
        found.files = output.write_file(changes_text(changed.rules, setup.game.folder, description))
    return found
