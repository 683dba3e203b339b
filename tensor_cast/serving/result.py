"""The answer to one scenario."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.scenario import LAYOUT_FIELDS
from tensor_cast.serving.deployment import UNLIMITED, Deployment
from tensor_cast.serving.disaggregated import disaggregated_state
from tensor_cast.serving.placed import Placed
from tensor_cast.serving.placement import batch_per_rank
from tensor_cast.serving.short_replay import doubt, replayed
from tensor_cast.serving.steady import Performance, steady_state
from tensor_cast.serving.waves import MeanRequest
from tensor_cast.step import Sequences, Step
from tensor_cast.timeline.inspection import category_us

_FIGURES = {
    "latency/ttft_ms": "ttft_ms",
    "latency/tpot_ms": "tpot_ms",
    "latency/e2e_s": "e2e_s",
    "throughput/output_tokens_per_s": "output_tokens_per_s",
    "throughput/requests_per_s": "requests_per_s",
    "load/running": "running",
    "load/queued": "queued",
}


class Result(Placed):
    """`to_record()` gives every figure as one flat row."""

    def to_record(self) -> Record:
        figures = {key: getattr(self.performance, name, None) for key, name in _FIGURES.items()}
        for phase in ("prefill", "decode"):
            time_us = exposed_us = hidden_us = None
            if step := self.steps.get(phase):
                pool = self._pool_of(phase)
                time_us = pool.round_us(step)
                exposed_us, hidden_us = pool.replica.communication_us(step)
            figures |= {
                f"step/{phase}_ms": time_us and time_us / 1e3,
                f"communication/{phase}_exposed_ms": exposed_us and exposed_us / 1e3,
                f"communication/{phase}_hidden_ms": hidden_us and hidden_us / 1e3,
            }
        return self._record(figures)

    @cached_property
    def performance(self) -> Performance | None:
        """The estimate or, where that is in doubt, a short replay. None when it does not fit."""
        estimate = self.estimate
        return (replayed(self, estimate) if estimate and self.doubt else None) or estimate

    @cached_property
    def doubt(self) -> str | None:
        generates = self.deployment.model.task == "generation"
        return doubt(self, self.estimate) if self.estimate and generates else None

    @cached_property
    def estimate(self) -> Performance | None:
        """From a handful of typical steps: quick and smooth enough to search and to fit with."""
        if self.status != "ok":
            return None
        if self.deployment.model.task == "forward":
            return self._one_pass()
        if self.prefill_deployment:
            return disaggregated_state(self.scenario, self.prefill_deployment, self.deployment)
        return steady_state(self.scenario, self.deployment)

    @property
    def steps(self) -> dict[str, Step]:
        """A typical step that carries prompts and, for a model that generates, one that does not."""
        return self.estimate.steps if self.estimate else {}

    def may_preempt(self, performance: Performance) -> bool:
        request = MeanRequest.of(self.scenario, self.deployment)
        return self.deployment.model.task == "generation" and request.outgrows(
            self.deployment, performance.running
        )

    def at(self, **changes: Any) -> "Result":
        """The same layout under other settings."""
        layout = {
            f"{name}_{field}".lstrip("_"): getattr(pool.layout, field)
            for name, pool in self.pools.items()
            for field in LAYOUT_FIELDS
        }
        return Result.of(self.scenario.replace(**layout | changes))

    def ladder(self) -> list["Result"]:
        """Doubling concurrencies, and the one asked for, up to the largest that the engine runs at once."""
        if self.status != "ok":
            return []
        deployment = self.deployment
        top = min(self.max_concurrency, deployment.max_num_seqs * deployment.layout.pp * deployment.ranks)
        top = min(top, UNLIMITED)
        rungs = {2**power for power in range(top.bit_length())}
        if not deployment.engine.limits:
            # Without a scheduler the activations grow with the batch, so the top is found by trying.
            rungs = {rung for rung in rungs if rung <= 4096}
        else:
            rungs.add(top)
        if self.scenario.concurrency <= top:
            rungs.add(self.scenario.concurrency)
        load = "static_batch" if self.scenario.load == "static_batch" else "closed_loop"
        unset = dict.fromkeys(["request_rate", "num_requests", "batch_size"])
        results = (self.at(load=load, concurrency=rung, **unset) for rung in sorted(rungs))
        return [result for result in results if result.status == "ok"]

    def time_shares(self) -> dict[str, dict[str, float]]:
        """Of each typical step, by kind of operator; `host` is what the engine adds to its kernels."""
        shares = {}
        for phase, step in self.steps.items():
            pool = self._pool_of(phase)
            times = category_us(pool.replica.stages, step) | pool.overheads_us(step)
            total = sum(times.values())
            shares[phase] = {category: time / total for category, time in times.items() if time}
        return shares

    def __repr__(self) -> str:
        figures = self.performance._asdict() if self.performance else {}
        shown = [f"{name}={figures[name]:.4g}" for name in list(_FIGURES.values())[:4] if figures.get(name)]
        return f"Result({', '.join([repr(self.deployment), self.status, *shown])})"

    def _pool_of(self, phase: str) -> Deployment:
        return self.pools.get(phase, self.deployment)

    def _one_pass(self) -> Performance:
        scenario, deployment = self.scenario, self.deployment
        if scenario.disaggregated or scenario.request_rate:
            raise InputError(f"{scenario.model} does not generate; give `batch_size`, not pools or a rate")
        batch = batch_per_rank(scenario, deployment)
        step = Step((Sequences(batch, deployment.prompt_len(scenario.input_len), 0),))
        time_us = deployment.pass_us(step, batch)
        running = batch * deployment.ranks if scenario.batch_size else scenario.concurrency
        return Performance(
            time_us / 1e3,
            None,
            time_us / 1e6,
            None,
            running / time_us * 1e6,
            running,
            False,
            1,
            {"prefill": step},
        )

    def _warnings(self) -> Iterator[str]:
        yield from super()._warnings()
        scenario, performance = self.scenario, self.performance
        if performance is None or self.deployment.model.task != "generation":
            return
        by_chance = performance.strained and not scenario.num_requests
        if self.doubt and (performance is self.estimate or by_chance):
            yield f"{self.doubt}, so latency and throughput may be far off; check them with `tcast replay`"
        if not performance.queued or scenario.load == "max_throughput":
            return
        if scenario.request_rate:
            # A short run's own rate includes its drain, and says little of capacity.
            long_run = self.estimate if scenario.num_requests and self.estimate else performance
            capacity = (long_run if long_run.queued else performance).requests_per_s
            yield (
                f"{scenario.request_rate:g} requests/s cannot be sustained: at most "
                f"{capacity:.3g} finish, and TTFT grows for as long as the load lasts"
            )
        else:
            yield (
                f"Only {performance.running:,.0f} of {scenario.concurrency:,} requests run at once, as "
                f"{self._bottleneck(performance)}; the rest queue, which TTFT includes"
            )

    def _bottleneck(self, performance: Performance) -> str:
        deployment = self.deployment
        if performance.running >= 0.99 * deployment.max_num_seqs * deployment.layout.pp * deployment.ranks:
            return f"max_num_seqs is {deployment.max_num_seqs:,}"
        if performance.running >= 0.99 * self.max_concurrency:
            return "the KV pool is full"
        return "prefill cannot feed more"
