"""Fit the pipeline runtime to published runs, and score it on each model left out in turn.

    python benchmarks/diffusion_accuracy.py [--write]

--write stores the fit to all runs as the shipped one. The runs are read from TCAST_REFERENCE_DATA.
"""

import os
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml
from diffusion_fit import fit_runtime

from tensor_cast.calibration.serving_runs import COLUMNS, read_runs
from tensor_cast.diffusion.runtime import FIT
from tensor_cast.files import write_atomically
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import read_table
from tensor_cast.results.diffusion_result import DiffusionResult
from tensor_cast.uncertainty.accuracy import Range
from tensor_cast.uncertainty.range_fit import Residual, fit_spreads


def main() -> None:
    path = str(Path(os.environ["TCAST_REFERENCE_DATA"]) / "serving" / "diffusion.csv")
    runs = read_runs(path, read_table(path, Headings(COLUMNS)), {})
    pairs = [(DiffusionResult.of(run.scenario), run.measured["e2e_s"]) for run in runs]
    errors, residuals = defaultdict(list), []
    for model in dict.fromkeys(result.model.id for result, _ in pairs):
        runtime = fit_runtime([pair for pair in pairs if pair[0].model.id != model])
        for result, measured_s in pairs:
            if result.model.id == model:
                devices = result.scenario.num_devices
                ratio = replace(result, runtime=runtime).e2e_s / measured_s
                residuals.append(Residual(-np.log(ratio), model))
                for group in ("all", model, result.device.name, f"{devices} device{'s' * (devices > 1)}"):
                    errors[group].append(100 * (ratio - 1))
    print("| Runs left out | Count | Median error % | 90th percentile % | Bias % |\n|---|--:|--:|--:|--:|")
    for group, found in sorted(errors.items()):
        median, tail = np.percentile(np.abs(found), [50, 90])
        print(f"| {group} | {len(found)} | {median:.1f} | {tail:.1f} | {np.median(found):+.1f} |")

    runtime = fit_runtime(pairs)._asdict()
    [spread] = fit_spreads(residuals)
    content = {name: float(f"{value:.3g}") for name, value in runtime.items() if isinstance(value, float)}
    content["errors"] = {side: spread[side] for side in Range._fields}
    content["devices"] = sorted({result.device.name for result, _ in pairs})
    text = "# Written by benchmarks/diffusion_accuracy.py --write.\n" + yaml.safe_dump(
        content, sort_keys=False
    )
    print(text)
    if "--write" in sys.argv:
        write_atomically(FIT, text)


if __name__ == "__main__":
    main()
