"""The commands that show and make rules and bots."""

from typing import TYPE_CHECKING, Any

import simcore
from simcore.bots import EXPERT, STANDARD
from simcore.cli.flags import EXPERIMENT, GAME, JSON, PLAYERS, REPLACE, REQUIRED, RULES, Flag, split_names, takes
from simcore.cli.printing import announce_rules, print_json, say, show
from simcore.defaults import TRAINING_GAMES, TUNING_GAMES
from simcore.errors import InputError
from simcore.games import get_game
from simcore.storage.files import user_path
from simcore.storage.outputs import Output

if TYPE_CHECKING:
    from simcore.bots.profile import Profile


@takes(GAME, Flag("--export DIR", "Write rules.toml and a CSV per table into a new folder, to edit."), *RULES, JSON)
def rules(game: str, export: str | None, as_json: bool, **given: Any) -> None:
    """Show every value of a game with its name and origin, and the named variants; or check or export rules."""
    from simcore.cli.rule_tables import listing, say_listing
    from simcore.config.changes import changes
    from simcore.config.export import export_rules
    from simcore.simulation.setup import game_rules

    found = get_game(game)
    loaded = game_rules(found, **given)
    changed = changes(game_rules(found), loaded)
    say("\n  ".join([f"{found.title}, changed from its own rules:", *changed]) if changed else found.title)
    if export is not None:
        written = export_rules(loaded, found.folder, user_path(export))
        say(f"Wrote {', '.join(path.name for path in written)} in {export}")
        say(f"Edit them, check them with `simcore rules {game} --rules {export}`, and play with the same --rules.")
        if as_json:
            print_json({"game": found.name, "changes": changed, "files": written})
    elif as_json:
        print_json({"game": found.name, "changes": changed, **listing(found, loaded)}, found.caveat(loaded))
    else:
        say_listing(found, loaded)


@takes(
    GAME,
    Flag("[BOT]", "Show this bot's profile: a name or a file."),
    Flag("--export FILE", "Write the profile to a file, to edit."),
    REPLACE,
    JSON,
)
def bots(game: str, bot: str | None, export: str | None, replace: bool, as_json: bool) -> None:
    """List a game's bots, or show one bot's weights."""
    from simcore.bots.files import bot_names, load_profile, profile_text, write_profile
    from simcore.results.tables import aligned

    found = get_game(game)
    if bot is None and export is None:
        manners = {name: _manner(load_profile(found, name)) for name in bot_names(found)}
        if as_json:
            return print_json({"game": game, "bots": [{"bot": name, "plays": how} for name, how in manners.items()]})
        say(aligned(["bot", "how it plays"], map(list, manners.items())))
        export_it = f"simcore bots {game} {found.default_bot} --export mine.toml"
        say(f"\nTo make your own: {export_it}, edit it, then --bots mine.toml")
        return
    profile = load_profile(found, bot or found.default_bot)
    heading, files = f"A {found.title} bot, from {profile.name}: it {_manner(profile)}.", []
    if export is not None:
        files = write_profile(found, profile, Output.file("profile", export, replace), heading)
        say(f"Wrote {' and '.join(map(str, files))}. Play it with --bots {export}")
    if as_json:
        print_json({"game": game, "profile": profile.model_dump(mode="json"), "files": files})
    elif export is None:
        say(profile_text(found, profile, heading).rstrip())


def _manner(profile: "Profile") -> str:
    skill, plans = profile.skill, ", ".join(profile.plans)
    if network := profile.network:
        traits = [
            "plays by a trained network" + ", which knows components by id" * (network.weights.heading.format == 1)
        ]
        traits += [f"leans towards the plan {network.plan}"] if network.plan else []
    elif not plans:
        searching = f"searches {skill.search_budget:,} random play-outs for a decision"
        return searching if skill.search_budget else "takes any legal move at random"
    else:
        traits = [f"always follows the plan {plans}" if len(profile.plans) == 1 else f"picks among the plans {plans}"]
    if skill.oversight:
        traits.append(f"overlooks {skill.oversight:.0%} of moves")
    if skill.foresight < 1:
        traits.append(f"counts {skill.foresight:.0%} of later gains")
    if skill.search_budget:
        traits.append(f"searches {skill.search_budget:,} play-outs for a decision")
    return "; ".join(traits)


@takes(
    GAME,
    Flag("--start BOT", f"The bot or profile file to begin from; by default {STANDARD}."),
    Flag("--bots A,B,..", f"The field; by default {STANDARD} and each plan.", parse=split_names),
    Flag("--exploit", "Face that field alone, without earlier selves joining it.", bool, False),
    Flag("--games N", "How many games to play.", int, TUNING_GAMES),
    PLAYERS,
    *RULES,
    Flag("--out FILE", "The profile to write.", default="tuned.toml"),
    *EXPERIMENT,
)
def tune(as_json: bool, **given: Any) -> None:
    """Fit a bot's weights for winning, confirm the gain on new games, and write the profile."""
    announce_rules(given)
    show(simcore.tune(**given), as_json)
    say(f"Use it with --bots {given['out']}")


def _counts(text: str) -> list[int]:
    try:
        return [int(count) for count in split_names(text)]
    except ValueError:
        raise InputError(f"--players takes numbers, as in 4 or 3,4, not {text!r}.") from None


@takes(
    GAME,
    Flag("--out FILE.toml", "The profile to write. Its weights go beside it.", default=REQUIRED),
    Flag("--start BOT", "The bot to begin from, or none to begin afresh.", default=EXPERT),
    Flag("--games N", f"How many games to learn from; by default {TRAINING_GAMES:,}, and more afresh.", int),
    Flag("--minutes M", "Train for so long, in place of --games.", float),
    Flag(
        "--players N[,N..]", "The numbers of players; by default all, or with --exploit the usual one.", parse=_counts
    ),
    *RULES,
    Flag("--exploit BOT", "Learn alone against a table of this bot."),
    Flag("--seat N", "With --exploit, learn in this seat only.", int),
    *EXPERIMENT,
)
def train(as_json: bool, **given: Any) -> None:
    """Train a network by self-play, confirm its gain on new games, and write its profile."""
    announce_rules(given)
    show(simcore.train(**given), as_json)
    say(f"Use it with --bots {given['out']}")
