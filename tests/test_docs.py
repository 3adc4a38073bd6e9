"""The manual: its examples run as they are written, on fewer games, and its links lead somewhere."""

import re
import shlex
import shutil
import tomllib
from inspect import signature
from pathlib import Path

import pytest

import simcore
from simcore import analysis, lookup, plots
from simcore.bots.files import load_profile
from simcore.cli import COMMANDS
from simcore.games import get_game
from simcore.simulation.setup import game_rules
from tests.helpers import ROOT, invoke
from tests.test_example import EXAMPLE, registered  # noqa: F401

PAGES = [path.relative_to(ROOT).as_posix() for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
ELSEWHERE = re.compile(r"(make|pip|source|dask|simcore play) |.* --scheduler ")  # other tests cover these
GAMES = 40
# What a command gets in place of its own numbers. Unless it is listed, that is GAMES, if it plays any.
LIMITS = {
    "balance": "--margin 0.25 --games 60 --trials 1 --retune-games 100",
    "tune": "--games 100",
    "train": "--games 100",
    "advise": "--games 4",
    "review": "--games 4",
    "worth": "--games 8",
}
PLAYING = {command.__name__ for command in COMMANDS if "games" in signature(command).parameters}
FILES = {"docs/analysis.md": ["seats.png"], "README.md": ["seats.png"], "docs/positions.md": ["puzzle.toml"]}


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def run_commands(example):
    for line in example.replace("\\\n", " ").splitlines():
        if not ELSEWHERE.match(line) and (words := shlex.split(line, comments=True)):
            program, command, *flags = words
            assert program == "simcore", line
            for own in (Path(flag) for flag in flags if flag.endswith(".ipynb") and not Path(flag).exists()):
                shutil.copy(ROOT / "notebooks/01-tour.ipynb", own)  # as the manual says to begin one
            limits = LIMITS.get(command, f"--games {GAMES}" * (command in PLAYING)).split()
            limits += ["--retune-games", 100] * any(flag.startswith("--retune") for flag in flags)
            invoke(command, *flags, *limits)  # of a flag that is given twice, the last counts


def run_python(example, names):
    example = re.sub(r"\bretune_games=[\d_]+", "retune_games=100", example)
    games = 100 if re.search(r"\.(tune|train)\(", example) else GAMES
    exec(re.sub(r"\bgames=[\d_]+", f"games={games}", example), names)


def load_toml(example, path):
    """As what its keys show it to be."""
    values = tomllib.loads(example)
    if "project" in values:
        shipped = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))
        assert values["project"].items() <= shipped["project"].items()
        return
    game = get_game(values.get("game", "russian-railroads"))
    if values.keys() & {"moves", "boards"}:
        assert simcore.open_position(path).choices
    elif values.keys() & {"skill", "plans", "network"}:
        assert load_profile(game, path).name == path.stem
    else:
        assert game_rules(game, path) != game_rules(game)


@pytest.mark.slow
@pytest.mark.usefixtures("registered")
@pytest.mark.parametrize("page", [page for page in PAGES if re.search("```(sh|python|toml)\n", text_of(page))])
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    """An example is saved under the name that the paragraph before it gives, as in "Save this as `mine.toml`"."""
    shutil.copytree(ROOT / "data/people", (folder := tmp_path / "page") / "data/people")
    monkeypatch.chdir(folder)
    text, names, ran = text_of(page), {}, 0
    for found in FENCED.finditer(text):
        language, example = found.groups()
        named = re.search(r"[Ss]ave [^`.]*as\s`([^`]+)`", text[: found.start()].rstrip().rpartition("\n\n")[2])
        if named or language == "toml":
            (path := Path(named[1] if named else "example.toml")).write_text(example, "utf-8")
        if language == "sh":
            run_commands(example)
        elif language == "python":
            run_python(example, names)
        elif language == "toml":
            load_toml(example, path)
        ran += language in ("sh", "python", "toml")
    assert ran == len(re.findall("```(sh|python|toml)\n", text))
    assert all(Path(name).stat().st_size for name in FILES.get(page, ()))
    if page == "docs/api.md":
        assert names["run"].to_pandas("seats").shape[0] == 4 * GAMES


def anchors(path):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", path.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, "CONTRIBUTING.md", "CHANGELOG.md", "data/README.md"])
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", FENCED.sub("", text_of(page))):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("page", "module"), [("api", simcore), ("analysis", analysis), ("analysis", plots), ("analysis", lookup)]
)
def test_the_reference_names_all_that_is_public(page, module):
    text = text_of(f"docs/{page}.md")
    assert [name for name in module.__all__ if not re.search(rf"`{name}\b", text) or not getattr(module, name)] == []
