"""Engine profiles: the shipped description, the shipped fit and a user's own, laid over one another."""

import re
from collections.abc import Mapping, Set
from contextlib import suppress
from copy import deepcopy
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tensor_cast.device import DeviceProfile
from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped, load_yaml
from tensor_cast.formats import GIB
from tensor_cast.scenario import ENGINES, ENGINES_FILE, MAX_COUNT, Count, Positive, Scenario, Share

SCHEMA_VERSION = 2
FIT = Path(__file__).with_name("engines_fitted.yaml")

Amount = Annotated[float, Field(ge=0)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Slowdowns(_Section):
    """Time in a running engine over time in a kernel benchmark, by kind of work."""

    linear: Positive = 1
    attention: Positive = 1
    experts: Positive = 1
    communication: Positive = 1
    large_steps: Annotated[float, Field(ge=1)] = 1
    """On top of those, for steps of many tokens: clocks fall under sustained arithmetic."""
    kernel_latency: Amount = 1
    """On what kernels take whatever their size. Engines fuse them, and start one as the last drains."""


class Timing(_Section):
    """What an engine adds to the time of its kernels. These are the parameters that are fitted."""

    slowdowns: Slowdowns = Slowdowns()
    step_us: Amount = 0
    """The device idles this long in every step: scheduling, preparing inputs, reading results back."""
    sequence_us: Amount = 0
    """The same for each sequence of a step: sampling and book-keeping."""
    admission_us: Amount = 0
    """The same for each request that a step admits."""
    launch_us: Amount = 0
    """Host time to launch one kernel outside a CUDA graph; the device waits only if it is faster."""
    latent_launch_us: Amount = 0
    """The same for a layer of latent attention, which engines piece together from many small kernels."""
    unsplit_context_ns: Amount = 0
    """For each token of the longest context and each layer, where one thread block walks a whole context."""
    reread_kib_ns: Amount = 0
    """For each KiB of cache that is read again, where query heads that share a KV head each read it."""
    request_ms: Amount = 0
    """From the client to the scheduler, and the first token's way back."""
    prompt_token_us: Amount = 0
    """Tokenising and passing on one prompt token."""
    handover_ms: Amount = 0
    """Passing a request from a prefill pool to a decode pool, apart from moving its cache."""


class Errors(_Section):
    """Median error on runs that the fit did not see."""

    ttft_pct: Amount | None = None
    tpot_pct: Amount | None = None
    throughput_pct: Amount | None = None


class Accuracy(_Section):
    devices: tuple[str, ...] = ()
    """Those that the fit had runs of."""
    new_model: Errors = Errors()
    new_device: Errors = Errors()
    disaggregated: Errors = Errors()
    groups: dict[str, Errors] = {}
    """Of a new model, by engine and by vendor."""

    def expected(self, scenario: Scenario, engine_name: str, device: DeviceProfile) -> Errors:
        """The largest of those that apply, so that a weak spot does not hide behind the overall median."""
        case = self.new_model if device.name in self.devices and not scenario.set else self.new_device
        case = self.disaggregated if scenario.disaggregated else case
        groups = [self.groups[name] for name in (engine_name, device.vendor.lower()) if name in self.groups]
        largest = {
            name: error and max([error, *(getattr(group, name) or 0 for group in groups)])
            for name, error in case
        }
        return Errors.model_validate(largest)


class _Condition(_Section):
    """On a deployment's traits, which `traits.py` names."""

    when: tuple[str, ...] = ()
    """All of these hold."""
    unless: tuple[str, ...] = ()
    """And none of these."""

    def holds(self, traits: Set[str]) -> bool:
        return traits >= set(self.when) and traits.isdisjoint(self.unless)


class Refusal(_Condition):
    what: str
    """Follows "vllm cannot"."""
    is_certain: bool = True
    """If not, such a deployment is never chosen, but one that is asked for is simulated with a warning."""


class Limits(_Condition):
    """Defaults for devices with at least `from_gib`. Each is taken from the first entry that applies."""

    from_gib: Amount = 0
    except_on: tuple[str, ...] = ()
    """Beginnings of devices' names."""
    max_num_batched_tokens: Count | None = None
    max_num_seqs: Count | None = None
    memory_fraction: Share | None = None
    max_cudagraph_capture_size: Count | None = None
    """In place of `graph_tokens`, for steps that only decode."""
    max_prefill_graph_tokens: Count | None = None
    """The same for steps with prompts."""


class FractionFactor(_Condition):
    factor: Share
    even_if_given: bool = False


class Reserve(_Section):
    """MiB that an engine keeps outside a static fraction that it chooses itself."""

    fixed: Amount
    per_token: Amount
    """Of a step's budget, over all attention ranks."""
    per_device: Amount
    per_graph_row: Amount
    per_graph_row_and_rank: Amount
    """With attention DP."""
    least_from_60_gib: Amount


class Engine(_Section):
    """One era of one engine. The defaults describe plain PyTorch."""

    name: str
    era: str
    timing_era: str | None = None
    """The era whose timing this one uses; None where nothing is fitted."""

    mixes_decodes: bool = False
    """Whether decodes share a step with prompts, or wait for them."""
    chunks_prompts: bool = False
    preempts: bool = False
    """Admits on the prompt's size and evicts when blocks run out, or else reserves a request's final size."""
    reserved_output_tokens: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0
    """One that pre-empts may still leave room for so much of each running request's remaining output."""
    reserve_ratio: Share = 1
    """The share of that room that it starts from, where outputs may end early."""
    preempts_shortest_output: bool = False
    """It pre-empts the request that has generated least, and not the newest."""
    lookahead_steps: Annotated[int, Field(ge=0, le=64)] = 0
    """Steps that it schedules before the one in progress ends: 1 with asynchronous scheduling."""
    max_num_seqs_per_stage: bool = False
    """Each micro-batch of a pipeline may have `max_num_seqs` requests."""
    disaggregates: bool = True
    block_size: Count = 1
    limits: tuple[Limits, ...] = ()
    refuses: tuple[Refusal, ...] = ()
    divides_budget_among_ranks: bool = False

    memory_fraction: Share = 1
    fraction_of: Literal["total", "static", "free"] = "total"
    """It bounds everything, or all but activations, or the cache's share of what the rest leaves."""
    reserve_mib: Reserve | None = None
    """Sets the fraction where the user gives none."""
    fraction_factors: tuple[FractionFactor, ...] = ()
    runtime_gib: Amount = 0
    collectives_gib: Amount = 0
    cuda_graphs_gib: Amount = 0
    sampler_bytes_per_logit: Amount = 0
    headroom_gib: Amount = 0
    headroom_gib_by_vendor: dict[str, Amount] = {}
    headroom_per_activation: Amount = 0
    logs_windows_as_full: bool = False
    fp8_cache_with: tuple[str, ...] = ()
    """Formats of `weights` whose checkpoints for this engine also quantise the KV cache."""

    graph_tokens: Annotated[int, Field(ge=0, le=2**20)] = 0
    """Steps up to this size replay a CUDA graph, padded to a captured size."""
    graphs_prompts: bool = False
    pays_torch_dispatch: bool = False
    timing: Timing = Timing()

    def limits_on(self, device: DeviceProfile, traits: Set[str]) -> Limits:
        chosen: dict[str, Any] = {}
        for limits in self.limits:
            is_large_enough = device.memory.capacity_bytes >= limits.from_gib * GIB
            if is_large_enough and not device.name.startswith(limits.except_on) and limits.holds(traits):
                chosen = {name: value for name, value in limits if value is not None} | chosen
        return Limits.model_construct(**chosen)

    def refusal(self, traits: Set[str], is_certain: bool = True) -> str | None:
        rules = (rule for rule in self.refuses if rule.is_certain == is_certain and rule.holds(traits))
        return next(
            (f"{self.name} {'cannot' if is_certain else 'may refuse to'} {rule.what}" for rule in rules), None
        )


class _File(_Section):
    schema_version: Literal[2]
    engines: dict[str, dict[Annotated[str, Field(pattern=r"^\d+(\.\d+){0,2}$")], dict[str, Any]]] = {}
    vendors: dict[str, Slowdowns] = {}
    accuracy: Accuracy = Accuracy()


class EngineProfile:
    """Every engine in every era."""

    def __init__(self, content: Mapping[str, Any], source: str) -> None:
        self.content = content
        self.engines_given: Set[str] = set()
        """Those that a profile laid over another speaks of."""
        where: tuple[str, ...] = ()
        try:
            file = _File.model_validate(content)
            self.eras: dict[str, list[Engine]] = {}
            for name, eras in file.engines.items():
                fields: dict[str, Any] = {"name": name}
                for era in sorted(eras, key=_release):
                    where = ("engines", name, era)
                    fields |= (
                        eras[era] | {"era": era} | ({"timing_era": era} if "timing" in eras[era] else {})
                    )
                    self.eras.setdefault(name, []).append(Engine.model_validate(fields))
        except ValidationError as error:
            problem = error.errors()[0]
            key = "/".join(map(str, where + problem["loc"]))
            raise InputError(f"{source}: {key}: {problem['msg'].lower()}; see docs/serving.md") from None
        self.vendors = file.vendors
        self.accuracy = file.accuracy

    def overlaid(self, content: Any, source: str) -> "EngineProfile":
        if not isinstance(content, Mapping) or content.get("schema_version") not in (1, SCHEMA_VERSION):
            raise InputError(f"{source} is not an engine profile with schema_version 1 or {SCHEMA_VERSION}")
        profile = EngineProfile(_merge(self.content, _migrated(content)), source)
        for name in profile.eras.keys() - self.eras.keys():
            raise InputError(f"{source}: engines/{name} is not one of {', '.join(self.eras)}")
        profile.engines_given = (
            set(content.get("engines", ())) if "vendors" not in content else set(self.eras)
        )
        return profile

    def engine(self, name: str, version: str | None) -> Engine:
        """The era that a version belongs to; without one, the latest."""
        eras = self.eras[name]
        if version is None or version.lower() in ("latest", "main", "nightly"):
            return eras[-1]
        return [era for era in eras if _release(era.era) <= _release(version)][-1]

    def timing(self, engine: Engine, vendor_name: str) -> Timing:
        vendor = self.vendors.get(vendor_name.lower())
        if vendor is None or engine.timing_era is None:
            return engine.timing
        both = {kind: factor * getattr(vendor, kind) for kind, factor in engine.timing.slowdowns}
        return engine.timing.model_copy(update={"slowdowns": Slowdowns.model_construct(**both)})


@cache
def unfitted_profile() -> EngineProfile:
    return EngineProfile(ENGINES, ENGINES_FILE.name)


def load_engine_profile(path: str | None = None) -> EngineProfile:
    """The shipped profile, under the user's if there is one."""
    if path is None:
        return _shipped()
    try:
        status = Path(path).stat()
    except OSError as error:
        raise InputError(f"cannot read `engine_profile` {path}: {error.strerror}") from None
    return _users(path, status.st_ino, status.st_mtime_ns)


@cache
def _shipped() -> EngineProfile:
    return unfitted_profile().overlaid(load_shipped(FIT), FIT.name)


@lru_cache(maxsize=16)
def _users(path: str, *_file_identity: int) -> EngineProfile:
    return _shipped().overlaid(load_yaml(path), path)


@lru_cache(maxsize=256)
def _release(version: str) -> tuple[int, ...]:
    """From as much as an image tag: sglang-0.5.8-rocm700 is (0, 5, 8)."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9}){1,2}", version) or re.fullmatch(r"v?\d{1,9}", version)
    if not found:
        raise InputError(f"`engine_version` must hold a version such as 0.10.2, not {version!r}")
    return (*map(int, found[0].removeprefix("v").split(".")), 0, 0)[:3]


def _migrated(content: Mapping[str, Any]) -> Mapping[str, Any]:
    """Version 1 had a fraction of a step, `timing/lag_steps`, in place of a whole `lookahead_steps`."""
    if content["schema_version"] == SCHEMA_VERSION:
        return content
    migrated = deepcopy({**content, "schema_version": SCHEMA_VERSION})
    with suppress(AttributeError, TypeError, ValueError, OverflowError):  # the schema names what is malformed
        for era in (era for eras in migrated.get("engines", {}).values() for era in eras.values()):
            if "lag_steps" in era.get("timing", {}):
                era["lookahead_steps"] = min(64, round(era["timing"]["lag_steps"]))
                del era["timing"]["lag_steps"]
    return migrated


def _merge(base: Any, over: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    return {**base, **{key: _merge(base.get(key), value) for key, value in over.items()}}
