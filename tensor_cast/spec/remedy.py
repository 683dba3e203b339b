"""A change to a question that would give it a better answer."""

from collections.abc import Iterable
from typing import NamedTuple

from tensor_cast.files.records import Record


class Remedy(NamedTuple):
    words: str
    """They follow "It would fit with"."""
    changes: Record
    """The fields that it sets, of which None leaves one open. It is empty if the user has to choose them."""


def would_fit(remedies: Iterable[Remedy], otherwise: str) -> str:
    words = ", or with ".join(remedy.words for remedy in remedies)
    return f"It would fit with {words}." if words else otherwise
