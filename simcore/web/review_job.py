"""The review of a finished game, worked out while the page shows its progress."""

from concurrent.futures import CancelledError
from threading import Thread
from typing import Any

from simcore.positions.review import review, win_chances
from simcore.web.match import Match


class ReviewJob(Thread):
    def __init__(self, match: Match, jobs: int | None) -> None:
        super().__init__(daemon=True)
        self.match, self.jobs, self.bot = match, jobs, match.position.setup.game.default_bot
        self.partial = match.seat in match.position.guessed_seats
        self.share, self.cancelled, self.error = 0.0, False, ""
        self.curve: list[dict[str, Any]] = []  # the person's rows of `win_chances`
        self.costliest: list[dict[str, Any]] = []
        self.start()

    def _progress(self, done: int, total: int) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = done / max(total, 1)

    def run(self) -> None:
        position, seat = self.match.position, self.match.seat
        try:
            found = review(position, self.bot, seat=seat, jobs=self.jobs, progress=self._progress)
            curve = win_chances(position, self.bot).filter(seat=seat).to_dicts()
            self.curve = curve[:-1] if self.partial else curve  # or a line would run on to the result
            self.costliest = [row for row in found.to_dicts() if row["best"] != row["choice"]]
        except Exception as error:
            self.error = str(error) or repr(error)
