"""All that leans on numba's private names, which is why its version is capped."""
