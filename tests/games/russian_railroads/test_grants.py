"""Items that an experiment gives for free."""

import polars as pl
import pytest

from simcore.simulation.interventions import grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.games.russian_railroads.table import Table


def test_a_grant_is_resolved_by_its_receiver_and_then_the_turn_goes_on():
    table = Table().play("roubles")
    offered = table.offered
    table.give("token", "track", seat=4)
    assert (table.seat, table.decision) == (4, "effect")
    table.play(*["kiev_black"] * 4)
    assert (table.seat, table.offered) == (2, offered)
    assert (table.board(4).track["kiev"][0], table.hand(4)) == (5, {"worker": 5, "rouble": 1})


def test_a_start_bonus_granted_in_the_draft_leaves_the_draft_whole():
    table = Table(draft=True).give("start_bonus", "industry").play("first_marker")
    assert (table.seat, table.offered) == (4, ["black_track", "industry", "doubler", "rouble"])
    assert table.board().industry == [1]


def test_a_granted_factory_comes_from_outside_the_supply():
    table = Table().give("factory", "factory_9")
    assert (table.board().factories, table.piles) == ([9], Table().piles)


@pytest.mark.parametrize("place", range(7))
def test_an_engineer_from_the_box_replaces_one_granted_from_the_row(place):
    table = Table()
    before = table.row
    after = table.give("engineer", before[place], seat=2).row
    assert [old == new for old, new in zip(before, after, strict=True)] == [at != place for at in range(7)]
    assert after[place] not in before
    assert (int(after[place].removeprefix("engineer_")) <= 8) == (place < 3)
    assert table.public_engineers == set(after[1:3])
    assert table.play("hire").engineers() == {int(after[0].removeprefix("engineer_"))}


def test_what_cannot_be_had_now_is_refused_and_changes_nothing():
    table = Table().arrange(factories=[6] * 5).give("token", "doublers").give("card", "black_worker", seat=2)
    kept, *_ = sorted(table.end_bonus_pile)
    removed, *_ = sorted(set(table.items["end_bonus"]) - table.end_bonus_pile - {"ten_points"})
    table.give("end_bonus", kept, seat=2).give("engineer", "engineer_2", seat=2)
    before = table.state.tobytes()
    for kind, item in [
        *(("factory", "factory_2"), ("token", "doublers"), ("card", "black_worker"), ("engineer", "engineer_2")),
        *(("end_bonus", kept), ("end_bonus", removed)),
    ]:
        assert not table.grant(0, kind, item)
        assert table.state.tobytes() == before
    assert not table.play("black_2").grant(1, "token", "revaluation")


def test_every_item_can_be_granted_in_a_played_game():
    for kind, items in Table().items.items():
        for item in items:
            wish = grant(seat=2, kind=kind, item=item, round=2)
            setup = make_setup("russian-railroads", bots="random", interventions=[wish])
            tables = play_tables(setup, 0, 0, 8, ("items", "interventions"))
            applied = tables["interventions"].filter("applied")
            assert set(applied["round"]) == {2}, item
            if kind != "start_bonus":
                gained = tables["items"].filter(pl.col("kind") == kind, item=item, seat=2, round=2)
                assert set(applied["game"]) <= set(gained["game"]), item
