"""TOML as people type it. tomllib reads the whole file, after a few repairs and with a line number in every key."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import accumulate
from pathlib import Path
from typing import Any

from simcore.config.files import MAX_BYTES, read_text
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import folded, match
from simcore.config.typed import INVISIBLE
from simcore.errors import InputError

Key = tuple[str | int, ...]
MAX_KEYS, MAX_DEPTH, MAX_WORD = 5000, 20, 100
MAX_UNREADABLE = 20  # lines that are skipped to find more mistakes; each costs another parse
TEXT_OR_COMMENT = re.compile(
    r'''"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)|\'\'\'[\s\S]*?(?:'{3,5}|\Z)'''  # of several lines
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[“„”][^“„”\n]*[“”]|[‘’][^‘’\n]*’|#.*"""
    r"|[()]"  # so that in masked code, a round bracket always stands for a text
)
BRACKETS = dict.fromkeys("[{(", 1) | dict.fromkeys("]})", -1)
BARE_WORD = r"(?m)= ?(?!(?:true|false|inf|nan) ?(?:[,}]|$))([^\W\d][\w -]*?) ?(?=[,}]|$)"
DECIMAL_COMMAS = r"(?m)=[^=\[\]{}\n]*+$|[\[\]{}][^\[\]{};]*+;[^\[\]{}]*"  # in a lone value, or between semicolons
SETTING = re.compile(r"(?P<key>[^\W\d][\w.\- ]{0,80}?)(\s*[:：].+|\s+([-+\d\"“].*|\w+))")


@dataclass
class Document:
    file: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)  # by folded key
    text: str = ""
    format: int = 0  # once its heading is checked

    def place(self, *key: str | int) -> Place:
        parts = tuple(map(folded, key[:MAX_DEPTH]))
        line = next((self.lines[parts[:n]] for n in range(len(parts), 0, -1) if parts[:n] in self.lines), 0)
        return Place(self.file, line, column=".".join(part for part in key if isinstance(part, str)))

    def take(self, name: str, default: Any) -> Any:
        return self.values.pop(match(name, self.values) or name, default)


def _masked(text: str) -> str:
    """Without comments, and with round brackets in place of each text. Every line keeps its number."""
    return TEXT_OR_COMMENT.sub(
        lambda found: "" if found[0][0] == "#" else "(" + "\n" * found[0].count("\n") + ")", text
    )


def _unmasked(code: str, text: str) -> str:
    """With the texts put back, in straight quotes."""
    texts = (f'"{old[1:-1]}"' if old[0] in "“„”‘’" else old for old in TEXT_OR_COMMENT.findall(text) if old[0] != "#")
    return re.sub(r"\(\n*\)", lambda _: next(texts), code)


def _depths(code: str) -> list[int]:
    """How many brackets are open before each character."""
    return list(accumulate(code, lambda depth, letter: max(0, depth + BRACKETS.get(letter, 0)), initial=0))


def check_limits(text: str, name: str) -> None:
    """Beyond these, tomllib or the checks of the values would take minutes or run out of stack."""
    code = _masked(text[:MAX_BYTES])
    exceeded = {
        f"{MAX_BYTES // 1024} kB": len(text) > MAX_BYTES,
        f"{MAX_KEYS:,} keys": code.count("=") > MAX_KEYS,
        f"{MAX_DEPTH} levels of brackets": max(_depths(code.replace("(", "").replace(")", ""))) > MAX_DEPTH,
        f"{MAX_DEPTH} parts in a dotted key": re.search(rf"(\.[^.=,;\n]++){{{MAX_DEPTH}}}", code),
        f"{MAX_WORD} characters in a number or a word without quotes": re.search(rf"\b\w{{{MAX_WORD + 1}}}", code),
    }
    if limit := next(filter(exceeded.get, exceeded), None):
        raise InputError(f"{Place(name)}: is beyond the limit of {limit}.")


def _repaired(code: str) -> str:
    """Undo what word processors and other countries' habits do, where only one reading is possible."""

    def decimal_points(found: re.Match[str]) -> str:
        may_be_thousands = re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", found[0])
        return found[0] if may_be_thousands else re.sub(r"(?<=\d),(?=\d)", ".", found[0]).replace(";", ",")

    code = re.sub(r"[^\S\n]+", " ", code.translate(INVISIBLE)).replace("−", "-").replace("–", "-")
    return re.sub(BARE_WORD, r'= "\1"', re.sub(DECIMAL_COMMAS, decimal_points, code))


def _is_setting(line: str, keys: Collection[str]) -> bool:
    """Whether a line without `=` was meant to set something, as `rounds: 2` is, and so is no title."""
    found = SETTING.fullmatch(line.translate(INVISIBLE).partition("#")[0].strip())
    if found and keys:
        return bool(get_close_matches(folded(found["key"].partition(".")[0]), keys, cutoff=0.8))
    return bool(found and ":" in line and found["key"].islower())


def _untitled(text: str, keys: Collection[str]) -> str:
    """Words above `format` or `game` are a title."""
    title = re.match(r"(?i)(?:[^=\[_#\n]*+(?:#.*)?\n)*(?=[^\S\n]*(format|game)\b.*=)", text)
    above = title[0] if title else ""
    return "\n".join(line if _is_setting(line, keys) else "" for line in above.split("\n")) + text[len(above) :]


def _parsed(text: str, code: str, file: str, mistakes: Mistakes) -> dict[str, Any]:
    """tomllib tells no value's line, so each key is given one more part: in line 7, `a = 1` becomes `"\\n7".a = 1`."""
    lines, typed = code.split("\n"), text.split("\n")
    depths = [depth for depth, before in zip(_depths(code), f"\n{code}", strict=True) if before == "\n"]
    starts = [index for index, line in enumerate(lines) if line.strip() and not depths[index]]
    for index in starts:
        lines[index] = re.sub(r"^ ?\[*", rf'\g<0>"\\n{index + 1}".', lines[index])
    lines = _unmasked("\n".join(lines), text).split("\n")
    while True:
        try:
            return tomllib.loads("\n".join(lines))
        except tomllib.TOMLDecodeError as error:
            stop = int(found[1]) if (found := re.search(r"line (\d+), column \d+\)$", str(error))) else len(lines)
        start = max(index for index in starts if index < stop)
        is_heading, is_open = lines[start].lstrip().startswith("["), any(depths[start + 1 : start + 2])
        advice = "[a_heading]" if is_heading else 'name = 3, name = 0.5, name = [30, 15] or name = "text"'
        what = quoted(typed[start].strip()) + (f" and what follows, up to line {stop}" if stop > start + 1 else "")
        mistakes.add(Place(file, start + 1), f"cannot read {what}. Write it as {advice}.")
        lines[start] = ""
        if is_heading or is_open or len(mistakes.found) >= MAX_UNREADABLE:  # what follows could only be guessed at
            mistakes.refuse()


def parse_toml(text: str, file: str, mistakes: Mistakes, keys: Collection[str] = ()) -> Document:
    """`keys` are those that may stand at the top of the file."""
    document, text = Document(file, text=text), _untitled(text, keys)
    check_limits(text, file)
    code = _repaired(_masked(text))
    lines, spellings = dict(enumerate(code.split("\n"), 1)), dict[Key, str]()
    numbers = {f"\n{line}": line for line in lines}

    def merge(into: dict[str, Any], parent: Key, numbered: dict[str, Any], line: int) -> None:
        """Take the line numbers out. A key stays as it was first spelled, so that no letter case hides a repetition."""
        for given, value in numbered.items():
            if given in numbers and isinstance(value, dict):
                merge(into, parent, value, numbers[given])
                continue
            key, adds_row = (*parent, folded(given)), lines[line].startswith(("[[", " [["))
            name, first = spellings.setdefault(key, given), document.lines.setdefault(key, line)
            if isinstance(value, dict) and isinstance(into.setdefault(name, {}), dict):
                merge(into[name], key, value, line)
            elif name in into and not (adds_row and isinstance(into[name], list)):
                mistakes.add(Place(file, line, column=given), f"is given twice, first in line {first}.")
            elif isinstance(value, list) and all(isinstance(row, dict) for row in value):
                braces = (n for n in range(line, len(lines) + 1) for _ in range(lines[n].count("{")))
                rows = into.setdefault(name, [])
                for row, row_line in zip(value, [line] if adds_row else braces, strict=False):
                    document.lines[row_key := (*key, str(len(rows)))] = row_line
                    rows.append({})
                    merge(rows[-1], row_key, row, row_line)
            else:
                into[name] = value

    if not code.strip():
        mistakes.add(Place(file), "is empty.")
    merge(document.values, (), _parsed(text, code, file, mistakes), 1)
    return document


def take_version(document: Document, key: str, default: int, newest: int) -> int:
    """Nothing else in a file of an unknown version is worth reading."""
    version = document.take(key, default)
    if isinstance(version, bool) or version not in [kind(n + 1) for n in range(newest) for kind in (int, str)]:
        message = f"this simcore reads {key} {newest}, not {quoted(version)}. A newer one may have written it."
        raise InputError(f"{document.place(key)}: {message}")
    return int(version)


def check_heading(document: Document, game: str, newest: int) -> Document:
    """Take out `format` and `game`, which may both be missing."""
    document.format = take_version(document, "format", newest, newest)
    if folded(stated := document.take("game", game)) != folded(game):
        raise InputError(f"{document.place('game')}: this file is for {quoted(stated)}, not for {game!r}.")
    return document


def read_toml(path: Path, game: str, newest: int, mistakes: Mistakes, keys: Collection[str] = ()) -> Document:
    """Without its `format` and `game`. It has no values if the file cannot be read."""
    if (text := read_text(path, mistakes)) is None:
        return Document(str(path))
    return check_heading(parse_toml(text, str(path), mistakes, keys), game, newest)
