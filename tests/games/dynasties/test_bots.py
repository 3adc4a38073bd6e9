"""How the bots play, what they may see, and what interventions can do."""

import random

import numpy as np
import polars as pl
import pytest

from simcore.games.dynasties.rules import terms
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.interventions import force, grant
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import play_tables
from tests.games.match import Match


def seats_of(games, **wishes):
    return play_tables(make_setup("dynasties", **{"bots": "standard", **wishes}), 3, 0, games, ["seats"])["seats"]


def win_rate(bot, field, games):
    batch = play_batch(make_setup("dynasties", bots=[bot, field, field, field]), 3, np.arange(games))
    return wins(batch)[batch.lineups == 0].mean()


def test_the_ladder_is_in_order():
    assert win_rate("standard", "random", 200) >= 0.9
    assert win_rate("novice", "random", 200) >= 0.8
    assert win_rate("novice", "standard", 400) < 0.2


def test_the_plans_really_differ():
    seats = seats_of(1000, bots=["crowns", "weddings", "cards", "balanced"])
    assert seats["plan"].equals(seats["bot"])
    means = seats.group_by("bot").agg(
        crowns=pl.sum_horizontal("^.+_crowns$").sub(pl.col("points_crowns")).mean(),
        weddings=pl.col("married").mean(),
        cards=pl.col("points_cards").mean(),
    )
    for plan in ("crowns", "weddings", "cards"):
        assert means.sort(plan)["bot"][-1] == plan


def test_standard_picks_and_changes_its_plan():
    seats = seats_of(300)
    assert seats["opening_plan"].n_unique() > 1
    assert (seats["opening_plan"] != seats["plan"]).mean() > 0.1


def test_standard_plays_toward_its_cards_and_both_plays_and_holds_them():
    tables = play_tables(make_setup("dynasties", bots="standard"), 3, 0, 200, ["items", "moves"])
    assert (tables["items"].filter("green")["points"] == 8).mean() > 0.35  # it stands in half the cities: 25% by luck
    early = tables["moves"].filter(pl.col("round") < 3, decision="scoring_card")
    assert 0.1 < early["choice"].str.starts_with("hold").mean() < 0.9


def test_the_valuation_reads_the_rules():
    def mean(column, **overrides):
        return seats_of(150, overrides=overrides)[column].mean()

    assert mean("arms", arms_presence=0) < 0.9 * mean("arms")
    assert mean("upgraders", upgrader_points=20) > mean("upgraders", upgrader_points=0) + 0.3


def test_the_splitter_leaves_the_chooser_little_to_gain():
    def choosers_share(bots):
        seats = seats_of(300, bots=bots).filter(bot=bots[0])
        return 1 - seats["goods_as_splitter"].sum() / (5 * seats["trades_as_splitter"].sum())

    assert choosers_share(["standard"] * 4) < choosers_share(["random", *["standard"] * 3]) - 0.03


def redealt(match, state, key):
    copy = np.array([state])
    match.engine.redeal(copy[0], match.rules, state.to_move, key)
    return copy[0]


def test_a_redeal_keeps_what_is_seen_and_forgets_what_is_not():
    match, chooser, changed = Match(make_setup("dynasties", bots="random"), 1), random.Random(1), set()
    while not match.over:
        state = match.state
        other = redealt(match, state, 1)
        assert redealt(match, other, 2).tobytes() == redealt(match, state, 2).tobytes()
        assert other.players[state.to_move].tobytes() == state.players[state.to_move].tobytes()
        for field in ("hand", "scoring_cards", "books"):
            before, after = state.players[field].tolist(), other.players[field].tolist()
            assert [bits.bit_count() for bits in before] == [bits.bit_count() for bits in after]
            changed |= {field} if before != after else set()
        offered, match.state = match.offered, other
        assert match.offered == offered
        match.state = state
        match.play(chooser.choice([choice for choice in offered if not choice.startswith(("pass", "use_"))] or offered))
    assert changed == {"hand", "scoring_cards", "books"}


@pytest.mark.parametrize(
    ("kind", "item"),
    [
        ("scoring_card", "married-1"),
        ("personality", "free_place"),
        ("book", "arms-1"),
        ("bonus_action", "scoring_cards"),
        ("arms", "spain"),
        ("upgrader", "france"),
    ],
)
def test_a_grant_gives_the_item(kind, item):
    setup = make_setup("dynasties", interventions=[grant(seat=3, kind=kind, item=item)])
    tables = play_tables(setup, 1, 0, 10, ["items", "interventions"])
    assert tables["interventions"]["applied"].all()
    assert tables["items"].filter(seat=3, round=1, kind=kind, item=item)["game"].n_unique() == 10


def test_a_card_that_a_rival_holds_cannot_be_granted(table):
    table.give_cards(1, "green-1")
    before = table.state.tobytes()
    assert not table.grant(0, "scoring_card", "green-1")
    assert table.state.tobytes() == before


def test_grants_cannot_overflow_the_record_of_items(table):
    assert sum(table.grant(0, "bonus_action", "points") for _ in range(terms.MAX_ITEMS)) == terms.MAX_GRANTS


@pytest.mark.parametrize("way", ["play", "hold"])
def test_playing_a_card_can_be_forced_against_holding_it(way):
    wishes = [
        grant(seat=1, kind="scoring_card", item="married-1"),
        force(seat=1, round=1, decision="scoring_card", choice=f"{way}_married-1"),
    ]
    tables = play_tables(make_setup("dynasties", interventions=wishes), 1, 0, 20, ["items", "interventions"])
    forced = tables["interventions"].filter("applied", intervention=1)["game"]
    cards = tables["items"].filter(pl.col("game").is_in(forced.implode()), item="married-1")
    assert cards.height > 10
    assert (cards["played_round"].eq_missing(1) == (way == "play")).all()
