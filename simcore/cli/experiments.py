"""The commands that run an experiment or build an article. Each hands its flags to the function of its name."""

import re
from pathlib import Path
from typing import Any

import simcore
from simcore import defaults
from simcore.cli import flags
from simcore.cli.flags import EXPERIMENT, GAME, PLAYERS, REQUIRED, RULES, Flag, set_flag, split_names, takes
from simcore.cli.interventions import CHOICE, GIFT, interventions, seated_bots
from simcore.cli.printing import announce_rules, say, say_changes, say_written, show
from simcore.reporting.catalog import ARTICLES, FULL_SIZE


@takes(
    GAME,
    Flag(
        "--bots A,B,..",
        f"Two or more names or profile files; by default {','.join(defaults.LADDER_BOTS)}.",
        parse=split_names,
    ),
    Flag("--games N", "How many games at each table.", int, defaults.LADDER_GAMES),
    Flag("--search-games N", "How many at a table with a bot that searches; by default a hundredth.", int),
    PLAYERS,
    *RULES,
    Flag("--csv DIR", "Write ratings.csv and fields.csv there."),
    *EXPERIMENT,
)
def ladder(as_json: bool, **given: Any) -> None:
    """Rate bots, and show how each does alone against a field of each other."""
    announce_rules(given)
    show(simcore.ladder(**given), as_json)


def _repeated(usage: str, text: str, **more: Any) -> Flag:
    return Flag(usage, f"{text} May be repeated.", list[str], **more)


@takes(
    GAME,
    Flag("--games N", "How many games in each arm.", int, defaults.COMPARE_GAMES),
    Flag("--until-decided", "Stop once every verdict is fair or matters; --games is then the most.", bool, False),
    PLAYERS,
    flags.BOTS,
    flags.FIXED_SEATS,
    flags.START,
    Flag("--rules PATH|VARIANT", "The variant's rules."),
    set_flag("--set", "Change a rule in the variant. May be repeated."),
    _repeated("--bot SEAT=BOT", "Change a seat's bot in the variant.", parse=seated_bots),
    _repeated(f"--force {CHOICE}", "Force a choice, once. Takes seat=any, round=N and nth=N too."),
    _repeated(f"--ban {CHOICE}", "Withhold a choice. Takes the same as --force."),
    _repeated(f"--grant {GIFT}", "Give an item for free. Takes round=N too."),
    Flag("--baseline-rules PATH|VARIANT", "The baseline's rules."),
    set_flag("--baseline-set", "--set, for the baseline."),
    Flag("--baseline-bot SEAT=BOT", "--bot, for the baseline.", list[str], parse=seated_bots),
    Flag("--baseline-force ..", "--force, for the baseline.", list[str]),
    Flag("--baseline-ban ..", "--ban, for the baseline.", list[str]),
    Flag("--baseline-grant ..", "--grant, for the baseline.", list[str]),
    Flag("--shared-rules PATH|VARIANT", "The rules of both arms."),
    set_flag("--shared-set", "--set, for both arms."),
    Flag("--where SQL", "Pick games by what was true before the intervention."),
    _repeated("--measure [TABLE:]SQL", 'Also compare a number of each game, as in "seats: MAX(score)".', default=()),
    Flag("--details", "Also compare plans, winning margin, comebacks, items and choices.", bool, False),
    *flags.RETUNE,
    Flag("--csv DIR", "Write the tables there, in full."),
    Flag("--out DIR", "Store the arms as DIR/baseline and DIR/variant."),
    *EXPERIMENT,
)
def compare(as_json: bool, **given: Any) -> None:
    """Play the same deals with and without a change, and show what it does.

    The baseline is the plain game unless a --baseline flag changes it. Both arms are stored as runs, so the same
    command resumes, and a larger --games extends them.
    """
    for arm, own in (("baseline", "baseline_"), ("variant", "")):
        rules = given["shared_rules"] if given[f"{own}rules"] is None else given[f"{own}rules"]
        overrides = (given["shared_overrides"] or {}) | (given[f"{own}overrides"] or {})
        announce_rules(given | {"rules": rules, "overrides": overrides or None}, f"The {arm}'s rules")
        given[arm] = interventions(**{action: given.pop(own + action) for action in ("force", "ban", "grant")})
    show(comparison := simcore.compare(**given), as_json, given["seed"])
    say(f"\nThe runs are in {comparison.baseline.path}\n            and {comparison.variant.path}")


@takes(
    GAME,
    Flag("--kind KIND", "A decision or a kind of item, such as end_bonus or engineer.", default=REQUIRED),
    Flag("--by A,B,..", "round, seat, or a column of the rounds table.", parse=split_names),
    Flag("--games N", "How many games to take positions from.", int, defaults.WORTH_GAMES),
    Flag("--items A,B,..", "Only these choices or items.", parse=split_names),
    Flag("--round N", "Only in this round.", int),
    Flag("--against CHOICE", "Compare with this choice, or with: average, bot, without."),
    Flag("--positions first|any", "A game's first such decision, or any of them."),
    Flag("--granted", "Grant the items, though the kind is also a decision.", bool),
    Flag("--margin SHARE", "How far from the median win rate is too strong or too weak.", float, defaults.WORTH_MARGIN),
    Flag("--precision POINTS", "Stop when the intervals are this narrow, either way.", float),
    *flags.SETUP,
    Flag("--csv FILE", "Write the table there."),
    Flag("--chart FILE", "Draw it there, as .png, .svg or .pdf."),
    *EXPERIMENT,
)
def worth(as_json: bool, **given: Any) -> None:
    """Rank the cards, spaces or other things of a kind, and mark those that are too strong or too weak."""
    announce_rules(given)
    show(simcore.worth(**given), as_json)


@takes(
    GAME,
    flags.VARY,
    Flag("--games N", "How many games for each setting.", int, defaults.DEFAULT_GAMES),
    *flags.SETUP,
    *flags.RETUNE,
    Flag("--out DIR", "The folder for the chart and table; by default one in data/sweeps."),
    *EXPERIMENT,
)
def sweep(as_json: bool, **given: Any) -> None:
    """Play the same deals while one or two values move over a range, and write a chart and a table."""
    announce_rules(given)
    if given["out"] is None:
        given["out"] = Path("data/sweeps", re.sub(r"[^\w.-]+", "_", "-".join([given["game"], *given["vary"]]))[:100])
    show(simcore.sweep(**given), as_json, given["seed"])


@takes(
    GAME,
    flags.VARY,
    Flag(
        "--margin P",
        "How far from its fair share a seat may be: 0.01 is one point of win rate.",
        float,
        defaults.BALANCE_MARGIN,
    ),
    Flag("--games N", "The games that confirm a change; by default enough for the margin.", int),
    Flag("--trials N", "How many settings to try, each on an eighth of those games.", int),
    PLAYERS,
    flags.BOTS,
    *RULES,
    *flags.RETUNE,
    Flag("--out FILE", "The rules file to write.", default="balanced.toml"),
    *EXPERIMENT,
)
def balance(as_json: bool, **given: Any) -> None:
    """Search for the smallest change that levels the seats, check it with adapted experts, and write it as rules."""
    announce_rules(given)
    show(found := simcore.balance(**given), as_json, given["seed"])
    playing = f"Play it with: simcore run {given['game']} --players {found.setup.players} --rules {given['out']}"
    say(playing if found.files else "No rules file was written.")


@takes(
    Flag("ARTICLE", f"{', '.join(ARTICLES)}; or all; or a .ipynb file.", default=REQUIRED),
    Flag("--games N", "The main run's size. Each experiment is a share.", int, FULL_SIZE),
    PLAYERS,
    Flag("--bots BOT", "A name or profile; by default expert."),  # one bot, so a comma is part of its name
    *RULES,
    flags.SEED,
    flags.JOBS,
    Flag("--out DIR", "Each article gets a folder in this one.", default="reports"),
    Flag("--linked", "Pages link to their charts, and there are no SVGs.", bool, False),
    flags.REPLACE,
)
def report(rules: str | None, overrides: dict[str, Any] | None, **given: Any) -> None:
    """Build an article: its advice, charts and appendix, as Markdown and HTML."""
    from simcore.reporting.parameters import Parameters

    for setup in (setups := Parameters(rules, overrides).setups()):
        say_changes(setup, f"The rules of {setup.game.title}")
    if (rules or overrides) and not any(setup.rule_changes for setup in setups):
        say("The rules change nothing in play: every value is the default.")
    say(result := simcore.report(rules=rules, overrides=overrides, **given))
    say_written([path for path in result.files if path.name in ("README.md", "index.html", f"{path.parent.name}.html")])
