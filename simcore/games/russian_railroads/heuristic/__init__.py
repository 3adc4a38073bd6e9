"""What the bots think a move is worth, in points.

A move is rated by what it adds: income times the rounds left, plus named weights for progress that has yet to pay.
Nothing is played ahead on a copy of the game, and a line is valued again only as far as it has changed.
"""
