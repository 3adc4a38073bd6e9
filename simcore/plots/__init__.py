"""Plain frames in, matplotlib Axes out. The public names are in `__init__.pyi`; see docs/analysis.md."""

import lazy_loader

# Imported on first use: the games import `scene`, and must not wait for matplotlib.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
