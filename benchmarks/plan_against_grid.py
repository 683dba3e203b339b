"""Compare `plan` with a brute-force grid over layouts, pools, token budgets and concurrencies."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import tensor_cast as tc
from tensor_cast.capture import load_model
from tensor_cast.limits import Limits
from tensor_cast.passes.layout import valid_layouts
from tensor_cast.planning.bounds import layout_fields
from tensor_cast.planning.goal import Goal
from tensor_cast.planning.odds import DEFAULT_CONFIDENCE

BUDGETS = (None, 512, 1024, 2048, 4096, 16384, 32768)
CONCURRENCIES = sorted({round(1.05**power) for power in range(185)})
CASES = [  # model, device, devices, tokens in and out, limits on TTFT and TPOT, engine
    ("Qwen/Qwen3-32B", "H200", 6, 3500, 1500, 2000, 50, "vllm"),
    ("Qwen/Qwen3-32B", "A100", 4, 1024, 256, 500, 25, "vllm"),
    ("Qwen/Qwen3-32B", "H100", 4, 8000, 500, 3000, 18, "sglang"),
    ("Qwen/Qwen3-8B", "H100", 4, 2000, 200, 1000, 8, "trtllm"),
    ("Qwen/Qwen3-30B-A3B", "H100", 4, 2000, 1000, 1000, 20, "vllm"),
]


def deployments(model: str, devices: int) -> Iterator[dict[str, int]]:
    traced = load_model(model)
    yield from (layout_fields(layout, layout.replicas) for layout in valid_layouts(traced, devices))
    for count in range(1, devices):
        for prefill, decode in product(valid_layouts(traced, count), valid_layouts(traced, devices - count)):
            yield layout_fields(prefill, prefill.replicas, "prefill_") | layout_fields(
                decode, decode.replicas, "decode_"
            )


def grid_best(
    model: str, devices: int, ttft_ms: float, tpot_ms: float, **fields: Any
) -> tuple[float, int, Any]:
    best, tried, where = 0.0, 0, None
    goal = Goal(Limits(ttft_ms, tpot_ms), confidence=DEFAULT_CONFIDENCE)
    for layout, budget in product(deployments(model, devices), BUDGETS):
        for concurrency in CONCURRENCIES:
            point = layout | {"max_num_batched_tokens": budget, "concurrency": concurrency}
            try:
                found = goal.judge(tc.Scenario(model=model, **point, **fields))
            except tc.InputError:  # the engine refuses the layout
                break
            tried += 1
            if found.slo_ratio > 1.3:
                break
            if found.record and (output := found.record["throughput/output_tokens_per_s"]) > best:
                best, where = output, point
    return best, tried, where


def main() -> None:
    for model, device, devices, input_len, output_len, ttft_ms, tpot_ms, engine in CASES:
        fields: dict[str, Any] = {"device": device, "engine": engine}
        fields |= {"input_len": input_len, "output_len": output_len}
        limits = {"max_ttft_ms": ttft_ms, "max_tpot_ms": tpot_ms, "confidence": DEFAULT_CONFIDENCE}
        plans = tc.plan(model, num_devices=devices, **limits, **fields)
        planned = plans[0]["throughput/output_tokens_per_s"]
        best, tried, where = grid_best(model, devices, ttft_ms, tpot_ms, **fields)
        verdict = f"plan has {planned / best:.4f} of the best of {tried:,} points"
        print(
            f"{model} on {devices} × {device}, {engine}: {verdict}",
            where if best > planned else "",
            flush=True,
        )


if __name__ == "__main__":
    main()
