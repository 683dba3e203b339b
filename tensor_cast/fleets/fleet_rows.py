"""The rows of a fleet's description. Each field is a key in YAML, and its title a heading in a workbook."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import Annotated, Literal, TypeAlias, get_args

from pydantic import BaseModel, ConfigDict, Field, field_validator
from pydantic.fields import FieldInfo

from tensor_cast.errors import InputError
from tensor_cast.files.records import Record

Way: TypeAlias = Literal["buy", "reserve", "rent"]
"""How a host is paid for."""
WAYS: tuple[Way, ...] = get_args(Way)
KEPT_WAYS: tuple[Way, ...] = ("buy", "reserve")
"""A host that is had in one of these ways is paid for around the clock."""
PARTICIPLES: dict[Way, str] = {"buy": "owned", "reserve": "reserved", "rent": "rented"}
PRICE_OF: dict[Way, str] = {"buy": "buy_price", "reserve": "reserve_per_hour", "rent": "rent_per_hour"}
QUARTER = re.compile(r"(?i)(?:(\d{4})[\s-]*)?Q([1-4])(?:[\s/-]*(\d{4}))?")

# A workbook's formulas check the same bounds, so all of them are inclusive and finite.
_TINY, _HUGE = 1e-9, 1e12


class Mark(Enum):
    """What a field's type and bounds do not say about its cell."""

    LIVE = auto()
    """The workbook's formulas follow it. Any other cell needs a new run."""
    PRICE = auto()
    IN_THOUSANDS = auto()
    """It is a price in the thousands, so that 260.000 could be misread."""
    SHARE = auto()
    PERCENTILE = auto()
    PATH = auto()
    """It may name a file beside the fleet's own."""


OptionalPath: TypeAlias = Annotated[str | None, Mark.PATH]
Price: TypeAlias = Annotated[float | None, Mark.PRICE, Mark.LIVE]
LargePrice: TypeAlias = Annotated[Price, Mark.IN_THOUSANDS]
LiveShare: TypeAlias = Annotated[float, Mark.SHARE, Mark.LIVE]
Stock: TypeAlias = Annotated[int | None, Mark.LIVE]


class FleetRow(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def headings(cls) -> dict[str, str]:
        """Return the heading of each key."""
        return {key: field.title or key for key, field in cls.model_fields.items()}

    @property
    def cells(self) -> Record:
        return self.model_dump()

    def problems(self) -> Iterator[InputError]:
        """Yield what is wrong with valid cells in combination, each error with the key to blame."""
        yield from ()


class ServiceRow(FleetRow):
    # A formula holds the name as a literal, which cannot be long.
    name: str = Field(title="Service", max_length=200)
    model: Annotated[str, Mark.PATH] = Field(title="Model")
    workload: OptionalPath = Field(None, title="Workload")
    trace: OptionalPath = Field(None, title="Trace")
    input_len: int | None = Field(None, title="Input tokens", ge=1, le=int(_HUGE))
    output_len: int | None = Field(None, title="Output tokens", ge=1, le=int(_HUGE))
    weights: list[str] | None = Field(None, title="Allowed precisions")
    max_ttft_ms: float | None = Field(None, title="Max time to first token (ms)", ge=_TINY, le=_HUGE)
    max_tpot_ms: float | None = Field(None, title="Max time per output token (ms)", ge=_TINY, le=_HUGE)
    max_e2e_s: float | None = Field(None, title="Max time per request (s)", ge=_TINY, le=_HUGE)
    percentile: Annotated[float | None, Mark.PERCENTILE] = Field(
        None, title="Limits hold at percentile", ge=1, le=100
    )
    peak_rate: Annotated[float, Mark.LIVE] = Field(
        title="Peak (requests or sessions a second)", ge=1e-6, le=1e7
    )
    curve: str | None = Field(None, title="Demand curve")
    growth: LiveShare = Field(0, title="Growth a quarter", ge=-0.9, le=1)
    api_input_price: Price = Field(None, title="API price for a million input tokens", ge=0, le=_HUGE)
    api_cached_price: Price = Field(None, title="API price for a million cached tokens", ge=0, le=_HUGE)
    api_output_price: Price = Field(None, title="API price for a million output tokens", ge=0, le=_HUGE)
    allow_api: bool = Field(
        False, title="May use the API", description="The plan puts it on the API if that is cheaper."
    )
    notes: str | None = Field(None, title="Notes")
    trace_model: str | None = Field(None, title="Model in the trace")

    @property
    def has_api_prices(self) -> bool:
        return self.api_output_price is not None

    def problems(self) -> Iterator[InputError]:
        if self.trace_model and not self.trace:
            yield InputError("this chooses among the models of a trace, and there is no trace", "trace_model")
        if (self.api_input_price is None) != (self.api_output_price is None):
            yield InputError(
                "give an API's prices for both input and output, or for neither", "api_input_price"
            )
        elif self.allow_api and not self.has_api_prices:
            yield InputError("a service that may use the API needs the API's prices", "api_input_price")


class HardwareRow(FleetRow):
    device: Annotated[str, Mark.PATH] = Field(title="Device")
    devices_per_host: int | None = Field(None, title="Devices in a host", ge=1, le=1024)
    host_power_kw: float | None = Field(None, title="Rated power of a host (kW)", ge=_TINY, le=1000)
    rent_per_hour: Price = Field(None, title="Rent for a device-hour", ge=_TINY, le=1e8)
    reserve_per_hour: Price = Field(None, title="Reserved price for a device-hour", ge=_TINY, le=1e8)
    buy_price: LargePrice = Field(None, title="Purchase price of a host", ge=_TINY, le=_HUGE)
    life_years: Annotated[float | None, Mark.LIVE] = Field(None, title="Life (years)", ge=0.25, le=30)
    upkeep_per_year: LargePrice = Field(None, title="Upkeep of a host a year", ge=0, le=_HUGE)
    rent_stock: Stock = Field(None, title="Most hosts to rent", ge=0, le=10**6)
    reserve_stock: Stock = Field(None, title="Most hosts to reserve", ge=0, le=10**6)
    buy_stock: Stock = Field(None, title="Most hosts to buy", ge=0, le=10**6)
    rent_by: Literal["host", "device"] = Field(
        "host", title="Rent by", description="The smallest unit that can be rented: host or device."
    )
    reserve_term_months: Annotated[int | None, Mark.LIVE] = Field(
        None,
        title="Term of a reservation (months)",
        description="Without one, a reservation runs to the end of the plan.",
        ge=1,
        le=120,
    )
    notes: str | None = Field(None, title="Notes")

    @property
    def prices(self) -> dict[Way, float | None]:
        """The price of a host to buy, and of a device-hour in the other ways. None is not on offer."""
        return {way: getattr(self, PRICE_OF[way]) for way in WAYS}

    @property
    def stocks(self) -> dict[Way, int | None]:
        """The most hosts that can be had in each way. None is no limit."""
        return {"buy": self.buy_stock, "reserve": self.reserve_stock, "rent": self.rent_stock}

    def problems(self) -> Iterator[InputError]:
        if not any(self.prices.values()):
            yield InputError("give a price to rent, to reserve or to buy; none is built in", "rent_per_hour")
        if self.buy_price and self.life_years is None:
            yield InputError("a host that is bought needs its life in years", "life_years")


class CurveHour(FleetRow):
    demand: float = Field(ge=0, le=_HUGE)


class FleetPolicy(FleetRow):
    currency: str | None = Field(None, title="Currency", description="Of every price. Nothing is converted.")
    quarters: int = Field(4, title="Quarters to plan", ge=1, le=20)
    first_quarter: str | None = Field(
        None, title="First quarter", description="Such as 2027 Q1. Each peak is that quarter's."
    )
    spare_hosts: Annotated[int, Mark.LIVE] = Field(
        0, title="Spare hosts", description="Of each kind of device in use: 1 is N+1.", ge=0, le=1000
    )
    spare_share: LiveShare = Field(
        0, title="Spare share", description="Of its working hosts, if that is more.", ge=0, le=1
    )
    headroom: LiveShare = Field(
        0, title="Headroom", description="Added to all demand, for errors in the forecast.", ge=0, le=1
    )
    confidence: Annotated[float, Mark.SHARE] = Field(
        0.8, title="Confidence", description="The odds that a full replica keeps its limits.", ge=0.5, le=0.99
    )
    power_cap_kw: Annotated[float | None, Mark.LIVE] = Field(
        None, title="Power cap (kW)", description="On all hosts' rated power, times PUE.", ge=_TINY, le=_HUGE
    )
    pue: Annotated[float, Mark.LIVE] = Field(
        1, title="PUE", description="The building's power over that of its servers.", ge=1, le=5
    )
    electricity_price: Price = Field(
        None, title="Electricity price for a kWh", description="Paid for hosts that you own.", ge=0, le=_HUGE
    )
    startup_minutes: Annotated[float, Mark.LIVE] = Field(
        0,
        title="Start-up time of a replica (minutes)",
        description="Capacity leads rising demand by this.",
        ge=0,
        le=60,
    )
    discount_rate: LiveShare = Field(
        0, title="Discount rate", description="The yearly rate of the net present value.", ge=0, le=1
    )
    staff_per_year: LargePrice = Field(
        None, title="Staff a year", description="Paid unless every service is on an API.", ge=0, le=_HUGE
    )
    space_per_kw_month: Price = Field(
        None,
        title="Space for a kW a month",
        description="Paid on the rated power of hosts that you own.",
        ge=0,
        le=_HUGE,
    )
    network_per_host_month: LargePrice = Field(
        None, title="Network for a host a month", description="Paid for hosts that you own.", ge=0, le=_HUGE
    )
    notes: str | None = Field(None, title="Notes")

    @field_validator("first_quarter")
    @classmethod
    def _names_a_quarter(cls, text: str | None) -> str | None:
        if text is not None and not QUARTER.fullmatch(text):
            raise ValueError(f"{text!r:.40} is not a quarter, such as 2027 Q1")
        return text

    @property
    def periods(self) -> list[str]:
        """The name of each quarter of the plan."""
        named = QUARTER.fullmatch(self.first_quarter or "Q1")
        assert named is not None
        year, first = named[1] or named[3], int(named[2]) - 1
        quarters = range(first, first + self.quarters)
        return [f"{int(year) + q // 4} Q{q % 4 + 1}" if year else f"Q{q + 1}" for q in quarters]


def holds(field: FieldInfo, kind: object) -> bool:
    """Return whether a field's value is of this type, unless it is blank."""
    return kind in (field.annotation, *get_args(field.annotation))


def bounds_of(field: FieldInfo) -> tuple[float, float]:
    [low] = [each.ge for each in field.metadata if hasattr(each, "ge")]
    [high] = [each.le for each in field.metadata if hasattr(each, "le")]
    return low, high


def bounds_in_words(field: FieldInfo) -> str:
    low, high = bounds_of(field)
    least = "above 0" if 0 < low < 1e-3 else f"at least {low:g}"
    return f"{least} and at most {high:,.15g}"
