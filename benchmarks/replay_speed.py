"""Requests that `replay` handles in a CPU second, and its peak memory on a million.

    TCAST_REFERENCE_DATA=DIR python benchmarks/replay_speed.py [--million]

Each speed is also given as a multiple of what aisimulate's Rust core reaches on the same work.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import tensor_cast as tc

SETUP: dict[str, Any] = {"model": "Qwen/Qwen3-32B", "device": "H100", "num_devices": 8, "tp": 8}
STEADY = {"concurrency": 64, "input_len": 1024, "output_len": 256}
PEER_STEADY, PEER_MOONCAKE = 9000, 1000


def report(name: str, peer_requests_per_s: int, **load: Any) -> None:
    started = time.process_time()
    record = tc.replay(**SETUP, **load).to_record()
    speed = record["requests/total"] / (time.process_time() - started)
    print(f"{name:<34}{speed:>8,.0f} requests per CPU second, {speed / peer_requests_per_s:.1f} × the peer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--million", action="store_true", help="also replay a million requests")
    args = parser.parse_args()
    # Another process fills the graph cache, so that torch is not counted in this one's memory.
    subprocess.run([sys.executable, "-c", f"import tensor_cast as tc; tc.deploy(**{SETUP})"], check=True)
    tc.replay(**SETUP)
    report("closed loop, equal lengths", PEER_STEADY, **STEADY, num_requests=20_000)
    report(
        "closed loop, lengths 80 to 100%", PEER_STEADY, **STEADY, num_requests=20_000, length_range_ratio=0.8
    )
    if data := os.environ.get("TCAST_REFERENCE_DATA"):
        report(
            "Mooncake conversation trace",
            PEER_MOONCAKE,
            trace=Path(data, "traces/mooncake_conversation_trace.jsonl"),
        )
    if args.million:
        report(
            "a million, lengths 80 to 100%", PEER_STEADY, **STEADY, num_requests=10**6, length_range_ratio=0.8
        )
        print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:,.0f} MiB")


if __name__ == "__main__":
    main()
