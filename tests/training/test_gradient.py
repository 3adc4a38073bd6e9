"""The network against a plain twin in numpy, and the backward pass against finite differences of that twin's loss."""

import numpy as np
import pytest

from simcore.bots.layers import LEAD, ONE, PLAN, UNUSED, WIN, WIN_BY_LEAD, Network
from simcore.bots.network import exponential
from simcore.bots.network_file import ONES, in_integers
from simcore.bots.profile import Profile
from simcore.bots.trace import FORECAST, fits, new_trace
from simcore.kernel.records import aligned_records, new_record
from simcore.simulation.batch import play_batch, wins
from simcore.simulation.setup import make_setup
from simcore.training.gradient import Gradient, Objective, backward
from simcore.training.recipe import TrainingRun
from simcore.training.self_play import SelfPlay

AIMS = {
    "win": 2.0,
    "lead": 0.5,
    "plan": 0.8,
    "decay": 0.9,
    "entropy": 0.05,
    "barrier": 0.02,
    "value": 0.7,
    "forecast": 0.4,
    "opening_turns": 30,
}


class Twin:
    """Two games of an untrained network, some of its seats leaning, with all that it saw laid out in full."""

    def __init__(self, game):
        setup = make_setup(game, bots="random", fixed_seats=True)
        training, rng = SelfPlay(TrainingRun([setup], Profile(name="random"), 100, None, 1)), np.random.default_rng(0)
        first, second, heads = training.learner.layers
        heads += rng.normal(0, 0.02, heads.shape).astype(np.float32)
        board, networks = training.league.boards[0], aligned_records(Network, 2)
        for network in networks:
            board.pack(network, [first, second, heads])
        first, heads, self.first_forecast = board.inputs @ first, board.heads @ heads, board.encoding.forecasts.start
        self.layers = [in_integers(layer, one) / one for layer, one in zip([first, second, heads], ONES, strict=True)]
        trace, lineups = new_trace(), np.array([[0, 3, 0, 1], [9, 0, 0, 0]])
        cast = training.league.cast
        batch = play_batch(setup, 0, np.arange(2), profiles=cast, networks=networks, lineups=lineups, trace=trace)
        assert fits(trace)
        self.trace, self.steps = trace, trace.steps[: trace.step_count]
        self.wins, self.leads = wins(batch), rng.normal(0, 1, (2, 4))
        objective = new_record(Objective)
        for name, value in AIMS.items():
            setattr(objective, name, value)
        self.gradient = aligned_records(Gradient, 1)[0]
        backward(networks[0], trace, self.wins, self.leads, objective, self.gradient)
        self.inputs, on = np.zeros((len(self.steps), len(first))), np.zeros((2, 4, len(first)))
        for at, changes in enumerate(self.by_step("changes")):
            seen = on[self.steps["game"][at], self.steps["seat"][at]]
            np.add.at(seen, abs(changes) - 1, np.sign(changes))
            self.inputs[at] = seen
        # A step of the weights must not cross a kink of ReLU.
        self.wide_on, self.narrow_on = self.steps["wide"] > 0, self.steps["narrow"] > 0
        self.wide_on[:, list(UNUSED)] = False
        self.rounding = 0  # of the second layer's products, which is no function of a small step either
        self.rounding = self.steps["narrow"] / ONE - self.forward(self.layers)[0]
        self.targets, self.advantages = self.returns()
        self.first_out = self.out

    def by_step(self, name):
        return np.split(getattr(self.trace, name), self.steps[f"{name}_end"])[:-1]

    def forward(self, layers):
        wide = self.inputs @ layers[0] * self.wide_on
        wide[:, 0] = 1
        before_relu = wide @ layers[1]
        narrow = (before_relu + self.rounding) * self.narrow_on
        narrow[:, 0] = 1
        out, lead = narrow @ layers[2].T, self.steps["lead"]
        logits = [
            np.bincount(t["move"][own], t["amount"][own] * row[t["head"][own]])
            for t, row in zip(self.by_step("terms"), out, strict=True)
            for own in [t["move"] != FORECAST]
        ]
        self.out = out
        odds = out[:, WIN] + lead * out[:, WIN_BY_LEAD]
        return before_relu, logits, np.column_stack([1 / (1 + np.exp(-odds)), lead + out[:, LEAD], out[:, PLAN]])

    def returns(self):
        values, targets = self.forward(self.layers)[2], np.zeros((len(self.steps), 3))
        later = np.stack([self.wins, self.leads, np.zeros((2, 4))], axis=2)
        for at in reversed(range(len(self.steps))):
            seat = self.steps["game"][at], self.steps["seat"][at]
            if self.steps["turn"][at] <= AIMS["opening_turns"]:
                later[seat][:2] = self.wins[seat], self.leads[seat]
            targets[at] = later[seat] + [0, 0, self.steps["plan_gain"][at]]
            later[seat] = AIMS["decay"] * targets[at] + (1 - AIMS["decay"]) * values[at]
        return targets, (targets - values) @ [AIMS["win"], AIMS["lead"], AIMS["plan"]]

    def loss(self, layers):
        _, logits, values = self.forward(layers)
        won, errors = self.targets[:, 0], (self.targets - values) ** 2
        loss = -(won * np.log(values[:, 0]) + (1 - won) * np.log(1 - values[:, 0])).sum()
        loss = AIMS["value"] * (loss + 0.25 * errors[:, 1].sum() + 0.05 * errors[:, 2].sum())
        for own, step, advantage in zip(logits, self.steps, self.advantages, strict=True):
            logs = own - np.logaddexp.reduce(own)
            loss += -advantage * logs[step["chosen"]] + AIMS["entropy"] * np.exp(logs) @ logs
            loss -= AIMS["barrier"] * logs.sum() * (step["turn"] <= AIMS["opening_turns"])
        for at, (terms, step) in enumerate(zip(self.by_step("terms"), self.steps, strict=True)):
            for _, head, amount in terms[terms["move"] == FORECAST].tolist():
                final = self.trace.finals[step["game"], step["seat"], head - self.first_forecast]
                error = abs(amount + self.out[at, head] - self.first_out[at, head] - final)
                loss += AIMS["forecast"] * (error**2 / 2 if error < 1 else error - 0.5)
        return loss


@pytest.fixture(scope="module", params=["russian-railroads", "dynasties"])
def twin(request):
    return Twin(request.param)


def test_the_changed_inputs_add_up_to_the_whole_first_layer(twin):
    assert twin.inputs.min() == 0
    assert twin.inputs[:, 0].tolist() == [1] * len(twin.inputs)
    assert np.array_equal((twin.inputs @ twin.layers[0] * ONE)[:, 1:], twin.steps["wide"][:, 1:])
    assert np.array_equal(twin.gradient.times_on[: twin.inputs.shape[1]], twin.inputs.sum(axis=0))


def test_the_second_layer_and_the_logits_are_the_twins(twin):
    before_relu, logits, _ = twin.forward(twin.layers)
    errors = (np.maximum(before_relu, 0) - twin.steps["narrow"] / ONE)[:, 1:]
    assert abs(errors).max() < 0.04  # over a hundred products, each rounded to 1/512
    assert abs(errors.mean()) < 0.001
    assert np.concatenate(logits) == pytest.approx(np.concatenate(twin.by_step("logits")), abs=1e-9)


def test_only_learners_are_traced_and_only_leaning_ones_earn_for_a_plan(twin):
    seats = twin.steps["game"] * 4 + twin.steps["seat"]
    assert set(seats) == {0, 1, 2, 4, 5, 6, 7}
    assert set(seats[twin.steps["plan_gain"] != 0]) <= {1, 4}
    assert twin.steps["plan_gain"].any()


@pytest.mark.parametrize("layer", range(3))
def test_the_gradient_is_the_slope_of_the_loss(twin, layer):
    found = twin.gradient[("first", "second", "heads")[layer]][: len(twin.layers[layer])]
    for seed in range(2):
        direction = np.random.default_rng(seed).normal(0, 1e-6, found.shape)
        up, down = (
            [each + sign * direction if each is twin.layers[layer] else each for each in twin.layers]
            for sign in (1, -1)
        )
        scale = 1e-6 * float(np.linalg.norm(found))
        assert (found * direction).sum() == pytest.approx((twin.loss(up) - twin.loss(down)) / 2, abs=1e-3 * scale)


def test_the_exponential_by_arithmetic_is_close_to_the_librarys():
    powers = np.linspace(-12, 0, 25)
    assert [getattr(exponential, "py_func", exponential)(power) for power in powers] == pytest.approx(
        np.exp(powers), rel=1e-3
    )
