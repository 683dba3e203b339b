"""`fleet`: the cheapest hosts for several services, and the proof of each in a simulation of its peak."""

from concurrent.futures import Executor
from functools import partial
from pathlib import Path

from tensor_cast.errors import InputError
from tensor_cast.files.formula_book import to_xlsx
from tensor_cast.files.formulas import FormulaSheet
from tensor_cast.files.records import Record
from tensor_cast.fleets.alternatives import compare
from tensor_cast.fleets.books import Books
from tensor_cast.fleets.cost_range import RangeEnd
from tensor_cast.fleets.fleet_reading import read_forecast
from tensor_cast.fleets.fleet_tables import FleetSource
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.mix_program import MOST_DEVICES, devices_of
from tensor_cast.fleets.options import check_services, options_of
from tensor_cast.fleets.peak_checks import api_records, at_its_peak, checks_sheet, counts_of, peak_warnings
from tensor_cast.fleets.placements import FleetPlacement
from tensor_cast.fleets.recommendation import recommendation
from tensor_cast.fleets.summary import SummarySheet
from tensor_cast.planner.device_order import order_warnings
from tensor_cast.planner.replica_search import capacity_range
from tensor_cast.planner.workers import Progress, Runner

EXAMPLE = Path(__file__).with_name("example.yaml")


class FleetPlan(list[Record]):
    """A record for each service and quarter.

    `message` is the recommendation. If nothing fits there are no records, and it says what binds.
    """

    message = ""
    warnings: tuple[str, ...] = ()
    summary: SummarySheet | None = None
    checks: FormulaSheet | None = None

    @property
    def totals(self) -> Record:
        """The figures of all quarters together. One that lacks a price is None."""
        cells = self.summary.totals if self.summary else {}
        return {key: None if isinstance(cell.value, str) else cell.value for key, cell in cells.items()}

    def to_xlsx(self) -> bytes:
        assert self.summary is not None and self.checks is not None, "there is no plan"
        books = self.summary.ledger.books
        return to_xlsx(
            [
                self.summary.sheet,
                *books.inputs.sheets,
                books.capacities.sheet,
                self.checks,
                books.workings.sheet,
                books.workings.hours_sheet,
                self.summary.validity,
            ]
        )


def template() -> bytes:
    return to_xlsx(InputSheets(read_forecast(EXAMPLE)).sheets)


def fleet(
    source: FleetSource, *, executor: Executor | None = None, progress: Progress | None = None
) -> FleetPlan:
    """Plan the services, demand, hardware and policy of a workbook, a YAML file or a mapping."""
    return plan_forecast(read_forecast(source), executor, progress)


def plan_forecast(forecast: Forecast, executor: Executor | None, progress: Progress | None) -> FleetPlan:
    check_services(forecast.services)
    runner = Runner(executor, progress)
    runner.expected = len(forecast.services) * (len(forecast.offers) + 1 + len(forecast.periods))
    runner.expected += 1 + len(forecast.offers)  # the searches for a mix
    plan = _plan(forecast, runner)
    runner.finish()
    return plan


def _plan(forecast: Forecast, runner: Runner) -> FleetPlan:
    plan = FleetPlan()
    placements = _placements(forecast, runner)
    if isinstance(placements, str):
        plan.message = placements
        return plan
    _refuse_too_large(forecast, placements)
    comparison = compare(forecast, placements, runner.count_task)
    if isinstance(comparison, str):
        plan.message = comparison
        return plan
    ledger = comparison.plan
    ends, charges = _range_ends(ledger, runner), ledger.charges()
    hosted = runner.run(
        [
            (
                partial(at_its_peak, each.placement, counts_of(ledger, each, costs[q].value, q)),
                each.placement.option.scenario,
            )
            for each, costs in zip(ledger.demands, charges, strict=True)
            for q in ledger.quarters
            if each.at_peak[q].value  # demand may still be below this layer
        ]
    )
    plan += [*hosted, *api_records(ledger)]
    plan.message = recommendation(comparison)
    plan.checks, advice = checks_sheet(hosted, plan.message)
    options = (
        [each.option.record for each in placements if each.service is own] for own in forecast.services
    )
    warnings = (*forecast.warnings, *peak_warnings(forecast, hosted), *order_warnings(options))
    plan.summary = SummarySheet(comparison, ends, charges, advice, warnings)
    plan.warnings = (*(alert.value for alert in plan.summary.alerts if alert.value), *warnings)
    return plan


def _range_ends(ledger: Ledger, runner: Runner) -> dict[str, RangeEnd]:
    """Return the ends of the cost's range. Its low end has the high end of each capacity."""
    ranges = runner.run(
        [
            (partial(capacity_range, each.option, each.service.limits), each.option.scenario)
            for each in ledger.mix
        ]
    )
    cells = list(map(ledger.books.capacities.add_range, ledger.mix, ranges))
    return {
        "low": RangeEnd(ledger, "low", [most for _, most in cells]),
        "high": RangeEnd(ledger, "high", [least for least, _ in cells]),
    }


def _refuse_too_large(forecast: Forecast, placements: list[FleetPlacement]) -> None:
    books = Books(forecast, placements)
    for index, service in enumerate(forecast.services):
        sizes = [devices_of(books, each).max() for each in placements if each.service is service]
        if min(sizes, default=0) > MOST_DEVICES:
            raise InputError(
                f"{service.name} would need over {MOST_DEVICES:,} devices; check its peak and its growth",
                f"services.{index}.peak_rate",
            )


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
        if not service.row.allow_api and not any(each.service is service for each in placements):
            return " ".join([f"No device on offer can serve {service.name}.", *reasons])
    return placements
