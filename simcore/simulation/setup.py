"""Everything but the seed that decides how games go."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from simcore.bots.files import load_profile
from simcore.bots.network_file import Weights, rules_digest
from simcore.bots.profile import Profile
from simcore.bots.protocol import PackedProfile
from simcore.config.changes import changes
from simcore.config.load import first_edition, load_rules
from simcore.config.schema import RuleSet
from simcore.errors import InputError
from simcore.games import get_game
from simcore.games.game import Game, Vocabulary
from simcore.kernel.records import record_dtype
from simcore.simulation.interventions import Intervention, pack_interventions
from simcore.storage.migrations import upgraded_rules

Bot = str | Path | Profile


class StartPosition(NamedTuple):
    """The position from which every game goes on."""

    transcript: dict[str, Any]  # how it came about, as JSON values
    state: bytes


@dataclass(frozen=True)
class Setup:
    game: Game
    players: int
    rules: RuleSet
    bots: tuple[Profile, ...]  # one per player
    fixed_seats: bool = False
    interventions: tuple[Intervention, ...] = ()
    start: StartPosition | None = None

    def __hash__(self) -> int:
        return hash((self.game, self.players, self.interventions))

    @cached_property
    def bare(self) -> "Setup":
        """The game and its rules alone."""
        bare = Setup(self.game, self.players, self.rules, (Profile(name="random"),) * self.players)
        return self if bare == self else bare

    def with_interventions(self, interventions: Iterable[Intervention]) -> "Setup":
        """It shares the packed rules, which take as long to make as a few games to play."""
        changed = replace(self, interventions=tuple(interventions))
        vars(changed).update(packed_rules=self.packed_rules, vocabulary=self.vocabulary)
        return changed

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.game.vocabulary(self.rules)

    @cached_property
    def rule_changes(self) -> list[str]:
        """How its rules differ from the game's own, in words."""
        return changes(game_rules(self.game), self.rules)

    @cached_property
    def rounds(self) -> int:
        return self.game.round_count(self.rules, self.players)

    @cached_property
    def packed_rules(self) -> Any:
        return self.game.pack_rules(self.rules, self.players)

    @cached_property
    def packed_bots(self) -> Any:
        return pack_profiles(self.game, self.bots)

    @cached_property
    def packed_interventions(self) -> Any:
        return pack_interventions(self.interventions, self.vocabulary, self.players, self.rounds)

    @cached_property
    def networks(self) -> tuple[Weights, ...]:
        return networks_of(self.bots)

    @cached_property
    def untrained(self) -> list[str]:
        """The networks that learned other rules, or with another number of players."""
        trained = {bot.name: bot.network.weights.heading for bot in self.bots if bot.network}
        return [name for name, on in trained.items() if on.rules != self.rules_digest or self.players not in on.players]

    @cached_property
    def caveat(self) -> str | None:
        return caveat_of([self])

    @cached_property
    def rules_digest(self) -> str:
        return rules_digest(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (json.dumps(self.describe()), self.start and self.start.state, *self.networks)

    def about(self, seed: int) -> dict[str, Any]:
        """How the JSON of every command that plays begins."""
        table = {"players": self.players, "bots": [bot.name for bot in self.bots]}
        return {"game": self.game.name, **table, "seed": seed, "rule_changes": self.rule_changes}

    def describe(self) -> dict[str, Any]:
        """As plain JSON values, from which `restore_setup` makes it again."""
        return {
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "players": self.players,
            "rules": self.rules.model_dump(mode="json"),
            "bots": [bot.model_dump(mode="json") for bot in self.bots],
            "fixed_seats": self.fixed_seats,
            "interventions": [asdict(intervention) for intervention in self.interventions],
            **({"start": self.start.transcript} if self.start else {}),
        }


def caveat_of(setups: Sequence[Setup]) -> str | None:
    """What must be said beside any figure from these games."""
    sentences = list(dict.fromkeys(setup.game.caveat(setup.rules) for setup in setups))
    if names := ", ".join(dict.fromkeys(name for setup in setups for name in setup.untrained)):
        which = "these" if all(setup.untrained for setup in setups if setup.networks) else "some of these"
        sentences.append(f"Not fine-tuned for {which} rules or player counts, so perhaps weaker here: {names}.")
    return " ".join(filter(None, sentences)) or None


def networks_of(bots: Iterable[Profile]) -> tuple[Weights, ...]:
    return tuple(dict.fromkeys(bot.network.weights for bot in bots if bot.network))


def pack_profiles(game: Game, profiles: Sequence[Profile]) -> Any:
    return np.array([profile.pack(game.plans, game.weights) for profile in profiles], record_dtype(PackedProfile))


def game_rules(
    game: Game, rules: str | Path | RuleSet | None = None, overrides: Mapping[str, Any] | None = None
) -> RuleSet:
    if isinstance(rules, game.schema) and overrides is None:
        return rules
    return load_rules(game.schema, game.folder, rules, overrides, lambda loaded: game.vocabulary(loaded).labels)


def one_or_more(given: Any) -> list[Any]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | Profile) else [given]


def make_setup(
    game: str,
    *,
    players: int | None = None,
    bots: Bot | Sequence[Bot] | None = None,
    fixed_seats: bool = False,
    rules: str | Path | RuleSet | None = None,
    overrides: Mapping[str, Any] | None = None,
    interventions: Intervention | Sequence[Intervention] = (),
) -> Setup:
    """Resolve and check what a user asked for. Without `players`, a list of bots gives their number."""
    found = get_game(game)
    bots = found.default_bot if bots is None else bots
    wanted = one_or_more(bots)
    if players is None:
        players = len(wanted) if len(wanted) in found.player_counts else found.default_players
    if not isinstance(players, int | np.integer) or players not in found.player_counts:
        least, most = min(found.player_counts), max(found.player_counts)
        raise InputError(f"{found.title} is for {least} to {most} players, not {players!r}.")
    if len(wanted) not in (1, players):
        raise InputError(f"Give one bot for all seats, or one for each of the {players} players, not {len(wanted)}.")
    profiles = tuple(load_profile(found, bot) for bot in wanted) * (players // len(wanted))
    rules = game_rules(found, rules, overrides)
    if not isinstance(fixed_seats, Integral | np.bool_):
        raise InputError(f"fixed_seats is True or False, not {fixed_seats!r}.")
    given = tuple(one_or_more(interventions))
    if not all(isinstance(intervention, Intervention) for intervention in given):
        raise InputError(f"interventions must be a force, ban or grant, or a list of them, not {interventions!r}.")
    setup = Setup(found, int(players), rules, profiles, bool(fixed_seats), given)
    _ = setup.packed_interventions  # a wrong name is refused before anything is played
    return setup


def restore_rules(game: Game, stored: Mapping[str, Any]) -> RuleSet:
    rules = game.schema.model_validate(
        upgraded_rules(stored, lambda: first_edition(game.schema, game.folder).model_dump())
    )
    for problem in rules.problems():
        raise InputError(f"{problem.key}: {problem.message}")
    return rules


def restore_setup(description: Mapping[str, Any], networks: Iterable[Weights] = ()) -> Setup:
    """Without its start. A stored description may have been edited, so it passes the checks that a user's words do."""
    weights = {network.digest: network for network in networks}
    bots = [Profile.model_validate(bot) for bot in description["bots"]]
    return make_setup(
        description["game"],
        players=description["players"],
        bots=[bot.with_weights(weights[bot.network.digest]) if bot.network else bot for bot in bots],
        fixed_seats=description["fixed_seats"],
        rules=restore_rules(get_game(description["game"]), description["rules"]),
        interventions=[Intervention(**intervention) for intervention in description["interventions"]],
    )


@lru_cache(maxsize=8)  # a worker packs the rules once, not for each task
def _unpickled(description: str, state: bytes | None, *networks: Weights) -> Setup:
    setup = restore_setup(values := json.loads(description), networks)
    return replace(setup, start=StartPosition(values["start"], state)) if state else setup
