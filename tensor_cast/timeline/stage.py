"""One device's part of a forward pass: how long it takes, and what it holds."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial, reduce
from itertools import groupby
from typing import Any

import numpy as np

from tensor_cast.batch import Number, Sequences, Step, tokens_of
from tensor_cast.cost import Cost
from tensor_cast.graph.graph import Graph
from tensor_cast.graph.ops import Collective
from tensor_cast.graph.size import Size, Symbols, total
from tensor_cast.tape import keyed, sum_over
from tensor_cast.timeline import memory, streams
from tensor_cast.timeline.memory import Cache
from tensor_cast.timeline.pricing import Price, Pricer
from tensor_cast.timeline.streams import Slot

Term = Callable[[Symbols], Number]


class StepSymbols(Symbols):
    """A step's sizes, worked out when a price first asks for them."""

    def __missing__(self, name: str) -> Number:
        if name not in _FROM_STEP:
            return super().__missing__(name)
        value = self[name] = keyed(_FROM_STEP[name](self["step"]))
        return value


_FROM_STEP: dict[str, Callable[[Step], Number]] = {
    "tokens": lambda step: step.tokens,
    "decode_tokens": lambda step: tokens_of(step.decode),
    "prefill_context": lambda step: sum_over(group.count * group.context_len for group in step.prefill),
    "sampled": lambda step: step.sampled,
    "source": lambda step: step.tokens,  # in an encoder; a decoder has it among its constants
    "sequences": lambda step: step.sequences,
    "length": lambda step: step.tokens / step.sequences,
    "mean_rank_tokens": lambda step: step.tokens if step.mean_rank_tokens is None else step.mean_rank_tokens,
}


@dataclass(frozen=True, eq=False)
class Stage:
    graph: Graph
    pricer: Pricer
    weights_bytes: float = 0
    caches: tuple[Cache, ...] = ()
    micro_batches: int = 1
    multistream: bool = True
    cp: int = 1
    """Ranks that share each prompt, and deal out the decodes unless they all repeat them."""
    repeats_decodes: bool = False
    constants: Mapping[str, Number] = field(default_factory=dict)
    """Symbols that are the same in every step."""
    slowdowns: Mapping[str, float] = field(default_factory=dict)
    """Factors on the time of each category of operator, or of each term of that time."""

    def __getstate__(self) -> dict[str, Any]:
        return {item.name: getattr(self, item.name) for item in fields(self)}  # prices are closures

    @cached_property
    def layer_count(self) -> int:
        return self.graph.layer_count

    @cached_property
    def kernel_count(self) -> int:
        return self.micro_batches * sum(len(self.graph.blocks[call.block].ops) for call in self.graph.calls)

    @cached_property
    def collective_count(self) -> int:
        return self.micro_batches * sum(count for _, count in self.graph.ops(Collective))

    @cached_property
    def prices(self) -> dict[int, list[Price]]:
        """Of each operator of each block that is called."""
        return {index: list(map(self.pricer, self.graph.blocks[index].ops)) for index in self.graph.repeats()}

    def with_constants(self, constants: Mapping[str, Number]) -> "Stage":
        """A copy that shares this one's prices and sums, which hold for any sizes."""
        copy = replace(self, constants=constants)
        shared = ("prices", "lifetimes", "kernel_count", "_slots", "_sums", "_held")
        vars(copy).update({name: getattr(self, name) for name in shared})
        return copy

    def with_slowdowns(self, slowdowns: Mapping[str, float]) -> "Stage":
        """A copy that shares this one's prices, but not its sums, which include the slowdowns."""
        copy = replace(self, slowdowns=dict(slowdowns))
        vars(copy).update(prices=self.prices, lifetimes=self.lifetimes)
        return copy

    def symbols(self, step: Step, micro_batches: int = 1) -> Symbols:
        step = step.shared_by(self.cp, self.repeats_decodes)
        return StepSymbols(self.constants, step=step if micro_batches == 1 else _part_of(step, micro_batches))

    def time_us(self, step: Step) -> Number:
        symbols = self.symbols(step)
        if self.micro_batches == 1:
            return self._whole_us(symbols)
        split_us = self._split_us(self.symbols(step, self.micro_batches))
        too_small: Number = step.tokens < self.micro_batches
        if too_small is False:
            return split_us
        return too_small * self._whole_us(symbols) + (1 - too_small) * split_us

    def cache_bytes(self, tokens: Number) -> Number:
        smaller = np.minimum if isinstance(tokens, np.ndarray) else min
        return sum(
            layers * (per_token * (smaller(tokens, window) if window else tokens) + state)
            for layers, per_token, window, state in self.caches
        )

    def activation_bytes(self, step: Step) -> Number:
        symbols = self.symbols(step)
        peaks = (
            reduce(np.maximum, memory.live_bytes(self.lifetimes[block], symbols), 0) + held(symbols)
            for block, held in self._held
        )
        return reduce(np.maximum, peaks, 0)

    def durations_us(self, block: int, symbols: Symbols) -> list[Number]:
        return [self.duration_us(price, symbols) for price in self.prices[block]]

    def slots(self, block: int, micro_batches: int) -> list[Slot]:
        return self._slots[block, micro_batches]

    @cached_property
    def lifetimes(self) -> dict[int, list[memory.Lifetime]]:
        return {index: memory.lifetimes(self.graph.blocks[index]) for index in self.graph.repeats()}

    @cached_property
    def overlaps(self) -> bool:
        asynchronous = any(op.asynchronous for op, _ in self.graph.ops(Collective))
        return self.multistream and (self.micro_batches > 1 or asynchronous)

    @cached_property
    def _slots(self) -> dict[tuple[int, int], list[Slot]]:
        return {
            (index, parts): streams.in_order(self.graph.blocks[index], parts, self.overlaps)
            for index in self.prices
            for parts in {1, self.micro_batches}
        }

    @cached_property
    def _held(self) -> set[tuple[int, Size]]:
        return {(call.block, total(tensor.bytes for tensor in call.held)) for call in set(self.graph.calls)}

    def duration_us(self, price: Price, symbols: Symbols, cost: Cost | None = None) -> Number:
        """A caller that has the price's `cost` already saves working it out again."""
        if price.terms is None:
            return (cost or price.cost(symbols)).time_us * self.slowdowns.get(price.category, 1)
        return sum(time_us * self.slowdowns.get(name, 1) for name, time_us in price.terms(symbols).items())

    def _whole_us(self, symbols: Symbols) -> Number:
        time_us: Number = 0
        for term in self._sums:
            time_us = time_us + term(symbols)
        return time_us

    @cached_property
    def _sums(self) -> list[Term]:
        """The step's time as a sum for each set of symbols, which a tape can remember by their values."""
        by_symbols: dict[frozenset[str], list[tuple[int, Term]]] = defaultdict(list)
        for block, count in self.graph.repeats().items():
            for depends_on, term in self._terms(block):
                by_symbols[depends_on].append((count, term))
        return [partial(_weighted_sum, terms) for terms in by_symbols.values()]

    def _terms(self, block: int) -> Iterator[tuple[frozenset[str], Term]]:
        prices, slots = self.prices[block], self.slots(block, 1)
        for run in streams.segments(slots) if self.overlaps else ([slot] for slot in slots):
            members = {slot.op: prices[slot.op] for slot in run}
            depends_on = frozenset(name for price in members.values() for name in price.depends_on)
            if len(run) == 1:
                yield depends_on, partial(self.duration_us, prices[run[0].op])
            else:
                yield depends_on, partial(self._overlapped_us, run, members)

    def _overlapped_us(self, run: list[Slot], prices: dict[int, Price], symbols: Symbols) -> Number:
        durations: Any = {op: self.duration_us(price, symbols) for op, price in prices.items()}
        overlapped = streams.makespan(streams.advance(run, durations, (0, 0, 0))[1])
        return streams.contended(overlapped, sum(durations.values()), self.pricer.kernels.overlap_contention)

    def _split_us(self, symbols: Symbols) -> Number:
        durations = {block: self.durations_us(block, symbols) for block in self.prices}
        serial = self.micro_batches * sum(
            n * sum(durations[block]) for block, n in self.graph.repeats().items()
        )
        if not self.overlaps:
            return serial
        state = [0] * (2 + self.micro_batches)
        for block, calls in groupby(call.block for call in self.graph.calls):
            state = streams.repeated(
                self.slots(block, self.micro_batches), durations[block], state, len(list(calls))
            )
        return streams.contended(streams.makespan(state), serial, self.pricer.kernels.overlap_contention)


def _weighted_sum(terms: list[tuple[int, Term]], symbols: Symbols) -> Number:
    return sum([count * term(symbols) for count, term in terms])


def _part_of(step: Step, parts: int) -> Step:
    def divided(groups: tuple[Sequences, ...]) -> tuple[Sequences, ...]:
        return tuple(group._replace(count=group.count / parts) for group in groups)

    counts = (
        None if count is None else count / parts for count in (step.padded_tokens, step.mean_rank_tokens)
    )
    return Step(divided(step.prefill), divided(step.decode), *counts)
