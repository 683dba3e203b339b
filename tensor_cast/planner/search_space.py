"""What a question leaves for a search to choose."""

from typing import NamedTuple


class SearchSpace(NamedTuple):
    num_devices: int | None = None
    """The devices that the user has, or None if their number is the question."""
    budgets: tuple[int, ...] = ()
    """The token budgets that the user allows. Without any, all are allowed."""
    pinned: frozenset[str] = frozenset()
    """The fields that the user gave, which the search leaves alone."""
    shares_prefixes: bool = False
    """It matters to the prefix cache which replica gets a request."""
