"""The whole table: the spaces, the supplies and each player's board."""

from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.effect_text import effect_in_words, may_give
from simcore.games.russian_railroads.rules.rounds_text import NAMED, rounds_in_words
from simcore.games.russian_railroads.view.player import KEY, TRACK, action_moves, engineer_tile, player_panel
from simcore.games.russian_railroads.view.prompts import price
from simcore.games.views import Sight
from simcore.plots.scene import (
    CARD,
    INK,
    LINE,
    MARGIN,
    MUTED,
    ROOM,
    SPENT,
    Box,
    Panel,
    Scene,
    Tile,
    members,
    text_width,
)
from simcore.text import counted


def scene(sight: Sight) -> Scene:
    return [[_spaces(sight)], [_supplies(sight)], *([player_panel(sight, seat)] for seat in sight.seats)]


def _two_lines(name: str, room: float) -> list[str]:
    words = name.split()
    splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    even = min(splits, key=lambda lines: max(text_width(line, 10) for line in lines), default=[name])
    return [name] if text_width(name, 10) <= room else even


def _spaces(sight: Sight) -> Panel:
    state, rules = sight.state, sight.rules
    panel = Panel("Action spaces", "● worker, ₽ rouble, ✕ taken")
    shown = [(at, space) for at, space in enumerate(rules.spaces) if state.public >> at & 1]
    for (at, space), (x, y, width) in zip(shown, panel.grid(len(shown), 3, 34), strict=True):
        taken, gives = state.taken >> at & 1, may_give(space.effect)
        box = panel.box(x, y, width, 34, SPENT if taken else CARD, "none" if taken else LINE)
        panel.spot(box, *action_moves(space.id))
        for row, colour in enumerate(shows := [at for at, key in enumerate(terms.COLOURS) if key in gives]):
            panel.box(x + 3, y + 4 + 26 * row / len(shows), 5, 26 / len(shows), TRACK[colour], MUTED, 2)
        left = 12 if shows else 5
        room = width - left - 5 - 7 * max(space.workers + space.roubles, 2)
        lines = _two_lines(sight.vocabulary.label("action", space.id), room)
        for row, line in enumerate(lines):
            panel.text(x + left, y + 17 + 12 * row - 6 * (len(lines) - 1), line, 10, MUTED if taken else INK, room=room)
        holders = [state.claims[place] for place, word in enumerate(("first_place", "second_place")) if word in gives]
        if taken and holders and holders[0] != terms.NOBODY:
            panel.seat(x + width - 13, y + 17, holders[0])
        else:
            cost = "✕" if taken else "●" * space.workers + "₽" * space.roubles
            panel.text(x + width - 4, y + 17, cost, 9, MUTED if taken else INK, anchor="end", room=22)
    panel.spot(Box(MARGIN, panel.y, ROOM, 20, CARD), ("rule", "turn_order"))
    panel.text(MARGIN, panel.y + 10, "Turn order", 10, MUTED, bold=True)
    for place in range(len(sight.scores)):
        seat, x = state.order[place], 92 + 72 * place
        panel.seat(x, panel.y + 10, seat)
        passing = "passed" if state.players[seat].passed else f"pass: {sight.packed.pass_points[place]}"
        panel.text(x + 12, panel.y + 10, passing, 9, MUTED, room=48)
    panel.y += 24
    for at, space in enumerate(rules.spaces):
        to_come = any(spaces >> at & 1 for spaces in sight.packed.open_spaces[state.round_number :])
        if to_come and (space.rounds not in NAMED or sight.packed.actions[at].effect.varies):
            when = "" if space.rounds in NAMED else f", in {rounds_in_words(space.rounds)}"
            panel.note(f"{sight.vocabulary.label('action', space.id)}{when}: {effect_in_words(space.effect)}", 9, MUTED)
    return panel


def _engineer_row(sight: Sight, panel: Panel) -> None:
    state, now, tiles = sight.state, sight.state.round_number, []
    if state.for_hire != terms.NOTHING:
        hiring = [space for space in sight.rules.spaces if "hire" in may_give(space.effect)]
        moves = tuple(move for space in hiring for move in action_moves(space.id))
        cost = "".join(f", {price(space.workers, space.roubles)}" for space in hiring[:1])
        tiles.append(engineer_tile(sight, state.for_hire, f"for hire{cost}", moves))
    for later in range(now, sight.packed.rounds):
        if (action := state.engineer_row[later]) != terms.NOTHING:
            public = bool(state.public >> action & 1)
            tiles.append(
                engineer_tile(sight, action, "public" if public else f"hire in round {later + 1}", waiting=not public)
            )
    panel.tiles(tiles, 2)
    panel.note("" if tiles else "No engineer is left.", ink=MUTED)


def _supplies(sight: Sight) -> Panel:
    state, rules, named = sight.state, sight.rules, sight.vocabulary.label
    panel = Panel("Engineers and supplies")
    _engineer_row(sight, panel)
    panel.heading("Locomotives and factories")
    numbers = members(sight.packed.piled_tiles)
    for number, (x, y, width) in zip(numbers, panel.grid(len(numbers), max(len(numbers), 8), 22), strict=True):
        left, top = state.piles[number], number == state.top_tile
        box = panel.box(x, y, width, 22, INK if top else CARD if left else SPENT, LINE if left else "none")
        panel.label(box, f"#{number} ×{left}", 10, None if left else MUTED)
        panel.spot(box, *[("effect", "locomotive")] * int(top), ("tile", str(number)))
    panel.tiles(
        [
            Tile(
                named("factory", row.id), effect_in_words(row.effect), where, moves=(("effect", f"{source}_{row.id}"),)
            )
            for row in rules.factories
            for source, where, offered in (
                ("new", "on top", state.piled and row.number == state.top_tile),
                ("spare", f"×{state.spares[row.number]}", state.spares[row.number]),
            )
            if offered
        ],
        3,
    )
    cards = [rules.cards[card] for card in members(state.cards)]
    for group, heading, rows in (("token", "Each player's ? tokens", rules.tokens), ("card", "? cards left", cards)):
        if rows:
            panel.heading(heading)
            panel.tiles([Tile(named(group, row.id), moves=((group, row.id),)) for row in rows], 3)
    doublers = rules.doubler_supply - sum(state.players[seat].doublers for seat in sight.seats)
    pile = counted(len(members(state.end_bonus_pile)), "end-bonus card")
    panel.note(f"Also left: {pile}, {counted(doublers, 'doubler')}.")
    panel.note(KEY, 8.5, MUTED)
    return panel
