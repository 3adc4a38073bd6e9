"""Following a real table on the page: its form, and correcting what was entered."""

import html
import re

import pytest

import simcore
from simcore.web.correction import Correction
from simcore.web.match import Match
from simcore.web.table_form import TableForm
from tests.positions.typing_in import boards_of, round_starts

RAILROADS = "russian-railroads"
JOINING = {
    **{"by_hand": "on", "players": 2, "seat": 1, "joined": 5, "turn_order.1": 2, "turn_order.2": 1},
    **{"engineer_row.1": "engineer_9", "engineer_row.2": "engineer_10"},
    **{
        f"seat_{seat}.{key}": value
        for seat in (1, 2)
        for key, value in {"score": 20, "roubles": 0, "industry.1": 0, "transsib_locomotives.1": 1}.items()
    },
    **{f"seat_{seat}.{line}.1": 1 for seat in (1, 2) for line in ("transsib", "petersburg", "kiev")},
}


def error(page):
    return html.unescape(re.search(r'role="alert">(.*?)</p>', page, re.DOTALL)[1])


def choices(position):
    return [move.choice for move in position.history]


def enter(visitor, *moves):
    for choice in moves:
        visitor.post("move", choice=choice)


def correct(visitor, line):
    """By the button on that line of the list of moves."""
    return visitor.post("correct", move=re.findall(r'class="correct".*?value="(\d+)"', visitor.get())[line])


@pytest.fixture
def table(visit):
    """Seat 2 is to move, and nobody has a rouble, so no payment is asked for."""
    visitor = visit(RAILROADS)
    visitor.post("start", **JOINING)
    return visitor


def test_engineers_are_offered_by_effect_and_take_the_real_pile_and_number(visit):
    visitor = visit(RAILROADS)
    offered = re.search(r'name="engineer_row_1".*?</select>', visitor.get("new?by_hand=on"), re.DOTALL)[0]
    assert offered.count("<option") == 1 + 14
    assert ">2 industry steps<" in offered
    assert not re.search(r">[^<]*Engineer \d", offered)
    real = {"engineer_row_1": "engineer_13", "engineer_row_1.number": 4, "engineer_row_6": "engineer_2"}
    visitor.post("start", by_hand="on", players=2, **real)
    enter(visitor, "rouble", "hire")
    assert visitor.position.state.players[0].top_engineer == 4
    (name,) = visitor.saved
    saved = simcore.open_position(visitor.site.saves.path(name))
    row = boards_of(saved)["engineer_row"]
    assert (row[0], row[5]) == ("engineer_13", "engineer_2")
    assert saved.view.tips["engineer", "engineer_13"][:2] == ("Engineer 4", "2 industry steps")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_the_form_holds_the_boards_of_every_round_of_a_game(visit, players):
    finished, visitor = simcore.new_game(RAILROADS, players, seed=players).play_bots("standard"), visit(RAILROADS)
    for start in round_starts(finished):
        typed = start.transcript.model_copy(update={"boards": boards_of(start)})
        table = TableForm(start.setup, start.round, 0)
        form = {name: "" for part in table.sections for field in part.fields for name in field.named}
        visitor.post("start", by_hand="on", players=players, joined=start.round, **form | table.filled_in(typed))
        assert boards_of(visitor.position) == boards_of(start)
        assert visitor.position.choices == start.choices
        assert not visitor.position.setup.rule_changes
    assert len(visitor.saved) == len(round_starts(finished))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seat_1.transsib.2": 3}, "Seat 1, Trans-Siberian track: gray track on 3 must stay behind black on 1."),
        ({"seat_2.score": ""}, "Seat 2: lacks score."),
        ({"seat_2.roubles": "<b>"}, "Seat 2, Roubles: must be a whole number"),
        (
            {"seat_2.engineers.1": "engineer_9"},
            "Seat 2, Engineers: “1 step of any colour and 1 black step” exists once",
        ),
        ({"engineer_row.1.number": 7, "engineer_row.2.number": 7}, "the number 7 is given twice"),
        ({"engineer_row.1.number": "x"}, "the number must be a whole number"),
        ({"seat_1.engineers.1.number": 7}, "Seat 1, Engineers: a number alone names nothing"),
        ({"removed_cards.1": "flat", "removed_cards.2": "flat"}, "there is only one “15 points"),
        ({"engineer_row.1": "nobody"}, "pick one from the list"),
        ({"seat_1.kiev_locomotives.1": 3}, "then beside the piles (“Factories beside the piles”)"),
        ({"turn_order.1": 1}, "Turn order: must name each of the 2 seats once."),
        ({"joined": 7}, "Unknown choice of joined"),
    ],
)
def test_an_impossible_form_is_refused_in_its_own_words_and_stays_filled_in(visit, change, cause):
    page = visit(RAILROADS).post("start", 400, **JOINING | change)
    assert cause in error(page)
    assert "joined" in change or 'name="seat_1.score" value="20"' in page


def test_a_card_is_declined_on_the_page(visit):
    visitor = visit(RAILROADS, players=2, overrides={"start_bonuses.rouble.effect": "card"})
    visitor.post("start", by_hand="on")
    enter(visitor, "rouble")
    assert visitor.choices[-1] == "no_card"
    assert "declines the ? card" in visitor.post("move", choice="no_card")
    assert visitor.position.seat == 1
    assert re.search(r"As entered, [^<]*; declines the \? card\.", correct(visitor, 0))


def test_a_correction_keeps_the_later_moves_and_the_saved_game_until_it_is_done(table):
    enter(table, "industry_1", "black_3", "kiev_black", "kiev_black", "transsib_black", "doubler", "pass", "pass")
    before = table.position.history
    assert "Enter this turn as it really was" in correct(table, 1)
    enter(table, "black_3", "petersburg_black")
    assert 'value="kiev_black" class="choice entered"' in table.page
    assert list(table.saved.values()) == [before]
    assert "Finish or cancel" in table.post("save", 400, name="half")
    table.post("undo")
    enter(table, "transsib_black", "transsib_black", "transsib_black")
    assert "Corrected." in table.page
    assert choices(table.position) == [
        *("industry_1", "first_marker", "black_3", *["transsib_black"] * 3),
        *("doubler", "pass", "pass"),
    ]
    assert sorted(table.saved.values()) == sorted([before, table.position.history])


def test_a_later_move_that_no_longer_fits_is_asked_for_and_the_rest_follow(table):
    enter(table, "industry_1", "doubler", "industry_2", "pass")
    original = table.position
    correct(table, 0)
    assert "no longer fits" in table.post("move", choice="doubler")
    table.post("cancel")
    assert table.position is original
    correct(table, 0)
    enter(table, "doubler", "industry_1")
    assert [move.choice for move in table.position.history if move.decision == "action"] == [
        *("doubler", "industry_1", "industry_2", "pass")
    ]
    assert not table.site.correction


def test_a_wrong_pass_is_corrected_either_way_and_what_is_left_out_is_named(table):
    enter(table, "pass", "doubler", "industry_1", "pass", "doubler")
    correct(table, 0)
    assert "Nothing was entered" in table.post("move", choice="industry_2")
    enter(table, "pass")
    actions = [(move.seat, move.choice) for move in table.position.history if move.decision == "action"]
    assert actions == [(2, "industry_2"), (1, "doubler"), (2, "pass"), (1, "industry_1"), (1, "pass"), (2, "doubler")]
    correct(table, 1)
    assert "left out. Round 5: seat 1 takes 1 industry step" in table.post("move", choice="pass")
    assert choices(table.position)[-1] == "doubler"


def test_turns_that_cannot_come_any_more_can_be_left_out(table):
    enter(table, "doubler", "industry_1", "industry_2")
    correct(table, 0)
    enter(table, "pass")
    assert "left out. Round 5: seat 2 takes 2 industry steps" in table.post("drop_the_rest")
    assert table.position.history in table.saved.values()


def test_the_set_up_is_corrected_under_the_moves(table):
    enter(table, "doubler", "industry_1")
    made = choices(table.position)
    assert 'name="seat_1.score" value="20"' in table.get("setup")
    assert "must stay behind" in error(table.post("correct_start", 400, **JOINING | {"seat_1.kiev.2": 4}))
    table.post("correct_start", **JOINING | {"seat_1.score": 31})
    assert (choices(table.position), table.position.scores) == (made, [31, 20])


def test_an_unknown_card_is_named_on_the_last_page(visit, quick_review):
    visitor = visit(RAILROADS, players=2, overrides={"start_bonuses.rouble.effect": "end_bonus"})
    visitor.post("start", by_hand="on", seat=1)
    enter(visitor, "rouble", "unknown")
    visitor.finish()
    visitor.post("correct", move=re.search(r'value="(\d+)">Name seat 2', visitor.page)[1])
    assert "as a guess" not in visitor.post("move", choice="flat")
    assert visitor.position.points[1]["end_bonus"] == 15


def test_only_a_real_table_is_corrected(visit):
    visitor = visit(RAILROADS)
    visitor.post("start")
    assert 'class="correct"' not in visitor.move()
    assert "Only the moves of a real table" in visitor.post("correct", 400, move=0)
    assert "Only the moves of a real table" in visitor.get("setup", 400)
    assert "No move is being corrected" in visitor.post("cancel", 400)


@pytest.mark.slow
def test_any_turn_of_a_whole_game_that_is_entered_again_gives_the_same_game():
    played = simcore.new_game(RAILROADS, 3, seed=1).play_bots("standard")
    whole = simcore.new_game(RAILROADS, 3, seed=1, by_hand=True).play(*choices(played))
    for move in range(0, len(whole.history), 47):
        correction = Correction.of_move(Match.start(whole, 1, []), move)
        while not correction.position.over:
            correction = correction.play(correction.entered.choice)
        assert (correction.position, correction.done, correction.left_out) == (whole, True, "")
