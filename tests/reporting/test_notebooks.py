"""The shipped notebooks, and the articles that they build."""

import ast
import csv
import re
import subprocess
import sys
from html.parser import HTMLParser
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import nbformat
import polars as pl
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import simcore
from simcore.reporting.build import page_names
from simcore.reporting.catalog import ARTICLES, find_notebook
from simcore.reporting.publish import STAMP, stamp, with_outputs
from simcore.simulation.setup import make_setup
from simcore.storage.files import contents
from simcore.storage.outputs import Output

CHECKOUT = Path(__file__).parents[2]
TYPED_IN = CHECKOUT / "tests" / "fixtures" / "typed-in-dynasties"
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


def code_of(name):
    return [cell.source for cell in nbformat.read(find_notebook(name), 4).cells if cell.cell_type == "code"]


@pytest.mark.parametrize("name", ARTICLES)
def test_a_notebook_uses_public_names_and_ends_with_a_question(name):
    last = nbformat.read(find_notebook(name), 4).cells[-1]
    assert last.cell_type == "markdown"
    assert "?" in last.source
    for node in ast.walk(ast.parse("\n".join(code_of(name)))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("simcore"):
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


def test_the_notebooks_are_short_and_choose_between_no_sentences():
    cells = [cell for name in ARTICLES for cell in code_of(name)]
    lines = [len(cell.splitlines()) for cell in cells]
    assert sum(lines) <= 1_000
    assert max(lines) <= 25
    assert not [node for cell in cells for node in ast.walk(ast.parse(cell)) if isinstance(node, ast.If | ast.IfExp)]


@pytest.mark.parametrize("name", ARTICLES)
def test_stored_outputs_are_fresh_and_free_of_paths_and_withdrawn_claims(name):
    notebook = nbformat.read(find_notebook(name), 4)
    assert notebook.metadata.get(STAMP) == stamp(notebook), f"Stale. Run: make reports ARTICLES={name}"
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("image/png" in data for data in shown)
    texts = " ".join(text for data in shown for kind, text in data.items() if kind.startswith("text/"))
    assert not re.findall(r"(?<![\w<.])/\w+/\w+|\b[A-Z]:\\|Withdrawn", texts)


def test_the_notebooks_with_their_outputs_take_at_most_four_megabytes():
    assert sum(find_notebook(name).stat().st_size for name in ARTICLES) <= 4_000_000


def test_outputs_are_stored_without_progress_and_an_edit_makes_them_stale():
    notebook = new_notebook(cells=[new_markdown_cell("# A"), new_code_cell("1 + 1")])
    shown = [new_output("stream", name="stderr", text="/home/me"), new_output("execute_result", {"text/plain": "2"})]
    injected = new_code_cell("games = 1", metadata={"tags": ["injected-parameters"]})
    executed = new_notebook(cells=[injected, new_code_cell("1 + 1", metadata={"tags": []}, outputs=shown)])
    stored = with_outputs(notebook, executed)
    assert [output.data for output in stored.cells[1].outputs] == [{"text/plain": "2"}]
    stored.cells[0].source = "# B"
    assert stored.metadata[STAMP] == stamp(stored)
    stored.cells[1].source = "1 + 2"
    assert stored.metadata[STAMP] != stamp(stored)


def test_new_bots_make_only_their_own_games_notebooks_stale(monkeypatch):
    notebooks = [nbformat.read(find_notebook(name), 4) for name in ("tour", "dynasties", "bots")]
    before = [stamp(notebook) for notebook in notebooks]
    monkeypatch.setattr(
        "simcore.reporting.publish.make_setup",
        lambda game, bots: make_setup(game, bots="random" if game == "dynasties" else bots),
    )
    assert [stamp(notebook) == old for notebook, old in zip(notebooks, before, strict=True)] == [True, False, False]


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


def build(name, folder, **parameters):
    built = simcore.report(name, out=folder, linked=True, **{"bots": "standard", "games": 1000, "jobs": 1} | parameters)
    check_article(folder / name)
    return pages(folder / name)[0].text, built.withdrawn.get(name, [])


@pytest.mark.slow
@pytest.mark.parametrize("name", ARTICLES)
def test_under_other_rules_an_article_has_no_gap_and_no_advice_about_what_is_gone(tmp_path, name):
    text, withdrawn = build(name, tmp_path, rules=TYPED_IN, overrides={"engineer_majority": [0, 0]}, players=2)
    assert not re.findall(r"(?<!\S)[–−-](?!\d)", text.partition("From ")[0])
    for gone in ("decides about one game in four", "before the prizes are paid", "A lead of two", "score more than"):
        assert gone not in text
    assert name != "engineer-majority" or "The engineer majority decides about one game in four" in withdrawn


@pytest.mark.slow
@pytest.mark.parametrize("name", ARTICLES)
def test_with_200_games_an_article_claims_nothing(tmp_path, name):
    assert build(name, tmp_path, games=200)[1] == []
    assert not pages(tmp_path / name)[0].tags & {"h2", "li", "img"}


@pytest.mark.slow
def test_a_planted_head_start_withdraws_the_first_claim_and_names_stay_text(tmp_path):
    (rules := tmp_path / "house.toml").write_text(RULES, "utf-8")
    # Random bots ignore the score, so all of the head start must be taken back.
    planted = {"bots": "random", "players": 2, "rules": rules, "overrides": {"seat_handicap": [0, 150]}}
    text, withdrawn = build("start-bonus", tmp_path, **planted)
    assert "Sit first if you can" in withdrawn
    assert "Sit first" not in text
    assert re.search(r"The win rate is \d+% for seat 2, but", text)
    folder = tmp_path / "start-bonus"
    first, second = pl.read_csv(folder / "handicaps.csv").filter(players=2)["start on, VP"][0].split(" and ")
    assert abs(int(second) - int(first)) < 20
    rows = (row for path in folder.glob("*.csv") for row in csv.reader(path.read_text("utf-8").splitlines()))
    assert {cell for row in rows for cell in row if cell.endswith(NAME)} == {f"'{NAME}"}


@pytest.mark.slow
def test_strategy_finds_a_planted_token_and_a_planted_opening(tmp_path):
    planted = {"tokens.doublers.effect": "200 points", "spaces.roubles.effect": "30 points + 2 roubles"}
    text, withdrawn = build("strategy", tmp_path, players=3, overrides=planted)
    assert "In seat 1, open with three black steps" in withdrawn
    assert re.search(r"Unusually strong: .*“Doublers”", text)
    assert pl.read_csv(tmp_path / "strategy" / "openings.csv").filter(seat=1)["label"][0] == "2 roubles"


@pytest.mark.slow
def test_dynasties_finds_a_planted_card_and_keeps_half_and_fully_met_cards_apart(tmp_path):
    planted = {"majority_percent": 0, "upgrader_points": 0}
    for card in range(1, 13):
        planted |= {f"green_cards.green-{card}.one": 1, f"green_cards.green-{card}.both": 40}
    planted |= {f"yellow_cards.most-black.round_{at}": 60 for at in (1, 2, 3)}
    text, withdrawn = build("dynasties", tmp_path, players=3, games=4000, overrides=planted)
    assert "Fight for the countries" in withdrawn
    assert "Keep “Most black goods” when you draw it early" in text
    holding = pl.read_csv(tmp_path / "dynasties" / "play-or-hold.csv").filter(round=1, bots="standard")
    assert holding.filter(card="green, half met")["low"][0] > 0
    assert "hold a green card that is only half met" in text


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
