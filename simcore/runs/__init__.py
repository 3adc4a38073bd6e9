"""Stored runs: playing them, their folder of Parquet files, and reading it."""
