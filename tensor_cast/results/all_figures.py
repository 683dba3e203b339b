"""Every declared figure, for the code that handles records of any kind."""

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from tensor_cast.results.figures import FIGURES, Figure


@cache
def all_figures() -> dict[str, Figure[Any]]:
    """Return the figures of every module of this folder whose name ends in `_figures`, by key."""
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if module.name.endswith("_figures"):
            import_module(f"{__package__}.{module.name}")
    return FIGURES
