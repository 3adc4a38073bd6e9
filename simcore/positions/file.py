"""A saved position: a short text that people read and edit."""

import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

from simcore.arguments import MAX_SEED
from simcore.config.export import assignments, toml_value
from simcore.config.mistakes import Mistakes, Place
from simcore.config.origins import assumed_keys
from simcore.config.schema import RuleSet
from simcore.config.sections import all_values
from simcore.config.shape import Spec, folded, shape_of, specs_of
from simcore.config.toml_file import Document, check_heading, parse_toml
from simcore.defaults import DEFAULT_SEED
from simcore.errors import InputError
from simcore.games import GAMES, get_game
from simcore.positions.stepping import Locate, Node
from simcore.positions.transcript import Grant, Redeal, Transcript
from simcore.simulation.setup import Setup, game_rules, make_setup
from simcore.storage.migrations import EDITION, POSITION_FORMAT

# Comments, so that a position typed by hand needs neither.
OPENING, ENDING = "# A simcore position. It is whole if its closing line is there.", "# End of the position."
COUNT: Spec = {"type": "integer", "minimum": 0, "maximum": MAX_SEED}
SPECS: dict[str, Spec] = {
    "description": {"default": None},
    "players": {"type": "integer", "minimum": 1, "maximum": 99, "default": None},
    "rules_version": {**COUNT, "default": None},
    "edition": {"type": "integer", "minimum": EDITION, "maximum": EDITION, "default": None},
    "seed": {**COUNT, "default": None},
    "number": {**COUNT, "default": 0},
    "by_hand": {"type": "boolean", "default": False},
    "moves": {"type": "array", "items": {"type": "string"}, "default": []},
    "events": {"type": "array", "items": {}, "default": []},
    "rules": {"default": None},
    "deal": {"default": {}},
    "boards": {"default": {}},
}


def _inline(values: Mapping[str, Any]) -> str:
    return f"{{ {', '.join(assignments(values))} }}"


def _rule_lines(usual: RuleSet, rules: RuleSet) -> Iterator[str]:
    """The overrides that make these rules of the usual ones, display names included.

    To state an assumed value again, unchanged, confirms it.
    """
    confirmed = set(assumed_keys(usual)) - set(assumed_keys(rules))
    shape, old, new = shape_of(type(rules)), usual.model_dump(mode="json"), rules.model_dump(mode="json")
    yield from assignments({name: new[name] for name in shape.values if new[name] != old[name] or name in confirmed})
    for name, table in shape.tables.items():
        columns = ["id", "name", *table.rule_columns]
        if [row["id"] for row in old[name]] == [row["id"] for row in new[name]]:
            for was, row in zip(old[name], new[name], strict=True):
                cells = {f"{name}.{row['id']}.{column}": column for column in columns}
                yield from assignments(
                    {key: row[cell] for key, cell in cells.items() if row[cell] != was[cell] or key in confirmed}
                )
        else:
            yield f"{name} = ["
            yield from (f"    {_inline({key: row[key] for key in columns})}," for row in new[name])
            yield "]"
    yield from assignments({f"names.{key}": name for key, name in rules.names.items() if usual.names.get(key) != name})


@lru_cache(maxsize=8)  # this and the next, because the page saves its game at every move
def _changed_rules(setup: Setup) -> tuple[str, ...]:
    return tuple(_rule_lines(game_rules(setup.game), setup.rules))


@lru_cache(maxsize=4096)
def _turn_lines(seat: int, choices: tuple[str, ...]) -> tuple[str, ...]:
    words = " ".join(f"{toml_value(choice)}," for choice in choices)
    *full, last = textwrap.wrap(words, 100, break_long_words=False, break_on_hyphens=False)
    return tuple(f"    {line}" for line in [*full, f"{last}  # seat {seat}"])


def _move_lines(node: Node) -> Iterator[str]:
    for number, moves in groupby(node.history, lambda move: move.round):
        yield f"    # Round {number}"
        for (_, seat), stretch in groupby(moves, lambda move: (move.turn, move.seat)):
            yield from _turn_lines(seat, tuple(move.choice for move in stretch))


def position_text(node: Node) -> str:
    setup, transcript = node.setup, node.transcript
    heading = {"format": POSITION_FORMAT, "game": setup.game.name, "rules_version": setup.game.rules_version}
    heading |= {"edition": EDITION, "players": setup.players}
    heading |= transcript.model_dump(include={"seed", "number", "by_hand"}, exclude_defaults=True)
    lines = [OPENING, *assignments(heading), "moves = [", *_move_lines(node), "]"]
    if transcript.events:
        lines += ["events = [", *(f"    {_inline(event.model_dump())}," for event in transcript.events), "]"]
    seats = {key: board for key, board in transcript.boards.items() if isinstance(board, dict)}
    sections = {
        "rules": _changed_rules(setup),
        "deal": assignments(transcript.deal),
        "boards": assignments({key: value for key, value in transcript.boards.items() if key not in seats}),
        **{f"boards.{seat}": assignments(board) for seat, board in seats.items()},
    }
    for name, section in sections.items():
        lines += ["", f"[{name}]", *section] if section else []
    return "\n".join([*lines, ENDING, ""])


def _move_line(text: str, first: int, number: int) -> int:
    """The line of the move of that number, in the list that starts on line `first`."""
    for line, words in enumerate(text.split("\n")[first - 1 :], first):
        number -= len(re.findall(r"[^\s,;\[\]]+", words.partition("#")[0].rpartition("=")[2]))
        if number <= 0:
            return line
    return first


class _Reader:
    def __init__(self, text: str, document: Document, mistakes: Mistakes) -> None:
        self.text, self.document, self.mistakes = text, document, mistakes

    def locate(self, key: str) -> Place:
        parts = key.split(".") if key else []
        line = self.document.place(*parts).line
        if len(parts) == 2 and parts[0] == "moves":
            return Place(self.document.file, _move_line(self.text, line, int(parts[1])), column=f"move {parts[1]}")
        return Place(self.document.file, line, column=key)

    def refuse(self, key: str, message: str) -> None:
        self.mistakes.add(self.locate(key), message)

    def setup(self, game: str, values: Mapping[str, Any], folder: Path | None) -> Setup:
        rules, overrides = None, values.get("rules")
        if isinstance(overrides, str):  # a variant, or rules beside the file
            beside = folder is not None and os.path.exists(folder / overrides)
            rules, overrides = folder / overrides if folder and beside else overrides, None
        players = values.get("players") or sum(folded(key).startswith("seat_") for key in values["boards"]) or None
        try:
            return make_setup(game, players=players, bots="random", rules=rules, overrides=overrides)
        except InputError as error:
            raise InputError(f"{self.document.file}: {error}") from None

    def parts(self, folder: Path | None) -> tuple[Setup, Transcript, Locate]:
        name = next((value for key, value in self.document.values.items() if folded(key) == "game"), None)
        if not isinstance(name, str):
            self.refuse("game", f'a position names its game at the top, as in game = "{next(iter(GAMES))}".')
        self.mistakes.refuse()
        try:
            game = get_game(folded(name).replace("_", "-") if name != str(name).strip().lower() else str(name))
        except InputError as error:
            raise InputError(f"{self.locate('game')}: {error}") from None
        check_heading(self.document, game.name, POSITION_FORMAT)
        for given in self.document.lines:
            if len(given) > 1 and folded(given[-1]) == "moves":
                self.refuse(".".join(map(str, given)), "the moves belong above the first [heading]. Put them there.")
                self.mistakes.refuse()
        values = all_values(self.document.values, SPECS, "", self.refuse)
        for key in ("deal", "boards"):
            if not isinstance(values[key], dict):
                self.refuse(key, f"must be a heading, [{key}], with values below it.")
        if values.get("rules_version", game.rules_version) != game.rules_version:
            self.refuse(
                "rules_version", f"this simcore plays version {game.rules_version}, in which the game may differ."
            )
        if "seed" not in values and not (values["boards"] or values["by_hand"] or self.mistakes.found):
            self.refuse("", "a position starts from a seed, as in seed = 7, or from typed-in [boards].")
        events = []
        for event in values["events"]:
            kind = Redeal if isinstance(event, dict) and "seed" in event else Grant
            events.append((kind, all_values(event, specs_of(kind), "events", self.refuse)))
        self.mistakes.refuse()
        transcript = Transcript(
            seed=values.get("seed", DEFAULT_SEED),
            events=tuple(kind(**event) for kind, event in events),
            **{key: values[key] for key in ("number", "deal", "boards", "by_hand", "moves")},
        )
        return self.setup(game.name, values, folder), transcript, self.locate


def parse_position(text: str, name: str, folder: Path | None) -> tuple[Setup, Transcript, Locate]:
    """The arguments of `Node.follow`."""
    mistakes = Mistakes()
    if OPENING in text and ENDING not in text:
        raise InputError(f'{name} is cut off: its closing line, "{ENDING}", is missing.')
    text = re.sub(r"\r*\n|\r", "\n", text).lstrip("\ufeff")
    return _Reader(text, parse_toml(text, name, mistakes, list(SPECS)), mistakes).parts(folder)
