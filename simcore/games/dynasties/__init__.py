"""Dynasties: Heirate & Herrsche, for 3 to 5 players. docs/dynasties.md lists the sources and each assumed reading."""
