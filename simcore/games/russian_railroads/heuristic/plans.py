"""Choosing a plan from the position, and bringing the memory up to date."""

from simcore.bots.protocol import PackedProfile
from simcore.games.russian_railroads.heuristic.counts import value_counts
from simcore.games.russian_railroads.heuristic.lines import value_lines
from simcore.games.russian_railroads.heuristic.memory import Memory
from simcore.games.russian_railroads.heuristic.promise import STAND_IN, engineer_promise
from simcore.games.russian_railroads.rules import terms
from simcore.games.russian_railroads.rules.bag import KINDS
from simcore.games.russian_railroads.rules.moves import pieces_in_hand
from simcore.games.russian_railroads.rules.rulebook import Rules
from simcore.games.russian_railroads.rules.state import PLACING, Player, State
from simcore.games.russian_railroads.rules.terms import LINE_COUNT, MAX_ROUNDS, NOTHING
from simcore.kernel.bits import how_many
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import blend_record
from simcore.kernel.streams import uniform

AREAS = len(terms.PLANS)
ENGINEERS_AHEAD = 3
TASTE = 5.0  # times the noise: a taste for each plan, drawn once a game, so that close calls go both ways
CLEAR_LEAD = 5  # steps more in one area than in any other: that rival's plan is plain


@inlined
def _adopt(state: State, rules: Rules, profile: PackedProfile, memory: Memory, plan: int) -> None:
    lateness = (state.round_number - 1) / max(1, rules.rounds - 1)
    blend_record(memory.weights, profile.early[plan], profile.late[plan], 1 - lateness, lateness)


@compiled
def _progress(player: Player, area: int) -> int:
    """What a player has put into the part of the board that a plan is named for."""
    if area == LINE_COUNT:
        return player.industry[0] + player.industry[1] + 2 * player.factory_count
    total = 0
    for colour in range(terms.COLOUR_COUNT):
        total += player.track[area, colour]
    return total - 1


@compiled
def _survey(state: State, rules: Rules, memory: Memory) -> None:
    player = state.players[state.to_move]
    for area in range(AREAS):
        memory.own_progress[area], memory.rival_progress[area], memory.crowds[area] = _progress(player, area), 0, 0
    for seat in range(rules.players):
        if seat == state.to_move:
            continue
        main, most, second = 0, 0, 0
        for area in range(AREAS):
            progress = _progress(state.players[seat], area)
            memory.rival_progress[area] += progress
            main, most, second = (
                area if progress > most else main,
                max(most, progress),
                max(second, min(most, progress)),
            )
        memory.crowds[main] += min(most - second, CLEAR_LEAD)
    memory.racers = memory.crowds[terms.TRANSSIB] / CLEAR_LEAD


@compiled
def _choose_plan(state: State, rules: Rules, profile: PackedProfile, memory: Memory) -> int:
    player = state.players[state.to_move]
    best, best_appeal = 0, 0.0
    for i in range(profile.plan_count):
        plan = profile.plans[i]
        _adopt(state, rules, profile, memory, plan)
        weights = memory.weights
        appeal = weights.appeal + weights.appeal_place * player.place + weights.loyalty * (memory.plan == plan + 1)
        for area in range(AREAS):
            pull = weights.own[area] * memory.own_progress[area] + weights.rival[area] * memory.rival_progress[area]
            appeal += pull / state.round_number
        appeal += weights.crowd * memory.crowds[plan] + TASTE * profile.noise * uniform(memory.taste_key, plan)
        for place in range(state.round_number - 1, min(state.round_number - 1 + ENGINEERS_AHEAD, MAX_ROUNDS)):
            if state.engineer_row[place] != NOTHING:
                promise = engineer_promise(player, rules, memory, state.engineer_row[place])
                appeal += weights.appeal_engineers * promise / ENGINEERS_AHEAD
        if i == 0 or appeal > best_appeal:
            best, best_appeal = plan, appeal
    return best


@compiled
def take_stock(state: State, rules: Rules, profile: PackedProfile, memory: Memory) -> None:
    """The plan is chosen at the start of each round, and before every action of the first."""
    player = state.players[state.to_move]
    opening = state.round_number == 1 and state.decision == terms.ACTION
    if memory.planned_round != state.round_number or opening:
        memory.planned_round = state.round_number
        memory.rounds = 1 + (rules.rounds - state.round_number) * profile.foresight
        _survey(state, rules, memory)
        plan = _choose_plan(state, rules, profile, memory) if profile.plan_count > 1 else profile.plans[0]
        _adopt(state, rules, profile, memory, plan)
        for kind in range(KINDS):
            rush, race = memory.weights.rush[STAND_IN[kind]], memory.weights.race[STAND_IN[kind]]
            memory.rushes[kind] = rush + memory.racers * race
        memory.plan = plan + 1
        if state.round_number == 1 or memory.opening_plan == 0:
            memory.opening_plan = memory.plan
    pieces = 0
    memory.hope = profile.foresight
    if state.round_number == rules.rounds:
        pieces = pieces_in_hand(player) - (1 if state.decision == terms.ACTION else 0) if state.stage == PLACING else 0
        pieces = max(0, min(pieces, rules.workers))
        memory.hope *= abs(memory.weights.last_round_hope) * pieces / rules.workers
    stamp = ((player.end_bonuses << terms.MAX_CARDS | player.tokens) * 16 + pieces) * 16 + state.round_number
    stamp = ((stamp * 8 + memory.plan) * 2 + player.medal) * 2 + player.revalued
    counting = player.engineers & rules.counting_actions
    stamp = stamp * 32 + how_many(counting)
    memory.races_known *= state.hired == memory.hired
    memory.hired = state.hired
    anew = stamp != memory.stamp
    if anew:
        memory.stamp, memory.races_known = stamp, 0
        for line in range(LINE_COUNT):
            memory.line_stamps[line] = 0
    # Only the way to a card's goal can change under one stamp.
    if player.end_bonuses & rules.goal_cards or (anew and player.end_bonuses | counting):
        value_counts(player, rules, memory)
    value_lines(player, rules, memory)
