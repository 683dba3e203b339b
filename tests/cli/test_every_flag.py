"""Each flag of each command changes the answer, is refused, or has a reason here why it cannot matter."""

import json
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file

from tensor_cast.cli.arguments import CommandArguments
from tensor_cast.cli.main import main
from tensor_cast.cli.parser import LISTED
from tensor_cast.spec.engine_config import CudaGraphSizes
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.training_scenario import TRAINING_FIELDS

SMALL = {"dtype": "bfloat16", "num_hidden_layers": 2, "hidden_size": 8192, "intermediate_size": 32768}
SMALL |= {"num_attention_heads": 64, "num_key_value_heads": 4, "vocab_size": 1024}
CONFIGS = {
    "dense": SMALL | {"model_type": "llama"},
    "other": SMALL | {"model_type": "llama", "num_hidden_layers": 4},
    "experts": SMALL | {"model_type": "mixtral"},
    "encoder": SMALL
    | {"model_type": "bert", "architectures": ["BertModel"], "max_position_embeddings": 4096},
}
FILES = {
    "t.csv": "arrival_s,input_len,output_len\n"
    + "".join(f"{n / 1e4},{90 + 9 * n},{9 + n}\n" for n in range(12)),
    "u.csv": "arrival_s,input_len,output_len\n0,50,5\n1,50,5",
    "rows.csv": "Note,tp\n7,",
    "runs.csv": "model,device,concurrency,ttft_ms,tpot_ms,kv_tokens\n"
    + "".join(f"dense,H100,{n},{5 + n},{1 + n / 9},16000000\n" for n in (1, 4)),
    "gemm.csv": "device,dtype,m,n,k,latency_us\n"
    + "".join(
        f"A100,bf16,{m},{n},512,{9 + m * n / 1e5}\n" for m in (1, 99, 999, 9999) for n in (512, 999, 4096)
    ),
    "profiled.json": '[{"ph": "X", "cat": "kernel", "name": "gemm", "ts": 0, "dur": 900}]',
    "framework.yaml": "schema_version: 1\ntraining: [{timing: {linear: 2}}]",
    "engine.yaml": "schema_version: 1\nengines: {vllm: {'0.14': {timing: {step_us: 900}}}}",
}
ON = "--device H100 --num-devices 2 --input-len 300 --output-len 20"
# What a flag is tried on, by name. One that is used in one setting may be ignored in another.
SETTINGS = {
    "closed loop": f"simulate dense {ON} --concurrency 8",
    "two pools": "simulate experts --device H100 --prefill-devices 2 --decode-devices 2 --tp 1 "
    "--request-rate 300 --num-requests 40 --output-len 20 --length-range-ratio 0.8",
    "encoder": "simulate encoder --device H100 --num-devices 2 --input-len 300 --batch-size 4",
    "pipeline": "simulate black-forest-labs/FLUX.1-dev --device H100 --num-devices 2",
    "drawn replay": f"replay dense {ON} --request-rate 900 --num-requests 40",
    "trace": "replay dense --device H100 --num-devices 2 --trace t.csv",
    "capacity": f"capacity dense {ON} --max-e2e-s 9 --steady-error 0.1",
    "advise": f"advise dense {ON} --tp 2 --request-rate 9 --num-requests 60 --max-e2e-s 9",
    "plan": f"plan dense {ON} --concurrency 8 --max-e2e-s 9",
    "plan for a trace": "plan dense --device H100 --num-devices 2 --trace t.csv --time-scale 0.02 "
    "--max-e2e-s 9",
    "sweep": f"sweep rows.csv --model dense {ON} --concurrency 8",
    "runs": "validate runs.csv --num-devices 2",
    "kernels": "validate gemm.csv",
    "fit to runs": "calibrate runs.csv --num-devices 2",
    "fit to kernels": "calibrate gemm.csv --device A100",
    "sessions": f"replay dense {ON} --tp 1 --turns 3 --think-time-s 0.01 --concurrency 8 --num-requests 48 "
    "--kv-offload-gib 900 --kv-disk-gib 2000 --lora-adapters 4",
    "fleet": f"fleet {Path(__file__).parents[1] / 'release/format_2/fleet.yaml'}",
    "log": "workload t.csv",
    "step": "step dense --device H100 --num-devices 2 --batch-size 8 --query-len 40 --context-len 900",
    "profile": "profile profiled.json --model dense --device H100 --batch-size 8 --context-len 900",
    "export": "export dense --device H100 --num-devices 2 --to dynamo",
    "training": "train dense --device H100 --num-devices 16 --global-batch 16 --train-tokens 1e9 "
    "--tp 4 --pp 1 --cp 1 --micro-batch 1",
    "devices": "devices H100",
    "models": "models",
    "inspect": "inspect a.safetensors",
    "cache": "cache",
    "bench": "bench --input a.safetensors",
}
VALUES = {
    "model": "other",
    "device": "B200",
    "on": "B200",
    "devices": "8",
    "set": "memory/bandwidth_gb_s=1000",
    "name": "mine",
    "weights": "fp8",
    "kv_dtype": "fp8",
    "activations": "bf16",
    "engine": "sglang",
    "engine_version": "0.7",
    "dtype": "fp16",
    "engine_profile": "engine.yaml",
    "remote_source": "modelscope",
    "load": "static_batch",
    "only": "gemm",
    "input_len": "700",
    "output_len": "50",
    "max_model_len": "512",
    "max_num_batched_tokens": "128",
    "height": "512",
    "width": "512",
    "cache_step_range": "1,9",
    "cache_block_range": "1,9",
    "jobs": "1",
    "trace": "u.csv",
    "routing": "round_robin",
    "column": "Note=output_len",
    "vary": "tp=1,2",
    "stale": "x",
    "max_ttft_ms": "0.001",
    "max_tpot_ms": "0.001",
    "max_e2e_s": "0.001",
    "percentile": "50",
    "seed": "5",
    "request_rate": "200",
    "num_requests": "9",
    "batch_size": "3",
    "max_num_seqs": "1",
    "ulysses": "1",
    "prefix_len": "128",
    "confidence": "0.99",
    "workload": "rag",
    "from_command": "vllm serve dense --quantization fp8",
    "steady_error": "0.2",
    "turns": "2",
    "kv_offload_gib": "500",
    "speculative_method": "eagle3",
    "layers": "1",
    "method": "lora",
    "train_tokens": "5e9",
    "global_batch": "8",
    "sharding": "zero2",
    "recompute": "full",
    "precision": "fp8",
    "optimizer": "sgd",
    "optimizer_dtype": "int8",
    "gradient_dtype": "bf16",
    "loss": "plain",
    "framework": "fsdp",
    "attention_kernel": "flash2",
    "framework_profile": "framework.yaml",
    "task": "train",
    "runner": "pooling",
    "seq_len": "2048",
    "max_input_len": "100",
    "max_cudagraph_capture_size": "0",
    "max_prefill_graph_tokens": "0",
}
OF_ANY = "device set price_per_hour currency remote_source "
OF_A_MODEL = OF_ANY + "weights engine tp pp reserved_memory_gb "
OF_AN_ENGINE = OF_A_MODEL + (
    "kv_dtype engine_version engine_profile enforce_eager memory_fraction max_model_len "
    "max_num_batched_tokens max_num_seqs routing lora_adapters kv_offload_gib disable_p2p "
    "max_cudagraph_capture_size "
)
OF_A_LOAD = (
    "input_len output_len length_range_ratio input_len_std output_len_std prefix_len prefix_cache_hit_rate "
)
# The flags that make sense in a setting, and so may not be refused.
MUST_ACCEPT = {
    "closed loop": OF_AN_ENGINE + OF_A_LOAD + "concurrency num_requests seed turns load",
    "two pools": OF_ANY
    + "weights kv_dtype input_len output_len request_rate burstiness decode_device decode_tp",
    "encoder": OF_A_MODEL + "input_len batch_size request_rate",
    "pipeline": OF_ANY + "weights height width batch_size steps ulysses ring reserved_memory_gb",
    "drawn replay": OF_AN_ENGINE + OF_A_LOAD + "request_rate burstiness seed max_ttft_ms max_tpot_ms",
    "trace": OF_AN_ENGINE + "concurrency time_scale num_requests max_ttft_ms max_tpot_ms",
    "plan": OF_AN_ENGINE + OF_A_LOAD + "max_ttft_ms max_tpot_ms percentile confidence",
    "sweep": OF_AN_ENGINE + OF_A_LOAD + "max_ttft_ms max_e2e_s",
    "step": "device set weights kv_dtype engine tp batch_size query_len context_len",
    "training": OF_ANY + "seq_len precision optimizer framework sharding recompute layers loss",
}
# By flag, or by setting and flag.
CANNOT_MATTER = {
    **dict.fromkeys(["format", "output", "log_level", "all"], "it only presents the answer"),
    **dict.fromkeys(["chrome_trace", "requests_output", "over_time_output"], "it writes a further file"),
    **dict.fromkeys(["jobs", "scheduler"], "it says where the same work is done"),
    "currency": "it is a label",
    "unmodelled": "it only adds a warning",
    "disable_p2p": "it slows only PCIe, and has its own test",
    "disable_aiter": "it is of AMD's devices, and has its own test",
    "mix_vendors": "there is one device",
    **dict.fromkeys(CudaGraphSizes.names(), "the host launches two layers faster than the device runs them"),
    ("step", "enforce_eager"): "the host launches two layers faster than the device runs them",
    **{("step", name): "this batch fits either way" for name in ("memory_fraction", "reserved_memory_gb")},
    ("profile", "decode"): "a query of one token decodes either way",
    ("export", "num_devices"): "a profile is of one replica",
    "check": "valid profiles have the same records",
    "clear": "it reports what it deletes, and has its own test",
    "remote_source": "a model on disk or built in asks no hub",
    "trust_remote_code": "it is leave to run code, and these models have none",
    "enable_multistream": "these steps have no communication that is independent of their compute",
    **{(name, "seed"): "nothing is drawn" for name in ("closed loop", "encoder", "plan", "sweep")},
    **{(name, "seed"): "nothing is drawn" for name in ("runs", "fit to runs")},
    **{
        (name, "routing"): "equal requests take turns either way"
        for name in ("closed loop", "plan", "sweep", "runs", "fit to runs")
    },
    **{(name, "price_per_hour"): "no cost is measured" for name in ("runs", "fit to runs")},
    **{(name, "kv_offload_gib"): "these runs reuse nothing" for name in ("runs", "fit to runs")},
    ("fit to runs", "enforce_eager"): "the host launches two layers faster than the device runs them",
    ("fit to runs", "max_model_len"): "these loads fit either way",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flags")
    for name, config in CONFIGS.items():
        (folder / name).mkdir()
        (folder / name / "config.json").write_text(json.dumps(config))
    for name, text in FILES.items():
        (folder / name).write_text(text)
    save_file({name: np.ones((1, 2, 4, 8), "f4") for name in "qkv"}, folder / "a.safetensors")
    return folder


def changed(argument, default):
    """The flag, with a value that the setting does not have."""
    flag, name = argument.option_strings[0], argument.dest
    if argument.nargs == 0:
        return [flag if default is False or name == "cfg" else argument.option_strings[-1]]
    short = name.removeprefix("prefill_").removeprefix("decode_").replace("num_devices", "devices")
    is_count = argument.metavar == "N"
    return [flag, VALUES.get(short) or ("2" if is_count else "0.5")]


def answer(capsys, words):
    """None if it is refused. What merely repeats the question is no part of an answer."""
    status = main([*words, "--format", "json"])
    out = capsys.readouterr().out
    assert status in (0, 1, 2), words
    if status == 2:
        return None
    is_echo = ("set/", "replay/", "plan/max_", "plan/percentile", "max_", "percentile", "forward_us")
    records = json.loads(out)
    return [
        {
            key: value
            for key, value in record.items()
            if key not in FIELDS | TRAINING_FIELDS and not key.startswith(is_echo)
        }
        | ({"name": record.get("device")} if words[0] == "bench" else {})
        for record in (records if isinstance(records, list) else [records])
    ]


@pytest.mark.parametrize(
    "setting",
    [pytest.param(name, marks=pytest.mark.exhaustive if name == "fit to runs" else ()) for name in SETTINGS],
)
def test_every_flag_is_used_or_refused(setting, folder, capsys, monkeypatch):
    monkeypatch.chdir(folder)
    words = SETTINGS[setting].split()
    plain = answer(capsys, words)
    assert plain
    ignored, refused = [], []
    arguments = CommandArguments(words[0])
    for argument in arguments.parser().arguments:
        if not argument.option_strings or argument.dest == "help":
            continue
        # One searches with them as capacity does, and the other prices with them as step does.
        if setting in ("advise", "profile") and argument.dest in FIELDS:
            continue
        cannot_matter = argument.dest in CANNOT_MATTER or (setting, argument.dest) in CANNOT_MATTER
        must_accept = argument.dest in MUST_ACCEPT.get(setting, "").split()
        if cannot_matter and not must_accept:
            continue
        change = changed(argument, arguments.by_name[argument.dest].spec.default)
        place = words.index(change[0]) if change[0] in words else len(words)
        changed_answer = answer(capsys, [*words[:place], *change, *words[place + 2 :]])
        if changed_answer == plain and not cannot_matter:
            ignored.append(" ".join(change))
        if changed_answer is None and must_accept:
            refused.append(" ".join(change))
    assert not ignored
    assert not refused


def test_every_command_has_a_setting():
    """A server answers only its clients, and a probe needs a server."""
    assert {line.split()[0] for line in SETTINGS.values()} == set(LISTED) - {"mock", "serve", "probe"}
