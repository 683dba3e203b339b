"""The mixed-integer program that chooses each service's replica, over every hour of every quarter.

It lets hosts be rented in fractions off the peak, so its cost is a lower bound of the net present value.
"""

import ctypes
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from tensor_cast.files.formulas import Term, term
from tensor_cast.fleets.books import Books
from tensor_cast.fleets.fleet_rows import KEPT_WAYS, WAYS
from tensor_cast.fleets.inputs import Offer
from tensor_cast.fleets.placements import FleetPlacement, Mix, in_layer, replicas_for
from tensor_cast.workload.requests import Floats

MOST_NODES, MOST_DEVICES = 100, 10**6


class Solution(NamedTuple):
    cost: float
    mix: Mix
    hosts: dict[str, int]
    """The most hosts of each device in any quarter."""


def devices_of(books: Books, placement: FleetPlacement) -> Floats:
    """Return the devices that a placement takes, by quarter and hour."""
    service, forecast = placement.service, books.forecast
    peaks = [cell.value for cell in books.traffic(service.name, forecast.scale).service_peak]
    shares = [cell.value for cell in books.shares[service.row.curve or ""]]
    rates = in_layer(Term(np.outer(peaks, shares), ""), *map(term, placement.rates(forecast)))
    replicas = replicas_for(rates, books.inputs.policy["headroom"], term(placement.option.capacity))
    devices: Floats = replicas.value * placement.option.footprint
    return devices


@contextmanager
def _without_stdout() -> Iterator[None]:
    """HiGHS prints some of its steps whatever its options say, which would spoil JSON on stdout."""
    flush = ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush
    flush(None)
    nowhere, stdout = os.open(os.devnull, os.O_WRONLY), os.dup(1)
    os.dup2(nowhere, 1)
    try:
        yield
    finally:
        flush(None)
        os.dup2(stdout, 1)
        os.close(stdout)
        os.close(nowhere)


class MixProgram:
    """Its first variables say which of the `choices` are taken. A service in `on_api` may take none."""

    def __init__(
        self,
        books: Books,
        choices: Sequence[FleetPlacement],
        on_api: Sequence[str],
        limits: tuple[str, ...],
        is_for_power: bool = False,
    ) -> None:
        self.books, self.forecast, self.limits = books, books.forecast, limits
        self.discount = [cell.value for cell in books.policy_costs.discount]
        needs = [devices_of(books, each) for each in choices]
        kept = [index for index, need in enumerate(needs) if need.max() <= MOST_DEVICES]
        self.choices, self.needs = [choices[index] for index in kept], [needs[index] for index in kept]
        self.costs, self.most, self.is_whole = [0.0] * len(kept), [1.0] * len(kept), [True] * len(kept)
        self.rows: list[tuple[Mapping[int, float], float]] = []
        """Each constraint is a weighted sum of variables, and the most that it may be."""
        self.peaks: dict[str, list[list[int]]] = {}
        """The variables of the working and the spare hosts, by device and quarter."""
        self._add_services(on_api)
        for offer in self.forecast.offers:
            self._add_offer(offer)
        if is_for_power:
            self.costs = [0.0] * len(self.costs)
        self._add_power(float(is_for_power))

    def solve(self, gap: float, to_beat: float = np.inf) -> Solution | None:
        """Return the cheapest solution under `to_beat` that is not ruled out, to within the share `gap`."""
        entries = [(row, *entry) for row, (terms, _) in enumerate(self.rows) for entry in terms.items()]
        rows, columns, values = zip(*entries, strict=True)
        matrix = coo_array((values, (rows, columns)), shape=(len(self.rows), len(self.costs)))
        with _without_stdout(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Unrecognized options")  # SciPy hands the bound on to HiGHS
            found = milp(
                self.costs,
                integrality=self.is_whole,
                bounds=Bounds(0, self.most),
                constraints=LinearConstraint(matrix, ub=[most for _, most in self.rows]),
                options={"node_limit": MOST_NODES, "mip_rel_gap": gap, "objective_bound": to_beat},
            )
        if found.x is None or found.fun >= to_beat:
            return None
        mix = [each for index, each in enumerate(self.choices) if found.x[index] > 0.5]
        hosts = {
            name: round(np.ceil(max(found.x[each].sum() for each in self.peaks[name]).round(3)))
            for name in self.peaks
            if any(each.offer.device == name for each in mix)
        }
        return Solution(float(found.fun), mix, hosts)

    def rule_out(self, mix: Mix) -> None:
        keys, hosted = {each.key for each in mix}, {each.service.name for each in mix}
        taken = [index for index, each in enumerate(self.choices) if each.key in keys]
        taken += [index for name, index in self.apis.items() if name not in hosted]
        self.rows.append((dict.fromkeys(taken, 1), len(taken) - 1))

    def _add_services(self, on_api: Sequence[str]) -> None:
        """A service's layers follow one another, unless it is on its API. Any that is not needs the staff."""
        shared = self.books.policy_costs
        staff = self._variable(shared.staff.value * sum(self.discount), 1)
        self.apis: dict[str, int] = {}
        for service in self.forecast.services:
            api: dict[int, float] = {}
            if service.name in on_api:
                fees = self.books.traffic(service.name, self.forecast.scale).api_cost
                self.apis[service.name] = self._variable(shared.present_value(fees).value, 1)
                api = {self.apis[service.name]: 1}
            self.rows.append((dict.fromkeys([staff, *api], -1), -1))
            bands = {index: each.band for index, each in enumerate(self.choices) if each.service is service}
            self._require(api | {i: 1 for i, (low, _) in bands.items() if low == 0}, 1)
            for edge in sorted({low for low, _ in bands.values()} - {0}):
                flow = {
                    i: (low == edge) - (high == edge)
                    for i, (low, high) in bands.items()
                    if edge in (low, high)
                }
                self._require(flow, 0)

    def _add_offer(self, offer: Offer) -> None:
        own = [index for index, each in enumerate(self.choices) if each.offer.device == offer.device]
        if not own:
            return
        costs, size, is_by_host = (
            self.books.host_costs[offer.device],
            offer.devices_per_host,
            not offer.is_rented_by_device,
        )
        price = {way: costs.level_cost[way].value if costs.is_offered[way].value else 0 for way in WAYS}
        stock = offer.row.stocks if "stock" in self.limits else dict.fromkeys(WAYS)
        stock |= {way: 0 for way in WAYS if not price[way]}
        slight = 1e-5 * min(filter(None, price.values()))  # between equal costs, the fewer devices and hosts
        by_service = [
            indices
            for service in self.forecast.services
            if (indices := [i for i in own if self.choices[i].service is service])
        ]
        self.rows += [(dict.fromkeys(indices, 1), 1) for indices in by_service]
        in_use = self._variable(0, 1)
        for indices in by_service:
            self.rows.append(({i: 1 for i in indices if self.needs[i].any(axis=1).all()} | {in_use: -1}, 0))
        for index in own:
            self.costs[index] = slight * (1 + self.needs[index].mean() / size)
        added: dict[str, list[int]] = {way: [] for way in KEPT_WAYS}
        for quarter, discount in enumerate(self.discount):
            kept = []
            for way in KEPT_WAYS:
                added[way].append(self._variable(0, is_whole=False))
                running = added[way][-costs.term.value :] if way == "reserve" else added[way]
                kept.append(self._variable(price[way] * discount, stock[way], is_whole=not is_by_host))
                self._require(dict.fromkeys(running, 1) | {kept[-1]: -1}, 0)
            working = self._variable(slight, is_whole=is_by_host)
            spare = self._add_spares(offer, by_service, quarter, kept, slight)
            if is_by_host:
                self.rows.append(({in_use: self.forecast.policy.spare_hosts, spare: -1}, 0))
            self.rows.append(({working: self.forecast.policy.spare_share, spare: -1}, 1e-7))
            beyond = {spare: 1.0} | dict.fromkeys(kept, -1.0)
            if stock["rent"] is not None:
                self.rows.append((beyond | {working: 1}, stock["rent"]))
            needs = np.array([self.needs[index][quarter] for index in own]).T / size
            for hosts, count in zip(*np.unique(needs, axis=0, return_counts=True), strict=True):
                needed = dict(zip(own, hosts.tolist(), strict=True))
                self.rows.append((needed | {working: -1}, 0))
                if stock["rent"] != 0:
                    rented = self._variable(price["rent"] * discount * count / len(needs), is_whole=False)
                    peak = {working: 1.0} if len(needs) == count else needed
                    self.rows.append((peak | beyond | {rented: -1}, 0))
            self.peaks.setdefault(offer.device, []).append([working, spare])

    def _add_spares(
        self, offer: Offer, by_service: list[list[int]], quarter: int, kept: list[int], cost: float
    ) -> int:
        """Return the variable of the spare hosts. Among single devices, a spare is as large as a replica."""
        count, size = self.forecast.policy.spare_hosts, offer.devices_per_host
        spare = self._variable(cost, is_whole=not offer.is_rented_by_device)
        for indices in by_service:
            used = [i for i in indices if self.needs[i][quarter].any()]
            sizes = {
                i: min(1, self.choices[i].option.footprint / size) if offer.is_rented_by_device else 1
                for i in used
            }
            self.rows.append(({i: count * hosts for i, hosts in sizes.items()} | {spare: -1}, 0))
        if offer.is_rented_by_device and count:
            keeps = self._variable(0, 1)
            most = (
                count
                + 2 * sum(max(self.needs[i].max() for i in indices) for indices in by_service) / size
                + 2
            )
            self.rows += [(dict.fromkeys(kept, 1.0) | {keeps: -most}, 0), ({keeps: count, spare: -1}, 0)]
        return spare

    def _add_power(self, cost: float) -> None:
        policy = self.forecast.policy
        power = self._variable(cost, policy.power_cap_kw if "power" in self.limits else None, is_whole=False)
        offers = [offer for offer in self.forecast.offers if offer.device in self.peaks]
        for quarter in range(policy.quarters):
            kw = {
                each: offer.host_kw * policy.pue
                for offer in offers
                for each in self.peaks[offer.device][quarter]
            }
            self.rows.append((kw | {power: -1}, 0))

    def _require(self, weights: Mapping[int, float], total: float) -> None:
        self.rows += [(weights, total), ({index: -weight for index, weight in weights.items()}, -total)]

    def _variable(self, cost: float, most: float | None = None, is_whole: bool = True) -> int:
        self.costs.append(cost)
        self.most.append(np.inf if most is None else most)
        self.is_whole.append(is_whole)
        return len(self.costs) - 1
