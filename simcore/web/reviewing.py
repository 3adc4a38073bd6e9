"""The review of a finished game, worked out while the page shows its progress."""

from concurrent.futures import CancelledError
from typing import Any, NamedTuple

from simcore.positions.playouts import strong_bot
from simcore.positions.review import review, win_chances
from simcore.runs.threads import in_background
from simcore.web.sitting import Sitting


class Findings(NamedTuple):
    curve: list[dict[str, Any]]  # the person's rows of `win_chances`
    costliest: list[dict[str, Any]]


class Reviewing:
    def __init__(self, sitting: Sitting, jobs: int | None) -> None:
        self.share, self._wanted = 0.0, True
        self.judge = strong_bot(sitting.position.setup.game)
        self.partial = sitting.seat in sitting.position.moment.guessed_seats
        self.outcome = in_background(self._work, sitting, jobs)

    def cancel(self) -> None:
        self._wanted = False

    def _progress(self, done: int, total: int) -> None:
        if not self._wanted:
            raise CancelledError
        self.share = done / max(total, 1)

    def _work(self, sitting: Sitting, jobs: int | None) -> Findings:
        found = review(sitting.position, self.judge, seat=sitting.seat, jobs=jobs, progress=self._progress)
        curve = win_chances(sitting.position, self.judge).filter(seat=sitting.seat).to_dicts()
        curve = curve[:-1] if self.partial else curve  # or a line would run on to the result
        return Findings(curve, [row for row in found.to_dicts() if row["best"] != row["choice"]])
