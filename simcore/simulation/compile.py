"""Compile one part of a game into the cache: see `parts.compile_ahead`."""

import sys

import numpy as np

from simcore.simulation.batch import play_batch
from simcore.simulation.parts import link
from simcore.simulation.setup import make_setup

if __name__ == "__main__":
    game, part = sys.argv[1:]
    setup = make_setup(game, bots="random")
    if part == "play":
        play_batch(setup, 0, np.arange(0))
    else:
        link(setup, part)
