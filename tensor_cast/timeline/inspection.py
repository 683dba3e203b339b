"""One step, taken apart: each operator's cost, and where it falls in time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensor_cast.batch import Step
from tensor_cast.cost import Cost
from tensor_cast.graph.ops import Collective, Elementwise, Embedding, Gradient, Irregular, Op, Opaque
from tensor_cast.timeline import memory, streams
from tensor_cast.timeline.stage import Stage


class PricedOp(NamedTuple):
    """Figures are for one call on one device, and the step has `count` calls."""

    stage: int
    name: str
    kind: str
    category: str
    shape: str
    count: int  # type: ignore[assignment]  # shadows tuple.count, which nothing uses
    flops: float
    bytes_moved: float
    time_us: float
    bound: str
    at_peak_us: float
    """What the datasheet's roofline allows; 0 for a collective."""


class Span(NamedTuple):
    stage: int
    stream: str
    name: str
    start_us: float
    duration_us: float
    category: str = ""


class Timeline(NamedTuple):
    spans: list[Span]
    memory: list[tuple[int, float, float]]
    """Stage, time in microseconds and bytes of live activations."""


class KernelWork(NamedTuple):
    """Of one device of each stage, summed, without communication."""

    flops: float
    bytes_moved: float
    quantized_bytes: float
    """Those of operators whose weights are quantised."""
    at_peak_us: float
    """Its arithmetic at the datasheet's rates for the matrix units."""
    bound_us: dict[str, float]
    """The time of its operators, collectives too, by what bounds each."""


def work_of(stages: Sequence[Stage], step: Step) -> KernelWork:
    flops = bytes_moved = quantized_bytes = at_peak_us = 0.0
    own_us: dict[str, float] = defaultdict(float)
    links_us: dict[str, float] = defaultdict(float)
    for stage in stages:
        symbols = stage.symbols(step, parts := _parts(stage, step))
        for block, count in stage.graph.repeats().items():
            for op, price in zip(stage.graph.blocks[block].ops, stage.prices[block], strict=True):
                cost, repeats = price.cost(symbols), parts * count
                time_us = float(repeats * stage.duration_us(price, symbols, cost))
                (links_us if price.category == "communication" else own_us)[_bound(op, cost)] += time_us
                if price.category != "communication":
                    flops += repeats * cost.flops
                    off_chip_bytes = repeats * stage.pricer.kernels.off_chip(price.category, cost)[0]
                    bytes_moved += off_chip_bytes
                    at_peak_us += repeats * cost.flops / cost.flops_per_us * (price.category != "elementwise")
                    if price.category != "attention" and op.weights and op.weights[0].format.quantized:
                        quantized_bytes += off_chip_bytes
    exposed = 1.0
    if any(links_us.values()) and any(stage.overlaps for stage in stages):
        exposed = max(0, communication_us(stages, step)[0]) / sum(links_us.values())
    for bound, time_us in links_us.items():
        own_us[bound] += exposed * time_us
    return KernelWork(
        float(flops), float(bytes_moved), float(quantized_bytes), float(at_peak_us), dict(own_us)
    )


def operators(stages: Sequence[Stage], step: Step) -> Iterator[PricedOp]:
    for index, stage in enumerate(stages):
        parts = _parts(stage, step)
        symbols = stage.symbols(step, parts)
        for block, repeats in stage.graph.repeats().items():
            priced = zip(
                stage.graph.blocks[block].ops,
                stage.prices[block],
                stage.durations_us(block, symbols),
                strict=True,
            )
            for op, price, time_us in priced:
                cost = price.cost(symbols)
                traffic_us = stage.pricer.kernels.off_chip(price.category, cost)[1]
                yield PricedOp(
                    stage=index,
                    name=op.name or _kind(op),
                    kind=_kind(op),
                    category=price.category,
                    shape=price.shape(symbols),
                    count=repeats * parts,
                    flops=float(cost.flops),
                    bytes_moved=float(cost.bytes_moved),
                    time_us=float(time_us),
                    bound=_bound(op, cost),
                    at_peak_us=float(max(cost.flops / cost.flops_per_us, traffic_us))
                    * (price.category != "communication"),
                )


def communication_us(stages: Sequence[Stage], step: Step) -> tuple[float, float]:
    """What the step waits for, and what runs behind compute."""
    total_us = serial_us = 0.0
    for stage in stages:
        parts = _parts(stage, step)
        symbols = stage.symbols(step, parts)
        for block, repeats in stage.graph.repeats().items():
            for price in stage.prices[block]:
                if price.category == "communication" or stage.overlaps:
                    time_us = parts * repeats * stage.duration_us(price, symbols)
                    total_us += time_us * (price.category == "communication")
                    serial_us += time_us * stage.overlaps
    hidden_us = max(0.0, serial_us - sum(stage.time_us(step) for stage in stages if stage.overlaps))
    return float(total_us - hidden_us), float(hidden_us)


def category_us(stages: Sequence[Stage], step: Step) -> dict[str, float]:
    """The step's time by category of operator. Communication counts as far as it is exposed."""
    times: dict[str, float] = defaultdict(float)
    for op in operators(stages, step):
        times[op.category] += op.count * op.time_us
    return times | {"communication": communication_us(stages, step)[0]}


def unslowed_us(stage: Stage, step: Step) -> dict[str, float]:
    """Return the time that each of an engine's slowdowns multiplies. Hidden communication is left out."""
    times: dict[str, float] = defaultdict(float)
    symbols = stage.symbols(step, parts := _parts(stage, step))
    for block, repeats in stage.graph.repeats().items():
        for price in stage.prices[block]:
            for name, time_us in price.terms_us(symbols).items():
                times[name] += float(parts * repeats * time_us)
    exposed_us = communication_us([stage], step)[0]
    return times | {"communication": exposed_us / stage.slowdowns.get("communication", 1)}


def timeline(stages: Sequence[Stage], step: Step) -> Timeline:
    result = Timeline([], [])
    offset_us = 0.0
    for index, stage in enumerate(stages):
        for span, live_bytes in _spans(index, stage, step):
            result.spans.append(span._replace(start_us=offset_us + span.start_us))
            result.memory.append((index, offset_us + span.start_us, live_bytes))
        offset_us += float(stage.time_us(step))
    result.memory.sort()
    return result


def _spans(index: int, stage: Stage, step: Step) -> Iterator[tuple[Span, float]]:
    parts = _parts(stage, step)
    symbols = stage.symbols(step, parts)
    contention = stage.pricer.kernels.overlap_contention if stage.overlaps else 1
    durations = {block: stage.durations_us(block, symbols) for block in stage.prices}
    live = {block: memory.live_bytes(lives, symbols) for block, lives in stage.lifetimes.items()}
    state, serial_us = [0.0] * (2 + parts), 0.0
    for call in stage.graph.calls:
        slots = stage.slots(call.block, parts)
        starts, state = streams.advance(slots, durations[call.block], state)
        held = sum(tensor.bytes(symbols) for tensor in call.held)
        for slot, start_us in zip(slots, starts, strict=True):
            op, duration_us = (
                stage.graph.blocks[call.block].ops[slot.op],
                float(durations[call.block][slot.op]),
            )
            name = f"{'.'.join(filter(None, (call.path, op.name)))} {_kind(op)}".strip()
            name += f" #{slot.micro_batch + 1}" * (parts > 1)
            start_us = float(streams.contended(start_us, serial_us, contention))
            span = Span(
                index,
                streams.STREAMS[slot.stream],
                name,
                start_us,
                duration_us,
                stage.prices[call.block][slot.op].category,
            )
            yield span, float(parts * (held + live[call.block][slot.op]))
            serial_us += duration_us


def _parts(stage: Stage, step: Step) -> int:
    return stage.micro_batches if stage.micro_batches == 1 or step.tokens >= stage.micro_batches else 1


def _kind(op: Op) -> str:
    match op:
        case Collective():
            return op.collective
        case Elementwise() | Irregular():
            return op.function.strip("_")
        case Gradient():
            return f"{_kind(op.of)}_backward"
        case Opaque():
            return op.target
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in type(op).__name__)[1:]


def _bound(op: Op, cost: Cost) -> str:
    if op.on_host and not isinstance(op, Embedding):
        return "offload"
    if 2 * max(cost.compute_us, cost.memory_us) < cost.time_us:
        return "latency"
    if isinstance(op, Collective):
        return "network"
    return "compute" if cost.compute_us > cost.memory_us else "memory"
