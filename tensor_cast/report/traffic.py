"""The sections on traffic: hit rate against cache size, and the classes of a mix."""

from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.formats import GIB
from tensor_cast.report import charts, words
from tensor_cast.report.document import Section
from tensor_cast.report.labels import show
from tensor_cast.results.cost_figures import TokenCost
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.speed_figures import Latency
from tensor_cast.results.traffic_figures import CLASS, Requests
from tensor_cast.serving.deployment.offload import cache_tokens
from tensor_cast.serving.hit_rates import hit_rate_curve

_CLASS_COLUMNS = {
    "class": "Class",
    "share_pct": "Requests\n%",
    "ttft_ms": "TTFT\nms",
    "ttft_p99_ms": "TTFT p99\nms",
    "tpot_ms": "TPOT\nms",
    "hit_pct": "Cached\n%",
    "limits_met": "Within\nlimits",
}


def token_sections(record: Record) -> list[Section]:
    """The classes and, for a page, what the screen says in `words.traffic` and `words.cost`."""
    classes: dict[str, Record] = {}
    for key in (key for key in record if key.startswith(CLASS)):
        name, _, figure = key.removeprefix(CLASS).rpartition("/")
        classes.setdefault(name, {"class": name})[figure] = record[key]
    rows = [
        row | {"share_pct": 100 * row["share"], "hit_pct": 100 * (row["prefix_cache_hit_rate"] or 0)}
        for row in classes.values()
    ]
    sections = [Section("By class", rows=rows, columns=_CLASS_COLUMNS)] if rows else []
    if record.get(Requests.mean_cached_tokens):
        prompt_len, hit_rate = record[Requests.mean_prompt_tokens], record[Requests.prefix_cache_hit_rate]
        parts = {
            f"cached on the {tier}": prompt_len * record[Requests.key(f"{tier}_hit_rate")]
            for tier in ("device", "host", "disk")
        }
        stack = parts | {"new": prompt_len * (1 - hit_rate)}
        figures = [partial(charts.bars, "The mean prompt", "tokens", {"prompt": stack})]
        if record[Latency.ttft_later_turns_ms]:
            turns = {
                name.replace("_", " "): {"TTFT": record[Latency.key(f"ttft_{name}_ms")]}
                for name in ("first_turn", "later_turns")
            }
            figures.append(partial(charts.bars, "Time to the first token", "ms", turns))
        notes = [f"{text}." for text in words.traffic(record).values()]
        sections.append(Section("Cached against new tokens", figures, notes=notes, page_only=True))
    if record.get(TokenCost.output_per_million):
        columns = {
            figure.key: f"{name.partition('_')[0].capitalize()}\n/M tok"
            for name, figure in TokenCost.figures.items()
        }
        note = "The whole cost at this load, divided as an API prices tokens."
        sections.append(
            Section("Cost by kind of token", rows=[record], columns=columns, notes=[note], page_only=True)
        )
    return sections


def traffic_sections(result: ServingResult, record: Record) -> list[Section]:
    sections = token_sections(record)
    curve = hit_rate_curve(result.served)
    return [*sections, _curve(result, curve)] if curve else sections


def _curve(result: ServingResult, curve: list[Record]) -> Section:
    assert result.served.run is not None
    rows = [row | {"hit_pct": 100 * row["hit_rate"]} for row in curve]
    pool, hit_pct = result.placed.pool_of("prefill"), 100 * (result.served.run.prefix_cache_hit_rate or 0)
    own_gib = cache_tokens(result.scenario, pool) * pool.memory.bytes_per_token / GIB
    notes = [
        f"This deployment has {show(own_gib)} GiB a device in all its tiers, and hits {hit_pct:.1f}%. The "
        "table "
        "is for perfect routing, and for requests that hold no memory while they run."
    ]
    figures = [partial(charts.hit_rate, rows, "per_device_gib", {"this deployment": (own_gib, hit_pct)})]
    columns = {"per_device_gib": "Cache\nGiB/device", "tokens": "In all\ntokens", "hit_pct": "Cached\n%"}
    return Section("Hit rate against cache size", figures, rows, columns, notes=notes)
