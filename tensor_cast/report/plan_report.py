"""The report of `plan`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.launch_notes import ROUTERS
from tensor_cast.integrations.printing.launch_script import Launch, launch
from tensor_cast.planner.advice import Plans
from tensor_cast.planner.plan_question import CHOICES
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import PERCENT, columns_with_values, heading, varying
from tensor_cast.report.document import Highlight, Report, Section
from tensor_cast.report.glossary import layout_meaning
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import inference_view, is_pipeline, view_of
from tensor_cast.report.traffic import token_sections
from tensor_cast.report.view import sentence_case, without_endless_latencies
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.cost_figures import Costs, Power
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.setup_figures import EngineSettings, Layout, PictureRequest
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.traffic_figures import ReplaySettings, Requests
from tensor_cast.spec.command_options import EVEN_ODDS
from tensor_cast.spec.parallel import Degrees
from tensor_cast.spec.slo import METRICS

PLANS_ON_SCREEN = 10


def plan_report(plans: Plans, *, every_row: bool = False) -> Report:
    skipped = [*plans.skipped, *plans.reversals]
    if plans.nearest_miss:
        miss = plans.nearest_miss
        sections = [Section(facts=advice(plans) | _facts(miss)), *_advice_on_a_page(plans)]
        remedies = [plans.offer.changes] if plans.offer else []
        return Report(answer(plans), sections, [miss], warnings=skipped, remedies=remedies)

    top = plans[0]
    shown = plans if every_row else _shortlist(plans)
    left_out = f"{len(plans) - len(shown)} more are in --all, --format csv and --output."
    legend = "A layout such as 6×tp2 pp2 is six copies of the model, each split as tp × pp × dp devices."
    legend += " With >, the first pool reads prompts and the second writes replies." * any(
        plan["prefill_devices"] for plan in shown
    )
    table = _plan_table(shown, plans, every_row)._replace(
        notes=[legend] + [left_out] * (len(shown) < len(plans))
    )
    started = Launch([], []) if is_pipeline(top) else launch(top, plans.command)
    code, notes = started.script(), started.notes
    facts = odds_facts(top, plans.at_even_odds) | advice(plans) | _facts(top)
    sections = [Section(facts=facts), *_advice_on_a_page(plans), _plan_charts(plans), table]
    sections += token_sections(top)
    sections += [Section("To run the first", code=code, notes=notes)] if code else []
    sections.append(Section(facts={"Accuracy": words.basis(top)}))
    warnings = [f"{view_of(top).hardware}: {top['message']}", *skipped] if top["message"] else skipped
    measured = next((plan for plan in plans if plan[Evidence.kind] == "measured"), top)
    if measured is not top:
        warnings.append(
            f"No kernels were measured on {view_of(top).hardware}, so its lead is less certain. "
            f"The first plan on measured hardware is number {measured[PlanFigures.rank]}."
        )
    remedies = [{"confidence": EVEN_ODDS}] if plans.at_even_odds else []
    return Report(answer(plans), sections, plans, _highlights(top), warnings, facts.get("Odds", ""), remedies)


def _advice_on_a_page(plans: Plans) -> list[Section]:
    """A page does not show facts."""
    return [Section(title, notes=[text], page_only=True) for title, text in advice(plans).items()]


def _at_the_percentile(plan: Record) -> Record:
    """Return the latencies at the percentile of a plan's limits, if it has one, under the means' keys."""
    figures = {Latency.key(metric): plan.get(PlanFigures.key(metric)) for metric in METRICS}
    return {key: figure for key, figure in figures.items() if figure and plan.get(PlanFigures.percentile)}


def _highlights(plan: Record) -> dict[str, Highlight]:
    highlights = words.highlights(plan)
    for key, figure in _at_the_percentile(plan).items():
        if heading(key) in highlights:
            under = f"at percentile {plan[PlanFigures.percentile]:g}; the mean is {show(plan[key])}"
            highlights[heading(key)] = Highlight(figure, under)
    return highlights


def answer(plans: Plans) -> str:
    if miss := plans.nearest_miss:
        nearest = f"{view_of(miss).deployment} {view_of(miss).load}"
        return f"No plan qualifies. The nearest miss is {nearest}. {miss['message']}"
    top = plans[0]
    measure = "cheapest" if top[Costs.per_hour] else "best"
    idle = f" It leaves {top[PlanFigures.idle_devices]:,} idle, since no plan on all the devices does better."
    found = f"The {measure} plan for {top['model']} is {view_of(top).deployment}."
    if not plans.is_complete:
        found = (
            f"The search was cut short, and another layout may do better. Of the plans for {top['model']} "
            f"that it tried, the first is {view_of(top).deployment}."
        )
    outcome = inference_view(top | _at_the_percentile(top)).outcome
    if _at_the_percentile(top):
        outcome += f" The latencies are at percentile {top[PlanFigures.percentile]:g}."
    return f"{found}{idle if top[PlanFigures.idle_devices] else ''} {outcome}"


def advice(plans: Plans) -> dict[str, str]:
    """Return, as facts under their headings, the changes to the question that would pay."""
    facts = {}
    if plans.offer:
        changes, record = plans.offer
        facts["Instead"] = f"{sentence_case(_changed(changes))}, the plan is {_summary(record)}."
    if plans.held:
        held = ", ".join(
            f"{name} {value}" for name, value in plans.held.items() if value != 1 or name == "tp"
        )
        facts["Held"] = f"The command holds these fixed: {held}."
        for changes, record in plans.unheld:
            keys = {name: EngineSettings.key(name) for name in changes if name in EngineSettings.figures}
            chosen = {name: record[key] for name, key in keys.items() if key in record}
            settings = "".join(f", {name} {value}" for name, value in chosen.items())
            verb = "binds" if len(changes) == 1 else "bind"
            facts["Held"] += (
                f" {_listed(changes)} {verb}; left open, the plan is {_summary(record)}{settings}."
            )
        if not plans.unheld:
            facts["Held"] += " None of them binds."
    return facts


def _listed(names: Iterable[str]) -> str:
    degrees = [name for name in names if name in Degrees.names()]
    others = [name for name in names if name not in degrees]
    return "Its " + " and its ".join([*others, "degrees"] if degrees else others)


def _changed(changes: Mapping[str, Any]) -> str:
    if "num_devices" in changes:
        return "with the number of devices left open"
    return "with " + " and ".join(
        f"--{name.replace('_', '-')} {limit:.10g}" for name, limit in changes.items()
    )


def _summary(plan: Record) -> str:
    text = view_of(plan).deployment
    if not (plan["request_rate"] or plan.get(ReplaySettings.trace)) and plan.get(
        Throughput.output_tokens_per_s
    ):
        text += f" with {show(plan[Throughput.output_tokens_per_s])} output tokens/s"
    if plan[Costs.per_month]:
        text += f", for {show(plan[Costs.per_month])} {plan['currency'] or ''} a month".replace("  ", " ")
    return text


def odds_facts(top: Record, bolder: Record | None) -> dict[str, str]:
    if top.get(PlanFigures.odds) is None:
        return {}
    held = (
        "the limits hold"
        if any(top[PlanFigures.key(f"max_{metric}")] for metric in METRICS) or not top["request_rate"]
        else "it keeps up"
    )
    text = f"{_odds_pct(top)}% that {held}"
    text += ", if it errs as other deployments do" if top[Evidence.not_validated] else ""
    if bolder is None:
        return {"Odds": f"{text}."}
    if (
        not (top["request_rate"] or top.get(ReplaySettings.trace))
        and top["num_devices"] == bolder["num_devices"]
    ):
        more = bolder[Throughput.requests_per_s] / top[Throughput.requests_per_s] - 1
        gain = f"it would serve at least {more:.1%} more, {view_of(bolder).load}"
    else:
        gain = f"{view_of(bolder).deployment} would do"
        if top[Costs.per_month]:
            gain += (
                f", and save {show(top[Costs.per_month] - bolder[Costs.per_month])} "
                f"{top['currency'] or 'in your currency'} a month"
            )
    return {"Odds": f"{text}. At even odds (--confidence 0.5) {gain}."}


def _odds_pct(plan: Record) -> int | None:
    """Never rounded up to a certainty."""
    return None if plan[PlanFigures.odds] is None else min(99, round(100 * plan[PlanFigures.odds]))


def _facts(record: Record) -> dict[str, str]:
    # The headline has the latencies at the plan's percentile, and the ranges are those of the means.
    likely = words.likely(record)
    if record.get(PlanFigures.percentile) and likely and not record[Evidence.not_validated]:
        likely = {name: f"mean {text}" for name, text in likely.items()}
    facts = likely | {
        "Layout": layout_meaning(record),
        "Setup": view_of(record).setup,
        "Request": view_of(record).request,
    }
    facts |= words.traffic(record) | inference_view(record).cost
    if record.get(Requests.mean_cached_tokens) and not record["prefix_cache_hit_rate"]:
        prefix = view_of(record).pools[0][1]
        ranks = record[prefix + Layout.replicas] * record[prefix + Layout.attention_dp]
        routing = f"It needs {record['routing']} routing, which {ROUTERS[record['routing']]}."
        facts["Routing"] = routing if ranks > 1 else ""
    if record.get(PlanFigures.tpot_ms):
        tails = f"TTFT {show(record[PlanFigures.ttft_ms])} ms, TPOT {show(record[PlanFigures.tpot_ms])} ms"
        facts["Tail"] = f"{tails} at percentile {record[PlanFigures.percentile]:g}"
    elif record.get(PlanFigures.e2e_s):
        facts["Tail"] = (
            f"{show(1e3 * record[PlanFigures.e2e_s])} ms at percentile {record[PlanFigures.percentile]:g}"
        )
    elif without_endless_latencies(record).get(Latency.at("tpot_ms", 99)):
        tails = (
            f"TTFT {show(record[Latency.at('ttft_ms', 99)])} ms, TPOT "
            f"{show(record[Latency.at('tpot_ms', 99)])} ms"
        )
        facts["Tail"] = (
            f"{tails} at percentile 99. The limits are on the means, unless you give --percentile."
        )
    return facts


def _shortlist(plans: Plans) -> list[Record]:
    """The best of each kind of hardware, then the best of each layout."""
    kinds: dict[object, int] = {}
    layouts: dict[object, int] = {}
    for index, plan in enumerate(plans):
        kinds.setdefault(bool(plan["prefill_devices"]) or plan["device"], index)
        layouts.setdefault((view_of(plan).hardware, view_of(plan).layout, *map(plan.get, CHOICES)), index)
    chosen = list(dict.fromkeys([*kinds.values(), *layouts.values()]))[:PLANS_ON_SCREEN]
    return [plans[index] for index in sorted(chosen)]


def _plan_table(shown: Sequence[Record], plans: Plans, wide: bool) -> Section:
    choices = varying(plans, CHOICES)
    rows = [
        plan
        | {
            "Device": view_of(plan).hardware,
            "Layout": view_of(plan).layout,
            PlanFigures.odds + PERCENT: _odds_pct(plan),
        }
        | {"With": " ".join(_choice(name, plan[name]) for name in choices if plan[name])}
        for plan in shown
    ]
    figures = words.performance_keys(rows)
    if PlanFigures.percentile in plans[0]:
        figures = [key.replace(Latency.prefix, PlanFigures.prefix) for key in figures]
    if wide:
        figures += [
            PlanFigures.odds + PERCENT,
            Costs.per_month,
            Power.ceiling_kw,
            EngineSettings.max_num_batched_tokens,
            PlanFigures.pareto,
        ]
    elif Latency.ttft_ms in figures or PlanFigures.ttft_ms in figures:
        figures = [*figures[:2], figures[4] if plans[0][Costs.per_hour] else figures[3]]
    named = ["Device"] if wide else varying(rows, ["Device"])
    keys = [
        PlanFigures.rank,
        *named,
        "Layout",
        "With",
        *varying(rows, ["num_devices", "concurrency", PictureRequest.batch_size]),
        *figures,
    ]
    columns = columns_with_values(rows, keys)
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

    generates = plans[0][Latency.tpot_ms] is not None
    x, y = (
        (Throughput.output_tokens_per_s_per_user, Throughput.output_tokens_per_s_per_device)
        if generates
        else (Latency.e2e_s, Throughput.requests_per_s)
    )
    cost = Costs.per_million_output_tokens if generates else Costs.per_million_requests
    cost = Costs.per_output if is_pipeline(plans[0]) else cost
    measure = cost if plans[0][cost] else y
    name, _, unit = heading(measure, plans[0]["currency"]).partition("\n")
    first_of_kind: dict[str, Record] = {}
    for plan in plans:
        first_of_kind.setdefault(kind(plan), plan)
    leaders = {
        f"{view_of(p).hardware}, {view_of(p).layout}": {name: p[measure]} for p in first_of_kind.values()
    }
    front = partial(charts.scatter, "Speed for a user against throughput", plans, x, y, kind)
    best = partial(charts.bars, "The best plan of each kind", f"{name} ({unit})", leaders)
    return Section("The trade-off", [front, best], page_only=True)
