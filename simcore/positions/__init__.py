"""One game in progress: step it, ask for advice, review it."""
