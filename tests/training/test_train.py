import json
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.defaults import RETUNE_GAMES
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from simcore.training import self_play as training
from simcore.training.adapt import retuned
from simcore.training.checkpoint import load_checkpoint, save_checkpoint
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

RAILROADS = "russian-railroads"
TYPED_IN = Path(__file__).parents[1] / "fixtures" / "typed-in-dynasties"


def train(out, **changes):
    return simcore.train(RAILROADS, out=out, **{"games": 200, "progress": False, **changes})


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return train(tmp_path_factory.mktemp("trained") / "mine.toml", jobs=1)


def stop_after(monkeypatch, steps, error):
    step, seen = SelfPlay.step, []

    def counted(*arguments):
        if len(seen) == steps:
            raise error
        seen.append(step(*arguments))

    monkeypatch.setattr(SelfPlay, "step", counted)


def test_it_writes_a_profile_that_plays_and_says_its_seed_and_games(unbroken):
    profile, weights = unbroken.files
    assert sorted(path.name for path in profile.parent.glob("[!.]*")) == ["mine.npz", "mine.toml"]
    assert "200 games with 2, 3, 4 players from seed 1" in profile.read_text("utf-8")
    setup = make_setup(RAILROADS, bots=profile)
    assert setup.bots[0] == unbroken.profile
    assert setup.bots[0].network.digest != make_setup(RAILROADS, bots="expert").bots[0].network.digest
    assert play_batch(setup, 1, np.arange(10)).scores.mean() > 350
    row = unbroken.confirmation.row(0, named=True)
    assert row["low"] < row["difference"] < row["high"]
    profile.write_text(f"# Mine.\n{profile.read_text('utf-8')}", "utf-8")
    with pytest.raises(simcore.InputError, match="has been edited"):
        train(profile)
    assert weights.exists()


@pytest.mark.parametrize("error", [KeyboardInterrupt, SystemExit], ids=["Ctrl-C", "killed"])
def test_a_stopped_training_resumes_to_the_same_weights_at_any_jobs(tmp_path, monkeypatch, unbroken, error):
    with monkeypatch.context() as patch:
        patch.setattr(training, "SAVE_SECONDS", 0 if error is SystemExit else 1000)
        stop_after(patch, 2, error)
        with pytest.raises(error):
            train(tmp_path / "mine.toml")
    with pytest.raises(simcore.InputError, match="progress of another training"):
        train(tmp_path / "mine.toml", seed=2)
    stop_after(monkeypatch, 1, AssertionError("it began again"))
    assert train(tmp_path / "mine.toml", jobs=2).profile == unbroken.profile


@pytest.mark.parametrize(("old", "new"), [(b"256)", b"156)"), (b"), }", b"(, }")], ids=["narrower", "no header"])
def test_progress_with_one_wrong_byte_is_refused(tmp_path, old, new):
    setup, path = make_setup(RAILROADS, bots="expert"), tmp_path / "progress"
    begun = SelfPlay(TrainingRun([setup], setup.bots[0], 200, None, 1))
    save_checkpoint(path, "request", begun.arrays())
    before, name, after = path.read_bytes().partition(b"layer_0.npy")
    path.write_bytes(before + name + after.replace(old, new, 1))
    with pytest.raises(simcore.InputError, match="is damaged"):
        load_checkpoint(path, "request")


def test_a_stop_within_the_first_update_claims_no_saved_progress(tmp_path, monkeypatch):
    def stopped(self, *_):
        self.is_whole = False
        raise KeyboardInterrupt

    monkeypatch.setattr(SelfPlay, "warm_up", lambda *_: None)
    monkeypatch.setattr(SelfPlay, "step", stopped)
    with pytest.raises(KeyboardInterrupt, match="before any progress was saved"):
        train(tmp_path / "mine.toml", jobs=1)


def test_damaged_progress_is_refused_by_name(tmp_path):
    (tmp_path / "mine.toml.progress").write_bytes(b"PK\x03\x04 cut")
    with pytest.raises(simcore.InputError, match=r"mine\.toml\.progress is damaged"):
        train(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"minutes": 1}, "not in both"),
        ({"games": None, "minutes": 0}, "above 0"),
        ({"games": 3}, "games must be"),
        ({"players": [4, 7]}, "2 to 4 players"),
        ({"players": []}, "2 to 4 players"),
        ({"seat": 2}, "--exploit"),
        ({"exploit": "expert", "seat": 5}, "seat must be"),
        ({"exploit": "master"}, "searches"),
        ({"start": "exprt"}, "Did you mean 'expert'"),
        ({"out": "mine.npz"}, r"\.toml file"),
    ],
)
def test_bad_requests_are_refused_before_anything_is_written(tmp_path, changes, cause):
    with pytest.raises(simcore.InputError, match=cause):
        train(**{**changes, "out": tmp_path / changes.get("out", "mine.toml")})
    assert not list(tmp_path.iterdir())


def test_the_command_trains_a_new_challenger_for_some_minutes_and_gives_its_seats(tmp_path):
    flags = (
        f"--start none --exploit standard --players 3 --minutes 0.002 --json --out {(tmp_path / 'new.toml').as_posix()}"
    )
    done = CliRunner().invoke(app, ["train", "dynasties", *flags.split()])
    assert done.exit_code == 0, done.output
    told = json.loads(done.stdout)
    assert (told["field"], [row["seat"] for row in told["seats"]]) == (["standard"], [1, 2, 3])
    assert "Not fine-tuned" not in make_setup("dynasties", players=3, bots=tmp_path / "new.toml").caveat
    assert "Not fine-tuned" in make_setup("dynasties", players=4, bots=tmp_path / "new.toml").caveat


def test_retuning_trains_the_network_of_each_arm_and_keeps_it():
    def compared():
        changes = {"overrides": {"engineer_majority": [0, 0]}, "retune_games": 100, "tables": ["seats"]}
        parts = simcore.compare(RAILROADS, bots="expert", games=12, progress=False, **changes).parts
        return [run for part in parts for run in (part.baseline, part.variant)]

    runs = compared()
    assert len({run.setup.bots[0].network.digest for run in runs}) == 6
    assert [run.caveat for run in runs] == [None] * 6
    assert [run.path for run in compared()] == [run.path for run in runs]


def test_retuning_learns_under_the_arms_interventions(monkeypatch):
    free = make_setup(RAILROADS, bots="expert")
    banned = free.with_interventions([simcore.ban(seat=1, decision="action", choice="black_3")])
    assert len({retuned_once(monkeypatch, setup, 100).bots[0].network.digest for setup in (free, banned)}) == 2


def retuned_once(monkeypatch, setup, games):
    monkeypatch.setattr("simcore.training.adapt.TUNINGS", 1)
    return retuned(setup, games=games, seed=1, progress=False)[0]


@pytest.mark.slow
def test_a_new_network_learns_to_beat_standard(tmp_path):
    trained = train(tmp_path / "new.toml", start="none", exploit="standard", games=30_000)
    assert trained.confirmation["low"].item() > 0


@pytest.mark.slow
def test_after_retuning_a_new_card_of_sixty_points_is_preferred(monkeypatch):
    card = {"end_bonuses.jackpot": {"add": True, "counts": "flat", "points": 60}}
    setup = retuned_once(monkeypatch, make_setup(RAILROADS, bots="expert", overrides=card), RETUNE_GAMES)
    offered = play_tables(setup, 1, 0, 300, ["moves"])["moves"].filter(pl.col("offered").list.contains("jackpot"))
    assert offered.height > 100
    assert (offered["choice"] == "jackpot").mean() > 0.9


@pytest.mark.slow
def test_after_retuning_the_expert_beats_standard_on_the_typed_in_set(monkeypatch):
    expert = retuned_once(monkeypatch, make_setup("dynasties", bots="expert", rules=TYPED_IN), 8_000).bots[0]
    batch = play_batch(make_setup("dynasties", bots=[expert, *["standard"] * 3], rules=TYPED_IN), 1, np.arange(4_000))
    assert wins(batch)[batch.lineups == 0].mean() > 0.25 + 0.014  # two standard errors
