"""Requests as columns, and how a scenario's are drawn."""

import math
from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.scenario import Scenario

Floats = NDArray[np.float64]
Lengths = NDArray[np.int32]

_MOST_QUANTILES = 4096


class Workload(NamedTuple):
    arrival_s: Floats
    input_len: Lengths
    output_len: Lengths
    prompt_len: Lengths
    """What the decoder prefills: the input and its images, or one token after an encoder."""
    hash_ids: NDArray[np.uint64]
    """Prompts are equal as far as their ids are. A request's are those from its start to the next one's."""
    hash_starts: NDArray[np.int64]
    hash_block_tokens: int

    @property
    def shared_share(self) -> float:
        """About the most of the prompts that a prefix cache could find."""
        repeated = self.hash_ids.size - np.unique(self.hash_ids).size
        return min(0.99, repeated * self.hash_block_tokens / float(self.input_len.sum()))

    def head(self, count: int | None) -> "Workload":
        starts = self.hash_starts[: None if count is None else count + 1]
        columns: Any = {name: getattr(self, name)[:count] for name in self._fields[:4]}
        return self._replace(**columns, hash_starts=starts)


class MeanRequest(NamedTuple):
    input_len: float
    output_len: float
    cached_len: float
    """The part of its input that is shared with other requests."""

    @classmethod
    def of(cls, scenario: Scenario) -> "MeanRequest":
        share = (1 + scenario.length_range_ratio) / 2
        input_len, output_len = max(1, scenario.input_len * share), max(1, scenario.output_len * share)
        return cls(input_len, output_len, scenario.prefix_len or input_len * scenario.prefix_cache_hit_rate)


def has_equal_requests(scenario: Scenario) -> bool:
    varies = scenario.input_len_std or scenario.output_len_std or scenario.length_range_ratio < 1
    return not varies and scenario.num_prefixes == 1


def draw(
    scenario: Scenario, count: int, rate: float | None, random: np.random.Generator, longest: int
) -> Workload:
    """Gaps are as `vllm bench serve` draws them; without a rate, all requests are ready at once.

    Lengths are evenly spaced quantiles in a random order, so that even a few requests have the right mean. A
    long tail ends where a request would be over `longest` tokens.
    """
    prefix_len = scenario.prefix_len or 0

    def lengths(given: int, std: float | None, least: int, most: int) -> Lengths:
        if std:
            shape = given - least + 1, std, max(given, most) - least + 1
            if (reached := _long_tailed(*shape, _MOST_QUANTILES).std()) < 0.9 * std:
                raise InputError(
                    f"lengths from {least:,} to {max(given, most):,} tokens with a mean of {given:,} reach a "
                    f"standard deviation of {reached:,.0f}, not {std:,g}; lower it, or raise `max_model_len`"
                )
            table = _long_tailed(*shape, min(count, _MOST_QUANTILES))
            values = least - 1 + table[(random.permutation(count) * len(table)) // count]
        elif scenario.length_range_ratio < 1:
            values = given * (
                1 - (1 - scenario.length_range_ratio) * (random.permutation(count) + 0.5) / count
            )
        else:
            return np.full(count, given, np.int32)
        return np.rint(values).clip(least).astype(np.int32)

    input_len = lengths(
        scenario.input_len, scenario.input_len_std, prefix_len + 1, longest - scenario.output_len
    )
    output_len = lengths(scenario.output_len, scenario.output_len_std, 1, longest - scenario.input_len)
    output_len = np.minimum(output_len, np.maximum(longest - input_len, scenario.output_len))
    arrival_s = np.zeros(count)
    if rate:
        gaps = (
            np.ones(count)
            if scenario.arrivals == "constant"
            else random.gamma(scenario.burstiness, size=count)
        )
        arrival_s = np.cumsum(gaps + 1e-12)
        arrival_s *= count / rate / arrival_s[-1]
    prefixes, starts = np.zeros(1, np.uint64), np.zeros(count + 1, np.int64)
    if prefix_len:
        prefixes, starts = (
            random.integers(scenario.num_prefixes, size=count, dtype=np.uint64),
            np.arange(count + 1),
        )
        if count >= scenario.num_prefixes:  # each as often as another
            prefixes = (random.permutation(count) % scenario.num_prefixes).astype(np.uint64)
    return Workload(arrival_s, input_len, output_len, input_len, prefixes, starts, prefix_len or 1)


def joined(parts: Sequence[Workload], column: str) -> NDArray[Any]:
    return np.concatenate([getattr(part, column) for part in parts])


@lru_cache(maxsize=64)
def _long_tailed(mean: float, std: float, most: float, count: int) -> Floats:
    """Quantiles of a log-normal that is cut off at `most`, shaped so that they have this mean and spread."""
    normal = np.array([NormalDist().inv_cdf((index + 0.5) / count) for index in range(count)])

    def with_mean(sigma: float) -> Floats:
        values: Floats = np.exp(sigma * normal)
        for _ in range(20):
            values = (values * mean / values.mean()).clip(1, most)
        return values

    low, high = 0.0, 2 * math.sqrt(math.log1p((std / mean) ** 2))
    for _ in range(14):
        sigma = (low + high) / 2
        low, high = (sigma, high) if with_mean(sigma).std() < std else (low, sigma)
    return with_mean(low)
