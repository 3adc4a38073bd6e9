"""Bot profiles by name, and as files."""

import os
import tomllib
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any, Protocol

from simcore.bots import EXPERT, STANDARD
from simcore.bots.network_file import read_weights
from simcore.bots.profile import Learned, Profile, Skill
from simcore.bots.weights import Weight, named_weights
from simcore.config.export import toml_value
from simcore.config.mistakes import Mistakes, quoted
from simcore.config.shape import folded, match, specs_of
from simcore.config.toml_file import Document, check_heading, read_toml
from simcore.config.typed import InvalidValue, typed
from simcore.errors import InputError, suggest, unknown
from simcore.storage.migrations import PROFILE_FORMAT, first_lost_weight
from simcore.storage.outputs import Output

RANDOM_PLAY_OUTS = 200
# Comments, so that the format stays as it was, and a profile typed by hand needs neither.
OPENING, ENDING = "# This profile is whole if its closing line is there.", "# End of the profile."
PLAN_COMMENT = "# a pair is [early in the game, late in the game]"
AMOUNT = specs_of(Profile)["plans"]["additionalProperties"]["additionalProperties"]["prefixItems"][0]


class Game(Protocol):
    """As much of a game as its profiles need."""

    name: str
    folder: Path
    plans: tuple[str, ...]
    weights: type


def bot_names(game: Game) -> list[str]:
    return ["random", *sorted({"search", *(path.stem for path in (game.folder / "profiles").glob("*.toml"))})]


def _early_and_late(value: Any, weight: Weight) -> tuple[float, float]:
    if not isinstance(value, list):
        value = [value, value]
    if len(value) != 2:
        raise InvalidValue(
            f"must be a number or a pair [early, late], not {quoted(value)}. Decimals take a point: 0.5."
        )
    early, late = (typed(entry, AMOUNT) for entry in value)
    if weight.steady and early != late:
        raise InvalidValue(f"has one value for the whole game, so give one number, not the pair {quoted(value)}.")
    return early, late


class _Reader:
    def __init__(self, game: Game, document: Document, mistakes: Mistakes) -> None:
        self.game, self.document, self.mistakes = game, document, mistakes

    def section(self, values: Any, key: tuple[str, ...], what: str, names: Iterable[str]) -> Iterator[Any]:
        """The proper name, the value and the key of each entry that is known."""
        if not isinstance(values, Mapping):
            self.mistakes.add(self.document.place(*key), f"must be a heading, [{'.'.join(key)}], with values below it.")
            return
        for spelled, value in values.items():
            if name := match(spelled, names):
                yield name, value, (*key, spelled)
            else:
                self.mistakes.unknown(self.document.place(*key, spelled), what, spelled, names)

    def typed_section(self, values: Any, key: tuple[str, ...], what: str, specs: Mapping[str, Any]) -> dict[str, Any]:
        given = {}
        for field, value, place in self.section(values, key, what, specs):
            try:
                given[field] = typed(value, specs[field])
            except InvalidValue as invalid:
                self.mistakes.add(self.document.place(*place), str(invalid))
        return given

    def base(self, value: Any, key: tuple[str, ...]) -> Profile:
        if name := match(value, bot_names(self.game)):
            return _shipped(self.game, name)
        self.mistakes.unknown(self.document.place(*key), "bot", value, bot_names(self.game))
        return Profile(name="random")

    def network(self, base: Learned | None, values: Any, key: tuple[str, ...]) -> Learned | None:
        plan = {"type": "string", "enum": ["", *self.game.plans]}
        specs = {**specs_of(Learned), "weights": {"type": "string"}, "plan": plan}
        given = self.typed_section(values, key, "key of network", specs)
        if "weights" not in given and not base and not self.mistakes.found:
            advice = f'Add weights = "FILE.npz" here, or based_on = "{EXPERT}" at the top.'
            self.mistakes.add(self.document.place(*key), f"names no weights. {advice}")
        self.mistakes.refuse()
        if "weights" in given:
            path = Path(self.document.file).parent / given["weights"]
            weights = read_weights(path, self.game.name, given.get("digest"))
        else:
            assert base is not None
            weights = base.weights
            if given.get("digest", weights.digest) != weights.digest:
                self.mistakes.add(
                    self.document.place(*key), f"its digest is not that of its weights, {weights.digest}."
                )
                self.mistakes.refuse()
        return Learned(**{**dict(base or {}), **given, "weights": weights, "digest": weights.digest})

    def profile(self, name: str) -> Profile:
        found = self.section(self.document.values, (), "key", ("based_on", "description", "skill", "network", "plans"))
        parts = {part: (value, key) for part, value, key in found}
        base = self.base(*parts.get("based_on", ("random", ())))
        skill, plans = base.skill.model_dump(), {plan: dict(weights) for plan, weights in base.plans.items()}
        weights = named_weights(self.game.weights)
        skill |= self.typed_section(*parts.get("skill", ({}, ())), "skill", specs_of(Skill))
        for plan, values, plan_key in self.section(*parts.get("plans", ({}, ())), "plan", self.game.plans):
            plans.setdefault(plan, {})
            for weight, value, key in self.section(values, plan_key, "weight", weights):
                try:
                    plans[plan][weight] = _early_and_late(value, weights[weight][1])
                except InvalidValue as invalid:
                    self.mistakes.add(self.document.place(*key), str(invalid))
        network = self.network(base.network, *parts["network"]) if "network" in parts else base.network
        if (
            not plans
            and not network
            and "based_on" not in parts
            and not self.mistakes.found
            and not skill["search_budget"]
        ):
            advice = f'Add a [plans.NAME] heading, or based_on = "{STANDARD}" at the top.'
            self.mistakes.add(self.document.place(), f"has no plan, so it would play at random. {advice}")
        self.mistakes.refuse()
        return Profile(name=name, skill=Skill(**skill), plans=plans, network=network)


def _shipped(game: Game, name: str) -> Profile:
    if name == "random":
        return Profile(name="random")
    path = game.folder / "profiles" / f"{name}.toml"
    if not path.exists():  # a game without bots of its own searches by random play-outs
        return Profile(name=name, skill=Skill(search_budget=RANDOM_PLAY_OUTS, search_width=64))
    values = {
        key: value for key, value in tomllib.loads(path.read_text("utf-8")).items() if key not in ("format", "game")
    }
    return _Reader(game, Document(str(path), values), Mistakes()).profile(name)


def _check_whole(game: Game, path: Path, text: str, profile: Profile) -> None:
    """What is left of a file that was cut off would be a valid profile, but of another bot."""
    if OPENING in text:
        if ENDING not in text:
            raise InputError(f"{path} is cut off. Write it again; or if you shortened it, end it with: {ENDING}")
    elif PLAN_COMMENT in text and profile.plans:
        plan, weights = list(profile.plans.items())[-1]
        usual = list(_shipped(game, STANDARD).plans.get(plan, ())) if STANDARD in bot_names(game) else []
        if lost := first_lost_weight(list(weights), usual):
            message = f"{path} seems cut off: [plans.{plan}] ends before {lost}."
            warnings.warn(f"{message} The weights that it lacks have their starting values.", stacklevel=2)


def _check_ratings(game: Game, profile: Profile) -> None:
    """A network is told the ratings of its profile's plans: it needs them if it learned so, and else is misled."""
    recipe = game.folder / "training.toml"
    if not profile.network or not recipe.exists():
        return
    consults = tomllib.loads(recipe.read_text("utf-8")).get("consults")
    if consults and not profile.plans:
        raise InputError(
            f"The bot {profile.name!r} has no plans, and its network needs their ratings of each move. "
            f'Add based_on = "{consults}" at the top of its profile.'
        )
    if profile.plans and not consults:
        raise InputError(
            f"The bot {profile.name!r} has both a network and heuristic plans, which a network of {game.name} cannot "
            f'use. Base it on "{EXPERT}", without [plans]. To lean towards a plan, set plan under [network].'
        )


def load_profile(game: Game, bot: str | Path | Profile) -> Profile:
    """A shipped bot by name, or a profile file. `based_on` in a file names a shipped bot whose values it changes."""
    if isinstance(bot, Profile):
        for plan, weights in bot.plans.items():  # packing would pass over a wrong name in silence
            if plan not in game.plans:
                raise unknown("plan", plan, game.plans)
            for weight in weights.keys() - named_weights(game.weights).keys():
                raise unknown("weight", weight, named_weights(game.weights))
        if bot.network and bot.network.plan not in ("", *game.plans):
            raise unknown("plan", bot.network.plan, game.plans)
        if bot.network and getattr(getattr(bot.network.weights, "heading", None), "game", None) != game.name:
            raise InputError(f"The bot {bot.name!r} has no weights for {game.name}.")
        _check_ratings(game, bot)
        return bot
    if not isinstance(bot, str | Path):
        raise InputError(f"A bot is a name or the path of a profile, not {quoted(bot)}.")
    names, path = bot_names(game), Path(os.path.expanduser(bot))
    if bot in names or (not os.path.isfile(path) and match(bot, names)):
        return _shipped(game, str(match(bot, names)))
    if not os.path.isfile(path):
        is_path = folded(path.suffix) == ".toml" or len(path.parts) > 1
        raise (
            InputError(f"There is no bot profile at {bot}. {suggest(path.stem, names)}")
            if is_path
            else unknown("bot", str(bot), names)
        )
    mistakes = Mistakes()
    document = read_toml(path, mistakes)
    if document is None or not check_heading(document, game.name, PROFILE_FORMAT, mistakes):
        mistakes.refuse()
    assert document is not None
    # Results are grouped by a bot's name, so an edited copy must not pass for the shipped bot.
    profile = _Reader(game, document, mistakes).profile(path.stem)
    _check_whole(game, path, document.text, profile)
    _check_ratings(game, profile)
    if path.stem in names and profile != _shipped(game, path.stem):
        return profile.model_copy(update={"name": path.name if path.suffix else f"./{path.name}"})
    return profile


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
        lines += ["", f"[plans.{plan}]  {PLAN_COMMENT}"]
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
