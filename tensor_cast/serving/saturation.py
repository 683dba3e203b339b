"""The most requests that a deployment finishes a second.

A prefill pool never waits for a decode pool, so each is saturated alone. A search asks about the same
replica in many deployments, and so its rate is remembered.
"""

import math
from collections.abc import Hashable
from weakref import WeakKeyDictionary

import numpy as np

from tensor_cast.serving.core.config import PoolConfig
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.step_model import StepModel
from tensor_cast.serving.load_generator import LoadGenerator
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.pools import max_running_requests, pool_configs
from tensor_cast.serving.steady_state import ENOUGH_REQUESTS, FIRST_REQUESTS, WAVES, RunLength, Saturation
from tensor_cast.workload.draws import has_long_tails
from tensor_cast.workload.requests import Workload

ROOM_FOR_BURSTS = 1.5
"""In standard deviations of a Poisson count of the requests that fit."""
_KNOWN_RATES: WeakKeyDictionary[StepModel, dict[Hashable, float]] = WeakKeyDictionary()


def saturation(generator: LoadGenerator) -> Saturation:
    scenario, pools = generator.scenario, generator.pools
    *earlier, last = pool_configs(scenario, pools, ignore_eos=True)
    if not earlier:
        rate = _pool_rate(generator, generator.pool, last)
        return Saturation(rate, rate)
    [first], prefill, decode = earlier, pools["prefill"], pools["decode"]
    assert first.transfer_us
    link_rate = 1e6 * prefill.ranks / first.transfer_us(round(prefill.prompt_len(generator.mean.input_len)))
    fed_rate = min(_pool_rate(generator, prefill, first), link_rate)
    # A flood makes a decode pool pre-empt, which costs it much. None comes while it has room for bursts.
    fitting = max(1, max_running_requests(scenario, decode))
    unflooded = last._replace(scheduler=last.scheduler._replace(max_num_seqs=fitting))
    rate = _pool_rate(generator, decode, unflooded) * (1 - ROOM_FOR_BURSTS / math.sqrt(fitting))
    if fed_rate > rate and fed_rate > (flooded_rate := _pool_rate(generator, decode, last)):
        return Saturation(max(rate, flooded_rate), flooded_rate, "decode")
    return Saturation(fed_rate, fed_rate, "prefill")


def _pool_rate(generator: LoadGenerator, pool: Deployment, config: PoolConfig) -> float:
    scenario, replicas = generator.scenario, config.replicas
    if generator.has_independent_replicas:
        config = config._replace(replicas=1)
    if config.replicas == config.attention_dp == 1:
        config = config._replace(routing="least_loaded")
    running = max_running_requests(scenario, pool)
    if config.transfer_us:  # it holds a request only for the steps that compute its prompt
        new_tokens = max(1, pool.prompt_len(generator.mean.input_len) - generator.mean.cached_len)
        running = min(running, math.ceil(pool.layout.pp * pool.max_num_batched_tokens / new_tokens))
    running *= config.replicas * config.attention_dp
    least: float = FIRST_REQUESTS
    if has_long_tails(scenario) or scenario.num_prefixes > 1:
        least = max(least, ENOUGH_REQUESTS * math.sqrt(RunLength.of(scenario).effort))
    workload = generator.draw(generator.stream(), WAVES * running * math.ceil(least / (WAVES * running)))
    settings = config._asdict() | {"step_cost": None, "transfer_us": bool(config.transfer_us)}
    digest = hash(tuple(column.tobytes() for column in (*workload[:-1], *workload.spans)))
    key = *settings.values(), scenario.max_model_len, scenario.max_input_len, running, digest
    known = _KNOWN_RATES.setdefault(pool.steps, {})
    if key not in known:
        # Not all at once, since a router chooses by what the replicas hold when a request comes.
        known[key] = _rate(generator.simulator_of([config], workload, 3 * running + 64), workload)
    return known[key] * replicas / config.replicas


def _rate(simulator: Simulator, workload: Workload) -> float:
    simulator.submit(workload)
    simulator.run()
    run = Run(simulator, [workload])
    finished_us = np.sort(run.column("finished_us")[run.is_finished])
    # Requests finish in waves, so the spans compared are whole waves, away from the start and the end.
    first, span, lag = (round(share * finished_us.size) for share in (0.15, 0.3, 0.4))
    spans_us = finished_us[first + lag : first + lag + span] - finished_us[first : first + span]
    return lag / float(spans_us.mean()) * 1e6 if spans_us.any() else run.requests_per_s
