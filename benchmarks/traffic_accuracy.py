"""Scores routing, KV offload and drafts on published runs, and prints the tables of RESULTS.md.

The runs of routing, of conversations and of EAGLE-3 are in no fit.
"""

import csv
import os
import statistics
from collections import defaultdict
from pathlib import Path

import numpy as np

import tensor_cast as tc

ROUTINGS = {"precise": "prefix_aware", "estimated": "prefix_aware", "random": "random", "load": "polled_load"}
BLOCK, PREFIX_LEN, PREFIXES, PROMPTS = 16, 6000, 150, 750
WARM_UP_RATE, STAGE_GAP_S = 15, 400
COLLAPSED_MS = 10_000
SEEDS = range(3)


def rows_of(name: str) -> list[dict[str, str]]:
    with Path(os.environ["TCAST_REFERENCE_DATA"], "community", name).open() as file:
        return list(csv.DictReader(file))


def staged_ttft_ms(
    row: dict[str, str], stages: dict[float, float], routing: str, seed: int
) -> dict[float, float]:
    """A warm-up sends every prompt once. Each stage goes on through the same order, on an idle engine."""
    random, input_len = np.random.default_rng(seed), int(row["input_len"])
    prompts, times_s, stage_of = random.permutation(PROMPTS), [], []
    for number, (rate, duration_s) in enumerate([(WARM_UP_RATE, PROMPTS / WARM_UP_RATE), *stages.items()]):
        count = round(rate * duration_s)
        times_s += list(number * STAGE_GAP_S + np.sort(random.uniform(0, duration_s, count)))
        stage_of += [rate if number else 0] * count
    trace = []
    for index, time_s in enumerate(times_s):
        prompt = int(prompts[index % PROMPTS])
        ids = [prompt % PREFIXES] * (PREFIX_LEN // BLOCK) + [prompt] * ((input_len - PREFIX_LEN) // BLOCK)
        trace.append((time_s, input_len, int(row["output_len"]), ids))
    fields = {"device": row["device"], "num_devices": int(row["num_devices"]), "tp": int(row["tp"])}
    fields |= {"engine_version": "0.10", "routing": routing, "seed": seed * (routing == "random")}
    result = tc.replay(row["model"], trace=trace, **fields)
    ttft_ms = np.array([request["ttft_ms"] for request in result.requests()])
    return {rate: float(ttft_ms[np.array(stage_of) == rate].mean()) for rate in stages}


def routing_runs() -> dict[str, dict[float, tuple[float, float]]]:
    """By the source's router and the rate: measured and predicted mean TTFT."""
    rows = [row for row in rows_of("prefix.csv") if row["source"] == "llmd_routing"]
    stages = {float(row["request_rate"]): float(row["duration_s"]) for row in rows}
    runs = {
        routing: [staged_ttft_ms(rows[0], stages, routing, seed) for seed in SEEDS]
        for routing in set(ROUTINGS.values())
    }
    found: dict[str, dict[float, tuple[float, float]]] = defaultdict(dict)
    for row in rows:
        rate = float(row["request_rate"])
        predicted = statistics.mean(run[rate] for run in runs[ROUTINGS[row["routing"]]])
        found[row["routing"]][rate] = float(row["ttft_ms"]), predicted
    return found


def conversation_runs() -> list[tuple[dict[str, str], dict]]:
    """The first prompt is what gives the published mean input, at 15 turns of 140 new tokens."""
    runs = []
    for row in rows_of("prefix.csv"):
        if "conversations" in row["note"]:
            first_len = int(row["input_len"]) - 7 * (140 + int(row["output_len"]))
            fields = {"device": row["device"], "engine_version": row["engine_version"], "concurrency": 10}
            fields |= {"input_len": first_len, "output_len": int(row["output_len"]), "prefix_len": 500}
            fields |= {"turns": 15, "turns_std": 2, "turn_input_len": 140, "num_requests": 24 * 15}
            fields |= {"kv_offload_gib": 46.6 if "LMCache" in row["note"] else None, "max_model_len": 16384}
            runs.append((row, tc.simulate(row["model"], **fields).to_record()))
    return runs


def speed_up_errors() -> dict[str, list[float]]:
    """By method: the predicted speed-up in TPOT over the measured one, less 1."""
    errors = defaultdict(list)
    for row in rows_of("speculative.csv"):
        if not (row["baseline_tpot_ms"] and row["acceptance_length"]):
            continue
        names = ("device", "engine", "engine_version", "num_devices", "tp", "concurrency", "input_len")
        names += ("output_len", "num_requests", "max_num_batched_tokens", "max_num_seqs")
        fields = {name: row[name] or None for name in names}
        if fields["device"] == "H100_SXM_94GB":
            fields["device"] = Path(__file__).with_name("H100_SXM_94GB.yaml")
        drafts = {
            name: row[name] for name in ("speculative_method", "speculative_tokens", "acceptance_length")
        }
        drafts["draft_model"] = row["draft_model"] if row["speculative_method"] == "draft_model" else None
        plain_ms, drafted_ms = (
            tc.simulate(row["model"], **fields, **more).to_record()["latency/tpot_ms"]
            for more in ({}, drafts)
        )
        measured = float(row["baseline_tpot_ms"]) / float(row["tpot_ms"])
        errors[row["speculative_method"]].append(plain_ms / drafted_ms / measured - 1)
    return errors


def errors_below_collapse(runs: dict[str, dict[float, tuple[float, float]]]) -> list[float]:
    pairs = (pair for stages in runs.values() for pair in stages.values())
    return [abs(predicted / measured - 1) for measured, predicted in pairs if measured < COLLAPSED_MS]


def main() -> None:
    runs = routing_runs()
    rates = list(runs["random"])
    print(
        "| Router | " + " | ".join(f"{rate:g}/s" for rate in rates) + " |\n|---" + "|---" * len(rates) + "|"
    )
    for name, routing in ROUTINGS.items():
        cells = (f"{runs[name][rate][1]:,.0f} ({runs[name][rate][0]:,.0f})" for rate in rates)
        print(f"| {name} as `{routing}` | {' | '.join(cells)} |")
    print(f"\nMedian error below the collapse: {statistics.median(errors_below_collapse(runs)):.0%}\n")
    for row, record in conversation_runs():
        keys = "latency/ttft_ms", "latency/tpot_ms", "throughput/output_tokens_per_s"
        print(row["id"], *(f"{key} {record[key]:,.0f} ({row[key.partition('/')[2]]})" for key in keys))
    for method, errors in speed_up_errors().items():
        sizes = np.abs(errors)
        print(
            f"{method}: {len(errors)} runs, median error {np.median(sizes):.1%}, bias "
            f"{np.median(errors):+.1%}, "
            f"{(sizes <= 0.12).mean():.0%} within 12%"
        )


if __name__ == "__main__":
    main()
