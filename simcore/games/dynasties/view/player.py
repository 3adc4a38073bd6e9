"""What lies before one player, on the table."""

from simcore.config.schema import Row
from simcore.games.dynasties.rules.terms import COLOUR_NAMES
from simcore.games.dynasties.view.prompts import in_words
from simcore.games.views import Sight
from simcore.plots.scene import CARD, INK, LINE, MUTED, SPENT, Move, Panel, Tile, members
from simcore.text import counted

GOODS = ("#1b1b1b", "#ffffff", "#e6b800", "#0072b2", "#f2b5d4")  # wherever they show, so do their names
GREEN, YELLOW, BOOK = "#d8efdf", "#fbefc4", "#f3e2ec"


def _card_moves(key: str) -> tuple[Move, ...]:
    return ("discard_scoring", key), ("scoring_card", f"play_{key}")


def _hand(sight: Sight, panel: Panel, seat: int) -> None:
    player, rules, named = sight.state.players[seat], sight.rules, sight.vocabulary.label
    scoring = [(row, GREEN) for row in rules.green_cards] + [(row, YELLOW) for row in rules.yellow_cards]
    cards = [rules.action_cards[at] for at in members(player.hand)]
    held: list[tuple[str, Row, str, tuple[Move, ...]]]
    held = [("card", row, CARD, (("card", row.id), ("discard", row.id))) for row in cards]
    held += [("keep_card", *scoring[at], _card_moves(scoring[at][0].id)) for at in members(player.scoring_cards)]
    books = [rules.book_tiles[at] for at in members(player.books)]
    held += [("book", row, BOOK, (("action", f"use_{row.id}"), ("book", f"use_{row.id}"))) for row in books]
    tiles = [
        Tile(named(group, row.id), in_words(rules, row), fill=fill, moves=moves) for group, row, fill, moves in held
    ]
    panel.tiles(tiles, 2)


def player_panel(sight: Sight, seat: int) -> Panel:
    player, panel = sight.state.players[seat], sight.panel(seat)
    for colour, (x, y, width) in enumerate(panel.grid(len(GOODS), len(GOODS), 18)):
        count = player.goods[colour]
        box = panel.box(x, y, width, 18, GOODS[colour] if count else SPENT, INK if count else LINE)
        name = sight.vocabulary.label("good", COLOUR_NAMES[colour])
        panel.label(box, f"{count} {name}", 10, None if count else MUTED, bold=bool(count))
        panel.spot(box, ("good", COLOUR_NAMES[colour]))
    green = sum(card < len(sight.rules.green_cards) for card in members(player.scoring_cards))
    counts = [
        (len(members(player.hand)), "action card"),
        (green, "green card"),
        (len(members(player.scoring_cards)) - green, "yellow card"),
        (len(members(player.books)), "book tile"),
    ]
    facts = [counted(count, thing) for count, thing in counts if count and not sight.sees(seat)]
    facts += [counted(sum(player.children), "child").replace("childs", "children")] * any(player.children)
    facts += [f"{counted(sum(player.arms), 'coat')} of arms"] * any(player.arms)
    facts += [f"{counted(player.supply, 'figure')} left"] + ["passed"] * bool(player.passed and not sight.over)
    panel.note(" · ".join(facts), 9.5)
    if sight.sees(seat):
        _hand(sight, panel, seat)
    return panel
