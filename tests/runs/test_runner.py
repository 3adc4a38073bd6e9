import os

import polars as pl
import pytest

import simcore
from simcore import InputError, progress
from simcore.bots.files import load_profile
from simcore.games import get_game
from simcore.parallel import BACKLOG, open_workers
from simcore.runs import engine, filling
from simcore.runs.runner import run_games
from simcore.runs.store import EngineChangedError
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import _BUILDERS
from tests.helpers import edit_description

GAME = "russian-railroads"


@pytest.mark.parametrize(("jobs", "bots"), [(1, "random"), (2, "standard"), (5, "random")])
def test_the_games_are_the_same_at_any_number_of_jobs(play, folder, assert_unbroken, jobs, bots):
    play(jobs=jobs, bots=bots)
    assert_unbroken(folder, 250)


def test_more_games_extend_a_run_and_only_the_new_ones_are_played(play, folder, assert_unbroken, played):
    first = play(130)
    early = first.seats
    play(320)
    assert sorted(played) == list(range(320))
    assert_unbroken(folder, 320)
    assert early.collect().height == first.seats.collect().height == 4 * 130


def test_fewer_games_show_the_start_and_change_nothing(play, folder, contents):
    play(250)
    before = contents(folder)
    run = play(120)
    assert run.games.collect()["game"].to_list() == list(range(120))
    assert run.win_rates()["games"].to_list() == [120] * 4
    assert contents(folder) == before


def test_without_a_folder_the_same_call_is_reused(play, played):
    first, again, other = play(30, out=None, seed=71), play(30, out=None, seed=71), play(30, out=None, seed=72)
    assert first.path == again.path != other.path
    assert len(played) == 60


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 5}, "seed: 0 in the folder, 5 now"),
        ({"players": 3}, "players: 4 in the folder, 3 now"),
        ({"game": "dynasties"}, "game: .*dynasties"),
        ({"bots": "standard"}, "bots: .*random.*standard"),
        ({"fixed_seats": True}, "fixed_seats"),
        ({"overrides": {"engineer_majority": [30, 15]}}, r"engineer_majority: \[40, 20\] in the folder, \[30, 15\]"),
        ({"overrides": {"spaces.black_2.workers": 2}}, "spaces.black_2.workers: 1 in the folder, 2 now"),
        ({"tables": ["seats", "moves"]}, "tables: .*moves"),
        ({"interventions": simcore.ban(seat=1, decision="action", choice="hire")}, "interventions: .*ban"),
    ],
)
def test_another_run_is_refused_with_the_difference(play, folder, contents, change, named):
    play(10)
    before = contents(folder)
    with pytest.raises(InputError, match=named):
        play(20, **change)
    assert contents(folder) == before


def test_an_edited_profile_is_refused_with_the_value(play):
    bot = load_profile(make_setup(GAME).game, "standard")
    play(5, bots=bot)
    with pytest.raises(InputError, match=r"bots\.standard\.skill\.noise: .* 77\.0 now"):
        play(9, bots=bot.model_copy(update={"skill": bot.skill.model_copy(update={"noise": 77.0})}))


def test_two_profiles_of_one_name_are_not_merged(play, folder):
    impostor = load_profile(make_setup(GAME).game, "random").model_copy(update={"name": "standard"})
    with pytest.raises(InputError, match="both named 'standard'"):
        play(bots=["standard", impostor])
    assert not folder.exists()


@pytest.mark.parametrize("name", ["notes.txt", "run.json", "seats/part-000000.parquet"])
def test_a_folder_that_holds_something_else_is_left_alone(play, folder, contents, name):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text('{"mine": true}')
    before = contents(folder)
    for out in (folder, folder / name, folder / name / "below"):
        with pytest.raises(InputError):
            play(out=out)
    assert contents(folder) == before


def test_a_run_is_not_put_among_the_shards_of_another(play, folder, contents):
    play(5)
    before = contents(folder)
    with pytest.raises(InputError, match="a table's folder"):
        play(5, out=folder / "seats" / "more")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "bad",
    [{"games": 0}, {"games": 2.5}, {"games": True}, {"seed": -1}, {"seed": 2**63}, {"seed": None}, {"jobs": 0},
     {"tables": ["seat"]}, {"precision": 0}, {"precision": 2}, {"precision": float("nan")}, {"bots": "nobody"},
     {"bots": 3}, {"out": 3}, {"out": ""}, {"tables": 3}, {"tables": [3]}, {"scheduler": 3}, {"interventions": 3},
     {"interventions": ["force"]}, {"overrides": [3]}, {"rules": 3}, {"fixed_seats": "no"}, {"players": "4"}],
)  # fmt: skip
def test_bad_input_writes_nothing(play, folder, bad):
    with pytest.raises(InputError):
        play(**bad)
    assert not folder.exists()


def test_seats_and_interventions_are_always_stored(play):
    run = play(20, tables="games", interventions=simcore.force(seat=4, decision="start_bonus", choice="rouble"))
    assert run.tables == ("games", "seats", "interventions")
    assert run.table("interventions").collect()["applied"].to_list() == [True] * 20
    with pytest.raises(InputError, match="--tables"):
        _ = run.moves


def test_a_second_writer_is_refused(play, folder, assert_unbroken):
    refusals = []

    def intrude(done):
        with pytest.raises(InputError, match="Another simcore is writing") as refusal:
            play(500)
        refusals.append(refusal)

    run_games(make_setup(GAME, bots="random"), games=3, seed=0, out=folder, progress=intrude)
    assert refusals
    assert_unbroken(folder, 3)


@pytest.mark.slow
def test_precision_stops_at_the_same_count_however_it_gets_there(play, tmp_path):
    run = play(None, precision=0.015, tables="seats")
    rates = run.win_rates()
    assert (rates["high"] - rates["win_rate"]).max() <= 0.015
    assert run.game_count == simcore.open_run(run.path).game_count == 4_000
    play(1_234, tables="seats", out=tmp_path / "resumed")
    assert play(None, precision=0.015, tables="seats", out=tmp_path / "resumed", jobs=2).game_count == 4_000


def test_games_limit_precision_with_a_warning(play):
    with pytest.warns(UserWarning, match="precision of only"):
        assert play(150, precision=0.001).game_count == 150


def test_another_rules_version_is_refused_but_opens(play, folder):
    play(10)
    edit_description(folder, rules_version=0)
    with pytest.raises(InputError, match="rules_version: 0 in the folder"):
        play(20)
    run = simcore.open_run(folder)
    with pytest.raises(EngineChangedError, match="rules version"):
        run.replay(0)
    assert run.seats.collect().height == 40


def test_changed_code_that_plays_the_same_games_may_repair_and_extend_a_run(play, folder, assert_unbroken):
    play(130)
    edit_description(folder, engine="other code")
    (folder / "seats/part-000000.parquet").unlink()
    play(160)
    assert_unbroken(folder, 160)


def test_changed_code_does_not_replace_games_that_it_cannot_compare(play, folder, contents):
    play(30)
    edit_description(folder, engine="other code")
    (folder / "items/part-000000.parquet").unlink()
    before = contents(folder)
    with pytest.raises(EngineChangedError, match="no shard is whole"):
        play(30)
    assert contents(folder) == before


def test_changed_play_is_noticed_though_nobody_raised_the_rules_version(play, folder, monkeypatch):
    unnamed = play(30, out=None, seed=73)
    for run in (play(30), unnamed):
        edit_description(run.path, engine="other code")
    real = engine.play_tables

    def one_game_differs(*arguments):
        tables = real(*arguments)
        return tables | {"rounds": tables["rounds"].with_columns(pl.col("score") + (pl.col("game") == 17))}

    monkeypatch.setattr(engine, "play_tables", one_game_differs)
    with pytest.raises(EngineChangedError, match="game 17 now comes out differently in rounds"):
        play(60)
    with pytest.raises(EngineChangedError, match="game 17"):
        simcore.open_run(folder).replay(0)
    assert play(30, out=None, seed=73).path != unnamed.path


def test_tables_open_when_the_setup_cannot_be_restored(play, folder):
    play(10)
    edit_description(folder, rules={"long_gone": 1})
    run = simcore.open_run(folder)
    assert run.win_rates()["games"].to_list() == [10] * 4
    with pytest.raises(EngineChangedError, match="tables still open"):
        _ = run.setup


@pytest.mark.parametrize(
    "edit", [{"bots": []}, {"bots": [{}] * 4}, {"players": 9}, {"tables": ["games"]}, {"seed": 2**70}], ids=str
)
def test_an_impossible_description_is_refused(play, folder, edit):
    play(2)
    edit_description(folder, **edit)
    with pytest.raises(InputError, match=r"run\.json is damaged"):
        simcore.open_run(folder)


@pytest.mark.parametrize(
    "edit",
    [
        lambda run: {"players": 9, "bots": run["bots"][:1] * 9},
        lambda run: {"bots": [{"name": "x", "plans": {"no_such_plan": {}}}] * 4},
        lambda run: {"rules": run["rules"] | {"engineers": run["rules"]["engineers"][:1]}},
        lambda run: {"interventions": [{"action": "ban", "subject": "action", "choice": "hire", "seat": 9}]},
    ],
)
def test_a_stored_setup_that_a_user_could_not_ask_for_is_never_played(play, folder, edit):
    edit_description(folder, **edit(play(2).description.setup))
    with pytest.raises(InputError, match="cannot read the rules or bots"):
        simcore.open_run(folder).replay(0)


def test_ordinary_folders_and_names_take_a_run(play, folder, tmp_path, monkeypatch):
    folder.mkdir()
    (folder / ".DS_Store").touch()
    assert play(2).path == folder
    monkeypatch.chdir(tmp_path)
    assert play(2, out="./~old").path == tmp_path / "~old"
    if os.name != "nt":  # there, it is a user's home
        assert play(2, out="~old").path == simcore.open_run("~old").path == tmp_path / "~old"


def test_progress_in_a_notebook_is_plain_lines(play, monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")  # as Jupyter does
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)
    play(3, progress=True)
    printed = capsys.readouterr().err
    assert printed.endswith("Russian Railroads: 3 of 3 games\n")
    assert "\x1b" not in printed


def test_a_newer_format_is_refused(play, folder):
    play(1)
    edit_description(folder, format=99)
    with pytest.raises(InputError, match="Upgrade"):
        simcore.open_run(folder)


@pytest.mark.parametrize(("seconds_per_game", "size"), [(3.0, 1), (0.01, 25), (1e-6, 40)])
def test_chunks_follow_the_pace_and_little_waits(monkeypatch, seconds_per_game, size):
    made = []

    def play_chunk(setup, seed, numbers, tables):
        made.append(numbers)
        return numbers, {}, len(numbers) * seconds_per_game

    monkeypatch.setattr(filling, "_play_chunk", play_chunk)
    taken = []
    with open_workers(get_game(GAME), 2) as pool:
        for numbers, _ in filling.play_chunks(pool, None, 0, [], [range(5, 100), range(100, 600)], largest=40):
            taken.append(numbers)
            assert len(made) - len(taken) <= 2 * BACKLOG
    assert [number for numbers in taken for number in numbers] == list(range(5, 600))
    assert max(map(len, taken)) == size


def test_origins_and_names_are_no_reason_to_refuse_a_run(play, folder, played):
    rules = play(5).description.rules
    edit_description(folder, rules=rules | {"origins": dict.fromkeys(rules["origins"], "user")})
    run = play(8, overrides={"start_bonuses.rouble.name": "Coin"})
    assert run.setup.vocabulary.label("start_bonus", "rouble") == "Coin"
    assert sorted(played) == list(range(8))


def test_a_run_that_lacks_a_later_column_replays_but_is_not_extended(play, folder, monkeypatch):
    play(5)
    edit_description(folder, engine="earlier")
    seats = _BUILDERS["seats"]
    monkeypatch.setitem(_BUILDERS, "seats", lambda *given: {**seats(*given), "later": 1})
    assert "later" in simcore.open_run(folder).replay(3).tables["seats"].columns
    with pytest.raises(InputError, match="the columns of seats have changed: later"):
        play(6)
