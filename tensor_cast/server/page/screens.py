"""Each screen: the command that it asks, the fields that come first, and its example."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.api import load_command
from tensor_cast.files import load_shipped
from tensor_cast.files.records import Record
from tensor_cast.fleets.fleet_plan import EXAMPLE
from tensor_cast.fleets.fleet_rows import FleetPolicy, FleetRow, HardwareRow, ServiceRow
from tensor_cast.server.page.controls import Control, as_typed
from tensor_cast.server.page.device_figures import FIGURES
from tensor_cast.server.routes import is_offered

Values: TypeAlias = dict[str, str]
"""The text of each control by its path, which in a row is as in offers.0.device."""
Part: TypeAlias = "Control | Fold | Rows"

_MODEL = "Qwen/Qwen3-32B"
_OFFERS = {"offers.0.device": "H100", "offers.0.price": "3", "currency": "USD"}
_SECOND_OFFER = {"offers.1.device": "H200", "offers.1.price": "3.8"}
_LIMITS = "max_ttft_ms max_tpot_ms percentile"
_FOR_OTHER_CALLERS = ("all", "ops")


class Fold(NamedTuple):
    title: str
    parts: Sequence[Part]

    def to_json(self) -> Record:
        return {"type": "fold", "title": self.title, "parts": [part.to_json() for part in self.parts]}


class Rows(NamedTuple):
    name: str
    title: str
    noun: str
    controls: Sequence[Control]
    """The first names its row."""
    hint: str = ""

    def to_json(self) -> Record:
        return self._asdict() | {"type": "rows", "controls": [each.to_json() for each in self.controls]}


@dataclass(frozen=True)
class Screen:
    title: str
    command: str
    parts: Sequence[Part]
    example: Values
    action: str = ""
    """The button that starts a long search. Without one, the answer follows every change."""
    intro: str = ""
    sources: Sequence[str] = ("from_command", "workload", "traffic")
    """The controls that give other controls their values."""
    lists_devices: bool = field(default=False, kw_only=True)

    @cached_property
    def controls(self) -> dict[str, Control]:
        """By path, with * for the number of a row."""
        return dict(_controls_of(self.parts))

    def control(self, path: str) -> Control | None:
        return self.controls.get(re.sub(r"\.\d+\.", ".*.", path))

    def to_json(self) -> Record:
        names = ("title", "command", "example", "action", "intro", "sources", "lists_devices")
        return {name: getattr(self, name) for name in names} | {"parts": [p.to_json() for p in self.parts]}


@cache
def screens() -> dict[str, Screen]:
    served = {"model": _MODEL, "num_devices": "2", "concurrency": "16"}
    limits = {"max_ttft_ms": "1000", "max_tpot_ms": "50"}
    requests = "workload input_len output_len"
    of_devices = _form(
        "simulate", f"device model num_devices concurrency {requests}", without="from_command set"
    )
    figures = [Control(name, figure.label, kind=float) for name, figure in FIGURES.items()]
    return {
        "fit": Screen(
            "Will it fit, and how fast is it?",
            "simulate",
            _form("simulate", f"model device num_devices concurrency {requests}"),
            served | {"device": "H100"},
        ),
        "hardware": Screen(
            "Which hardware?",
            "simulate",
            _form("simulate", f"model offers currency num_devices concurrency {requests}"),
            served | _OFFERS | _SECOND_OFFER | {"offers.2.device": "MI300X", "offers.2.price": "2.5"},
        ),
        "plan": Screen(
            "What do I need?",
            "plan",
            _form("plan", f"model request_rate {_LIMITS} {requests} offers currency"),
            {"model": _MODEL, "request_rate": "10"} | limits | _OFFERS | _SECOND_OFFER,
            "Find plans",
            "It finds the cheapest deployment that keeps your limits, and the command that starts it.",
        ),
        "advise": Screen(
            "I already run a server",
            "advise",
            _form(
                "advise",
                f"from_command model num_devices traffic request_rate input_len output_len {_LIMITS} offers "
                "currency allow_formats engine_profile",
            ),
            {"from_command": f"vllm serve {_MODEL} --tensor-parallel-size 2 --max-num-seqs 64"}
            | {"request_rate": "2", "input_len": "2500", "output_len": "400"}
            | {"max_ttft_ms": "2000", "max_tpot_ms": "50"}
            | _OFFERS,
            "Advise",
            "It says how much more your server can take, and what to change. The first device is the one "
            "that it runs on, and any other is tried in its place.",
        ),
        "fleet": Screen(
            "The fleet",
            "fleet",
            _fleet_form(),
            values_of_fleet(load_shipped(EXAMPLE)),
            "Plan the fleet",
            "It finds the hosts to buy, reserve and rent for all your services. Change this example, whose "
            "prices are made up, or upload your own.",
            sources=(),
        ),
        "train": Screen(
            "Will my training fit?",
            "train",
            _form(
                "train",
                "model device num_devices method seq_len global_batch train_tokens price_per_hour currency",
            ),
            {"model": "Qwen/Qwen3-8B", "device": "H100", "num_devices": "8", "method": "full"}
            | {"seq_len": "4096", "global_batch": "64", "train_tokens": "1B"}
            | {"price_per_hour": "3", "currency": "USD"},
            intro="The price is an example. Put in your own.",
        ),
        "devices": Screen(
            "Devices",
            "simulate",
            [of_devices[0], *figures, *of_devices[1:]],
            served | {"device": "H100", "memory/bandwidth_gb_s": "4800"},
            intro="Change a figure of a device, and see the copy beside the original. All devices are "
            "listed below the answer.",
            sources=("device", "workload"),
            lists_devices=True,
        ),
    }


def values_of_fleet(fleet: Mapping[str, Any]) -> Values:
    """Return the values of the form for a fleet that has the keys of its YAML file."""
    curves = [{"name": name, "hours": hours} for name, hours in fleet["curves"].items()]
    cells = {f"policy.{key}": value for key, value in fleet["policy"].items()}
    for part, rows in (("services", fleet["services"]), ("hardware", fleet["hardware"]), ("curves", curves)):
        cells |= {f"{part}.{i}.{key}": value for i, row in enumerate(rows) for key, value in row.items()}
    return {path: as_typed(value) for path, value in cells.items() if value is not None}


def _form(command: str, first: str, without: str = "") -> list[Part]:
    """Return the fields that are named `first`, and the command's others in a fold for each topic."""
    request = load_command(command).request
    specs = {name: spec for name, spec in request.arguments().items() if is_offered(spec)}
    of_offers = ("device", "price_per_hour")
    controls = {
        name: Control.of_field(spec, request.takes_several(name) and name not in of_offers)
        for name, spec in specs.items()
        if name not in (*_FOR_OTHER_CALLERS, *without.split())
    }
    parts: list[Part] = []
    for name in first.split():
        if name == "offers":
            device, price = (controls.pop(each) for each in of_offers)
            row = [device, replace(price, name="price", hint="", if_blank="")]
            parts.append(Rows(name, "Devices", "device", row, "These prices are examples. Put in your own."))
        else:
            parts.append(controls.pop(name))
    if "from_command" in controls:
        parts.insert(1, Fold("Or paste a launch line", [controls.pop("from_command")]))
    topics: dict[str, list[Control]] = {}
    for name, control in controls.items():
        topics.setdefault(specs[name].topic, []).append(control)
    folds = [
        Fold(topic if "." in topic else topic[0].upper() + topic[1:], own) for topic, own in topics.items()
    ]
    return [*parts, Fold("More settings", folds)]


def _fleet_form() -> list[Part]:
    def cells(row: type[FleetRow]) -> list[Control]:
        return [Control.of_cell(name, cell) for name, cell in row.model_fields.items()]

    hours = Control("hours", "Demand in each hour", "Give 24 numbers for a day, or 168 for a week.", "lines")
    return [
        Rows("services", "Services", "service", cells(ServiceRow)),
        Rows("hardware", "Hardware and prices", "device", cells(HardwareRow)),
        Rows("curves", "Demand by hour", "curve", [Control("name", "Curve"), replace(hours, is_list=True)]),
        Fold("Policy", [replace(each, name=f"policy.{each.name}") for each in cells(FleetPolicy)]),
    ]


def _controls_of(parts: Sequence[Part]) -> Iterator[tuple[str, Control]]:
    for part in parts:
        if isinstance(part, Fold):
            yield from _controls_of(part.parts)
        elif isinstance(part, Rows):
            yield from ((f"{part.name}.*.{each.name}", each) for each in part.controls)
        else:
            yield part.name, part
