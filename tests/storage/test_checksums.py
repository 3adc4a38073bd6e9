"""One flipped bit in anything that is stored never gives other figures without a word."""

import shutil
from contextlib import suppress

import pytest

import simcore
from simcore import InputError
from simcore.simulation.setup import make_setup
from simcore.storage.checksums import read_checked, write_checked
from simcore.training import adapt
from tests.helpers import ROOT, flips

GAME = "russian-railroads"
QUICK = {"bots": "random", "players": 2, "jobs": 1, "progress": False}
OLD = {"games": 6, "seed": 3, "rules": "version-0.1", "bots": ["standard", "standard", "novice", "random"]}
TRIES = [2, pytest.param(50, marks=pytest.mark.slow)]


def test_every_flipped_bit_and_every_cut_of_a_checked_file_is_noticed(tmp_path):
    write_checked(path := tmp_path / "file", b"simcore-crc32:00000000")
    whole = path.read_bytes()
    assert read_checked(path) == b"simcore-crc32:00000000"
    for damaged in (*flips(whole, 8 * len(whole)), *(whole[:end] for end in range(len(whole)))):
        path.write_bytes(damaged)
        assert read_checked(path) is None
    assert read_checked(tmp_path / "missing") is None


def figures(run):
    return run.description.setup["bots"], run.seed, [run.table(name).collect().rows() for name in run.tables]


@pytest.mark.filterwarnings("ignore:.*simcore 0.1")
@pytest.mark.parametrize("tries", TRIES)
@pytest.mark.parametrize(
    ("release", "name", "has_manifest"),
    [
        ("today", "seats/part-000000.parquet", True),
        ("today", "seats/part-000000.parquet", False),
        ("today", "rounds/part-000000.parquet", False),
        ("today", "manifest.json", True),
        ("today", "run.json", True),
        ("0.1", "seats/part-000000.parquet", True),
        ("0.1", "rounds/part-000000.parquet", False),
    ],
)
def test_a_damaged_run_is_played_again_or_refused_by_name(release, name, has_manifest, tries, tmp_path):
    sound, how = tmp_path / "sound", {"games": 30, **QUICK} if release == "today" else {**OLD, "progress": False}
    if release == "0.1":
        shutil.copytree(ROOT / "tests/fixtures/release-0.1" / GAME / "run", sound)
    expected = figures(simcore.simulate(GAME, out=sound, **how))
    for number, damaged in enumerate(flips((sound / name).read_bytes(), tries)):
        folder = shutil.copytree(sound, tmp_path / f"damaged-{number}")
        (folder / name).write_bytes(damaged)
        if not has_manifest:
            (folder / "manifest.json").unlink()
        with suppress(InputError):
            assert figures(simcore.open_run(folder)) == expected
        try:
            found = figures(simcore.simulate(GAME, out=folder, **how))
        except InputError as refusal:
            found = str(refusal)
        assert found == expected or str(folder) in found


@pytest.mark.parametrize("tries", TRIES)
def test_a_damaged_block_of_worth_is_played_again(tries, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    expected = simcore.worth(GAME, "start_bonus", games=4, **QUICK).cases
    (block,) = tmp_path.glob("worth/*/*")
    for damaged in flips(block.read_bytes(), tries):
        block.write_bytes(damaged)
        assert simcore.worth(GAME, "start_bonus", games=4, **QUICK).cases.equals(expected)
        assert read_checked(block)


def test_a_damaged_adapted_bot_is_learned_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    setup, lessons = make_setup(GAME, players=2), []
    monkeypatch.setattr(adapt, "_learned", lambda run, *_: lessons.append(run) or run.start)

    def adapted():
        return adapt.adapt(setup, setup.bots[0], games=100, seed=1)

    assert adapted() == adapted() == setup.bots[0]
    (kept,) = tmp_path.glob("adapted/*")
    for damaged in flips(kept.read_bytes(), 5):
        kept.write_bytes(damaged)
        assert adapted() == setup.bots[0]
    assert len(lessons) == 1 + 5
