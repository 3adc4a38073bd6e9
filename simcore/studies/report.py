"""Build studies into a folder: for each a Markdown report with its charts, and one HTML file."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any

from simcore.errors import InputError
from simcore.files import check_writable, contents, is_vacant, write_folder, write_whole
from simcore.kernel.cache import source_hash
from simcore.studies import markup
from simcore.studies.arms import store_folder
from simcore.studies.catalog import PACKAGE, STUDIES, Study
from simcore.studies.execution import Article, execute
from simcore.studies.parameters import Parameters

FINDINGS_FORMAT = 1
FINDINGS_FILE = "findings.json"
SUMMARY_TITLE = "# What the simulations found"


def _read_findings(folder: Path) -> dict[str, Any] | None:
    try:
        found = json.loads((folder / FINDINGS_FILE).read_text("utf-8"))
    except (OSError, ValueError):
        return None
    return found if isinstance(found, dict) and found.get("format") == FINDINGS_FORMAT else None


def has_summary(out: Path) -> bool:
    return (out / "README.md").is_file() and (out / "README.md").read_bytes().startswith(SUMMARY_TITLE.encode())


def check_folder(out: Path, studies: Iterable[Study], *, summary: bool) -> None:
    """Refuse, before any game is played, to write over what is not a report."""
    try:
        check_writable(out)
    except OSError as error:
        raise InputError(f"Cannot write reports into {out}: {error.strerror}. Choose another --out.") from None
    for folder in (out / study.name for study in studies):
        if not is_vacant(folder) and _read_findings(folder) is None:
            raise InputError(f"{folder} holds something other than a report. Move it, or choose another --out.")
    if summary and (out / "README.md").exists() and not has_summary(out):
        raise InputError(f"{out / 'README.md'} is not a summary of reports. Move it, or choose another --out.")


def _stamp(study: Study, parameters: Parameters) -> str:
    """All that a report depends on."""
    setups = [setup.describe() for setup in parameters.setups.values()]
    asked = json.dumps([{**asdict(parameters), "jobs": None}, setups], default=str)
    return source_hash([study.notebook, PACKAGE, *PACKAGE.rglob("*.toml")], asked)


def _findings_markdown(findings: Iterable[Mapping[str, Any]]) -> list[str]:
    """Grouped by game, in the order of their first mention."""
    findings, parts = list(findings), []
    order = list(dict.fromkeys(finding["game"] for finding in findings))
    ordered = sorted(findings, key=lambda finding: order.index(finding["game"]))
    for (game, caveat), group in groupby(ordered, lambda finding: (finding["game"], finding["caveat"])):
        parts += [f"**{markup.escape(game)}**"] if game else []
        parts += [f"> {markup.escape(caveat)}"] if caveat else []
        parts.append(markup.bullets((finding["text"], finding["details"]) for finding in group))
    return parts


def _report_files(study: Study, article: Article) -> dict[str, bytes]:
    basis = f"From {sum(article.facts['runs'].values()):,} games played by bots. Ranges in brackets are 95% intervals."
    verdicts = ["## Verdicts", basis, *_findings_markdown(article.findings)]
    text = "\n\n".join([article.opening, *verdicts, *article.body]) + "\n"
    files = {
        **article.files,
        "README.md": text.encode(),
        f"{study.name}.html": markup.page(article.title, text, article.files).encode(),
    }
    record = {"format": FINDINGS_FORMAT, "title": article.title, "findings": article.findings, **article.facts}
    return {FINDINGS_FILE: json.dumps({**record, "files": list(files)}, indent=1, ensure_ascii=False).encode(), **files}


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    """An earlier report's files go; anything else that was put beside them stays."""
    earlier = (_read_findings(folder) or {}).get("files", ())
    write_folder(folder, files, earlier)


def build(study: Study, parameters: Parameters, out: Path, on_progress: Callable[[str, int], None]) -> Path:
    """Write one report. A copy is kept with the runs, so that a build that was stopped does not repeat it."""
    kept = store_folder() / f"{study.name}-{_stamp(study, parameters)}"
    if not kept.is_dir():
        write_folder(kept, _report_files(study, execute(study, parameters, on_progress)))
    paths = sorted(contents(kept), key=lambda path: path.name != FINDINGS_FILE)  # it marks the folder as a report
    _write_files(out / study.name, {path.name: path.read_bytes() for path in paths})
    return out / study.name


def write_summary(out: Path) -> Path:
    """The headlines of every report in the folder, on one page."""
    reports = {name: found for name in STUDIES if (found := _read_findings(out / name))}
    runs: dict[str, int] = {}
    for report in reports.values():
        for key, games in report.get("runs", {}).items():
            runs[key] = max(runs.get(key, 0), games)
    parts = [
        SUMMARY_TITLE,
        f"These findings rest on {sum(runs.values()):,} simulated games, and every sentence is computed from them. "
        "They describe how bots play: each report says how far other bots agree, and which assumed values matter. "
        "Ranges in brackets are 95% intervals.",
    ]
    told: set[str] = set()
    others = []
    for name, report in reports.items():
        headlines = [finding for finding in report["findings"] if finding["headline"] and finding["text"] not in told]
        told |= {finding["text"] for finding in headlines}
        title = markup.escape(report["title"])
        links = f"[Markdown]({name}/README.md) or [HTML]({name}/{name}.html)"
        if not headlines:
            others.append(f"- {title}: {links}")
            continue
        charts = [f"![First chart of “{title}”]({name}/{file})" for file in report["files"] if file.endswith(".png")]
        parts += [f"## {title}", *_findings_markdown(headlines), *charts[:1], f"The whole report, as {links}, is from:"]
        parts.append(markup.code_block(report.get("command", "")))
    parts += ["## Other reports", "\n".join(others)] * bool(others)
    write_whole(out / "README.md", "\n\n".join(parts) + "\n")
    return out / "README.md"
