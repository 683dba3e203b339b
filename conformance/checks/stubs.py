"""Stubs for packages that a consumer imports and that no check calls."""

import sys
from unittest.mock import MagicMock


def stub_torchvision() -> None:
    """Let torchvision be imported, since it has no release that loads beside a CPU build of torch."""
    from transformers.utils import is_torchvision_available

    is_torchvision_available()  # transformers remembers that it is absent
    for module in ("", ".io", ".transforms", ".transforms.functional", ".transforms.v2"):
        sys.modules[f"torchvision{module}"] = MagicMock()
