"""A notebook's side of an article: its parameters, the games that it plays, and what it says."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simcore.arguments import whole_number
from simcore.bots import EXPERT, EXPERTS, STANDARDS
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.config.origins import assumed_keys
from simcore.defaults import DEFAULT_SEED
from simcore.experiments.compare import compare
from simcore.experiments.compare.result import Comparison
from simcore.experiments.worth import worth
from simcore.experiments.worth.result import Worth
from simcore.games import SHIPPED
from simcore.reporting import markup
from simcore.reporting.catalog import ENOUGH_GAMES, FULL_SIZE
from simcore.reporting.page import Block, Page
from simcore.reporting.parameters import FEWEST_GAMES, Parameters
from simcore.results.wording import listed
from simcore.runs.run import Run
from simcore.runs.runner import simulate
from simcore.simulation.setup import Bot, game_rules, make_setup
from simcore.training import trained
from simcore.training.adapt import adapt

Overrides = Mapping[str, Any] | None
TRAINING_SHARE = 0.75  # of `games`


class Article(Page):
    """Made from a notebook's parameters. Rules or a bot that only the other shipped game knows are left to that."""

    def __init__(
        self,
        game: str,
        *,
        rules: str | Path | None = None,
        overrides: Overrides = None,
        players: int | None = None,
        bots: str = EXPERT,
        games: int = FULL_SIZE,
        seed: int = DEFAULT_SEED,
        jobs: int | None = None,
    ) -> None:
        asked = Parameters(str(rules) if rules else None, overrides or {}, players, bots, games, seed, jobs)
        setups = asked.setups if game in SHIPPED else {}
        setup = setups.get(game) or make_setup(game, players=players, bots=bots, rules=rules, overrides=overrides)
        enough = games >= ENOUGH_GAMES
        super().__init__(in_appendix=False, enough=enough)
        self.appendix = Page(in_appendix=True, enough=enough)
        self._game, self.title, self.player_counts = setup.game, setup.game.title, list(setup.game.player_counts)
        self.rules, self.players, self.rounds = setup.rules, setup.players, setup.rounds
        self.games, self.learns = int(games), setup.bots[0].network is not None
        self.bot = name if (name := setup.bots[0].name) in (*EXPERTS, *STANDARDS) else bots
        family = next((names for names in (EXPERTS, STANDARDS) if self.bot in names and setups), ())
        self.peers = list(dict.fromkeys([self.bot, *family]))
        self.panel = list(dict.fromkeys([*self.peers, setup.game.heuristic_bot]))
        self.who = "the experts" if family == EXPERTS else listed(Path(bot).stem for bot in self.peers)
        self.settings: dict[str, Any] = {"game": game, "rules": self.rules, "players": self.players}
        self.settings |= {"bots": self.bot, "seed": seed, "jobs": jobs}
        facts = {
            "game": self.title,
            "name": game,
            "players": self.players,
            "bot": setup.bots[0].name,
            "changes": setup.rule_changes,
            "caveat": setup.game.caveat(setup.rules),
            "assumed": list(dict.fromkeys(key.partition(".")[0] for key in assumed_keys(setup.rules))),
            "enough": bool(enough),
        }
        doubt = f"Below {ENOUGH_GAMES:,} games, nothing that follows is a finding." * (not enough)
        Block("setup", facts=facts).show(doubt, doubt)

    def advice(self, lead: str, reason: str = "", *, headline: bool = False) -> None:
        """Begin a section. `lead` is its heading; with the `reason`, it is also in the list that opens the article."""
        heading = f"## {markup.escape(lead)}"
        facts = {"lead": lead, "reason": reason, "headline": headline, "game": self.title}
        Block("advice", heading, facts=facts).show(f"{lead}. {reason}", f"{heading}\n\n{markup.escape(reason)}")

    def agreement(self, holds: Mapping[str, bool | None]) -> str:
        """A clause that says which of the `peers` find a thing true. None is for one whose games leave it open."""
        asked = {Path(bot).stem: holds[bot] for bot in self.peers if bot in holds}
        unsure = [bot for bot, found in asked.items() if found is None]
        against = [bot for bot, found in asked.items() if found is not None and not found]
        kind = "expert" if self.bot in EXPERTS else "bot"
        if len(asked) < 2:
            return f"no other {kind} was asked"
        if len(unsure) == len(asked):
            return f"no one {kind}'s games show it alone"
        doubts = [f"{listed(against)} disagree{'s' * (len(against) == 1)}"] * bool(against)
        doubts += [f"that is not clear with {listed(unsure, 'or')}"] * bool(unsure)
        return ", and ".join(doubts) or f"{'both' if len(asked) == 2 else 'all three'} {kind}s agree"

    def _arguments(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        arguments = {**self.settings, "games": self.games, **changes}
        return {**arguments, "games": max(FEWEST_GAMES, arguments["games"])}

    def _count(self, played: object, games: int, bots: list[str]) -> None:
        """For the method. Articles that play the same games give the same key."""
        key = hashlib.sha256(json.dumps(played, sort_keys=True, default=repr).encode()).hexdigest()[:12]
        Block("games", facts={"key": key, "games": games, "bots": bots}).show()

    def _count_run(self, run: Run) -> None:
        self._count([run.description.setup, run.seed], run.game_count, [bot["name"] for bot in run.description.bots])

    def simulate(self, **changes: Any) -> Run:
        """`simcore.simulate` with the article's parameters. `overrides` go on top of its rules."""
        run = simulate(**self._arguments(changes))
        self._count_run(run)
        return run

    def compare(self, *, retrained: bool = False, **changes: Any) -> Comparison:
        """`simcore.compare`, with the article's rules in both arms. `retrained` first lets the bot learn each arm."""
        arguments = self._arguments({"rules": None, "shared_rules": self.rules, **changes})
        for arm in ("baseline_", "") if retrained and self.learns else ():
            rules = {**(arguments.get("shared_overrides") or {}), **(arguments.get(f"{arm}overrides") or {})}
            bot = self.retrained(rules, bots=arguments["bots"], players=arguments["players"])
            arguments[f"{arm}bot"] = dict.fromkeys(range(1, arguments["players"] + 1), bot)
        comparison = compare(**arguments)
        self._count_run(comparison.baseline)
        self._count_run(comparison.variant)
        return comparison

    def worth(self, **changes: Any) -> Worth:
        """`simcore.worth` with the article's parameters."""
        arguments = self._arguments(changes)
        result = worth(**arguments)
        bots = [Path(getattr(bot := arguments["bots"], "name", str(bot))).stem]
        self._count({**arguments, "games": None, "jobs": None}, result.games, bots)
        return result

    def retrained(
        self,
        overrides: Overrides = None,
        *,
        bots: Bot | None = None,
        players: int | None = None,
        games: int | None = None,
        exploit: Bot | None = None,
        seat: int | None = None,
    ) -> Profile:
        """The article's bot, trained on under its rules and `overrides`. A heuristic bot comes back as it is."""
        rules = game_rules(self._game, self.rules, overrides or None)
        setup = make_setup(self._game.name, players=players or self.players, bots=bots or self.bot, rules=rules)
        if not setup.bots[0].network:
            return setup.bots[0]
        games = max(trained.FEWEST_GAMES, round(TRAINING_SHARE * self.games) if games is None else games)
        Block("training", facts={"games": games}).show()
        rival = None if exploit is None else load_profile(setup.game, exploit)
        place = None if seat is None else whole_number("seat", seat, 1, setup.players) - 1
        how = {name: self.settings[name] for name in ("seed", "jobs")}
        bot = adapt(setup, setup.bots[0], games=games, rival=rival, seat=place, **how)
        return bot.model_copy(update={"name": "challenger" if rival else f"retrained {bot.name}"})
