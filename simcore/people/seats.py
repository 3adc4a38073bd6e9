"""From a sheet's entries to the `seats` table, with every game checked."""

import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from statistics import mode
from typing import Any

import polars as pl

from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import Spec, folded
from simcore.config.typed import InvalidValue, typed
from simcore.games.game import Game
from simcore.kernel.protocol import Flag
from simcore.kernel.records import cells
from simcore.people.sheet import Entry, read_entries
from simcore.simulation.labels import column_groups
from simcore.simulation.setup import Setup

COUNT: Spec = {"type": "integer", "minimum": -100_000, "maximum": 100_000}
TEXT: Spec = {"type": "string", "maxLength": 200}
Row = dict[str, Any]


def column_specs(setup: Setup) -> dict[str, Spec]:
    """What a sheet may hold: the columns of `seats` that people can fill in, and who played."""
    game, groups = setup.game, column_groups(setup)
    most = {"type": "integer", "minimum": 1, "maximum": max(game.player_counts)}
    specs = {"game": TEXT, "seat": most, "score": COUNT, "win": TEXT, "winner": TEXT, "player": TEXT, "players": most}
    ids = {**setup.vocabulary.columns, "plan": game.plans}
    for name, notes in [*cells(game.seat_row), ("plan", ())]:
        if name in groups:
            labels = {setup.vocabulary.label(groups[name], key): key for key in ids[groups[name]]}
            specs[name] = {"type": "string", "enum": [*ids[groups[name]], *labels], "ids": labels}
        elif name:
            specs[name] = {"type": "boolean"} if Flag() in notes else COUNT
    return specs


def _row(entry: Entry, specs: Mapping[str, Spec], mistakes: Mistakes) -> Row:
    row: Row = {}
    for name, cell in {"seat": "", "score": "", **entry.cells}.items():
        try:
            if name == "win":  # any share of a win counts, as does a cross
                row[name] = bool(re.fullmatch(r"(?i)x|won|win|0?[.,]\d*[1-9]\d*", cell)) or typed(
                    cell, {"type": "boolean"}
                )
            else:
                row[name] = specs[name].get("ids", {}).get(value := typed(cell, specs[name]), value)
        except InvalidValue as invalid:
            mistakes.add(entry.at(name), str(invalid))
    return row


def _winners(game: Game, rows: list[Row]) -> list[Row]:
    """Raises ValueError with what is wrong with the game."""
    seats, stated = [row["seat"] for row in rows], [row["players"] for row in rows if "players" in row]
    players = max(*seats, *stated, min(game.player_counts))
    for seat in range(1, players + 1):
        if seats.count(seat) != 1:
            raise ValueError(f"has seat {seat} twice." if seat in seats else f"lacks seat {seat}.")
    if stated and min(stated) < players:
        raise ValueError(f"has {players} seats, but is said to have {min(stated)} players.")
    names = [folded(row["player"]) for row in rows if "player" in row]
    if len(set(names)) < len(names):
        raise ValueError("has one player in two seats. Give two people of one name different names.")
    level = [row for row in rows if row["score"] == max(each["score"] for each in rows)]
    for name in {part.strip() for row in rows for part in re.split("[,;&/+]", row.pop("winner", ""))} - {""}:
        meant = [
            row for row in rows if folded(name).removeprefix("seat_") in (str(row["seat"]), folded(row.get("player")))
        ]
        if not meant and (names or len(level) > 1):
            raise ValueError(f"names the winner {quoted(name)}, who is in none of its seats.")
        for row in meant:
            row["win"] = True
    if named := [row for row in rows if row.get("win")]:
        if not all(row in level for row in named):
            raise ValueError("names a winner who has not the highest score.")
        return named
    if any("win" in row for row in rows):
        raise ValueError("has a winner filled in, but none of its seats is that winner.")
    if len(level) > 1 and (column := game.tie_break_column):
        if not all(column in row for row in level):
            raise ValueError(f"is a tie, which {game.title} decides by {column}. Add a column win or {column}.")
        return [row for row in level if row[column] == max(each[column] for each in level)]
    return level


def read_seats(setup: Setup, path: Path, sheet: str | None) -> pl.DataFrame:
    specs, mistakes = column_specs(setup), Mistakes()
    games: dict[str, list[tuple[Place, Row]]] = {}
    for entry in read_entries(path, sheet, specs, mistakes):
        games.setdefault(folded(entry.cells["game"]), []).append((entry.place, _row(entry, specs, mistakes)))
    if not games:
        mistakes.add(Place(str(path)), "has no games below its header.")
    mistakes.refuse()
    seats, spellings = [], dict[str, str]()
    for number, entries in enumerate(games.values()):
        rows = [row for _, row in entries]
        try:
            winners = _winners(setup.game, rows)
        except ValueError as error:
            mistakes.add(entries[-1][0], f"the game {quoted(rows[0]['game'])} {error}")
            continue
        for row in rows:
            ahead = sum(other["score"] > row["score"] or (other in winners and row not in winners) for other in rows)
            result = {"players": len(rows), "rank": 1 + ahead, "win": (row in winners) / len(winners)}
            player = {"player": spellings.setdefault(folded(row["player"]), row["player"])} if "player" in row else {}
            seats.append({**row, **player, **result, "game": number, "game_name": row["game"]})
    mistakes.refuse()
    usual = mode(map(len, games.values()))
    if smaller := [rows[-1][0].row for rows in games.values() if len(rows) < usual and "players" not in rows[0][1]]:
        warnings.warn(
            f"{path}: the games that end in row {', '.join(map(str, smaller[:10]))}{' ..' * (len(smaller) > 10)} have "
            f"fewer than {usual} seats, and are kept apart. If no seat is missing there, a column players says so.",
            stacklevel=3,
        )
    first = ["game", "game_name", "players", "seat", "score", "rank", "win"]
    return pl.DataFrame(seats, infer_schema_length=None).select(*first, pl.exclude(first)).sort("game", "seat")
