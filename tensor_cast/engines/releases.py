"""Reads the version of an engine as people and image tags write it."""

import re
from functools import lru_cache

from tensor_cast.errors import InputError

NEWEST = ("latest", "main", "nightly")
"""These versions stand for an engine's newest code."""
LEAST_BUILD = 100
"""A llama.cpp that was built without its history of commits calls itself build 0 or 1."""


@lru_cache(maxsize=256)
def release_of(version: str) -> tuple[int, ...]:
    """Return the numbers of a version, which may be a whole image tag: sglang-0.5.8-rocm700 is (0, 5, 8)."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9}){1,2}", version) or re.fullmatch(r"v?\d{1,9}", version)
    found = found or re.search(r"(?<![a-z\d])b\d{3,9}\b", version)
    if not found:
        raise InputError(f"`engine_version` must hold a version such as 0.10.2, not {version!r}")
    return (*map(int, found[0].lstrip("vb").split(".")), 0, 0)[:3]
