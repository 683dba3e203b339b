"""Reads the replies of Prometheus's query_range, or of its query."""

import math
import re
from typing import Any

from tensor_cast.errors import InputError
from tensor_cast.files import read_text
from tensor_cast.files.json import parse_json
from tensor_cast.workload.telemetry.series import Sample, series_of


def is_query_reply(head: str) -> bool:
    return head.lstrip().startswith("{") and bool(re.search(r'"(resultType|errorType)"\s*:', head))


def read_query_reply(path: str) -> list[Sample]:
    reply = parse_json(read_text(path), path)
    if "error" in reply:
        raise InputError(f"{path}: Prometheus refused the query: {reply['error']!s:.200}")
    try:
        samples = [each for result in reply.get("data", reply)["result"] for each in _samples(result)]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(f"{path} is not a reply of Prometheus's query_range, as its API writes it") from None
    if any(not each.metric for each in samples):
        raise InputError(
            f"{path} has series without a name, as rate() and sum() leave them; ask for the metrics "
            "themselves, by the query in docs/telemetry.md"
        )
    if not series_of(samples):
        raise InputError(f"{path} has none of the metrics of an engine, such as vllm:prompt_tokens_total")
    return samples


def _samples(result: Any) -> list[Sample]:
    labels = {str(name): str(value) for name, value in result["metric"].items()}
    points = [(float(time_s), float(value)) for time_s, value in result.get("values") or [result["value"]]]
    if not all(0 < time_s < math.inf for time_s, _ in points):
        raise ValueError
    return [Sample(labels.get("__name__", ""), labels, value, time_s) for time_s, value in points]
