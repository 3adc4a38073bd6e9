"""Train a network by self-play, and confirm the result on games that the training never saw."""

import dataclasses
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from time import monotonic
from typing import Any

from simcore.arguments import MAX_GAMES, checked_seed, whole_number
from simcore.bots import EXPERT
from simcore.bots.files import load_profile
from simcore.bots.network_file import Heading
from simcore.bots.profile import Profile, Skill
from simcore.defaults import DEFAULT_SEED, TRAINING_GAMES
from simcore.errors import InputError, Stopped
from simcore.parallel import Workers, open_workers
from simcore.progress import progress_bar
from simcore.simulation.networks import encoding_for
from simcore.simulation.setup import Bot, Setup, make_setup
from simcore.storage.migrations import WEIGHTS_FORMAT
from simcore.text import printable
from simcore.training.checkpoint import load_checkpoint, request_of, save_checkpoint
from simcore.training.league import League
from simcore.training.learner import Learner
from simcore.training.recipe import along, recipe_of
from simcore.training.self_play import SelfPlay
from simcore.training.strength import FIRST_CONFIRMING_GAME, alone_against, confirm
from simcore.training.trained import FEWEST_GAMES, Trained, refuse_searchers, saved

SAVE_SECONDS = 20.0
CHECKS = 10  # of the strength, along the way
CHECK_SHARE, FEWEST_CHECKED, MOST_CHECKED = 0.05, 20, 1_000  # of the games since the last
IMITATION_SHARE = 0.25  # at most
MOST_MINUTES = 10**6


@dataclass(frozen=True)
class TrainingRun:
    """One training. A `start` without a network is imitated by a new one."""

    setups: Sequence[Setup]
    start: Profile
    games: int | None
    minutes: float | None
    seed: int
    rival: Profile | None = None
    seat: int | None = None
    meets_guests: bool = True

    def request(self) -> str:
        game, setups = self.setups[0].game, [setup.describe() for setup in self.setups]
        bots = [bot and bot.model_dump() for bot in (self.start, self.rival)]
        length = [self.games, self.minutes, self.seed, self.seat, self.meets_guests]
        return request_of(game, setups, bots, length, recipe_of(game).model_dump())

    def share_done(self, training: SelfPlay) -> float:
        return min(1.0, training.games / self.games if self.games else training.seconds / 60 / (self.minutes or 1))

    def bot(self, training: SelfPlay) -> Profile:
        """A network learns without its search, and gets it back."""
        return training.bot().model_copy(update={"skill": self.start.skill} if self.start.network else {})

    def begin(self) -> SelfPlay:
        game, start = self.setups[0].game, self.start
        recipe, encoding = recipe_of(game), encoding_for(self.setups[0])
        known = {name: load_profile(game, name) for name in recipe.guests}
        guests = [known[name] for name, times in recipe.guests.items() for _ in range(times)]
        teachers = [start] if start.plans and not start.network else list(known.values())
        if not start.network:
            start = (
                (start if start.plans else load_profile(game, recipe.consults)) if recipe.consults else Profile(name="")
            )
        heading = Heading(
            format=WEIGHTS_FORMAT,
            game=game.name,
            inputs=list(encoding.inputs),
            heads=list(encoding.heads),
            rules=self.setups[0].rules_digest,
            players=sorted(setup.players for setup in self.setups),
        )
        learner = Learner(encoding, start.network.weights if start.network else None, self.seed)
        bot = start.with_weights(learner.weights(heading)).model_copy(update={"skill": Skill()})
        tables = [dataclasses.replace(setup, fixed_seats=True) for setup in self.setups]
        league = League(tables, recipe, bot, guests, teachers, self.rival, self.seat, self.meets_guests)
        going_on = along(recipe.going_on, min(1, (self.games or 0) / recipe.games))
        return SelfPlay(league, learner, heading, self.seed, going_on if start.network else 1.0)


def _show_strength(run: TrainingRun, training: SelfPlay, games: int, workers: Workers) -> None:
    setup = run.setups[0]
    rival = run.rival or load_profile(setup.game, setup.game.heuristic_bot)
    first_game = FIRST_CONFIRMING_GAME + 2**40  # apart from the games that confirm the result
    seats = alone_against(setup, training.bot(), [rival], games, run.seed, workers, run.seat, first_game)
    rate, score = seats.select("win", "score").mean().row(0)
    found = f"wins {rate:.0%} of {games:,} games against {rival.name}, with {score:.0f} points"
    print(printable(f"After {training.games:,} games it {found}"), file=sys.stderr, flush=True)


def learn(run: TrainingRun, workers: Workers, progress: bool, checkpoint: Path | None) -> SelfPlay:
    training = run.begin()
    request, imitation = run.request(), training.league.recipe.imitation_games if training.learner.is_new else 0
    if arrays := load_checkpoint(checkpoint, request):
        training.restore(arrays)
    done, saved_at, checked_at = run.share_done(training), monotonic(), training.games
    if training.games and progress:
        print(f"Resuming after {training.games:,} games", file=sys.stderr, flush=True)
    training.warm_up(workers)
    try:
        with progress_bar(progress, "Training") as report:
            while done < 1:
                began, most = monotonic(), (run.games or MAX_GAMES) - training.games
                training.step(workers, done, training.games < imitation and done < IMITATION_SHARE, most)
                training.seconds += monotonic() - began
                before, done = done, run.share_done(training)
                report(training.games, run.games or round(training.games / done))
                if checkpoint and (done == 1 or monotonic() - saved_at > SAVE_SECONDS):
                    save_checkpoint(checkpoint, request, training.arrays())
                    saved_at = monotonic()
                checked = min(MOST_CHECKED, int(CHECK_SHARE * (training.games - checked_at)))
                if progress and int(before * CHECKS) < int(done * CHECKS) and checked >= FEWEST_CHECKED:
                    _show_strength(run, training, checked, workers)
                    checked_at = training.games
    except KeyboardInterrupt:
        if not checkpoint:
            raise
        if training.is_whole:
            save_checkpoint(checkpoint, request, training.arrays())
        if not checkpoint.exists():
            raise Stopped("Stopped before any progress was saved. The same command begins anew.") from None
        raise Stopped(
            f"Stopped. The progress is saved in {checkpoint}. Run the same command again to resume."
        ) from None
    return training


def train_and_confirm(
    run: TrainingRun,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
    checkpoint: Path | None = None,
) -> Trained:
    """The gain is confirmed against the rival; or else against the start, or `standard` if that is random."""
    setup, start = run.setups[0], run.start
    if start.network:
        start = start.model_copy(update={"skill": start.skill.model_copy(update={"search_budget": 0})})
    elif not start.plans:
        start = load_profile(setup.game, setup.game.heuristic_bot)
    rival = run.rival or start
    with open_workers(setup.game, jobs, scheduler) as workers:
        training = learn(run, workers, progress, checkpoint)
        if progress:
            print("Confirming on new games", file=sys.stderr, flush=True)
        confirming = min(training.games, TRAINING_GAMES)
        trained = confirm(setup, start, training.bot(), [rival], confirming, run.seed, workers, run.seat)
    trained.profile, trained.games = run.bot(training), training.games
    return trained


def train(
    game: str,
    *,
    out: str | Path,
    start: Bot | None = EXPERT,
    replace: bool = False,
    games: int | None = None,
    minutes: float | None = None,
    players: int | Iterable[int] | None = None,
    rules: str | Path | None = None,
    overrides: Mapping[str, Any] | None = None,
    exploit: Bot | None = None,
    seat: int | None = None,
    seed: int = DEFAULT_SEED,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Trained:
    """Train a network, as `simcore train` does, and write its profile to `out`. The same call resumes the training."""
    usual = make_setup(game, bots="random", rules=rules, overrides=overrides)
    found, recipe = usual.game, recipe_of(usual.game)
    if players is None:
        players = [usual.players] if exploit is not None else found.player_counts
    counts = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else [players]
    tables = {count: make_setup(game, players=count, bots="random", rules=usual.rules) for count in counts or [0]}
    setups = sorted(tables.values(), key=lambda setup: (setup.players != usual.players, setup.players))
    begun = load_profile(found, "random" if start is None or str(start).lower() == "none" else start)
    rival = None if exploit is None else load_profile(found, exploit)
    refuse_searchers([bot for bot in (rival, None if begun.network else begun) if bot])
    if games is not None and minutes is not None:
        raise InputError("Give the length of the training in games or in minutes, not in both.")
    if minutes is None:
        games = whole_number(
            "games",
            (TRAINING_GAMES if begun.network else recipe.games) if games is None else games,
            FEWEST_GAMES,
            MAX_GAMES,
        )
    elif isinstance(minutes, bool) or not isinstance(minutes, Real) or not 0 < minutes <= MOST_MINUTES:
        raise InputError(f"minutes must be a number above 0, up to {MOST_MINUTES:,}, not {minutes!r}.")
    if seat is not None:
        if rival is None:
            raise InputError("A seat is only for a challenger. Add --exploit BOT, or leave out --seat.")
        seat = whole_number("seat", seat, 1, min(setup.players for setup in setups)) - 1
    run = TrainingRun(setups, begun, games, minutes and float(minutes), checked_seed(seed), rival, seat)
    origin = (
        f"from {begun.name if begun.network or begun.plans else 'nothing'}{f' against {rival.name}' if rival else ''}"
    )
    length = f"{{games}} games with {', '.join(map(str, sorted(tables)))} players from seed {run.seed}"

    def work(checkpoint: Path) -> Trained:
        return train_and_confirm(run, jobs=jobs, scheduler=scheduler, progress=progress, checkpoint=checkpoint)

    return saved(found, out, replace, printable(f"Trained {origin} by `simcore train`: {length}."), work)
