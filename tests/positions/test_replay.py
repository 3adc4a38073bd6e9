import re

import numpy as np
import pytest

import simcore
from simcore import InputError
from simcore.games import GAMES
from simcore.plots.theme import render
from simcore.positions.story import entries
from simcore.runs import blocks
from tests.helpers import edit_description


@pytest.fixture(scope="module", params=GAMES)
def run(request):
    return simcore.simulate(request.param, games=60, bots="standard", seed=4)


def test_the_story_tells_every_move_and_the_stored_scores(run):
    replay = run.replay(17)
    story = str(replay)
    assert replay.tables["seats"].equals(run.seats.filter(game=17).collect())
    told = entries(replay.position(), None)
    assert told[-1].end == replay.tables["moves"].height
    assert all(entry.sentence in story for entry in told)
    assert story.index("After round 1") < story.index("Final scoring") < story.index(replay.outcome)
    for number, rows in run.rounds.filter(game=17).collect().partition_by("round", as_dict=True).items():
        line = re.search(rf"After round {number[0]}: (.*)", story)[1]
        assert re.findall(r"has (-?\d+)", line) == [str(score) for score in rows["score"]]
    for seat, rank, score in replay.tables["seats"].select("seat", "rank", "score").iter_rows():
        assert f"{rank}. Seat {seat}: {score} points" in story
    assert run.caveat is None or run.caveat in story


@pytest.mark.parametrize(
    ("game", "overrides"),
    [("dynasties", {"singles_points": [20, 20]}), ("russian-railroads", {"colours.black.points": 20})],
)
def test_a_rounds_scoring_is_not_credited_to_a_move(game, overrides):
    # Random bots play alike whatever the scoring pays.
    plain, rich = (
        str(simcore.simulate(game, games=1, bots="random", overrides=changes).replay(0)).split("\n  After round 1")[0]
        for changes in ({}, overrides)
    )
    scoring = r"\n  Seat \d (?:earns an income of|gains(?= \d+ points? for \d+ single)) (\d+)"
    assert re.split(scoring, plain)[0] == re.split(scoring, rich)[0]
    assert sum(map(int, re.findall(scoring, rich))) >= 20 + sum(map(int, re.findall(scoring, plain)))


def test_the_drawing_has_the_race_and_a_board_for_each_seat(run):
    replay = run.replay("typical")
    figure = replay.draw()
    race, *boards = figure.axes
    assert [line.get_ydata()[-1] for line in race.lines] == replay.tables["seats"]["score"].to_list()
    assert len(boards) == run.players
    assert all(board.patches or board.texts for board in boards)
    assert render(figure, ".png", dpi=30).startswith(b"\x89PNG")


def test_notable_games_are_those_that_a_plain_search_finds(run, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_GAMES", 25)
    seats = run.seats.collect()
    scores = np.sort(seats["score"].to_numpy().reshape(60, -1))
    marks = np.column_stack([scores[:, -1], scores[:, -1] - scores[:, -2], scores[:, 0]])
    distance = (((marks - np.median(marks, axis=0)) / marks.std(axis=0)) ** 2).sum(axis=1)
    assert run.find_game("typical") == distance.argmin()
    assert marks[run.find_game("closest"), 1] == marks[:, 1].min()
    race = run.rounds.collect()["score"].to_numpy().reshape(60, -1, run.players)
    deficits = (race.max(axis=2, keepdims=True) - race).max(axis=1)
    assert run.find_game("comeback") == (deficits * seats["win"].to_numpy().reshape(60, -1)).sum(axis=1).argmax()


def test_a_game_that_is_not_there_is_refused(run):
    for game, message in [(60, "from 0 to 59"), (-1, "from 0 to 59"), ("closets", "Did you mean 'closest'")]:
        with pytest.raises(InputError, match=message):
            run.replay(game)


def test_interventions_are_told():
    wishes = [simcore.force(seat=seat, decision="start_bonus", choice="rouble") for seat in (4, 1)]
    story = str(simcore.simulate("russian-railroads", games=1, interventions=wishes, tables="seats").replay(0))
    assert '* Seat 4 is forced to take "Rouble" (Start bonus).' in story
    assert 'The force of "Rouble" (Start bonus) did not apply' in story


@pytest.mark.parametrize(
    ("change", "message"),
    [({"rules_version": 0}, "rules version is 0"), ({"seed": 2}, "game 1 now comes out differently")],
)
def test_a_run_that_would_be_played_differently_is_refused_but_still_opens(change, message, tmp_path):
    simcore.simulate("russian-railroads", games=3, bots="random", seed=1, out=tmp_path)
    edit_description(tmp_path, **change)
    run = simcore.open_run(tmp_path)
    assert run.seats.collect().height == 12
    with pytest.raises(InputError, match=message):
        run.replay(1)
