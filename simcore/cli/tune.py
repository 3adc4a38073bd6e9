"""`simcore tune`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.bots import STANDARD
from simcore.cli import options
from simcore.cli.headings import about, announce_rules
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.errors import InputError
from simcore.games import get_game
from simcore.storage.files import write_whole
from simcore.storage.locks import sole_writer

if TYPE_CHECKING:
    import polars as pl


def command(
    game: options.Game,
    start: Annotated[
        str | None, Option(metavar="BOT", help=f"The bot or profile file to begin from; by default {STANDARD}.")
    ] = None,
    bots: Annotated[
        str | None, Option("--bots", metavar="A,B,..", help=f"The field; by default {STANDARD} and each plan.")
    ] = None,
    exploit: Annotated[
        bool, Option("--exploit", help="Face that field alone, without earlier selves joining it.")
    ] = False,
    games: options.Games = 200_000,
    players: options.Players = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[Path, options.written("FILE", "The profile to write.")] = Path("tuned.toml"),
    as_json: options.Json = False,
) -> None:
    """Fit a bot's weights for winning, confirm the gain on new games, and write the profile."""
    import polars as pl

    from simcore.bots.files import load_profile, profile_text
    from simcore.simulation.setup import make_setup
    from simcore.stats.few_games import small_sample_intervals
    from simcore.training.tune import tune

    setup = make_setup(
        game,
        players=players,
        bots=start or get_game(game).heuristic_bot,
        rules=rules,
        overrides=options.parse_overrides(overrides),
    )
    names = options.split_names(bots) if bots else [setup.game.heuristic_bot, *setup.game.plans]
    field = [load_profile(setup.game, name) for name in names]
    if out.suffix != ".toml":
        raise InputError(f"A profile is a .toml file. Try --out {out.name}.toml.")
    announce_rules(game, {"rules": rules, "overrides": options.parse_overrides(overrides)})
    log = out.with_name(f"{out.name}.progress")
    with sole_writer(out, is_file=True):
        if out.exists():
            raise InputError(f"{out} exists already, and is left as it is. Choose another --out.")
        tuned = tune(
            setup,
            start=setup.bots[0],
            games=games,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            field=field,
            grow=not exploit,
            log=log,
        )
        heading = f"Tuned for winning by `simcore tune`: {games:,} games with {setup.players} players from seed {seed}."
        write_whole(out, profile_text(setup.game, tuned.profile, heading))
        log.unlink(missing_ok=True)

    confirmation, caveat = small_sample_intervals(tuned.confirmation, pl.lit(True)), setup.caveat
    if as_json:
        found = {"field": [bot.name for bot in field], "confirmation": confirmation, "files": [out]}
        return print_json({**about(setup, seed), **found}, [caveat])
    print_confirmation(confirmation, ", ".join(bot.name for bot in field))
    say_notes(caveat)
    say(f"Written to {out}. Use it with --bots {out}.")


def print_confirmation(confirmation: "pl.DataFrame", field: str) -> None:
    row = confirmation.row(0, named=True)
    say(f"Win rate against {field}, on {row['games']:,} new games:")
    limits = f"{row['low'] * 100:+.1f} to {row['high'] * 100:+.1f}"
    print_table(
        ["before", "after", "gain in points", "95% interval"],
        [[f"{row['baseline']:.1%}", f"{row['variant']:.1%}", f"{row['difference'] * 100:+.1f}", limits]],
        left=0,
    )
    if row["low"] > 0:
        say("The gain is confirmed.")
    else:
        say("The new profile is worse." if row["high"] < 0 else "No gain is confirmed; more --games may find one.")
