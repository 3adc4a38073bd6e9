"""A balance laboratory for board games. The names in `__all__` are the public interface; see docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from simcore.errors import InputError
from simcore.version import VERSION

if TYPE_CHECKING:
    from simcore import analysis, lookup, plots
    from simcore.errors import RunError
    from simcore.experiments.compare import compare
    from simcore.experiments.held_to import held_to
    from simcore.experiments.worth import worth
    from simcore.positions.position import Position, new_game, open_position
    from simcore.positions.review import review
    from simcore.results.result import stack
    from simcore.runs.run import Run, open_run
    from simcore.runs.runner import simulate
    from simcore.simulation.interventions import ban, force, grant
    from simcore.training.train import train
    from simcore.web.replay_file import replay_html

__version__ = VERSION
__all__ = [
    "InputError",
    "Position",
    "Run",
    "RunError",
    "analysis",
    "ban",
    "compare",
    "force",
    "grant",
    "held_to",
    "lookup",
    "new_game",
    "open_position",
    "open_run",
    "plots",
    "replay_html",
    "review",
    "simulate",
    "stack",
    "train",
    "worth",
]

# Imported on first use: numba and polars take a second to load.
_HOMES = {
    "Position": "positions.position",
    "Run": "runs.run",
    "RunError": "runs.errors",
    "ban": "runs.interventions",
    "compare": "experiments.compare",
    "force": "runs.interventions",
    "grant": "runs.interventions",
    "held_to": "experiments.held_to",
    "new_game": "positions.position",
    "open_position": "positions.position",
    "open_run": "runs.run",
    "replay_html": "web.replay_file",
    "review": "positions.review",
    "simulate": "runs.runner",
    "stack": "runs.result",
    "train": "training.train",
    "worth": "experiments.worth",
}


def __getattr__(name: str) -> Any:
    if name in ("analysis", "lookup", "plots"):
        return import_module(f"simcore.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'simcore' has no attribute {name!r}")
    return getattr(import_module(f"simcore.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
