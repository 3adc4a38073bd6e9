"""One player's board, on the table."""

from typing import Any

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, may_give, parse_effect
from simcore.games.russian_railroads.view.prompts import end_bonus_in_words
from simcore.games.views import Sight
from simcore.plots.scene import (
    CARD,
    INK,
    LINE,
    MARGIN,
    MUTED,
    PAPER,
    RIGHT,
    ROOM,
    WHITE,
    Box,
    Move,
    Panel,
    Tile,
    members,
    text_width,
)
from simcore.text import counted

# They differ in lightness alone, and each line also lists its markers in words.
TRACK = ("#1b1b1b", "#a3a8ae", "#96561f", "#ecd49a", WHITE)
REACH, FACTORY, SECRET, EMPTY = "#0072b2", "#d9cdee", "#dcebf5", "#f1ede2"
SHED = 46  # the room for a line's locomotives
KEY = (
    "On the boards, a blue bar is the locomotives' reach. Under a space stands its reward, in the colour of the track "
    "that earns it: ? a token, +W a worker, + more, ★ points each round, M those with the medal, ×2 the line doubled. "
    "A dot unlocks its colour."
)


def action_moves(action: str) -> tuple[Move, ...]:
    return tuple((decision, action) for decision in ("action", "move_on", "repeat"))


def engineer_tile(sight: Sight, action: int, corner: str, moves: tuple[Move, ...] = (), waiting: bool = False) -> Tile:
    row, used = sight.rules.engineers[action - len(sight.rules.spaces)], bool(sight.state.taken >> action & 1)
    name, does = sight.vocabulary.label("engineer", row.id), effect_in_words(row.effect)
    return Tile(
        name,
        does,
        "used" if used else corner,
        used,
        PAPER if waiting else CARD,
        (("engineer", row.id), *(moves or action_moves(row.id))),
    )


def _reward(special: Any) -> str:
    if special.doubles_line:
        return "×2"
    if special.round_points:
        return f"{'M' if special.needs_medal else '★'}{special.round_points}"
    gives = may_give(special.effect)
    return "?" if "token" in gives else "+W" if "worker" in gives else "+"


def _line(sight: Sight, panel: Panel, seat: int, line: int) -> None:
    player, packed, line_id = sight.state.players[seat], sight.packed, terms.LINES[line]
    colours = {row.id: row.label for row in sight.rules.colours}
    track, lengths, name = player.track[line].tolist(), packed.length.tolist(), sight.vocabulary.label("plan", line_id)
    markers = " · ".join(f"{colours[key]} {at}" for key, at in zip(terms.COLOURS, track, strict=True) if at)
    panel.text(MARGIN, panel.y + 6, name, 10, bold=True, room=110)
    panel.text(RIGHT, panel.y + 6, markers, 9, MUTED, anchor="end", room=ROOM - 115)
    length, doublers = lengths[line], int(player.doublers) if line == terms.TRANSSIB else 0
    top, step = panel.y + (23 if doublers else 14), (ROOM - SHED + 1) / max(15, *lengths)

    def cell(space: int, y: float = top, height: float = 18) -> tuple[float, float, float, float]:
        return MARGIN + SHED + (space - 1) * step, y, step - 1, height

    panel.spot(Box(MARGIN, panel.y, ROOM, top + 23 - panel.y, PAPER), ("line", line_id))
    if doublers:
        panel.spot(Box(MARGIN + SHED, top - 10, doublers * step, 9, PAPER), ("rule", "doublers"))
    for slot in range(packed.slots[line]):
        number = player.locomotives[line, slot]
        box = panel.box(MARGIN + 22 * slot, top, 20, 18, REACH if number else PAPER, REACH if number else LINE, 5)
        panel.label(box, number or "", 11, bold=True)
        panel.spot(box, *[("locomotive", line_id + "_second" * slot)] * sight.moves(seat), ("rule", "locomotives"))
    for space in range(1, length + 1):
        built = [fill for fill, at in zip(TRACK, track, strict=True) if at >= space]
        box = panel.box(*cell(space), built[-1] if built else EMPTY, INK if built else "none", 2)
        panel.label(box, space, 9, None if built else MUTED)
        steps = [
            ("effect", f"{line_id}_{key}") for key, at in zip(terms.COLOURS, track, strict=True) if at + 1 == space
        ]
        if steps and sight.moves(seat):
            panel.spot(box, ("line", line_id), *steps)
        if space <= doublers:
            panel.label(Box(*cell(space, top - 10, 9), PAPER), "×2", 8, bold=True)
    if reach := min(int(sum(player.locomotives[line])), length):
        panel.box(MARGIN + SHED, top + 19.5, reach * step - 1, 3, REACH, radius=1.5)
    rewards = {row.space: row for row in sight.rules.special_spaces if row.line == line_id and row.space <= length}
    for space, row in rewards.items():
        fill = TRACK[terms.COLOURS.index(row.colour)]
        box = panel.box(*cell(space, top + 24, 11), fill, LINE)
        panel.label(box, _reward(row), 8)
        panel.spot(box._replace(height=16), ("track_space", f"{line_id}_{space}"))
    for colour, space in enumerate(packed.unlock_space if line == terms.TRANSSIB else ()):
        if 0 < space <= length:
            x = cell(space)[0] + (-5 if space in rewards else step / 2)
            panel.disc(x, top + 29.5, 3.5, TRACK[colour], edge=INK)
            panel.spot(Box(x - 6, top + 24, 11, 16, PAPER), ("colour", terms.COLOURS[colour]))
    panel.y = top + 40


def _industry(sight: Sight, panel: Panel, seat: int) -> None:
    player, packed, steps = sight.state.players[seat], sight.packed, sight.rules.industry
    panel.text(MARGIN, panel.y + 6, sight.vocabulary.label("plan", "industry"), 10, bold=True)
    top, width = panel.y + 14, (ROOM + 1) / max(15, len(steps))
    markers = list(player.industry[: player.markers])
    factories = {row.number: row for row in sight.rules.factories}
    panel.spot(Box(MARGIN, panel.y, ROOM, 40, PAPER), ("rule", "industry"))
    for at, step in enumerate(steps):
        x, gap = MARGIN + at * width, packed.gap_at[at]
        built = step.gap and gap < player.factory_count
        box = panel.box(x, top, width - 1, 18, FACTORY if built else PAPER if step.gap else EMPTY, LINE, 2)
        points = f"{step.points}{'?' * ('token' in may_give(step.effect))}"
        panel.label(box, f"F{player.factories[gap]}" if built else "" if step.gap else points, 9, bold=bool(built))
        moves = [
            ("effect", key) for key, on in zip(("first_marker", "second_marker"), markers, strict=False) if on + 1 == at
        ]
        moves = (moves + [("replace_factory", f"gap_{gap + 1}")] * step.gap) * sight.moves(seat)
        about = [("factory", factories[player.factories[gap]].id)] if built else []
        about += [("industry", step.id)] * any(parse_effect(step.effect))
        if about or moves:
            panel.spot(box, *about, ("rule", "industry"), *moves)
        for shift in ([], [0.5], [0.27, 0.73])[markers.count(at)]:
            tip = x + (width - 1) * shift
            panel.polygon([(tip, top + 17), (tip + 5, top + 26), (tip - 5, top + 26)], INK)
    panel.y = top + 29
    numbers = player.factories[: player.factory_count]
    panel.note(" · ".join(f"F{n}: {effect_in_words(factories[n].effect)}" for n in numbers), 9, MUTED)


def player_panel(sight: Sight, seat: int) -> Panel:
    player, rules, named, panel = sight.state.players[seat], sight.rules, sight.vocabulary.label, sight.panel(seat)
    pieces = [
        counted(count, key.replace("_", " "))
        for key, count in zip(terms.PIECES, player.pieces, strict=True)
        if count or key in ("worker", "rouble")
    ]
    income = f"last income {player.income}" if player.income else ""  # typed-in boards do not give it
    panel.text(MARGIN, panel.y + 4, " · ".join(pieces), 11, room=ROOM - text_width(income, 9) - 6)
    panel.text(RIGHT, panel.y + 4, income, 9, MUTED, anchor="end")
    panel.spot(Box(MARGIN, panel.y - 3, ROOM, 15, PAPER), ("rule", "pieces"))
    panel.y += 15
    for line in range(terms.LINE_COUNT):
        _line(sight, panel, seat, line)
    _industry(sight, panel, seat)
    tiles = [engineer_tile(sight, action, "") for action in members(player.engineers)]
    kept = [rules.end_bonuses[card] for card in members(player.end_bonuses)]
    if sight.sees(seat):
        tiles += [
            Tile(
                named("end_bonus", card.id),
                end_bonus_in_words(card),
                "end bonus",
                fill=SECRET,
                moves=(("end_bonus", card.id),),
            )
            for card in kept
        ]
    elif kept:
        tiles.append(
            Tile(counted(len(kept), "end-bonus card"), "face down", fill=SECRET, moves=(("rule", "end_bonuses"),))
        )
    panel.tiles(tiles, 2)
    if tokens := ", ".join(named("token", rules.tokens[token].id) for token in members(player.tokens)):
        panel.note(f"? tokens: {tokens}", 9)
    return panel
