"""Set-up, and the actions of a turn."""

from collections import Counter

import pytest

from simcore.games.dynasties.rules.packing import pack_rules
from simcore.games.dynasties.rules.supply import jokers_in

POINT_DICE = ("points 1", "points 2", "points 4")


@pytest.mark.parametrize(("players", "cards", "cities"), [(3, 6, 20), (4, 5, 20), (5, 4, 24)])
def test_set_up(deal, players, cards, cities):
    table = deal(players, green_cards_dealt=2)
    for seat, player in enumerate(table.players):
        assert (player.goods.tolist(), player.supply, int(player.hand).bit_count()) == ([1] * 5, 17, cards)
        assert [card[:5] for card in table.cards(seat)] == ["green", "green"]
    assert [table.cargo(ship) for ship in (1, 2, 3)] == [5, 5, 5]
    assert len(table.named("child", table.state.vacant[0])) == cities
    assert sorted(table.state.personality_on[:8]) == list(range(8))
    assert sorted(table.state.country_tile[:4]) == list(range(4))
    assert table.state.tiles_on.sum() == 10  # two of the twelve leave the game
    assert (table.state.to_move, table.decision) == (0, "action")


def test_the_stand_in_decks_are_as_described(default_rules):
    specials = Counter(card.special for card in default_rules.action_cards)
    assert specials == {"gold_place": 20, "gold_personality": 6, "double_trade": 4, "front_pass": 4}
    assert len({card.city for card in default_rules.action_cards if card.city}) == 20
    country = {city.id: city.country for city in default_rules.cities}
    assert all(country[card.city_1] != country[card.city_2] for card in default_rules.green_cards)
    assert (len(default_rules.green_cards), len(default_rules.yellow_cards)) == (12, 20)


def test_a_card_offers_its_three_actions_and_is_spent(table):
    table.hand(0, "card-1")
    table.set_goods(0, black=2, gold=2)
    assert table.offered == ["prince", "trade", "gold_place", "skip", "pass"]
    table.play("trade", "card-1", "large_1")
    assert (table.players[0].hand, table.named("card", table.state.discards)) == (0, ["card-1"])
    assert table.state.to_move == 1


def test_skipping_draws_a_good(table):
    table.act("skip")
    assert table.players[0].goods.sum() == 6


def test_an_empty_bag_gives_nothing(table):
    table.state.bag = 0
    table.act("skip")
    assert table.players[0].goods.sum() == 5


@pytest.mark.parametrize(("share", "chooser"), [("smaller_group", 0), ("larger_group", 1)])
def test_the_small_field_splits_and_the_large_one_chooses(table, share, chooser):
    table.load(1, black=3, gold=1, pink=1)
    table.set_goods(0)
    table.set_goods(1)
    table.act("trade", "large_1")
    assert table.players[0].supply == 16
    table.act("trade")
    assert table.offered == ["large_2", "large_3", "small_1"]
    table.play("small_1")
    assert table.state.to_move == 1
    assert table.offered == ["black", "gold", "pink", "black+black", "black+gold", "black+pink", "gold+pink"]
    table.play("black+gold")
    assert table.state.to_move == 0
    table.play(share)
    assert (table.goods(chooser), table.goods(1 - chooser)) == ({"black": 1, "gold": 1}, {"black": 2, "pink": 1})
    assert (table.cargo(1), table.players["supply"].tolist(), table.state.to_move) == (5, [17] * 4, 2)


def test_trading_twice_with_oneself_gives_any_two_goods(table):
    table.load(2, white=2, blue=3)
    table.set_goods(0, gold=1)
    table.act("double_trade", "large_2", "small_2", "white", "blue")
    assert table.goods(0) == {"white": 1, "blue": 1}
    assert (table.cargo(2), table.players[0].supply, table.state.to_move) == (5, 17, 1)


def test_a_nearly_empty_ship_is_refilled_before_a_trade(table):
    table.load(1, black=1)
    table.act("trade", "large_1")
    assert table.cargo(1) == 5


def test_the_large_field_takes_a_good_that_cannot_be_split(table):
    table.load(1, gold=1)
    table.state.bag = 0
    table.act("trade", "large_1")
    table.act("trade", "small_1", "gold")
    assert (table.goods(0)["gold"], table.goods(1)["gold"]) == (2, 1)


def test_princes_cost_black_and_princesses_white(table):
    table.set_goods(0, black=4, white=4)
    table.set_goods(1, black=4, white=4)
    black = table.state.bag[0]
    table.act("prince")
    assert all(field.startswith("prince_") for field in table.offered)
    table.play("prince_britain-1")
    table.act("princess", "princess_spain-1")
    assert (table.goods(0), table.goods(1), table.state.bag[0]) == ({"white": 4}, {"black": 4}, black + 4)
    assert (table.presence(0, "britain"), table.players[0].supply, table.players[0].score) == (1, 16, 0)


def test_a_field_must_be_free_affordable_and_not_beside_an_own_figure(table):
    table.put(0, "princess_britain-4")
    table.put(1, "prince_france-3")
    table.set_goods(0, black=1)
    table.act("prince")
    assert table.offered == ["prince_spain-3", "prince_spain-5", "prince_empire-4", "prince_empire-6"]


def test_two_pink_goods_stand_in_for_any_other(table):
    table.set_goods(0, black=2, pink=5)
    table.act("prince", "prince_britain-1")
    assert table.goods(0) == {"pink": 1}
    table.set_goods(1, pink=2)
    table.act("double_trade")
    assert table.goods(1) == {}


def test_jokers_are_counted_exactly_at_any_price(default_rules):
    for price in range(1, 11):
        rules = pack_rules(default_rules.model_copy(update={"joker_price": price}), 4)
        assert [jokers_in(rules, pink) for pink in range(61)] == [pink // price for pink in range(61)]


def test_jokers_may_be_paid_to_save_a_colour(table):
    table.set_goods(0, black=4, pink=4)
    table.act("prince", "prince_britain-1")
    assert table.offered == ["jokers_0", "jokers_1", "jokers_2"]
    table.play("jokers_1")
    assert table.goods(0) == {"black": 1, "pink": 2}


def test_without_a_figure_one_can_neither_trade_nor_place_but_may_pass(table):
    table.hand(0, "card-1")
    table.set_goods(0, black=9, gold=9)
    table.players[0].supply = 0
    assert table.offered == ["skip", "pass"]
    table.end_round()
    assert table.players[0].supply == 0


def test_gold_places_on_either_field_of_the_named_city(table):
    table.hand(0, "card-1")
    table.set_goods(0, gold=2)
    table.play("gold_place", "card-1")
    assert table.offered == ["prince_britain-1", "princess_britain-1"]
    table.play("prince_britain-1")
    assert table.goods(0) == {}


def test_a_wreath_gives_points_and_an_anchor_a_good(table):
    table.set_goods(0, black=3)
    table.set_goods(1, black=2)
    table.act("prince", "prince_britain-3")
    table.act("prince", "prince_britain-5")
    assert (table.points("wreaths"), table.players[1].goods.sum()) == ([2, 0, 0, 0], 1)


def tiles(effect, amount=1):
    return [{"id": f"tile{number}", "effect": effect, "amount": amount} for number in range(12)]


def test_a_book_tile_is_used_at_once_or_before_a_later_card(deal):
    table = deal(book_tiles=tiles("points", 3))
    table.set_goods(0, black=2)
    table.act("prince", "prince_britain-2")
    use, keep = table.offered
    table.play(keep)
    for _ in range(3):
        assert use not in table.offered
        table.act("skip")
    table.play(use)
    assert (table.points("books")[0], table.state.to_move, table.decision) == (3, 0, "action")
    assert use not in table.offered


def test_book_tiles_are_not_replaced(table):
    table.state.tiles_on = 0
    table.set_goods(0, black=2)
    table.act("prince", "prince_britain-2")
    assert (table.players[0].books, table.state.to_move) == (0, 1)


def test_a_book_tile_can_start_a_second_marriage_before_the_first(deal):
    table = deal(book_tiles=tiles("place"), dice=POINT_DICE)
    table.put(1, "princess_britain-2")
    table.put(2, "prince_britain-1")
    table.set_goods(0, black=2, white=2)
    table.act("prince", "prince_britain-2")
    table.play(table.offered[0], "princess_britain-1", "d3", "one_die", "d3", "d1", "d2")
    assert table.points("dowries") == [3, 0, 4, 0]
    table.play("d1", "two_dice", "d2", "d3", "d1")
    assert (table.points("dowries"), table.goods(0)) == ([4, 6, 4, 0], {})


@pytest.mark.parametrize("placer", ["prince", "princess"])
def test_the_small_field_splits_the_dowry_whoever_came_first(deal, placer):
    table = deal(dice=POINT_DICE)
    table.put(2, "princess_britain-1" if placer == "prince" else "prince_britain-1")
    large, small = (0, 2) if placer == "prince" else (2, 0)
    table.set_goods(0, black=4, white=4)
    table.act(placer, f"{placer}_britain-1")
    assert (table.state.to_move, table.offered) == (small, ["d1", "d2", "d3"])
    table.play("d2")
    assert table.state.to_move == large
    table.play("two_dice")
    assert (table.state.to_move, table.offered) == (large, ["d1", "d3"])
    table.play("d3", "d1", "d2")
    assert (table.players[large].score, table.players[small].score, table.state.to_move) == (5, 2, 1)


def test_the_dice_give_goods_an_action_card_and_arms(deal):
    table = deal(dice=("goods 2", "action_cards", "arms"))
    table.put(1, "princess_britain-1")
    table.set_goods(0, black=4)
    table.hand(0)
    table.act("prince", "prince_britain-1", "d3", "two_dice", "d1", "d2", "d3", "spain")
    assert (table.players[0].goods.sum(), int(table.players[0].hand).bit_count()) == (2, 1)
    assert (table.presence(1, "spain"), table.state.arms_left.tolist()) == (1, [6, 6, 5, 6])


def test_a_dowry_can_start_a_trade(deal):
    table = deal(dice=("trade", "nothing", "nothing"))
    table.act("trade", "large_3")
    table.use("dowry", "d1", "small_3")
    assert (table.decision, table.state.to_move) == ("split_goods", 1)


def test_a_child_needs_an_own_marriage_without_one(deal):
    table = deal(dice=("child", "child", "child"))
    table.put(0, "prince_spain-1", "prince_france-1")
    table.put(1, "princess_spain-1", "princess_empire-1")
    table.put(2, "prince_empire-1")
    table.use("dowry", "d1")
    assert table.offered == ["spain-1"]
    table.play("spain-1", "d2")  # the second child lapses
    assert (table.presence(0, "spain"), table.players[0].supply, table.state.to_move) == (2, 14, 1)


def test_arms_run_out(deal):
    table = deal(dice=("arms", "arms", "arms"), arms_per_country=1)
    table.use("dowry", "d1", "spain", "d2")
    assert table.offered == ["britain", "france", "empire"]


@pytest.mark.parametrize(("field", "cost"), list(enumerate([0, 1, 1, 1, 2, 2])))
def test_a_personality_costs_its_field_in_blue_and_serves_once_a_round(table, field, cost):
    others = ["tax", "dowry", "blue_field", "ship_goods", "free_place"]
    table.lay_personalities(*others[:field], "action_cards")
    table.set_goods(0, blue=2)
    table.hand(0)
    table.act("personality", "action_cards")
    assert (table.players[0].goods.sum(), int(table.players[0].hand).bit_count()) == (2 - cost, 2)
    table.set_goods(1, blue=2)
    table.act("personality")
    assert "action_cards" not in table.offered


def test_only_the_special_reaches_the_gold_personalities(table):
    table.lay_personalities("tax", "blue_field", "ship_goods", "free_place", "double_place", "scoring_cards")
    table.set_goods(0, blue=2, black=3)
    table.act("personality")
    assert table.offered == ["ship_goods", "scoring_cards", "free_place", "blue_field", "double_place"]
    table.play("blue_field")
    table.act("gold_personality")
    assert (table.offered, table.goods(1).get("gold")) == (["action_cards", "dowry"], None)


def test_a_personality_is_not_offered_if_paying_for_it_leaves_too_little(table):
    table.lay_personalities("dowry", "double_place")
    table.set_goods(0, black=1, pink=2)
    table.act("personality")
    assert "double_place" not in table.offered


def test_a_good_from_each_ship_is_not_replaced(table):
    for ship in (1, 2, 3):
        table.load(ship, gold=4, pink=1)
    table.set_goods(0)
    table.use("ship_goods", "gold", "pink", "gold")
    assert (table.goods(0), [table.cargo(ship) for ship in (1, 2, 3)]) == ({"gold": 2, "pink": 1}, [4, 4, 4])


def test_draw_three_keep_one_and_the_rest_go_under_the_pile(table):
    pile, names = table.state.pile[:20].tolist(), table.names.choices["keep_card"]
    table.use("scoring_cards")
    assert set(table.offered) == {names[card] for card in pile[:3]}
    table.play(names[pile[1]])
    assert table.cards(0) == [names[pile[1]]]
    assert table.state.pile[: table.state.pile_size].tolist() == [*pile[3:], pile[0], pile[2]]


def test_a_short_pile_gives_what_it_has(table):
    table.state.pile_size = 2
    table.use("scoring_cards")
    assert len(table.offered) == 2


def test_placing_for_free_still_gives_the_reward(table):
    table.set_goods(0)
    table.use("free_place", "prince_britain-3")
    assert table.players[0].score == 2


@pytest.mark.parametrize(("then", "left"), [(["stop"], {"white": 3}), (["place", "princess_france-1"], {})])
def test_placing_once_or_twice_for_one_more_good_each(table, then, left):
    table.set_goods(0, black=5, white=5 if then[0] == "place" else 3)
    table.use("double_place", "prince_britain-1", *then)
    assert (table.goods(0), table.state.to_move) == (left, 1)


def test_tax_takes_one_good_for_each_full_six(table):
    table.set_goods(0)
    table.set_goods(1, gold=5)
    table.set_goods(2, gold=1, blue=10)
    table.set_goods(3, black=11, pink=1)
    table.use("tax", "gold", "pink", "black")
    assert (table.goods(0), table.state.to_move) == ({"black": 1, "gold": 1, "pink": 1}, 1)
    assert [table.goods(seat) for seat in (1, 2, 3)] == [{"gold": 5}, {"blue": 10}, {"black": 10}]


def test_rolling_alone_uses_two_of_the_three_dice(deal):
    table = deal(dice=POINT_DICE)
    table.use("dowry", "d3", "d1")
    assert (table.players[0].score, table.state.to_move) == (5, 1)
