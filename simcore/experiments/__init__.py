"""Experiments made of runs: comparisons, sweeps, ladders, tuning and balancing."""
