"""The manual's figures are today's. If one of these fails, run benchmarks/serving_accuracy.py."""

import re
from pathlib import Path

import pytest

from tensor_cast.calibration.serving_score import predict

ROOT = Path(__file__).parents[2]
QUICK = ("nvidia_nim", "yangli_gke", "llmservingsim_vllm", "tpu_recipes", "rocm_docs")
"""Sources with few models to trace."""


def table(name, page="benchmarks/RESULTS.md"):
    lines = re.search(rf"<!-- {name} -->\n(.*?)\n\n", (ROOT / page).read_text(), re.DOTALL)[1].splitlines()
    headings, _, *rows = ([cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines)
    return {row[0]: dict(zip(headings[1:], row[1:], strict=True)) for row in rows}


def test_the_readme_quotes_the_errors_on_a_new_source_with_stock_settings():
    measured, headline = table("errors")["Those with stock settings"], table("headline", "README.md")
    assert {"TPOT", "TTFT", "Throughput"} <= headline.keys()
    for name, row in headline.items():
        assert row["Uncalibrated"] == f"{measured[name].split()[0]}%"


@pytest.mark.parametrize(
    "source",
    [pytest.param(name, marks=() if name in QUICK else pytest.mark.exhaustive) for name in table("sources")],
)
def test_predictions_have_not_drifted_since_they_were_scored(source, reference_data, monkeypatch):
    """The shipped fit is the one that can be scored again quickly, and all the others move with it."""
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    import reference_runs
    from fit_ranges import misses
    from serving_accuracy import MAIN, NAMES, median

    tables = (name for kind, own in reference_runs.KINDS.items() if kind != "steps" for name in own)
    runs = reference_runs.load(*tables)
    predictions = predict([run for run in runs if run.source == source])
    for measure in MAIN:
        if stated := table("sources")[source][f"{NAMES[measure]}, fitted"]:
            assert float(median(misses(predictions, measure))) == pytest.approx(float(stated), abs=0.3)
