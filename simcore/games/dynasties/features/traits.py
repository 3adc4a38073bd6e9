"""What a network is told about components and rules, in place of their ids. A move's facts say what it gives."""

from collections import Counter
from collections.abc import Mapping

from simcore.bots.features import Amounts, Traits
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tables import BonusAction, City, GreenCard, Reward, YellowCard
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, SIDE_NAMES

Group = Mapping[str, Amounts]
# The rules' values, each with a unit by which another edition might differ.
UNITS = {
    **dict.fromkeys(("rounds", "joker_price", "ships", "own_trade_goods", "waiting_goods", "skip_goods"), 2),
    **dict.fromkeys(("round_cards", "action_cards_kept", "scoring_cards_kept", "anchor_goods", "tiles_per_city"), 2),
    **dict.fromkeys(("singles_leave_round", "single_keep_cost", "arms_presence", "placement_surcharge"), 2),
    **dict.fromkeys(("ship_goods", "wreath_points", "arms_per_country"), 4),
    **{"upgrader_points": 6, "upgrader_percent": 100, "figures": 12, "crowns_need_all": 1},
}


def _reward(row: Reward) -> Amounts:
    traits: dict[str, float] = {"shared": row.shared} if isinstance(row, BonusAction) else {}
    for effect, amount, country in row.gifts:
        traits |= {effect: 1, f"{effect} amount": min(amount, 16) / 4, "named country": country != "any"}
    return traits


def _field(city: City, side: str) -> Amounts:
    own, other = (city.large_cost, city.small_cost)[:: 1 if side == city.large else -1]
    size = "large" if side == city.large else "small"
    return {side: 1, f"{size} {city.symbol}": 1, f"{size} for {min(own, 5)}": 1, f"other for {min(other, 5)}": 1}


def _city(city: City) -> Amounts:
    return {city.symbol: 1, "cost": (city.large_cost + city.small_cost) / 6}


def _green(card: GreenCard) -> Amounts:
    return {"green": 1, "green one": min(card.one, 30) / 4, "green both": min(card.both, 30) / 8}


def _yellow(short: YellowCard) -> Amounts:
    card = short.spelled_out()
    kind, stake = f"{card.goal} {card.of}", min(card.round_2, 30) / (2 if card.goal == "for_each" else 6)
    narrowed = {f"good {card.good}": card.good != "none", "one country": card.country != "none"}
    fall = max(-10, min(card.round_1 - card.round_3, 10)) / 4
    return {
        kind: 1,
        f"{card.goal} stake": stake,
        f"{card.goal} number": min(card.number, 8) / 3,
        "fall": fall,
        "symbols": len(card.symbols) / 2,
        **narrowed,
    }


def _ways(group: Group, *ways: str) -> Group:
    return {
        f"{way}_{key}": {way: 1, **{f"{way} {name}": amount for name, amount in own.items()}}
        for key, own in group.items()
        for way in ways
    }


def _values(rules: DynastiesRules, players: int) -> Amounts:
    cities = [city for city in rules.cities if city.min_players <= players and city.country != "free"]
    tiles, faces = rules.country_tiles, Counter(gift.effect for face in rules.die_faces for gift in face.gifts)
    scale = rules.majority_percent / 100 / len(tiles)
    return {
        **{name: getattr(rules, name) / unit for name, unit in UNITS.items()},
        **{
            f"bag {colour}": 5 * count / max(1, sum(rules.bag))
            for colour, count in zip(COLOUR_NAMES, rules.bag, strict=True)
        },
        **{f"{symbol} cities": count / 5 for symbol, count in Counter(city.symbol for city in cities).items()},
        **{f"{effect} faces": 5 * count / len(rules.die_faces) for effect, count in faces.items()},
        "field costs": sum(city.large_cost + city.small_cost for city in cities) / max(1, 2 * len(cities)),
        "first prize": sum(tile.first for tile in tiles) * scale / 8,
        "second prize": sum(tile.second for tile in tiles) * scale / 5,
        "crown": sum(tile.crown for tile in tiles) / len(tiles) / 4,
        "yellow points": sum(min(card.round_2, 30) for card in rules.yellow_cards)
        / max(1, len(rules.yellow_cards))
        / 4,
        "singles points": sum(rules.singles_points) / 4,
        "pass costs": sum(rules.pass_costs) / 6,
    }


def traits(rules: DynastiesRules, players: int) -> Traits:
    tiles, faces, personalities, bonuses = (
        {row.id: _reward(row) for row in rows}
        for rows in (rules.book_tiles, rules.die_faces, rules.personalities, rules.bonus_actions)
    )
    cities = {city.id: _city(city) for city in rules.cities}
    fields = {f"{side}_{city.id}": _field(city, side) for city in rules.cities for side in SIDE_NAMES}
    cards = {card.id: _green(card) for card in rules.green_cards} | {
        card.id: _yellow(card) for card in rules.yellow_cards
    }
    hand = {
        card.id: {
            **dict.fromkeys(card.basics, 1),
            **{f"{special} for {min(gold, 3)}": 1 for special, _, gold in card.specials},
        }
        for card in rules.action_cards
    }
    groups = {
        "action": _ways(tiles, "use"),
        "book": _ways(tiles, "use", "keep"),
        "single": _ways(cities, "keep", "release"),
        "scoring_card": {**cards, **_ways(cards, "play", "hold")},
        "personality": personalities,
        "bonus_action": bonuses,
        **dict.fromkeys(("card", "discard"), hand),
        **dict.fromkeys(("split_dice", "use_die"), faces),
        **dict.fromkeys(("child", "neutral_marriage"), cities),
        **dict.fromkeys(("keep_card", "discard_scoring"), cards),
        **dict.fromkeys(("field", "found_city"), fields),
    }
    return Traits(_values(rules, players), groups)
