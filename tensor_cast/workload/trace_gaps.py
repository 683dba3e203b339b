"""Tells a time that is a mistake, which would stretch a log and thin its rates, from a quiet spell."""

from collections.abc import Callable

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.workload.requests import Floats

_HOUR_S, _DAY_S = 3600, 86_400
LONGEST_PAUSE_S = 300 * _DAY_S
"""Beyond this a year is wrong, however many rows have it."""
LONGEST_WEEKEND_S = 7 * _DAY_S
OUTER_SHARE = 0.05


def check_gaps(times_s: Floats, describe: Callable[[int], str]) -> str:
    """Raises for a stray time, and returns a note on a gap that may be real. `describe` names a request."""
    if times_s.max() - times_s.min() < _HOUR_S:
        return ""
    order = np.argsort(times_s, kind="stable")
    gaps_s = np.diff(times_s[order])
    widest = int(gaps_s.argmax())
    before, after = widest + 1, len(gaps_s) - widest
    count, row = (before, order[widest]) if before <= after else (after, order[widest + 1])
    outer = max(1, int(OUTER_SHARE * len(order)))
    inner_gaps_s, gap_s = gaps_s[outer:-outer], gaps_s[widest]
    is_apart = len(order) > 2 and count <= outer and gap_s > 3 * inner_gaps_s.max(initial=0)
    length = f"{gap_s / _DAY_S:,.0f} days" if gap_s > 2 * _DAY_S else f"{gap_s / _HOUR_S:.1f} hours"
    with_others = f", with {count - 1:,} more," if count > 1 else ""
    found = (
        f"{describe(int(row))}{with_others} lies {length} {'before' if before <= after else 'after'} the rest"
    )
    if gap_s > LONGEST_PAUSE_S or (is_apart and gap_s > LONGEST_WEEKEND_S):
        raise InputError(f"{found} of the log; correct or delete {'those rows' if count > 1 else 'that row'}")
    outlasts_the_rest = is_apart and gap_s > max(_HOUR_S, gaps_s.sum() - gap_s)
    if outlasts_the_rest or gap_s > LONGEST_WEEKEND_S:
        return f"The mean rate counts a long gap as idle time. In {found}"
    return ""
