"""Runs a scenario's load through the scheduler: so many requests, or a stream until it is steady."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placement import batch_per_rank
from tensor_cast.serving.load_generator import LoadGenerator
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.saturation import saturation
from tensor_cast.serving.steady_requests import SteadyRequests
from tensor_cast.serving.steady_sessions import SteadySessions
from tensor_cast.serving.steady_state import ENOUGH_REQUESTS, WAVES, EarlyStop, Saturation
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import has_equal_requests, with_adapters
from tensor_cast.workload.requests import Workload

FILLED_SHARE = 0.85
"""This share of the mean sessions that memory holds saturates it. With more, the longer evict each other."""


class LoadRunner:
    """Its rates and its clients count sessions, and a request is a session of one turn."""

    def __init__(
        self,
        scenario: Scenario,
        pools: Mapping[str, Deployment],
        *,
        progress: Callable[[int, int], None] | None = None,
        is_sampled: bool = False,
        early_stop: EarlyStop | None = None,
    ) -> None:
        self.scenario, self.early_stop = scenario, early_stop
        self.generator = LoadGenerator(scenario, pools, progress, is_sampled)
        self.pool, self.max_running = self.generator.pool, self.generator.max_running

    def run(self) -> Run:
        scenario, rate = self.scenario, self.scenario.request_rate
        if rate and scenario.num_requests:
            return self.generator.play_requests(scenario.num_requests, 0, rate, copies=1)
        if scenario.has_sessions and not scenario.num_requests:
            clients = 0 if rate else scenario.concurrency
            return SteadySessions(self.generator, self._saturation, self.early_stop, clients, rate).run()
        if rate:
            return SteadyRequests(self.generator, self._saturation, self.early_stop, rate).run()
        if not self.pool.generates:
            return self._one_pass()
        if scenario.load == "max_throughput":
            requests = scenario.num_requests or WAVES * self.max_running
            run = self._closed(requests, requests)
            is_long = self._would_drain_slowly
            return replace(run, long_run_rate=self.saturation.flooded_rate) if is_long else run
        if self._would_drain_slowly:
            return self._kept_busy(scenario.concurrency)
        waves = 1 if scenario.load == "static_batch" else WAVES
        return self._closed(scenario.concurrency, scenario.num_requests or waves * scenario.concurrency)

    def replay(self, workload: Workload, clients: int) -> Run:
        """Run requests that really came. With `clients`, their arrival times give only their order."""
        random = np.random.default_rng(self.scenario.seed)
        workload = with_adapters(self.generator.for_model(workload), self.scenario.lora_adapters, random)
        return self.generator.play(workload, clients, copies=1, ignore_eos=False)

    @cached_property
    def saturation(self) -> Saturation:
        if self.scenario.has_sessions:
            rate = self._saturated_by_sessions()
            return Saturation(rate, rate)
        return saturation(self.generator)

    @property
    def saturated_rate(self) -> float:
        """The most sessions a second that it keeps up with."""
        return self.saturation.rate

    def _saturation(self) -> Saturation:
        return self.saturation

    def _saturated_by_sessions(self) -> float:
        """They run without their pauses, which can only lose more from the cache."""
        clients = max(self.pool.ranks, round(FILLED_SHARE * self.max_running))
        run = SteadySessions(self.generator, self._saturation, None, clients, None, has_pauses=False).run()
        return run.requests_per_s / self.generator.mean.turns

    @property
    def _would_drain_slowly(self) -> bool:
        """A run would end with a few long outputs on an idle engine, and nobody asked for it to end."""
        scenario = self.scenario
        has_long_outputs = bool(scenario.output_len_std) or len(scenario.classes) > 1
        return has_long_outputs and not scenario.num_requests and scenario.load != "static_batch"

    def _one_pass(self) -> Run:
        clients = self.scenario.concurrency
        if self.scenario.batch_size:
            clients = batch_per_rank(self.scenario, self.pool) * self.pool.ranks
        return self._closed(clients, clients)

    def _kept_busy(self, clients: int) -> Run:
        """The usual waves count, and the clients go on sending until the last of those has finished."""
        generator = self.generator
        copies = generator.copies(WAVES * clients / ENOUGH_REQUESTS)
        clients, stream = math.ceil(clients / copies), generator.stream()
        counted = generator.draw(stream, WAVES * clients)
        more_waves = counted.output_len.max() / counted.output_len.mean()
        parts = counted, generator.draw(stream, math.ceil(more_waves * clients))
        simulator = generator.simulator(counted, clients, copies)
        for part in parts:
            simulator.submit(part)
        simulator.run()
        run = Run(simulator, parts, copies, window=slice(WAVES * clients))
        e2e_s = run.figure("e2e_s")
        return replace(run, long_run_rate=e2e_s and copies * clients / e2e_s)  # Little's law

    def _closed(self, clients: int, requests: int) -> Run:
        generator, ranks, replicas = self.generator, self.pool.ranks, self.pool.layout.replicas
        is_even = not min(clients, requests) % ranks and not requests % replicas
        if is_even and self._has_alike_ranks:
            alike = replicas if requests % ranks else ranks
            run = generator.play_requests(requests // alike, clients // alike, None, alike)
            return replace(run, is_repeated=True)
        copies = 1 if self.scenario.num_requests else generator.copies(requests / ENOUGH_REQUESTS)
        return generator.play_requests(round(requests / copies), math.ceil(clients / copies), None, copies)

    @property
    def _has_alike_ranks(self) -> bool:
        """Given equal shares of the clients, each attention rank would do exactly the same."""
        scenario = self.scenario
        if scenario.has_sessions or scenario.disaggregated:
            return False
        return has_equal_requests(scenario) and scenario.routing == "least_loaded"
