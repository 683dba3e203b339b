"""From a form that has been read to the body of its command's request."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tensor_cast.device.registry import find_device, load_device
from tensor_cast.errors import InputError
from tensor_cast.files.records import Record
from tensor_cast.report.document import Section
from tensor_cast.server.page.device_figures import FIGURES, changed_profile, differences, figures_of
from tensor_cast.server.page.typed_form import TypedForm


class Question(NamedTuple):
    body: Record
    """It is what the HTTP API takes."""
    errors: Sequence[InputError] = ()
    sections: Sequence[Section] = ()
    """They go before those of the command's report."""


def question_of(form: TypedForm) -> Question:
    if form.screen.command == "fleet":
        return _of_fleet(form)
    if "offers.*.device" in form.screen.controls:
        return _of_offers(form)
    if "device" not in form.texts:
        return Question(form.fields, [InputError("choose a device", "device")])
    return _of_changed_device(form) if form.screen.lists_devices else Question(form.fields)


def in_the_form(form: TypedForm, field: str) -> str:
    """Return the path of the control that a command or a fleet calls `field`, or else that of its row."""
    part, _, rest = field.partition(".")
    if field in ("device", "price_per_hour") and "offers.*.device" in form.screen.controls:
        return f"offers.{min(form.rows('offers'), default=0)}.{field.removesuffix('_per_hour')}"
    if part == "curves":
        rows = (number for number, row in form.rows(part).items() if row.get("name") == rest)
        return next((f"curves.{number}.hours" for number in rows), field)
    if (found := re.fullmatch(r"(\d+)(.*)", rest)) and int(found[1]) < len(form.rows(part)):
        return f"{part}.{list(form.rows(part))[int(found[1])]}{found[2]}"  # blank rows were left out
    return field


def _of_offers(form: TypedForm) -> Question:
    rows = form.rows("offers")
    named = {number: row["device"] for number, row in rows.items() if row.get("device")}
    errors = list(_repeats("offers.{}.device", {number: find_device(name) for number, name in named.items()}))
    is_priced = any("price" in row for row in rows.values())
    for number, row in (rows or {0: {}}).items():
        if "device" not in row:
            errors.append(InputError("choose a device", f"offers.{number}.device"))
        elif is_priced and not (row.get("price") or 0) > 0:
            problem = "give each device a price above 0, or leave all prices blank"
            errors.append(InputError(problem, f"offers.{number}.price"))
    body = form.fields | {"device": list(named.values()) or None}
    if is_priced and not errors:
        body["price_per_hour"] = {name: rows[number]["price"] for number, name in named.items()}
    return Question(body, errors)


def _of_changed_device(form: TypedForm) -> Question:
    if "device" not in form.values:
        return Question(form.fields)
    device = load_device(form.values["device"])
    own = figures_of(device)
    changes = {name: form.values[name] for name in FIGURES if form.values.get(name, own[name]) != own[name]}
    if errors := [
        InputError("this must be above 0", name) for name, figure in changes.items() if figure <= 0
    ]:
        return Question(form.fields, errors)
    if not changes:
        return Question(form.fields)
    file = f"changed {device.name}.yaml"
    body = form.fields | {"device": [device.name, file], "files": {file: changed_profile(device, changes)}}
    return Question(body, sections=[differences(device, changes)])


def _of_fleet(form: TypedForm) -> Question:
    curves = form.rows("curves")
    errors = list(_repeats("curves.{}.name", {number: row.get("name") for number, row in curves.items()}))
    for number, row in curves.items():
        errors += [
            InputError("fill this in", f"curves.{number}.{key}") for key in {"name", "hours"} - row.keys()
        ]
    # The fleet refuses an unreadable cell's text too, and goes on to what else is wrong.
    cells = form.texts | form.values

    def under(prefix: str) -> Record:
        return {path.removeprefix(prefix): cell for path, cell in cells.items() if path.startswith(prefix)}

    source = {
        "services": [under(f"services.{number}.") for number in form.rows("services")],
        "hardware": [under(f"hardware.{number}.") for number in form.rows("hardware")],
        "curves": {row.get("name", ""): row.get("hours") or [] for row in curves.values()},
        "policy": under("policy."),
    }
    return Question({"source": source}, errors)


def _repeats(path: str, by_row: dict[int, object]) -> Iterator[InputError]:
    seen = set()
    for number, value in by_row.items():
        if value in seen:
            yield InputError("this is also in an earlier row; choose another", path.format(number))
        seen.add(value)
