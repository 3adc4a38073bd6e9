"""How the game is played. It knows nothing of bots or pictures."""
