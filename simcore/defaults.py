"""What the commands and their functions do unless they are told otherwise. The default bot is each game's own."""

from simcore.bots import EXPERT, STANDARD

DEFAULT_SEED = 1
DEFAULT_GAMES = 10_000  # of a run, and of each setting of a sweep
DEFAULT_TABLES = ("games", "seats", "rounds", "items")
COMPARE_GAMES = 20_000  # in each arm
WORTH_GAMES, WORTH_MARGIN = 20_000, 0.03
BALANCE_MARGIN = 0.01
LADDER_GAMES, LADDER_BOTS = 4_000, ("random", "novice", STANDARD, "search", EXPERT)
ADVICE_GAMES = 2_000  # for each choice
REVIEW_GAMES = 2_000  # for each of the two choices behind a loss
TRAINING_GAMES = 100_000  # for a network that has been trained before
TUNING_GAMES = 200_000
RETUNE_GAMES = 40_000  # for each adaptation of each bot
