"""Fit the engines and their ranges again, and write the fit, the serving tables of the manual and their plot.

TCAST_REFERENCE_DATA=DIR python benchmarks/serving_accuracy.py
"""

from collections.abc import Callable, Sequence

import numpy as np
import yaml
from accuracy_plot import plot
from doc_tables import ROOT, write_table
from fit_ranges import FEWEST_RUNS, Miss, fit_accuracy, misses, weights
from left_out import Evidence, gather

from tensor_cast.calibration.serving_score import Prediction, median_errors
from tensor_cast.engines.engine_profile import FIT
from tensor_cast.files import write_atomically
from tensor_cast.uncertainty.accuracy import Accuracy, Measure

NAMES: dict[Measure, str] = {
    "tpot": "TPOT",
    "throughput": "Throughput",
    "ttft": "TTFT",
    "ttft_tail": "p99 TTFT",
    "tpot_tail": "p99 TPOT",
}
MAIN = list(NAMES)[:3]
GROUPS = {
    "engine=vllm": "vLLM",
    "engine=sglang": "SGLang",
    "engine=trtllm": "TensorRT-LLM",
    "vendor=nvidia": "NVIDIA",
    "vendor=amd": "AMD",
    "vendor=huawei": "Huawei",
    "dense": "Dense models",
    "experts": "Expert models",
    "recurrent": "Hybrid models",
    "speculation": "Speculation",
    "two_pools": "Two pools",
}


def percentile(found: Sequence[Miss], values: Sequence[float], percent: float = 50) -> float:
    return float(np.percentile(values, percent, weights=weights(found), method="inverted_cdf"))


def median(found: Sequence[Miss]) -> str:
    return f"{percentile(found, [abs(each.error_pct) for each in found]):.1f}"


def errors(found: Sequence[Miss]) -> str:
    sizes = [abs(each.error_pct) for each in found]
    mean = np.average(sizes, weights=weights(found))
    return f"{median(found)} / {mean:.0f} / {percentile(found, sizes, 90):.0f}"


def bias(found: Sequence[Miss]) -> str:
    return f"{round(percentile(found, [each.error_pct for each in found])):+}"


def row(
    name: str,
    runs: Sequence[Prediction],
    measures: Sequence[Measure],
    *cells: Callable[[Sequence[Miss]], str],
) -> list[str]:
    found = [misses(runs, measure) for measure in measures]
    return [name, f"{len(runs):,}", *(cell(each) if each else "" for cell in cells for each in found)]


def having(trait: str, runs: Sequence[Prediction]) -> list[Prediction]:
    return [each for each in runs if trait in each.traits]


def write_errors(evidence: Evidence) -> None:
    community = [each for each in evidence.by_source if each.run.name in evidence.community]
    vendors = [each for each in evidence.by_source if each.run.name not in evidence.community]
    stock, after = having("tuning=stock", community), {each.run.name for each in evidence.calibrated}
    cases = {
        "Community runs": community,
        "Those with stock settings": stock,
        "Benchmark tables": vendors,
        "Runs that were calibrated for, before": [each for each in community if each.run.name in after],
        "The same, after five runs": evidence.calibrated,
    }
    headings = ["Runs", *NAMES.values()]
    write_table("errors", ["", *headings], [row(n, runs, list(NAMES), errors) for n, runs in cases.items()])
    headline = [
        [NAMES[measure], *(f"{median(misses(runs, measure))}%" for runs in (stock, evidence.calibrated))]
        for measure in list(NAMES)[:4]
    ]
    write_table("headline", ["Prediction", "Uncalibrated", "After five of your runs"], headline, "README.md")

    biases = [f"{NAMES[measure]} bias" for measure in MAIN]
    rows = [
        row(name, having(trait, evidence.by_source), MAIN, errors, bias) for trait, name in GROUPS.items()
    ]
    write_table("groups", ["", *headings[:4], *biases], rows)

    rows = []
    for source in sorted({each.run.source for each in evidence.by_source}):
        left_out, fitted = (
            [each for each in runs if each.run.source == source and each.values]
            for runs in (evidence.by_source, evidence.in_sample)
        )
        rows.append(row(f"`{source}`", left_out, MAIN, median) + row("", fitted, MAIN, median)[2:])
    write_table("sources", ["Source", *headings[:4], *(f"{name}, fitted" for name in headings[1:4])], rows)

    rows = []
    for name, has_two_pools in (("One pool", False), ("Two pools", True)):
        runs = [each for each in evidence.by_pair if each.run.scenario.disaggregated == has_two_pools]
        found = median_errors(runs)
        cells = (f"{found[column]:.1f}" for column in ("tpot_ms", "output_tokens_per_s", "ttft_ms"))
        rows.append([name, f"{len(runs):,}", *cells])
    write_table("pairs", ["", *headings[:4]], rows)


def write_ranges(evidence: Evidence, accuracy: Accuracy) -> None:
    sources = {each.run.source for each in evidence.by_source}
    without = {
        source: Accuracy.model_validate(
            fit_accuracy([each for each in evidence.by_source if each.run.source != source], evidence.logs)
        )
        for source in sources
    }

    def cell(runs: Sequence[Prediction], measure: Measure, accuracy_for: Callable[[str], Accuracy]) -> str:
        found = misses(runs, measure)
        if len(found) < FEWEST_RUNS:
            return ""
        ranges = [accuracy_for(p.run.source).ranges(p.traits)[measure] for p, *_ in found]
        inside = [
            -ends.below <= each.residual <= ends.above for each, ends in zip(found, ranges, strict=True)
        ]
        quoted = [accuracy_for(p.run.source).ranges(p.traits, p.load_gain)[measure] for p, *_ in found]
        below, above = (percentile(found, side) for side in np.transpose(quoted)[:2])
        width = f"{np.exp(-below):.2f} to {np.exp(above):.2f}"
        return f"{np.average(inside, weights=weights(found)):.0%} ({width})"

    cases = {name: having(trait, evidence.by_source) for trait, name in GROUPS.items()}
    rows = [
        [name, *(cell(runs, measure, lambda _: accuracy) for measure in NAMES)]
        for name, runs in ({"All": evidence.by_source} | cases).items()
    ]
    unseen = (cell(evidence.by_source, measure, without.__getitem__) for measure in NAMES)
    write_table("ranges", ["", *NAMES.values()], [*rows, ["All, ranges fitted without the source", *unseen]])


def write_odds(runs: Sequence[Prediction], accuracy: Accuracy) -> None:
    """How often a limit would have held, had it been set where `plan` gives these odds."""
    rows = []
    for odds in (0.5, 0.8, 0.95):
        rows.append([f"{odds:.0%}"])
        for measure in (measure for measure in NAMES if measure != "throughput"):
            found = misses(runs, measure)
            held = [miss <= accuracy.ranges(p.traits)[measure].margin_for(odds) for p, _, miss in found]
            rows[-1].append(f"{np.average(held, weights=weights(found)):.0%}")
    write_table("odds", ["Stated odds", *(name for name in NAMES.values() if name != "Throughput")], rows)


def write_memory(logs: Sequence[Prediction], accuracy: Accuracy) -> None:
    found = misses(logs, "kv_pool")
    sizes = [abs(each.error_pct) for each in found]
    ranges = (accuracy.ranges(each.prediction.traits)["kv_pool"] for each in found)
    inside = [-ends.below <= each.residual <= ends.above for each, ends in zip(found, ranges, strict=True)]
    cells = {
        "Logs": str(len(logs)),
        "Said not to fit": str(sum(bool(each.problem) for each in logs)),
        "Weights, median": f"{median_errors(logs)['weights_gib']:.1f}",
        "KV pool": f"{np.median(sizes):.1f} / {np.mean(sizes):.1f} / {np.percentile(sizes, 90):.1f}",
        "Over 10% too high": str(sum(each.error_pct > 10 for each in found)),
        "In range": f"{np.mean(inside):.0%}",
    }
    write_table("memory", list(cells), [list(cells.values())])


def write(evidence: Evidence) -> None:
    content = fit_accuracy(evidence.by_source, evidence.logs)
    profile = yaml.safe_dump(
        evidence.profile | {"accuracy": content}, sort_keys=False, default_flow_style=None, width=110
    )
    write_atomically(FIT, f"# Written by benchmarks/serving_accuracy.py.\n{profile}")
    accuracy = Accuracy.model_validate(content)
    write_errors(evidence)
    write_ranges(evidence, accuracy)
    write_odds(evidence.by_source, accuracy)
    write_memory(evidence.logs, accuracy)
    write_atomically(ROOT / "benchmarks/serving-accuracy.svg", plot(evidence.by_source))
    for each in evidence.in_sample:
        if each.problem:
            print(f"No answer for {each.run.name}: {each.problem}")


if __name__ == "__main__":
    write(gather())
