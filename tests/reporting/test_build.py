"""The command, with made-up blocks in place of an executed notebook."""

import json
import shutil
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from matplotlib import pyplot
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.errors import InputError, RunError
from simcore.reporting import report
from simcore.reporting.build import Draft, front_pages
from simcore.reporting.catalog import ARTICLES
from simcore.reporting.page import Block
from simcore.results.footer import Played
from simcore.simulation.setup import make_setup
from simcore.storage.files import write_folder

RAILROADS = "russian-railroads"
UNTRAINED = "Not fine-tuned for these rules or player counts, so perhaps weaker here: expert."
RELEASED = Path(__file__).parents[1] / "fixtures" / "release-0.1" / "reports"


def run(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def picture():
    pyplot.imsave(png := BytesIO(), np.eye(3))
    return png.getvalue()


def blocks(name="tour", games=1000, game=RAILROADS, **how):
    setup = make_setup(game, **how)
    own = Played(make_setup(game, bots="standard"), 1, list(ARTICLES).index(name))
    advice = {"lead": f"Read {name}.", "text": f"Read {name}. It is short.", "headline": True, "game": setup.game.title}
    advice |= {"exceptions": "", "sureness": "It holds."}
    return [
        Block("paragraph", f"# {name}\n\nA question?"),
        Block("setup", facts={"setup": setup, "enough": games >= 1000}),
        Block("games", facts={"played": [Played(setup, games), Played(setup, 20)]}),
        Block("games", facts={"played": [own]}),
        Block("advice", f"## Read {name}", facts=advice),
        Block("chart", "![White wins](wins.png)", files={"wins.png": picture()}, facts={"chart": "wins.png"}),
        Block("paragraph", "White moves first."),
        Block("table", f"Figures [Data]({games}.csv)", True, {f"{games}.csv": b"a"}),
    ]


def write_article(folder, blocks, command=""):
    write_folder(folder, Draft(blocks, command).files(folder.name, linked=False))
    return json.loads(text(folder / "findings.json"))


@pytest.fixture
def executed(monkeypatch):
    names = []

    def execute(name, folder, values, tell, svg):
        names.append(name)
        if name == "strategy" and names.count(name) == 1:
            raise RunError("out of luck")
        return blocks(name, values["games"], overrides=values["overrides"], bots=values["bots"])

    monkeypatch.setattr(report, "read_notebook", lambda path: path.stem[3:])
    monkeypatch.setattr(report, "execute", execute)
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
    write_article(tmp_path, blocks(game="dynasties", bots="standard", overrides={"wreath_points": 17}))
    page = text(tmp_path / f"{tmp_path.name}.html")
    assert page.index("<code>wreath_points = 17 (was") < page.index("Stand-in components") < page.index("Read tour")


@pytest.mark.parametrize(("bots", "caveat"), [("expert", UNTRAINED), ("standard", None)])
def test_the_caveat_of_the_games_stands_beside_every_finding(executed, tmp_path, bots, caveat):
    simcore.report("tour", out=tmp_path)
    assert "Not fine-tuned" not in text(tmp_path / "tour" / "README.md")
    result = simcore.report("tour", out=tmp_path, bots=bots, overrides={"engineer_majority": [0, 0]})
    found = json.loads(text(tmp_path / "tour" / "findings.json"))
    assert result.caveat == found["caveat"] == found["findings"][0]["caveat"] == caveat
    for page in (text(tmp_path / "tour" / "README.md"), *front_pages(tmp_path).values()):
        assert (UNTRAINED in page.partition("It is short")[0]) == bool(caveat)


def test_a_report_is_a_result(executed, tmp_path):
    result = simcore.report("tour", out=tmp_path, progress=False)
    assert result.table.select("article", "text", "headline").rows() == [("tour", "Read tour. It is short.", True)]
    assert result.summary == "Read tour"
    assert result.footer == "Russian Railroads, 4 players. 40,001 games by expert and standard bots."
    assert set(result.files) == set((tmp_path / "tour").glob("[!.]*"))
    assert "<p>Read tour. It is short.</p>" in result._repr_html_()
    assert (result.plot().images[0].get_array() == pyplot.imread(BytesIO(picture()))).all()
    result.summary = "Is it short?"
    assert "<p>Is it short?</p>" in result._repr_html_()
    few = simcore.report("tour", out=tmp_path, games=20, progress=False)
    assert few.table.is_empty()
    assert few.plot().get_title() == few.summary == "Too few games to say anything"


def test_two_charts_of_one_name_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"wins\.png"):
        write_article(tmp_path / "a", [*blocks(), Block("chart", "again", files={"wins.png": b"other"})], "")
    assert not (tmp_path / "a").exists()


@pytest.mark.parametrize(("flags", "source"), [([], "data:image/png;base64,iVBOR"), (["--linked"], "wins.png")])
def test_a_page_holds_its_charts_unless_they_are_linked(executed, tmp_path, flags, source):
    run("tour", *flags, "--out", tmp_path)
    assert f'src="{source}' in text(tmp_path / "tour" / "tour.html")


def test_a_failed_article_costs_no_other_and_shared_games_count_once(executed, tmp_path):
    failed = run("all", "--games", 1000, "--out", tmp_path)
    assert failed.exit_code == 1
    assert "Not built: strategy" in failed.stderr
    assert "out of luck" in failed.stderr
    assert ". Read dynasties.\n" in text(tmp_path / "README.md")

    assert run("strategy", "--games", 1000, "--out", tmp_path).exit_code == 0
    assert f"from {1000 + len(ARTICLES):,} simulated games" in text(tmp_path / "README.md")
    assert "*Russian Railroads.* It is short." in text(tmp_path / "README.md")
    assert "**How sure:** It holds. More in [tour](tour/README.md)." in text(tmp_path / "README.md")
    assert "Built with `simcore report strategy --games 1000`" in text(tmp_path / "README.md")
    assert "](strategy/wins.png)" in text(tmp_path / "README.md")
    assert 'href="strategy/strategy.html"' in text(tmp_path / "index.html")


def test_a_rebuild_drops_its_old_files_and_keeps_the_users(executed, tmp_path):
    run("tour", "--games", 100, "--out", tmp_path)
    (tmp_path / "tour" / "notes.txt").write_text("mine")
    run("tour", "--games", 101, "--out", tmp_path)
    names = {path.name for path in (tmp_path / "tour").iterdir()}
    assert names & {"100.csv", "101.csv", "notes.txt"} == {"101.csv", "notes.txt"}


@pytest.mark.parametrize("file", ["README.md", "wins.png"])
def test_an_edited_article_is_refused_before_any_game_unless_it_is_to_be_replaced(executed, tmp_path, file):
    run("tour", "--out", tmp_path)
    built = (edited := tmp_path / "tour" / file).read_bytes()
    edited.write_text("mine")
    refused = run("all", "--games", 20, "--out", tmp_path)
    assert (refused.exit_code, executed, text(edited)) == (2, ["tour"], "mine")
    assert f"{edited} has been edited" in refused.stderr
    assert run("tour", "--replace", "--out", tmp_path).exit_code == 0
    assert edited.read_bytes() == built


def test_the_findings_of_earlier_releases_stay_whole_until_they_are_rebuilt(executed, tmp_path):
    out = shutil.copytree(RELEASED, tmp_path / "out")
    (out / "dynasties").mkdir()
    finding = {"text": "Sit first. It wins.", "lead": "Sit first.", "details": [], "headline": True, "chart": "a.png"}
    second = {"format": 1, "title": "Dynasties", "findings": [{**finding, "game": "Dynasties", "caveat": "Stand-ins."}]}
    (out / "dynasties" / "findings.json").write_text(json.dumps({**second, "runs": {"key": 1234}}))  # and 4,591,000
    pages = front_pages(out)
    assert "from 4,592,234 simulated games" in pages["README.md"]
    assert "Sit first.\n\n> Stand-ins.\n\n*Dynasties.* It wins.\n\n![Sit first.](dynasties/a.png)" in pages["README.md"]
    old = json.loads(text(out / "start-bonus" / "findings.json"))
    for finding in (finding for finding in old["findings"] if finding["headline"]):
        assert all(line in pages["index.html"] for line in (finding["text"], *finding["details"]))
    assert run("start-bonus", "--out", out).exit_code == 2  # nothing shows that it is unedited
    assert run("start-bonus", "--replace", "--out", out).exit_code == 0
    assert ". Read start-bonus.\n" in front_pages(out)["README.md"]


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
        (["fair-version"], "Unknown article"),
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
