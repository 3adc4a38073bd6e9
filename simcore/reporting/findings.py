"""findings.json, and the page of findings that stands in front of the articles."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.reporting import markup
from simcore.reporting.catalog import ARTICLES, SUCCESSORS
from simcore.storage.files import contents, write_folder
from simcore.storage.migrations import FINDINGS_FORMAT

FINDINGS_FILE = "findings.json"
TITLE = "What the simulations found"
PAGES = {"README.md": f"# {TITLE}", "index.html": f"<title>{TITLE}</title>"}  # and how each is known again


def read_findings(folder: Path) -> dict[str, Any] | None:
    try:
        found = json.loads((folder / FINDINGS_FILE).read_text("utf-8"))
    except (OSError, ValueError):
        return None
    is_report = isinstance(found, dict) and found.get("format") == FINDINGS_FORMAT
    return found if is_report and {"title", "findings", "files"} <= found.keys() else None


def _is_summary(path: Path) -> bool:
    return path.is_file() and PAGES[path.name].encode() in path.read_bytes()[:300]


def has_summary(out: Path) -> bool:
    return _is_summary(out / "README.md")


def check_summary(out: Path) -> None:
    for path in (out / name for name in PAGES):
        if path.exists() and not _is_summary(path):
            raise InputError(f"{path} is not a summary of reports. Move it, or choose another --out.")


def advice_list(findings: Iterable[Mapping[str, Any]]) -> str:
    """A finding of simcore 0.1 has details, and no lead."""
    lines = []
    for finding in findings:
        lead = finding.get("lead", "")
        rest = markup.escape(finding["text"].removeprefix(lead))
        lines.append(f"- **{markup.escape(lead)}** {rest}".rstrip() if lead else f"- {rest}")
        lines += [f"  - {markup.escape(detail)}" for detail in finding["details"]]
    return "\n".join(lines)


def _summary(reports: Mapping[str, Mapping[str, Any]], *, html: bool) -> str:
    runs = dict(
        sorted((run for report in reports.values() for run in report.get("runs", {}).items()), key=lambda run: run[1])
    )
    parts = [
        f"# {TITLE}",
        f"Every sentence here is computed, from {sum(runs.values()):,} simulated games. They show how bots play: each "
        "article says how far other bots agree. Game points are VP.",
    ]
    others, noted = [], set()
    for name, report in reports.items():
        link = (
            f"[{markup.escape(report['title'])}]({markup.url(f'{name}/{name}.html' if html else f'{name}/README.md')})"
        )
        headlines = [finding for finding in report["findings"] if finding["headline"]]
        if not headlines or SUCCESSORS.get(name) in reports:
            others.append(f"- {link}{'' if report.get('enough', True) else ': too few games to say anything'}")
            continue
        games = {finding["game"] for finding in headlines}
        unnamed = [game for game in games if len(games) == 1 and game and game not in report["title"]]
        parts.append("".join([f"## {link}", *(f" ({markup.escape(game)})" for game in unnamed)]))
        notes = [f"Played under changed rules of {game}." for game in report.get("changed", ())]
        caveats = [finding["caveat"] for finding in headlines if finding["caveat"] and finding["caveat"] not in noted]
        noted |= set(caveats)
        parts += [f"> {markup.escape(note)}" for note in dict.fromkeys(notes + caveats)]
        parts.append(advice_list(headlines))
        for finding in [finding for finding in headlines if finding.get("chart")][:1]:
            parts.append(f"![{markup.escape(finding['lead'])}]({markup.url(name + '/' + finding['chart'])})")
        if " --" in report.get("command", ""):
            parts.append(f"Built with {markup.code(report['command'])}.")
    return "\n\n".join(parts + ["## Other articles", "\n".join(others)] * bool(others)) + "\n"


def write_summary(out: Path) -> None:
    """The headlines of every report in the folder, on one page."""
    check_summary(out)
    names = dict.fromkeys([*ARTICLES, *(path.name for path in contents(out))])
    reports = {name: found for name in names if (found := read_findings(out / name))}
    html = markup.page(TITLE, _summary(reports, html=True), {})
    write_folder(out, {"README.md": _summary(reports, html=False), "index.html": html})
