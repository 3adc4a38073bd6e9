"""The ? tokens, the ? cards, and the choice of an end-bonus card."""

from tests.games.russian_railroads.table import Table

CARDS = ["four_actions", "engineer", "factory", "locomotive", "black_worker"]


def place(token, table=None):
    """The player to move earns a token on the St. Petersburg line, and places it."""
    table = table or Table()
    table.arrange(table.seat, petersburg=[3], locomotives={"petersburg": [4]})
    return table.play("black_or_gray", "petersburg_black", "token", token)


def test_four_steps_of_any_colours():
    table = place("track").play("transsib_black", "transsib_gray", "petersburg_gray", "kiev_black")
    assert table.seat == 2
    assert [line[:2] for line in table.board().track.values()] == [[2, 1], [4, 1], [2, 0]]


def test_five_industry():
    table = place("industry", Table().arrange(factories=[6])).play(*["first_marker"] * 5)
    assert (table.seat, table.board().industry) == (2, [5])


def test_a_token_may_lapse_in_part_or_whole():
    assert place("industry").play(*["first_marker"] * 4).seat == 2
    assert place("track").play("lapse").seat == 2
    assert place("doublers", Table().arrange(doublers=6)).board().doublers == 8


def test_tokens_that_take_no_further_choice():
    assert place("doublers").board().doublers == 3
    assert place("second_marker").board().industry == [0, 0]
    assert place("kiev_medal", Table().arrange(transsib=[2], kiev=[6, 5], locomotives={"kiev": [5]})).income() == 35
    assert place("revaluation", Table().arrange(transsib=[6, 3, 2])).income() == 3


def test_each_player_has_their_own_tokens():
    assert place("doublers", place("doublers")).board(2).doublers == 3


def test_a_card_and_then_an_end_bonus_card_chosen_from_the_whole_pile():
    table = place("cards")
    pile = table.end_bonus_pile
    assert table.play("card").offered == CARDS
    assert set(table.play("black_worker").offered) == {*pile, "ten_points"}
    kept = table.offered[3]
    assert (table.play(kept).end_bonuses(), table.player().score) == ({kept}, 0)

    assert place("cards", table).play("card").offered == CARDS[:-1]
    assert set(table.play("engineer").offered) == {*pile, "ten_points"} - {kept}
    assert (table.play("ten_points").player(2).score, table.end_bonus_pile) == (10, pile - {kept})


def test_with_no_playable_card_and_an_empty_pile_there_are_ten_points():
    table = Table().supply([]).arrange(doublers=8)
    for card in ("engineer", "black_worker"):
        table.give("card", card, seat=2)
    table.give("card", "locomotive", seat=2).play("kiev").give("end_bonus", *table.end_bonus_pile, seat=2)
    assert place("cards", table).offered == ["ten_points"]


def take(card, table=None):
    return place("cards", table).play("card", card)


def test_doubler_industry_and_black_then_one_of_them_again():
    for again, expected in (("doubler", (2, [1], 2)), ("first_marker", (1, [2], 2)), ("kiev_black", (1, [1], 3))):
        table = take("four_actions").play("first_marker", "kiev_black")
        assert table.offered == ["transsib_black", "petersburg_black", "kiev_black", "first_marker", "doubler"]
        board = table.play(again).board()
        assert (table.decision, board.doublers, board.industry, board.track["kiev"][0]) == ("end_bonus", *expected)


def test_engineer_1_and_a_rouble():
    table = take("engineer")
    assert (table.engineers(), table.hand()["rouble"]) == ({1}, 2)


def test_a_factory_and_two_industry_where_the_factory_makes_the_room():
    table = take("factory", Table().arrange(industry=[4]).supply([6]))
    assert table.offered == ["new_factory_6"]
    table.play("new_factory_6", "first_marker", "first_marker")
    assert (table.decision, table.board().industry, table.hand()["rouble"]) == ("end_bonus", [6], 2)


def test_a_card_that_cannot_be_done_in_full_is_not_offered():
    assert place("cards", Table().arrange(industry=[4]).supply([])).play("card").offered == CARDS[1:2] + CARDS[3:]


def test_the_extra_locomotive_is_a_9_from_outside_the_piles():
    table = take("locomotive").play("kiev")
    assert (table.board().locomotives["kiev"], table.piles) == ([9], Table().piles)


def test_the_extra_locomotive_has_no_factory_side_but_the_one_it_displaces_has():
    nines = {"transsib": [9, 9], "petersburg": [9], "kiev": [9]}
    table = Table().arrange(locomotives=nines).give("card", "locomotive")
    assert (table.decision, table.spares) == ("action", [])
    table = Table().arrange(locomotives=nines | {"kiev": [5]}).give("card", "locomotive").play("kiev")
    assert table.spares == [5]


def test_the_black_worker_can_be_used_at_once():
    assert take("black_worker").hand() == {"worker": 4, "black_worker": 1, "rouble": 1}
