"""Fonts for names in any script: the user's own first, then whichever installed ones have the missing letters."""

import logging
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

BUNDLED = "DejaVu Sans"


def preferred_families() -> list[str]:
    """Those of matplotlib's settings, by their real names."""
    paths = (findfont(FontProperties(family=[family])) for family in matplotlib.rcParams["font.family"])
    return list(dict.fromkeys([*(get_font(path).family_name for path in paths), BUNDLED]))


@contextmanager
def any_weight() -> Iterator[None]:
    """Many fonts have no bold, which is not worth a line on the console."""

    def worth_saying(record: logging.LogRecord) -> bool:
        return "font weight" not in str(record.msg)

    logger = logging.getLogger("matplotlib.font_manager")
    logger.addFilter(worth_saying)
    try:
        yield
    finally:
        logger.removeFilter(worth_saying)


@cache
def _letters(family: str, weight: Any, style: Any) -> frozenset[int]:
    try:
        return frozenset(get_font(findfont(FontProperties(family=[family], style=style, weight=weight))).get_charmap())
    except (OSError, RuntimeError):  # removed since matplotlib listed it, or only bitmaps
        return frozenset()


def add_fallbacks(texts: Iterable[Text]) -> None:
    """Give the texts the fewest installed fonts that have the letters which their own lack."""
    alike: dict[tuple[Any, ...], list[Text]] = defaultdict(list)
    for text in texts:
        alike[tuple(text.get_fontfamily()), text.get_fontweight(), text.get_fontstyle()].append(text)
    # "Last Resort" has a box for every letter.
    installed = sorted({font.name for font in fontManager.ttflist if "Last Resort" not in font.name})
    lacking: set[int] = set()
    for (own, *face), group in alike.items():
        missing = {ord(letter) for text in group for letter in text.get_text() if letter.isprintable()}
        missing, families = missing.difference(*(_letters(family, *face) for family in own)), list(own)
        while missing:
            left, best = min(
                ((missing - _letters(family, *face), family) for family in installed), key=lambda x: len(x[0])
            )
            if left == missing:
                break
            missing, families = left, [*families, best]
        lacking |= missing
        for text in group:
            text.set_fontfamily(families)
    if lacking:
        warnings.warn(
            f"No font that matplotlib knows has {''.join(map(chr, sorted(lacking)[:10]))!r}, so the chart shows boxes. "
            f"Install one, such as Noto Sans CJK, and delete fontlist*.json in {matplotlib.get_cachedir()}.",
            stacklevel=1,
        )
