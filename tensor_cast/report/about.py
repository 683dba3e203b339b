"""What a reader of a forwarded result needs in order to trust it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.metadata import version
from operator import itemgetter

from tensor_cast.files.records import Record
from tensor_cast.report import words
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
    described = (record for record in records if "basis/made_up_device" in record)
    answered = list(_with_news(described))
    by_basis: dict[str, list[Record]] = {}
    for record in answered:
        by_basis.setdefault(record["basis/detail"], []).append(record)
    errors = {detail: _expected_error(alike) for detail, alike in by_basis.items()}

    def each(describe: Callable[[Record], str]) -> str:
        distinct = [text for text in dict.fromkeys(map(describe, answered)) if text]
        more = ["and more"] if len(distinct) > MOST_LISTED else []
        return "\n".join(distinct[:MOST_LISTED] + more)

    topics = {
        "Model": each(lambda record: record["model"]),
        "Requests": each(words.request),
        "Engine": each(words.setup),
        "Limits": each(_limits),
        "Prices": each(_prices),
        "Figures": each(lambda record: _OF_TRAINING if words.is_training(record) else _OF_SERVING),
        "Expected error": each(lambda record: errors[record["basis/detail"]]),
        "Versions": ", ".join(f"{name} {version(name)}" for name in ("tensor-cast", "torch", "transformers")),
        "Command": command_line,
    }
    return {topic: text for topic, text in topics.items() if text}


def _with_news(records: Iterable[Record]) -> Iterator[Record]:
    """Those that add to a topic that is still short enough to list, so that no large sweep is held."""
    topics: tuple[Callable[[Record], str], ...] = (
        words.request,
        words.setup,
        _limits,
        _prices,
        itemgetter("model"),
        words.basis,
        words.hardware,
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
    return f"{', '.join(dict.fromkeys(map(words.hardware, records)))}: {words.basis(*records)}"


def _limits(record: Record) -> str:
    limits = [
        f"{words.HEADINGS[f'latency/{metric}']} under {limit:,g} {metric.partition('_')[2]}"
        for metric in ("ttft_ms", "tpot_ms", "e2e_s")
        if (limit := record.get(f"plan/max_{metric}"))
    ]
    where = f"at percentile {record['plan/percentile']:g}" if "plan/percentile" in record else "in the mean"
    where += (
        f", with odds of at least {record['plan/confidence']:.0%}" if record.get("plan/confidence") else ""
    )
    return f"{', '.join(limits)}, {where}" if limits else ""


def _prices(record: Record) -> str:
    if record["price_per_hour"] is None:
        return ""
    price = (
        f"{record['price_per_hour']:,g} {record.get('currency') or 'in your currency'} for a device and an "
        "hour"
    )
    return f"{record['device']}: {price}" + f", {HOURS_PER_MONTH} hours a month" * (
        not words.is_training(record)
    )
