"""Making bots stronger: tuning the heuristic ones, and self-play for the networks."""
