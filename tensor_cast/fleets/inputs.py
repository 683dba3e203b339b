"""A fleet's description, once it has been read and checked."""

from typing import NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_rows import FleetPolicy, HardwareRow, ServiceRow
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.subject import HOURS_PER_MONTH

HOURS_PER_QUARTER = 3 * HOURS_PER_MONTH
PLAN_SHEETS = (
    "Summary",
    "Services",
    "Curves",
    "Hardware",
    "Policy",
    "Capacities",
    "Checks",
    "Workings",
    "Hours",
    "Validity",
)


class Service(NamedTuple):
    row: ServiceRow
    further: Record
    """The scenario's fields that it gives beyond the columns of every service."""
    scenario: Scenario
    limits: Slo

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def cells(self) -> Record:
        return self.row.cells | self.further


class Offer(NamedTuple):
    """One kind of host that can be had."""

    row: HardwareRow
    devices_per_host: int
    host_kw: float
    """The rated power of a host, or 0 where that is not known."""
    devices_kw: float
    """The devices' part of that power."""

    @property
    def device(self) -> str:
        return self.row.device

    @property
    def is_rented_by_device(self) -> bool:
        return self.row.rent_by == "device" and bool(self.row.rent_per_hour)

    @property
    def cells(self) -> Record:
        return self.row.cells


class Forecast(NamedTuple):
    services: list[Service]
    curves: dict[str, list[float]]
    """The demand of each hour, in any unit. All curves have the same length."""
    offers: list[Offer]
    policy: FleetPolicy
    warnings: tuple[str, ...] = ()
    scale: float = 1
    """All demand is multiplied by this, to ask what another forecast would cost."""

    @property
    def hours(self) -> int:
        return max(map(len, self.curves.values()), default=1)

    @property
    def periods(self) -> list[str]:
        return self.policy.periods

    def to_mapping(self) -> Record:
        """Return it with the keys of a fleet's YAML file."""
        return {
            "services": [service.cells for service in self.services],
            "hardware": [offer.cells for offer in self.offers],
            "curves": self.curves,
            "policy": self.policy.cells,
        }
