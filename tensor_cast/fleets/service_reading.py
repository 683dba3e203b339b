"""Reads one service of a fleet, whose requests are given by lengths, a workload or a trace."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from tensor_cast.capture import load_model
from tensor_cast.errors import InputError
from tensor_cast.files.headings import squeeze
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row
from tensor_cast.fleets.cell_reader import CellReader, entry_of
from tensor_cast.fleets.fleet_rows import ServiceRow
from tensor_cast.fleets.fleet_tables import FURTHER_FIELDS
from tensor_cast.fleets.inputs import Service
from tensor_cast.models.source import find_model
from tensor_cast.results.telemetry_summary import TelemetrySummary
from tensor_cast.results.trace_summary import TraceSummary, describe_trace
from tensor_cast.spec.load import RequestShape
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.slo import Slo


class ServiceReader:
    """A trace adds its curve to `curves`, which is None if the fleet's curves could not be read."""

    def __init__(
        self, reader: CellReader, row: Row, path: str, curves: dict[str, list[float]] | None
    ) -> None:
        self.reader, self.row, self.path, self.curves = reader, row, path, curves
        self.entry = entry_of(row, path, [*ServiceRow.model_fields, *FURTHER_FIELDS])
        reader.check_headings(row, path, ServiceRow, FURTHER_FIELDS)
        self.values = reader.values(ServiceRow, self.entry)

    def read(self) -> Service | None:
        """Return the service, or None if the reader has been told what is wrong with it."""
        further = self._further_values()
        traced = self._fields_of_trace() if self.row.has("trace") else {}
        if "peak_rate" not in self.values:
            self._refuse("peak_rate", "give the requests, or the new sessions, a second at the peak")
        self._find_curve()
        row = self.reader.validated(ServiceRow, self.values, self.entry)
        fields = {name: value for name, value in (self.values | further).items() if name in FIELDS}
        self._check_each(fields)
        if not self.row.has("trace") and not self.row.has("workload"):
            self._require_lengths(fields)
        if row is None or self.reader.has_failed(*self.entry.values()):
            return None
        fields.pop("weights", None)  # which are choices, each tried in turn
        limits = scenario = None
        with self._checking_together():
            limits = Slo.checked(**{name: getattr(row, name) for name in Slo._fields})
        with self._checking_together():
            scenario = Scenario.from_fields(**traced | fields, request_rate=1)
        return None if limits is None or scenario is None else Service(row, further, scenario, limits)

    def _refuse(self, key: str, problem: str) -> None:
        self.reader.refuse(self.entry[key], problem)

    @contextmanager
    def _checking_together(self) -> Iterator[None]:
        """Blame the whole row for bad input in the block, since several of its cells may be at odds."""
        try:
            yield
        except InputError as error:
            for each in error.errors:
                field = f"{self.path}.{each.field}" if each.field else self.path
                self.reader.errors.append(InputError(f"{self.row.place}: {_unquoted(each)}", field))

    def _further_values(self) -> Record:
        row, values = self.row, {}
        readers: dict[type, Any] = {int: row.count, float: row.number, bool: row.flag, str: row.text}
        for name in filter(row.has, FURTHER_FIELDS):
            spec = FIELDS[name]
            with self.reader.checking(self.entry[name]):
                value = readers[spec.kind](name)
                may_be_a_path = spec.is_file or spec.metavar == FIELDS["model"].metavar
                values[name] = self.reader.beside_the_fleet(value) if may_be_a_path else value
        return values

    def _check_each(self, fields: Record) -> None:
        for name, given in fields.items():
            for value in given if name == "weights" else [given]:
                try:
                    Scenario.check_each({name: value})
                except InputError as error:
                    self._refuse(name, _unquoted(error))
        if self._can_find_model:
            with self.reader.checking(self.entry["model"]):
                find_model(fields["model"], fields.get("remote_source", "huggingface"))

    @property
    def _can_find_model(self) -> bool:
        return not self.reader.has_failed(self.entry["model"], self.entry["remote_source"])

    def _require_lengths(self, fields: Record) -> None:
        problem = "give both lengths, a workload or a trace"
        if not self.row.has("input_len"):
            self._refuse("input_len", problem)
        elif not self.row.has("output_len") and self._can_find_model:
            with self.reader.checking(self.entry["model"]):
                if (
                    load_model(fields["model"], fields.get("remote_source", "huggingface")).task
                    == "generation"
                ):
                    self._refuse("output_len", problem)

    def _find_curve(self) -> None:
        """Spell the service's curve as the curve's own heading does."""
        if self.curves is None or not (given := self.values.get("curve")):
            return
        if named := [name for name in self.curves if squeeze(name) == squeeze(given)]:
            self.values["curve"] = named[0]
        else:
            self._refuse(
                "curve", f"there is no curve {given!r:.40}; there are: {', '.join(self.curves) or 'none'}"
            )

    def _fields_of_trace(self) -> Record:
        """Return the trace's lengths and bursts as fields, and fill in a blank peak or curve."""
        summary = self._summary()
        needed = {"output_len"} if summary and not summary.counts_requests else set()
        own = [name for name in ("workload", *RequestShape.names()) if name not in needed]
        if given := list(filter(self.row.has, own)):
            self._refuse(given[0], "a trace has its own requests; give one or the other")
        if summary is None:
            if not self.row.has("peak_rate"):
                self.reader.excuse(self.entry["peak_rate"].field)
            return {}
        title = f"The trace of {self.values.get('name')}"
        self.reader.warnings += [f"{title}: {note}." for note in summary.reading_notes]
        rates = summary.sessions_by_clock_hour()
        if not self.row.has("peak_rate") and summary.peak_rate:
            self.values["peak_rate"] = summary.peak_rate
        if not self.row.has("curve"):
            self.reader.warnings += [f"{title} {warning}." for warning in self._add_curve(summary, rates)]
        fields = {name: value for name, value in summary.to_workload().items() if name in FIELDS}
        return fields | {"burstiness": summary.burstiness}

    def _summary(self) -> TraceSummary | TelemetrySummary | None:
        if "trace" not in self.values:
            return None
        try:
            reading = {name: self.values.get(name) for name in ("trace_model", "output_len")}
            return describe_trace(self.values["trace"], **reading)
        except InputError as error:
            self._refuse("trace", _for_a_fleet(str(error)))
            return None

    def _add_curve(self, summary: TraceSummary | TelemetrySummary, rates: dict[int, float]) -> list[str]:
        """Give the service the curve of its trace if that lasts a day, and return what to warn of."""
        if max(rates, default=0) - min(rates, default=0) < 23:
            why = "is shorter than a day" if summary.peak_rate else "has no times"
            return [f"{why}, so its peak is taken to last"]
        curve, warnings = _curve_of(rates), []
        self.values["curve"] = f"Trace of {self.values.get('name')}"
        if self.curves is not None:
            self.curves[self.values["curve"]] = curve
        gain = np.mean(curve) / np.mean(list(rates.values()))
        if abs(gain - 1) > 0.1:
            warnings.append(f"gives a curve with {gain:.0%} of its mean demand; see Curves")
        if not summary.has_dates:
            warnings.append("has no dates, and is taken to begin as Monday does")
        return warnings


def _unquoted(error: InputError) -> str:
    """A fleet's columns are spelled as fields are, so no interface may turn them into flags."""
    return str(error).replace("`", "")


def _for_a_fleet(message: str) -> str:
    """A fleet has no flags, so advice on a trace has to be followed in its files."""
    for name in ("trace_model", "output_len"):
        message = message.replace(f"`{name}`", f"the service's {name}")
    if "--column" not in message:
        return message
    return f"{message}. A fleet takes no --column, so give the heading that name in the trace itself"


def _curve_of(rates: dict[int, float]) -> list[float]:
    """Return a day, or the week around the busiest hour. An hour that is missing is as on other days."""
    period = 24 if len(rates) < 48 else 168
    first = max(min(rates), min(max(rates, key=rates.__getitem__) - period // 2, max(rates) + 1 - period))
    seen = {hour % period: rates[hour] for hour in range(first, first + period) if hour in rates}
    # An hour that a gap took from every day lies between its neighbours.
    hours = sorted({hour % 24 for hour in rates})
    means = [np.mean([rate for hour, rate in rates.items() if hour % 24 == each]) for each in hours]
    usual = np.interp(range(24), hours, means, period=24)
    return [seen.get(hour, float(usual[hour % 24])) for hour in range(period)]
