"""Finds where a costly, roughly monotonic function of a count crosses 1."""

import itertools
import math
from collections.abc import Callable


def largest(ratio: Callable[[int], float | None], guess: int, most: int, tolerance: float) -> int | None:
    """Return about the largest count at which a roughly rising ratio stays under 1.

    A ratio of None ends the search. Latency is close to a power of the load, so secants of the logarithms
    take three or four tries.
    """
    low, high, count = 0, most + 1, min(max(guess, 1), most)
    slope, before = 0.7, None
    for attempt in itertools.count():
        if (value := ratio(count)) is None:
            break
        here = math.log(count), math.log(max(value, 1e-3))
        low, high = (count, high) if value < 1 else (low, count)
        if high <= max(low + 1, low * (1 + tolerance)):
            break
        if before:
            slope = max(0.1, (here[1] - before[1]) / (here[0] - before[0]))
        # Aiming a little past the root closes the bracket from the other side.
        reach = min(max(-here[1] / slope, -3), 3) - math.copysign(tolerance / 3, here[1])
        before, count = here, round(count * math.exp(reach))
        is_bracketed = low > 0 and high <= most
        if is_bracketed and (attempt > 5 or not low <= count <= high):
            count = math.isqrt(low * high)
        elif attempt > 5:
            count = 4 * low or high // 4
        count = min(max(count, low + 1), high - 1)
    return low or None


def least(holds: Callable[[int], bool], high: int, tolerance: float = 0.005) -> int:
    """Return the least count that holds, given that `high` does. It is quick if the two are near."""
    step = max(1, high // 32)
    while (low := max(0, high - step)) and holds(low):
        high, step = low, 2 * step
    while high - low > max(1, int(high * tolerance)):
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
