"""Streams a trace of the PyTorch profiler, and keeps a few numbers of each event that matters."""

import gzip
import io
import json
import math
import zlib
from array import array
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

import ijson
import numpy as np
from numpy.typing import NDArray

from tensor_cast.calibration.profiling.kernel_kinds import Operator, kind_table
from tensor_cast.catalog import Catalog
from tensor_cast.errors import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
_T = TypeVar("_T", bound=Hashable)

MOST_HEADER_TOKENS = 200_000
_MOST_TENSORS = 3
_HEAD_BYTES = 2**18
# Releases before PyTorch 1.13 spell them with capitals.
_KERNELS, _COPIES = ("kernel", "Kernel"), ("gpu_memcpy", "gpu_memset", "Memcpy", "Memset")
_LAUNCHES, _OPERATORS = ("cuda_runtime", "cuda_driver", "Runtime"), ("cpu_op", "Operator")
_ANNOTATIONS = ("execute_", "step[", "ProfilerStep#")
_HOW = "record one with torch.profiler and `export_chrome_trace`, or with an engine's /start_profile"


class Annotation(NamedTuple):
    start_us: float
    name: str


class TracedWork(NamedTuple):
    """What a kernel is. On a CPU it has only an operator."""

    name: str
    operator: Operator
    is_copy: bool


class KernelEvents(NamedTuple):
    """A column for each figure, in the order in which the kernels started."""

    start_us: Floats
    duration_us: Floats
    launched_us: Floats
    work: Integers
    """Places in the trace's `works`."""
    call: Integers
    """The kernels of one call of an operator share this."""

    def at(self, places: Any) -> "KernelEvents":
        return KernelEvents(*(column[places] for column in self))


class ProfilerTrace(NamedTuple):
    path: str
    kernels: KernelEvents
    works: list[TracedWork]
    annotations: list[Annotation]
    is_of_cpu: bool
    device_name: str
    rank: int
    world_size: int
    notes: list[str]


def is_profiler_trace(path: str) -> bool:
    """It goes by the start of a regular file, since a pipe can be read only once."""
    try:
        if not Catalog.current.path(path).is_file():
            return False
        with _opened(path) as stream:
            return b'"traceEvents"' in stream.read(_HEAD_BYTES)
    except (InputError, OSError, ValueError):
        return False


def read_trace(path: str) -> ProfilerTrace:
    events = _Events()
    with _opened(path) as stream:
        header, prefix = _header(stream, path)
        stream.rewind()
        for event in ijson.items(stream, prefix, use_float=True):
            try:
                events.add(event)
            except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
                raise InputError(f"{path} has an event that is not the profiler's: {event!r:.100}") from None
    notes: list[str] = []
    if events.kernels:
        kernels, works = events.of_device(notes)
    elif events.launches_kernels:
        raise InputError(f"{path} has launches and no kernels; record it with ProfilerActivity.CUDA too")
    elif events.operators:
        kernels, works = events.of_cpu()
    else:
        raise InputError(f"{path} has no kernels and no operators of PyTorch; {_HOW}")
    if not kernels.duration_us.sum():
        raise InputError(f"{path} has no kernel that took any time")
    rank, world_size = (header.get(f"distributedInfo.{name}") for name in ("rank", "world_size"))
    return ProfilerTrace(
        path,
        kernels.at(np.argsort(kernels.start_us, kind="stable")),
        works,
        sorted(events.annotations),
        is_of_cpu=not events.kernels,
        device_name=str(header.get("deviceProperties.item.name") or ""),
        rank=rank if isinstance(rank, int) and rank > 0 else 0,
        world_size=world_size if isinstance(world_size, int) and world_size > 0 else 1,
        notes=notes,
    )


class _AsUtf8:
    """ijson reads only valid UTF-8, and the profiler writes names as it finds them."""

    def __init__(self, stream: Any) -> None:
        encoding = json.detect_encoding(stream.read(4))
        stream.seek(0)
        self._text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")

    def read(self, size: int) -> bytes:
        return self._text.read(size).encode()

    def rewind(self) -> None:
        self._text.seek(0)


@contextmanager
def _opened(path: str) -> Iterator[_AsUtf8]:
    try:
        with Catalog.current.open(path) as file:
            if not file.seekable():
                raise InputError(f"{path} is a pipe; save the trace in a file")
            is_packed = file.read(2) == b"\x1f\x8b"
            file.seek(0)
            yield _AsUtf8(gzip.GzipFile(fileobj=file) if is_packed else file)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise InputError(f"{path} is cut short or damaged; copy it again once it has been written") from None
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except ijson.JSONError as error:
        if "premature EOF" in str(error) or "Incomplete JSON" in str(error):
            raise InputError(f"{path} is cut short; copy it again once it has been written") from None
        reason = str(error).partition("\n")[0].partition("error: ")[2].rstrip(".")
        raise InputError(f"{path} is not valid JSON ({reason:.60}), so it is no trace; {_HOW}") from None


def _header(stream: _AsUtf8, path: str) -> tuple[dict[str, Any], str]:
    """Return the values that come before the events, by their paths, and the path of an event."""
    header: dict[str, Any] = {}
    for prefix, token, value in islice(ijson.parse(stream, use_float=True), MOST_HEADER_TOKENS):
        if token == "start_array" and prefix in ("", "traceEvents"):
            return header, f"{prefix}.item".lstrip(".")
        header.setdefault(prefix, value)
    raise InputError(f"{path} is not a profiler's trace, since it has no traceEvents; {_HOW}")


class _Numbered(dict[_T, int], Generic[_T]):
    """Numbers each distinct value as it is first seen."""

    def __missing__(self, value: _T) -> int:
        self[value] = len(self)
        return self[value]


@dataclass
class _Events:
    """Each kind of event is a flat array of rows, which takes a tenth of the memory of its text."""

    kernels: "array[float]" = field(default_factory=lambda: array("d"))
    operators: "array[float]" = field(default_factory=lambda: array("d"))
    launches: "array[float]" = field(default_factory=lambda: array("d"))
    annotations: list[Annotation] = field(default_factory=list)
    kernel_names: _Numbered[tuple[str, bool]] = field(default_factory=_Numbered)
    distinct_operators: _Numbered[Operator] = field(default_factory=lambda: _Numbered({Operator(): 0}))
    places: _Numbered[Hashable] = field(default_factory=_Numbered)
    """The devices and the threads."""
    has_shapes: dict[str, bool] = field(default_factory=dict)
    launches_kernels: bool = False

    def add(self, event: dict[str, Any]) -> None:
        category = event.get("cat")
        if category == "python_function" or event.get("ph") != "X":
            return
        name, arguments = event["name"], event.get("args") or {}
        if category in _KERNELS or category in _COPIES:
            identity = self.kernel_names[str(name), category in _COPIES]
            links = arguments.get("correlation", -1), _external_id(arguments)
            self.kernels.extend((*_times(event), identity, self.places[event.get("pid")], *links))
        elif category in _LAUNCHES:
            self.launches_kernels = self.launches_kernels or "Launch" in name
            self.launches.extend((arguments.get("correlation", -1), _times(event)[0]))
        elif category != "gpu_user_annotation" and name.startswith(_ANNOTATIONS):
            self.annotations.append(Annotation(_times(event)[0], name))
        elif category in _OPERATORS:
            identity = self.distinct_operators[self._operator(name, arguments)]
            thread = self.places[event.get("pid"), event.get("tid")]
            self.operators.extend((*_times(event), identity, thread, _external_id(arguments)))

    def _operator(self, name: str, arguments: dict[str, Any]) -> Operator:
        if name not in self.has_shapes:
            self.has_shapes[name] = name in kind_table().products or bool(kind_table().attention.search(name))
        if not self.has_shapes[name]:
            return Operator(name)
        dims, types = (arguments.get(key, ())[:_MOST_TENSORS] for key in ("Input Dims", "Input type"))
        sizes = tuple(tuple(size for size in each if isinstance(size, int)) for each in dims)
        return Operator(name, sizes, tuple(map(str, types)))

    def of_device(self, notes: list[str]) -> tuple[KernelEvents, list[TracedWork]]:
        rows = _rows(self.kernels, 6)
        busy_us = np.bincount(rows[:, 3].astype(np.int64), rows[:, 1])
        if (devices := np.count_nonzero(busy_us)) > 1:
            notes.append(
                f"The trace has the kernels of {devices} devices, and those of the busiest are read."
            )
            rows = rows[rows[:, 3] == busy_us.argmax()]
        start_us, duration_us, name, _, correlation, call = rows.T
        launches, operators = _rows(self.launches, 2), _rows(self.operators, 5)
        launched_us = _looked_up(correlation, launches[:, 0], launches[:, 1], start_us)
        operator = _looked_up(call, operators[:, 4], operators[:, 2], 0)
        names, distinct = list(self.kernel_names), list(self.distinct_operators)
        pairs, work = np.unique((name * len(distinct) + operator).astype(np.int64), return_inverse=True)
        works = [
            TracedWork(names[first][0], distinct[second], names[first][1])
            for first, second in zip(*np.divmod(pairs, len(distinct)), strict=True)
        ]
        return KernelEvents(start_us, duration_us, launched_us, work, call.astype(np.int64)), works

    def of_cpu(self) -> tuple[KernelEvents, list[TracedWork]]:
        """The outermost operators of each thread are its kernels, unless they only call others."""
        works = [TracedWork("", operator, False) for operator in self.distinct_operators]
        wraps = np.array([bool(kind_table().wrappers.search(work.operator.name)) for work in works])
        rows = _rows(self.operators, 5)
        rows = rows[~wraps[rows[:, 2].astype(np.int64)]]
        rows = rows[np.lexsort((-rows[:, 1], rows[:, 0], rows[:, 3]))]
        outermost = []
        for own in np.split(rows, 1 + np.flatnonzero(np.diff(rows[:, 3]))):
            # Times are rounded, so one is taken to be within another if its middle is.
            ends_us = np.maximum.accumulate(own[:, 0] + own[:, 1])
            outermost.append(own[own[:, 0] + own[:, 1] / 2 > np.append(-math.inf, ends_us)[:-1]])
        start_us, duration_us, work, *_ = np.concatenate(outermost).T
        calls = np.arange(len(work), dtype=np.int64)
        return KernelEvents(start_us, duration_us, start_us, work.astype(np.int64), calls), works


def _times(event: dict[str, Any]) -> tuple[float, float]:
    start_us, duration_us = float(event["ts"]), float(event["dur"])
    if not math.isfinite(start_us + duration_us):
        raise ValueError
    return start_us, max(0.0, duration_us)  # an event that never ended has -1


def _external_id(arguments: dict[str, Any]) -> int:
    return int(arguments.get("External id") or arguments.get("external id") or -1)


def _rows(values: "array[float]", width: int) -> Floats:
    return np.frombuffer(values).reshape(-1, width)


def _looked_up(wanted: Floats, keys: Floats, values: Floats, default: Any) -> Floats:
    if not len(keys):
        return np.zeros(len(wanted)) + default  # type: ignore[no-any-return]
    order = np.argsort(keys)
    places = order[np.minimum(np.searchsorted(keys, wanted, sorter=order), len(keys) - 1)]
    return np.where((keys[places] == wanted) & (wanted >= 0), values[places], default)
