"""Plain text into Markdown, and Markdown into a page."""

import base64
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from mimetypes import guess_type

from jinja2 import Environment, PackageLoader
from markdown_it import MarkdownIt

from simcore.results.wording import listed, number
from simcore.text import printable

# An underscore inside a word is never emphasis, so `black_track` stays readable in the source.
ACTIVE = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+](?!\d)")
NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")
WIDTH = 700  # of a chart, in pixels


def escape(text: object) -> str:
    """Text that Markdown shows as it is, on one line."""
    line = html.escape(printable(" ".join(str(text).split())), quote=False)
    return NUMBERED.sub(r"\1\\\2", ACTIVE.sub(r"\\\g<0>", line))


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    line = printable(" ".join(text.split()))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [[escape(cell) for cell in row] for row in (headers, *rows)]
    lines.insert(1, ["---"] * len(headers))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def fragment(markdown: str, files: Mapping[str, bytes]) -> str:
    """HTML with the `files` that it links to inside it. Raw HTML in the source is shown as text."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for token in (child for block in tokens for child in block.children or ()):
        attribute = {"image": "src", "link_open": "href"}.get(token.type)
        if attribute and (name := str(token.attrs[attribute])) in files:
            media = guess_type(name)[0] or "application/octet-stream"
            token.attrs[attribute] = f"data:{media};base64,{base64.b64encode(files[name]).decode()}"
            if attribute == "href":
                token.attrs["download"] = name
        if token.type == "image":
            token.attrs["width"] = WIDTH
    return str(parser.renderer.render(tokens, parser.options, {}))


TEMPLATES = Environment(loader=PackageLoader("simcore.reporting"), trim_blocks=True, keep_trailing_newline=True)
TEMPLATES.filters |= {"text": escape, "code": code, "listed": listed, "number": number}


def filled(template: str, **values: object) -> str:
    return TEMPLATES.get_template(template).render(values)


def page(title: str, markdown: str, files: Mapping[str, bytes]) -> str:
    return filled("page.html", title=title, body=fragment(markdown, files))
