import subprocess

import pytest

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import launch

LINE = "vllm serve Qwen/Qwen3-8B -tp 2 --max-model-len 32K --kv_cache_dtype=fp8_e4m3 --port 9000"
MEANT = {"model": "Qwen/Qwen3-8B", "engine": "vllm", "tp": 2, "num_devices": 2, "max_model_len": 32768}
MEANT |= {"kv_dtype": "fp8", "unmodelled": None}
FILES = {
    "serve.sh": """#!/bin/bash
set -e  # it's ours
MODEL=Qwen/Qwen3-8B
export TP="${TP:-2}"
# vllm serve other/model
echo "starting vllm serve"
CUDA_VISIBLE_DEVICES=0,1 nohup python -m vllm.entrypoints.openai.api_server \\
  --model "$MODEL" --tensor-parallel-size $TP \\
  --max-model-len 32768 --kv-cache-dtype fp8 --api-key "$KEY" > log.txt 2>&1 &
""",
    "array.sh": """ARGS=(
  -tp 2  # two
  --max-model-len 32768
)
ARGS+=(--kv-cache-dtype=fp8)
: "${MODEL:=Qwen/Qwen3-8B}"
if [ -z "$PORT" ]; then PORT=8000; fi
pkill -f "vllm serve"
CMD="vllm serve $MODEL --port $PORT"
$CMD "${ARGS[@]}" ${EAGER:+--enforce-eager}
""",
    "pasted.txt": LINE.replace(" -tp", " \\ -tp").replace("--max", "\u2014max"),
    "mapped.yaml": """apiVersion: apps/v1
spec:
  containers:
  - image: ours
    envFrom: [{configMapRef: {name: settings}}]
    command: [sh, -c, "vllm serve Qwen/Qwen3-8B -tp ${TP:-1} --max-model-len 32768 --kv-cache-dtype fp8"]
---
{kind: ConfigMap, metadata: {name: settings}, data: {TP: "2"}}
""",
    "docker.sh": "docker run --gpus all -p 8000:8000 vllm/vllm-openai:latest "
    + LINE.removeprefix("vllm serve "),
    "compose.yaml": """services:
  web: {image: nginx}
  llm:
    image: vllm/vllm-openai:latest
    command: >
      --model Qwen/Qwen3-8B --tensor-parallel-size ${TP:-2}
      --max-model-len 32768 --kv-cache-dtype fp8
""",
    "pod.yaml": """apiVersion: v1
kind: Service
---
apiVersion: apps/v1
kind: Deployment
spec:
  template:
    spec:
      containers:
      - image: registry/ours:1
        env: [{name: TP, value: "2"}]
        command: [/bin/sh, -c]
        args: ["vllm serve Qwen/Qwen3-8B -tp $(TP) --max-model-len 32768 --kv-cache-dtype fp8"]
""",
}


def read(command, *names, **overrides):
    scenario = tc.Scenario.from_command(command, **overrides)
    return {name: getattr(scenario, name) for name in names or MEANT}


def test_a_line():
    assert read(LINE) == MEANT


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_file(name, ending, tmp_path):
    (tmp_path / name).write_text(FILES[name], "utf-8-sig", newline=ending)
    assert read(tmp_path / name) == MEANT


def test_nothing_is_run_and_the_environment_is_not_read(tmp_path, monkeypatch):
    marker = tmp_path / "ran"
    script = f"touch {marker}; vllm serve Qwen/Qwen3-8B --served-model-name `touch {marker}`"
    assert read(script, "model") == {"model": "Qwen/Qwen3-8B"}
    assert not marker.exists()
    subprocess.run(["sh", "-c", script], capture_output=True, check=False)
    assert marker.exists()
    monkeypatch.setenv("TP", "4")
    with pytest.raises(tc.InputError, match=r"tensor-parallel-size is '\$TP'"):
        read("vllm serve Qwen/Qwen3-8B -tp $TP")


def test_a_command_cannot_ask_for_remote_code():
    command = f"# tcast: trust_remote_code=true\n{LINE} --trust-remote-code"
    assert not tc.Scenario.from_command(command).trust_remote_code


def test_flags_that_matter_are_named_and_ours_override(tcast):
    line = (
        f"VLLM_USE_V1=0 {LINE} --disable-sliding-window --no-enable-prefix-caching --uvicorn-log-level info"
    )
    shown = " ".join(tcast("simulate", "--from-command", line, "--device", "H100").out.split())
    assert "--disable-sliding-window, --no-enable-prefix-caching, VLLM_USE_V1" in shown
    assert "uvicorn" not in shown
    assert read(LINE, "tp", "num_devices", tp=4) == {"tp": 4, "num_devices": 4}
    assert read(LINE, "tp", "num_devices", num_devices=8) == {"tp": 2, "num_devices": 8}


@pytest.mark.parametrize(
    ("line", "layout"),
    [
        ("vllm serve Qwen/Qwen3-8B -tp 2 -dp 2", (2, 1, 1, 4)),
        ("vllm serve Qwen/Qwen3-30B-A3B -tp 2 -dp 2 -ep", (2, 2, 4, 4)),
        ("python3 -m sglang.launch_server --model Qwen/Qwen3-30B-A3B --tp 4 --dp 2", (4, 1, 1, 8)),
        (
            "sglang serve --model-path Qwen/Qwen3-30B-A3B --tp 4 --dp 2 --enable-dp-attention --ep 4",
            (2, 2, 4, 4),
        ),
        ("trtllm-serve Qwen/Qwen3-30B-A3B --tp_size 4 --ep_size 4", (4, 1, 4, 4)),
    ],
)
def test_each_engine_counts_its_ranks_its_own_way(line, layout):
    assert tuple(read(line, "tp", "attention_dp", "ep", "num_devices").values()) == layout


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("serve.sh", "is no file"),
        ("vllm serve /models/gone", "give the `model`"),
        ("vllm serve a/b -tp two", "should be a number"),
        ("vllm serve 'a/b", "no closing quotation"),
        (f"{LINE}\n{LINE}", "starts 2 servers"),
        ("trtllm-serve a/b --extra_llm_api_options gone.yaml", "gone.yaml, which is not here"),
        ("x" * 2**21, "at most"),
        ("vllm serve a/b -tp 0", "from 1 up"),
        ("vllm serve a/b --port 1 $EXTRA", "does not settle"),
        ("TP=2\nif big; then\nTP=8\nfi\nvllm serve a/b -tp $TP", "does not settle tp, which is 8 or 2"),
        ("TP=2; big && TP=8; vllm serve a/b -tp $TP", "does not settle"),
        ("vllm serve a/b -tp $(nvidia-smi -L | wc -l)", "start-up log"),
        ("vllm serve a/b \\\n  # --enforce-eager \\\n  -tp 2", "'-tp 2' is cut off"),
        (
            "vllm serve a/b \\\n  --port 1\n  --tensor-parallel-size 2",
            "'--tensor-parallel-size 2' is cut off",
        ),
        ("vllm serve a/b \\\n> --tensor-parallel-size 2", "is cut off"),
        ("vllm serve a/b -tp 2 max-model-len 8192", "belongs to no flag"),
        ('exec vllm serve "$@"', "start-up log"),
        ("source /opt/site.sh; vllm serve a/b -tp ${TP:-1}", "does not settle"),
        ("while getopts t: o; do TP=$OPTARG; done; vllm serve a/b -tp ${TP:-1}", "does not settle"),
        ("f() { f; }; f; vllm serve a/b", "too deeply nested"),
        ("A=xx; " + "A=$A$A; " * 40 + "vllm serve a/b", "at most 65,536"),
        (
            "vllm serve a/one & vllm serve a/two",
            "several models; give the `model` that is meant: a/one, a/two",
        ),
        ("for n in 0 1; do vllm serve a/b & done", "in a loop"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused(command, message):
    with pytest.raises(tc.InputError, match=message):
        read(command)


MOE = {"model": "Qwen/Qwen3-30B-A3B", "num_devices": 8, "attention_dp": 4, "tp": 1, "ep": 4}
DEPLOYMENTS = [
    {},
    {"num_devices": 8, "tp": 2, "pp": 2, "weights": "fp8", "kv_dtype": "fp8", "max_num_seqs": 64},
    {"weights": "int4", "request_rate": 3, "input_len": 3000, "prefix_cache_hit_rate": 0.3},
    {
        "weights": "fp16",
        "memory_fraction": 0.8,
        "enforce_eager": True,
        "set": {"memory/bandwidth_gb_s": 2000},
    },
    {"speculative_tokens": 3, "draft_model": "Qwen/Qwen3-0.6B"},
    {"speculative_method": "ngram", "acceptance_rates": "0.3,0.1"},
    {"speculative_method": "eagle3", "speculative_tokens": 3, "acceptance_length": 2.5},
    {"prefill_devices": 2, "prefill_tp": 1, "decode_devices": 2, "decode_device": "H200", "request_rate": 4},
    {"num_devices": 16, "tp": 8, "pp": 2},
    {"num_devices": 2, "tp": 1, "kv_offload_gib": 200, "turns": 3, "routing": "session"},
    {"lora_adapters": 9, "max_loras": 4, "lora_rank": 32},
    MOE,
    MOE | {"prefill_devices": 4, "decode_devices": 4, "num_devices": None},
]


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm"])
@pytest.mark.parametrize("fields", DEPLOYMENTS, ids=range(len(DEPLOYMENTS)))
def test_printed_commands_read_back_as_the_same_deployment(engine, fields):
    given = {"model": "Qwen/Qwen3-8B", "device": "H100", "engine": engine, "concurrency": 4}
    given = {
        name: value
        for name, value in (given | fields).items()
        if name != "concurrency" or "request_rate" not in fields
    }
    record = tc.simulate(**given).to_record()
    again = tc.simulate(tc.Scenario.from_command(launch(record).script())).to_record()
    figures = [key for key in record if key.startswith(("latency/", "throughput/", "layout/", "precision/"))]
    assert again["unmodelled"] is None
    for key in [*figures, "memory/kv_pool_gib", "device", "model"]:
        is_measure = isinstance(record[key], float)
        assert again[key] == (pytest.approx(record[key], rel=0.002) if is_measure else record[key]), key
