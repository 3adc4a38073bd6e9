import gzip
import json
import re
from base64 import b64decode

import numpy as np
import pytest
from matplotlib.figure import Figure
from typer.testing import CliRunner

import simcore
from simcore.cli import app
from simcore.games import SHIPPED, get_game
from simcore.games.views import View
from simcore.plots.scene import WIDTH, Text, text_width

MARKUP = "<img src=x></script><!--"


def view_of(position):
    return View(position.setup.game, position.setup.rules, position.setup.packed_rules)


def shapes(view, state, scores, seat):
    return [(panel.shapes, panel.spots) for stack in view.scene(state, scores, seat) for panel in stack]


def with_other_secrets(position, seat):
    """Each rival's hidden set holds other things of the same backs, and the piles are in another order."""
    state = np.frombuffer(bytearray(position.state.tobytes()), position.state.dtype)[0]
    rules = position.setup.rules
    if position.setup.game.name == "dynasties":
        green, yellow = len(rules.green_cards), len(rules.yellow_cards)
        kinds = [("hand", 0, len(rules.action_cards)), ("books", 0, len(rules.book_tiles))]
        kinds += [("scoring_cards", 0, green), ("scoring_cards", green, yellow)]
        state.pile[:] = state.pile[::-1].copy()
    else:
        kinds = [("end_bonuses", 0, len(rules.end_bonuses))]
        state.removed_cards[:] = state.removed_cards[::-1].copy()
    for rival in set(range(position.setup.players)) - {seat - 1}:
        for field, first, count in kinds:
            held = [at for at in range(count) if state.players[rival][field] >> first + at & 1]
            state.players[rival][field] += sum((1 << first + (at + 1) % count) - (1 << first + at) for at in held)
    return state


@pytest.mark.parametrize(("game", "players"), [(game, n) for game in SHIPPED for n in get_game(game).player_counts])
def test_every_position_has_words_and_a_picture_that_fits_and_keeps_secrets(game, players):
    end = simcore.new_game(game, players=players, seed=players).play_bots("standard")
    view = view_of(end)
    for at, position in enumerate(end.steps()):
        if not position.over:
            assert view.prompt(position.state)
            assert all(view.explain(position.state, choice)[0] for choice in position.choices)
        if at % 40 and not position.over:
            continue
        seen = shapes(view, position.state, position.scores, 1)
        assert seen == shapes(view, with_other_secrets(position, 1), position.scores, 1)
        for text in (shape for panel, _ in seen for shape in panel if isinstance(shape, Text)):
            width = text_width(text.words, text.size, text.bold)
            left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
            assert 0 <= left <= left + width <= WIDTH, text
            assert "_" not in text.words, "an id shows"
    middle = end.at(len(end.history) - 20)
    if game == "dynasties":  # the comparison above can fail
        assert shapes(view, middle.state, middle.scores, None) != shapes(
            view, with_other_secrets(middle, 1), middle.scores, None
        )


def test_rivals_hear_nothing_of_a_secret_choice():
    secret = {
        "russian-railroads": {"end_bonus": "(?!ten_points)"},
        "dynasties": {"keep_card": "", "discard_scoring": "", "book": "keep_", "scoring_card": "hold_"},
    }
    for game, decisions in secret.items():
        view = view_of(simcore.new_game(game))
        for decision, pattern in decisions.items():
            choices = [choice for choice in view.vocabulary.choices[decision] if re.match(pattern, choice)]
            assert len({view.told(decision, choice, openly=False) for choice in choices}) == 1
            assert len({view.told(decision, choice, openly=True) for choice in choices}) == len(choices) > 1


def test_a_position_is_drawn_on_the_users_axes_and_shows_in_jupyter():
    position = simcore.new_game("dynasties", overrides={"cities.britain-1.name": "$x^$ Köln"})
    axes = Figure().subplots()
    assert position.draw(ax=axes) is axes
    assert {"$x^$ Köln", position.setup.caveat} <= {text.get_text() for text in axes.texts}
    assert position._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("game", "key"), [("russian-railroads", "spaces.hire.name"), ("dynasties", "cities.spain-1.name")]
)
def test_the_replay_is_one_small_file_with_every_turn(tmp_path, game, key):
    run = simcore.simulate(game, games=2, overrides={key: MARKUP}, out=tmp_path / "run", progress=False)
    path = tmp_path / "article" / "game.html"
    done = CliRunner().invoke(app, ["replay", str(run.path), "1", "--html", str(path)])
    assert done.exit_code == 0, done.output
    page, replay = path.read_text("utf-8"), run.replay(1)
    assert len(page.encode()) < 200_000
    assert not re.search(r"\b(src|href)=\"|url\(|@import", page)
    assert page.count("</script>") == 2
    assert "<!--" not in page
    frames = json.loads(gzip.decompress(b64decode(re.search(r'id="frames"[^>]*>(.*?)</script>', page)[1])))
    assert not any("<img" in shape for shape in frames["shapes"])
    assert len(frames["steps"]) > replay.tables["moves"]["turn"].n_unique()
    assert frames["steps"][-1][:2] == ["The end", f"{replay.outcome}."]
    last = [frames["panels"][panel][2] for stack in frames["steps"][-1][2] for panel in stack]
    shown = "".join(frames["shapes"][shape] for panel in last for shape in panel)
    assert all(f">{score} points<" in shown for score in replay.tables["seats"]["score"])

    rounds = replay.tables["rounds"].filter(round=2)
    gains = (
        rounds["income"] if "income" in rounds else rounds["score"] - replay.tables["rounds"].filter(round=1)["score"]
    )
    cells = [f"{score} ({gain:+})" for score, gain in zip(rounds["score"], gains, strict=True)]
    assert " ".join(["2", *cells]) in " ".join(done.output.split())
    assert CliRunner().invoke(app, ["replay", str(run.path), "1", "--html", str(run.path / "run.json")]).exit_code == 2


@pytest.fixture(scope="module", params=SHIPPED)
def replay(request):
    return simcore.simulate(request.param, games=1, progress=False).replay(0)


def test_a_note_stays_text_and_one_outside_the_game_is_refused(replay):
    page = simcore.replay_html(replay, {5: MARKUP})
    assert "<img" not in page
    assert "&lt;img src=x&gt;" in page
    with pytest.raises(simcore.InputError, match="A note's turn"):
        simcore.replay_html(replay, {10_000: "Too late"})


def test_one_board_is_drawn_alone(replay):
    position = replay.position(turn=5)
    words = [text.get_text() for text in position.draw(Figure().subplots(), board=2).texts]
    assert [word[:6] for word in words if word.startswith("Seat ")] == ["Seat 2"]
    with pytest.raises(simcore.InputError, match="board"):
        position.draw(board=5)
