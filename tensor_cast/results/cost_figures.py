"""Money, power and energy."""

from collections.abc import Sequence

import numpy as np

from tensor_cast.batch import Step
from tensor_cast.results.figures import Figure, FigureGroup
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.metrics import Run
from tensor_cast.spec.subject import HOURS_PER_MONTH


class Costs(FigureGroup, prefix="cost"):
    per_hour: Figure[float] = Figure(
        "The price of all devices for an hour, in the currency of the prices.", label="Cost", unit="/hour"
    )
    per_month: Figure[float] = Figure(
        "The price of all devices for a month of 730 hours.", label="Cost", unit="/month"
    )
    per_million_output_tokens: Figure[float] = Figure(
        "The cost of a million output tokens, if this load is held around the clock.",
        label="Cost",
        unit="/M tok",
    )
    per_million_requests: Figure[float] = Figure(
        "The cost of a million requests, if this load is held around the clock.", label="Cost", unit="/M req"
    )
    per_output: Figure[float] = Figure("The cost of one image or clip.", label="Cost", unit="each")
    per_million_tokens: Figure[float] = Figure("The cost of training on a million tokens.")
    total: Figure[float] = Figure(
        "The cost of training on `train_tokens`, without stops for checkpoints or faults.",
        label="Cost",
        unit="in all",
    )

    @classmethod
    def of_serving(cls, per_hour: float | None, throughput: Throughput) -> "Costs":
        def per_million(rate: float | None) -> float | None:
            return per_hour / rate * (1e6 / 3600) if per_hour and rate else None

        return cls(
            per_hour=per_hour,
            per_month=per_hour and per_hour * HOURS_PER_MONTH,
            per_million_output_tokens=per_million(throughput.output_tokens_per_s),
            per_million_requests=per_million(throughput.requests_per_s),
        )


class TokenCost(FigureGroup, prefix="token_cost"):
    """The cost of a deployment, divided among the kinds of token as an API's prices are."""

    input_per_million: Figure[float] = Figure("The cost of a million prompt tokens that are computed.")
    cached_per_million: Figure[float] = Figure("The cost of a million prompt tokens that are cached.")
    output_per_million: Figure[float] = Figure(
        "The cost of a million output tokens, when prompts pay their own share."
    )

    @classmethod
    def of(
        cls, run: Run, first_pool: Deployment, per_hour: Sequence[float], prompt_step: Step
    ) -> "TokenCost":
        """Divide each pool's cost, idle time included, as its steps' time divides.

        In the mean step with prompts, output pays what its decodes would take alone, and cached tokens pay
        what the step would save if the prompts did not have to attend to them.
        """
        prompt_len, cached_len, output_len = map(run.mean_of, ("prompt_len", "cached_tokens", "output_len"))
        time_us = first_pool.steps.time_us
        chunks, whole_us = prompt_step.prefill[0], time_us(prompt_step)
        decoding = time_us(Step(decode=prompt_step.decode)) / whole_us if prompt_step.decode else 0
        uncached = chunks._replace(context_len=max(0, chunks.context_len - cached_len))
        attending = max(0, 1 - time_us(prompt_step._replace(prefill=(uncached,))) / whole_us)
        shares = np.array([max(0, 1 - decoding - attending), attending, decoding])
        costs = np.zeros(3)
        for pool, cost in zip(run.simulator.pools, per_hour, strict=True):
            prompting = pool.totals.prompt_steps_us / pool.totals.busy_us if pool.totals.busy_us else 0
            costs += cost * (prompting * shares / shares.sum() + (0, 0, 1 - prompting))
        tokens = prompt_len - cached_len, cached_len, output_len
        prices = (
            float(cost / (count * run.requests_per_s * 3600) * 1e6) if count else None
            for cost, count in zip(costs, tokens, strict=True)
        )
        return cls(**dict(zip(cls.figures, prices, strict=True)))


class Power(FigureGroup, prefix="power"):
    mean_kw: Figure[float] = Figure("What the devices draw at this load, without their hosts or cooling.")
    ceiling_kw: Figure[float] = Figure("The rated power of the devices.", label="Power", unit="max kW")


class Energy(FigureGroup, prefix="energy"):
    joules_per_output_token: Figure[float] = Figure("The energy that the devices draw for each output token.")
    total_kwh: Figure[float] = Figure("The energy that the devices draw while training on `train_tokens`.")
