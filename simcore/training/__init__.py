"""Making bots stronger."""
