import numpy as np
import pytest

from simcore.config.export import changes_text, export_rules
from simcore.config.origins import assumed_keys, look_up
from simcore.errors import InputError

ROW_13 = [f"cards.13.{column}" for column in ("gold_cost", "effect", "pile", "shared")]
CHANGES = [
    (None, {}),
    ("open-hands", {}),
    ("open-hands", {"draw": 4}),
    (None, {"prizes": [30, 15], "cards.4.gold_cost": 5}),
    (None, {"cards.13.gold_cost": 3}),
    (None, {"cards.zoë.gold_cost": 3, "cards.4.name": "黒", "names.decision.action": "Ход"}),
    (None, {"cards.4.origin": "assumed"}),
    (None, {"cards.13.origin": "user", "draw": 3}),
    (None, {"cards.4.remove": True, "cards.new": {"add": True, "gold_cost": 1, "effect": "1 black"}}),
]


def test_set_keys_reach_values_entries_and_cells(load):
    rules = load(
        None, {"prizes.2": np.int64(15), "Mode": "NONE", "cards.4.gold_cost": 3.0, "cards": {13: {"pile": "a"}}}
    )
    assert (rules.prizes, rules.mode, rules.cards[0].gold_cost, rules.cards[1].pile) == ([40, 15], "none", 3, "A")
    assert look_up(rules, "PRIZES.2")[:2] == ("prizes.2", 15)
    assert load().prizes == [40, 20]


def test_overrides_go_on_top_of_loaded_rules(load):
    assert load(load(None, {"draw": 7}), {"mode": "none"}) == load(None, {"draw": 7, "mode": "none"})


def test_a_supplied_value_is_no_longer_assumed_but_its_neighbours_are(load):
    assert assumed_keys(load()) == ["draw", "open_hands", *ROW_13]
    assert assumed_keys(load(None, {"draw": 3, "cards.13.gold_cost": 5})) == ["open_hands", *ROW_13[1:]]
    assert load(None, dict(zip(ROW_13, (1, "1 gray", "A", False), strict=True))).cards[1].origin == "user"


def test_a_variant_that_is_another_guess_stays_assumed(load):
    assert load("open-hands").open_hands
    assert "open_hands" in assumed_keys(load("open-hands"))


@pytest.mark.parametrize(("source", "overrides"), CHANGES)
def test_an_export_and_a_file_of_changes_read_back_with_their_origins(load, folder, tmp_path, source, overrides):
    rules = load(source, overrides)
    export_rules(rules, folder, tmp_path / "all")
    (tmp_path / "changes.toml").write_text(changes_text(rules, folder, 'A "new" one'), "utf-8")
    assert load(tmp_path / "all") == load(tmp_path / "all" / "rules.toml") == load(tmp_path / "changes.toml") == rules


def test_rows_are_changed_added_and_removed_in_a_spreadsheet(load, exported, edit):
    edit("cards.csv", "4,,1,2 black,A,no,published,\n", "")
    edit("cards.csv", "13,,2,", "mine,,7,3 black,,,,\n13,,6,")
    edit("rules.toml", "draw = 3", "draw = 2")
    rules = load(exported)
    assert [(card.id, card.gold_cost, card.origin) for card in rules.cards] == [
        ("mine", 7, "user"),
        ("13", 6, "user"),
        ("zoë", -1, "secondary"),
    ]
    assert assumed_keys(rules) == ["open_hands"]


def test_an_owner_confirms_a_value_by_its_origin(load, exported, edit):
    edit("cards.csv", "assumed", "Published")
    edit("rules.toml", 'draw = "assumed"', 'draw = "user"')
    assert assumed_keys(load(exported)) == ["open_hands"]


def test_a_file_may_hold_only_the_changes(load, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('based_on = "open-hands"\ndraw = 1\ncards.4.pile = "B"\n[cards.13]\nremove = true\n')
    assert load(path) == load("open-hands", {"draw": 1, "cards.4.pile": "B", "cards.13.remove": True})


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-x", "@me", "'=a", "a.b", 'say "hi", ok', "007"])
def test_odd_names_stay_text_and_read_back(load, folder, tmp_path, name):
    rules = load(None, {"cards": {name: {"add": True, "gold_cost": -2, "effect": "1 black", "note": name}}})
    export_rules(rules, folder, tmp_path / "out")
    last = (tmp_path / "out" / "cards.csv").read_text("utf-8").splitlines()[-1]
    assert last.lstrip('"')[0] not in "=+-@"
    assert ",-2," in last
    assert load(tmp_path / "out") == rules
    assert load(rules, {f"cards.{name}.gold_cost": 4}).cards[-1].gold_cost == 4


def test_an_export_never_replaces_anything_else(load, folder, exported, edit):
    export_rules(load(), folder, exported)
    edit("cards.csv", "13,,2,", "13,,3,")
    with pytest.raises(InputError, match=r"already holds cards\.csv"):
        export_rules(load(), folder, exported)
    with pytest.raises(InputError, match="is a file"):
        export_rules(load(), folder, exported / "cards.csv")
    assert load(exported).cards[1].gold_cost == 3
