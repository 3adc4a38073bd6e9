import json
import re

import numpy as np
import polars as pl
import pytest

import simcore
from benchmarks.reviews import finds_the_pass
from simcore.games import SHIPPED
from simcore.positions.findings import finding, ranked, summary
from simcore.positions.playouts import Results
from tests.helpers import invoke

RR = "russian-railroads"


def with_blunder(game, bot):
    before = next(p for p in simcore.new_game(game, seed=7).play_bots(bot).steps() if p.round == 2)
    return before.play("pass").play_bots(bot), before


@pytest.fixture(scope="module")
def judged():
    """The finding on a first move, if each bot sees this (win chance, win chance of the rival, VP that it gains)."""
    rng, node = np.random.default_rng(1), simcore.new_game(RR)
    (move,) = node.play("rouble").history

    def opinion(played, better, gain):
        wins = (rng.random((2, 1000)) < [[played], [better]]) * 1.0
        scores = rng.normal([[400], [400 + gain]], 10, (2, 1000))
        return Results(wins, scores, wins, None, np.stack([0.2 * scores, 0.8 * scores], axis=2))

    return lambda *views: finding(node, move, "doubler", [opinion(*view) for view in views], ["Kiev", "Industry"])


@pytest.mark.parametrize(
    ("first", "second", "grade", "words"),
    [
        ((0.1, 0.6, 30), (0.1, 0.6, 30), "blunder", r"from \d+% to \d+%, and scored (29|30) VP more \(mostly Industry"),
        ((0.1, 0.6, 30), (0.2, 0.35, 0), "inaccuracy", r"from [12]\d% to 3\d%"),
        ((0.1, 0.6, -20), (0.1, 0.6, -20), "mistake", "VP less"),
        ((0, 0, 60), (0, 0, 60), "blunder", "as good as lost"),
        ((1, 1, 20), (1, 1, 20), "mistake", "as good as won"),
        ((0.3, 0.3, 20), (0.3, 0.6, 20), "mistake", "no confirmed gain in win chance"),
        ((0.1, 0.6, 30), (0.3, 0.3, 0), None, None),
        ((0.3, 0.3, 0), (0.1, 0.6, 30), None, None),
        ((0.6, 0.4, 40), (0.6, 0.4, 40), None, None),  # it gave up VP in order to win
    ],
)
def test_a_grade_needs_both_bots_and_weighs_both_losses(judged, first, second, grade, words):
    row = judged(first, second)
    assert row["grade"] == grade
    assert re.search(words, row["outcome"]) if words else row["outcome"] is None
    assert row["loss"] == min(row["first_loss"], row["second_loss"])
    assert row["vp_loss"] == pytest.approx(min(first[2], second[2]), abs=1.5)


def test_ten_moves_that_lost_nothing_seldom_get_a_grade(judged):
    """Even if one bot is sure of each."""
    accused = [any(judged((0.3, 0.3, 0), (0.1, 0.6, 30))["grade"] for _ in range(10)) for _ in range(20)]
    assert np.mean(accused) <= 0.1


def test_graded_moves_come_first_and_are_counted(judged):
    doubted, small, large = (judged(*views) for views in ([(0.6, 0.4, 90)] * 2, [(0, 0, 6)] * 2, [(0.1, 0.6, 30)] * 2))
    findings = ranked([doubted, small, small, large])
    assert findings["grade"].to_list() == ["blunder", "inaccuracy", "inaccuracy", None]
    assert summary(findings).startswith("The review confirms 1 blunder and 2 inaccuracies. The costliest is seat 4's")
    assert summary(ranked([doubted])) == summary(ranked([])) == "The review confirms no mistake."


@pytest.mark.parametrize(
    ("bot", "second"),
    [("expert", "expert-b"), ("expert-b", "expert"), ("master", "expert-b")],
)
def test_the_second_bot_learned_apart_and_takes_every_seat_of_the_first(bot, second):
    lineup = simcore.new_game(RR).lineup(bot, ["novice", bot, "expert-c"], 1)
    assert [each.name for each in lineup.second_opinion().table(1).bots] == [second, "novice", second, "expert-c"]


def test_a_heuristic_bot_is_confirmed_by_another():
    assert simcore.new_game(RR).lineup("standard", None, 1).second_opinion().setup.bots[0].name == "standard-b"


@pytest.fixture(scope="module")
def reviewed():
    """Seat 1 passes the last round away, far ahead of a random bot."""
    bots = ["standard", "random"]
    steps = simcore.new_game(RR, 2).play_bots(bots).steps()
    before = next(p for p in steps if (p.round, p.seat) == (p.setup.rounds, 1))
    game, told = before.play("pass").play_bots(bots), []
    how = {"seat": 1, "rivals": "random", "games": 160, "progress": lambda *counts: told.append(counts)}
    return game, len(before.history), simcore.review(game, "standard", **how), told


def test_a_pass_far_ahead_is_found_by_its_vp(reviewed):
    _, move, findings, told = reviewed
    first = findings.row(0, named=True)
    assert (first["move"], first["grade"], first["loss"], first["decided"]) == (move, "blunder", 0, True)
    assert first["prompt"] == "Take a space, or pass"
    assert told == sorted(told)
    assert told[-1][0] == told[-1][1]


def test_the_chart_has_every_seat_and_marks_each_mistake(reviewed):
    game, move, findings, _ = reviewed
    chances = game.win_chances(findings, "random", seat=1)
    assert {move, move + 1, len(game.history)} <= {*chances["move"]}
    assert chances.group_by("move").agg(pl.sum("win_chance"))["win_chance"].to_numpy() == pytest.approx(1)
    assert chances["win_chance"][-2:].to_list() == [1, 0]
    lines = game.plot_chances(findings, "random").get_lines()
    assert [line.get_label() for line in lines if line.get_label().startswith("Seat")] == ["Seat 1", "Seat 2"]
    marks = [line.get_xdata()[0] for line in lines if len(line.get_xdata()) == 1]
    assert sorted(marks) == sorted(findings.drop_nulls("grade")["move"])


def test_the_line_drops_from_the_better_move_even_if_the_bot_would_not_make_it(judged):
    start = simcore.new_game(RR, 2, overrides={"start_bonuses.doubler.effect": "200 points"})
    row = judged((0.1, 0.6, 30), (0.1, 0.6, 30)) | {"seat": start.seat}
    chances = start.play("rouble").win_chances(ranked([row]), "random", seat=start.seat)
    before, after = chances.filter(seat=start.seat)["win_chance"]
    assert (before, after < 0.8) == (1, True)


def test_the_chart_plays_on_with_the_rivals():
    game = simcore.new_game(RR, 2)
    chances = game.win_chances(bot="standard", seat=game.seat, rivals="random")
    assert chances.filter(seat=game.seat)["win_chance"].to_list() == [1]


def test_the_chart_refuses_the_findings_of_another_game(reviewed):
    for findings, cause in ((reviewed[2], "another game"), ("expert", "simcore.review")):
        with pytest.raises(simcore.InputError, match=cause):
            simcore.new_game(RR, 2).win_chances(findings)


@pytest.mark.slow
def test_the_command_grades_explains_and_draws(reviewed, tmp_path):
    reviewed[0].save(tmp_path / "game.toml")
    words = "review --bot standard --rivals random --games 160 --seat 1", tmp_path / "game.toml"
    text = invoke(*words)
    assert re.search(
        r"^1\. \[Take a space, or pass\] The game was as good as won, but “.+” would have scored \d+ VP more",
        text.stdout,
        re.M,
    )
    assert not re.search(r"[-−]0(\.0)?(?![.\d])", text.stdout)
    found = json.loads(invoke(*words, "--json", "--chart", tmp_path / "c.svg").stdout)
    assert found["finding"] in " ".join(text.stdout.split())
    assert found["files"] == [str(tmp_path / "c.svg")]
    assert "<svg" in (tmp_path / "c.svg").read_text()


@pytest.mark.slow
def test_a_heuristic_bot_finds_a_blunder():
    finished, before = with_blunder(RR, "standard")
    losses = simcore.review(finished.at(len(before.history) + 1), "standard", games=600)
    assert losses.select("move", "choice", "grade").row(0) == (len(before.history), "pass", "blunder")
    assert losses["low"][0] > 0
    assert losses["vp_low"][0] > 50


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_planted_blunder_is_the_costliest_move(game):
    finished, before = with_blunder(game, "expert")
    assert simcore.review(finished).select("turn", "seat", "choice").row(0) == (before.turn, before.seat, "pass")


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_a_pass_with_a_full_hand_is_its_seats_first_finding_in_nine_of_ten_games(game):
    assert sum(finds_the_pass(game, seed, 600) for seed in range(10)) >= 9


@pytest.mark.slow
@pytest.mark.parametrize("game", [RR, "dynasties"])
def test_an_experts_own_game_has_at_most_two_clear_losses(game):
    assert (simcore.review(simcore.new_game(game, seed=7).play_bots())["low"] > 0.05).sum() <= 2
