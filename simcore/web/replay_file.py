"""A stored game as one file that steps through it, offline."""

import gzip
import json
from base64 import b64encode
from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from simcore.arguments import whole_number
from simcore.config.mistakes import quoted
from simcore.errors import InputError
from simcore.games.views import Tip, View
from simcore.plots.scene import WIDTH, Box, Panel
from simcore.positions.replay import Replay
from simcore.positions.story import Entry, entries
from simcore.web.pages import render, svg


def _numbered(pool: dict[Any, int], thing: Hashable) -> int:
    return pool.setdefault(thing, len(pool))


def _drawn(view: View, panel: Panel) -> list[str]:
    """Its shapes, and over them the places that explain themselves on hover."""
    explained = ((spot.box, found) for spot in panel.spots if (found := view.tip(*spot.moves)))
    return [*map(svg, panel.shapes), *(_hover(box, found) for box, found in explained)]


@lru_cache(maxsize=2_000)
def _hover(box: Box, tip: Tip) -> str:
    rect = '<rect x={:.1f} y={:.1f} width={:.1f} height={:.1f} fill="transparent"><title>{}: {}</title></rect>'
    return Markup(rect).format(*box[:4], tip.title, tip.text)


def _noted_steps(notes: Mapping[int, str], turns: Sequence[int]) -> list[tuple[int, str]]:
    """`turns` has the turn of each step after the start. A note goes to the first step of its turn."""
    if not isinstance(notes, Mapping):
        raise InputError(f"notes is a dict of texts by turn, not {quoted(notes)}.")
    checked = {whole_number("A note's turn", turn, turns[0], turns[-1]): str(text) for turn, text in notes.items()}
    return [(1 + sum(earlier < turn for earlier in turns), text) for turn, text in sorted(checked.items())]


def replay_html(replay: Replay, notes: Mapping[int, str] | None = None) -> str:
    """One page that steps through a game with every card open. `notes` comments on turns of the `moves` table."""
    if not isinstance(replay, Replay):
        raise InputError(f"Give a game from run.replay(..), not {quoted(replay)}.")
    end = replay.position()
    players = [f"Seat {seat} ({bot})" for seat, bot in replay.tables["seats"].select("seat", "bot").iter_rows()]
    positions = list(end.steps())
    log = entries(end, None)
    noted = _noted_steps({} if notes is None else notes, [end.history[entry.end - 1].turn for entry in log])
    shapes: dict[str, int] = {}  # a step changes little, so each shape and each panel is stored once
    panels: dict[tuple[Any, ...], int] = {}

    def stored(panel: Panel) -> int:
        parts = tuple(_numbered(shapes, shape) for shape in _drawn(end.view, panel))
        return _numbered(panels, (panel.title, round(panel.height), parts))

    steps = []
    for entry in [Entry(positions[0].round, None, "The start", 0, "move", tuple(positions[0].scores)), *log]:
        scene = end.view.scene(positions[entry.end].state, entry.scores, None, players)
        stacks = [[stored(panel) for panel in stack] for stack in scene]
        steps.append(["The end" if entry.kind == "final" else f"Round {entry.round}", entry.sentence, stacks])
    frames = {"shapes": list(shapes), "panels": list(panels), "steps": steps, "width": WIDTH}
    static = files("simcore.web") / "static"
    style, script = (Markup((static / name).read_text("utf-8")) for name in ("style.css", "replay.js"))
    return render(
        "replay.html",
        replay=replay,
        players=players,
        stacks=end.view.scene(end.state, end.scores, None, players),
        frames=b64encode(gzip.compress(json.dumps(frames, separators=(",", ":")).encode(), mtime=0)).decode(),
        last_step=len(steps) - 1,
        notes=[(step, steps[step][0], text) for step, text in noted],
        style=style,
        script=script,
        position=end,
        ending=[entry.sentence for entry in log if entry.kind == "final" and entry.seat],
    )
