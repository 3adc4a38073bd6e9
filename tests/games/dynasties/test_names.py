"""Display names, and the origins of the stand-in's values."""

from collections import Counter

from matplotlib.figure import Figure

from simcore.config.origins import assumed_keys
from simcore.config.shape import shape_of
from simcore.games.dynasties.game import GAME
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.games.dynasties.conftest import TYPED_IN


def test_everything_has_a_name_of_its_own(default_rules):
    for table in shape_of(GAME.schema).tables:
        assert all(row.name for row in getattr(default_rules, table))
    words = GAME.vocabulary(default_rules)
    kinds = {"decision": words.choices, "kind": words.items, "plan": GAME.plans}
    for groups in (words.choices, words.items, words.columns, kinds):
        for group, keys in groups.items():
            labels = {words.labels[group][key] for key in keys}
            assert len(labels) == len(keys)
            assert not any("_" in label for label in labels)
    assert words.label("field", "princess_britain-1") == "Princess in Britain 1"
    assert words.label("split_goods", "black+black+pink") == "2 Black + 1 Pink"


def test_a_users_names_reach_choices_sentences_and_the_picture():
    overrides = {"cities.spain-2.name": "Толедо {0}", "names.country.spain": "España", "names.action.skip": "Aussetzen"}
    setup = make_setup("dynasties", bots="random", overrides=overrides)
    assert setup.vocabulary.label("field", "prince_spain-2") == "Prince in Толедо {0}"
    assert GAME.narrate(setup.rules, "single", "release_spain-2") == "takes back the single from Толедо {0}"
    assert GAME.narrate(setup.rules, "upgrader", "spain") == "takes an upgrader: España"
    assert GAME.narrate(setup.rules, "action", "skip") == "chooses Aussetzen"
    tables, axes = play_tables(setup, 0, 0, 1), Figure().add_subplot()
    GAME.draw_board(axes, setup.rules, *(tables[name].row(-1, named=True) for name in ("seats", "rounds")))
    assert [label.get_text() for label in axes.get_yticklabels()] == ["Britain", "France", "España", "Empire"]


def test_both_rewards_and_a_named_country_are_told():
    rules = make_setup("dynasties", bots="random", rules=TYPED_IN).rules
    assert GAME.narrate(rules, "book", "keep_points-3").endswith("(1 point and 1 coat of arms of Spain)")


def test_only_guesses_count_as_assumed(default_rules):
    assert Counter(key.split(".")[0] for key in assumed_keys(default_rules)) == {
        **dict.fromkeys(["pass_costs", "singles_points", "upgrader_points", "upgrader_percent", "crowns_need_all"], 1),
        "setups": 2,
        "cities": 27 * 4,  # symbol, large side and two costs
        "action_cards": 34 * 4 + 20,  # three actions and a price; twenty name a city
        "book_tiles": 12 + 3 + 3,  # each effect, the points, and that arms are of any country
        "die_faces": 18 * 2 + 3 + 3,  # likewise, and the die
        "green_cards": 12 * 4,
        "yellow_cards": 20 * 4 + 5 + 8 * 3,  # the goal and its points; a colour; a country and two symbols
        "country_tiles": 4 * 3,
    }
