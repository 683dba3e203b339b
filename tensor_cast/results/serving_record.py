"""The record of a load that was served."""

import math
from collections.abc import Iterator

from tensor_cast.files.records import Record
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.cost_figures import Costs, Energy, Power, TokenCost
from tensor_cast.results.figures import PREFILL, FigureGroup, record_of
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.ranges import range_keys
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout, ModelSize
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import Communication, StepFigures, use_figures
from tensor_cast.results.traffic_figures import CLASS, LoadState, Requests
from tensor_cast.serving.bottleneck import Use
from tensor_cast.serving.deployment.deployed import Deployment
from tensor_cast.serving.deployment.placed import PlacedScenario, usual_lengths
from tensor_cast.serving.metrics import Run
from tensor_cast.serving.power import PowerShares, activities
from tensor_cast.serving.served import ServedLoad
from tensor_cast.spec.scenario import Scenario
from tensor_cast.uncertainty.accuracy import Range
from tensor_cast.workload.draws import MeanRequest

_SUREST_FIRST = ("measured", "relative", "datasheet")


def summarize(served: ServedLoad) -> Record:
    """Return the figures of a run and of its deployment. Those of the run are blank if nothing finished."""
    placed, scenario = served.placed, served.placed.scenario
    run = served.run if served.has_finished_any else None
    mean_turns = MeanRequest.of(scenario).turns if served.has_sessions else None
    throughput = Throughput.of(run, scenario.num_devices, placed.deployment.generates, mean_turns)
    model = placed.deployment.model
    record = record_of(
        [
            Latency.of(run, served.has_sessions),
            throughput,
            _alone(placed),
            LoadState(
                running=served.running if run else None,
                queued=served.is_queued if run else None,
                binding_pool=served.binding_pool,
            ),
            Requests.of(run),
            *_steps(served),
            *_use_and_power(served, run, throughput),
            Costs.of_serving(sum(placed.costs_per_hour or ()) or None, throughput),
            _token_cost(served, run),
            ModelSize(total=model.total_parameters, active=model.active_parameters),
            *_pool(scenario, placed.deployment),
            MemoryFigures(max_concurrency=placed.max_concurrency),
        ]
    )
    for row in served.classes():
        record |= {f"{CLASS}{row['class']}/{key}": value for key, value in row.items() if key != "class"}
    if placed.prefill_deployment:
        record |= record_of(_pool(scenario.pool("prefill"), placed.prefill_deployment), PREFILL)
    return record | _ranges_and_evidence(served, record)


def _alone(placed: PlacedScenario) -> Throughput:
    pool = placed.deployment
    if not (pool.ggml and placed.fits):
        return Throughput(prompt_tokens_per_s=None, generation_tokens_per_s=None)
    input_len, output_len = usual_lengths(placed.scenario, pool)
    prompt_len = pool.prompt_len(input_len)
    return Throughput(
        prompt_tokens_per_s=1e3 * prompt_len / pool.prefill_ms(prompt_len),
        generation_tokens_per_s=1e3 * pool.tokens_per_step / pool.decode_ms(1, prompt_len + output_len / 2),
    )


def _pool(scenario: Scenario, pool: Deployment) -> Iterator[FigureGroup]:
    yield Layout.of_serving(pool.layout)
    yield Formats(weights=pool.replica.weights, kv_dtype=pool.replica.kv_dtype)
    yield EngineSettings.of(pool)
    yield MemoryFigures.of_pool(scenario, pool)


def _steps(served: ServedLoad) -> Iterator[FigureGroup]:
    for phase in ("prefill", "decode"):
        time_ms = exposed_ms = hidden_ms = None
        if step := served.steps.get(phase):
            pool = served.placed.pool_of(phase)
            time_ms = pool.steps.time_us(step) / 1e3
            exposed_ms, hidden_ms = (time_us / 1e3 for time_us in pool.replica.communication_us(step))
        yield StepFigures(**{f"{phase}_ms": time_ms})  # type: ignore[arg-type]
        yield Communication(**{f"{phase}_exposed_ms": exposed_ms, f"{phase}_hidden_ms": hidden_ms})


def _use_and_power(served: ServedLoad, run: Run | None, throughput: Throughput) -> Iterator[FigureGroup]:
    placed = served.placed
    uses: list[tuple[float, Use]] = []
    mean_w = None
    if run:
        by_pool = list(zip(placed.pools.values(), activities(run, placed.pools, served.steps), strict=True))
        uses = [
            (pool.num_devices * each.time_share, each.use)
            for pool, own in by_pool
            for each in own
            if each.use
        ]
        mean_w = sum(
            placed.for_devices([PowerShares().mean_w(pool.device, own) for pool, own in by_pool]) or ()
        )
    rated_w = sum(placed.for_devices([pool.device.power_w for pool in placed.pools.values()]) or ())
    tokens_per_s = throughput.output_tokens_per_s
    yield from use_figures(uses)
    yield Power(mean_kw=mean_w / 1e3 if mean_w else None, ceiling_kw=rated_w / 1e3 if rated_w else None)
    yield Energy(joules_per_output_token=mean_w / tokens_per_s if mean_w and tokens_per_s else None)


def _token_cost(served: ServedLoad, run: Run | None) -> TokenCost:
    placed = served.placed
    if run and placed.costs_per_hour and placed.deployment.generates:
        return TokenCost.of(run, placed.pool_of("prefill"), placed.costs_per_hour, served.steps["prefill"])
    return TokenCost(**dict.fromkeys(TokenCost.figures))


def _ranges_and_evidence(served: ServedLoad, record: Record) -> Record:
    scenario, pools = served.placed.scenario, served.placed.pools.values()
    accuracy = served.placed.deployment.accuracy
    least_sure = max(
        (pool.replica.basis for pool in reversed(pools)), key=lambda each: _SUREST_FIRST.index(each.kind)
    )
    doubt, own = accuracy.why_not_validated(served.traits), accuracy.own_errors(served.traits)
    ranges = {} if doubt else served.ranges
    quoted = {
        measure: each
        for measure, each in ranges.items()
        if not (served.safe_rate and measure.startswith("ttft"))
    }
    if quoted and scenario.request_rate and not scenario.num_requests and served.is_paced:
        # Throughput is that of the arrivals, unless the capacity turns out lower than they are.
        spare = math.log(served.load.saturated_rate / scenario.request_rate)
        quoted["throughput"] = Range(max(0, quoted["throughput"].below - max(0, spare)), 0, 0)
    elif quoted and scenario.request_rate and not scenario.num_requests and served.is_past_saturation:
        # However fast it turns out, no more can finish than arrive.
        excess = math.log(scenario.request_rate / served.load.saturation.flooded_rate)
        quoted["throughput"] = quoted["throughput"]._replace(above=min(quoted["throughput"].above, excess))
    return range_keys(record, quoted) | record_of(
        [
            Evidence.of_kernels(least_sure),
            Evidence.of_errors(
                {
                    "ttft": ranges.get("ttft"),
                    "tpot": ranges.get("tpot"),
                    "throughput": ranges.get("throughput"),
                }
            ),
            Evidence(
                made_up_device=any(pool.device.made_up for pool in pools),
                not_validated=doubt,
                calibrated_runs=own.runs if own else None,
            ),
        ]
    )
