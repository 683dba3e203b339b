"""Requests to replay: read from a trace, or drawn from a seed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.scenario import Scenario


class Workload(NamedTuple):
    """A column for each property of the requests."""

    arrival_s: NDArray[np.float64]
    input_len: NDArray[np.int32]
    output_len: NDArray[np.int32]
    hash_ids: NDArray[np.uint64]
    hash_starts: NDArray[np.int64]
    hash_block_tokens: int

    def requests(self) -> list["Request"]:
        ids = np.split(self.hash_ids, self.hash_starts[1:-1])
        columns = self.arrival_s.tolist(), self.input_len.tolist(), self.output_len.tolist()
        return list(
            map(Request, *columns, (own.tolist() for own in ids), [self.hash_block_tokens] * len(ids))
        )


class Request(NamedTuple):
    arrival_s: float
    input_len: int
    output_len: int
    hash_ids: Sequence[int] = ()
    """Equal ids mark prompts that are equal up to the end of that block."""
    hash_block_tokens: int = 512


def generate(scenario: Scenario, count: int, burstiness: float, seed: int) -> list[Request]:
    """Uniform lengths, and gaps as `vllm bench serve` draws them; without a rate, all are ready at once."""
    random = np.random.default_rng(seed)
    # Evenly spaced and shuffled, so that even a few requests have the right mean.
    input_lens, output_lens = (
        np.rint(longest * (1 - (1 - scenario.length_range_ratio) * (random.permutation(count) + 0.5) / count))
        .clip(1)
        .astype(int)
        for longest in (scenario.input_len, scenario.output_len)
    )
    arrivals = np.zeros(count)
    if scenario.request_rate:
        arrivals = np.cumsum(random.gamma(burstiness, size=count) + 1e-12)
        arrivals *= count / scenario.request_rate / arrivals[-1]
    return list(map(Request, arrivals.tolist(), input_lens.tolist(), output_lens.tolist()))
