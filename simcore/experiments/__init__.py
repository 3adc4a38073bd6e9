"""Experiments made of runs: comparisons, sweeps, ladders, tuning and balancing."""

from simcore.bots import EXPERT, STANDARD

# Defaults that the command line shows without loading the engine.
COMPARE_GAMES = 20_000
WORTH_GAMES, WORTH_MARGIN = 20_000, 0.03
LADDER_GAMES = 4_000
LADDER_BOTS = ("random", "novice", STANDARD, "search", EXPERT)
