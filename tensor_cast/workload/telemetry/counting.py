"""Turns series of counters and gauges into what happened between their samples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.workload.requests import Floats
from tensor_cast.workload.telemetry.series import MetricSeries, Quantity
from tensor_cast.workload.telemetry.window import Window

STEPS_OF_A_GAP = 5
"""A longer time without a sample is left out, since nothing says when its requests came."""
_REPLICAS: Quantity = ("replicas", None)
_Falls = dict[str, set[tuple[float, float]]]
"""By server, the times between which its count of requests fell."""


def stretches_of(series: Sequence[MetricSeries], source: str) -> tuple[list[Window], list[str]]:
    """Return a window from each sample to the next, and what to know of them."""
    counted = [each for each in series if each.quantity[0] == "requests"]
    if not counted or not any(each.quantity[0] == "prompt_tokens" for each in series):
        raise InputError(
            f"{source} does not count requests and their tokens; docs/telemetry.md lists the metrics"
        )
    series = [*series, *_presences(series)]
    steps_s = [step for each in counted for step in np.diff(sorted(each.values))]
    if not steps_s:
        note = "There is one sample of each server, so the figures are means since it started"
        return [_since_start(series)], [note]
    step_s = float(np.median(steps_s))
    clock_s = _clock(counted, step_s)
    totals: dict[Quantity, Floats] = defaultdict(lambda: np.zeros(len(clock_s) - 1))
    falls = _falls(counted)
    for each in series:
        # A replica that came back with new counters after a gap was scaled away, and served nothing.
        returns_s = [
            to_s for from_s, to_s in falls[each.scheduler[0]] if to_s - from_s > STEPS_OF_A_GAP * step_s
        ]
        totals[each.quantity] += np.diff(np.interp(clock_s, *_cumulative(each, clock_s[0], returns_s)))
    spans_s = np.diff(clock_s)
    is_gap = spans_s > STEPS_OF_A_GAP * step_s
    notes = []
    if is_gap.any():
        notes.append(f"{spans_s[is_gap].sum() / 60:,.0f} minutes have no samples, and are left out")
    if resets := _resets(falls, len(steps_s) / len(counted), source):
        notes.append(f"Counters were reset {resets:,} {'time' if resets == 1 else 'times'}, as by a restart")
    windows = [
        _window(clock_s[index], spans_s[index], {key: float(each[index]) for key, each in totals.items()})
        for index in np.flatnonzero(~is_gap)
    ]
    return windows, notes


def _presences(series: Sequence[MetricSeries]) -> list[MetricSeries]:
    """Return a gauge of 1 for each scheduler, unless a query has summed over them."""
    gauges = [each for each in series if each.quantity[0] == "running" and each.scheduler[0]]
    return [each._replace(quantity=_REPLICAS, values=dict.fromkeys(each.values, 1)) for each in gauges]


def _clock(counted: Sequence[MetricSeries], step_s: float) -> Floats:
    """Replicas are sampled one after another, so it runs from the last to begin to the first to end."""
    spans = [(min(each.values), max(each.values)) for each in counted if len(each.values) > 1]
    firsts, lasts = np.array(spans).T
    begin_s, end_s = (
        firsts[firsts < firsts.min() + step_s / 2].max(),
        lasts[lasts > lasts.max() - step_s / 2].min(),
    )
    times_s = np.unique([time_s for each in counted for time_s in each.values])
    return np.asarray(times_s[(begin_s <= times_s) & (times_s <= end_s)])


def _cumulative(series: MetricSeries, begin_s: float, returns_s: Sequence[float]) -> tuple[Floats, Floats]:
    """Return its times, with a counter's increase or a gauge's integral up to each."""
    points = sorted(series.values.items())
    if begin_s < series.started_s < points[0][0]:  # it began from nothing while it was being watched
        points.insert(0, (series.started_s, points[0][1] if series.is_gauge else 0))
    times_s, values = np.array(points, float).T
    if series.is_gauge:
        increases = np.diff(times_s) * (values[1:] + values[:-1]) / 2
    else:
        increases = np.where(np.diff(values) < 0, values[1:], np.diff(values))
    increases[np.isin(times_s[1:], returns_s)] = 0
    return times_s, np.append(0, np.cumsum(increases))


def _falls(counted: Sequence[MetricSeries]) -> _Falls:
    falls: _Falls = defaultdict(set)
    for each in counted:
        for (from_s, before), (to_s, after) in pairwise(sorted(each.values.items())):
            if after < before:
                falls[each.scheduler[0]].add((from_s, to_s))
    return falls


def _resets(falls: _Falls, steps: float, source: str) -> int:
    """`steps` are those of one series. A rollout restarts every replica, so each is judged alone."""
    counts = [len({to_s for _, to_s in own}) for own in falls.values()]
    most = max(counts, default=0)
    if most > max(1, steps / 5) or (most and steps == 1):
        raise InputError(
            f"the counters of {source} fall too often for restarts, so its samples are of several replicas "
            "or out of order; take them from each replica's own address, into a file for each"
        )
    return sum(counts)


def _since_start(series: Sequence[MetricSeries]) -> Window:
    """Each server has counted for its own time, so their rates add up."""
    totals: dict[Quantity, float] = defaultdict(float)
    lives_s = [max(each.values) - each.started_s for each in series]
    seconds = max(lives_s) if all(life_s > 0 for life_s in lives_s) else 0
    for each, life_s in zip(series, lives_s, strict=True):
        scale = (seconds or 1) if each.is_gauge else (seconds / life_s if seconds else 1)
        totals[each.quantity] += scale * each.values[max(each.values)]
    return _window(max(series[0].values) - seconds, seconds, totals)


def _window(start_s: float, seconds: float, totals: Mapping[Quantity, float]) -> Window:
    """A gauge's total is its integral, or its value where the time is not known."""
    total = {name: value for (name, bound), value in totals.items() if bound is None}
    window = Window(float(start_s), float(seconds), total["requests"])
    for (name, bound), count in totals.items():
        if bound is not None:
            window.buckets[name.removesuffix("_bucket"), bound] = count
    for name, counter in (("input_len", "prompt_tokens"), ("output_len", "generation_tokens")):
        if f"{name}_count" in total:
            window.add(name, total.get(f"{name}_sum"), total[f"{name}_count"])
        else:
            window.add(name, total.get(counter), window.requests)
    cached_tokens = total.get("cached_tokens", total.get("cache_hits", 0))
    if "cached_tokens" not in total and total.get("cache_queries"):
        cached_tokens *= total["prompt_tokens"] / total["cache_queries"]
    window.add("hit_rate", cached_tokens, total["prompt_tokens"])
    window.add("ttft_ms", _ms(total.get("ttft_sum")), total.get("ttft_count"))
    window.add("e2e_s", total.get("e2e_sum"), total.get("e2e_count"))
    # A step may give several tokens, and a reply of one token has a TPOT of 0 in its histogram.
    later_tokens = total.get("generation_tokens", 0) - total.get("ttft_count", total["requests"])
    if "tpot_sum" in total:
        lone_tokens = totals.get(("output_len_bucket", 1), 0)
        window.add("tpot_ms", _ms(total["tpot_sum"]), total.get("tpot_count", 0) - lone_tokens)
    else:
        window.add("tpot_ms", _ms(total.get("itl_sum")), later_tokens)
    window.add("acceptance_length", later_tokens, total.get("drafts"))
    for gauge in ("running", "waiting", "replicas", "kv_tokens", "kv_block_tokens"):
        window.add(gauge, total.get(gauge), seconds or 1)
    window.add("kv_usage", total.get("kv_usage"), total.get("replicas", seconds or 1))
    return window


def _ms(seconds: float | None) -> float | None:
    return None if seconds is None else 1e3 * seconds
