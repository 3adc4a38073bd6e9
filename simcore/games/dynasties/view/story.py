"""A turn as a player would tell it: what was done, at what price, and what came of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.cities import ALL_DICE
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import COLOUR_NAMES, COUNTRY_NAMES, PINK, SIDE_NAMES
from simcore.games.dynasties.view.goals import terms_of
from simcore.games.dynasties.view.names import reward_in_words, row_of
from simcore.games.dynasties.view.prompts import field_cost, goods_in_words
from simcore.games.views import Award, Step, View, listed
from simcore.plots.scene import members
from simcore.text import counted

SOURCES = {"wreaths": "Wreath cities", "books": "Book tiles", "majority": "Country majorities"}
# What a die asks next, if its effect can be had at all.
ASKS = {"child": tasks.BEAR_CHILD, "arms": tasks.TAKE_ARMS, "trade": tasks.SHIP, "scoring_cards": tasks.KEEP_CARD}


@dataclass
class Deed:
    """It may take several decisions: the action, the card, the place and the jokers."""

    words: str
    card: bool = False
    goods: Any = field(default_factory=lambda: np.zeros(terms.COLOURS, int))

    def told(self, view: View) -> str:
        price = listed(["an action card" * self.card, goods_in_words(view.rules, self.goods)])
        return f"{self.words}, paying {price}" if price else self.words


def points(state: State, seat: int) -> dict[str, int]:
    return dict(zip(terms.SOURCE_NAMES, map(int, state.players[seat].points), strict=True))


def phrases(view: View, steps: Sequence[Step], openly: bool) -> list[str]:
    deeds: list[Deed] = []
    for at, step in enumerate(steps):
        earlier = steps[at - 1] if at else None
        if not (deeds and _continues(view, step, earlier)):
            deeds.append(Deed(""))
            first = at
        deed = deeds[-1]
        deed.words = _words(view, steps[first : at + 1], openly) or deed.words
        deed.card |= step.decision == "card" and int(_task(step).target) != terms.SKIP
        deed.goods += _paid(view, step)
        placing = next((each for each in steps[first : at + 1] if each.decision in ("field", "found_country")), None)
        deeds += map(Deed, _results(view, step, placing, openly))
    return [deed.told(view) for deed in deeds]


def _task(step: Step) -> Any:
    return step.before.tasks[step.before.depth - 1]


def _continues(view: View, step: Step, earlier: Step | None) -> bool:
    """Whether it only settles more of the same deed."""
    if not earlier or (earlier.decision == "action" and f"action.{earlier.choice}" in view.rules.names):
        return False
    if step.decision in ("card", "payment", "pass_field", "found_country"):
        return True
    if step.decision in ("take_good", "tax", "discard"):
        return step.decision == earlier.decision and _task(step).target == _task(earlier).target
    if step.decision in ("field", "ship", "personality"):  # after the card, and the gold for it
        gold = earlier.decision == "payment" and _task(earlier).target == terms.GOLD
        return gold or earlier.decision in ("card", "place_again")
    return False


def _row(view: View, step: Step) -> Any:
    """The component that was chosen."""
    decision, key = step.decision, step.choice
    if decision in ("action", "field", "found_city", "single", "book", "scoring_card"):
        key = key.partition("_")[2]
    return row_of(view.rules, "book" if decision == "action" else decision, key)


def _city(view: View, step: Step) -> tuple[int, int]:
    """And the side, of a placement."""
    if step.decision == "found_country":
        return _task(step).target, _task(step).detail
    return view.rules.cities.index(_row(view, step)), SIDE_NAMES.index(step.choice.partition("_")[0])


def _price(view: View, step: Step) -> tuple[int, int]:
    """Its colour and amount."""
    rules, task, (way, _, key) = view.rules, _task(step), step.choice.partition("_")
    if step.decision == "payment":
        return task.target, task.amount
    if step.decision == "card":
        return terms.GOLD, view.packed.specials[rules.action_cards.index(_row(view, step))].gold[task.target]
    if step.decision == "found_country" or (step.decision == "field" and task.amount != terms.FREE):
        city, side = _city(view, step)
        return side, field_cost(rules.cities[city], SIDE_NAMES[side]) + task.amount
    if step.decision == "personality":
        at = list(step.before.personality_on).index(rules.personalities.index(_row(view, step)))
        return terms.BLUE, view.packed.personality_costs[at]
    if step.decision == "pass_field" and key:
        return PINK, rules.pass_costs[int(key) - 1]
    return PINK, rules.single_keep_cost * ((step.decision, way) == ("single", "keep"))


def _paid(view: View, step: Step) -> Any:
    """By colour. Nothing is paid while the jokers are still to be chosen."""
    paid, (colour, price) = np.zeros(terms.COLOURS, int), _price(view, step)
    if step.decision == "payment":
        jokers = int(step.choice.removeprefix("jokers_"))
    elif step.after.decision == tasks.PAYMENT:
        return paid
    else:
        jokers = max(0, price - step.before.players[step.seat].goods[colour])
    paid[colour] += price - jokers
    paid[PINK] += jokers * view.rules.joker_price
    return paid


def _shares(step: Step) -> tuple[Any, Any]:
    """The goods that the chooser takes, and those left to the splitter."""
    apart = tasks.GROUPS[_task(step).amount]
    rest = step.before.ships[_task(step).target].goods - apart
    return (apart, rest) if step.choice == "smaller_group" else (rest, apart)


def _drawn(view: View, step: Step, seat: int) -> str:
    """The goods that a seat has got, besides those that the move itself hands over."""
    goods, task = step.after.players[seat].goods - step.before.players[seat].goods, _task(step)
    if seat == step.seat:
        goods += _paid(view, step)
    if step.decision == "choose_goods" and seat in (step.seat, task.detail):
        goods -= _shares(step)[seat != step.seat]
    if step.decision in ("take_good", "tax"):
        goods[COLOUR_NAMES.index(step.choice)] -= (seat == step.seat) - (
            step.decision == "tax" and seat == int(task.target)
        )
    return f"draws {goods_in_words(view.rules, goods)} from the bag" if goods.any() else ""


def _face(view: View, row: Any) -> str:
    words = re.sub(r"draw (\d+) (scoring cards?) and keep 1", r"1 of \1 \2", reward_in_words(view.rules, row))
    return f"[{words.replace(' from the bag', '')}]"


def _dice(view: View, state: Any, dice: int) -> str:
    return " ".join(_face(view, view.rules.die_faces[state.faces[die]]) for die in members(dice))


def _words(view: View, steps: Sequence[Step], openly: bool) -> str:
    """Of a deed, as far as its last step."""
    step, rules = steps[-1], view.rules
    decision, choice, task, row = step.decision, step.choice, _task(step), _row(view, step)
    way, label, plain = choice.partition("_")[0], view.vocabulary.label, view.told(decision, choice, openly)
    if decision == "payment" or plain != view.told(decision, choice, True):
        return plain * (decision != "payment")
    if f"{decision}.{choice}" in rules.names:
        return plain
    if decision == "pass_field" or (decision == "card" and task.target == terms.FRONT_PASS):
        slot = step.after.players[step.seat].pass_slot
        return f"passes to field {slot + 1}" if slot < len(rules.pass_costs) else "passes and joins the queue"
    if decision == "card":  # until more is known, the words of the action stand
        return "discards an action card" if task.target == terms.SKIP else plain * (len(steps) == 1)
    if decision == "discard":
        return f"discards {counted(len(steps), 'action card')}"
    if decision in ("field", "found_country"):
        city, side = _city(view, step)
        where = f"founds {rules.cities[city].label} in {label('country', choice)} with a {SIDE_NAMES[side]}"
        return plain if decision == "field" else where
    if decision in ("take_good", "tax"):
        goods = goods_in_words(rules, [sum(each.choice == colour for each in steps) for colour in COLOUR_NAMES])
        return f"takes {goods} from {'seat' if decision == 'tax' else 'ship'} {task.target + 1}"
    if decision in ("ship", "split_goods", "choose_goods"):
        return _trade(view, step)
    if decision in ("split_dice", "choose_dice", "use_die"):
        return _dowry(view, step)
    if decision == "personality":
        return f"uses the personality “{row.label}” ({reward_in_words(rules, row)})"
    if decision == "bonus_action":
        return f"takes the bonus action “{row.label}” ({reward_in_words(rules, row)})"
    if decision in ("book", "action") and row:
        return f"{way}s {'the' if decision == 'book' else 'a'} book tile ({reward_in_words(rules, row)})"
    if (decision, way) == ("scoring_card", "play"):
        gained = points(step.after, step.seat)["cards"] - points(step.before, step.seat)["cards"]
        return (
            f"scores {counted(gained, 'point')} with “{row.label}” ({terms_of(rules, row, step.before.round_number)})"
        )
    if decision in ("keep_card", "discard_scoring", "scoring_card"):
        verb = {"keep_card": "keeps", "discard_scoring": "gives up", "scoring_card": "holds back"}[decision]
        return f"{verb} the scoring card “{row.label}” ({terms_of(rules, row)})"
    if decision in ("arms", "upgrader"):
        return f"takes {'a coat of arms' if decision == 'arms' else 'the upgrader'} of {label('country', choice)}"
    return f"keeps the single in {row.label}" if (decision, way) == ("single", "keep") else plain


def _trade(view: View, step: Step) -> str:
    if step.decision == "ship":
        number = int(step.choice.partition("_")[2])
        waiting = step.before.ships[number - 1].waiting
        if waiting == terms.NOBODY:
            return f"boards ship {number} to wait for a trade"
        return f"joins {'their own figure' if waiting == step.seat else f'seat {waiting + 1}'} on ship {number}"
    if step.decision == "choose_goods":
        taken, left = (goods_in_words(view.rules, share) for share in _shares(step))
        return f"takes {taken}, and leaves {left} to seat {_task(step).detail + 1}"
    apart = np.array([step.choice.split("+").count(colour) for colour in COLOUR_NAMES])
    rest = step.before.ships[_task(step).target].goods - apart
    return f"splits its goods into {goods_in_words(view.rules, apart)} and {goods_in_words(view.rules, rest)}"


def _dowry(view: View, step: Step) -> str:
    state, task = step.before, _task(step)
    if step.decision == "split_dice":
        apart = 1 << list(state.faces).index(view.rules.die_faces.index(_row(view, step)))
        one, two = (_dice(view, state, dice) for dice in (apart, ALL_DICE ^ apart))
        return f"rolls the dowry, and splits it into {one} and {two}"
    if step.decision == "choose_dice":
        taken = 1 << task.target if step.choice == "one_die" else ALL_DICE ^ 1 << task.target
        left = _dice(view, state, ALL_DICE ^ taken)
        return f"takes {_dice(view, state, taken)}, and leaves {left} to seat {task.detail + 1}"
    rolled = f"rolls {_dice(view, state, ALL_DICE)}" * int(task.target == ALL_DICE)
    return "; ".join(filter(None, [rolled, _die_used(view, step)]))


def _die_used(view: View, step: Step) -> str:
    """Nothing, where what follows says it."""
    row, was, now = _row(view, step), step.before.players[step.seat], step.after.players[step.seat]
    face = _face(view, row)
    if len(row.gifts) > 1:
        return f"uses {face}"
    if row.effect == "points":
        return f"gains {counted(row.amount, 'point')}"
    if row.effect == "action_cards" and (drawn := min(row.amount, len(members(now.hand & ~was.hand)))):
        return f"draws {counted(drawn, 'action card')}"
    asked = (step.after.to_move, step.after.decision) == (step.seat, ASKS.get(row.effect))
    return "" if asked or (row.effect == "goods" and _drawn(view, step, step.seat)) else f"gets nothing from {face}"


def _results(view: View, step: Step, placing: Step | None, openly: bool) -> Iterator[str]:
    """What the words of the deed do not say. A placement's reward comes once it is paid for."""
    was, now = step.before.players[step.seat], step.after.players[step.seat]
    if wreath := now.points[terms.FROM_WREATHS] - was.points[terms.FROM_WREATHS]:
        yield f"gains {counted(wreath, 'point')} for the wreath"
    for tile in members(now.books & ~was.books):
        asked = int(step.after.decision) == tasks.USE_BOOK  # the answer names it
        yield "draws a book tile" + f" ({reward_in_words(view.rules, view.rules.book_tiles[tile])})" * (
            openly and not asked
        )
    if drawn := _drawn(view, step, step.seat):
        yield drawn
    if placing and step.after.decision != tasks.PAYMENT:
        city, side = _city(view, placing)
        if (partner := placing.before.occupant[city, 1 - side]) >= 0:
            yield f"marries the {SIDE_NAMES[1 - side]} of seat {partner + 1}"


def aftermath(view: View, step: Step) -> list[Award]:
    """The points for singles, and what is left of a reward that a rival's decision had interrupted."""
    final = final_scoring(view, step.after) if step.ends_round and not step.before.rounds_left else []
    awards = []
    for seat in range(view.packed.players):
        was, now = step.before.players[seat], step.after.players[seat]
        if was.tobytes() == now.tobytes():
            continue
        singles = int(now.points[terms.FROM_SINGLES] - was.points[terms.FROM_SINGLES])
        late = int(now.score - was.score) - singles - sum(award.points for award in final if award.seat == seat)
        if seat != step.seat and (
            words := listed([f"gains {counted(late, 'point')}" * bool(late), _drawn(view, step, seat)])
        ):
            awards.append(Award(seat, words, late))
        if singles:
            count = singles // view.packed.singles_points[step.before.round_number]
            awards.append(Award(seat, f"gains {counted(singles, 'point')} for {counted(count, 'single')}", singles))
    return awards


def final_scoring(view: View, state: Any) -> list[Award]:
    players, awards = state.players[: view.packed.players], []
    upgraded = {(g.seat, g.thing): g.points for g in state.gains[: state.gain_count] if g.kind == terms.UPGRADER_ITEM}
    for seat, player in enumerate(players):
        own = []
        for country, key in enumerate(COUNTRY_NAMES):
            name = view.vocabulary.label("country", key)
            place = "second" if max(players["presence"][:, country]) > player.presence[country] else "first"
            own.append((f"{place} place in {name}", player.majority[country], "majority"))
            own.append((f"the upgrader of {name}", upgraded.get((seat, country), 0), "upgraders"))
        own.append(("crown cities", player.points[terms.FROM_CROWNS], "crowns"))
        own.append(("the seat's handicap", view.packed.seat_handicap[seat], "handicap"))
        awards += [Award(seat, words, int(gain), source) for words, gain, source in own if gain]
    return awards
