"""A report's content, apart from how a terminal or a page lays it out."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from tensor_cast.files.records import Record, columns_of

Figure: TypeAlias = dict[str, Any]
"""Plotly's JSON."""


class Section(NamedTuple):
    """Its parts come in this order, and any may be missing."""

    title: str = ""
    charts: Sequence[Callable[[], Figure]] = ()
    rows: Sequence[Record] = ()
    columns: Mapping[str, str] = {}
    """From key to heading; a heading's second line is its unit."""
    code: str = ""
    facts: Mapping[str, str] = {}
    """By name; an empty one is left out. A page tells these in its assumptions instead."""
    notes: Sequence[str] = ()
    page_only: bool = False

    @classmethod
    def of_rows(cls, rows: Sequence[Record], columns: Sequence[str] | None = None) -> "Section":
        """Return a table of these columns, or of all, whose headings are their keys."""
        return cls(rows=rows, columns={key: key for key in columns or columns_of(rows)})


class Highlight(NamedTuple):
    value: float
    likely: str = ""
    """Its range."""


class Report(NamedTuple):
    answer: str
    sections: list[Section]
    records: Sequence[Record]
    highlights: Mapping[str, Highlight] = {}
    """A few figures by heading, which a page shows large."""
    warnings: Sequence[str] = ()
    odds: str = ""
    """What a page says of a plan's odds, under those figures."""
    remedies: Sequence[Record] = ()
    """The changes to the question that its words suggest, which the live page offers as buttons."""

    @classmethod
    def of(cls, *sections: Section) -> "Report":
        """Return a report that is only these sections."""
        return cls("", list(sections), [])
