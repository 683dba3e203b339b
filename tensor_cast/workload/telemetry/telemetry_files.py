"""Tells telemetry from other files, and reads it into windows of one model."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files.headings import ColumnMap
from tensor_cast.files.text import decode
from tensor_cast.workload.telemetry.counting import stretches_of
from tensor_cast.workload.telemetry.dashboards import FIRST_MONDAY_S, is_dashboard, read_dashboards
from tensor_cast.workload.telemetry.dumps import HOW_TO_DUMP, is_dump, read_dumps
from tensor_cast.workload.telemetry.queries import is_query_reply, read_query_reply
from tensor_cast.workload.telemetry.series import MetricSeries, series_of
from tensor_cast.workload.telemetry.window import HOUR_S, Window, in_periods
from tensor_cast.workload.trace_selection import ALL_MODELS

HEAD_BYTES = 2**16
LONGEST_STEADY_S = 2 * HOUR_S
"""A mean over a longer time hides the peak, and is of no one load."""


@dataclass(frozen=True, eq=False)
class Telemetry:
    name: str
    windows: list[Window]
    """In order of time. Each is an hour of the clock, or less where all of them are shorter than a day."""
    notes: list[str]
    model: str | None = None
    """The name under which it was served."""
    counts_requests: bool = True
    """Otherwise they are counted by a length that was given."""

    @cached_property
    def whole(self) -> Window:
        return Window.joined(self.windows)

    @property
    def steady_windows(self) -> list[Window]:
        return [each for each in self.windows if 0 < each.seconds <= LONGEST_STEADY_S and each.requests > 0]

    @property
    def peak(self) -> Window | None:
        """The busiest window. One that is cut short by an end or a gap may be so by chance."""
        longest_s = max((each.seconds for each in self.steady_windows), default=0)
        whole = [each for each in self.steady_windows if each.seconds >= min(longest_s, HOUR_S) / 4]
        return max(whole, key=lambda each: each.rate, default=None)

    def rates_by_clock_hour(self) -> dict[int, float]:
        """Return the requests a second, by hours since the first Monday began."""
        monday_s = self.windows[0].start_s - (self.windows[0].start_s - FIRST_MONDAY_S) % (168 * HOUR_S)
        parts: dict[int, list[Window]] = {}
        for each in self.windows:
            first = int((each.start_s - monday_s) // HOUR_S)
            hours = max(1, round(each.seconds / HOUR_S)) if 0 < each.seconds <= LONGEST_STEADY_S else 0
            for hour in range(first, first + hours):
                parts.setdefault(hour, []).append(each)
        hourly = {hour: Window.joined(own) for hour, own in parts.items()}
        return {hour: each.rate for hour, each in hourly.items() if each.seconds >= HOUR_S / 4}


def is_telemetry(paths: Sequence[str], columns: ColumnMap | None = None) -> bool:
    """Return whether any of these files, or of the files in these folders, is telemetry."""
    heads = map(_head, _files_in(paths))
    return any(is_query_reply(head) or is_dump(head) or is_dashboard(head, columns or {}) for head in heads)


def read_telemetry(
    paths: Sequence[str],
    columns: ColumnMap | None = None,
    model: str | None = None,
    output_len: int | None = None,
) -> Telemetry:
    """`model` is the served name to read, where there are several.

    `output_len` is the mean length of a reply, by which requests are counted where no metric counts them.
    """
    files = _files_in(paths)
    name = paths[0] if len(paths) == 1 else f"{paths[0]} and {len(paths) - 1:,} more"
    queries = [path for path in files if is_query_reply(_head(path))]
    dumps = [path for path in files if path not in queries and is_dump(_head(path))]
    for kind in (queries, dumps):
        if kind and (other := next((path for path in files if path not in kind), None)):
            raise InputError(f"{kind[0]} and {other} are not one kind of telemetry; give one kind")
    if not queries and not dumps:
        if model is not None:
            raise UnusedFieldError("trace_model", "a Grafana export names no models")
        return _checked(name, *read_dashboards(files, columns or {}))
    if columns:
        raise UnusedFieldError("columns", f"{name} has metrics, and no columns")
    read = read_dumps(dumps)
    samples = [*read.samples, *(each for path in queries for each in read_query_reply(path))]
    series, model, notes = _of_one_model(series_of(samples), model, name)
    if requests := _uncounted_requests(series, output_len, name):
        series += requests
        notes.append(f"No metric counts requests, so every {output_len:,} output tokens are taken for one")
        if all(each.quantity[0] not in ("cached_tokens", "cache_hits") for each in series):
            notes.append("No metric counts cached tokens, so prompts are read without them")
    stretches, counting_notes = stretches_of(series, name)
    telemetry = _checked(name, stretches, [*notes, *counting_notes], model)
    if read.is_timed_by_files:
        _refuse_wrong_clock(telemetry)
        telemetry.notes.append("The dumps have no times, so each is taken to be as old as its file")
    return replace(telemetry, counts_requests=not requests)


def _checked(name: str, stretches: list[Window], notes: list[str], model: str | None = None) -> Telemetry:
    if not any(each.requests > 0 for each in stretches):
        raise InputError(f"no request ended in the time that {name} covers")
    telemetry = Telemetry(name, in_periods(stretches) if len(stretches) > 1 else stretches, notes, model)
    if not all((telemetry.whole.figure(length) or 0) >= 0.5 for length in ("input_len", "output_len")):
        raise InputError(f"{name} does not count the prompt and output tokens of its requests")
    return telemetry


def _of_one_model(
    series: list[MetricSeries], meant: str | None, name: str
) -> tuple[list[MetricSeries], str | None, list[str]]:
    sizes = Counter(each.model for each in series if each.model and each.quantity[0] == "requests")
    models = sorted(sizes)
    listed = f"{', '.join(models):.400}"
    if meant == ALL_MODELS or (meant is None and len(models) < 2):
        notes = [f"The requests for several models are taken together: {listed}"] if len(models) > 1 else []
        return series, models[0] if len(models) == 1 else None, notes
    if meant not in models:
        problem = f"has no model {meant!r:.80}" if meant else "has metrics of several models"
        raise InputError(f"{name} {problem}; set `trace_model` to one of {listed}")
    # The settings of a cache have no model's name, and go with their server.
    servers = {each.scheduler[0] for each in series if each.model == meant}
    own = [
        each for each in series if each.model == meant or (not each.model and each.scheduler[0] in servers)
    ]
    return own, meant, [f"Only {meant} is read, of {listed}"] if len(models) > 1 else []


def _uncounted_requests(series: list[MetricSeries], output_len: int | None, name: str) -> list[MetricSeries]:
    """llama.cpp, which counts only the computed part of a prompt, counts no requests."""
    if all(each.quantity[0] != "computed_tokens" for each in series):
        return []
    if not output_len:
        raise InputError(
            f"{name} counts tokens and no requests; give the mean length of a reply as `output_len`"
        )
    return [
        each._replace(
            quantity=("requests", None),
            values={time_s: tokens / output_len for time_s, tokens in each.values.items()},
        )
        for each in series
        if each.quantity[0] == "generation_tokens"
    ]


def _refuse_wrong_clock(telemetry: Telemetry) -> None:
    """A copy gives a file a new time. By Little's law, the right times agree with the requests in flight."""
    whole = telemetry.whole
    implied = whole.rate * (whole.figure("e2e_s") or 0)
    seen = (whole.figure("running") or 0) + (whole.figure("waiting") or 0)
    if not implied or abs(implied - seen) > 1 + max(implied, seen) / 2:
        raise InputError(
            f"the dumps of {telemetry.name} have no times, and those of their files do not fit the requests "
            f"that were in flight; {HOW_TO_DUMP}"
        )


def _files_in(paths: Sequence[str]) -> list[str]:
    files = []
    for path in dict.fromkeys(paths):
        if Catalog.current.exists(path) and (folder := Catalog.current.path(path)).is_dir():
            files += sorted(str(each) for each in folder.iterdir() if each.is_file() and each.name[0] != ".")
        else:
            files.append(path)
    return files


def _head(path: str) -> str:
    """It is empty for what is no text file, such as a pipe, which could not be read again."""
    try:
        if not Catalog.current.path(path).is_file():
            return ""
        with Catalog.current.open(path) as file:
            return decode(file.read(HEAD_BYTES), path)
    except (InputError, OSError):
        return ""
