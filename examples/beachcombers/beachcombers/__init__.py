"""Beachcombers: each round the tide washes up shells, and the players take turns to pick them up.

A shell scores at once. At the end, each shell of a player's secret favourite kind scores again, and so does each full
set of kinds. The first pick passes to the left with every round.
"""
