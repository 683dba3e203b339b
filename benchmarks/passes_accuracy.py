"""Holds `--engine eager` against the forward passes that time_passes.py measured on an H100."""

import csv
from collections import defaultdict
from pathlib import Path
from statistics import median

from doc_tables import write_table

import tensor_cast as tc

PASSES = Path(__file__).with_name("measured") / "h100_passes.csv"


def main() -> None:
    errors = defaultdict(list)
    for row in csv.DictReader(PASSES.read_text().splitlines()):
        if not row["graph_ms"]:
            continue
        sizes = {"batch_size": row["batch"], "query_len": row["query_len"], "context_len": row["context_len"]}
        result = tc.step(row["model"], device="H100", engine="eager", **{k: int(v) for k, v in sizes.items()})
        (phase,) = result.phases.values()
        eager_ms, graph_ms = float(row["eager_ms"]), float(row["graph_ms"])
        kernels_ms = (phase.time_us - sum(phase.overheads_us.values())) / 1e3
        errors[f"{row['pass'].capitalize()}, kernels alone (a CUDA graph)"].append(kernels_ms / graph_ms - 1)
        pace = "host" if eager_ms > 1.2 * graph_ms else "device"
        errors[f"From Python, paced by the {pace}"].append(phase.time_us / 1e3 / eager_ms - 1)
    rows = [
        [name, str(len(each)), f"{median(each):+.0%}", f"{max(each, key=abs):+.0%}"]
        for name, each in sorted(errors.items(), reverse=True)
    ]
    write_table("passes", ["Passes", "Count", "Median error", "Worst"], rows)


if __name__ == "__main__":
    main()
