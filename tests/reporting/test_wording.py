import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from simcore.reporting import markup
from simcore.results.tables import Table
from simcore.results.wording import (
    clearly,
    listed,
    number,
    ordinal,
    percent,
    percentage_points,
    quoted,
    rounds,
    span,
    vp,
)


@pytest.mark.parametrize(
    ("said", "words"),
    [
        (vp(12.3), "12 VP"),
        (vp(9.96), "10 VP"),
        (vp(5), "5 VP"),
        (vp(4.24, signed=True), "+4.2 VP"),
        (vp(-0.01, signed=True), "0 VP"),
        (vp(None), "–"),
        (percent(0.314), "31%"),
        (percent(float("nan")), "–"),
        (percentage_points(-0.042), "−4.2 percentage points"),
        (number(12345.6), "12,346"),
        (listed(["a", "b", "c"]), "a, b and c"),
        (listed(map(ordinal, (3, 11, 22))), "third, 11th and 22nd"),
        (quoted("a b"), "“a b”"),
        (quoted(["a", "b", "c"], "or", most=1), "“a” or 2 more"),
        (span([0.34, None, 0.31]), "31% to 34%"),
        (span([12.1, 12.2], vp), "12 VP"),
        (span([12.1, 19], vp), "12 to 19 VP"),
        (rounds([4, 2, 3]), "rounds 2 to 4"),
        (rounds([2, 3, 5]), "rounds 2, 3 and 5"),
    ],
)
def test_numbers(said, words):
    assert said == words


def test_an_interval_that_spans_the_line_is_unclear_and_no_disagreement():
    limits = [("up", 1, 2), ("down", -2, -1), ("open", -1, 2), ("few", None, None), ("two", 1, 2), ("two", -1, 1)]
    rows = pl.DataFrame(limits, ["bots", "low", "high"], orient="row")
    unclear = dict.fromkeys(["open", "few"])
    assert clearly(rows, above=0) == {"up": True, "down": False, "two": None, **unclear}
    assert clearly(rows, below=0) == {"up": False, "down": True, "two": False, **unclear}


def test_a_table_joins_each_estimate_with_its_interval():
    row = {"item": "a_b", "label": "A", "points": 1.26, "points_low": -1.0, "points_high": 3.5}
    frame = pl.DataFrame([{**row, "win_rate": 0.25, "low": 0.2, "high": 0.3, "cases": 1200}])
    unknown = frame.with_columns(points_low=None, win_rate=None, low=None)
    assert markup.table(*Table(pl.concat([frame, unknown])).cells()).splitlines() == [
        "| Name | Points | Win rate | Cases |",
        "| --- | --- | --- | --- |",
        "| A | 1.3 (−1.0 to 3.5) | 25.0% (20.0 to 30.0) | 1,200 |",
        "| A | 1.3 | – | 1,200 |",
    ]


@given(
    st.text("\\`*_[]()<>&|~$#!+-=.:;1a ", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
)
def test_any_text_stays_text(text):
    shown = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    advice = markup.TEMPLATES.get_template("notes.md").module.advice([{"lead": f"{text}.", "text": f"{text}. {text}"}])
    assert markup.fragment(markup.escape(text), {}) == f"<p>{shown}</p>\n"
    assert markup.fragment(markup.code(text), {}) == f"<p><code>{shown}</code></p>\n"
    assert f"<li><strong>{shown}.</strong> {shown}</li>" in markup.fragment(advice, {})
    assert f"<td>{shown}</td>" in markup.fragment(markup.table(["head"], [[text]]), {})
