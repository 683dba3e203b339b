"""The one table reader: CSV as any spreadsheet saves it, XLSX, and lists of records in YAML or JSON."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, islice, pairwise, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from tensor_cast.errors import InputError
from tensor_cast.files.cells import (
    Notation,
    currency_of,
    read_flag,
    read_number,
    read_percentile,
    unguard_formula,
)
from tensor_cast.files.entries import Entries, as_list, is_json, is_json_lines, json_list, line_entries
from tensor_cast.files.headings import Headings
from tensor_cast.files.records import Record, flatten
from tensor_cast.files.text import MAX_FILE_BYTES, FilePath, read_text
from tensor_cast.files.yaml import load_yaml

if TYPE_CHECKING:
    from tensor_cast.files.workbooks import Sheet

HEADER_SEARCH_ROWS = 50
NOTATION_SAMPLE_ROWS = 1000
MAX_ROWS = 20_000_000

_FILLED_LINE = re.compile(r"[^\s,;|][^\r\n]*")
_Unpack: TypeAlias = Callable[[Entries], Entries]
_Lines: TypeAlias = Iterable[tuple[int, list[Any]]]
_T = TypeVar("_T")


class _Grid(NamedTuple):
    """A sheet of a workbook, or a text file under one delimiter."""

    lines: _Lines
    delimiter: str = ","
    sheet: str | None = None
    hidden_rows: frozenset[int] = frozenset()

    @classmethod
    def of(cls, sheet: "Sheet") -> "_Grid":
        return cls(sheet.lines, sheet=sheet.title, hidden_rows=sheet.hidden_rows)


class CellError(InputError):
    """One cell of a row is bad input."""

    column = ""


@dataclass(slots=True)
class Row:
    """Cells by column. Known columns have their proper names, others their headings; a blank is None."""

    cells: Record
    place: str
    """For messages: "runs.csv, line 7"."""
    notation: Notation
    fault: str | None = None
    """Why no cell of this row can be trusted; reading one raises it."""
    remarks: tuple[str, ...] = ()
    """What else in its file looks like input, and was not read."""
    line: int = 0
    """Its number in a sheet or a text file."""
    letters: Mapping[str, str] | None = None
    """By column, where a message names a cell by its address."""

    def has(self, column: str) -> bool:
        return self.cells.get(column) is not None

    def text(self, column: str) -> str:
        return self._read(column, lambda cell: str(cell).strip())

    def number(self, column: str) -> float:
        return self._read(column, lambda cell: read_number(cell, self.notation))

    def count(self, column: str) -> int:
        cell = self.cells.get(column)
        if type(cell) is int and not self.fault and abs(cell) < 2**53:  # as in millions of a trace's rows
            return cell
        if type(cell) is str and not self.fault and len(cell) < 16 and cell.isdecimal():
            return int(cell)
        return int(self._read(column, lambda cell: read_number(cell, self.notation, whole=True)))

    def percentile(self, column: str) -> float:
        return self._read(column, lambda cell: read_percentile(cell, self.notation))

    def flag(self, column: str) -> bool:
        return self._read(column, read_flag)

    def error(self, column: str, problem: str) -> InputError:
        where = f"{self.place}, column {column}"
        if self.letters and column in self.letters:
            where = f"{self.place.rpartition(',')[0]}, cell {self.letters[column]}{self.line}"
        error = CellError(f"{where}: {problem}")
        error.column = column
        return error

    def _read(self, column: str, convert: Callable[[Any], _T]) -> _T:
        if self.fault:
            raise InputError(f"{self.place}: {self.fault}")
        cell = self.cells.get(column)
        if cell is None:
            raise self.error(column, "the cell is blank")
        try:
            return convert(cell)
        except ValueError as problem:
            raise self.error(column, f"{cell!r} {problem}") from None


@dataclass(frozen=True)
class Table:
    columns: list[str]
    """The header; for a list of records, the keys of the first thousand."""
    rows: Iterable[Row]
    """Read as they are asked for, once. Empty rows are left out."""
    sheet: str | None = None
    header_line: int = 1


def read_table(
    path: FilePath, names: Headings, max_rows: int = MAX_ROWS, unpack: _Unpack = lambda entries: entries
) -> Table:
    """The headings that `names` knows also tell the header from a title.

    `unpack` takes the records out of the entries of a JSON or YAML file, where those wrap them.
    """
    suffix = Path(path).suffix.lower()
    if suffix in (".xls", ".xlsb", ".ods", ".numbers", ".parquet", ".gz", ".zip"):
        raise InputError(f"{path}: {suffix} files cannot be read; save it as .xlsx or .csv")
    if suffix in (".xlsx", ".xlsm"):
        from tensor_cast.files.workbooks import read_sheets

        sheets = [_Grid.of(sheet) for sheet in read_sheets(path) if not sheet.is_hidden]
        return _from_grids(sheets, f"{path}, row", names)
    is_yaml = suffix in (".yaml", ".yml")
    text = "" if is_yaml else read_text(path)
    if is_yaml or (is_json(text, suffix) and not is_json_lines(text, suffix)):
        items = as_list(load_yaml(path, as_cells=True)) if is_yaml else json_list(text, path)
        _check_length(items, max_rows, path)
        return _from_mappings(*unpack(Entries(enumerate(items, 1), f"{path}, entry")), names)
    if max(map(text.count, "\r\n")) > max_rows:
        _check_length(islice(_FILLED_LINE.finditer(text), HEADER_SEARCH_ROWS, None), max_rows, path)
    if is_json(text, suffix):
        return _from_mappings(*unpack(line_entries(_lines(text), path)), names)
    return _from_grids(
        [_Grid(_csv_lines(text, mark, path), mark) for mark in ",;\t|"], f"{path}, line", names
    )


def table_of(records: Iterable[Mapping[str, Any]], names: Headings, place: str = "row") -> Table:
    """Records that are already in memory, read by the same rules."""
    return _from_mappings(enumerate(records, 1), place, names)


def table_of_sheet(path: FilePath, sheet: "Sheet", names: Headings) -> Table:
    """One of the sheets that `read_sheets` gives. A value in a hidden column is refused."""
    from openpyxl.utils import get_column_letter

    table = _from_grids([_Grid.of(sheet)], f"{path}, sheet {sheet.title}, row", names)
    numbered = list(enumerate(table.columns, 1))
    letters = {column: get_column_letter(index) for index, column in numbered}
    hidden = [column for index, column in numbered if any(index in span for span in sheet.hidden_columns)]

    def checked(row: Row) -> Row:
        if column := next(filter(row.has, hidden), None):
            raise row.error(column, "its column is hidden; show it if it counts, or else clear it")
        return row

    return replace(table, rows=(checked(replace(row, letters=letters)) for row in table.rows))


class _Header(NamedTuple):
    """The early row of a grid that has most known headings."""

    known: int
    above: list[tuple[int, list[Any]]]
    grid: _Grid
    """From that row on."""


def _find_header(grid: _Grid, names: Headings) -> _Header:
    early: list[tuple[int, list[Any]]] = []
    rest: _Lines = ((number, cells) for number, cells in grid.lines if not all(map(_is_blank, cells)))
    try:
        for line in islice(rest, HEADER_SEARCH_ROWS):
            early.append(line)  # the lines before a fault are kept
    except InputError as fault:  # which may be only the wrong delimiter's
        rest = _raising(fault)
    known = [len({c for c in cells if isinstance(c, str) and names.knows(c)}) for _, cells in early] or [0]
    index = known.index(max(known))
    return _Header(known[index], early[:index], grid._replace(lines=chain(early[index:], rest)))


def _raising(fault: InputError) -> _Lines:
    yield from ()
    raise fault


class NoHeaderError(InputError):
    """No row has a heading that the reader knows."""


def _unread(chosen: _Header, headers: list[_Header], names: Headings) -> Iterator[str]:
    for _, cells in chosen.above:
        for label, value in pairwise(cells):
            if isinstance(label, str) and names.knows(label.rstrip(": ")) and not _is_blank(value):
                yield f"{label.rstrip(': ')} {value!r:.60} above the header is not used; make it a column."
    for other in headers:
        if other.grid.sheet != chosen.grid.sheet and other.known >= min(2, chosen.known):
            yield f"Only the sheet {chosen.grid.sheet!r} is read, and not {other.grid.sheet!r}."


def _from_grids(grids: list[_Grid], place: str, names: Headings) -> Table:
    """Of all delimiters or sheets, and all early rows, the header is the one with most known headings."""
    if {"Summary", "Results"} <= {grid.sheet for grid in grids}:  # of our own workbooks
        grids = [grid for grid in grids if grid.sheet != "Summary"]
    headers = [_find_header(grid, names) for grid in grids]
    chosen = max(headers, key=lambda header: header.known, default=None)
    if chosen is None or not chosen.known:
        if chosen and chosen.grid.sheet:
            next(iter(chosen.grid.lines), None)  # a damaged sheet says so
        examples = ", ".join(islice(names.known.values(), 6))
        raise NoHeaderError(
            f"{place.rpartition(',')[0]} has no header row; name its columns, such as {examples}"
        )
    lines, delimiter = iter(chosen.grid.lines), chosen.grid.delimiter
    remarks = tuple(_unread(chosen, headers, names))
    header_line, header = next(lines)
    headings = ["" if cell is None else unguard_formula(str(cell)).strip() for cell in header]
    while not headings[-1]:
        headings.pop()
    columns = names.columns(headings, f"{place} {header_line}")
    names.require_mapped(headings, place.rpartition(",")[0])
    sample = list(islice(lines, NOTATION_SAMPLE_ROWS))
    # A version such as 0.35 and a range such as 11,45 are spelled alike in every locale.
    telling = [
        index
        for index, name in enumerate(columns)
        if names.knows(name) and not name.endswith(("version", "_range", "_rates", "_id"))
    ]
    notation = Notation.of((cells[i] for _, cells in sample for i in telling if i < len(cells)), delimiter)

    # Our own results come with a filter, and each of their rows stands alone.
    hidden_rows = frozenset() if "format_version" in columns else chosen.grid.hidden_rows

    def rows() -> Iterator[Row]:
        for number, cells in chain(sample, lines):
            if cells != header:  # joined files repeat their header
                row = Row(dict.fromkeys(columns), f"{place} {number}", notation, remarks=remarks, line=number)
                row.cells.update(zip(columns, map(_clean, cells), strict=False))
                if number in hidden_rows:
                    row.fault = "this row is hidden or filtered out; show it if it counts, or else delete it"
                elif not all(map(_is_blank, cells[len(columns) :])):
                    row.fault = f"more cells than headings; name every column and quote any {delimiter!r}"
                elif delimiter == "," and (split := _split_number(cells, len(header), telling)):
                    row.fault = f"{split} looks like one number that has shifted the row; drop its comma"
                yield row

    return Table(columns, _in_one_currency(rows(), columns, names), chosen.grid.sheet, header_line)


def _split_number(cells: list[Any], width: int, known: list[int]) -> str | None:
    """An unquoted 4,096 makes two cells, and the row still looks whole if its last is blank or missing."""
    for index in known:
        if index + 1 < len(cells) and isinstance(tail := cells[index + 1], str) and len(tail) == 3:
            text = f"{cells[index]},{tail}"
            is_suspect = len(cells) > width or (tail[0] == "0" and (index + 1 in known or len(cells) < width))
            if is_suspect and re.fullmatch(r"[1-9][0-9]{0,2},[0-9]{3}", text):
                return text
    return None


def _in_one_currency(rows: Iterable[Row], columns: list[str], names: Headings) -> Iterator[Row]:
    prices = [column for column in columns if "price" in column and names.knows(column)]
    first = None
    for row in rows:
        for column in prices:
            sign = currency_of(row.cells.get(column))
            first = first or sign
            if sign and sign != first:
                raise row.error(column, f"this price is in {sign} and an earlier one in {first}; convert one")
        yield row


def _from_mappings(items: Iterable[tuple[int, Any]], place: str, names: Headings) -> Table:
    columns_of = cache(lambda keys: names.columns(keys, place.rpartition(",")[0] or "a row"))
    seen: set[str] = set()
    notation = Notation()

    def row(number: int, item: Any) -> Row:
        if not isinstance(item, Mapping):
            raise InputError(f"{place} {number}: expected keys with values, not {item!r:.40}")
        flat = flatten(item)
        seen.update(flat)
        cells = [None if isinstance(cell, str) and not cell.strip() else cell for cell in flat.values()]
        return Row(dict(zip(columns_of(tuple(flat)), cells, strict=True)), f"{place} {number}", notation)

    rows = (row(number, item) for number, item in items)
    sample = list(islice(rows, NOTATION_SAMPLE_ROWS))
    names.require_mapped(seen, place.rpartition(",")[0] or "the list")
    columns = list({column: None for row in sample for column in row.cells})
    return Table(columns, _in_one_currency(chain(sample, rows), columns, names))


def _check_length(rows: Iterable[Any], max_rows: int, path: FilePath) -> None:
    """Before any row is read, which for millions takes minutes and gigabytes."""
    for _ in islice(rows, max_rows, None):
        raise InputError(f"{path} has more than the limit of {max_rows:,} rows; split it")


def _is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _clean(cell: Any) -> Any:
    if isinstance(cell, str):
        return unguard_formula(cell) if cell.strip() else None
    return cell


def _lines(text: str) -> Iterator[str]:
    """Lazily, since a trace may have millions."""
    return (match.group() for match in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _csv_lines(text: str, delimiter: str, path: FilePath) -> _Lines:
    csv.field_size_limit(MAX_FILE_BYTES)  # a gateway's log has whole prompts in its cells
    parse = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    lines, again = tee(_lines(text))
    reader, number = parse(lines), 1
    try:
        for cells in reader:
            written = list(islice(again, reader.line_num + 1 - number))
            if len(written) > 1:
                # A stray quote would swallow the rows up to the next one without a word.
                try:
                    list(parse(written, strict=True))
                except csv.Error:
                    raise csv.Error("a quote is never closed") from None
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: {error}") from None
