"""How the bots value a move. Nothing here reads what the seat to move cannot see."""
