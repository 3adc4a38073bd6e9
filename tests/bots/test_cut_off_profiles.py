from pathlib import Path

import pytest

from simcore import InputError
from simcore.bots.files import ENDING, load_profile, profile_text
from simcore.games import get_game

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-0.1"
pytestmark = [
    pytest.mark.parametrize("name", ["russian-railroads", "dynasties"]),
    pytest.mark.filterwarnings("error::UserWarning"),
]


def test_a_profile_is_refused_wherever_it_was_cut(name, tmp_path):
    game, path = get_game(name), tmp_path / "mine.toml"
    text = profile_text(game, load_profile(game, "search"))
    for end in [text.index("[plans."), text.rindex("[plans."), text.rindex(" = ") + 4, text.index(ENDING)]:
        path.write_text(text[:end], "utf-8")
        with pytest.raises(InputError, match=r"mine\.toml"):
            load_profile(game, path)
    path.write_text(text, "utf-16", newline="\r\n")
    assert load_profile(game, path).skill == load_profile(game, "search").skill


def test_a_profile_of_the_first_release_loads_quietly_unless_it_is_cut(name, tmp_path):
    game, whole = get_game(name), RELEASE / name / "profile.toml"
    assert list(load_profile(game, whole).plans) == list(game.plans)
    lines = whole.read_text("utf-8").splitlines(keepends=True)
    for kept in (30, len(lines) - 1):
        (tmp_path / "cut.toml").write_text("".join(lines[:kept]), "utf-8")
        with pytest.warns(UserWarning, match="seems cut off"):
            load_profile(game, tmp_path / "cut.toml")
