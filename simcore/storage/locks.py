"""One writer at a time."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from simcore.errors import InputError, WriteError
from simcore.storage.files import check_writable

LOCK = ".simcore-lock"


@contextmanager
def sole_writer(path: Path, *, is_file: bool = False) -> Iterator[None]:
    """Refuse a second writer of a folder, or of a file. The system frees the lock when its holder dies."""
    lock = FileLock(path.with_name(f"{LOCK}-{path.name}") if is_file else path / LOCK)
    check_writable(path.parent if is_file else path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"Another simcore is writing to {path}. Wait for it, stop it, or choose another --out."
        ) from None
    except OSError as error:
        if error.errno in (errno.ENOLCK, errno.EOPNOTSUPP):
            raise InputError(
                f"The file system of {path} has no locks, as on some network shares, so two writers could spoil each "
                "other's work there. Choose a local folder, with --out or SIMCORE_DATA, and copy the result afterwards."
            ) from None
        raise WriteError(error.errno, error.strerror, str(path)) from error
    try:
        for left in () if is_file else path.glob(".simcore-*/"):  # by a writer that was killed
            shutil.rmtree(left, ignore_errors=True)
        yield
    finally:
        if is_file:  # leave nothing beside it
            with suppress(OSError):
                os.unlink(lock.lock_file)
        lock.release()
