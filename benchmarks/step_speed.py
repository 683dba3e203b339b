"""Microseconds for one step of Qwen3-32B on 8 H200, as JSON: python step_speed.py tcast|aisimulate

It runs in the environment of either tool. No shape is asked for twice.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

MODEL = "Qwen/Qwen3-32B"
CALLS, ROUNDS = 20_000, 5
DECODES = 32


def steps(tool: str) -> tuple[Callable[..., Any], ...]:
    """Decode of (batch, context), prefill of (tokens, context), and a step that has both."""
    if tool == "tcast":
        import tensor_cast as tc

        served = tc.deploy(MODEL, device="H200", num_devices=8, tp=8)
        return served.decode_ms, served.prefill_ms, served.step_ms
    from aisimulate_core.sdk.engine import EngineHandle

    handle = EngineHandle.compile(MODEL, "h200_sxm", "vllm", tp_size=8)
    return (
        handle.predict_decode_latency,
        lambda new, cached: handle.predict_prefill_latency(1, new + cached, cached),
        lambda queries, contexts: handle.mixed_step_latency(queries[0], len(queries) - 1, contexts[1], 2),
    )


def shapes(count: int, most: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    contexts, sizes = np.divmod(np.random.default_rng(seed).choice(most * 16_384, count, replace=False), most)
    return sizes + 1, contexts + 128


def call_us(step: Callable[[Any, Any], Any], pairs: list[tuple[Any, Any]]) -> float:
    step(*pairs.pop() if len(pairs) > 1 else (1, 1))
    started_s = time.process_time()
    for size, context in pairs:
        step(size, context)
    return (time.process_time() - started_s) / len(pairs) * 1e6


def one_round(tool: str, seed: int) -> dict[str, float]:
    """On a new deployment, which remembers nothing of the round before."""
    decode, prefill, mixed = steps(tool)
    unlike_batches = [(batch, 128 + 7 * batch) for batch in range(2, 1025)]
    chunks = np.transpose(shapes(CALLS // 10, 8000, seed)).tolist()
    lengths = np.random.default_rng(seed).integers(128, 16_384, (len(chunks), DECODES)).tolist()
    mixed_steps = [([1 + n] + [1] * DECODES, [0, *row]) for (n, _), row in zip(chunks, lengths, strict=True)]
    times = {
        "decode": call_us(decode, np.transpose(shapes(CALLS, 256, seed)).tolist()),
        "decode, new batch": call_us(steps(tool)[0], unlike_batches),
        "prefill": call_us(prefill, np.transpose(shapes(CALLS, 8192, seed)).tolist()),
        "mixed": call_us(mixed, mixed_steps),
    }
    if tool == "tcast":
        batches, contexts = shapes(10**6, 256, seed)
        times["decode in arrays"] = call_us(decode, [(batches, contexts)]) / 10**6
        times["decode in arrays, fractional batches"] = call_us(decode, [(batches + 0.5, contexts)]) / 10**6
    return times


if __name__ == "__main__":
    rounds = [one_round(sys.argv[1], seed) for seed in range(ROUNDS)]
    print(json.dumps({name: min(times[name] for times in rounds) for name in rounds[0]}))
