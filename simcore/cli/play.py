from pathlib import Path
from threading import Thread
from typing import Annotated

from typer import Option

from simcore.cli import options
from simcore.cli.headings import say_changes
from simcore.cli.printing import say

SAVES = Path("data/saves")


def command(
    game: options.Game,
    players: options.Players = None,
    seat: Annotated[int | None, Option(metavar="N", help="Your seat; by default one at random.")] = None,
    bots: Annotated[
        str | None, Option(metavar="A,B,..", help="Your rivals, as names or profiles; by default expert.")
    ] = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: Annotated[int | None, Option(metavar="N", help="Deal game 0 of this seed; by default a secret one.")] = None,
    position: Annotated[Path | None, Option(metavar="FILE", help="Play on from a saved position.")] = None,
    saves: Annotated[Path | None, options.written("DIR", f"Where games are saved; by default {SAVES}/GAME.")] = None,
    port: Annotated[int, Option(metavar="N", help="The port on 127.0.0.1; by default any free one.")] = 0,
    browser: Annotated[bool, Option(help="Open the page in your browser.")] = True,
    jobs: options.Jobs = None,
) -> None:
    """Play the bots in your browser, with hints and a review.

    The page lets you choose the players, your seat, the rivals and the rules; these flags only preselect them.
    """
    import webbrowser

    from simcore.arguments import whole_number
    from simcore.errors import InputError
    from simcore.parallel import interruptible
    from simcore.simulation.setup import make_setup
    from simcore.storage.files import user_path
    from simcore.web.lobby import Lobby
    from simcore.web.saves import Saves, open_match
    from simcore.web.server import serve
    from simcore.web.site import Site

    if position and (players or rules or overrides or seed is not None):
        raise InputError("A saved position has its own players, rules and seed. Leave those flags out.")
    setup = make_setup(game, players=players, bots="random", rules=rules, overrides=options.parse_overrides(overrides))
    say_changes(setup)
    seat = seat if seat is None or position else whole_number("--seat", seat, 1, setup.players)
    jobs = jobs if jobs is None else whole_number("--jobs", jobs, 1, 4096)
    lobby = Lobby(setup, options.split_names(bots) if bots is not None else (), seat, seed)
    match = interruptible(open_match, position, lobby, seat) if position else None
    rivals = (match.position.setup if match else setup).players - 1
    if len(lobby.preselected) not in (1, rivals):
        raise InputError(f"Give one bot for all rivals, or one for each of the {rivals}.")
    site = Site(lobby, Saves(user_path(saves or SAVES / game)), jobs)
    if match:
        say_changes(match.position.setup)
        site.open(match)
    else:
        interruptible(lobby.start, {})  # whatever must be compiled or refused is so now, and not at the first click

    def announce(address: str) -> None:
        say(f"{setup.game.title} is at {address}\nGames are saved in {site.saves.folder}. Stop with Ctrl-C.")
        if browser:
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(site, port, announce)
