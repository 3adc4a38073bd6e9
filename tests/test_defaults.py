"""One default bot, and the way back to a run of others."""

import shlex
from types import SimpleNamespace

import pytest

import simcore
from simcore.games import SHIPPED
from tests.helpers import invoke

GAME = "russian-railroads"
VARY = {"seat_handicap.2": [0, 5]}
COMMANDS = [
    "run {}",
    "compare {} --set seat_handicap.2=5",
    "sweep {} --vary seat_handicap.2=0,5",
    "balance {} --vary seat_handicap.2=0,5",
    "worth {} --kind action",
]


class Seated(Exception):
    """With the names of the bots that were about to play."""


@pytest.fixture
def seated(tmp_path, monkeypatch):
    """The bots of a call's first games, which are not played."""

    def stop(setup, *_):
        raise Seated(*{bot.name for bot in setup.bots})

    def seated(function, *arguments, **named):
        monkeypatch.setattr("simcore.runs.runner.describe_run", stop)
        monkeypatch.setattr("simcore.experiments.worth.spacing", stop)
        monkeypatch.setattr("simcore.positions.playouts.Playouts.play", lambda self, *_, **__: stop(self.setup))
        monkeypatch.setattr("simcore.training.train.learn", lambda run, *_: stop(SimpleNamespace(bots=[run.start])))
        with pytest.raises(Seated) as raised:
            function(*arguments, **named)
        return raised.value.args

    monkeypatch.chdir(tmp_path)
    return seated


@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.parametrize("line", COMMANDS)
def test_experts_play_for_every_command(seated, line, game):
    assert seated(invoke, line.format(game)) == ("expert",)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("simulate", []), ("compare", []), ("sweep", [VARY]), ("balance", [VARY]), ("worth", ["card"])],
)
def test_and_for_every_function(seated, name, arguments):
    assert seated(getattr(simcore, name), GAME, *arguments) == ("expert",)


def test_an_expert_advises_reviews_follows_a_plan_and_is_trained(seated):
    position = simcore.new_game(GAME).play("rouble")
    position.save("p.toml")
    for line in ("advise p.toml", "review p.toml", f"run {GAME} --start p.toml", f"train {GAME} --out mine.toml"):
        assert seated(invoke, line) == ("expert",)
    assert seated(position.advise) == seated(position.hint) == seated(simcore.review, position) == ("expert",)
    assert simcore.held_to(GAME, "kiev").name == "expert on kiev"


@pytest.mark.parametrize(
    ("command", "bots"), [("run", "standard"), ("run", "novice,my bot.toml"), ("compare", "standard")]
)
def test_a_stored_run_of_other_bots_is_left_as_it_is_and_the_message_resumes_it(
    command, bots, tmp_path, monkeypatch, contents
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my bot.toml").write_text('based_on = "standard"\n')
    line = f"{command} {GAME} --players 2 --out stored --games"
    invoke(line, 2, "--bots", bots)
    before = contents(tmp_path)
    said = invoke(line, 4, code=2).stderr
    assert contents(tmp_path) == before
    invoke(line, 4, *shlex.split(said.partition("To resume it, give ")[2]))
    assert {simcore.open_run(path.parent).game_count for path in tmp_path.rglob("run.json")} == {4}
