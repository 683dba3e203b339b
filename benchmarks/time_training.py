"""Time real training steps on one CUDA device: python benchmarks/time_training.py runs.csv DEVICE

Each model is transformers' own with random weights, under PEFT and bitsandbytes as `tcast train` prints them.
The table is one that `tcast validate` reads. Run it with PYTORCH_ALLOC_CONF=expandable_segments:True.
"""

import csv
import gc
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import torch
from peft import LoraConfig, get_peft_model
from torch.distributed.fsdp import CPUOffloadPolicy, MixedPrecisionPolicy, fully_shard
from transformers import AutoConfig, AutoModelForCausalLM

from tensor_cast.formats import GIB
from tensor_cast.models.source import find_model


class Case(NamedTuple):
    model: str
    method: str
    seq_len: int
    micro_batch: int = 1
    recompute: str = "none"
    lora_targets: str | None = None
    optimizer_dtype: str = "bf16"
    offload_optimizer: bool = False
    """Such a run is under PyTorch's FSDP, as torchtitan offloads."""
    accumulation: int = 1


SMALL, MEDIUM, LARGE = "Qwen/Qwen3-0.6B", "meta-llama/Llama-3.2-3B-Instruct", "Qwen/Qwen3-8B"
CASES = [
    Case(SMALL, "full", 2048, 4),
    Case(SMALL, "full", 2048, 4, optimizer_dtype="fp32"),
    Case(SMALL, "full", 512, 1, accumulation=4),
    Case(SMALL, "full", 16384, 1, "full"),
    Case(MEDIUM, "full", 4096),
    Case(MEDIUM, "full", 4096, 2, "full", accumulation=2),
    Case(MEDIUM, "full", 2048, 1, "full", optimizer_dtype="fp32"),
    Case(MEDIUM, "lora", 2048, 2, lora_targets="attention"),
    Case(LARGE, "full", 2048, 1, "full"),
    Case(LARGE, "lora", 2048, lora_targets="attention"),
    Case(LARGE, "lora", 2048, lora_targets="all"),
    Case(LARGE, "lora", 4096, 2, "full", "all"),
    Case(LARGE, "lora", 16384, 1, "full", "all"),
    Case(LARGE, "qlora", 2048, 1, "full", "all"),
    Case(LARGE, "qlora", 2048, 2, "none", "attention"),
    Case("microsoft/phi-4", "qlora", 4096, 1, "full", "all"),
    Case(SMALL, "full", 2048, 4, "full", optimizer_dtype="fp32", offload_optimizer=True),
    Case(MEDIUM, "full", 4096, 1, "full", optimizer_dtype="fp32", offload_optimizer=True, accumulation=2),
    Case("Qwen/Qwen3-30B-A3B", "lora", 2048, 1, "full", "attention"),
]
TARGETS = {"attention": r".*\.(q|k|v|o|qkv)_proj", "all": "all-linear"}


def build(case: Case) -> torch.nn.Module:
    config = AutoConfig.for_model(**find_model(case.model).config)
    dtype = torch.float32 if case.optimizer_dtype == "fp32" else torch.bfloat16
    with torch.device("cuda"):
        model = AutoModelForCausalLM.from_config(config, dtype=dtype)
    if case.method == "qlora":
        quantize(model)
    if case.recompute == "full":
        model.gradient_checkpointing_enable({"use_reentrant": False})
    if case.method != "full":
        adapters = LoraConfig(r=16, target_modules=TARGETS[case.lora_targets])
        model = get_peft_model(model, adapters, autocast_adapter_dtype=False)
    if case.offload_optimizer:
        policies = {"mp_policy": MixedPrecisionPolicy(torch.bfloat16), "offload_policy": CPUOffloadPolicy()}
        for module in (*model.model.layers, model):
            fully_shard(module, **policies)
    return model.train()


def quantize(model: torch.nn.Module) -> None:
    """Do to random weights what loading with a BitsAndBytesConfig does to a checkpoint's."""
    from bitsandbytes.nn import Linear4bit, Params4bit

    for name, module in list(model.model.named_modules()):
        if isinstance(module, torch.nn.Linear):
            sizes = module.in_features, module.out_features
            packed = Linear4bit(*sizes, False, torch.bfloat16, quant_type="nf4", device="meta")
            packed.weight = Params4bit(module.weight.data, quant_type="nf4", module=packed).to("cuda")
            model.model.set_submodule(name, packed)
            del module.weight
    model.is_loaded_in_4bit = True


def measure(case: Case) -> list[float]:
    model = build(case)
    optimizer = torch.optim.AdamW(
        [each for each in model.parameters() if each.requires_grad], 1e-6, fused=True
    )
    torch.cuda.empty_cache()
    torch.cuda.reset_peak_memory_stats()
    times_s, autocasts = [], case.optimizer_dtype == "fp32" and not case.offload_optimizer
    for _ in range(5):
        start_s = time.perf_counter()
        for _ in range(case.accumulation):
            tokens = torch.randint(model.config.vocab_size, (case.micro_batch, case.seq_len), device="cuda")
            with torch.autocast("cuda", torch.bfloat16, enabled=autocasts):
                loss = model(input_ids=tokens, labels=tokens, use_cache=False).loss
            loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        torch.cuda.synchronize()
        times_s.append(time.perf_counter() - start_s)
    sizes = torch.cuda.max_memory_allocated(), torch.cuda.max_memory_reserved()
    return [median(times_s[2:]), *(size / GIB for size in sizes)]


def main(path: str, device: str) -> None:
    torch.distributed.init_process_group(
        "cpu:gloo,cuda:nccl", store=torch.distributed.HashStore(), rank=0, world_size=1
    )
    with Path(path).open("w", buffering=1, newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        settings = ["global_batch", "device", "framework", "sharding", "loss"]
        table.writerow([*Case._fields[:-1], *settings, "step_s", "peak_memory_gib", "memory_kind"])
        for case in CASES:
            step_s, allocated_gib, reserved_gib = (float(f"{figure:.4g}") for figure in measure(case))
            framework = ["fsdp", "zero3"] if case.offload_optimizer else ["transformers", "none"]
            fields = [*case[:-1], case.micro_batch * case.accumulation, device, *framework, "plain"]
            table.writerow([*fields, step_s, allocated_gib, "allocated"])
            table.writerow([*fields, None, reserved_gib, "reserved"])
            gc.collect()
            torch.cuda.empty_cache()


if __name__ == "__main__":
    main(*sys.argv[1:])
