"""The changes that can be made to a running deployment, and the values of each that are worth a try."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from tensor_cast.files.records import Record
from tensor_cast.formats import BITS, GGML_MIXES
from tensor_cast.planner.bounds import Shape, layout_fields, shapes_of
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.points import Point
from tensor_cast.planner.replica_search import WORTH_OF_STAGES
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.planner.tuning import Changes, batch_options, budget_options, cache_aware_routing
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.offload import devices_per_host
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.speculation import DEFAULT_ACCEPTANCE_RATE, Acceptance

FORMAT_FIELDS = ("weights", "kv_dtype")
"""A change to one of these alters what the model says."""
GGML_FORMATS = {8: "q8_0", 4: "q4_k_m"}
_PLACEMENT = ("n_gpu_layers", "n_cpu_moe")
MOST_MEMORY_FRACTION, MOST_STATIC_STEP = 0.95, 0.03
"""A fraction that leaves out the activations is raised by only a step, since they need the rest."""
BATCH_SIZE = "max_num_seqs"
LAYOUT, MOST_LAYOUTS = "the layout", 3
DRAFT_LENGTHS = (1, 2, 3, 5)
OFFLOADED_SHARE, USUAL_HOST_GIB_PER_DEVICE = 0.5, 128


class Situation(NamedTuple):
    point: Point
    """The deployment under a little more load than it sustains."""
    rate: float
    """The rate that it does sustain."""
    pool: Deployment
    goal: Goal
    drafts: Record
    """The fields of speculation that were given for a deployment that does not speculate."""

    @property
    def scenario(self) -> Scenario:
        return self.point.scenario


def _batch_sizes(now: Situation) -> Iterator[Changes]:
    return batch_options(now.point, SearchSpace())


def _budgets(now: Situation) -> Iterator[Changes]:
    for line in budget_options(now.scenario, SearchSpace()):
        yield from line


def _memory_fractions(now: Situation) -> Iterator[Changes]:
    fraction = now.pool.memory.fraction
    most = fraction + MOST_STATIC_STEP if now.pool.engine.fraction_of == "static" else 1
    if now.pool.engine.limits and (raised := round(min(most, MOST_MEMORY_FRACTION), 2)) > fraction:
        yield {"memory_fraction": raised}


def _layouts(now: Situation) -> Iterator[Changes]:
    """Yield the most promising other ways to use all the same devices."""
    devices, unset = now.scenario.num_devices, dict.fromkeys([*Degrees.names(), *FurtherSplits.names()])
    shapes = shapes_of(now.scenario.replace(**unset), now.goal, SearchSpace(devices))
    others = [
        (shape, fields)
        for shape in sorted(shapes, key=_promise, reverse=True)
        if _promise(shape) * devices > now.rate
        for fields in [layout_fields(shape.layout, devices // shape.size)]
        if not devices % shape.size and fields != layout_fields(now.pool.layout, now.pool.layout.replicas)
    ]
    for shape, fields in others[:MOST_LAYOUTS]:
        yield unset | fields | dict(shape.needed_settings)


def _promise(shape: Shape) -> float:
    """Return about the most sessions that a device of this shape could finish a second."""
    return shape.rates_per_device.both / shape.turns * (WORTH_OF_STAGES if shape.layout.pp > 1 else 1)


def _routers(now: Situation) -> Iterator[Changes]:
    routers = dict.fromkeys([cache_aware_routing(now.scenario, None), "least_loaded"])
    if now.pool.ranks > 1:
        yield from ({"routing": each} for each in routers if each not in (None, now.scenario.routing))


def _offloads(now: Situation) -> Iterator[Changes]:
    device = now.pool.device
    if cache_aware_routing(now.scenario, None) and not now.scenario.kv_offload_gib:
        gib = (device.host.memory_gib or USUAL_HOST_GIB_PER_DEVICE * device.host_size) / device.host_size
        yield {"kv_offload_gib": round(OFFLOADED_SHARE * gib * devices_per_host(now.pool))}


def _drafts(now: Situation) -> Iterator[Changes]:
    scenario = now.scenario
    if not scenario.speculative_tokens:
        if now.drafts.get("speculative_tokens"):
            yield now.drafts
        else:
            yield from (now.drafts | {"speculative_tokens": tokens} for tokens in DRAFT_LENGTHS)
        return
    # What a step gains changes with its drafts, and the chance of each does not.
    chances = np.linspace(0, 1, 1001)
    gains = sum(chances**place for place in range(scenario.speculative_tokens + 1))
    chance = round(float(np.interp(scenario.tokens_per_step, gains, chances)), 3)
    acceptance = dict.fromkeys(Acceptance.names()) | {"acceptance_rate": chance}
    for tokens in sorted({0, *DRAFT_LENGTHS} - {scenario.speculative_tokens}):
        yield {"speculative_tokens": tokens} | (acceptance if scenario.given_acceptances else {})


def _weights_of(bits: int) -> Callable[[Situation], Iterator[Changes]]:
    def options(now: Situation) -> Iterator[Changes]:
        rates, current = now.pool.device.compute.matrix_tflops, now.pool.replica.weights
        formats = {8: "fp8" if rates.fp8 else "int8", 4: "nvfp4" if rates.nvfp4 else "int4"}
        if int(BITS.get(GGML_MIXES.get(current, current), 0)) > bits:
            yield {"weights": (GGML_FORMATS if now.pool.ggml else formats)[bits], "activations": None}

    return options


def _kv_formats(now: Situation) -> Iterator[Changes]:
    if int(BITS[now.pool.replica.kv_dtype]) > 8:
        yield {"kv_dtype": GGML_FORMATS[8], "v_dtype": None} if now.pool.ggml else {"kv_dtype": "fp8"}


def _passes(now: Situation) -> Iterator[Changes]:
    """A larger pass takes memory, for which more layers may have to go to the host."""
    ggml = now.pool.ggml
    for size in (ggml.n_ubatch * 2, ggml.n_ubatch * 4, ggml.n_ubatch // 2) if ggml else ():
        if 0 < size <= now.pool.max_num_batched_tokens:
            changed = now.scenario.replace(n_ubatch=size)
            yield {"n_ubatch": size} | ({} if PlacedScenario.of(changed).fits else _best_placement(changed))


def _fused_attention(now: Situation) -> Iterator[Changes]:
    if now.pool.ggml and not now.pool.ggml.flash_attention:
        yield {"flash_attention": True}


def _placements(now: Situation) -> Iterator[Changes]:
    if "cpu_offload" in now.pool.traits and now.scenario.given().keys() & _PLACEMENT:
        yield _best_placement(now.scenario)


def _best_placement(scenario: Scenario) -> Changes:
    """Left open, these fields keep on the host only what does not fit, and experts before the rest."""
    ggml = PlacedScenario.of(scenario.replace(**dict.fromkeys(_PLACEMENT))).deployment.ggml
    return {name: getattr(ggml.placement, name) for name in _PLACEMENT} if ggml and ggml.placement else {}


LEVERS: dict[str, Callable[[Situation], Iterator[Changes]]] = {
    BATCH_SIZE: _batch_sizes,
    "the token budget": _budgets,
    "n_ubatch": _passes,
    "flash attention": _fused_attention,
    "the memory fraction": _memory_fractions,
    "the layers on the host": _placements,
    LAYOUT: _layouts,
    "routing": _routers,
    "KV offload": _offloads,
    "speculation": _drafts,
    "an 8-bit KV cache": _kv_formats,
    "8-bit weights": _weights_of(8),
    "4-bit weights": _weights_of(4),
}


def guesses_acceptance(before: Scenario, after: Scenario) -> bool:
    """Return whether a change to speculation is judged by an acceptance that nobody measured."""
    is_changed = (before.speculative_tokens or 0) != (after.speculative_tokens or 0)
    return is_changed and not (before.given_acceptances or after.given_acceptances)


def note_on(before: Scenario, after: Scenario) -> str:
    notes = {
        f"It takes {DEFAULT_ACCEPTANCE_RATE:.0%} of drafts to be accepted, and its range does too. It is "
        "combined only with a given acceptance_rate.": guesses_acceptance(before, after),
        "It leaves less memory for peaks, so try it under load.": before.memory_fraction
        != after.memory_fraction,
        f"It needs {after.kv_offload_gib or 0:g} GiB of each host's memory.": (
            before.kv_offload_gib != after.kv_offload_gib
        ),
        "It is a setting of your router.": before.routing != after.routing,
    }
    return " ".join(note for note, holds in notes.items() if holds)
