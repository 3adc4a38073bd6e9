"""Rating a turn: which action, with which card, or passing, and when to use a book tile."""

from simcore.games.dynasties import terms
from simcore.games.dynasties.bot.goods import spending
from simcore.games.dynasties.bot.mind import NEVER, Mind
from simcore.games.dynasties.bot.worth import effect_worth, personality_worth, side_worth, trade_worth
from simcore.games.dynasties.legal import can_do, cards_for, personalities_for
from simcore.games.dynasties.rulebook import Rules
from simcore.games.dynasties.state import State
from simcore.games.dynasties.terms import GOLD, PASS, PINK, PRINCE, PRINCESS
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled
from simcore.kernel.records import Floats, Ints

OVERTAKING = 0.3  # the chance that a rival who passes later pays for a field ahead
FURTHER_TAKEN = 0.7  # each next best bonus action is that much less likely to be gone as well
UNAFFORDABLE = 0.5  # the share of its worth that a special keeps while its gold is lacking


@compiled
def appraise_bonuses(state: State, rules: Rules, mind: Mind) -> None:
    """The bonus actions' worths, best first, for as long as they beat one that nobody can take away."""
    seat, sure, count = state.to_move, 0.0, 0
    for bonus in range(rules.bonus_count):
        reward = rules.bonus_actions[bonus]
        if not can_do(state, rules, seat, reward, state.players[seat].goods[PINK]):
            continue
        useless = reward.effect == terms.ACTION_CARDS and state.round_number == rules.rounds
        worth = 0.0 if useless else effect_worth(state, rules, mind, reward)
        if has(rules.shared_bonuses, bonus):
            sure = max(sure, worth)
            continue
        at = count
        while at > 0 and mind.bonus[at - 1] < worth:
            mind.bonus[at] = mind.bonus[at - 1]
            at -= 1
        mind.bonus[at] = worth
        count += 1
    for at in range(rules.bonus_count):
        mind.bonus[at] = max(0.0, mind.bonus[at] - sure) if at < count else 0.0


@compiled
def slot_worth(state: State, rules: Rules, mind: Mind, field: int) -> float:
    """Passing now onto a field, or into the queue, by the number of rivals who will then come later."""
    slot = field + lowest(~(state.pass_slots >> field))
    before = (1 << slot) - 1
    playing = rules.players - 1 - how_many(state.pass_slots)
    overtaking = OVERTAKING * playing * min(2, how_many(~state.pass_slots & before)) / 2
    ahead = how_many(state.pass_slots & before) + overtaking
    worth = mind.weights.pass_place * (rules.players - 1 - ahead)
    taken, reached = max(0.0, min(0.9, mind.weights.bonus_rivalry * ahead)), 1.0
    for at in range(rules.bonus_count):
        worth += mind.weights.bonus_choice * reached * (1.0 - taken) * mind.bonus[at]
        reached *= taken
        taken *= FURTHER_TAKEN
    if state.round_number < rules.rounds:
        worth += mind.weights.starting * mind.foresight * max(0.0, 1.0 - ahead)
    return worth


@compiled
def _hurry(state: State, rules: Rules, mind: Mind) -> float:
    """What passing now gains over passing a turn later, by when rivals with few cards will have passed."""
    soon = 0.0
    for other in range(rules.players):
        rival = state.players[other]
        if other != state.to_move and not rival.passed and how_many(rival.hand) <= 1:
            soon += 0.3 if rival.hand else 1.0
    return mind.weights.hurry * soon


@compiled
def _best_personality(state: State, rules: Rules, mind: Mind, gold: bool) -> float:
    best = NEVER
    offered = personalities_for(state, rules, state.to_move, gold, mind.stock.goods[PINK], False)
    while offered:
        best = max(best, personality_worth(state, rules, mind, lowest(offered)))
        offered &= offered - 1
    return best


@compiled
def appraise_actions(state: State, rules: Rules, mind: Mind) -> None:
    """The gain from each action in hand and from each card's special, before the cost of the card itself."""
    player, weights, gain = state.players[state.to_move], mind.weights, mind.gain
    hand, cards = player.hand, rules.with_action
    trading = weights.trading + weights.early_trade * mind.cards_now
    for side in (PRINCE, PRINCESS):
        gain[side] = side_worth(rules, mind, side, 0) if hand & cards[side] else NEVER
    if hand & cards[terms.TRADE]:
        gain[terms.TRADE] = trading + trade_worth(state, rules, mind, 1)
    if hand & cards[terms.DOUBLE_TRADE]:
        gain[terms.DOUBLE_TRADE] = trading + trade_worth(state, rules, mind, 2)
    for action in (terms.PERSONALITY, terms.GOLD_PERSONALITY):
        if hand & cards[action]:
            gain[action] = weights.personality + _best_personality(state, rules, mind, action != terms.PERSONALITY)
    if hand & cards[terms.FRONT_PASS]:
        # With many cards in hand passing is far off, and the bonus actions are not worth a look.
        if how_many(hand) <= rules.action_cards_kept + 1:
            appraise_bonuses(state, rules, mind)
        else:
            for at in range(rules.bonus_count):
                mind.bonus[at] = 0.0
        won = slot_worth(state, rules, mind, 0) - slot_worth(state, rules, mind, rules.pass_fields)
        gain[terms.FRONT_PASS] = weights.front_pass + won
    gain[terms.SKIP] = weights.skipping + rules.skip_goods * mind.mean_good
    while hand:
        card = lowest(hand)
        hand &= hand - 1
        special, worth = rules.specials[card], 0.0
        if special.action == terms.GOLD_PLACE:
            for side in (PRINCE, PRINCESS):
                if has(state.vacant[side] & ~player.cities, special.city):
                    worth = max(worth, mind.field[special.city, side])
        elif special.action != terms.SKIP:
            worth = gain[special.action]
        price = spending(rules, mind, GOLD, special.gold)
        mind.special[card] = worth - price if price < -NEVER else UNAFFORDABLE * worth


@compiled
def card_cost(state: State, rules: Rules, mind: Mind, card: int, action: int) -> float:
    """The other uses that are given up with a card."""
    hand, weights = state.players[state.to_move].hand, mind.weights
    cost = 0.0 if rules.specials[card].action == action else weights.special_kept * max(0.0, mind.special[card])
    for basic in range(terms.GOLD_PLACE):
        if has(rules.with_action[basic], card):
            alike = how_many(hand & rules.with_action[basic])
            worth = max(weights.basic_action, 0.0 if basic == action else mind.gain[basic])
            cost += weights.action_kept * worth / (alike * alike)
    others = how_many(hand) - 1
    return cost * min(others, 2) / 2


@compiled
def play_worth(state: State, rules: Rules, mind: Mind, card: int, action: int) -> float:
    gain = mind.special[card] if terms.GOLD_PLACE <= action <= terms.FRONT_PASS else mind.gain[action]
    if action == terms.GOLD_PLACE:
        last_field = has(state.vacant[PRINCE] ^ state.vacant[PRINCESS], rules.specials[card].city)
        gain += mind.weights.gold_delay + (mind.weights.gold_wedding if last_field else 0.0)
    return gain - card_cost(state, rules, mind, card, action)


@compiled
def tile_gain(state: State, rules: Rules, mind: Mind, tile: int, last_chance: bool) -> float:
    """Using a tile now, against keeping it."""
    reward = rules.book_tiles[tile]
    worth = effect_worth(state, rules, mind, reward)
    if last_chance:
        return worth
    if reward.effect in (terms.ARMS, terms.UPGRADER):
        return -1.0  # the later it is used, the more is known of the race
    if reward.effect in (terms.POINTS, terms.ACTION_CARDS):
        return worth
    patience = mind.weights.tile_patience * mind.foresight * mind.turns / (mind.turns + 2.0)
    return worth - patience * (0.5 if reward.effect == terms.TRADES else 1.0)


@compiled
def rate_actions(state: State, rules: Rules, mind: Mind, moves: Ints, count: int, values: Floats) -> None:
    """Each value is against keeping the whole hand: passing loses the cards that cannot be carried over."""
    appraise_actions(state, rules, mind)
    cards, each = how_many(state.players[state.to_move].hand), abs(mind.weights.action_card)
    carried_over = cards <= rules.action_cards_kept and state.round_number < rules.rounds
    spent = mind.weights.carried_card * mind.foresight if carried_over else 0.0
    best, ending = NEVER, False
    for i in range(count):
        action = moves[i]
        if action > PASS:
            continue
        values[i] = NEVER if action < PASS else 0.0
        usable = cards_for(state, rules, state.to_move, action) if action < PASS else 0
        while usable:
            values[i] = max(values[i], play_worth(state, rules, mind, lowest(usable), action) - spent)
            usable &= usable - 1
        if action in (PASS, terms.FRONT_PASS):
            left = cards if action == PASS else cards - 1
            kept = min(left, rules.action_cards_kept) if state.round_number < rules.rounds else 0
            values[i] += _hurry(state, rules, mind) - each * (left - kept)
        if values[i] > best:
            best, ending = values[i], action in (PASS, terms.FRONT_PASS)
    for i in range(count):
        if moves[i] > PASS:
            last_chance = ending and state.round_number == rules.rounds
            values[i] = best + tile_gain(state, rules, mind, moves[i] - terms.FIRST_TILE, last_chance)
