"""The commands for one game in progress."""

import webbrowser
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

import simcore
from simcore.arguments import MAX_JOBS, whole_number
from simcore.bots import EXPERT
from simcore.cli.flags import GAME, JOBS, JSON, PLAYERS, REPLACE, REQUIRED, RULES, SEED, Flag, split_names, takes
from simcore.cli.printing import print_json, say, say_changes, say_tables, say_written
from simcore.defaults import ADVICE_GAMES, REVIEW_GAMES
from simcore.errors import InputError
from simcore.storage.files import user_path

if TYPE_CHECKING:
    import polars as pl

    from simcore.positions.position import Position
    from simcore.simulation.setup import Setup

SAVES = Path("data/saves")
POSITION = (
    Flag("FILE", "A saved position.", Path, REQUIRED),
    Flag("--bot BOT", f"Who plays the games out; by default {EXPERT}, if there is one."),
    Flag("--rivals A,B,..", "Who plays the other seats; by default a saved game's own, or --bot.", parse=split_names),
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


def _opened(file: Path) -> "Position":
    position = simcore.open_position(file)
    say_changes(position.setup)
    say(position.headline)
    return position


def _caveat(position: "Position", *setups: "Setup") -> str | None:
    from simcore.simulation.setup import caveat_of

    return " ".join(filter(None, [caveat_of(setups), position.card_caveat])) or None


def _with_vp(frame: "pl.DataFrame", *columns: str) -> "pl.DataFrame":
    """Those columns and then the loss in VP, named as a table shows them."""
    names = {"vp_loss": "VP_loss", "vp_low": "VP_loss_low", "vp_high": "VP_loss_high"}
    return frame.select(*columns, *names).rename(names)


@takes(*POSITION, Flag("--games N", "How many games to play on from each choice.", int, ADVICE_GAMES), SEED, JOBS, JSON)
def advise(file: Path, bot: str | None, rivals: list[str] | None, as_json: bool, **given: Any) -> None:
    """Find the best choice in a saved position.

    Every choice is played on from the same redeals of what the mover cannot see.
    """
    from simcore.positions.advice import summary
    from simcore.results.tables import Table

    position = _opened(file)
    position.check_playable()
    lineup = position.lineup(bot, rivals, position.seat)
    advice = position.advise(lineup.setup.bots[0], rivals=lineup.rivals, **given)
    setup = lineup.table(position.seat)
    caveat = _caveat(position, setup)
    if as_json:
        where = {"round": position.round, "seat": position.seat, "decision": position.decision}
        return print_json({**setup.about(given["seed"]), **where, "finding": summary(advice), "advice": advice}, caveat)
    title = f"\n{given['games']:,} games from each choice, played by {lineup.in_words(position.seat)}"
    shown = _with_vp(advice, "label", "win_rate", "low", "high", "score", "loss", "loss_low", "loss_high")
    table = Table(shown.rename({"label": "choice"}), title, ["win_rate", "loss"])
    lines = (f"After {label}, likely: {'; '.join(then)}." for label, then in advice["label", "then"].rows()[:3] if then)
    say_tables(table, summary(advice), "\n".join(lines), caveat)


@takes(
    *POSITION,
    Flag("--second BOT", "Who must confirm each mistake; by default another expert."),
    Flag("--seat N", "Only this seat's decisions.", int),
    Flag("--games N", "How many pairs of games measure each loss.", int, REVIEW_GAMES),
    Flag("--chart FILE", "Draw every seat's win chance, with the mistakes marked: .png, .svg or .pdf."),
    SEED,
    JOBS,
    REPLACE,
    JSON,
)
def review(file: Path, bot: str | None, second: str | None, games: int, as_json: bool, **given: Any) -> None:
    """Find the costliest moves of a saved game.

    Every decision is screened. The ten worst are then measured on fresh games, and graded if two bots confirm them.
    """
    from simcore.positions.findings import summary
    from simcore.results.tables import Table

    chart, position, seat = given["chart"], _opened(file), given["seat"]
    if chart is not None:
        from simcore.plots.files import chart_output, rendered

        chart = chart_output("chart of a review", chart, given["replace"])
    seat = seat if seat is None else whole_number("seat", seat, 1, position.setup.players)
    lineup = position.lineup(bot, given["rivals"], seat)
    other = lineup.second_opinion(second)
    judge, confirmer = lineup.setup.bots[0], other.setup.bots[0]
    how = {"seat": seat, "rivals": lineup.rivals, "seed": given["seed"], "jobs": given["jobs"]}
    losses = simcore.review(position, judge, second=confirmer, games=games, **how)
    files = chart.write(rendered(position.plot_chances(losses, judge, **how), chart.names)) if chart else []
    caveat = _caveat(position, lineup.setup, lineup.table(seat), other.setup)
    if as_json:
        about = {**lineup.table(seat).about(given["seed"]), "second": confirmer.name, "games": games}
        found = {"scores": position.scores, "finding": summary(losses), "losses": losses, "files": files}
        print_json(about | found, caveat)
        return say_written(files)
    graded = losses.drop_nulls("grade").with_row_index("no.", 1)
    shown = _with_vp(graded, "no.", "round", "turn", "seat", "label", "grade", "loss", "low", "high")
    say()
    say_tables(
        Table(shown.rename({"label": "played", "loss": "win_chance_loss"}), percent=["win_chance_loss"]),
        "\n".join(f"{place}. [{asked}] {told}" for place, asked, told in graded["no.", "prompt", "outcome"].rows()),
        summary(losses),
        f"Each move was measured on {games:,} pairs of games: half played by {lineup.in_words(seat)}, and half by "
        f"{other.in_words(seat)}. A move is graded only if both halves show a loss, and the smaller one is given.",
        caveat,
    )
    say_written(files)
