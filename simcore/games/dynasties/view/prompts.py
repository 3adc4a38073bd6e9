"""What a player is asked, what each answer does, and what rivals may not hear."""

from collections.abc import Iterable

from simcore.config.schema import Row
from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.tables import ActionCard, City, GreenCard, Reward, YellowCard
from simcore.games.dynasties.rules.terms import ACTION_NAMES, COLOUR_NAMES, DICE, FREE, SIDE_NAMES
from simcore.games.dynasties.view.labels import ACTIONS, goods_label, things
from simcore.games.dynasties.view.names import SENTENCES, reward_in_words, row_of
from simcore.text import counted

PROMPTS = {
    "action": "Choose an action",
    "split_goods": "Split the ship's goods; the rival picks a share",
    "choose_goods": "Pick your share of the goods",
    "take_good": "Take a good from the ship",
    "place_again": "Place again?",
    "split_dice": "Set one die apart; the rival picks a share",
    "choose_dice": "Pick your share of the dowry",
    "use_die": "Use a die",
    "arms": "Take a coat of arms",
    "child": "Place a child",
    "keep_card": "Keep a scoring card",
    "personality": "Use a personality",
    "pass_field": "Take a place on the passing track",
    "discard": "Discard an action card",
    "bonus_action": "Take a bonus action",
    "found_country": "Add the free city to a country",
    "upgrader": "Take an upgrader",
    "neutral_marriage": "Marry a neutral figure",
    "discard_scoring": "Give up a scoring card",
    "ship": "Board a ship",
    "field": "Place in a city",
    "found_city": "Found a free city",
    "book": "Use the book tile now, or keep it?",
    "single": "Keep a single on the board?",
    "scoring_card": "Play this scoring card?",
}
SHORT_ACTIONS = {
    "gold_personality": "gold personality",
    "double_trade": "trade twice",
    "front_pass": "pass to the front",
}


def city_name(rules: DynastiesRules, key: str) -> str:
    return next(city.label for city in rules.cities if city.id == key)


def field_cost(city: City, side: str) -> int:
    return city.large_cost if city.large == side else city.small_cost


def in_words(rules: DynastiesRules, row: Row) -> str:
    """What is printed on a card, a tile or a die."""
    if isinstance(row, Reward):
        return reward_in_words(rules, row)
    if isinstance(row, ActionCard):
        specials = [
            (city_name(rules, city) if city else SHORT_ACTIONS[name]) + (f" for {gold} gold" if gold else "")
            for name, city, gold in row.specials
        ]
        return " / ".join([*row.basics, *specials])
    if isinstance(row, GreenCard):
        cities = f"{city_name(rules, row.city_1)}, {city_name(rules, row.city_2)}"
        return f"{cities}: {row.one} points for one, {row.both} for both"
    if isinstance(row, YellowCard):
        each = " each" if row.spelled_out().goal == "for_each" else ""
        return f"{row.round_1} / {row.round_2} / {row.round_3} points{each}, by round"
    return ""


def goods_in_words(rules: DynastiesRules, counts: Iterable[int]) -> str:
    colours = [colour for colour, count in zip(COLOUR_NAMES, counts, strict=True) for _ in range(count)]
    return goods_label(things(rules)["good"], colours)


def prompt(state: State, rules: DynastiesRules, decision: str) -> str:
    task = state.tasks[state.depth - 1]
    if decision == "card":
        return f"{ACTIONS[ACTION_NAMES[task.target]]}: with which card?"
    if decision == "payment":
        return f"Pay {task.amount} {things(rules)['good'][COLOUR_NAMES[task.target]]}"
    return f"Take a good from seat {task.target + 1}" if decision == "tax" else PROMPTS[decision]


def _share(state: State, rules: DynastiesRules, decision: str, choice: str) -> str:
    task = state.tasks[state.depth - 1]
    if decision == "choose_dice":
        dice = [die for die in range(DICE) if (die == task.target) == (choice == "one_die")]
        return "; ".join(in_words(rules, rules.die_faces[state.faces[die]]) for die in dice)
    cargo = state.ships[task.target].goods
    if decision == "split_goods":
        return f"against {goods_in_words(rules, cargo - [choice.split('+').count(colour) for colour in COLOUR_NAMES])}"
    apart = tasks.GROUPS[task.amount]
    return goods_in_words(rules, apart if choice == "smaller_group" else cargo - apart)


def _placement(state: State, rules: DynastiesRules, city: City, side: str, surcharge: int) -> str:
    colour = things(rules)["good"][COLOUR_NAMES[SIDE_NAMES.index(side)]]
    price = "no more to pay" if surcharge == FREE else f"{field_cost(city, side) + surcharge} {colour}"
    partner = state.occupant[rules.cities.index(city), 1 - SIDE_NAMES.index(side)]
    return f"{price}; {city.symbol}" + (f"; marries seat {partner + 1}" if partner >= 0 else "")


def explain(state: State, rules: DynastiesRules, decision: str, choice: str) -> str:
    task, (way, _, key) = state.tasks[state.depth - 1], choice.partition("_")
    pink = things(rules)["good"]["pink"]
    if decision in ("split_goods", "choose_goods", "choose_dice"):
        return _share(state, rules, decision, choice)
    if decision == "payment":
        paid = [(task.amount - int(key)) * int(colour == task.target) for colour in range(len(COLOUR_NAMES))]
        paid[-1] += int(key) * rules.joker_price
        return goods_in_words(rules, paid)
    if decision == "ship":
        ship = state.ships[int(key) - 1]
        return goods_in_words(rules, ship.goods) + (f"; with seat {ship.waiting + 1}" if ship.waiting >= 0 else "")
    if decision == "pass_field":
        return f"{rules.pass_costs[int(key) - 1]} {pink}" if key else "free"
    if decision == "single":
        return f"{rules.single_keep_cost} {pink}" if way == "keep" else ""
    if decision == "action":
        row = row_of(rules, "book", key) if way == "use" else None
    else:
        row = row_of(rules, decision, key if isinstance(SENTENCES[decision], dict) else choice)
    if isinstance(row, City) and way in SIDE_NAMES:
        return _placement(state, rules, row, way, task.amount if decision == "field" else 0)
    if isinstance(row, Reward) and decision == "personality" and not task.target:
        cost = rules.personality_costs[list(state.personality_on).index(rules.personalities.index(row))]
        return f"{counted(cost, 'blue good')}: {in_words(rules, row)}"
    return in_words(rules, row) if row else ""


def in_secret(decision: str, choice: str) -> str | None:
    """What rivals see of a move, if that is not all of it. That a card or tile could be used is a secret too."""
    if (decision, choice.partition("_")[0]) in (("book", "keep"), ("scoring_card", "hold")):
        return ""
    return {"keep_card": "keeps a scoring card", "discard_scoring": "gives up a scoring card"}.get(decision)
