"""One question put to tcast. Its fields are the CLI's flags, the library's keywords and a sheet's columns."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped
from tensor_cast.files.records import Record, flatten
from tensor_cast.spec.base import MAX_COUNT, Count, Group, Name, Positive, Share, Spec
from tensor_cast.spec.slo import Slo
from tensor_cast.spec.workload_files import BUILT_IN, TRAFFIC_FIELDS, load_workload, overridden

HOURS_PER_MONTH = 730
MOST_TURNS = 10_000
POOLS = ("prefill", "decode")
LAYOUT_FIELDS = ("tp", "pp", "attention_dp", "ep")
REPLAY_FIELDS = ("routing", "seed", "burstiness")
LENGTH_FIELDS = ("input_len", "output_len")
GRAPH_FIELDS = ("max_cudagraph_capture_size", "max_prefill_graph_tokens")
POOL_SETTINGS = (
    *("device", "price_per_hour", *LAYOUT_FIELDS),
    *("max_num_batched_tokens", "max_num_seqs", "memory_fraction", "kv_dtype"),
)
"""The fields that each of two pools may have for itself."""
POOLS_OF_SPLIT = {
    **dict.fromkeys(["cp", "sequence_parallel", "vision_tp"], POOLS[:1]),
    **dict.fromkeys(["dcp", "mlp_tp", "o_proj_tp", "head_tp", "shared_expert_ranks"], POOLS[1:]),
    **dict.fromkeys(["enable_eplb", "num_redundant_experts"], POOLS),
}
"""Splits that are off unless they are given, and which of two pools take each."""

Few = Annotated[int, Field(gt=0, le=256)]
Spread = Annotated[float, Field(ge=0, le=MAX_COUNT)]
GraphSize = Annotated[int, Field(ge=0, le=2**20)]
Pause = Annotated[float, Field(ge=0, le=86_400)]
GiB = Annotated[float, Field(ge=0, le=1e9)]
Weights = Literal["fp32", "bf16", "fp16", "fp8", "int8", "int4", "nvfp4", "mxfp4"]
KVDtype = Literal["fp32", "bf16", "fp16", "fp8", "int8"]
Routing = Literal["least_loaded", "round_robin", "random", "polled_load", "session", "prefix_aware"]
Drafting = Literal["mtp", "draft_model", "eagle3", "ngram"]
Load = Literal["closed_loop", "static_batch", "max_throughput", "open_loop"]

ENGINES_FILE = Path(__file__).parents[1] / "engines" / "engines.yaml"
ENGINES = load_shipped(ENGINES_FILE)
if TYPE_CHECKING:
    from tensor_cast.launch.reading import ReadCommand

    EngineName = str
else:
    EngineName = Literal[tuple(ENGINES["engines"])]

_layout = Group("layout")
_splits = Group("further splits")
_precision = Group("precision")
_engine = Group("engine")
_load = Group("load")
_sessions = Group("workloads and sessions")
_tiers = Group("KV offload")
_adapters = Group("adapters")
_speculation = Group("speculation")
_pools = Group("disaggregated pools")
_pictures = Group("pictures and batches")
_diffusion = Group("diffusion")


class Scenario(Spec):
    """None leaves a field to be chosen; the result shows the choice."""

    # A slot is no field, so the command, which may hold secrets, is never compared, recorded or pickled.
    __slots__ = ("_command",)

    tp: Count | None = _layout(None, "tensor-parallel size")
    pp: Count | None = _layout(None, "pipeline stages")
    attention_dp: Count | None = _layout(None, "data-parallel attention ranks that share the experts")
    ep: Count | None = _layout(None, "expert-parallel size, over the tp × attention_dp devices")
    cp: Count | None = _layout(None, "context-parallel size: further devices that share each prompt")
    micro_batches: Few = _layout(1, "parts of a step; one's communication hides behind another's compute")
    enable_multistream: bool = _layout(True, "overlap independent communication and compute")
    routing_skew: Annotated[float, Field(ge=0)] | None = _layout(None, "unevenness of routing; 0 is uniform")

    dcp: Count | None = _splits(None, "of the tp devices, those that share each sequence's KV cache")
    sequence_parallel: bool = _splits(
        False, "between the split matrices, each tp device takes its own tokens"
    )
    mlp_tp: Count | None = _splits(None, "tensor-parallel size of the dense MLP, if not tp")
    o_proj_tp: Count | None = _splits(None, "that of attention's output projection")
    head_tp: Count | None = _splits(None, "that of the head")
    vision_tp: Count | None = _splits(None, "that of the vision tower; 1 gives each device its own images")
    enable_eplb: bool = _splits(False, "place the experts so that their load is even")
    num_redundant_experts: Annotated[int, Field(ge=0, le=4096)] | None = _splits(
        None, "further copies of each layer's busiest experts, which implies that"
    )
    shared_expert_ranks: Count | None = _splits(None, "of the ep devices, those that run only shared experts")

    weights: Weights | None = _precision(None, "format of the weights, if not the checkpoint's")
    activations: Literal["bf16", "fp8", "int8", "nvfp4", "mxfp4"] | None = _precision(
        None, "format of the inputs of quantised weights, if not their usual one"
    )
    kv_dtype: KVDtype | None = _precision(None, "KV cache format")

    engine: EngineName | None = _engine(None, "vllm for generation and eager for the rest, unless given")
    engine_version: Name | None = _engine(None, "picks the nearest known era of the engine, as in 0.10.2")
    engine_profile: Name | None = _engine(None, "engine parameters from `tcast calibrate`, as a YAML file")
    tuning: Literal["stock", "vendor"] = _engine("stock", "the engine as it comes, or as a vendor tunes it")
    enforce_eager: bool = _engine(False, "run without CUDA graphs, which saves their memory")
    max_cudagraph_capture_size: GraphSize | None = _engine(
        None, "most tokens of a step that replays a CUDA graph, if not the engine's default"
    )
    max_prefill_graph_tokens: GraphSize | None = _engine(
        None, "most tokens of a step with prompts that replays a CUDA graph; 0 graphs only decode steps"
    )
    disable_p2p: bool = _engine(False, "send collectives through the host, as NCCL_P2P_DISABLE=1 does")
    runner: Literal["generate", "pooling"] | None = _engine(
        None, "pooling serves a generating model for embeddings or scores, with no output tokens"
    )
    memory_fraction: Share | None = _engine(None, "the engine's memory setting, in the engine's own sense")
    reserved_memory_gb: Annotated[float, Field(ge=0)] = _engine(0.0, "GiB of each device kept for other use")
    max_model_len: Count | None = _engine(None, "longest request that the engine accepts, in tokens")
    max_input_len: Count | None = _engine(None, "longest prompt that the engine accepts, in tokens")
    max_num_batched_tokens: Count | None = _engine(None, "token budget of one step")
    max_num_seqs: Count | None = _engine(None, "most requests in one step")
    unmodelled: Name | None = _engine(None, "flags of its command that the figures leave out, to be named")

    load: Load = _load("closed_loop", "how requests arrive; a request rate implies open_loop")
    concurrency: Count = _load(1, "requests in flight, or open sessions, over the whole deployment")
    request_rate: Annotated[float, Field(ge=1e-6)] | None = _load(
        None, "requests, or new sessions, a second over the whole deployment"
    )
    arrivals: Literal["poisson", "constant"] = _load("poisson", "the gaps between requests at that rate")
    burstiness: Annotated[float, Field(ge=1e-3, le=1e6)] = _load(
        1.0, "shape of those gaps: 1 is Poisson, less is burstier"
    )
    num_requests: Count | None = _load(None, "requests in the run, where its opening burst should count")
    input_len: Count = _load(1024, "prompt tokens; of a session, those of its first turn")
    output_len: Count = _load(256, "generated tokens")
    length_range_ratio: Share = _load(1.0, "0.8 draws lengths evenly from 80 to 100% of those given")
    input_len_std: Spread | None = _load(None, "draws long-tailed inputs with this standard deviation")
    output_len_std: Spread | None = _load(None, "draws long-tailed outputs with this standard deviation")
    prefix_len: Annotated[int, Field(ge=0, le=MAX_COUNT)] | None = _load(
        None, "tokens at the start of each input that it shares with others"
    )
    num_prefixes: Count = _load(1, "how many different such prefixes there are")
    num_warmups: Count | None = _load(None, "requests that fill the prefix cache before those that count")
    prefix_cache_hit_rate: Annotated[float, Field(ge=0, lt=1)] = _load(
        0.0, "share of each prompt that need not be computed; each request still holds its own cache"
    )
    routing: Routing = _load("least_loaded", "how requests are spread over replicas")
    steady_error: Annotated[float, Field(ge=1e-3, le=0.2)] | None = _load(
        None, "standard error at which an endless load ends; more is quicker"
    )
    seed: Annotated[int, Field(ge=0, le=2**53)] = _load(0, "of the lengths and the gaps that are drawn")

    workload: Name | None = _sessions(None, f"{', '.join(BUILT_IN)} or a YAML file; other fields change it")
    turns: Annotated[float, Field(ge=1, le=MOST_TURNS)] | None = _sessions(
        None, "requests in a session, each of which extends the one before"
    )
    turns_std: Spread | None = _sessions(None, "draws long-tailed sessions with this standard deviation")
    turn_input_len: Count | None = _sessions(None, "new tokens of each later turn, if not as in the first")
    turn_input_len_std: Spread | None = _sessions(None, "their standard deviation")
    think_time_s: Pause | None = _sessions(None, "pause between a reply and the next turn")
    think_time_std_s: Pause | None = _sessions(None, "its standard deviation")

    kv_offload_gib: GiB | None = _tiers(None, "GiB of each host's memory that keep evicted KV blocks")
    kv_disk_gib: GiB | None = _tiers(None, "GiB of each host's slower storage, below that")
    kv_disk_gb_s: Annotated[float, Field(ge=1e-3, le=1e6)] | None = _tiers(None, "GB/s of that storage")

    lora_adapters: Annotated[int, Field(ge=0, le=10**6)] | None = _adapters(
        None, "LoRA adapters that requests choose among, evenly"
    )
    lora_rank: Annotated[int, Field(gt=0, le=512)] | None = _adapters(None, "their rank, if not 16")
    max_loras: Annotated[int, Field(gt=0, le=4096)] | None = _adapters(None, "most adapters in one step")

    speculative_tokens: Few | None = _speculation(None, "tokens drafted in each step; 0 is none")
    speculative_method: Drafting | None = _speculation(None, "if not what the draft model, or MTP, implies")
    draft_model: Name | None = _speculation(None, "the model, or the EAGLE-3 head, that drafts")
    acceptance_rate: Annotated[float, Field(ge=0, le=1)] | None = _speculation(
        None, "chance that a drafted token is accepted, if those before it were"
    )
    acceptance_rates: Name | None = _speculation(None, "or the share accepted at each position: 0.8,0.6,0.4")
    acceptance_length: Annotated[float, Field(ge=1)] | None = _speculation(
        None, "or the tokens gained in a step, the model's own included"
    )

    prefill_device: Name | None = _pools(None, "device of the prefill pool, if not `device`")
    prefill_devices: Count | None = _pools(None, "devices in the prefill pool")
    prefill_price_per_hour: Positive | None = _pools(None, "price of a prefill device, if it differs")
    prefill_tp: Count | None = _pools(None, "tp of the prefill pool")
    prefill_pp: Count | None = _pools(None, "pp of the prefill pool")
    prefill_attention_dp: Count | None = _pools(None, "attention_dp of the prefill pool")
    prefill_ep: Count | None = _pools(None, "ep of the prefill pool")
    prefill_max_num_batched_tokens: Count | None = _pools(None, "token budget of the prefill pool")
    prefill_max_num_seqs: Count | None = _pools(None, "max_num_seqs of the prefill pool")
    prefill_memory_fraction: Share | None = _pools(None, "memory_fraction of the prefill pool")
    prefill_kv_dtype: KVDtype | None = _pools(None, "KV cache format of the prefill pool")
    decode_device: Name | None = _pools(None, "device of the decode pool, if not `device`")
    decode_devices: Count | None = _pools(None, "devices in the decode pool")
    decode_price_per_hour: Positive | None = _pools(None, "price of a decode device, if it differs")
    decode_tp: Count | None = _pools(None, "tp of the decode pool")
    decode_pp: Count | None = _pools(None, "pp of the decode pool")
    decode_attention_dp: Count | None = _pools(None, "attention_dp of the decode pool")
    decode_ep: Count | None = _pools(None, "ep of the decode pool")
    decode_max_num_batched_tokens: Count | None = _pools(None, "token budget of the decode pool")
    decode_max_num_seqs: Count | None = _pools(None, "max_num_seqs of the decode pool")
    decode_memory_fraction: Share | None = _pools(None, "memory_fraction of the decode pool")
    decode_kv_dtype: KVDtype | None = _pools(None, "KV cache format of the decode pool")

    images: Count | None = _pictures(None, "images in each request")
    height: Count | None = _pictures(None, "image height in pixels")
    width: Count | None = _pictures(None, "image width in pixels")
    batch_size: Count | None = _pictures(None, "inputs in one pass of a model that does not generate")

    frames: Count | None = _diffusion(None, "frames of a clip")
    steps: Count | None = _diffusion(None, "denoising steps")
    cfg: bool | None = _diffusion(None, "classifier-free guidance, if not as the pipeline has it")
    cfg_parallel: bool = _diffusion(False, "run the two guidance passes on separate devices")
    ulysses: Count | None = _diffusion(None, "devices that share a sequence by all-to-all")
    ring: Count | None = _diffusion(None, "devices that share a sequence by ring attention")
    cache_step_range: Name | None = _diffusion(None, "START,END: the steps that reuse blocks, from 0")
    cache_step_interval: Count | None = _diffusion(None, "those blocks run once in this many steps")
    cache_block_range: Name | None = _diffusion(None, "START,END: the blocks reused, if not all")

    @classmethod
    def from_record(cls, record: Mapping[str, Any], **defaults: Any) -> Self:
        """Replays stored some fields among their own settings."""
        flat = {key: value for key, value in flatten(record).items() if value is not None}
        replayed = {name: flat[f"replay/{name}"] for name in REPLAY_FIELDS if f"replay/{name}" in flat}
        scenario = super().from_record(replayed | flat, **defaults)
        if "remote_source" not in flat or scenario.workload:
            return scenario
        # A whole record holds every field, so there a length at its default was not given.
        usual = [
            name
            for name in LENGTH_FIELDS
            if flat.get(name) == FIELDS[name].default != flat.get("request/prompt_len")
        ]
        return scenario.replace(**dict.fromkeys(usual)) if usual else scenario

    @classmethod
    def from_command(cls, command: str | os.PathLike[str], **overrides: Any) -> Self:
        """Of the line that starts an engine, or of a file that holds one. It is never run."""
        from tensor_cast.launch.reading import read_command

        read = read_command(command, overrides)
        return cls.from_fields(**read.fields)._with_command(read)

    @property
    def command(self) -> "ReadCommand | None":
        """The launch command that it was read from, of which any command printed for it is a change."""
        return getattr(self, "_command", None)

    def _with_command(self, command: "ReadCommand | None") -> Self:
        object.__setattr__(self, "_command", command)
        return self

    def to_record(self) -> Record:
        """What a workload sets is left blank, or it would outlive a change of workload."""
        record = super().to_record()
        if self.workload:
            record |= dict.fromkeys(set(TRAFFIC_FIELDS) - self.model_fields_set)
        return record

    def replace(self, **changes: Any) -> Self:
        """A checked copy; None restores a default. A rate replaces a concurrency, and the other way round."""
        fields: dict[str, Any] = {}
        if changes.get("request_rate"):
            fields |= {"load": None, "concurrency": None}
        elif changes.get("concurrency") and self.request_rate:
            fields |= dict.fromkeys(["load", "request_rate", "arrivals", "burstiness"])
        return super().replace(**fields | changes)._with_command(self.command)

    def is_given(self, name: str) -> bool:
        """Most defaults switch something off, so giving one asks for nothing. A length always asks."""
        if name in LENGTH_FIELDS and name in self.model_fields_set:
            return True
        return bool(getattr(self, name) != FIELDS[name].default)

    @property
    def disaggregated(self) -> bool:
        return self.prefill_devices is not None

    @property
    def classes(self) -> tuple["LoadClass", ...]:
        """The kinds of traffic that it mixes; without a mix, itself."""
        classes = load_workload(self.workload) if self.workload else ()
        if len(classes) > 1:
            return _mixed_classes(self.workload, repr(classes))
        return (
            LoadClass(classes[0].name, 1, self, classes[0].limits) if classes else LoadClass("", 1, self),
        )

    @property
    def has_sessions(self) -> bool:
        return (self.turns or 1) > 1

    @property
    def has_pauses(self) -> bool:
        return self.has_sessions and any(each.scenario.think_time_s for each in self.classes)

    @classmethod
    def tidy_value(cls, name: str, value: Any) -> Any:
        if name not in FIELDS or value is None or isinstance(value, bool):
            return super().tidy_value(name, value)
        if name in MEAN_LENGTHS:
            with suppress(TypeError, ValueError, OverflowError):
                return round(float(value)) if float(value) >= 1 else value
        if name.endswith("_range"):
            return _tidy_range(name, value)
        return _tidy_rates(value) if name == "acceptance_rates" else super().tidy_value(name, value)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, given: dict[str, Any]) -> dict[str, Any]:
        fields = {name: cls.tidy_value(name, value) for name, value in given.items()}
        if fields.get("speculative_tokens") in (0, "0"):
            # Among several choices, "none" comes with the settings of the others.
            fields |= dict.fromkeys(SPECULATION_FIELDS)
        if fields.get("acceptance_rates") and fields.get("speculative_tokens") is None:
            fields["speculative_tokens"] = fields["acceptance_rates"].count(",") + 1
        if fields.get("kv_offload_gib") in (0, "0"):
            fields |= dict.fromkeys(["kv_disk_gib", "kv_disk_gb_s"])
        if fields.get("lora_adapters") in (0, "0"):
            fields |= dict.fromkeys(["lora_rank", "max_loras"])
        if fields.get("num_redundant_experts") not in (None, 0, "0"):
            fields["enable_eplb"] = True
        if fields.get("request_rate") is not None:
            fields.setdefault("load", "open_loop")
        return fields

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        if self.workload:
            self._take_workload(self.workload)
        self._check_speculation()
        if self.has_sessions and self.load not in ("closed_loop", "open_loop"):
            raise InputError(f"sessions need a `concurrency` or a `request_rate`, and not `load` {self.load}")
        if self.kv_disk_gib and not self.kv_offload_gib:
            raise InputError("`kv_disk_gib` lies below the host's memory; give `kv_offload_gib` too")
        if self.load == "open_loop" and self.request_rate is None:
            raise InputError("`load` open_loop needs `request_rate`")
        if self.load != "open_loop" and self.request_rate is not None:
            raise InputError(f"`request_rate` has no meaning with `load` {self.load}; drop one of them")
        if (self.input_len_std or self.output_len_std) and self.length_range_ratio < 1:
            raise InputError(
                "`length_range_ratio` and a standard deviation both spread the lengths; give one"
            )
        if self.prefix_len and self.prefix_cache_hit_rate:
            raise InputError(
                "`prefix_len` and `prefix_cache_hit_rate` both describe a shared prefix; give one"
            )
        if self.prefix_len and self.prefix_len >= self.input_len * self.length_range_ratio:
            raise InputError("`prefix_len` is a part of `input_len`, and has to be below the shortest input")
        if bool(self.cache_step_range) != bool(self.cache_step_interval):
            raise InputError("`cache_step_range` and `cache_step_interval` go together; give both")
        if self.cache_block_range and not self.cache_step_range:
            raise InputError("`cache_block_range` needs `cache_step_range` and `cache_step_interval`")
        if self.cfg_parallel and self.cfg is False:
            raise InputError("`cfg_parallel` needs guidance, which `cfg` turns off; drop one of them")
        if self.max_model_len and self.input_len > self.max_model_len and self.is_given("input_len"):
            raise InputError(
                f"`input_len` {self.input_len} is over `max_model_len` {self.max_model_len}; raise the limit"
            )
        if self.max_input_len and self.input_len > self.max_input_len and self.is_given("input_len"):
            raise InputError(
                f"the engine would refuse prompts of {self.input_len:,} tokens, since `max_input_len` is "
                f"{self.max_input_len:,}; in TensorRT-LLM, enable chunked prefill or raise max_num_tokens"
            )
        if self.prefill_devices and self.decode_devices:
            total = self.prefill_devices + self.decode_devices
            if "num_devices" in self.model_fields_set and self.num_devices != total:
                raise InputError(
                    f"`num_devices` is {self.num_devices} but the pools hold {total}; leave it out"
                )
            self.__dict__["num_devices"] = total
        elif pooled := [name for name in _POOL_FIELDS if self.__dict__[name] is not None]:
            missing = " and ".join(f"`{p}_devices`" for p in POOLS if self.__dict__[f"{p}_devices"] is None)
            raise InputError(f"`{pooled[0]}` asks for disaggregated pools, which need {missing}")
        return self

    def _take_workload(self, name: str) -> None:
        """A mix shows the longest prompt, reply and session of its classes, for which it is placed."""
        given = {field: self.__dict__[field] for field in TRAFFIC_FIELDS if field in self.model_fields_set}
        first, *others = load_workload(name)
        if others and given:
            raise InputError(f"{name} mixes classes, each with its own `{next(iter(given))}`; edit the file")
        if others:
            for field in ("input_len", "output_len", "turns"):
                values = (getattr(each.scenario, field) for each in self.classes)
                self.__dict__[field] = max(filter(None, values), default=None)
        else:
            own = _class_scenario(name, first.fields)
            checked = {field: getattr(own, field) for field in own.model_fields_set - {"model"}}
            self.__dict__.update(overridden(checked, given))

    def _check_speculation(self) -> None:
        given = [name for name in SPECULATION_FIELDS if self.__dict__[name] is not None]
        acceptances = [name for name in given if name.startswith("acceptance")]
        drafts, method = self.speculative_tokens, self.speculative_method
        if not drafts:
            if self.draft_model or method:
                raise InputError(f"`{given[0]}` needs `speculative_tokens`")
            return
        if len(acceptances) > 1:
            raise InputError(f"`{acceptances[0]}` and `{acceptances[1]}` say the same thing; give one")
        if (self.acceptance_length or 0) > drafts + 1:
            raise InputError(
                f"`acceptance_length` is at most {drafts + 1} with `speculative_tokens` {drafts}"
            )
        if self.acceptance_rates and self.acceptance_rates.count(",") + 1 < drafts:
            raise InputError(
                f"`acceptance_rates` needs a share for each of the {drafts} `speculative_tokens`"
            )
        if (method == "draft_model") != bool(self.draft_model) and method not in (None, "eagle3"):
            raise InputError(
                f"`speculative_method` {method} {'takes no' if self.draft_model else 'needs a'} `draft_model`"
            )
        if method == "ngram" and not acceptances:
            raise InputError("what ngram gains depends wholly on the text; give its `acceptance_length`")


class LoadClass(NamedTuple):
    name: str
    share: float
    scenario: Scenario
    """Only its lengths, turns, pauses and prefixes count."""
    limits: Slo = Slo()


@lru_cache(maxsize=64)
def _mixed_classes(workload: str, _content: str) -> tuple[LoadClass, ...]:
    return tuple(
        LoadClass(name, share, _class_scenario(f"{workload}, class {name}", fields), limits)
        for name, share, fields, limits in load_workload(workload)
    )


def _class_scenario(place: str, fields: Mapping[str, Any]) -> Scenario:
    try:
        scenario = Scenario.from_fields(model="any", **fields)
        if not scenario.has_sessions and (unused := [name for name in LATER_TURN_FIELDS if fields.get(name)]):
            raise InputError(f"{unused[0]} needs turns above 1")
    except InputError as error:
        raise InputError(f"{place}: {str(error).replace('`', '')}") from None
    return scenario


FIELDS = Scenario.specs()
DIFFUSION_FIELDS = [name for name, spec in FIELDS.items() if spec.group == _diffusion]
SPECULATION_FIELDS = [name for name, spec in FIELDS.items() if spec.group == _speculation]
LATER_TURN_FIELDS = ("turns_std", "turn_input_len", "turn_input_len_std", "think_time_s", "think_time_std_s")
NOT_OF_A_STEP = (
    *(
        name
        for name, spec in FIELDS.items()
        if spec.group in (_load, _sessions, _tiers, _pools, _pictures, _diffusion)
    ),
    *SPECULATION_FIELDS,
    *("price_per_hour", "currency", "max_model_len", "max_input_len"),
)
MEAN_LENGTHS = ("input_len", "output_len", "turn_input_len", "prefix_len")
"""These may be measured means, which are rounded to whole tokens."""
_POOL_FIELDS = [name for name, spec in FIELDS.items() if spec.group == _pools]


def _tidy_range(name: str, value: Any) -> str:
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    ends = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", text)
    if not ends or int(ends[2]) < int(ends[1]):
        raise InputError(
            f"`{name}` must be START,END, two non-negative integers with END at least START, not {text!r}"
        )
    return f"{int(ends[1])},{int(ends[2])}"


def _tidy_rates(value: Any) -> str:
    words = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;\[\]]+", str(value))
    with suppress(TypeError, ValueError):
        rates = [float(word) for word in words]
        if 0 < len(rates) <= 256 and all(a >= b for a, b in pairwise([1, *rates, 0])):
            return ",".join(map(repr, rates))
    raise InputError(
        f"`acceptance_rates` must be shares of all drafts that fall from at most 1, as vLLM logs them, "
        f"such as 0.8,0.6,0.4, not {value!r:.60}"
    )
