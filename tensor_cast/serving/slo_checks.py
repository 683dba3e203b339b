"""A run's traffic: cached against new tokens, turns, classes, and the cost of each kind of token."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tensor_cast.batch import Step
from tensor_cast.files.records import Record
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.metrics import Run
from tensor_cast.spec.scenario import LoadClass
from tensor_cast.spec.slo import METRICS, Slo
from tensor_cast.workload.requests import Workload

TOKEN_KINDS = ("input", "cached", "output")
TIERS = ("device", "host", "disk")
_MEANS = {
    "prompt_len": "requests/mean_prompt_tokens",
    "cached_tokens": "requests/mean_cached_tokens",
    "output_len": "requests/mean_output_tokens",
}


class SloCheck(NamedTuple):
    """For each metric that has a limit, the one that is nearest to being missed."""

    limits: Slo
    figures: dict[str, float | None]
    classes: dict[str, str]
    """Whose limit each is, where it is a class's."""

    def explain(self, metric: str) -> str:
        whose = f" for the class {name}" if (name := self.classes.get(metric)) else ""
        return self.limits.explain(metric, self.figures[metric] or 0) + whose


def held_to(run: Run | None, limits: Slo, classes: Sequence[LoadClass]) -> SloCheck:
    """`limits` hold for all requests together, and a class's own for its requests."""
    figures = {metric: run.figure(metric, limits.percentile) if run else None for metric in METRICS}
    held = SloCheck(limits, figures, {})
    for index, each in enumerate(classes):
        if run is None or not each.limits.by_metric:
            continue
        own = run.only(run.column("kind") == index)
        for metric, limit in each.limits.by_metric.items():
            figure = own.figure(metric, each.limits.percentile or limits.percentile)
            if figure and figure / limit > (figures[metric] or 0) / held.limits.by_metric.get(metric, np.inf):
                figures[metric], held.classes[metric] = figure, each.name
                held = held._replace(limits=held.limits._replace(**{f"max_{metric}": limit}))
    return held


def within_limits(run: Run, limits: Slo, classes: Sequence[LoadClass]) -> NDArray[np.bool_]:
    """By request."""
    is_good = run.is_finished.copy()
    for index, own in [(None, limits), *enumerate(each.limits for each in classes)]:
        for metric, limit in own.by_metric.items():
            is_good &= ~((run.latencies[metric] > limit) & (index is None or run.column("kind") == index))
    return is_good


def token_figures(run: Run | None) -> Record:
    """Blank without a run."""
    keys = [
        *_MEANS.values(),
        *(f"requests/{tier}_hit_rate" for tier in TIERS),
        "throughput/input_tokens_per_s",
    ]
    if run is None:
        return dict.fromkeys(keys)
    prompt, cached, output, host, disk = (
        float(run.column(name)[run.is_finished].mean()) for name in (*_MEANS, "host_tokens", "disk_tokens")
    )
    hit_rates = (tokens / prompt for tokens in (max(0, cached - host - disk), host, disk))
    return dict(zip(keys, (prompt, cached, output, *hit_rates, prompt * run.requests_per_s), strict=True))


def turn_figures(run: Run | None, mean_turns: float | None) -> Record:
    """Blank without sessions. An overloaded run ends before later turns are sent, so it needs their mean."""
    figures: Record = dict.fromkeys(
        ["latency/ttft_first_turn_ms", "latency/ttft_later_turns_ms", "throughput/sessions_per_s"]
    )
    if run is None:
        return figures
    is_first = run.column("parent") < 0
    if not is_first.all():
        figures["latency/ttft_first_turn_ms"] = run.only(is_first).figure("ttft_ms")
        figures["latency/ttft_later_turns_ms"] = run.only(~is_first).figure("ttft_ms")
    share = 1 / mean_turns if run.is_overloaded and mean_turns else float(is_first[run.is_finished].mean())
    return figures | {"throughput/sessions_per_s": run.requests_per_s * share}


def class_figures(run: Run, classes: Sequence[LoadClass]) -> Iterator[Record]:
    """For a mix, or a workload with limits. `limits_met` is at the class's percentile, or its mean."""
    if len(classes) == 1 and not classes[0].limits.by_metric:
        return
    kind = run.column("kind")
    for index, each in enumerate(classes):
        own = run.only(kind == index)
        held = held_to(own, each.limits, ())
        yield {
            "class": each.name,
            "share": float((kind == index).mean()),
            **{metric: own.figure(metric) for metric in METRICS},
            "ttft_p99_ms": own.figure("ttft_ms", 99),
            "prefix_cache_hit_rate": own.prefix_cache_hit_rate,
            "limits_met": held.limits.slo_ratio(held.figures)[0] <= 1 if each.limits.by_metric else None,
        }


def token_costs(
    run: Run, pools: Mapping[str, Deployment], per_hour: Sequence[float], prompt_step: Step
) -> Record:
    """Divides each pool's cost, idle time included, as its steps' time divides.

    In the mean step with prompts, output pays what its decodes would take alone, and cached tokens pay what
    the step would save if the prompts did not have to attend to them.
    """
    mean = token_figures(run)
    prompt_len, cached_len, output_len = (mean[key] for key in _MEANS.values())
    time_us = next(iter(pools.values())).steps.time_us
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
    return {
        f"token_cost/{kind}_per_million": float(cost / (count * run.requests_per_s * 3600) * 1e6)
        if count
        else None
        for kind, cost, count in zip(TOKEN_KINDS, costs, tokens, strict=True)
    }


def hit_rates(
    workload: Workload, sizes_tokens: Sequence[float], block_size: int, run: Run | None = None
) -> list[float]:
    """Of one cache of each size that all requests share, in the order that a run sent them, if any."""
    rows, counted = None, np.arange(len(workload.parent))
    if run is not None:
        sent_us = np.asarray(run.simulator.log.sent_us)
        rows = np.argsort(sent_us, kind="stable")[(sent_us < 0).sum() :]
        counted = run.within_window(counted)[run.is_finished]
    prompt_tokens = workload.prompt_len[counted].sum()
    return [
        float(workload.cached_tokens(size, block_size, rows)[counted].sum() / prompt_tokens)
        for size in sizes_tokens
    ]
