"""The page on which people play, and the replay as a file. It knows no game, and no rule."""
