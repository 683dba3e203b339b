"""Sweeps of single steps, and the figures of a device as their axes."""

import json
import re

import pytest

import tensor_cast as tc
from tensor_cast.device.registry import load_device

ON = {"model": "Qwen/Qwen3-8B", "device": "H100"}
SWEEP = ["sweep", "--task", "step", "--model", ON["model"], "--device", "H100"]
BANDWIDTH, SCALE = "set/memory/bandwidth_gb_s", "set/compute/matrix_scale"


def figures_of(page):
    scripts = re.findall(r'<script type="application/json">(.*?)</script>', page.read_text("utf-8"))
    return list(map(json.loads, scripts))


def test_a_row_is_the_step_that_step_prices():
    mixed = {"batch_size": [1, 400], "query_len": [200, 1], "context_len": [0, 500]}
    records = tc.sweep(task="step", **ON, **mixed, vary={BANDWIDTH: [2000, 4000]})
    steps = [tc.step(**ON, **mixed, set={"memory/bandwidth_gb_s": each}) for each in (2000, 4000)]
    assert [record["step/time_ms"] for record in records] == [each.time_ms for each in steps]
    assert records[0]["batch_size"] == "1+400"


def test_a_sheet_may_mix_steps_with_loads_and_its_results_run_again(tcast, tmp_path):
    sheet, results = tmp_path / "sheet.csv", tmp_path / "results.csv"
    sheet.write_text("task,batch_size,query_len,context_len,concurrency\nstep,1+400,200+1,0,\nserve,,,,4")
    tcast("sweep", sheet, "--model", ON["model"], "--device", "H100", "--output", results)
    step, load = tc.sweep(results)
    assert step["step/time_ms"] == tc.step(**ON, batch_size=[1, 400], query_len=[200, 1]).time_ms
    assert (load["status"], load["concurrency"]) == ("ok", 4)


def test_step_compares_devices_and_its_records_run_again(tcast, tmp_path):
    words = ["step", ON["model"], "--device", "A100", "H200", "--batch-size", 1, 400, "--query-len", 200, 1]
    assert "on 1 × H200" in " ".join(tcast(*words).out.split())
    tcast(*words, "--output", path := tmp_path / "steps.json")
    stored = {record["device"]: record["step/time_ms"] for record in json.loads(path.read_text())}
    assert stored["A100"] > stored["H200"]
    assert {record["device"]: record["step/time_ms"] for record in tc.sweep(path)} == stored


def test_one_setting_scales_every_matrix_rate_once():
    scaled = load_device("A100", {"compute/matrix_scale": 2})
    assert (scaled.compute.matrix_tflops.bf16, scaled.compute.matrix_tflops.int8) == (624, 1248)
    assert scaled.compute.vector_tflops == load_device("A100").compute.vector_tflops
    prompt = tc.step(**ON, query_len=4096, set={"compute/matrix_scale": 2})
    assert -100 / 11 < tc.sensitivity(prompt)[0]["step/time_ms"] < -3


@pytest.mark.parametrize(
    ("vary", "fields"),
    [
        ({"set/compute/matrix_tflops/fp8": [1000, 2000]}, {"task": "step"}),
        ({"set/comm_grid/node/bandwidth_gb_s": [100, 200], "concurrency": [1, 2]}, {}),
        ({"set/power_w": [300, 600]}, {"task": "step"}),
        ({"concurrency": [1, 2]}, {"task": "step"}),
        ({"tp": [1]}, {"query_len": 4}),
    ],
)
def test_what_cannot_bear_on_any_row_is_refused(vary, fields):
    with pytest.raises(tc.InputError, match="would have no effect"):
        tc.sweep(**ON, **fields, vary=vary)


@pytest.mark.parametrize(
    "vary",
    [
        {"set/compute/matrix_tflops/fp8": [1000, 2000], "weights": ["bf16", "fp8"]},
        {"set/memory/capacity_gib": [100, 200]},  # which does not bind here, but could
    ],
)
def test_a_figure_that_some_row_uses_is_swept(vary):
    assert {record["status"] for record in tc.sweep(task="step", **ON, vary=vary)} == {"ok"}


def test_one_parameter_gives_a_line_and_two_a_heat_map_with_each_cells_bound(tcast, tmp_path):
    words, page = [*SWEEP, "--batch-size", 256, "--context-len", 100], tmp_path / "page.html"
    tcast(*words, "--vary", f"{BANDWIDTH}=8000,1000", "--output", page)
    [line] = figures_of(page)
    assert (line["layout"]["xaxis"]["title"]["text"], line["data"][0]["x"]) == (BANDWIDTH[4:], [1000, 8000])

    tcast(*words, "--vary", f"{SCALE}=0.25,2", "--vary", f"{BANDWIDTH}=1000,8000", "--output", page)
    [cells] = figures_of(page)[0]["data"]
    assert (cells["type"], cells["x"], cells["y"]) == ("heatmap", ["0.25", "2"], ["1,000", "8,000"])
    assert cells["text"][0][1].endswith("memory") and cells["text"][1][0].endswith("compute")
    assert "with compute/matrix_scale 2 and memory/bandwidth_gb_s 8,000.</h1>" in page.read_text("utf-8")
