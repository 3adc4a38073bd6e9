"""Making bots stronger: tuning the heuristic ones, and self-play for the networks."""

TRAINING_GAMES = 100_000  # for a network that has been trained before


TUNING_GAMES = 200_000
RETUNE_GAMES = 40_000  # for each adaptation of each bot
