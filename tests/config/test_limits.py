"""Input far beyond what users bring is refused, with its name and the limit."""

from pathlib import Path

import pytest

import simcore
from simcore.bots.files import load_profile
from simcore.config.files import MAX_BYTES, MAX_LINES
from simcore.config.load import MAX_CHANGES
from simcore.config.toml_file import MAX_DEPTH, MAX_KEYS, MAX_UNREADABLE, MAX_WORD
from simcore.errors import InputError
from simcore.games import get_game
from simcore.positions.position import read_position
from simcore.simulation.setup import game_rules
from tests.config.test_shipped_games import invoke

GAME = get_game("russian-railroads")
READERS = {
    "rules": lambda path: game_rules(GAME, path),
    "profile": lambda path: load_profile(GAME, path),
    "position": simcore.open_position,
}


def inline(keys, value="1"):
    return "{" + ",".join(f"k{n}={value}" for n in range(keys)) + "}"


VALUES = {
    "256 kB": '"' + "a" * 300_000 + '"',
    "5,000 keys": inline(20_000),
    "20 levels of brackets": "[" * 100_000,
    "20 parts in a dotted key": "{" + "a." * 50_000 + "a = 1}",
    "100 characters in a number": "9" * 5000,
}


@pytest.mark.parametrize("limit", VALUES)
@pytest.mark.parametrize("reader", READERS)
def test_a_file_beyond_a_limit_is_refused(reader, limit, tmp_path):
    (tmp_path / "big.toml").write_text(f'game = "{GAME.name}"\nvalue = {VALUES[limit]}\n')
    with pytest.raises(InputError, match=rf"big\.toml: .* limit of {limit}"):
        READERS[reader](tmp_path / "big.toml")


@pytest.mark.parametrize("limit", VALUES)
def test_a_flag_and_a_pasted_position_have_the_same_limits(limit):
    said = " ".join(invoke("rules", GAME.name, "--set", f"pass_points={VALUES[limit]}", code=2).split())
    assert f"The value of pass_points: is beyond the limit of {limit}" in said
    with pytest.raises(InputError, match=f"limit of {limit}"):
        read_position(f"value = {VALUES[limit]}")


@pytest.mark.parametrize("text", ["names = " + inline(2000, '"x"'), "cards = " + inline(2000, "{add=true}")], ids=len)
def test_thousands_of_names_or_rows_are_refused(load, tmp_path, text):
    (tmp_path / "big.toml").write_text(text)
    with pytest.raises(InputError, match=r"big\.toml.* limit of 1,000 changed rows or names"):
        load(tmp_path / "big.toml")


def test_texts_and_comments_do_not_count(load, tmp_path):
    note = "[.=" * 30 + "9" * 200
    (tmp_path / "mine.toml").write_text(f'cards.4.note = "{note}"  # {note * 200}')
    assert load(tmp_path / "mine.toml").cards[0].note == note


def test_the_nesting_of_overrides_has_an_end(load):
    endless = {}
    endless["a"] = endless
    with pytest.raises(InputError, match="must be text"):
        load(None, {"names": endless})


def test_a_file_of_unreadable_lines_is_given_up(load, tmp_path):
    (tmp_path / "mine.toml").write_text("no value\n" * 4000)
    with pytest.raises(InputError, match=f"^{MAX_UNREADABLE} mistakes"):
        load(tmp_path / "mine.toml")


def test_the_manual_states_the_limits():
    manual = (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text("utf-8")
    limits = [f"{MAX_BYTES // 1024} kB", f"{MAX_LINES:,} lines", f"{MAX_KEYS:,} keys", f"{MAX_DEPTH} levels"]
    limits += [f"{MAX_WORD} characters", f"{MAX_CHANGES:,} changed rows", f"{MAX_UNREADABLE} unreadable"]
    assert [limit for limit in limits if limit not in " ".join(manual.split())] == []
