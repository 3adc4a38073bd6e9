"""Bot profiles by name, and as files."""

import tomllib
from pathlib import Path

from simcore.bots.profile import Profile, Skill
from simcore.bots.weights import named_weights
from simcore.errors import unknown
from simcore.games.game import Game

PROFILE_FORMAT = 1


def bot_names(game: Game) -> list[str]:
    return ["random", *sorted(path.stem for path in (game.folder / "profiles").glob("*.toml"))]


def load_profile(game: Game, bot: str | Path | Profile) -> Profile:
    """A shipped bot by name, or a profile file. `based_on` in a file names a shipped bot whose values it changes."""
    if isinstance(bot, Profile):
        return bot
    if bot == "random":
        return Profile(name="random")
    path = game.folder / "profiles" / f"{bot}.toml" if bot in bot_names(game) else Path(bot)
    if not path.is_file():
        raise unknown("bot", str(bot), bot_names(game))
    values = tomllib.loads(path.read_text("utf-8"))
    base = load_profile(game, values.get("based_on", "random"))
    plans = {plan: dict(weights) for plan, weights in base.plans.items()}
    for plan, weights in values.get("plans", {}).items():
        plans.setdefault(plan, {}).update({k: v if isinstance(v, list) else (v, v) for k, v in weights.items()})
    return Profile(name=path.stem, skill=Skill(**{**base.skill.model_dump(), **values.get("skill", {})}), plans=plans)


def profile_text(game: Game, profile: Profile, heading: str = "") -> str:
    """A profile as a file that explains itself."""
    lines = [f"# {line}" for line in heading.splitlines()]
    lines += [f"format = {PROFILE_FORMAT}", f'game = "{game.name}"', "", "[skill]"]
    lines += [f"{name} = {value}  # {Skill.model_fields[name].description}" for name, value in profile.skill]
    for plan, weights in profile.plans.items():
        lines += ["", f"[plans.{plan}]  # a pair is [early in the game, late in the game]"]
        for name, (_, weight) in named_weights(game.weights).items():
            early, late = weights.get(name, (weight.start, weight.start))
            lines.append(f"{name} = {early if early == late else [early, late]}  # {weight.meaning}")
    return "\n".join(lines) + "\n"
