"""Timing one call, on a CUDA device or on the CPU."""

import math
import time
from collections.abc import Callable, Sequence
from functools import cache
from itertools import cycle, islice
from statistics import median

import torch

Call = Callable[[], object]

REPEATS, LEAST_CALLS = 5, 8
_EVICTING_BYTES = {"cpu": 32 * 2**20, "cuda": 512 * 2**20}
_LEAST_EVICTION_S = 50e-6
"""No GPU reads those bytes sooner."""


def time_us(calls: Sequence[Call], device: torch.device, graph: bool = True) -> float:
    """Return the device's time for one of `calls`, which do the same work on separate copies of the data."""
    if device.type != "cuda":
        return _cpu_us(calls)
    batch = list(islice(cycle(calls), max(len(calls), LEAST_CALLS)))

    def run() -> None:
        for call in batch:
            call()

    # Capture wants its warm-up on another stream than the default one.
    side = torch.cuda.Stream()
    side.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(side if graph else None):
        run()
    torch.cuda.synchronize()
    if graph:
        captured = torch.cuda.CUDAGraph()
        with torch.cuda.graph(captured):
            run()
    return _events_us(captured.replay if graph else run, device) / len(batch)


def _events_us(run: Call, device: torch.device) -> float:
    """Each run waits behind reads that evict its data, until the host has queued all of its kernels."""
    start_s = time.perf_counter()
    run()
    evictions = min(1000, math.ceil(2 * (time.perf_counter() - start_s) / _LEAST_EVICTION_S))
    spans = [[torch.cuda.Event(enable_timing=True) for _ in range(2)] for _ in range(REPEATS)]
    for start, end in spans:
        for _ in range(evictions):
            _evicting(device).sum()
        if torch.distributed.is_initialized():  # so that no rank times its wait for the others
            torch.distributed.all_reduce(_evicting(device)[:1])
        start.record()
        run()
        end.record()
    torch.cuda.synchronize()
    return 1e3 * float(median(start.elapsed_time(end) for start, end in spans))


def _cpu_us(calls: Sequence[Call]) -> float:
    """Between two calls in a model, its weights push even the dispatching code out of the caches."""
    # One thread's own time leaves out whatever else the machine runs.
    alone = torch.get_num_threads() == 1 and not torch.distributed.is_initialized()
    clock = time.thread_time if alone else time.perf_counter
    times_s = []
    for call in islice(cycle(calls), 1 + REPEATS):
        _evicting(torch.device("cpu")).sum()
        start = clock()
        call()
        times_s.append(clock() - start)
    return 1e6 * median(times_s[1:])


@cache
def _evicting(device: torch.device) -> torch.Tensor:
    return torch.ones(_EVICTING_BYTES[device.type] // 4, device=device)
