"""Timing one call, on a CUDA device or on the CPU."""

import time
from collections.abc import Callable, Sequence
from itertools import cycle, islice, pairwise
from statistics import median

import torch

Call = Callable[[], object]

REPEATS = 5
_EVICTING_BYTES = 32 * 2**20


def time_us(calls: Sequence[Call], device: torch.device, graph: bool = True, least_calls: int = 8) -> float:
    """`calls` do the same work on separate copies of the data, and take turns."""
    if device.type != "cuda":
        return _cpu_us(calls)
    batch = list(islice(cycle(calls), max(len(calls), least_calls)))

    def run() -> None:
        for call in batch:
            call()

    # Capture wants its warm-up on another stream than the default one.
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side if graph else None):
        run()
    torch.cuda.synchronize()
    if not graph:
        return _events_us(run) / len(batch)
    captured = torch.cuda.CUDAGraph()
    with torch.cuda.graph(captured):
        run()
    return _events_us(captured.replay) / len(batch)


def _events_us(run: Call) -> float:
    events = [torch.cuda.Event(enable_timing=True) for _ in range(REPEATS + 1)]
    for event in events:
        run()
        event.record()
    torch.cuda.synchronize()
    return 1e3 * float(median(start.elapsed_time(end) for start, end in pairwise(events)))


def _cpu_us(calls: Sequence[Call]) -> float:
    """Between two calls in a model, its weights push even the dispatching code out of the caches."""
    # One thread's own time leaves out whatever else the machine runs.
    alone = torch.get_num_threads() == 1 and not torch.distributed.is_initialized()
    clock = time.thread_time if alone else time.perf_counter
    weights = torch.ones(_EVICTING_BYTES // 4)
    times_s = []
    for call in islice(cycle(calls), 1 + REPEATS):
        weights.sum()
        start = clock()
        call()
        times_s.append(clock() - start)
    return 1e6 * median(times_s[1:])
