"""Reads a fleet's description, and reports all that is wrong with it at once."""

import difflib
import os
from collections.abc import Iterator, Mapping

from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError, blaming_by_default, raise_all
from tensor_cast.files.cells import is_of_another_currency
from tensor_cast.files.headings import squeeze
from tensor_cast.files.tables import Row
from tensor_cast.fleets.cell_reader import CellReader, Entry, InputCell, entry_of
from tensor_cast.fleets.curves import in_order_of_hours
from tensor_cast.fleets.fleet_rows import CurveHour, FleetPolicy, HardwareRow
from tensor_cast.fleets.fleet_tables import FleetSource, FleetTables
from tensor_cast.fleets.inputs import Forecast, Offer, Service
from tensor_cast.fleets.service_reading import ServiceReader

MOST_SERVICES, MOST_OFFERS = 200, 32
CURVE_HOURS = (24, 168)
HOST_OVER_DEVICES = 1.8
"""A DGX H100 is rated at 1.82 times its devices, and a DGX B200 at 1.79."""


def read_forecast(source: FleetSource) -> Forecast:
    """Read a workbook, a YAML file or a mapping.

    The `field` of an error is a path, such as services.0.model, curves.NAME or policy.KEY.
    """
    if not isinstance(source, str | os.PathLike | Mapping):
        raise InputError(f"`source` must be a file's name or a mapping, not {source!r:.60}")
    with blaming_by_default("source"):
        tables = FleetTables(source)
    reader, rows = CellReader(tables.folder), tables.rows
    policy = _policy(reader, rows["policy"]) if "policy" in rows else None
    curves = _curves(reader, rows["curves"]) if "curves" in rows else None
    offers = list(_offers(reader, _entries(reader, tables, "hardware", MOST_OFFERS), policy))
    services = list(_services(reader, _entries(reader, tables, "services", MOST_SERVICES), curves))
    sign = reader.currency_sign
    if policy and sign and is_of_another_currency(sign, policy.currency):
        reader.add_error(
            f"a price is in {sign} and the currency is {policy.currency}; convert it", "policy.currency"
        )
    raise_all([*tables.errors, *reader.errors])
    assert policy is not None and curves is not None
    hours = max(map(len, curves.values()), default=0)
    curves = {name: values * (hours // len(values)) for name, values in curves.items()}
    return Forecast(services, curves, offers, policy, tuple(dict.fromkeys(reader.warnings)))


def _entries(reader: CellReader, tables: FleetTables, part: str, most: int) -> dict[str, Row]:
    """Return the rows of a list by their paths, or none if it has too many or cannot be read."""
    rows = tables.rows.get(part)
    if rows is None:
        return {}
    if not 0 < len(rows) <= most:
        reader.add_error(f"a fleet has from 1 to {most} rows of {part}, and this has {len(rows)}", part)
        return {}
    return {f"{part}.{index}": row for index, row in enumerate(rows)}


def _policy(reader: CellReader, rows: list[Row]) -> FleetPolicy | None:
    if not rows:
        reader.warnings.append("No policy is given, so there are no spares and no headroom.")
    elif not {"setting", "value"} <= rows[0].cells.keys():
        reader.add_error(f"{rows[0].place}: a policy needs columns headed Setting and Value", "policy")
        return None
    keys = {squeeze(name): key for key, heading in FleetPolicy.headings().items() for name in (key, heading)}
    entry: dict[str, InputCell] = {}
    errors_before = len(reader.errors)
    for row in rows:
        if row.has("value"):
            written = str(row.cells["setting"] or "").strip()
            with reader.checking(InputCell(row, "setting", written, f"policy.{written}")):
                key = _policy_key(row.text("setting"), keys, entry)
                entry[key] = InputCell(row, "value", key, f"policy.{key}")
    policy = reader.validated(FleetPolicy, reader.values(FleetPolicy, entry), entry)
    # A setting that is only misspelt must not seem to be missing where the hardware needs it.
    return policy if len(reader.errors) == errors_before else None


def _policy_key(setting: str, keys: dict[str, str], earlier: Entry) -> str:
    """Return the key of a setting, given the keys by each of their squeezed names."""
    key = keys.get(squeeze(setting))
    if key and key not in earlier:
        return key
    if key:
        hint = "it is given twice"
    elif near := difflib.get_close_matches(squeeze(setting), keys, 1):
        hint = f"did you mean {keys[near[0]]}?"
    else:
        hint = "it is unknown"
    raise InputError(f"{setting!r:.60} cannot be used; {hint}")


def _curves(reader: CellReader, rows: list[Row]) -> dict[str, list[float]]:
    try:
        rows = in_order_of_hours(rows)
    except InputError as error:
        reader.add_error(str(error), "curves.hour")
    names = dict.fromkeys(name for row in rows for name in row.cells if name != "hour" and row.has(name))
    return {name: _curve(reader, rows, name) for name in names}


def _curve(reader: CellReader, rows: list[Row], name: str) -> list[float]:
    """Return the demand of each hour, up to the first bad cell."""
    hours = 1 + max(index for index, row in enumerate(rows) if row.has(name))
    cells = [InputCell(row, name, name, f"curves.{name}") for row in rows[:hours]]
    curve: list[float] = []
    for cell in cells:
        entry = {"demand": cell}
        hour = reader.validated(CurveHour, reader.values(CurveHour, entry), entry)
        if hour is None:
            return curve
        curve.append(hour.demand)
    if hours not in CURVE_HOURS or not any(curve):
        reader.refuse(
            cells[-1], f"this curve has {hours} hours; give 24 for a day or 168 for a week, not all 0"
        )
    return curve


def _offers(reader: CellReader, rows: dict[str, Row], policy: FleetPolicy | None) -> Iterator[Offer]:
    seen: set[str] = set()
    for path, row in rows.items():
        entry = entry_of(row, path, HardwareRow.model_fields)
        reader.check_headings(row, path, HardwareRow)
        values, device = reader.values(HardwareRow, entry), None
        if "device" in values:
            with reader.checking(entry["device"]):
                device = load_device(values["device"])
                if values["device"].upper() == device.name.upper():
                    values["device"] = device.name
            _refuse_repeat(reader, entry["device"], values["device"], seen)
        hardware = reader.validated(HardwareRow, values, entry)
        if hardware and device and policy:
            yield _offer(reader, entry, hardware, device, policy)


def _offer(
    reader: CellReader, entry: Entry, row: HardwareRow, device: DeviceProfile, policy: FleetPolicy
) -> Offer:
    if row.buy_price and policy.electricity_price is None:
        reader.refuse(
            entry["buy_price"], "a host that is bought needs the policy's electricity_price, which may be 0"
        )
    size = row.devices_per_host or device.host_size
    devices_kw = size * (device.power_w or 0) / 1e3
    host_kw = row.host_power_kw or (device.host.power_kw if size == device.host_size else None)
    if not host_kw:
        if not devices_kw and (row.buy_price or policy.power_cap_kw):
            reader.refuse(entry["host_power_kw"], f"the profile of {device.name} has no power; give it here")
        host_kw = HOST_OVER_DEVICES * devices_kw
        assumed = f"taken to be {host_kw:.1f} kW" if host_kw else "not known, and is left out"
        reader.warnings.append(f"The rated power of a host of {device.name} is {assumed}.")
    return Offer(row, size, host_kw, min(devices_kw, host_kw))


def _services(
    reader: CellReader, rows: dict[str, Row], curves: dict[str, list[float]] | None
) -> Iterator[Service]:
    seen: set[str] = set()
    for path, row in rows.items():
        one = ServiceReader(reader, row, path, curves)
        if service := one.read():
            yield service
        if "name" in one.values:
            _refuse_repeat(reader, one.entry["name"], one.values["name"], seen)


def _refuse_repeat(reader: CellReader, cell: InputCell, name: str, seen: set[str]) -> None:
    if name in seen:
        reader.refuse(cell, f"{name!r:.60} is also in an earlier row; keep one row for each")
    seen.add(name)
