"""Charts, as the JSON that Plotly draws. The page supplies their style."""

import math
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any, NamedTuple

from tensor_cast.device import DeviceProfile
from tensor_cast.files.records import Record
from tensor_cast.report.column_labels import heading
from tensor_cast.report.document import Figure
from tensor_cast.report.labels import as_given, is_figure, show
from tensor_cast.report.record_views import view_of
from tensor_cast.results.figures import unit_of
from tensor_cast.results.plan_figures import PlanFigures
from tensor_cast.timeline.inspection import PricedOp, Span, Timeline

_MOST_MARKED, _WIDE_RANGE = 16, 16
_CATEGORIES = ("linear", "attention", "communication", "elementwise", "experts", "host", "draft", "encoder")
_COLOURS = (
    *("#2563eb", "#f59e0b", "#0d9488", "#8b5cf6", "#e11d48", "#94a3b8", "#65a30d", "#0ea5e9"),
    *("#92400e", "#f472b6", "#475569", "#a21caf"),
)
_SYMBOLS = ("circle", "square", "diamond", "triangle-up")
_COLOUR_OF = dict(zip(_CATEGORIES, _COLOURS, strict=False)) | {"recompute": _COLOURS[3]}
_COLOUR_OF |= {"copy": _COLOURS[7], "unknown": "#57534e"}


def scatter(
    title: str,
    records: Sequence[Record],
    x: str,
    y: str,
    series: Callable[[Record], str],
    *,
    joined: bool = False,
    log_x: bool = False,
) -> Figure:
    """A colour for each series, and a line through the rows marked as the Pareto front."""
    groups: dict[str, list[Record]] = {}
    for record in records:
        if record.get(x) is not None and record.get(y) is not None:
            groups.setdefault(series(record), []).append(record)

    def trace(name: str, points: list[Record], **style: Any) -> dict[str, Any]:
        labels = [f"{view_of(p).hardware}, {view_of(p).layout} {view_of(p).load}" for p in points]
        return {
            "name": _text(name),
            "x": [point[x] for point in points],
            "y": [point[y] for point in points],
            "text": list(map(_text, labels)),
            "hovertemplate": "%{text}<br>%{x:,.4~r}, %{y:,.4~r}<extra></extra>",
        } | style

    mode, markers = "lines+markers" if joined else "markers", _markers(groups)
    traces = [
        trace(name, points, mode=mode, marker=markers[name], line={"color": markers[name]["color"]})
        | {"error_x": _whiskers(points, x, joined), "error_y": _whiskers(points, y, joined)}
        for name, points in groups.items()
    ]
    front = [point for points in groups.values() for point in points if point.get(PlanFigures.pareto)]
    if len(front) > 1:
        line = {"color": "#94a3b8", "dash": "dot", "width": 1.5}
        traces.append(trace("Pareto front", sorted(front, key=lambda p: p[x]), mode="lines", line=line))
    if chosen := [point for point in front if point[PlanFigures.rank] == 1]:
        ring = {"symbol": "circle-open", "size": 20, "color": "#e11d48", "line": {"width": 2}}
        traces.append(trace("Best", chosen, mode="markers", marker=ring))
    return _figure(
        title, traces, _axis(x, log=log_x), _axis(y, records[0].get("currency") if records else None)
    )


def _markers(names: Iterable[str]) -> dict[str, Record]:
    """A series has the colour of its name and not of its rank, or else the next that is free."""
    markers, free = {}, list(_COLOURS)
    for index, name in enumerate(sorted(names)):
        free = free or list(_COLOURS)
        own = zlib.crc32(name.encode(errors="replace")) % len(_COLOURS)
        colour = next(each for each in (*_COLOURS[own:], *_COLOURS) if each in free)
        free.remove(colour)
        symbol = _SYMBOLS[index // len(_COLOURS) % len(_SYMBOLS)]
        markers[name] = {"color": colour, "symbol": symbol, "size": 8, "opacity": 0.85}
    return markers


def _whiskers(points: list[Record], key: str, for_all: bool) -> dict[str, Any]:
    """Each point's range or, where those would crowd a chart, the first one's."""
    shown = points if for_all else points[:1]
    above, below = (
        [abs(p[f"{end}/{key}"] - p[key]) if p.get(f"{end}/{key}") is not None else None for p in shown]
        for end in ("high", "low")
    )
    return {"array": above, "arrayminus": below, "symmetric": False, "thickness": 0.6, "width": 2}


class Cell(NamedTuple):
    place: tuple[Any, ...]
    """Its value of each parameter."""
    value: float | None
    mark: str


def lines(title: str, parameters: Sequence[str], cells: Sequence[Cell]) -> Figure:
    """Along one parameter. Values that are no numbers have no order, and so get bars."""
    places = _in_order(cell.place[0] for cell in cells)
    cells = sorted(cells, key=lambda cell: places.index(cell.place[0]))
    labels = [_text(as_given(place)) for place in places]
    trace: dict[str, Any] = {
        "y": [cell.value for cell in cells],
        "hovertext": [
            f"{label}: {show(cell.value)} {cell.mark}" for label, cell in zip(labels, cells, strict=True)
        ],
        "hoverinfo": "text",
        "text": [cell.mark for cell in cells] if len(cells) <= _MOST_MARKED else None,
        "cliponaxis": False,
    }
    x_axis: dict[str, Any] = {"title": {"text": _text(parameters[0])}}
    if all(map(is_figure, places)):
        trace |= {"x": places, "mode": "lines+markers+text", "textposition": "top center"}
        x_axis |= {"type": "log"} if 0 < _WIDE_RANGE * places[0] <= places[-1] else {}
        x_axis |= {"tickvals": places, "ticktext": labels} if len(cells) <= _MOST_MARKED else {}
    else:
        trace |= {"x": labels, "type": "bar", "textposition": "outside"}
        x_axis |= {"type": "category"}
    missing = [
        {"x": index if "type" in trace else _on_axis(x_axis, cell.place[0]), "y": 0, "text": cell.mark}
        | {"showarrow": False, "yanchor": "bottom"}
        for index, cell in enumerate(cells[:_MOST_MARKED])
        if cell.value is None
    ]
    return _figure(title, [trace], x_axis, {"rangemode": "tozero"}, showlegend=False, annotations=missing)


def heat_map(title: str, parameters: Sequence[str], cells: Sequence[Cell]) -> Figure:
    """Over two parameters, with each cell's value and mark written in it."""
    xs, ys = (_in_order(cell.place[axis] for cell in cells) for axis in (0, 1))
    by_place = {cell.place: cell for cell in cells}
    grid = [[by_place.get((x, y), Cell((x, y), None, "")) for x in xs] for y in ys]
    texts = [
        [f"{show(cell.value)}<br>{cell.mark}" if cell.value is not None else cell.mark for cell in row]
        for row in grid
    ]
    trace = {
        "type": "heatmap",
        "x": [_text(as_given(x)) for x in xs],
        "y": [_text(as_given(y)) for y in ys],
        "z": [[cell.value for cell in row] for row in grid],
        "text": texts,
        "texttemplate": "%{text}",
        "hovertemplate": "%{x}, %{y}<br>%{text}<extra></extra>",
        "colorscale": [[0, "#eff6ff"], [1, "#1d4ed8"]],
        "xgap": 2,
        "ygap": 2,
    }
    axes = ({"title": {"text": _text(name)}, "type": "category", "showgrid": False} for name in parameters)
    return _figure(title, [trace], *axes, height=min(900, max(300, 120 + 48 * len(ys))))


def _in_order(values: Iterable[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(values))
    return sorted(distinct) if all(map(is_figure, distinct)) else distinct


def _on_axis(axis: Record, value: float) -> float:
    """Plotly places a note on a logarithmic axis by its exponent."""
    return math.log10(value) if axis.get("type") == "log" else value


def bars(
    title: str, unit: str, values: Mapping[str, Mapping[str, float]], capacities: Mapping[str, float] = {}
) -> Figure:
    """A stacked bar for each label, crossed by a line at its capacity if it has one."""
    every_part = dict.fromkeys(part for stack in values.values() for part in stack)
    free = cycle(each for each in _COLOURS if each not in map(_COLOUR_OF.get, every_part))
    colours = {part: _COLOUR_OF.get(part) or next(free) for part in every_part}
    parts = [part for part in every_part if any(stack.get(part) for stack in values.values())]
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": _text(part),
            "y": list(map(_text, values)),
            "x": [stack.get(part) for stack in values.values()],
            "marker": {"color": colours[part]},
            "hovertemplate": f"%{{x:,.3~r}} {unit}",
            "texttemplate": "%{x:,.3~r}",
            "textposition": "inside",
            "textangle": 0,
        }
        for part in parts
    ]
    if capacities:
        line = {"symbol": "line-ns-open", "size": 44, "color": "#dc2626", "line": {"width": 3}}
        traces.append(
            {
                "name": "Capacity",
                "mode": "markers",
                "x": list(capacities.values()),
                "y": list(map(_text, capacities)),
                "marker": line,
                "hovertemplate": f"%{{x:,.3~r}} {unit}",
            }
        )
    layout = {"barmode": "stack", "bargap": 0.45, "uniformtext": {"mode": "hide", "minsize": 11}}
    layout |= {"height": 150 + 52 * len(values)}
    y_axis = {"autorange": "reversed", "type": "category", "showgrid": False, "ticksuffix": "  "}
    return _figure(title, traces, {"title": {"text": unit}}, y_axis, **layout)


def roofline(
    device: DeviceProfile, formats: Sequence[str], operators: Mapping[str, list[PricedOp]]
) -> Figure:
    traces: list[dict[str, Any]] = []
    for phase, ops in operators.items():
        shown = [
            op for op in ops if op.flops and op.bytes_moved and op.time_us and op.category != "communication"
        ]
        total_us = sum(op.count * op.time_us for op in shown)
        traces.append(
            {
                "name": phase,
                "mode": "markers",
                "x": [op.flops / op.bytes_moved for op in shown],
                "y": [op.flops / op.time_us / 1e6 for op in shown],
                "text": [_text(f"{op.name} ({op.shape}), bound by {op.bound}") for op in shown],
                "hovertemplate": "%{text}<br>%{y:.3~r} TFLOP/s<extra></extra>",
                "marker": {"size": [5 + 30 * (op.count * op.time_us / total_us) ** 0.5 for op in shown]},
            }
        )
    terabytes_per_s = device.memory.bandwidth_gb_s / 1e3
    for name in dict.fromkeys(formats):
        if peak := getattr(device.compute.matrix_tflops, name, None):
            line = {"color": "#64748b", "width": 1.5}
            x, y = [0.1, peak / terabytes_per_s, 1e4], [0.1 * terabytes_per_s, peak, peak]
            traces.append({"name": f"{name} datasheet limit", "mode": "lines", "x": x, "y": y, "line": line})
    axes = ({"title": {"text": text}, "type": "log", "dtick": 1} for text in ("FLOPs per byte", "TFLOP/s"))
    return _figure(f"Roofline of {device.name}; area is time", traces, *axes)


def pipeline(timeline: Timeline) -> Figure:
    """A row for each rank, and a colour for each kind of pass."""
    figure = streams("One step", timeline)
    for trace, colour in zip(figure["data"], _COLOURS, strict=False):
        trace["y"] = [f"rank {span.stage}" for span in timeline.spans if span.stream == trace["name"]]
        trace["marker"]["color"] = colour
    figure["layout"] |= {"showlegend": True, "xaxis": {"title": {"text": "ms"}}}
    return figure


def streams(title: str, timeline: Timeline) -> Figure:
    """Opens on a few layers, since single kernels are too thin to see in a whole step."""
    spans = timeline.spans
    pipelined = any(span.stage for span in spans)
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": stream,
            "y": [f"stage {span.stage} " * pipelined + stream for span in own],
            "base": [span.start_us / 1e3 for span in own],
            "x": [span.duration_us / 1e3 for span in own],
            "hovertext": [_text(f"{span.name}: {span.duration_us:.1f} µs") for span in own],
            "hoverinfo": "text",
            "marker": {
                "color": _COLOUR_OF.get(stream, _COLOURS[0]),
                "line": {"color": "white", "width": 0.5},
            },
        }
        for stream in dict.fromkeys(span.stream for span in spans)
        if (own := [span for span in spans if span.stream == stream])
    ]
    end_ms = max(span.start_us + span.duration_us for span in spans[:40]) / 1e3
    x_axis = {"title": {"text": "ms; double-click for the whole step"}, "range": [0, end_ms]}
    y_axis = {"autorange": "reversed", "showgrid": False, "ticksuffix": "  "}
    return _figure(title, traces, x_axis, y_axis, barmode="overlay", showlegend=False)


def timelines(title: str, rows: Mapping[str, Sequence[Span]]) -> Figure:
    """A row for each name, and a colour for each kind of kernel."""
    by_kind: dict[str, list[tuple[str, Span]]] = {}
    for row, spans in rows.items():
        for span in spans:
            by_kind.setdefault(span.category, []).append((row, span))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": kind,
            "y": [row for row, _ in own],
            "base": [round(span.start_us / 1e3, 4) for _, span in own],
            "x": [round(span.duration_us / 1e3, 4) for _, span in own],
            "hovertext": [_text(f"{span.name}: {span.duration_us:.1f} µs") for _, span in own],
            "hoverinfo": "text",
            # Plotly widens a bar without an outline to a whole pixel, which would hide the gaps.
            "marker": {"color": _COLOUR_OF.get(kind), "line": {"width": 0.02, "color": _COLOUR_OF.get(kind)}},
        }
        for kind, own in by_kind.items()
    ]
    y_axis = {"categoryarray": list(rows)[::-1], "showgrid": False, "ticksuffix": "  "}
    x_axis = {"title": {"text": "ms; drag to zoom"}}
    return _figure(title, traces, x_axis, y_axis, barmode="overlay", showlegend=True, height=260)


def over_time(title: str, unit: str, rows: Sequence[Record], series: Mapping[str, str]) -> Figure:
    times = [row["time_s"] for row in rows]
    traces = [
        {"name": name, "mode": "lines", "connectgaps": True, "x": times, "y": [row[key] for row in rows]}
        for key, name in series.items()
    ]
    y_axis = {"title": {"text": unit}, "rangemode": "tozero"}
    return _figure(title, traces, {"title": {"text": "Time (s)"}}, y_axis, hovermode="x unified")


def hit_rate(rows: Sequence[Record], size_key: str, marks: Mapping[str, tuple[float, float]] = {}) -> Figure:
    """`marks` are sizes with their hit rates, by name."""
    line = {"name": "one shared cache", "mode": "lines+markers", "marker": {"size": 5}}
    traces = [line | {"x": [row[size_key] for row in rows], "y": [row["hit_pct"] for row in rows]}]
    traces += [
        {
            "name": name,
            "mode": "markers",
            "marker": {"size": 12, "symbol": "diamond"},
            "x": [size],
            "y": [hit_pct],
        }
        for name, (size, hit_pct) in marks.items()
    ]
    x_axis = {
        "title": {"text": f"Cache size ({unit_of(size_key) or 'tokens'})"},
        "type": "log",
        "dtick": "D2",
    }
    return _figure(
        "Prompt tokens found in the cache",
        traces,
        x_axis,
        {"title": {"text": "% of prompt tokens"}, "range": [0, 100]},
    )


def _axis(key: str, currency: str | None = None, *, log: bool = False) -> dict[str, Any]:
    name, _, unit = heading(key, currency).partition("\n")
    scale = {"type": "log", "dtick": "D2", "minorloglabels": "complete"} if log else {"rangemode": "tozero"}
    return {"title": {"text": _text(f"{name} ({unit})" if unit else name)}} | scale


def _figure(title: str, traces: list[Any], x_axis: Record, y_axis: Record, **layout: Any) -> Figure:
    return {"title": title, "data": traces, "layout": {"xaxis": x_axis, "yaxis": y_axis, **layout}}


def _text(text: str) -> str:
    """Plotly reads tags and links in its labels."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
