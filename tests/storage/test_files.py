import errno
import os
from pathlib import Path

import pytest

from simcore.errors import InputError
from simcore.storage.files import check_writable, is_vacant, user_path, write_folder, write_whole
from simcore.storage.locks import sole_writer
from tests.helpers import invoke


def held(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("trouble", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
def test_a_write_that_is_cut_short_changes_nothing(tmp_path, monkeypatch, trouble):
    def fail(descriptor):
        raise trouble

    write_folder(tmp_path / "old", {"a": "1", "deep/b": "2"})
    monkeypatch.setattr(os, "fsync", fail)
    for folder in ("old", "new"):
        with pytest.raises(type(trouble)):
            write_folder(tmp_path / folder, {"a": "3", "c": "4"}, outdated=["a"])
    with pytest.raises(type(trouble)):
        write_whole(tmp_path / "old" / "a", "5")
    assert os.listdir(tmp_path) == ["old"]
    assert held(tmp_path / "old") == {"a": "1", "deep/b": "2"}


def test_ctrl_c_among_the_renames_leaves_the_new_folder_whole(tmp_path, monkeypatch):
    write_folder(tmp_path, {"a": "1", "b": "1", "stale": "1", "mine": "1"})
    replace = Path.replace

    def interrupted(path, target):
        monkeypatch.undo()
        replace(path, target)
        raise KeyboardInterrupt

    monkeypatch.setattr(Path, "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_folder(tmp_path, {"a": "2", "b": "2"}, outdated=["a", "stale"])
    assert held(tmp_path) == {"a": "2", "b": "2", "mine": "1"}


def test_errors_name_the_target(tmp_path):
    write_whole(tmp_path / "made" / "file", "1")
    with pytest.raises(InputError, match=r"Cannot write to .*below: .* Choose another folder"):
        check_writable(tmp_path / "made" / "file" / "below")
    for attempt in (lambda path: write_whole(path, "2"), lambda path: write_folder(path, {"a": "2"})):
        with pytest.raises(OSError, match="below: "):
            attempt(tmp_path / "made" / "file" / "below")
    with pytest.raises(OSError, match="made is a folder"):
        write_whole(tmp_path / "made", "2")


def test_litter_does_not_occupy_a_folder(tmp_path):
    for name in (".DS_Store", "Thumbs.db", "._a", ".simcore-lock"):
        (tmp_path / name).touch()
    assert is_vacant(tmp_path)
    assert is_vacant(tmp_path / "missing")
    (tmp_path / ".env").touch()
    assert not is_vacant(tmp_path)
    assert not is_vacant(tmp_path / ".env")


def test_a_tilde_is_a_home_only_if_there_is_one():
    assert user_path("~/runs") == Path.home() / "runs"
    assert user_path("~old").name in ("~old", "old")  # Windows has a home for any name
    with pytest.raises(InputError, match="not the name"):
        user_path("")


@pytest.mark.parametrize("is_file", [False, True])
def test_a_second_writer_is_refused_until_the_first_is_done(tmp_path, is_file):
    path = tmp_path / "new" / "out"
    second = sole_writer(path, is_file=is_file)
    with sole_writer(path, is_file=is_file), pytest.raises(InputError, match="Another simcore"):
        second.__enter__()
    with sole_writer(path, is_file=is_file):
        assert is_vacant(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows locks in another way")
@pytest.mark.parametrize("line", ["run russian-railroads --out run", "tune russian-railroads --out mine.toml"])
def test_a_file_system_without_locks_is_explained(line, tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("fcntl.flock", refuse)
    said = invoke(line, "--games", 100, code=2).stderr
    assert f"{tmp_path / line.split()[-1]} has no locks" in said
    assert "Choose a local folder" in said
