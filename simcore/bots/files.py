"""Bot profiles by name, and as files."""

import os
import tomllib
import warnings
from functools import cache
from itertools import chain, count
from pathlib import Path
from typing import Any, Protocol

from simcore.bots import EXPERT, STANDARD
from simcore.bots.network_file import read_weights
from simcore.bots.profile import Learned, Profile, Skill
from simcore.bots.weights import Weight, named_weights
from simcore.config.export import toml_value
from simcore.config.mistakes import Mistakes, quoted
from simcore.config.sections import given_values
from simcore.config.shape import folded, match, specs_of
from simcore.config.toml_file import read_toml
from simcore.config.typed import InvalidValue, typed
from simcore.errors import InputError, suggest, unknown
from simcore.storage.migrations import PROFILE_FORMAT, cut_profile_warning, earlier_bot
from simcore.storage.outputs import Output

RANDOM_PLAY_OUTS = 200
# Comments, so that the format stays as it was, and a profile typed by hand needs neither.
OPENING, ENDING = "# This profile is whole if its closing line is there.", "# End of the profile."
PARTS = ("description", "skill", "network", "plans")
AMOUNT = specs_of(Profile)["plans"]["additionalProperties"]["additionalProperties"]["prefixItems"][0]


class Game(Protocol):
    """As much of a game as its profiles need."""

    name: str
    folder: Path
    plans: tuple[str, ...]
    weights: type

    def __hash__(self) -> int: ...


def bot_names(game: Game) -> list[str]:
    return ["random", *sorted({"search", *(path.stem for path in (game.folder / "profiles").glob("*.toml"))})]


def _early_and_late(value: Any, weight: Weight) -> tuple[float, float]:
    pair = value if isinstance(value, list) else [value, value]
    if len(pair) != 2:
        advice = "Decimals take a point: 0.5."
        raise InvalidValue(f"must be a number or a pair [early, late], not {quoted(value)}. {advice}")
    early, late = (typed(entry, AMOUNT) for entry in pair)
    if weight.steady and early != late:
        raise InvalidValue(f"has one value for the whole game, so give one number, not the pair {quoted(value)}.")
    return early, late


class _Reader:
    def __init__(self, game: Game, path: Path) -> None:
        self.game, self.path, self.mistakes = game, path, Mistakes()
        self.document = read_toml(path, game.name, PROFILE_FORMAT, self.mistakes)

    def refuse(self, key: str, message: str) -> None:
        self.mistakes.add(self.document.place(*key.split(".")), message)

    def network(self, base: Learned | None, values: Any) -> Learned:
        plan = {"type": "string", "enum": ["", *self.game.plans]}
        specs = {**specs_of(Learned), "weights": {"type": "string"}, "plan": plan}
        given, place = given_values(values, specs, "network", self.refuse), self.document.place("network")
        self.mistakes.refuse()
        weights = base.weights if base else None
        if "weights" in given:
            weights = read_weights(self.path.parent / given["weights"], self.game.name, given.get("digest"))
        if weights is None:
            advice = f'Add weights = "FILE.npz" here, or based_on = "{EXPERT}" at the top.'
            raise InputError(f"{place}: names no weights. {advice}")
        if given.get("digest", weights.digest) != weights.digest:
            raise InputError(f"{place}: its digest is not that of its weights, {weights.digest}.")
        return Learned(**{**dict(base or {}), **given, "weights": weights, "digest": weights.digest})

    def profile(self) -> Profile:
        game, weights = self.game, {name: weight for name, (_, weight) in named_weights(self.game.weights).items()}
        specs = {"based_on": {"type": "string", "enum": bot_names(game)}, **{part: {} for part in PARTS}}
        parts = given_values(self.document.values, specs, "", self.refuse)
        name = parts.get("based_on", "random")
        base = _shipped(game, earlier_bot(name, bot_names(game)) if self.document.format == 1 else name)
        skill = dict(base.skill) | given_values(parts.get("skill", {}), specs_of(Skill), "skill", self.refuse, "skill")
        plans, specs = dict(base.plans), {plan: {} for plan in game.plans}
        for plan, values in given_values(parts.get("plans", {}), specs, "plans", self.refuse, "plan").items():
            given = given_values(values, weights, f"plans.{plan}", self.refuse, "weight", _early_and_late)
            plans[plan] = plans.get(plan, {}) | given
        network = self.network(base.network, parts["network"]) if "network" in parts else base.network
        self.mistakes.refuse()
        if not (plans or network or "based_on" in parts or skill["search_budget"]):
            advice = f'Add a [plans.NAME] heading, or based_on = "{STANDARD}" at the top.'
            raise InputError(f"{self.document.place()}: has no plan, so it would play at random. {advice}")
        return Profile(name=self.path.stem, skill=Skill(**skill), plans=plans, network=network)


@cache
def _shipped(game: Game, name: str) -> Profile:
    if name == "random":
        return Profile(name="random")
    path = game.folder / "profiles" / f"{name}.toml"
    if not path.exists():  # a game without bots of its own searches by random play-outs
        return Profile(name=name, skill=Skill(search_budget=RANDOM_PLAY_OUTS, search_width=64))
    return _Reader(game, path).profile()


def _read(game: Game, path: Path) -> Profile:
    """What is left of a file that was cut off would be a valid profile, but of another bot."""
    reader = _Reader(game, path)
    profile, text = reader.profile(), reader.document.text
    if OPENING not in text:
        if warning := cut_profile_warning(path, text, profile.plans, lambda: _shipped(game, STANDARD).plans):
            warnings.warn(warning, stacklevel=2)
    elif ENDING not in text:
        raise InputError(f"{path} is cut off. Write it again; or if you shortened it, end it with: {ENDING}")
    # Results are grouped by a bot's name, so an edited copy must not pass for the shipped bot.
    if path.stem in bot_names(game) and profile != _shipped(game, path.stem):
        return profile.model_copy(update={"name": path.name if path.suffix else f"./{path.name}"})
    return profile


def _checked(game: Game, profile: Profile) -> Profile:
    """Packing would pass over a wrong name in silence."""
    network, known = profile.network, named_weights(game.weights)
    for plan in [*profile.plans, *([network.plan] if network and network.plan else [])]:
        if plan not in game.plans:
            raise unknown("plan", plan, game.plans)
        for weight in profile.plans.get(plan, {}).keys() - known.keys():
            raise unknown("weight", weight, known)
    if network and getattr(getattr(network.weights, "heading", None), "game", None) != game.name:
        raise InputError(f"The bot {profile.name!r} has no weights for {game.name}.")
    if not network or not (recipe := game.folder / "training.toml").exists():
        return profile
    # A network is told the ratings of its profile's plans: it needs them if it learned so, and else is misled.
    consults = tomllib.loads(recipe.read_text("utf-8")).get("consults")
    if consults and not profile.plans:
        raise InputError(
            f"The bot {profile.name!r} has no plans, and its network needs their ratings of each move. "
            f'At the top of its profile, name the bot that it was trained from, as in based_on = "{EXPERT}".'
        )
    if profile.plans and not consults:
        raise InputError(
            f"The bot {profile.name!r} has both a network and heuristic plans, which a network of {game.name} cannot "
            f'use. Base it on "{EXPERT}", without [plans]. To lean towards a plan, set plan under [network].'
        )
    return profile


def load_profile(game: Game, bot: str | Path | Profile) -> Profile:
    """A shipped bot by name, or a profile file. `based_on` in a file names a shipped bot whose values it changes."""
    if isinstance(bot, Profile):
        return _checked(game, bot)
    if not isinstance(bot, str | Path):
        raise InputError(f"A bot is a name or the path of a profile, not {quoted(bot)}.")
    names, path = bot_names(game), Path(os.path.expanduser(bot))
    if bot in names or (not os.path.isfile(path) and match(bot, names)):
        return _shipped(game, str(match(bot, names)))
    if os.path.isfile(path):
        return _checked(game, _read(game, path))
    if folded(path.suffix) == ".toml" or len(path.parts) > 1:
        raise InputError(f"There is no bot profile at {bot}. {suggest(path.stem, names)}")
    raise unknown("bot", str(bot), names)


def profile_text(game: Game, profile: Profile, heading: str = "", weights_file: str = "") -> str:
    """A profile as a file that explains itself. Its network's weights are named, and not held."""
    lines = [f"# {line}" for line in heading.splitlines()]
    lines += [OPENING, f"format = {PROFILE_FORMAT}", f'game = "{game.name}"']
    lines += ["", "[skill]"] if profile.plans or profile.network else ['based_on = "random"', "", "[skill]"]
    lines += [f"{name} = {value}  # {Skill.model_fields[name].description}" for name, value in profile.skill]
    if profile.network:
        lines += ["", "[network]", f"weights = {toml_value(weights_file or f'{profile.name}.npz')}  # beside this file"]
        for name, value in profile.network.model_dump().items():
            lines.append(f"{name} = {toml_value(value)}  # {Learned.model_fields[name].description}")
    for plan, weights in profile.plans.items():
        lines += ["", f"[plans.{plan}]  # a pair is [early in the game, late in the game]"]
        for name, (_, weight) in named_weights(game.weights).items():
            early, late = map(float, weights.get(name, (weight.start, weight.start)))
            lines.append(f"{name} = {early if early == late else [early, late]}  # {weight.meaning}")
    return "\n".join([*lines, "", ENDING, ""])


def write_profile(game: Game, profile: Profile, output: Output, heading: str) -> list[Path]:
    """Weights are never replaced, since another profile may name them. They come first, so that none is missing."""
    (path,), files = output.paths, dict[str, bytes | str]()
    if network := profile.network:
        if path.suffix == ".npz":
            raise InputError(
                f"A profile is a .toml file, and its weights are the .npz beside it. Try {path.stem}.toml."
            )
        names = (f"{path.stem}{end}.npz" for end in chain([""], (f"-{n}" for n in count(2))))
        files[next(name for name in names if not os.path.lexists(path.with_name(name)))] = network.weights.to_bytes()
    files[path.name] = profile_text(game, profile, heading, next(iter(files), ""))
    return output.write(files)[::-1]
