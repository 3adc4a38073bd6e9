"""From a notebook's blocks to a folder: the article and its appendix, as Markdown and HTML, with their files."""

import json
from collections.abc import Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.reporting import markup
from simcore.reporting.catalog import ENOUGH_GAMES, Notebook
from simcore.reporting.findings import FINDINGS_FILE, advice_list, check_summary, read_findings
from simcore.reporting.method import games_played, method, rules_note, setups
from simcore.reporting.page import Block
from simcore.results.wording import listed
from simcore.storage.files import check_writable, is_vacant, write_folder
from simcore.storage.migrations import FINDINGS_FORMAT

TOO_FEW = (
    "**Too few games to say anything.** This article gives no advice below "
    f"`--games {ENOUGH_GAMES}`. The appendix has the figures so far."
)


def check_folder(out: Path, notebooks: Iterable[Notebook], *, summary: bool) -> None:
    """Refuse, before any game is played, to write over what is not a report."""
    try:
        check_writable(out)
    except OSError as error:
        raise InputError(f"Cannot write reports into {out}: {error.strerror}. Choose another --out.") from None
    for folder in (out / notebook.name for notebook in notebooks):
        if not is_vacant(folder) and read_findings(folder) is None:
            raise InputError(f"{folder} holds something other than a report. Move it, or choose another --out.")
    if summary:
        check_summary(out)


def _without_claims(blocks: Sequence[Block]) -> list[Block]:
    """Headings, sentences and the titles of charts all state findings. Tables only give figures."""
    kept = [block for block in blocks if not block.markdown or block.kind == "opening"]
    return kept + [Block("table", block.markdown, True, block.files) for block in blocks if block.kind == "table"]


def _findings(blocks: Sequence[Block]) -> list[dict[str, Any]]:
    findings, about = [], setups(blocks)
    blocks = [block for block in blocks if not block.in_appendix]
    for place, block in enumerate(blocks):
        if block.kind == "advice":
            section = takewhile(lambda later: later.kind not in ("advice", "heading"), blocks[place + 1 :])
            lead = block.facts["lead"] + "." * (block.facts["lead"][-1:] not in ".?!")
            findings.append(
                {
                    "text": f"{lead} {block.facts['reason']}".strip(),
                    "lead": lead,
                    "details": [],
                    "headline": block.facts["headline"],
                    "game": block.facts["game"],
                    "caveat": about[block.facts["game"]]["caveat"],
                    "chart": next((later.facts["chart"] for later in section if later.kind == "chart"), None),
                }
            )
    return findings


def _files(blocks: Sequence[Block], taken: Iterable[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, content in (file for block in blocks for file in block.files.items()):
        if name in taken or files.setdefault(name, content) != content:
            raise InputError(f"Two parts of the article would both be written to {name}. Rename one.")
    return files


def _article_files(name: str, blocks: Sequence[Block], command: str, standalone: bool) -> dict[str, bytes]:
    about = setups(blocks)
    if not about:
        raise InputError("The notebook makes no simcore.reporting.Article, so there is nothing to build.")
    enough = all(setup["enough"] for setup in about.values())
    blocks = blocks if enough else _without_claims(blocks)
    title, findings = blocks[0].markdown.splitlines()[0].lstrip("# "), _findings(blocks)
    notes = [f"> {markup.escape(game)}: {note}" for game, setup in about.items() if (note := rules_note(setup))]
    body, appendix = (
        [block.markdown for block in blocks[1:] if block.markdown and block.in_appendix is side]
        for side in (False, True)
    )
    seats = listed(dict.fromkeys(setup["players"] for setup in about.values()), "or")
    games = sum(games_played(blocks).values())
    basis = f"From {games:,} games played by bots, with {seats} players unless it says otherwise. Game points are VP."

    def pages(article_page: str, appendix_page: str) -> tuple[str, str]:
        link = f"*{basis} The [appendix]({appendix_page}) has the tables and the method.*"
        front = [blocks[0].markdown, *notes, advice_list(findings) if enough else TOO_FEW, link, *body]
        back = [f"# {title}: appendix", f"[Back to the article]({article_page})", *appendix, *method(blocks, command)]
        return "\n\n".join(filter(None, front)) + "\n", "\n\n".join(back) + "\n"

    html = [f"{name}.html", "appendix.html"]
    files = _files(blocks, ["README.md", "appendix.md", *html, FINDINGS_FILE])
    inside = files if standalone else {}
    front, back = pages("README.md", "appendix.md")
    web = (markup.page(title, text, inside) for text in pages(markup.url(html[0]), html[1]))
    texts = {"README.md": front, "appendix.md": back, **dict(zip(html, web, strict=True))}
    files = {**files, **{file: text.encode() for file, text in texts.items()}}
    record = {
        "format": FINDINGS_FORMAT,
        "title": title,
        "findings": findings,
        "enough": enough,
        "changed": [game for game, setup in about.items() if setup["changes"]],
        "words": markup.word_count(front),
        "command": command,
        "runs": games_played(blocks),
        "files": list(files),
    }
    # The findings go first, since they mark the folder as a report.
    return {FINDINGS_FILE: json.dumps(record, indent=1, ensure_ascii=False).encode(), **files}


def write_article(folder: Path, blocks: Sequence[Block], command: str, *, standalone: bool = False) -> dict[str, Any]:
    """An earlier report's files go; anything else that was put beside them stays. Returns its findings."""
    files = _article_files(folder.name, blocks, command, standalone)
    write_folder(folder, files, (read_findings(folder) or {}).get("files", ()))
    return json.loads(files[FINDINGS_FILE])
