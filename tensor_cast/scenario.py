"""One question put to tcast. Its fields are the CLI's flags, the library's keywords and a sheet's columns."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Count = Annotated[int, Field(gt=0)]
Positive = Annotated[float, Field(gt=0)]


class Scenario(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    model: str
    device: str = "TEST_DEVICE"
    num_devices: Count = 1
    price_per_hour: Positive | None = None
    set: dict[str, Any] = {}
    remote_source: Literal["huggingface", "modelscope"] = "huggingface"
    trust_remote_code: bool = False

    tp: Count | None = None
    pp: Count | None = None
    attention_dp: Count | None = None
    ep: Count | None = None
    micro_batches: Count = 1
    enable_multistream: bool = True
    routing_skew: Annotated[float, Field(ge=0)] | None = None

    weights: Literal["fp32", "bf16", "fp16", "fp8", "int8", "int4", "nvfp4", "mxfp4"] | None = None
    kv_dtype: Literal["fp32", "bf16", "fp16", "fp8", "int8"] | None = None

    engine: Literal["vllm", "sglang", "trtllm", "eager", "compiled"] | None = None
    engine_version: str | None = None
    engine_profile: str | None = None
    memory_fraction: Annotated[float, Field(gt=0, le=1)] | None = None
    reserved_memory_gb: Annotated[float, Field(ge=0)] = 0
    max_model_len: Count | None = None
    max_num_batched_tokens: Count | None = None
    max_num_seqs: Count | None = None

    load: Literal["closed_loop", "static_batch", "max_throughput", "open_loop"] = "closed_loop"
    concurrency: Count = 1
    request_rate: Positive | None = None
    num_requests: Count | None = None
    input_len: Count = 1024
    output_len: Count = 256
    length_range_ratio: Annotated[float, Field(gt=0, le=1)] = 1
    prefix_cache_hit_rate: Annotated[float, Field(ge=0, lt=1)] = 0

    speculative_tokens: Count | None = None
    acceptance_rate: Annotated[float, Field(ge=0, le=1)] | None = None
    draft_model: str | None = None

    prefill_device: str | None = None
    prefill_devices: Count | None = None
    prefill_tp: Count | None = None
    prefill_pp: Count | None = None
    prefill_attention_dp: Count | None = None
    prefill_ep: Count | None = None
    decode_device: str | None = None
    decode_devices: Count | None = None
    decode_tp: Count | None = None
    decode_pp: Count | None = None
    decode_attention_dp: Count | None = None
    decode_ep: Count | None = None

    images: Count | None = None
    height: Count | None = None
    width: Count | None = None
    batch_size: Count | None = None
