"""Passing, the end of a round, scoring cards and the final scoring."""

import numpy as np
import pytest

from simcore.simulation.batch import play_batch, ranks, wins
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables

TILES = [{"id": f"tile-{number}", "first": 14, "second": 7, "crown": 4} for number in range(4)]
CROWNS = ("prince_britain-1", "prince_france-1", "prince_spain-1", "prince_empire-1")


def test_passing_keeps_one_card_and_ends_the_round_for_that_player(table):
    table.hand(0, "card-1", "card-2", "card-3")
    table.play("pass", "queue", "card-1", "card-3")
    assert (table.named("card", table.players[0].hand), table.players[0].supply) == (["card-2"], 16)
    for _ in range(3):
        table.act("skip")
    assert table.state.to_move == 1


def test_pink_buys_a_place_ahead_of_the_queue_and_the_first_starts_the_next_round(table):
    table.players["hand"] = 0
    table.set_goods(2, pink=2)
    table.play("pass", "queue", "pass", "field_3", "pass")
    assert table.offered == ["field_2", "queue"]
    table.play("field_2", "pass", "queue")
    assert (table.goods(2), table.goods(1).get("pink")) == ({}, None)
    for seat in (2, 1, 0, 3):
        assert (table.decision, table.state.to_move) == ("bonus_action", seat)
        table.play("points")
    assert (table.state.round_number, table.state.to_move, table.points("bonus_actions")) == (2, 2, [3] * 4)
    assert table.players["supply"].tolist() == [17] * 4


def test_the_pass_special_takes_the_foremost_free_field_and_then_the_queue(table):
    table.players["hand"] = 0
    for _ in range(4):
        table.act("front_pass")
    assert table.players["pass_slot"].tolist() == [0, 1, 2, 3]
    assert table.players["goods"].sum() == 20


def test_a_figure_left_on_a_ship_takes_two_goods(table):
    table.load(2, gold=3, blue=2)
    table.set_goods(0)
    table.act("trade", "large_2")
    table.pass_all()
    table.play("gold", "gold")
    assert (table.goods(0), table.cargo(2), table.decision) == ({"gold": 2}, 5, "bonus_action")


def test_each_round_deals_four_cards_and_new_personalities(table):
    table.use("blue_field")
    before = table.state.personality_on.tolist()
    table.end_round()
    assert [int(hand).bit_count() for hand in table.players["hand"]] == [4] * 4
    assert (table.state.used_fields, table.state.personality_on.tolist() == before) == (0, False)


def test_the_discards_are_reshuffled(table):
    table.state.deck, table.state.discards = 0, table.set_of("card", ["card-7", "card-8"])
    table.hand(0)
    table.use("action_cards")
    assert len(table.named("card", table.players[0].hand)) == 2


def test_only_the_points_can_be_taken_twice_and_the_blue_field_goes_last(table):
    table.use("blue_field")
    assert table.players[0].supply == 16
    table.pass_all()
    table.play("goods", "action_card", "points", "upgrader", "spain")
    assert (table.players[1].goods.sum(), int(table.players[2].hand).bit_count()) == (8, 5)
    assert (table.state.to_move, table.offered) == (0, ["points", "found_city", "scoring_cards"])
    table.play("points")
    assert (table.players[0].supply, table.state.round_number) == (17, 2)


def test_a_free_city_is_paid_for_and_joins_the_chosen_country(table):
    table.set_goods(0, black=2)
    table.pass_all()
    table.play("found_city")
    assert table.offered == ["prince_free-1", "prince_free-2", "prince_free-3"]
    table.play("prince_free-1", "france")
    assert (table.goods(0), table.presence(0, "france"), table.points("wreaths")[0]) == ({}, 1, 2)
    table.until("action")
    table.act("skip")
    table.act("princess", "princess_free-1")
    assert (table.decision, table.presence(1, "france")) == ("split_dice", 1)


def test_a_neutral_marriage_uses_two_dice_and_ends_being_single(deal):
    table = deal(dice=("points 1", "child", "points 4"))
    table.put(0, "prince_spain-1")
    table.pass_all()
    table.play("neutral_marriage", "spain-1", "d3", "d2", "spain-1")
    table.until("action")
    assert (table.points("dowries")[0], table.points("singles")[0], table.presence(0, "spain")) == (4, 0, 2)
    assert table.state.neutrals_left == 2
    assert "spain-1" not in table.named("child", table.state.vacant[1])


def test_a_neutral_marriage_needs_a_neutral_figure(deal):
    table = deal(neutral_figures=0)
    table.put(0, "prince_spain-1")
    table.pass_all()
    assert "neutral_marriage" not in table.offered


@pytest.mark.parametrize("rounds", [1, 3])
def test_a_figure_that_boards_in_the_bonus_actions_stays_unless_the_game_ends(deal, rounds):
    table = deal(rounds=rounds, dice=("trade", "nothing", "nothing"))
    table.put(0, "prince_spain-1")
    table.pass_all()
    table.play("neutral_marriage", "spain-1", "d1", "large_1", "d2")
    table.until("action")
    assert (table.state.ships[0].waiting, table.players[0].goods.sum()) == ((-1, 7) if rounds == 1 else (0, 5))


def test_singles_score_twice_and_then_leave_unless_paid_for(table):
    table.put(0, "prince_spain-1", "prince_spain-2", "prince_france-1")
    table.put(1, "princess_france-1")
    table.end_round()
    assert table.points("singles") == [4, 0, 0, 0]
    table.until("single")
    table.play("keep_spain-2")
    assert (table.offered, table.goods(0).get("pink")) == (["release_spain-1"], None)
    table.play("release_spain-1")
    assert (table.presence(0, "spain"), table.players[0].supply) == (1, 15)
    assert "spain-1" in table.named("child", table.state.vacant[0])
    table.finish()
    assert table.points("singles") == [6, 0, 0, 0]


@pytest.mark.parametrize(
    ("card", "mine", "theirs", "points"),
    [
        ("green-1", [], ["prince_britain-1"], 0),
        ("green-1", ["prince_spain-2"], [], 3),
        ("green-1", ["princess_britain-1", "prince_spain-2"], [], 8),
        ("most-crowns-1", [], [], 0),
        ("most-crowns-1", ["prince_spain-1"], ["prince_empire-1"], 9),
        ("most-crowns-1", ["prince_spain-1"], ["prince_empire-1", "prince_empire-2"], 0),
        ("all-countries-1", CROWNS, [], 10),
        ("all-countries-1", CROWNS[1:], [], 0),
        ("spain-crown-wreath", ["prince_spain-1", "prince_spain-4"], [], 8),
        ("spain-crown-wreath", ["prince_spain-3", "prince_spain-4"], [], 0),
        ("spain-crown-wreath", ["prince_spain-1", "prince_france-3"], [], 0),
        ("married-1", CROWNS, ["princess_spain-1", "princess_france-1"], 6),
    ],
)
def test_what_a_scoring_card_pays(table, card, mine, theirs, points):
    table.give_cards(0, card)
    table.put(0, *mine)
    table.put(1, *theirs)
    table.end_round()
    assert (table.points("cards")[0], table.cards(0)) == (points, [] if points else [card])


@pytest.mark.parametrize(("mine", "theirs", "points"), [(2, 1, 6), (2, 2, 6), (1, 2, 0), (0, 0, 0)])
def test_a_tie_counts_as_most_but_none_does_not(table, mine, theirs, points):
    table.give_cards(0, "most-gold")
    for seat in range(4):
        table.set_goods(seat, gold=theirs if seat else mine)
    table.end_round()
    assert table.points("cards")[0] == points


@pytest.mark.parametrize(("cities", "points"), [(["prince_spain-3"], 0), (["prince_spain-3", "prince_spain-4"], 8)])
def test_the_same_symbol_twice_needs_two_figures(deal, cities, points):
    symbols = {"symbol_1": "wreath", "symbol_2": "wreath", "round_1": 8, "round_2": 0, "round_3": 0}
    table = deal(yellow_cards=[{"id": "two", "goal": "symbols", "country": "spain", **symbols}])
    table.give_cards(0, "two")
    table.put(0, *cities)
    table.end_round()
    assert table.points("cards")[0] == points


@pytest.mark.parametrize(("rounds_held", "points"), [(0, 6), (1, 5), (2, 4)])
def test_a_card_held_back_pays_less(table, rounds_held, points):
    table.give_cards(0, "most-gold")
    for _ in range(rounds_held):
        table.until("scoring_card")
        table.play("hold_most-gold")
    table.finish()
    assert table.points("cards")[0] == points


def test_at_most_two_scoring_cards_are_carried_over(table):
    table.give_cards(0, "green-1", "green-2", "married-1", "all-countries-1")
    table.until("discard_scoring")
    table.play("green-2", "married-1")
    assert (table.cards(0), table.state.round_number) == (["green-1", "all-countries-1"], 2)


def test_singles_leave_before_the_cards_are_played(table):
    table.end_round()
    table.give_cards(0, "green-1")
    table.put(0, "prince_britain-1")
    table.finish()
    assert table.points("cards")[0] == 0


@pytest.mark.parametrize(
    ("presence", "points"),
    [
        ((3, 2, 1, 0), [14, 7, 0, 0]),
        ((1, 3, 3, 2), [0, 14, 14, 0]),
        ((2, 2, 3, 1), [7, 7, 14, 0]),
        ((0, 0, 0, 1), [0, 0, 0, 14]),
        ((1, 1, 1, 1), [14] * 4),
        ((0, 0, 0, 0), [0] * 4),
    ],
)
def test_majorities_and_their_ties(deal, presence, points):
    table = deal(country_tiles=TILES)
    table.set_presence("france", *presence)
    table.finish()
    assert table.points("majority") == points


@pytest.mark.parametrize(("holder", "points"), [(0, 5), (1, 5), (2, 0), (3, 0)])
def test_an_upgrader_pays_for_first_or_second_place_in_its_country(table, holder, points):
    table.set_presence("france", 3, 2, 1, 0)
    table.set_presence("spain", 1, 1, 1, 1)
    table.grant(holder, "upgrader", "france")
    table.finish()
    assert table.points("upgraders")[holder] == sum(table.points("upgraders")) == points


@pytest.mark.parametrize(
    ("changes", "points"), [({}, [14, 7]), ({"majority_percent": 50}, [7, 4]), ({"arms_presence": 0}, [0, 14])]
)
def test_arms_count_as_figures_and_the_majority_can_be_scaled(deal, changes, points):
    table = deal(country_tiles=TILES, rounds=1, **changes)
    table.put(1, "prince_spain-2")
    table.grant(0, "arms", "spain")
    table.grant(0, "arms", "spain")
    table.finish()
    assert table.points("majority")[:2] == points


@pytest.mark.parametrize(("need_all", "points"), [(False, [16, 8, 0, 0]), (True, [16, 0, 0, 0])])
def test_each_country_pays_its_crown_once(deal, need_all, points):
    table = deal(country_tiles=TILES, rounds=1, crowns_need_all=need_all)
    table.put(0, *CROWNS)
    table.put(1, "princess_empire-1", "princess_empire-2", "princess_spain-1")
    table.finish()
    assert table.points("crowns") == points


def test_most_goods_breaks_a_tie_and_then_the_win_is_shared():
    setup, count = make_setup("dynasties", bots="random"), 3000
    batch, seats = play_batch(setup, 1, np.arange(count)), play_tables(setup, 1, 0, count, ["seats"])["seats"]
    assert batch.tie_breaks.ravel().tolist() == seats["goods"].to_list()
    keys = batch.scores * 1000 + batch.tie_breaks
    assert ((ranks(batch) == 1) == (keys == keys.max(axis=1, keepdims=True))).all()
    assert (wins(batch) == 0.5).any()


def test_the_handicap_changes_the_final_score_and_nothing_else():
    plain, helped = (
        play_batch(
            make_setup("dynasties", bots="standard", overrides={"seat_handicap": handicap}), 1, np.arange(20)
        ).scores
        for handicap in ([], [0, 2, -1])
    )
    assert (helped - plain == [0, 2, -1, 0]).all()
