import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from tensor_cast.calibration.families import FAMILIES
from tensor_cast.cli.main import main
from tensor_cast.cost import Kernels
from tensor_cast.device.registry import load_device
from tensor_cast.formats import WEIGHT_FORMATS

HEADER = "device,engine,dtype,m,n,k,latency_us"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *lines):
    Path(name).write_text("\n".join(lines) + "\n")
    return name


def slow_a100_us(m, n, k):
    """A card that reaches 100 TFLOP/s and 1,000 GB/s, with a floor of 12 µs."""
    return 12 + max(2 * m * n * k / 100e6, 2 * (n * k + m * n + m * k) / 1e6)


def timings(
    device="A100", shapes=((512, 512), (1024, 4096), (4096, 1024), (4096, 4096), (8192, 2048), (2048, 16384))
):
    return [
        f"{device},vllm,bf16,{2**p},{n},{k},{slow_a100_us(2**p, n, k):.2f}"
        for n, k in shapes
        for p in range(14)
    ]


def test_validate_returns_rows_in_order_and_summarises(capsys):
    # TEST_DEVICE: 5 µs, and 353.9 TFLOP/s x 0.7 in bf16 or twice that in fp8.
    bf16_us, fp8_us = (5 + 2 * 4096**3 / (rate * 0.7e6) for rate in (353.9, 707.8))
    rows = [
        ("bf16", bf16_us / 1.1, "a"),
        ("fp8", fp8_us / 0.8, "b"),
        ("bf16", bf16_us / 1.3, "c"),
        ("fp8", "", "d"),
    ]
    table = write(
        "t.csv", f"{HEADER},note", *(f"test_device,vllm,{d},4096,4096,4096,{t},{n}" for d, t, n in rows)
    )
    assert main(["validate", table, "--format", "csv"]) == 0
    records = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    assert [record["note"] for record in records] == list("abcd")
    assert [float(r["predicted_us"]) for r in records] == pytest.approx([bf16_us, fp8_us] * 2, rel=1e-4)

    assert main(["validate", table, "--summary", "--format", "json"]) == 0
    [summary] = json.loads(capsys.readouterr().out)
    assert [summary[f"{name}_pct"] for name in ("median_error", "mean_error", "p90_error", "bias")] == [
        20,
        20,
        28,
        10,
    ]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["device,dtype,m,n,latency_us", "A100,bf16,1,1,1"], "gemm, but has no column k"),
        ([HEADER], "no rows"),
        ([HEADER, "A100,vllm,bf16,1,1,1,1", "A100,vllm,bf16,0,1,1,1"], "line 3, column m"),
        ([HEADER, "A100,vllm,bf17,1,1,1,1"], "line 2, column dtype"),
        ([HEADER, "A100,vllm,bf16,1,1,1,nan"], "line 2, column latency_us"),
        ([HEADER, "A1000,vllm,bf16,1,1,1,1"], "line 2: unknown device"),
        (["device,op,num_devices,num_nodes,bytes", "T4,all_reduce,4,2,64"], "no network level"),
    ],
)
def test_validate_names_what_is_wrong(capsys, lines, words):
    assert main(["validate", write("t.csv", *lines)]) == 2
    assert words in capsys.readouterr().err


def test_calibrate_recovers_a_known_device_on_a_shape_it_never_saw(capsys):
    table = write("t.csv", HEADER, *timings(), *timings("H100")[:20])
    assert main(["calibrate", table, "--device", "A100", "--output", "mine.yaml"]) == 0
    kernels = Kernels(load_device("mine.yaml"), "vllm")
    tokens = np.array([3, 48, 700, 5000])
    predicted = kernels.gemm(6144, 3072, WEIGHT_FORMATS["bf16"], "bf16")(tokens).time_us
    assert predicted == pytest.approx([slow_a100_us(m, 6144, 3072) for m in tokens], rel=0.08)
    kernels.collective("all_reduce", 8)
    assert kernels.basis[:2] == ("measured", "kernels measured on mine; collective: kernels measured on A100")


ATTENTION = "kv_dtype,batch,kv_len,head_dim,window,heads,kv_heads\nbf16,1,100,128,0,"
EXPERTS = (
    "dtype,routing,hidden,intermediate,gated,tp,tokens,experts,top_k,ep,experts_hit,local_assignments\n"
    "bf16,even,512,512,1,1,4,"
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (ATTENTION + "8,32", "kv_heads: 32 is more than heads, 8"),
        (EXPERTS + "2,8,1,2,8", "top_k: 8 is more than experts, 2"),
        (EXPERTS + "8,2,4,8,8", "experts_hit: 8 is more than experts / ep, 2"),
        (EXPERTS + "8,2,1,8,9", "local_assignments: 9 is more than tokens × top_k, 8"),
    ],
)
def test_sizes_that_cannot_go_together_are_refused(capsys, text, words):
    assert main(["validate", write("t.csv", text), "--device", "H100"]) == 2
    assert words in capsys.readouterr().err


def test_calibrate_scores_on_groups_that_it_left_out(capsys):
    # Every shape is off by its own factor, which only a fit that has seen the shape could know.
    factors = {"512": 1, "1024": 3, "4096": 0.4}
    rows = [row.rsplit(",", 1) for row in timings(shapes=[(512, 8192), (1024, 1024), (4096, 256)])]
    table = write(
        "t.csv", HEADER, *(f"{head},{float(t) * factors[head.split(',')[4]]:.2f}" for head, t in rows)
    )
    assert main(["calibrate", table, "--device", "A100", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)[-1]["after_pct"] > 40


def test_calibrating_in_place_keeps_comments_and_other_fits(tmp_path):
    write(
        "mine.yaml",
        "extends: A100  # ours",
        "calibration:",
        "  moe: {bf16.vllm: {floor_us: 9}}",
        "power_w: 7",
    )
    assert (
        main(
            [
                "calibrate",
                write("t.csv", HEADER, *timings()),
                "--device",
                "mine.yaml",
                "--output",
                "mine.yaml",
            ]
        )
        == 0
    )
    device = load_device("mine.yaml")
    assert (device.power_w, device.calibration.moe["bf16.vllm"].floor_us) == (7, 9)
    assert device.calibration.gemm["bf16.vllm"].rows == 84
    assert "# ours" in (tmp_path / "mine.yaml").read_text()


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (timings()[:5], "5 rows, where 12 are needed"),
        (timings()[:28], "2 of the 3 values of (n, k) needed"),
        ([f"A100,vllm,bf16,1,{n},64,5" for n in range(1, 20)], "differ 3 times"),
        ([f"{row}e-3" for row in timings()], "as fast as the datasheet of A100 allows"),
        (timings("H100") + timings("H200"), "none of A100"),
    ],
)
def test_calibrate_refuses_too_little_by_saying_what_is_missing(capsys, tmp_path, rows, words):
    assert (
        main(["calibrate", write("t.csv", HEADER, *rows), "--device", "A100", "--output", "mine.yaml"]) == 2
    )
    assert words in capsys.readouterr().err
    assert not (tmp_path / "mine.yaml").exists()


@pytest.mark.parametrize("family", [family.name for family in FAMILIES if family.name != "expert_dispatch"])
def test_shipped_fits_still_match_the_public_timings(reference_data, capsys, family):
    header, *rows = (reference_data / "kernels" / f"{family}.csv").read_text().splitlines()
    assert main(["validate", write("t.csv", header, *rows[::7]), "--summary", "--format", "json"]) == 0
    overall = json.loads(capsys.readouterr().out)[-1]
    assert overall["median_error_pct"] < 8
    assert abs(overall["bias_pct"]) < 2


def test_tables_of_other_vendors_and_of_networks_validate_as_they_are(reference_data, capsys):
    tables = sorted(map(str, (reference_data / "more_kernels").glob("*.csv")))
    assert main(["validate", *tables, "--summary", "--format", "json"]) == 0
    *groups, overall = json.loads(capsys.readouterr().out)
    assert {("MI300X", "moe"), ("H20", "gemm"), ("H800", "expert_dispatch")} <= {
        (group["device"], group["family"]) for group in groups
    }
    assert overall["median_error_pct"] < 10
