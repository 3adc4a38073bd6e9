"""The command, with made-up blocks in place of an executed notebook."""

import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from simcore.cli import app
from simcore.errors import InputError
from simcore.reporting import execution
from simcore.reporting.build import write_article
from simcore.reporting.catalog import ARTICLES, SUCCESSORS
from simcore.reporting.page import Block

RELEASED = Path(__file__).parents[1] / "fixtures" / "release-0.1" / "reports"


def run(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def blocks(name="tour", games=1000, **setup):
    about = {"game": "Chess", "name": "chess", "players": 2, "changes": [], "caveat": None, "assumed": []}
    advice = {"lead": f"Read {name}", "reason": "It is short.", "headline": True, "game": "Chess"}
    return [
        Block("opening", f"# {name}\n\nA question?"),
        Block("setup", facts={**about, "enough": games >= 1000, **setup}),
        Block("games", facts={"key": "shared", "games": games, "bots": ["expert"]}),
        Block("games", facts={"key": "shared", "games": 20, "bots": ["expert"]}),
        Block("games", facts={"key": name, "games": 1, "bots": ["standard"]}),
        Block("advice", f"## Read {name}", facts=advice),
        Block("chart", "![White wins](wins.png)", files={"wins.png": b"png"}, facts={"chart": "wins.png"}),
        Block("paragraph", "White moves first."),
        Block("table", f"Figures [Data]({games}.csv)", True, {f"{games}.csv": b"a"}),
    ]


@pytest.fixture
def executed(monkeypatch):
    names = []

    def execute(path, parameters, progress, standalone):
        names.append(name := path.stem[3:])
        if name == "strategy" and names.count(name) == 1:
            raise execution.NotebookFailed("out of luck")
        return blocks(name, parameters.games)

    monkeypatch.setattr(execution, "execute", execute)
    return names


def text(path):
    return path.read_text("utf-8")


def test_an_article_opens_with_its_advice_and_leaves_tables_and_method_to_the_appendix(tmp_path):
    write_article(tmp_path, blocks(), "simcore report tour")
    article, appendix = text(tmp_path / "README.md"), text(tmp_path / "appendix.md")
    assert article.startswith("# tour\n\nA question?\n\n- **Read tour.** It is short.\n")
    assert "From 1,001 games" in article
    assert article.endswith("## Read tour\n\n![White wins](wins.png)\n\nWhite moves first.\n")
    assert all(part in appendix for part in ("Figures", "Bots: expert and standard.", "    simcore report tour"))
    assert 'href="appendix.html"' in text(tmp_path / f"{tmp_path.name}.html")


def test_too_few_games_are_said_once_and_nothing_is_claimed(tmp_path):
    findings = write_article(tmp_path, blocks(games=999), "")
    pages = text(tmp_path / "README.md") + text(tmp_path / "appendix.md")
    assert pages.count("Too few games") == 1
    assert "White" not in pages
    assert "Read tour" not in pages
    assert "Figures" in pages
    assert findings["findings"] == []
    assert not list(tmp_path.glob("*.png"))


def test_changed_rules_and_stand_ins_come_before_the_advice(tmp_path):
    write_article(tmp_path, blocks(changes=["a_b = `1` (was 2)"], caveat="Stand-in *pieces*."), "")
    page = text(tmp_path / f"{tmp_path.name}.html")
    assert page.index("<code>a_b = `1` (was 2)</code>. Stand-in *pieces*.") < page.index("Read tour")


def test_two_charts_of_one_name_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"wins\.png"):
        write_article(tmp_path / "a", [*blocks(), Block("chart", "again", files={"wins.png": b"other"})], "")
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize(("flags", "source"), [([], "data:image/png;base64,cG5n"), (["--linked"], "wins.png")])
def test_a_page_holds_its_charts_unless_they_are_linked(executed, tmp_path, flags, source):
    run("tour", *flags, "--out", tmp_path)
    assert f'src="{source}"' in text(tmp_path / "tour" / "tour.html")


def test_a_failed_article_costs_no_other_and_shared_games_count_once(executed, tmp_path):
    failed = run("all", "--games", 1000, "--out", tmp_path)
    assert failed.exit_code == 1
    assert "Not built: strategy" in failed.stderr
    assert "**Read dynasties.**" in text(tmp_path / "README.md")

    assert run("strategy", "--games", 1000, "--out", tmp_path).exit_code == 0
    assert f"from {1000 + len(ARTICLES):,} simulated games" in text(tmp_path / "README.md")
    assert "README.md) (Chess)" in text(tmp_path / "README.md")
    assert "Built with `simcore report strategy --games 1000`" in text(tmp_path / "README.md")
    assert "](strategy/wins.png)" in text(tmp_path / "README.md")
    assert 'href="strategy/strategy.html"' in text(tmp_path / "index.html")


def test_a_rebuild_drops_its_old_files_and_keeps_the_users(executed, tmp_path):
    run("tour", "--games", 100, "--out", tmp_path)
    (tmp_path / "tour" / "notes.txt").write_text("mine")
    run("tour", "--games", 101, "--out", tmp_path)
    names = {path.name for path in (tmp_path / "tour").iterdir()}
    assert names & {"100.csv", "101.csv", "notes.txt"} == {"101.csv", "notes.txt"}


@pytest.mark.parametrize(("old", "new"), SUCCESSORS.items())
def test_an_earlier_name_builds_its_successor_where_it_always_did(executed, tmp_path, old, new):
    assert run(old, "--out", tmp_path).exit_code == 0
    assert executed == [new]
    assert (tmp_path / old / f"{old}.html").is_file()


def test_the_findings_of_the_first_release_stay_whole_until_they_are_rebuilt(executed, tmp_path):
    out = shutil.copytree(RELEASED, tmp_path / "out")
    (out / "README.md").write_text("# What the simulations found\n")
    old = json.loads(text(out / "start-bonus" / "findings.json"))
    (chart := out / "start-bonus" / old["files"][0]).write_text("old")
    assert run("tour", "--out", out).exit_code == 0
    for finding in (finding for finding in old["findings"] if finding["headline"]):
        assert all(line in text(out / "index.html") for line in (finding["text"], *finding["details"]))
    assert run("start-bonus", "--out", out).exit_code == 0
    assert not chart.exists()


@pytest.mark.parametrize(("name", "path"), [("tour", "tour/README.md"), ("all", "README.md"), ("all", "index.html")])
def test_other_files_are_not_written_over(executed, tmp_path, name, path):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("mine")
    assert run(name, "--out", tmp_path).exit_code == 2
    assert text(tmp_path / path) == "mine"
    assert not executed


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["start-bonuses"], "'start-bonus'"),
        (["mine.ipynb"], "no notebook at mine.ipynb"),
        (["tour", "--set", "engineer_majorty=[0,0]"], "'engineer_majority'"),
        (["tour", "--set", "engineer_majority=-1"], "engineer_majority"),
        (["tour", "--rules", "no-majorty"], "no-majority"),
        (["tour", "--players", 6], "3 to 5"),
        (["tour", "--bots", "standrd"], "'standard'"),
        (["tour", "--games", 0], "games must be"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(tmp_path, arguments, words):
    refused = run(*arguments, "--out", tmp_path / "out")
    assert refused.exit_code == 2
    assert words in refused.stderr
    assert not (tmp_path / "out").exists()
