import csv
import io
import json
import math

import openpyxl
import pytest

from tensor_cast.report.labels import printable, show
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.report.workbook import to_xlsx

RECORDS = [
    {"note": "=SUM(A1)", "latency/ttft_ms": 1234.5, "ok": True, "delta": "-5"},
    {"note": "@x, y\x07", "latency/ttft_ms": math.nan, "ok": False, "delta": -5},
]


def test_csv_has_plain_numbers_and_no_formulas():
    assert list(csv.reader(io.StringIO("".join(to_csv(RECORDS))))) == [
        ["note", "latency/ttft_ms", "ok", "delta"],
        ["'=SUM(A1)", "1234.5", "true", "-5"],
        ["'@x, y\x07", "", "false", "-5"],
    ]


def test_json_has_no_nan():
    assert json.loads("".join(to_json(RECORDS))) == [RECORDS[0], RECORDS[1] | {"latency/ttft_ms": None}]


def test_a_workbook_has_numbers_units_filters_and_assumptions():
    book = openpyxl.load_workbook(io.BytesIO(to_xlsx(RECORDS, {"Command": "=tcast"})))
    sheet = book["Results"]
    assert (sheet["B2"].value, sheet["B2"].number_format) == (1234.5, '#,##0.00 "ms"')
    assert (sheet["A2"].value, sheet["A2"].data_type) == ("=SUM(A1)", "s")
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:D3")
    assert [(cell.value, cell.data_type) for cell in book["Assumptions"][1]] == [
        ("Command", "s"),
        ("=tcast", "s"),
    ]


@pytest.mark.parametrize(
    ("value", "text"),
    [(12345.6, "12,346"), (99.96, "100"), (9.996, "10.0"), (0.01234, "0.0123"), (None, "-")],
)
def test_figures_are_rounded_for_people(value, text):
    assert show(value) == text


def test_control_characters_are_spelled_out():
    assert printable("é\x1b[2J\n") == "é\\x1b[2J\\n"
