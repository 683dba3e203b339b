"""A load that has gone through the scheduler, and what can be read from that run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from tensor_cast.batch import Sequences, Step
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.records import Record
from tensor_cast.serving.core.replicas import StepTotals
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario, usual_lengths
from tensor_cast.serving.load_feedback import LoadFeedback
from tensor_cast.serving.loads import LoadRunner
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.slo_checks import SloCheck, class_figures, held_to
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.uncertainty.accuracy import WIDEST, Measure, Range

if TYPE_CHECKING:  # the readers of traces would slow every command's start
    from tensor_cast.workload.played_trace import Traffic

MOST_LOAD_GAIN = 3
LEAST_GAIN_OF_SATURATION = 1.25
"""A range that is tenfold at a lower gain is wide for want of measurements, so it is still quoted."""
SAFE_RATE_ERROR = 0.03
QUEUED_SHARE = 0.2
"""Sessions come and go, so some always wait for room. They queue if that takes this share of their time."""


def load_runner(placed: PlacedScenario, **options: Any) -> LoadRunner:
    return LoadRunner(placed.scenario, placed.pools, **options)


def saturated_rate_of(scenario: Scenario) -> float:
    """Return the most requests, or sessions, that a deployment finishes a second."""
    return load_runner(PlacedScenario.of(scenario)).saturated_rate


def serve(placed: PlacedScenario, **options: Any) -> "ServedLoad":
    """Run the scenario's own load. `options` are those of a `LoadRunner`."""
    load = load_runner(placed, **options)
    return ServedLoad(placed, load, load.run() if placed.fits else None)


def serve_trace(placed: PlacedScenario, traffic: "Traffic", **options: Any) -> "ServedLoad":
    """Run the requests of a trace, at their own times or by the scenario's clients."""
    scenario, load = placed.scenario, load_runner(placed, **options)
    if not placed.deployment.generates:
        raise InputError(f"{scenario.model} does not generate; give a `request_rate` in place of a trace")
    is_timed = traffic.keeps_its_times(scenario)
    if traffic.time_scale != 1 and not is_timed:
        raise UnusedFieldError("time_scale", "clients that work through a trace ignore its times")
    workload = traffic.workload.head(scenario.num_requests)
    clients = scenario.concurrency if scenario.load == "closed_loop" else len(workload.arrival_s)
    run = load.replay(workload, 0 if is_timed else clients) if placed.fits else None
    return ServedLoad(placed, load, run, traffic)


@dataclass(frozen=True, eq=False, repr=False)
class ServedLoad:
    placed: PlacedScenario
    load: LoadRunner
    run: Run | None
    """None if the model does not fit."""
    traffic: "Traffic | None" = None
    """The trace that was played in place of the scenario's own requests."""

    @cached_property
    def has_finished_any(self) -> bool:
        return self.run is not None and bool(self.run.is_finished.any())

    @property
    def has_sessions(self) -> bool:
        return self.traffic.workload.has_sessions if self.traffic else self.placed.scenario.has_sessions

    @property
    def has_timed_arrivals(self) -> bool:
        scenario = self.placed.scenario
        return self.traffic.keeps_its_times(scenario) if self.traffic else scenario.request_rate is not None

    @cached_property
    def traits(self) -> frozenset[str]:
        own = {"paced": self.is_paced, "queued": self.is_queued, "sessions": self.has_sessions}
        return self.placed.traits.union(filter(own.get, own))

    @property
    def ranges(self) -> dict[Measure, Range]:
        """Those of the most similar runs, even where none resembles the question."""
        return self.placed.deployment.accuracy.ranges(self.traits, self.load_gain)

    def held_to(self, limits: Slo) -> SloCheck:
        return held_to(self.run, limits, self.placed.scenario.classes)

    def classes(self) -> list[Record]:
        """A row for each class of its workload."""
        return (
            list(class_figures(self.run, self.placed.scenario.classes))
            if self.run and self.has_finished_any
            else []
        )

    @cached_property
    def is_queued(self) -> bool:
        """More is asked for than the deployment runs at once, or finishes in time."""
        run = self.run
        if run is None:
            return False
        if not self.has_timed_arrivals:
            return self.full_pool_limit is not None and (
                not self.has_sessions or run.queued_share > QUEUED_SHARE
            )
        if run.long_run_rate:
            return run.is_overloaded
        # A short run can show that a rate is too high, but not that it is sustained.
        return bool(run.growing_ttft_s) or self.is_past_saturation

    @property
    def is_past_saturation(self) -> bool:
        """The saturated rate is of the scenario's own requests, so it says nothing of a trace's."""
        rate = self.placed.scenario.request_rate
        return self.traffic is None and rate is not None and rate >= self.load.saturated_rate

    @property
    def is_paced(self) -> bool:
        """Its throughput is that of the arrivals, or of the pauses."""
        return (self.has_timed_arrivals or self.placed.scenario.has_pauses) and not self.is_queued

    @property
    def load_gain(self) -> float:
        return min(self._feedback.gain, MOST_LOAD_GAIN) if self._feedback else 1

    @cached_property
    def safe_rate(self) -> float | None:
        """Near saturation, the highest request rate at which the range of TTFT stays within tenfold."""
        rate, scenario = self._extrapolated_safe_rate, self.placed.scenario
        if rate is None or self.traffic or scenario.num_requests:
            return rate
        # A lighter load batches its prompts less, which only a run shows.
        lighter = scenario.replace(request_rate=rate, steady_error=SAFE_RATE_ERROR)
        return serve(replace(self.placed, scenario=lighter))._extrapolated_safe_rate or rate

    @property
    def _extrapolated_safe_rate(self) -> float | None:
        rate, accuracy = self.placed.scenario.request_rate, self.placed.deployment.accuracy
        if not rate or self._feedback is None or accuracy.why_not_validated(self.traits):
            return None
        most_gain = max(LEAST_GAIN_OF_SATURATION, WIDEST / (2 * accuracy.ranges(self.traits)["ttft"].reach))
        return rate * self._feedback.share_of_rate_within(most_gain) if self.load_gain > most_gain else None

    @cached_property
    def _feedback(self) -> LoadFeedback | None:
        tpot_ms, pool = self.run and self.run.figure("tpot_ms"), self.placed.deployment
        if not self.run or not tpot_ms or not self.is_paced:
            return None
        input_len, output_len = usual_lengths(self.placed.scenario, pool)
        context = pool.prompt_len(input_len) + output_len / 2
        running = self.run.requests_per_s * self.run.mean_of("output_len") * tpot_ms / 1e3
        return LoadFeedback(pool, context, running / pool.layout.replicas, tpot_ms * pool.tokens_per_step)

    @property
    def is_decode_pool_full(self) -> bool:
        return self.full_pool_limit is not None

    @cached_property
    def binding_pool(self) -> str | None:
        """The disaggregated pool that is nearer to its limit. The link counts with the prefill pool."""
        if self.run is None or self.placed.prefill_deployment is None or not self.run.duration_s:
            return None
        if self.is_decode_pool_full:
            return "decode"
        prefill, decode = self.run.simulator.pools
        busy_us = max(
            prefill.totals.busy_us / len(prefill.instances), prefill.link_busy_us / len(prefill.ranks)
        )
        decode_share = self.run.total(decode.peak_running) / self.load.max_running
        return "prefill" if busy_us / self.run.simulator.now_us > decode_share else "decode"

    @cached_property
    def steps(self) -> dict[str, Step]:
        """The mean step that carries prompts and, for a model that generates, the mean one that does not."""
        if self.run is None:
            return {}
        first, last = self.run.simulator.pools[0].totals, self.run.simulator.pools[-1].totals
        query_len = 1 + self.placed.deployment.steps.speculative_tokens
        steps = (
            {"prefill": _mean_prompt_step(first, query_len, self.placed.pool_of("prefill"))}
            if first.chunks
            else {}
        )
        if last.decodes:  # weighted by their tokens
            decodes = Sequences(
                round(last.decodes_squared / last.decodes), query_len, last.decode_context / last.decodes
            )
            steps["decode"] = Step(decode=(decodes,))
        return steps

    @cached_property
    def full_pool_limit(self) -> str | None:
        """What made requests wait for room among those that run."""
        ranks = self.run.simulator.pools[-1].ranks if self.run else []
        if any(rank.was_out_of_blocks for rank in ranks):
            return "the KV pool is full"
        if any(rank.was_at_max_num_seqs for rank in ranks):
            return f"max_num_seqs is {self.placed.deployment.max_num_seqs:,}"
        if self.placed.deployment.adapters and any(rank.was_at_max_loras for rank in ranks):
            return f"max_loras is {self.placed.deployment.adapters.slots:,}"
        return None

    @property
    def running(self) -> float:
        """The most requests that a closed loop runs at once, or the mean of an open one."""
        run = self.run
        if run is None:
            return 0
        if not self.has_timed_arrivals and not self.has_sessions:
            return run.total(run.simulator.pools[-1].peak_running)
        waited_s = (run.figure("ttft_ms") or 0) / 1e3 if self.placed.deployment.generates else 0
        return run.requests_per_s * ((run.figure("e2e_s") or 0) - waited_s)


def _mean_prompt_step(totals: StepTotals, query_len: int, pool: Deployment) -> Step:
    steps = totals.prompt_steps
    chunks, decodes = round(totals.chunks / steps), round(totals.mixed_decodes / steps)
    prefill = Sequences(
        chunks, round(totals.prompt_tokens / steps / chunks), round(totals.chunk_context / totals.chunks)
    )
    decode = (Sequences(decodes, query_len, totals.mixed_context / totals.mixed_decodes),) if decodes else ()
    return Step(
        (prefill,), decode, None, totals.mixed_rank_tokens / steps if pool.layout.attention_dp > 1 else None
    )
