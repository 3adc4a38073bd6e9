"""What the notebooks of simcore 0.1 call. Each call shows the nearest of today's analyses, and returns its result."""
