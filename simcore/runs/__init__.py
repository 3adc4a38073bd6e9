"""Runs: their description, the parallel runner and the Parquet store. It names no game."""

DEFAULT_GAMES = 10_000
DEFAULT_SEED = 1
