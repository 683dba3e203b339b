"""Fit the engines and their ranges again, and write the fit, the serving tables of the manual and their plot.

TCAST_REFERENCE_DATA=DIR python benchmarks/serving_accuracy.py
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat

import numpy as np
import yaml
from accuracy_plot import plot
from doc_tables import ROOT, write_table
from fit_ranges import FEWEST_RUNS, Miss, Pair, fit_accuracy, misses, pairs, percentile, ranges_of, weights
from left_out import Evidence, gather

from tensor_cast.calibration.measured_steps import KERNELS, STEP_MS
from tensor_cast.calibration.serving_fit import model_and_device
from tensor_cast.calibration.serving_score import Prediction, median_errors
from tensor_cast.engines.engine_profile import FIT
from tensor_cast.files import write_atomically
from tensor_cast.uncertainty.accuracy import Accuracy, Measure, OwnErrors, range_of_ratio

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
COMPARISONS = {
    "Device, layout or precision": ("device", "family", "layout", "weights"),
    "The device, within a family": ("device",),
    "The family of the device": ("family",),
    "The layout": ("layout",),
    "The precision": ("weights",),
    "The model": ("model",),
}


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


def of_kind(evidence: Evidence, kind: str) -> list[Prediction]:
    return [each for each in evidence.by_source if evidence.tables[each.run.name] == kind]


def write_errors(evidence: Evidence) -> None:
    community, vendors, flagged = (of_kind(evidence, kind) for kind in ("community", "vendors", "flagged"))
    calibrated = [each for each, _ in evidence.calibrated]
    stock, after = having("tuning=stock", community), {each.run.name for each in calibrated}
    cases = {
        "Community runs": community,
        "Those with stock settings": stock,
        "Benchmark tables": vendors,
        "Runs with launch flags": flagged,
        "Runs that were calibrated for, before": [each for each in community if each.run.name in after],
        "The same, after five runs": calibrated,
    }
    headings = ["Runs", *NAMES.values()]
    write_table("errors", ["", *headings], [row(n, runs, list(NAMES), errors) for n, runs in cases.items()])
    headline = [
        [NAMES[measure], *(f"{median(misses(runs, measure))}%" for runs in (stock, calibrated))]
        for measure in list(NAMES)[:4]
    ]
    write_table("headline", ["Prediction", "Uncalibrated", "After five of your runs"], headline, "README.md")

    biases = [f"{NAMES[measure]} bias" for measure in MAIN]
    cases = {name: having(trait, evidence.by_source) for trait, name in GROUPS.items()}
    cases["Dense models on NVIDIA"] = having("vendor_runs=nvidia/dense", evidence.by_source)
    rows = [row(name, runs, MAIN, errors, bias) for name, runs in cases.items()]
    write_table("groups", ["", *headings[:4], *biases], rows)

    rows = []
    for source in sorted({each.run.source for each in evidence.by_source}):
        left_out, fitted = (
            [each for each in runs if each.run.source == source and each.values]
            for runs in (evidence.by_source, evidence.in_sample)
        )
        rows.append(row(f"`{source}`", left_out, MAIN, median) + row("", fitted, MAIN, median)[2:])
    write_table("sources", ["Source", *headings[:4], *(f"{name}, fitted" for name in headings[1:4])], rows)


def write_setups(evidence: Evidence) -> None:
    """A set-up is one source's model, device, engine version and formats, and for steps also its layout."""
    flagged = of_kind(evidence, "flagged")
    whole = [each for each in evidence.steps if each.run.timing != KERNELS]
    cases = {
        "Decode steps": ([each for each in whole if not each.run.batch.prefill], STEP_MS),
        "Steps with prompts": ([each for each in whole if each.run.batch.prefill], STEP_MS),
        "Kernels of profiled steps": (
            [each for each in evidence.steps if each.run.timing == KERNELS],
            STEP_MS,
        ),
        "Runs with launch flags, TPOT": (flagged, "tpot_ms"),
        "Runs with launch flags, TTFT": (flagged, "ttft_ms"),
    }
    rows = []
    for name, (predictions, column) in cases.items():
        by_setup = defaultdict(list)
        for each in (each for each in predictions if column in each.values):
            run, scenario = each.run, each.run.scenario
            stack = scenario.engine, scenario.engine_version, scenario.weights, scenario.disaggregated
            by_setup[run.source, *model_and_device(run), *stack, run.batch and scenario.tp].append(
                each.error_pct(column)
            )
        medians = [np.median(np.abs(errors)) for errors in by_setup.values()]
        bias = np.median([np.median(errors) for errors in by_setup.values()])
        count = sum(map(len, by_setup.values()))
        rows.append(
            [
                name,
                f"{count:,}",
                str(len(medians)),
                f"{np.median(medians):.1f}",
                f"{max(medians):.0f}",
                f"{bias:+.0f}",
            ]
        )
    write_table("set-ups", ["", "Rows", "Set-ups", "Median", "Worst set-up", "Bias"], rows)


def write_ratios(runs: Sequence[Prediction], accuracy: Accuracy, without: Mapping[str, Accuracy]) -> None:
    def is_in_range(pair: Pair) -> bool:
        unseen = without[pair.first.prediction.run.source]
        correlation = unseen.correlation(pair.first.prediction.traits, pair.second.prediction.traits)
        return abs(pair.error) <= range_of_ratio(*ranges_of(pair, unseen), correlation)

    def share(own: Sequence[Pair], holds: Callable[[Pair], bool]) -> str:
        return f"{np.average(list(map(holds, own)), weights=weights([pair.first for pair in own])):.0%}"

    found, rows = pairs(runs), []
    for name, kinds in COMPARISONS.items():
        own = [pair for pair in found if pair.kind in kinds]
        error = percentile([pair.first for pair in own], [abs(pair.error) for pair in own])
        apart = [pair for pair in own if abs(pair.measured) > np.log(1.1)]
        correlation = str(accuracy.correlations.get(kinds[0], 0)) if len(kinds) == 1 else ""
        in_order = share(apart, lambda pair: pair.predicted * pair.measured > 0)
        rows.append(
            [
                name,
                f"{len(own):,}",
                f"{100 * np.expm1(error):.1f}",
                in_order,
                share(own, is_in_range),
                correlation,
            ]
        )
    write_table(
        "ratios",
        ["They differ in", "Pairs", "Error of the ratio", "In the right order", "In range", "Correlation"],
        rows,
    )


def write_ranges(evidence: Evidence, without: Mapping[str, Accuracy]) -> None:
    def cell(
        runs: Sequence[Prediction], measure: Measure, accuracy_for: Callable[[Prediction], Accuracy]
    ) -> str:
        found = misses(runs, measure)
        if len(found) < FEWEST_RUNS:
            return ""
        ranges = [accuracy_for(p).ranges(p.traits)[measure] for p, *_ in found]
        inside = [
            -ends.below <= each.residual <= ends.above for each, ends in zip(found, ranges, strict=True)
        ]
        quoted = [accuracy_for(p).ranges(p.traits, p.load_gain)[measure] for p, *_ in found]
        below, above = (percentile(found, side) for side in np.transpose(quoted)[:2])
        width = f"{np.exp(-below):.2f} to {np.exp(above):.2f}"
        return f"{np.average(inside, weights=weights(found)):.0%} ({width})"

    def unseen(each: Prediction) -> Accuracy:
        return without[each.run.source]

    stated = {each.run.name: tuple(map(OwnErrors.model_validate, own)) for each, own in evidence.calibrated}

    def calibrated(each: Prediction) -> Accuracy:
        return Accuracy(**dict(unseen(each)) | {"own": stated[each.run.name]})

    cases = {"All": evidence.by_source} | {
        name: having(trait, evidence.by_source) for trait, name in GROUPS.items()
    }
    cases["Dense models on NVIDIA"] = having("vendor_runs=nvidia/dense", evidence.by_source)
    rows = [[name, *(cell(runs, measure, unseen) for measure in NAMES)] for name, runs in cases.items()]
    after = [each for each, _ in evidence.calibrated]
    rows.append(["After five runs", *(cell(after, measure, calibrated) for measure in NAMES)])
    write_table("ranges", ["", *NAMES.values()], rows)


def write_odds(runs: Sequence[Prediction], without: Mapping[str, Accuracy]) -> None:
    """How often a limit would have held, had it been set where `plan` gives these odds."""
    rows = []
    for odds in (0.5, 0.8, 0.95):
        rows.append([f"{odds:.0%}"])
        for measure in (measure for measure in NAMES if measure != "throughput"):
            found = misses(runs, measure)
            held = [
                miss <= without[p.run.source].ranges(p.traits)[measure].margin_for(odds)
                for p, _, miss, _ in found
            ]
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
    sources = sorted({each.run.source for each in evidence.by_source})
    others = [[each for each in evidence.by_source if each.run.source != source] for source in sources]
    with ProcessPoolExecutor(2) as workers:
        fitted = workers.map(fit_accuracy, others, repeat(evidence.logs))
        without = dict(zip(sources, map(Accuracy.model_validate, fitted), strict=True))
    write_setups(evidence)
    write_ratios(evidence.by_source, accuracy, without)
    write_ranges(evidence, without)
    write_odds(evidence.by_source, without)
    write_memory(evidence.logs, accuracy)
    write_atomically(ROOT / "benchmarks/serving-accuracy.svg", plot(evidence.by_source))
    for each in evidence.in_sample:
        if each.problem:
            print(f"No answer for {each.run.name}: {each.problem}")


if __name__ == "__main__":
    write(gather())
