"""Refuses measurements that contradict their stated set-up or physics, since a fit would take them in."""

from collections.abc import Iterator
from itertools import pairwise

from tensor_cast.batch import Sequences, Step
from tensor_cast.calibration.measured_steps import STEP_MS
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.results.simulation import is_pipeline
from tensor_cast.serving.bottleneck import Use
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario
from tensor_cast.workload.draws import MeanRequest

LEAST_SHARE_OF_ROOFLINE = 0.7
"""Caches, and a sparser routing than ours, may beat our count of a step's bytes by a little."""
MOST_FULL_STEPS = 10
"""A token can wait for a step full of prompts, but not for so many."""
MOST_CPU_SLOWDOWN = 100
"""A build without the CPU's vector instructions is over ten times as slow as one with them."""
MOST_MISMATCH = 4.5
"""Of a run's throughput and what its latencies imply. Ramping up and down explains less than this."""
MOST_WEIGHTS_MISMATCH = 1.35
LEAST_SHARE_OF_LOWER_PERCENTILE = 0.9
"""Two percentiles of an even run may be rounded differently."""
MOST_UNEXPLAINED_MEMORY = 0.3
"""Of a device's memory. An engine's own buffers do not explain a KV pool that is further from ours."""
_UNITS = "check that its latencies are in the units that their columns name"
_CAUSES = f"{_UNITS}, and that the `device`, `num_devices` and `weights` are the server's"


def refuse_implausible(run: MeasuredRun) -> None:
    try:
        if is_pipeline(run.scenario):
            return
        placed = PlacedScenario.of(run.scenario)
    except InputError:  # such a run is skipped, with that reason
        return
    problems = [*_of_its_own_figures(run), *_of_memory(run, placed.deployment), *_of_speed(run, placed)]
    problems += [*_of_percentiles(run), *_of_a_step(run, placed.deployment)]
    if problems:
        raise InputError(f"{run.name} cannot have been measured as it is described: {problems[0]}")


def _of_its_own_figures(run: MeasuredRun) -> Iterator[str]:
    """By Little's law, a closed loop's throughput follows from its latencies."""
    scenario, measured = run.scenario, run.measured
    ttft_ms, tpot_ms = _typical(run, "ttft"), _typical(run, "tpot")
    tokens_per_s, output_len = measured.get("output_tokens_per_s"), MeanRequest.of(scenario).output_len
    if not tokens_per_s or scenario.has_sessions or "output_len" not in scenario.model_fields_set:
        return
    if scenario.request_rate and tokens_per_s > MOST_MISMATCH * scenario.request_rate * output_len:
        yield (
            f"{scenario.request_rate:g} requests/s of {output_len:,.0f} tokens cannot give "
            f"{tokens_per_s:,.0f} output tokens/s; check the rate, and that the throughput leaves out the "
            "prompts"
        )
    if scenario.load == "closed_loop" and "concurrency" in scenario.model_fields_set and ttft_ms and tpot_ms:
        clients = min(scenario.concurrency, scenario.num_requests or scenario.concurrency)
        implied = clients * output_len / (ttft_ms + tpot_ms * (output_len - 1)) * 1e3
        if not 1 / MOST_MISMATCH < implied / tokens_per_s < MOST_MISMATCH:
            yield (
                f"its latencies imply {implied:,.0f} output tokens/s, and it reports {tokens_per_s:,.0f}; "
                f"{_UNITS} (seconds are not milliseconds), and that the throughput leaves out the prompts"
            )


def _of_memory(run: MeasuredRun, pool: Deployment) -> Iterator[str]:
    memory, measured = pool.memory, run.measured
    weights_gib, total_gib = memory.weights_bytes / GIB, memory.total_bytes / GIB
    setup = f"{pool.replica.weights} weights on {pool.device.name} with {pool.layout}"
    logged_gib = measured.get("weights_gib", weights_gib)
    if max(logged_gib, weights_gib) > max(1, MOST_WEIGHTS_MISMATCH * min(logged_gib, weights_gib)):
        yield (
            f"its weights take {logged_gib:.1f} GiB a device, where {setup} take {weights_gib:.1f}; the "
            "server probably had another `tp`, another format of `weights` or another model"
        )
    pool_gib = measured.get("kv_gib", 0)
    if "kv_tokens" in measured and pool.kv_capacity_tokens:
        pool_gib = measured["kv_tokens"] / pool.kv_capacity_tokens * memory.kv_pool_bytes / GIB
        if not 2 / 3 < pool_gib / measured.get("kv_gib", pool_gib) < 1.5:
            yield (
                f"its {measured['kv_tokens']:,.0f} tokens of KV cache would take {pool_gib:.1f} GiB a "
                f"device, and it logs {measured['kv_gib']:.1f}; the server probably had another `tp` or "
                "`kv_dtype`"
            )
    if pool_gib + min(weights_gib, logged_gib) > total_gib:
        yield (
            f"its KV cache would take {pool_gib:.1f} GiB beside {weights_gib:.1f} GiB of weights, and "
            f"{pool.device.name} has {total_gib:.1f}; the server probably had another `tp`, `kv_dtype` or "
            "`device`"
        )
    expected_gib = memory.kv_pool_bytes / GIB
    is_comparable = pool_gib and not run.scenario.unmodelled
    if is_comparable and abs(pool_gib - expected_gib) > MOST_UNEXPLAINED_MEMORY * total_gib:
        yield (
            f"its KV cache takes {pool_gib:.1f} GiB a device, where {setup} leave {expected_gib:.1f}; the "
            "server probably had another `device` or `memory_fraction`, or shared the device"
        )


def _of_percentiles(run: MeasuredRun) -> Iterator[str]:
    for metric, unit in (("ttft", "ms"), ("tpot", "ms"), ("e2e", "s")):
        names = [f"{metric}_p{percent}_{unit}" for percent in (50, 90, 95, 99)]
        for lower, higher in pairwise(name for name in names if name in run.measured):
            if run.measured[higher] < LEAST_SHARE_OF_LOWER_PERCENTILE * run.measured[lower]:
                yield (
                    f"its {higher} of {run.measured[higher]:g} is below its {lower} of "
                    f"{run.measured[lower]:g}; {_UNITS}"
                )


def _of_speed(run: MeasuredRun, placed: PlacedScenario) -> Iterator[str]:
    """Compare latencies with those of a request that has the devices' peaks to itself."""
    request, decode = MeanRequest.of(run.scenario), placed.deployment
    if not decode.generates or decode.replica.encoder:
        return
    one_token = Use.of(decode, Step(decode=(Sequences(1, 1, 1),)))
    tpot_ms, least_ms = _typical(run, "tpot"), _roofline_ms(one_token) / decode.tokens_per_step
    if tpot_ms and tpot_ms < LEAST_SHARE_OF_ROOFLINE * least_ms:
        yield (
            f"its TPOT is {tpot_ms:g} ms, and reading the weights takes {least_ms:.3g} ms at the peak "
            f"bandwidth; {_CAUSES}, and whether it speculated"
        )
    if tpot_ms and decode.fits:
        full_step_ms = float(decode.prefill_ms(decode.max_num_batched_tokens, request.input_len))
        if tpot_ms > MOST_FULL_STEPS * full_step_ms:
            yield (
                f"its TPOT is {tpot_ms:,.0f} ms, and even a full step takes about {full_step_ms:,.0f} ms; "
                f"{_CAUSES}"
            )
    prompt = Step((Sequences(1, max(1, request.input_len - request.cached_len), request.cached_len),))
    prefill = placed.prefill_deployment or decode
    ttft_ms, least_ms = _typical(run, "ttft"), _roofline_ms(Use.of(prefill, prompt)) / prefill.layout.pp
    is_uneven = run.scenario.input_len_std and "ttft_ms" not in run.measured  # its median prompt is shorter
    if ttft_ms and not is_uneven and ttft_ms < LEAST_SHARE_OF_ROOFLINE * least_ms:
        yield (
            f"its TTFT is {ttft_ms:g} ms, and a prompt of {request.input_len:,.0f} tokens takes "
            f"{least_ms:.3g} ms at the device's peaks; {_CAUSES}, and whether prompts came from the prefix "
            "cache"
        )


def _of_a_step(run: MeasuredRun, pool: Deployment) -> Iterator[str]:
    if run.batch is None:
        return
    step_ms, least_ms = run.measured[STEP_MS], _roofline_ms(Use.of(pool, run.batch))
    if step_ms < LEAST_SHARE_OF_ROOFLINE * least_ms:
        yield f"its step takes {step_ms:g} ms, where the peaks allow {least_ms:.3g} ms; {_CAUSES}"
    most = MOST_CPU_SLOWDOWN if pool.device.architecture == "cpu" else MOST_FULL_STEPS
    if step_ms > most * (usual_ms := pool.steps.time_us(run.batch) / 1e3):
        yield f"its step takes {step_ms:,.0f} ms, where such a batch takes about {usual_ms:.3g} ms; {_CAUSES}"


def _typical(run: MeasuredRun, metric: str) -> float | None:
    return run.measured.get(f"{metric}_ms") or run.measured.get(f"{metric}_p50_ms")


def _roofline_ms(use: Use) -> float:
    work = use.work
    return max(work.at_peak_us, work.bytes_moved / use.bytes_per_us) / 1e3
