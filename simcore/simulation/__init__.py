"""Setting games up, playing a batch of them, and its tables. It names no game, and stores nothing."""
