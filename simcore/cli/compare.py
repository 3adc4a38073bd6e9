from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from simcore.cli import options
from simcore.cli.headings import announce_rules
from simcore.cli.printing import print_json, say, say_notes
from simcore.errors import InputError, unknown
from simcore.experiments import COMPARE_GAMES

if TYPE_CHECKING:
    from simcore.simulation.interventions import Intervention

CHOICE, GIFT = "seat=N,decision=D,choice=C", "seat=N,kind=K,item=I"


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
    seed: options.Seed = options.SEED,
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
    baseline_set: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="--set, for the baseline.")] = None,
    baseline_bot: Annotated[list[str] | None, Option(metavar="SEAT=BOT", help="--bot, for the baseline.")] = None,
    baseline_force: Annotated[list[str] | None, Option(metavar="..", help="--force, for the baseline.")] = None,
    baseline_ban: Annotated[list[str] | None, Option(metavar="..", help="--ban, for the baseline.")] = None,
    baseline_grant: Annotated[list[str] | None, Option(metavar="..", help="--grant, for the baseline.")] = None,
    shared_rules: Annotated[str | None, Option(metavar="PATH|VARIANT", help="The rules of both arms.")] = None,
    shared_set: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="--set, for both arms.")] = None,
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
    retune: Annotated[bool, Option("--retune", help="First let the bots adapt to each arm.")] = False,
    retune_games: Annotated[int | None, Option(metavar="N", help="How many games each tuning plays.")] = None,
    csv: Annotated[Path | None, options.written("DIR", "Write the tables there, in full.")] = None,
    out: Annotated[
        Path | None,
        options.written("DIR", "Store the arms as DIR/baseline and DIR/variant."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Play the same deals with and without a change, and show what it does.

    The baseline is the plain game unless a --baseline flag changes it. Both arms are stored as runs, so the same
    command resumes, and a larger --games extends them.
    """
    from simcore.cli.compare_printing import print_comparison
    from simcore.cli.compare_tables import comparison_json, comparison_tables, save_tables
    from simcore.experiments.compare import compare

    if csv and csv.is_file():
        raise InputError(f"--csv takes a folder, and {csv} is a file.")
    measures, asked = _measures(game, measure or []), options.shared(locals())
    baseline_changes, shared_changes = options.parse_overrides(baseline_set), options.parse_overrides(shared_set)
    for arm, source, own in (
        ("baseline", baseline_rules, baseline_changes),
        ("variant", rules, asked.get("overrides")),
    ):
        given = {"rules": shared_rules if source is None else source, "overrides": shared_changes | (own or {})}
        announce_rules(game, given | {"start": start}, f"The {arm}'s rules")
    comparison = compare(
        game,
        bot=_seated(bot),
        variant=_interventions(force=force, ban=ban, grant=grant),
        baseline_rules=baseline_rules,
        baseline_overrides=baseline_changes,
        baseline_bot=_seated(baseline_bot),
        baseline=_interventions(force=baseline_force, ban=baseline_ban, grant=baseline_grant),
        shared_rules=shared_rules,
        shared_overrides=shared_changes,
        start=start,
        where=where,
        until_decided=until_decided,
        retune=retune,
        retune_games=retune_games,
        out=out,
        **asked,
    )
    played = comparison.baseline.game_count if until_decided else games
    tables = comparison_tables(comparison, played, measures, details)
    if csv:
        save_tables(tables, csv)
    notes = [*comparison.notes, comparison.caveat]
    if as_json:
        print_json(comparison_json(comparison, tables, played, seed), notes)
    else:
        print_comparison(comparison, tables, played, seed, where)
        say_notes(*notes)
    say(f"\nThe runs are in {comparison.baseline.path}\n            and {comparison.variant.path}")
    if csv:
        say(f"The tables are in {csv}")


def _number(text: str, name: str, within: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise InputError(f"In {within!r}, {name} must be a whole number, not {text!r}.") from None


def _seated(settings: list[str] | None) -> dict[int, str]:
    bots: dict[int, str] = {}
    for setting in settings or ():
        seat, _, name = (part.strip() for part in setting.partition("="))
        if not name:
            raise InputError(f"A seat's bot is given as SEAT=BOT, such as 1=novice, not {setting!r}.")
        if bots.setdefault(_number(seat, "the seat", setting), name) != name:
            raise InputError(f"Seat {seat} is given two different bots.")
    return bots


def _interventions(**flags: list[str] | None) -> list["Intervention"]:
    return [parse_intervention(action, text) for action, texts in flags.items() for text in texts or ()]


def parse_intervention(action: str, text: str) -> "Intervention":
    """`text` holds the arguments of `simcore.force`, `ban` or `grant`, as KEY=VALUE with commas between."""
    from simcore.simulation.interventions import ban, force, grant

    needed = ["seat", "kind", "item"] if action == "grant" else ["seat", "decision", "choice"]
    keys = [*needed, "round", "effect" if action == "grant" else "nth"]
    usage = f"--{action} takes {f'{GIFT} or seat=N,effect=E' if action == 'grant' else CHOICE}"
    given: dict[str, Any] = {}
    for part in text.split(","):
        key, _, value = (word.strip().strip("\"'") for word in part.partition("="))
        if not value:
            raise InputError(f"{usage}, not {text!r}.")
        if key not in keys:
            raise unknown(f"key of --{action}", key, keys)
        if key in given:
            raise InputError(f"{key} is given twice in {text!r}. Repeat --{action} for a second intervention.")
        anyone = key == "seat" and value.lower() in ("any", "all", "none")
        given[key] = None if anyone else _number(value, key, text) if key in ("seat", "round", "nth") else value
    if missing := [key for key in (["seat"] if "effect" in given else needed) if key not in given]:
        raise InputError(f"{usage}, and {text!r} has no {missing[0]}.")
    return force(**given) if action == "force" else ban(**given) if action == "ban" else grant(**given)


def _measures(game: str, texts: list[str]) -> list[tuple[str, str]]:
    """(table, SQL) pairs, each tried on one game so that a mistake costs no run."""
    from simcore.experiments.compare.cases import sample_tables
    from simcore.experiments.compare.measures import name_measures, per_game
    from simcore.simulation.setup import make_setup

    measures = []
    for text in texts:
        table, colon, sql = (part.strip() for part in text.partition(":"))
        if not colon or not table.isidentifier() or sql.startswith(":"):  # "::" is SQL's cast
            table, sql = "seats", text
        per_game(sample_tables(make_setup(game, bots="random")), table, name_measures([sql], {}))
        measures.append((table, sql))
    return measures
