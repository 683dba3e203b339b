"""A question about training. Its fields are the flags of `tcast train`, and a sheet's columns."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tensor_cast.errors import InputError, UnusedFieldError
from tensor_cast.files import load_shipped
from tensor_cast.spec.base import Count, Group, Name, Spec
from tensor_cast.spec.scenario import FIELDS

FRAMEWORKS = load_shipped(Path(__file__).parents[1] / "training" / "frameworks.yaml")

if TYPE_CHECKING:
    FrameworkName = str
else:
    FrameworkName = Literal[tuple(FRAMEWORKS["frameworks"])]

Sharding = Literal["none", "zero1", "zero2", "zero3"]
Recompute = Literal["none", "selective", "full"]
Degree = Annotated[int, Field(gt=0, le=1024)]
DEGREES = ("tp", "pp", "virtual_stages", "cp", "ep")
SEARCHED = (*DEGREES, "micro_batch", "sharding", "recompute")

_run = Group("the run")
_layout = Group("layout; what is left out is searched")
_formats = Group("formats and optimiser")
_software = Group("framework")


class TrainingScenario(Spec):
    """None leaves a field to the framework's default, or to the search; the result shows the choice."""

    model_config = ConfigDict(defer_build=True)
    NOUN = "training"

    task: Literal["train"] = _run("train", "marks a row of a sweep as training")
    seq_len: Count = _run(4096, "tokens in a sequence")
    global_batch: Count | None = _run(
        None, "sequences in an optimiser step, if not a micro-batch for each device"
    )
    method: Literal["full", "lora", "qlora"] = _run("full", "train every weight, or adapters on frozen ones")
    objective: Literal["sft", "dpo"] = _run(
        "sft", "sft predicts each next token; dpo trains on pairs of sequences, which its batches count"
    )
    lora_rank: Annotated[int, Field(gt=0, le=1024)] | None = _run(None, "the adapters' rank, if not 16")
    lora_targets: Literal["attention", "all"] | None = _run(None, "the projections that get adapters")
    layers: Count | None = _run(None, "keep only the model's first layers")
    train_tokens: Annotated[float, Field(ge=1, le=1e18)] | None = _run(
        None, "tokens of the whole run, as in 1e12"
    )

    tp: Degree | None = _layout(None, "tensor-parallel size")
    pp: Degree | None = _layout(None, "pipeline ranks")
    virtual_stages: Degree | None = _layout(
        None, "stages on each of those; above 1 the schedule is interleaved"
    )
    cp: Degree | None = _layout(None, "context-parallel size")
    ep: Degree | None = _layout(None, "expert-parallel size, which adds no devices")
    micro_batch: Count | None = _layout(None, "sequences in one pass of one data-parallel rank")
    sharding: Sharding | None = _layout(
        None, "what data-parallel ranks divide: optimiser state, gradients, weights"
    )
    recompute: Recompute | None = _layout(None, "what the backward pass computes again")
    sequence_parallel: bool = _layout(True, "between the split matrices, each tp device takes its own tokens")
    overlap: bool = _layout(True, "prefetch weights, and run other communication behind the kernels")
    offload_activations: bool = _layout(False, "keep what the layers save in the host's memory")
    offload_optimizer: bool = _layout(
        False, "keep the optimiser's state in the host's memory, and take its step on the CPU"
    )

    precision: Literal["bf16", "fp16", "fp8", "mxfp8", "nvfp4"] = _formats("bf16", "of the layers' products")
    quantize_frozen: bool = _formats(
        False, "also quantise the frozen matrices that stay in 16 bits: qlora's experts, and lora's under fp8"
    )
    optimizer: Literal["adamw", "adamw_foreach", "sgd", "muon"] | None = _formats(
        None, "adamw is the fused one"
    )
    optimizer_dtype: Literal["fp32", "bf16", "int8"] | None = _formats(
        None, "of its state; fp32 has master weights"
    )
    gradient_dtype: Literal["fp32", "bf16"] | None = _formats(
        None, "in which gradients are kept and reduced, if not as that state"
    )
    loss: Literal["plain", "fused", "chunked"] | None = _formats(
        None, "chunked makes logits an eighth at a time"
    )

    framework: FrameworkName | None = _software(
        None, "megatron for full training, and transformers for adapters and for dpo"
    )
    compiled: bool = _software(False, "with torch.compile, or fused kernels such as Liger's")
    attention_kernel: Literal["flash2", "native", "efficient"] | None = _software(
        None, "FlashAttention-2, a kernel made for the device (as in cuDNN), or PyTorch's for older devices"
    )
    tuning: Literal["stock", "vendor"] = _software(
        "stock", "the framework as it comes, or as a vendor tunes it"
    )
    framework_profile: Name | None = _software(None, "timing from `tcast calibrate`, as a YAML file")

    @property
    def batch(self) -> int:
        return self.global_batch or self.num_devices * (self.micro_batch or 1)

    @property
    def sequences_per_sample(self) -> int:
        return 2 if self.objective == "dpo" else 1

    @model_validator(mode="after")
    def _check_together(self) -> Self:
        for name in ("lora_rank", "lora_targets", "quantize_frozen") if self.method == "full" else ():
            if getattr(self, name):
                raise UnusedFieldError(name, "`method` full has no adapters")
        if self.method == "qlora" and self.precision not in ("bf16", "fp16"):
            raise InputError("`method` qlora multiplies in 16 bits; make `precision` bf16 or fp16")
        return self


TRAINING_FIELDS = TrainingScenario.specs()
ONLY_OF_TRAINING = {name: spec for name, spec in TRAINING_FIELDS.items() if name not in FIELDS}
