"""Makes a fleet's records: each service's part of the ledger, and a simulation of its peak."""

import math
from collections.abc import Iterator

from tensor_cast.device.registry import load_device
from tensor_cast.files.formulas import FormulaSheet, Term
from tensor_cast.files.records import Record
from tensor_cast.fleets.demand_rows import ReplicaRows, TrafficRows
from tensor_cast.fleets.inputs import Forecast, Service
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.placements import FleetPlacement
from tensor_cast.planner.fixed_load import FixedLoad
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.replica_search import with_replicas
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.plan_figures import FleetFigures, LimitCheck
from tensor_cast.results.speed_figures import Latency

_HEADINGS = {
    FleetFigures.service: "Service",
    FleetFigures.period: "Quarter",
    "device": "Device",
    "request_rate": "Peak (a second)",
    FleetFigures.replicas: "Replicas",
    Latency.ttft_ms: "Mean time to first token (ms)",
    Latency.tpot_ms: "Mean time per output token (ms)",
    LimitCheck.met: "Within its limits",
    FleetFigures.host_down_replicas: "Replicas with a host down",
    FleetFigures.host_down_met: "Still within its limits",
    FleetFigures.limit_use: "Nearest figure over its limit, at the peak",
}


def counts_of(ledger: Ledger, demand: ReplicaRows, cost: float, quarter: int) -> Record:
    """Return what the ledger says of one placement in a quarter in which it has replicas.

    Services share hosts, so each gets a part of them, spares included, by its devices at its peak.
    """
    service, offer, option, _ = demand.placement
    hosts, size = ledger.hosts[offer.device], offer.devices_per_host
    replicas, all_hosts = demand.at_peak[quarter].value, hosts.all_at_peak[quarter].value
    devices = replicas * option.footprint
    busiest = max(
        sum(each.hourly[hour][quarter].value * each.placement.option.footprint for each in hosts.demands)
        for hour in range(ledger.forecast.hours)
    )
    is_all_single = hosts.offer.is_rented_by_device and not hosts.kept.hosts[quarter].value
    failed = min(size, option.footprint) if is_all_single else size
    lost = math.ceil(max(0, busiest + failed - round(all_hosts * size)) / option.footprint)
    return _of_traffic(ledger, service, demand.traffic, cost, quarter) | {
        FleetFigures.devices: devices,
        FleetFigures.hosts: all_hosts * devices / hosts.peak_devices[quarter].value,
        FleetFigures.replicas: replicas,
        FleetFigures.replica_capacity: option.capacity,
        FleetFigures.devices_per_host: size,
        FleetFigures.all_hosts: all_hosts,
        FleetFigures.owned_hosts: hosts.at_peak["buy"][quarter].value,
        FleetFigures.reserved_hosts: hosts.at_peak["reserve"][quarter].value,
        FleetFigures.rented_hosts: hosts.at_peak["rent"][quarter].value,
        FleetFigures.spare_hosts: hosts.spares[quarter].value,
        FleetFigures.host_down_replicas: max(0, replicas - lost),
    }


def api_records(ledger: Ledger) -> Iterator[Record]:
    """Yield a record for each quarter of each service that is on its API, of which nothing is simulated."""
    nothing = dict.fromkeys([FleetFigures.devices, FleetFigures.hosts, FleetFigures.replicas], 0)
    for service in ledger.forecast.services:
        if (traffic := ledger.traffic[service.name]) in ledger.on_api:
            for quarter, cost in enumerate(traffic.api_cost):
                record = _of_traffic(ledger, service, traffic, cost.value, quarter)
                yield record | nothing | {"model": service.row.model, "device": None}


def _of_traffic(ledger: Ledger, service: Service, traffic: TrafficRows, cost: float, quarter: int) -> Record:
    peak_rate = traffic.peak[quarter].value
    return {
        FleetFigures.service: service.name,
        FleetFigures.period: ledger.forecast.periods[quarter],
        FleetFigures.on_api: traffic in ledger.on_api,
        FleetFigures.share: round(peak_rate / traffic.service_peak[quarter].value, 9),
        FleetFigures.peak_rate: peak_rate,
        FleetFigures.cost: cost,
        FleetFigures.cost_per_million_tokens: cost / traffic.tokens[quarter].value,
        FleetFigures.api_cost: traffic.api_cost[quarter].value if service.row.has_api_prices else None,
    }


def at_its_peak(placement: FleetPlacement, counts: Record) -> Record:
    """Return the counts with a simulation of the peak, on all replicas and with a host down.

    With a host down, this service is the one that loses whatever the other hosts cannot hold.
    """
    rate, replicas = counts[FleetFigures.peak_rate], counts[FleetFigures.replicas]
    left = counts[FleetFigures.host_down_replicas]
    record = _simulated(placement, replicas, rate)
    if left == replicas:
        down = record
    elif left:
        down = _simulated(placement, left, rate)
    else:
        down = {LimitCheck.met: False}
    host_down = {
        FleetFigures.host_down_ttft_ms: down.get(Latency.ttft_ms),
        FleetFigures.host_down_tpot_ms: down.get(Latency.tpot_ms),
        FleetFigures.host_down_e2e_s: down.get(Latency.e2e_s),
        FleetFigures.host_down_met: down[LimitCheck.met],
    }
    return counts | host_down | record


def _simulated(placement: FleetPlacement, replicas: int, rate: float) -> Record:
    """A fleet may outgrow one grid, and then the replicas of one grid get their share of the rate."""
    service, offer, option, _ = placement
    kept = min(replicas, load_device(offer.device).comm_grid.size // option.scenario.num_devices)
    scenario = with_replicas(option.scenario, kept, offer.devices_per_host, service.scenario)
    scenario = scenario.replace(request_rate=max(1e-6, rate * kept / replicas))
    record, ratio = FixedLoad(Goal(service.limits), SearchSpace(scenario.num_devices)).check(scenario)
    return record | {FleetFigures.limit_use: ratio or None}


def peak_warnings(forecast: Forecast, records: list[Record]) -> Iterator[str]:
    """The records are those of the services on hosts."""
    for service in forecast.services:
        own = [record for record in records if record[FleetFigures.service] == service.name]
        if not own:
            continue
        for key, when, remedy in (
            (LimitCheck.met, "at its peak", "raise the headroom"),
            (FleetFigures.host_down_met, "if a host fails at its peak", "a spare host would cover that"),
        ):
            if missed := dict.fromkeys(record[FleetFigures.period] for record in own if not record[key]):
                yield f"{service.name} misses its limits {when} in {', '.join(missed)}; {remedy}."
        if why := own[-1][Evidence.not_validated]:
            yield f"{service.name} is not validated, since {why}. Its range is that of other deployments."
        if own[-1]["message"]:
            yield f"{service.name}: {own[-1]['message']}"


def checks_sheet(records: list[Record], advice: str) -> tuple[FormulaSheet, Term]:
    """Return the sheet of what formulas cannot work out again, and its cell with the advice."""
    sheet = FormulaSheet("Checks", (24, 12), frozen=(3, 0))
    sheet.add_row("The fleet, simulated at each peak", label_style="title")
    sheet.add_row(
        "These are of the run that wrote the workbook, and do not follow its inputs.", label_style="note"
    )
    label, *headings = _HEADINGS.values()
    sheet.add_row(label, headings, "heading", "heading")
    for record in records:
        name, *cells = (_readable(record.get(key)) for key in _HEADINGS)
        sheet.add_row(name, cells, "right")
    return sheet, sheet.put(sheet.next_row + 1, 0, advice, "note")


def _readable(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return float(f"{value:.3g}") if isinstance(value, float) else value
