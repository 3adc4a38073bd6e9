"""Origins by cell and display names, in Russian Railroads and as far as they are generic in both games."""

import pytest

import simcore
from simcore.config.export import export_rules
from simcore.config.origins import assumed_keys, entries
from simcore.config.shape import shape_of
from simcore.errors import InputError
from simcore.games import GAMES, get_game
from simcore.simulation.setup import game_rules, make_setup

RAILROADS = get_game("russian-railroads")
NAMES = {"spaces.doubler.name": "Удвоитель", "names.action.pass": "パス", "names": {"Decision": {"action": "Zug"}}}


def origins(rules, row):
    return {key.rpartition(".")[2]: origin for key, _, origin in entries(rules) if key.startswith(f"{row}.")}


def edited(folder, name, old, new):
    export_rules(game_rules(RAILROADS), RAILROADS.folder, folder)
    text = (folder / name).read_text("utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), "utf-8")
    return game_rules(RAILROADS, folder)


def test_only_the_cells_that_the_sources_leave_open_are_assumed():
    numbers_and_piles = 15 + 14  # the engineer on the ? card is in no pile
    late_industry = 3 + 4  # the points of steps 10, 12 and 14, and where the last two gaps lie
    assert len(assumed_keys(game_rules(RAILROADS))) == numbers_and_piles + late_industry + len(["public_engineers"])
    rules = game_rules(RAILROADS)
    assert origins(rules, "engineers.engineer_4") == {"number": "assumed", "pile": "assumed", "effect": "published"}
    assert (rules.engineers[3].origin, rules.factories[6].origin) == ("assumed", "secondary")


def test_a_single_change_takes_over_its_own_cell_only():
    rules = game_rules(RAILROADS, None, {"engineers.engineer_4.number": 40})
    assert origins(rules, "engineers.engineer_4") == {"number": "user", "pile": "assumed", "effect": "published"}


def test_an_edited_row_is_no_longer_assumed_and_its_published_cells_stay_so(tmp_path):
    rules = edited(tmp_path, "engineers.csv", "Engineer 4,4,", "Engineer 4,40,")
    assert origins(rules, "engineers.engineer_4") == {"number": "user", "pile": "user", "effect": "published"}


def test_a_name_is_no_rule(tmp_path):
    usual, rules = game_rules(RAILROADS), edited(tmp_path, "engineers.csv", "Engineer 4,", "技師,")
    assert (rules.engineers[3].name, list(entries(rules))) == ("技師", list(entries(usual)))
    setup = make_setup(RAILROADS.name, overrides={**NAMES, "engineers.engineer_4.name": "ENGINEER 4"})
    assert (list(entries(setup.rules)), setup.rule_changes) == (list(entries(usual)), [])
    assert setup.vocabulary.choices == RAILROADS.vocabulary(usual).choices
    assert setup.rules.engineers[3].name == "ENGINEER 4"


def test_names_are_told_and_exported(tmp_path):
    rules = game_rules(RAILROADS, None, NAMES)
    assert RAILROADS.narrate(rules, "action", "doubler") == "takes Удвоитель (1 doubler)"
    assert RAILROADS.narrate(rules, "action", "pass") == "chooses パス"
    assert RAILROADS.vocabulary(rules).label("decision", "action") == "Zug"
    export_rules(rules, RAILROADS.folder, tmp_path)
    assert game_rules(RAILROADS, tmp_path) == rules


def test_a_name_for_nothing_is_refused_with_its_line(tmp_path):
    with pytest.raises(InputError, match=r"rules\.toml, line \d+, names\.action\.pas: .*Did you mean 'action\.pass'"):
        edited(tmp_path, "rules.toml", "[names]", '[names]\naction.pas = "Passe"')


def test_a_run_under_other_names_is_the_same_run_and_takes_them():
    how = {"bots": "random", "games": 2, "seed": 77, "jobs": 1, "progress": False}
    plain, named = simcore.simulate(RAILROADS.name, **how), simcore.simulate(RAILROADS.name, overrides=NAMES, **how)
    assert named.path == plain.path
    assert simcore.open_run(plain.path).setup.vocabulary.label("action", "doubler") == "Удвоитель"


@pytest.mark.parametrize("name", GAMES)
def test_every_row_decision_and_choice_has_a_name_of_its_own(name):
    setup = make_setup(name, bots="random")
    words = setup.vocabulary
    assert all(row.name for table in shape_of(setup.game.schema).tables for row in getattr(setup.rules, table))
    groups = {"decision": words.choices, "kind": words.items, "plan": setup.game.plans, **words.choices}
    for group, keys in groups.items():
        assert len({words.labels[group][key] for key in keys}) == len(keys), group


@pytest.mark.parametrize(
    "wrong",
    [
        {"overrides": [3]},
        {"overrides": []},
        {"rules": 3},
        {"rules": ""},
        {"rules": game_rules(get_game("dynasties"))},
        {"bots": 3},
        {"bots": {1: "novice"}},
        {"interventions": 3},
        {"interventions": [3]},
        {"fixed_seats": "no"},
        {"players": "4"},
    ],
    ids=lambda wrong: str(wrong)[:30],
)
def test_an_argument_of_the_wrong_type_is_an_input_error(wrong):
    with pytest.raises(InputError):
        make_setup(RAILROADS.name, **wrong)
