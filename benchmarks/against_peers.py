"""Time tcast beside aisimulate, in one run.

    python benchmarks/against_peers.py FOLDER

aisimulate is installed under FOLDER, unless it is already there.
"""

import json
import os
import random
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


def trace_traffic(path: Path, load: dict[str, Any]) -> dict[str, Any]:
    return {"source": {"type": "trace", "format": "mooncake", "paths": [str(path)]}, "load": load}


def varied_trace(path: Path, count: int) -> Path:
    """The lengths of `--length-range-ratio 0.8`, for a tool that draws none."""
    draw = random.Random(0)
    rows = (
        {"timestamp": 0, "input_length": draw.randint(819, 1024), "output_length": draw.randint(205, 256)}
        | {"hash_ids": [2 * index, 2 * index + 1]}
        for index in range(count)
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def repeated_trace(source: Path, path: Path, times: int = 10) -> Path:
    """With new prompts each time. Once alone takes less than start-up varies."""
    rows = list(map(json.loads, source.read_text().splitlines()))
    span_ms, ids = rows[-1]["timestamp"], 1 + max(max(row["hash_ids"]) for row in rows)
    repeated = (
        row
        | {"timestamp": row["timestamp"] + n * span_ms, "hash_ids": [i + n * ids for i in row["hash_ids"]]}
        for n in range(times)
        for row in rows
    )
    path.write_text("\n".join(map(json.dumps, repeated)))
    return path


def row(work: str, *figures: float | None) -> None:
    cells = (
        "" if figure is None else f"{figure:,.3g}" if figure < 1000 else f"{figure:,.0f}"
        for figure in figures
    )
    print(f"| {work} | {' | '.join(cells)} |", flush=True)


def main(folder: Path, scratch: Path) -> None:
    peer = install(folder, "aisimulate")

    def aisimulate(verb: str, traffic: dict[str, Any], parallelism: Any = None, **more: Any) -> list[str]:
        workers = {"aggregated": {"parallelism": parallelism or {"tensor": 8}}}
        config = Path(tempfile.mkdtemp(dir=scratch), "config.yaml")
        config.write_text(
            yaml.safe_dump({"traffic": traffic, "engine": ENGINE | {"workers": workers}} | more)
        )
        return [f"{peer}/aisimulate", verb, "--config", str(config), "--output-dir", "out"]

    def timed(work: str, *commands: list[str], repeats: int = 3, first_run: bool = False) -> None:
        torch, *runs = measure(IMPORT_TORCH, *commands, repeats=repeats, first_run=first_run)
        row(f"{work}, s", *(run.cpu_s for run in runs))
        row(f"{work}, over `import torch`", *(run.cpu_s / torch.cpu_s for run in runs))
        row(f"{work}, MiB", *(run.peak_mib for run in runs))

    compile_sources()
    print(f"import torch: {measure(IMPORT_TORCH)[0].cpu_s:.2f} CPU s\n")
    print("| Work | tcast | aisimulate |")
    one_command = [tcast("simulate", ON_H200, STEADY), aisimulate("predict", closed_loop(SHORT))]
    timed("One command, warm", *one_command, repeats=5)
    timed("One command, first time", *one_command, repeats=3, first_run=True)

    script = Path(__file__).with_name("step_speed.py")
    tools = [sys.executable, script, "tcast"], [peer / "python", script, "aisimulate"]
    steps = [json.loads(subprocess.check_output(tool)) for tool in tools]
    for work in steps[0]:
        row(f"A step: {work}, µs", *(times_us.get(work) for times_us in steps))

    def replays(trace: Path, load: dict[str, Any], *words: str | Path) -> list[list[str]]:
        return [tcast("replay", ON_H200, "--tp 8", *words), aisimulate("predict", trace_traffic(trace, load))]

    def of_trace(trace: Path) -> list[list[str]]:
        return replays(trace, {"type": "trace_timestamps"}, "--trace", trace)

    def drawn(count: int) -> list[list[str]]:
        trace, load = (
            varied_trace(scratch / f"{count}.jsonl", count),
            {"type": "concurrency", "concurrency": 64},
        )
        return replays(trace, load, STEADY, f"--length-range-ratio 0.8 --num-requests {count}")

    # Start-up is the same command on a few requests.
    loads = {"varied lengths": (LONG - SHORT, drawn(LONG) + drawn(SHORT), 3)}
    if data := os.environ.get("TCAST_REFERENCE_DATA"):
        trace = repeated_trace(Path(data, "traces/mooncake_conversation_trace.jsonl"), scratch / "long.jsonl")
        lines = trace.read_text().splitlines(keepends=True)
        (scratch / "start.jsonl").write_text("".join(lines[:SHORT]))
        loads["Mooncake"] = len(lines) - SHORT, of_trace(trace) + of_trace(scratch / "start.jsonl"), 3
    for work, (requests, commands, repeats) in loads.items():
        times_s = [run.cpu_s for run in measure(*commands, repeats=repeats)]
        row(f"Replay, {work}, s", *times_s[:2])
        row("Requests a second, less start-up", *(requests / (times_s[n] - times_s[n + 2]) for n in range(2)))

    goal = {"target": "throughput_per_gpu", "constraints": {"max_candidate_gpus": 8}}
    settings = {"optimization": goal, "optimizer": {"max_trials": 8}}
    search = aisimulate("recommend", closed_loop(100, 3500, 1500), {"preset": "default"}, **settings)
    limits = "--input-len 3500 --output-len 1500 --max-ttft-ms 2000 --max-tpot-ms 50"
    timed("A plan for one device", tcast("plan", ON_H200, limits), search, repeats=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1]).absolute(), Path(temporary))
