"""How a scenario's requests are drawn, and what they come to in the mean."""

import math
from functools import cached_property, lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.errors import InputError
from tensor_cast.spec.fields import MAX_COUNT
from tensor_cast.spec.load import MOST_TURNS, Load, RequestShape
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.prefixes import Indices, Spans, first_turns, with_own_spans
from tensor_cast.workload.requests import Floats, Lengths, Workload

_MOST_QUANTILES = 4096
_LONGEST_PAUSE_MS = 7 * 86_400e3


class MeanRequest(NamedTuple):
    input_len: float
    output_len: float
    cached_len: float
    """The part of its input that an earlier request has computed."""
    think_s: float = 0
    turns: float = 1
    """Of the mean session."""

    @classmethod
    def of(cls, scenario: Scenario, max_context: int | None = None) -> "MeanRequest":
        longest = longest_request(scenario, max_context)
        means = [cls._of_class(each.scenario, longest) for each in scenario.classes]
        if len(means) == 1:
            return means[0]
        requests = [each.share * mean.turns for each, mean in zip(scenario.classes, means, strict=True)]
        return cls(*np.average(means, axis=0, weights=requests).tolist())._replace(turns=sum(requests))

    @classmethod
    def _of_class(cls, scenario: Load, longest: int) -> "MeanRequest":
        share = (1 + scenario.length_range_ratio) / 2
        first_len, output_len = max(1, scenario.input_len * share), max(1, scenario.output_len * share)
        shared_len = scenario.prefix_len or first_len * scenario.prefix_cache_hit_rate
        if not scenario.has_sessions:
            return cls(first_len, output_len, shared_len)
        turns, added_len = scenario.turns or 1, _turn_input_len(scenario) * share
        most_turns = 1 + max(0, longest - first_len - output_len) // (added_len + output_len)
        # A request is likelier to be in a long session than a session is to be long.
        earlier_turns = (min(turns + (scenario.turns_std or 0) ** 2 / turns, most_turns) - 1) / 2
        input_len, firsts = first_len + earlier_turns * (added_len + output_len), 1 / min(turns, most_turns)
        new_len = firsts * (first_len - shared_len) + (1 - firsts) * added_len
        think_s = (scenario.think_time_s or 0) * (1 - 1 / turns)
        return cls(input_len, output_len, max(0, input_len - new_len), think_s, turns)


def longest_request(scenario: Scenario, max_context: int | None) -> int:
    return scenario.max_model_len or max_context or MAX_COUNT


def session_len(scenario: Scenario, max_context: int | None) -> int:
    """The tokens that a session of the mean length ends with, in the class where those are most."""
    ends = (
        each.input_len
        + (math.ceil(each.turns or 1) - 1) * (_turn_input_len(each) + each.output_len)
        + each.output_len
        for _, _, each, _ in scenario.classes
    )
    return min(max(ends), longest_request(scenario, max_context))


def has_long_tails(scenario: Scenario) -> bool:
    return bool(scenario.input_len_std or scenario.output_len_std) or len(scenario.classes) > 1


def has_equal_requests(scenario: Scenario) -> bool:
    varies = has_long_tails(scenario) or scenario.length_range_ratio < 1
    return not varies and scenario.num_prefixes == 1 and (scenario.lora_adapters or 1) == 1


class Draw:
    """Successive parts of one stream of sessions. Without `turns`, a session is one request.

    Lengths are evenly spaced quantiles in a random order, so that even a few requests have the right mean. A
    long tail ends where a request would be over `longest` tokens.
    """

    def __init__(self, scenario: Scenario, longest: int) -> None:
        self.scenario, self.longest = scenario, longest
        self.classes = [each.scenario for each in scenario.classes]
        self.num_requests, self.now_s = 0, 0.0

    @cached_property
    def random(self) -> "np.random.Generator":
        """Equal requests need none, and importing it takes a twentieth of a short command."""
        return np.random.default_rng(self.scenario.seed)

    def sessions(self, count: int, rate: float | None = None, *, cut_short: bool = False) -> Workload:
        """Without a rate, all are ready at once. Those that are `cut_short` end at any of their turns."""
        kind: NDArray[Any] = np.zeros(count, np.uint8)
        if len(self.classes) > 1:
            bounds = np.cumsum([each.share for each in self.scenario.classes])[:-1]
            kind = bounds.searchsorted((self.random.permutation(count) + self.random.random()) / count)
        input_len = self._by_class(kind, self._input_lens, np.int32)
        output_len = self._by_class(kind, self._output_lens, np.int32)
        usual_output_len = np.array([each.output_len for each in self.classes], np.int32)[kind]
        output_len = np.minimum(output_len, np.maximum(self.longest - input_len, usual_output_len))
        workload = Workload.of(self._arrivals(count, rate), input_len, output_len, kind=kind.astype(np.uint8))
        if self.scenario.has_sessions or any(each.prefix_len for each in self.classes):
            workload = self._with_turns(workload, cut_short)
        self.num_requests += len(workload.parent)
        adapters = self.scenario.lora_adapters
        return with_adapters(workload, adapters, self.random) if adapters else workload

    def _arrivals(self, count: int, rate: float | None) -> Floats:
        """As `vllm bench serve` draws them."""
        if not rate:
            return np.zeros(count)
        is_even = self.scenario.arrivals == "constant"
        gaps = np.ones(count) if is_even else self.random.gamma(self.scenario.burstiness, size=count)
        arrival_s: Floats = np.cumsum(gaps + 1e-12)
        arrival_s *= count / rate / arrival_s[-1]
        arrival_s += self.now_s
        self.now_s = arrival_s[-1]
        return arrival_s

    def _with_turns(self, firsts: Workload, cut_short: bool) -> Workload:
        """A session that would outgrow the context starts again from its first prompt, as if compacted."""
        shared, first_span = self._prefixes(firsts.kind)
        turns = self._by_class(firsts.kind, self._turns, np.int64)
        if cut_short:
            turns = np.ceil(turns * (self.random.permutation(len(turns)) + 0.5) / len(turns)).astype(np.int64)
        starts = np.cumsum(turns) - turns
        columns: list[NDArray[Any]] = [*firsts[:3], firsts.kind, first_span]
        arrival_s, input_len, output_len, kind, deepest = (np.repeat(each, turns) for each in columns)
        parent = np.arange(len(kind), dtype=np.int32) - 1
        parent[starts] = -1
        is_later, think_s, added_len = parent >= 0, np.zeros(len(kind)), np.zeros(len(kind), np.int64)
        replies = self._by_class(kind[is_later], self._output_lens, np.int32)
        output_len[is_later] = np.minimum(replies, np.maximum(self.longest - input_len, output_len)[is_later])
        added_len[is_later] = self._by_class(kind[is_later], self._added_lens, np.int64)
        think_s[is_later] = self._by_class(kind[is_later], self._pauses, np.float64)
        reused_len = np.zeros(len(kind), np.int32)
        for turn in range(1, turns.max()):
            starts, turns = starts[turns > turn], turns[turns > turn]
            rows = starts + turn
            so_far = input_len[rows - 1] + output_len[rows - 1]
            fits = so_far + added_len[rows] + output_len[rows] <= self.longest
            rows = rows[fits]
            reused_len[rows], input_len[rows], deepest[rows] = (
                so_far[fits],
                so_far[fits] + added_len[rows],
                -1,
            )
        total_len = input_len + output_len
        spans, prefix = with_own_spans(shared, deepest, parent, reused_len, total_len, self.num_requests)
        return Workload.of(
            arrival_s,
            input_len,
            output_len,
            parent=parent,
            think_s=think_s,
            kind=kind,
            spans=spans,
            prefix=prefix,
        )

    def _prefixes(self, kind: NDArray[Any]) -> tuple[Spans, Indices]:
        def numbers(each: Scenario, count: int) -> NDArray[Any]:
            drawn = self.random.integers(each.num_prefixes, size=count, dtype=np.uint64)
            if count >= each.num_prefixes:  # each as often as another
                return self.random.permutation(count) % each.num_prefixes
            return drawn

        prefix_len = np.array([each.prefix_len or 0 for each in self.classes])
        keys = self._by_class(kind, numbers, np.int64) + kind.astype(np.int64) * MAX_COUNT
        keys, span = np.unique(keys, return_inverse=True)
        spans = Spans.of(np.full(len(keys), -1), prefix_len[keys // MAX_COUNT], keys)
        return spans, np.where(prefix_len[kind] > 0, span, -1).astype(np.int32)

    def _by_class(self, kind: NDArray[Any], values: Any, dtype: Any) -> NDArray[Any]:
        whole = np.empty(len(kind), dtype)
        for index, each in enumerate(self.classes):
            if count := int((rows := kind == index).sum()):
                whole[rows] = values(each, count)
        return whole

    def _input_lens(self, each: Scenario, count: int) -> Lengths:
        least = (each.prefix_len or 0) + 1
        return self._lengths(
            each, count, each.input_len, each.input_len_std, least, self.longest - each.output_len
        )

    def _output_lens(self, each: Scenario, count: int) -> Lengths:
        return self._lengths(
            each, count, each.output_len, each.output_len_std, 1, self.longest - each.input_len
        )

    def _added_lens(self, each: Scenario, count: int) -> Lengths:
        return self._lengths(each, count, _turn_input_len(each), each.turn_input_len_std, 1, self.longest)

    def _pauses(self, each: Scenario, count: int) -> Floats | float:
        mean_ms, std_ms = 1e3 * (each.think_time_s or 0), 1e3 * (each.think_time_std_s or 0)
        if mean_ms <= 1 or not std_ms:
            return mean_ms / 1e3
        return self._shuffled(count, mean_ms, std_ms, _LONGEST_PAUSE_MS) / 1e3

    def _turns(self, each: Scenario, count: int) -> NDArray[Any] | float:
        """Fractions are carried on from one session to the next, which keeps the mean."""
        if not each.has_sessions or each.turns is None:
            return 1
        turns = (
            self._shuffled(count, each.turns, each.turns_std, MOST_TURNS)
            if each.turns_std
            else np.full(count, each.turns)
        )
        return np.diff(np.floor(np.cumsum(turns) + 0.5), prepend=0).clip(1)

    def _lengths(
        self, each: Scenario, count: int, given: int, std: float | None, least: int, most: int
    ) -> Lengths:
        if std:
            shape = given - least + 1, std, max(given, most) - least + 1
            if (
                not self.scenario.workload
                and (reached := _long_tailed(*shape, _MOST_QUANTILES).std()) < 0.9 * std
            ):
                raise InputError(
                    f"lengths from {least:,} to {max(given, most):,} tokens with a mean of {given:,} reach a "
                    f"standard deviation of {reached:,.0f}, not {std:,g}; lower it, or raise `max_model_len`"
                )
            values = least - 1 + self._shuffled(count, *shape)
        elif each.length_range_ratio < 1:
            values = given * (
                1 - (1 - each.length_range_ratio) * (self.random.permutation(count) + 0.5) / count
            )
        else:
            return np.full(count, given, np.int32)
        return np.rint(values).clip(least).astype(np.int32)

    def _shuffled(self, count: int, mean: float, std: float, most: float) -> Floats:
        table = _long_tailed(mean, std, most, min(count, _MOST_QUANTILES))
        return table[(self.random.permutation(count) * len(table)) // count]


def with_adapters(workload: Workload, adapters: int | None, random: "np.random.Generator") -> Workload:
    """A session keeps its adapter."""
    if not adapters or adapters == 1:
        return workload
    chosen = random.integers(adapters, size=len(workload.parent), dtype=np.int32)
    return workload._replace(adapter=chosen[first_turns(workload.parent)])


def _turn_input_len(scenario: RequestShape) -> int:
    return scenario.turn_input_len or scenario.input_len - (scenario.prefix_len or 0)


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
