"""The errors that users meet: mistakes in what they gave us, and trouble with the disk or a cluster."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches

LISTED_CHOICES = 12


class InputError(ValueError):
    """Bad input. The message names the cause; the command line prints it and exits with 2."""


def suggest(name: object, choices: Iterable[str]) -> str:
    """Name the nearest valid choice, and all of them when they are few."""
    valid = list(choices)
    nearest = get_close_matches(str(name)[:100].lower(), valid, n=1, cutoff=0.5 if len(valid) <= LISTED_CHOICES else 0)
    hints = [f"Did you mean {nearest[0]!r}?"] if nearest and str(name).strip() else []
    if 0 < len(valid) <= LISTED_CHOICES:
        hints.append(f"Choose from: {', '.join(valid)}.")
    return " ".join(hints)


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    return InputError(f"Unknown {what} {name!r}. {suggest(name, choices)}".strip())


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


class RunError(RuntimeError):
    """The input was fine, but the disk or the cluster failed. The same call resumes the run."""


class Stopped(KeyboardInterrupt):
    """Ctrl-C during a run. The message says what is saved and how to go on."""


class WriteError(OSError, RunError):
    """A file or folder could not be written, and is as it was."""

    @property
    def is_disk_full(self) -> bool:
        return self.errno in (errno.ENOSPC, errno.EDQUOT)

    def __str__(self) -> str:
        if self.is_disk_full:
            return (
                f"The disk is full, so {self.filename} was not written. Nothing that was stored before is harmed. "
                "Free some space, and run the same command again."
            )
        return f"Cannot write to {self.filename}: {self.strerror}."
