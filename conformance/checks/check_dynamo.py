"""Dynamo's planner fits its model to a profile, and says how many requests a second one replica serves."""

import json
from pathlib import Path
from typing import Any

from dynamo.planner.config.defaults import SubComponentType
from dynamo.planner.config.planner_config import PlannerConfig
from dynamo.planner.core.perf_model.ais_adapter import PlannerEnginePerfModel
from dynamo.planner.core.types import EngineCapabilities
from dynamo.planner.monitoring.perf_metrics import _convert_profiling_data_to_fpms

TOLERANCE = 0.15
"""The planner fits one plane through all the samples."""


def fitted(role: str, case: dict[str, Any], most_requests: int) -> PlannerEnginePerfModel:
    model = PlannerEnginePerfModel(
        worker_type=role,
        config=PlannerConfig(optimization_target="sla"),
        capabilities=EngineCapabilities(**case["engine"], max_num_seqs=most_requests),
    )
    if case["attention_dp"] > 1:  # which a real deployment states in its ais_perf_model
        model._attention_dp_size = lambda: case["attention_dp"]
    model.load_benchmark_fpms(_convert_profiling_data_to_fpms(".", SubComponentType(role)))
    return model


def check(case: dict[str, Any]) -> None:
    for role, most_requests in (("prefill", 1), ("decode", case["batch"])):
        capacity = fitted(role, case, most_requests).find_engine_capacity_rps(
            isl=case["input_len"], osl=case["output_len"], accept_length=case["acceptance_length"]
        )
        is_warned_of = "IGNORES" in json.loads(Path(f"{role}_raw_data.json").read_text())["description"]
        assert (capacity is None) == is_warned_of, f"the {role} capacity is {capacity}"
        if capacity is not None:
            ours = case[f"{role}_requests_per_s"]
            is_near = abs(capacity.rps / ours - 1) < TOLERANCE
            assert is_near != (role == "prefill" and case["is_known_miss"]), (
                f"{role}: {capacity.rps:.3g} a second, not {ours:.3g}"
            )
