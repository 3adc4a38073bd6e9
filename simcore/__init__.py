"""A balance laboratory for board games. The public interface is in `__init__.pyi`; see docs/api.md."""

import lazy_loader

from simcore.version import VERSION as __version__  # noqa: F401

# Imported on first use: numba and polars take a second to load.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
