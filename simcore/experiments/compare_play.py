"""Play both arms of a comparison as stored runs."""

from collections.abc import Callable, Collection
from pathlib import Path

from simcore.errors import InputError
from simcore.experiments.compare_cases import Condition, Contrast, Where
from simcore.experiments.compare_result import ARMS, Comparison
from simcore.runs.request import describe_run, open_store
from simcore.runs.runner import run_games
from simcore.runs.setup import Setup
from simcore.runs.tables import DEFAULT_TABLES


def _check_folder(out: Path) -> None:
    if out.is_file() or (out.is_dir() and any(out.iterdir()) and not (out / ARMS[0]).is_dir()):
        raise InputError(f"{out} holds something other than a comparison. Choose a new or empty folder for --out.")


def compare_setups(
    baseline: Setup,
    variant: Setup,
    *,
    games: int,
    seed: int,
    where: Where | None = None,
    tables: Collection[str] = DEFAULT_TABLES,
    out: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool | Callable[[int], object] = True,
    label: str = "",
) -> Comparison:
    """Play or reuse both arms as stored runs. With `out` they are its folders `baseline` and `variant`."""
    if baseline.game.name != variant.game.name or baseline.players != variant.players:
        raise InputError("Both arms must be the same game for the same number of players.")
    condition = None if where is None else Condition(where, Contrast(baseline, variant))
    stored = [*(tables.split(",") if isinstance(tables, str) else tables), *(condition.tables if condition else ())]
    folders = [None if out is None else Path(out).expanduser().absolute() / arm for arm in ARMS]
    if out is not None:
        _check_folder(Path(out).expanduser())
    for setup, folder in zip((baseline, variant), folders, strict=True):
        wanted = describe_run(setup, games, seed, stored)  # a mistake in either arm is refused before any is played
        if folder:
            open_store(folder, wanted)
    runs = [
        run_games(
            setup,
            games=games,
            seed=seed,
            tables=stored,
            out=folder,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
            label=f"{label} {arm}".strip(),
        )
        for arm, setup, folder in zip(ARMS, (baseline, variant), folders, strict=True)
    ]
    comparison = Comparison(runs[0], runs[1], condition)
    if condition:
        _ = comparison.cases  # a condition that depends on the change is refused here, not at first use
    return comparison
