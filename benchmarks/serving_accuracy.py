"""The serving figures of docs/accuracy.md, and their plot.

    TCAST_REFERENCE_DATA=DIR python benchmarks/serving_accuracy.py [--plot docs/serving-accuracy.svg]

The fit is the one that `tcast calibrate --from-scratch --stale argonne` ships.
"""

import argparse
import math
import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from tensor_cast.calibration.serving_fit import TimingFit, model_and_device
from tensor_cast.calibration.serving_runs import COLUMNS, read_runs
from tensor_cast.calibration.serving_score import GROUPINGS, Prediction, median_errors
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import read_table

PANELS = {"ttft_ms": "TTFT (ms)", "tpot_ms": "TPOT (ms)", "output_tokens_per_s": "Output tokens/s"}
COLOURS = {"vllm": "#0072b2", "sglang": "#d55e00", "trtllm": "#009e73"}
SIDE, MARGIN = 260, 50


def print_row(name: str, predictions: Sequence[Prediction]) -> None:
    errors = median_errors(predictions)
    cells = [f"{errors[column]:.1f}" if column in errors else "" for column in PANELS]
    print(f"| {name} | {len(predictions):,} | {' | '.join(cells)} |")


def print_groups(predictions: Sequence[Prediction], group_of: Callable[[Prediction], str]) -> None:
    for name in sorted(set(map(group_of, predictions))):
        print_row(name, [each for each in predictions if group_of(each) == name])


def panel(predictions: Sequence[Prediction], column: str) -> str:
    points = [
        (each.run.measured[column], each.values[column], each.run.scenario.engine)
        for each in predictions
        if column in each.values
    ]
    logs = np.log10([point[:2] for point in points])
    low, high = math.floor(logs.min()), math.ceil(logs.max())
    parts = [f'<path d="M0 0V{SIDE}H{SIDE}M0 {SIDE}L{SIDE} 0" fill="none" stroke="#888"/>']
    for power in range(low, high + 1):
        at, label = (
            SIDE * (power - low) / (high - low),
            f"{10**power:g}" if power < 3 else f"{10 ** (power - 3)}k",
        )
        parts.append(f'<text x="{at:.0f}" y="{SIDE + 15}" text-anchor="middle">{label}</text>')
        parts.append(f'<text x="-4" y="{SIDE - at + 4:.0f}" text-anchor="end">{label}</text>')
    for engine, colour in COLOURS.items():
        own = SIDE * (logs[[point[2] == engine for point in points]] - low) / (high - low)
        dots = "".join(f"M{x:.1f} {SIDE - y:.1f}h0" for x, y in own)
        parts.append(
            f'<path d="{dots}" stroke="{colour}" stroke-width="2.5" stroke-linecap="round" opacity=".6"/>'
        )
    title = f"{PANELS[column]}: median error {median_errors(predictions)[column]:.1f}%"
    return "".join(parts) + f'<text y="-10" font-weight="bold">{title}</text>'


def plot(predictions: Sequence[Prediction]) -> str:
    width, height = 3 * (SIDE + MARGIN) + 25, SIDE + 80
    panels = (
        f'<g transform="translate({MARGIN + index * (SIDE + MARGIN)} 30)">{panel(predictions, column)}</g>'
        for index, column in enumerate(PANELS)
    )
    legend = " ".join(f'<tspan fill="{colour}">● {engine}</tspan>' for engine, colour in COLOURS.items())
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
        f'font-size="12"><rect width="100%" height="100%" fill="white"/>{"".join(panels)}'
        f'<text x="{MARGIN}" y="{height - 10}">Measured across, predicted up, with each model and device '
        f"left out of the fit. {legend}</text></svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path)
    args = parser.parse_args()
    folder = Path(os.environ["TCAST_REFERENCE_DATA"], "serving")
    paths = [str(folder / name) for name in ("serving.csv", "disaggregated.csv")]
    runs = [run for path in paths for run in read_runs(path, read_table(path, Headings(COLUMNS)), {})]
    fit = TimingFit(runs, from_scratch=True, stale=["argonne"])
    unfitted = fit.predictions()
    fit.fit()
    print(f"{len(fit.unanswered)} of {len(runs)} runs have no answer; {fit.informed.sum()} parameters")
    by_pair, by_device = fit.held_out(model_and_device), fit.held_out(lambda run: run.device)
    cases = {
        "pair left out": by_pair,
        "device left out": by_device,
        "in sample": fit.predictions(),
        "unfitted": unfitted,
    }
    print(f"| | Runs | {' | '.join(PANELS.values())} |")
    for name, predictions in cases.items():
        print_groups(
            predictions, lambda each, name=name: name + ", disaggregated" * each.run.scenario.disaggregated
        )  # type: ignore[misc]
    together = [each for each in by_pair if not each.run.scenario.disaggregated]
    dated = [each for each in together if each.run.source != "argonne" or each.run.scenario.engine_version]
    print_row("pair left out, without the stale runs", dated)
    print_groups(together, lambda each: "AMD" if each.run.device.startswith("MI") else "NVIDIA")
    for grouping in GROUPINGS:
        print_groups(together, lambda each, grouping=grouping: each.group(grouping))  # type: ignore[misc]
    if args.plot:
        args.plot.write_text(plot(together))


if __name__ == "__main__":
    main()
