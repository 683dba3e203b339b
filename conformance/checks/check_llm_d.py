"""llm-d's planner loads a table beside the plain checkpoint's, and sizes a deployment from it."""

import json
import math
import shutil
from pathlib import Path
from typing import Any

from planner import Planner
from planner.data._resolver import data_path
from planner.shared.schemas import DeploymentIntent, SLOTargets, TrafficProfile

REPLICAS, HEADROOM = 10, 1.2
"""The planner adds a fifth to the rate that it is given."""


def recommended(case: dict[str, Any], row: dict[str, Any], data_dir: Path | None = None) -> list[Any]:
    planner = Planner(data_dir=data_dir)
    for file in ("plain.json", "table.json"):
        planner.load_benchmarks(file)
    traffic = TrafficProfile(
        prompt_tokens=case["input_len"],
        output_tokens=case["output_len"],
        expected_qps=0.999 * REPLICAS * case["requests_per_s"] / HEADROOM,
    )
    # The latency that was simulated at this rate is the limit, which the table's next rate misses.
    limits = SLOTargets(
        ttft_target_ms=10**6,
        itl_target_ms=10**6,
        e2e_target_ms=math.ceil(row["e2e_p95"]),
    )
    intent = DeploymentIntent(use_case="chatbot_conversational", user_count=1)
    found, _ = planner._config_finder.plan_all_capacities(traffic, limits, intent)
    return [
        each
        for each in found
        if (each.model_id.lower(), each.gpu_config.gpu_type)
        == (row["model_hf_repo"].lower(), row["hardware"])
    ]


def with_device(name: str) -> Path:
    """Return a copy of the planner's data, with the entry that our description asks for."""
    folder = Path(shutil.copytree(data_path(""), "data"))
    file = folder / "configuration" / "gpu_catalog.json"
    catalog = json.loads(file.read_text())
    catalog["gpu_types"].append(catalog["gpu_types"][0] | {"gpu_type": name, "aliases": [name]})
    file.write_text(json.dumps(catalog))
    return folder


def check(case: dict[str, Any]) -> None:
    table = json.loads(Path("table.json").read_text())
    wanted = (case["input_len"], case["requests_per_s"])
    [row] = [
        each for each in table["benchmarks"] if (each["prompt_tokens"], each["requests_per_second"]) == wanted
    ]
    plain = json.loads(Path("plain.json").read_text())["benchmarks"][0]
    assert any(row[key] != plain[key] for key in ("model_hf_repo", "hardware")), "it passes for the plain one"
    found = recommended(case, row)
    if "SKIPS" in table["_metadata"]["description"]:
        assert not found, "the planner knows this device"
        found = recommended(case, row, with_device(row["hardware"]))
    [choice] = found
    assert (choice.gpu_config.replicas, choice.gpu_config.gpu_count) == (REPLICAS, case["devices"]), (
        choice.gpu_config
    )
    assert abs(choice.predicted_itl_p95_ms - case["tpot_p95_ms"]) < 1 + 0.1 * case["tpot_p95_ms"], choice
