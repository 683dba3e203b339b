"""How a key of a record is declared. Headings, units and the reference are all made from this."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform, get_args, overload

from tensor_cast.files.records import Record

_T = TypeVar("_T")

PREFILL = "prefill/"
"""Where there are two pools, the prefill pool's figures have this before their keys."""
LOW, HIGH = "low/", "high/"
"""The ends of a figure's range have these before its key."""
SENSITIVITY = "sensitivity/"
"""With `--sensitivity`, sensitivity/compute/ttft_ms is the change in percent for a tenth more compute."""

UNITS = {
    "tokens_per_s_per_device": "tok/s/device",
    "tokens_per_s_per_user": "tok/s/user",
    "tokens_per_s": "tok/s",
    "requests_per_s": "req/s",
    "gb_s": "GB/s",
    "gib": "GiB",
    "ms": "ms",
    "us": "µs",
    "per_s": "/s",
    "s": "s",
    "kw": "kW",
    "pct": "%",
}
"""Every name ends in its unit, if it has one. This is how people are shown each ending."""


@cache
def unit_of(name: str) -> str:
    return next((unit for ending, unit in UNITS.items() if name.endswith((f"_{ending}", f"/{ending}"))), "")


@dataclass(eq=False)
class Figure(Generic[_T]):
    """One key of a record. On its group's class it is the key, and on an instance the value."""

    description: str
    label: str = ""
    """The heading of its column in a report."""
    unit: str = ""
    """What stands under that heading, if not the unit in its name."""
    echoes: str = ""
    """The field that it repeats as it ran. Editing it in a result file changes that field."""
    name: str = ""
    key: str = ""

    @overload
    def __get__(self, group: None, owner: type) -> str: ...

    @overload
    def __get__(self, group: "FigureGroup", owner: type) -> _T | None: ...

    def __get__(self, group: "FigureGroup | None", owner: type) -> Any:
        return self.key if group is None else group.values.get(self.name)

    def __set__(self, group: "FigureGroup", value: _T | None) -> None:
        group.values[self.name] = value


FIGURES: dict[str, Figure[Any]] = {}
"""The figures of the groups that have been imported, by key. `results/all_figures.py` imports them all."""


@dataclass_transform(kw_only_default=True)
class FigureGroup:
    """The figures whose keys share what comes before the slash. A record has those that were given."""

    prefix: ClassVar[str]
    figures: ClassVar[dict[str, Figure[Any]]]

    def __init_subclass__(cls, prefix: str) -> None:
        cls.prefix, cls.figures = f"{prefix}/", {}
        for name, figure in list(vars(cls).items()):
            if isinstance(figure, Figure):
                cls.declare(name, figure)

    def __init__(self, **values: Any) -> None:
        self.values = values

    @classmethod
    def declare(cls, name: str, figure: Figure[Any]) -> None:
        """Add a figure, as a group does for each one of a series."""
        figure.name, figure.key = name, cls.prefix + name
        figure.unit = figure.unit or unit_of(figure.key)
        cls.figures[name] = FIGURES[figure.key] = figure

    @classmethod
    def key(cls, name: str) -> str:
        """Return the key of a figure whose name is known only at run time."""
        return cls.figures[name].key

    @classmethod
    def kinds(cls) -> dict[str, type]:
        """Return the type of each figure's value."""
        return {name: get_args(annotation)[0] for name, annotation in cls.__annotations__.items()}

    def items(self) -> list[tuple[str, Any]]:
        return [(self.figures[name].key, value) for name, value in self.values.items()]


def record_of(groups: Iterable[FigureGroup], prefix: str = "") -> Record:
    return {prefix + key: value for group in groups for key, value in group.items()}
