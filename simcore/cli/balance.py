import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from simcore.cli import options, ranges
from simcore.cli.headings import about, announce_rules, bot_list
from simcore.cli.printing import print_json, print_table, say, say_notes
from simcore.errors import InputError
from simcore.storage.files import write_whole

if TYPE_CHECKING:
    from simcore.experiments.balance import Balance


def command(
    game: options.Game,
    vary: ranges.Vary = None,
    margin: Annotated[
        float, Option(metavar="P", help="How far from its fair share a seat may be: 0.01 is one point of win rate.")
    ] = 0.01,
    games: Annotated[
        int | None, Option(metavar="N", help="The games that confirm a change; by default enough for the margin.")
    ] = None,
    trials: Annotated[
        int | None, Option(metavar="N", help="How many settings to try, each on an eighth of those games.")
    ] = None,
    players: options.Players = None,
    bots: options.Bots = None,
    rules: options.Rules = None,
    overrides: options.Overrides = None,
    seed: options.Seed = options.SEED,
    retune: ranges.Retune = False,
    retune_games: ranges.RetuneGames = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: Annotated[Path, options.written("FILE", "The rules file to write.")] = Path("balanced.toml"),
    as_json: options.Json = False,
) -> None:
    """Search for the smallest change that makes the seats fair, confirm it on new seeds, and write it as rules."""
    from simcore.config.export import changes_text
    from simcore.experiments.balance import balance

    _check_file(out)
    asked = options.shared(locals())
    announce_rules(game, asked)
    wanted = ranges.parse_ranges(vary)
    found = balance(game, wanted, margin=margin, trials=trials, **asked, **ranges.retuning(retune, retune_games))
    setup = found.setup
    table = f"{setup.players} players, {bot_list(setup)} bots{' retuned' if 'tuning' in found.after.columns else ''}"
    if found.found:
        description = f"Every seat's win rate is {1 / setup.players:.1%} ± {margin:.1%}: {table}"
        text = changes_text(setup.rules, setup.game.folder, description)
        _check_file(out)
        write_whole(out, f"{_seal(text)}\n{text}")
    if as_json:
        fields = ("found", "changes", "margin", "games", "before", "after", "trials")
        result = {name: getattr(found, name) for name in fields}
        print_json({**about(setup, seed), **result, "files": [out] * found.found}, [found.caveat])
    else:
        say(f"{setup.game.title}, {table}: {found.trials.height} trials, {found.games:,} games in all.\n")
        _summarise(found)
        say_notes(found.caveat)
    wrote = f"Wrote {out}. Play it with: simcore run {game} --players {setup.players} --rules {out}"
    say(wrote if found.found else "No rules file was written.")


def _seal(text: str) -> str:
    return f"# Written by simcore balance ({zlib.crc32(text.encode()):08x}). Once edited, it is never written over."


def _check_file(out: Path) -> None:
    if any(path.is_file() for path in out.parents):
        raise InputError(f"{out} lies inside a file. Choose another --out.")
    first, _, rest = out.read_text("utf-8", errors="replace").partition("\n") if out.is_file() else ("", "", "")
    if out.exists() and first != _seal(rest):
        raise InputError(f"{out} already exists, and is left as it is. Give --out the name of a new file.")


def _summarise(found: "Balance") -> None:
    from simcore.experiments.sweep import shown

    within = f"within {found.margin * 100:g} point{'s' * (found.margin != 0.01)} of {1 / found.setup.players:.1%}"
    if found.found and not found.changes:
        say(f"No change is needed: every seat's win rate is already {within}.")
    elif found.found:
        say(f"This is the smallest change found that brings every seat's win rate {within}:")
    else:
        closest = "This came closest:" if found.changes else "The unchanged rules came closest."
        say(f"No change was found that brings every seat's win rate {within}. {closest}")
    for lever in found.levers:
        if lever.key in found.changes:
            say(f"  {lever.key} = {shown(found.changes[lever.key])} (was {shown(lever.current)})")
    keys = [key for key in ("tuning", "seat") if key in found.after.columns]
    rows = [
        [
            *(after[key] for key in keys),
            *(f"{row['win_rate']:.1%} ({row['low']:.1%} to {row['high']:.1%})" for row in (before, after)),
            {"matters": "not fair"}.get(after["verdict"], after["verdict"]),
        ]
        for before, after in zip(found.before.iter_rows(named=True), found.after.iter_rows(named=True), strict=True)
    ]
    say()
    print_table([*keys, "before", f"after, on {found.after['games'][0]:,} new games", "verdict"], rows, len(keys))
    say("\nThe intervals are 95% for all seats at once.")
    if not found.found:
        undecided = "matters" not in found.after["verdict"]
        say("More --games might confirm it." if undecided else "Widen the ranges, or let other values move.")
