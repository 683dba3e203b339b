"""The commands that tcast prints for vLLM and SGLang, as a shell hands them over, and the flags it reads."""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

import tensor_cast as tc
from conformance.cases import SEED, Case
from tensor_cast.files.records import Record
from tensor_cast.integrations.printing.launch_script import changed_command, launch, servers_of
from tensor_cast.launch.engine_flags import Flags
from tensor_cast.models import built_in_models
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.deployment.placed import PlacedScenario

DRAWN = 40
DENSE: Record = {"model": "Qwen/Qwen3-8B", "device": "H100"}
SMALL_EXPERTS: Record = {"model": "Qwen/Qwen3-30B-A3B", "device": "H100"}
EXPERTS: Record = {"model": "deepseek-ai/DeepSeek-V3", "device": "H200", "num_devices": 8}
WIDE = EXPERTS | {"num_devices": 16, "attention_dp": 16, "ep": 16}
VISION: Record = {"model": "Qwen/Qwen3-VL-2B-Instruct", "device": "H100"}
DRAFT = "Qwen/Qwen3-0.6B"
FEATURES = [
    DENSE,
    DENSE | {"weights": "fp16", "memory_fraction": 0.8, "reserved_memory_gb": 2, "request_rate": 5},
    DENSE | {"weights": "int4", "length_range_ratio": 0.5, "prefix_cache_hit_rate": 0.3},
    DENSE | {"kv_dtype": "int8"},
    DENSE | {"speculative_tokens": 3, "draft_model": DRAFT},
    DENSE | {"prefill_devices": 1, "decode_devices": 2},
    DENSE | {"num_devices": 2, "micro_batches": 3},
    DENSE | {"num_devices": 16, "tp": 8, "pp": 2},
    DENSE | {"prefill_devices": 2, "prefill_tp": 2, "decode_devices": 1, "sequence_parallel": True},
    EXPERTS | {"speculative_tokens": 2},
    EXPERTS | {"kv_offload_gib": 1500, "kv_disk_gib": 9000, "lora_adapters": 9, "max_loras": 4},
    EXPERTS | {"speculative_method": "ngram", "acceptance_rates": "0.3,0.1"},
    EXPERTS | {"dcp": 8},
    EXPERTS | {"cp": 2},
    EXPERTS | {"cp": 8, "tp": 1, "ep": 8},
    WIDE,
    WIDE | {"mlp_tp": 16, "head_tp": 16},
    WIDE | {"num_redundant_experts": 16},
    WIDE | {"micro_batches": 2},
    VISION | {"images": 2, "height": 512, "width": 512},
    VISION | {"num_devices": 2, "tp": 2, "vision_tp": 1},
]
"""Between them, these print every flag."""
CHOICES: dict[str, list[Any]] = {
    "tp": [1, 2, 4, 8],
    "pp": [2],
    "attention_dp": [2, 4, 8],
    "weights": ["fp8"],
    "kv_dtype": ["fp8", "bf16"],
    "max_num_seqs": [8, 64, 512],
    "max_num_batched_tokens": [256, 2048, 16384],
    "max_model_len": [4096, 32768],
    "memory_fraction": [0.8, 0.9],
    "enforce_eager": [True],
    "max_cudagraph_capture_size": [0, 64],
    "max_prefill_graph_tokens": [0],
    "lora_adapters": [2, 12],
    "kv_offload_gib": [400],
    "concurrency": [16],
}
QUESTIONS: list[Record] = [
    DENSE | {"num_devices": 4, "max_tpot_ms": 20},
    DENSE | {"request_rate": 60, "max_ttft_ms": 500, "max_tpot_ms": 15, "weights": ["bf16", "fp8"]},
    SMALL_EXPERTS | {"num_devices": 8, "max_tpot_ms": 30},
    EXPERTS | {"num_devices": 16, "max_tpot_ms": 50},
]
OTHER_FLAGS = {
    "vllm": """--port 9000 --served-model-name chat "it's" --api-key a-key --enable-auto-tool-choice \\
        --tool-call-parser hermes --uvicorn_log_level=warning --no-enable-prefix-caching \\
        -cc.mode 0 --override-generation-config '{"temperature": 0.5}' --middleware a --middleware b""",
    "sglang": """--port 9000 --served-model-name "it's" --api-key a-key --tool-call-parser qwen \\
        --reasoning-parser=qwen3 --disable-radix-cache --preferred-sampling-params '{"temperature": 0.5}'""",
}
CHANGES: dict[str, list[tuple[str, Record, str]]] = {
    "vllm": [
        ("-tp 2 --max-model-len 32K --kv-cache-dtype fp8_e4m3", {}, ""),
        ("--tensor-parallel 2", {"tp": 4, "num_devices": 4}, "tensor_parallel_size"),
        (
            "-dp 2 --gpu-memory-util 0.9",
            {"num_devices": 4, "memory_fraction": 0.8},
            "data_parallel_size gpu_memory_utilization",
        ),
        ("--enforce-eager", {"enforce_eager": None, "weights": "fp8"}, "enforce_eager quantization"),
        ("", {"max_cudagraph_capture_size": 0}, "compilation_config"),
        ("--config mine.yaml", {"max_num_seqs": 8}, "max_num_seqs"),
    ],
    "sglang": [
        ("--tp 2 --kv-cache-dtype fp8_e5m2", {}, ""),
        ("--tp 2", {"tp": 4, "num_devices": 4}, "tp_size"),
        (
            "--dp 2 --mem-fraction 0.8",
            {"num_devices": 4, "memory_fraction": 0.7},
            "dp_size mem_fraction_static",
        ),
        ("--config mine.yaml", {"max_model_len": 4096}, "context_length"),
    ],
}
"""A user's flags, a change to the scenario, and the parser's settings that should then differ."""
_CONFIGS = {"vllm": "{max-num-seqs: 64, disable-log-stats: false}", "sglang": "{context-length: 8192}"}
_VARIABLES = {
    "API_KEY": "a-key",
    "HEAD_ADDRESS": "127.0.0.1",
    "HOST_ADDRESS": "127.0.0.1",
    "CHECKPOINT": DENSE["model"],
}
_RECORDER = "import json, os, sys; print(json.dumps([sys.argv[1:], dict(os.environ)]))"


def cases(engine: str) -> Iterator[Case]:
    for fields in FEATURES:
        if record := _simulated(fields, engine):
            yield from _cases_of(str(fields), record)
    for fields, record in islice(_drawn(engine), DRAWN):
        yield from _cases_of(str(fields), record)
    for question in QUESTIONS:
        yield from _cases_of(f"the first plan for {question}", tc.plan(**question, engine=engine)[0])
    yield _manifest(engine)
    yield from _changes(engine)
    yield from _spellings(engine)


def _simulated(fields: Record, engine: str) -> Record | None:
    """Return None where tcast itself says that the engine would not start."""
    try:
        result = ServingResult.of(tc.Scenario.from_fields(**fields, engine=engine))
    except tc.InputError:
        return None
    is_doubted = any("may refuse" in warning for warning in result.warnings)
    return result.to_record() if result.placed.fits and not is_doubted else None


def _drawn(engine: str) -> Iterator[tuple[Record, Record]]:
    draw = random.Random(SEED)
    while True:
        fields = draw.choice([DENSE, SMALL_EXPERTS, EXPERTS]) | {"num_devices": draw.choice([2, 8, 16])}
        fields |= {name: draw.choice(CHOICES[name]) for name in draw.sample(list(CHOICES), 5)}
        if record := _simulated(fields, engine):
            yield fields, record


def _cases_of(name: str, record: Record) -> Iterator[Case]:
    """Yield a case for each program of the engine that the record's script starts."""
    engine = record["engine/name"]
    servers = servers_of(PlacedScenario.of(tc.Scenario.from_record(record)), None)
    for case in _started(launch(record).script(), engine, record["model"]):
        yield case | {
            "name": f"{name}: {engine} {' '.join(case['words'])}",
            "pools": [[server.devices, server.pool.max_num_batched_tokens] for server in servers],
        }


def _manifest(engine: str) -> Case:
    text = tc.export(**DENSE, engine=engine, lora_adapters=3, to="kubernetes")
    [container] = next(yaml.safe_load_all(text))["spec"]["template"]["spec"]["containers"]
    words = [*container["command"][1:], *container["args"]]
    return {
        "name": f"the manifest's {words}",
        "words": words,
        "files": _model_files(DENSE["model"]),
        "adapters": 3,
    }


def _changes(engine: str) -> Iterator[Case]:
    model = DENSE["model"]
    program = f"vllm serve {model}" if engine == "vllm" else f"sglang serve --model-path {model}"
    for flags, changes, differing in CHANGES[engine]:
        script = f"echo '{_CONFIGS[engine]}' > mine.yaml\n{program} {flags} {OTHER_FLAGS[engine]}"
        scenario = tc.Scenario.from_command(script, device="H100").replace(**changes)
        [before] = _started(script, engine, model)
        [after] = _started(changed_command(scenario.command, scenario).script(), engine, model)
        yield after | {
            "name": f"{flags} with {changes}: {' '.join(after['words'])}",
            "files": before["files"] | after["files"],
            "words_before": before["words"],
            "differing": differing.split(),
        }


def _spellings(engine: str) -> Iterator[Case]:
    """Yield what tcast takes each beginning of a flag for. Its aliases are older releases' own flags."""
    flags = Flags(engine)
    aliases, short = flags.table.aliases, flags.table.short_flags
    known = {*flags.table.abbreviations, *aliases, *aliases.values(), *short.values(), *flags.table.fields}
    for flag in sorted(name for name in known | {"quantization", "kv-cache-dtype"} if "." not in name):
        starts = [flag[:end] for end in range(1, len(flag)) if flag[:end] not in aliases | short]
        yield {
            "name": f"the spellings of --{flag}",
            "flag": f"--{flag}",
            "is_taken": {f"--{start}": flags.name_of(start) == flags.name_of(flag) for start in starts},
            "synonyms": [
                *(f"--{alias}" for alias, name in aliases.items() if name == flag),
                *(f"-{alias}" for alias, name in short.items() if name == flag),
            ],
        }


def _started(script: str, engine: str, model: str) -> list[Case]:
    """Have a shell run the script with a recorder in the engine's place, which also checks its quoting."""
    with tempfile.TemporaryDirectory() as folder:
        for program in ("vllm", "sglang"):
            body = f'exec "{sys.executable}" -I -c "{_RECORDER}" "$@"' if program == engine else ""
            Path(folder, program).write_text(f"#!/bin/sh\n{body}\n")
            Path(folder, program).chmod(0o700)
        given = _VARIABLES | {"PATH": f"{folder}{os.pathsep}{os.defpath}"}
        printed = subprocess.check_output(["sh", "-ec", script], cwd=folder, env=given, text=True)
        files = _model_files(model) | {path.name: path.read_text() for path in Path(folder).glob("*.yaml")}
    cases = []
    for words, environment in map(json.loads, printed.splitlines()):
        exported = {name: value for name, value in environment.items() if name not in ("PATH", "PWD")}
        cases.append({"words": words, "environment": exported, "files": files})
    return cases


def _model_files(model: str) -> dict[str, str]:
    """An engine takes a hub id for a folder if there is one."""
    return {f"{each}/config.json": _config(each) for each in (model, DRAFT)}


def _config(model: str) -> str:
    """Return the config.json of a built-in model."""
    from transformers import AutoConfig
    from transformers.models.auto import modeling_auto as auto

    config = AutoConfig.for_model(**built_in_models.find(model) or {})
    classes = auto.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING_NAMES | auto.MODEL_FOR_CAUSAL_LM_MAPPING_NAMES
    config.architectures = [classes[config.model_type]]
    if quantization := getattr(config, "quantization_config", None):
        quantization["activation_scheme"] = "dynamic"  # the catalogue keeps only what bears on sizes
    return str(config.to_json_string())
