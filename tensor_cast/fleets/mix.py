"""Finds the cheapest mix. The ledger prices the program's best answers until its bound shows none cheaper."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

from tensor_cast.fleets.books import Books
from tensor_cast.fleets.fleet_rows import WAYS, Way
from tensor_cast.fleets.inputs import Forecast, Service
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.mix_program import MOST_DEVICES, MixProgram
from tensor_cast.fleets.placements import PARTS, FleetPlacement, Mix

LEAST_GAIN_OF_A_SPLIT = 0.01
EFFORT = 400
"""The answers that are priced, times the choices among which each is found."""
FINE_GAP, COARSE_GAP = 1e-4, 5e-3
"""An answer is this near to the program's best. The coarse one is for many services, or for no effort."""


class Latitude(NamedTuple):
    """What a plan may choose from."""

    forecast: Forecast
    placements: list[FleetPlacement]
    on_api: list[str]
    """The services that may be put on their API."""


class PricedMix(NamedTuple):
    npv: float
    mix: Mix


_NONE = PricedMix(math.inf, [])


class MixSearch:
    """`simulated` are all the fleet's placements, from which the power of a host and the tokens are taken."""

    def __init__(self, latitude: Latitude, simulated: Sequence[FleetPlacement], effort: int = EFFORT) -> None:
        self.forecast, self.placements, self.on_api = latitude
        self.effort, self.books = effort, Books(self.forecast, simulated)

    def run(self) -> PricedMix | str:
        """Return the placements that cost least together, or the limit that binds.

        A service may be split into a base and a peak on different devices.
        """
        forecast, placements = self.forecast, self.placements
        whole = self._cheapest(placements, self.effort)
        is_found = whole is not _NONE
        if is_found and (not self.effort or len({each.offer.device for each in placements}) < 2):
            return whole
        free = MixProgram(self.books, placements, self.on_api, ()).solve(COARSE_GAP)
        if free is None:
            return f"A service would need over {MOST_DEVICES:,} devices."
        to_beat = whole.npv * (1 - LEAST_GAIN_OF_A_SPLIT)
        stocks = (stock for offer in forecast.offers for stock in offer.row.stocks.values())
        is_limited = forecast.policy.power_cap_kw or any(stock is not None for stock in stocks)
        by_worth = sorted(placements, key=lambda each: each.option.capacity / each.option.footprint)
        thriftiest = list({(each.service.name, each.offer.device): each for each in by_worth}.values())
        if is_found and not (is_limited and free.cost < to_beat):
            thriftiest = [
                each for service in forecast.services for each in self._base_and_peak(service, thriftiest)
            ]
            if not thriftiest:
                return whole
        if is_found and len(thriftiest) > 12:
            cuts = range(2, PARTS, 5)
        elif is_found and len(thriftiest) > 4:
            cuts = range(1, PARTS, 2)
        else:
            cuts = range(1, PARTS)
        bands = [band for cut in cuts for band in ((0, cut), (cut, PARTS))]
        for more in ([], list(combinations(cuts, 2))):  # three layers are tried only where two will not do
            choices = placements + [each._replace(band=band) for each in thriftiest for band in bands + more]
            split = self._cheapest(choices, 0 if is_found else self.effort, to_beat)
            if is_found or split is not _NONE or len(forecast.offers) < 3:
                break
        if split.npv < to_beat:
            return split
        if is_found:
            return whole
        for_power = MixProgram(self.books, choices, self.on_api, ("stock",), is_for_power=True)
        if least := for_power.solve(FINE_GAP):
            return (
                f"The power cap binds: the fleet needs {least.cost:,.1f} kW at least, and the cap is "
                f"{forecast.policy.power_cap_kw:,g}."
            )
        wanted = " and ".join(f"{hosts:,} of {device}" for device, hosts in free.hosts.items())
        return f"The stock binds: too few hosts are on offer. Without a limit, the peak would take {wanted}."

    def _cheapest(self, choices: list[FleetPlacement], effort: int, to_beat: float = math.inf) -> PricedMix:
        """A program of one device is solved many times as fast, so its answers are found there first."""
        priced: list[PricedMix] = []
        devices = dict.fromkeys(each.offer.device for each in choices)
        for device in devices if effort and len(devices) > 1 else ():
            own = [each for each in choices if each.offer.device == device]
            priced += self._priced(own, effort, priced, to_beat)
        priced += self._priced(choices, effort, priced, to_beat)
        return min(priced, key=lambda each: each.npv, default=_NONE)

    def _priced(
        self, choices: list[FleetPlacement], effort: int, known: list[PricedMix], to_beat: float
    ) -> list[PricedMix]:
        """Return further answers of the program, until its bound shows that none is cheaper."""
        program, found = MixProgram(self.books, choices, self.on_api, ("stock", "power")), list[PricedMix]()
        gap = FINE_GAP if effort and len(self.forecast.services) < 8 else COARSE_GAP
        keys = {each.key for each in program.choices}
        for _, mix in known:
            if all(each.key in keys for each in mix):
                program.rule_out(mix)
        for _ in range(max(1, effort // (1 + len(choices)) // (1 + len(program.rows) // 1000))):
            least_npv = min([to_beat, *(each.npv for each in (*known, *found))])
            if (solution := program.solve(gap, least_npv)) is None:
                break
            mix = sorted(
                solution.mix, key=lambda each: (self.forecast.services.index(each.service), each.band)
            )
            found.append(PricedMix(Ledger(self.books, "", self.forecast, mix).npv.value, mix))
            program.rule_out(mix)
        return found

    def _base_and_peak(self, service: Service, placements: list[FleetPlacement]) -> list[FleetPlacement]:
        """Return the cheapest placement to keep and the cheapest to rent, where a split might pay."""

        def price(each: FleetPlacement, ways: Sequence[Way]) -> float:
            costs = self.books.host_costs[each.offer.device].level_cost
            hosts = each.option.footprint / each.offer.devices_per_host / each.option.capacity
            return float(hosts * min(costs[way].value for way in ways))

        own = [each for each in placements if each.service is service]
        if not own or not (service.row.curve or service.row.growth < 0):
            return []
        base, peak = min(own, key=partial(price, ways=WAYS)), min(own, key=partial(price, ways=["rent"]))
        return [base, peak] if base is not peak and peak.offer.row.rent_per_hour else []
