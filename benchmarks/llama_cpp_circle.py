"""Measures this machine's CPU, calibrates on one small model, and predicts a real server for other models.

python benchmarks/llama_cpp_circle.py FOLDER

Measurements that are in the folder already are used again. It needs one quiet core for about eight minutes.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

import numpy as np
from doc_tables import write_table
from llama_server import measured, running
from random_gguf import model_file

import tensor_cast as tc

CALIBRATED_ON = "dense-60m"
CALIBRATIONS = {"No calibration": [], "q8_0": ["q8_0"], "q8_0 and q4_k_m": ["q8_0", "q4_k_m"]}
SERVED = [("dense-230m", "q8_0"), ("experts-340m", "q8_0"), ("dense-230m", "q4_k_m"), ("dense-135m", "q8_0")]
STEPS = ["-p 2,4,8,16,32,64,128,512 -n 16", "-p 128 -n 16 -d 512,2048"]
FLAGS = ["--parallel", "8", "--ctx-size", "4096", "--flash-attn", "on"]
LENGTHS = {"input_len": 128, "output_len": 32}
CLIENTS = {"One client": 1, "Four clients": 4, "Eight clients": 8}
OPEN_LOOP, OPEN_REQUESTS, OPEN_UTILISATION = "Open loop", 24, 0.5


def device_profile(folder: Path) -> str:
    path = folder / "cpu.yaml"
    if not path.exists():
        timings, one_thread = folder / "timings", os.environ | {"OMP_NUM_THREADS": "1"}
        subprocess.run(["tcast", "bench", timings, "--name", "cpu"], env=one_thread, check=True)
        (timings / path.name).rename(path)
    return str(path)


def timed_steps(folder: Path, mix: str) -> Path:
    path, model = folder / f"steps-{mix}.jsonl", model_file(folder, CALIBRATED_ON, mix)
    if not path.exists():
        command = ["llama-bench", "-m", model, "-t", "1", "-fa", "1", "-r", "3", "-o", "jsonl"]
        path.write_bytes(b"".join(subprocess.check_output([*command, *each.split()]) for each in STEPS))
    return path


def timed_loads(model: Path) -> dict[str, dict]:
    path = model.with_suffix(".json")
    if not path.exists():
        with running(["llama-server", "-m", model, *FLAGS], model.with_suffix(".log")) as url:
            measured(url, [0], 1, **LENGTHS)
            loads = {
                name: measured(url, [0] * _requests(clients), clients, **LENGTHS)
                for name, clients in CLIENTS.items()
            }
            alone = loads["One client"]
            request_s = (alone["ttft_ms"] + alone["tpot_ms"] * LENGTHS["output_len"]) / 1e3
            gaps_s = np.random.default_rng(0).exponential(request_s / OPEN_UTILISATION, OPEN_REQUESTS)
            arrivals_s = list(gaps_s.cumsum() - gaps_s[0])
            loads[OPEN_LOOP] = measured(url, arrivals_s, OPEN_REQUESTS, **LENGTHS) | {"at_s": arrivals_s}
        path.write_text(json.dumps(loads))
    return json.loads(path.read_text())


def _requests(clients: int) -> int:
    return max(6, 3 * clients)


def errors_pct(model: Path, load: str, timed: dict, **fields: str | None) -> list[float]:
    scenario = tc.Scenario.from_command(" ".join(["llama-server", "-m", str(model), *FLAGS]), **fields)
    if load == OPEN_LOOP:
        result = tc.replay(scenario, trace=[(at_s, *LENGTHS.values()) for at_s in timed["at_s"]])
    else:
        clients = CLIENTS[load]
        result = tc.simulate(
            scenario.replace(concurrency=clients, num_requests=_requests(clients), **LENGTHS)
        )
    record = result.to_record()
    return [100 * (record[f"latency/{name}"] / timed[name] - 1) for name in ("tpot_ms", "ttft_ms")]


def main(folder: Path) -> None:
    device, profiles = device_profile(folder), []
    for mixes in CALIBRATIONS.values():
        profiles.append(str(folder / f"{'-'.join(mixes)}.yaml") if mixes else None)
        if mixes:
            Path(profiles[-1]).unlink(missing_ok=True)
            tc.calibrate([timed_steps(folder, mix) for mix in mixes], device=device, output=profiles[-1])
    rows, errors = [], []
    for name, mix in SERVED:
        model = model_file(folder, name, mix)
        for load, timed in timed_loads(model).items():
            errors.append([errors_pct(model, load, timed, device=device, engine_profile=p) for p in profiles])
            cells = [f"{tpot:+.0f}; {ttft:+.0f}" for tpot, ttft in errors[-1]]
            rows.append([f"{name} {mix}: {load}", f"{timed['tpot_ms']:.1f}; {timed['ttft_ms']:,.0f}", *cells])
    medians = [[median(abs(np.array(errors)[:, at, of])) for of in (0, 1)] for at in range(len(profiles))]
    rows.append(["Median absolute error", "", *(f"{tpot:.1f}; {ttft:.1f}" for tpot, ttft in medians)])
    headings = ["TPOT; TTFT", "Measured, ms", *(f"{name}, error in %" for name in CALIBRATIONS)]
    write_table("llama.cpp on a CPU", headings, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
