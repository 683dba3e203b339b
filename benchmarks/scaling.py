"""How the cost of a command grows with each input: python benchmarks/scaling.py [WORD ...]

With words, only the cases whose names hold one of them run.
"""

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import IMPORT_TORCH, compile_sources, measure, tcast

from tensor_cast.models import built_in_models

DENSE, EXPERTS = "Qwen/Qwen3-32B", "deepseek-ai/DeepSeek-V3"
ON_H200 = "--device H200 --num-devices 8"
LIMITS = "--input-len 3500 --output-len 1500 --max-ttft-ms 2000 --max-tpot-ms 50"


def changed_model(folder: Path, model: str, **changes: int) -> Path:
    path = folder / f"{'_'.join(changes)}.json"
    path.write_text(json.dumps(built_in_models.find(model) | changes))
    return path


def sweep(folder: Path, rows: int) -> list[str]:
    """No two rows are alike."""
    sheet = folder / f"{rows}.csv"
    lines = ["device,num_devices,concurrency,input_len,output_len"]
    for row in range(rows):
        device, count = ("A100", "H100", "H200")[row % 3], (2, 4, 8)[row // 3 % 3]
        lines.append(f"{device},{count},{1 + row % 127},{256 + 32 * (row % 101)},{128 + 64 * (row % 13)}")
    sheet.write_text("\n".join(lines))
    return tcast("sweep", sheet, "--model", DENSE, "--output", folder / "out.csv")


def cases(folder: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """A name, the usual command and the larger one."""
    agents = (
        "--device H100 --num-devices 8 --tp 1 --input-len 90000 --turns 20 --turn-input-len 700 "
        "--think-time-s 5"
    )
    agents += " --concurrency 100 --routing session --kv-offload-gib 2000 --format json --num-requests"
    yield (
        "`replay`, 10,000 and 100,000 agent turns of 100,000 tokens, offloaded",
        *(tcast("replay", "meta-llama/Llama-3.1-8B", agents, count) for count in (10_000, 100_000)),
    )
    simulate = tcast("simulate", DENSE, ON_H200, "--concurrency 32")
    train = tcast("train", DENSE, "--device H100 --seq-len 8192 --micro-batch 1 --global-batch 1024")
    given = ["--num-devices=64", "--tp=4", "--pp=2", "--cp=1"]
    yield "`train` on 64 devices, with the degrees given and searched", [*train, *given], [*train, given[0]]
    search = "--device H200 --num-devices 1024 --global-batch 4096"
    yield (
        "`train`, a search over 1,024 devices",
        *(tcast("train", model, search) for model in (DENSE, EXPERTS)),
    )
    yield "8 and 2,048 devices", simulate, [*simulate, "--num-devices=2048", "--concurrency=8192"]
    wide = tcast("simulate", EXPERTS, ON_H200, "--concurrency 32 --tp 1 --attention-dp 8 --ep 8")
    larger = "--num-devices 2048 --concurrency 8192 --attention-dp 256 --ep 256"
    yield "8 and 2,048 devices, experts on 8 and 256", wide, wide + larger.split()
    deep = changed_model(folder, DENSE, num_hidden_layers=640)
    deep_simulate = tcast("simulate", deep, ON_H200, "--concurrency 32")
    yield "64 and 640 layers", simulate, deep_simulate
    many = changed_model(folder, EXPERTS, n_routed_experts=2560)
    spread = "--device H200 --num-devices 80 --tp 1 --attention-dp 80 --ep 80"
    yield "256 and 2,560 experts", wide, tcast("simulate", many, spread, "--concurrency 32")
    for flag, value in (("input-len", 1024), ("output-len", 256), ("concurrency", 32)):
        yield f"{flag} {value:,} and {10 * value:,}", simulate, [*simulate, f"--{flag}={10 * value}"]
    picture = tcast("simulate black-forest-labs/FLUX.1-dev --device H200")
    yield "50 and 500 denoising steps", [*picture, "--steps=50"], [*picture, "--steps=500"]

    for model, count in ((DENSE, 8), (EXPERTS, 64)):
        plan = tcast("plan", model, "--device H200", LIMITS, "--num-devices")
        yield f"plan {model}, {count} and 2,048 devices", [*plan, str(count)], [*plan, "2048"]
    plan = tcast("plan", DENSE, "--device H100 H200 --num-devices 8 --max-tpot-ms 50")
    yield "plan with and without a limit on TTFT", [*plan, "--max-ttft-ms=2000"], plan
    replay = tcast("replay", DENSE, ON_H200, "--concurrency 64 --length-range-ratio 0.8 --num-requests")
    many_replicas = [*replay, "20480", "--num-devices=2048", "--concurrency=16384"]
    yield "replay of 20,480 requests, 8 and 2,048 devices", [*replay, "20480"], many_replicas
    yield "replay, 100,000 and 1,000,000 requests", [*replay, "100000"], [*replay, "1000000"]
    yield "sweep, 10,000 and 100,000 rows", sweep(folder, 10_000), sweep(folder, 100_000)

    yield "first run, 64 and 640 layers", simulate, deep_simulate
    for model in (EXPERTS, "Qwen/Qwen3.5-397B-A17B"):
        small, large = (tcast("simulate", name, ON_H200) for name in ("Qwen/Qwen3-8B", model))
        yield f"first run, Qwen3-8B and {model}", small, large


def main(folder: Path) -> None:
    compile_sources()
    measure(tcast("simulate meta-llama/Llama-3.1-8B --device H100"), repeats=1)  # its case runs only once
    print(f"import torch: {measure(IMPORT_TORCH)[0].cpu_s:.2f} s\n")
    print("| Case | Usual, s | Larger, s | Ratio | MiB |")
    for name, *commands in cases(folder):
        if any(word in name for word in sys.argv[1:] or [""]):
            first_run = name.startswith("first run")
            repeats = 1 if "100,000" in name else 2 if first_run else 5
            usual, larger = measure(*commands, repeats=repeats, first_run=first_run)
            times = f"{usual.cpu_s:.2f} | {larger.cpu_s:.2f}"
            memory = f"{usual.peak_mib:,.0f}, {larger.peak_mib:,.0f}"
            print(f"| {name} | {times} | {larger.cpu_s / usual.cpu_s:.2f} | {memory} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
