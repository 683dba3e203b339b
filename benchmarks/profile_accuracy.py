"""Sorts the published profiler traces or, with --large, reads one of 1 GB."""

import gzip
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from doc_tables import write_table
from reference_runs import PROFILES

import tensor_cast as tc

FOLDER = Path(os.environ["TCAST_REFERENCE_DATA"]) / "profiles"
KINDS = ("linear", "attention", "experts", "elementwise", "communication")


def table() -> None:
    rows = []
    for name, known in PROFILES.items():
        fields = {field: known.get(field) for field in ("model", "device", "kv_dtype")}
        kinds = {record["kind"]: record for record in tc.profile(FOLDER / f"{name}.json.gz", **fields)}
        placed_ms = sum(kinds[kind]["measured_ms"] for kind in KINDS if kind in kinds)
        cells = [
            f"{kinds[kind]['measured_ms']:.3g} / {kinds[kind]['predicted_ms']:.3g}" if kind in kinds else ""
            for kind in KINDS
        ]
        rows.append([f"`{name}`", f"{placed_ms / (placed_ms + kinds['unknown']['measured_ms']):.1%}", *cells])
    write_table("profiles", ["Trace", "Placed", *map(str.capitalize, KINDS)], rows)


def large() -> None:
    """The step with the most kernels for its size, repeated with a context that grows."""
    events = json.loads(gzip.decompress((FOLDER / "sglang_qwen3-8b_mi300x_decode.json.gz").read_bytes()))
    with tempfile.TemporaryDirectory() as folder:
        path, steps = Path(folder) / "large.json", 0
        with path.open("w") as file:
            file.write('{"traceEvents": [{}')
            while file.tell() < 1e9:
                steps += 1
                text = json.dumps([_moved(event, steps) for event in events["traceEvents"]])
                file.write("," + text[1:-1].replace("sk32785", f"sk{32785 + 32 * steps}"))
            file.write("]}")
        flags = ["--model", "Qwen/Qwen3-8B", "--device", "MI300X"]
        subprocess.run([Path(sys.executable).with_name("tcast"), "profile", path, *flags], check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{steps:,} steps: {used.ru_maxrss / 1024:.0f} MiB, {used.ru_utime + used.ru_stime:.0f} s of CPU")


def _moved(event: dict, step: int) -> dict:
    arguments = event.get("args", {})
    links = {key: arguments[key] + step * 10**6 for key in ("correlation", "External id") if key in arguments}
    return event | {"ts": event["ts"] + step * 1e6, "args": arguments | links}


if __name__ == "__main__":
    large() if "--large" in sys.argv else table()
