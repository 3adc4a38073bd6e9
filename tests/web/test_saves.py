"""No game with a move of the person's in it is lost, and none is kept twice."""

import errno
import html
import re
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.web.saves import Saves

RAILROADS = "russian-railroads"
FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def visitor(visit):
    visitor = visit(RAILROADS, players=2)
    visitor.post("start")
    return visitor


def kept(visitor):
    return sorted(visitor.saved.values())


def delete_form(visitor, name):
    fields = rf'name="name" value="{re.escape(name)}">\s*<input type="hidden" name="saved_at" value="(\d+)"'
    found = re.search(fields, visitor.get("new"))
    return found and {"name": name, "saved_at": found[1]}


def test_start_keeps_each_game_that_has_a_move_once(visitor):
    visitor.post("start")
    assert not visitor.saved
    first = visitor.moves(4)
    visitor.post("start")
    second = visitor.moves(6)  # the same seed and the same moves, so it passes through the first
    visitor.post("start", players=3)
    third = visitor.moves(1)
    assert kept(visitor) == sorted([first, second, third])
    scores = visitor.position.scores
    summary = f"Round 1, 3 players: standard ({scores[0]}), you ({scores[1]}), standard ({scores[2]})"
    assert summary in visitor.get("new")
    assert len(re.findall(r"\d{4}-\d\d-\d\d \d\d:\d\d", visitor.page)) == 3
    assert str(visitor.site.lobby.seed) not in visitor.page


def test_a_resumed_game_stays_one_game(visitor, visit):
    visitor.moves(3)
    for _ in range(2):
        later = visit(RAILROADS)
        (name,) = later.saved
        later.post("load", name=name)
        history = later.moves(2)
        assert kept(later) == [history]


def test_a_named_save_changes_only_by_saving(visitor, visit):
    early = visitor.moves(3)
    visitor.post("save", name="mine")
    assert visitor.saved == {"mine": early}
    later = visit(RAILROADS)
    assert 'name="name" value="mine" maxlength' in later.post("load", name="mine")
    later.post("undo")
    assert later.moves(1) == early
    assert later.saved == {"mine": early}
    late = later.moves(3)
    assert kept(later) == [early, late]
    later.post("save", name="mine")
    assert later.saved == {"mine": late}


def test_two_servers_that_go_on_with_one_game_keep_both(visitor, visit):
    visitor.moves(1)
    other = visit(RAILROADS)
    other.post("load", name=next(iter(other.saved)))
    for _ in range(3):
        ours, theirs = visitor.moves(1), other.moves(1, choice=-1)
        assert kept(visitor) == sorted([ours, theirs])
    other.post("save", name="ours")
    assert "is taken" in visitor.post("save", 400, name="ours")


def test_undo_forgets_no_more_than_the_last_turn(visitor):
    visitor.moves(8)
    visitor.post("undo")
    corrected = visitor.moves(1, choice=-1)
    assert kept(visitor) == [corrected]
    while visitor.site.match.decisions:
        visitor.post("undo")
    assert kept(visitor) == [corrected]
    again = visitor.moves(2, choice=-1)
    assert kept(visitor) == sorted([corrected, again])


def test_a_finished_game_outlasts_undo_and_playing_on(visitor, quick_review):
    finished = visitor.finish()
    (name,) = visitor.saved
    visitor.post("undo")
    other_end = visitor.moves(1)
    assert kept(visitor) == sorted([finished, other_end])
    visitor.post("load", name=name)
    visitor.post("play_on", move=0)
    assert len(visitor.saved) == 2
    from_the_review = visitor.moves(3, choice=1)
    assert kept(visitor) == sorted([finished, other_end, from_the_review])
    assert "Finished, 2 players" in visitor.get("new")


def test_a_taken_name_needs_the_tick(visitor):
    first = visitor.moves(3)
    visitor.post("save", name="mine")
    visitor.post("start")
    second = visitor.moves(3, choice=-1)
    assert "is taken by another game" in visitor.post("save", 400, name="mine")
    assert kept(visitor) == sorted([first, second])
    visitor.post("save", name="mine", replace="on")
    assert visitor.saved == {"mine": second}


def test_an_edited_file_is_left_as_it_is(visitor):
    visitor.moves(1)
    visitor.post("save", name="mine")
    visitor.moves(1)
    edited = {path: f"{path.read_text()}# My note\n" for path in visitor.site.saves.folder.glob("*.toml")}
    for path, text in edited.items():
        path.write_text(text)
    history = visitor.moves(1)
    assert re.search("has been edited.*tick Replace", visitor.post("save", 400, name="mine"))
    assert [path.read_text() for path in edited] == list(edited.values())
    assert len(visitor.saved) == 3
    assert history in kept(visitor)


def test_the_autosave_of_0_2_is_listed_opens_and_is_never_written(visit, tmp_path):
    folder = shutil.copytree(FIXTURES / "release-0.2" / RAILROADS / "saves", tmp_path / "saves")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    visitor = visit(RAILROADS)
    assert re.search(r"<b>autosave</b><span>Round \d, 3 players: novice \(\d+\), you", visitor.get())
    visitor.post("load", name="autosave")
    history = visitor.moves(3)
    assert "reserved" in visitor.post("save", 400, name="autosave", replace="on")
    assert "tick Replace" in visitor.post("save", 400, name="evening")
    visitor.post("start")
    assert {path: path.read_bytes() for path in before} == before
    assert len(visitor.saved) == 3
    assert history in kept(visitor)


def test_a_position_on_the_command_line_takes_no_games_place(visitor, tmp_path, monkeypatch):
    visitor.moves(2)
    before, served = visitor.saved, []
    monkeypatch.setattr("simcore.web.server.serve", lambda site, *_: served.append(site))
    position = simcore.new_game(RAILROADS, seed=4)
    position.save(tmp_path / "p.toml")
    flags = ["--position", str(tmp_path / "p.toml"), "--saves", str(tmp_path / "saves"), "--bots", "random"]
    assert CliRunner().invoke(app, ["play", RAILROADS, *flags]).exit_code == 0
    assert visitor.saved == before
    served[0].move({"choice": position.choices[0], "revision": str(served[0].revision)})
    assert kept(visitor) == sorted([*before.values(), served[0].match.position.history])
    assert simcore.open_position(tmp_path / "p.toml") == position


def test_delete_removes_the_game_that_was_shown_and_nothing_else(visitor):
    folder = visitor.site.saves.folder
    visitor.moves(1)
    visitor.post("save", name="mine")
    stale = delete_form(visitor, "mine")
    visitor.moves(1)
    visitor.post("save", name="mine")
    (folder / "notes.toml").write_text("milk = 2")
    assert not delete_form(visitor, "notes")
    notes = {"name": "notes", "saved_at": (folder / "notes.toml").stat().st_mtime_ns}
    for form in (stale, {"name": "mine"}, notes):
        assert "nothing was deleted" in visitor.post("delete", 400, **form)
    visitor.get("delete", 405)
    assert "Deleted mine" in visitor.post("delete", **delete_form(visitor, "mine"))
    assert "Saved games" in visitor.page
    assert [path.name for path in folder.glob("[!.]*")] == ["notes.toml"]


def test_what_a_file_says_of_itself_stays_text(visitor):
    visitor.post("save", name="mine")
    (visitor.site.saves.folder / "mine.seats.json").write_text('{"seat": 2, "rivals": {"1": "<img src=x>"}}')
    assert html.escape("<img src=x>") in visitor.get("new")
    assert "<img" not in visitor.page


def test_on_a_full_disk_the_game_goes_on_and_is_not_left_until_it_is_saved(visitor, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = visitor.moves(2)
    (name,) = visitor.saved
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        history = visitor.moves(2)
        assert re.search("is not saved.*No space left", visitor.page)
        assert "No space left" in visitor.post("save", 400, name="mine")
        assert "stays open" in visitor.post("start", 400)
        assert "stays open" in visitor.post("load", 400, name=name)
        assert visitor.position.history == history
        assert kept(visitor) == [before]
    visitor.post("start")
    assert kept(visitor) == [history]


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        ("export", "the rules folder"),
        ("run", "the stored run"),
        ("run/seats", "the stored run"),
        ("run/saves", "the stored run"),
        ("profile.toml", "Cannot write"),
    ],
)
def test_a_folder_that_is_not_for_games_is_refused(tmp_path, inside, cause):
    folder = shutil.copytree(FIXTURES / "release-0.1" / RAILROADS, tmp_path / "copy")
    before = set(folder.rglob("*"))
    with pytest.raises(simcore.InputError, match=cause):
        Saves(folder / inside)
    assert set(folder.rglob("*")) == before
