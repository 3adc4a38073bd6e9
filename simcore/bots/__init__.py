"""Bots, all behind one protocol. They know no game."""

STANDARD, EXPERT = "standard", "expert"
STANDARDS = (STANDARD, f"{STANDARD}-b")  # the heuristic bots, from two seeds
EXPERTS = (EXPERT, f"{EXPERT}-b", f"{EXPERT}-c")  # from the seeds 1, 2 and 3
