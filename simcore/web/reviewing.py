"""The review of a finished game, worked out while the page shows its progress."""

from concurrent.futures import CancelledError, Future
from threading import Thread
from typing import Any, NamedTuple

from simcore.positions.review import review, win_chances
from simcore.web.match import Match


class Findings(NamedTuple):
    curve: list[dict[str, Any]]  # the person's rows of `win_chances`
    costliest: list[dict[str, Any]]


class Reviewing:
    def __init__(self, match: Match, jobs: int | None) -> None:
        self.share, self._wanted = 0.0, True
        self.judge = match.position.setup.game.default_bot
        self.partial = match.seat in match.position.node.guessed_seats
        self.outcome = Future[Findings]()
        Thread(target=self._deliver, args=(match, jobs), daemon=True).start()

    def cancel(self) -> None:
        self._wanted = False

    def _progress(self, done: int, total: int) -> None:
        if not self._wanted:
            raise CancelledError
        self.share = done / max(total, 1)

    def _deliver(self, match: Match, jobs: int | None) -> None:
        try:
            self.outcome.set_result(self._work(match, jobs))
        except Exception as error:
            self.outcome.set_exception(error)

    def _work(self, match: Match, jobs: int | None) -> Findings:
        found = review(match.position, self.judge, seat=match.seat, jobs=jobs, progress=self._progress)
        curve = win_chances(match.position, self.judge).filter(seat=match.seat).to_dicts()
        curve = curve[:-1] if self.partial else curve  # or a line would run on to the result
        return Findings(curve, [row for row in found.to_dicts() if row["best"] != row["choice"]])
