"""The replicas that a service could have, and the formulas that say how many of them its demand needs."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from tensor_cast.files.formulas import MAX, MIN, Term, ceiling
from tensor_cast.fleets.inputs import Forecast, Offer, Service
from tensor_cast.planner.replica_search import RatedReplica
from tensor_cast.results.cost_figures import Power

PARTS = 20
WHOLE = 0, PARTS
DRAWN_SHARE_OF_THE_REST, USUAL_SHARE_OF_DEVICES = 0.5, 0.7
"""A loaded host draws these shares of its rating beyond the devices and, unless simulated, of theirs."""


class FleetPlacement(NamedTuple):
    """One kind of replica of a service on one kind of host."""

    service: Service
    offer: Offer
    option: RatedReplica
    band: tuple[int, int] = WHOLE
    """The layer of the service's demand that it takes, in parts of the highest peak of all quarters."""

    @property
    def key(self) -> tuple[str, str, int, tuple[int, int]]:
        return self.service.name, self.offer.device, id(self.option), self.band

    def rates(self, forecast: Forecast) -> tuple[float, float]:
        """Return the rates between which its layer lies.

        The top one also takes what is beyond the forecast.
        """
        row, (low, high) = self.service.row, self.band
        highest = row.peak_rate * forecast.scale * max(1, 1 + row.growth) ** (forecast.policy.quarters - 1)
        return low * highest / PARTS, high * highest / PARTS if high < PARTS else math.inf


Mix: TypeAlias = list[FleetPlacement]
"""The placements of a plan. A service that has none is on its API."""


def drawn_kw(offer: Offer, placements: Sequence[FleetPlacement]) -> float:
    """Return the power that a loaded host draws, as the mean over the replicas that could run on it."""
    records = [each.option.record for each in placements if each.offer.device == offer.device]
    shares = [record[Power.mean_kw] / record[Power.ceiling_kw] for record in records if record[Power.mean_kw]]
    share = float(np.mean(shares or [USUAL_SHARE_OF_DEVICES]))
    return share * offer.devices_kw + DRAWN_SHARE_OF_THE_REST * (offer.host_kw - offer.devices_kw)


def in_layer(rate: Term, from_rate: Term, to_rate: Term) -> Term:
    """Return the part of a rate that lies in a layer. MIN passes over an upper end that is blank."""
    return MAX(MIN(rate, to_rate) - from_rate, 0)


def replicas_for(rate: Term, headroom: Term, capacity: Term) -> Term:
    return ceiling(rate * (1 + headroom) / capacity)
