"""A stored game as one file that steps through it, offline."""

from collections.abc import Hashable, Iterable
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from simcore.games.views import View
from simcore.plots.scene import WIDTH
from simcore.runs.replay import Replay
from simcore.web.pages import render, result, svg
from simcore.web.story import Entry, entries


def _numbered(pool: dict[Any, int], thing: Hashable) -> int:
    return pool.setdefault(thing, len(pool))


def _runs(numbers: Iterable[int]) -> tuple[int, ...]:
    """First, count, first, count .."""
    runs: list[int] = []
    for number in numbers:
        if runs and runs[-2] + runs[-1] == number:
            runs[-1] += 1
        else:
            runs += [number, 1]
    return tuple(runs)


def replay_html(replay: Replay) -> str:
    """Every card lies open. A step changes little, so each shape and each panel is stored once."""
    end, setup = replay.position(), replay.setup
    view = View(setup.game, setup.rules, setup.packed_rules)
    players = [f"Seat {seat} ({bot})" for seat, bot in replay.tables["seats"].select("seat", "bot").iter_rows()]
    positions = list(end.steps())
    shapes: dict[str, int] = {}
    panels: dict[tuple[Any, ...], int] = {}
    steps = []
    for entry in [Entry(positions[0].round, None, "The start", 0), *entries(end, view, None)]:
        position = positions[entry.end]
        stacks = [
            [
                _numbered(
                    panels, (panel.title, round(panel.height), _runs(_numbered(shapes, svg(s)) for s in panel.shapes))
                )
                for panel in stack
            ]
            for stack in view.scene(position.state, position.scores, None, players)
        ]
        words = f"Seat {entry.seat} {entry.words}." if entry.seat else f"{entry.words}."
        steps.append([entry.round, words, stacks])
    static = files("simcore.web") / "static"
    style, script = (Markup((static / name).read_text("utf-8")) for name in ("style.css", "replay.js"))
    return render(
        "replay.html",
        replay=replay,
        players=players,
        stacks=view.scene(end.state, end.scores, None, players),
        film={"shapes": list(shapes), "panels": list(panels), "steps": steps, "width": WIDTH},
        style=style,
        script=script,
        **result(end),
    )
