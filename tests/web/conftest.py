import html
import re

import pytest

TOKEN, PORT, SEED = "t0ken", 8123, 918273645


class Visitor:
    """Uses the site as a browser without scripts would. `page` is what it last showed, and `seen` all that it has."""

    def __init__(self, folder, game, rivals=("standard",), seat=2, **setup):
        from starlette.testclient import TestClient

        from simcore.simulation.setup import make_setup
        from simcore.web.offer import Offer
        from simcore.web.saves import Saves
        from simcore.web.server import application
        from simcore.web.site import Site

        self.site = Site(Offer(make_setup(game, bots="random", **setup), rivals, seat, SEED), Saves(folder), jobs=1)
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

    def move(self, bot="standard"):
        assert self.choices == list(self.position.choices)
        return self.post("move", choice=self.position.choose(self.site.offer.bots[bot]))


@pytest.fixture
def visit(tmp_path):
    return lambda game, **settings: Visitor(tmp_path / "saves", game, **settings)


@pytest.fixture
def quick_review(monkeypatch):
    from functools import partial

    from simcore.web import reviewing

    monkeypatch.setattr(reviewing, "review", partial(reviewing.review, games=20))
