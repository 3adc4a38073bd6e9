"""Experiments made of runs: comparisons, sweeps, ladders and balancing."""
