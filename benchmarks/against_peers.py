"""Time tcast beside aisimulate and aiconfigurator, in one run: python benchmarks/against_peers.py FOLDER

Each peer is installed in an environment of its own under FOLDER, unless it is already there.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import yaml
from timing import IMPORT_TORCH, compile_sources, measure, tcast

MODEL = "Qwen/Qwen3-32B"
ON_H200 = f"{MODEL} --device H200 --num-devices 8"
STEADY = "--tp 8 --concurrency 64 --input-len 1024 --output-len 256"
SHORT, LONG = 64, 100_000
ENGINE = {"mode": "aggregated", "model": MODEL, "hardware": "h200_sxm", "backend": "vllm"}


def install(folder: Path, name: str) -> Path:
    programs = folder / name / "bin"
    if not (programs / name).exists():
        subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
        subprocess.run([programs / "pip", "install", "-q", "--only-binary", ":all:", name], check=True)
    version = f"import importlib.metadata as m; print({name!r}, m.version({name!r}), flush=True)"
    subprocess.run([programs / "python", "-c", version], check=True)
    return programs


def closed_loop(requests: int, input_len: int = 1024, output_len: int = 256) -> dict[str, Any]:
    return {
        "source": {"type": "synthetic", "input_tokens": input_len, "output_tokens": output_len},
        "load": {"type": "concurrency", "concurrency": 64},
        "stop": {"requests": requests},
    }


def row(work: str, unit: str, ours: float, theirs: float) -> None:
    print(f"| {work} | {unit} | {ours:,.3g} | {theirs:,.3g} | {theirs / ours:.1f} |", flush=True)


def main(folder: Path, scratch: Path) -> None:
    peer, older_peer = install(folder, "aisimulate"), install(folder, "aiconfigurator")

    def aisimulate(verb: str, traffic: dict[str, Any], parallelism: Any = None, **more: Any) -> list[str]:
        workers = {"aggregated": {"parallelism": parallelism or {"tensor": 8}}}
        config = Path(tempfile.mkdtemp(dir=scratch), "config.yaml")
        config.write_text(
            yaml.safe_dump({"traffic": traffic, "engine": ENGINE | {"workers": workers}} | more)
        )
        return [f"{peer}/aisimulate", verb, "--config", str(config), "--output-dir", "out"]

    compile_sources()
    simulate = tcast("simulate", ON_H200, STEADY)
    torch, warm, theirs = measure(IMPORT_TORCH, simulate, aisimulate("predict", closed_loop(SHORT)))
    (first,) = measure(simulate, repeats=3, first_run=True)
    print(f"import torch: {torch.cpu_s:.2f} CPU s, {torch.wall_s:.2f} s\n")
    print("| Work | Unit | tcast | Peer | Peer ÷ tcast |")
    for work, ours in (("One command, warm", warm), ("One command, first run", first)):
        row(work, "imports, CPU", ours.cpu_s / torch.cpu_s, theirs.cpu_s / torch.cpu_s)
        row(work, "imports, wall", ours.wall_s / torch.wall_s, theirs.wall_s / torch.wall_s)
        row(work, "MiB", ours.peak_mib, theirs.peak_mib)

    script = Path(__file__).with_name("step_speed.py")
    ours_us = json.loads(subprocess.check_output([sys.executable, script, "tcast"]))
    theirs_us = json.loads(subprocess.check_output([peer / "python", script, "aisimulate"]))
    for work, time_us in ours_us.items():
        row(work, "µs", time_us, theirs_us.get(work, theirs_us["decode"]))

    replays = {
        f"{LONG:,} requests": (tcast("replay", ON_H200, STEADY, "--num-requests", LONG), closed_loop(LONG))
    }
    if data := os.environ.get("TCAST_REFERENCE_DATA"):
        trace = Path(data, "traces/mooncake_conversation_trace.jsonl").absolute()
        source = {"type": "trace", "format": "mooncake", "paths": [str(trace)]}
        traffic = {"source": source, "load": {"type": "trace_timestamps"}}
        replays["Mooncake"] = tcast("replay", ON_H200, "--tp 8 --trace", trace), traffic
    starts = (
        tcast("replay", ON_H200, STEADY, "--num-requests", SHORT),
        aisimulate("predict", closed_loop(SHORT)),
    )
    for work, (command, traffic) in replays.items():
        runs = measure(command, aisimulate("predict", traffic), *starts, repeats=3)
        ours_s, theirs_s, our_start_s, their_start_s = (run.cpu_s for run in runs)
        row(f"Replay, {work}", "s", ours_s, theirs_s)
        row(f"Replay, {work}, less start-up", "s", ours_s - our_start_s, theirs_s - their_start_s)

    limits = "--input-len 3500 --output-len 1500 --max-ttft-ms 2000 --max-tpot-ms 50"
    plan_s = measure(tcast("plan", ON_H200, limits))[0].cpu_s
    goal = {"target": "throughput_per_gpu", "constraints": {"max_candidate_gpus": 8}}
    settings = {"optimization": goal, "optimizer": {"max_trials": 8}}
    search = aisimulate("recommend", closed_loop(100, 3500, 1500), {"preset": "default"}, **settings)
    row("Plan, against 8 trials of aisimulate", "s", plan_s, measure(search, repeats=1)[0].cpu_s)
    flags = f"--model-path {MODEL} --total-gpus 8 --system h200_sxm --backend vllm"
    flags += " --isl 3500 --osl 1500 --ttft 2000 --tpot 50"
    search = [f"{older_peer}/aiconfigurator", "cli", "default", *flags.split()]
    row("Plan, against aiconfigurator", "s", plan_s, measure(search, repeats=1)[0].cpu_s)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).absolute(), Path(temporary))
