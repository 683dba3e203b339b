"""The sheet that holds what was simulated, from which a ledger's formulas start."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from tensor_cast.capture import load_model
from tensor_cast.files.formulas import FormulaSheet, Term
from tensor_cast.files.records import Record
from tensor_cast.fleets.inputs import Forecast, Service
from tensor_cast.fleets.placements import FleetPlacement, drawn_kw
from tensor_cast.results.setup_figures import Formats, Layout
from tensor_cast.results.speed_figures import Throughput
from tensor_cast.results.traffic_figures import Requests
from tensor_cast.spec.parallel import Degrees, FurtherSplits
from tensor_cast.workload.draws import MeanRequest

_NOTE = (
    "A capacity counts requests, or sessions where a service has turns. It is the highest rate at which one "
    "replica keeps its limits with the policy's confidence; the real one lies in the likely range in 8 cases "
    "of 10. A replica without a range is only in a plan that is there for comparison."
)
_STYLE_BY_HEADING = {
    "Takes the demand from (a second)": "price",
    "Up to": "price",
    "Devices for a replica": "whole",
    "Planned capacity of a replica (a second)": "price",
}
_RANGE_HEADINGS = ("Likely at least", "Likely at most")


class ReplicaCells(NamedTuple):
    """The cells of one placement, in the order of the sheet's headings."""

    from_rate: Term
    to_rate: Term
    """It is blank for the top layer of a service's demand."""
    footprint: Term
    capacity: Term


class HostCells(NamedTuple):
    size: Term
    rated_kw: Term
    drawn_kw: Term


class TokenCells(NamedTuple):
    """The tokens of a service's mean request or session."""

    new: Term
    cached: Term
    output: Term


class CapacitiesSheet:
    def __init__(self, forecast: Forecast, placements: Sequence[FleetPlacement]) -> None:
        self._forecast, self.sheet = forecast, FormulaSheet("Capacities", (24, 12, 10, 16, 14))
        sheet = self.sheet
        sheet.add_row("Simulated capacities", label_style="title")
        sheet.add_row(_NOTE, label_style="note")
        sheet.add_row("Host of", ["Devices", "Rated kW", "kW under load"], "heading", "heading")
        self.hosts: dict[str, HostCells] = {}
        for offer in forecast.offers:
            figures = [offer.devices_per_host, offer.host_kw, round(drawn_kw(offer, placements), 6)]
            self.hosts[offer.device] = HostCells(*sheet.add_row(offer.device, figures))
        sheet.next_row += 1
        sheet.add_row(
            "Tokens of a request or session", ["New input", "Reusable", "Output"], "heading", "heading"
        )
        self.tokens = {
            service.name: TokenCells(*sheet.add_row(service.name, _tokens(service, placements), "whole"))
            for service in forecast.services
        }
        sheet.next_row += 1
        headings = ["Device", "Precision", "Layout", *_STYLE_BY_HEADING, *_RANGE_HEADINGS]
        sheet.add_row("Service", headings, "heading", "heading")
        self._replicas: dict[object, tuple[int, ReplicaCells]] = {}

    def replica(self, placement: FleetPlacement) -> ReplicaCells:
        """Return the cells of a placement, whose row is added when it is first asked for."""
        if placement.key not in self._replicas:
            service, offer, option, _ = placement
            start, end = placement.rates(self._forecast)
            figures = start, end if end < math.inf else None, option.footprint, option.capacity
            row, labels = (
                self.sheet.next_row,
                [offer.device, option.record[Formats.weights], _layout(option.record)],
            )
            self.sheet.add_row(service.name, labels)
            columns = enumerate(zip(figures, _STYLE_BY_HEADING.values(), strict=True), 1 + len(labels))
            cells = ReplicaCells(*(self.sheet.put(row, column, *content) for column, content in columns))
            self._replicas[placement.key] = row, cells
        return self._replicas[placement.key][1]

    def add_range(self, placement: FleetPlacement, capacities: tuple[float, float]) -> list[Term]:
        """Add the least and the most that a placement's capacity is likely to be."""
        row, _ = self._replicas[placement.key]
        columns = enumerate(capacities, len(self.sheet.values_of_row(row)))
        return [self.sheet.put(row, column, capacity, "price") for column, capacity in columns]


def _tokens(service: Service, placements: Sequence[FleetPlacement]) -> tuple[float, float, float]:
    """Return the new, the reusable and the output tokens of a mean request or session."""
    scenario = service.scenario
    mean = MeanRequest.of(scenario)
    if option := next((each.option for each in placements if each.service is service), None):
        record = option.record
        requests = record[Throughput.requests_per_s] / option.capacity if scenario.has_sessions else 1
        prompt, output = (
            record.get(key) or 0 for key in (Requests.mean_prompt_tokens, Requests.mean_output_tokens)
        )
    else:  # no device on offer can serve it, so nothing was simulated
        requests, prompt, output = mean.turns, mean.input_len, mean.output_len
    if load_model(scenario.model, scenario.remote_source, scenario.trust_remote_code).task != "generation":
        output = 0
    # An API's cache is taken to keep all that can be reused, whatever our replicas' does.
    cached = prompt * mean.cached_len / mean.input_len
    return requests * (prompt - cached), requests * cached, requests * output


def _layout(record: Record) -> str:
    """Return a replica's layout in a few words, such as "tp 4 pp 2"."""
    degrees = {name: record[Layout.key(name)] for name in Degrees.names()}
    words = [f"{name} {degree}" for name, degree in degrees.items() if name == "tp" or degree > 1]
    splits = {name: record[name] for name in FurtherSplits.names() if record.get(name)}
    return " ".join(words + [name if value is True else f"{name} {value}" for name, value in splits.items()])
