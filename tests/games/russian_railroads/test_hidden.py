"""A redeal changes all that a player cannot know, and nothing that they can."""

from tests.games.russian_railroads.table import Table


def worlds(table, seat=1, count=150):
    real = table.state
    for key in range(count):
        table.state = real.copy()
        table.engine.redeal(table.state, table.rules, seat - 1, key)
        hands = [table.end_bonuses(other) for other in table.seats]
        removed = {table.items["end_bonus"][card] for card in table.state.removed_cards[:2]}
        assert len(set().union(removed, table.end_bonus_pile, *hands)) == 10
        assert len(removed) + len(table.end_bonus_pile) + sum(map(len, hands)) == 10
        yield table
    table.state = real


def possible(table, holder):
    return {card for world in worlds(table) for card in world.end_bonuses(holder)}


def look(table, choose=True):
    """Seat 1 enters a factory that gives an end-bonus card, and keeps the first."""
    table.arrange(factories=[9], industry=[4 + 2 * len(table.board().factories)]).play("industry_1", "first_marker")
    return table.play(table.offered[0]).finish_round() if choose else table


def rival_keeps(table, seat):
    card = min(table.end_bonus_pile)
    table.give("end_bonus", card, seat=seat)
    return card


def test_without_a_look_a_rival_may_hold_any_card():
    table = Table()
    rival_keeps(table, 2)
    assert possible(table, 2) == set(table.items["end_bonus"]) - {"ten_points"}


def test_own_cards_stay_and_a_card_kept_after_a_look_was_in_the_pile():
    table = look(Table())
    mine, seen = table.end_bonuses(), table.end_bonus_pile
    rival_keeps(table, 2)
    assert possible(table, 1) == mine
    assert possible(table, 2) == seen


def test_a_card_kept_before_a_look_is_one_of_those_missing():
    table = Table()
    rival_keeps(table, 2)
    pile = look(table, choose=False).end_bonus_pile
    assert possible(table, 2) == set(table.items["end_bonus"]) - pile - {"ten_points"}
    assert all(world.end_bonus_pile == pile for world in worlds(table))


def test_two_looks_show_what_was_kept_between_them():
    table = look(Table())
    kept = {rival_keeps(table, 2), rival_keeps(table, 3)}
    look(table)
    assert possible(table, 2) == possible(table, 3) == kept


def test_the_final_scoring_pays_for_the_redealt_cards():
    table = Table()
    rival_keeps(table, 2)
    paid = {"flat": 15, "locomotives": 1, "black_track": 3}
    for world in worlds(table, count=20):
        (card,) = world.end_bonuses(2)
        assert world.finish().points(2)["end_bonus"] == paid.get(card, 0)


def test_dealt_start_bonuses_still_to_come_are_hidden():
    table = Table(draft=True, start_bonus_mode="random")
    (mine,), following = table.offered, set()
    for world in worlds(table, seat=4, count=30):
        assert world.offered == [mine]
        while world.seat == 4:
            world.play(world.offered[0])
        following |= set(world.offered)
    assert following == set(table.items["start_bonus"]) - {mine}
