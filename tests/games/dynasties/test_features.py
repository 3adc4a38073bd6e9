"""What a network is told of a move, above all in the race of the last round."""

import numpy as np
import pytest

from simcore.games.dynasties.features import facts
from simcore.games.dynasties.features.view import QUARTERS
from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.scoring import majority_points
from simcore.games.dynasties.rules.terms import COUNTRY_NAMES
from simcore.kernel.records import new_record


def notes_of(table):
    view, notes = new_record(facts.View), new_record(facts.Notes)
    facts.observe(table.state, table.rules, view)
    facts.prepare(table.state, table.rules, view, notes, np.zeros(0))
    return notes


def facts_of(table, choice):
    before, found = table.state.tobytes(), new_record(facts.MoveView)
    move = table.names.choices[table.decision].index(choice)
    facts.describe_move(table.state, table.rules, notes_of(table), move, found)
    assert table.state.tobytes() == before
    return found


def last_decision(table, kind, *scores, target=15, detail=0):
    """Seat 0 has the game's last decision, and every country pays 16 and 8."""
    state, task = table.state, table.state.tasks[0]
    state.round_number, state.rounds_left, state.stage, state.decision = 3, 0, tasks.BLUE_BONUS, kind
    task.kind, task.target, task.amount, task.detail = kind, target, 1, detail
    state.country_tile[:] = 0
    table.players["passed"], table.players["score"] = 1, scores
    return table


@pytest.mark.parametrize("presence", [(3, 2, 1, 0), (2, 2, 1, 0), (3, 1, 1, 0), (0, 0, 0, 1)])
def test_with_nothing_to_come_the_forecast_of_a_majority_is_its_score(table, presence):
    last_decision(table, tasks.TAKE_ARMS, 50, 50, 50, 50).set_presence("britain", *presence)
    table.players[0].upgraders = 1
    scored = [sum(majority_points(table.state, table.rules, seat, 0)) for seat in range(4)]
    assert notes_of(table).prizes[0, :4].tolist() == scored


def test_taking_a_majority_from_a_rival_counts_only_if_that_rival_could_win(table):
    last_decision(table, tasks.TAKE_ARMS, 50, 66, 10, 0)
    table.set_presence("britain", 1, 1, 0, 0)
    table.set_presence("france", 1, 0, 1, 0)
    assert facts_of(table, "britain").lead_gain == facts_of(table, "britain").denied == 8 * QUARTERS
    assert facts_of(table, "france").lead_gain == 0
    assert (facts_of(table, "spain").lead_gain, facts_of(table, "spain").denied) == (16 * QUARTERS, 0)


def test_a_bonus_action_promises_the_best_choice_that_it_leads_to(table):
    last_decision(table, tasks.BONUS_ACTION, 50, 70, 0, 0)
    for country in COUNTRY_NAMES:
        table.set_presence(country, 0, 3, 3, 0)
    table.set_presence("spain", 2, 3, 0, 0)
    promised = [
        facts_of(table, bonus).lead_promise / QUARTERS for bonus in ("found_city", "upgrader", "points", "goods")
    ]
    assert promised == [8, 5, 3, 0]


def test_a_splitter_is_shown_the_dice_that_the_chooser_should_leave(deal):
    table = last_decision(deal(dice=["points 9", "points 2", "points 1"]), tasks.SPLIT_DICE, 50, 50, 0, 0, detail=1)
    table.state.faces[:] = range(3)
    shown = [facts_of(table, die) for die in ("d1", "d2")]
    assert [(own.lead_promise / QUARTERS, own.partners_share / QUARTERS) for own in shown] == [(3, -9), (2, -10)]


def test_there_is_no_race_before_the_last_round(table):
    last_decision(table, tasks.TAKE_ARMS, 50, 50, 50, 50).state.rounds_left = 1
    assert facts_of(table, "spain").lead_gain == 0
    assert facts_of(table, "spain").majority_points == 16


def test_a_good_that_fulfils_a_card_shows_the_cards_points(table, default_rules):
    card = next(card for card in default_rules.yellow_cards if card.good == "blue")
    table.give_cards(0, card.id)
    table.set_goods(0, blue=0)
    last_decision(table, tasks.TAKE_GOOD, 0, 0, 0, 0, target=0)
    assert [facts_of(table, colour).goods_cards for colour in ("blue", "gold")] == [card.round_3, 0]
