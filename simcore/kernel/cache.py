"""The disk cache of compiled code."""

import hashlib
import os
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock

from simcore.errors import InputError
from simcore.kernel.compiler import JIT_OFF, compiled
from simcore.kernel.internals.layouts import argument_type
from simcore.storage.checksums import read_checked, write_checked
from simcore.storage.files import check_writable

PACKAGE = Path(__file__).parents[1]
CHECKSUM = "checksum"
_loading = threading.Lock()


def source_hash(places: Iterable[Path], salt: str = "") -> str:
    """Of these files, and of the Python files in these folders. It is the same on every machine."""
    paths = {path for place in places for path in (place.rglob("[!.]*.py") if place.is_dir() else [place])}
    sources = sorted(hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).digest() for path in paths)
    return hashlib.sha256(b"".join([salt.encode(), *sources])).hexdigest()[:16]


def cache_name(game_folder: Path) -> str:
    """numba's own check misses edits to callees, so hash every file that an entry point can reach."""
    own = [path for path in game_folder.rglob("[!.]*.py") if not path.is_relative_to(game_folder / "view")]
    shared = [PACKAGE / "games" / "game.py", PACKAGE / "games" / "defaults.py"]
    compiler = f"{numba.__version__} {numba.config.BOUNDSCHECK}"
    own = own or [game_folder]  # an entry point that lies in one file
    return f"{game_folder.stem}-{source_hash([PACKAGE / 'kernel', PACKAGE / 'bots', *shared, *own], compiler)}"


def writable_folder(name: str) -> Path | None:
    """Probe first: given a folder that it cannot write, numba silently uses `__pycache__`."""
    try:
        folder = Path(os.environ.get("SIMCORE_CACHE") or platformdirs.user_cache_dir("simcore")) / name
        if not folder.is_absolute() and "SIMCORE_CACHE" not in os.environ:
            return None  # no home folder: "~" was not expanded
        folder.mkdir(parents=True, exist_ok=True)
        check_writable(folder)
    except (OSError, RuntimeError, InputError):
        return None
    return folder


def _checksum(folder: Path) -> bytes:
    """Of numba's files, which have no room for their own."""
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(folder.rglob("*.nb[ic]")))).digest()


def _empty(folder: Path) -> None:
    for path in folder.rglob("*.nb[ic]"):
        path.unlink(missing_ok=True)


class EntryPoint:
    """A cached function, which is compiled when it is first needed. Its callees are compiled into it."""

    def __init__(self, function: Callable[..., Any], game_folder: Path, title: str) -> None:
        self.dispatcher: Any = compiled(function)
        self.title, self.name = title, function.__name__
        # Hashed at import, so that a later edit cannot be filed under code that is already loaded.
        self.cache_name = cache_name(game_folder)
        self.link: Any = function if JIT_OFF else None  # once it is ready: what compiled code may `call` it by

    def __call__(self, *args: Any) -> None:
        self.prepare(*args)
        self.dispatcher(*args)

    def prepare(self, *args: Any) -> None:
        """Compile or load it, for arguments like these."""
        if self.link is None:
            with _loading:
                if self.link is None:
                    self._load(tuple(map(argument_type, args)))
                    self.link = self.dispatcher.address

    @property
    def folder(self) -> Path | None:
        return writable_folder(f"{self.cache_name}/{self.name}")

    @property
    def awaits_compiling(self) -> bool:
        """Into a cache that other processes share."""
        return self.link is None and (folder := self.folder) is not None and not (folder / CHECKSUM).exists()

    @property
    def cache_hit(self) -> bool:
        return bool(self.dispatcher.stats.cache_hits)

    def _load(self, signature: tuple[Any, ...]) -> None:
        folder = self.folder
        if not folder or self.awaits_compiling:
            once = "once" if folder else "for this process only, as no cache folder can be written"
            print(f"Compiling {self.title} ({once}; some seconds) ...", file=sys.stderr, flush=True)
        with ExitStack() as stack:
            if folder:
                # A second process waits here, and then loads what the first one compiled.
                with suppress(OSError):  # without locks both compile, and numba writes its files whole
                    stack.enter_context(FileLock(folder / "lock"))
                if read_checked(folder / CHECKSUM) != _checksum(folder):  # damaged code would crash, or play wrongly
                    _empty(folder)
                self._cache_in(folder)
            try:
                self.dispatcher.compile(signature)
            except Exception as error:
                if not folder or isinstance(error, numba.errors.NumbaError):
                    raise
                _empty(folder)  # a full disk must not stop play
                with suppress(OSError):
                    self.dispatcher.compile(signature)
            if folder and not self.cache_hit:
                with suppress(OSError):
                    write_checked(folder / CHECKSUM, _checksum(folder))
        self.dispatcher.disable_compile()

    def _cache_in(self, folder: Path) -> None:
        config: Any = numba.config
        previous, config.CACHE_DIR = config.CACHE_DIR, str(folder)
        try:
            self.dispatcher.enable_caching()
        finally:
            config.CACHE_DIR = previous
