"""TOML as people type it. It is read a statement at a time, to know each value's line and to get past a mistake."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from simcore.config.files import not_read, read_text
from simcore.config.mistakes import Mistakes, Place, quoted
from simcore.config.shape import folded
from simcore.config.typed import INVISIBLE

Key = tuple[str | int, ...]
TEXT_OR_COMMENT = re.compile(
    r'''("""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[“„”][^“„”\n]*[“”]|[‘’][^‘’\n]*’|\#.*)'''
)
HEADER = re.compile(r"\s*\[\[?\s*[A-Za-z_][^=,\[\]]*\]\]?\s*")
ASSIGNMENT = re.compile(r"\s*[\w.\- ]+=[^,}]*$|\s*[\w.\- ]+=\s*[\[{]")
SETTING = re.compile(r"(?P<key>[^\W\d][\w.\- ]{0,80}?)(\s*[:：].+|\s+([-+\d\"“].*|\w+))")


@dataclass
class Document:
    file: str
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)
    text: str = ""

    def place(self, *key: str | int) -> Place:
        line = next((self.lines[key[:n]] for n in range(len(key), 0, -1) if key[:n] in self.lines), 0)
        return Place(self.file, line, column=".".join(part for part in key if isinstance(part, str)))


def _masked(text: str) -> str:
    """Without comments and the insides of texts. A text of several lines is a bracket that closes on its last."""

    def mask(found: re.Match[str]) -> str:
        return "" if found[0].startswith("#") else "(" + "\n" * found[0].count("\n") + ")"

    return TEXT_OR_COMMENT.sub(mask, text)


def _statements(text: str) -> Iterator[tuple[int, str]]:
    lines, start, depth = text.split("\n"), 0, 0
    for number, code in enumerate(_masked(text).split("\n")):
        if depth > 0 and (HEADER.fullmatch(code) or ASSIGNMENT.match(code)):  # a bracket was left open
            yield start + 1, "\n".join(lines[start:number])
            depth = 0
        if depth <= 0:
            start, depth = number, 0
        depth += sum(map(code.count, "[{(")) - sum(map(code.count, "]})"))
        if depth <= 0 and code.translate(INVISIBLE).strip():
            yield start + 1, "\n".join(lines[start : number + 1])
    if depth > 0:
        yield start + 1, "\n".join(lines[start:])


def _repaired(statement: str) -> str:
    """Undo what word processors and other countries' habits do, where only one reading is possible."""
    parts = TEXT_OR_COMMENT.split(statement)
    code = "".join(parts[::2])
    commas_are_decimal = ";" in code or not re.search(r"[\[{]", code)
    for index, part in enumerate(parts):
        if index % 2:
            parts[index] = f'"{part[1:-1]}"' if part[0] in "“„”‘’" else "" if part[0] == "#" else part
            continue
        part = re.sub(r"[^\S\n]+", " ", part.translate(INVISIBLE)).replace("−", "-").replace("–", "-")
        part = re.sub(r"(?i)\b(true|false)\b", lambda word: word[0].lower(), part)
        if commas_are_decimal and not re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", part):
            part = re.sub(r"(?<=\d),(?=\d)", ".", part)
        parts[index] = part.replace(";", ",")
    return "".join(parts)


def _parsed(statement: str) -> dict[str, Any] | None:
    if len(statement.partition("=")[0]) > 1000:  # tomllib takes quadratic time over a dotted key
        return None
    repaired = _repaired(statement)
    key, _, value = repaired.partition("=")
    bare = [f'{key}= "{value.strip()}"'] if re.fullmatch(r"\s*[^\W\d][\w -]*", value) else []
    for attempt in (statement, repaired, *bare):
        try:
            return tomllib.loads(attempt)
        except (ValueError, RecursionError):
            continue
    return None


class _Builder:
    def __init__(self, file: str, mistakes: Mistakes) -> None:
        self.document, self.mistakes = Document(file), mistakes
        self.section: dict[str, Any] = self.document.values
        self.key: Key = ()
        self.spellings: dict[tuple[Key, str], str] = {}

    def _spelled(self, parent: Key, name: str) -> str:
        """As it was first spelled, so that another letter case does not hide a repetition."""
        return self.spellings.setdefault((parent, folded(name)), name)

    def _twice(self, key: Key, line: int) -> None:
        first = self.document.place(*key)
        self.mistakes.add(Place(first.file, line, column=first.column), f"is given twice, first in line {first.line}.")

    def open(self, header: Any, line: int) -> None:
        self.section, self.key = self.document.values, ()
        while isinstance(header, dict) and header:
            ((name, header),) = header.items()
            name = self._spelled(self.key, name)
            self.key += (name,)
            found = self.section.setdefault(name, type(header)())
            self.document.lines.setdefault(self.key, line)
            if not isinstance(found, type(header)):
                self._twice(self.key, line)
                found = type(header)()
            if isinstance(found, list):
                self.key += (len(found),)
                self.document.lines[self.key] = line
                found.append({})
                found = found[-1]
            self.section = found

    def assign(self, section: dict[str, Any], parent: Key, values: Mapping[str, Any], line: int, text: str) -> None:
        for given, value in values.items():
            name = self._spelled(parent, given)
            key = (*parent, name)
            if isinstance(value, dict) and isinstance(section.setdefault(name, {}), dict):
                self.document.lines.setdefault(key, line)
                self.assign(section[name], key, value, line, text)
            elif name in section:
                self._twice(key, line)
            else:
                section[name], self.document.lines[key] = value, line
                rows = [n for n, code in enumerate(_masked(text).split("\n")) for _ in range(code.count("{"))]
                self.document.lines.update({(*key, index): line + n for index, n in enumerate(rows)})


def _is_setting(line: str, keys: Collection[str]) -> bool:
    """Whether a line without `=` was meant to set something, as `rounds: 2` is, and so is no title."""
    found = SETTING.fullmatch(line.translate(INVISIBLE).partition("#")[0].strip())
    if found is None:
        return False
    if keys:
        return bool(get_close_matches(folded(found["key"].partition(".")[0]), keys, cutoff=0.8))
    return ":" in line and found["key"].islower()


def check_twin(path: Path, mistakes: Mistakes) -> None:
    if (twin := path.with_name(f"{path.name}.txt")).is_file():  # as Notepad and TextEdit save it
        mistakes.add(Place(str(twin)), not_read(path.name))


def read_toml(path: Path, mistakes: Mistakes, keys: Collection[str] = ()) -> Document | None:
    """`keys` are those that may stand at the top of the file."""
    text = read_text(path, mistakes)
    check_twin(path, mistakes)
    return None if text is None else parse_toml(text, str(path), mistakes, keys)


def parse_toml(text: str, file: str, mistakes: Mistakes, keys: Collection[str] = ()) -> Document:
    builder = _Builder(file, mistakes)
    builder.document.text, statements = text, list(_statements(text))
    title = next((n for n, (_, statement) in enumerate(statements) if re.search(r"[=\[_]", statement)), 0)
    if title and re.match(r"(?i)\s*(format|game)\b", statements[title][1]):  # words above the heading are a title
        statements[:title] = [(line, words) for line, words in statements[:title] if _is_setting(words, keys)]
    for line, statement in statements:
        values, is_header = _parsed(statement), statement.translate(INVISIBLE).lstrip().startswith("[")
        if values is None:
            advice = "[a_heading]" if is_header else 'name = 3, name = 0.5, name = [30, 15] or name = "text"'
            mistakes.add(Place(file, line), f"cannot read {quoted(statement.strip())}. Write it as {advice}.")
            if is_header:
                builder.section, builder.key = {}, (line,)
        elif is_header:
            builder.open(values, line)
        else:
            builder.assign(builder.section, builder.key, values, line, statement)
    if not statements:
        mistakes.add(Place(file), "is empty.")
    return builder.document


def check_heading(document: Document, game: str, newest: int, mistakes: Mistakes) -> bool:
    """Take out `format` and `game`, which may both be missing. False if the rest is not worth reading."""
    known = len(mistakes.found)
    for name in list(document.values):
        if folded(name) == "format":
            version = document.values.pop(name)
            if isinstance(version, bool) or version not in [kind(n + 1) for n in range(newest) for kind in (int, str)]:
                message = f"this simcore reads format {newest}, not {quoted(version)}. A newer one may have written it."
                mistakes.add(document.place(name), message)
        elif folded(name) == "game" and folded(stated := document.values.pop(name)) != folded(game):
            mistakes.add(document.place(name), f"this file is for {quoted(stated)}, not for {game!r}.")
    return len(mistakes.found) == known
