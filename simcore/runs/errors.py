"""The ways in which a run is refused or ends early."""

from simcore.errors import InputError


class RunError(RuntimeError):
    """The input was fine, but the disk or the cluster failed. The same call resumes the run."""


class IncompleteRunError(InputError):
    """A run is unfinished, or a shard is missing or damaged."""


class EngineChangedError(InputError):
    """This version of simcore would not play the games that a run holds."""


class Stopped(KeyboardInterrupt):
    """Ctrl-C during a run. The message says what is saved and how to go on."""
