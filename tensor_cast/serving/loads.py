"""Runs a scenario's load through the scheduler: so many requests, or an endless stream until it is steady."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.deployment.placement import batch_per_rank
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.pools import max_running_requests, pool_configs
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.workload.draws import (
    Draw,
    has_equal_requests,
    has_long_tails,
    longest_request,
    with_adapters,
)
from tensor_cast.workload.requests import Workload

WAVES = 10
"""Requests for each client where `num_requests` is not given, as public benchmarks run it."""
MAX_REQUESTS = 20_000_000
ENOUGH_REQUESTS, ENOUGH_REPLICAS = 20_000, 8
"""A closed loop of more requests, or an open loop on more replicas, is simulated on some of the replicas."""
FIRST_REQUESTS, MOST_ENDLESS_REQUESTS, MOST_ENDLESS_STEPS = 1000, 1_000_000, 20_000_000
STEADY_ERROR = 0.008
"""An endless load runs until the standard error of its means is below this share."""


class EarlyStop(NamedTuple):
    """When an endless load need not run on: it has clearly missed the limits, or is too near saturation."""

    limits: Slo
    most_load_share: float = 1


class LoadRunner:
    usual_error = STEADY_ERROR

    def __init__(
        self,
        scenario: Scenario,
        pools: Mapping[str, Deployment],
        *,
        progress: Callable[[int, int], None] | None = None,
        is_sampled: bool = False,
        give_up_on: EarlyStop | None = None,
    ) -> None:
        self.scenario, self.pools, self.pool = scenario, pools, list(pools.values())[-1]
        self.progress, self.is_sampled, self.give_up_on = progress, is_sampled, give_up_on
        self.steady_error = scenario.steady_error or self.usual_error
        self.effort = min(1, self.usual_error / self.steady_error) ** 2
        """The share of the usual limits on the length of a run."""
        self.max_running = max_running_requests(self.scenario, self.pool) * self.pool.ranks

    def run(self) -> Run:
        scenario = self.scenario
        if scenario.request_rate:
            if scenario.num_requests:
                return self._finite(scenario.num_requests, 0, scenario.request_rate, copies=1)
            return self._endless(scenario.request_rate)
        if not self.pool.generates:  # one pass
            clients = (
                batch_per_rank(scenario, self.pool) * self.pool.ranks
                if scenario.batch_size
                else scenario.concurrency
            )
            return self._closed(clients, clients)
        if scenario.load == "max_throughput":
            requests = scenario.num_requests or WAVES * self.max_running
            run = self._closed(requests, requests)
            return replace(run, long_run_rate=self.saturated_rate) if self._would_drain_slowly else run
        if self._would_drain_slowly:
            return self._kept_busy(scenario.concurrency)
        waves = 1 if scenario.load == "static_batch" else WAVES
        return self._closed(scenario.concurrency, scenario.num_requests or waves * scenario.concurrency)

    def replay(self, workload: Workload, clients: int) -> Run:
        """Requests that really came. With `clients`, their arrival times give only their order."""
        random = np.random.default_rng(self.scenario.seed)
        workload = with_adapters(self._for_model(workload), self.scenario.lora_adapters, random)
        return self._to_the_end(workload, clients, copies=1, ignore_eos=False)

    @cached_property
    def saturated_rate(self) -> float:
        """Requests a second that finish while a queue always waits."""
        copies = self._copies(self.pool.layout.replicas)
        running = max(1, round(self.max_running / copies))
        scenario = self.scenario
        is_uneven = has_long_tails(scenario) or scenario.num_prefixes > 1
        least = max(FIRST_REQUESTS, is_uneven * ENOUGH_REQUESTS * math.sqrt(self.effort))
        count = WAVES * running * math.ceil(least / (WAVES * running))
        # Not all at once, since a router chooses by what the replicas hold when a request comes.
        run = self._finite(count, 3 * running + 64, None, copies)
        finished_us = np.sort(run.column("finished_us")[run.is_finished])
        # Requests finish in waves, so the spans compared are whole waves, away from the start and the end.
        first, span, lag = (round(share * finished_us.size) for share in (0.15, 0.3, 0.4))
        spans_us = finished_us[first + lag : first + lag + span] - finished_us[first : first + span]
        return copies * lag / float(spans_us.mean()) * 1e6 if spans_us.any() else run.requests_per_s

    @property
    def _would_drain_slowly(self) -> bool:
        """A run would end with a few long outputs on an idle engine, and nobody asked for it to end."""
        scenario = self.scenario
        has_long_outputs = bool(scenario.output_len_std) or len(scenario.classes) > 1
        return has_long_outputs and not scenario.num_requests and scenario.load != "static_batch"

    def _kept_busy(self, clients: int) -> Run:
        """The usual waves count, and the clients go on sending until the last of those has finished."""
        copies = self._copies(WAVES * clients / ENOUGH_REQUESTS)
        clients, stream = math.ceil(clients / copies), self._stream()
        counted = self._draw(stream, WAVES * clients)
        more_waves = counted.output_len.max() / counted.output_len.mean()
        parts = counted, self._draw(stream, math.ceil(more_waves * clients))
        simulator = self._simulator(counted, clients, copies)
        for part in parts:
            simulator.submit(part)
        simulator.run()
        run = Run(simulator, parts, copies, window=slice(WAVES * clients))
        e2e_s = run.figure("e2e_s")
        return replace(run, long_run_rate=e2e_s and copies * clients / e2e_s)  # Little's law

    def _closed(self, clients: int, requests: int) -> Run:
        scenario, replicas = self.scenario, self.pool.layout.replicas
        is_alike = (
            has_equal_requests(scenario) and scenario.routing == "least_loaded" and not scenario.disaggregated
        )
        if is_alike and not min(clients, requests) % self.pool.ranks and not requests % replicas:
            run = self._finite(requests // replicas, clients // replicas, None, replicas)
            return replace(run, is_repeated=True)
        copies = 1 if scenario.num_requests else self._copies(requests / ENOUGH_REQUESTS)
        return self._finite(round(requests / copies), math.ceil(clients / copies), None, copies)

    def _finite(self, count: int, clients: int, rate: float | None, copies: float) -> Run:
        stream, rate = self._stream(), rate and rate / copies
        if not (warmups := math.ceil((self.scenario.num_warmups or 0) / copies)):
            return self._to_the_end(self._draw(stream, count, rate), clients, copies)
        warm = self._to_the_end(self._draw(stream, warmups, rate), clients, copies)
        stream.now_s = warm.simulator.now_us / 1e6
        warm.simulator.submit(counted := self._draw(stream, count, rate))
        warm.simulator.run()
        return Run(warm.simulator, [*warm.workloads, counted], copies, window=slice(warmups, None))

    def _to_the_end(self, workload: Workload, clients: int, copies: float, ignore_eos: bool = True) -> Run:
        simulator = self._simulator(workload, clients, copies, ignore_eos)
        simulator.submit(workload)
        simulator.run()
        return Run(simulator, [workload], copies)

    def _endless(self, rate: float) -> Run:
        copies = self._copies(self.pool.layout.replicas / ENOUGH_REPLICAS)
        stream = self._stream()
        parts = [self._draw(stream, FIRST_REQUESTS, rate / copies)]
        simulator, total = self._simulator(parts[0], 0, copies), FIRST_REQUESTS
        while True:
            simulator.submit(parts[-1])
            simulator.advance_to(parts[-1].arrival_s[-1])
            is_settled = (np.asarray(simulator.log.finished_us) >= 0) | (
                np.asarray(simulator.log.replica) < 0
            )
            end = int(is_settled.argmin())
            start = min(max(total // 5, total - end), end // 2)
            run = Run(simulator, tuple(parts), copies, window=slice(start, end), long_run_rate=rate)
            is_long = end - start >= max(2 * (total - end), 20 * (total - simulator.num_settled))
            if is_long and run.uncertainty < self.steady_error:
                return run
            is_suspect = (
                simulator.num_waiting() > math.sqrt(total) or total * copies > WAVES * self.max_running
            )
            if is_suspect and rate >= self.saturated_rate:
                # There is no steady state, so latencies are those of a run as long as a benchmark's.
                count = max(FIRST_REQUESTS, round(WAVES * self.max_running / copies))
                run = (
                    run if self.give_up_on and run.is_finished.any() else self._finite(count, 0, rate, copies)
                )
                return replace(run, long_run_rate=self.saturated_rate, is_overloaded=True)
            most = round(self.effort * MOST_ENDLESS_REQUESTS)
            if total >= most / 10 and rate > 0.9 * self.saturated_rate:  # it would not settle in any case
                most //= 10
            is_spent = total >= most or simulator.num_steps >= MOST_ENDLESS_STEPS
            is_spent |= is_long and simulator.num_steps >= self.effort * MOST_ENDLESS_STEPS
            if (is_spent and end > start) or self._has_missed(run):
                return run
            growth = min(max((run.uncertainty / self.steady_error) ** 2, 1.5), 3) if is_long else 2
            count = min(round(total * (growth - 1)), max(most - total, total // 4))
            parts.append(self._draw(stream, count, rate / copies))
            total += count

    def _has_missed(self, run: Run) -> bool:
        """A run that is still filling up has lower latencies than it will have, so it can already miss."""
        if self.give_up_on is None or not run.is_finished.any():
            return False
        limits, most_share = self.give_up_on
        ratio, _ = limits.slo_ratio(
            {metric: run.figure(metric, limits.percentile) for metric in limits.by_metric}
        )
        if ratio > 1 + max(0, 5 / math.sqrt(run.is_finished.sum()) - 0.03):
            return True
        is_worth_asking = most_share < 1 and run.is_finished.size > 2 * FIRST_REQUESTS
        return is_worth_asking and (self.scenario.request_rate or 0) > most_share * self.saturated_rate

    def _copies(self, wanted: float) -> float:
        """About so many copies of a part of the replicas, which keeps the ratio of two pools within 1%.

        Where prefixes differ, what a replica has cached depends on how many others there are.
        """
        *others, replicas = (pool.layout.replicas for pool in self.pools.values())
        if wanted > 1 and all(each.scenario.num_prefixes == 1 for each in self.scenario.classes):
            for kept in range(math.ceil(replicas / wanted), replicas):
                if all(count * kept % replicas <= 0.01 * count * kept for count in others):
                    return replicas / kept
        return 1

    def _stream(self) -> Draw:
        return Draw(self.scenario, longest_request(self.scenario, self.pool.model.max_context))

    def _draw(self, stream: Draw, count: int, rate: float | None = None, cut_short: bool = False) -> Workload:
        if (requests := stream.num_requests + round(count * (self.scenario.turns or 1))) > MAX_REQUESTS:
            raise InputError(
                f"a run has at most {MAX_REQUESTS:,} requests, and this has {requests:,}; lower the load"
            )
        return self._for_model(stream.sessions(count, rate, cut_short=cut_short))

    def _for_model(self, workload: Workload) -> Workload:
        prompt_len = np.broadcast_to(self.pool.prompt_len(workload.input_len), workload.input_len.shape)
        output_len = workload.output_len if self.pool.generates else np.ones_like(workload.output_len)
        return workload._replace(prompt_len=np.ascontiguousarray(prompt_len, np.int32), output_len=output_len)

    def _simulator(
        self, workload: Workload, clients: int, copies: float, ignore_eos: bool = True, ramp_s: float = 0
    ) -> Simulator:
        configs = pool_configs(self.scenario, self.pools, ignore_eos)
        configs = [config._replace(replicas=int(config.replicas / copies + 1e-9)) for config in configs]

        def report(settled: int) -> None:  # Python's own code, so that Ctrl-C is noticed too
            if self.progress:
                self.progress(settled, max(settled, len(workload.arrival_s)))

        max_model_len = self.scenario.max_model_len or 2 * UNLIMITED
        max_input_len = self.scenario.max_input_len or max_model_len
        return Simulator(configs, clients, max_model_len, report, self.is_sampled, ramp_s, max_input_len)
