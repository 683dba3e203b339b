"""The report of `simulate`: one deployment in depth, or several devices side by side."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tensor_cast.diffusion.result import DiffusionResult
from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.serving.simulation import AnyResult
from tensor_cast.timeline.inspection import PricedOp
from tensor_cast.timeline.replica import Replica

RUNGS_ON_SCREEN = 7
_OPERATOR_COLUMNS = {
    "op/count": "Calls",
    "gflop": "Each\nGFLOP",
    "mb": "Each\nMB",
    "op/time_us": "Each\nµs",
    "op/bound": "Bound",
    "what": "Operator [shape]",
}


def simulation_report(results: Sequence[AnyResult], *, operators: bool = False) -> Report:
    records = [result.to_record() for result in results]
    running = [result for result in results if result.status == "ok"]
    first, alone = records[0], len(results) == 1
    sections = [Section(facts=_facts(first, alone))]
    if alone:
        sections += _ladder(results[0])
    else:
        sections += _comparison(records, running)
    sections += [_components(records, alone)] if words.is_pipeline(first) else []
    sections += [_time(running, alone)] if running else []
    sections.append(_memory(records))
    sections += [_kernels(result) for result in running]
    sections += [section for result in running for section in _operators(result, alone) if operators]
    bases = {"Basis" if alone else record["device"]: words.basis(record) for record in records}
    sections.append(Section("" if alone else "Basis", facts=bases))
    warnings = [warning for result in results for warning in result.warnings]
    misfits = [record["message"] for record in records if record["status"] != "ok" and not alone]
    return Report(
        _answer(first) if alone else _verdict(records),
        sections,
        records,
        highlights(first) if alone else {},
        list(dict.fromkeys(misfits + warnings)),
    )


def highlights(record: Record) -> Record:
    keys = [*words.performance_keys([record]), "cost/per_month"]
    return {words.heading(key): record[key] for key in keys if record[key] is not None}


def operator_records(result: AnyResult) -> list[Record]:
    return [
        {"model": result.scenario.model, "device": replica_of(result, phase).device.name, "op/phase": phase}
        | {f"op/{name}": value for name, value in op._asdict().items()}
        for phase, ops in _priced(result).items()
        for op in ops
    ]


def replica_of(result: AnyResult, phase: str) -> Replica:
    if isinstance(result, DiffusionResult):
        return result.replica_of(phase)
    return ((phase == "prefill" and result.prefill_deployment) or result.deployment).replica


def _phase_name(result: AnyResult, phase: str) -> str:
    if isinstance(result, DiffusionResult):
        return phase.replace(":", " ")
    return "forward" if result.deployment.model.task == "forward" else phase


def _priced(result: AnyResult) -> dict[str, list[PricedOp]]:
    return {phase: replica_of(result, phase).operators(step) for phase, step in result.steps.items()}


def _answer(record: Record) -> str:
    if record["status"] != "ok":
        return str(record["message"])
    place = f"{record['model']} fits on {words.deployment(record)}"
    return f"{place}. {words.outcome(record)}"


def _verdict(records: list[Record]) -> str:
    fitting = [record for record in records if record["status"] == "ok"]
    if not fitting:
        return f"{records[0]['model']} fits on none of these devices."
    fastest = min(fitting, key=lambda record: record["latency/e2e_s"])
    verdict = f"{fastest['model']} {words.load(fastest)} is fastest on {words.deployment(fastest)}"
    if all(record["cost/per_hour"] for record in fitting):
        cheapest = min(
            fitting, key=lambda record: record["cost/per_hour"] / record["throughput/requests_per_s"]
        )
        return f"{verdict}, with {words.performance(fastest)}, and cheapest on {cheapest['device']}."
    return f"{verdict}, with {words.performance(fastest)}."


def _facts(record: Record, alone: bool) -> dict[str, str]:
    total, active = (record[f"parameters/{which}"] / 1e9 for which in ("total", "active"))
    size = f"{show(total)} B parameters" if total >= 1 else f"{show(total * 1e3)} M parameters"
    size += f" ({show(active)} B active)" * (active != total)
    facts = {"Setup": f"{size}, {words.setup(record)}", "Request": words.request(record)}
    if alone and record["status"] == "ok" and words.cost(record):
        facts["Cost" if record["cost/per_hour"] else "Power"] = words.cost(record)
    return facts


def _rungs(result: AnyResult) -> list[Record]:
    """Past the first that queues, more load only waits longer."""
    rungs = []
    for rung in result.ladder():
        rungs.append(rung.to_record())
        if rungs[-1].get("load/queued") and rung.scenario.concurrency >= result.scenario.concurrency:
            break
    return rungs


def _ladder(result: AnyResult) -> list[Section]:
    rows = _rungs(result)
    if not rows:
        return []
    if isinstance(result, DiffusionResult):
        columns = words.columns_with_values(rows, ["request/batch_size", *words.performance_keys(rows)])
        return [Section("As the batch grows", _load_charts(rows), rows, columns)]
    asked = [row for row in rows if row["concurrency"] == result.scenario.concurrency]
    stride = -(-(len(rows) - 1) // (RUNGS_ON_SCREEN - 1)) or 1
    shown = [row for index, row in enumerate(rows) if index % stride == 0 or row in asked or row is rows[-1]]
    columns = words.columns_with_values(rows, ["concurrency", *words.performance_keys(rows)])
    top = rows[-1]
    capped = (
        top["engine/max_num_seqs"]
        and not top["load/queued"]
        and top["concurrency"] < top["memory/max_concurrency"]
    )
    notes = [f"Memory holds more, but max_num_seqs is {top['engine/max_num_seqs']:,}."] if capped else []
    return [Section("As load rises", _load_charts(rows), shown, columns, notes=notes)]


def _load_charts(rows: list[Record]) -> list[partial[Record]]:
    draw = partial(charts.scatter, records=rows, series=words.hardware, joined=True)
    if not any(row["latency/tpot_ms"] for row in rows):
        return [partial(draw, "Latency against throughput", x="latency/e2e_s", y="throughput/requests_per_s")]
    per_user, per_device = (f"throughput/output_tokens_per_s_per_{who}" for who in ("user", "device"))
    return [
        partial(draw, "Speed for a user against throughput", x=per_user, y=per_device),
        partial(draw, "Time to the first token", x="concurrency", y="latency/ttft_ms", log_x=True),
    ]


def _comparison(records: list[Record], running: list[AnyResult]) -> list[Section]:
    rows = [record | {"Device": record["device"], "Layout": words.layout(record)} for record in records]
    keys = ["Device", "Layout", *words.performance_keys(rows)]
    ladders = [_rungs(result) for result in running if not isinstance(result, DiffusionResult)]
    by_load: dict[int, Record] = {}
    columns = {"concurrency": "Concurrency"}
    for ladder in ladders:
        generates = any(rung["latency/tpot_ms"] for rung in ladder)
        shown = (
            ["latency/tpot_ms", "throughput/output_tokens_per_s"]
            if generates
            else ["throughput/requests_per_s"]
        )
        for rung in ladder:
            for key in shown[-1 if len(ladders) > 3 else 0 :]:
                column = f"{rung['device']}/{key}"
                columns[column] = f"{rung['device']}\n{words.heading(key)}"
                by_load.setdefault(rung["concurrency"], {"concurrency": rung["concurrency"]})[column] = rung[
                    key
                ]
    tops = {ladder[-1]["concurrency"] for ladder in ladders if ladder}
    loads = [row for load, row in sorted(by_load.items()) if load in tops or load.bit_length() % 2]
    rungs = [rung for ladder in ladders for rung in ladder]
    return [
        Section(
            words.sentence_case(words.load(records[0])),
            rows=rows,
            columns=words.columns_with_values(rows, keys),
        ),
        *([Section("As load rises", _load_charts(rungs), loads, columns)] if loads else []),
    ]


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


def _time(results: list[AnyResult], alone: bool) -> Section:
    rows, stacks, hidden = [], {}, []
    for result in results:
        record, priced = result.to_record(), _priced(result)
        for phase, shares in result.time_shares().items():
            name = _phase_name(result, phase)
            label = name if alone else f"{record['device']} {name}"
            bounds: Counter[str] = Counter()
            for op in priced[phase]:
                bounds[op.bound] += round(op.count * op.time_us)
            bound = "host" if shares.get("host", 0) > 0.5 else bounds.most_common(1)[0][0]
            stacks[label] = {category: 100 * share for category, share in shares.items()}
            percents = {category: round(percent) for category, percent in stacks[label].items()}
            time_ms = (
                result.step_us(phase) / 1e3
                if isinstance(result, DiffusionResult)
                else record[f"step/{phase}_ms"]
            )
            rows.append({"step": label, "ms": time_ms, "bound": bound} | percents)
            exposed_us, hidden_us = replica_of(result, phase).communication_us(result.steps[phase])
            if hidden_us:
                hidden.append(
                    f"{label} {show(exposed_us / 1e3)} ms exposed, {show(hidden_us / 1e3)} ms hidden"
                )
    short = {"attention": "attn", "elementwise": "elem", "communication": "comm"}
    categories = dict.fromkeys(category for stack in stacks.values() for category in sorted(stack))
    columns = {"step": "Step", "ms": "Time\nms"} | {
        c: f"{short.get(c, c).capitalize()}\n%" for c in categories
    }
    return Section(
        "Where time goes",
        [partial(charts.bars, "Share of a typical step", "%", stacks)],
        rows,
        columns | {"bound": "Bound by"},
        notes=[f"Communication: {'; '.join(hidden)}."] if hidden else [],
    )


def _memory(records: list[Record]) -> Section:
    keys = [*words.MEMORY_KEYS, "memory/shortfall_gib"]
    rows = [
        {
            "Device": f"{words.device_of(record, role)} {role}".strip(),
            "total": record[f"{prefix}memory/total_gib"],
        }
        | {key: record.get(prefix + key) for key in keys}
        for record in records
        for role, prefix in words.pools(record)
    ]
    occasional = ("memory/shortfall_gib", "memory/step_cache_gib")
    shown = [key for key in keys if key not in occasional or any(row[key] for row in rows)]
    stacks: Record = {
        str(row["Device"]): {words.HEADINGS[key]: row[key] for key in words.MEMORY_KEYS} for row in rows
    }
    notes = [
        (f"{record['device']}: the" if len(records) > 1 else "The")
        + f" KV pool holds {words.counted(record['memory/max_concurrency'], 'request')} in all"
        + (f", {tokens:,} tokens a replica." if (tokens := record["memory/kv_capacity_tokens"]) else ".")
        for record in records
        if record["status"] == "ok" and record["memory/kv_per_request_gib"]
    ]
    columns = {"Device": "Device", "total": "Total\nGiB"} | words.columns_with_values(rows, shown)
    chart = partial(charts.bars, "On the fullest device", "GiB", stacks)
    return Section("Where memory goes", [chart], rows, columns, notes=notes)


def _kernels(result: AnyResult) -> Section:
    phase = [name for name in result.steps if not name.startswith("vae")][-1]
    replica = replica_of(result, phase)

    def roofline() -> Record:
        own = {
            name: ops
            for name, ops in _priced(result).items()
            if replica_of(result, name).device == replica.device
        }
        return charts.roofline(replica.device, ["bf16", replica.weights], own)

    def streams() -> Record:
        return charts.streams(
            f"Streams in a {_phase_name(result, phase)} step", replica.timeline(result.steps[phase])
        )

    return Section(f"Kernels on {replica.device.name}", [roofline, streams], page_only=True)


def _operators(result: AnyResult, alone: bool) -> list[Section]:
    sections = []
    for phase, ops in _priced(result).items():
        pipelined = any(op.stage for op in ops)
        rows = [
            {f"op/{name}": value for name, value in op._asdict().items()}
            | {"gflop": round(op.flops / 1e9, 4), "mb": round(op.bytes_moved / 1e6, 4)}
            | {"what": f"stage {op.stage}: " * pipelined + f"{op.name} {op.kind} [{op.shape}]"}
            for op in sorted(ops, key=lambda op: -op.count * op.time_us)
        ]
        where = "" if alone else f" on {result.scenario.device}"
        title = f"Operators of a {_phase_name(result, phase)} step{where}"
        sections.append(Section(title, rows=rows, columns=_OPERATOR_COLUMNS))
    return sections
