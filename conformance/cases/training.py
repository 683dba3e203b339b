"""The settings that `tcast train` prints, with what it simulated."""

import json
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tensor_cast as tc
from conformance.cases import SEED, Case
from tensor_cast.files.records import Record
from tensor_cast.models.source import find_model
from tensor_cast.results.training_result import TrainingResult

DRAWN = 60
TORCHTITAN_FLAVORS = {
    "meta-llama/Llama-3.2-3B-Instruct": ("llama3", "3B"),
    "meta-llama/Llama-3.1-70B": ("llama3", "70B"),
    "Qwen/Qwen3-8B": ("qwen3", "8B"),
    "Qwen/Qwen3-30B-A3B": ("qwen3", "30B-A3B"),
    "deepseek-ai/DeepSeek-V3": ("deepseek_v3", "671B"),
}
SEARCHED = [
    ("meta-llama/Llama-3.2-3B-Instruct", "L40S", 8),
    ("Qwen/Qwen3-8B", "H100", 8),
    ("Qwen/Qwen3-8B", "A100_40GB", 16),
    ("meta-llama/Llama-3.1-70B", "H100", 64),
    ("meta-llama/Llama-3.1-70B", "B200", 32),
    ("Qwen/Qwen3-30B-A3B", "H100", 32),
    ("deepseek-ai/DeepSeek-V3", "B200", 256),
]
CHOICES: dict[str, list[Any]] = {
    "tp": [1, 2, 4, 8],
    "pp": [2, 4, 8],
    "virtual_stages": [2, 3, 5],
    "cp": [2, 4],
    "ep": [2, 8],
    "sharding": ["none", "zero1", "zero2", "zero3"],
    "recompute": ["none", "selective", "full"],
    "precision": ["fp16", "fp8", "mxfp8", "nvfp4"],
    "optimizer": ["muon", "sgd"],
    "optimizer_dtype": ["bf16"],
    "gradient_dtype": ["bf16"],
    "loss": ["plain", "chunked"],
    "attention_kernel": ["flash2"],
    "tuning": ["vendor"],
    "sequence_parallel": [False],
    "overlap": [False],
    "offload_activations": [True],
    "offload_optimizer": [True],
}

TINY: Record = {
    "model_type": "qwen3",
    "hidden_size": 256,
    "intermediate_size": 768,
    "num_hidden_layers": 4,
    "num_attention_heads": 8,
    "num_key_value_heads": 4,
    "head_dim": 32,
    "vocab_size": 512,
    "tie_word_embeddings": False,
    "dtype": "bfloat16",
}
TINY_EXPERTS = TINY | {"model_type": "qwen3_moe", "num_experts": 4, "num_experts_per_tok": 2}
TINY_EXPERTS |= {"moe_intermediate_size": 128}
FINE_TUNING: list[tuple[Record, Record]] = [
    (TINY, {"method": "full"}),
    (TINY, {"method": "full", "optimizer_dtype": "fp32"}),
    (TINY, {"method": "full", "optimizer": "sgd", "recompute": "full"}),
    (TINY, {"method": "lora"}),
    (TINY, {"method": "lora", "lora_targets": "all", "lora_rank": 4}),
    (TINY, {"method": "lora", "lora_targets": "all", "optimizer_dtype": "fp32"}),
    (TINY, {"method": "lora", "recompute": "full"}),
    (TINY | {"model_type": "llama"}, {"method": "lora", "optimizer_dtype": "fp32"}),
    (TINY, {"method": "lora", "device": "T4"}),
    (TINY, {"method": "qlora"}),
    (TINY, {"method": "qlora", "lora_targets": "all", "optimizer_dtype": "fp32"}),
    (TINY, {"method": "full", "loss": "chunked"}),
    (TINY, {"method": "qlora", "loss": "chunked", "recompute": "full"}),
    (TINY_EXPERTS, {"method": "lora", "lora_targets": "all"}),
    (TINY, {"method": "full", "objective": "dpo"}),
    (TINY, {"method": "lora", "objective": "dpo"}),
    (TINY, {"method": "qlora", "objective": "dpo", "lora_targets": "all"}),
]


def layouts(framework: str) -> Iterator[Case]:
    """Yield the search's choices, and then random settings for which it claims to have the framework's."""
    for model, device, count in SEARCHED:
        found = tc.train(model, device=device, num_devices=count, global_batch=4 * count, framework=framework)
        for each in (found, *found.alternatives()):
            yield _layout_case(each)
    yield from islice(_drawn(framework), DRAWN)


def _drawn(framework: str) -> Iterator[Case]:
    draws = random.Random(SEED)
    while True:
        model, device, count = draws.choice(SEARCHED)
        fields = {name: draws.choice(CHOICES[name]) for name in draws.sample(sorted(CHOICES), 4)}
        fields |= {"device": device, "num_devices": count, "global_batch": 4 * count, "seq_len": 8192}
        try:
            result = tc.train(model, framework=framework, **fields)
        except tc.InputError:
            continue
        if not result.found.run.setup.framework.lacks(result.found.run.traits):
            yield _layout_case(result)


def _layout_case(result: TrainingResult) -> Case:
    run, model = result.found.run, result.scenario.model
    return _case(result) | {
        "config": find_model(model).config,
        "flavor": TORCHTITAN_FLAVORS[model],
        "architecture": run.setup.device.architecture,
        "num_devices": run.setup.scenario.num_devices,
        "stage_layers": [sum(bool(call.path) for call in calls) for calls in run.calls],
    }


def fine_tuning() -> Iterator[Case]:
    for config, fields in FINE_TUNING:
        with TemporaryDirectory() as folder:
            Path(folder, "config.json").write_text(json.dumps(config))
            usual = {
                "device": "A100",
                "seq_len": 96,
                "micro_batch": 2,
                "global_batch": 4,
                "recompute": "none",
            }
            result = tc.train(folder, framework="transformers", **usual | fields)
            run = result.found.run
            layers = [(work, count) for work, count in run.stages[0] if work.block.source.is_layer]
            saved_bytes = sum(count * work.kept(run.choice.recompute).saved_bytes for work, count in layers)
            flops = {
                name: sum(op.count * op.flops for op in phase.operators if op.category == "linear")
                for name, phase in result.phases.items()
            }
            case = _case(result) | {"config": config, "saved_bytes": saved_bytes, "linear_flops": flops}
        yield case | {"name": f"{config['model_type']} {fields}"}


def _case(result: TrainingResult) -> Case:
    record, settings = result.to_record(), result.settings()
    given = result.scenario.model_dump(exclude_defaults=True)
    return {
        "name": f"{given} as {result.found.run.choice}",
        "settings": settings,
        "environment": dict(re.findall(r"^# export (\w+)=(\S+)", settings, re.MULTILINE)),
        "record": record,
    }
