"""The other plans with which a plan is compared, and the demand at which a cheaper one stops being so."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tensor_cast.files.formulas import COUNT, Term, term
from tensor_cast.fleets.books import Books
from tensor_cast.fleets.fleet_rows import PARTICIPLES, WAYS, Way
from tensor_cast.fleets.inputs import Forecast
from tensor_cast.fleets.ledger import Ledger
from tensor_cast.fleets.mix import Latitude, MixSearch, PricedMix
from tensor_cast.fleets.placements import FleetPlacement, Mix
from tensor_cast.fleets.workings import total

LEAST_SAVING = 0.01
"""Renting single devices is called cheaper if it saves this share."""
MOST_SCALE, SCALE_STEP, SCALE_HALVINGS = 100, 2, 5
DEMAND_SCALES = {"Half": 0.5, "Double": 2.0}


class OtherFleet(NamedTuple):
    label: str
    ledger: Ledger | str
    """It may be a few words that say why there is no such plan."""
    missing_prices: Term = term(0)
    """This counts the prices that it needs and that are blank."""


class Flip(NamedTuple):
    scale: float
    """A multiple of the forecast."""
    is_found: bool
    """If a saving does not end there, that is the highest demand that was tried."""


class Saving(NamedTuple):
    """A way to pay less than with whole hosts alone."""

    ledger: Ledger
    setting: str
    """The setting that would let the plan take it, or nothing if the plan has taken it."""
    flip: Flip


class Comparison:
    """A plan with its alternatives, all in one set of books."""

    def __init__(
        self, forecast: Forecast, placements: list[FleetPlacement], mix: Mix, singles: dict[str, Mix | str]
    ) -> None:
        self.books = Books(forecast, placements)
        self.plan = Ledger(self.books, "This plan", forecast, mix)
        self._given = latitude_of(forecast, placements)
        self.savings: list[Saving] = []
        self.by_way = {way: self._all_in_one_way(way) for way in WAYS} if mix else {}
        on_one_device = [self._other(f"Only {device}", found) for device, found in singles.items()]
        self.all_api = self._other("All from an API", [])
        self.alternatives = [
            *self.by_way.values(),
            *self._by_the_device(),
            *on_one_device,
            *self._without_an_api(),
            *self._partly_from_an_api(),
            self.all_api,
        ]
        self.by_demand = {
            name: Ledger(
                self.books, f"{name} the demand", forecast._replace(scale=scale), mix, committed=self.plan
            )
            for name, scale in DEMAND_SCALES.items()
        }

    def _other(
        self, label: str, mix: Mix | str, forecast: Forecast | None = None, only: Way | None = None
    ) -> OtherFleet:
        if isinstance(mix, str):
            return OtherFleet(label, mix)
        if forecast is None and only is None and _keys(mix) == _keys(self.plan.mix):
            return OtherFleet(label, self.plan)
        ledger = Ledger(self.books, label, forecast or self.plan.forecast, mix, only)
        services = [self.books.inputs.services[each.name] for each in ledger.on_api]
        missing = [2 - COUNT(cells["api_input_price"], cells["api_output_price"]) for cells in services]
        if only:
            missing += [1 - hosts.costs.is_offered[only] for hosts in ledger.hosts.values()]
        return OtherFleet(label, ledger, total(missing))

    def _search(self, latitude: Latitude) -> Mix | str:
        """A plan that the fleet does not allow is searched briefly, so its saving is a least one."""
        return _mix_of(MixSearch(latitude, self.books.placements, effort=0).run())

    def _all_in_one_way(self, way: Way) -> OtherFleet:
        return self._other(f"The same devices, all {PARTICIPLES[way]}", self.plan.mix, only=way)

    def _by_the_device(self) -> list[OtherFleet]:
        """Return the plan that could be had if single devices were rented at the same price."""
        offers = self._given.forecast.offers
        rentable = [each for each in offers if each.row.rent_per_hour and each.devices_per_host > 1]
        if not self.plan.mix or all(each.is_rented_by_device for each in rentable):
            return []
        latitude = _with_hardware(self._given, rent_by="device")
        other = self._other("If single devices can be rented", self._search(latitude), latitude.forecast)
        ledger = other.ledger
        if isinstance(ledger, Ledger) and ledger.npv.value < (1 - LEAST_SAVING) * self.plan.npv.value:
            if not ledger.keeps_hosts:
                latitude = _with_hardware(latitude, buy_stock=0, reserve_stock=0)  # which is what was cheaper
            self.savings.append(Saving(ledger, "rent_by", self._flip(latitude, self._given, LEAST_SAVING)))
        return [other]

    def _without_an_api(self) -> list[OtherFleet]:
        if not self.plan.on_api:
            return []
        latitude = self._given._replace(on_api=[])
        other = self._other("All on hosts", self._search_if_served(latitude))
        if isinstance(other.ledger, Ledger):
            self.savings.append(Saving(self.plan, "", self._flip(self._held_to_api(self.plan), latitude)))
        return [other]

    def _partly_from_an_api(self) -> list[OtherFleet]:
        """Return the plan in which every service with prices may use its API, if another row is not that."""
        priced = [service.name for service in self._given.forecast.services if service.row.has_api_prices]
        if priced == self._given.on_api:
            return []
        mix = self._search(self._given._replace(on_api=priced))
        other = self._other("With an API where that is cheaper", mix) if mix else self.all_api
        if not isinstance(other.ledger, Ledger) or other.ledger.npv.value >= self.plan.npv.value:
            return []
        if all(each.name in self._given.on_api for each in other.ledger.on_api):
            return []
        self.savings.insert(
            0, Saving(other.ledger, "allow_api", self._flip(self._held_to_api(other.ledger), self._given))
        )
        return [other] if mix else []

    def _search_if_served(self, latitude: Latitude) -> Mix | str:
        if unserved(latitude):
            return "no device will do"
        return _mix_of(MixSearch(latitude, self.books.placements).run())

    def _held_to_api(self, ledger: Ledger) -> Latitude:
        """Return the latitude in which the services that this ledger has on an API have no other choice."""
        names = [each.name for each in ledger.on_api]
        hosted = [each for each in self._given.placements if each.service.name not in names]
        return Latitude(self._given.forecast, hosted, [*self._given.on_api, *names])

    def _flip(self, cheaper: Latitude, dearer: Latitude, least_saving: float = 0) -> Flip:
        """Return the multiple of the forecast at which `cheaper` stops saving this share over `dearer`."""
        chosen = {each.key for each in self.plan.mix}

        def npv(latitude: Latitude, scale: float) -> float:
            scaled = latitude._replace(forecast=latitude.forecast._replace(scale=scale))
            found = MixSearch(scaled, self.books.placements, effort=0).run()
            if isinstance(found, str):
                return math.inf
            chosen.update(each.key for each in found.mix)
            return found.npv

        def has_flipped(scale: float, cheaper: Latitude, dearer: Latitude) -> bool | None:
            """Return None if the dearer plan outgrows its stock or the power cap."""
            rival = npv(dearer, scale)
            return None if rival == math.inf else npv(cheaper, scale) >= (1 - least_saving) * rival

        low = 1.0
        while not (flipped := has_flipped(high := min(MOST_SCALE, low * SCALE_STEP), cheaper, dearer)):
            if flipped is None or high == MOST_SCALE:
                return Flip(low if flipped is None else high, is_found=False)
            low = high
        # Between two demands, the replicas that were chosen on the way there will do.
        narrowed = [
            latitude._replace(placements=[each for each in latitude.placements if each.key in chosen])
            for latitude in (cheaper, dearer)
        ]
        for _ in range(SCALE_HALVINGS):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if has_flipped(middle, *narrowed) else (middle, high)
        return Flip(high, is_found=True)


def compare(
    forecast: Forecast, placements: list[FleetPlacement], on_search: Callable[[], None]
) -> Comparison | str:
    """Return the cheapest plan with its alternatives, or the reason why there is none."""
    given = latitude_of(forecast, placements)
    best = MixSearch(given, placements).run()
    if isinstance(best, str):
        return best
    on_search()
    singles: dict[str, Mix | str] = {}
    on_api = unserved(Latitude(forecast, best.mix, [])) if best.mix else []  # else no device would be used
    for offer in forecast.offers if len(forecast.offers) > 1 else []:
        latitude = Latitude(forecast, [each for each in placements if each.offer is offer], on_api)
        if missed := unserved(latitude):
            singles[offer.device] = f"cannot serve {missed[0]}"
            continue
        found = MixSearch(latitude, placements).run()
        on_search()
        singles[offer.device] = _mix_of(found)
        if isinstance(found, PricedMix) and found.npv < best.npv:  # a large search may stop short of its best
            best = found
    return Comparison(forecast, placements, best.mix, singles)


def latitude_of(forecast: Forecast, placements: list[FleetPlacement]) -> Latitude:
    return Latitude(forecast, placements, [each.name for each in forecast.services if each.row.allow_api])


def unserved(latitude: Latitude) -> list[str]:
    served = {*latitude.on_api, *(each.service.name for each in latitude.placements)}
    return [service.name for service in latitude.forecast.services if service.name not in served]


def _with_hardware(latitude: Latitude, **cells: object) -> Latitude:
    offers = [each._replace(row=each.row.model_copy(update=cells)) for each in latitude.forecast.offers]
    return latitude._replace(forecast=latitude.forecast._replace(offers=offers))


def _mix_of(found: PricedMix | str) -> Mix | str:
    """Return the mix, or the first words of the reason why there is none."""
    return found.partition(":")[0].lower().rstrip(".") if isinstance(found, str) else found.mix


def _keys(mix: Sequence[FleetPlacement]) -> list[object]:
    return [each.key for each in mix]
