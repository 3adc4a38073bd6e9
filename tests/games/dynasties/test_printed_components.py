"""Rows that the stand-in does not use but the box may hold, each worked out by hand."""

import shutil

import pytest

from simcore.errors import InputError
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.scoring import card_points
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables
from tests.games.dynasties.conftest import TYPED_IN

POINTS = {"round_1": 7, "round_2": 5, "round_3": 3}
TILES = [{"id": f"tile-{number}", "first": 15, "second": 7, "crown": 0} for number in range(4)]


def one_card(deal, **columns):
    """Everybody's deck is this card, many times over."""
    table = deal(action_cards=[{"id": f"c{number}", **columns} for number in range(30)])
    table.hand(0, "c0")
    return table


def test_a_card_offers_four_basic_actions(deal):
    table = one_card(deal, action_1="prince", action_2="princess", action_3="trade", action_4="personality")
    assert table.offered == ["prince", "princess", "trade", "personality", "skip", "pass"]
    table.play("trade", "c0", "large_1")
    assert (table.players[0].hand, table.state.to_move) == (0, 1)


def test_each_of_two_specials_has_its_own_price(deal):
    specials = {"special": "gold_place", "city": "spain-3", "gold": 1, "special_2": "double_trade", "gold_2": 3}
    table = one_card(deal, action_1="trade", **specials)
    table.set_goods(0, gold=2)
    assert table.offered == ["trade", "gold_place", "skip", "pass"]
    table.set_goods(0, gold=4)
    table.play("double_trade", "c0", "large_1", "large_2")
    assert (table.goods(0), table.players[0].supply) == ({"gold": 1}, 15)


def test_two_placements_on_a_card_are_a_choice_of_city(deal):
    table = one_card(
        deal, special="gold_place", city="spain-3", gold=2, special_2="gold_place", city_2="france-3", gold_2=2
    )
    table.set_goods(0, gold=2)
    table.put(1, "prince_spain-3")
    table.play("gold_place", "c0")
    assert table.offered == ["prince_france-3", "princess_france-3", "princess_spain-3"]
    table.play("prince_france-3")
    assert (table.goods(0), table.players[0].score) == ({}, 2)


def arranged(deal, goal, of, **columns):
    """The first seat has six figures, and the second four:

    britain-1 crown   prince (large), married    |  princess
    britain-4 anchor  princess (large)
    britain-5 anchor  prince (large), married    |  princess
    britain-2 book    prince (small)
    spain-1   crown   prince (small), married    |  princess
    spain-2   book    princess (small)
    spain-3   wreath                             |  prince
    """
    table = deal(yellow_cards=[{"id": "card", "goal": goal, "of": of, **POINTS, **columns}])
    table.put(0, "prince_britain-1", "princess_britain-4", "prince_britain-5", "prince_britain-2")
    table.put(0, "prince_spain-1", "princess_spain-2")
    table.put(1, "princess_britain-1", "princess_britain-5", "princess_spain-1", "prince_spain-3")
    table.set_goods(0, black=3, gold=2)
    table.set_goods(1, black=1, gold=2, pink=3)
    table.hand(0, "card-1", "card-2")
    table.players[0].children = [1, 0, 1, 0]
    for kind, item in [("arms", "spain"), ("arms", "spain"), ("arms", "france"), ("upgrader", "spain")]:
        assert table.grant(0, kind, item)
    assert table.grant(0, "book", "trade-1")
    return table


def paid(table, seat=0):
    return card_points(table.state, table.rules, seat, table.rules.scoring_cards[table.rules.green_count])


COUNTS = [
    ("goods", {}, 5),
    ("goods", {"good": "gold"}, 2),
    ("figures", {}, 6),
    ("figures", {"country": "britain"}, 4),
    ("figures", {"symbol_1": "crown", "symbol_2": "anchor"}, 4),
    ("figures", {"country": "spain", "symbol_1": "crown", "symbol_2": "anchor", "symbol_3": "book"}, 2),
    ("married", {}, 3),
    ("married", {"symbol_1": "crown"}, 2),
    ("singles", {"country": "britain"}, 2),
    ("princes", {}, 4),
    ("princesses", {}, 2),
    ("large_fields", {"country": "britain"}, 3),
    ("small_fields", {"country": "britain"}, 1),
    ("countries", {}, 2),
    ("countries", {"symbol_1": "anchor"}, 1),
    ("symbols", {}, 3),
    ("symbols", {"country": "spain"}, 2),
    ("sets", {"symbol_1": "crown"}, 2),
    ("sets", {"symbol_1": "anchor", "symbol_2": "anchor"}, 1),
    ("sets", {"symbol_1": "crown", "symbol_2": "book", "symbol_3": "anchor"}, 2),
    ("sets", {"country": "britain", "symbol_1": "crown", "symbol_2": "book", "symbol_3": "anchor"}, 1),
    ("sets", {"symbol_1": "crown", "symbol_2": "wreath"}, 0),
    ("children", {}, 2),
    ("children", {"country": "spain"}, 1),
    ("arms", {}, 3),
    ("arms", {"country": "france"}, 1),
    ("presence", {"country": "spain"}, 5),
    ("upgraders", {}, 1),
    ("upgraders", {"country": "france"}, 0),
    ("action_cards", {}, 2),
    ("book_tiles", {}, 1),
]


@pytest.mark.parametrize(("of", "narrowed", "count"), COUNTS)
def test_for_each_pays_by_the_count(deal, of, narrowed, count):
    assert paid(arranged(deal, "for_each", of, **narrowed)) == 7 * count


def test_everything_countable_is_worked_out():
    assert {of for of, _, _ in COUNTS} == set(terms.COUNTED_NAMES)


@pytest.mark.parametrize(
    ("goal", "of", "columns", "points"),
    [
        ("for_each", "figures", {"number": 4}, [7, 7, 0]),
        ("for_each", "goods", {"number": 2}, [14, 21, 14]),
        ("at_least", "figures", {"number": 6}, [7, 0, 0]),
        ("at_least", "figures", {"number": 7}, [0, 0, 0]),
        ("at_least", "symbols", {"number": 2, "country": "spain"}, [7, 7, 0]),
        ("most", "goods", {}, [0, 7, 0]),
        ("most", "princesses", {}, [0, 7, 0]),
        ("most", "married", {}, [7, 7, 0]),  # a tie is enough
        ("most", "married", {"number": 4}, [0, 0, 0]),
        ("most", "figures", {"country": "france"}, [0, 0, 0]),  # having none is not
        ("symbols", "none", {"country": "spain", "symbol_1": "wreath"}, [0, 7, 0]),
    ],
)
def test_a_goal_pays_those_who_meet_it(deal, goal, of, columns, points):
    table = arranged(deal, goal, of, **columns)
    assert [paid(table, seat) for seat in range(3)] == points


def test_a_general_goal_is_played_at_the_end_of_the_round(deal):
    table = arranged(deal, "for_each", "princes")
    table.give_cards(0, "card")
    table.end_round()
    assert table.points("cards") == [28, 0, 0, 0]


def test_short_goals_play_as_their_general_forms(default_rules):
    spelled = default_rules.model_copy(update={"yellow_cards": [c.spelled_out() for c in default_rules.yellow_cards]})
    assert {card.goal for card in spelled.yellow_cards} == set(terms.GOAL_NAMES)
    short, general = (make_setup("dynasties", rules=rules).packed_rules for rules in (default_rules, spelled))
    assert short.tobytes() == general.tobytes()


def with_face(deal, **columns):
    table = deal(die_faces=[{"id": f"d{die}", "die": die, **columns} for die in (1, 2, 3)])
    table.hand(0)
    table.use("dowry")
    return table


def test_a_face_gives_both_rewards_for_one_die(deal):
    table = with_face(deal, effect="points", amount=2, effect_2="action_cards")
    table.play("d1", "d3")
    assert (table.points("dowries")[0], len(table.named("card", table.players[0].hand))) == (4, 2)
    assert table.state.to_move == 1


def test_a_coat_of_arms_is_of_the_country_that_it_names_or_lapses(deal):
    table = with_face(deal, effect="arms", country="spain", effect_2="arms", country_2="france")
    table.state.arms_left[terms.COUNTRY_NAMES.index("spain")] = 1
    table.play("d1")
    assert table.offered == ["spain"]
    table.play("spain", "france", "d2")
    assert table.offered == ["france"]
    table.play("france")
    assert table.players[0].arms.tolist() == table.players[0].presence.tolist() == [0, 2, 1, 0]


def with_tile(deal, **columns):
    table = deal(book_tiles=[{"id": "tile", **columns}])
    assert table.grant(0, "book", "tile")
    return table


def test_a_tile_gives_its_first_reward_fully_and_then_its_second(deal):
    table = with_tile(deal, effect="place", effect_2="points", amount_2=4)
    table.play("use_tile")
    assert table.players[0].score == 0
    table.play("prince_spain-3")
    assert (table.points("wreaths")[0], table.points("books")[0], table.decision) == (2, 4, "action")
    assert table.state.gains[0].points == 4


def test_a_tile_can_be_used_if_either_reward_can(deal):
    table = with_tile(deal, effect="child", effect_2="arms", country_2="empire")
    assert "use_tile" in table.offered
    table.state.arms_left[terms.COUNTRY_NAMES.index("empire")] = 0
    assert "use_tile" not in table.offered


@pytest.mark.parametrize(
    ("percent", "points", "presence", "extra"),
    [(200, 0, 3, 15), (200, 0, 1, 7), (150, 0, 3, 8), (300, 2, 1, 16), (200, 2, 0, 0)],
)
def test_an_upgrader_multiplies_its_holders_place(deal, percent, points, presence, extra):
    table = deal(rounds=1, country_tiles=TILES, upgrader_percent=percent, upgrader_points=points)
    assert table.grant(0, "upgrader", "spain")
    table.set_presence("spain", presence, 2, 0, 0)
    table.set_presence("france", 1, 0, 0, 0)
    table.finish()
    assert (table.points("upgraders"), table.state.gains[0].points) == ([extra, 0, 0, 0], extra)


@pytest.mark.parametrize("players", [3, 5])
def test_a_set_typed_into_csv_files_is_played_in_full(players):
    setup = make_setup("dynasties", bots=["random", *["standard"] * (players - 1)], rules=TYPED_IN)
    tables = play_tables(setup, 1, 0, 1000, TABLES)
    seats, items, moves = tables["seats"], tables["items"], tables["moves"]
    for decision in ("action", "card", "use_die"):
        assert set(moves.filter(decision=decision)["choice"]) == set(setup.vocabulary.choices[decision])
    cards = items.filter(kind="scoring_card", green=False).drop_nulls("played_round")
    assert set(cards["item"]) == {card.id for card in setup.rules.yellow_cards}
    assert {card.spelled_out().of for card in setup.rules.yellow_cards} == set(terms.COUNTED_NAMES)
    assert items.filter(kind="book")["points"].sum() == seats["points_books"].sum() > 0
    upgraders = items.filter(kind="upgrader").join(seats, on=["game", "seat"]).to_dicts()
    assert any(row["points"] for row in upgraders)
    assert all(row["points"] == row[f"{row['item']}_majority"] for row in upgraders)


@pytest.mark.parametrize(
    ("file", "line", "column", "hint"),
    [
        ("action_cards", "x,,,,,,,,,,,", "action_1", "at least one"),
        ("action_cards", "x,,trade,prince,princess,personality,front_pass,,,,,", "special", "at most 4"),
        ("action_cards", "x,,trade,,,,front_pass,,,front_pass,,", "special_2", "differ"),
        ("action_cards", "x,,trade,,,,,,,gold_place,spian-1,1", "city_2", "'spain-1'"),
        ("action_cards", "x,,trade,,,,gold_place,spain-1,2,gold_place,spain-2,1", "gold_2", "the same"),
        ("action_cards", "x,,trade,,,,,,,,,1", "gold_2", "no special_2"),
        ("yellow_cards", "x,,most,,,,,,,,1,1,1", "of", "something to count"),
        ("yellow_cards", "x,,most,,castles,,,,,,1,1,1", "of", "'castles'"),
        ("yellow_cards", "x,,at_least,5,countries,,,,,,1,1,1", "number", "more than 4"),
        ("yellow_cards", "x,,for_each,0,figures,,,,,,1,1,1", "number", "1 to 60"),
        ("yellow_cards", "x,,married,2,,,,,,,1,1,1", "number", "must be 1"),
        ("yellow_cards", "x,,most_crowns,,arms,,,,,,1,1,1", "of", "must be none"),
        ("yellow_cards", "x,,most,,arms,,,crown,,,1,1,1", "symbol_1", "must be none"),
        ("yellow_cards", "x,,most,,figures,gold,,,,,1,1,1", "good", "must be none"),
        ("yellow_cards", "x,,at_least,,sets,,spain,,,,1,1,1", "symbol_1", "needs it"),
        ("yellow_cards", "x,,at_least,,figures,,,book,book,,1,1,1", "symbol_2", "twice"),
        ("die_faces", "x,,1,points,2,,dowry,,", "effect_2", "trade"),
        ("die_faces", "x,,1,points,2,spain,,,", "country", "Only arms"),
        ("book_tiles", "x,,points,2,,tax,0,", "amount_2", "from 1 to 50"),
        ("book_tiles", "x,,points,2,,,3,", "amount_2", "no effect_2"),
    ],
)
def test_a_row_that_cannot_be_played_is_named_by_file_row_and_column(tmp_path, file, line, column, hint):
    path = shutil.copytree(TYPED_IN, tmp_path / "box") / f"{file}.csv"
    lines = [*path.read_text("utf-8").splitlines(), line]
    path.write_text("\n".join(lines), "utf-8")
    with pytest.raises(InputError) as error:
        make_setup("dynasties", rules=path.parent)
    for words in (f"{file}.csv", f"row {len(lines)}", column, hint):
        assert words in str(error.value)
