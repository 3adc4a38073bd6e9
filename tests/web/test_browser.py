"""Whole games, by clicking, in the Chromium on PATH or in CHROMIUM."""

import os
import random
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest

import simcore
from simcore.games import SHIPPED

pytestmark = pytest.mark.browser
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
RAILROADS = "russian-railroads"
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 390, "height": 664}  # what a phone's browser leaves
PATIENCE = 600_000  # milliseconds: a review on a busy machine


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    found = filter(
        None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"])
    )
    path = next(found, None) or pytest.fail("Install Chromium, or give its path in CHROMIUM.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path, args=QUIET) as browser:
        yield browser


@pytest.fixture
def page(browser, request):
    """It fails the test if a script breaks, or anything is loaded from elsewhere."""
    faults = []
    with browser.new_page(**getattr(request, "param", {"viewport": DESKTOP})) as page:
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(sent.url))
        yield page
    assert not [fault for fault in faults if "status of 400" not in str(fault)]


on_a_phone = pytest.mark.parametrize("page", [{"viewport": PHONE, "has_touch": True}], ids=["phone"], indirect=True)


@contextmanager
def served(game, saves, *flags):
    command = [sys.executable, "-m", "simcore", "play", game, "--no-browser", "--saves", saves, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture(params=SHIPPED)
def address(request, tmp_path):
    with served(request.param, tmp_path, "--seed", "5") as address:
        yield address


@pytest.fixture(scope="module")
def railroads(tmp_path_factory):
    with served(RAILROADS, tmp_path_factory.mktemp("saves"), "--seed", "5", "--seat", "1", "--bots", "standard") as at:
        yield f"{at}new"


@pytest.fixture
def sent(page, railroads):
    """What the page has posted since a new game began."""
    page.goto(railroads)
    answered(page, page.locator("#start").click)
    page.wait_for_selector(".cover", state="detached")
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url.rpartition("/")[2]))
    return posts


def answered(page, action):
    shown = page.query_selector("#page")
    action()
    page.wait_for_function("shown => !shown.isConnected", arg=shown, polling=20)
    assert not page.locator(".error").count()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def on_one_screen(page):
    """The mover's board at a size that can be read, the question and every choice, with nothing to scroll."""
    board, turn = (page.locator(part).bounding_box() for part in (".own", "#turn"))
    drawn = page.locator(".own > rect").first.bounding_box()
    hidden = page.locator("#turn .scrolls").evaluate("list => list.scrollHeight - list.clientHeight")
    return board["y"] >= -1 and board["y"] + board["height"] <= turn["y"] and drawn["width"] > 260 and not hidden


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@contextmanager
def in_one_instant(page):
    """The page's timers wait, however slow this machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3_600)
    yield
    page.clock.resume()
    page.clock.fast_forward(1_000)
    page.wait_for_selector(".cover", state="detached")


def choose(page, *choices):
    for choice in choices:
        answered(page, page.locator(f"#choices [value={choice}]").click)


def test_a_whole_game(page, address, tmp_path):
    page.goto(address)
    answered(page, lambda: page.select_option("#players", "3"))
    page.select_option("#seat", "2")
    answered(page, page.locator("#start").click)

    def table():
        return page.locator("main").text_content()

    first = table()
    answered(page, lambda: [page.keyboard.press(key) for key in ("ArrowDown", "Enter")])
    assert table() != first
    answered(page, lambda: page.keyboard.press("u"))
    assert table() == first
    answered(page, page.locator("#hint").click)
    answered(page, page.locator(".best").click)
    page.click("#saving summary")
    page.fill("[name=name]", "mine")
    answered(page, lambda: page.keyboard.press("Enter"))
    saved = table()
    page.reload()
    assert table() == saved
    answered(page, page.locator("#choices button").first.click)
    page.click("text=New / load")
    answered(page, page.locator("button[value=mine]").click)
    assert table() == saved

    luck, on_the_board = random.Random(1), 0
    while count := page.locator("#choices button").count():
        if page.locator("#round").inner_text().startswith("Round 2"):
            page.set_viewport_size(PHONE)
        if page.viewport_size["width"] > 390 and page.locator(".spot").count():
            answered(page, page.locator(".spot").first.click)
            on_the_board += 1
        else:
            answered(page, page.locator("#choices button").nth(luck.randrange(count)).click)
        assert fits(page)
        assert page.viewport_size == DESKTOP or not page.locator("#turn").count() or on_one_screen(page)
    assert on_the_board > 3
    end = simcore.open_position(max(tmp_path.glob("autosave-*.toml"), key=os.path.getmtime))
    assert end.over
    assert page.locator("#sources tfoot td").all_inner_texts() == list(map(str, end.scores))
    page.wait_for_function("document.querySelector('#review progress')?.value > 0")
    page.wait_for_selector("#curve")
    assert fits(page)
    assert page.locator("#curve polyline").count() == 3
    assert page.locator("#curve .mark").count() == page.locator("#costliest a").count() > 0
    assert not re.search(r"[-−]0\.0\b", page.inner_text("#review"))
    worst = page.locator("#costliest a").first.get_attribute("href")
    page.locator("#curve .strip").first.click(position={"x": 1, "y": 1})
    assert "Round 1" in page.locator("#round:has-text('Round')").inner_text()
    page.click("text=Back to the review")
    page.locator("#curve .mark").first.click()
    page.wait_for_selector(".best:has-text('Better')")
    assert page.url.endswith(worst)
    answered(page, page.locator("text=Play on from here").click)
    assert page.locator("#choices button").count() > 1

    page.click("text=New / load")
    page.wait_for_selector(".saved:has-text('Finished, 3 players')")
    assert fits(page)
    mine = page.locator(".saved:has(button[value=mine])")
    mine.locator("summary").dblclick()
    assert not mine.locator(".danger").is_visible()
    mine.locator("summary").click()
    assert (tmp_path / "mine.toml").exists()
    answered(page, mine.locator(".danger").click)
    assert not mine.count()
    assert not list(tmp_path.glob("mine.*"))
    answered(page, page.locator(".saved button:has-text('Finished')").click)
    assert page.locator("#sources tfoot td").all_inner_texts() == list(map(str, end.scores))
    page.click("text=New / load")  # or the page would ask a stopped server for its review
    page.wait_for_selector("#saves")


def test_a_double_click_makes_one_move(page, sent):
    place = middle(page.locator("#choices button").first)
    with in_one_instant(page):
        answered(page, lambda: page.mouse.click(*place))
        page.mouse.click(*place)
    page.locator("#choices button").first.hover()
    page.mouse.down(click_count=2)  # however late, if the system counts it as a second click
    page.mouse.up(click_count=2)
    answered(page, lambda: page.keyboard.press("u"))
    assert sent == ["move", "undo"]


def test_enter_presses_only_what_the_player_has_picked(page, sent):
    first = page.inner_text("#choices")
    for _ in range(2):
        answered(page, lambda: [page.keyboard.press(key) for key in ("ArrowDown", "Enter")])
        page.keyboard.press("Enter")
    answered(page, lambda: [page.keyboard.press(key) for key in ("ArrowDown", "u")])
    page.keyboard.press("Enter")
    answered(page, page.locator("#undo").click)
    page.keyboard.press("Enter")
    assert page.inner_text("#choices") == first
    answered(page, lambda: [page.keyboard.press(key) for key in ("ArrowUp", "Enter")])
    assert sent == ["move", "move", "undo", "undo", "move"]


def test_the_pointer_and_the_keys_explain_things_and_the_points(page, sent):
    page.locator("#boards [data-title='Kiev medal']").first.hover()
    assert "20 points each round" in page.inner_text("#tip")
    page.keyboard.press("ArrowDown")
    assert "Pay 1 worker for 2 black steps" in page.inner_text("#tip")
    choose(page, "pass")
    page.keyboard.press("p")
    rows = [row.split() for row in page.locator("#points tbody:has-text('Round 1') tr").all_inner_texts()]
    assert ["Passing", "·", "+2", "+3", "+4"] in rows
    assert rows[-1][1:] == [str(sum(int(row[at].replace("·", "0")) for row in rows[1:-1])) for at in range(-4, 0)]


@on_a_phone
def test_a_tap_explains_before_it_moves_and_a_double_tap_moves_once(page, sent):
    page.locator(".own [data-title='Kiev medal']").first.tap()
    assert "20 points each round" in page.inner_text("#tip")
    page.tap("text=Explain")
    assert "It never fills" in page.inner_text("#choices")
    page.tap("text=Explain")
    choose(page, "black_3")
    while page.locator("#choices [value=worker]").count():
        choose(page, "worker")
    sent.clear()
    page.locator(".spot[data-choice=kiev_black]").tap()
    assert (page.locator("#tip button").count(), sent) == (1, [])
    answered(page, page.locator("#tip button").tap)
    place = middle(page.locator("#choices [value=kiev_black]"))
    page.wait_for_selector(".cover", state="detached")
    with in_one_instant(page):
        answered(page, lambda: page.touchscreen.tap(*place))
        page.touchscreen.tap(*place)
    assert sent == ["move", "move"]


@on_a_phone
def test_a_real_table_is_joined_and_corrected(page, railroads):
    page.goto(railroads)
    answered(page, lambda: page.check("#by_hand"))
    answered(page, lambda: page.select_option("#players", "2"))
    answered(page, lambda: page.select_option("#joined", label="As round 5 begins"))
    page.get_by_label("For hire in round 5").first.select_option(label="2 industry steps")
    page.get_by_label("For hire in round 6").first.select_option(label="1 black step and 3 points")
    for seat in (1, 2):
        page.get_by_label(f"Seat {seat}, Score").fill("30")
        page.get_by_label(f"Seat {seat}, Roubles").fill("0")
    assert not page.locator("[name='seat_1.engineers.2']").is_visible()
    page.select_option("[name='seat_1.engineers.1']", label="1 brown step and 5 points")
    assert page.locator("[name='seat_1.engineers.2']").is_visible()
    page.get_by_label("Seat 2, Kiev track, Gray").select_option("2")
    assert fits(page)
    page.click("#start")
    assert "Seat 2, Kiev track: gray track on 2" in page.inner_text(".error")
    page.get_by_label("Seat 2, Kiev track, Gray").select_option("0")
    answered(page, page.locator("#start").click)
    choose(page, "doubler", "industry_2", "pass")
    assert on_one_screen(page)
    assert "Seat 2" in page.get_attribute(".own", "aria-label")
    answered(page, page.locator("#log li:has-text('1 doubler') .correct").click)
    assert on_one_screen(page)
    choose(page, "industry_1")
    told = page.locator("#log li span").all_inner_texts()
    assert [line.split(";")[0] for line in told[:2]] == [
        "takes “1 industry step” for 1 worker",
        "takes “2 industry steps” for 2 workers",
    ]
    assert told[2].startswith("passes")


@pytest.mark.parametrize("game", SHIPPED)
def test_a_replay_steps_offline(page, game, tmp_path):
    replay = simcore.simulate(game, games=1, progress=False).replay(0)
    (tmp_path / "game.html").write_text(simcore.replay_html(replay, {9: "<b>Bold</b> play"}), "utf-8")
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto((tmp_path / "game.html").as_uri())
    page.wait_for_selector("#stepper")
    assert page.inner_text("#told") == "Round 1. The start."
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#told").startswith("Round 1. Seat ")
    assert page.inner_text("#note") == ""
    page.click("#on-note")
    assert page.inner_text("#note") == "<b>Bold</b> play"
    assert f"Seat {replay.position(turn=9).seat} " in page.inner_text("#told")
    for _ in range(replay.setup.rounds + 1):
        page.click("#on-round")
    assert page.inner_text("#told") == f"The end. {replay.outcome}."
    assert all(f"{score} points" in page.text_content("#boards") for score in replay.tables["seats"]["score"])
    assert fits(page)
