"""Every notebook, built once by the command at a small size, under rules with awkward names and no majority."""

import csv
import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from markdown_it import MarkdownIt

from simcore.studies.catalog import STUDIES

CHECKOUT = Path(__file__).parents[2]
NAME = "=<b>*x*</b> $a$ [l](u)|&amp;"
RULES = f"""
format = 1
game = "russian-railroads"

[start_bonuses."{NAME}"]
add = true
effect = "9 points"
"""


def simcore(*arguments, folder):
    command = [sys.executable, "-m", "simcore", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="utf-8")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def committed_reports():
    return {path: path.stat().st_mtime_ns for path in (CHECKOUT / "reports").rglob("*")}


def check_report(folder, private):
    text = (folder / "README.md").read_text("utf-8")
    first, *_, last = re.findall(r"^## (.*)", text, re.MULTILINE)
    assert (first, last) == ("Verdicts", "Method and limits")
    assert not re.search(r"\b(None|nan|null|inf)\b(?! (clearly|of))", text)
    linked = Page(MarkdownIt().enable("table").render(text)).links
    assert all((folder / name).is_file() for name in linked)
    for chart in folder.glob("*.png"):
        assert {chart.name, f"{chart.stem}.svg", f"{chart.stem}.csv"} <= set(linked)
    page = Page((folder / f"{folder.name}.html").read_text("utf-8"))
    assert len(page.links) == len(linked)
    assert all(link.startswith("data:") for link in page.links)
    assert not page.tags & {"script", "link", "b"}
    for path in folder.iterdir():
        assert not any(str(place).encode() in path.read_bytes() for place in (private, CHECKOUT)), path


def check_the_name_stays_text(folder):
    with_raw_html = MarkdownIt("commonmark").enable("table").render((folder / "README.md").read_text("utf-8"))
    for page in map(Page, (with_raw_html, (folder / "start-bonus.html").read_text("utf-8"))):
        assert NAME in page.text
        assert "b" not in page.tags
        assert "u" not in page.links
    assert NAME in ElementTree.parse(folder / "best-bonus.svg").getroot().itertext()
    with (folder / "best-bonus.csv").open(encoding="utf-8") as file:
        assert f"'{NAME}" in [row["item"] for row in csv.DictReader(file)]


@pytest.mark.slow
def test_all_reports_build_and_follow_the_rules_given(tmp_path):
    # One test, so that the build is not repeated in each of pytest's worker processes.
    (tmp_path / "house.toml").write_text(RULES, "utf-8")
    flags = ["--games", 200, "--jobs", 1, "--rules", tmp_path / "house.toml", "--set", "engineer_majority=[0,0]"]
    before, out = committed_reports(), tmp_path / "reports"

    built = simcore("report", "all", *flags, folder=tmp_path)

    assert built.returncode == 0, built.stderr
    assert built.stdout.startswith("The rules of Russian Railroads differ from the default:")
    assert "\nAbout " in built.stdout
    assert committed_reports() == before
    summary = (out / "README.md").read_text("utf-8")
    for name, study in STUDIES.items():
        assert (f"({name}/README.md)" in summary) == (not study.search_cost)
        if not study.search_cost:
            check_report(out / name, tmp_path)
    check_the_name_stays_text(out / "start-bonus")

    majority = json.loads((out / "engineer-majority" / "findings.json").read_text("utf-8"))
    first, *others = (finding["text"] for finding in majority["findings"] if finding["headline"])
    assert first.startswith("The engineer majority decides nothing")
    assert first in summary
    assert any("the country majority changes the winner in" in text for text in others)
    assert majority["command"].endswith("--rules house.toml --set 'engineer_majority=[0,0]' --games 200")
    assert all("Stand-in components" in chart.read_text("utf-8") for chart in (out / "dynasties").glob("*.svg"))

    stored = sorted(out.rglob("*"))
    (out / "strategy" / "README.md").unlink()
    assert simcore("report", "strategy", *flags, folder=tmp_path).returncode == 0
    assert sorted(out.rglob("*")) == stored


@pytest.mark.slow
def test_the_search_check_builds(tmp_path):
    built = simcore("report", "search-check", "--games", 200, "--jobs", 1, "--players", 3, folder=tmp_path)
    assert built.returncode == 0, built.stderr
    check_report(tmp_path / "reports" / "search-check", tmp_path)


def test_one_report_builds(tmp_path):
    built = simcore("report", "tour", "--games", 200, "--jobs", 1, folder=tmp_path)
    assert built.returncode == 0, built.stderr
    check_report(tmp_path / "reports" / "tour", tmp_path)


def test_every_notebook_is_a_study():
    assert set((CHECKOUT / "notebooks").glob("*.ipynb")) == {study.notebook for study in STUDIES.values()}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_a_notebook_has_one_cell_of_parameters_and_no_outputs(study):
    cells = nbformat.read(study.notebook, as_version=4).cells
    assert sum("parameters" in cell.metadata.get("tags", ()) for cell in cells) == 1
    assert not any(cell.get("outputs") for cell in cells)
