"""The shipped notebooks, and the articles that they build."""

import ast
import csv
import json
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from simcore.reporting.build import write_article
from simcore.reporting.catalog import ARTICLES, find_notebook
from simcore.reporting.execution import execute, read_notebook
from simcore.reporting.parameters import Parameters

CHECKOUT = Path(__file__).parents[2]
NAME = "=<b>*x*</b> $a$ [l](u)|&amp;"
RULES = f"""
format = 1
game = "russian-railroads"

[start_bonuses."{NAME}"]
add = true
effect = "9 points"
"""


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(re.sub(r"<(code|style)>.*?</\1>", "", html, flags=re.DOTALL))

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [unquote(value) for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def pages(folder):
    """The Markdown as a site that allows HTML in it would show it, and the HTML."""
    markdown = MarkdownIt("commonmark").enable("table")
    texts = [markdown.render((folder / name).read_text("utf-8")) for name in ("README.md", "appendix.md")]
    texts += [(folder / name).read_text("utf-8") for name in (f"{folder.name}.html", "appendix.html")]
    return list(map(Page, texts))


def check_article(folder):
    for page in pages(folder):
        assert not re.findall(r"\b(?:nan|null|inf|None(?! [a-z]))\b", page.text)
        assert not re.findall(r"\w+_\w+", page.text)
        assert all((folder / link).is_file() for link in page.links)
        assert not page.tags & {"script", "link", "b"}
    assert json.loads((folder / "findings.json").read_text("utf-8"))["words"] <= 1_300
    assert not [path for path in folder.iterdir() if str(CHECKOUT).encode() in path.read_bytes()]


def test_every_notebook_is_an_article():
    assert set((CHECKOUT / "notebooks").glob("*.ipynb")) == {find_notebook(name).path for name in ARTICLES}


@pytest.mark.parametrize("name", ARTICLES)
def test_a_notebook_has_no_outputs_uses_public_names_and_ends_with_a_question(name):
    cells = read_notebook(find_notebook(name).path).cells
    assert not any(cell.get("outputs") for cell in cells)
    assert cells[-1].cell_type == "markdown"
    assert "?" in cells[-1].source
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    for node in ast.walk(code):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("simcore"):
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


def test_too_few_games_build_an_article_that_claims_nothing(tmp_path):
    command = [sys.executable, "-m", "simcore", "report", "tour", "--linked", "--games", "100", "--jobs", "1"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    check_article(folder := tmp_path / "reports" / "tour")
    assert "Too few games" in pages(folder)[0].text
    assert not pages(folder)[0].tags & {"h2", "li", "img"}
    assert "Baseline" in pages(folder)[1].text
    assert "Verdict" not in pages(folder)[1].text


@pytest.mark.slow
@pytest.mark.parametrize("name", ARTICLES)
def test_an_article_follows_the_rules_given_and_names_stay_text(tmp_path, name):
    (rules := tmp_path / "house.toml").write_text(RULES, "utf-8")
    asked = Parameters(str(rules), {"engineer_majority": [0, 0]}, bots="standard", games=200, jobs=1)
    blocks = execute(find_notebook(name).path, asked, lambda *_: None)
    worded = [replace(block, facts={**block.facts, "enough": True}) for block in blocks]  # for all the few games
    findings = write_article(folder := tmp_path / name, worded, asked.command(name))
    check_article(folder)
    assert findings["command"].endswith(
        "--rules house.toml --set 'engineer_majority=[0,0]' --bots standard --games 200"
    )
    if name == "engineer-majority":
        assert "decides nothing" in findings["findings"][0]["text"]
    if name == "start-bonus":
        assert all(NAME in page.text for page in pages(folder)[1::2])
        rows = (row for path in folder.glob("*.csv") for row in csv.reader(path.read_text("utf-8").splitlines()))
        assert {cell for row in rows for cell in row if cell.endswith(NAME)} == {f"'{NAME}"}


@pytest.mark.slow
def test_the_published_articles_keep_their_limits():
    reports = CHECKOUT / "reports"
    assert {path.name for path in reports.iterdir()} == {*ARTICLES, "README.md", "index.html"}
    assert sum(path.stat().st_size for path in reports.rglob("*")) <= 4_000_000
    for name in ARTICLES:
        check_article(reports / name)


@pytest.mark.slow
def test_make_run_ends_with_three_charts(tmp_path):
    command = [sys.executable, CHECKOUT / "examples" / "headlines.py", "--games", "100", "--out", tmp_path]
    subprocess.run(command, check=True)
    assert {path.name for path in tmp_path.iterdir()} == {"seats.png", "engineers.png", "end-bonus-cards.png"}
