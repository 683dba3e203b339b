import csv

import numpy as np
import pytest

from tensor_cast.calibration.serving_score import predict
from tensor_cast.device.registry import load_device


@pytest.fixture
def reference(reference_data, benchmarks):
    return benchmarks("reference_llama_cpp")


def test_every_published_device_has_a_profile_with_its_figures(reference_data):
    sold_gb = {"M4_MAX_32": 36, "M3_MAX_30": 96, "M3_ULTRA_60": 256}  # the table has the whole chip's largest
    with (reference_data / "llama_cpp/devices.csv").open() as file:
        for row in csv.DictReader(file):
            device = load_device(row["device"])
            assert device.vendor == row["vendor"]
            assert device.memory.bandwidth_gb_s == pytest.approx(
                float(row["memory_bandwidth_gb_s"]), rel=0.03
            )
            assert (
                0.66
                < device.memory.capacity_gib / float(sold_gb.get(device.name, row["memory_gb"]) or 512)
                <= 1
            )


def test_published_files_of_llama_cpps_own_mixes_have_our_size(reference):
    rows = [row for row in reference.rows() if row["size_gib"] and reference.is_own_mix(row)]
    for row in (row for row in rows if "llama" in row["model"] or "Qwen3-30B" in row["model"]):
        mix = row["file_type"].lower().replace("f16", "fp16").replace("bfp", "bf")
        assert reference.size_gib(row["model"], mix) == pytest.approx(float(row["size_gib"]), rel=0.01)


def test_the_shipped_fit_is_within_its_targets_on_published_steps(reference):
    """The benchmark scores it with devices left out. This guards the fit against changes to the model."""
    rows = [row for row in reference.rows() if "llama" in row["model"] or "gpt-oss" in row["model"]]
    predictions = predict([reference.run_of(row) for row in rows[::3]])
    for test, most_pct in (("tg", 10), ("pp", 20)):
        errors = [
            each.error_pct("step_ms")
            for each, row in zip(predictions, rows[::3], strict=True)
            if row["test"] == test
        ]
        assert np.median(np.abs(errors)) < most_pct
