"""From a notebook's blocks to an article's files, and from those to the page of findings. See also templates/."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import Any

from simcore.config.origins import assumed_keys
from simcore.errors import InputError
from simcore.reporting.catalog import ARTICLES, ENOUGH_GAMES
from simcore.reporting.claims import PLAIN_RESULT
from simcore.reporting.markup import escape, filled, page
from simcore.reporting.page import Block
from simcore.results.footer import Played
from simcore.simulation.setup import Setup, caveat_of
from simcore.stats.verdicts import SCORE_MARGIN, WIN_RATE_MARGIN
from simcore.storage.files import contents
from simcore.storage.migrations import FINDINGS_FORMAT, upgraded_findings
from simcore.text import as_sentence
from simcore.version import VERSION

FINDINGS_FILE, FRONT_TITLE = "findings.json", "What the simulations found"


def page_names(name: str) -> list[str]:
    return ["README.md", "appendix.md", f"{name}.html", "appendix.html", FINDINGS_FILE]


def _key(games: Played) -> str:
    """Articles that play the same games give the same key."""
    return hashlib.sha256(json.dumps([games.setup.describe(), games.seed], sort_keys=True).encode()).hexdigest()[:12]


def _under_topics(blocks: Sequence[Block]) -> Iterator[Block]:
    """A summary that stands for a withdrawn claim does not say what was asked, so the notebook's heading leads it."""
    topic = ""
    for block in blocks:
        topic = block.facts["text"] or topic if block.kind == "topic" else topic
        if topic and block.facts.get("sureness") == PLAIN_RESULT:
            lead = as_sentence(topic)
            facts = {**block.facts, "lead": lead, "text": f"{lead} {block.facts['text']}"}
            yield replace(block, markdown=f"## {escape(topic)}", facts=facts)
        else:
            yield block


class Draft:
    """What a notebook's blocks say and rest on. `command` builds it again."""

    def __init__(self, blocks: Sequence[Block], command: str) -> None:
        self.opening, self.blocks, self.command = blocks[0].markdown, list(_under_topics(blocks[1:])), command
        self.title = self.opening.splitlines()[0].lstrip("# ")
        self.setups: dict[str, Setup] = {setup.game.title: setup for setup in self.facts("setup", "setup")}
        if not self.setups:
            raise InputError("The notebook makes no simcore.reporting.Article, so there is nothing to build.")
        self.played: list[Played] = [games for some in self.facts("games", "played") for games in some]
        self.bots = dict.fromkeys(bot.name for games in self.played for bot in games.setup.bots)
        # A shorter run of the same games adds none.
        self.runs = {_key(games): games.games for games in sorted(self.played, key=lambda games: games.games)}
        self.enough = all(self.facts("setup", "enough"))
        if not self.enough:  # headings, sentences and the titles of charts all state findings; tables only give figures
            tables = [Block("table", block.markdown, True, block.files) for block in blocks if block.kind == "table"]
            self.blocks = [*(block for block in blocks if not block.markdown), *tables]
        self.has_ladder = self.enough and any(block.kind == "ladder" for block in self.blocks)
        self.advice, self.withdrawn = list(self._advice()), self.facts("withdrawn", "text") * self.enough

    def facts(self, kind: str, name: str) -> list[Any]:
        return [block.facts[name] for block in self.blocks if block.kind == kind]

    def caveat(self, *titles: str) -> str | None:
        """Of those games as they were played. Where the `Article` played none, its main setup stands for them."""
        played = [games.setup for games in self.played if games.setup.game.title in titles]
        return caveat_of(played or [self.setups[title] for title in titles])

    def assumed(self, title: str) -> list[str]:
        return list(dict.fromkeys(key.partition(".")[0] for key in assumed_keys(self.setups[title].rules)))

    def _advice(self) -> Iterator[dict[str, Any]]:
        blocks = [block for block in self.blocks if not block.in_appendix]
        for place, block in enumerate(blocks):
            if block.kind == "advice":
                section = takewhile(lambda later: later.kind not in ("advice", "heading"), blocks[place + 1 :])
                chart = next((later.facts["chart"] for later in section if later.kind == "chart"), None)
                yield {**block.facts, "caveat": self.caveat(block.facts["game"]), "chart": chart}

    def files(self, name: str, linked: bool) -> dict[str, bytes]:
        def pages(article: str, appendix: str) -> list[str]:  # which link to each other by these names
            method = {"version": VERSION, "win_rate_margin": WIN_RATE_MARGIN, "score_margin": SCORE_MARGIN}
            front = filled(
                "article.md", draft=self, appendix=appendix, enough_games=ENOUGH_GAMES, has_ladder=self.has_ladder
            )
            return [front, filled("appendix.md", draft=self, article=article, **method)]

        names, files = page_names(name), dict[str, bytes]()
        for file, content in (item for block in self.blocks for item in block.files.items()):
            if file in names or files.setdefault(file, content) != content:
                raise InputError(f"Two parts of the article would both be written to {file}. Rename one.")
        findings = {"format": FINDINGS_FORMAT, "title": self.title, "findings": self.advice, "enough": self.enough}
        findings["changed"] = [game for game, setup in self.setups.items() if setup.rule_changes]
        findings |= {"caveat": self.caveat(*self.setups), "command": self.command, "runs": self.runs}
        findings["has_ladder"] = self.has_ladder
        web = [page(self.title, text, {} if linked else files) for text in pages(*names[2:4])]
        texts = [*pages(*names[:2]), *web, json.dumps(findings, indent=1, ensure_ascii=False)]
        return {file: text.encode() for file, text in zip(names, texts, strict=True)} | files


def _findings_in(out: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    for name in dict.fromkeys([*ARTICLES, *(path.name for path in contents(out))]):
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):  # then the folder is no article
            stored = json.loads((out / name / FINDINGS_FILE).read_bytes())
            if stored["format"] == FINDINGS_FORMAT and "title" in stored:
                yield name, upgraded_findings(stored)


def front_pages(out: Path) -> dict[str, str]:
    """The headlines of every article in the folder, on one page."""
    reports = list(_findings_in(out))
    headlines = [(name, report, found) for name, report in reports for found in report["findings"] if found["headline"]]
    runs = dict(sorted((run for _, report in reports for run in report["runs"].items()), key=lambda run: run[1]))
    values = {"title": FRONT_TITLE, "reports": reports, "headlines": headlines, "games": sum(runs.values())}
    values["has_ladder"] = any(report.get("has_ladder") for _, report in reports)
    web = page(FRONT_TITLE, filled("findings.md", file="{}.html", **values), {})
    return {"README.md": filled("findings.md", file="README.md", **values), "index.html": web}
