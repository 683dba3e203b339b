"""How simulated runs' figures would move with an engine's timing, if their schedules stayed as they were."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from tensor_cast.batch import Number, Step
from tensor_cast.calibration.measured_steps import timed_work
from tensor_cast.calibration.serving_runs import LATENCIES
from tensor_cast.engines.timing import Slowdowns, Timing
from tensor_cast.serving.core.config import STALLING_US
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.step_model import StepWork
from tensor_cast.serving.served import ServedLoad
from tensor_cast.workload.draws import MeanRequest

FIGURES = ("ttft", "tpot", "decode", "e2e", "throughput", "step")
_OF_WHOLE_STEPS = ("large_steps", "large_expert_steps", "single_token", "kernel_latency")
_CATEGORIES = tuple(name for name in Slowdowns.model_fields if name not in _OF_WHOLE_STEPS)


class TypicalStep(NamedTuple):
    work: StepWork
    """Of the last stage, whose kernels are also given by category, without slowdowns."""
    category_us: tuple[Number, ...]
    scale: Number
    """From that stage's time to the milliseconds that a token takes through all of them."""

    @classmethod
    def of(cls, pool: Deployment, step: Step, stages: Sequence[StepWork]) -> "TypicalStep":
        work, stage_us = stages[-1], [each.time_us(pool.timing) for each in stages]
        times_us, slowdowns = pool.steps.unslowed_us(step), dict(pool.timing.slowdowns)
        unslowed = {name: times_us.get(name, 0) for name in _CATEGORIES}
        slowed_us = sum(slowdowns[name] * time_us for name, time_us in unslowed.items())
        return cls(
            work._replace(kernels_us=work.kernels_us - slowed_us),
            tuple(unslowed.values()),
            sum(stage_us) / stage_us[-1] / 1e3 / (1 if step.prefill else pool.tokens_per_step),
        )

    def time_ms(self, timing: Timing) -> Number:
        parts = [part for part in zip(_CATEGORIES, self.category_us, strict=True) if np.any(part[1])]
        kernels_us = self.work.kernels_us + sum(getattr(timing.slowdowns, name) * us for name, us in parts)
        return self.work._replace(kernels_us=kernels_us).time_us(timing) * self.scale


class Schedule(NamedTuple):
    """A run as its typical steps. It gives a fit its direction; every figure that is scored is simulated."""

    prefill: TypicalStep
    decode: TypicalStep
    input_len: Number
    later_tokens: Number
    ttft_ms: Number
    tpot_ms: Number
    is_disaggregated: Number
    is_queued: Number
    is_paced: Number
    is_a_run: Number = True
    """One step is timed by its median, which leaves out stalls."""

    @classmethod
    def of(cls, served: ServedLoad) -> "Schedule":
        placed, scenario = served.placed, served.placed.scenario
        request, typical = MeanRequest.of(scenario), []
        for phase in ("prefill", "decode"):
            pool, step = placed.pool_of(phase), served.steps.get(phase, served.steps["prefill"])
            prompt_len = pool.prompt_len(scenario.input_len)
            admitted = sum(group.count * min(1, group.query_len / prompt_len) for group in step.prefill)
            typical.append(TypicalStep.of(pool, step, pool.steps.work(step, admitted)))
        times = (figure(served, column) or 1e-6 for column in ("ttft_ms", "tpot_ms"))
        flags = scenario.disaggregated, served.is_queued, served.is_paced
        return cls._make([*typical, request.input_len, request.output_len - 1, *times, *flags, True])

    @classmethod
    def of_one_step(cls, pool: Deployment, step: Step, timing: str) -> "Schedule":
        typical = TypicalStep.of(pool, step, timed_work(pool, step, timing))
        return cls(typical, typical, 1, 1, 1, 1, False, False, False, is_a_run=False)

    def terms_ms(self, timing: Timing) -> tuple[Number, Number, Number]:
        """A prompt step, a decode step, and a first token's time outside the scheduler."""
        outside_ms = timing.request_ms + timing.prompt_token_us * self.input_len / 1e3
        outside_ms = outside_ms + timing.handover_ms * self.is_disaggregated
        prefill_ms = self.prefill.time_ms(timing)
        stalled_ms = self.is_a_run * timing.prompt_stall_share * np.minimum(prefill_ms, STALLING_US / 1e3)
        return prefill_ms + stalled_ms, self.decode.time_ms(timing), outside_ms

    def growth(self, before_ms: tuple[Number, Number, Number], timing: Timing) -> Number:
        """Of each of `FIGURES` as a time, from the terms that were simulated to those of `timing`."""
        prefill_ms, decode_ms, outside_ms = before_ms
        prefill, decode, outside = (a / b for a, b in zip(self.terms_ms(timing), before_ms, strict=True))
        # A token's time is a decode step, and its share of the steps with prompts.
        own = np.where(self.is_disaggregated, 1, np.minimum(1, decode_ms / self.tpot_ms))
        tpot = own * decode + (1 - own) * prefill
        # A first token waits for a decode step or two, and then for prompts or for a place.
        inside_ms = np.maximum(self.ttft_ms - outside_ms, prefill_ms / 10)
        waited_ms = np.clip(inside_ms - prefill_ms, 0, 1.5 * decode_ms)
        rest = np.where(self.is_queued * (self.later_tokens > 0), tpot, prefill)
        ttft = outside_ms * outside + waited_ms * decode + (inside_ms - waited_ms) * rest
        ttft = ttft / (outside_ms + inside_ms)
        first = self.ttft_ms / (self.ttft_ms + self.later_tokens * self.tpot_ms)
        e2e = first * ttft + (1 - first) * tpot
        throughput = np.where(self.is_paced, 1, e2e)
        return np.stack(np.broadcast_arrays(ttft, tpot, decode, e2e, throughput, prefill))


def stacked(items: Sequence[Any]) -> Any:
    """Like tuples as one, with an array in place of each number."""
    if not isinstance(items[0], tuple):
        return np.array(items, float)
    return getattr(type(items[0]), "_make", tuple)(map(stacked, zip(*items, strict=True)))


def figure(served: ServedLoad, column: str) -> float | None:
    """The throughput of a load that is paced by its arrivals says nothing of the deployment."""
    assert served.run is not None
    if column in LATENCIES:
        return served.run.figure(*LATENCIES[column])
    return None if served.is_paced else served.run.output_tokens_per_s
