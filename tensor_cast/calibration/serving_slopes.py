"""How a simulated run's figures would move with an engine's timing, if its schedule stayed as it was."""

from collections.abc import Callable
from typing import Any, NamedTuple

from tensor_cast.calibration.serving_runs import TIMINGS
from tensor_cast.scenario import Scenario
from tensor_cast.serving.deployment import Deployment
from tensor_cast.serving.result import Result
from tensor_cast.serving.workload import MeanRequest
from tensor_cast.step import Step


class Schedule(NamedTuple):
    """A run as its typical steps. It gives a fit its direction; every figure that is scored is simulated."""

    scenario: Scenario
    times: dict[str, float]
    """By measured column, throughput as its inverse."""
    steps: dict[str, tuple[Deployment, Step]]
    terms_ms: dict[str, float]
    is_queued: bool

    @classmethod
    def of(cls, result: Result) -> "Schedule":
        times = {column: as_time(column, figure(result, column) or 0) for column in TIMINGS}
        steps = {phase: (result.pool_of(phase), step) for phase, step in result.steps.items()}
        return cls(result.scenario, times, steps, _terms_ms(result.scenario, steps), result.is_queued)

    def under(self, retimed: Callable[[Deployment], Deployment]) -> dict[str, float]:
        """The same times, for pools with another timing."""
        before, times = self.terms_ms, self.times
        after = _terms_ms(
            self.scenario, {phase: (retimed(pool), step) for phase, (pool, step) in self.steps.items()}
        )
        prefill, decode = (
            after[phase] / before[phase] if phase in before else 1 for phase in ("prefill", "decode")
        )
        # A token's time is a decode step, and its share of the steps with prompts.
        own_ms = (
            times["tpot_ms"]
            if self.scenario.disaggregated
            else min(times["tpot_ms"], before.get("decode", 0))
        )
        tpot_ms = own_ms * decode + (times["tpot_ms"] - own_ms) * prefill
        waits = tpot_ms / times["tpot_ms"] if self.is_queued and tpot_ms else prefill
        ttft_ms = after["outside"] + (times["ttft_ms"] - before["outside"]) * waits
        later_tokens = MeanRequest.of(self.scenario).output_len - 1
        whole = (ttft_ms + later_tokens * tpot_ms) / (times["ttft_ms"] + later_tokens * times["tpot_ms"])
        is_paced = self.scenario.request_rate and not self.is_queued
        return {
            "ttft_ms": ttft_ms,
            "tpot_ms": tpot_ms,
            "e2e_s": times["e2e_s"] * whole,
            "output_tokens_per_s": times["output_tokens_per_s"] * (1 if is_paced else whole),
        }


def figure(result: Result, column: str) -> Any:
    assert result.run is not None
    return result.run.output_tokens_per_s if column == "output_tokens_per_s" else result.run.figure(column)


def as_time(column: str, value: float) -> float:
    return 1 / value if column.endswith("per_s") else value


def _terms_ms(scenario: Scenario, steps: dict[str, tuple[Deployment, Step]]) -> dict[str, float]:
    """A prompt step, a decode step for each of its tokens, and a first token's time outside the scheduler."""
    terms = {}
    for phase, (pool, step) in steps.items():
        request_len = pool.prompt_len(scenario.input_len)
        admitted = sum(group.count * min(1, group.query_len / request_len) for group in step.prefill)
        terms[phase] = (
            sum(pool.steps.stage_us(step, admitted))
            / 1e3
            / (pool.tokens_per_step if phase == "decode" else 1)
        )
    timing = steps["prefill"][0].timing
    terms["outside"] = timing.request_ms + timing.prompt_token_us * scenario.input_len / 1e3
    if scenario.disaggregated:
        terms["outside"] += steps["decode"][0].timing.handover_ms
    return terms
