"""Bots, all behind one protocol. They know no game."""

DEFAULT_BOT = "standard"
EXPERT = "expert"
