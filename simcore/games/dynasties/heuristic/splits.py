"""I split, you choose. The splitter guesses the chooser's wishes from what lies open."""

from simcore.games.dynasties.heuristic.goods import gaining, guess_stock, rival_gaining
from simcore.games.dynasties.heuristic.memory import Memory, chance
from simcore.games.dynasties.heuristic.race import presence_worth
from simcore.games.dynasties.heuristic.worth import face_worth
from simcore.games.dynasties.rules import tasks
from simcore.games.dynasties.rules.decisions import die_showing
from simcore.games.dynasties.rules.rulebook import Rules
from simcore.games.dynasties.rules.state import State, Task
from simcore.games.dynasties.rules.tasks import GROUPS, SMALLER
from simcore.games.dynasties.rules.terms import ARMS, CHILD, COLOURS, COUNTRIES, DICE
from simcore.kernel.compiler import compiled, inlined
from simcore.kernel.records import Floats, Ints

MINE, THEIRS = range(2)


@inlined
def _split_worth(memory: Memory, share: int, my_small: float, my_large: float, small: float, large: float) -> float:
    """Taking a share; or, with a share below zero, offering the split. `small` and `large` are the rival's worths."""
    with_small = my_small - memory.weights.rival_gain * large
    with_large = my_large - memory.weights.rival_gain * small
    if share >= 0:
        return with_small if share == SMALLER else with_large
    takes_large = chance((large - small) / (0.05 + abs(memory.weights.chooser_doubt)))
    return takes_large * with_small + (1.0 - takes_large) * with_large


@compiled
def rate_goods_split(
    state: State, rules: Rules, memory: Memory, task: Task, moves: Ints, count: int, values: Floats
) -> None:
    goods, choosing = state.ships[task.target].goods, task.kind == tasks.CHOOSE_GOODS
    guess_stock(state, rules, memory, task.detail)
    worth = memory.cargo
    for colour in range(COLOURS):
        worth[MINE, colour, 1] = memory.stock.next_good[colour]
        worth[THEIRS, colour, 1] = rival_gaining(memory, colour, 1)
        for taken in range(2, goods[colour] + 1):
            worth[MINE, colour, taken] = gaining(rules, memory, colour, taken)
            worth[THEIRS, colour, taken] = rival_gaining(memory, colour, taken)
    for i in range(count):
        group = task.amount if choosing else moves[i]
        my_small, my_large, small, large = 0.0, 0.0, 0.0, 0.0
        for colour in range(COLOURS):
            apart = GROUPS[group, colour]
            my_small += worth[MINE, colour, apart]
            my_large += worth[MINE, colour, goods[colour] - apart]
            small += worth[THEIRS, colour, apart]
            large += worth[THEIRS, colour, goods[colour] - apart]
        values[i] = _split_worth(memory, moves[i] if choosing else -1, my_small, my_large, small, large)


@inlined
def effects_rolled(state: State, rules: Rules) -> int:
    effects = 0
    for die in range(DICE):
        effects |= rules.die_faces[state.faces[die]].effects
    return effects


@compiled
def rate_dice_split(
    state: State, rules: Rules, memory: Memory, task: Task, moves: Ints, count: int, values: Floats
) -> None:
    rival, choosing, worth = task.detail, task.kind == tasks.CHOOSE_DICE, memory.faces
    presence_rolled = effects_rolled(state, rules) & (1 << ARMS | 1 << CHILD)
    for country in range(COUNTRIES if presence_rolled else 0):
        have = state.players[rival].presence[country]
        memory.rival_presence[country] = presence_worth(state, rules, memory, rival, country, have)[0]
    mine, theirs = 0.0, 0.0
    for die in range(DICE):
        face = rules.die_faces[state.faces[die]]
        worth[MINE, die] = face_worth(state, rules, memory, task.seat, face, memory.presence)
        worth[THEIRS, die] = face_worth(state, rules, memory, rival, face, memory.rival_presence)
        mine += worth[MINE, die]
        theirs += worth[THEIRS, die]
    for i in range(count):
        die = task.target if choosing else die_showing(state, moves[i])
        my_small, small = worth[MINE, die], worth[THEIRS, die]
        values[i] = _split_worth(memory, moves[i] if choosing else -1, my_small, mine - my_small, small, theirs - small)
