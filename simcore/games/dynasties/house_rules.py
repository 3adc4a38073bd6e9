"""Random sets of components, for a network to learn on: the printed set will be unlike our stand-in."""

from random import Random
from typing import Any, get_args

from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.checks import NARROWED_BY
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, SIDE_NAMES, SYMBOL_NAMES

Values = dict[str, Any]
REDRAWN = 0.65  # the chance of each table
# Each effect, with the amounts that it may have.
AMOUNTS = {
    **{
        "points": (2, 3, 3, 4, 5, 6, 12),
        "goods": (1, 2, 2, 3, 4),
        "action_cards": (1, 1, 2),
        "scoring_cards": (1, 2, 3, 4),
    },
    **dict.fromkeys(("arms", "child", "trade"), (1, 1, 1, 2)),
    **dict.fromkeys(("place", "place_free", "place_dearer", "ship_goods", "dowry", "neutral_marriage"), (1, 1, 2)),
    **dict.fromkeys(("blue_field", "found_city", "upgrader"), (1,)),
    "tax": (4, 5, 6),
}
ON_DICE = list(AMOUNTS)[: terms.DIE_EFFECTS - 1]
VALUES = {
    **dict.fromkeys(
        ("own_trade_goods", "waiting_goods", "joker_price", "scoring_cards_kept", "green_cards_dealt"), (1, 2, 3)
    ),
    **dict.fromkeys(
        ("skip_goods", "action_cards_kept", "anchor_goods", "placement_surcharge", "single_keep_cost"), (0, 1, 2)
    ),
    **{
        "ships": (2, 3, 4),
        "ship_goods": (4, 5, 6),
        "round_cards": (3, 4, 5),
        "rounds": (2, 3, 3, 4),
        "figures": (12, 20),
    },
    **{
        "wreath_points": (1, 3, 4, 6),
        "tiles_per_city": (1, 2),
        "singles_leave_round": (0, 1, 2),
        "arms_presence": (1, 2),
    },
    **{
        "arms_per_country": (3, 4, 8),
        "majority_percent": (0, 50, 150),
        "upgrader_points": (0, 3, 8),
        "gold_fields": (1, 3),
    },
    **{"upgrader_percent": (150, 200), "crowns_need_all": (True,), "singles_points": ([], [1, 1], [3, 2], [3, 2, 1])},
    **{"bag": ([15] * 5, [20, 20, 10, 10, 10], [16, 16, 8, 16, 16]), "pass_costs": ([], [2, 1], [4, 3, 2, 1])},
    **{
        "personality_costs": ([1] * 6, [0, 0, 1, 1, 2, 3], [1, 2, 2, 3]),
        "seat_handicap": ([0, 2, 4, 6, 8], [0, 5, 5, 9, 9]),
    },
}


def _rows(name: str, rows: list[Values]) -> list[Values]:
    return [{"id": f"{name}-{at + 1}", **row} for at, row in enumerate(rows)]


def _reward(dice: Random, effects: list[str]) -> Values:
    effect = dice.choice(effects)
    return {"effect": effect, "amount": dice.choice(AMOUNTS[effect])}


def _pair(dice: Random, effects: list[str], doubles: float) -> Values:
    first = _reward(dice, effects)
    country = {"country": dice.choice(COUNTRY_NAMES)} if first["effect"] == "arms" and dice.random() < 0.4 else {}
    second = _reward(dice, ON_DICE) if dice.random() < doubles else {}
    return {**first, **country, **{f"{column}_2": value for column, value in second.items()}}


def random_effect(dice: Random) -> str:
    return "{amount} {effect}".format(**_reward(dice, list(AMOUNTS)))


def _cities(dice: Random) -> list[Values]:
    countries = [
        *(country for country in COUNTRY_NAMES for _ in range(dice.randint(4, 7))),
        *["free"] * dice.randint(1, 4),
    ]
    shares, dear, cities = [dice.uniform(1, 2) for _ in SYMBOL_NAMES], dice.choice([0, 0, 1]), []
    for at, country in enumerate(countries):
        symbol = dice.choices(SYMBOL_NAMES, shares)[0] if at and countries[at - 1] == country else "crown"
        small = dice.randint(1, 2 + dear * (symbol == "crown"))
        costs = {"small_cost": small, "large_cost": small + dice.randint(0, 2) + (dear or symbol == "crown")}
        late = symbol != "crown" and dice.random() < 0.2
        cities.append(
            {
                "country": country,
                "symbol": symbol,
                "large": dice.choice(SIDE_NAMES),
                **costs,
                "min_players": dice.choice([4, 5]) if late else 3,
            }
        )
    return _rows("city", cities)


def _action_card(dice: Random, cities: list[str], basics: list[int]) -> Values:
    actions = dice.sample(get_args(terms.BasicAction), dice.choice(basics))
    special = dice.choice([*get_args(terms.Special), *["gold_place"] * 4, "none"])
    gold = 0 if special == "none" else dice.choice([0, 1] if special == "front_pass" else [1, 1, 2])
    city = dice.choice(cities) if special == "gold_place" else ""
    return {
        **{f"action_{at + 1}": action for at, action in enumerate(actions)},
        "special": special,
        "city": city,
        "gold": gold,
    }


def _yellow_card(dice: Random, richness: float) -> Values:
    goal, counted = dice.choice(terms.GOAL_NAMES), dice.choice([*terms.COUNTED_NAMES, "goods", "sets", "figures"])
    card: Values = {"goal": goal, "of": counted}
    if "good" in NARROWED_BY[counted] and dice.random() < 0.7:
        card["good"] = dice.choice(COLOUR_NAMES)
    if "country" in NARROWED_BY[counted] and counted != "upgraders" and dice.random() < 0.4:
        card["country"] = dice.choice(COUNTRY_NAMES)
    if counted == "sets":
        card |= {f"symbol_{at + 1}": dice.choice(SYMBOL_NAMES) for at in range(dice.choice([2, 2, 3]))}
    elif counted == "figures" and dice.random() < 0.5:
        card["symbol_1"] = dice.choice(SYMBOL_NAMES)
    is_scarce = len(card) > 2 or counted in ("upgraders", "book_tiles")
    card["number"] = dice.randint(1, 2) + 2 * (not is_scarce) if goal == "at_least" and counted != "sets" else 1
    points = (
        richness
        * dice.uniform(0.6, 1.6)
        * (1 + 2 * (dice.random() < 0.04))
        * (1.3 + is_scarce if goal == "for_each" else 6)
    )
    fall = dice.choice([0, 0.25, 0.35])
    return card | {f"round_{at + 1}": max(1, round(points * (1 + fall * (1 - at)))) for at in range(3)}


def _tables(dice: Random, cities: list[str]) -> Values:
    basics, richness, doubles = dice.choice([[2], [1, 2], [1, 2, 3]]), dice.uniform(0.7, 1.5), dice.choice([0, 0, 0.3])
    greens = [(dice.sample(cities, 2), dice.randint(1, 5)) for _ in range(dice.randint(10, 18))]
    firsts = [dice.randint(6, 22) for _ in range(dice.randint(4, 6))]
    bonuses = [{**_reward(dice, list(AMOUNTS)), "shared": dice.random() < 0.1} for _ in range(dice.randint(4, 7))]
    return {
        "action_cards": [_action_card(dice, cities, basics) for _ in range(dice.randint(32, 50))],
        "green_cards": [
            {"city_1": one, "city_2": other, "one": half, "both": 2 * half + dice.randint(0, 5)}
            for (one, other), half in greens
        ],
        "yellow_cards": [_yellow_card(dice, richness) for _ in range(dice.randint(14, 30))],
        "book_tiles": [_pair(dice, [*ON_DICE, *list(AMOUNTS)[:10]], doubles) for _ in range(dice.randint(8, 16))],
        "die_faces": [{"die": 1 + at % 3, **_pair(dice, ON_DICE, doubles)} for at in range(18)],
        "country_tiles": [
            {"first": first, "second": round(first * dice.uniform(0.3, 0.7)), "crown": dice.randint(1, 8)}
            for first in firsts
        ],
        "personalities": [_reward(dice, list(AMOUNTS)) for _ in range(dice.randint(8, 10))],
        "bonus_actions": [{"effect": "points", "amount": dice.randint(1, 4), "shared": True}, *bonuses],
    }


def change_rules(dice: Random, rules: Values) -> None:
    """Most tables drawn anew, and a few values changed, in the plain values of some rules."""
    if has_new_board := dice.random() < REDRAWN:
        rules["cities"] = _cities(dice)
    cities = [city["id"] for city in rules["cities"] if city["min_players"] == 3 and city["country"] != "free"]
    for name, rows in _tables(dice, cities).items():
        if dice.random() < REDRAWN or (has_new_board and name in ("action_cards", "green_cards")):
            rules[name] = _rows(name, rows)
    for name in dice.sample(list(VALUES), dice.choice([0, 2, 5])):
        rules[name] = dice.choice(VALUES[name])
