"""Notebook in, article out. The public names are in `__init__.pyi`; see docs/articles.md."""

import lazy_loader

# Imported on first use: the command line reads the catalog without waiting for numba and polars.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
