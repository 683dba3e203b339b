"""Compare `plan` with a brute-force grid, and with itself when a setting is pinned.

For a fixed number of devices, the grid covers layouts, pools, token budgets and concurrencies. For a rate, a
trace and sessions, it covers layouts, budgets and routers on fewer devices than the plan takes.
"""

import argparse
import random
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any

import tensor_cast as tc
from tensor_cast.capture import load_model
from tensor_cast.passes.layout import valid_layouts
from tensor_cast.planner.advice import Plans
from tensor_cast.planner.bounds import layout_fields
from tensor_cast.planner.goal import Goal
from tensor_cast.spec.command_options import DEFAULT_CONFIDENCE
from tensor_cast.spec.slo import Slo
from tensor_cast.workload.played_trace import Traffic

BUDGETS = (None, 512, 1024, 2048, 4096, 16384, 32768)
CONCURRENCIES = sorted({round(1.05**power) for power in range(185)})
MOST_IN_A_GRID = 8
PINS = [
    *({"tp": tp} for tp in (1, 2, 4)),
    *({"max_num_batched_tokens": budget} for budget in (512, 2048, 16384)),
    *({"routing": routing} for routing in ("round_robin", "prefix_aware")),
    *({"max_num_seqs": size} for size in (64, 2048)),
    {"pp": 2},
    {"ep": 2},
    {"attention_dp": 2},
    {"disaggregate": False},
]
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
    goal = Goal(Slo(ttft_ms, tpot_ms), confidence=DEFAULT_CONFIDENCE)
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


def random_question(seed: int, folder: Path, is_small: bool = False) -> dict[str, Any]:
    """The seed gives its kind: a rate, a number of devices, a trace, sessions, or a rate on devices."""
    draw = random.Random(seed)
    models = ["Qwen/Qwen3-8B", "Qwen/Qwen3-32B"] + ([] if is_small else ["Qwen/Qwen3-30B-A3B"])
    question = {
        "model": draw.choice(models),
        "device": draw.choice(["H100", "H200"] if is_small else ["H100", "H200", "A100"]),
        "engine": draw.choice(["vllm", "vllm", "sglang"]),
        "max_ttft_ms": draw.choice([1000, 2000, 5000]),
        "max_tpot_ms": draw.choice([50, 100] if is_small else [30, 50, 100]),
        "percentile": draw.choice([None, None, 90, 99]),
    }
    lengths = {"input_len": draw.choice([256, 1024, 3000]), "output_len": draw.choice([128, 256, 800])}
    rate, devices = draw.choice([3, 6, 12] if is_small else [3, 10, 25, 60]), draw.choice([2, 3, 4, 6])
    if seed % 5 == 2:
        rows, arrival_s = ["arrival_s,input_len,output_len"], 0.0
        for _ in range(400):
            arrival_s += draw.gammavariate(0.5, 2 / rate)
            input_len, output_len = draw.lognormvariate(6.5, 0.7), draw.lognormvariate(5, 0.6)
            rows.append(f"{arrival_s:.4f},{input_len + 1:.0f},{output_len + 1:.0f}")
        (trace := folder / f"trace_{seed}.csv").write_text("\n".join(rows))
        return question | {"trace": trace}
    sessions = {"turns": 4, "think_time_s": 5, "output_len": 128, "request_rate": rate / 4}
    loads = [{"request_rate": rate}, {"num_devices": devices}, {}, sessions]
    return question | lengths | [*loads, loads[0] | loads[1]][seed % 5]


def is_beaten(plans: Plans, question: dict[str, Any], pin: dict[str, Any]) -> bool:
    try:
        pinned = tc.plan(**question | pin)
    except tc.InputError:  # the model or the engine does not have that setting
        return False
    if not pinned or not plans:
        return bool(pinned)
    if "num_devices" not in question:
        return bool(pinned[0]["num_devices"] < plans[0]["num_devices"])
    # A plan is found to within 1%, and one that is not validated has to be 3% better to come first.
    margin = 1.04 if pinned[0]["basis/not_validated"] else 1.01
    output = "throughput/output_tokens_per_s"
    return "request_rate" not in question and bool(pinned[0][output] > margin * plans[0][output])


def cheaper_point(question: dict[str, Any], devices: int) -> dict[str, Any] | None:
    """Return a point of the grid that serves the question's load on fewer devices."""
    fields = {name: value for name, value in question.items() if name not in Slo._fields}
    limits = Slo(**{name: question.get(name) for name in Slo._fields})
    goal = Goal(limits, confidence=DEFAULT_CONFIDENCE)
    if trace := fields.pop("trace", None):
        traffic = Traffic.read(trace, None, 1)
        fields |= traffic.mean_load()
        goal = goal._replace(traffic=traffic, limits=limits._replace(percentile=limits.percentile or 99))
    routers = ["session"] if "turns" in fields else ["least_loaded", "round_robin"]
    for count in range(max(1, devices - 2), devices):
        for layout, budget, routing in product(deployments(fields["model"], count), BUDGETS, routers):
            point = layout | {"max_num_batched_tokens": budget, "routing": routing}
            with suppress(tc.InputError):  # the engine refuses the layout
                if goal.judge(tc.Scenario.from_fields(**fields, **point)).meets:
                    return point
    return None


def against_pins(seeds: range) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for seed in seeds:
            question = random_question(seed, Path(folder))
            plans = tc.plan(**question)
            better = [pin for pin in PINS if is_beaten(plans, question, pin)]
            if plans and "num_devices" not in question and plans[0]["num_devices"] <= MOST_IN_A_GRID:
                better += filter(None, [cheaper_point(question, plans[0]["num_devices"])])
            verdict = f"beaten by {better} in {question}" if better else "not beaten"
            print(f"Question {seed}: {verdict}{'' if plans.is_complete else ' (cut short)'}", flush=True)


def against_grids() -> None:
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs=2, default=(0, 40), metavar=("FIRST", "END"))
    parser.add_argument("--no-grids", action="store_true", help="leave out the grids for fixed devices")
    args = parser.parse_args()
    if not args.no_grids:
        against_grids()
    against_pins(range(*args.seeds))
