"""The one rule on replacing a file.

An output may replace an earlier, unedited output of its own kind. Anything else is refused, unless the user says
`replace`. A file inside a stored run or a rules folder is never replaced.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from simcore.arguments import checked_flag
from simcore.errors import InputError
from simcore.storage.files import check_writable, contents, user_path, write_folder, write_whole

RECORD = ".simcore-outputs.json"  # in the outputs' folder: the kind and the digest of each
RECORD_FORMAT = 1


def _is_run(folder: Path) -> bool:
    return (folder / "run.json").is_file() and b'"simcore_version"' in (folder / "run.json").read_bytes()


def _is_rules(folder: Path) -> bool:
    return any(path.name.casefold() == "rules.toml" for path in contents(folder))


def check_outside_tables(folder: Path) -> None:
    for above in (folder, *folder.parents):
        if _is_run(above.parent) and any(above.glob("part-*.parquet")):
            raise InputError(f"{above} is a table's folder, where another file would break the run's readers.")


def protected_by(folder: Path) -> str | None:
    if run := next(filter(_is_run, (folder, *folder.parents)), None):
        return f"the stored run {run}"
    return f"the rules folder {folder}" if _is_rules(folder) else None


class Output:
    """Files of one `kind` in one folder. Make it before any game is played: it refuses at once.

    If it is `whole`, the folder holds one output of the kind, and the files of an earlier one go.
    """

    def __init__(self, kind: str, folder: str | Path, names: Iterable[str], replace: bool, whole: bool = False) -> None:
        self.kind, self.names, self.replace, self.whole = kind, list(names), checked_flag("replace", replace), whole
        self.folder, self._real = Path(os.path.expanduser(folder)), Path(os.path.realpath(user_path(folder)))
        if file := next((path for path in (self._real, *self._real.parents) if path.is_file()), None):
            raise InputError(f"Cannot use {file} as a folder: it is a file. Choose another path.")
        check_outside_tables(self._real)
        self._check(self.names)

    @classmethod
    def file(cls, kind: str, path: str | Path, replace: bool) -> Self:
        whole = user_path(path)
        is_link = whole.is_symlink() and whole.is_file()  # a link stays a link
        real = whole.resolve() if is_link else Path(os.path.expanduser(path))
        return cls(kind, real.parent, [real.name or "."], replace)

    @property
    def paths(self) -> list[Path]:
        return [self.folder / name for name in self.names]

    def _recorded(self) -> dict[str, Any]:
        """Of the files that are still there. Without a record, nothing is known to be ours."""
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            files = json.loads((self._real / RECORD).read_bytes())["files"]
            return {path.name: files[path.name] for path in contents(self._real) if path.name in files}
        return {}

    def _entry(self, content: bytes | str) -> dict[str, str]:
        digest = hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
        return {"kind": self.kind, "sha256": digest}

    def earlier(self) -> dict[str, bool]:
        """The outputs of this kind in the folder, and whether each is unedited."""
        return {
            name: entry == self._entry((self._real / name).read_bytes())
            for name, entry in self._recorded().items()
            if isinstance(entry, dict) and entry.get("kind") == self.kind and (self._real / name).is_file()
        }

    def _check(self, names: Iterable[str]) -> None:
        earlier = self.earlier()
        for name in dict.fromkeys([*names, *(earlier if self.whole else ())]):
            path, shown = self._real / name, self.folder / name
            if path.is_char_device() or path.is_fifo():  # such as /dev/stdout
                return
            if path.is_dir():
                raise InputError(f"{shown} is a folder. Give the name of a file.")
            linked = path.resolve().parent if path.is_file() else self._real
            if os.path.lexists(path) and (protector := protected_by(self._real) or protected_by(linked)):
                raise InputError(f"{shown} lies in {protector}, where no file is ever replaced. Choose another name.")
            if os.path.lexists(path) and not earlier.get(name) and not self.replace:
                cause = "has been edited" if name in earlier else f"is not known as an earlier {self.kind}"
                raise InputError(f"{shown} {cause}, and is left as it is. Choose another name, or give --replace.")
        for name in names if _is_rules(self._real) else ():
            if name.lower().endswith(".csv"):
                raise InputError(f"{self.folder / name} would be read as a table of the rules. Choose another folder.")
        check_writable(self._real)

    def write(self, files: Mapping[str, bytes | str]) -> list[Path]:
        """It checks again, since the games may have taken hours."""
        self._check(files)
        outdated = [name for name, unedited in self.earlier().items() if self.whole and unedited and name not in files]
        kept = {name: entry for name, entry in self._recorded().items() if name not in outdated}
        record = {"format": RECORD_FORMAT, "files": kept | {name: self._entry(files[name]) for name in files}}
        if streams := [name for name in files if (self._real / name).exists() and not (self._real / name).is_file()]:
            write_whole(self._real / streams[0], files[streams[0]])
        else:
            write_folder(self._real, {**files, RECORD: json.dumps(record, indent=1, sort_keys=True)}, outdated)
        return [self.folder / name for name in files]

    def write_file(self, content: bytes | str) -> list[Path]:
        return self.write({self.names[0]: content})
