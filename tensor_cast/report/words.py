"""What reports say of a record, whatever its kind. Each kind's own words are in its view."""

from collections.abc import Sequence

from tensor_cast.files.records import Record
from tensor_cast.report.column_labels import heading, with_percents
from tensor_cast.report.document import Highlight
from tensor_cast.report.labels import show
from tensor_cast.report.record_views import view_of
from tensor_cast.report.serving_view import OF_PASSES, OF_TOKENS
from tensor_cast.report.view import sentence_case, without_endless_latencies
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.cost_figures import Costs
from tensor_cast.results.figures import HIGH, LOW
from tensor_cast.results.result import Result
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.step_figures import BoundBy, Utilization
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.serving.bottleneck import BOUNDS


def named_warnings(results: Sequence[Result], refusals: Sequence[Record]) -> list[str]:
    """Return the warnings of a comparison, each with the devices that it is about."""
    if len(results) + len(refusals) == 1:
        return list(results[0].warnings)
    devices: dict[str, list[str]] = {}
    for refusal in refusals:
        devices.setdefault(f"Not answered, since {refusal['message']}.", []).append(refusal["device"])
    for result in results:
        for warning in [result.message] if result.status != "ok" else result.warnings:
            devices.setdefault(warning, []).append(result.scenario.device)
    return [f"{', '.join(names)}: {warning}" for warning, names in devices.items()]


def remedies(results: Sequence[Result]) -> list[Record]:
    """Return the changes that would make the first result fit, if none does."""
    if any(result.status == "ok" for result in results):
        return []
    return [remedy.changes for remedy in results[0].remedies if remedy.changes]


def performance_keys(records: Sequence[Record]) -> list[str]:
    """Return the figures that say most about these records."""
    kinds = {view_of(record).performance_keys for record in records if record["status"] != "error"}
    if len(kinds) == 1:
        return list(kinds.pop())
    return list(OF_TOKENS if OF_TOKENS in kinds else OF_PASSES)


def highlights(record: Record) -> dict[str, Highlight]:
    record = without_endless_latencies(with_percents(record))

    def under(key: str) -> str:
        if LOW + key not in record:
            return ""
        return f"likely {ends}" if (ends := range_of(record, key)) else "not validated"

    return {
        heading(key, record["currency"]): Highlight(record[key], under(key))
        for key in [*performance_keys([record]), Costs.per_month]
        if record.get(key) is not None
    }


def range_of(record: Record, key: str) -> str:
    low, high = record.get(LOW + key), record.get(HIGH + key)
    return "" if low is None or high is None or low == high else f"{show(low)} to {show(high)}"


def likely(record: Record) -> dict[str, str]:
    """The ranges of the main figures, as a fact under its heading."""
    if record["status"] != "ok":
        return {}
    record = without_endless_latencies(record)
    if record[Evidence.not_validated]:
        return {"Range": f"not validated, since {record[Evidence.not_validated]}"}
    keys = [key for key in performance_keys([record])[:3] if range_of(record, key)]
    parts = (
        f"{name} {range_of(record, key)} {unit}"
        for key in keys
        for name, _, unit in [heading(key).partition("\n")]
    )
    return {"Range": f"{', '.join(parts)}, in 8 cases of 10"} if keys else {}


def main_bound(record: Record) -> str:
    """Return what bounds most of its time, or nothing if the record does not say."""
    shares = {bound: record.get(BoundBy.key(f"{bound}_share")) or 0 for bound in BOUNDS}
    return max(shares, key=shares.__getitem__) if any(shares.values()) else ""


def bounds(record: Record) -> dict[str, str]:
    """As a fact under its heading."""
    shares = {bound: share for bound in BOUNDS if (share := record.get(BoundBy.key(f"{bound}_share")))}
    if not shares:
        return {}
    parts = (
        f"{name} {shares[name]:.0%}"
        for name in sorted(shares, key=lambda name: -shares[name])
        if shares[name] >= 0.005
    )
    use = (
        f"{record[Utilization.flops]:.0%} of the peak FLOP/s and {record[Utilization.bandwidth]:.0%} of "
        "the bandwidth"
    )
    return {"Bound by": f"{', '.join(parts)}; it uses {use}"}


def traffic(record: Record) -> dict[str, str]:
    """Cached against new tokens, and first against later turns, as facts under their headings."""
    facts = {}
    if cached := record.get(Requests.mean_cached_tokens):
        new, rate = record[Requests.mean_prompt_tokens] - cached, record[Requests.prefix_cache_hit_rate]
        facts["Cache"] = f"{cached:,.0f} cached and {new:,.0f} new tokens a prompt, a hit rate of {rate:.1%}"
        if record["kv_offload_gib"]:
            tiers = ("device", "host", "disk")[: 2 + bool(record["kv_disk_gib"])]
            facts["Cache"] += ": " + ", ".join(
                f"{record[Requests.key(f'{tier}_hit_rate')]:.1%} {tier}" for tier in tiers
            )
    if later_ms := without_endless_latencies(record).get(Latency.ttft_later_turns_ms):
        first_ms = record[Latency.ttft_first_turn_ms]
        facts["Turns"] = f"TTFT {show(first_ms)} ms for a first turn, and {show(later_ms)} ms for a later one"
    return facts


def basis(*records: Record) -> str:
    """Of records that share one; where their errors differ, the range."""
    if records[0][Evidence.made_up_device]:
        return "Not validated: the device is made up, so these figures describe no real hardware."
    names = {
        "kernel": "kernels",
        "ttft": "TTFT",
        "tpot": "TPOT",
        "throughput": "throughput",
        "e2e": "latency",
        "step": "step time",
        "memory": "memory",
    }
    errors = {
        name: sorted(
            {
                max(1, round(pct))
                for r in records
                if (pct := r.get(Evidence.key(f"{key}_error_pct"))) is not None
            }
        )
        for key, name in names.items()
    }
    known = ", ".join(
        f"{name} {pcts[0]}{f' to {pcts[-1]}' * (len(pcts) > 1)}%" for name, pcts in errors.items() if pcts
    )
    detail = str(records[0][Evidence.detail]).rstrip(".")
    sentences = [f"{sentence_case(detail)}."]
    if known:
        runs = records[0].get(Evidence.calibrated_runs)
        sentences.append(f"Median error: {known}.")
        if runs:
            sentences.append(
                f"Those of serving are {records[0]['engine_profile']}'s own, on {runs} runs that its fit "
                "left out, wherever those runs measure them."
            )
    doubts = dict.fromkeys(filter(None, (record.get(Evidence.not_validated) for record in records)))
    return " ".join([*sentences, *(f"Not validated: {doubt}." for doubt in doubts)])
