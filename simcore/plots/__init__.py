"""Charts in one theme. Each function takes a frame and returns a matplotlib Figure."""
