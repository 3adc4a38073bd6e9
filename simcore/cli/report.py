from typing import Annotated, Any

from typer import Argument, Option

import simcore
from simcore.cli import options
from simcore.cli.headings import say_changes
from simcore.cli.printing import say, say_written
from simcore.defaults import DEFAULT_SEED
from simcore.reporting.catalog import ARTICLES, FULL_SIZE


def command(
    article: Annotated[str, Argument(metavar="ARTICLE", help=f"{', '.join(ARTICLES)}; or all; or a .ipynb file.")],
    games: Annotated[int, Option(metavar="N", help="The main run's size. Each experiment is a share.")] = FULL_SIZE,
    players: options.Players = None,
    bots: Annotated[str | None, Option(metavar="BOT", help="A name or profile; by default expert.")] = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = DEFAULT_SEED,
    jobs: options.Jobs = None,
    out: Annotated[str, options.written("DIR", "Each article gets a folder in this one.")] = "reports",
    linked: Annotated[bool, Option("--linked", help="Pages link to their charts, and there are no SVGs.")] = False,
    replace: options.Replace = False,
) -> None:
    """Build an article: its advice, charts and appendix, as Markdown and HTML."""
    given: dict[str, Any] = options.arguments(locals()) | {"bots": bots}  # one bot, so a comma is part of its name
    from simcore.reporting.parameters import Parameters

    for setup in (setups := Parameters(rules, given.get("overrides")).setups()):
        say_changes(setup, f"The rules of {setup.game.title}")
    if (rules or overrides) and not any(setup.rule_changes for setup in setups):
        say("The rules change nothing in play: every value is the default.")
    say(result := simcore.report(**given))
    say_written([path for path in result.files if path.name in ("README.md", "index.html", f"{path.parent.name}.html")])
