"""The review of a finished game, worked out while the page shows its progress."""

from concurrent.futures import CancelledError
from functools import partial
from string import ascii_uppercase
from threading import Thread
from typing import Any

from simcore.positions.chances import method
from simcore.positions.findings import summary
from simcore.positions.review import review
from simcore.web.match import Match

CHART_SHARE = 0.15  # of the work


class ReviewJob(Thread):
    def __init__(self, match: Match, jobs: int | None) -> None:
        super().__init__(daemon=True)
        self.match, self.jobs = match, jobs
        self.partial = match.seat in match.position.guessed_seats
        self.share, self.cancelled, self.error = 0.0, False, ""
        self.summary, self.method, self.judges = "", "", ["", ""]
        self.mistakes: list[dict[str, Any]] = []  # the graded rows of the review
        self.chances: list[dict[str, Any]] = []
        self.start()

    def _progress(self, before: float, share: float, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = max(self.share, before + share * done / max(total, 1))

    def run(self) -> None:
        position, seat, rivals = self.match.position, self.match.seat, self.match.rivals
        table: dict[str, Any] = {"seat": seat, "rivals": rivals, "jobs": self.jobs}
        try:
            found = review(position, **table, progress=partial(self._progress, 0, 1 - CHART_SHARE))
            progress = partial(self._progress, 1 - CHART_SHARE, CHART_SHARE)
            self.chances = position.win_chances(found, **table, progress=progress).to_dicts()
            graded = zip(found.drop_nulls("grade").to_dicts(), ascii_uppercase, strict=False)
            self.mistakes, self.summary = [row | {"letter": letter} for row, letter in graded], summary(found)
            lineup = position.lineup(None, rivals, seat)
            self.judges = [each.setup.bots[0].name for each in (lineup, lineup.second_opinion())]
            self.method = method(lineup, seat)
        except Exception as error:
            self.error = str(error) or repr(error)
