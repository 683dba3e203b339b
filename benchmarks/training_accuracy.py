"""Scores training with each source left out, and writes the table of benchmarks/RESULTS.md.

With `--write` it also stores the fit.
"""

import sys

import reference_training
import yaml
from doc_tables import write_table

from tensor_cast.calibration.training_fit import TrainingFit
from tensor_cast.calibration.training_runs import TrainingPrediction, predict, summarise
from tensor_cast.training.frameworks import FIT


def left_out(predictions: list[TrainingPrediction], from_scratch: bool) -> list[TrainingPrediction]:
    fit = TrainingFit(predictions, from_scratch)
    fit.fit()
    scored = fit.left_out()
    if from_scratch and "--write" in sys.argv:
        profile = yaml.safe_dump(fit.profile(scored), sort_keys=False, default_flow_style=None, width=130)
        FIT.write_text(f"# Written by benchmarks/training_accuracy.py; see docs/training.md.\n{profile}")
    return scored


def main() -> None:
    predictions = predict(reference_training.load())
    scored = left_out(predictions, from_scratch=True)
    figures = ("median_error_pct", "worst_error_pct", "bias_pct")
    rows = [
        [row["measure"].replace("step_s", "step time"), row["source"], str(row["answered"])]
        + [f"{row[name]:.1f}%" for name in figures]
        for row in summarise(scored)
        if row["source"] != "all" or row["measure"] != "memory, unstated"
    ]
    write_table("training", ["Measure", "Source", "Runs", "Median", "Worst", "Bias"], rows)
    print(f"{sum(not each.result for each in scored)} of {len(scored)} runs have no answer.")
    print(f"{sum(bool(each.result and each.problem) for each in scored)} are predicted not to fit.")
    for each in scored:
        if each.result and each.problem and "within the error" not in each.result.message:
            print(f"{each.run.name} misses by more than its range.")

    own = left_out([each for each in predictions if each.run.source == "simumax"], from_scratch=False)
    print("SimuMax's runs, calibrated on four fifths of them in turn:", summarise(own)[0])


if __name__ == "__main__":
    main()
