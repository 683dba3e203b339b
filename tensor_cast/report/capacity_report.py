"""The report of `capacity`."""

from tensor_cast.files.records import Record
from tensor_cast.report import words
from tensor_cast.report.document import Report, Section
from tensor_cast.report.labels import show
from tensor_cast.report.plan_report import odds_facts
from tensor_cast.report.record_views import inference_view
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.traffic_figures import LoadState
from tensor_cast.spec.slo import METRICS


def capacity_report(record: Record) -> Report:
    view = inference_view(record)
    answer = f"{record['model']} on {view.deployment} sustains up to {view.load.removeprefix('at ')}."
    pool = record.get(LoadState.binding_pool)
    limit = _what_binds(record) + (f" For more, enlarge the {pool} pool." if pool else "")
    facts = {"Limit": limit} | odds_facts(record, None) | {"Accuracy": words.basis(record)}
    warnings = [record["message"]] if record["message"] else []
    sections = [Section(facts=facts)]
    return Report(
        f"{answer} It then gives {view.performance}.", sections, [record], words.highlights(record), warnings
    )


def _what_binds(record: Record) -> str:
    metric = record[PlanFigures.binds]
    if metric not in METRICS:
        return "At a higher rate the queue might grow without end."
    limit, unit = record[PlanFigures.key(f"max_{metric}")], metric.rpartition("_")[2]
    bound = f"its limit of {show(limit)} {unit}" if limit else "its workload's limit"
    return f"{METRICS[metric]} is the first to risk {bound}."
