"""The facts of a move in the last round: what it does to the mover's lead, as `prospects` forecasts it."""

from simcore.games.dynasties.features.prospects import Notes, pair_gain, partners_gain, placing_gain, reward_gain
from simcore.games.dynasties.features.view import QUARTERS, MoveView, open_to
from simcore.games.dynasties.rules import tasks, terms
from simcore.games.dynasties.rules.decisions import die_showing
from simcore.games.dynasties.rules.legal import can_use_personality, cards_for, personality_fields
from simcore.games.dynasties.rules.rulebook import PairRule, Rules
from simcore.games.dynasties.rules.state import State, Task
from simcore.games.dynasties.rules.tasks import SMALLER, YES
from simcore.games.dynasties.rules.terms import COUNTRIES, DICE, NOBODY, PINK
from simcore.kernel.bits import has, lowest
from simcore.kernel.compiler import compiled

FEW_ARMS = 2  # a country with no more may have none by the mover's next turn


@compiled
def _dice(state: State, rules: Rules, notes: Notes, task: Task, move: int, facts: MoveView) -> None:
    """A splitter is shown the share that the chooser should leave."""
    splitting = task.kind == tasks.SPLIT_DICE
    single, own, lost, wish = die_showing(state, move) if splitting else task.target, 0.0, 0.0, 0.0
    all_own = all_lost = 0.0
    for die in range(DICE):
        face = rules.die_faces[state.faces[die]]
        theirs, mine = partners_gain(state, rules, notes, task.detail, face.first)
        more_theirs, more_mine = partners_gain(state, rules, notes, task.detail, face.second)
        gain = pair_gain(state, rules, notes, face)
        all_own, all_lost = all_own + gain, all_lost + mine + more_mine
        if die == single:
            own, lost = gain, mine + more_mine
        wish += (theirs + more_theirs) * (1 if die == single else -1)
    has_single = wish < 0 if splitting else move == SMALLER
    facts.lead_promise = round(QUARTERS * (own if has_single else all_own - own))
    facts.partners_share = round(QUARTERS * (all_lost - lost if has_single else lost))


@compiled
def _action_promise(state: State, rules: Rules, notes: Notes, action: int) -> float:
    player, best = state.players[state.to_move], 0.0
    if action <= terms.PRINCESS:
        return placing_gain(state, rules, notes, 1 << action, 0)
    cards = cards_for(state, rules, state.to_move, action) if action == terms.GOLD_PLACE else 0
    while cards:
        best = max(best, notes.figure[lowest(rules.specials[lowest(cards)].cities & open_to(state, player))])
        cards &= cards - 1
    if action in (terms.PERSONALITY, terms.GOLD_PERSONALITY):
        fields = personality_fields(state, rules, player, action == terms.GOLD_PERSONALITY)
        while fields:
            if can_use_personality(state, rules, state.to_move, lowest(fields), player.goods[PINK]):
                reward = rules.personalities[state.personality_on[lowest(fields)]]
                best = max(best, reward_gain(state, rules, notes, reward))
            fields &= fields - 1
    return best


@compiled
def _tile_promise(state: State, rules: Rules, notes: Notes, tile: PairRule, facts: MoveView) -> float:
    if has(tile.effects, terms.ARMS):
        now = later = 0.0
        for country in range(COUNTRIES):
            now = max(now, notes.piece[country] * (state.arms_left[country] > 0))
            later = max(later, notes.piece[country] * (state.arms_left[country] > FEW_ARMS))
        facts.last_arms = round(QUARTERS * (now - later))
    return pair_gain(state, rules, notes, tile)


@compiled
def describe_race(state: State, rules: Rules, notes: Notes, task: Task, move: int, facts: MoveView) -> None:
    kind, gain, promise, country = task.kind, 0.0, 0.0, NOBODY
    if kind in (tasks.SPLIT_DICE, tasks.CHOOSE_DICE):
        _dice(state, rules, notes, task, move, facts)
        return
    if kind in (tasks.FIELD, tasks.CARD):
        open_cities = open_to(state, state.players[task.seat])
        city = move >> 1 if kind == tasks.FIELD else lowest(rules.specials[move].cities & open_cities)
        gain, country = notes.figure[city], state.country[city]
    elif kind in (tasks.TAKE_ARMS, tasks.BEAR_CHILD, tasks.FOUND_COUNTRY):
        country = state.country[move] if kind == tasks.BEAR_CHILD else move
        gain = notes.piece[country]
    elif kind == tasks.TAKE_UPGRADER:
        gain = notes.upgrader[move]
    elif kind == tasks.ACTION and move < terms.FIRST_TILE:
        promise = _action_promise(state, rules, notes, move)
    elif kind == tasks.ACTION:
        promise = _tile_promise(state, rules, notes, rules.book_tiles[move - terms.FIRST_TILE], facts)
    elif kind == tasks.USE_BOOK:
        promise = _tile_promise(state, rules, notes, rules.book_tiles[move >> 1], facts) if move & 1 == YES else 0.0
    elif kind == tasks.USE_DIE:
        promise = pair_gain(state, rules, notes, rules.die_faces[move])
    elif kind == tasks.TAKE_PERSONALITY:
        promise = reward_gain(state, rules, notes, rules.personalities[move])
    else:
        promise = reward_gain(state, rules, notes, rules.bonus_actions[move])
    facts.lead_gain, facts.lead_promise = round(QUARTERS * gain), round(QUARTERS * promise)
    facts.denied = 0 if country == NOBODY else round(QUARTERS * notes.denied[country])
