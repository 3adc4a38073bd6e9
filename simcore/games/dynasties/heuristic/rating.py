"""The worth of each move, in points. Moves are valued by what they change; no state is copied."""

from simcore.bots.protocol import PackedProfile
from simcore.games.dynasties.heuristic.appraisal import COUNTRIES_SEEN, FIELDS_SEEN, GLANCE, appraise
from simcore.games.dynasties.heuristic.goals import piece_goals, prospect, weakest_keeper
from simcore.games.dynasties.heuristic.goods import losing, price_goods, price_jokers, spending, take_stock
from simcore.games.dynasties.heuristic.memory import Memory
from simcore.games.dynasties.heuristic.plans import choose_plan
from simcore.games.dynasties.heuristic.race import presence_worth
from simcore.games.dynasties.heuristic.splits import effects_rolled, rate_dice_split, rate_goods_split
from simcore.games.dynasties.heuristic.turn import (
    appraise_actions,
    appraise_bonuses,
    card_cost,
    play_worth,
    rate_actions,
    slot_worth,
    tile_gain,
)
from simcore.games.dynasties.heuristic.worth import (
    best_founding,
    effect_worth,
    face_worth,
    founding_worth,
    neutral_worth,
    personality_worth,
    ship_worth,
    side_worth,
    upgrader_worth,
)
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.decisions import field_of
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.scoring import card_points
from simcore.games.dynasties.rules.state import State, Task
from simcore.games.dynasties.rules.tasks import YES
from simcore.games.dynasties.rules.terms import CHOOSER, CROWN, FREE, PINK, PRINCE, PRINCESS, SPLITTER
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

# The decisions that need less than a full appraisal.
GLANCED = sum(1 << kind for kind in (tasks.PAYMENT, tasks.KEEP_CARD, tasks.SCORING_CARD, tasks.DISCARD_SCORING))
ABOUT_COUNTRIES = sum(1 << kind for kind in (tasks.TAKE_ARMS, tasks.BEAR_CHILD, tasks.TAKE_UPGRADER))
ABOUT_DICE = sum(1 << kind for kind in (tasks.SPLIT_DICE, tasks.CHOOSE_DICE, tasks.USE_DIE))
# Likewise the effects of dice and tiles.
PLAIN_EFFECTS = sum(1 << effect for effect in (terms.NOTHING, terms.POINTS, terms.ACTION_CARDS, terms.SCORING_CARDS))
COUNTRY_EFFECTS = sum(1 << effect for effect in (terms.ARMS, terms.CHILD, terms.UPGRADER))
# The decisions in which nothing is paid.
UNPAID = ABOUT_DICE | sum(
    1 << kind for kind in (tasks.SHIP, tasks.SPLIT_GOODS, tasks.CHOOSE_GOODS, tasks.TAKE_GOOD, tasks.TAKE_TAX)
)
SEARCHED_EARLIER = sum(
    1 << kind for kind in (tasks.ACTION, tasks.TAKE_PERSONALITY, tasks.PASS_FIELD, tasks.BONUS_ACTION)
)
# When all dice are used only their order is open: blind draws come first, so that the choices can allow for them.
DIE_URGENCY = (0, 0, 2, 2, 3, 0, 1, 0)  # by effect
DIE_ORDER = 0.1


@compiled
def _single_worth(state: State, rules: Rules, memory: Memory, city: int) -> float:
    """Keeping a single on the board, after paying for it."""
    seat, player, country, rule = state.to_move, state.players[state.to_move], state.country[city], rules.cities[city]
    worth = presence_worth(state, rules, memory, seat, country, player.presence[country] - 1)[0]
    if player.cities & rules.with_symbol[CROWN] & state.in_country[country] == 1 << city:
        worth += memory.far * rules.country_tiles[state.country_tile[country]].crown
    cards = player.scoring_cards
    while cards:
        card = rules.scoring_cards[lowest(cards)]
        cards &= cards - 1
        worth += prospect(state, rules, memory, card, player.cities, True)
        worth -= prospect(state, rules, memory, card, player.cities ^ (1 << city), True)
    side = PRINCE if state.occupant[city, PRINCE] == seat else PRINCESS
    wedding = memory.marrying[CHOOSER if side == rule.large_side else SPLITTER]
    worth += memory.weights.late_suitor * memory.far * wedding / max(1, rule.cost[1 - side])
    return worth - losing(rules, memory, PINK, rules.single_keep_cost)


@compiled
def _holding_worth(state: State, rules: Rules, memory: Memory, held_back: int, card: int) -> float:
    """Carrying a fulfilled card into the next round, where it may push out another."""
    player, keepers = state.players[state.to_move], 0
    others = player.scoring_cards ^ (1 << card)
    while others:
        other = lowest(others)
        others &= others - 1
        if has(held_back, other) or card_points(state, rules, state.to_move, rules.scoring_cards[other]) == 0:
            keepers |= 1 << other
    later = prospect(state, rules, memory, rules.scoring_cards[card], player.cities, False)
    return later - weakest_keeper(state, rules, memory, keepers) + memory.weights.holding


@compiled
def _rate_plain(state: State, rules: Rules, memory: Memory, task: Task, move: int) -> float:
    kind, cities = task.kind, state.players[task.seat].cities
    if kind == tasks.CARD:
        return play_worth(state, rules, memory, move, task.target)
    if kind == tasks.DISCARD:
        return -card_cost(state, rules, memory, move, terms.SKIP)
    if kind == tasks.PAYMENT:
        return -(losing(rules, memory, task.target, task.amount - move) + memory.joker_loss[move])
    if kind in (tasks.TAKE_GOOD, tasks.TAKE_TAX):
        return memory.stock.next_good[move]
    if kind == tasks.PLACE_AGAIN:
        best = max(side_worth(rules, memory, PRINCE, task.detail), side_worth(rules, memory, PRINCESS, task.detail))
        return best if move == YES else 0.0
    if kind == tasks.USE_DIE:
        return face_worth(state, rules, memory, task.seat, rules.die_faces[move], memory.presence)
    if kind == tasks.TAKE_ARMS:
        goals = piece_goals(state, rules, memory, terms.COATS_OF_ARMS, 1 << move, 1)
        return memory.presence[move] * rules.arms_presence + goals
    if kind == tasks.BEAR_CHILD:
        country = state.country[move]
        return memory.presence[country] + piece_goals(state, rules, memory, terms.CHILDREN, 1 << country, 1)
    if kind == tasks.KEEP_CARD:
        return prospect(state, rules, memory, rules.scoring_cards[move], cities, True)
    if kind == tasks.DISCARD_SCORING:
        return -prospect(state, rules, memory, rules.scoring_cards[move], cities, False)
    if kind == tasks.TAKE_PERSONALITY:
        return personality_worth(state, rules, memory, field_of(state, move))
    if kind == tasks.PASS_FIELD:
        price = rules.pass_costs[move] if move < rules.pass_fields else 0
        return slot_worth(state, rules, memory, move) - losing(rules, memory, PINK, price)
    if kind == tasks.BONUS_ACTION:
        return effect_worth(state, rules, memory, rules.bonus_actions[move])
    if kind == tasks.FOUND_COUNTRY:
        return founding_worth(state, rules, memory, task.target, task.detail, move)
    if kind == tasks.TAKE_UPGRADER:
        return upgrader_worth(state, rules, memory, move)
    return neutral_worth(state, rules, memory, move)


@compiled
def _rate_paired(state: State, rules: Rules, memory: Memory, task: Task, thing: int, way: int) -> float:
    kind = task.kind
    if kind == tasks.FIELD:
        price = 0 if task.amount == FREE else rules.cities[thing].cost[way] + task.amount
        return memory.field[thing, way] - spending(rules, memory, way, price)
    if kind == tasks.SHIP:
        return ship_worth(state, rules, memory, thing)
    if kind == tasks.FOUND_FIELD:
        return best_founding(state, rules, memory, thing, way)
    if kind == tasks.SCORING_CARD:
        if way == YES:
            return float(card_points(state, rules, task.seat, rules.scoring_cards[thing]))
        return _holding_worth(state, rules, memory, task.target, thing)
    if way != YES:
        return 0.0
    if kind == tasks.SINGLE:
        return _single_worth(state, rules, memory, thing)
    last_chance = state.round_number == rules.rounds and state.players[task.seat].passed == 1
    return tile_gain(state, rules, memory, thing, last_chance)


@inlined
def _order_dice(state: State, rules: Rules, moves: Ints, count: int, values: Floats) -> bool:
    """The order of dice that are all used."""
    if state.decision != tasks.USE_DIE or state.tasks[state.depth - 1].amount != count:
        return False
    for i in range(count):
        face = rules.die_faces[moves[i]]
        values[i] = DIE_ORDER * max(DIE_URGENCY[face.first.effect], DIE_URGENCY[face.second.effect])
    return True


@inlined
def _depth_for(state: State, rules: Rules, task: Task) -> int:
    if has(ABOUT_DICE, task.kind):
        effects = effects_rolled(state, rules) & ~PLAIN_EFFECTS
    elif task.kind == tasks.USE_BOOK:
        effects = rules.book_tiles[task.target].effects & ~PLAIN_EFFECTS
    else:
        return GLANCE if has(GLANCED, task.kind) else COUNTRIES_SEEN if has(ABOUT_COUNTRIES, task.kind) else FIELDS_SEEN
    return FIELDS_SEEN if effects & ~COUNTRY_EFFECTS else COUNTRIES_SEEN if effects else GLANCE


@compiled
def rate_moves(
    state: State, rules: Rules, profile: PackedProfile, memory: Memory, moves: Ints, count: int, values: Floats
) -> None:
    task = state.tasks[state.depth - 1]
    if memory.planned_round != state.round_number:
        choose_plan(state, rules, profile, memory)
    if _order_dice(state, rules, moves, count, values):
        return
    # An action's card is chosen in the very position in which the action was rated.
    if (
        task.kind != tasks.CARD
        or memory.rated_turn != state.turn
        or memory.rated_books != state.players[task.seat].books
    ):
        depth = _depth_for(state, rules, task)
        appraise(state, rules, profile, memory, depth)
        if depth == FIELDS_SEEN or task.kind == tasks.PAYMENT:
            take_stock(state, rules, memory)
            if not has(UNPAID, task.kind):
                price_jokers(rules, memory)
        if depth == FIELDS_SEEN and task.kind != tasks.FIELD:
            price_goods(state, rules, memory)
        if task.kind in (tasks.CARD, tasks.DISCARD):
            appraise_actions(state, rules, memory)
        elif task.kind == tasks.PASS_FIELD:
            appraise_bonuses(state, rules, memory)
    memory.rated_turn, memory.rated_books = (
        state.turn if task.kind == tasks.ACTION else 0,
        state.players[task.seat].books,
    )
    if task.kind == tasks.ACTION:
        rate_actions(state, rules, memory, moves, count, values)
    elif task.kind in (tasks.SPLIT_GOODS, tasks.CHOOSE_GOODS):
        rate_goods_split(state, rules, memory, task, moves, count, values)
    elif task.kind in (tasks.SPLIT_DICE, tasks.CHOOSE_DICE):
        rate_dice_split(state, rules, memory, task, moves, count, values)
    elif task.kind < tasks.FIRST_PAIRED:
        for i in range(count):
            values[i] = _rate_plain(state, rules, memory, task, moves[i])
    else:
        for i in range(count):
            values[i] = _rate_paired(state, rules, memory, task, moves[i] >> 1, moves[i] & 1)


@inlined
def worth_searching(state: State) -> bool:
    """Near the end, play-outs are short and tell moves apart; before that, luck drowns all but the large choices."""
    return state.rounds_left == 0 or (state.rounds_left == 1 and has(SEARCHED_EARLIER, state.decision))
