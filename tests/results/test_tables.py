import polars as pl
import pytest

from simcore.results.tables import Table, aligned

HEADERS = ["upgrader_points", "crowns_need_all", "seat 1", "seat 2", "seat 3", "seat 4"]
ROW = ["0", "true", *["-13.2 (1.9)"] * 4]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_narrow_console_splits_no_name_or_number(monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    printed = aligned(HEADERS, [ROW])
    assert sorted(word for word in printed.split() if word.strip("-")) == sorted(" ".join([*HEADERS, *ROW]).split())
    assert width < 80 or len(printed.splitlines()) == 3


def test_an_estimate_shares_a_cell_with_its_interval_and_a_label_stands_for_its_id():
    row = {"item": "a", "label": "<i>A</i>", "win_rate": 0.25, "low": 0.2, "high": 0.3, "games": 1200, "score": None}
    table = Table(pl.DataFrame([row]), "<b>")
    assert table.cells()[0] == ["Name", "Win rate", "Games", "Score"]
    assert str(table).splitlines()[-1].split() == ["<i>A</i>", "25.0%", "(20.0", "to", "30.0)", "1,200", "-"]
    assert "&lt;b&gt;" in table.html()
    assert "<i>" not in table.html()
