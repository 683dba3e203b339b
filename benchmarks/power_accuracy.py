"""Fits the shares of serving/power.py to ML.ENERGY's runs, and scores them with each model left out."""

import csv
import os
from pathlib import Path

import numpy as np
from scipy.optimize import least_squares

import tensor_cast as tc
from tensor_cast.results.serving_result import ServingResult
from tensor_cast.serving.power import PowerShares, activities

INPUT_LENS = {"gpqa": 300, "lm-arena-chat": 500, "sourcegraph-fim": 2000}
"""The source gives none, so these are guesses from the data sets' names."""


def runs() -> list[tuple[dict[str, str], ServingResult]]:
    with Path(os.environ["TCAST_REFERENCE_DATA"], "community/energy.csv").open() as file:
        rows = list(csv.DictReader(file))
    found = []
    for row in rows:
        fields = {
            name: row[name] for name in ("device", "engine_version", "weights", "num_devices", "tp", "ep")
        }
        batch, output_len = round(float(row["mean_batch"])), int(row["output_len"])
        fields |= {"concurrency": batch, "max_num_seqs": batch, "max_model_len": 32768}
        fields |= {"input_len": INPUT_LENS[row["note"].partition(";")[0]], "output_len": output_len}
        found.append((row, tc.simulate(row["model"], **fields, output_len_std=output_len / 2)))
    return found


def main() -> None:
    rows, results = zip(*runs(), strict=True)
    cases = [
        (each.deployment.device, activities(each.served.run, each.placed.pools, each.served.steps)[0])
        for each in results
    ]
    measured_w = np.array([float(row["power_w"]) for row in rows])
    models = np.array([row["model"].replace("R1", "V3.1") for row in rows])  # which have the same shapes

    def ratios(shares: np.ndarray) -> np.ndarray:
        return np.array([PowerShares(*shares).mean_w(*case) for case in cases]) / measured_w

    def fit(is_kept: np.ndarray) -> np.ndarray:
        return least_squares(
            lambda x: np.log(ratios(x))[is_kept], PowerShares(), loss="cauchy", f_scale=0.08
        ).x

    left_out = np.zeros(len(rows))
    for model in set(models):
        left_out[models == model] = ratios(fit(models != model))[models == model]
    rated = np.array([device.power_w for device, _ in cases]) / measured_w
    joules = [
        each.to_record()["energy/joules_per_output_token"] / float(row["energy_per_token_j"])
        for row, each in zip(rows, results, strict=True)
    ]
    print("Shares on all runs:", fit(measured_w > 0).round(2))
    for name, values in {
        "rated power": rated,
        "the best constant share": rated / np.median(rated),
        "power, models left out": left_out,
        "energy for a token, as shipped": np.array(joules),
    }.items():
        by_device = (
            f"{device} {np.median(abs(values - 1)[[row['device'] == device for row in rows]]):.1%}"
            for device in ("H100", "B200")
        )
        print(f"{name}: median error {np.median(abs(values - 1)):.1%} ({', '.join(by_device)})")


if __name__ == "__main__":
    main()
