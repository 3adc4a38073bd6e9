"""What a player would type in, read off a game's state."""

import json

from simcore.games.russian_railroads.rules import terms


def members(rows, bits, first=0):
    return [row.id for at, row in enumerate(rows, first) if bits >> at & 1]


def boards_of(position, seen_by=None):
    state, rules, book = position.state, position.setup.rules, position.setup.packed_rules
    players, ledger = position.setup.players, state.ledger[: state.item_count]
    boards = {
        "round": position.round,
        "turn_order": (state.order[:players] + 1).tolist(),
        "engineer_row": [
            rules.engineers[at - book.space_count].id for at in state.engineer_row[position.round - 1 : book.rounds]
        ],
        "spare_factories": [number for number, count in enumerate(state.spares) for _ in range(count)],
    }
    for seat, player in enumerate(state.players[:players]):
        cards = members(rules.end_bonuses, player.end_bonuses)
        board = boards[f"seat_{seat + 1}"] = {
            "score": int(player.score),
            "roubles": int(player.pieces[terms.ROUBLE]),
            "doublers": int(player.doublers),
            "industry": player.industry[: player.markers].tolist(),
            "factories": player.factories[: player.factory_count].tolist(),
            "engineers": members(rules.engineers, player.engineers, book.space_count),
            "tokens": members(rules.tokens, player.tokens),
            "cards": [rules.cards[row.thing].id for row in ledger if (row.seat, row.kind) == (seat, terms.CARD_ITEM)],
            "end_bonuses": cards if seen_by in (None, seat + 1) else ["unknown"] * len(cards),
        }
        for line, name in enumerate(terms.LINES):
            board[name] = [space for space in player.track[line].tolist() if space]
            board[f"{name}_locomotives"] = [number for number in player.locomotives[line].tolist() if number]
    return boards


def typed_in(boards, seed=1):
    lines = ['game = "russian-railroads"', f"seed = {seed}", "[boards]"]
    for key, value in boards.items():
        if isinstance(value, dict):
            lines += [f"[boards.{key}]", *(f"{name} = {json.dumps(entry)}" for name, entry in value.items())]
        else:
            lines.append(f"{key} = {json.dumps(value)}")
    return "\n".join(lines)


def round_starts(finished):
    """From round 2 on."""
    starts = {}
    for position in finished.steps():
        starts.setdefault(position.round, position)
    return list(starts.values())[1:]
