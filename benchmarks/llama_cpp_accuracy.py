"""Fits llama.cpp's timing to its published steps, and scores it with each device and each source left out.

TCAST_REFERENCE_DATA=FOLDER python benchmarks/llama_cpp_accuracy.py
"""

import math
from collections.abc import Callable, Sequence

import numpy as np
import reference_llama_cpp as reference
import yaml
from doc_tables import write_table
from fit_ranges import measured_traits

from tensor_cast.calibration.serving_fit import TimingFit
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.calibration.serving_score import Prediction
from tensor_cast.device.registry import load_device
from tensor_cast.engines.engine_profile import OWN_FIT, unfitted_profile
from tensor_cast.files import write_atomically
from tensor_cast.formats import GIB
from tensor_cast.spec.engine_folders import engine_folders
from tensor_cast.uncertainty.range_fit import Residual, fit_spreads

KINDS = {
    ("engine", *traits): dict.fromkeys(["host", "device", "build"], multiple)
    for traits, multiple in {
        (): 1,
        ("era",): 1.5,
        ("vendor",): 1.5,
        ("era", "vendor"): 0.5,
        ("architecture",): 1,
    }.items()
}
ROWS = {row["id"]: row for row in reference.rows()}


def left_out(fit: TimingFit, key: Callable[[MeasuredRun], str]) -> list[Prediction]:
    predictions = []
    for value in sorted(set(map(key, fit.runs))):
        is_own = np.array([key(run) == value for run in fit.runs])
        predictions += fit.predict(fit.refit(~is_own), np.flatnonzero(is_own))
    return predictions


def median_pct(predictions: Sequence[Prediction], test: str) -> str:
    errors = [abs(each.error_pct("step_ms")) for each in predictions if ROWS[each.run.name]["test"] == test]
    return f"{np.median(errors):.1f}" if errors else ""


def is_for_the_calculator(prediction: Prediction) -> bool:
    row = ROWS[prediction.run.name]
    return (row["test"], row["batch"], row["depth"]) == ("tg", "1", "0") and "dense" in prediction.traits


def calculator_pct(predictions: Sequence[Prediction]) -> str:
    """It divides the bandwidth by the file's size, and takes the share of that which suits these rows."""
    shares = []
    for run in (each.run for each in predictions):
        size_gib = float(
            ROWS[run.name]["size_gib"] or reference.size_gib(run.scenario.model, run.scenario.weights)
        )
        shares.append(
            size_gib * GIB / load_device(run.device).memory.bandwidth_gb_s / 1e6 / run.measured["step_ms"]
        )
    return f"{100 * np.median(abs(np.array(shares) / np.median(shares) - 1)):.1f}"


def write_errors(
    in_sample: list[Prediction], by_device: list[Prediction], by_source: list[Prediction]
) -> None:
    plain = list(filter(is_for_the_calculator, by_device))
    groups = {"Each device left out": by_device, "Each source left out": by_source}
    for source in sorted({each.run.source for each in by_source}):
        groups[f"The source `{source}` left out"] = [each for each in by_source if each.run.source == source]
    groups |= {
        "Nothing left out": in_sample,
        "Dense models, one sequence, no depth: each device left out": plain,
    }
    rows = [
        [name, f"{len(own):,}", median_pct(own, "tg"), median_pct(own, "pp")] for name, own in groups.items()
    ]
    rows.append(["The same, by bandwidth over file size", f"{len(plain):,}", calculator_pct(plain), ""])
    write_table("llama.cpp errors", ["Median error, %", "Rows", "Generation", "Prompts"], rows)


def accuracy(predictions: Sequence[Prediction]) -> dict:
    """Only steps are published, so those of prompts stand for TTFT, and those of generation for the rest.

    With so few sources, the side on which one was missed says nothing of the next, so each counts for both.
    """
    stacks, features = measured_traits(predictions)
    apart = ["experts", "vendor=amd", "vendor=intel"]

    def spreads(test: str) -> list[dict]:
        residuals = [
            Residual(side * math.log1p(each.error_pct("step_ms") / 100), each.run.source, each.traits)
            for each in predictions
            for side in (-1, 1)
            if ROWS[each.run.name]["test"] == test
        ]
        return fit_spreads(residuals, apart)

    tests = dict.fromkeys(["ttft", "ttft_tail"], "pp")
    tests |= dict.fromkeys(["tpot", "tpot_tail", "e2e", "throughput"], "tg")
    return {"measured": stacks + features, "spreads": {name: spreads(test) for name, test in tests.items()}}


def main() -> None:
    fit = TimingFit(list(map(reference.run_of, ROWS.values())), unfitted_profile(), kinds=KINDS)
    fit.fit(rounds=2)
    by_source = left_out(fit, lambda run: run.source)
    profile = fit.profile() | {"accuracy_by_engine": {"llamacpp": accuracy(by_source)}}
    text = yaml.safe_dump(profile, sort_keys=False, default_flow_style=None, width=110)
    path = engine_folders()["llamacpp"].path / OWN_FIT
    write_atomically(path, f"# Written by benchmarks/llama_cpp_accuracy.py.\n{text}")
    write_errors(fit.predictions(), left_out(fit, lambda run: run.device), by_source)


if __name__ == "__main__":
    main()
