import html
import re

import pytest

import simcore
from simcore.positions.position import read_position
from simcore.positions.story import sources
from simcore.web.pages import TEMPLATES, marks
from simcore.web.saves import open_match
from tests.helpers import blocks

RAILROADS = "russian-railroads"
MARKUP = "<img src=x onerror=alert(1)></script>"


def hidden_names(position, seat):
    """What only a rival's secret cards could put on the page."""
    state, rules = position.state, position.setup.rules
    if position.setup.game.name == RAILROADS:
        held, rows, words = "end_bonuses", rules.end_bonuses, "keeps the end-bonus card “{}”"
    else:
        held, rows, words = "scoring_cards", [*rules.green_cards, *rules.yellow_cards], "{}"
    rivals = [state.players[at][held] for at in range(position.setup.players) if at != seat - 1]
    return {words.format(row.label) for at, row in enumerate(rows) if any(cards >> at & 1 for cards in rivals)}


@pytest.mark.parametrize("game", [pytest.param("russian-railroads", marks=pytest.mark.slow), "dynasties"])
def test_a_whole_game_keeps_its_secrets_and_ends_in_scores_and_a_review(visit, quick_review, game):
    visitor, secrets = visit(game), set()
    visitor.post("start")
    while not visitor.position.over:
        hidden = hidden_names(visitor.position, 2)
        assert not [name for name in hidden if re.search(rf"{re.escape(name)}(?!\w)", visitor.page)]
        secrets |= hidden
        visitor.move("novice")
    assert secrets
    assert all(name in visitor.page for name in hidden_names(visitor.position, 2))
    assert not any(str(visitor.site.lobby.seed) in page for page in visitor.seen)
    table = re.search(r'id="sources".*?</table>', visitor.page, re.DOTALL)[0]
    *sources, total = ([int(n) for n in re.findall(r"<td>(-?\d+)", row)] for row in table.split('scope="row"')[1:])
    assert total == [sum(seat) for seat in zip(*sources, strict=True)] == visitor.position.scores

    visitor.site.review.join()
    assert visitor.get("review").count("<polyline") == 4
    assert "standard" in visitor.site.review.method
    move = int(re.search(r"position\?move=(\d+)", visitor.page)[1])
    before = visitor.position.at(move)
    assert before.seat == 2
    assert html.escape(before.label(visitor.position.history[move].choice)) in visitor.get(f"position?move={move}")
    visitor.post("play_on", move=move)
    assert visitor.position.history == before.history


def test_undo_reload_hint_save_and_load(visit):
    visitor = visit(RAILROADS, rivals=("novice", "standard", "random"))
    first = visitor.post("start").replace('value="1"', "")
    visitor.move()
    assert visitor.get() == visitor.seen[-2]
    assert visitor.post("undo").replace('value="3"', "") == first
    assert "no move to undo" in visitor.post("undo", 400)
    for _ in range(6):
        visitor.move()
    assert "Saved as" in visitor.post("save", name="Zürich & 東京")
    saved = visitor.position
    visitor.move()
    last = visitor.position

    later = visit(RAILROADS)  # the server was started again
    assert "Zürich &amp; 東京" in later.get()
    later.post("load", name=next(name for name in later.saved if name.startswith("autosave-")))
    assert later.position.history == last.history
    later.post("load", name="Zürich & 東京")
    assert later.position.history == saved.history
    assert later.site.match.players == ["Seat 1 (novice)", "Seat 2 (you)", "Seat 3 (standard)", "Seat 4 (random)"]
    assert simcore.open_position(later.site.saves.path("Zürich & 東京")).history == saved.history


def test_a_hint_marks_its_best_move_until_the_next_move(visit, monkeypatch):
    visitor = visit("dynasties")
    visitor.post("start")
    advice = visitor.position.advise("standard", games=4, jobs=1)
    asked = {}
    monkeypatch.setattr(type(visitor.position), "hint", lambda _, **how: asked.update(how) or advice)
    assert f'value="{advice["choice"][0]}" class="choice best"' in visitor.post("hint")
    assert {seat: bot.name for seat, bot in asked["rivals"].items()} == dict.fromkeys((1, 3, 4), "standard")
    assert f"<td>{advice['score'][0]:.1f}</td>" in visitor.page
    assert "choice best" in visitor.get()
    assert "choice best" not in visitor.move()


def test_a_double_click_and_bad_requests_change_nothing(visit):
    visitor = visit(RAILROADS)
    assert "No game has been started" in visitor.post("move", 400, choice="pass")
    visitor.post("start")
    old = visitor.site.revision
    visitor.move()
    position = visitor.position
    assert "moved on" in visitor.post("move", 400, choice=visitor.choices[0], revision=old)
    assert "not on offer" in visitor.post("move", 400, choice=MARKUP)
    assert "once the game is over" in visitor.get("position?move=0", 400)
    assert "at the end" in visitor.get("review", 400)
    assert "once the game is over" in visitor.post("play_on", 400, move=0)
    for form in (
        {"players": 9},
        {"seat": 5},
        {"rules": "/etc/hostname"},
        {"rival_1": "../mine.toml"},
        {"seat": MARKUP},
    ):
        assert "Unknown choice" in visitor.post("start", 400, **form)
    for name in ("", "../out", "a/b", "a\\b", ".hidden", "nul", "x" * 200, "a\0b", "Autosave", "rules", MARKUP):
        visitor.post("save", 400, name=name)
        assert "no saved game" in visitor.post("load", 400, name=name)
        assert "nothing was deleted" in visitor.post("delete", 400, name=name, saved_at=0)
    visitor.post("save", 413, name="x" * 20_000)
    assert visitor.position is position
    assert list(visitor.saved.values()) == [position.history]
    assert not any(MARKUP in page for page in visitor.seen)


def test_a_damaged_save_is_explained_in_the_terminal_and_not_on_the_page(visit):
    visitor = visit("dynasties")
    visitor.post("start")
    visitor.post("save", name="mine")
    path = visitor.site.saves.path("mine")
    whole, seed = path.read_text(), str(visitor.site.lobby.seed)
    path.write_text(whole.replace(seed, f'"{seed} or so"'))
    with pytest.warns(UserWarning, match="seed"):
        assert seed not in visitor.post("load", 400, name="mine")
    path.write_text(whole)
    path.with_suffix(".seats.json").write_text('{"seat": 9, "rivals": {}}')
    with pytest.warns(UserWarning, match="who sits where"):
        visitor.post("load", 400, name="mine")
    path.with_suffix(".seats.json").unlink()
    assert "Seat 2 (you)" in visitor.post("load", name="mine")


def test_only_the_printed_address_is_answered(visit):
    client = visit(RAILROADS).client
    policy = client.get("").headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert client.get("static/page.js").status_code == 200
    for host in ("example.test", "example.test:8123", "127.0.0.1:1", "127.0.0.1.example.test:8123", ""):
        assert client.get("", headers={"host": host}).status_code == 403
    for path in ("/", "/t0ke/", "/t0ken2/", "/static/page.js", "/é/", "/start"):
        address = f"http://127.0.0.1:8123{path}"
        assert client.get(address).status_code == client.post(address).status_code == 403
    assert client.get("start").status_code == 405


def test_names_stay_text(visit):
    visitor = visit(RAILROADS, overrides={"start_bonuses.rouble.name": MARKUP, "spaces.hire.name": MARKUP}, seat=4)
    visitor.get()
    assert html.escape(MARKUP) in visitor.post("start")
    visitor.post("move", choice="rouble")
    assert not any("<img" in page for page in visitor.seen)
    assert not any(re.search(r"https?:|//", page) for page in visitor.seen)


def test_a_real_table_is_entered_by_hand_with_its_deal(visit):
    visitor = visit(RAILROADS)
    assert 'name="engineer_row_7"' in visitor.get("new?by_hand=on")
    assert 'name="engineer_row_7"' not in visitor.get("new?by_hand=on&players=3")
    twice = visitor.post("start", 400, by_hand="on", engineer_row_1="engineer_4", engineer_row_2="engineer_4")
    assert twice.count('value="engineer_4" selected') == 2
    visitor.post("start", by_hand="on", players=3, engineer_row_1="engineer_4")
    for choice in ("rouble", "doubler", "hire"):
        visitor.post("move", choice=choice)
    assert [move.seat for move in visitor.position.history if move.decision != "effect"] == [3, 2, 1]
    assert visitor.position.state.players[0].top_engineer == 4
    assert "by_hand" not in visit("dynasties").get()


def test_a_card_entered_as_unknown_is_never_shown_as_a_real_one(visit):
    visitor = visit(RAILROADS, overrides={"start_bonuses.rouble.effect": "end_bonus"}, seat=4)
    visitor.post("start", by_hand="on")
    visitor.post("move", choice="rouble")
    assert "face down" in visitor.post("move", choice="unknown")
    assert "end bonus<" not in visitor.page


def test_typed_in_boards_are_played_from_the_persons_own_seat(visit, tmp_path):
    path, lobby = tmp_path / "table.toml", visit(RAILROADS).site.lobby
    boards = blocks("positions.md", "toml")[1].replace("order = [1, 2]", "order = [2, 1]")
    path.write_text(boards, "utf-8")
    assert open_match(path, lobby).seat == 1  # seat 2 is to move, but its card is unknown
    path.write_text(boards.replace('"unknown"', '"flat"'), "utf-8")
    assert [open_match(path, lobby, seat).seat for seat in (None, 1)] == [2, 1]
    with pytest.raises(simcore.InputError, match="--seat"):
        open_match(path, lobby, 3)


def test_a_position_keeps_its_rivals_whatever_seat_is_taken(visit, tmp_path):
    site = visit(RAILROADS, rivals=("standard", "kiev", "industry")).site
    simcore.new_game(RAILROADS).save(tmp_path / "p.toml")
    match = open_match(tmp_path / "p.toml", site.lobby, 1)
    assert match.players == ["Seat 1 (you)", "Seat 2 (standard)", "Seat 3 (kiev)", "Seat 4 (industry)"]
    moved = open_match(site.saves.save("mine", match, False), visit(RAILROADS).site.lobby, 2)
    assert moved.players == ["Seat 1 (standard)", "Seat 2 (you)", "Seat 3 (kiev)", "Seat 4 (industry)"]


@pytest.mark.filterwarnings("ignore:A move made with an unknown card")
def test_a_review_that_an_unknown_card_cuts_short_says_so(visit, quick_review):
    visitor = visit(RAILROADS, players=2, overrides={"start_bonuses.rouble.effect": "end_bonus"})
    visitor.post("start", by_hand="on")
    visitor.post("move", choice="rouble")
    visitor.post("move", choice="unknown")
    while not visitor.position.over:
        visitor.post("move", choice="pass")
    visitor.site.review.join()
    assert {row["move"] for row in visitor.site.review.chances} == {0}
    assert "stop where you took a card" in visitor.get()


def test_marks_at_one_place_of_the_chart_do_not_cover_each_other():
    rows = [{"move": move, "seat": 1, "win_chance": 0.0} for move in (10, 11, 12, 90)]
    placed = marks(rows, rows, str, lambda share: "190")
    assert [(x, y) for _, x, y in placed] == [(10, 190), (11, 174), (12, 158), (90, 190)]


def test_a_loss_that_rounds_to_nothing_has_no_sign():
    assert [TEMPLATES.filters["tenths"](loss) for loss in (-0.04, -0.06)] == ["0.0", "−0.1"]


def test_typed_in_scores_are_not_called_a_handicap():
    finished = read_position(blocks("positions.md", "toml")[1]).play_bots("random")
    assert sources(finished)["Typed in"] == [21, 18]
