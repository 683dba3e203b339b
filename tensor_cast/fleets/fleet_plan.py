"""`fleet`: the cheapest hosts for several services, and the proof of each in a simulation of its peak."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from tensor_cast.files.records import Record
from tensor_cast.fleets.capacities_sheet import Chosen
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.fleets.fleet_tables import FleetSource
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.mix import FleetPlacement, cheapest_mix, drawn_kw
from tensor_cast.fleets.options import check_services, options_of
from tensor_cast.fleets.peak_checks import at_its_peak, checks_sheet, counts_of, peak_warnings
from tensor_cast.fleets.summary import SummarySheet
from tensor_cast.planner.device_order import order_warnings
from tensor_cast.planner.replica_search import capacity_range
from tensor_cast.planner.workers import Progress, Runner
from tensor_cast.results.setup_figures import Layout
from tensor_cast.spec.parallel import Degrees, FurtherSplits

EXAMPLE = Path(__file__).with_name("example.yaml")


class FleetPlan(list[Record]):
    """A record for each service and quarter. If nothing fits it is empty, and `message` says what binds."""

    message = ""
    warnings: tuple[str, ...] = ()
    summary: SummarySheet | None = None

    @property
    def totals(self) -> Record:
        """The figures of all quarters together. One that lacks a price is None."""
        cells = self.summary.totals if self.summary else {}
        return {key: None if isinstance(cell.value, str) else cell.value for key, cell in cells.items()}

    def to_xlsx(self) -> bytes:
        from tensor_cast.files.formula_book import to_xlsx

        assert self.summary is not None, "there is no plan"
        ledger = self.summary.ledger
        return to_xlsx(
            [
                self.summary.sheet,
                *ledger.inputs.sheets,
                ledger.capacities.sheet,
                checks_sheet(self),
                ledger.workings.sheet,
                ledger.workings.hours_sheet,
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
    check_services(forecast.services)
    runner, plan = Runner(executor, progress), FleetPlan()
    runner.expected = len(forecast.services) * (len(forecast.offers) + 1 + len(forecast.periods))
    placements = _placements(forecast, runner)
    if isinstance(placements, str):
        plan.message = placements
        return plan
    ledger = _cheapest_ledger(forecast, placements, runner)
    if isinstance(ledger, str):
        plan.message = ledger
        return plan
    plan += runner.run(
        [
            (partial(at_its_peak, each.placement, counts_of(ledger, each, q)), each.placement.option.scenario)
            for each in ledger.demands
            for q in ledger.quarters
            if each.replicas[q].value  # demand may still be below this layer
        ]
    )
    options = (
        [each.option.record for each in placements if each.service is own] for own in forecast.services
    )
    plan.warnings = (*forecast.warnings, *peak_warnings(forecast, plan), *order_warnings(options))
    plan.summary = SummarySheet(ledger, plan.warnings)
    return plan


def _cheapest_ledger(forecast: Forecast, placements: list[FleetPlacement], runner: Runner) -> Ledger | str:
    """Return the ledger of the cheapest mix, or the reason why there is none."""
    host_kw = {offer.device: drawn_kw(offer, placements) for offer in forecast.offers}

    def cost_of(mix: list[FleetPlacement]) -> float:
        return Ledger(forecast, [Chosen(each, (1, 1), "") for each in mix], host_kw).total_cost

    mix = cheapest_mix(forecast, placements, cost_of)
    if isinstance(mix, str):
        return mix
    mix.sort(key=lambda each: (forecast.services.index(each.service), each.band))
    ranges = runner.run(
        [(partial(capacity_range, each.option, each.service.limits), each.option.scenario) for each in mix]
    )
    chosen = [Chosen(each, ends, _layout(each.option.record)) for each, ends in zip(mix, ranges, strict=True)]
    return Ledger(forecast, chosen, host_kw)


def _placements(forecast: Forecast, runner: Runner) -> list[FleetPlacement] | str:
    """Return the replicas that each service could have on each offer, or why some service has none."""
    tasks = [
        (partial(options_of, service, offer, forecast.policy.confidence), service.scenario)
        for service in forecast.services
        for offer in forecast.offers
    ]
    found = iter(runner.run(tasks))
    placements: list[FleetPlacement] = []
    for service in forecast.services:
        reasons = []
        for offer in forecast.offers:
            options = next(found)
            if isinstance(options, str):
                reasons.append(f"On {offer.device}: {options.rstrip('.')}.")
            else:
                placements += [FleetPlacement(service, offer, option) for option in options]
        if not any(each.service is service for each in placements):
            return " ".join([f"No device on offer can serve {service.name}.", *reasons])
    return placements


def _layout(record: Record) -> str:
    """Return a replica's layout in a few words, such as "tp 4 pp 2"."""
    degrees = {name: record[Layout.key(name)] for name in Degrees.names()}
    words = [f"{name} {degree}" for name, degree in degrees.items() if name == "tp" or degree > 1]
    splits = {name: record[name] for name in FurtherSplits.names() if record.get(name)}
    return " ".join(words + [name if value is True else f"{name} {value}" for name, value in splits.items()])
