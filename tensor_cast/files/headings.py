"""Which column each heading of a table stands for."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import TypeAlias

from tensor_cast.errors import InputError

MAX_COLUMNS = 4096
KEEP = "keep"

ColumnMap: TypeAlias = Mapping[str, str | None]
"""The user's word on what headings mean. None or "keep" passes a column through unread."""


class Headings:
    """`known` names the columns that a reader understands; one that ends in a slash, every path under it.

    "Input Len" and "input-len" are input_len. A heading among the `aliases` stands for a known column that
    the table does not have under its own name.
    """

    def __init__(
        self, known: Collection[str], aliases: Mapping[str, str] = {}, mapped: ColumnMap | None = None
    ) -> None:
        self.known = {squeeze(name): name for name in known}
        self._aliases = {squeeze(alias): name for alias, name in aliases.items() if name in known}
        self._mapped = {squeeze(heading): self._target(heading, to) for heading, to in (mapped or {}).items()}
        self._given = list(mapped or ())

    def knows(self, heading: str) -> bool:
        return bool(self._named(heading) or self._aliases.get(squeeze(heading)))

    def is_mapped(self, heading: str) -> bool:
        return squeeze(heading) in self._mapped

    def columns(self, headings: Iterable[str], place: str) -> list[str]:
        """Known columns get their proper names, and the others keep their headings."""
        headings = list(headings)
        if len(headings) > MAX_COLUMNS:
            raise InputError(f"{place}: more than the limit of {MAX_COLUMNS:,} columns")
        named = list(map(self._named, headings))
        columns: dict[str, str] = {}
        for position, (heading, name) in enumerate(zip(headings, named, strict=True), 1):
            alias = None if self.is_mapped(heading) else self._aliases.get(squeeze(heading))
            name = name or (alias if alias not in named else None)
            if name in columns:
                raise InputError(
                    f"{place}: two columns are named {name} ({columns[name]!r} and {heading!r}); "
                    f'keep one, or pass one through with --column "{heading}={KEEP}"'
                )
            if name is None:
                name = f"input/{heading}" if self._spelled(heading) else heading
                name = name if name and name not in columns else f"{name or 'column'} {position}"
            columns[name] = heading
        return list(columns)

    def require_mapped(self, headings: Iterable[str], source: object) -> None:
        found = set(map(squeeze, headings))
        for heading in self._given:
            if squeeze(heading) not in found:
                raise InputError(f"`columns` names the heading {heading!r}, which {source} does not have")

    def _target(self, heading: str, to: str | None) -> str | None:
        if to is None or squeeze(to) in ("", KEEP):
            return None
        name = self._spelled(to) or self._aliases.get(squeeze(to))
        if name is None:
            raise InputError(f"`columns` maps {heading!r} to {to!r}, which is not a column that is read here")
        return name

    def _named(self, heading: str) -> str | None:
        return self._mapped[squeeze(heading)] if self.is_mapped(heading) else self._spelled(heading)

    def _spelled(self, heading: str) -> str | None:
        root, slash, rest = heading.partition("/")
        if slash and squeeze(root + slash) in self.known:
            path = "/".join(re.sub(r"[\s-]+", "_", part.strip().lower()) for part in rest.split("/"))
            return self.known[squeeze(root + slash)] + path
        return self.known.get(squeeze(heading))


@cache
def squeeze(heading: str) -> str:
    """Without case, separators, or a closing "(tokens)", which is the unit of every length."""
    timed = re.sub(r"([\s_-][sS]|(?<=[a-z])S)$", "(s)", heading.strip())  # step_s is not steps
    return re.sub(r"[(\[]tok(en)?s?[)\]]$|[\s_\-–.\ufeff\u200b]+", "", timed.casefold())
