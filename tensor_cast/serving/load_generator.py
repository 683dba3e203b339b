"""Draws a scenario's requests, and plays them on simulators of its pools."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property

import numpy as np

from tensor_cast.errors import InputError
from tensor_cast.serving.core.config import PoolConfig
from tensor_cast.serving.core.simulator import Simulator
from tensor_cast.serving.deployment.deployed import UNLIMITED, Deployment
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.pools import max_running_requests, pool_configs
from tensor_cast.spec.scenario import Scenario
from tensor_cast.workload.draws import Draw, MeanRequest, longest_request
from tensor_cast.workload.requests import Workload

MAX_REQUESTS = 20_000_000


class LoadGenerator:
    """Its rates and its clients count sessions, and a request is a session of one turn.

    A large deployment is simulated on some of its replicas, of which it is then so many `copies`.
    """

    def __init__(
        self,
        scenario: Scenario,
        pools: Mapping[str, Deployment],
        progress: Callable[[int, int], None] | None = None,
        is_sampled: bool = False,
    ) -> None:
        self.scenario, self.pools = scenario, pools
        self.progress, self.is_sampled = progress, is_sampled
        self.pool = list(pools.values())[-1]
        self.max_running = max_running_requests(scenario, self.pool) * self.pool.ranks

    @cached_property
    def mean(self) -> MeanRequest:
        return MeanRequest.of(self.scenario, self.pool.model.max_context)

    def stream(self) -> Draw:
        return Draw(self.scenario, longest_request(self.scenario, self.pool.model.max_context))

    def draw(
        self, stream: Draw, sessions: int, rate: float | None = None, cut_short: bool = False
    ) -> Workload:
        if (requests := stream.num_requests + round(sessions * (self.scenario.turns or 1))) > MAX_REQUESTS:
            raise InputError(
                f"a run has at most {MAX_REQUESTS:,} requests, and this has {requests:,}; lower the load"
            )
        return self.for_model(stream.sessions(sessions, rate, cut_short=cut_short))

    def for_model(self, workload: Workload) -> Workload:
        """Return the workload with the tokens that the model reads and writes for each request."""
        prompt_len = np.broadcast_to(self.pool.prompt_len(workload.input_len), workload.input_len.shape)
        output_len = workload.output_len if self.pool.generates else np.ones_like(workload.output_len)
        return workload._replace(prompt_len=np.ascontiguousarray(prompt_len, np.int32), output_len=output_len)

    def copies(self, wanted: float) -> float:
        """Return about so many copies of a part of the replicas, with the pools in their ratio to 1%."""
        *others, replicas = (pool.layout.replicas for pool in self.pools.values())
        if wanted > 1 and self.has_independent_replicas:
            for kept in range(math.ceil(replicas / wanted), replicas):
                if all(count * kept % replicas <= 0.01 * count * kept for count in others):
                    return replicas / kept
        return 1

    @property
    def has_independent_replicas(self) -> bool:
        """Where prefixes differ, what a replica has cached depends on how many others there are."""
        return all(each.scenario.num_prefixes == 1 for each in self.scenario.classes)

    def simulator(
        self, workload: Workload, clients: int, copies: float, ignore_eos: bool = True, ramp_s: float = 0
    ) -> Simulator:
        configs = pool_configs(self.scenario, self.pools, ignore_eos)
        return self.simulator_of([_part_of(config, copies) for config in configs], workload, clients, ramp_s)

    def simulator_of(
        self, configs: list[PoolConfig], workload: Workload, clients: int, ramp_s: float = 0
    ) -> Simulator:
        def report(settled: int) -> None:  # Python's own code, so that Ctrl-C is noticed too
            if self.progress:
                self.progress(settled, max(settled, len(workload.arrival_s)))

        max_model_len = self.scenario.max_model_len or 2 * UNLIMITED
        max_input_len = self.scenario.max_input_len or max_model_len
        return Simulator(configs, clients, max_model_len, report, self.is_sampled, ramp_s, max_input_len)

    def play(self, workload: Workload, clients: int, copies: float, ignore_eos: bool = True) -> Run:
        """Run a workload to its end."""
        simulator = self.simulator(workload, clients, copies, ignore_eos)
        simulator.submit(workload)
        simulator.run()
        return Run(simulator, [workload], copies)

    def play_requests(self, count: int, clients: int, rate: float | None, copies: float) -> Run:
        """Run so many requests after any warm-ups, as a benchmark does. `rate` is of all the copies."""
        rate = rate and rate / copies
        warmups = math.ceil((self.scenario.num_warmups or 0) / copies)
        if not warmups:
            return self.play(self._first_requests(count, rate), clients, copies)
        stream = self.stream()
        warm = self.play(self.draw(stream, warmups, rate), clients, copies)
        stream.now_s = warm.simulator.now_us / 1e6
        counted = self.draw(stream, count, rate)
        warm.simulator.submit(counted)
        warm.simulator.run()
        return Run(warm.simulator, [*warm.workloads, counted], copies, window=slice(warmups, None))

    def _first_requests(self, count: int, rate: float | None) -> Workload:
        """Draw enough sessions to have so many requests, and cut off the rest."""
        sessions = math.ceil(count / self.mean.turns) if self.scenario.has_sessions else count
        while True:
            workload = self.draw(self.stream(), sessions, rate)
            if len(workload.parent) >= count:
                return workload.head(count)
            sessions += 1 + sessions // 50


def _part_of(config: PoolConfig, copies: float) -> PoolConfig:
    """Return some of the replicas or, if there are as many copies as ranks, one rank of one."""
    if copies == config.replicas * config.attention_dp:
        return config._replace(replicas=1, attention_dp=1)
    return config._replace(replicas=int(config.replicas / copies + 1e-9))
