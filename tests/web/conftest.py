import html
import re

import pytest

TOKEN, PORT, SEED = "t0ken", 8123, 918273645


class Visitor:
    """Uses the site as a browser without scripts would. `page` is what it last showed, and `seen` all that it has."""

    def __init__(self, folder, game, rivals=("standard",), seat=2, **setup):
        from starlette.testclient import TestClient

        from simcore.simulation.setup import make_setup
        from simcore.web.lobby import Lobby
        from simcore.web.saves import Saves
        from simcore.web.server import application
        from simcore.web.site import Site

        self.site = Site(Lobby(make_setup(game, bots="random", **setup), rivals, seat, SEED), Saves(folder), jobs=1)
        self.client = TestClient(application(self.site, TOKEN, PORT), base_url=f"http://127.0.0.1:{PORT}/{TOKEN}/")
        self.seen = []

    def _shown(self, response, status):
        assert response.status_code == status, response.text[:3000]
        self.page = response.text
        self.seen.append(self.page)
        return self.page

    def get(self, address="", status=200):
        return self._shown(self.client.get(address), status)

    def post(self, action, status=200, **form):
        return self._shown(self.client.post(action, data={"revision": self.site.revision, **form}), status)

    @property
    def position(self):
        return self.site.match.position

    @property
    def choices(self):
        return [html.unescape(choice) for choice in re.findall(r'<button name="choice" value="([^"]*)"', self.page)]

    @property
    def saved(self):
        """The moves of each game in the folder, by its name."""
        from simcore import open_position

        return {name: open_position(self.site.saves.path(name)).history for name in self.site.saves.listed()}

    def moves(self, count, choice=0):
        """Makes so many, each by the same button, and gives the game's history."""
        for _ in range(count):
            self.post("move", choice=self.position.choices[choice])
        return self.position.history

    def finish(self):
        while not self.position.over:
            self.post("move", choice="pass" if "pass" in self.choices else self.choices[0])
        return self.position.history

    def move(self, bot="standard"):
        assert self.choices == list(self.position.choices)
        return self.post("move", choice=self.position.choose(self.site.lobby.bots[bot]))


@pytest.fixture
def visit(tmp_path):
    return lambda game, **settings: Visitor(tmp_path / "saves", game, **settings)


@pytest.fixture
def quick_review(monkeypatch):
    from functools import partial

    from simcore.positions import chances
    from simcore.web import review_job

    monkeypatch.setattr(chances, "POINT_GAMES", 4)
    monkeypatch.setattr(review_job, "review", partial(review_job.review, games=20))
