"""The report of `simulate`: one deployment in depth, or several devices side by side."""

from collections.abc import Sequence
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.planner.device_order import order_warnings
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import PERCENT, columns_with_values, heading, label_of, with_percents
from tensor_cast.report.differences import differences_from_the_first
from tensor_cast.report.document import Report, Section
from tensor_cast.report.glossary import layout_meaning
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import hardware_of, inference_view, is_pipeline, view_of
from tensor_cast.report.serving_view import has_sessions
from tensor_cast.report.steps import kernel_section, operator_section, time_section
from tensor_cast.report.traffic import traffic_sections
from tensor_cast.report.view import counted, is_overloaded, sentence_case, without_endless_latencies
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.result import Result
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.setup_figures import EngineSettings, ModelSize, PictureRequest
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.step_figures import BoundBy
from tensor_cast.results.traffic_figures import LoadState, Requests
from tensor_cast.serving.deployment.placement_warnings import version_warning

RUNGS_ON_SCREEN = 7
COST = Costs.per_million_output_tokens
_MEMORY_PARTS = (
    MemoryFigures.weights_gib,
    MemoryFigures.activations_gib,
    MemoryFigures.step_cache_gib,
    MemoryFigures.runtime_gib,
    MemoryFigures.reserved_gib,
    MemoryFigures.state_pool_gib,
    MemoryFigures.kv_pool_gib,
)


def simulation_report(
    results: Sequence[Result], refusals: Sequence[Record] = (), *, operators: bool = False
) -> Report:
    records = [result.to_record() for result in results]
    running = [result for result in results if result.status == "ok"]
    first, alone = records[0], len(results) == 1
    sections = [Section(facts=_facts(records))]
    if alone:
        sections += _ladder(results[0])
        sections += traffic_sections(results[0], first) if isinstance(results[0], ServingResult) else []
    else:
        table, *others = _comparison(records, running)
        sections += [table._replace(notes=[*table.notes, *differences_from_the_first(running)]), *others]
    sections += [_components(records, alone)] if is_pipeline(first) else []
    by_result = [list(result.phases.values()) for result in running]
    steps = [step for own in by_result for step in own]
    sections += [time_section(steps, alone)] if steps else []
    sections += [_memory(records), *map(kernel_section, by_result)]
    sections += [operator_section(step, alone) for step in steps if operators]
    bases = {"Accuracy" if alone else record["device"]: words.basis(record) for record in records}
    sections.append(Section("" if alone else "Accuracy", facts=bases))
    answer = _answer(first) if alone else _verdict(records)
    if alone and isinstance(result := results[0], ServingResult):
        warning = version_warning(result.placed, result.served.running)
        answer += f" {warning}." if warning else ""
    warnings = list(words.named_warnings(results, refusals))
    warnings += order_warnings([records], results[0].scenario.trust_remote_code)
    return Report(
        answer,
        sections,
        [*records, *refusals],
        words.highlights(first) if alone else {},
        [warning for warning in warnings if warning not in answer],
        remedies=words.remedies(results),
    )


def _answer(record: Record) -> str:
    if record["status"] != "ok":
        return str(record["message"])
    place = f"{record['model']} fits on {view_of(record).deployment}"
    return f"{place}. {inference_view(record).outcome}"


def _verdict(records: list[Record]) -> str:
    """Only a device that carries the load can be the fastest or the cheapest."""
    fitting = [record for record in records if record["status"] == "ok"]
    if not fitting:
        return f"{records[0]['model']} fits on none of these devices."
    able = [record for record in fitting if _carries_its_load(record)]
    if not able:
        most = max(fitting, key=lambda record: record[Throughput.requests_per_s])
        return (
            f"None of these devices carries the load of {most['model']} {view_of(most).load}. The most that "
            f"one finishes is {show(most[Throughput.requests_per_s])} requests/s, on "
            f"{view_of(most).deployment}."
        )
    fastest = min(able, key=lambda record: record[Latency.e2e_s])
    verdict = f"{fastest['model']} {view_of(fastest).load} is fastest on {view_of(fastest).deployment}"
    verdict += f", with {view_of(fastest).performance}"
    if all(record[Costs.per_hour] for record in able):
        cheapest = min(able, key=lambda record: record[Costs.per_hour] / record[Throughput.requests_per_s])
        verdict += f", and cheapest on {cheapest['device']}"
    if unable := [record["device"] for record in fitting if not _carries_its_load(record)]:
        verdict += f". {' and '.join(unable)} cannot carry that load"
    return f"{verdict}."


def _carries_its_load(record: Record) -> bool:
    """Saturation is asked for; any other load that queues is more than the deployment serves."""
    return not record.get(LoadState.queued) or record["load"] == "max_throughput"


def _facts(records: Sequence[Record]) -> dict[str, str]:
    record = records[0]
    facts = _setups(records) | {"Request": view_of(record).request}
    if len(records) > 1:
        return facts
    return (
        words.likely(record)
        | {"Layout": layout_meaning(record)}
        | facts
        | _of_memory(record)
        | _under_load(record)
        | words.bounds(record)
        | words.traffic(record)
        | inference_view(record).cost
    )


def _setups(records: Sequence[Record]) -> dict[str, str]:
    """Devices may differ in their default engine, and so in their formats."""
    total, active = (records[0][ModelSize.key(which)] / 1e9 for which in ("total", "active"))
    size = f"{show(total)} B parameters" if total >= 1 else f"{show(total * 1e3)} M parameters"
    size += f" ({show(active)} B active)" * (active != total)
    devices: dict[str, list[str]] = {}
    for record in records:
        devices.setdefault(view_of(record).setup, []).append(record["device"])
    if len(devices) == 1:
        return {"Setup": f"{size}, {view_of(records[0]).setup}"}
    return {"Setup": "; ".join([size, *(f"on {', '.join(on)}: {setup}" for setup, on in devices.items())])}


def _of_memory(record: Record) -> dict[str, str]:
    facts = {}
    if file_gib := record.get(MemoryFigures.file_gib):
        facts["File"] = f"{show(file_gib)} GiB"
        if longest := record.get(MemoryFigures.longest_context):
            facts["Context"] = f"up to {longest:,} tokens fit"
    if record.get(BoundBy.offload_share):
        settings = [
            f"{name} {value}"
            for name in ("n_gpu_layers", "n_cpu_moe")
            if (value := record.get(EngineSettings.key(name))) is not None
        ]
        facts["Offload"] = ", ".join([f"{show(record[MemoryFigures.host_gib])} GiB on the host", *settings])
    return facts


def _under_load(record: Record) -> dict[str, str]:
    facts, record = {}, without_endless_latencies(record)
    if record.get(Latency.at("tpot_ms", 99)) and (record["request_rate"] or record["concurrency"] > 1):
        ttft, tpot = (show(record[Latency.key(f"{name}_p99_ms")]) for name in ("ttft", "tpot"))
        facts["Tail"] = f"TTFT {ttft} ms, TPOT {tpot} ms at percentile 99"
    if pool := record.get(LoadState.binding_pool):
        facts["Pools"] = f"the {pool} pool is the nearer to its limit"
    return facts


def _load_key(rungs: list[Record]) -> str:
    return "request_rate" if rungs[0]["request_rate"] and not is_pipeline(rungs[0]) else "concurrency"


def _rungs(result: Result) -> list[Record]:
    """Past the first that queues, more load only waits longer."""
    rungs = []
    for rung in result.rungs() if isinstance(result, ServingResult) else result.ladder():
        rungs.append(with_percents(without_endless_latencies(rung.to_record())))
        if rungs[-1].get(LoadState.queued) and rungs[-1][_load_key(rungs)] >= getattr(
            result.scenario, _load_key(rungs)
        ):
            break
    return rungs


def _ladder(result: Result) -> list[Section]:
    rows = _rungs(result)
    if not rows:
        return []
    if is_pipeline(rows[0]):
        columns = columns_with_values(rows, [PictureRequest.batch_size, *words.performance_keys(rows)])
        return [Section("As the batch grows", _load_charts(rows), rows, columns)]
    if has_sessions(rows[0]):
        columns = columns_with_values(
            rows,
            [
                _load_key(rows),
                Throughput.requests_per_s,
                Requests.prefix_cache_hit_rate + PERCENT,
                *words.performance_keys(rows),
            ],
        )
        for key, label in (("concurrency", "Sessions"), ("request_rate", "Sessions\n/s")):
            if key in columns:
                columns[key] = label
        notes = ["A load without latencies overloads the deployment."] if is_overloaded(rows[-1]) else []
        return [Section("As load rises", _load_charts(rows), rows, columns, notes=notes)]
    asked = [row for row in rows if row["concurrency"] == result.scenario.concurrency]
    stride = -(-(len(rows) - 1) // (RUNGS_ON_SCREEN - 1)) or 1
    shown = [row for index, row in enumerate(rows) if index % stride == 0 or row in asked or row is rows[-1]]
    columns = columns_with_values(rows, ["concurrency", *words.performance_keys(rows)])
    top = rows[-1]
    capped = (
        top[EngineSettings.max_num_seqs]
        and not top[LoadState.queued]
        and top["concurrency"] < top[MemoryFigures.max_concurrency]
    )
    notes = (
        [f"Memory holds more, but max_num_seqs is {top[EngineSettings.max_num_seqs]:,}."] if capped else []
    )
    return [Section("As load rises", _load_charts(rows), shown, columns, notes=notes)]


def _load_charts(rows: list[Record]) -> list[partial[Record]]:
    if not (rows := [row for row in rows if not is_overloaded(row)]):
        return []
    draw = partial(charts.scatter, records=rows, series=hardware_of, joined=True)
    if not any(row[Latency.tpot_ms] for row in rows):
        return [partial(draw, "Latency against throughput", x=Latency.e2e_s, y=Throughput.requests_per_s)]
    is_priced = all(row[COST] for row in rows)
    against, y = ("cost", COST) if is_priced else ("throughput", Throughput.output_tokens_per_s_per_device)
    return [
        partial(draw, f"Speed for a user against {against}", x=Throughput.output_tokens_per_s_per_user, y=y),
        partial(draw, "Time to the first token", x=_load_key(rows), y=Latency.ttft_ms, log_x=True),
    ]


def _comparison(records: list[Record], running: list[Result]) -> list[Section]:
    rows = [
        with_percents(without_endless_latencies(record))
        | {"Device": record["device"], "Layout": view_of(record).layout}
        for record in records
    ]
    keys = ["Device", "Layout", Requests.prefix_cache_hit_rate + PERCENT, *words.performance_keys(rows)]
    title = sentence_case(view_of(records[0]).load)
    notes = [f"{record['device']}: {text}" for record in records for text in words.likely(record).values()]
    sections = [Section(title, rows=rows, columns=columns_with_values(rows, keys), notes=notes)]
    is_laddered = not any(is_pipeline(record) or has_sessions(record) for record in records)
    return sections + _ladders(list(map(_rungs, running))) if is_laddered else sections


def _ladders(ladders: list[list[Record]]) -> list[Section]:
    """A column or two for each device."""
    by_load: dict[int, Record] = {}
    columns = {"concurrency": "Concurrency"}
    for ladder in ladders:
        generates = any(rung[Latency.tpot_ms] for rung in ladder)
        shown = (
            [Latency.tpot_ms, Throughput.output_tokens_per_s] if generates else [Throughput.requests_per_s]
        )
        for rung in ladder:
            for key in shown[-1 if len(ladders) > 3 else 0 :]:
                column = f"{rung['device']}/{key}"
                columns[column] = f"{rung['device']}\n{heading(key)}"
                by_load.setdefault(rung["concurrency"], {})[column] = rung[key]
    tops = {ladder[-1]["concurrency"] for ladder in ladders if ladder}
    loads = [
        row | {"concurrency": load}
        for load, row in sorted(by_load.items())
        if load in tops or load.bit_length() % 2
    ]
    rungs = [rung for ladder in ladders for rung in ladder]
    return [Section("As load rises", _load_charts(rungs), loads, columns)] if loads else []


def _components(records: list[Record], alone: bool) -> Section:
    names = {"text_encoder": "Text encoder", "denoiser": "Denoiser", "vae": "VAE", "output": "Output"}
    columns = {"time_s": "Time\ns", "weights_gib": "Weights\nGiB", "activations_gib": "Activations\nGiB"}
    rows = [
        {"Component": name if alone else f"{record['device']} {name}"}
        | {key: record.get(f"{part}/{key}") for key in columns}
        for record in records
        for part, name in names.items()
        if record[f"{part}/time_s"] or record.get(f"{part}/weights_gib")
    ]
    stacks: Record = {
        r["device"]: {name: r[f"{part}/time_s"] for part, name in names.items()} for r in records
    }
    chart = partial(charts.bars, "Time of one batch", "s", stacks)
    note = "Output is what measured runs spend on each pixel beyond the VAE's ideal kernels."
    return Section("By component", [chart], rows, {"Component": "Component"} | columns, notes=[note])


def _memory(records: list[Record]) -> Section:
    keys = [*_MEMORY_PARTS, MemoryFigures.shortfall_gib]
    rows = [
        {
            "Device": f"{view_of(record).device_of(role)} {role}".strip(),
            "total": record[prefix + MemoryFigures.total_gib],
        }
        | {key: record.get(prefix + key) for key in keys}
        for record in records
        for role, prefix in view_of(record).pools
    ]
    occasional = (MemoryFigures.shortfall_gib, MemoryFigures.step_cache_gib, MemoryFigures.state_pool_gib)
    shown = [key for key in keys if key not in occasional or any(row[key] for row in rows)]
    stacks: Record = {str(row["Device"]): {label_of(key): row[key] for key in _MEMORY_PARTS} for row in rows}
    notes = [
        (f"{record['device']}: the" if len(records) > 1 else "The")
        + f" KV pool holds {counted(record[MemoryFigures.max_concurrency], 'request')} in all"
        + (f", {tokens:,} tokens a replica" if (tokens := record[MemoryFigures.kv_capacity_tokens]) else "")
        + (
            f" (likely {ends})."
            if (ends := words.range_of(record, MemoryFigures.kv_capacity_tokens))
            else "."
        )
        for record in records
        if record["status"] == "ok" and record[MemoryFigures.kv_per_request_gib]
    ]
    columns = {"Device": "Device", "total": "Total\nGiB"} | columns_with_values(rows, shown)
    capacities: Record = {str(row["Device"]): row["total"] for row in rows}
    chart = partial(charts.bars, "On the fullest device", "GiB", stacks, capacities)
    return Section("Where memory goes", [chart], rows, columns, notes=notes)
