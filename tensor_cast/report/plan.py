"""The report of `plan`."""

from collections.abc import Sequence
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.planning.launch import launch
from tensor_cast.planning.plans import CHOICES, Plans
from tensor_cast.report import charts, words
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import printable, show

PLANS_ON_SCREEN = 10


def plan_report(plans: Plans, *, every_row: bool = False) -> Report:
    skipped = [f"Not tried: {reason}" for reason in plans.skipped]
    if plans.nearest_miss:
        miss = plans.nearest_miss
        return Report(answer(plans), [Section(facts=_facts(miss))], [miss], warnings=skipped)

    top = plans[0]
    shown = plans if every_row else _shortlist(plans)
    left_out = f"{len(plans) - len(shown)} more are in --all, --format csv and --output."
    legend = "A layout is replicas × degrees, with prefill > decode where they are apart."
    legend = legend if any(plan["prefill_devices"] for plan in shown) else "A layout is replicas × degrees."
    table = _plan_table(shown, plans, every_row)._replace(
        notes=[legend] + [left_out] * (len(shown) < len(plans))
    )
    commands, notes = ([], []) if words.is_pipeline(top) else launch(top)
    code = "\n".join(f"# {printable(command.comment)}\n{command.text()}" for command in commands)
    sections = [Section(facts=_facts(top)), _plan_charts(plans), table]
    sections += [Section("To run the first", code=code, notes=notes)] if code else []
    sections.append(Section(facts={"Basis": words.basis(top)}))
    warnings = [*filter(None, [top["message"]]), *skipped]
    if close := _close_calls(top):
        warnings.append(
            f"The margin on {close} is less than the median error: set limits tighter than you promise."
        )
    measured = next((plan for plan in plans if plan["basis/kind"] == "measured"), top)
    if measured is not top:
        warnings.append(
            f"No kernels were measured on {words.hardware(top)}, so its lead is less certain. "
            f"The first plan on measured hardware is number {measured['plan/rank']}."
        )
    return Report(answer(plans), sections, plans, words.highlights(top), warnings)


def answer(plans: Plans) -> str:
    if miss := plans.nearest_miss:
        nearest = f"{words.deployment(miss)} {words.load(miss)}"
        return f"No plan qualifies. The nearest miss is {nearest}. {miss['message']}"
    top = plans[0]
    measure = "cheapest" if top["cost/per_hour"] else "best"
    idle = f" It leaves {top['plan/idle_devices']:,} idle, since no plan on all the devices does better."
    found = f"The {measure} plan for {top['model']} is {words.deployment(top)}."
    return f"{found}{idle if top['plan/idle_devices'] else ''} {words.outcome(top)}"


def _close_calls(plan: Record) -> str:
    names = []
    for name in ("ttft", "tpot"):
        figure = plan.get(f"plan/{name}_ms") or plan[f"latency/{name}_ms"]
        limit, error_pct = plan[f"plan/max_{name}_ms"], plan.get(f"basis/{name}_error_pct")
        if figure and limit and error_pct and figure * (1 + error_pct / 100) > limit:
            names.append(name.upper())
    return " and ".join(names)


def _facts(record: Record) -> dict[str, str]:
    facts = {"Setup": words.setup(record), "Request": words.request(record)} | words.cost(record)
    if record.get("plan/ttft_ms"):
        tails = f"TTFT {show(record['plan/ttft_ms'])} ms, TPOT {show(record['plan/tpot_ms'])} ms"
        facts["Tail"] = f"{tails} at percentile {record['plan/percentile']:g}"
    return facts


def _shortlist(plans: Plans) -> list[Record]:
    """The best of each kind of hardware, then the best of each layout."""
    kinds: dict[object, int] = {}
    layouts: dict[object, int] = {}
    for index, plan in enumerate(plans):
        kinds.setdefault(bool(plan["prefill_devices"]) or plan["device"], index)
        layouts.setdefault((words.hardware(plan), words.layout(plan), *map(plan.get, CHOICES)), index)
    chosen = list(dict.fromkeys([*kinds.values(), *layouts.values()]))[:PLANS_ON_SCREEN]
    return [plans[index] for index in sorted(chosen)]


def _plan_table(shown: Sequence[Record], plans: Plans, wide: bool) -> Section:
    choices = words.varying(plans, CHOICES)
    rows = [
        plan
        | {"Device": words.hardware(plan), "Layout": words.layout(plan)}
        | {"With": " ".join(_choice(name, plan[name]) for name in choices if plan[name])}
        for plan in shown
    ]
    figures = words.performance_keys(rows)
    if "plan/percentile" in plans[0]:
        figures[:2] = ["plan/ttft_ms", "plan/tpot_ms"]
    if wide:
        figures += ["cost/per_month", "power/ceiling_kw", "engine/max_num_batched_tokens", "plan/pareto"]
    elif "latency/ttft_ms" in figures or "plan/ttft_ms" in figures:
        figures = [*figures[:2], figures[4] if plans[0]["cost/per_hour"] else figures[3]]
    named = ["Device"] if wide else words.varying(rows, ["Device"])
    keys = [
        "plan/rank",
        *named,
        "Layout",
        "With",
        *words.varying(rows, ["num_devices", "concurrency", "request/batch_size"]),
        *figures,
    ]
    columns = words.columns_with_values(rows, keys)
    if "concurrency" in columns:
        columns["concurrency"] = "Clients"
    return Section("Plans that qualify", rows=rows, columns=columns)


def _choice(name: str, value: object) -> str:
    return {"kv_dtype": "kv-", "speculative_tokens": "draft", "micro_batches": "parts"}.get(name, "") + str(
        value
    )


def _plan_charts(plans: Plans) -> Section:
    def kind(plan: Record) -> str:
        return "disaggregated" if plan["prefill_devices"] else str(plan["device"])

    generates = plans[0]["latency/tpot_ms"] is not None
    x, y = (words.PER_USER, words.PER_DEVICE) if generates else ("latency/e2e_s", "throughput/requests_per_s")
    cost = "cost/per_million_output_tokens" if generates else "cost/per_million_requests"
    cost = "cost/per_output" if words.is_pipeline(plans[0]) else cost
    measure = cost if plans[0][cost] else y
    name, _, unit = words.heading(measure).partition("\n")
    first_of_kind: dict[str, Record] = {}
    for plan in plans:
        first_of_kind.setdefault(kind(plan), plan)
    leaders = {f"{words.hardware(p)}, {words.layout(p)}": {name: p[measure]} for p in first_of_kind.values()}
    front = partial(charts.scatter, "Speed for a user against throughput", plans, x, y, kind)
    best = partial(charts.bars, "The best plan of each kind", f"{name} ({unit})", leaders)
    return Section("The trade-off", [front, best], page_only=True)
