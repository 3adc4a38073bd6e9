"""simcore report: build a notebook into an article, as Markdown and HTML."""

from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

import typer

from simcore.bots import EXPERT
from simcore.cli import options
from simcore.cli.headings import say_changes
from simcore.cli.printing import complain, say
from simcore.defaults import DEFAULT_SEED
from simcore.errors import InputError
from simcore.reporting.catalog import ARTICLES, FULL_SIZE, find_notebook

if TYPE_CHECKING:
    from simcore.reporting.execution import Progress

Article = Annotated[
    str, typer.Argument(metavar="ARTICLE", help=f"One of: {', '.join(ARTICLES)}; or all; or your own .ipynb file.")
]
Games = Annotated[
    int, typer.Option("--games", metavar="N", help="The size of the main run. Each experiment is a share of it.")
]
Bots = Annotated[str, typer.Option("--bots", metavar="BOT", help="The bot for all seats: a name or a profile file.")]
Linked = Annotated[
    bool, typer.Option("--linked", help="Write a small folder: pages link to their charts, and there are no SVGs.")
]
Out = Annotated[Path, options.written("DIR", "Each article gets a folder in this one.")]


def _progress(heading: str) -> "Progress":
    from simcore.progress import LOG_SECONDS

    last_line = monotonic()

    def tell(cell: int, cells: int, playing: str) -> None:
        nonlocal last_line
        if monotonic() - last_line >= LOG_SECONDS:
            last_line = monotonic()
            complain(f"{heading}, cell {cell + 1} of {cells}{playing and '. '}{playing}")

    return tell


def command(
    article: Article,
    games: Games = FULL_SIZE,
    players: options.Players = None,
    bots: Bots = EXPERT,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    out: Out = Path("reports"),
    linked: Linked = False,
) -> None:
    """Build an article: its advice, charts and appendix, as Markdown and HTML."""
    notebooks = [find_notebook(name) for name in (ARTICLES if article == "all" else [article])]

    from simcore.reporting.build import check_folder, write_article
    from simcore.reporting.execution import NotebookFailed, execute
    from simcore.reporting.findings import has_summary, write_summary
    from simcore.reporting.parameters import Parameters

    parameters = Parameters(rules, options.parse_overrides(overrides), players, bots, games, seed, jobs)
    summary = article == "all" or has_summary(out)
    check_folder(out, notebooks, summary=summary)
    for setup in parameters.setups.values():
        say_changes(setup, f"The rules of {setup.game.title}")
    if (rules or overrides) and not any(setup.rule_changes for setup in parameters.setups.values()):
        say("The rules change nothing in play: every value is the default.")
    failed = []
    for place, notebook in enumerate(notebooks, 1):
        heading = notebook.asked_as + f" ({place} of {len(notebooks)})" * (len(notebooks) > 1)
        say(f"Building {heading}. Its games are kept, so after Ctrl-C the same command goes on.")
        folder = out / notebook.name
        try:
            blocks = execute(notebook.path, parameters, _progress(heading), standalone=not linked)
            findings = write_article(folder, blocks, parameters.command(notebook.asked_as), standalone=not linked)
        except (NotebookFailed, InputError) as error:
            if len(notebooks) == 1 and isinstance(error, InputError):
                raise
            complain(f"{notebook.name} failed:\n{error}")
            failed.append(notebook.name)
            continue
        if summary:
            write_summary(out)
        say(f"Wrote {folder / 'README.md'} and {folder / notebook.name}.html ({findings['words']:,} words)")
    if has_summary(out):
        say(f"The findings on one page: {out / 'README.md'} and {out / 'index.html'}")
    if failed:
        complain(f"Not built: {', '.join(failed)}. The games are kept; run the command again.")
        raise typer.Exit(1)
