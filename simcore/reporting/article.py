"""A notebook's side of an article: its parameters, the games that it plays, and what it says."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from simcore.arguments import whole_number
from simcore.bots import EXPERT, EXPERTS, STANDARDS
from simcore.bots.files import load_profile
from simcore.bots.profile import Profile
from simcore.experiments.compare import compare
from simcore.experiments.compare.result import Comparison
from simcore.experiments.worth import worth
from simcore.experiments.worth.result import Worth
from simcore.games import SHIPPED
from simcore.lookup import readings
from simcore.reporting import markup
from simcore.reporting.catalog import ENOUGH_GAMES, FEWEST_GAMES
from simcore.reporting.claims import PLAIN_RESULT, Check, exceptions, is_supported, merged, sureness
from simcore.reporting.page import Block, Page
from simcore.reporting.parameters import Parameters
from simcore.reporting.skills import CLUB, LADDER, MASTER, club_table
from simcore.results.footer import played
from simcore.results.result import Result
from simcore.results.wording import listed
from simcore.runs.run import Run
from simcore.runs.runner import simulate
from simcore.simulation.setup import Bot, make_setup
from simcore.text import as_sentence
from simcore.training import trained
from simcore.training.adapt import adapt

Source = TypeVar("Source")
TRAINING_SHARE = 0.75  # of `games`
MASTER_COST = 10  # `master` plays one game for so many of another bot's


def _counted(source: Source) -> Source:
    """The method and the caveat are those of the games that were played."""
    Block("games", facts={"played": played(source)}).show()
    return source


class Article(Page):
    """Made from a notebook's parameters: `rules`, `overrides`, `players`, `bots`, `games`, `seed` and `jobs`."""

    def __init__(self, game: str, **parameters: Any) -> None:
        asked = Parameters(**parameters)
        setup = asked.setup(game)
        enough = asked.games >= ENOUGH_GAMES
        super().__init__(in_appendix=False, enough=enough)
        self.appendix = Page(in_appendix=True, enough=enough)
        self.title, self.player_counts = setup.game.title, list(setup.game.player_counts)
        self.rules, self.players, self.rounds = setup.rules, setup.players, setup.rounds
        self.games, self.learns = asked.games, setup.bots[0].network is not None
        self.bot = name if (name := setup.bots[0].name) in (*EXPERTS, *STANDARDS) else str(asked.bots or name)
        family = next((names for names in (EXPERTS, STANDARDS) if self.bot in names and game in SHIPPED), ())
        self.peers = list(dict.fromkeys([self.bot, *family]))
        self.panel = list(dict.fromkeys([*self.peers, setup.game.heuristic_bot]))
        self.skills = list(LADDER if family == EXPERTS and self.bot == EXPERT else self.panel)
        self.strong = [bot for bot in self.skills if bot in (*self.peers, MASTER)]
        self.fair, self._game = 1 / self.players, setup.game
        self._latest: Result | None = None
        self.who = "the experts" if family == EXPERTS else listed(Path(bot).stem for bot in self.peers)
        self.settings: dict[str, Any] = {"game": game, "rules": self.rules, "players": self.players}
        self.settings |= {"bots": self.bot, "seed": asked.seed, "jobs": asked.jobs}
        doubt = f"Below {ENOUGH_GAMES:,} games, nothing that follows is a finding." * (not enough)
        Block("setup", facts={"setup": setup, "enough": enough}).show(doubt, doubt)

    def advice(self, lead: str, reason: str = "", *, headline: bool = False) -> None:
        """Begin a section. `lead` is its heading; with the `reason`, it is also in the list that opens the article."""
        self._advise(lead, reason, headline)

    def _advise(self, lead: str, reason: str, headline: bool, doubts: str = "", sure: str = "") -> None:
        self._begin_section(lead)
        heading = f"## {markup.escape(lead)}"
        lead = as_sentence(lead)
        facts = {"lead": lead, "text": f"{lead} {reason}".strip(), "headline": bool(headline), "game": self.title}
        facts |= {"exceptions": doubts, "sureness": sure}
        told = f"{reason} {doubts}".strip()
        Block("advice", heading, facts=facts).show(f"{lead} {told}", f"{heading}\n\n{markup.escape(told)}")

    def claim(
        self,
        text: str,
        holds: Check | Sequence[Check],
        result: Result | None = None,
        *,
        reason: str = "",
        headline: bool = False,
    ) -> str:
        """`advice` that was written for the default rules, with its check. Returns the finding that stands.

        If not, the `summary` of the `result` takes its place: by default that of the last `worth` or `compare`.
        """
        passes, by_bot = merged(holds)
        asked = dict.fromkeys(self.skills if headline and by_bot else ()) | (by_bot or {})
        if self._enough and passes and (by_bot is None or is_supported(asked, self.peers, self.strong)):
            named = {bot if bot in LADDER else Path(bot).stem: found for bot, found in asked.items()}
            self._advise(text, reason, headline, exceptions(named), sureness(named or {self.bot: True}))
            return text
        self._withdraw(text)
        result = self._latest if result is None else result
        if summary := result.summary if result is not None and result.table.height else "":
            self._advise(summary, "", headline, sure=PLAIN_RESULT)
        self._begin_section(stands=False)
        return summary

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
        return {**self.settings, **changes, "games": max(FEWEST_GAMES, changes.get("games", self.games))}

    def _training(self, games: int | None = None) -> int:
        games = max(trained.FEWEST_GAMES, round(TRAINING_SHARE * self.games) if games is None else games)
        Block("training", facts={"games": games}).show()
        return games

    def simulate(self, **changes: Any) -> Run:
        """`simcore.simulate` with the article's parameters. `overrides` go on top of its rules."""
        return _counted(simulate(**self._arguments(changes)))

    def compare(self, *, retrained: bool = False, **changes: Any) -> Comparison:
        """`simcore.compare`, with the article's rules in both arms. `retrained` is `retune`, for a bot that learns."""
        arguments = self._arguments({"rules": None, "shared_rules": self.rules, **changes})
        if retrained and make_setup(arguments["game"], bots=arguments["bots"]).networks:
            arguments |= {"retune": True, "retune_games": self._training(arguments.get("retune_games"))}
        self._latest = found = _counted(compare(**arguments))
        return found

    def worth(self, **changes: Any) -> Worth:
        """`simcore.worth` with the article's parameters."""
        self._latest = found = _counted(worth(**self._arguments(changes)))
        return found

    def at_each_skill(self, play: Callable[..., Source], **changes: Any) -> dict[str, Source]:
        """`simulate`, `worth` or `compare` at each table of `skills`. `master` is slow, so it plays fewer games."""
        games, club = changes.get("games", self.games), changes.get("players", self.players)
        tables: dict[str, dict[str, Any]] = {bot: {"bots": bot} for bot in self.skills}
        if CLUB in tables:
            Block("ladder").show()
            tables |= {
                CLUB: {"bots": club_table(self._game, club)},
                MASTER: {"bots": MASTER, "games": games // MASTER_COST},
            }
        return {bot: play(**changes | table) for bot, table in tables.items()}

    def under_each_reading(self, play: Callable[..., Source], **changes: Any) -> dict[str, Source]:
        """`simulate` or `worth` with the values as assumed, and then under each other plausible reading of them."""
        usual = play(**changes)
        others = {guess: play(**changes, overrides=other) for guess, other in readings(usual).items()}
        return {"the values are as assumed": usual} | others

    def retrained(
        self,
        overrides: Mapping[str, Any] | None = None,
        *,
        bots: Bot | None = None,
        players: int | None = None,
        games: int | None = None,
        exploit: Bot | None = None,
        seat: int | None = None,
    ) -> Profile:
        """The article's bot, fine-tuned under its rules and `overrides`. A heuristic bot comes back as it is."""
        table: dict[str, Any] = {"players": players or self.players, "bots": bots or self.bot}
        setup = make_setup(self.settings["game"], rules=self.rules, overrides=overrides, **table)
        if not setup.bots[0].network:
            return setup.bots[0]
        rival = None if exploit is None else load_profile(setup.game, exploit)
        place = None if seat is None else whole_number("seat", seat, 1, setup.players) - 1
        how = {name: self.settings[name] for name in ("seed", "jobs")}
        bot = adapt(setup, setup.bots[0], games=self._training(games), rival=rival, seat=place, **how)
        return bot.model_copy(update={"name": "challenger" if rival else f"fine-tuned {bot.name}"})
