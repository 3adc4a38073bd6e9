import pytest

from simcore.cli.printing import print_table

HEADERS = ["upgrader_points", "crowns_need_all", "seat 1", "seat 2", "seat 3", "seat 4"]
ROW = ["0", "true", *["-13.2 ±1.9"] * 4]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_narrow_console_splits_no_name_or_number(monkeypatch, capsys, width):
    monkeypatch.setenv("COLUMNS", str(width))
    print_table(HEADERS, [ROW], left=2)
    printed = capsys.readouterr().out
    assert sorted(printed.replace("─", "").split()) == sorted(" ".join([*HEADERS, *ROW]).split())
    assert width < 80 or len(printed.splitlines()) == 3
