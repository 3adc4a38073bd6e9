"""One game in progress: step it, ask for advice, review it."""

ADVICE_GAMES = 2_000  # for each choice
REVIEW_GAMES = 2_000  # for each of the two choices behind a loss
