"""What each component does, for a first game. Every number comes from the rules in play."""

from simcore.games.dynasties.rules.schema import DynastiesRules
from simcore.games.dynasties.rules.tables import ActionCard, Gift, Reward, YellowCard
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, SIDE_NAMES
from simcore.games.dynasties.view.goals import terms_of
from simcore.games.dynasties.view.labels import things
from simcore.games.dynasties.view.names import reward_in_words
from simcore.games.dynasties.view.prompts import city_name, field_cost, in_words
from simcore.games.views import Tip, Tips, View, listed, tip
from simcore.text import counted

WEDDING = "Two players in one city marry and roll three dice: the small field splits them, and the large one chooses."
DOES = {
    "prince": "place a prince",
    "princess": "place a princess",
    "trade": "trade",
    "personality": "use a personality on a blue field",
    "gold_place": "place in {}",
    "gold_personality": "use a personality on a gold field",
    "double_trade": "trade twice",
    "front_pass": "pass to the foremost free field",
}


def tips(view: View) -> Tips:
    return _actions(view) | _rewards(view) | _cards(view) | _cities(view) | _table(view)


def _trading(rules: DynastiesRules) -> str:
    return (
        "The first figure on a ship waits. When a rival joins it, the rival splits the goods in two, and the first "
        f"chooses a share. Joining your own figure gives {counted(rules.own_trade_goods, 'good')}, and a figure that "
        f"nobody joins takes {rules.waiting_goods} at the round's end."
    )


def _arms(rules: DynastiesRules) -> str:
    return f"A coat of arms adds {rules.arms_presence} to your presence in its country."


def _upgrader(rules: DynastiesRules) -> str:
    raises = [
        f"raises it to {rules.upgrader_percent}%" * (rules.upgrader_percent != 100),
        f"adds {counted(rules.upgrader_points, 'point')}" * bool(rules.upgrader_points),
    ]
    return f"If you take first or second prize in its country, an upgrader {listed(raises) or 'changes nothing'}."


def _meaning(rules: DynastiesRules, gift: Gift) -> str:
    """What an effect means, where its words do not say so."""
    return {
        "arms": _arms(rules),
        "child": "A child goes to a city where you are married and that has none, and adds 1 to your presence there.",
        "trade": _trading(rules),
        "scoring_cards": "A scoring card pays once, at the end of a round in which you meet its condition.",
        "place_dearer": f"Each costs {counted(rules.placement_surcharge, 'good')} more than its field shows.",
        "blue_field": "A figure of yours waits on the blue field, and picks after everybody's first bonus action.",
        "found_city": "You add it to a country of your choice, and place there at the normal cost.",
        "upgrader": _upgrader(rules),
        "neutral_marriage": "It takes one of your singles, and nobody shares the dowry.",
    }.get(gift.effect, "")


def _actions(view: View) -> Tips:
    rules, goods = view.rules, things(view.rules)["good"]
    gold = f"Play a card that shows it, and pay its price in {goods['gold']}"
    discards = f"You keep at most {counted(rules.action_cards_kept, 'action card')}."
    order = "The order on the passing track is that of the bonus actions, and its first player starts the next round."
    texts = {
        "prince": f"Play a card, and pay the price of a free prince's field in {goods['black']}. {WEDDING}",
        "princess": f"Play a card, and pay the price of a free princess's field in {goods['white']}. {WEDDING}",
        "trade": f"Play a card, and put a figure on a ship. {_trading(rules)}",
        "personality": f"Play a card, and pay the price of an unused personality on a blue field in {goods['blue']}.",
        "gold_place": f"{gold}, to take a free field of the card's city at no further cost.",
        "gold_personality": f"{gold}, to use a personality on a gold field.",
        "double_trade": f"{gold}, to board ships twice. {_trading(rules)}",
        "front_pass": f"{gold}, to pass to the foremost free field without paying for that. {discards} {order}",
        "skip": f"Discard any action card, and draw {counted(rules.skip_goods, 'good')} from the bag.",
        "pass": f"You take no more turns in this round. {discards} {order}",
    }
    found = {("action", key): tip(view.vocabulary.label("action", key), "", text) for key, text in texts.items()}
    prices = [f"It costs {cost} {goods['pink']}." for cost in rules.pass_costs]
    for key, cost in zip(view.vocabulary.choices["pass_field"], [*prices, "It is free, and last."], strict=True):
        found["pass_field", key] = tip(view.vocabulary.label("pass_field", key), "", cost, order)
    return found


def _rewards(view: View) -> Tips:
    rules, found = view.rules, {}

    def gives(row: Reward, lead: str, *more: str) -> Tip:
        does = reward_in_words(rules, row)
        return tip(row.label, does, f"{lead}: {does}.", *dict.fromkeys(_meaning(rules, g) for g in row.gifts), *more)

    for row in rules.personalities:
        found["personality", row.id] = gives(row, "For one player in a round, at the price of its field")
    for row in rules.bonus_actions:
        who = "Several players may take it." if row.shared else "One player a round can take it."
        found["bonus_action", row.id] = gives(row, "At the round's end, in passing order", who)
    for row in rules.book_tiles:
        keys = [("book", row.id), ("book", f"use_{row.id}"), ("book", f"keep_{row.id}"), ("action", f"use_{row.id}")]
        found |= dict.fromkeys(keys, gives(row, "Use it when you draw it, or before the action of a later turn"))
    for row in rules.die_faces:
        keys = [(group, row.id) for group in ("die_face", "split_dice", "use_die")]
        found |= dict.fromkeys(keys, gives(row, f"Die {row.die} of a dowry gives"))
    return found


def _action_card(rules: DynastiesRules, card: ActionCard) -> Tip:
    gold = things(rules)["good"]["gold"]
    specials = [
        DOES[name].format(city and city_name(rules, city)) + f" for {price} {gold}" * bool(price)
        for name, city, price in card.specials
    ]
    uses = listed([*(DOES[name] for name in card.basics), *specials], "or")
    skip = f"Or discard it for {counted(rules.skip_goods, 'good')}."
    return tip(card.label, in_words(rules, card), f"Play it to {uses}.", skip)


def _cards(view: View) -> Tips:
    rules, found = view.rules, Tips()
    for card in rules.action_cards:
        found |= dict.fromkeys([("card", card.id), ("discard", card.id)], _action_card(rules, card))
    kept = f"You may carry {counted(rules.scoring_cards_kept, 'scoring card')} into the next round."
    for row in (*rules.green_cards, *rules.yellow_cards):
        does = terms_of(rules, row)
        tie = "A tie is enough." * (isinstance(row, YellowCard) and row.spelled_out().goal == "most")
        keys = [(group, row.id) for group in ("keep_card", "discard_scoring", "scoring_card")]
        keys += [("scoring_card", f"{way}_{row.id}") for way in ("play", "hold")]
        found |= dict.fromkeys(keys, tip(row.label, does, f"Play it once, at a round's end: {does}.", tie, kept))
    return found


def _cities(view: View) -> Tips:
    rules, goods = view.rules, things(view.rules)["good"]
    everywhere = ", but only if you have a crown city in every country" * rules.crowns_need_all
    symbols = {
        "crown": f"At the end, a figure in a crown city scores its country's crown points, once a country{everywhere}.",
        "book": f"Placing in a book city gives a secret book tile, while one of its {rules.tiles_per_city} is left.",
        "wreath": f"Placing in a wreath city gives {counted(rules.wreath_points, 'point')}.",
        "anchor": f"Placing in an anchor city gives {counted(rules.anchor_goods, 'good')} from the bag.",
    }
    found = {("symbol", key): tip(key.capitalize(), "", text) for key, text in symbols.items()}
    for city in rules.cities:
        costs = (
            f"a {side} {field_cost(city, side)} {goods[colour]} ({'large' if side == city.large else 'small'} field)"
            for side, colour in zip(SIDE_NAMES, COLOUR_NAMES, strict=False)
        )
        keys = [("city", city.id), *((d, f"{side}_{city.id}") for d in ("field", "found_city") for side in SIDE_NAMES)]
        found |= dict.fromkeys(keys, tip(city.label, "", symbols[city.symbol], f"Prices: {listed(costs)}.", WEDDING))
    return found


def _singles(rules: DynastiesRules) -> str:
    paid = [
        f"{points} after round {now}" for now, points in enumerate(rules.singles_points[: rules.rounds], 1) if points
    ]
    keep = f"{rules.single_keep_cost} {things(rules)['good']['pink']}"
    leave = f" After round {rules.singles_leave_round} it leaves, unless you pay {keep}."
    scores = f"A single, a figure that is not married, scores {listed(paid) or 'nothing'}."
    return scores + leave * (0 < rules.singles_leave_round <= rules.rounds)


def _table(view: View) -> Tips:
    rules, label, goods = view.rules, view.vocabulary.label, things(view.rules)["good"]
    joker = f"{rules.joker_price} {goods['pink']} can stand in for any one good."
    uses = ("princes", "princesses", "the special actions of cards", "personalities", "the passing track and singles")
    found = {
        ("good", key): tip(goods[key], "", f"It pays for {use}.", joker, "The most goods break a tie for the win.")
        for key, use in zip(COLOUR_NAMES, uses, strict=True)
    }
    for row, tile in zip(rules.country_tiles, view.packed.country_tiles, strict=False):
        found["country_tiles", row.id] = tip(
            "The country's points",
            "",
            f"At the end, the most presence here scores {counted(tile.first, 'point')}",
            f"and the second most {tile.second}; a tie for first leaves no second. Its crown points are {tile.crown}.",
            f"Each figure and child counts 1, and each coat of arms {rules.arms_presence}.",
            _singles(rules),
        )
    for key in COUNTRY_NAMES:
        found["arms", key] = tip(f"Coat of arms of {label('country', key)}", "", _arms(rules))
        found["upgrader", key] = tip(f"Upgrader of {label('country', key)}", "", _upgrader(rules))
    for key in view.vocabulary.choices["ship"]:
        found["ship", key] = tip(f"Ship {key.partition('_')[2]}", "", _trading(rules))
    for key in view.vocabulary.choices["single"]:
        found["single", key] = tip(label("single", key), "", _singles(rules))
    blue = "A figure here takes a second bonus action, after everybody's first."
    return found | {("rule", "blue_field"): tip("Blue field", "", blue)}
