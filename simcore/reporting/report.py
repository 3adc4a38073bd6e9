"""`simcore.report`: notebooks in, articles and the page of findings out."""

import sys
from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path
from time import monotonic
from typing import Any

import polars as pl
from matplotlib import pyplot
from matplotlib.axes import Axes

from simcore.arguments import checked_flag
from simcore.bots import STANDARD
from simcore.bots.files import load_profile
from simcore.defaults import DEFAULT_SEED
from simcore.errors import InputError, RunError
from simcore.progress import LOG_SECONDS
from simcore.reporting.build import Draft, front_pages, page_names
from simcore.reporting.catalog import ARTICLES, FULL_SIZE, find_notebook
from simcore.reporting.execution import execute, read_notebook
from simcore.reporting.parameters import Parameters
from simcore.results.result import Result, Sections
from simcore.simulation.networks import pack_bots
from simcore.simulation.parts import compile_ahead, parts_for
from simcore.storage.outputs import Output
from simcore.text import printable

COLUMNS = dict.fromkeys(["article", "game", "lead", "text", "caveat", "chart"], pl.String) | {"headline": pl.Boolean}


class Report(Result):
    """Its `table` has a row for each piece of advice, and its `summary` is the first headline."""

    def __init__(self, drafts: Mapping[Path, Draft], files: list[Path]) -> None:
        advice = ((folder, row) for folder, draft in drafts.items() for row in draft.advice)
        rows = [row | {"article": at.name, "chart": row["chart"] and str(at / row["chart"])} for at, row in advice]
        self.table, self.files = pl.DataFrame(rows, COLUMNS), files
        self.played = [games for draft in drafts.values() for games in draft.played]
        self.withdrawn = {at.name: draft.withdrawn for at, draft in drafts.items() if draft.withdrawn}
        self.notes = [f"Withdrawn from {name}: {text}" for name, texts in self.withdrawn.items() for text in texts]
        self._notebooks = {at.name: one for at, draft in drafts.items() for one in draft.facts("notebook", "executed")}
        ranked = self.table.sort("headline", descending=True, maintain_order=True)
        self.summary = ranked["lead"][0].removesuffix(".") if rows else "No advice is given"
        if not rows and not all(draft.enough for draft in drafts.values()):
            self.summary = "Too few games to say anything"
        self._png = [Path(chart).read_bytes() for chart in ranked["chart"].drop_nulls().head(1)]

    def sections(self) -> Sections:
        return self.table["text"]

    def plot(self, ax: Axes | None = None, title: str | None = None, **options: Any) -> Axes:
        """The first headline's chart, as a picture that has its own title and footer. `options` go to `imshow`."""
        ax = ax or pyplot.subplots(layout="constrained")[1]
        for png in self._png:
            ax.imshow(pyplot.imread(BytesIO(png)), **options)
        ax.set_title(self.summary * (not self._png) if title is None else title, parse_math=False)
        ax.set_axis_off()
        return ax


def _teller(heading: str, progress: bool) -> Callable[[str], None]:
    next_line = 0.0

    def tell(text: str) -> None:
        nonlocal next_line
        if progress and monotonic() >= next_line:
            next_line = monotonic() + LOG_SECONDS
            print(printable(f"{heading}: {text}"), file=sys.stderr, flush=True)

    tell("its games are kept, so after Ctrl-C the same command goes on.")
    return tell


def report(
    article: str | Path,
    *,
    out: str | Path = "reports",
    games: int = FULL_SIZE,
    players: int | None = None,
    bots: str | Path | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    linked: bool = False,
    replace: bool = False,
    progress: bool = True,
) -> Report:
    """Build a shipped article, "all" of them, or a notebook file, each into a folder of its own in `out`."""
    asked, linked = Parameters(rules, overrides, players, bots, games, seed, jobs), checked_flag("linked", linked)
    asked.setups()  # a mistake is refused before anything is started
    # `all` makes the page of findings, and from then on every build keeps it up to date.
    has_front = Output("page of findings", out, [], replace).earlier() or article == "all"
    front = Output("page of findings", out, ["README.md", "index.html"], replace) if has_front else None
    builds = []
    for given in ARTICLES if article == "all" else [article]:
        notebook, name = read_notebook(path := find_notebook(given)), Path(given).stem
        # A shipped notebook needs no file beside it, and must leave none in the installed package.
        folder = Path.cwd() if str(given) in ARTICLES else path.parent
        builds.append((given, notebook, folder, Output("article", Path(out, name), page_names(name), replace, True)))
    for setup in asked.setups() if article == "all" else ():
        bots = pack_bots(setup, [*setup.bots, load_profile(setup.game, STANDARD)])[0]
        compile_ahead(setup.game, [setup.game.play, *parts_for(setup.game, bots)])
    drafts, files, failed = {}, [], {}
    for place, (given, notebook, folder, output) in enumerate(builds, 1):
        name = output.folder.name
        tell = _teller(f"Building {name}" + f" ({place} of {len(builds)})" * (len(builds) > 1), progress)
        try:
            blocks = execute(notebook, folder, asked.values(folder), tell, svg=not linked)
            drafts[output.folder] = draft = Draft(blocks, asked.command(Path(given).name))
            files += output.write(draft.files(name, linked))
        except (InputError, RunError) as error:
            if len(builds) == 1:
                raise
            failed[name] = f"{name}: {error}"  # and the others are still built
        files += front.write(front_pages(front.folder)) if front else []
    if failed:
        raise RunError("\n".join([f"Not built: {', '.join(failed)}. The others are in {out}.", *failed.values()]))
    return Report(drafts, sorted(set(files)))
