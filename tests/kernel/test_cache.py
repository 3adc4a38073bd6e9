from pathlib import Path

import numba
import numpy as np

from simcore.kernel.cache import EntryPoint, cache_name, source_hash, writable_folder
from tests.helpers import flips


def test_an_edit_to_any_callee_or_the_bounds_checks_names_another_cache(tmp_path, monkeypatch):
    callee = tmp_path / "valuation" / "deep.py"
    callee.parent.mkdir()
    callee.write_text("POINTS = 1\n")
    first = cache_name(tmp_path)
    (tmp_path / "rules.toml").write_text("points = 2\n")
    (tmp_path / "view").mkdir()
    (tmp_path / "view" / "names.py").write_text("NAME = 1\n")
    assert cache_name(tmp_path) == first
    callee.write_text("POINTS = 2\n")
    edited = cache_name(tmp_path)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert len({first, edited, cache_name(tmp_path)}) == 3


def test_the_hash_is_the_same_for_a_checkout_elsewhere_with_other_line_ends(tmp_path):
    for name, source in {"here": b"A = 1\n", "there": b"A = 1\r\n", "edited": b"A = 2\n"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "rules.py").write_bytes(source)
    assert source_hash([tmp_path / "here"]) == source_hash([tmp_path / "there"]) != source_hash([tmp_path / "edited"])


def test_a_cache_folder_is_used_only_if_it_can_be_written(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))
    (tmp_path / "a file").touch()
    assert writable_folder("game") == tmp_path / "game"
    assert writable_folder("a file") is None


def seven(out):
    out[0] = 7


def test_damaged_compiled_code_is_never_loaded(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))

    def is_loaded():
        entry, out = EntryPoint(seven, Path(__file__), "Seven"), np.zeros(1)
        entry(out)
        assert out[0] == 7
        return entry.cache_hit

    assert [is_loaded(), is_loaded()] == [False, True]
    for seed, pattern in enumerate(["*.nbc", "*.nbi", "checksum"] * 2):
        (path,) = tmp_path.rglob(pattern)
        path.write_bytes(next(flips(path.read_bytes(), 1, seed)))
        assert [is_loaded(), is_loaded()] == [False, True]
