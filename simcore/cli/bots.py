from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simcore.cli import options
from simcore.cli.printing import print_table, say
from simcore.errors import InputError

if TYPE_CHECKING:
    from simcore.bots.profile import Profile


def command(
    game: options.Game,
    bot: Annotated[str | None, Argument(metavar="[BOT]", help="Show this bot's profile: a name or a file.")] = None,
    export: Annotated[Path | None, Option(metavar="FILE", help="Write the profile to a new file, to edit.")] = None,
) -> None:
    """List a game's bots, or show one bot's weights."""
    from simcore.bots.files import bot_names, load_profile, profile_text
    from simcore.games import get_game

    found = get_game(game)
    if bot is None and export is None:
        print_table(
            ["bot", "how it plays"], [(name, _manner(load_profile(found, name))) for name in bot_names(found)], left=2
        )
        export_it = f"simcore bots {game} {found.default_bot} --export mine.toml"
        say(f"\nTo make your own: {export_it}, edit it, then --bots mine.toml")
        return
    profile = load_profile(found, bot or found.default_bot)
    text = profile_text(found, profile, f"A {found.title} bot, from {profile.name}: it {_manner(profile)}.")
    if export is None:
        say(text.rstrip())
    elif export.exists():
        raise InputError(f"{export} already exists, and is left as it is. Choose another name.")
    else:
        export.parent.mkdir(parents=True, exist_ok=True)
        export.write_text(text, "utf-8")
        say(f"Wrote {export}. Play it with --bots {export}")


def _manner(profile: "Profile") -> str:
    if not profile.plans:
        return "takes any legal move at random"
    skill, plans = profile.skill, ", ".join(profile.plans)
    traits = [f"always follows the plan {plans}" if len(profile.plans) == 1 else f"picks among the plans {plans}"]
    if skill.oversight:
        traits.append(f"overlooks {skill.oversight:.0%} of moves")
    if skill.foresight < 1:
        traits.append(f"counts {skill.foresight:.0%} of later gains")
    if skill.search_budget:
        traits.append(f"searches {skill.search_budget:,} play-outs for a decision")
    return "; ".join(traits)
