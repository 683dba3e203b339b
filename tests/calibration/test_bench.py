import csv
import json
import os
import subprocess
import sys

import pytest
import torch
from safetensors.torch import save_file

from tensor_cast.calibration import bench
from tensor_cast.cli.main import main
from tensor_cast.device.registry import load_device


@pytest.fixture(autouse=True)
def _small_and_on_the_cpu(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(bench, "_COLD_BYTES", 2**16)
    monkeypatch.setattr(bench, "_LARGEST_CASE_BYTES", 2**21)


def run_once_in(monkeypatch, time_us):
    """Each kernel really runs, and the clock is the test's."""
    monkeypatch.setattr(bench, "time_us", lambda calls, *_, **__: (calls[0](), time_us())[1])


def test_tables_and_datasheet_are_ready_for_validate(monkeypatch, tmp_path, capsys):
    run_once_in(monkeypatch, lambda: 100.0)
    assert main(["bench", "out", "--name", "box"]) == 0
    # The largest product that fits the limit is 512 x 512 x 512.
    assert load_device("out/box.yaml").compute.matrix_tflops.fp32 == pytest.approx(
        1.1 * 2 * 512**3 / 100e6, rel=0.01
    )
    capsys.readouterr()
    tables = sorted(map(str, (tmp_path / "out").glob("*.csv")))
    assert main(["validate", *tables, "--device", "out/box.yaml", "--summary", "--format", "json"]) == 0
    families = [record["family"] for record in json.loads(capsys.readouterr().out)]
    assert families == ["attention_decode", "attention_prefill", "elementwise", "gemm", "all"]


def test_an_interruption_keeps_what_was_measured(monkeypatch, tmp_path):
    times = [1.0, 2.0, 3.0]

    def next_time():
        if not times:
            raise KeyboardInterrupt
        return times.pop(0)

    run_once_in(monkeypatch, next_time)
    assert main(["bench", "out"]) == 130
    rows = csv.DictReader((tmp_path / "out" / "gemm.csv").read_text().splitlines())
    assert [(row["m"], row["latency_us"]) for row in rows] == [("1", "1.0"), ("2", "2.0"), ("4", "3.0")]


def test_collectives_under_torchrun(tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr", "127.0.0.1"]
    command = ["--nproc-per-node", "2", "-m", "tensor_cast.cli.main", "bench", "out", "--max-ms", "1e-9"]
    subprocess.run(launcher + command, check=True, env=os.environ | {"CUDA_VISIBLE_DEVICES": ""})
    rows = csv.DictReader((tmp_path / "out" / "collective.csv").read_text().splitlines())
    # The first size is 64 fp32 values for each of the two ranks.
    assert [(row["op"], row["num_devices"], row["bytes"]) for row in rows] == [
        (op, "2", "512") for op in ("all_reduce", "all_gather", "reduce_scatter", "alltoall")
    ]
    assert "group_size: 2" in (tmp_path / "out" / "CPU.yaml").read_text()


def qkv(queries=8, kv_heads=2, dtype=torch.float32):
    shapes = {"q": (1, 4, queries, 16), "k": (1, kv_heads, 8, 16), "v": (1, kv_heads, 8, 16)}
    return {name: torch.ones(shape, dtype=dtype) for name, shape in shapes.items()}


def test_real_inputs_from_one_file_or_three(capsys):
    save_file(qkv(), "qkv.safetensors")
    for name, tensor in qkv(queries=3).items():
        save_file({"x": tensor}, f"{name}.safetensors")
    assert main(["bench", "--input", "qkv.safetensors", "--backward", "--format", "json"]) == 0
    [record] = json.loads(capsys.readouterr().out)
    assert (record["heads"], record["kv_heads"], record["seq_len"]) == (4, 2, 8)
    assert record["forward_us"] > 0 < record["backward_us"]
    assert main(["bench", "--input", *(f"{name}.safetensors" for name in "qkv"), "--format", "json"]) == 0
    [record] = json.loads(capsys.readouterr().out)
    assert (record["seq_len"], record["kv_len"], "backward_us" in record) == (3, 8, False)


@pytest.mark.parametrize(
    ("save", "words"),
    [
        (lambda path: None, "No such file"),
        (lambda path: torch.save(qkv(), path), "is a pickle, which can run any code"),
        (lambda path: path.write_text("hello"), "not a safetensors file"),
        (lambda path: save_file({"q": torch.ones(1, 1, 1, 1)}, path), "named k or key"),
        (lambda path: save_file(qkv() | {"q": torch.ones(4, 16)}, path), "Q has shape (4, 16)"),
        (lambda path: save_file(qkv(kv_heads=3), path), "do not go together"),
        (lambda path: save_file(qkv(dtype=torch.int8), path), "dtype I8"),
        (lambda path: save_file(qkv() | {"v": qkv(dtype=torch.half)["v"]}, path), "one dtype"),
    ],
)
def test_bad_inputs_get_a_clear_error(tmp_path, capsys, save, words):
    save(tmp_path / "in.safetensors")
    assert main(["bench", "--input", "in.safetensors"]) == 2
    assert words in capsys.readouterr().err


def test_real_inputs_are_not_timed_in_another_dtype_than_asked(capsys):
    save_file({name: torch.ones(1, 1, 2, 8) for name in "qkv"}, "qkv.safetensors")
    assert main(["bench", "--input", "qkv.safetensors", "--dtype", "bf16"]) == 2
    assert "stored, in fp32" in capsys.readouterr().err


@pytest.mark.parametrize(("op", "sent_bytes"), [("all_reduce", 1e9), ("all_gather", 0.5e9)])
def test_a_links_rate_counts_what_each_device_sends(op, sent_bytes):
    row = {"op": op, "num_devices": 2, "num_nodes": 1, "bytes": 1e9, "latency_us": 1e4}
    node = bench.Bench().datasheet([row])["comm_grid"]["node"]
    assert node["bandwidth_gb_s"] == pytest.approx(1.1 * sent_bytes / 1e9 / 0.01)


def test_a_devices_own_name_can_name_a_file():
    assert bench.as_name("AMD Instinct MI250X/MI250") == "AMD_Instinct_MI250X_MI250"
