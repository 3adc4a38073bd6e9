"""Files and folders that appear whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from fnmatch import fnmatchcase
from pathlib import Path
from secrets import token_hex

from simcore.errors import InputError, WriteError

# What file managers, editors and a killed simcore leave in a folder unasked.
LITTER = ".ds_store .localized ._* thumbs.db desktop.ini .directory .ipynb_checkpoints .gitkeep ~$* .~lock.* .simcore-*"


def user_path(path: str | Path) -> Path:
    """Absolute. As in a shell, `~old` is an ordinary name unless there is such a user."""
    if not isinstance(path, str | os.PathLike) or not str(path) or "\0" in str(path):
        raise InputError(f"{path!r} is not the name of a file or folder.")
    return Path(os.path.expanduser(path)).absolute()


def data_folder() -> Path:
    """Where runs go that are given no folder, and whatever else can be played again."""
    return user_path(os.environ.get("SIMCORE_DATA") or "data/runs")


def contents(folder: Path) -> list[Path]:
    """What someone put in the folder, in order. A missing folder holds nothing."""
    paths = sorted(folder.iterdir()) if folder.exists() else []
    return [path for path in paths if not any(fnmatchcase(path.name.lower(), name) for name in LITTER.split())]


def is_vacant(folder: Path) -> bool:
    return not folder.is_file() and not contents(folder)


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be written, without making it."""
    nearest = next(above for above in (folder.absolute(), *folder.absolute().parents) if above.exists())
    try:
        with _staging(nearest, folder):
            pass
    except WriteError as error:
        raise error if error.is_disk_full else InputError(f"{error} Choose another folder.") from None


@contextmanager
def _naming(target: Path) -> Iterator[None]:
    try:
        yield
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), str(target)) from error


@contextmanager
def _staging(inside: Path, target: Path) -> Iterator[Path]:
    # Not `tempfile`: its folders are private, and on Windows it tries for ever where it may not write.
    staging = inside / f".simcore-{token_hex(6)}"
    try:
        with _naming(target):
            staging.mkdir(parents=True)
            yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def write_whole(path: Path, content: bytes | str) -> None:
    """Write or replace a file, and make the folders above it. Text is written as UTF-8."""
    if path.is_char_device() or path.is_fifo():  # such as /dev/stdout
        with _naming(path):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    else:
        real = Path(os.path.realpath(path))  # a link stays a link
        _write(real.parent, {real.name: content}, (), path)


def write_folder(folder: Path, files: Mapping[str, bytes | str], outdated: Iterable[str] = ()) -> None:
    """Write files that belong together, by their paths inside the folder. A full disk changes nothing.

    A new folder appears in one step. In one that exists, the files move in in their order, the `outdated` names that
    were not written go, and all else stays.
    """
    _write(folder, files, outdated, folder)


def _write(folder: Path, files: Mapping[str, bytes | str], outdated: Iterable[str], target: Path) -> None:
    is_new = target == folder and not folder.exists()
    with _staging(folder.parent if is_new else folder, target) as staging:
        for name, content in files.items():
            if (folder / name).is_dir():
                raise OSError(errno.EISDIR, f"{name} is a folder")
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            with _naming(folder / name), (staging / name).open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
        if is_new:
            staging.rename(folder)
            return
        gone = [path for name in set(outdated) - set(files) if (path := folder / name).parent == folder]
        try:
            _move_in(staging, folder, files, gone)
        except KeyboardInterrupt:
            _move_in(staging, folder, files, gone)  # all is on the disk, so finishing takes no time
            raise


def _move_in(staging: Path, folder: Path, names: Iterable[str], gone: list[Path]) -> None:
    for name in names:
        if (staging / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(folder / name)
    for path in gone:
        path.unlink(missing_ok=True)


def shipped(name: str) -> Path:
    """`notebooks` or `data/people`. A wheel holds them inside the package, and a checkout beside it."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name
