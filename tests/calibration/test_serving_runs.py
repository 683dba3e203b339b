import json

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.cli.main import main

LLAMA = "meta-llama/Llama-3.1-8B"


def validate(capsys, *words):
    assert main(["validate", *map(str, words), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def bench_result(path, concurrency, record):
    """As `vllm bench serve --save-result` writes it."""
    requests = 10 * concurrency
    result = {"backend": "vllm", "model_id": LLAMA, "num_prompts": requests, "request_rate": "inf"}
    result |= {"max_concurrency": concurrency, "completed": requests, "burstiness": 1.0}
    result |= {"total_input_tokens": 1024 * requests, "total_output_tokens": 256 * requests}
    result |= {"mean_ttft_ms": record["latency/ttft_ms"], "mean_tpot_ms": record["latency/tpot_ms"]}
    path.write_text(json.dumps(result | {"output_throughput": record["throughput/output_tokens_per_s"]}))
    return str(path)


def test_errors_are_reported_by_group_and_a_run_without_an_answer_is_kept(tmp_path, capsys):
    tpot_ms = tc.simulate(LLAMA, device="H100", concurrency=8).to_record()["latency/tpot_ms"]
    table = tmp_path / "runs.csv"
    rows = [f"a,{LLAMA},H100,8,{tpot_ms / 1.25}", f"b,{LLAMA},H100,8,{tpot_ms * 2}", f"b,{LLAMA},T4,8,50"]
    table.write_text("\n".join(["source,model,device,concurrency,tpot_ms", *rows]))
    summary = {row["group"]: row for row in validate(capsys, table, "--summary")}
    assert (summary["a"]["bias_pct"], summary["b"]["bias_pct"]) == pytest.approx((25, -50))
    assert (summary["all"]["runs"], summary["all"]["answered"]) == (3, 2)
    assert "does not fit" in validate(capsys, table)[2]["message"]


def test_a_handful_of_benchmark_files_tunes_tcast_to_a_slower_stack(tmp_path, capsys):
    slow, fitted = tmp_path / "slow.yaml", tmp_path / "fitted.yaml"
    timing = {"step_us": 3000, "request_ms": 60}
    slow.write_text(yaml.safe_dump({"schema_version": 1, "engines": {"vllm": {"0.14": {"timing": timing}}}}))

    def run(concurrency, profile):
        return tc.simulate(LLAMA, device="H100", concurrency=concurrency, engine_profile=profile).to_record()

    files = [bench_result(tmp_path / f"{n}.json", n, run(n, slow)) for n in (1, 4, 16, 64, 128)]
    assert main(["calibrate", *files, "--device", "H100", "--output", str(fitted)]) == 0
    for measure in ("latency/ttft_ms", "latency/tpot_ms"):
        truth = run(2, slow)[measure]
        assert run(2, None)[measure] < 0.8 * truth
        assert run(2, fitted)[measure] == pytest.approx(truth, rel=0.1)

    (own,) = yaml.safe_load(fitted.read_text())["accuracy"]["own"]
    assert (run(2, fitted)["basis/tpot_error_pct"], run(2, fitted)["basis/calibrated_runs"]) == (
        own["tpot_pct"],
        5,
    )
    assert main(["simulate", LLAMA, "--device", "H100", "--engine-profile", str(fitted)]) == 0
    assert "fitted.yaml" in "".join(capsys.readouterr().out.split())

    unmeasured = tc.simulate(LLAMA, device="H100", num_devices=2, tp=2, engine_profile=fitted).to_record()
    assert unmeasured["basis/calibrated_runs"] is None

    shipped, tuned = (tc.simulate(LLAMA, device="B200", engine_profile=p).to_record() for p in (None, fitted))
    assert tuned["latency/tpot_ms"] - shipped["latency/tpot_ms"] == pytest.approx(3 - 0.3, abs=0.7)

    shipped, tuned = (
        tc.simulate(LLAMA, device="H100", engine="sglang", engine_profile=p).to_record()
        for p in (None, fitted)
    )
    assert tuned["latency/tpot_ms"] == shipped["latency/tpot_ms"]
    assert "keeps its shipped timing" in tuned["message"]


def test_a_benchmark_file_needs_its_device(tmp_path, capsys):
    file = bench_result(tmp_path / "run.json", 4, tc.simulate(LLAMA).to_record())
    assert main(["validate", file]) == 2
    assert "give --device" in capsys.readouterr().err


def test_validate_shows_measured_beside_predicted_and_takes_any_flag(tmp_path, tcast):
    load = {"request_rate": 5, "num_requests": 50, "input_len_std": 300}
    p99_ms = tc.simulate(LLAMA, device="H100", **load).to_record()["latency/ttft_p99_ms"]
    (tmp_path / "runs.csv").write_text(f"id,model,device,ttft_p99_ms\nmine,{LLAMA},H100,{2 * p99_ms}")
    flags = [word for name, value in load.items() for word in (f"--{name}".replace("_", "-"), value)]
    line = next(
        line for line in tcast("validate", tmp_path / "runs.csv", *flags).out.splitlines() if "mine" in line
    )
    assert list(map(float, line.split()[2:])) == pytest.approx([2 * p99_ms, p99_ms, -50], rel=0.01)


def test_a_start_up_log_needs_no_load(tmp_path, capsys):
    (tmp_path / "log.csv").write_text(f"model,device,max_model_len,weights_gib\n{LLAMA},H100,256,14.99")
    assert abs(validate(capsys, tmp_path / "log.csv")[0]["error_pct/weights_gib"]) < 1


@pytest.mark.exhaustive
def test_the_shipped_profile_matches_start_up_logs(reference_data, capsys):
    rows = validate(capsys, reference_data / "serving/memory.csv", "--summary")
    errors = {row["measure"]: row["median_error_pct"] for row in rows if row["by"] == "all"}
    assert errors["weights_gib"] < 1
    assert errors["kv_tokens"] < 2
