"""Engine profiles: the shipped description, the shipped fit and a user's own, laid over one another."""

import re
from collections.abc import Mapping, Set
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from tensor_cast.catalog import Catalog
from tensor_cast.device import DeviceProfile
from tensor_cast.engines.timing import Factors, Timing
from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped, load_yaml
from tensor_cast.formats import GIB
from tensor_cast.spec.conditions import Amount, Condition, ProfilePart
from tensor_cast.spec.engine_config import ENGINES, ENGINES_FILE
from tensor_cast.spec.fields import MAX_COUNT, Count, Share
from tensor_cast.spec.migrations import engine_profile_from_1
from tensor_cast.uncertainty.accuracy import Accuracy

NEWEST = ("latest", "main", "nightly")
"""Versions that stand for an engine's newest code."""
SCHEMA_VERSION = 2
FIT = Path(__file__).with_name("engines_fitted.yaml")


class Refusal(Condition):
    what: str
    """Follows "vllm cannot"."""
    is_certain: bool = True
    """If not, such a deployment is never chosen, but one that is asked for is simulated with a warning."""


class EngineDefaults(Condition):
    """Defaults for devices with at least `from_gib`. Each is taken from the first entry that applies."""

    from_gib: Amount = 0
    except_on: tuple[str, ...] = ()
    """The beginnings of the names of devices that it is not for, or of the profiles that those extend."""
    max_num_batched_tokens: Count | None = None
    max_num_seqs: Count | None = None
    memory_fraction: Share | None = None
    max_cudagraph_capture_size: Count | None = None
    """In place of `graph_tokens`, for steps that only decode."""
    max_prefill_graph_tokens: Count | None = None
    """The same for steps with prompts."""


class FractionFactor(Condition):
    factor: Share
    even_if_given: bool = False


class Reserve(ProfilePart):
    """MiB that an engine keeps outside a static fraction that it chooses itself."""

    fixed: Amount
    per_token: Amount
    """Of a step's budget, over all attention ranks."""
    per_device: Amount
    per_graph_row: Amount
    per_graph_row_and_rank: Amount
    """With attention DP."""
    least_from_60_gib: Amount


class Engine(ProfilePart):
    """One era of one engine. The defaults describe plain PyTorch."""

    name: str
    era: str
    timing_era: str | None = None
    """The era whose timing this one uses; None where nothing is fitted."""

    older_version_in_use: str | None = None
    """A version that is still widely run, against which a result that assumes the newest is checked."""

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
    limits: tuple[EngineDefaults, ...] = ()
    refuses: tuple[Refusal, ...] = ()
    cp_repeats_decodes: bool = False
    """Otherwise the ranks that share prompts deal the decodes out."""
    lacks: tuple[Refusal, ...] = ()
    """What it has no setting for. That is simulated with a warning, and never planned."""
    divides_budget_among_ranks: bool = False
    max_loras: Count = MAX_COUNT
    lora_ranks: tuple[Count, ...] = ()
    """Those that it allocates for, where it rounds a rank up."""
    offload_keeps_copies: bool = False
    """Each tier also holds what the one above it does, since blocks are written through as they are made."""
    offloads_latent_once: bool = False
    """The tensor-parallel ranks of a host share one copy of a latent cache."""

    memory_fraction: Share = 1
    fraction_of: Literal["total", "static", "free"] = "total"
    """It bounds everything, or all but activations, or the cache's share of what the rest leaves."""
    reserve_mib: Reserve | None = None
    """Sets the fraction where the user gives none."""
    fraction_factors: tuple[FractionFactor, ...] = ()
    runtime_gib: Amount = 0
    collectives_gib: Amount = 0
    collectives_gib_on: dict[str, Amount] = Field(default={})
    """In its place, by the first trait that holds."""
    collectives_gib_per_rank: Amount = 0
    cuda_graphs_gib: Amount = 0
    cuda_graph_mib_per_layer: Amount = 0
    expert_buffer_bytes_per_value: Amount = 0
    """For each hidden value that a step can route to an expert."""
    vision_profile_gib: Amount = 0
    state_slots_per_request: Annotated[int, Field(ge=0, le=64)] = 0
    """In a pool of recurrent state that is apart from the KV pool; 0 where there is none."""
    state_pool_ratio: Amount = 0
    """That pool's size over the KV pool's. Without one, it has `state_slots` or `max_num_seqs`."""
    state_slots: Annotated[int, Field(ge=0, le=MAX_COUNT)] = 0
    needs_max_model_len: bool = True
    """It starts only if one request of that length fits. Others lower the limit."""
    sampler_bytes_per_logit: Amount = 0
    headroom_gib: Amount = 0
    headroom_gib_by_vendor: dict[str, Amount] = Field(default={})
    headroom_per_activation: Amount = 0
    logs_windows_as_full: bool = False
    fp8_cache_with: tuple[str, ...] = ()
    """Formats of `weights` whose checkpoints for this engine also quantise the KV cache."""

    graph_tokens: Annotated[int, Field(ge=0, le=2**20)] = 0
    """Steps up to this size replay a CUDA graph, padded to a captured size."""
    graphs_prompts: bool = False
    pays_torch_dispatch: bool = False
    timing: Timing = Timing()

    @property
    def traits(self) -> frozenset[str]:
        return frozenset([f"engine={self.name}", f"era={self.timing_era}"])

    def limits_on(self, device: DeviceProfile, traits: Set[str]) -> EngineDefaults:
        chosen: dict[str, Any] = {}
        for limits in self.limits:
            is_large_enough = device.memory.capacity_bytes >= limits.from_gib * GIB
            is_excepted = any(name.startswith(limits.except_on) for name in device.lineage)
            if is_large_enough and not is_excepted and limits.holds(traits):
                chosen = {name: value for name, value in limits if value is not None} | chosen
        return EngineDefaults.model_construct(**chosen)

    def refusal(self, traits: Set[str], is_certain: bool = True) -> str | None:
        rules = (rule for rule in self.refuses if rule.is_certain == is_certain and rule.holds(traits))
        return next(
            (f"{self.name} {'cannot' if is_certain else 'may refuse to'} {rule.what}" for rule in rules), None
        )

    def doubt(self, traits: Set[str]) -> str | None:
        lacking = ", or to ".join(rule.what for rule in self.lacks if rule.holds(traits))
        return self.refusal(traits, is_certain=False) or (
            f"{self.name} has no setting to {lacking}" if lacking else None
        )


class _File(ProfilePart):
    schema_version: Literal[2]
    engines: dict[str, dict[Annotated[str, Field(pattern=r"^\d+(\.\d+){0,2}$")], dict[str, Any]]] = Field(
        default={}
    )
    factors: tuple[Factors, ...] = ()
    accuracy: Accuracy = Accuracy()


class EngineProfile:
    """Every engine in every era."""

    def __init__(self, content: Mapping[str, Any], source: str, top: "EngineProfile | None" = None) -> None:
        self.content, self._top = content, top
        where: tuple[str, ...] = ()
        try:
            file = _File.model_validate(content)
            self.eras: dict[str, list[Engine]] = {}
            for name, eras in file.engines.items():
                fields: dict[str, Any] = {"name": name}
                for era in sorted(eras, key=release_of):
                    where = ("engines", name, era)
                    fields |= (
                        eras[era] | {"era": era} | ({"timing_era": era} if "timing" in eras[era] else {})
                    )
                    self.eras.setdefault(name, []).append(Engine.model_validate(fields))
        except ValidationError as error:
            problem = error.errors()[0]
            key = "/".join(map(str, where + problem["loc"]))
            raise InputError(f"{source}: {key}: {problem['msg'].lower()}; see docs/calibration.md") from None
        self.factors = tuple({factors.when: factors for factors in file.factors}.values())
        """Of two for the same traits, the later."""
        self._timings: dict[tuple[Any, ...], Timing] = {}
        self.accuracy = file.accuracy

    def overlaid(self, content: Any, source: str) -> "EngineProfile":
        if not isinstance(content, Mapping) or content.get("schema_version") not in (1, SCHEMA_VERSION):
            raise InputError(f"{source} is not an engine profile with schema_version 1 or {SCHEMA_VERSION}")
        own = EngineProfile(
            engine_profile_from_1(content) if content["schema_version"] == 1 else content, source
        )
        for name in own.eras.keys() - self.eras.keys():
            raise InputError(f"{source}: engines/{name} is not one of {', '.join(self.eras)}")
        factors = [*self.content.get("factors", ()), *own.content.get("factors", ())]
        return EngineProfile(_merge(self.content, own.content) | {"factors": factors}, source, own)

    def bears_on(self, engine: Engine, traits: Set[str]) -> bool:
        """Whether the profile that was laid on top says anything of such a deployment."""
        top = self._top or self
        return engine.name in top.eras or any(factors.holds(traits) for factors in top.factors)

    def engine(self, name: str, version: str | None) -> Engine:
        """The era that a version belongs to; without one, the latest."""
        eras = self.eras[name]
        if version is None or version.lower() in NEWEST:
            return eras[-1]
        return [era for era in eras if release_of(era.era) <= release_of(version)][-1]

    def timing(self, engine: Engine, traits: Set[str]) -> Timing:
        """The era's, times all the factors whose traits hold."""
        chosen = [
            index for index, each in enumerate(self.factors) if engine.timing_era and each.holds(traits)
        ]
        key = engine.name, engine.era, *chosen
        if key not in self._timings:
            self._timings[key] = engine.timing.times([self.factors[index] for index in chosen])
        return self._timings[key]


@cache
def unfitted_profile() -> EngineProfile:
    return EngineProfile(ENGINES, ENGINES_FILE.name)


def load_engine_profile(path: str | None = None) -> EngineProfile:
    """The shipped profile, under the user's if there is one."""
    return _shipped() if path is None else Catalog.current.load("engine_profile", [path], _users, path)


@cache
def _shipped() -> EngineProfile:
    return unfitted_profile().overlaid(load_shipped(FIT), FIT.name)


def _users(path: str) -> EngineProfile:
    return _shipped().overlaid(load_yaml(path), path)


@lru_cache(maxsize=256)
def release_of(version: str) -> tuple[int, ...]:
    """From as much as an image tag: sglang-0.5.8-rocm700 is (0, 5, 8)."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9}){1,2}", version) or re.fullmatch(r"v?\d{1,9}", version)
    if not found:
        raise InputError(f"`engine_version` must hold a version such as 0.10.2, not {version!r}")
    return (*map(int, found[0].removeprefix("v").split(".")), 0, 0)[:3]


def _merge(base: Any, over: Any) -> Any:
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    return {**base, **{key: _merge(base.get(key), value) for key, value in over.items()}}
