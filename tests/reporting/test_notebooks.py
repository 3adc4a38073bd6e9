"""The shipped notebooks, and the articles that they build."""

import ast
import csv
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from markdown_it import MarkdownIt

from simcore.reporting.build import Draft, page_names
from simcore.reporting.catalog import ARTICLES, find_notebook
from simcore.reporting.execution import execute, read_notebook
from simcore.reporting.parameters import Parameters
from simcore.storage.files import contents, write_folder
from simcore.storage.outputs import Output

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
    assert len(pages(folder)[0].text.split()) <= 1_300
    assert not [path for path in folder.iterdir() if str(CHECKOUT).encode() in path.read_bytes()]


def test_every_notebook_is_an_article():
    assert set((CHECKOUT / "notebooks").glob("*.ipynb")) == {find_notebook(name) for name in ARTICLES}
    assert len(ARTICLES) == 8


@pytest.mark.parametrize("name", ARTICLES)
def test_a_notebook_has_no_outputs_uses_public_names_and_ends_with_a_question(name):
    cells = nbformat.read(find_notebook(name), as_version=4).cells
    assert not any(cell.get("outputs") for cell in cells)
    assert cells[-1].cell_type == "markdown"
    assert "?" in cells[-1].source
    code = ast.parse("\n".join(cell.source for cell in cells if cell.cell_type == "code"))
    for node in ast.walk(code):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("simcore"):
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


@pytest.mark.slow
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
    blocks = execute(read_notebook(find_notebook(name)), tmp_path, asked.values(tmp_path), print, svg=False)
    worded = [
        replace(block, facts={**block.facts, "enough": True}) if block.kind == "setup" else block for block in blocks
    ]
    draft = Draft(worded, asked.command(name))  # with its claims, for all the few games
    write_folder(folder := tmp_path / name, draft.files(name, linked=True))
    check_article(folder)
    assert draft.command.endswith("--rules house.toml --set 'engineer_majority=[0,0]' --bots standard --games 200")
    if name == "engineer-majority":
        assert "decides nothing" in draft.advice[0]["text"]
    if name == "start-bonus":
        assert all(NAME in page.text for page in pages(folder)[1::2])
        rows = (row for path in folder.glob("*.csv") for row in csv.reader(path.read_text("utf-8").splitlines()))
        assert {cell for row in rows for cell in row if cell.endswith(NAME)} == {f"'{NAME}"}


@pytest.mark.slow
def test_the_published_articles_keep_their_limits():
    reports = CHECKOUT / "reports"
    assert {path.name for path in contents(reports)} == {*ARTICLES, ".gitattributes", "README.md", "index.html"}
    assert sum(path.stat().st_size for path in reports.rglob("*")) <= 4_000_000
    for name in ARTICLES:
        check_article(reports / name)


def test_the_published_articles_are_known_as_unedited_so_that_they_can_be_built_again():
    reports = CHECKOUT / "reports"
    assert Output("page of findings", reports, [], False).earlier() == {"README.md": True, "index.html": True}
    for name in ARTICLES:
        earlier = Output("article", reports / name, page_names(name), False, whole=True).earlier()
        assert earlier == {path.name: True for path in contents(reports / name)}


@pytest.mark.slow
def test_make_run_ends_with_three_charts_that_replace_only_their_own(tmp_path):
    command = [sys.executable, CHECKOUT / "examples" / "headlines.py", "--games", "100", "--out", tmp_path]
    for _ in range(2):
        subprocess.run(command, check=True)
    assert {path.name for path in contents(tmp_path)} == {"seats.png", "engineers.png", "end-bonus-cards.png"}
    (tmp_path / "seats.png").write_text("mine")
    refused = subprocess.run(command, capture_output=True, text=True)
    assert (refused.returncode, (tmp_path / "seats.png").read_text()) == (2, "mine")
    assert "seats.png has been edited" in refused.stderr
