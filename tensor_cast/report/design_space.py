"""Charts of a sweep that have its varied parameters on their axes."""

from collections.abc import Callable, Sequence
from functools import partial

from tensor_cast.files.records import Record
from tensor_cast.report import charts, words
from tensor_cast.report.column_labels import heading, in_full, with_percents
from tensor_cast.report.document import Figure, Section
from tensor_cast.report.labels import is_figure
from tensor_cast.report.view import without_endless_latencies

MOST_CELLS = 2500


def design_section(records: Sequence[Record], parameters: Sequence[str], keys: Sequence[str]) -> Section:
    """Draw the figures `keys` as lines along one parameter, or as heat maps of two. Other sweeps get none."""
    places = {tuple(record.get(name) for name in parameters) for record in records}
    if len(parameters) not in (1, 2) or not 1 < len(places) == len(records) <= MOST_CELLS:
        return Section()
    shown = [without_endless_latencies(with_percents(record)) for record in records]
    # On one device, the figure for each device repeats the whole.
    by_values = {tuple(record.get(key) for record in shown): key for key in reversed(keys)}
    keys = [key for values, key in reversed(by_values.items()) if any(each is not None for each in values)]
    # A number goes along the bottom.
    parameters = sorted(parameters, key=lambda name: not all(is_figure(each.get(name)) for each in records))
    titles = [name.removeprefix("set/") for name in parameters]
    figures: list[Callable[[], Figure]] = []
    for key in keys:
        cells = [_cell(record, parameters, key) for record in shown]
        draw = charts.lines if len(parameters) == 1 else charts.heat_map
        figures.append(partial(draw, in_full(heading(key, records[0].get("currency"))), titles, cells))
    is_marked = any(map(words.main_bound, records))
    notes = ["A mark says what bounds most of the devices' busy time."] if is_marked else []
    return Section("The design space", figures, notes=notes, page_only=True)


def _cell(record: Record, parameters: Sequence[str], key: str) -> charts.Cell:
    place = tuple(record.get(name) for name in parameters)
    if record["status"] != "ok":
        return charts.Cell(place, None, "no fit" if record["status"] == "does_not_fit" else "error")
    value = record.get(key)
    return charts.Cell(place, value, "overloaded" if value is None else words.main_bound(record))
