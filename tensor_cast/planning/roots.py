"""Where a costly, roughly monotonic function of a count crosses its limit."""

import itertools
import math
from collections.abc import Callable

TOLERANCE = 0.03


def largest(strain: Callable[[int], float], guess: int, least: int, most: int) -> int | None:
    """The largest count, to within TOLERANCE, at which a roughly rising strain stays under 1.

    Latency is close to a power of the load, so secants of the logarithms take three or four tries.
    """
    low, high, count = least - 1, most + 1, min(max(guess, least), most)
    slope, before = 0.7, None
    for attempt in itertools.count():
        here = math.log(count), math.log(max(strain(count), 1e-3))
        low, high = (count, high) if here[1] < 0 else (low, count)
        if high <= max(low + 1, low * (1 + TOLERANCE)):
            break
        if before:
            slope = max(0.1, (here[1] - before[1]) / (here[0] - before[0]))
        # Aiming a little past the root closes the bracket from the other side.
        reach = min(max(-here[1] / slope, -3), 3) - math.copysign(TOLERANCE / 3, here[1])
        before, count = here, round(count * math.exp(reach))
        is_bracketed = least <= low and high <= most
        if is_bracketed and (attempt > 5 or not low <= count <= high):
            count = math.isqrt(low * high)
        elif attempt > 5:
            count = 4 * low if least <= low else high // 4
        count = min(max(count, low + 1), high - 1)
    return low if low >= least else None


def least(holds: Callable[[int], bool], guess: int, most: int) -> int | None:
    """The least count up to `most` that holds, given that larger ones hold too; quick for a good guess."""
    step = max(1, guess // 16)
    if holds(guess):
        high = guess
        while (low := max(0, high - step)) and holds(low):
            high, step = low, 4 * step
    else:
        low = guess
        while (high := min(most, low + step)) > low and not holds(high):
            low, step = high, 4 * step
        if high <= low:
            return None
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
