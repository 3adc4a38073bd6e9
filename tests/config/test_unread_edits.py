"""An edit is played, or its file or line is named in a refusal."""

import pytest

from simcore.config.export import export_rules
from simcore.errors import InputError

COPIES = ["cards.txt", "cards.csv.txt", "cards (1).csv", "Copy of Cards.csv", "cards.tsv", "cards", "cards2.csv"]
COPIES += ["rules.toml.txt", "rules.txt", "rules (1).toml", "Copy of rules.toml"]


@pytest.mark.parametrize("named", ["", "rules.toml"])
@pytest.mark.parametrize("copy", COPIES)
def test_a_copy_that_would_not_be_read_is_named(load, exported, copy, named):
    (exported / copy).write_text("edited")
    with pytest.raises(InputError) as error:
        load(exported / named)
    assert str(exported / copy) in str(error.value)


@pytest.mark.parametrize("name", ["rules.toml.txt", "mine.toml"])
def test_a_renamed_rules_file_is_named(load, exported, name):
    (exported / "rules.toml").rename(exported / name)
    with pytest.raises(InputError, match=f"{name}: would not be read.* rename it to rules.toml"):
        load(exported)


def test_a_text_copy_of_a_file_of_changes_is_named(load, tmp_path):
    for name in ("mine.toml", "mine.toml.txt"):
        (tmp_path / name).write_text("draw = 2")
    with pytest.raises(InputError, match=r"mine\.toml\.txt: would not be read"):
        load(tmp_path / "mine.toml")


def test_a_table_beside_a_rules_file_that_does_not_list_it_is_named(load, exported):
    (exported / "rules.toml").write_text("draw = 2")
    with pytest.raises(InputError, match=r"cards\.csv: would not be read"):
        load(exported / "rules.toml")


@pytest.mark.filterwarnings("error::UserWarning")
def test_other_files_are_left_in_peace(load, exported):
    for name in ("notes.txt", "cards.jpg", "rules.pdf", "cards.csv.bak", ".DS_Store", "~$cards.xlsx"):
        (exported / name).write_text("x")
    assert load(exported) == load(exported / "rules.toml") == load()


@pytest.mark.parametrize("line", ["draw: 2", "draw 2", "Open hands: yes", "mode none", "cards.4.pile: B", "draws: 2"])
def test_a_setting_above_the_heading_is_no_title(load, edit, exported, line):
    edit("rules.toml", "format = 1", f"Cards for our club\nExported: 2024-01-05\n{line}\nformat = 1")
    with pytest.raises(InputError, match=f"^[^\n]*rules.toml, line 4: cannot read '{line}'"):
        load(exported)


def test_a_row_sorted_above_the_header_is_no_title(load, exported):
    header, first, *rest = (exported / "cards.csv").read_text("utf-8-sig").splitlines()
    (exported / "cards.csv").write_text("\n".join([first, header, *rest]), "utf-8")
    with pytest.raises(InputError, match="row 1: stands above the header"):
        load(exported)


def test_a_table_given_twice_is_refused(load, edit, exported):
    edit("rules.toml", "draw = 3", 'draw = 3\ncards = [{ id = "a", gold_cost = 1, effect = "1 black" }]')
    with pytest.raises(InputError, match=r"holds the same table as .*cards\.csv"):
        load(exported)


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_word(load, tmp_path, encoding):
    (tmp_path / "mine.toml").write_text('cards.4.name = "黒 Ã© Сибирь"\n', encoding)
    assert load(tmp_path / "mine.toml").cards[0].name == "黒 Ã© Сибирь"


@pytest.mark.parametrize("name", ["Zoë", "Zoë “€”"])
def test_a_file_that_is_not_unicode_is_pointed_out(load, tmp_path, name):
    (tmp_path / "mine.toml").write_text(f'cards.4.name = "{name}"\n', "cp1252")
    with pytest.warns(UserWarning, match="mine.toml is not Unicode"):
        assert load(tmp_path / "mine.toml").cards[0].name == name


def test_an_export_goes_into_a_folder_that_holds_only_litter(load, folder, tmp_path):
    (tmp_path / ".DS_Store").write_text("x")
    export_rules(load(), folder, tmp_path)
    assert load(tmp_path) == load()


def test_an_interrupted_export_leaves_nothing(load, folder, tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        export_rules(load(), folder, tmp_path / "mine")
    assert not list(tmp_path.iterdir())
