"""The formulas that turn the demand of a service on one device into replicas and tokens."""

from tensor_cast.files.formulas import AVERAGE, COUNT, IF, MAX, MIN, Term, across, ceiling, term
from tensor_cast.fleets.capacities_sheet import ReplicaCells
from tensor_cast.fleets.input_sheets import InputSheets
from tensor_cast.fleets.inputs import HOURS_PER_QUARTER
from tensor_cast.fleets.mix import WHOLE, FleetPlacement
from tensor_cast.fleets.workings import ByQuarter, Workings, hours_of


class DemandRows:
    """Making one adds its rows to the workings, where their labels say what each attribute is."""

    def __init__(
        self, workings: Workings, inputs: InputSheets, placement: FleetPlacement, replica: ReplicaCells
    ) -> None:
        self.placement, self.replica = placement, replica
        self.name = f"{placement.service.name} on {placement.offer.device}"
        self._workings, self._policy = workings, inputs.policy
        self._service = service = inputs.services[placement.service.name]
        self._curve = inputs.curves.get(placement.service.row.curve or "")
        self._top = MAX(across(self._curve), 1e-9) if self._curve else term(1)

        workings.heading(self.name)
        self.service_peak = workings.row(
            "Peak of the service (a second)",
            "price",
            lambda q: service["peak_rate"] * (1 + service["growth"]) ** q,
        )
        self.peak = workings.row(
            "Of that, on this device", "price", lambda q: self._own(self.service_peak[q])
        )
        self._per_rate = workings.cell(
            "Replicas for one a second, with headroom",
            "price",
            (1 + self._policy["headroom"]) / replica.capacity,
        )
        shares = workings.hour_column(self.name, "Share of the peak", self._share_of_peak, "share")
        self.hourly_replicas = workings.hour_block(
            f"{self.name}: replicas",
            lambda hour, q: ceiling(self._own(self.service_peak[q] * shares[hour]) * self._per_rate),
        )
        mean = workings.row("In the mean", "price", self._mean_rates().__getitem__)
        millions = workings.row(
            "Requests or sessions (millions)", "price", lambda q: mean[q] * (HOURS_PER_QUARTER * 3600 / 1e6)
        )

        self.replicas = workings.row(
            "Replicas at its peak", "whole", lambda q: MAX(hours_of(self.hourly_replicas, q))
        )
        self.held_devices = workings.row(
            "Devices that it holds, in the mean",
            "tenths",
            lambda q: AVERAGE(hours_of(self.hourly_replicas, q)) * replica.footprint,
        )
        self.busy_devices = workings.row(
            "Devices that its mean demand fills",
            "tenths",
            lambda q: mean[q] / replica.capacity * replica.footprint,
        )
        self.devices_at = {
            "low": self._devices_at("low", replica.most_capacity),
            "high": self._devices_at("high", replica.least_capacity),
        }

        tokens = replica.new_tokens + replica.cached_tokens + replica.output_tokens
        self.tokens = workings.row("Tokens in and out (millions)", "whole", lambda q: millions[q] * tokens)
        self.output_tokens = workings.row(
            "Output tokens (millions)", "whole", lambda q: millions[q] * replica.output_tokens
        )
        self.api_cost = workings.row(
            "Cost at the API's prices", "whole", lambda q: millions[q] * self._api_price()
        )

    def _own(self, rate: Term) -> Term:
        """Return the part of a service's rate that lies in this placement's layer."""
        if self.placement.band == WHOLE:
            return rate
        return MAX(0, MIN(rate, self.replica.to_rate) - self.replica.from_rate)  # MIN passes over a blank

    def _share_of_peak(self, hour: int) -> Term | float:
        """Replicas take time to start, so an hour also carries a part of the rise to the next."""
        if (curve := self._curve) is None:
            return 1
        rise = MAX(0, curve[(hour + 1) % len(curve)] - curve[hour]) * self._policy["startup_minutes"] / 60
        return (curve[hour] + rise) / self._top

    def _mean_rates(self) -> ByQuarter:
        if (curve := self._curve) is None:
            return self.peak
        if self.placement.band == WHOLE:
            return [peak * AVERAGE(across(curve)) / self._top for peak in self.peak]
        rates = self._workings.hour_block(
            f"{self.name}: demand",
            lambda hour, q: self._own(self.service_peak[q] * curve[hour] / self._top),
            "price",
        )
        return [AVERAGE(hours_of(rates, q)) for q in self._workings.quarters]

    def _devices_at(self, end: str, capacity: Term) -> ByQuarter:
        replica = self.replica
        return self._workings.row(
            f"Devices at its peak, if costs are at their {end} end",
            "whole",
            lambda q: (
                ceiling(self.peak[q] * self._per_rate * replica.capacity / capacity) * replica.footprint
            ),
        )

    def _api_price(self) -> Term:
        """Return what an API charges for a million requests or sessions."""
        prices, replica = self._service, self.replica
        cached_price = IF(
            COUNT(prices["api_cached_price"]), prices["api_cached_price"], prices["api_input_price"]
        )
        return (
            replica.new_tokens * prices["api_input_price"]
            + replica.cached_tokens * cached_price
            + replica.output_tokens * prices["api_output_price"]
        )
