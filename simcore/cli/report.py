"""simcore report: build a study into Markdown, charts and one HTML file."""

from pathlib import Path
from typing import Annotated

import typer

from simcore.bots import DEFAULT_BOT
from simcore.cli import options
from simcore.cli.headings import say_changes
from simcore.cli.printing import complain, say
from simcore.errors import InputError
from simcore.studies.catalog import FULL_SIZE, STUDIES, get_study

Study = Annotated[str, typer.Argument(metavar="STUDY", help=f"One of: {', '.join(STUDIES)}; or all.")]
Games = Annotated[
    int, typer.Option("--games", metavar="N", help="The size of the main run. Each experiment is a share of it.")
]
Bots = Annotated[str, typer.Option("--bots", metavar="BOT", help="The bot for all seats: a name or a profile file.")]
Out = Annotated[Path, options.written("DIR", "Each study gets a folder in this one.")]


def command(
    study: Study,
    games: Games = FULL_SIZE,
    players: options.Players = None,
    bots: Bots = DEFAULT_BOT,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    out: Out = Path("reports"),
) -> None:
    """Build a study: its verdicts, charts and method, as Markdown and as one HTML file."""
    studies = [found for found in STUDIES.values() if not found.search_cost] if study == "all" else [get_study(study)]

    from simcore.studies import report
    from simcore.studies.execution import StudyFailed
    from simcore.studies.parameters import Parameters
    from simcore.studies.progress import forecast, planned_games, progress_bar

    parameters = Parameters(rules, options.parse_overrides(overrides), players, bots, games, seed, jobs)
    report.check_folder(out, studies, summary=study == "all")
    for setup in parameters.setups.values():
        say_changes(setup, f"The rules of {setup.game.title}")
    if (rules or overrides) and not any(setup.rule_changes for setup in parameters.setups.values()):
        say("The rules change nothing in play: every value is the default.")
    say(forecast(studies, parameters))
    failed = []
    for place, wanted in enumerate(studies, 1):
        heading = f"{wanted.name} ({place} of {len(studies)})" if len(studies) > 1 else wanted.name
        try:
            with progress_bar(heading, sum(planned_games([wanted], parameters).values())) as advance:
                folder = report.build(wanted, parameters, out, advance)
        except (StudyFailed, InputError) as error:
            if len(studies) == 1 and isinstance(error, InputError):
                raise
            complain(f"{wanted.name} failed:\n{error}")
            failed.append(wanted.name)
            continue
        if study == "all" or report.has_summary(out):
            report.write_summary(out)
        say(f"Wrote {folder / 'README.md'} and {folder / wanted.name}.html")
    if report.has_summary(out):
        say(f"The findings on one page: {out / 'README.md'}")
    if failed:
        complain(f"Not built: {', '.join(failed)}. The games are kept; run the command again.")
        raise typer.Exit(1)
