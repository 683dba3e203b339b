"""`fleet`: the cheapest hosts for several services, and the proof of each in a simulation of its peak."""

import math
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from tensor_cast.device.registry import load_device
from tensor_cast.files.formulas import FormulaSheet
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_reading import FleetSource, read_forecast
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.ledger import Chosen, Ledger
from tensor_cast.fleets.mix import FleetPlacement, cheapest_mix, drawn_kw
from tensor_cast.fleets.options import capacity_range, options_of, with_replicas
from tensor_cast.fleets.summary import Summary
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.results.basis_figures import Evidence
from tensor_cast.results.plan_figures import FleetFigures, LimitCheck
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.results.setup_figures import Layout
from tensor_cast.results.speed_figures import Latency
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.spec.slo import METRICS

EXAMPLE = Path(__file__).with_name("example.yaml")
_CHECKS = {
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


class FleetPlan(list[Record]):
    """A record for each service and quarter. Empty when nothing fits, and then `message` says what binds."""

    message = ""
    warnings: tuple[str, ...] = ()
    summary: Summary | None = None

    @property
    def totals(self) -> Record:
        """Over all quarters."""
        figures = {key: each.value for key, each in (self.summary.totals if self.summary else {}).items()}
        return {key: None if isinstance(value, str) else value for key, value in figures.items()}

    def to_xlsx(self) -> bytes:
        from tensor_cast.files.formula_book import to_xlsx

        assert self.summary is not None, "there is no plan"
        ledger, checks = self.summary.ledger, FormulaSheet("Checks", (24, 12), frozen=(3, 0))
        checks.add_row("The fleet, simulated at each peak", label_style="title")
        checks.add_row(
            "These are of the run that wrote the workbook, and do not follow its inputs.", label_style="note"
        )
        checks.add_row("Service", list(_CHECKS.values())[1:], "heading", "heading")
        for record in self:
            name, *cells = (_readable(record.get(key)) for key in _CHECKS)
            checks.add_row(name, cells, "right")
        return to_xlsx(
            [
                self.summary.sheet,
                *ledger.inputs.sheets,
                ledger.capacities,
                checks,
                ledger.workings,
                ledger.hours,
                self.summary.validity,
            ]
        )


def template() -> bytes:
    from tensor_cast.files.formula_book import to_xlsx

    return to_xlsx(InputSheets(read_forecast(EXAMPLE)).sheets)


def fleet(
    source: FleetSource, *, executor: Executor | None = None, progress: Progress | None = None
) -> FleetPlan:
    """Plan the services, demand, hardware and policy of a workbook, a YAML file or a mapping."""
    return plan_forecast(read_forecast(source), executor, progress)


def plan_forecast(forecast: Forecast, executor: Executor | None, progress: Progress | None) -> FleetPlan:
    runner, plan = Runner(executor, progress), FleetPlan()
    pairs = [(service, offer) for service in forecast.services for offer in forecast.offers]
    runner.expected = len(pairs) + len(forecast.services) * (1 + len(forecast.periods))
    found = runner.run(
        [(partial(options_of, *pair, forecast.policy["confidence"]), pair[0].scenario) for pair in pairs]
    )
    misses = [(*pair, why) for pair, why in zip(pairs, found, strict=True) if isinstance(why, str)]
    placements = [
        FleetPlacement(*pair, option)
        for pair, options in zip(pairs, found, strict=True)
        if not isinstance(options, str)
        for option in options
    ]
    for service in forecast.services:
        if not any(each.service is service for each in placements):
            reasons = (
                f"On {offer.device}: {why.rstrip('.')}." for own, offer, why in misses if own is service
            )
            plan.message = " ".join([f"No device on offer can serve {service.name}.", *reasons])
            return plan
    host_kw = {offer.device: drawn_kw(offer, placements) for offer in forecast.offers}

    def cost_of(mix: list[FleetPlacement]) -> float:
        devices = Ledger(forecast, [Chosen(each, (1, 1), "") for each in mix], host_kw).devices
        return float(sum(cell.value for rows in devices.values() for cell in rows["cost"]))

    mix = cheapest_mix(forecast, placements, cost_of)
    if isinstance(mix, str):
        plan.message = mix
        return plan
    mix.sort(key=lambda each: (forecast.services.index(each.service), each.band))
    ranges = runner.run(
        [(partial(capacity_range, each.option, each.service), each.option.scenario) for each in mix]
    )
    chosen = [Chosen(each, ends, _layout(each.option.record)) for each, ends in zip(mix, ranges, strict=True)]
    ledger = Ledger(forecast, chosen, host_kw)
    rows = [(each, _counts(ledger, index, q)) for index, each in enumerate(mix) for q in ledger.quarters]
    plan += runner.run([(partial(_at_its_peak, *row), row[0].option.scenario) for row in rows if row[1]])
    plan.warnings = (*forecast.warnings, *_warnings(forecast, plan))
    plan.summary = Summary(ledger)
    plan.summary.add_notes(plan.warnings)
    return plan


def _layout(record: Record) -> str:
    degrees = {name: record[Layout.key(name)] for name in Degrees.names()}
    words = [f"{name} {degree}" for name, degree in degrees.items() if name == "tp" or degree > 1]
    splits = {name: record[name] for name in FurtherSplits.names() if record.get(name)}
    return " ".join(words + [name if value is True else f"{name} {value}" for name, value in splits.items()])


def _counts(ledger: Ledger, index: int, quarter: int) -> Record:
    """Services share hosts, so each gets a part of them, spares included, by its devices at its peak."""
    service, offer, option, _ = ledger.chosen[index].placement
    own, device = (
        {key: row[quarter].value for key, row in rows.items() if key != "buys_first"}
        for rows in (ledger.placed[index], ledger.devices[offer.device])
    )
    if not (devices := own["replicas"] * option.footprint):  # demand is still below this layer
        return {}
    neighbours = [
        (replicas, each.placement)
        for replicas, each in zip(ledger.replicas, ledger.chosen, strict=True)
        if each.placement.offer is offer
    ]
    busiest = max(
        sum(replicas[hour][quarter].value * each.option.footprint for replicas, each in neighbours)
        for hour in range(ledger.forecast.hours)
    )
    lost = math.ceil(max(0, busiest - (device["hosts"] - 1) * offer.devices_per_host) / option.footprint)
    return {
        FleetFigures.service: service.name,
        FleetFigures.period: ledger.forecast.periods[quarter],
        FleetFigures.devices: devices,
        FleetFigures.hosts: device["hosts"] * devices / device["peaks"],
        FleetFigures.replicas: own["replicas"],
        FleetFigures.share: round(own["peak"] / own["whole"], 9),
        FleetFigures.peak_rate: own["peak"],
        FleetFigures.replica_capacity: option.capacity,
        FleetFigures.cost: own["cost"],
        FleetFigures.cost_per_million_tokens: own["cost"] / own["tokens"],
        FleetFigures.api_cost: None if service.cells["api_output_price"] is None else own["api"],
        FleetFigures.devices_per_host: offer.devices_per_host,
        **{
            FleetFigures.key(f"{name}_hosts"): device[key]
            for name, key in (
                ("all", "hosts"),
                ("owned", "buy"),
                ("reserved", "reserve"),
                ("rented", "rent"),
                ("spare", "spare"),
            )
        },
        FleetFigures.host_down_replicas: max(0, own["replicas"] - lost),
    }


def _at_its_peak(placement: FleetPlacement, counts: Record) -> Record:
    """With a host down, this service is the one that loses whatever the other hosts cannot hold."""
    service, offer, option, _ = placement
    most = load_device(offer.device).comm_grid.size // option.scenario.num_devices

    def simulated(replicas: int) -> Record:
        kept = min(replicas, most)  # a fleet may outgrow one grid
        rate = max(1e-6, counts[FleetFigures.peak_rate] * kept / replicas)
        scenario = with_replicas(option.scenario, service, offer, kept).replace(request_rate=rate)
        result, goal = ServingResult.of(scenario), Goal(service.limits)
        held = result.served.held_to(service.limits)
        use = held.limits.slo_ratio(held.figures)[0] if result.status == "ok" else None
        verdict = {
            LimitCheck.met: use is not None and use <= 1 and not result.served.is_queued,
            FleetFigures.limit_use: use or None,
        }
        return goal.record(scenario, result) | goal.limits_record() | verdict

    record, left = simulated(counts[FleetFigures.replicas]), counts[FleetFigures.host_down_replicas]
    down = (
        record
        if left == counts[FleetFigures.replicas]
        else simulated(left)
        if left
        else {LimitCheck.met: False}
    )
    figures = {FleetFigures.key(f"host_down_{metric}"): down.get(Latency.key(metric)) for metric in METRICS}
    return counts | figures | {FleetFigures.host_down_met: down[LimitCheck.met]} | record


def _warnings(forecast: Forecast, records: list[Record]) -> list[str]:
    warnings = []
    for service in forecast.services:
        own = [record for record in records if record[FleetFigures.service] == service.name]
        for key, what in (
            (LimitCheck.met, "at its peak"),
            (FleetFigures.host_down_met, "if a host fails at its peak"),
        ):
            if missed := dict.fromkeys(record[FleetFigures.period] for record in own if not record[key]):
                remedy = "raise the headroom" if key == LimitCheck.met else "a spare host would cover that"
                warnings.append(f"{service.name} misses its limits {what} in {', '.join(missed)}; {remedy}.")
        if doubt := own[-1][Evidence.not_validated]:
            warnings.append(
                f"{service.name} is not validated, since {doubt}. Its range is that of other deployments."
            )
        if own[-1]["message"]:
            warnings.append(f"{service.name}: {own[-1]['message']}")
    return warnings


def _readable(value: object) -> object:
    return (
        ("yes" if value else "no")
        if isinstance(value, bool)
        else float(f"{value:.3g}")
        if isinstance(value, float)
        else value
    )
