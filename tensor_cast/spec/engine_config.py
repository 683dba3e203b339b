"""The engine that serves a model, and its settings."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.formats import GGML_MIXES, WEIGHT_FORMATS
from tensor_cast.spec.engine_folders import engine_folders
from tensor_cast.spec.fields import Count, FieldSection, Name, Share, Topic, declare, is_zero

GGML_CACHE_TYPES = ("q8_0", "q5_1", "q5_0", "q4_1", "q4_0", "iq4_nl")

if TYPE_CHECKING:
    EngineName = str
    Weights = str
    KVDtype = str
else:
    EngineName = Literal[tuple(engine_folders())]
    Weights = Literal[(*WEIGHT_FORMATS, *sorted(GGML_MIXES))]
    KVDtype = Literal[("fp32", "bf16", "fp16", "fp8", "int8", *GGML_CACHE_TYPES)]

GraphSize = Annotated[int, Field(ge=0, le=2**20)]
GiB = Annotated[float, Field(ge=0, le=1e9)]


class Execution(FieldSection):
    """What every kind of inference has, a diffusion pipeline's too."""

    enable_multistream: bool = declare(
        True,
        Topic.LAYOUT,
        "Overlap communication with the compute that does not depend on it.",
        label="Overlap communication",
    )
    weights: Weights | None = declare(
        None,
        Topic.PRECISION,
        "The format of the weights (default: the checkpoint's). Those from iq3_m on are llama.cpp's.",
        is_common=True,
        is_plan_choice=True,
        follows_decode_pool=True,
    )
    engine: EngineName | None = declare(
        None,
        Topic.ENGINE,
        "The engine (default: vllm; llamacpp for GGUF weights and on Apple devices; eager for models that "
        "neither serves).",
        is_common=True,
        is_plan_choice=True,
    )
    reserved_memory_gb: Annotated[float, Field(ge=0)] = declare(
        0.0, Topic.ENGINE, "GiB of each device that are kept for other uses.", label="Reserved memory (GiB)"
    )


class CudaGraphSizes(FieldSection):
    max_cudagraph_capture_size: GraphSize | None = declare(
        None,
        Topic.ENGINE,
        "The most tokens of a step that replays a CUDA graph (default: the engine's).",
        follows_decode_pool=True,
    )
    max_prefill_graph_tokens: GraphSize | None = declare(
        None,
        Topic.ENGINE,
        "The most tokens of a step with prompts that replays a CUDA graph. With 0, only decode steps do.",
        label="Prefill tokens in a CUDA graph",
    )


class EngineBuild(CudaGraphSizes):
    """What only a serving engine has, and plain PyTorch does not."""

    engine_version: Name | None = declare(
        None,
        Topic.ENGINE,
        "The engine's version (default: the newest).",
        label="Engine version",
        is_common=True,
        metavar="X.Y.Z",
    )
    tuning: Literal["stock", "vendor"] = declare(
        "stock",
        Topic.ENGINE,
        "Whether the engine has its default settings, or is tuned as in a vendor's benchmarks.",
    )
    enforce_eager: bool = declare(
        False, Topic.ENGINE, "Run without CUDA graphs, which saves their memory.", follows_decode_pool=True
    )


class EngineConfig(Execution, EngineBuild):
    activations: Literal["bf16", "fp8", "int8", "nvfp4", "mxfp4"] | None = declare(
        None,
        Topic.PRECISION,
        "The format of the inputs to quantised weights (default: the usual one for those weights).",
        is_plan_choice=True,
    )
    kv_dtype: KVDtype | None = declare(
        None,
        Topic.PRECISION,
        "The format of the KV cache.",
        label="KV cache format",
        is_common=True,
        per_pool=True,
        needs_generation=True,
        is_plan_choice=True,
    )
    engine_profile: Name | None = declare(
        None,
        Topic.ENGINE,
        "An engine profile that `tcast calibrate` wrote.",
        label="Calibration",
        metavar="FILE",
        is_file=True,
    )
    disable_p2p: bool = declare(
        False,
        Topic.ENGINE,
        "Send collectives through the host, as NCCL_P2P_DISABLE=1 does.",
        label="Disable peer-to-peer",
        follows_decode_pool=True,
    )
    disable_aiter: bool = declare(
        False,
        Topic.ENGINE,
        "Run on AMD's devices without AITER's kernels, as vLLM does unless VLLM_ROCM_USE_AITER=1.",
        label="Disable AITER",
    )
    runner: Literal["generate", "pooling"] | None = declare(
        None,
        Topic.ENGINE,
        "With pooling, a generating model serves embeddings or scores, and no output tokens.",
    )
    memory_fraction: Share | None = declare(
        None,
        Topic.ENGINE,
        "The engine's own memory setting, such as vLLM's gpu_memory_utilization.",
        per_pool=True,
    )
    max_num_batched_tokens: Count | None = declare(
        None, Topic.ENGINE, "The token budget of one step.", per_pool=True, needs_generation=True
    )
    max_num_seqs: Count | None = declare(
        None,
        Topic.ENGINE,
        "The most requests in one step.",
        is_common=True,
        per_pool=True,
        needs_generation=True,
    )
    cpu_offload_gb: GiB = declare(
        0.0,
        Topic.ENGINE,
        "GiB of each device's weights that vLLM keeps in the host's memory, and reads in every step.",
        label="Weights on the host (GiB)",
        follows_decode_pool=True,
    )
    unmodelled: Name | None = declare(
        None,
        Topic.ENGINE,
        "Flags of the engine that the figures leave out, for a warning to name.",
        label="Flags that are not modelled",
        metavar="TEXT",
    )


class RequestLimits(FieldSection):
    max_model_len: Count | None = declare(
        None, Topic.ENGINE, "The longest request that the engine accepts, in tokens.", needs_generation=True
    )
    max_input_len: Count | None = declare(
        None,
        Topic.ENGINE,
        "The longest prompt that the engine accepts, in tokens.",
        label="Longest prompt (tokens)",
        needs_generation=True,
    )


class KvOffloadConfig(FieldSection):
    """Prompts are looked up where they are computed, so of two pools only the prefill pool offloads."""

    kv_offload_gib: GiB | None = declare(
        None,
        Topic.OFFLOAD,
        "GiB of each host's memory that keep evicted KV blocks.",
        label="KV cache in the host's memory (GiB)",
        pools=("prefill",),
        needs_generation=True,
        reuses_kv=True,
    )
    kv_disk_gib: GiB | None = declare(
        None,
        Topic.OFFLOAD,
        "GiB of each host's storage that keep the blocks evicted from its memory.",
        label="KV cache on disk (GiB)",
        pools=("prefill",),
    )
    kv_disk_gb_s: Annotated[float, Field(ge=1e-3, le=1e6)] | None = declare(
        None,
        Topic.OFFLOAD,
        "GB/s at which each host reads the storage of `kv_disk_gib`.",
        label="Speed of the KV disk (GB/s)",
        pools=("prefill",),
    )

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        if is_zero(fields.get("kv_offload_gib")):
            fields.update(kv_disk_gib=None, kv_disk_gb_s=None)

    def problems(self) -> Iterator[InputError]:
        if self.kv_disk_gib and not self.kv_offload_gib:
            yield InputError("`kv_disk_gib` lies below the host's memory; give `kv_offload_gib` too")


class LoraConfig(FieldSection):
    lora_adapters: Annotated[int, Field(ge=0, le=10**6)] | None = declare(
        None,
        Topic.LORA,
        "The number of LoRA adapters, among which requests choose evenly.",
        needs_generation=True,
    )
    lora_rank: Annotated[int, Field(gt=0, le=512)] | None = declare(
        None, Topic.LORA, "The rank of the LoRA adapters (default: 16)."
    )
    max_loras: Annotated[int, Field(gt=0, le=4096)] | None = declare(
        None, Topic.LORA, "The most LoRA adapters in one step.", label="LoRA adapters in a step"
    )

    @staticmethod
    def normalize(fields: dict[str, Any]) -> None:
        if is_zero(fields.get("lora_adapters")):
            fields.update(lora_rank=None, max_loras=None)
