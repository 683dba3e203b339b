"""Chooses the replica that each service runs on, by a mixed-integer program over every hour of every quarter.

The program lets hosts be rented in fractions off the peak, so its cost is a lower bound. Its best answers
are priced in whole hosts by the ledger, one after another, until the bound shows that none is cheaper.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from tensor_cast.errors import InputError
from tensor_cast.fleets.fleet_rows import KEPT_WAYS, WAYS, Way
from tensor_cast.fleets.inputs import HOURS_PER_QUARTER, HOURS_PER_YEAR, Forecast, Offer, Service
from tensor_cast.planner.replica_search import RatedReplica
from tensor_cast.results.cost_figures import Power
from tensor_cast.workload.requests import Floats

PARTS, LEAST_GAIN_OF_A_SPLIT = 20, 0.01
WHOLE = 0, PARTS
EFFORT = 400
"""The answers that are priced, times the choices among which each is found."""
MOST_NODES, MOST_DEVICES = 100, 10**6
DRAWN_SHARE_OF_THE_REST, USUAL_SHARE_OF_DEVICES = 0.5, 0.7
"""A loaded host draws these shares of its rating beyond the devices and, unless simulated, of theirs."""


class FleetPlacement(NamedTuple):
    """One kind of replica of a service on one kind of host."""

    service: Service
    offer: Offer
    option: RatedReplica
    band: tuple[int, int] = WHOLE
    """The layer of the service's demand that it takes, in parts of the highest peak of all quarters."""

    def rates(self, forecast: Forecast) -> tuple[float, float]:
        """Return the rates between which its layer lies.

        The top one also takes what is beyond the forecast.
        """
        row, (low, high) = self.service.row, self.band
        part = row.peak_rate * max(1, 1 + row.growth) ** (forecast.policy.quarters - 1) / PARTS
        return low * part, high * part if high < PARTS else math.inf


CostOf: TypeAlias = Callable[[list[FleetPlacement]], float]


class _Answer(NamedTuple):
    cost: float
    taken: list[int]
    hosts: dict[str, int]
    """The most hosts of each device in any quarter."""


def drawn_kw(offer: Offer, placements: Sequence[FleetPlacement]) -> float:
    """Return the power that a loaded host draws, as the mean over the replicas that could run on it."""
    records = [each.option.record for each in placements if each.offer is offer]
    shares = [record[Power.mean_kw] / record[Power.ceiling_kw] for record in records if record[Power.mean_kw]]
    share = float(np.mean(shares or [USUAL_SHARE_OF_DEVICES]))
    return share * offer.devices_kw + DRAWN_SHARE_OF_THE_REST * (offer.host_kw - offer.devices_kw)


def cheapest_mix(
    forecast: Forecast, placements: list[FleetPlacement], cost_of: CostOf
) -> list[FleetPlacement] | str:
    """Return the placements that cost least together, or the limit that binds.

    A service may be split into a base and a peak on different devices.
    """
    limits = "stock", "power"
    whole_cost, whole = _Program(forecast, placements, placements, limits).cheapest(cost_of)
    free = _Program(forecast, placements, placements, ()).solve()
    assert free is not None
    stocks = (stock for offer in forecast.offers for stock in offer.row.stocks.values())
    is_limited = forecast.policy.power_cap_kw or any(stock is not None for stock in stocks)
    by_worth = sorted(placements, key=lambda each: each.option.capacity / each.option.footprint)
    thriftiest = list({(each.service.name, each.offer.device): each for each in by_worth}.values())
    if whole and not (is_limited and free.cost < whole_cost * (1 - LEAST_GAIN_OF_A_SPLIT)):
        thriftiest = [
            each for service in forecast.services for each in _base_and_peak(forecast, service, thriftiest)
        ]
        if not thriftiest:
            return whole
    if whole and len(thriftiest) > 12:
        cuts = range(2, PARTS, 5)
    elif whole and len(thriftiest) > 4:
        cuts = range(1, PARTS, 2)
    else:
        cuts = range(1, PARTS)
    bands = [band for cut in cuts for band in ((0, cut), (cut, PARTS))]
    for more in ([], list(combinations(cuts, 2))):  # three layers are tried only where two will not do
        choices = placements + [each._replace(band=band) for each in thriftiest for band in bands + more]
        split_cost, split = _Program(forecast, placements, choices, limits).cheapest(
            cost_of, 0 if whole else EFFORT
        )
        if whole or split or len(forecast.offers) < 3:
            break
    if whole or split:
        return split if split_cost < whole_cost * (1 - LEAST_GAIN_OF_A_SPLIT) else whole
    if least := _Program(forecast, placements, choices, ("stock",), is_for_power=True).solve():
        cap_kw = forecast.policy.power_cap_kw
        return (
            f"The power cap binds: the fleet needs {least.cost:,.1f} kW at least, and the cap is {cap_kw:,g}."
        )
    wanted = " and ".join(f"{hosts:,} of {device}" for device, hosts in free.hosts.items())
    return f"The stock binds: too few hosts are on offer. Without a limit, the peak would take {wanted}."


def _base_and_peak(
    forecast: Forecast, service: Service, placements: list[FleetPlacement]
) -> list[FleetPlacement]:
    """Return the cheapest placement to keep and the cheapest to rent, if they differ and there is a peak."""
    own = [each for each in placements if each.service is service]

    def price(each: FleetPlacement, ways: Sequence[Way]) -> float:
        hourly = _hourly(forecast, each.offer, drawn_kw(each.offer, placements))
        hosts = each.option.footprint / each.offer.devices_per_host / each.option.capacity
        return hosts * min(hourly[way] or math.inf for way in ways)

    base, peak = min(own, key=partial(price, ways=WAYS)), min(own, key=partial(price, ways=["rent"]))
    has_peak = service.row.curve or service.row.growth < 0
    return [base, peak] if has_peak and base is not peak and peak.offer.row.rent_per_hour else []


def _hourly(forecast: Forecast, offer: Offer, host_kw: float) -> dict[Way, float]:
    """Return what a host costs for an hour in each way, or 0 where that is not on offer."""
    policy, row = forecast.policy, offer.row
    hourly = {way: offer.devices_per_host * (price or 0) for way, price in row.prices.items()}
    if row.buy_price and row.life_years:
        yearly = row.buy_price / row.life_years + (row.upkeep_per_year or 0)
        hourly["buy"] = yearly / HOURS_PER_YEAR + host_kw * policy.pue * (policy.electricity_price or 0)
    return hourly


def _devices(forecast: Forecast, placement: FleetPlacement) -> Floats:
    """Return the devices that a placement takes, by quarter and hour."""
    row, policy = placement.service.row, forecast.policy
    curve = np.array(forecast.curves[row.curve] if row.curve else [1] * forecast.hours, float)
    curve = (curve + policy.startup_minutes / 60 * (np.roll(curve, -1) - curve).clip(0)) / curve.max()
    peaks = row.peak_rate * (1 + row.growth) ** np.arange(policy.quarters, dtype=float)
    start, end = placement.rates(forecast)
    rates = np.outer(peaks, curve).clip(start, end) - start
    replicas = rates * (1 + policy.headroom) / placement.option.capacity
    devices: Floats = np.ceil(replicas.round(6)) * placement.option.footprint
    return devices


class _Program:
    """Its first variables say which of the `choices` are taken. Costs are of all quarters."""

    def __init__(
        self,
        forecast: Forecast,
        simulated: list[FleetPlacement],
        choices: list[FleetPlacement],
        limits: tuple[str, ...],
        is_for_power: bool = False,
    ) -> None:
        self.forecast, self.limits = forecast, limits
        needs = [_devices(forecast, each) for each in choices]
        kept = [index for index, need in enumerate(needs) if need.max() <= MOST_DEVICES]
        self.choices, self.needs = [choices[index] for index in kept], [needs[index] for index in kept]
        self.costs, self.most, self.is_whole = [0.0] * len(kept), [1.0] * len(kept), [True] * len(kept)
        self.rows: list[tuple[dict[int, float], float]] = []
        """Each constraint is a weighted sum of variables, and the most that it may be."""
        self.peaks: dict[str, list[list[int]]] = {}
        """The variables of the working and the spare hosts, by device and quarter."""
        for service in forecast.services:
            bands = {index: each.band for index, each in enumerate(self.choices) if each.service is service}
            if WHOLE not in bands.values():
                raise InputError(
                    f"{service.name} would need over {MOST_DEVICES:,} devices; check its peak and its growth"
                )
            for edge in sorted({low for low, _ in bands.values()}):  # one layer starts where another ends
                flow = {
                    i: float((low == edge) - (high == edge))
                    for i, (low, high) in bands.items()
                    if edge in (low, high)
                }
                starts = 1 if edge == 0 else 0
                self.rows += [(flow, starts), ({i: -n for i, n in flow.items()}, -starts)]
        for offer in forecast.offers:
            self._add_offer(offer, drawn_kw(offer, simulated))
        if is_for_power:
            self.costs = [0.0] * len(self.costs)
        cap_kw = forecast.policy.power_cap_kw if "power" in limits else None
        power = self._variable(float(is_for_power), cap_kw, is_whole=False)
        for quarter in range(forecast.policy.quarters):
            offers = (offer for offer in forecast.offers if offer.device in self.peaks)
            kw = {
                each: offer.host_kw * forecast.policy.pue
                for offer in offers
                for each in self.peaks[offer.device][quarter]
            }
            self.rows.append((kw | {power: -1}, 0))

    def cheapest(self, cost_of: CostOf, effort: int = EFFORT) -> tuple[float, list[FleetPlacement]]:
        best: tuple[float, list[FleetPlacement]] = math.inf, []
        for _ in range(max(1, effort // len(self.choices) // (1 + len(self.rows) // 1000))):
            if (answer := self.solve()) is None or answer.cost >= best[0]:
                break
            mix = [self.choices[index] for index in answer.taken]
            best = min(best, (cost_of(mix), mix), key=lambda priced: priced[0])
            self.rows.append((dict.fromkeys(answer.taken, 1), len(answer.taken) - 1))
        return best

    def solve(self) -> _Answer | None:
        entries = [(row, *entry) for row, (terms, _) in enumerate(self.rows) for entry in terms.items()]
        rows, columns, values = zip(*entries, strict=True)
        matrix = coo_array((values, (rows, columns)), shape=(len(self.rows), len(self.costs)))
        found = milp(
            self.costs,
            integrality=self.is_whole,
            bounds=Bounds(0, self.most),
            constraints=LinearConstraint(matrix, ub=[most for _, most in self.rows]),
            options={
                "node_limit": MOST_NODES,
                "mip_rel_gap": 1e-4 if len(self.forecast.services) < 8 else 5e-3,
            },
        )
        if found.x is None:
            return None
        taken = [index for index in range(len(self.choices)) if found.x[index] > 0.5]
        devices = {self.choices[index].offer.device for index in taken}
        hosts = {
            name: round(max(found.x[each].sum() for each in self.peaks[name]))
            for name in self.peaks
            if name in devices
        }
        return _Answer(float(found.fun), taken, hosts)

    def _add_offer(self, offer: Offer, host_kw: float) -> None:
        own = [index for index, each in enumerate(self.choices) if each.offer is offer]
        if not own:
            return
        policy, size = self.forecast.policy, offer.devices_per_host
        hourly = _hourly(self.forecast, offer, host_kw)
        costs = {way: price * HOURS_PER_QUARTER for way, price in hourly.items()}
        stock = offer.row.stocks if "stock" in self.limits else dict.fromkeys(WAYS)
        stock |= {way: 0 for way in WAYS if not hourly[way]}
        slight = 1e-5 * min(filter(None, costs.values()))  # between equal costs, the fewer devices and hosts
        by_service = [
            [i for i in own if self.choices[i].service is service] for service in self.forecast.services
        ]
        self.rows += [(dict.fromkeys(indices, 1), 1) for indices in by_service if indices]
        for index in own:
            self.costs[index] = slight * (1 + self.needs[index].mean() / size)
        earlier: list[int] = []
        for quarter in range(policy.quarters):
            working, spare = self._variable(slight), self._variable(slight)
            kept = [self._variable(costs[way], stock[way], is_whole=False) for way in KEPT_WAYS]
            self.rows += [({before: 1, now: -1}, 0) for before, now in zip(earlier, kept, strict=False)]
            self.rows.append(({working: policy.spare_share, spare: -1}, 1e-7))
            self.rows += [
                (
                    {i: float(policy.spare_hosts) if self.needs[i][quarter].any() else 0.0 for i in each}
                    | {spare: -1.0},
                    0,
                )
                for each in by_service
                if each
            ]
            beyond = {spare: 1.0} | dict.fromkeys(kept, -1.0)
            if stock["rent"] is not None:
                self.rows.append((beyond | {working: 1}, stock["rent"]))
            needs = np.array([self.needs[index][quarter] for index in own]).T / size
            for hosts, count in zip(*np.unique(needs, axis=0, return_counts=True), strict=True):
                needed = dict(zip(own, hosts.tolist(), strict=True))
                self.rows.append((needed | {working: -1}, 0))
                if stock["rent"] != 0:
                    rented = self._variable(costs["rent"] * count / len(needs), is_whole=False)
                    peak = {working: 1.0} if len(needs) == count else needed
                    self.rows.append((peak | beyond | {rented: -1}, 0))
            self.peaks.setdefault(offer.device, []).append([working, spare])
            earlier = kept

    def _variable(self, cost: float, most: float | None = None, is_whole: bool = True) -> int:
        self.costs.append(cost)
        self.most.append(np.inf if most is None else most)
        self.is_whole.append(is_whole)
        return len(self.costs) - 1
