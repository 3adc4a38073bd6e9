from typing import Annotated, Any

from typer import Option

import simcore
from simcore.cli import options
from simcore.cli.headings import announce_rules
from simcore.cli.interventions import CHOICE, GIFT, interventions, seated_bots
from simcore.cli.printing import say, show
from simcore.defaults import COMPARE_GAMES, DEFAULT_SEED


def _repeated(flag: str, metavar: str, text: str) -> Any:
    return Option(flag, metavar=metavar, help=f"{text} May be repeated.")


def command(
    game: options.Game,
    games: Annotated[int, Option(metavar="N", help="How many games in each arm.")] = COMPARE_GAMES,
    until_decided: Annotated[
        bool, Option("--until-decided", help="Stop once every verdict is fair or matters; --games is then the most.")
    ] = False,
    players: options.Players = None,
    bots: options.Bots = None,
    fixed_seats: options.FixedSeats = False,
    start: options.Start = None,
    seed: options.Seed = DEFAULT_SEED,
    rules: Annotated[str | None, Option(metavar="PATH|VARIANT", help="The variant's rules.")] = None,
    overrides: Annotated[list[str] | None, _repeated("--set", "KEY=VALUE", "Change a rule in the variant.")] = None,
    bot: Annotated[list[str] | None, _repeated("--bot", "SEAT=BOT", "Change a seat's bot in the variant.")] = None,
    force: Annotated[
        list[str] | None, _repeated("--force", CHOICE, "Force a choice, once. Takes seat=any, round=N and nth=N too.")
    ] = None,
    ban: Annotated[
        list[str] | None, _repeated("--ban", CHOICE, "Withhold a choice. Takes the same as --force.")
    ] = None,
    grant: Annotated[list[str] | None, _repeated("--grant", GIFT, "Give an item for free. Takes round=N too.")] = None,
    baseline_rules: Annotated[str | None, Option(metavar="PATH|VARIANT", help="The baseline's rules.")] = None,
    baseline_overrides: Annotated[
        list[str] | None, Option("--baseline-set", metavar="KEY=VALUE", help="--set, for the baseline.")
    ] = None,
    baseline_bot: Annotated[list[str] | None, Option(metavar="SEAT=BOT", help="--bot, for the baseline.")] = None,
    baseline_force: Annotated[list[str] | None, Option(metavar="..", help="--force, for the baseline.")] = None,
    baseline_ban: Annotated[list[str] | None, Option(metavar="..", help="--ban, for the baseline.")] = None,
    baseline_grant: Annotated[list[str] | None, Option(metavar="..", help="--grant, for the baseline.")] = None,
    shared_rules: Annotated[str | None, Option(metavar="PATH|VARIANT", help="The rules of both arms.")] = None,
    shared_overrides: Annotated[
        list[str] | None, Option("--shared-set", metavar="KEY=VALUE", help="--set, for both arms.")
    ] = None,
    where: Annotated[
        str | None, Option(metavar="SQL", help="Pick games by what was true before the intervention.")
    ] = None,
    measure: Annotated[
        list[str] | None,
        _repeated("--measure", "[TABLE:]SQL", 'Also compare a number of each game, as in "seats: MAX(score)".'),
    ] = None,
    details: Annotated[
        bool, Option("--details", help="Also compare plans, winning margin, comebacks, items and choices.")
    ] = False,
    retune: options.Retune = False,
    retune_games: options.RetuneGames = None,
    csv: Annotated[str | None, options.written("DIR", "Write the tables there, in full.")] = None,
    out: Annotated[
        str | None,
        options.written("DIR", "Store the arms as DIR/baseline and DIR/variant."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Play the same deals with and without a change, and show what it does.

    The baseline is the plain game unless a --baseline flag changes it. Both arms are stored as runs, so the same
    command resumes, and a larger --games extends them.
    """
    given = options.arguments(locals())
    for arm, own in (("baseline", "baseline_"), ("variant", "")):
        changes = given.get("shared_overrides", {}) | given.get(f"{own}overrides", {})
        announce_rules(
            given | {"rules": given.get(f"{own}rules", shared_rules), "overrides": changes}, f"The {arm}'s rules"
        )
        given[f"{own}bot"] = seated_bots(given.get(f"{own}bot"))
        given[arm] = interventions(**{action: given.pop(own + action, None) for action in ("force", "ban", "grant")})
    show(comparison := simcore.compare(**given), as_json, seed)
    say(f"\nThe runs are in {comparison.baseline.path}\n            and {comparison.variant.path}")
