"""The rules and profiles of the real games, as files."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from simcore.bots.files import bot_names, load_profile, write_profile
from simcore.bots.weights import named_weights
from simcore.cli import app
from simcore.config.export import export_rules
from simcore.config.load import load_rules, variants
from simcore.config.origins import assumed_keys, entries
from simcore.config.shape import shape_of, span
from simcore.errors import InputError
from simcore.games import GAMES, get_game
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from simcore.storage.outputs import Output

MANUAL = (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text("utf-8")


@pytest.fixture(params=GAMES)
def game(request):
    return get_game(request.param)


def invoke(*arguments, code=0):
    result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def test_an_export_read_back_gives_the_very_same_games(game, tmp_path):
    invoke("rules", game.name, "--export", tmp_path)
    usual, read = make_setup(game.name), make_setup(game.name, rules=tmp_path)
    assert read.rules == usual.rules
    ours, theirs = play_tables(usual, 0, 0, 10), play_tables(read, 0, 0, 10)
    assert all(ours[name].equals(theirs[name]) for name in ours)


def test_every_variant_is_listed_differs_plays_and_exports(game, tmp_path):
    said, usual = invoke("rules", game.name), make_setup(game.name)
    assert all(key.split(".")[0] in said for key, _, _ in entries(usual.rules))
    for name, description in variants(game.folder).items():
        setup = make_setup(game.name, rules=name)
        assert name in said
        assert description in said
        unchanged = (game.name, name) == ("dynasties", "version-0.1")  # its values have not been corrected
        assert (setup.packed_rules.tobytes() == usual.packed_rules.tobytes()) == unchanged
        assert play_tables(setup, 0, 0, 2)["games"].height == 2
        export_rules(setup.rules, game.folder, tmp_path / name)
        assert load_rules(game.schema, game.folder, tmp_path / name) == setup.rules


def test_an_owner_who_confirms_every_value_is_no_longer_warned(tmp_path):
    game = get_game("dynasties")
    invoke("rules", game.name, "--export", tmp_path)
    assert game.caveat(make_setup(game.name, rules=tmp_path).rules)
    for path in tmp_path.iterdir():
        path.write_text(path.read_text("utf-8").replace("assumed", "user"), "utf-8")
    rules = make_setup(game.name, rules=tmp_path).rules
    assert (assumed_keys(rules), game.caveat(rules)) == ([], None)


def test_the_command_shows_changes_and_refuses_mistakes(tmp_path):
    rules = ["rules", "russian-railroads"]
    assert "spaces.industry_black.workers = 3 (was 2)" in invoke(*rules, "--rules", "three-worker-price")
    said = invoke(*rules, "--set", 'spaces.black_2.effect="2 blak"', "--export", tmp_path / "out", code=2)
    assert "spaces.black_2.effect: unknown effect 'blak'. Did you mean 'black'?" in said
    assert not list(tmp_path.iterdir())


def test_every_shipped_bot_reads_back_from_its_text(game, tmp_path):
    for name in bot_names(game):
        profile = load_profile(game, name)
        read = load_profile(
            game, write_profile(game, profile, Output.file("profile", tmp_path / "mine.toml", False), "")[0]
        )
        assert read.network == profile.network
        assert read.pack(game.plans, game.weights).tobytes() == profile.pack(game.plans, game.weights).tobytes()


def weight(game, steady):
    return next(name for name, (_, found) in named_weights(game.weights).items() if found.steady == steady)


def test_a_profile_as_typed_changes_only_what_it_names(game, tmp_path):
    plan, name, path = game.plans[0], weight(game, False), tmp_path / "standard.toml"
    text = "Based_On = “Standard”\n\n[Skill]\n NOISE = 2,5 # für\nsearch_width = 3.0\n"
    text += f"[plans.{plan.upper()}]\n{name} = [0,5; 2]"
    path.write_bytes(text.replace("\n", "\r\n").encode("cp1252"))
    read, standard = load_profile(game, path), load_profile(game, "standard")
    assert (read.skill.noise, read.skill.search_width) == (2.5, 3)
    assert read.plans == {**standard.plans, plan: {**standard.plans[plan], name: (0.5, 2)}}
    assert read.name == "standard.toml"


def test_all_mistakes_of_a_profile_come_at_once(game, tmp_path):
    plan, steady, path = game.plans[0], weight(game, True), tmp_path / "mine.toml"
    lines = ['based_on = "standrad"', "[skill]", "noize = 1", "oversight = 2", f"[plans.{plan}x]", f"[plans.{plan}]"]
    path.write_text("\n".join([*lines, f"{steady} = [1, 2]", f"{steady}x = 1", f"{weight(game, False)} = inf"]))
    with pytest.raises(InputError) as error:
        load_profile(game, path)
    said = str(error.value).splitlines()[1:]
    expected = [
        "'standard'",
        "'noise'",
        "0 to 1",
        f"'{plan}'",
        "one value for the whole game",
        f"'{steady}'",
        "not inf",
    ]
    for line, message, words in zip((1, 3, 4, 5, 7, 8, 9), said, expected, strict=True):
        assert f"mine.toml, line {line}, " in message
        assert words in message


@pytest.mark.parametrize(
    ("text", "expected"),
    [("format = 3", "reads format 2"), ('game = "chess"', "is for 'chess'"), ("[skill]\nnoise = 1", "has no plan")],
)
def test_a_profile_that_would_not_play_as_meant_is_refused(game, tmp_path, text, expected):
    (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(InputError, match=expected):
        load_profile(game, tmp_path / "mine.toml")


def test_the_manual_states_the_real_limits_and_variants(game):
    for name, table in shape_of(game.schema).tables.items():
        assert f"`{name}` {span(table.least, table.most).replace(' to ', '–')}" in MANUAL
    assert all(f"`{name}`" in MANUAL for name in variants(game.folder))


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("house-rules.toml").write_text("".join(re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)), "utf-8")
    rules = make_setup("russian-railroads", rules="house-rules.toml").rules
    assert (rules.engineers[-1].number, rules.names) == (16, {"action.pass": "パス"})
    for command in "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)).splitlines():
        invoke(*shlex.split(command.replace("2000", "8"))[1:])
    settings = re.findall(r"(?m)^\|.*\| `(.*=.*)` \|$", MANUAL)
    assert len(settings) == 5
    for setting in settings:
        invoke("rules", "russian-railroads", "--set", *shlex.split(setting))
