"""Play one game with the JIT off, and test each bot for peeking as it goes. test_contract.py runs this.

With the JIT off, any engine function can be called or wrapped at no cost in compiling.
"""

import json
import sys
from collections import Counter

import numpy as np

from simcore.bots import choice, search
from simcore.kernel.compiler import JIT_OFF
from simcore.simulation.setup import make_setup
from simcore.simulation.tables import TABLES, play_tables

SEARCHES, SEARCH_BUDGET = 2, 2  # in a round


def mixed_table(game):
    bots = ["standard", "novice", "random", "expert"]
    return make_setup(game, bots=bots)


def one_game(setup):
    return {name: frame.to_dicts() for name, frame in play_tables(setup, 0, 5, 1, TABLES).items()}


def copy_of(record):
    return np.frombuffer(bytearray(record.tobytes()), record.dtype)[0]


class Watcher:
    """Stands in for `choose`. It counts what it checked and what went wrong, by name."""

    def __init__(self, setup):
        self.choose, self.last_round = choice.choose, setup.rounds
        self.checked, self.faults, self.decisions = Counter(), Counter(), 0
        self.play_out, self.play_outs, self.searches = search._play_out, 0, Counter()

    def counted_play_out(self, *arguments):
        self.play_outs += 1
        return self.play_out(*arguments)

    def expect(self, name, holds):
        self.checked[name] += 1
        self.faults[name] += not holds

    def __call__(self, game, bots, live, rules, who, count):
        self.decisions += 1
        profile = bots.profiles[who]
        thinks = profile.plan_count or profile.network
        if count > 1 and thinks and (self.decisions % 3 == 0 or bots.valuation.worth_searching(live.state)):
            self.check(game, bots, live, rules, profile, count)
        move, seat = self.choose(game, bots, live, rules, who, count), live.seats[live.state.to_move]
        if count > 1 and profile.network and seat.judged:
            kept, fresh = seat.accumulator, np.zeros(1, seat.accumulator.dtype)[0]
            bots.features.observe(live.state, rules, fresh.position)
            # Russian Railroads works out `step_gains` only at the decisions that read it.
            fields = set(fresh.position.dtype.names) - {"step_gains"}
            same = all(np.array_equal(kept.position[field], fresh.position[field]) for field in fields)
            self.expect("a kept view is as a fresh one", same)
        return move

    def check(self, game, bots, live, rules, profile, count):
        players = bots.players
        seat, real, other = live.state.to_move, copy_of(live), copy_of(live)
        game.redeal(other.state, rules, seat, self.decisions)
        self.checked["redeals that changed something"] += other.state.tobytes() != real.state.tobytes()

        def redealt(state):
            game.redeal(state := copy_of(state), rules, seat, 7)
            return state.tobytes()

        def thinking(live, profile):
            live = copy_of(live)
            before = live.state.tobytes()
            offered = live.moves[: game.list_moves(live.state, rules, live.moves)].tolist()
            live.seats[seat].accumulator.owner = 0
            move = self.choose(game, bots._replace(profiles=[profile]), live, rules, 0, count)
            self.expect("the state is unchanged", live.state.tobytes() == before)
            return offered, move, live.values[:count].tolist(), live.seats[seat].accumulator.tobytes()

        self.expect("redeal ignores what was hidden", redealt(real.state) == redealt(other.state))
        self.expect("scores stay", all(game.score(real.state, s) == game.score(other.state, s) for s in range(players)))
        self.expect(
            "features and choices do not peek" if profile.network else "ratings do not peek",
            thinking(real, profile) == thinking(other, profile),
        )
        name = "master does not peek" if profile.network else "search does not peek"
        when = name, int(live.state.round_number)
        is_short = profile.network or live.state.round_number == self.last_round  # `search` plays to the end
        if is_short and self.searches[when] < SEARCHES:
            searcher, before = copy_of(profile), self.play_outs
            searcher.search_budget, searcher.search_width = SEARCH_BUDGET, 2
            searcher.search_turns = 2 * bool(profile.network)
            same = thinking(real, searcher) == thinking(other, searcher)
            if self.play_outs > before:
                self.searches[when] += 1
                self.expect(name, same)


if __name__ == "__main__":
    assert JIT_OFF
    setup = mixed_table(sys.argv[1])
    watcher = choice.choose = Watcher(setup)
    search._play_out, search.DECIDED = watcher.counted_play_out, 0  # the expert is soon far ahead at this table
    json.dump({"tables": one_game(setup), "checked": watcher.checked, "faults": +watcher.faults}, sys.stdout)
