"""Intervals and tests on plain frames. The game is the unit throughout; it knows no game."""
