"""A balance laboratory for board games."""

__version__ = "0.1.0"
