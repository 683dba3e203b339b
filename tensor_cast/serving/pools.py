"""From deployments to what the core is told about them."""

import math
from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from tensor_cast.cost import Cost, Kernels
from tensor_cast.device import DeviceProfile
from tensor_cast.formats import DEFAULT_SIDE
from tensor_cast.serving.core.config import KVLayout, PoolConfig, SchedulerConfig
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.offload import kv_tiers
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import MeanRequest

MOST_UNSCHEDULED = 1024
"""The batch that saturates an engine which has no limit of its own."""


def pool_configs(scenario: Scenario, pools: Mapping[str, Deployment], ignore_eos: bool) -> list[PoolConfig]:
    """`pools` are by role. With `ignore_eos`, as in benchmarks, an engine knows how long each output is."""
    configs = []
    for role, pool in pools.items():
        engine, timing = pool.engine, pool.timing
        scheduler = SchedulerConfig(
            max_num_batched_tokens=pool.max_num_batched_tokens if pool.generates else UNLIMITED,
            max_num_seqs=pool.max_num_seqs,
            enable_mixed_batch=engine.enable_mixed_batch,
            enable_chunked_prefill=engine.enable_chunked_prefill,
            max_admitted=pool.max_admitted,
            speculative_tokens=pool.steps.speculative_tokens,
            tokens_per_step=pool.tokens_per_step,
            reserved_output_tokens=engine.reserved_output_tokens if engine.preempts else UNLIMITED,
            reserve_ratio=1 if ignore_eos or not engine.preempts else engine.reserve_ratio,
            preempts_shortest_output=engine.preempts_shortest_output,
            cached_share=scenario.prefix_cache_hit_rate,
            max_loras=pool.adapters.slots
            if pool.adapters and pool.adapters.slots < pool.adapters.total
            else 0,
        )
        configs.append(
            PoolConfig(
                scheduler=scheduler,
                kv_layout=kv_layout(pool),
                step_cost=pool.steps.cost,
                replicas=pool.layout.replicas,
                attention_dp=pool.layout.attention_dp,
                lookahead_steps=engine.lookahead_steps,
                routing="least_loaded" if role == "decode" else scenario.routing,
                seed=scenario.seed,
                tiers=() if role == "decode" else kv_tiers(scenario, pool),
                request_us=1e3 * (timing.handover_ms if role == "decode" else timing.request_ms),
                prompt_stall_share=timing.prompt_stall_share,
                images_us=1e3 * timing.image_megapixel_ms * _megapixels(scenario, pool),
                prompt_token_us=timing.prompt_token_us,
                transfer_us=transfer_us(pool, pools["decode"]) if role == "prefill" else None,
                receives_kv=role == "decode",
            )
        )
    return configs


def _megapixels(scenario: Scenario, pool: Deployment) -> float:
    """Return the size of all the images of one request."""
    images = pool.replica.encoder.images if pool.replica.encoder else 0
    return images * (scenario.height or DEFAULT_SIDE) * (scenario.width or DEFAULT_SIDE) / 1e6


def kv_layout(pool: Deployment) -> KVLayout:
    """In whole bytes, whose sums are exact."""
    memory = pool.memory
    caches, bytes_per_token = memory.stage.caches, memory.bytes_per_token
    return KVLayout(
        capacity_bytes=math.floor(memory.kv_pool_bytes),
        block_size=memory.block_size,
        bytes_per_token=bytes_per_token,
        windows=tuple((c.window, math.floor(c.layers * c.bytes_per_token)) for c in caches if c.window),
        state_bytes=math.floor(memory.held_bytes(0)) * pool.generates,
    )


def requests_in_memory(scenario: Scenario, pool: Deployment, input_len: float, output_len: float) -> float:
    """Of these lengths, on one rank. A shared prefix is stored once."""
    shared_bytes = (scenario.prefix_len or 0) * pool.memory.bytes_per_token
    whole_bytes = pool.memory.held_bytes(pool.prompt_len(input_len) + output_len)
    if not whole_bytes:
        return math.inf
    prefixes = scenario.num_prefixes * (pool.adapters.slots if pool.adapters else 1)
    if scenario.routing == "prefix_aware":
        prefixes = math.ceil(prefixes / pool.ranks)
    sharing = (pool.memory.kv_pool_bytes - prefixes * shared_bytes) / (whole_bytes - shared_bytes)
    return float(min(max(sharing, pool.memory.kv_pool_bytes / whole_bytes), pool.memory.state_requests))


def max_running_requests(scenario: Scenario, pool: Deployment) -> int:
    """Mean requests that one rank can run to their end at once."""
    request = MeanRequest.of(scenario, pool.model.max_context)
    held = requests_in_memory(scenario, pool, request.input_len, request.output_len)
    return max(
        1, math.floor(min(held, pool.max_num_seqs if pool.max_num_seqs < UNLIMITED else MOST_UNSCHEDULED))
    )


def transfer_us(prefill: Deployment, decode: Deployment) -> Callable[[int], float]:
    """The time to move a prompt's cache. Each device sends or receives its own shard over its own link."""
    links = []
    for pool in (prefill, decode):
        pool.device.require_devices(2)
        # The pools lie side by side in one grid, or else meet at the outermost level of each.
        distance = pool.device.comm_grid.size // 2
        if prefill.device.name == decode.device.name:
            pool.device.require_devices(prefill.num_devices + decode.num_devices)
            distance = min(distance, max(prefill.num_devices, decode.num_devices))
        links.append((pool.memory, _link(pool.device, pool.engine.name, distance)))

    @cache
    def time_us(blocks: int) -> float:
        return float(max(link(memory.request_bytes(blocks * block)).time_us for memory, link in links))

    block = prefill.memory.block_size
    return lambda prompt_len: time_us(-(-prompt_len // block))


@lru_cache(maxsize=256)
def _link(device: DeviceProfile, engine: str, distance: int) -> Callable[[float], Cost]:
    return Kernels(device, engine).collective("send_recv", 2, distance)
