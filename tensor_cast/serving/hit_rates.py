"""The hit rate that a run's requests would have in caches of other sizes."""

import math
from collections.abc import Sequence

import numpy as np

from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.serving.deployment.offload import cache_tokens
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.served import ServedLoad
from tensor_cast.workload.requests import Workload


def hit_rate_curve(served: ServedLoad) -> list[Record]:
    """For one cache that all ranks share, at sizes around their own. Empty where nothing is shared."""
    run, pool = served.run, served.placed.pool_of("prefill")
    if (
        not run
        or not served.has_finished_any
        or not run.workloads[0].shares_tokens
        or not pool.memory.bytes_per_token
    ):
        return []
    own = pool.memory.kv_pool_bytes / pool.memory.bytes_per_token
    most = 2 + max(2, math.ceil(math.log2(cache_tokens(served.placed.scenario, pool) / own)))
    sizes = [own * 2.0**power for power in range(-2, most + 1)]
    ranks = len(run.simulator.pools[0].ranks)
    rates = hit_rates(
        Workload.joined(run.workloads), [size * ranks for size in sizes], pool.memory.block_size, run
    )
    return [
        {
            "per_device_gib": size * pool.memory.bytes_per_token / GIB,
            "tokens": round(size * pool.ranks),
            "hit_rate": rate,
        }
        for size, rate in zip(sizes, rates, strict=True)
    ]


def hit_rates(
    workload: Workload, sizes_tokens: Sequence[float], block_size: int, run: Run | None = None
) -> list[float]:
    """Of one cache of each size that all requests share, in the order that a run sent them, if any."""
    rows, counted = None, np.arange(len(workload.parent))
    if run is not None:
        sent_us = np.asarray(run.simulator.log.sent_us)
        rows = np.argsort(sent_us, kind="stable")[(sent_us < 0).sum() :]
        counted = run.within_window(counted)[run.is_finished]
    prompt_tokens = workload.prompt_len[counted].sum()
    return [
        float(workload.cached_tokens(size, block_size, rows)[counted].sum() / prompt_tokens)
        for size in sizes_tokens
    ]
