"""The formulas that turn the demand of a service into tokens, an API's bill and replicas."""

from tensor_cast.files.formulas import AVERAGE, COUNT, IF, MAX, Term, across
from tensor_cast.fleets.capacities_sheet import ReplicaCells, TokenCells
from tensor_cast.fleets.input_sheets import Cells
from tensor_cast.fleets.inputs import HOURS_PER_QUARTER
from tensor_cast.fleets.placements import FleetPlacement, in_layer, replicas_for
from tensor_cast.fleets.workings import ByQuarter, Workings, hours_of


def hourly_shares(
    workings: Workings, name: str, curve: list[Term] | None, startup_minutes: Term
) -> list[Term]:
    """Replicas take time to start, so an hour also carries a part of the rise to the next."""

    def share(hour: int) -> Term | float:
        if curve is None:
            return 1
        rise = MAX(0, curve[(hour + 1) % len(curve)] - curve[hour]) * startup_minutes / 60
        return (curve[hour] + rise) / _highest(curve)

    return workings.hour_column(name or "No curve", "Share of the peak", share, "share")


def _highest(curve: list[Term]) -> Term:
    return MAX(across(curve), 1e-9)


class TrafficRows:
    """A service's demand, or the `layer` of it that one placement takes, times `scale`.

    Making one adds its rows to the workings, where their labels say what each attribute is.
    """

    def __init__(
        self,
        workings: Workings,
        service: Cells,
        tokens: TokenCells,
        curve: list[Term] | None,
        scale: float,
        layer: ReplicaCells | None,
    ) -> None:
        self.name, self._layer, row = service["name"].value, layer, workings.row
        workings.heading(f"A layer of the demand for {self.name}" if layer else f"Demand for {self.name}")
        self.service_peak = row(
            "Peak of the service (a second)",
            "price",
            lambda q: service["peak_rate"] * (1 + service["growth"]) ** q * scale,
        )
        self.peak = self.service_peak
        if layer:
            self.peak = row("Of that, in this layer", "price", lambda q: self.own(self.service_peak[q]))
        self.mean = row("In the mean", "price", self._mean_rates(workings, curve).__getitem__)
        millions = row(
            "Requests or sessions (millions)",
            "price",
            lambda q: self.mean[q] * (HOURS_PER_QUARTER * 3600 / 1e6),
        )
        each = tokens.new + tokens.cached + tokens.output
        self.tokens = row("Tokens in and out (millions)", "whole", lambda q: millions[q] * each)
        self.output_tokens = row("Output tokens (millions)", "whole", lambda q: millions[q] * tokens.output)
        self.api_cost = row(
            "Cost at the API's prices", "whole", lambda q: millions[q] * _api_price(service, tokens)
        )

    def own(self, rate: Term) -> Term:
        """Return the part of the service's rate that these rows are about."""
        return in_layer(rate, self._layer.from_rate, self._layer.to_rate) if self._layer else rate

    def _mean_rates(self, workings: Workings, curve: list[Term] | None) -> ByQuarter:
        if curve is None:
            return self.peak
        highest = _highest(curve)
        if self._layer is None:
            return [peak * AVERAGE(across(curve)) / highest for peak in self.peak]
        rates = workings.hour_block(
            f"{self.name}: demand in a layer",
            lambda hour, q: self.own(self.service_peak[q] * curve[hour] / highest),
            "price",
        )
        return [AVERAGE(hours_of(rates, q)) for q in workings.quarters]


def _api_price(service: Cells, tokens: TokenCells) -> Term:
    """Return what an API charges for a million requests or sessions."""
    new_price, cached_price = service["api_input_price"], service["api_cached_price"]
    return (
        tokens.new * new_price
        + tokens.cached * IF(COUNT(cached_price), cached_price, new_price)
        + tokens.output * service["api_output_price"]
    )


class ReplicaRows:
    """The replicas of one placement. Making one adds its rows to the workings."""

    def __init__(
        self,
        workings: Workings,
        placement: FleetPlacement,
        replica: ReplicaCells,
        traffic: TrafficRows,
        shares: list[Term],
        headroom: Term,
    ) -> None:
        def replicas(hour: int, q: int) -> Term:
            rate = traffic.own(traffic.service_peak[q] * shares[hour])
            return replicas_for(rate, headroom, replica.capacity)

        self.placement, self.replica, self.traffic, row = placement, replica, traffic, workings.row
        self.name = f"{placement.service.name} on {placement.offer.device}"
        workings.heading(self.name)
        self.hourly = workings.hour_block(f"{self.name}: replicas", replicas)
        self.at_peak = row("Replicas at its peak", "whole", lambda q: MAX(hours_of(self.hourly, q)))
        self.held_devices = row(
            "Devices that it holds, in the mean",
            "tenths",
            lambda q: AVERAGE(hours_of(self.hourly, q)) * replica.footprint,
        )
        self.busy_devices = row(
            "Devices that its mean demand fills",
            "tenths",
            lambda q: traffic.mean[q] / replica.capacity * replica.footprint,
        )
