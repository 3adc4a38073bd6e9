"""Plain text into Markdown, and Markdown into a page."""

import base64
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from mimetypes import guess_type
from urllib.parse import quote

from markdown_it import MarkdownIt

from simcore.text import printable

# An underscore inside a word is never emphasis, so `black_track` stays readable in the source.
ACTIVE = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+](?!\d)")
NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")
WIDTH = 700  # of a chart, in pixels
STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #222; background: #fff; max-width: 700px; margin: 2em auto;
       padding: 0 1em; overflow-wrap: break-word }
h1, h2, h3 { line-height: 1.2; margin-top: 1.6em }
h2 { border-bottom: 1px solid #ddd; padding-bottom: .2em }
li { margin: .4em 0 }
img { max-width: 100%; display: block }
img ~ a { font-size: 13px }
a { color: #0b5fa5 }
table { border-collapse: collapse; font-size: 14px; display: block; overflow-x: auto;
        font-variant-numeric: tabular-nums }
th, td { border-bottom: 1px solid #ddd; padding: .3em .6em; text-align: left; vertical-align: top }
blockquote { margin: 1em 0; padding: .1em 1em; background: #fdf6e3; border-left: 4px solid #e69f00 }
pre { background: #f5f5f5; padding: .8em; white-space: pre-wrap; font-size: 14px }
"""


def escape(text: object) -> str:
    """Text that Markdown shows as it is, on one line."""
    line = html.escape(printable(" ".join(str(text).split())), quote=False)
    return NUMBERED.sub(r"\1\\\2", ACTIVE.sub(r"\\\g<0>", line))


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    line = printable(" ".join(text.split()))
    return f"{fence} {line} {fence}" if "`" in line else f"`{line}`"


def url(path: str) -> str:
    return quote(path)


def word_count(markdown: str) -> int:
    """Of the text that a reader sees."""
    return len(re.sub(r"<[^>]*>", "", fragment(markdown, {})).split())


def code_block(text: str) -> str:
    return "\n".join(f"    {line}" for line in text.splitlines())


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


def page(title: str, markdown: str, files: Mapping[str, bytes]) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{html.escape(title)}</title>\n<style>{STYLE}</style>\n</head>\n"
        f"<body>\n{fragment(markdown, files)}</body>\n</html>\n"
    )
