"""The whole table: the countries, the harbour, the personalities, the round's end and the players."""

from math import cos, pi, sin

from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, NEUTRAL, NOBODY, SIDE_NAMES
from simcore.games.dynasties.view.player import GOODS, player_panel
from simcore.games.dynasties.view.prompts import field_cost, in_words
from simcore.games.views import Sight
from simcore.plots.scene import CARD, INK, LINE, MARGIN, MUTED, ROOM, WHITE, Box, Panel, Scene, Tile, members
from simcore.text import counted

WEDDED, SEA, BLUE_FIELD, GOLD_FIELD = "#f6e3c0", "#e3eff6", "#dcebf5", "#fbefc4"
SYMBOLS: dict[str, tuple[list[tuple[float, float]], str]] = {  # outlines around (0, 0), and their colours
    "crown": ([(-6, 5), (-7, -4), (-3, 0), (0, -6), (3, 0), (7, -4), (6, 5)], "#e6b800"),
    "book": ([(-7, -5), (0, -3), (0, 6), (0, -3), (7, -5), (7, 4), (0, 6), (-7, 4)], "#cc79a7"),
    "wreath": ([(r * sin(k * pi / 8), r * cos(k * pi / 8)) for k, r in enumerate([7, 4.8] * 8)], "#009e73"),
    "anchor": (
        [(-1, -7), (1, -7), (1, -4), (4, -4), (4, -2), (1, -2), (1, 4), (7, 0), (4, 6), (0, 7), (-4, 6), (-7, 0),
         (-1, 4), (-1, -2), (-4, -2), (-4, -4), (-1, -4)],
        "#0072b2",
    ),
}  # fmt: skip


def scene(sight: Sight) -> Scene:
    countries = [_country(sight, country) for country in range(len(COUNTRY_NAMES))]
    first, *others = (player_panel(sight, seat) for seat in sight.seats)
    middle = [[_harbour(sight), _personalities(sight)], [_round_end(sight)]]
    if sight.viewer is None:
        return [countries[:2], countries[2:], *middle, *([panel] for panel in (first, *others))]
    return [countries[:2], countries[2:], [first], *middle, others]


def _cities(sight: Sight, panel: Panel, cities: list[int]) -> None:
    state = sight.state
    for at, (x, y, width) in zip(cities, panel.grid(len(cities), 3, 46), strict=True):
        city = sight.rules.cities[at]
        box = panel.box(x, y, width, 46, WEDDED if state.married >> at & 1 else CARD, LINE)
        panel.spot(box, ("city", city.id), ("child", city.id), ("neutral_marriage", city.id))
        outline, fill = SYMBOLS[city.symbol]
        panel.polygon(((x + 12 + dx, y + 11 + dy) for dx, dy in outline), fill, INK)
        panel.text(x + 23, y + 11, city.label, 10, room=width - 27)
        for side, name in enumerate(SIDE_NAMES):
            occupant, middle, radius = state.occupant[at, side], x + 17 + 28 * side, 11 if city.large == name else 9
            field = panel.box(middle - radius, y + 32 - radius, 2 * radius, 2 * radius, GOODS[side], INK)
            around = Box(field.x - 3, field.y - 3, field.width + 6, field.height + 6, CARD, radius=5)
            panel.spot(around, ("field", f"{name}_{city.id}"), ("found_city", f"{name}_{city.id}"))
            if occupant == NOBODY:
                panel.label(field, field_cost(city, name), 10)
            elif occupant == NEUTRAL:
                panel.disc(middle, y + 32, radius - 1.5, LINE, "N")
            else:
                panel.seat(middle, y + 32, occupant, radius - 1.5)
        facts = ["married"] * int(state.married >> at & 1) + ["a child"] * int(state.with_child >> at & 1)
        facts += [counted(state.tiles_on[at], "tile")] * bool(state.tiles_on[at])
        for row, fact in enumerate(facts):
            panel.text(x + 62, y + 32 + 10 * row - 5 * (len(facts) - 1), fact, 9, MUTED, room=width - 64)


def _country(sight: Sight, country: int) -> Panel:
    state, key = sight.state, COUNTRY_NAMES[country]
    tile = sight.packed.country_tiles[state.country_tile[country]]
    panel = Panel(
        sight.vocabulary.label("country", key), f"first {tile.first} · second {tile.second} · crown {tile.crown}"
    )
    about = ("country_tiles", sight.rules.country_tiles[state.country_tile[country]].id)
    panel.spot(Box(MARGIN, 6, ROOM, 22, CARD), about)
    _cities(sight, panel, members(state.in_country[country]))
    panel.spot(Box(MARGIN, panel.y, 280, 18, CARD), about)
    seats = sorted(range(len(sight.scores)), key=lambda seat: -state.players[seat].presence[country])
    panel.text(MARGIN, panel.y + 9, "Presence", 9, MUTED)
    for place, seat in enumerate(seat for seat in seats if state.players[seat].presence[country]):
        player, x = state.players[seat], 66 + 46 * place
        panel.seat(x, panel.y + 9, seat, 7)
        panel.text(x + 10, panel.y + 9, f"×{player.presence[country]}{'▲' * int(player.upgraders >> country & 1)}", 10)
    arms = panel.box(296, panel.y, 74, 18, CARD, LINE)
    panel.label(arms, f"{state.arms_left[country]} arms left", 9, MUTED)
    panel.spot(arms, ("arms", key))
    panel.y += 22
    return panel


def _harbour(sight: Sight) -> Panel:
    state = sight.state
    panel = Panel("Harbour", f"{counted(sum(state.bag), 'good')} in the bag")
    for number, (x, y, width) in enumerate(panel.grid(sight.rules.ships, 3, 58)):
        ship, box = state.ships[number], panel.box(x, y, width, 58, SEA, LINE)
        panel.spot(box, *(("ship", f"{size}_{number + 1}") for size in ("large", "small")))
        panel.polygon([(x + 4, y + 33), (x + width - 4, y + 33), (x + width - 14, y + 54), (x + 14, y + 54)], "#6f4a2a")
        panel.text(x + 20, y + 44, f"Ship {number + 1}", 10, WHITE)
        if ship.waiting == NOBODY:
            panel.disc(x + width - 28, y + 43.5, 8, SEA)
        else:
            panel.seat(x + width - 28, y + 43.5, ship.waiting)
        step = (width - 4) / 3
        for at, colour in enumerate(colour for colour, count in enumerate(ship.goods) if count):
            good = panel.box(x + 3 + at % 3 * step, y + 19 - at // 3 * 16, step - 2, 14, GOODS[colour], INK)
            panel.label(good, f"{ship.goods[colour]} {sight.vocabulary.label('good', COLOUR_NAMES[colour])}", 8.5)
    return panel


def _personalities(sight: Sight) -> Panel:
    state, rules, panel, tiles = sight.state, sight.rules, Panel("Personalities"), []
    for field in range(sight.packed.personality_fields):
        row, used = rules.personalities[state.personality_on[field]], bool(state.used_fields >> field & 1)
        blue = field < sight.packed.blue_fields
        corner = "used" if used else f"{rules.personality_costs[field]} blue" if blue else "gold"
        fill, moves = BLUE_FIELD if blue else GOLD_FIELD, (("personality", row.id),)
        tiles.append(
            Tile(sight.vocabulary.label("personality", row.id), in_words(rules, row), corner, used, fill, moves)
        )
    panel.tiles(tiles, 2)
    return panel


def _passing_track(sight: Sight, panel: Panel) -> None:
    state, costs = sight.state, sight.rules.pass_costs
    slots = {state.players[seat].pass_slot: seat for seat in sight.seats if state.players[seat].passed}
    fields = [(f"{cost} pink", f"field_{at + 1}", [at]) for at, cost in enumerate(costs)]
    fields.append(("Queue", "queue", sorted(slot for slot in slots if slot >= len(costs))))
    cells = list(panel.grid(len(fields) + 1, max(5, len(fields) + 1), 36))
    for (name, choice, held), (x, y, width) in zip(fields, cells, strict=False):
        panel.spot(panel.box(x, y, width, 36, CARD, LINE), ("pass_field", choice))
        panel.text(x + 5, y + 9, name, 9, MUTED, room=width - 8)
        for at, slot in enumerate(slot for slot in held if slot in slots):
            panel.seat(x + 11 + at * min(16, (width - 8) / len(held)), y + 25, slots[slot], 7)
    x, y, width = cells[-1]
    panel.spot(panel.box(x, y, width, 36, BLUE_FIELD, LINE), ("rule", "blue_field"))
    panel.text(x + 5, y + 9, "Blue field", 9, MUTED, room=width - 8)
    if state.blue_field != NOBODY:
        panel.seat(x + 11, y + 25, state.blue_field, 7)


def _round_end(sight: Sight) -> Panel:
    state, rules, named = sight.state, sight.rules, sight.vocabulary.label
    panel = Panel("Passing and bonus actions")
    _passing_track(sight, panel)
    tiles = []
    for at, row in enumerate(rules.bonus_actions):
        used, moves = bool(state.used_bonuses >> at & 1), (("bonus_action", row.id),)
        tiles.append(Tile(named("bonus_action", row.id), in_words(rules, row), "taken" * used, used, moves=moves))
    panel.tiles(tiles, 3)
    if state.unfounded:
        panel.heading("Free cities")
        _cities(sight, panel, members(state.unfounded))
    if not sight.over and tasks.SPLIT_DICE <= state.decision <= tasks.USE_DIE:
        panel.heading("The dowry")
        faces = [rules.die_faces[face] for face in state.faces]
        panel.tiles(
            [Tile(f"Die {row.die}", in_words(rules, row), fill=WEDDED, moves=(("die_face", row.id),)) for row in faces],
            3,
        )
    left = (counted(state.pile_size, "yellow scoring card"), counted(state.neutrals_left, "neutral figure"))
    panel.note(
        f"Left: {', '.join(left)}. A city's black field is the prince's and its white one the princess's, with its "
        f"price. A wreath gives {counted(rules.wreath_points, 'point')}, an anchor "
        f"{counted(rules.anchor_goods, 'good')}, a book a tile; a crown scores at the end. ▲ is an upgrader.",
        8.5,
        MUTED,
    )
    return panel
