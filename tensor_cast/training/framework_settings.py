"""The settings with which a framework starts a simulated run."""

from itertools import accumulate, pairwise
from typing import Any

from tensor_cast.passes.unfold import is_adapter
from tensor_cast.training import training_memory
from tensor_cast.training.run import TrainingLayout

TORCH_DTYPES = {"bf16": "bfloat16", "fp16": "float16"}


def settings_of(run: TrainingLayout) -> str:
    values = _values(run)
    return "\n".join(
        each.text.format(**values) for each in run.setup.framework.settings if each.holds(run.traits)
    )


def _values(run: TrainingLayout) -> dict[str, Any]:
    """Return what the templates in frameworks.yaml may name."""
    setup, scenario = run.setup, run.setup.scenario
    layers = [sum(bool(call.path) for call in calls) for calls in run.calls]
    torch_dtype = TORCH_DTYPES[setup.options.dtype]
    loads_master = setup.master_bytes and scenario.method == "full" and not scenario.offload_optimizer
    return {
        **run.choice._asdict(),
        **setup.choices,
        **setup.options._asdict(),
        "allocator": training_memory.ALLOCATOR_SETTING,
        "seq_len": scenario.seq_len,
        "vocab_size": setup.model.vocab_size,
        "global_batch": scenario.batch,
        "micro_batches": run.micro_batches,
        "micro_batch_tokens": run.choice.micro_batch * scenario.seq_len,
        "step_tokens": scenario.batch * scenario.seq_len,
        "dp": run.dp,
        "expert_tp": run.mesh.expert_tp,
        "reshards": run.sharding == "zero3",
        "zero_stage": run.zero_stage,
        "torch_dtype": torch_dtype,
        "loaded_dtype": "float32" if loads_master else torch_dtype,
        "has_master": bool(setup.master_bytes),
        "attention": _attn_implementation(run),
        "auto_class": "AutoModelForImageTextToText" if "multimodal" in run.traits else "AutoModelForCausalLM",
        "offloaded_layers": min(sum(layers) - 1, round(training_memory.offloaded_share(run) * sum(layers))),
        "stage_layout": _megatron_layout(layers),
        "stage_modules": _torchtitan_modules(layers),
        "target_modules": _target_modules(run),
    }


def _attn_implementation(run: TrainingLayout) -> str:
    """SDPA chooses the device's best kernel, but it has no sinks, and takes a window only as a full mask."""
    if "model_type=gpt_oss" in run.traits:
        return "flex_attention"
    needs_flash = "windows" in run.traits or run.setup.scenario.attention_kernel == "flash2"
    return (
        "flash_attention_2"
        if needs_flash and "attention_kernel=flash2" in run.traits and run.choice.cp == 1
        else "sdpa"
    )


def _megatron_layout(layers: list[int]) -> str:
    stages = "|".join(f"t*{count}" if count else "" for count in layers)
    return f"E{stages},L"


def _torchtitan_modules(layers: list[int]) -> list[list[str]]:
    """Its own split counts the embedding and the head as layers, so each stage's modules are named."""
    bounds = pairwise([0, *accumulate(layers)])
    stages = [[f"layers.{index}" for index in range(start, end)] for start, end in bounds]
    stages[0].insert(0, "tok_embeddings")
    stages[-1] += ["norm", "lm_head"]
    return stages


def _target_modules(run: TrainingLayout) -> list[str]:
    weights = (weight for block in run.program.blocks for op in block.source.ops for weight in op.weights)
    return list(dict.fromkeys(weight.name.rpartition(".")[0] for weight in weights if is_adapter(weight)))
