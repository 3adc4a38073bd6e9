"""The commands for one game in progress."""

import webbrowser
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import simcore
from simcore.arguments import MAX_JOBS, whole_number
from simcore.bots import EXPERT
from simcore.cli.flags import GAME, JOBS, JSON, PLAYERS, REQUIRED, RULES, SEED, Flag, split_names, takes
from simcore.cli.printing import print_json, say, say_changes, say_tables
from simcore.defaults import ADVICE_GAMES, REVIEW_GAMES
from simcore.errors import InputError
from simcore.storage.files import user_path

if TYPE_CHECKING:
    from simcore.positions.position import Position
    from simcore.simulation.setup import Setup

SAVES = Path("data/saves")
POSITION = (
    Flag("FILE", "A saved position.", Path, REQUIRED),
    Flag("--bot BOT", f"Who plays the games out; by default {EXPERT}, if there is one."),
)


@takes(
    GAME,
    PLAYERS,
    Flag("--seat N", "Your seat; by default one at random.", int),
    Flag("--bots A,B,..", "Your rivals, as names or profiles; by default expert.", parse=split_names),
    *RULES,
    Flag("--seed N", "Deal game 0 of this seed; by default a secret one.", int),
    Flag("--position FILE", "Play on from a saved position.", Path),
    Flag("--saves DIR", f"Where games are saved; by default {SAVES}/GAME.", Path),
    Flag("--port N", "The port on 127.0.0.1; by default any free one.", int, 0),
    Flag("--browser/--no-browser", "Open the page in your browser.", bool, True, name="browser"),
    JOBS,
)
def play(game: str, seat: int | None, seed: int | None, position: Path | None, jobs: int | None, **given: Any) -> None:
    """Play the bots in your browser, with hints and a review.

    The page lets you choose the players, your seat, the rivals and the rules; these flags only preselect them.
    """
    from simcore.parallel import interruptible
    from simcore.simulation.setup import make_setup
    from simcore.web.lobby import Lobby
    from simcore.web.saves import Saves, open_match
    from simcore.web.server import serve
    from simcore.web.site import Site

    table = {name: given[name] for name in ("players", "rules", "overrides")}
    if position and (any(table.values()) or seed is not None):
        raise InputError("A saved position has its own players, rules and seed. Leave those flags out.")
    setup = make_setup(game, bots="random", **table)
    say_changes(setup)
    seat = seat if seat is None or position else whole_number("--seat", seat, 1, setup.players)
    jobs = jobs if jobs is None else whole_number("--jobs", jobs, 1, MAX_JOBS)
    lobby = Lobby(setup, given["bots"] or (), seat, seed)
    match = interruptible(open_match, position, lobby, seat) if position else None
    rivals = (match.position.setup if match else setup).players - 1
    if len(lobby.preselected) not in (1, rivals):
        raise InputError(f"Give one bot for all rivals, or one for each of the {rivals}.")
    site = Site(lobby, Saves(user_path(given["saves"] or SAVES / game)), jobs)
    if match:
        say_changes(match.position.setup)
        site.open(match)
    else:
        interruptible(lobby.start, {})  # whatever must be compiled or refused is so now, and not at the first click

    def announce(address: str) -> None:
        say(f"{setup.game.title} is at {address}\nGames are saved in {site.saves.folder}. Stop with Ctrl-C.")
        if given["browser"]:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(site, given["port"], announce)


def _opened(file: Path, bot: str | None) -> tuple["Position", "Setup", str | None]:
    """A saved position, the table of the bot that plays it on, and what must be said beside their figures."""
    from simcore.positions.playouts import seated

    position = simcore.open_position(file)
    setup = seated(position.setup, bot)
    say_changes(setup)
    say(position.headline)
    return position, setup, " ".join(filter(None, [setup.caveat, position.card_caveat])) or None


@takes(*POSITION, Flag("--games N", "How many games to play on from each choice.", int, ADVICE_GAMES), SEED, JOBS, JSON)
def advise(file: Path, bot: str | None, games: int, seed: int, jobs: int | None, as_json: bool) -> None:
    """Find the best choice in a saved position.

    Every choice is played on from the same redeals of what the mover cannot see.
    """
    from simcore.positions.advice import summary
    from simcore.results.tables import Table

    position, setup, caveat = _opened(file, bot)
    advice = position.advise(setup.bots[0], games, seed, jobs=jobs)
    if as_json:
        where = {"round": position.round, "seat": position.seat, "decision": position.decision}
        return print_json({**setup.about(seed), **where, "finding": summary(advice), "advice": advice}, caveat)
    title = f"\n{games:,} games from each choice, played by {setup.bots[0].name}"
    table = Table(
        advice.drop("choice", "close", "games", "then").rename({"label": "choice"}), title, ["win_rate", "loss"]
    )
    lines = (f"After {label}, likely: {'; '.join(then)}." for label, then in advice["label", "then"].rows()[:3] if then)
    say_tables(table, summary(advice), "\n".join(lines), caveat)


@takes(
    *POSITION,
    Flag("--seat N", "Only this seat's decisions.", int),
    Flag("--games N", "How many pairs of games measure each loss.", int, REVIEW_GAMES),
    SEED,
    JOBS,
    JSON,
)
def review(file: Path, bot: str | None, games: int, seed: int, as_json: bool, **given: Any) -> None:
    """Find the costliest moves of a saved game.

    Every decision is screened, and the ten worst are then measured on fresh games.
    """
    from simcore.results.tables import Table

    position, setup, caveat = _opened(file, bot)
    losses = simcore.review(position, setup.bots[0], games=games, seed=seed, **given)
    if as_json:
        return print_json({**setup.about(seed), "games": games, "scores": position.scores, "losses": losses}, caveat)
    shown = losses.select("round", "turn", "seat", "label", "best_label", "loss", "low", "high", "win_chance")
    title = f"\nEach loss is from {games:,} pairs of games played by {setup.bots[0].name}"
    say_tables(
        Table(shown.rename({"label": "played", "best_label": "best"}), title, ["loss", "win_chance"]),
        f"Clear losses, whose interval lies above 0: {(losses['low'] > 0).sum()}. The others may be noise.",
        "A loss holds with this bot playing on. Before you quote one, review with another --bot too.",
        caveat,
    )
