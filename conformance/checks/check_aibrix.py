"""AIBrix's optimiser loads a profile, and sizes a deployment for a hundred replicas' worth of requests."""

import json
import math
from pathlib import Path
from typing import Any

import numpy as np
from aibrix.gpu_optimizer.load_monitor.helpers import Centeroid, DataPoint
from aibrix.gpu_optimizer.load_monitor.profile_reader import FileProfileReader
from aibrix.gpu_optimizer.optimizer import Optimizer

REPLICAS, TOLERANCE = 100, 0.1
"""A profile's rates are found to about 5%."""


def check(case: dict[str, Any]) -> None:
    optimizer = Optimizer(1, FileProfileReader(["profile.json"]).read())
    requests = Centeroid()
    requests.add(
        DataPoint(ndarray=np.array([math.log2(case["output_len"]), math.log2(case["input_len"]), 0]))
    )
    assert optimizer.set_workload_distribution([requests], REPLICAS * case["requests_per_s"])
    replicas = optimizer.run()["ours"]
    assert abs(replicas / REPLICAS - 1) < TOLERANCE, f"it starts {replicas} replicas, not {REPLICAS}"
    # The gateway, which is not in this wheel, reads the latencies.
    profile = json.loads(Path("profile.json").read_text())
    assert all(min(row) > 0 for key in ("e2e", "ttft", "tpot") for row in profile[key]), "a latency is 0"
