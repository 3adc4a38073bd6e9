"""What each address shows, and what each button does. There is one game at a time, and it lives here."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from warnings import warn

from simcore.errors import InputError
from simcore.positions.advice import summary
from simcore.positions.position import Position
from simcore.web.match import Match
from simcore.web.offer import Form, Offer
from simcore.web.pages import render, result
from simcore.web.reviewing import Reviewing
from simcore.web.saves import AUTOSAVE, Saves, open_match
from simcore.web.story import entries


class Site:
    def __init__(self, offer: Offer, saves: Saves, jobs: int | None = None) -> None:
        self.offer, self.saves, self.jobs = offer, saves, jobs
        self.match: Match | None = None
        # Each form names the revision that it was shown with, so that a double click or an old tab changes nothing.
        self.revision = 0
        self.notice, self.saved_as = "", ""
        self.advice: Any = None
        self.reviewing: Reviewing | None = None

    def sit(self, match: Match) -> None:
        if self.reviewing:
            self.reviewing.cancel()
        self.match, self.revision, self.advice, self.notice = match, self.revision + 1, None, ""
        self.reviewing = Reviewing(match, self.jobs) if match.position.over else None
        try:
            self.saves.save(AUTOSAVE, match, replace=True)
        except OSError as error:
            self.notice = f"The game goes on, but could not be saved: {error}"

    def _current(self, form: Form) -> Match:
        if not self.match:
            raise InputError("No game has been started.")
        if form.get("revision") != str(self.revision):
            raise InputError("The game had moved on, so nothing was done. This is how it stands.")
        return self.match

    def start(self, form: Form) -> None:
        self.sit(self.offer.start(form))
        self.saved_as = ""

    def move(self, form: Form) -> None:
        self.sit(self._current(form).play(form.get("choice", "")))

    def undo(self, form: Form) -> None:
        self.sit(self._current(form).undone())

    def resume(self, form: Form) -> None:
        self.sit(self._current(form).back_to(self._past_move(form)))
        self.saved_as = ""  # or the next save would replace the finished game unasked

    def hint(self, form: Form) -> None:
        position = self._current(form).position
        self.advice = position.hint(jobs=self.jobs) if self.advice is None else self.advice

    def save(self, form: Form) -> None:
        name = form.get("name", "").strip()
        path = self.saves.save(name, self._current(form), bool(form.get("replace")) or name == self.saved_as)
        self.notice, self.saved_as = f"Saved as {path}", name

    def load(self, form: Form) -> None:
        path = self.saves.path(form.get("name", ""))
        try:
            match = open_match(path, self.offer)
        except InputError as error:
            warn(str(error), stacklevel=1)  # it may quote the seed, or a rival's card
            raise InputError(f"{path.name} cannot be opened. The terminal that runs simcore says why.") from None
        self.sit(match)
        self.saved_as = ""

    def _past_move(self, form: Form) -> int:
        if not self.match or not self.match.position.over:
            raise InputError("Earlier positions open once the game is over.")
        moves = {str(at): at for at in range(len(self.match.position.history))}
        if form.get("move") not in moves:
            raise InputError("This game has no such move.")
        return moves[form["move"]]

    def _page(self, template: str, error: str, **values: Any) -> str:
        return render(template, site=self, title=self.offer.game.title, error=error, **values)

    def _table(self, match: Match, position: Position) -> dict[str, Any]:
        view, seat = match.view, None if position.over else match.seat
        unknown = position.node.guessed_seats
        options = {
            choice: (position.label(choice), view.explain(position.state, choice)[1]) for choice in position.choices
        }
        return {
            "match": match,
            "position": position,
            "heading": view.heading(position.state, position.setup.players),
            "stacks": (replace(view, unknown=unknown) if unknown else view).scene(
                position.state, position.scores, seat, match.players
            ),
            "prompt": "" if position.over else view.prompt(position.state),
            "options": options,
            "log": list(entries(position, view, seat)),
        }

    def new_page(self, form: Form, error: str = "") -> str:
        return self._page("new.html", error, saves=self.saves.listed(), **self.offer.fields(form))

    def game_page(self, form: Form, error: str = "") -> str:
        if not self.match:
            return self.new_page({}, error)
        position = self.match.position
        table = self._table(self.match, position)
        if position.over:
            return self._page("end.html", error, **table, **result(position))
        hint = None if self.advice is None else {"summary": summary(self.advice), "rows": self.advice.to_dicts()}
        return self._page("game.html", error, hint=hint, **table)

    def review_page(self, form: Form) -> str:
        """Only the part of the last page that changes while the review runs."""
        if not self.reviewing:
            raise InputError("The review comes at the end of the game.")
        return self._page("review.html", "")

    def moment_page(self, form: Form) -> str:
        move = self._past_move(form)
        assert self.match
        assert self.reviewing
        outcome, whole = self.reviewing.outcome, self.match.position
        rows = outcome.result().costliest if outcome.done() and not outcome.exception() else []
        finding = next((row for row in rows if row["move"] == move), None)
        table = self._table(self.match, whole.at(move))
        return self._page("moment.html", "", move=move, played=whole.history[move].choice, finding=finding, **table)

    @property
    def pages(self) -> dict[str, Callable[[Form], str]]:
        return {"": self.game_page, "new": self.new_page, "review": self.review_page, "moment": self.moment_page}

    @property
    def actions(self) -> dict[str, Callable[[Form], None]]:
        return {
            act.__name__: act
            for act in (self.start, self.move, self.undo, self.resume, self.hint, self.save, self.load)
        }
