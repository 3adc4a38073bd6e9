"""Bots, all behind one protocol. They know no game."""

DEFAULT_BOT = "standard"
EXPERT = "expert"
EXPERTS = (EXPERT, f"{EXPERT}-b", f"{EXPERT}-c")  # from the seeds 1, 2 and 3
