"""Scores training on published runs with each source left out, and writes the tables of docs/accuracy.md."""

import reference_training
from doc_tables import write_table

from tensor_cast.calibration.training_fit import TrainingFit
from tensor_cast.calibration.training_runs import Prediction, predict, summarise


def left_out(predictions: list[Prediction], from_scratch: bool) -> list[Prediction]:
    fit = TrainingFit(predictions, from_scratch)
    fit.fit()
    return fit.left_out()


def main() -> None:
    predictions = predict(reference_training.load())
    scored = left_out(predictions, from_scratch=True)
    figures = ("median_error_pct", "worst_error_pct", "bias_pct")
    rows = [
        [row["measure"].replace("step_s", "step time"), row["source"], str(row["answered"])]
        + [f"{row[name]:.1f}%" for name in figures]
        for row in summarise(scored)
        if row["source"] != "all" or row["measure"] in ("step_s", "memory, allocated")
    ]
    write_table("training", ["Measure", "Source", "Runs", "Median", "Worst", "Bias"], rows)
    print(f"{sum(not each.result for each in scored)} of {len(scored)} runs have no answer.")
    print(f"{sum(bool(each.result and each.problem) for each in scored)} are predicted not to fit.")

    own = left_out([each for each in predictions if each.run.source == "simumax"], from_scratch=False)
    print("SimuMax's runs, calibrated on four fifths of them in turn:", summarise(own)[0])
    ranged = [each for each in predictions if each.result and each.run.memory_kind == "reserved"]
    plain = predict([each.run._replace(scenario=each.run.scenario.replace(loss="plain")) for each in ranged])
    print("Reserved memory, with a plain loss:", summarise(plain)[-1])


if __name__ == "__main__":
    main()
