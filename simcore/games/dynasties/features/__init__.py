"""How a network sees the game: see `bots.features`."""
