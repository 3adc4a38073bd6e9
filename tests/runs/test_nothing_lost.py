import errno
import os
import signal
from pathlib import Path

import pytest

import simcore
from simcore.errors import RunError
from simcore.runs import filling
from simcore.runs.runner import run_games
from simcore.simulation.setup import make_setup
from tests.helpers import edit_description

GAME = "russian-railroads"


def stop_at(games):
    def progress(done):
        if done >= games:
            raise KeyboardInterrupt

    return progress


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (Path.unlink, "missing"),
        (flip_a_bit, "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:100]), "damaged"),
        (lambda path: path.write_bytes(path.with_name("part-000000.parquet").read_bytes()), "damaged"),
    ],
)
def test_a_harmed_shard_is_named_and_repaired(play, folder, assert_unbroken, harm, said):
    play()
    harm(folder / "items/part-000001.parquet")
    with pytest.raises(simcore.InputError, match=f"items/part-000001.parquet is {said}"):
        simcore.open_run(folder)
    with pytest.warns(UserWarning, match="first 100 games"):
        assert simcore.open_run(folder, partial=True).games.collect().height == 100
    play()
    assert_unbroken(folder, 250)


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("{")])
@pytest.mark.parametrize("games", [90, 250])
def test_without_its_manifest_a_run_keeps_every_game(play, folder, contents, played, harm, games):
    play()
    before = contents(folder)
    harm(folder / "manifest.json")
    with pytest.raises(simcore.InputError, match=r"missing from manifest\.json"):
        simcore.open_run(folder)
    assert play(games).game_count == games
    assert contents(folder) == before
    assert len(played) == 250


def test_without_its_manifest_a_shard_that_lacks_a_table_is_played_again(play, folder, assert_unbroken):
    play()
    (folder / "manifest.json").unlink()
    (folder / "rounds/part-000002.parquet").unlink()
    play(90)
    assert_unbroken(folder, 250)


def test_the_shard_of_another_run_is_not_taken_for_this_ones(play, folder, tmp_path, contents):
    play()
    other = play(seed=1, out=tmp_path / "other").path
    for table in simcore.open_run(folder).tables:
        (other / table / "part-000001.parquet").replace(folder / table / "part-000001.parquet")
    (folder / "manifest.json").unlink()
    before = contents(folder)
    with pytest.raises(simcore.InputError, match="game 100"):
        play()
    assert contents(folder) == before


@pytest.mark.parametrize(("claimed", "games"), [(90, 90), (90, 50), (30, 30)])
def test_a_manifest_is_not_believed_against_its_shard(play, folder, assert_unbroken, claimed, games):
    play(50)
    edit_description(folder, games=claimed)
    manifest = folder / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"games":50', f'"games":{claimed}'))
    with pytest.raises(simcore.InputError, match=rf"holds 50 games, where manifest\.json says {claimed}"):
        simcore.open_run(folder)
    assert play(games).seats.collect().height == 4 * games
    assert_unbroken(folder, max(50, games))


def test_a_repair_with_fewer_games_does_not_shrink_the_run(play, folder, assert_unbroken):
    play()
    flip_a_bit(folder / "seats/part-000000.parquet")
    assert play(40).seats.collect().height == 160
    assert_unbroken(folder, 250)


def test_a_stop_keeps_every_game_that_was_handed_in(play, folder, assert_unbroken):
    with pytest.raises(KeyboardInterrupt, match="Run the same command again"):
        run_games(make_setup(GAME, bots="random"), games=900, seed=0, out=folder, jobs=2, progress=stop_at(130))
    with pytest.raises(simcore.InputError, match=r"unfinished: it holds 13\d of 900"):
        simcore.open_run(folder)
    play(300)
    assert_unbroken(folder, 300)


def test_a_run_that_seeks_a_precision_is_unfinished_between_checks(folder):
    setup = make_setup(GAME, bots="random")
    with pytest.raises(KeyboardInterrupt):
        run_games(setup, games=None, seed=0, tables="seats", out=folder, precision=0.002, progress=stop_at(1000))
    with pytest.raises(simcore.InputError, match=r"1,000 games, and has yet to reach precision 0\.002"):
        simcore.open_run(folder)


def test_slow_games_are_saved_before_their_shard_is_full(folder, monkeypatch, assert_unbroken):
    monkeypatch.setattr(filling, "SAVE_SECONDS", 0)
    seen = []
    run_games(
        make_setup(GAME, bots="random"), games=30, seed=0, out=folder,
        progress=lambda done: seen.append((folder / "manifest.json").exists() == (done > 0)),
    )  # fmt: skip
    assert len(seen) > 3
    assert all(seen)
    assert_unbroken(folder, 30)


def failing_at(call, real, error):
    calls = iter(range(10**6))

    def function(*arguments):
        if next(calls) >= call:
            raise error
        return real(*arguments)

    return function


@pytest.mark.parametrize("call", [0, 1, 3, 5, 8])
def test_a_full_disk_loses_nothing(play, folder, monkeypatch, assert_unbroken, call):
    play(50)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing_at(call, os.fsync, OSError(errno.ENOSPC, "No space left on device")))
        said = rf"The disk is full, so .*\.(json|parquet) was not written. {100 if call > 5 else 50} games are saved"
        with pytest.raises(RunError, match=said):
            play(210)
    assert play(50).game_count == 50
    play(210)
    assert_unbroken(folder, 210)


@pytest.mark.parametrize("call", range(1, 11))
def test_a_failed_rename_loses_nothing_and_is_repaired(play, folder, monkeypatch, assert_unbroken, call):
    play(50)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing_at(call, Path.replace, PermissionError(errno.EACCES, "In use")))
        with pytest.raises(RunError, match=f"{(saved := 50 if call <= 5 else 100)} games are saved"):
            play(120)
    with pytest.warns(UserWarning, match="unfinished"):
        assert simcore.open_run(folder, partial=True).seats.collect().height == 4 * saved
    play(100)
    assert_unbroken(folder, 100 if call <= 6 else 120)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize(("bots", "jobs", "sent"), [("random", 2, "SIGKILL"), ("standard", 1, "SIGINT")])
def test_a_process_that_is_ended_resumes(play, folder, start, wait_until, assert_unbroken, bots, jobs, sent):
    play(10, bots=bots)  # the folder keeps its small shards
    process = start(
        "-m", "simcore", "run", GAME, "--bots", bots, "--seed", 0, "--jobs", jobs, "--games", 10**6, "--out", folder
    )
    wait_until((folder / "seats/part-000002.parquet").exists, process)
    with pytest.raises(simcore.InputError, match="Another simcore"):
        play(10**6, bots=bots)
    process.send_signal(signal.Signals[sent])
    output, _ = process.communicate(timeout=60)
    if sent == "SIGINT":
        assert process.returncode == 130
        assert "Run the same command again to resume" in output
        assert "Traceback" not in output
    with pytest.raises(simcore.InputError, match="unfinished"):
        simcore.open_run(folder)
    games = 100 * (len(list((folder / "seats").iterdir())) + 2)
    play(games, bots=bots)
    assert_unbroken(folder, games)
