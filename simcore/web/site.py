"""What each address shows, and what each button does. There is one game at a time, and it lives here."""

from contextlib import suppress
from typing import Any
from warnings import warn

from simcore.errors import InputError
from simcore.positions.position import Position
from simcore.positions.story import entries
from simcore.web.correction import Correction
from simcore.web.lobby import Lobby
from simcore.web.match import Match
from simcore.web.pages import render
from simcore.web.review_job import ReviewJob
from simcore.web.saves import AUTOSAVE, Saves, open_match
from simcore.web.table_form import Form, TableForm


def _move_of(match: Match, form: Form) -> int:
    if form.get("move", "") not in map(str, range(len(match.position.history))):
        raise InputError("This game has no such move.")
    return int(form["move"])


class Site:
    def __init__(self, lobby: Lobby, saves: Saves, jobs: int | None = None) -> None:
        self.lobby, self.saves, self.jobs = lobby, saves, jobs
        self.match: Match | None = None
        # Each form names the revision that it was shown with, so that a double click or an old tab changes nothing.
        self.revision = 0
        self.notice, self.saved_as = "", ""
        self.advice: Any = None
        self.review: ReviewJob | None = None
        self.correction: Correction | None = None  # until it is done, the saved game stays as it was

    def open(self, match: Match, name: str = "") -> None:
        """Leave the game on the page for another, which is first written at the person's next move."""
        try:
            if self.saves.unsaved:
                self.saves.autosave(self.saves.unsaved)
        except InputError as error:
            raise InputError(f"The game on the page is not saved, so it stays open. {error}") from None
        self.saves.latest, self.saved_as = match, "" if name.startswith(AUTOSAVE) else name
        self._show(match)

    def _show(self, match: Match, correction: Correction | None = None) -> None:
        if self.review:
            self.review.cancelled = True
        self.match, self.revision, self.advice, self.notice = match, self.revision + 1, None, ""
        self.review = ReviewJob(match, self.jobs) if match.position.over else None
        self.correction = correction

    def _keep(self, match: Match, notice: str = "") -> None:
        self._show(match)
        try:
            self.saves.autosave(match)
        except InputError as error:
            notice = f"{notice} The game goes on, but is not saved. {error}".strip()
        self.notice = notice

    def _go_on(self, correction: Correction, to_the_end: bool = True) -> None:
        if to_the_end and not correction.done:
            self._show(correction.match, correction)
        elif left_out := correction.left_out:
            self._keep(correction.match, f"Corrected. These moves no longer fit, and are left out. {left_out}")
        else:
            self._keep(correction.match, "Corrected.")

    def _current(self, form: Form) -> Match:
        if not self.match:
            raise InputError("No game has been started.")
        if form.get("revision") != str(self.revision):
            raise InputError("The game had moved on, so nothing was done. This is how it stands.")
        return self.match

    def _past_move(self, form: Form) -> tuple[Match, int]:
        if not self.match or not self.match.position.over:
            raise InputError("Earlier positions open once the game is over.")
        return self.match, _move_of(self.match, form)

    def _correctable(self, form: Form) -> Match:
        match = self._current(form)
        if not match.is_real_table:
            raise InputError("Only the moves of a real table can be corrected.")
        self._check_not_correcting()
        return match

    def _check_not_correcting(self) -> None:
        if self.correction:
            raise InputError("Finish or cancel the correction first.")

    def _correcting(self, form: Form) -> Correction:
        self._current(form)
        if not self.correction:
            raise InputError("No move is being corrected.")
        return self.correction

    def start(self, form: Form) -> None:
        self.open(match := self.lobby.start(form))
        if match.position.transcript.boards:  # they took a while to type in, so they are saved before the first move
            self.saves.latest = None
            self._keep(match)

    def move(self, form: Form) -> None:
        match, choice = self._current(form), form.get("choice", "")
        if choice not in match.position.choices:
            raise InputError("That move is not on offer now.")
        if self.correction:
            self._go_on(self.correction.play(choice))
        else:
            self._keep(match.play(choice))

    def undo(self, form: Form) -> None:
        match = self._current(form)
        if not self.correction:
            self._show(match.undone())
        elif earlier := self.correction.undone:
            self._show(earlier.match, earlier)
        else:
            self.cancel(form)

    def correct(self, form: Form) -> None:
        match = self._correctable(form)
        self._show((correction := Correction.of_move(match, _move_of(match, form))).match, correction)

    def correct_start(self, form: Form) -> None:
        match = self._correctable(form)
        self._go_on(Correction.of_start(match, TableForm.of(match.position).position(form)))

    def cancel(self, form: Form) -> None:
        self._show(self._correcting(form).original)

    def drop_the_rest(self, form: Form) -> None:
        self._go_on(self._correcting(form), to_the_end=False)

    def play_on(self, form: Form) -> None:
        self._current(form)
        self.open(Match.back_to(*self._past_move(form)))

    def hint(self, form: Form) -> None:
        match = self._current(form)
        self.advice = match.position.hint(rivals=match.rivals, jobs=self.jobs) if self.advice is None else self.advice

    def save(self, form: Form) -> None:
        self._check_not_correcting()
        path = self.saves.save(form.get("name", "").strip(), self._current(form), bool(form.get("replace")))
        self.notice, self.saved_as = f"Saved as {path}", path.stem

    def load(self, form: Form) -> None:
        path = self.saves.path(form.get("name", ""))
        try:
            match = open_match(path, self.lobby)
        except InputError as error:
            warn(str(error), stacklevel=1)  # it may quote the seed, or a rival's card
            raise InputError(f"{path.name} cannot be opened. The terminal that runs simcore says why.") from None
        self.open(match, path.stem)

    def delete(self, form: Form) -> str:
        self.saves.delete(form.get("name", ""), form.get("saved_at", ""))
        self.notice = f"Deleted {form['name']}."
        return "new"

    def _table_page(self, template: str, match: Match, position: Position, **values: Any) -> str:
        view, state, seat = position.view, position.state, None if position.over else match.seat
        values["stacks"] = view.scene(state, position.scores, seat, match.players)
        values["options"] = {name: view.explain(state, name) for name in position.choices}
        values["log"] = list(entries(position, seat))
        values["correctable"] = match.is_real_table and not self.correction
        return render(template, site=self, match=match, position=position, view=view, **values)

    def lobby_page(self, form: Form, error: str = "") -> str:
        return render("lobby.html", site=self, error=error, saves=self.saves.listed(), **self.lobby.fields(form))

    def game_page(self, form: Form, error: str = "") -> str:
        if not self.match:
            return self.lobby_page({}, error)
        position = self.match.position
        return self._table_page("end.html" if position.over else "game.html", self.match, position, error=error)

    def start_page(self, form: Form, error: str = "") -> str:
        """A real table's engineers or boards, as they were entered."""
        position = self._correctable({"revision": str(self.revision)}).position
        table = TableForm.of(position)
        return render(
            "start.html", site=self, error=error, table=table, chosen=form or table.filled_in(position.transcript)
        )

    def review_page(self, form: Form) -> str:
        """Only the part of the last page that changes while the review runs."""
        if not self.review:
            raise InputError("The review comes at the end of the game.")
        return render("review.html", site=self)

    def position_page(self, form: Form) -> str:
        match, move = self._past_move(form)
        return self._table_page("position.html", match, match.position.at(move), error="", move=move)

    def error_page(self, action: str, form: Form, error: str) -> str:
        with suppress(InputError):  # what was filled in stays, if it can be shown
            if action in ("start", "load", "delete"):
                return self.lobby_page(form, error)
            if action == "correct_start" and form.get("revision") == str(self.revision):
                return self.start_page(form, error)
        return self.game_page({}, error)


PAGES = {
    "": "game_page",
    "new": "lobby_page",
    "setup": "start_page",
    "review": "review_page",
    "position": "position_page",
}
# Each may give the page to go to.
ACTIONS = (
    *("start", "move", "undo", "play_on", "hint", "save", "load", "delete"),
    *("correct", "correct_start", "cancel", "drop_the_rest"),
)
