"""Audit the statistics in a venue's papers.

The names in __init__.pyi are the public API; every submodule is internal. They load on first use,
so that `sigaudit --help` does not wait for the scientific stack.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
