"""Files as spreadsheets and people save them, and what is said about their mistakes."""

import csv
import io

import pytest

from simcore.errors import InputError, suggest


def table(change, separator=","):
    def saved(text):
        out = io.StringIO()
        csv.writer(out, delimiter=separator, lineterminator="\n").writerows(change(list(csv.reader(io.StringIO(text)))))
        return out.getvalue().encode()

    return saved


def decimals(mark):
    return lambda rows: [[cell + mark if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows]


ANY_FILE = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "upper case": lambda text: text.upper().encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n").encode(),
    "title": lambda text: f"My cards, 2nd try\n\n{text}".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}
TABLES = {
    "semicolons with decimal commas": table(decimals(",0"), ";"),
    "3.0 for 3": table(decimals(".0")),
    "tabs": table(list, "\t"),
    "stray spaces": table(lambda rows: [[f" {cell}  " for cell in row] for row in rows]),
    "reordered columns": table(lambda rows: [row[::-1] for row in rows]),
    "empty cells around": table(lambda rows: [[""] * 9, *(["", *row, ""] for row in rows), [""] * 9]),
    "a column of one's own": table(lambda rows: [[*row, "# mine"] for row in rows]),
    "german truth values": lambda text: text.replace(",yes,", ",WAHR,").replace(",no,", ",FALSCH,").encode(),
}
RULES = {
    "3.0 for 3": lambda text: text.replace("draw = 3", "draw = 3.0").encode(),
    "decimal commas": lambda text: text.replace("draw = 3", "draw = 3,0").replace("[40, 20]", "[40,0; 20,0]").encode(),
    "curly quotes": lambda text: text.replace('"draft"', "“draft”").encode(),
    "no quotes": lambda text: text.replace('"draft"', "draft").encode(),
    "no quotes before a comment": lambda text: text.replace('"draft"', "draft  # as usual").encode(),
    "a heading given again": lambda text: f"{text}\n[names]\n[ Origins ]\n".encode(),
    "a text over lines": lambda text: f'description = """a = [\n# \\""" (b)"""\n{text}'.encode(),
    "a list over lines": lambda text: text.replace("[40, 20]", "[\n 40, # first ]\n 20,\n]").encode(),
}


@pytest.mark.parametrize(
    ("file", "name"),
    [*(("cards.csv", name) for name in ANY_FILE | TABLES), *(("rules.toml", n) for n in ANY_FILE | RULES)],
)
def test_a_saved_file_reads_as_the_clean_one(load, exported, file, name):
    save = (ANY_FILE | (TABLES if file.endswith("csv") else RULES))[name]
    (exported / file).write_bytes(save((exported / file).read_text("utf-8-sig")))
    assert load(exported) == load()


def refusal(load, *arguments):
    with pytest.raises(InputError) as error:
        load(*arguments)
    return str(error.value)


def test_all_mistakes_come_at_once_with_file_row_column_and_nearest_name(load, exported, edit):
    edit("cards.csv", "4,,1,2 black,A,no,published", "\n4,,1.5,2 purple,A,no,publshed")
    edit("cards.csv", "zoë,,-1", "zoë,,0")
    edit("rules.toml", "draw = 3", "drwa = 3\ndraw = = 3")
    edit("rules.toml", "[40, 20]", "[10, 20]")
    line = (exported / "rules.toml").read_text().splitlines().index("drwa = 3") + 1
    message = refusal(load, exported)
    for expected in (
        "7 mistakes",
        "cards.csv, row 3, column gold_cost: must be a whole number, -2 to 9, not '1.5'",
        "cards.csv, row 3, column effect: there is no purple track",
        "cards.csv, row 3, column origin: unknown value 'publshed'. Did you mean 'published'?",
        "cards.csv, row 5, column gold_cost: a shared card cannot be free",
        f"rules.toml, line {line}: unknown key 'drwa'. Did you mean 'draw'?",
        f"rules.toml, line {line + 1}: cannot read 'draw = = 3'",
        "prizes: second place pays more",
    ):
        assert expected in message


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("cards.csv", "gold cost", "gold cots", "Did you mean 'gold_cost'?"),
        ("cards.csv", "pile", "effect", "stands twice"),
        ("cards.csv", "13,,2,", "4,,2,", "row 3, column id: '4' names an earlier row"),
        ("cards.csv", "13,,2,", "13,,,", "row 3, column gold_cost: must be a whole number, -2 to 9, but it is empty"),
        ("cards.csv", "13,,2,", "13,,1.000,", "thousands or decimals"),
        ("cards.csv", "13,,2,", "13,,2,0,", "row 3: 'so, so' stands in a column without a heading"),
        ("cards.csv", "4,,1,2 black,A,no,published,", "4,,1", "row 2: has 3 of the header's 8 cells"),
        ("cards.csv", "published,", 'published,"open', "row 2: a quotation mark is left open"),
        ("cards.csv", "13,,2,", "".join(f"c{n},,1,x,A,no,,\n" for n in range(9)) + "13,,2,", "cards takes 1 to 6"),
        ("cards.csv", "13,,2,", "x" * 300_000, "limit of 256 kB"),
        ("cards.csv", "13,,2,", "\0", "not plain text"),
        ("rules.toml", "format = 1", "format = 2", "reads format 1, not 2"),
        ("rules.toml", 'game = "cards"', 'game = "chess"', "is for 'chess', not for 'cards'"),
        ("rules.toml", "draw = 3", "draw = 3\nDraw = 4", "is given twice"),
        ("rules.toml", "draw = 3", "draw = 1,000", "cannot read"),
        ("rules.toml", "draw = 3", "draw = true", "must be a whole number"),
        ("rules.toml", "draw = 3", "draw = nan", "must be a whole number"),
        ("rules.toml", "draw = 3", "draw = 3\ndraw = 4", "is given twice"),
        ("rules.toml", "draw = 3", "draw = {}", "must be a whole number"),
        ("rules.toml", "draw = 3", "draw = (3)", "cannot read 'draw = (3)'"),
        ("rules.toml", "edition = 2", "edition = 3", "reads edition 2, not 3"),
        ("rules.toml", "[40, 20]", "[1,125; 20]", "cannot read 'prizes = [1,125; 20]'"),
        ("rules.toml", "draw = 3", "a = 1\n" * 6000, "limit of 5,000 lines"),
        ("rules.toml", "[40, 20]", "[40, 20", "cannot read 'prizes = [40, 20"),
        ("rules.toml", 'draw = "assumed"', "draw = 4", "Move it above"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(load, exported, edit, file, old, new, expected):
    edit(file, old, new)
    assert expected in refusal(load, exported)


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({"prises": [1, 0]}, "Did you mean 'prizes'?"),
        ({"prizes": [1]}, "must be a list of 2 values, each a whole number, 0 to 200"),
        ({"prizes.3": 1}, "entries 1 to 2"),
        ({"draw": 10**5000}, "0 to 5000"),
        ({"draw.1": 1}, "must be a whole number"),
        ({"cards": 3}, "is a table"),
        ({"cards.4": 3}, "one of its columns"),
        ({"cards.31.gold_cost": 1}, "unknown row of cards '31'"),
        ({"cards.4.gold": 1}, "Did you mean 'gold_cost'?"),
        ({"cards.4.id": "13"}, "same id"),
        ({"cards.4.add": True}, "already has a row"),
        ({"cards.x": {"add": True, "gold_cost": 1}}, "lacks effect"),
        ({"cards": {name: {"remove": True} for name in ("4", "13", "zoë")}}, "has 0 rows, and cards takes 1 to 6"),
    ],
)
def test_a_wrong_override_is_named(load, overrides, expected):
    assert expected in refusal(load, None, overrides)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('description = """\none\ntwo"""\ndraw = -1', "line 4, draw: must be"),
        ("[cards.4]\npile = B\n[cards.13]\n[Cards.4]\nPile = A", "line 5, Pile: is given twice, first in line 2"),
        ('cards = [\n{ id = "4", gold_cost = 1, effect = "a" },\n\n{ id = "5" },\n]', "line 4, cards.5: the row"),
        ('[[cards]]\nid = "4"\ngold_cost = 1\neffect = "a"\n[[Cards]]\nid = "5"', "line 5, cards.5: the row"),
        ("prizes = [\n40,\n20 20,\n]", "line 1: cannot read 'prizes = [' and what follows, up to line 3"),
        ("draw = 1\n[cards.4\npile = B", "line 2: cannot read '[cards.4'"),
        ('draw = 1\ndescription = """open\nmode = none', "line 2: cannot read"),
    ],
)
def test_a_mistake_has_its_line_and_brings_no_others(load, tmp_path, text, expected):
    (tmp_path / "mine.toml").write_text(text)
    assert refusal(load, tmp_path / "mine.toml").startswith(f"{tmp_path / 'mine.toml'}, {expected}")


def test_a_few_rows_are_not_taken_for_the_whole_table_unasked(load, tmp_path):
    (tmp_path / "cards.csv").write_text("id,gold cost\n4,3\n")
    assert "has 1 rows in place of 3" in refusal(load, tmp_path)
    (tmp_path / "rules.toml").write_text('whole_tables = ["cards"]')
    assert [(card.gold_cost, card.effect) for card in load(tmp_path).cards] == [(3, "2 black")]


def test_a_table_that_would_not_be_read_is_pointed_out(load, exported):
    (exported / "cards.csv").rename(exported / "cards (1).csv")
    assert "Did you mean 'cards.csv'?" in refusal(load, exported)
    (exported / "cards (1).csv").rename(exported / "cards.xlsx")
    with pytest.warns(UserWarning, match="save it as cards.csv"):
        load(exported)


def test_an_unknown_source_names_the_nearest_variant(load):
    assert "Did you mean 'open-hands'?" in refusal(load, "open-hand")


def test_sorted_rows_are_pointed_out(load, exported):
    (exported / "cards.csv").write_bytes(
        table(lambda rows: rows[:1] + rows[:0:-1])((exported / "cards.csv").read_text("utf-8-sig"))
    )
    with pytest.warns(UserWarning, match="new order"):
        assert load(exported).cards == load().cards[::-1]


@pytest.mark.parametrize("name", ["Total", "SUMME:", "Grand total"])
def test_a_row_of_sums_is_not_taken_for_a_component(load, exported, edit, name):
    edit("cards.csv", "13,,2,", f"{name},,2,1 black,A,no,,\n13,,2,")
    assert f"row 3, column id: {name.rstrip(':')!r} looks like a row of sums" in refusal(load, exported)
    edit("cards.csv", "A,no,,", "A,no,user,")
    assert load(exported).cards[1].id == name


def test_an_empty_name_is_near_to_nothing():
    assert suggest("", [f"city-{number}" for number in range(20)]) == ""
