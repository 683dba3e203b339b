"""A fleet's file is read as its author meant it, or refused by name."""

from datetime import datetime, time, timedelta

import openpyxl
import pytest

import tensor_cast as tc
from tensor_cast.fleets.fleet_plan import template
from tensor_cast.fleets.fleet_reading import read_forecast

FLEET = """
services:
  - {{model: Qwen/Qwen3-8B, peak_rate: 5, max_tpot_ms: 30, input_len: 900, output_len: 90, {service}}}
curves:
  {curve}: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24]
hardware:
  - {{device: H100, life_years: 4, buy_price: {price}}}
policy: {{electricity_price: 0.10}}
"""
AM_PM = [f"{hour % 12 or 12} {'am' if hour < 12 else 'pm'}" for hour in range(24)]
DAYS = ["Mon", "Tuesday", "Wed", "Thu", "Fri", "Sat", "Sun"]


@pytest.fixture
def from_yaml(tmp_path):
    def read(service="name: Chat", curve="Day", price="260000"):
        (tmp_path / "fleet.yaml").write_text(FLEET.format(service=service, curve=curve, price=price))
        return read_forecast(tmp_path / "fleet.yaml")

    return read


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    path = tmp_path_factory.mktemp("fleet") / "example.xlsx"
    path.write_bytes(template())
    return path


@pytest.fixture
def book(example):
    return openpyxl.load_workbook(example)


@pytest.fixture
def from_book(book, tmp_path):
    def read():
        book.save(tmp_path / "fleet.xlsx")
        return read_forecast(tmp_path / "fleet.xlsx")

    return read


@pytest.mark.parametrize("price", ["260,000", "260.000", "'260,000'"])
def test_a_price_with_a_thousands_mark_is_never_260(from_yaml, price):
    with pytest.raises(tc.InputError, match=r"buy_price.*260[,.]000"):
        from_yaml(price=price)


@pytest.mark.parametrize("name", ["No", "on", "1.10", "007"])
def test_a_name_keeps_its_spelling(from_yaml, name):
    forecast = from_yaml(f"name: {name}, curve: {name}", curve=name)
    assert (forecast.services[0].name, forecast.services[0].cells["curve"]) == (name, name)


def test_null_is_no_name(from_yaml):
    with pytest.raises(tc.InputError, match="services entry 1, column name"):
        from_yaml("name: null")
    with pytest.raises(tc.InputError, match="a curve is named null"):
        from_yaml("name: Chat, curve: null", curve="null")


@pytest.mark.parametrize(("text", "percentile"), [("95%", 95), ("p99.9", 99.9), ("90th", 90), ("100%", 100)])
def test_a_percentile_as_people_write_it(from_yaml, text, percentile):
    assert from_yaml(f"name: Chat, percentile: {text}").services[0].limits.percentile == percentile


@pytest.mark.parametrize(
    ("value", "shown", "percentile"), [(0.95, "0%", 95), (1, "0.0%", 100), (95, '0"%"', 95)]
)
def test_a_percentile_in_a_cell_that_shows_percent(book, from_book, value, shown, percentile):
    book["Services"]["K5"], book["Services"]["K5"].number_format = value, shown
    assert from_book().services[0].limits.percentile == percentile


@pytest.mark.parametrize(
    ("hide", "message"),
    [
        (
            lambda book: setattr(book["Services"].row_dimensions[6], "hidden", True),
            "Services, row 6: .* hidden",
        ),
        (
            lambda book: book["Hardware"].column_dimensions.group("F", "G", hidden=True),
            "F5: its column is hidden",
        ),
        (lambda book: setattr(book["Policy"], "sheet_state", "hidden"), "the sheet Policy is hidden"),
    ],
)
def test_what_is_hidden_is_named(book, from_book, hide, message):
    hide(book)
    with pytest.raises(tc.InputError, match=message):
        from_book()


def write_curves(book, hours, values):
    sheet = book["Curves"]
    curves = sum(bool(heading.value) for heading in sheet[4][1:])
    for row, (hour, value) in enumerate(zip(hours, values, strict=True), 5):
        for column, cell in enumerate([hour, *[value] * curves], 1):
            sheet.cell(row, column, cell).number_format = "General"
        if isinstance(hour, time | timedelta | datetime):
            sheet.cell(row, 1).number_format = "[h]:mm" if isinstance(hour, timedelta) else "h:mm"


@pytest.mark.parametrize(
    "hours",
    [
        AM_PM,
        ["Midnight", *(each.upper().replace(" ", ":00 ") for each in AM_PM[1:12]), "noon", *AM_PM[13:]],
        [time(hour) for hour in range(24)],
        [timedelta(hours=hour + 1) for hour in range(24)],
        [f"{hour:02}:00-{hour + 1:02}:00" for hour in range(24)],
        [f"{day} {hour}" for day in DAYS for hour in AM_PM],
        [datetime(2026, 6, 1) + timedelta(hours=hour) for hour in range(168)],
    ],
    ids=["am", "words", "times", "to 24:00", "spans", "days", "dates"],
)
def test_hours_are_read_and_put_in_order(book, from_book, hours):
    values = list(range(1, len(hours) + 1))
    write_curves(book, hours[6:] + hours[:6], values[6:] + values[:6])
    assert next(iter(from_book().curves.values())) == values


def test_a_week_whose_hours_start_again_each_day_keeps_its_order(book, from_book):
    write_curves(book, list(range(24)) * 7, range(168))
    assert next(iter(from_book().curves.values())) == list(range(168))


@pytest.mark.parametrize(("hour", "message"), [("2 am", "where hour 3 is due"), ("3:30", "not a whole hour")])
def test_an_hour_that_is_out_of_place_is_named(book, from_book, hour, message):
    write_curves(book, [*AM_PM[:3], hour, *AM_PM[4:]], range(24))
    with pytest.raises(tc.InputError, match=f"cell A8: .*{message}"):
        from_book()
