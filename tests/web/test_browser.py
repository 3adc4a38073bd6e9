"""Whole games, by clicking, in the Chromium on PATH or in CHROMIUM."""

import os
import random
import re
import shutil
import subprocess
import sys

import pytest

import simcore
from simcore.games import SHIPPED

pytestmark = pytest.mark.browser
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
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
def page(browser):
    """It fails the test if a script breaks, or anything is loaded from elsewhere."""
    faults = []
    with browser.new_page(viewport={"width": 1600, "height": 900}) as page:
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "file:")) or faults.append(sent.url))
        yield page
    assert not faults


@pytest.fixture(params=SHIPPED)
def address(request, tmp_path):
    command = [
        sys.executable,
        "-m",
        "simcore",
        "play",
        request.param,
        "--no-browser",
        "--seed",
        "5",
        "--saves",
        tmp_path,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


def answered(page, action):
    shown = page.query_selector("#page")
    action()
    page.wait_for_function("shown => !shown.isConnected", arg=shown, polling=20)
    assert not page.locator(".error").count()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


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
        if page.locator("#round").inner_text().startswith("Round 3"):
            page.set_viewport_size({"width": 390, "height": 844})
        if page.viewport_size["width"] > 390 and page.locator(".spot").count():
            answered(page, page.locator(".spot").first.click)
            on_the_board += 1
        else:
            answered(page, page.locator("#choices button").nth(luck.randrange(count)).click)
        assert fits(page)
    assert on_the_board > 3
    end = simcore.open_position(max(tmp_path.glob("autosave-*.toml"), key=os.path.getmtime))
    assert end.over
    assert page.locator("#sources tfoot td").all_inner_texts() == list(map(str, end.scores))
    page.wait_for_selector("#curve")
    assert fits(page)
    page.locator("#costliest a").first.click()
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
