"""The ways in which a run is refused or ends early."""

from simcore.errors import InputError


class IncompleteRunError(InputError):
    """A run is unfinished, or a shard is missing or damaged."""


class EngineChangedError(InputError):
    """This version of simcore would not play the games that a run holds."""
