import numba

from simcore.kernel.cache import source_hash, writable_folder


def test_an_edit_to_any_callee_or_the_bounds_checks_names_another_cache(tmp_path, monkeypatch):
    callee = tmp_path / "valuation" / "deep.py"
    callee.parent.mkdir()
    callee.write_text("POINTS = 1\n")
    first = source_hash(tmp_path)
    (tmp_path / "rules.toml").write_text("points = 2\n")
    assert source_hash(tmp_path) == first
    callee.write_text("POINTS = 2\n")
    edited = source_hash(tmp_path)
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert len({first, edited, source_hash(tmp_path)}) == 3


def test_a_cache_folder_is_used_only_if_it_can_be_written(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_CACHE", str(tmp_path))
    (tmp_path / "a file").touch()
    assert writable_folder("game") == tmp_path / "game"
    assert writable_folder("a file") is None
