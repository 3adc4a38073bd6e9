"""The rule on replacing a file, at every flag that writes one."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

import simcore
from simcore import InputError, RunError
from simcore.kernel.cache import EntryPoint
from simcore.simulation.setup import make_setup
from simcore.storage.outputs import RECORD, Output
from simcore.training.adapt import adapt
from tests.helpers import invoke

GAME = "russian-railroads"
PLAY = f"{GAME} --bots random --players 2 --jobs 1"
# Each command, and a file that it writes. Those that end in a slash take the file's folder.
OUTPUTS = {
    "worth --csv": (f"worth {PLAY} --kind start_bonus --games 2 --csv", "a.csv"),
    "worth --chart": (f"worth {PLAY} --kind start_bonus --games 2 --chart", "a.svg"),
    "compare --csv/": (f"compare {PLAY} --games 2 --csv", "seats.csv"),
    "ladder --csv/": (f"ladder {GAME} --bots random,novice --players 2 --games 2 --csv", "fields.csv"),
    "sweep --out/": (f"sweep {PLAY} --games 10 --vary seat_handicap.2=0,5 --out", "sweep.csv"),
    "balance --out": (f"balance {PLAY} --margin 0.25 --vary seat_handicap.2=0,5 --out", "a.toml"),
    "chart --out": ("chart ../run --out", "a.svg"),
    "chart --out .csv": ("chart ../run --out", "a.csv"),
    "replay --draw": ("replay ../run 0 --draw", "a.svg"),
    "replay --html": ("replay ../run 0 --html", "a.html"),
    "bots --export": (f"bots {GAME} standard --export", "a.toml"),
    "tune --out": (f"tune {GAME} --players 2 --games 100 --out", "a.toml"),
    "train --out": (f"train {GAME} --players 2 --games 100 --out", "a.toml"),
    "position.save": (None, "a.toml"),
}
QUICK = ["worth --csv", "compare --csv/", "ladder --csv/", "chart --out .csv", "bots --export", "position.save"]
WRITTEN = [pytest.param(flag, marks=[] if flag in QUICK else pytest.mark.slow) for flag in OUTPUTS]
needs_links = pytest.mark.skipif(os.name == "nt", reason="links need privileges there")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return simcore.simulate(GAME, games=2, players=2, bots="random", out=tmp_path_factory.getbasetemp() / "run")


@pytest.fixture(scope="module")
def position():
    return simcore.new_game(GAME, 2)


@pytest.fixture(autouse=True)
def _beside_the_run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("simcore.experiments.balance._checkers", lambda setup: [])  # asking experts takes long


@pytest.fixture
def write(flag, position):
    """Into a folder. It gives what a failure said."""
    line, name = OUTPUTS[flag]

    def write(folder, replace=False, code=0):
        if line:
            target = folder if flag.endswith("/") else Path(folder, name)
            return invoke(line, target, *["--replace"] * replace, code=code).stderr
        if not code:
            return position.save(Path(folder, name), replace=replace)
        with pytest.raises(InputError if code == 2 else RunError) as raised:
            position.save(Path(folder, name), replace=replace)
        return str(raised.value)

    return write


@pytest.fixture
def refused(write, flag, tmp_path, monkeypatch, contents):
    """It names the file, plays no game and changes nothing."""

    def refused(folder, replace=False):
        before = contents(tmp_path)
        with monkeypatch.context() as patch:
            patch.setenv("SIMCORE_DATA", str(tmp_path / "no runs yet"))
            patch.setattr(EntryPoint, "__call__", lambda *_: pytest.fail("a game was played"))
            said = write(folder, replace, code=2)
        assert OUTPUTS[flag][1] in said
        assert contents(tmp_path) == before
        return said

    return refused


@pytest.mark.parametrize("flag", OUTPUTS)
def test_a_users_file_and_an_output_of_another_kind_are_refused(flag, refused):
    name = OUTPUTS[flag][1]
    Path(name).write_text("mine")
    assert "--replace" in refused(".")
    Output.file("other kind", Path("other", name), False).write_file("theirs")
    assert "--replace" in refused("other")


@pytest.mark.parametrize("flag", OUTPUTS)
@pytest.mark.parametrize("place", ["rules folder", "stored run"])
def test_a_file_in_a_rules_folder_or_a_run_is_never_replaced(flag, refused, run, place):
    name, folder = OUTPUTS[flag][1], Path("kept")
    if place == "stored run":
        shutil.copytree(run.path, folder)
    else:
        folder.mkdir()
        (folder / "rules.toml").write_text(f'game = "{GAME}"\n')
    (folder / name).write_text("mine")
    assert place in refused(folder)
    assert place in refused(folder, replace=True)
    if os.name != "nt":
        Path("linked").symlink_to(folder)
        assert place in refused("linked", replace=True)
        Path(name).symlink_to(folder / name)
        assert place in refused(".", replace=True)


@pytest.mark.parametrize("flag", WRITTEN)
def test_an_output_replaces_its_unedited_self_and_an_edited_one_only_when_told_to(flag, write, refused):
    path = Path("out", OUTPUTS[flag][1])
    write("out")
    write("out")
    path.write_bytes(edited := path.read_bytes() + b"\n")
    assert "has been edited" in refused("out")
    write("out", replace=True)
    assert path.read_bytes() != edited


def test_the_typed_in_rules_survive(position, contents):
    invoke(f"rules {GAME} --export my-rules")
    before = contents(Path("my-rules"))
    assert "rules folder" in invoke(f"worth {PLAY} --kind token --replace --csv my-rules/tokens.csv", code=2).stderr
    with pytest.raises(InputError, match="rules folder"):
        position.save("my-rules/rules.toml", replace=True)
    assert contents(Path("my-rules")) == before


def test_a_file_that_appears_during_the_games_is_refused_too():
    output = Output.file("table", "a.csv", False)
    Path("a.csv").write_text("mine")
    with pytest.raises(InputError, match="left as it is"):
        output.write_file("ours")
    assert Path("a.csv").read_text() == "mine"


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}', '{"files": {"a.csv": 3}}', json.dumps({"files": {}})])
def test_with_a_damaged_record_nothing_is_taken_for_ours(record):
    Output.file("table", "a.csv", False).write_file("ours")
    Path(RECORD).write_text(record)
    with pytest.raises(InputError, match="not known as an earlier table"):
        Output.file("table", "a.csv", False)


@needs_links
def test_a_link_to_an_output_stays_a_link():
    Output.file("table", "real/a.csv", False).write_file("first")
    Path("link.csv").symlink_to("real/a.csv")
    Output.file("table", "link.csv", False).write_file("second")
    assert Path("link.csv").is_symlink()
    assert Path("real/a.csv").read_text() == "second"


def fill_the_disk(monkeypatch, folder):
    """For the files that are written below this folder."""
    real = Path.open

    def opened(path, mode="r", *arguments, **named):
        if "w" in mode and folder.resolve() in path.resolve().parents:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, mode, *arguments, **named)

    monkeypatch.setattr(Path, "open", opened)


@pytest.mark.parametrize("flag", WRITTEN)
def test_a_full_disk_names_the_output_and_says_what_is_safe(flag, write, tmp_path, monkeypatch, contents):
    (folder := tmp_path / "out").mkdir()
    fill_the_disk(monkeypatch, folder)
    said = write(folder, code=1)
    assert f"The disk is full, so {folder}{os.sep}" in said
    assert "Nothing that was stored before is harmed" in said
    assert not contents(folder)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        (f"run {PLAY} --games 2", "run.json"),
        (f"compare {PLAY} --games 2", "run.json"),
        (f"worth {PLAY} --kind start_bonus --games 2", "0-2"),
        (f"rules {GAME} --export mine", "mine"),
    ],
)
def test_and_whatever_else_is_stored(line, name, tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    fill_the_disk(monkeypatch, tmp_path)
    said = invoke(line, code=1).stderr
    assert f"The disk is full, so {tmp_path}" in said
    assert name in said
    assert "same command again" in said


def test_and_an_adapted_bot(tmp_path, monkeypatch):
    monkeypatch.setenv("SIMCORE_DATA", str(tmp_path))
    fill_the_disk(monkeypatch, tmp_path)
    setup = make_setup(GAME, players=2, bots="standard")
    with pytest.raises(RunError, match=r"The disk is full, so .*adapted.russian-railroads-\w+ was not written"):
        adapt(setup, setup.bots[0], games=100, seed=1, progress=False)


def test_no_new_table_may_spoil_a_rules_folder(tmp_path):
    (tmp_path / "rules.toml").write_text("pass_points = [0, 1, 2, 3]")
    with pytest.raises(simcore.InputError, match="would be read as a table"):
        simcore.worth("russian-railroads", "start_bonus", games=1, csv=tmp_path / "worth.csv", replace=True)
