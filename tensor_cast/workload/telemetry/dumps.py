"""Reads dumps of /metrics, which do not say when they were taken unless a line or a file's name does."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError
from tensor_cast.files import read_text
from tensor_cast.workload.telemetry.series import Sample, is_cache_info, is_known

NO_TIME = -1.0
HOW_TO_DUMP = "take each with curl -i, which adds the server's clock"
_STARTED = "process_start_time_seconds"
_METRIC = re.compile(r"[A-Za-z_:][\w:]*(?=\{| +[-+\dNI])")
_TIME_LINE = re.compile(r"#? *(?:(?:date|time|timestamp):? +)?(.{10,40})", re.IGNORECASE)
_UNIX_TIME = re.compile(r"(?<!\d)(1\d{9})(\.\d+|\d{3})?(?!\d)")
_DATE = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)[T_ -]?(\d\d)[:_-]?(\d\d)(?:[:_-]?(\d\d))?")


class Dumps(NamedTuple):
    samples: list[Sample]
    is_timed_by_files: bool
    """Their times are those at which their files were last changed."""


class _Dump(NamedTuple):
    path: str
    time_s: float | None
    samples: list[Sample]
    is_one_of_several: bool = False

    @property
    def started_s(self) -> float:
        """When its counters were made, which tells one process from another."""
        starts = [each.value for each in self.samples if each.metric == _STARTED or _is_creation(each.metric)]
        made = [each.value for each in self.samples if _is_creation(each.metric)]
        return min(made or starts, default=math.nan)


def is_dump(head: str) -> bool:
    lines = head.splitlines()
    return any(line.startswith(("# HELP ", "# TYPE ")) or _is_wanted(line) for line in map(str.strip, lines))


def read_dumps(paths: Sequence[str]) -> Dumps:
    dumps = [dump for path in paths for dump in _dumps_in(path)]
    untimed = [dump for dump in dumps if dump.time_s is None]
    if untimed and len(untimed) < len(dumps):
        raise InputError(f"{untimed[0].path} has a dump without a time, and others have one; {HOW_TO_DUMP}")
    # One dump of each process needs no clock, since it has only its totals to tell.
    servers = [_server_of(dump) for dump in dumps]
    is_timed_by_files = bool(untimed) and len(set(servers)) < len(servers)
    if is_timed_by_files:
        dumps = [dump._replace(time_s=Catalog.current.status("trace", dump.path).st_mtime) for dump in dumps]
    seen: dict[tuple[str, int], _Dump] = {}
    for server, dump in zip(servers, dumps, strict=True):
        other = seen.setdefault((server, round(dump.time_s or 0)), dump)
        if other.path != dump.path:
            raise InputError(
                f"{other.path} and {dump.path} have the same time, and nothing shows that they are of two "
                f"replicas; {HOW_TO_DUMP}, and append those of each replica to a file of its own"
            )
    samples = [
        each._replace(time_s=dump.time_s or NO_TIME, server=server, started_s=started_s)
        for server, dump in zip(servers, dumps, strict=True)
        for started_s in [dump.started_s]
        for each in dump.samples
    ]
    return Dumps(samples, is_timed_by_files)


def samples_in(text: str, source: str) -> list[Sample]:
    """Return the samples of one dump that tcast has a use for."""
    lines = (line.strip() for line in text.splitlines())
    return [
        _sample(line, f"{source}, line {number}") for number, line in enumerate(lines, 1) if _is_wanted(line)
    ]


def _server_of(dump: _Dump) -> str:
    if not math.isnan(started_s := dump.started_s):
        return repr(started_s)
    return dump.path if dump.is_one_of_several else "one"


def _dumps_in(path: str) -> Iterator[_Dump]:
    """A line with a time begins a dump."""
    dumps, seen = [_Dump(path, None, [])], set[tuple[object, ...]]()
    text = read_text(path)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if _is_wanted(line):
            sample = _sample(line, f"{path}, line {number}")
            if not math.isnan(sample.time_s) and abs(sample.time_s - (dumps[-1].time_s or 0)) >= 1:
                dumps.append(_Dump(path, sample.time_s, []))
                seen.clear()
            if (key := (sample.metric, *sorted(sample.labels.items()))) in seen:
                raise InputError(
                    f"{path}, line {number}: a further dump begins without a time; {HOW_TO_DUMP}"
                )
            seen.add(key)
            dumps[-1].samples.append(sample)
        elif (time_s := _time_of_line(line)) is not None:
            dumps.append(_Dump(path, time_s, []))
            seen.clear()
    dumps = [dump for dump in dumps if any(is_known(each.metric) for each in dump.samples)]
    if not dumps:
        raise InputError(f"{path} has none of the metrics of an engine, such as vllm:prompt_tokens_total")
    if len(dumps) == 1:
        yield dumps[0]._replace(time_s=dumps[0].time_s or _time_in(Path(path).name))
    else:
        yield from (dump._replace(is_one_of_several=True) for dump in dumps)


def _is_wanted(line: str) -> bool:
    """Most lines are not, and the parser is slow."""
    metric = found[0] if (found := _METRIC.match(line)) else ""
    return is_known(metric) or is_cache_info(metric) or metric == _STARTED or _is_creation(metric)


def _is_creation(metric: str) -> bool:
    return metric.endswith("prompt_tokens_created") and is_known(metric.replace("_created", "_total"))


def _sample(line: str, place: str) -> Sample:
    from prometheus_client.parser import text_string_to_metric_families

    try:
        [[sample]] = (family.samples for family in text_string_to_metric_families(line))
    except (ValueError, IndexError):
        raise InputError(f"{place}: {line!r:.80} is not a sample as /metrics writes it") from None
    time_s = math.nan if sample.timestamp is None else float(sample.timestamp)
    return Sample(sample.name, sample.labels, float(sample.value), time_s)


def _time_of_line(line: str) -> float | None:
    """The line may be an HTTP header, or what `date` prints, bare or as a comment."""
    if not (found := _TIME_LINE.fullmatch(line)):
        return None
    if _UNIX_TIME.fullmatch(found[1]):
        return _time_in(found[1])
    for parse in (datetime.fromisoformat, parsedate_to_datetime):
        with suppress(ValueError, OverflowError):
            moment = parse(found[1])
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def _time_in(name: str) -> float | None:
    if found := _UNIX_TIME.search(name):
        return float(f"{found[1]}.{(found[2] or '0').lstrip('.')}")
    with suppress(ValueError):
        if found := _DATE.search(name):
            year, month, day, hour, minute, second = (int(part or 0) for part in found.groups())
            return datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    return None
