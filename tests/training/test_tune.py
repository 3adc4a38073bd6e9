import pytest
from typer.testing import CliRunner

from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.bots.weights import named_weights
from simcore.cli import app
from simcore.errors import InputError
from simcore.games import GAMES, get_game
from simcore.simulation.setup import make_setup
from simcore.training import tune_league
from simcore.training.tune import tune_and_confirm
from tests.helpers import flips

GAME = "russian-railroads"
FOUR_GENERATIONS = 1200


def blank(game):
    """A bot that puts no worth on anything."""
    found = get_game(game)
    return Profile(name="blank", plans={found.plans[0]: dict.fromkeys(named_weights(found.weights), (0.0, 0.0))})


def tuned(games=FOUR_GENERATIONS, game=GAME, seed=1, **options):
    return tune_and_confirm(make_setup(game, bots=blank(game)), games=games, seed=seed, progress=False, **options)


def simcore(*arguments, code=0):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return " ".join(result.output.split())


@pytest.fixture(scope="module")
def unbroken():
    return tuned(jobs=1)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_bad_profile_gets_better(game):
    row = tuned(4000, game).confirmation.row(0, named=True)
    assert row["baseline"] == pytest.approx(0.25, abs=0.08)
    assert row["low"] > 0.1


def test_the_seed_decides_the_result_at_any_number_of_jobs(unbroken):
    again = tuned(jobs=2)
    assert again.profile == unbroken.profile
    assert again.confirmation["low"].item() > 0
    assert again.confirmation.equals(unbroken.confirmation)
    assert tuned(seed=0).profile != unbroken.profile


def test_a_stopped_tuning_goes_on_from_its_checkpoint_to_the_same_result(unbroken, tmp_path, monkeypatch):
    checkpoint, judge, judged = tmp_path / "checkpoint", tune_league._judge, []

    def stop_once(league, generation, *rest):
        judged.append(generation)
        if judged == [0, 1, 2]:
            raise KeyboardInterrupt
        return judge(league, generation, *rest)

    monkeypatch.setattr(tune_league, "_judge", stop_once)
    with pytest.raises(KeyboardInterrupt):
        tuned(checkpoint=checkpoint)
    assert tuned(checkpoint=checkpoint).profile == unbroken.profile
    assert judged == [0, 1, 2, 2, 3]


def test_the_checkpoint_of_another_tuning_is_refused_and_kept(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    tuned(100, checkpoint=checkpoint)
    before = checkpoint.read_bytes()
    with pytest.raises(InputError, match="progress of another"):
        tuned(100, seed=2, checkpoint=checkpoint)
    assert checkpoint.read_bytes() == before


def test_a_damaged_checkpoint_is_refused(tmp_path):
    checkpoint = tmp_path / "checkpoint"
    tuned(100, checkpoint=checkpoint)
    whole = checkpoint.read_bytes()
    for damaged in (b"", whole[:-1], whole[: len(whole) // 2], *flips(whole, 25)):
        checkpoint.write_bytes(damaged)
        with pytest.raises(InputError, match="checkpoint is damaged"):
            tuned(100, checkpoint=checkpoint)


@pytest.mark.parametrize("game", GAMES)
def test_the_command_writes_a_profile_that_plays(game, tmp_path):
    out = tmp_path / "new folder" / "mine.toml"
    assert "--bots" in simcore("tune", game, "--start", "novice", "--games", 200, "--out", out)
    assert list(out.parent.glob("[!.]*")) == [out]
    mine, novice = (load_profile(get_game(game), bot) for bot in (out, "novice"))
    assert (mine.skill, set(mine.plans)) == (novice.skill, set(novice.plans))
    assert mine.plans != novice.plans
    assert "mine" in simcore("run", game, "--games", 20, "--bots", f"{out},random,random", "--out", tmp_path / "run")


def test_the_command_never_overwrites(tmp_path):
    out = tmp_path / "mine.toml"
    out.write_text("my notes")
    assert "left as it is" in simcore("tune", GAME, "--games", 100, "--out", out, code=2)
    assert out.read_text() == "my notes"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--start", "random"], "no weights"),
        (["--start", "search"], "too slow"),
        (["--bots", "standart"], "standard"),
        (["--games", 5], "100"),
        (["--out", "mine"], "mine.toml"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cause in simcore("tune", GAME, *arguments, code=2)
    assert list(tmp_path.iterdir()) == []
