"""Rules as data: their schema, their files and their origins. It knows no game."""
