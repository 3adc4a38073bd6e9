"""From the rules that users edit to the record that the engine reads."""

from collections.abc import Iterable, Sequence

import numpy as np

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.effect_text import WORDS, parse_effect
from simcore.games.dynasties.rules.rulebook import (
    JOKER_BITS,
    NAMED_ARMS,
    YIELDS,
    CardRule,
    GrantedEffect,
    PairRule,
    RewardRule,
    Rules,
)
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tables import Gift, Reward, YellowCard
from simcore.games.dynasties.rules.terms import DICE
from simcore.kernel.records import Floats, new_record


def _set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def _scaled(points: int, percent: int) -> int:
    return (points * percent + 50) // 100


def _pack_gift(reward: RewardRule, gift: Gift) -> None:
    reward.effect, reward.amount = WORDS.index(gift.effect), gift.amount
    reward.countries = terms.ALL_COUNTRIES if gift.country == "any" else 1 << terms.COUNTRY_NAMES.index(gift.country)


def pack_granted(granted: GrantedEffect, text: str) -> None:
    gifts = parse_effect(text)
    granted.reward_count = len(gifts)
    for reward, gift in zip(granted.rewards, gifts, strict=False):
        _pack_gift(reward, gift)


def _pack_rewards(packed: Sequence[RewardRule], rows: Sequence[Reward]) -> int:
    for reward, row in zip(packed, rows, strict=False):
        _pack_gift(reward, row.gifts[0])
    return len(rows)


def _pack_pairs(packed: Sequence[PairRule], rows: Sequence[Reward]) -> int:
    for pair, row in zip(packed, rows, strict=False):
        for reward, gift in zip((pair.first, pair.second), _in_effect(row), strict=False):
            _pack_gift(reward, gift)
        pair.effects = _set_of((pair.first.effect, pair.second.effect or pair.first.effect))
    return len(rows)


def _in_effect(row: Reward) -> list[Gift]:
    """A second reward behind an empty first one takes its place."""
    return [gift for gift in row.gifts if gift.effect != "nothing"]


def _mean_yield(rows: Sequence[Reward]) -> Floats:
    """What one of these gives on average. An effect that no die can show counts as an action card."""
    yields = np.zeros(YIELDS)
    for gift in (gift for row in rows for gift in row.gifts):
        effect = terms.EFFECT_NAMES.index(gift.effect)
        if effect >= terms.DIE_EFFECTS:
            yields[terms.ACTION_CARDS] += 1
        elif gift.country != "any":
            yields[NAMED_ARMS + terms.COUNTRY_NAMES.index(gift.country)] += gift.amount
        else:
            yields[effect] += 1 if effect == terms.SCORING_CARDS else gift.amount
    return yields / max(1, len(rows))


def _pack_cities(packed: Rules, rules: DynastiesRules) -> None:
    packed.city_count = len(rules.cities)
    for index, row in enumerate(rules.cities):
        city = packed.cities[index]
        city.symbol, city.large_side = terms.SYMBOL_NAMES.index(row.symbol), terms.SIDE_NAMES.index(row.large)
        city.cost[city.large_side], city.cost[1 - city.large_side] = row.large_cost, row.small_cost
        if row.min_players > packed.players:
            continue
        if row.country == "free":
            packed.free_cities |= 1 << index
        else:
            packed.in_country[terms.COUNTRY_NAMES.index(row.country)] |= 1 << index
        packed.with_symbol[city.symbol] |= 1 << index
        for side in range(2):
            packed.affordable[side, city.cost[side] :] |= 1 << index
        packed.dearest_field = max(packed.dearest_field, row.large_cost, row.small_cost)


def _pack_action_cards(packed: Rules, rules: DynastiesRules, cities: dict[str, int]) -> None:
    packed.action_card_count = len(rules.action_cards)
    for index, row in enumerate(rules.action_cards):
        for action in (*row.basics, "skip"):
            packed.with_action[terms.ACTION_NAMES.index(action)] |= 1 << index
            packed.payable[:, terms.ACTION_NAMES.index(action)] |= 1 << index
        specials = packed.specials[index]
        for name, city, gold in row.specials:
            special = terms.ACTION_NAMES.index(name)
            packed.with_action[special] |= 1 << index
            packed.payable[gold:, special] |= 1 << index
            specials.actions |= 1 << special
            specials.gold[special], packed.dearest_special = gold, max(packed.dearest_special, gold)
            if city:
                specials.cities |= 1 << cities[city]
                byte, bit = divmod(cities[city], 8)
                packed.placing_in[byte, np.arange(256) >> bit & 1 == 1] |= 1 << index
        packed.actions_on[index] = _set_of(np.flatnonzero(packed.with_action >> index & 1))


def _pack_goal(packed: Rules, card: CardRule, row: YellowCard) -> None:
    card.goal, card.number = terms.GOAL_NAMES.index(row.goal), row.number
    card.counted = terms.COUNTED_NAMES.index(row.of)
    card.colour = terms.ANY if row.good == "none" else terms.COLOUR_NAMES.index(row.good)
    card.country = terms.ANY if row.country == "none" else terms.COUNTRY_NAMES.index(row.country)
    card.cities, card.part_count = 0 if row.symbols else terms.ANY_CITY, len(row.symbols)
    for part, symbol in enumerate(row.symbols):
        card.parts[part] = packed.with_symbol[terms.SYMBOL_NAMES.index(symbol)]
        card.repeats[part] = row.symbols.count(symbol)
        card.cities |= card.parts[part]


def _pack_scoring_cards(packed: Rules, rules: DynastiesRules, cities: dict[str, int]) -> None:
    packed.green_count, packed.yellow_count = len(rules.green_cards), len(rules.yellow_cards)
    for card, green in zip(packed.scoring_cards, rules.green_cards, strict=False):
        card.goal, card.counted, card.colour, card.country = terms.CITIES, terms.FIGURES, terms.ANY, terms.ANY
        card.part_count, card.parts[:2] = 2, (1 << cities[green.city_1], 1 << cities[green.city_2])
        card.cities = card.parts[0] | card.parts[1]
        card.half_points, card.points[1:] = green.one, green.both
    for index, row in enumerate(rules.yellow_cards, packed.green_count):
        card = packed.scoring_cards[index]
        _pack_goal(packed, card, row.spelled_out())
        card.points[1], card.points[2], card.points[3:] = row.round_1, row.round_2, row.round_3
        packed.counting[card.counted] |= 1 << index
        packed.yellow_points += card.points / packed.yellow_count


def _pack_dice(packed: Rules, rules: DynastiesRules) -> None:
    _pack_pairs(packed.die_faces, rules.die_faces)
    for die in range(DICE):
        faces = [index for index, face in enumerate(rules.die_faces) if face.die == die + 1]
        packed.face_counts[die], packed.faces_of[die, : len(faces)] = len(faces), faces
        packed.die_yield += _mean_yield([rules.die_faces[index] for index in faces]) / DICE


def pack_rules(rules: DynastiesRules, players: int) -> Rules:
    packed = new_record(Rules)
    for name, value in rules:
        if isinstance(value, int) and name in Rules.__annotations__:
            setattr(packed, name, value)
    packed.players, packed.joker_share = players, (1 << JOKER_BITS) // rules.joker_price + 1
    packed.start_cards = next(row.start_cards for row in rules.setups if row.id == str(players))
    packed.bag[:], packed.start_goods[:] = rules.bag, rules.start_goods
    packed.seat_handicap[: len(rules.seat_handicap)] = rules.seat_handicap
    packed.singles_points[1 : 1 + len(rules.singles_points)] = rules.singles_points
    packed.pass_fields = len(rules.pass_costs)
    packed.pass_costs[: packed.pass_fields] = rules.pass_costs

    packed.tile_count = _pack_pairs(packed.book_tiles, rules.book_tiles)
    packed.tile_yield[:] = _mean_yield(rules.book_tiles)
    packed.bonus_count = _pack_rewards(packed.bonus_actions, rules.bonus_actions)
    packed.shared_bonuses = _set_of(index for index, row in enumerate(rules.bonus_actions) if row.shared)
    packed.personality_count = _pack_rewards(packed.personalities, rules.personalities)
    packed.personality_costs[: len(rules.personality_costs)] = rules.personality_costs
    packed.blue_fields = min(len(rules.personality_costs), packed.personality_count)
    packed.personality_fields = min(packed.blue_fields + rules.gold_fields, packed.personality_count)
    for field in range(packed.personality_fields):
        gold = int(field >= packed.blue_fields)
        packed.affordable_personalities[gold, packed.personality_costs[field] :] |= 1 << field
    packed.country_tile_count = len(rules.country_tiles)
    for tile, row in zip(packed.country_tiles, rules.country_tiles, strict=False):
        tile.first, tile.second = (_scaled(points, rules.majority_percent) for points in (row.first, row.second))
        tile.first_raise = _scaled(tile.first, rules.upgrader_percent) - tile.first
        tile.second_raise = _scaled(tile.second, rules.upgrader_percent) - tile.second
        tile.crown = row.crown

    cities = {row.id: index for index, row in enumerate(rules.cities)}
    _pack_cities(packed, rules)
    _pack_action_cards(packed, rules, cities)
    _pack_scoring_cards(packed, rules, cities)
    _pack_dice(packed, rules)
    return packed
