"""Reads a fleet's description from a workbook, a YAML file or a mapping."""

import difflib
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from tensor_cast.capture import load_model
from tensor_cast.catalog import Catalog
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError
from tensor_cast.files import load_yaml
from tensor_cast.files.cells import currency_of
from tensor_cast.files.headings import Headings, squeeze
from tensor_cast.files.records import Record
from tensor_cast.files.tables import Row, table_of, table_of_sheet
from tensor_cast.files.text import FilePath
from tensor_cast.files.workbooks import read_sheets
from tensor_cast.fleets import inputs
from tensor_cast.fleets.curves import in_order_of_hours
from tensor_cast.fleets.inputs import Column, Forecast, Offer, Service
from tensor_cast.models.source import find_model
from tensor_cast.results.trace_summary import describe_trace
from tensor_cast.spec.field_names import ALIASES, suspected_field
from tensor_cast.spec.fields import POOLS
from tensor_cast.spec.load import RequestShape
from tensor_cast.spec.scenario import FIELDS, Scenario
from tensor_cast.spec.slo import Slo

FleetSource: TypeAlias = FilePath | Mapping[str, Any]

HOST_OVER_DEVICES = 1.8
"""A DGX H100 is rated at 1.82 times its devices, and a DGX B200 at 1.79."""
PARTS = ("services", "curves", "hardware", "policy")
_CHOSEN_HERE = (
    "device",
    "num_devices",
    "price_per_hour",
    "load",
    "concurrency",
    "request_rate",
    "num_requests",
)
FURTHER_FIELDS = [
    name
    for name in FIELDS
    if name not in (*_CHOSEN_HERE, "currency", "set", "trust_remote_code") and not name.startswith(POOLS)
]
_NEAR_FILES = ("model", "draft_model", "workload", "trace", "engine_profile", "device")
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "CNY": "¥", "INR": "₹", "KRW": "₩"}
_HOUR_ALIASES = dict.fromkeys(["hours", "time", "hour_of_day", "time_of_day"], "hour")
_OF_A_HOST = ("buy_price", "upkeep_per_year")
_ALIASES = ALIASES | {"peak": "peak_rate", "precisions": "weights"}


def read_forecast(source: FleetSource) -> Forecast:
    if isinstance(source, Mapping):
        return _Reader(Path()).forecast(_mapped_rows(source, "the fleet"))
    if Path(source).suffix.lower() in (".xlsx", ".xlsm"):
        return _Reader(Path(source).parent).forecast(_sheet_rows(source))
    if Path(source).suffix.lower() not in (".yaml", ".yml", ".json"):
        raise InputError(
            f"{source}: a fleet is an .xlsx or a .yaml file; `template` writes an example of either"
        )
    return _Reader(Path(source).parent).forecast(
        _mapped_rows(load_yaml(source, as_cells=True), os.fspath(source))
    )


def _headings(part: str) -> Headings:
    columns = {"services": inputs.SERVICE_COLUMNS, "hardware": inputs.HARDWARE_COLUMNS}[part]
    keys = [*(column.key for column in columns), *(FURTHER_FIELDS if part == "services" else ())]
    return Headings(keys, _ALIASES | {column.heading: column.key for column in columns})


def _sheet_rows(path: FilePath) -> dict[str, list[Row]]:
    sheets = {sheet.title.strip().lower(): sheet for sheet in read_sheets(path)}
    if hidden := [sheets[part].title for part in PARTS if part in sheets and sheets[part].is_hidden]:
        raise InputError(f"{path}: the sheet {hidden[0]} is hidden; show it if it counts, or else delete it")
    sheets = {name: sheet for name, sheet in sheets.items() if not sheet.is_hidden}
    if missing := [part for part in ("services", "hardware") if part not in sheets]:
        raise InputError(
            f"{path} has no sheet named {missing[0].capitalize()}; `template` writes one that has"
        )
    for part in (part for part in PARTS if part not in sheets):
        for near in difflib.get_close_matches(part, sheets, 1, 0.5):
            raise InputError(
                f"{path}: name the sheet {sheets[near].title!r} {part.capitalize()}, or it is not read"
            )
    names = {"curves": Headings(["hour"], _HOUR_ALIASES), "policy": Headings(["setting", "value", "meaning"])}
    return {
        part: list(table_of_sheet(path, sheets[part], names.get(part) or _headings(part)).rows)
        for part in PARTS
        if part in sheets
    }


def _mapped_rows(content: Any, name: str) -> dict[str, list[Row]]:
    if not isinstance(content, Mapping) or not content.keys() <= {*PARTS, "schema_version"}:
        odd = [key for key in content if key not in PARTS] if isinstance(content, Mapping) else []
        raise InputError(
            f"{name} should have the keys {', '.join(PARTS)}" + (f", and not {odd[-1]!r:.40}" if odd else "")
        )
    if str(content.get("schema_version", inputs.SCHEMA_VERSION)) != str(inputs.SCHEMA_VERSION):
        raise InputError(f"{name}: schema_version is not {inputs.SCHEMA_VERSION}; upgrade tcast")
    kinds = {"services": list, "hardware": list, "curves": Mapping, "policy": Mapping}
    for part, kind in kinds.items():
        if not isinstance(content.get(part) or ([] if kind is list else {}), kind):
            raise InputError(f"{name}: {part} should be {'a list' if kind is list else 'keys with values'}")
    curves = content.get("curves") or {}
    for key, values in curves.items():
        if key is None:
            raise InputError(f"{name}: a curve is named null, which YAML reads as no name; rename it")
        if not isinstance(values, list | tuple):
            raise InputError(
                f"{name}: the curve {key!r:.40} should be a list of numbers, one for each hour from midnight"
            )
    hours = range(max(map(len, curves.values()), default=0))
    items = {
        "curves": [
            {str(key): values[hour] for key, values in curves.items() if hour < len(values)} for hour in hours
        ],
        "policy": [{"setting": key, "value": value} for key, value in (content.get("policy") or {}).items()],
    }
    return {
        part: list(table_of(items[part], Headings([]), f"{name}, {part} entry").rows)
        if part in items
        else list(table_of(content.get(part) or [], _headings(part), f"{name}, {part} entry").rows)
        for part in PARTS
    }


class _Reader:
    def __init__(self, folder: Path) -> None:
        self.folder, self.warnings, self.sign = folder, dict[str, None](), ""

    def forecast(self, rows: Mapping[str, list[Row]]) -> Forecast:
        for part, most in (("services", inputs.MOST_SERVICES), ("hardware", inputs.MOST_OFFERS)):
            if not 0 < len(rows[part]) <= most:
                raise InputError(
                    f"a fleet has from 1 to {most} rows of {part}, and this has {len(rows[part])}"
                )
        policy, curves = self._policy(rows.get("policy", [])), self._curves(rows.get("curves", []))
        offers = [self._offer(row, policy) for row in rows["hardware"]]
        services = [self._service(row, curves) for row in rows["services"]]
        if self.sign not in ("", _SIGNS.get(str(policy["currency"]).upper(), self.sign)):
            raise InputError(
                f"a price is in {self.sign} and the currency is {policy['currency']}; convert it"
            )
        _refuse_repeats(rows["hardware"], "device", [offer.device for offer in offers])
        _refuse_repeats(rows["services"], "name", [service.name for service in services])
        hours = max(map(len, curves.values()), default=0)
        curves = {name: values * (hours // len(values)) for name, values in curves.items()}
        return Forecast(services, curves, offers, policy, tuple(self.warnings))

    def _policy(self, rows: list[Row]) -> Record:
        by_name = {squeeze(name): c for c in inputs.POLICY_COLUMNS for name in (c.key, c.heading)}
        policy: Record = {}
        if not rows:
            self.warnings["No policy is given, so there are no spares and no headroom."] = None
        elif not {"setting", "value"} <= rows[0].cells.keys():
            raise InputError(f"{rows[0].place}: a policy needs columns headed Setting and Value")
        for row in (row for row in rows if row.has("value")):
            if (column := by_name.get(squeeze(row.text("setting")))) is None or column.key in policy:
                near = difflib.get_close_matches(squeeze(row.text("setting")), by_name, 1)
                hint = (
                    "it is given twice"
                    if column
                    else f"did you mean {by_name[near[0]].key}?"
                    if near
                    else "it is unknown"
                )
                raise row.error("setting", f"{row.text('setting')!r:.60} cannot be used; {hint}")
            policy[column.key] = self._cell(row, "value", column)
            if column.key == "first_quarter" and not inputs.QUARTER.fullmatch(policy[column.key]):
                raise row.error("value", f"{policy[column.key]!r:.40} is not a quarter, such as 2027 Q1")
        return {column.key: policy.get(column.key, column.default) for column in inputs.POLICY_COLUMNS}

    def _curves(self, rows: list[Row]) -> dict[str, list[float]]:
        curves = {}
        rows = in_order_of_hours(rows)
        for name in dict.fromkeys(
            name for row in rows for name in row.cells if name != "hour" and row.has(name)
        ):
            last = max(index for index, row in enumerate(rows) if row.has(name))
            curves[name] = [
                self._cell(row, name, Column(name, name, "number"), True) for row in rows[: last + 1]
            ]
            if last + 1 not in inputs.CURVE_HOURS or not any(curves[name]):
                raise rows[last].error(
                    name,
                    f"this curve has {last + 1} hours; give 24 for a day or 168 for a week, not all 0",
                )
        return curves

    def _offer(self, row: Row, policy: Record) -> Offer:
        cells = self._cells(row, inputs.HARDWARE_COLUMNS, required=["device"])
        try:
            device = load_device(cells["device"])
        except InputError as error:
            raise row.error("device", str(error)) from None
        cells["device"] = device.name if cells["device"].upper() == device.name.upper() else cells["device"]
        if not any(cells[key] for key in inputs.PRICE_OF.values()):
            raise row.error("rent_per_hour", "give a price to rent, to reserve or to buy; none is built in")
        if cells["buy_price"] and cells["life_years"] is None:
            raise row.error("life_years", "a host that is bought needs its life in years")
        if cells["buy_price"] and policy["electricity_price"] is None:
            raise row.error(
                "buy_price", "a host that is bought needs the policy's electricity_price, which may be 0"
            )
        size = cells["devices_per_host"] or device.host_size
        devices_kw = size * (device.power_w or 0) / 1e3
        host_kw = cells["host_power_kw"] or (size == device.host_size and device.host.power_kw)
        if not host_kw and not devices_kw and (cells["buy_price"] or policy["power_cap_kw"]):
            raise row.error("host_power_kw", f"the profile of {device.name} has no power; give it here")
        if not host_kw:
            host_kw = HOST_OVER_DEVICES * devices_kw
            assumed = f"taken to be {host_kw:.1f} kW" if host_kw else "not known, and is left out"
            self.warnings[f"The rated power of a host of {device.name} is {assumed}."] = None
        return Offer(cells, size, host_kw, min(devices_kw, host_kw))

    def _service(self, row: Row, curves: dict[str, list[float]]) -> Service:
        own = {column.key for column in inputs.SERVICE_COLUMNS}
        kinds = {int: row.count, float: row.number, bool: row.flag, str: row.text}
        further = [name for name in FURTHER_FIELDS if name not in own and row.has(name)]
        cells = self._cells(row, inputs.SERVICE_COLUMNS, ["name", "model"], further)
        cells |= {name: self._near(name, kinds[FIELDS[name].kind](name)) for name in further}
        fields = {name: value for name, value in cells.items() if name in FIELDS and value is not None}
        weights = fields.pop("weights", [])
        for name, value in [*fields.items(), *(("weights", each) for each in weights)]:
            try:
                Scenario.check_each({name: value})
            except InputError as error:
                raise row.error(name, str(error).replace("`", "")) from None
        try:
            find_model(fields["model"], fields.get("remote_source", "huggingface"))
        except InputError as error:
            raise row.error("model", str(error)) from None
        if len(cells["name"]) > 200:  # a formula holds it as a literal
            raise row.error("name", "a name has at most 200 characters")
        if cells["trace"]:
            fields = self._traced(row, cells, curves) | fields
        elif cells["trace_model"]:
            raise row.error("trace_model", "this chooses among the models of a trace, and there is no trace")
        elif not cells["workload"] and (missing := _missing_length(fields)):
            raise row.error(missing, "give both lengths, a workload or a trace")
        if cells["peak_rate"] is None:
            raise row.error("peak_rate", "give the requests, or the new sessions, a second at the peak")
        if cells["curve"]:
            named = [name for name in curves if squeeze(name) == squeeze(cells["curve"])]
            if not named:
                raise row.error(
                    "curve",
                    f"there is no curve {cells['curve']!r:.40}; there are: {', '.join(curves) or 'none'}",
                )
            cells["curve"] = named[0]
        if (cells["api_input_price"] is None) != (cells["api_output_price"] is None):
            raise row.error(
                "api_input_price", "give an API's prices for both input and output, or for neither"
            )
        try:
            limits = Slo.checked(**{name: cells[name] for name in Slo._fields})
            return Service(cells, Scenario.from_fields(**fields, request_rate=1), limits)
        except InputError as error:
            raise InputError(f"{row.place}: {str(error).replace('`', '')}") from None

    def _traced(self, row: Row, cells: Record, curves: dict[str, list[float]]) -> Record:
        """The trace's lengths and bursts as fields. It also fills in a blank peak or curve."""
        if given := [name for name in ("workload", *RequestShape.names()) if cells.get(name) is not None]:
            raise row.error(given[0], "a trace has its own requests; give one or the other")
        try:
            summary = describe_trace(cells["trace"], trace_model=cells["trace_model"])
        except InputError as error:
            raise row.error("trace", _for_a_fleet(str(error))) from None
        for note in summary.trace.notes:
            self.warnings[f"The trace of {cells['name']}: {note}."] = None
        rates = summary.sessions_by_clock_hour()
        if cells["peak_rate"] is None:
            seen = rates.values() or (hour["sessions_per_s"] for hour in summary.by_hour())
            cells["peak_rate"] = max(seen, default=None)
        if len(rates) >= 24 and not cells["curve"]:
            cells["curve"], of = f"Trace of {cells['name']}", f"The trace of {cells['name']}"
            curves[cells["curve"]] = curve = _curve_of(rates)
            if abs((gain := np.mean(curve) / np.mean(list(rates.values()))) - 1) > 0.1:
                self.warnings[f"{of} gives a curve with {gain:.0%} of its mean demand; see Curves."] = None
            if summary.trace.start_in_week_s is None:
                self.warnings[f"{of} has no dates, and is taken to begin as Monday does."] = None
        elif not cells["curve"]:
            why = "is shorter than a day" if summary.trace.is_timed else "has no times"
            self.warnings[f"The trace of {cells['name']} {why}, so its peak is taken to last."] = None
        fields = {name: value for name, value in summary.to_workload().items() if name in FIELDS}
        return fields | {"burstiness": summary.burstiness}

    def _cells(
        self, row: Row, columns: Sequence[Column], required: list[str], further: Sequence[str] = ()
    ) -> Record:
        known = {name: column.key for column in columns for name in (column.key, column.heading)}
        for heading in (
            name for name in row.cells if row.has(name) and name not in known and name not in further
        ):
            near = difflib.get_close_matches(heading, known, 1, 0.65)
            if meant := (near[0] if near else suspected_field(heading, [*known, *_CHOSEN_HERE])):
                why = (
                    "the plan chooses that"
                    if meant in _CHOSEN_HERE and meant not in known
                    else f"did you mean {meant!r}?"
                )
                raise row.error(heading, f"{heading!r:.60} is not a column of a fleet; {why}")
            self.warnings[f"The column {heading!r:.60} is not used."] = None
        return {column.key: self._cell(row, column.key, column, column.key in required) for column in columns}

    def _cell(self, row: Row, name: str, column: Column, is_required: bool = False) -> Any:
        if not row.has(name) and not is_required:
            return column.default
        if column.kind in ("text", "list"):
            return (
                re.findall(r"[\w-]+", row.text(name))
                if column.kind == "list"
                else self._near(name, row.text(name))
            )
        if sign := currency_of(row.cells.get(name)):
            if self.sign not in ("", sign):
                raise row.error(
                    name, f"this price is in {sign} and an earlier one in {self.sign}; convert one"
                )
            self.sign = sign
        cell = row.cells.get(name)
        if column.key in _OF_A_HOST and isinstance(cell, str) and re.search(r"^\W*\d{1,3}\.\d{3}\W*$", cell):
            raise row.error(name, f"{cell!r} could have decimals or thousands; write it without the point")
        read = row.percentile if column.key == "percentile" else row.number
        value = row.count(name) if column.kind == "count" else read(name)
        if not column.low <= value <= column.high:
            hint = f"; {value:g}% is written with its sign, or as {value / 100:g}" * (
                column.kind == "share" and value > 1
            )
            raise row.error(name, f"{column.key} must be {column.bounds}, not {value:g}{hint}")
        return value

    def _near(self, name: str, value: Any) -> Any:
        """A path is relative to the fleet's file, and must still hold in a plan that is saved elsewhere."""
        is_file = name in _NEAR_FILES and Catalog.current.exists(self.folder / value)
        return str((self.folder / value).absolute()) if is_file else value


def _for_a_fleet(message: str) -> str:
    """A fleet has no flags, so advice on a trace has to be followed in its files."""
    message = message.replace("`trace_model`", "the service's trace_model")
    if "--column" not in message:
        return message
    return f"{message}. A fleet takes no --column, so give the heading that name in the trace itself"


def _missing_length(fields: Record) -> str | None:
    if "input_len" not in fields:
        return "input_len"
    if "output_len" in fields:
        return None
    model = load_model(fields["model"], fields.get("remote_source", "huggingface"))
    return "output_len" if model.task == "generation" else None


def _curve_of(rates: dict[int, float]) -> list[float]:
    """A day, or the week around the busiest hour. An hour that the trace lacks is as on its other days."""
    period = 24 if len(rates) < 48 else 168
    first = max(min(rates), min(max(rates, key=rates.__getitem__) - period // 2, max(rates) + 1 - period))
    seen = {hour % period: rates[hour] for hour in range(first, first + period) if hour in rates}
    usual = [np.mean([rate for hour, rate in rates.items() if hour % 24 == each]) for each in range(24)]
    return [seen.get(hour, float(usual[hour % 24])) for hour in range(period)]


def _refuse_repeats(rows: Sequence[Row], column: str, names: Iterable[str]) -> None:
    seen = set()
    for row, name in zip(rows, names, strict=True):
        if name in seen:
            raise row.error(column, f"{name!r:.60} is also in an earlier row; keep one row for each")
        seen.add(name)
