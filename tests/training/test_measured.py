import csv
import json
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.calibration.training_fit import TrainingFit
from tensor_cast.calibration.training_runs import COLUMNS, predict, read_runs, summarise
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import read_table

MODEL = "Qwen/Qwen3-8B"


def test_published_runs_with_each_source_left_out(reference_data, monkeypatch):
    """The large models of one source would take minutes to trace; the benchmark has them."""
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    import reference_training

    sources = (
        "simumax",
        "torchtune",
        "fms-acceleration",
        "mlperf5.1",
        "korthikanti2022",
        "jax-toolbox",
        "torchtitan",
        "torchao",
        "trl",
        "our own, on an H100",
    )
    runs = [run for run in reference_training.load() if run.source in sources]
    fit = TrainingFit(predict(runs), from_scratch=True)
    fit.fit()
    scored = fit.left_out()
    scores = {row["measure"]: row for row in summarise(scored) if row["source"] == "all"}
    assert scores["step_s"]["answered"] == scores["step_s"]["runs"] > 100
    assert scores["step_s"]["median_error_pct"] < 15
    assert scores["memory, allocated"]["median_error_pct"] < 5
    assert scores["memory, reserved"]["median_error_pct"] < 10
    [million_tokens] = (each for each in scored if each.run.source == "trl")
    assert abs(million_tokens.error_pct("step_s")) < 25
    for each in scored:
        if "peak_memory_gib" in each.values and each.result.status != "ok":
            assert "within the error of the estimate" in each.result.message, each.run.name


def test_a_slower_cluster_is_scored_and_calibrated(tcast, tmp_path):
    table, profile = tmp_path / "runs.csv", tmp_path / "mine.yaml"
    common = {"model": MODEL, "device": "B200", "num_devices": 8, "global_batch": 32, "pp": 1, "cp": 1}
    common |= {"micro_batch": 1, "sharding": "zero1", "recompute": "none"}
    rows = [common | {"tp": tp, "seq_len": length} for tp in (1, 2, 4) for length in (2048, 4096, 6144, 8192)]
    measured = [1.5 * tc.train(**row).to_record()["training/step_s"] for row in rows]
    with table.open("w") as file:
        writer = csv.writer(file)
        writer.writerow([*rows[0], "tokens_per_s_per_device"])
        writer.writerows(
            [*row.values(), 4 * row["seq_len"] / s] for row, s in zip(rows, measured, strict=True)
        )
    scored = json.loads(tcast("validate", table, "--format", "json").out)
    assert [row["step_s_error_pct"] for row in scored] == pytest.approx([-100 / 3] * 12)
    tcast("calibrate", table, "--output", profile)
    fitted = [tc.train(**row, framework_profile=profile).to_record()["training/step_s"] for row in rows]
    assert fitted == pytest.approx(measured, rel=0.05)
    other = rows[0] | {"device": "H200"}
    assert tc.train(**other, framework_profile=profile).figures() == tc.train(**other).figures()


def test_a_steps_time_is_not_a_number_of_steps(tcast, tmp_path):
    table = tmp_path / "runs.csv"
    table.write_text(f"model,device,seq_len,global_batch,steps,Step (s)\n{MODEL},B200,4096,4,1000,5\n")
    [scored] = json.loads(tcast("validate", table, "--format", "json").out)
    assert scored["step_s"] == 5


@pytest.mark.parametrize(
    ("note", "column", "dtype"),
    [("packed; pure bf16", "", "bf16"), ("pure bf16", "fp32", "fp32"), ("not pure bf16", "", None)],
)
def test_a_note_fills_only_what_the_columns_leave_open(tmp_path, note, column, dtype):
    table = tmp_path / "runs.csv"
    table.write_text(
        f"model,device,seq_len,global_batch,step_s,optimizer_dtype,note\n{MODEL},B200,4096,4,5,{column},{note}\n"
    )
    [run] = read_runs(str(table), read_table(table, Headings(COLUMNS)), {})
    assert run.scenario.optimizer_dtype == dtype


def test_prose_in_a_note_and_the_name_of_a_source_change_nothing(tmp_path):
    table = tmp_path / "runs.csv"
    note = "pure bf16 was not used; NONSTANDARD H100 rack; fused Triton kernels are off"
    table.write_text(
        f"model,device,seq_len,global_batch,step_s,source,note\n{MODEL},B200,4096,4,5,primus lab,{note}\n"
        f"{MODEL},B200,4096,4,5,ours,\n"
    )
    noted, plain = read_runs(str(table), read_table(table, Headings(COLUMNS)), {})
    assert (noted.scenario, noted.measured) == (plain.scenario, {"step_s": 5})
