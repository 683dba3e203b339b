"""What every kind of record can say of itself in words."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from tensor_cast.files.records import Record
from tensor_cast.report.labels import show
from tensor_cast.results.cost_figures import Costs, Power, TokenCost
from tensor_cast.results.figures import PREFILL
from tensor_cast.results.memory_figures import MemoryFigures
from tensor_cast.results.setup_figures import EngineSettings, Formats, Layout
from tensor_cast.results.speed_figures import Latency, Throughput
from tensor_cast.results.traffic_figures import LoadState, ReplaySettings


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(*parts: object) -> str:
    """Return the parts that are text and not empty, between commas."""
    return ", ".join(part for part in parts if part and isinstance(part, str))


def is_overloaded(record: Record) -> bool:
    """Its queue grows for as long as the load lasts, so its latencies only say how long that was."""
    has_arrivals = record.get("request_rate") or (
        record.get(ReplaySettings.trace) and record["concurrency"] == 1
    )
    return bool(has_arrivals and record.get(LoadState.queued))


def without_endless_latencies(record: Record) -> Record:
    """Return a record for a table or a headline, which shows no latency of an overloaded deployment."""
    if not is_overloaded(record):
        return record
    return record | dict.fromkeys(key for key in record if Latency.prefix in key)


@dataclass(frozen=True)
class RecordView(ABC):
    record: Record

    @property
    @abstractmethod
    def performance_keys(self) -> tuple[str, ...]:
        """The figures that say most."""

    @abstractmethod
    def degrees(self, prefix: str = "") -> str:
        """Return the layout of one replica, as in "tp2 pp2", of the pool whose keys have this prefix."""

    @property
    @abstractmethod
    def load(self) -> str:
        """The load with its preposition, as in "at concurrency 8"."""

    @property
    @abstractmethod
    def request(self) -> str:
        """What one request, batch or step holds."""

    @property
    @abstractmethod
    def setup(self) -> str:
        """The software and the formats."""

    @property
    @abstractmethod
    def performance(self) -> str:
        """The main figures, as the object of "it gives"."""

    @property
    def pools(self) -> list[tuple[str, str]]:
        """Each pool's role, and the prefix of its keys."""
        return [("prefill", PREFILL), ("decode", "")] if self.record.get("prefill_devices") else [("", "")]

    def device_of(self, role: str = "") -> str:
        return str(self.record.get(f"{role}_device") or self.record["device"])

    @property
    def hardware(self) -> str:
        return " > ".join(dict.fromkeys(self.device_of(role) for role, _ in self.pools))

    @property
    def layout(self) -> str:
        """Short enough for a cell: "4×tp2", or "1×tp2 > 3×tp2" from prefill to decode."""
        return " > ".join(
            f"{self.record[prefix + Layout.replicas]}×{self.degrees(prefix)}" for _, prefix in self.pools
        )

    @property
    def deployment(self) -> str:
        parts = []
        for role, prefix in self.pools:
            count, replicas = (
                self.record[f"{role or 'num'}_devices"],
                self.record.get(prefix + Layout.replicas, 1),
            )
            copies = (
                f"{replicas:,} replicas × {counted(count // replicas, 'device')}, " if replicas > 1 else ""
            )
            job = f" for {role}" if role else ""
            parts.append(f"{count:,} × {self.device_of(role)}{job} ({copies}{self.degrees(prefix)})")
        return " and ".join(parts)

    def shown(self, key: str) -> str:
        return show(self.record[key])

    @property
    def overrides(self) -> list[str]:
        return [
            f"{key.removeprefix('set/')}={value}"
            for key, value in self.record.items()
            if key.startswith("set/")
        ]


class InferenceView(RecordView):
    """What served models and diffusion pipelines have in common."""

    @property
    @abstractmethod
    def unit_cost(self) -> str:
        """The cost of what it makes, as in "0.5 per million output tokens"."""

    @property
    def outcome(self) -> str:
        if is_overloaded(self.record):
            return f"{sentence_case(self.load)} it is overloaded: {self.most_served}."
        return f"{sentence_case(self.load)} it gives {self.performance}."

    @property
    def most_served(self) -> str:
        record = self.record
        rate = f"{show(record[Throughput.requests_per_s])} requests/s"
        if record.get(Throughput.sessions_per_s):
            rate = f"{show(record[Throughput.sessions_per_s])} sessions/s ({rate})"
        return f"it finishes only {rate}, and the wait grows for as long as the load lasts"

    @property
    def setup(self) -> str:
        record = self.record
        era = f" {record[EngineSettings.era]}+" if record.get(EngineSettings.era) not in (None, "0") else ""
        parts = [f"{record[EngineSettings.name]}{era}"]
        if record["tuning"] == "vendor":
            parts.append("tuned by its vendor")
        if record["enforce_eager"]:
            parts.append("eager")
        parts.append(f"{record[Formats.weights]} weights")
        if record["activations"]:
            parts.append(f"{record['activations']} activations")
        if record["engine_profile"]:
            parts.append(f"the profile {record['engine_profile']}")
        if record[MemoryFigures.kv_per_request_gib]:
            formats = dict.fromkeys(record[prefix + Formats.kv_dtype] for _, prefix in self.pools)
            parts.append(f"{' then '.join(formats)} KV cache")
        if drafts := record["speculative_tokens"]:
            drafter = record["draft_model"] or {"eagle3": "EAGLE-3", "ngram": "n-gram lookup"}.get(
                record["speculative_method"], "MTP"
            )
            parts.append(
                f"{counted(drafts, 'token')} drafted by {drafter} for "
                f"{show(record[EngineSettings.acceptance_length])} a step"
            )
        if adapters := record["lora_adapters"]:
            parts.append(
                f"{counted(adapters, 'adapter')} in {counted(record[EngineSettings.max_loras], 'slot')} of "
                f"{show(record[MemoryFigures.adapters_gib])} GiB in all"
            )
        for field, tier in (("kv_offload_gib", "memory"), ("kv_disk_gib", "storage")):
            if record[field]:
                parts.append(f"{record[field]:,g} GiB of each host's {tier} for KV")
        return ", ".join(parts + self.overrides)

    @property
    def cost(self) -> dict[str, str]:
        """As a fact under its heading."""
        record = self.record
        if record["status"] != "ok":
            return {}
        parts = []
        if record[Costs.per_hour]:
            parts.append(self.unit_cost)
            parts.append(
                f"{show(record[Costs.per_month])} a month, in "
                f"{record['currency'] or 'the currency of the price'}"
            )
        if record[Power.ceiling_kw]:
            mean = f"{show(kw)} kW of " if (kw := record.get(Power.mean_kw)) else ""
            parts.append(f"{mean}at most {show(record[Power.ceiling_kw])} kW for the devices")
        prices = {
            kind: record.get(TokenCost.key(f"{kind}_per_million")) for kind in ("input", "cached", "output")
        }
        by_token = ", ".join(f"{show(price)} {kind}" for kind, price in prices.items() if price is not None)
        return {
            "Cost" if record[Costs.per_hour] else "Power": ", ".join(parts),
            "Tokens": by_token and f"the same cost divided as an API's is: {by_token}, for a million of each",
        }
