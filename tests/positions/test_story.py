import random
import re
from functools import cache
from itertools import islice

import pytest

import simcore
from simcore.games import SHIPPED, get_game
from simcore.positions import story
from simcore.positions.story import entries, points_by_round, sources
from tests.config.random_variants import railroads_house_rules, random_variant
from tests.games.dynasties.test_whole_games import random_rules

RAILROADS = "russian-railroads"


@cache
def finished(game):
    return simcore.new_game(game, seed=3).play_bots("standard")


@pytest.fixture(scope="module", params=SHIPPED)
def end(request):
    return finished(request.param)


def sentences(position, seat=None):
    return [entry.sentence for entry in entries(position, seat)]


def check_sums(end):
    """Against the engine's own tables."""
    *rounds, final = periods = points_by_round(end)
    told = entries(end, None)
    standings = end.rounds.group_by("round", maintain_order=True).agg("score")["score"].to_list()
    assert [period.scores for period in rounds] == standings
    assert [list(entry.scores) for entry in told if entry.words.startswith("After round")] == standings
    assert (final.title, final.scores, list(told[-1].scores)) == ("Final scoring", end.scores, end.scores)
    summed = {}
    for period in periods:
        for name, points in period.sources.items():
            summed[name] = [a + b for a, b in zip(summed.get(name, [0] * len(points)), points, strict=True)]
        assert [sum(points[seat] for points in summed.values()) for seat in range(len(end.scores))] == period.scores
    assert {name: points for name, points in summed.items() if any(points)} == sources(end)
    # A wrong price would leave a gain that is negative, or has no goods in it.
    assert not [entry.words for entry in told if re.search(r"(gains|and) -\d|draws  |  |\(\)", entry.words)]


def test_the_points_of_the_rounds_add_up_to_the_scores(end):
    check_sums(end)
    middle = end.at(60)
    assert points_by_round(middle)[-1][::2] == (f"Round {middle.round} so far", middle.scores)


def test_each_line_names_the_points_by_which_its_seat_rises(end):
    scores = [0] * len(end.scores)
    for entry in entries(end, None):
        if entry.seat:
            described = r"\([^()]*(round|for| per )[^()]*\)|\[.*?\]|(gains Engineer \d+|keeps the book tile) \(.*?\)"
            named = re.findall(r"(\d+) points?\b\)?(?: \((\d) times)?", re.sub(described, "", entry.words))
            rise = entry.scores[entry.seat - 1] - scores[entry.seat - 1]
            assert sum(int(points) * int(times or 1) for points, times in named) == rise, entry
        scores = entry.scores


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_rules_are_told_and_explained(seed):
    railroads = get_game(RAILROADS)
    variants = [(RAILROADS, railroads_house_rules(railroads, seed)), ("dynasties", random_rules(random.Random(seed)))]
    for game, rules in [*variants, ("dynasties", random_variant(get_game("dynasties"), seed))]:
        end = simcore.new_game(game, 3 + seed % 2, seed, rules=rules).play_bots(["random", "standard"][seed % 3 > 0])
        check_sums(end)
        assert all(tip.title and tip.text for tip in end.view.tips.values())


def test_a_growing_game_is_told_as_it_would_be_at_once():
    positions = list(islice(finished("dynasties").steps(), 71))
    other = positions[40].play_bots("random", until=[positions[40].seat % 4 + 1])
    visited = [*positions[20:60], positions[45], other, positions[70]]
    told = [entries(position, 1) for position in visited]
    for at in (22, 40, 41, 42):
        story._latest.clear()
        assert entries(visited[at], 1) == told[at]


def test_no_secret_is_told_to_a_rival(end):
    label, secrets = end.setup.vocabulary.label, 0
    before_the_end = end.at(len(end.history) - 1)
    for seat in range(1, 5):
        heard = " ".join(entry.words for entry in entries(before_the_end, seat) if entry.seat != seat)
        played = {move.choice.removeprefix("play_") for move in end.history if move.choice.startswith("play_")}
        for move in end.history[:-1]:
            if move.decision in ("end_bonus", "keep_card", "discard_scoring") and move.choice not in played:
                assert f"card “{label(move.decision, move.choice)}”" not in heard.replace("? card “", "")
                secrets += move.seat != seat
        assert not re.search(r"holds back|keeps the (scoring|end-bonus|book)|gives up the|draws a book tile \(", heard)
    assert secrets


@pytest.mark.slow
def test_a_card_held_back_leaves_no_break_in_a_rivals_line():
    overrides = {"singles_points": [], "green_cards_dealt": 4, "scoring_cards_kept": 20}
    position = simcore.new_game("dynasties", 3, 1, overrides=overrides)
    while position.decision != "scoring_card":
        position = position.play(position.choose("standard"))
    last = position.history[-1].seat  # of the bonus actions, and so of the scoring cards
    while position.round == 1:
        position = position.play(position.choices[position.seat != last])
    assert "holds back" in sentences(position)[-3]
    assert re.fullmatch(rf"Seat {last} takes the bonus action .*; scores \d+ points .*", sentences(position, last)[-2])


def test_a_railroads_turn_has_its_price_and_its_gain():
    overrides = {"start_bonus_mode": "none", "spaces.roubles.effect": "3 roubles + 2 points"}
    position = simcore.new_game(RAILROADS, overrides=overrides, deal={"engineer_row_1": "engineer_5"})
    position = position.play("black_3", "worker", "rouble", "kiev_black", "transsib_black", "kiev_black")
    position = position.play("hire", "roubles", "rouble", "pass", "pass", "engineer_5", "first_marker")
    assert sentences(position) == [
        "Seat 1 takes “3 black steps” for 1 worker and 1 rouble; builds Black to space 2 on Kiev; "
        "builds Black to space 2 on Trans-Siberian; unlocks Gray; builds Black to space 3 on Kiev.",
        "Seat 2 takes “Engineer for hire” for 1 rouble; gains Engineer 5 (1 industry step and 3 points).",
        "Seat 3 takes “2 roubles” for 1 rouble; gains 3 roubles and 2 points.",
        "Seat 4 passes; gains 4 points.",
        "Seat 1 passes.",
        "Seat 2 uses their own “Engineer 5” for 1 worker; gains 3 points; "
        "moves the industry marker to step 1 (1 point a round).",
    ]


def test_dynasties_tells_deeds_and_a_scoring_cards_condition_and_points():
    end = finished("dynasties")
    told = " ".join(sentences(end))
    assert not re.search(r"will (place|trade|use|discard)|plays Action card|jokers", told)
    assert re.search(r"places a prince in \w+ \d, paying an action card and \d \w+; gains 2 points for the wr", told)
    green = r"scores [38] points with “Green card \d+” \(8 points for figures in \w+ \d and \w+ \d, or 3 for one"
    assert re.search(green, told)
    assert len(re.findall(r"scores \d+ points? with “", told)) == sum(m.choice.startswith("play_") for m in end.history)


def test_a_card_that_nobody_named_is_not_shown_at_the_end():
    position = simcore.new_game(RAILROADS, 2, by_hand=True, overrides={"spaces.doubler.effect": "end_bonus"})
    position = position.play("rouble", "doubler", "worker", "unknown")
    while not position.over:
        position = position.play("pass")
    told = sentences(position)
    assert told[1].endswith("; keeps an end-bonus card.")
    assert told[-3].endswith("for an end-bonus card (a guess).")
