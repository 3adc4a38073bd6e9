import numpy as np
import pytest
from scipy.stats import chisquare

from simcore.kernel.compiler import compiled
from simcore.kernel.streams import draw, shuffle, stream, uniform

# The reference SplitMix64's first outputs from the seed 1234567.
PUBLISHED = (6457827717110365317, 3203168211198807973, 9817491932198370423)


def splitmix(seed, index):
    z = (seed + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def test_the_plain_generator_is_splitmix64():
    assert tuple(splitmix(1234567, index) for index in range(3)) == PUBLISHED


@pytest.mark.parametrize("key", [0, 1, 1234567, 2**63 - 1])
@pytest.mark.parametrize("index", [0, 1, 2**41])
def test_a_number_depends_on_its_key_and_index_alone(key, index):
    assert uniform(key, index) == (splitmix(key, index) >> 11) / 2**53
    assert draw(key, index, 2**23 - 1) == (splitmix(key, index) >> 24) * (2**23 - 1) >> 40
    assert stream(key, index) == splitmix(splitmix(key, 0) >> 1, index) >> 1


def test_neighbouring_seeds_and_games_share_no_stream():
    assert len({stream(seed, game) for seed in range(100) for game in range(100)}) == 10_000


def test_the_first_draws_of_neighbouring_games_are_even_and_unrelated():
    rolls = np.array([draw(stream(0, game), 0, 6) for game in range(20_000)])
    assert chisquare(np.bincount(6 * rolls[::2] + rolls[1::2], minlength=36)).pvalue > 0.001


@compiled
def shuffle_each(piles, count):
    for game in range(len(piles)):
        shuffle(piles[game], count, stream(0, game))


def test_a_shuffle_gives_each_order_alike_and_leaves_the_rest():
    piles = np.tile(np.arange(6), (12_000, 1))
    shuffle_each(piles, 4)
    orders, counts = np.unique(piles, axis=0, return_counts=True)
    assert len(orders) == 24
    assert (np.sort(orders[:, :4]) == np.arange(4)).all()
    assert (orders[:, 4:] == [4, 5]).all()
    assert chisquare(counts).pvalue > 0.001
