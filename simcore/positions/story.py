"""A game told line by line, as one seat may know it, and where its points came from."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from simcore.games.views import Award, Step, View, in_one_sentence, listed, view_module
from simcore.positions.position import Position
from simcore.text import counted

Totals = list[Counter[str]]  # each seat's points so far, by source


class Entry(NamedTuple):
    round: int
    seat: int | None  # None for the scores after a round, and for the winner
    words: str
    end: int  # how many moves have been made by its end
    kind: str  # "move", "scoring" or "final"
    scores: tuple[int, ...]  # after it

    @property
    def sentence(self) -> str:
        return f"Seat {self.seat} {self.words}." if self.seat else f"{self.words}."


class Period(NamedTuple):
    title: str
    sources: dict[str, list[int]]  # what each seat got in it, by the source's name
    scores: list[int]  # at its end


@dataclass
class Stretch:
    """One seat's decisions in a row, and what followed by itself."""

    steps: list[Step]
    turn: int
    move: Entry  # without its words
    stop: Position | None = None  # None while it may go on
    sequel: Sequence[Entry] = ()
    totals: Totals | None = None  # if it ends a round: before any final scoring
    _told: dict[bool, Entry] = field(default_factory=dict)

    def told(self, view: View, openly: bool) -> Entry:
        if openly not in self._told:
            story = view_module(view.game, "story")
            plain = (view.told(step.decision, step.choice, openly) for step in self.steps)
            words = in_one_sentence(story.phrases(view, self.steps, openly) if story else plain)
            self._told[openly] = self.move._replace(words=words)
        return self._told[openly]


_latest: deque[tuple[Position, list[Stretch]]] = deque(maxlen=1)  # so that a page tells each move only once


def entries(position: Position, seat: int | None) -> list[Entry]:
    """With None for `seat`, nothing is secret."""
    told: list[Entry] = []
    turn = 0
    for stretch in _stretches(position):
        move = stretch.told(position.view, seat in (None, stretch.move.seat))
        if move.words:
            # A break in a seat's line would give away that a rival made a secret choice in between.
            if told and (told[-1].kind, told[-1].seat, turn) == ("move", move.seat, stretch.turn):
                move = move._replace(words=f"{told.pop().words}; {move.words}")
            told.append(move)
            turn = stretch.turn
        told += stretch.sequel
    return told


def points_by_round(position: Position) -> list[Period]:
    """The rounds so far, and then the final scoring. Together they give the scores."""
    ends = [(f"Round {each.move.round}", each.totals) for each in _stretches(position) if each.totals]
    ends.append(("Final scoring" if position.over else f"Round {position.round} so far", _totals(position)))
    periods, earlier = [], [Counter[str]() for _ in position.scores]
    for title, totals in ends:
        gains = {key: [now[key] - was[key] for now, was in zip(totals, earlier, strict=True)] for key in totals[0]}
        sources = {source_name(position, key): points for key, points in gains.items() if any(points)}
        periods.append(Period(title, sources, [seat.total() for seat in totals]))
        earlier = totals
    return periods


def sources(position: Position) -> dict[str, list[int]]:
    """Each seat's points by their source, once the game is over."""
    points = position.points
    return {
        source_name(position, source): [seat[source] for seat in points]
        for source in points[0]
        if any(seat[source] for seat in points)
    }


def source_name(position: Position, source: str) -> str:
    """A source that is also a plan has the plan's name."""
    if source == "handicap" and position.transcript.boards:
        return "Typed in"
    story = view_module(position.setup.game, "story")
    return (story and story.SOURCES.get(source)) or position.setup.vocabulary.label("plan", source)


def outcome(scores: Sequence[int], winners: Sequence[int]) -> str:
    best, second, *_ = *sorted(scores, reverse=True), 0
    if len(winners) > 1:
        return f"Seats {listed(map(str, winners))} share the win with {best} points"
    how = f"{best - second} ahead" if best > second else "on the tie-break"
    return f"Seat {winners[0]} wins with {best} points, {how}"


def _stretches(position: Position) -> list[Stretch]:
    transcript, known = position.transcript, list[Stretch]()
    for earlier, stretches in list(_latest):
        if earlier is position:
            return stretches
        same_start = earlier.transcript.model_copy(update={"moves": transcript.moves}) == transcript
        if earlier.setup is position.setup and same_start and not transcript.events:
            pairs = zip(earlier.transcript.moves, transcript.moves, strict=False)
            shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            known = [stretch for stretch in stretches if stretch.stop and stretch.move.end <= shared]
    along = position.steps()
    if known and (start := known[-1].stop):
        along = accumulate(transcript.moves[len(start.history) :], Position.play, initial=start)
    known += _split(position.view, along)
    _latest.append((position, known))
    return known


def _split(view: View, along: Iterator[Position]) -> Iterator[Stretch]:
    steps: list[Step] = []
    for before, later in pairwise(along):
        move = later.history[-1]
        # What is granted after a move is no part of it.
        after = later if later.transcript.events == before.transcript.events else before.play(move.choice)
        step = Step(move.seat - 1, move.decision, move.choice, before.state, after.state)
        aftermath, final = _awards(view, step, before, after)
        scores = _changed(after.scores, [*aftermath, *final], -1)
        steps.append(step._replace(points=scores[step.seat] - before.scores[step.seat]))
        entry = Entry(move.round, move.seat, "", len(later.history), "move", scores)
        if aftermath or step.ends_round or (later.turn, later.seat) != (move.turn, move.seat):
            sequel = list(_sequel(entry, aftermath, final, after, step.ends_round))
            yield Stretch(steps, move.turn, entry, later, sequel, _totals(after, final) if step.ends_round else None)
            steps = []
    if steps:
        yield Stretch(steps, move.turn, entry)


def _awards(view: View, step: Step, before: Position, after: Position) -> tuple[list[Award], list[Award]]:
    """What followed from a move by itself, and the final scoring if that was among it."""
    if story := view_module(view.game, "story"):
        return story.aftermath(view, step), story.final_scoring(view, after.state) if after.over else []
    if not step.ends_round:
        return [], []
    scored = after.scored[-1][0]["score"][-len(after.scores) :].tolist()
    gains = [now - was for now, was in zip(scored, before.scores, strict=True)]
    return (
        [
            Award(seat, f"gains {counted(gain, 'point')} as the round ends", gain)
            for seat, gain in enumerate(gains)
            if gain
        ],
        [Award(seat, "", after.scores[seat] - score) for seat, score in enumerate(scored) if after.over],
    )


def _sequel(
    move: Entry, aftermath: list[Award], final: list[Award], after: Position, ends_round: bool
) -> Iterator[Entry]:
    entry = move._replace(kind="scoring")
    for award in aftermath:
        yield (entry := entry._replace(seat=award.seat + 1, words=award.words, scores=_changed(entry.scores, [award])))
    if ends_round:
        scores = ", ".join(f"seat {seat} has {score}" for seat, score in enumerate(entry.scores, 1))
        yield entry._replace(seat=None, words=f"After round {move.round}: {scores}")
    if not after.over:
        return
    for seat, score in enumerate(after.scores):
        own = [award for award in final if award.seat == seat]
        words = f"ends on {score}, with {counted(sum(award.points for award in own), 'point')} in the final scoring"
        parts = "; ".join(f"{award.points} for {award.words}" for award in own if award.words)
        words += f": {parts}" * bool(parts)
        yield (entry := entry._replace(seat=seat + 1, words=words, kind="final", scores=_changed(entry.scores, own)))
    yield entry._replace(seat=None, words=outcome(after.scores, after.winners))


def _changed(scores: Sequence[int], awards: Sequence[Award], sign: int = 1) -> tuple[int, ...]:
    return tuple(
        score + sign * sum(award.points for award in awards if award.seat == seat) for seat, score in enumerate(scores)
    )


def _totals(position: Position, without: Sequence[Award] = ()) -> Totals:
    story = view_module(position.setup.game, "story")
    totals = [
        Counter(story.points(position.state, seat) if story else {"points": score})
        for seat, score in enumerate(position.scores)
    ]
    for award in without:
        totals[award.seat][award.source] -= award.points
    return totals
