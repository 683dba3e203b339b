"""What a reader of a forwarded result needs in order to trust it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import distributions
from itertools import islice
from operator import itemgetter

from tensor_cast.files.records import Record
from tensor_cast.report import words
from tensor_cast.report.column_labels import label_of
from tensor_cast.report.record_views import hardware_of, is_training, view_of
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.results.speed_figures import Latency
from tensor_cast.spec.subject import HOURS_PER_MONTH

MOST_LISTED = 12
_ALWAYS = (
    "A range, which charts show as whiskers, holds 8 of 10 published measurements of its kind. Memory is in "
    "GiB, on the fullest device. Power is of the devices, without hosts or cooling."
)
_OF_SERVING = (
    "All are predictions. Latencies are means per request, as `vllm bench serve` defines them, unless a "
    f"percentile is named. Throughput is of the whole deployment. {_ALWAYS}"
)
_OF_TRAINING = f"All are predictions, of steps on full sequences with no stops between them. {_ALWAYS}"


def about(records: Sequence[Record], command_line: str) -> dict[str, str]:
    """Assumptions, expected error, versions and the command, by topic."""
    described = (record for record in records if Evidence.made_up_device in record)
    answered = list(_with_news(described))
    by_basis: dict[str, list[Record]] = {}
    for record in answered:
        by_basis.setdefault(record[Evidence.detail], []).append(record)
    errors = {detail: _expected_error(alike) for detail, alike in by_basis.items()}

    def each(describe: Callable[[Record], str]) -> str:
        distinct = [text for text in dict.fromkeys(map(describe, answered)) if text]
        more = ["and more"] if len(distinct) > MOST_LISTED else []
        return "\n".join(distinct[:MOST_LISTED] + more)

    topics = {
        "Model": each(lambda record: record["model"]),
        "Requests": each(lambda record: view_of(record).request),
        "Engine": each(lambda record: view_of(record).setup),
        "Limits": each(_limits),
        "Prices": each(_prices),
        "Figures": each(lambda record: _OF_TRAINING if is_training(record) else _OF_SERVING),
        "Expected error": each(lambda record: errors[record[Evidence.detail]]),
        "Versions": ", ".join(
            f"{name} {each.version}"
            for name in ("tensor-cast", "torch", "transformers")
            for each in islice(distributions(name=name), 1)  # a built-in model needs neither library
        ),
        "Command": command_line,
    }
    return {topic: text for topic, text in topics.items() if text}


def _with_news(records: Iterable[Record]) -> Iterator[Record]:
    """Those that add to a topic that is still short enough to list, so that no large sweep is held."""
    topics: tuple[Callable[[Record], str], ...] = (
        lambda record: view_of(record).request,
        lambda record: view_of(record).setup,
        _limits,
        _prices,
        itemgetter("model"),
        words.basis,
        hardware_of,
    )
    seen: list[set[str]] = [set() for _ in topics]
    for record in records:
        texts = [(describe(record), known) for describe, known in zip(topics, seen, strict=True)]
        if news := [
            (text, known) for text, known in texts if text not in known and len(known) <= MOST_LISTED
        ]:
            for text, known in news:
                known.add(text)
            yield record


def _expected_error(records: list[Record]) -> str:
    return f"{', '.join(dict.fromkeys(map(hardware_of, records)))}: {words.basis(*records)}"


def _limits(record: Record) -> str:
    limits = [
        f"{label_of(Latency.key(metric))} under {limit:,g} {metric.partition('_')[2]}"
        for metric in ("ttft_ms", "tpot_ms", "e2e_s")
        if (limit := record.get(PlanFigures.key(f"max_{metric}")))
    ]
    where = (
        f"at percentile {record[PlanFigures.percentile]:g}"
        if PlanFigures.percentile in record
        else "in the mean"
    )
    where += (
        f", with odds of at least {record[PlanFigures.confidence]:.0%}"
        if record.get(PlanFigures.confidence)
        else ""
    )
    return f"{', '.join(limits)}, {where}" if limits else ""


def _prices(record: Record) -> str:
    if record["price_per_hour"] is None:
        return ""
    price = (
        f"{record['price_per_hour']:,g} {record.get('currency') or 'in your currency'} for a device and an "
        "hour"
    )
    return f"{record['device']}: {price}" + f", {HOURS_PER_MONTH} hours a month" * (not is_training(record))
