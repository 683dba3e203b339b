"""What a fleet's description holds. Each column is a key in YAML, and a heading in a workbook."""

import re
from typing import Any, Literal, NamedTuple

from tensor_cast.files.records import Record
from tensor_cast.spec.scenario import Scenario
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.subject import HOURS_PER_MONTH

SCHEMA_VERSION = 1
HOURS_PER_QUARTER = 3 * HOURS_PER_MONTH
HOURS_PER_YEAR = 12 * HOURS_PER_MONTH
CURVE_HOURS = (24, 168)
MOST_SERVICES, MOST_OFFERS = 200, 32
PLAN_SHEETS = (
    "Summary",
    "Services",
    "Curves",
    "Hardware",
    "Policy",
    "Capacities",
    "Checks",
    "Workings",
    "Hours",
    "Validity",
)
WAYS = ("buy", "reserve", "rent")
PRICE_OF = {"buy": "buy_price", "reserve": "reserve_per_hour", "rent": "rent_per_hour"}


class Column(NamedTuple):
    key: str
    heading: str
    kind: Literal["text", "list", "count", "number", "price", "share"]
    low: float = 0
    high: float = 1e12
    default: Any = None
    is_live: bool = False
    """The workbook's formulas follow it. Any other column needs a new run."""
    meaning: str = ""

    @property
    def bounds(self) -> str:
        low = "above 0" if 0 < self.low < 1e-3 else f"at least {self.low:g}"
        return f"{low} and at most {self.high:,.15g}"


_ANY = 1e-9  # above 0

SERVICE_COLUMNS = (
    Column("name", "Service", "text"),
    Column("model", "Model", "text"),
    Column("workload", "Workload", "text"),
    Column("trace", "Trace", "text"),
    Column("input_len", "Input tokens", "count", 1),
    Column("output_len", "Output tokens", "count", 1),
    Column("weights", "Allowed precisions", "list"),
    Column("max_ttft_ms", "Max time to first token (ms)", "number", _ANY),
    Column("max_tpot_ms", "Max time per output token (ms)", "number", _ANY),
    Column("max_e2e_s", "Max time per request (s)", "number", _ANY),
    Column("percentile", "Limits hold at percentile", "number", 1, 100),
    Column("peak_rate", "Peak (requests or sessions a second)", "number", 1e-6, 1e7, is_live=True),
    Column("curve", "Demand curve", "text"),
    Column("growth", "Growth a quarter", "share", -0.9, 1, 0, is_live=True),
    Column("api_input_price", "API price for a million input tokens", "price", is_live=True),
    Column("api_cached_price", "API price for a million cached tokens", "price", is_live=True),
    Column("api_output_price", "API price for a million output tokens", "price", is_live=True),
    Column("notes", "Notes", "text"),
    Column("trace_model", "Model in the trace", "text"),
)
HARDWARE_COLUMNS = (
    Column("device", "Device", "text"),
    Column("devices_per_host", "Devices in a host", "count", 1, 1024),
    Column("host_power_kw", "Rated power of a host (kW)", "number", _ANY, 1000),
    Column("rent_per_hour", "Rent for a device-hour", "price", _ANY, 1e8, is_live=True),
    Column("reserve_per_hour", "Reserved price for a device-hour", "price", _ANY, 1e8, is_live=True),
    Column("buy_price", "Purchase price of a host", "price", _ANY, is_live=True),
    Column("life_years", "Life (years)", "number", 0.25, 30, is_live=True),
    Column("upkeep_per_year", "Upkeep of a host a year", "price", is_live=True),
    Column("rent_stock", "Most hosts to rent", "count", 0, 1e6, is_live=True),
    Column("reserve_stock", "Most hosts to reserve", "count", 0, 1e6, is_live=True),
    Column("buy_stock", "Most hosts to buy", "count", 0, 1e6, is_live=True),
    Column("notes", "Notes", "text"),
)
POLICY_COLUMNS = (
    Column("currency", "Currency", "text", meaning="Of every price. Nothing is converted."),
    Column("quarters", "Quarters to plan", "count", 1, 20, 4),
    Column("first_quarter", "First quarter", "text", meaning="Such as 2027 Q1. Each peak is that quarter's."),
    Column(
        "spare_hosts", "Spare hosts", "count", 0, 1000, 0, True, "Of each kind of device in use: 1 is N+1."
    ),
    Column("spare_share", "Spare share", "share", 0, 1, 0, True, "Of its working hosts, if that is more."),
    Column(
        "headroom", "Headroom", "share", 0, 1, 0, True, "Added to all demand, for errors in the forecast."
    ),
    Column(
        "confidence",
        "Confidence",
        "share",
        0.5,
        0.99,
        0.8,
        meaning="The odds that a full replica keeps its limits.",
    ),
    Column(
        "power_cap_kw",
        "Power cap (kW)",
        "number",
        _ANY,
        is_live=True,
        meaning="On all hosts' rated power, times PUE.",
    ),
    Column("pue", "PUE", "number", 1, 5, 1, True, "The building's power over that of its servers."),
    Column(
        "electricity_price",
        "Electricity price for a kWh",
        "price",
        is_live=True,
        meaning="Paid for hosts that you own.",
    ),
    Column(
        "startup_minutes",
        "Start-up time of a replica (minutes)",
        "number",
        0,
        60,
        0,
        True,
        "Capacity leads rising demand by this.",
    ),
    Column("notes", "Notes", "text"),
)
QUARTER = re.compile(r"(?i)(?:(\d{4})[\s-]*)?Q([1-4])(?:[\s/-]*(\d{4}))?")


class Service(NamedTuple):
    cells: Record
    """By the keys of its columns, and of any further scenario fields."""
    scenario: Scenario
    limits: Slo

    @property
    def name(self) -> str:
        return str(self.cells["name"])


class Offer(NamedTuple):
    cells: Record
    devices_per_host: int
    host_kw: float
    """Rated; 0 where it is not known."""
    devices_kw: float
    """The devices' part of that."""

    @property
    def device(self) -> str:
        return str(self.cells["device"])


class Forecast(NamedTuple):
    services: list[Service]
    curves: dict[str, list[float]]
    """Demand by hour, in any unit. All have the same length."""
    offers: list[Offer]
    policy: Record
    warnings: tuple[str, ...] = ()

    @property
    def hours(self) -> int:
        return max(map(len, self.curves.values()), default=1)

    @property
    def periods(self) -> list[str]:
        named = QUARTER.fullmatch(self.policy["first_quarter"] or "")
        year, first = named and (named[1] or named[3]), int(named[2]) - 1 if named else 0
        quarters = range(first, first + self.policy["quarters"])
        return [f"{int(year) + q // 4} Q{q % 4 + 1}" if year else f"Q{q + 1}" for q in quarters]
