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
    search = "--device H200 --num-devices 1024 --global-batch 4096"
    yield (
        "`train`, a search over 1,024 devices",
        *(tcast("train", model, search) for model in (DENSE, EXPERTS)),
    )
    yield "8 and 2,048 devices", simulate, [*simulate, "--num-devices=2048", "--concurrency=8192"]
    wide = tcast("simulate", EXPERTS, ON_H200, "--concurrency 32 --tp 1 --attention-dp 8 --ep 8")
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

    shallow = tcast("simulate", changed_model(folder, DENSE, vocab_size=150_000), ON_H200, "--concurrency 32")
    yield "first run of a model that is not built in, 64 and 640 layers", shallow, deep_simulate


def main(folder: Path) -> None:
    compile_sources()
    print(f"import torch: {measure(IMPORT_TORCH)[0].cpu_s:.2f} s\n")
    print("| Case | Usual, s | Larger, s | Ratio | MiB |")
    for name, *commands in cases(folder):
        if any(word in name for word in sys.argv[1:] or [""]):
            first_run = name.startswith("first run")
            repeats = 1 if "100,000" in name else 2
            usual, larger = measure(*commands, repeats=repeats, first_run=first_run)
            times = f"{usual.cpu_s:.2f} | {larger.cpu_s:.2f}"
            memory = f"{usual.peak_mib:,.0f}, {larger.peak_mib:,.0f}"
            print(f"| {name} | {times} | {larger.cpu_s / usual.cpu_s:.2f} | {memory} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
