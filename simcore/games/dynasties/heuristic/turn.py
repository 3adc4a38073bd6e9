"""Rating a turn: which action, with which card, or passing, and when to use a book tile."""

from math import inf

import numpy as np

from simcore.games.dynasties.heuristic.goals import holding_goals
from simcore.games.dynasties.heuristic.goods import best_field_in, spending
from simcore.games.dynasties.heuristic.memory import NEVER, Memory
from simcore.games.dynasties.heuristic.worth import effect_worth, personality_worth, side_worth, tile_worth, trade_worth
from simcore.games.dynasties.rules import terms
from simcore.games.dynasties.rules.legal import can_do, can_use_personality, cards_for, personality_fields
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import GOLD, PASS, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

OVERTAKING = 0.3  # the chance that a rival who passes later pays for a field ahead
FURTHER_TAKEN = 0.7  # each next best bonus action is that much less likely to be gone as well
UNAFFORDABLE = 0.5  # the share of its worth that a special keeps while its gold is lacking
PASSING_SOON = np.array([1.0, 0.3, 0.0])  # the chance that a rival passes next, by the cards in their hand
BASICS = (1 << terms.GOLD_PLACE) - 1
# Sets of effects, by whether a tile gains from being kept.
BETTER_LATER = 1 << terms.ARMS | 1 << terms.UPGRADER
NO_BETTER_LATER = 1 << terms.POINTS | 1 << terms.ACTION_CARDS


@compiled
def appraise_bonuses(state: State, rules: Rules, memory: Memory) -> None:
    """The bonus actions' worths, best first, for as long as they beat one that nobody can take away."""
    seat, sure, count = state.to_move, 0.0, 0
    for bonus in range(rules.bonus_count):
        reward = rules.bonus_actions[bonus]
        if not can_do(state, rules, seat, reward, state.players[seat].goods[PINK]):
            continue
        useless = reward.effect == terms.ACTION_CARDS and state.round_number == rules.rounds
        worth = 0.0 if useless else effect_worth(state, rules, memory, reward)
        if has(rules.shared_bonuses, bonus):
            sure = max(sure, worth)
            continue
        at = count
        while at > 0 and memory.bonus[at - 1] < worth:
            memory.bonus[at] = memory.bonus[at - 1]
            at -= 1
        memory.bonus[at] = worth
        count += 1
    for at in range(rules.bonus_count):
        memory.bonus[at] = max(0.0, memory.bonus[at] - sure) if at < count else 0.0


@compiled
def slot_worth(state: State, rules: Rules, memory: Memory, field: int) -> float:
    """Passing now onto a field, or into the queue, by the number of rivals who will then come later."""
    slot = field + lowest(~(state.pass_slots >> field))
    before = (1 << slot) - 1
    playing = rules.players - 1 - how_many(state.pass_slots)
    overtaking = OVERTAKING * playing * min(2, how_many(~state.pass_slots & before)) / 2
    ahead = how_many(state.pass_slots & before) + overtaking
    worth = memory.weights.pass_place * (rules.players - 1 - ahead)
    taken, reached = max(0.0, min(0.9, memory.weights.bonus_rivalry * ahead)), 1.0
    for at in range(rules.bonus_count):
        worth += memory.weights.bonus_choice * reached * (1.0 - taken) * memory.bonus[at]
        reached *= taken
        taken *= FURTHER_TAKEN
    if state.round_number < rules.rounds:
        worth += memory.weights.starting * memory.foresight * max(0.0, 1.0 - ahead)
    return worth


@compiled
def _hurry(state: State, rules: Rules, memory: Memory) -> float:
    """What passing now gains over passing a turn later, by when rivals with few cards will have passed."""
    soon = 0.0
    for other in range(rules.players):
        rival = state.players[other]
        soon += PASSING_SOON[min(how_many(rival.hand), 2)] * ((other != state.to_move) * (1 - rival.passed))
    return memory.weights.hurry * soon


@compiled
def _best_personality(state: State, rules: Rules, memory: Memory, gold: bool) -> float:
    best, fields = NEVER, personality_fields(state, rules, state.players[state.to_move], gold)
    while fields:
        if can_use_personality(state, rules, state.to_move, lowest(fields), memory.stock.goods[PINK]):
            best = max(best, personality_worth(state, rules, memory, lowest(fields)))
        fields &= fields - 1
    return best


@inlined
def card_cost(state: State, rules: Rules, memory: Memory, card: int, action: int) -> float:
    """The other uses that are given up with a card."""
    special, actions = 0.0, rules.specials[card].actions & ~(1 << action)
    while actions:
        special = max(special, memory.special[card, lowest(actions) - terms.GOLD_PLACE])
        actions &= actions - 1
    cost, basics = memory.weights.special_kept * special, rules.actions_on[card] & BASICS
    while basics:
        cost += memory.given_up[lowest(basics), int(lowest(basics) == action)]
        basics &= basics - 1
    others = how_many(state.players[state.to_move].hand) - 1
    return cost * min(others, 2) / 2


@inlined
def play_worth(state: State, rules: Rules, memory: Memory, card: int, action: int) -> float:
    special = terms.GOLD_PLACE <= action <= terms.FRONT_PASS
    gain = memory.special[card, action - terms.GOLD_PLACE] if special else memory.gain[action]
    if action == terms.GOLD_PLACE:
        last_field = (state.vacant[PRINCE] ^ state.vacant[PRINCESS]) & rules.specials[card].cities
        gain += memory.weights.gold_delay + memory.weights.gold_wedding * min(last_field, 1)
    return gain - card_cost(state, rules, memory, card, action)


@inlined
def _appraise_card(state: State, rules: Rules, memory: Memory, card: int) -> None:
    """Its specials, and then each way to play it."""
    specials = rules.specials[card]
    actions = specials.actions
    while actions:
        action = lowest(actions)
        actions &= actions - 1
        placing = action == terms.GOLD_PLACE
        worth = best_field_in(state, memory, specials.cities, 1.0) if placing else memory.gain[action]
        price = spending(rules, memory, GOLD, specials.gold[action])
        memory.special[card, action - terms.GOLD_PLACE] = worth - price if price < -NEVER else UNAFFORDABLE * worth
    actions = rules.actions_on[card]
    while actions:
        action = lowest(actions)
        actions &= actions - 1
        at = action if has(memory.usable[action], card) else PASS  # whose own worth is written later
        memory.best_play[at] = max(memory.best_play[at], play_worth(state, rules, memory, card, action))


@compiled
def appraise_actions(state: State, rules: Rules, memory: Memory) -> None:
    """The gain from each action in hand, before the cost of the card itself, and then with its best card."""
    player, weights, gain = state.players[state.to_move], memory.weights, memory.gain
    hand, cards = player.hand, rules.with_action
    trading = weights.trading + weights.early_trade * memory.cards_now
    for side in (PRINCE, PRINCESS):
        gain[side] = side_worth(rules, memory, side, 0) if hand & cards[side] else NEVER
    if hand & cards[terms.TRADE]:
        gain[terms.TRADE] = trading + trade_worth(state, rules, memory, 1)
    if hand & cards[terms.DOUBLE_TRADE]:
        gain[terms.DOUBLE_TRADE] = trading + trade_worth(state, rules, memory, 2)
    for action in (terms.PERSONALITY, terms.GOLD_PERSONALITY):
        if hand & cards[action]:
            gain[action] = weights.personality + _best_personality(state, rules, memory, action != terms.PERSONALITY)
    if hand & cards[terms.FRONT_PASS]:
        # With many cards in hand passing is far off, and the bonus actions are not worth a look.
        if how_many(hand) <= rules.action_cards_kept + 1:
            appraise_bonuses(state, rules, memory)
        else:
            for at in range(rules.bonus_count):
                memory.bonus[at] = 0.0
        won = slot_worth(state, rules, memory, 0) - slot_worth(state, rules, memory, rules.pass_fields)
        gain[terms.FRONT_PASS] = weights.front_pass + won
    gain[terms.SKIP] = weights.skipping + rules.skip_goods * memory.mean_good
    for basic in range(terms.GOLD_PLACE):
        alike = max(how_many(hand & cards[basic]), 1)
        memory.given_up[basic, 0] = weights.action_kept * max(weights.basic_action, gain[basic]) / (alike * alike)
        memory.given_up[basic, 1] = weights.action_kept * max(weights.basic_action, 0.0) / (alike * alike)
    for action in range(PASS):
        memory.usable[action], memory.best_play[action] = cards_for(state, rules, state.to_move, action), -inf
    while hand:
        _appraise_card(state, rules, memory, lowest(hand))
        hand &= hand - 1


@compiled
def tile_gain(state: State, rules: Rules, memory: Memory, tile: int, last_chance: bool) -> float:
    """Using a tile now, against keeping it."""
    pair, effects = rules.book_tiles[tile], rules.book_tiles[tile].effects
    if effects & ~BETTER_LATER == 0 and not last_chance:
        # The later it is used, the more is known of the race; but a scoring card in hand may not wait.
        counted = rules.counting[terms.COATS_OF_ARMS] | rules.counting[terms.UPGRADERS] | rules.counting[terms.PRESENCE]
        if state.players[state.to_move].scoring_cards & counted == 0:
            return -1.0
    worth = tile_worth(state, rules, memory, pair) - holding_goals(state, rules, memory, terms.HELD_TILES, -1)
    if last_chance or effects & ~(BETTER_LATER | NO_BETTER_LATER) == 0:
        return worth
    patience = memory.weights.tile_patience * memory.foresight * memory.turns / (memory.turns + 2.0)
    return worth - patience * (0.5 if has(effects, terms.TRADES) else 1.0)


@compiled
def _rate_tiles(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    """A tile is used before the best action."""
    best, chosen = NEVER, terms.SKIP
    for i in range(count):
        if moves[i] <= PASS and values[i] > best:
            best, chosen = values[i], moves[i]
    last_chance = chosen in (PASS, terms.FRONT_PASS) and state.round_number == rules.rounds
    for i in range(count):
        if moves[i] > PASS:
            values[i] = best + tile_gain(state, rules, memory, moves[i] - terms.FIRST_TILE, last_chance)


@compiled
def rate_actions(state: State, rules: Rules, memory: Memory, moves: Ints, count: int, values: Floats) -> None:
    """Each value is against keeping the whole hand: passing loses the cards that cannot be carried over."""
    appraise_actions(state, rules, memory)
    cards, each = how_many(state.players[state.to_move].hand), abs(memory.weights.action_card)
    carried_over = cards <= rules.action_cards_kept and state.round_number < rules.rounds
    spent = memory.weights.carried_card * memory.foresight if carried_over else 0.0
    if cards <= rules.action_cards_kept:
        spent += holding_goals(state, rules, memory, terms.HELD_CARDS, -1)
    worth, hurry = memory.best_play, _hurry(state, rules, memory)
    for action in range(PASS):
        worth[action] = max(NEVER, worth[action] - spent)
    kept = rules.action_cards_kept if state.round_number < rules.rounds else 0
    worth[PASS] = hurry - each * max(cards - kept, 0)
    worth[terms.FRONT_PASS] += hurry - each * max(cards - 1 - kept, 0)
    for i in range(count):
        values[i] = worth[min(moves[i], PASS)]
    if state.players[state.to_move].books:
        _rate_tiles(state, rules, memory, moves, count, values)
