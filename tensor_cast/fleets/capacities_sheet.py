"""The sheet that holds what was simulated, from which a ledger's formulas start."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from tensor_cast.files.formulas import FormulaSheet, Term
from tensor_cast.fleets.inputs import Forecast, Offer
from tensor_cast.fleets.mix import FleetPlacement
from tensor_cast.results.setup_figures import Formats
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.workload.draws import MeanRequest

_NOTE = (
    "A capacity counts requests, or sessions where a service has turns. It is the highest rate at which one "
    "replica keeps its limits with the policy's confidence; the real one lies in the likely range in 8 cases "
    "of 10."
)
_STYLE_BY_HEADING = {
    "Takes the demand from (a second)": "price",
    "Up to": "price",
    "Devices for a replica": "whole",
    "Planned capacity of a replica (a second)": "price",
    "Likely at least": "price",
    "Likely at most": "price",
    "New input tokens of each": "whole",
    "Reusable tokens of each": "whole",
    "Output tokens of each": "whole",
}


class Chosen(NamedTuple):
    """A placement that is part of the plan."""

    placement: FleetPlacement
    capacity_range: tuple[float, float]
    layout: str


class ReplicaCells(NamedTuple):
    """The cells of one placement, in the order of the sheet's headings."""

    from_rate: Term
    to_rate: Term
    """It is blank for the top layer of a service's demand."""
    footprint: Term
    capacity: Term
    least_capacity: Term
    most_capacity: Term
    new_tokens: Term
    cached_tokens: Term
    output_tokens: Term


class HostCells(NamedTuple):
    size: Term
    rated_kw: Term
    drawn_kw: Term


class CapacitiesSheet:
    def __init__(
        self, forecast: Forecast, chosen: list[Chosen], offers: list[Offer], drawn_kw: Mapping[str, float]
    ) -> None:
        self.sheet = sheet = FormulaSheet("Capacities", (24, 12, 10, 16, 14))
        sheet.add_row("Simulated capacities", label_style="title")
        sheet.add_row(_NOTE, label_style="note")
        sheet.add_row("Service", ["Device", "Precision", "Layout", *_STYLE_BY_HEADING], "heading", "heading")
        self.replicas = [self._add_replica(forecast, each) for each in chosen]
        sheet.next_row += 1
        sheet.add_row("Host of", ["Devices", "Rated kW", "kW under load"], "heading", "heading")
        self.hosts: dict[str, HostCells] = {}
        for offer in offers:
            figures = [offer.devices_per_host, offer.host_kw, round(drawn_kw[offer.device], 6)]
            self.hosts[offer.device] = HostCells(*sheet.add_row(offer.device, figures))

    def _add_replica(self, forecast: Forecast, chosen: Chosen) -> ReplicaCells:
        service, offer, option, _ = chosen.placement
        start, end = chosen.placement.rates(forecast)
        figures = (
            start,
            end if end < math.inf else None,
            option.footprint,
            option.capacity,
            *chosen.capacity_range,
            *_tokens(chosen.placement),
        )
        row = self.sheet.next_row
        labels = self.sheet.add_row(
            service.name, [offer.device, option.record[Formats.weights], chosen.layout]
        )
        columns = enumerate(zip(figures, _STYLE_BY_HEADING.values(), strict=True), 1 + len(labels))
        return ReplicaCells(*(self.sheet.put(row, column, *content) for column, content in columns))


def _tokens(placement: FleetPlacement) -> tuple[float, float, float]:
    """Return the new, the reusable and the output tokens of a mean request or session."""
    scenario, option = placement.service.scenario, placement.option
    record = option.record
    requests = record[Throughput.requests_per_s] / option.capacity if scenario.has_sessions else 1
    prompt = requests * (record.get(Requests.mean_prompt_tokens) or 0)
    generates = record[Throughput.output_tokens_per_s] is not None
    output = requests * (record.get(Requests.mean_output_tokens) or 0) if generates else 0
    # An API's cache is taken to keep all that can be reused, whatever our replicas' does.
    mean = MeanRequest.of(scenario)
    cached = prompt * mean.cached_len / mean.input_len
    return prompt - cached, cached, output
