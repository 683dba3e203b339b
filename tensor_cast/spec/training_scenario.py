"""A question about training. Its fields are the flags of `tcast train`, and a sheet's columns."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from tensor_cast.errors import InputError
from tensor_cast.files import load_shipped
from tensor_cast.spec.base import Spec
from tensor_cast.spec.fields import Count, FieldSection, Name, Topic, declare
from tensor_cast.spec.scenario import FIELDS

FRAMEWORKS = load_shipped(Path(__file__).parents[1] / "training" / "frameworks.yaml")

if TYPE_CHECKING:
    FrameworkName = str
else:
    FrameworkName = Literal[tuple(FRAMEWORKS["frameworks"])]

Sharding = Literal["none", "zero1", "zero2", "zero3"]
Recompute = Literal["none", "selective", "full"]
Degree = Annotated[int, Field(gt=0, le=1024)]


class TrainingJob(FieldSection):
    task: Literal["train"] = declare("train", Topic.TRAINING, "Marks a row of a sweep as training.")
    seq_len: Count = declare(
        4096, Topic.TRAINING, "The tokens in a sequence.", label="Tokens in a sequence", is_common=True
    )
    global_batch: Count | None = declare(
        None,
        Topic.TRAINING,
        "The sequences in an optimiser step (default: a micro-batch a device).",
        label="Sequences in a step",
        is_common=True,
    )
    method: Literal["full", "lora", "qlora"] = declare(
        "full",
        Topic.TRAINING,
        "Train every weight, or adapters on frozen 16-bit or 4-bit ones.",
        label="Training method",
        is_common=True,
        is_framework_trait=True,
    )
    objective: Literal["sft", "dpo"] = declare(
        "sft",
        Topic.TRAINING,
        "With dpo, batches count pairs, and a frozen reference model runs too.",
        is_common=True,
        is_framework_trait=True,
    )
    layers: Count | None = declare(
        None, Topic.TRAINING, "Keep only this many of the model's first layers.", label="Layers to keep"
    )
    train_tokens: Annotated[float, Field(ge=1, le=1e18)] | None = declare(
        None,
        Topic.TRAINING,
        "The tokens of the whole run, as in 1e12, for its days and cost.",
        label="Tokens in the whole run",
        is_common=True,
    )

    @property
    def sequences_per_sample(self) -> int:
        return 2 if self.objective == "dpo" else 1


class TrainedAdapters(FieldSection):
    lora_rank: Annotated[int, Field(gt=0, le=1024)] | None = declare(
        None, Topic.TRAINING, "The rank of the LoRA adapters (default: 16)."
    )
    lora_targets: Literal["attention", "all"] | None = declare(
        None, Topic.TRAINING, "The projections that get LoRA adapters. Routed experts get none."
    )
    quantize_frozen: bool = declare(
        False,
        Topic.OPTIMIZER,
        "Also store QLoRA's experts in 4 bits, and LoRA's frozen matrices in `precision`.",
        label="Quantise frozen weights",
        is_framework_trait=True,
    )


class TrainingDegrees(FieldSection):
    tp: Degree | None = declare(None, Topic.TRAINING_LAYOUT, "Tensor-parallel size.", is_common=True)
    pp: Degree | None = declare(None, Topic.TRAINING_LAYOUT, "Pipeline-parallel size.", is_common=True)
    virtual_stages: Degree | None = declare(
        None, Topic.TRAINING_LAYOUT, "The stages on each pipeline rank. Above 1, the schedule is interleaved."
    )
    cp: Degree | None = declare(None, Topic.TRAINING_LAYOUT, "Context-parallel size.")
    ep: Degree | None = declare(
        None, Topic.TRAINING_LAYOUT, "Expert-parallel size, over the devices of a pipeline stage."
    )


class SearchedLayout(TrainingDegrees):
    """What is searched when it is left out."""

    micro_batch: Count | None = declare(
        None,
        Topic.TRAINING_LAYOUT,
        "The sequences in one pass of one data-parallel rank.",
        label="Sequences in a micro-batch",
        is_common=True,
    )
    sharding: Sharding | None = declare(
        None,
        Topic.TRAINING_LAYOUT,
        "The ZeRO stage by which data-parallel ranks divide their state.",
        is_common=True,
    )
    recompute: Recompute | None = declare(
        None, Topic.TRAINING_LAYOUT, "The activations that the backward pass computes again.", is_common=True
    )


class TrainingStack(FieldSection):
    sequence_parallel: bool = declare(
        True,
        Topic.TRAINING_LAYOUT,
        "Give each tensor-parallel rank its own tokens between the split matrices.",
        label="Sequence parallelism",
    )
    overlap: bool = declare(
        True,
        Topic.TRAINING_LAYOUT,
        "Prefetch weights, and reduce gradients behind the backward pass.",
        label="Overlap communication",
        is_framework_trait=True,
    )
    offload_activations: bool = declare(
        False,
        Topic.TRAINING_LAYOUT,
        "Keep the activations that the layers save in the host's memory.",
        is_framework_trait=True,
    )
    offload_optimizer: bool = declare(
        False,
        Topic.TRAINING_LAYOUT,
        "Keep the optimiser's state in the host's memory, and take its step on the CPU.",
        label="Offload the optimiser",
        is_framework_trait=True,
    )
    precision: Literal["bf16", "fp16", "fp8", "mxfp8", "nvfp4"] = declare(
        "bf16",
        Topic.OPTIMIZER,
        "The format in which the layers' matrices are multiplied.",
        is_common=True,
        is_framework_trait=True,
    )
    optimizer: Literal["adamw", "adamw_foreach", "sgd", "muon"] | None = declare(
        None,
        Topic.OPTIMIZER,
        "The optimiser. adamw is the fused one, and sgd has momentum.",
        label="Optimiser",
    )
    optimizer_dtype: Literal["fp32", "bf16", "int8"] | None = declare(
        None,
        Topic.OPTIMIZER,
        "The format of the optimiser's state. Only fp32 also keeps master weights.",
        label="Format of the optimiser's state",
    )
    gradient_dtype: Literal["fp32", "bf16"] | None = declare(
        None,
        Topic.OPTIMIZER,
        "The format in which gradients are kept and reduced (default: that of the state).",
        label="Format of gradients",
    )
    loss: Literal["plain", "fused", "chunked"] | None = declare(
        None,
        Topic.OPTIMIZER,
        "A plain loss copies the logits to fp32, a fused one does not, and a chunked one makes an eighth "
        "at a time.",
    )
    framework: FrameworkName | None = declare(
        None,
        Topic.FRAMEWORK,
        "The framework (default: megatron, or transformers for adapters and dpo).",
        is_common=True,
    )
    compiled: bool = declare(
        False,
        Topic.FRAMEWORK,
        "Use torch.compile, or fused kernels such as Liger's.",
        label="Compile the model",
        is_framework_trait=True,
    )
    attention_kernel: Literal["flash2", "native", "efficient"] | None = declare(
        None,
        Topic.FRAMEWORK,
        "The attention kernel: FlashAttention-2, one made for the device (as in cuDNN), or PyTorch's for "
        "older devices.",
    )
    tuning: Literal["stock", "vendor"] = declare(
        "stock",
        Topic.FRAMEWORK,
        "Whether the framework has its default settings, or is tuned as in a vendor's benchmarks.",
        is_framework_trait=True,
    )
    framework_profile: Name | None = declare(
        None,
        Topic.FRAMEWORK,
        "A framework profile that `tcast calibrate` wrote.",
        metavar="FILE",
        is_file=True,
    )


class TrainingScenario(TrainingJob, TrainedAdapters, SearchedLayout, TrainingStack, Spec):
    """None leaves a field to the framework's default or to the search, and the result shows the choice."""

    NOUN = "training"

    @property
    def batch(self) -> int:
        return self.global_batch or self.num_devices * (self.micro_batch or 1)

    def problems(self) -> Iterator[InputError]:
        if self.method == "full":
            yield from self.unused(TrainedAdapters.names(), "`method` full has no adapters")
        if self.method == "qlora" and self.precision not in ("bf16", "fp16"):
            yield InputError("`method` qlora multiplies in 16 bits; make `precision` bf16 or fp16")


TRAINING_FIELDS = TrainingScenario.specs()
ONLY_OF_TRAINING = {name: spec for name, spec in TRAINING_FIELDS.items() if name not in FIELDS}
