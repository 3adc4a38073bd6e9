import random
from contextlib import suppress

import pytest

import simcore
from simcore.config.origins import assumed_keys, values_of
from simcore.positions.position import read_position
from simcore.positions.start import setup_from
from simcore.simulation.setup import make_setup
from tests.helpers import blocks
from tests.positions.typing_in import boards_of, round_starts, typed_in

RR = "russian-railroads"
SEEDED, BOARDS = blocks("positions.md", "toml")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace('"rouble"', "“Rouble”").replace(" = ", "\u00a0=\t").encode(),
        lambda text: ("My puzzle\n" + text.replace("seed", "Seed")).encode(),
    ],
)
def test_a_position_reads_as_people_save_it(resave, tmp_path):
    position = read_position(SEEDED)
    (tmp_path / "p.toml").write_bytes(resave(position.to_text()))
    assert simcore.open_position(tmp_path / "p.toml") == position


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"doubler"', '"rouble"', "line 11, move 2: 'rouble' is not a legal choice"),
        ("seed = 7", "sede = 7", "Did you mean 'seed'"),
        ("seed = 7", "", "starts from a seed"),
        ("format = 1", "format = 2", "reads format 1"),
        ("rules_version = 1", "rules_version = 9", "plays version 1"),
        ("# End of the position.", "", "cut off"),
        ("[deal]", "[deal]\nmoves = []", "line 18, deal.moves: the moves belong above"),
        ("[rules]", "[rules]\nmoves = []", "the moves belong above"),
    ],
)
def test_an_edit_is_never_passed_over(old, new, cause):
    with pytest.raises(simcore.InputError, match=cause):
        read_position(read_position(SEEDED).to_text().replace(old, new))


def test_a_damaged_save_is_a_legal_position_or_a_clear_error():
    rng, played = random.Random(1), simcore.new_game("dynasties").play_bots("random").at(12)
    texts = [position.to_text() for position in (played, read_position(SEEDED), read_position(BOARDS))]
    scraps = [*'0159-[]{}"=,.#\n', "", "99", "true", "[[]]", "1e99", "unknown", "\nevents = [{ after = 0 }]\n"]
    opened = 0
    for _ in range(400):
        text = rng.choice(texts)
        at = rng.choice([at for at, letter in enumerate(text) if letter in '0123456789[]"='])
        position = None
        with suppress(simcore.InputError):
            position = read_position(text[:at] + rng.choice(scraps) + text[at + rng.choice([0, 1, 1, 5]) :])
        if position:
            opened += position.over or position.play(position.choose("standard")).choices != []
    assert 10 < opened < 200


@pytest.mark.parametrize(("players", "bot"), [(4, "standard"), (3, "industry"), (2, "random")])
def test_typed_in_boards_play_on_as_the_game_did(players, bot):
    finished = simcore.new_game(RR, players, seed=players).play_bots(bot)
    for start in round_starts(finished):
        typed = read_position(typed_in(boards_of(start)))
        assert (typed.seat, typed.choices, typed.scores) == (start.seat, start.choices, start.scores)
        end = typed.play(*(move.choice for move in finished.history[len(start.history) :]))
        assert end.scores == finished.scores


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("[6, 4, 1]", "[6, 6]", "line 12, boards.seat_1.transsib: gray track on 6 must stay behind black"),
        ("[6, 4, 1]", "[5, 4, 1]", "brown track is unlocked by black on space 6"),
        ("industry = [4]", "industry = [9]", "cannot enter an empty gap"),
        ("industry = [4]", "industry = [4, 2]", "a second exactly if"),
        ("doublers = 2", "doublers = 9", "room for 8 doublers"),
        ("locomotives = [1, 2]", "locomotives = [2]", "seat_2.transsib_locomotives: its #1 is missing"),
        ("locomotives = [1, 2]", "locomotives = [1]", "#2 tiles are missing.* Look among the locomotives"),
        ("[2, 3]", "[2, 2, 3]", "too many #2 tiles"),
        ('["engineer_6"]', '["engineer_4"]', "only one engineer_4"),
        ('["engineer_6"]', '["engineer_10"]', "one engineer is hired a round"),
        ("petersburg = [4]", "petersburg = [3]", "has reached 0, not 1"),
        ("order = [1, 2]", "order = [2, 2]", "each of the 2 seats once"),
        ("roubles = 0", "", "lacks roubles"),
        ("score = 21", "score = -5", "has scored at least 0"),
        ("score = 21", "score = 5\nkiev = [9]", "has scored at least 10"),
        ("spare_factories = []", "spare_factories = [4]", "a #4 comes to lie beside the piles only"),
        ('["black_worker"]', '["locomotive"]', "its #9 is missing"),
        ('["black_worker"]', '["four_actions"]', "the doublers must come to at least 1"),
    ],
)
def test_an_impossible_board_is_refused_with_its_rule(old, new, rule):
    with pytest.raises(simcore.InputError, match=rule):
        read_position(BOARDS.replace(old, new))


def test_a_typed_in_board_may_have_declined_its_card():
    assert read_position(BOARDS.replace('["black_worker"]', "[]")).round == 3


def test_a_starting_locomotive_stays_with_its_owner():
    swapped = BOARDS.replace("locomotives = [1, 2]", "locomotives = [2]").replace(
        "[1, 3]", "[1, 3]\nkiev_locomotives = [1]"
    )
    with pytest.raises(simcore.InputError, match=r"(?s)only the #1 locomotive that they began.*its #1 is missing"):
        read_position(swapped)


@pytest.mark.parametrize("bonus", ["black_track", "industry", "doubler", "rouble"])
def test_round_one_holds_only_the_start_bonuses(bonus):
    position = simcore.new_game(RR, 2).play(bonus).play_bots("random", until=[1])
    boards = boards_of(position)
    assert read_position(typed_in(boards)).choices == position.choices
    with pytest.raises(simcore.InputError, match="numbered by the turn order of round 1"):
        read_position(typed_in(boards | {"turn_order": [2, 1]}))
    boards["seat_2"]["doublers"] += 1
    with pytest.raises(simcore.InputError, match="no more than a start bonus"):
        read_position(typed_in(boards))


@pytest.mark.parametrize(
    ("seat", "change", "rule"),
    [
        (1, {"roubles": 9}, "seat 1 gets no start bonus"),
        (1, {"score": 200}, "seat 1 gets no start bonus"),
        (2, {"score": 1}, "no more than a start bonus"),
        (2, {"roubles": 0, "transsib": [3]}, "still has the 1 of the set-up"),
        (2, {"transsib": [3], "doublers": 0}, "no more than a start bonus"),
        (2, {"kiev_locomotives": [2], "doublers": 0}, "no more than a start bonus"),
        (2, {"roubles": 2, "doublers": 0}, "each start bonus is taken once"),
    ],
)
def test_round_one_is_checked_piece_by_piece(seat, change, rule):
    boards = boards_of(simcore.new_game(RR, 3).play("rouble", "doubler"))
    boards[f"seat_{seat}"] |= change
    with pytest.raises(simcore.InputError, match=rule):
        read_position(typed_in(boards))


def test_a_handicap_is_not_passed_over_in_silence_at_typed_in_boards():
    with pytest.warns(UserWarning, match="such as a handicap"):
        setup_from(read_position(BOARDS), RR, players=None, rules=None, overrides={"seat_handicap": [9, 0, 0, 0]})


def test_a_save_keeps_the_values_that_its_owner_confirmed():
    rules = make_setup("dynasties").rules
    position = simcore.new_game("dynasties", overrides={key: values_of(rules)[key] for key in assumed_keys(rules)})
    assert position.caveat is None
    assert read_position(position.to_text()).caveat is None
    assert "Stand-in" in read_position(simcore.new_game("dynasties").to_text()).caveat


@pytest.mark.slow
def test_a_real_game_is_followed_whatever_cards_were_removed():
    finished = simcore.new_game(RR, seed=4).play_bots("standard")
    row = {column: name for column, name in finished.deal.items() if column.startswith("engineer")}
    cards = [move for move in finished.history if move.decision == "end_bonus" and move.choice != "ten_points"]
    assert len(cards) > 1
    for seed in range(4):
        start = simcore.new_game(RR, seed=seed, deal=row, by_hand=True)
        assert start.play(*(move.choice for move in finished.history)).scores == finished.scores
        guessed = start.play(*("unknown" if move is cards[0] else move.choice for move in finished.history))
        assert f"seat {cards[0].seat} are unknown" in guessed.caveat
        assert read_position(guessed.to_text().replace('"unknown"', f'"{cards[0].choice}"')).scores == finished.scores
