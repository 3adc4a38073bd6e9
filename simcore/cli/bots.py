from typing import TYPE_CHECKING, Annotated

from typer import Argument

from simcore.cli import options
from simcore.cli.printing import print_json, say
from simcore.storage.outputs import Output

if TYPE_CHECKING:
    from simcore.bots.profile import Profile


def command(
    game: options.Game,
    bot: Annotated[str | None, Argument(metavar="[BOT]", help="Show this bot's profile: a name or a file.")] = None,
    export: Annotated[str | None, options.written("FILE", "Write the profile to a file, to edit.")] = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """List a game's bots, or show one bot's weights."""
    from simcore.bots.files import bot_names, load_profile, profile_text, write_profile
    from simcore.games import get_game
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
        traits = ["plays by a trained network", *([f"leans towards the plan {network.plan}"] if network.plan else [])]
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
