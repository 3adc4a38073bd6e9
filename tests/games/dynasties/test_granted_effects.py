"""Effects that an experiment gives, in the words of the tables. Seats count from 0."""

import pytest

from simcore.games.dynasties.rules.terms import EFFECT_NAMES


def test_the_rewards_are_resolved_in_order_and_then_the_turn_goes_on(table):
    offered, goods = table.offered, sum(table.goods(2).values())
    assert table.grant_effect(2, "3 points + 1 arms + 1 arms of Spain + 2 goods")
    assert (table.state.to_move, table.decision, table.points("handicap")) == (2, "arms", [0, 0, 3, 0])
    assert not table.grant_effect(1, "1 point")
    table.play("france")
    assert (table.offered, sum(table.goods(2).values())) == (["spain"], goods)
    table.play("spain")
    assert (table.presence(2, "france"), table.presence(2, "spain"), sum(table.goods(2).values())) == (1, 1, goods + 2)
    assert (table.state.to_move, table.offered) == (0, offered)


def test_goods_of_a_colour_come_from_the_bag_as_far_as_it_has_them(table):
    assert table.grant_effect(1, "20 pink goods")
    assert table.state.bag[-1] == 0
    assert sum(table.goods(seat)["pink"] for seat in range(4)) + table.state.ships["goods"][:, -1].sum() == 12
    assert not table.grant_effect(1, "1 pink")


def test_a_grant_waits_until_one_of_its_rewards_can_be_had(table):
    before = table.state.tobytes()
    assert not table.grant_effect(0, "child + neutral marriage")
    assert table.state.tobytes() == before
    assert table.grant_effect(0, "child + 1 point")
    assert (table.decision, table.points("handicap")[0]) == ("action", 1)


@pytest.mark.parametrize("word", EFFECT_NAMES[1:])
def test_a_granted_word_does_what_a_personality_with_it_does(deal, word):
    granted, used = (deal(personalities=[{"id": "twin", "effect": word, "amount": 1}]) for _ in range(2))
    for table in (granted, used):
        table.put(1, "prince_spain-1", "prince_spain-2")
        table.set_goods(1, black=4, white=4)
        table.put(2, "princess_spain-1")
    assert granted.grant_effect(1, f"1 {word}")
    assert used.grant(1, "personality", "twin")
    while used.decision != "action":
        assert (granted.decision, granted.offered) == (used.decision, used.offered)
        for table in (granted, used):
            table.play(table.offered[0])
    for field in ("score", "goods", "hand", "cities", "presence", "scoring_cards", "upgraders", "supply"):
        assert (granted.players[field] == used.players[field]).all(), field
