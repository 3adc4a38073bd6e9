"""Bots: profiles, the choice of a move, and search. They know no game."""
