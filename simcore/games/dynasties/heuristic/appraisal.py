"""One look at the board: what presence, dice and each open field are worth to the seat to move."""

from simcore.bots.protocol import PackedProfile
from simcore.games.dynasties.heuristic.goals import appraise_goals, holding_goals, note_goals, piece_goals
from simcore.games.dynasties.heuristic.memory import NEVER, Memory, either
from simcore.games.dynasties.heuristic.plans import follow_plan
from simcore.games.dynasties.heuristic.race import presence_worth, size_up_race
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.counting import countries_of
from simcore.games.dynasties.rules.legal import arms_on_offer, singles_of
from simcore.games.dynasties.rules.rulebook import NAMED_ARMS, Rules
from simcore.games.dynasties.rules.state import State
from simcore.games.dynasties.rules.terms import (
    ALL_COUNTRIES,
    BLACK,
    CHOOSER,
    COLOURS,
    COUNTRIES,
    CROWN,
    SPLITTER,
    WHITE,
)
from simcore.kernel.bits import has, how_many, lowest
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats

GLANCE, COUNTRIES_SEEN, FIELDS_SEEN = range(3)  # the depths of an appraisal
BONUS_TURN = 0.4  # a bonus action, as a share of a turn in which to place
GOODS_TURNS = 2.5  # with so many turns left, a good has half its worth
TRADED_GOODS = 0.5  # the share of a ship that a trade brings


@inlined
def card_worth(state: State, rules: Rules, memory: Memory, seat: int) -> float:
    """One more action card. After passing it is of use only in the next round."""
    idle = memory.weights.idle_card
    worth = memory.weights.action_card * (idle + (1.0 - idle) * (memory.room[BLACK] + memory.room[WHITE]))
    if not state.players[seat].passed:
        return worth
    worth = worth * memory.foresight if state.round_number < rules.rounds else 0.0
    if seat == state.to_move:
        worth += holding_goals(state, rules, memory, terms.HELD_CARDS, 1)
    return worth


@inlined
def draw_worth(state: State, rules: Rules, memory: Memory, seat: int, seen: int) -> float:
    """Seeing some scoring cards and keeping one."""
    weights, seen = memory.weights, min(seen, state.pile_size)
    player = state.players[seat]
    fit = 1.0 - weights.full_hand * how_many(player.scoring_cards) + weights.draw_figures * how_many(player.cities)
    return weights.scoring_draw * rules.yellow_points[state.round_number] * fit * seen / (0.5 * seen + 1.5)


@compiled
def _appraise_time(state: State, rules: Rules, memory: Memory, cards: int, rival_cards: int) -> None:
    rounds_left, in_turns = rules.rounds - state.round_number, state.stage == tasks.TURNS
    undealt = rounds_left if state.stage < tasks.BONUSES else max(0, rounds_left - 1)
    later = undealt * rules.round_cards + BONUS_TURN * rounds_left
    bonus = BONUS_TURN if state.stage < tasks.BONUSES else 0.0
    memory.cards_now = cards * in_turns * (1 - state.players[state.to_move].passed)
    memory.turns_now = memory.cards_now + bonus
    memory.turns = (cards if rounds_left else memory.cards_now) + bonus + later
    memory.rival_turns = rival_cards / (rules.players - 1) + bonus + later
    memory.far = memory.foresight if rounds_left else 1.0
    for side in (BLACK, WHITE):
        fields = how_many(
            (state.vacant[side] | state.unfounded & -state.unfounded) & ~state.players[state.to_move].cities
        )
        memory.room[side] = fields / (fields + 0.01 + abs(memory.weights.scarcity))


@inlined
def spare_pink(state: State, rules: Rules) -> int:
    """The pink goods that are left if all the bot's singles are kept."""
    player = state.players[state.to_move]
    return player.goods[terms.PINK] - how_many(singles_of(state, player)) * rules.single_keep_cost


@compiled
def _appraise_countries(state: State, rules: Rules, memory: Memory) -> None:
    seat, player = state.to_move, state.players[state.to_move]
    size_up_race(state, rules, memory)
    crowned = countries_of(state, player.cities & rules.with_symbol[CROWN])
    share = memory.weights.crown * memory.far
    if rules.crowns_need_all:
        vacant = state.vacant[terms.PRINCE] | state.vacant[terms.PRINCESS]
        possible = crowned | countries_of(state, vacant & rules.with_symbol[CROWN])
        share *= COUNTRIES if how_many(possible) == COUNTRIES else 0
        step = memory.turns / (memory.turns + 0.1 + 2 * abs(memory.weights.goal_effort))
        for _ in range(COUNTRIES - 1 - how_many(crowned)):
            share *= step
    for country in range(COUNTRIES):
        worth, first, second = presence_worth(state, rules, memory, seat, country, player.presence[country])
        tile = rules.country_tiles[state.country_tile[country]]
        memory.presence[country] = worth + piece_goals(state, rules, memory, terms.PRESENCE, 1 << country, 1)
        memory.placed[country] = first + second
        memory.raised[country] = first * tile.first_raise + second * tile.second_raise
        memory.crown[country] = share * tile.crown * (~crowned >> country & 1)


@compiled
def _yield_worth(
    state: State, rules: Rules, memory: Memory, yields: Floats, card: float, draw: float, arms: float, child: float
) -> float:
    goods = yields[terms.GOODS] + yields[terms.TRADES] * TRADED_GOODS * rules.ship_goods
    cards = yields[terms.ACTION_CARDS] * card + yields[terms.SCORING_CARDS] * draw
    presence = yields[terms.ARMS] * arms * memory.weights.arms + yields[terms.CHILD] * child * memory.weights.child
    goals = yields[terms.ARMS] * piece_goals(state, rules, memory, terms.COATS_OF_ARMS, arms_on_offer(state), 1)
    goals += yields[terms.CHILD] * piece_goals(state, rules, memory, terms.CHILDREN, ALL_COUNTRIES, 1)
    for country in range(COUNTRIES):
        named = yields[NAMED_ARMS + country]
        if named and state.arms_left[country]:
            presence += named * memory.presence[country] * rules.arms_presence * memory.weights.arms
            goals += named * piece_goals(state, rules, memory, terms.COATS_OF_ARMS, 1 << country, 1)
    return yields[terms.POINTS] + goods * memory.mean_good + cards + presence + goals


@compiled
def _appraise_rewards(state: State, rules: Rules, memory: Memory) -> None:
    """An average die, each symbol's reward, and marrying now or waiting for a suitor."""
    seat, weights = state.to_move, memory.weights
    arms, child, good, offered = 0.0, 0.0, 0.0, arms_on_offer(state)
    for country in range(COUNTRIES):
        arms = max(arms, memory.presence[country] * rules.arms_presence if has(offered, country) else 0.0)
        child += memory.presence[country] / COUNTRIES
    for colour in range(COLOURS):
        good += weights.good[colour] / COLOURS
    spendable = 0.3 + 0.5 * (memory.room[BLACK] + memory.room[WHITE])
    memory.mean_good = good * weights.bag_good * memory.turns / (memory.turns + GOODS_TURNS) * spendable
    card, draw = card_worth(state, rules, memory, seat), draw_worth(state, rules, memory, seat, 3)
    memory.die = _yield_worth(state, rules, memory, rules.die_yield, card, draw, arms, child)
    book = weights.book * _yield_worth(state, rules, memory, rules.tile_yield, card, draw, arms, child)
    book += holding_goals(state, rules, memory, terms.HELD_TILES, 1)
    for country in range(COUNTRIES):
        symbol, points = memory.symbol[country], rules.country_tiles[state.country_tile[country]].crown
        symbol[CROWN], symbol[terms.BOOK] = memory.crown[country] + weights.blocking * memory.far * points, book
        symbol[terms.WREATH], symbol[terms.ANCHOR] = rules.wreath_points, rules.anchor_goods * memory.mean_good

    chooser, splitter = weights.chooser_dice * memory.die, weights.splitter_dice * memory.die
    memory.marrying[CHOOSER] = chooser - weights.rival_gain * splitter + memory.wedding_goal + weights.wedding
    memory.marrying[SPLITTER] = splitter - weights.rival_gain * chooser + memory.wedding_goal + weights.wedding
    rounds_to_leave = rules.singles_leave_round - state.round_number
    memory.unwed = weights.unwed * (
        1.0 if rounds_to_leave == 0 else 0.5 * memory.foresight if rounds_to_leave > 0 else 0.0
    )
    if rounds_to_leave == 0 and spare_pink(state, rules) < rules.single_keep_cost:
        memory.unwed += weights.unkept / (1 + memory.cards_now)
    suitors = memory.rival_turns * (rules.players - 1) / 3
    this_round = max(0.0, suitors - (rules.rounds - state.round_number) * rules.round_cards * (rules.players - 1) / 3)
    for cost in range(rules.dearest_field + 1):
        delay = 0.1 + abs(weights.suitor_delay) * cost
        wed, alone = weights.lone_suitor * memory.far * suitors / (suitors + delay), delay / (this_round + delay)
        single = alone * (rules.singles_points[state.round_number] - memory.unwed)
        memory.courting[CHOOSER, cost] = single + wed * (memory.marrying[CHOOSER] - weights.wedding)
        memory.courting[SPLITTER, cost] = single + wed * (memory.marrying[SPLITTER] - weights.wedding)


@compiled
def _appraise_fields(state: State, rules: Rules, memory: Memory) -> None:
    player, weights = state.players[state.to_move], memory.weights
    for side in (BLACK, WHITE):
        for cost in range(terms.MAX_COST + 1):
            memory.best_field[side, cost] = NEVER
        cities = state.vacant[side] & ~player.cities
        while cities:
            city = lowest(cities)
            cities &= cities - 1
            rule, country = rules.cities[city], state.country[city]
            role = side ^ rule.large_side  # CHOOSER on the large field
            worth = weights.placing + memory.presence[country] + memory.goal[side, city]
            worth += memory.symbol[country, rule.symbol] * min(1, (rule.symbol != terms.BOOK) + state.tiles_on[city])
            worth += weights.large_field * (SPLITTER - role)
            alone = state.vacant[1 - side] >> city & 1
            worth += either(alone, memory.courting[role, rule.cost[1 - side]], memory.marrying[role])
            memory.field[city, side] = worth
            memory.best_field[side, rule.cost[side]] = max(memory.best_field[side, rule.cost[side]], worth)
        best = 0.0
        for cost in range(rules.dearest_field + 1):
            best = max(best, memory.best_field[side, cost] - cost * memory.mean_good)
            memory.reach[side, cost] = weights.reach * best


@compiled
def appraise(state: State, rules: Rules, profile: PackedProfile, memory: Memory, depth: int) -> None:
    """Look at the board as deeply as a decision needs. What was seen is kept while the position stays."""
    player, last_round = state.players[state.to_move], state.round_number == rules.rounds
    cards, rival_cards, scores = how_many(player.hand), 0, 0
    cards -= (cards > 0) & (state.decision <= tasks.CARD)
    for other in range(rules.players):
        rival = state.players[other]
        scores += last_round * (rival.score + (how_many(rival.scoring_cards) << 24))
        rival_cards += how_many(rival.hand) * (other != state.to_move) * (1 - last_round * rival.passed)
    short = state.round_number == rules.singles_leave_round and spare_pink(state, rules) < rules.single_keep_cost
    arms = state.arms_left[0] + state.arms_left[1] + state.arms_left[2] + state.arms_left[3]
    moment = state.round_number | state.stage << 4 | player.passed << 8 | short << 9 | cards << 16 | rival_cards << 24
    held = 0
    if player.scoring_cards & (rules.counting[terms.HELD_CARDS] | rules.counting[terms.HELD_TILES]):
        for other in range(rules.players):
            held = 31 * held + 8 * how_many(state.players[other].hand) + how_many(state.players[other].books)
    # Everything that the appraisal reads changes one of these numbers when it changes.
    now = (
        held << 32 | moment,
        arms | state.upgraders_left << 8 | state.pile_size << 12 | how_many(state.unseen_tiles) << 20 | scores << 26,
        state.vacant[terms.PRINCE],
        state.vacant[terms.PRINCESS],
        state.with_child,
        player.scoring_cards,
    )
    changed = 0
    for at in range(len(now)):
        changed |= now[at] ^ memory.seen[at]
        memory.seen[at] = now[at]
    if changed:
        dealt = rules.players * (rules.start_cards if state.round_number == 1 else rules.round_cards)
        to_play = min(1.0, (cards + rival_cards) / (dealt + 1)) if state.stage == tasks.TURNS else 0.0
        follow_plan(profile, memory, (state.round_number - to_play) / rules.rounds)
        _appraise_time(state, rules, memory, cards, rival_cards)
        note_goals(state, rules, memory)
        memory.depth = GLANCE
    if memory.depth < COUNTRIES_SEEN <= depth:
        _appraise_countries(state, rules, memory)
    if memory.depth < FIELDS_SEEN <= depth:
        appraise_goals(state, rules, memory)
        _appraise_rewards(state, rules, memory)
        _appraise_fields(state, rules, memory)
    memory.depth = max(memory.depth, depth)
