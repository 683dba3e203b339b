"""Telemetry as servers and people leave it, and the commands that read it."""

import json

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.commands.running_server import under_traffic

MODEL, MONDAY_S = "Qwen/Qwen3-8B", 1_797_206_400
RATE = "throughput/requests_per_s"
HEADINGS = '"Time","Requests/s","Prompt tokens/s","Generation tokens/s"'


def dump(time_s, requests, model=MODEL, tpot_ms=10, hit_rate=0, running=2, kv_usage=0.1, prefix="vllm"):
    """Every request has 1,000 prompt tokens, 101 output tokens and a TTFT of 50 ms."""
    vllm = {
        "request_success_total": requests,
        "prefix_cache_hits_total": 1000 * requests * hit_rate,
        "num_requests_running": running,
        "kv_cache_usage_perc": kv_usage,
    }
    sglang = {"num_requests_total": requests, "cached_tokens_total": 1000 * requests * hit_rate}
    values = (vllm if prefix == "vllm" else sglang) | {
        "prompt_tokens_total": 1000 * requests,
        "generation_tokens_total": 101 * requests,
        "time_to_first_token_seconds_sum": 0.05 * requests,
        "time_to_first_token_seconds_count": requests,
        "inter_token_latency_seconds_sum": tpot_ms / 10 * requests,
    }
    lines = [f'{prefix}:{name}{{model_name="{model}"}} {value}' for name, value in values.items()]
    return "\n".join([f"# {MONDAY_S + time_s}" if time_s is not None else "", *lines, ""])


@pytest.fixture
def write(tmp_path):
    def write(*parts, name="metrics.txt"):
        (tmp_path / name).write_text("".join(parts))
        return str(tmp_path / name)

    return write


def test_sglang_has_its_own_names(write):
    path = write(*(dump(60 * n, 120 * n, hit_rate=0.4, prefix="sglang") for n in (1, 2)))
    record = tc.describe_trace(path).to_record()
    figures = [record[key] for key in (RATE, "requests/prefix_cache_hit_rate", "latency/tpot_ms")]
    assert figures == pytest.approx([2, 0.4, 10])


def test_hits_are_a_share_of_the_queries_where_prompts_were_looked_up_twice(write):
    queries = 'vllm:prefix_cache_queries_total{{model_name="{}"}} {}\n'.format
    path = write(*(dump(60 * n, 120 * n, hit_rate=0.6) + queries(MODEL, 2 * 120_000 * n) for n in (1, 2)))
    assert tc.describe_trace(path).to_record()["requests/prefix_cache_hit_rate"] == pytest.approx(0.3)


def test_a_restart_and_a_gap_do_not_thin_the_rate(write):
    counts = {60 * n: 120 * (n % 8 + 1) for n in range(12)} | {4000: 600, 4060: 720}
    record = tc.describe_trace(write(*(dump(*each) for each in counts.items()))).to_record()
    assert (record[RATE], record["requests/duration_s"]) == (2, 12 * 60)
    assert "56 minutes have no samples" in record["message"] and "reset 1 time" in record["message"]


def test_replicas_add_up(write):
    paths = [write(dump(0, 0), dump(60, 60 * rate), name=f"{rate}.txt") for rate in (1, 3)]
    record = tc.describe_trace(paths).to_record()
    assert (record[RATE], record["load/replicas"], record["load/running"]) == (4, 2, 4)


def test_a_replica_that_was_scaled_away_takes_no_share_of_the_load(write):
    """Each takes 2 requests a second while it runs, and the second runs for 8 of the 20 minutes."""
    steady = write(*(dump(60 * n, 120 * n) for n in range(21)), name="steady.txt")
    scaled = write(*(dump(60 * n, 120 * (n % 16)) for n in (*range(5), *range(16, 21))), name="scaled.txt")
    record = tc.describe_trace([steady, scaled]).to_record()
    assert [record[key] for key in (RATE, "load/replicas", "load/running")] == pytest.approx([2.8, 1.4, 2.8])


def test_a_rollout_may_restart_every_replica(write):
    counts = [dump(60 * n, 120 * (n % 3 + 1)) for n in range(6)]
    record = tc.describe_trace([write(*counts, name=f"{name}.txt") for name in "abc"]).to_record()
    assert record[RATE] == 6 and "reset 3 times" in record["message"]


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("Requests/s", "Request rate (rpm)"),
        ("Requests/s", "Request rate per hour"),
        ("Prompt tokens/s", "Input throughput (TPM)"),
        ("Generation tokens/s", "Output tokens/s per user"),
        ("Generation tokens/s", "Output tokens/s/GPU"),
    ],
)
def test_a_rate_of_another_measure_is_not_read_as_that_of_a_second(write, usual, other):
    rows = (f"2026-12-14 0{hour}:00:00,60,6000,600\n" for hour in range(2))
    with pytest.raises(tc.InputError, match="no column for"):
        tc.describe_trace(write(f"{HEADINGS.replace(usual, other)}\n", *rows, name="grafana.csv"))


def test_dumps_through_a_load_balancer_are_refused(write):
    path = write(*(dump(60 * n, 60 * n + 5000 * (n % 2)) for n in range(10)))
    with pytest.raises(tc.InputError, match="several replicas"):
        tc.describe_trace(path)


def test_one_of_several_models_has_to_be_named(write):
    path = write(*(dump(60 * n, 60 * n) + dump(None, 300 * n, "other") for n in range(3)))
    with pytest.raises(tc.InputError, match=f"one of {MODEL}, other"):
        tc.describe_trace(path)
    assert tc.describe_trace(path, trace_model="other").to_record()[RATE] == 5


def test_one_dump_gives_lengths_and_needs_a_load_to_be_scored(write):
    path = write(dump(None, 500))
    record = tc.describe_trace(path).to_record()
    assert (record["input_len/mean"], record["output_len/mean"], record[RATE]) == (1000, 101, None)
    with pytest.raises(tc.InputError, match="does not show the load"):
        tc.validate(path, device="H100")
    [row] = tc.validate(path, device="H100", concurrency=4)
    assert (row["concurrency"], row["measured/tpot_ms"]) == (4, pytest.approx(10))


@pytest.mark.parametrize(
    ("held_tokens", "expected"),
    [
        (20 * 1050, {"prefix_cache_hit_rate": 0.8}),
        (20 * 250 + 3 * 800, {"prefix_len": 800, "num_prefixes": 3}),
        (None, {"prefix_cache_hit_rate": 0.8}),
    ],
)
def test_only_the_kv_usage_shows_that_hits_share_memory(write, held_tokens, expected):
    """20 requests hold 200 prompt tokens and half a reply each, beside the 800 that hit."""
    pool = 'vllm:cache_config_info{block_size="16",num_gpu_blocks="6250"} 1\n' if held_tokens else ""
    usage = (held_tokens or 1) / 100_000
    path = write(*(dump(60 * n, 600 * n, hit_rate=0.8, running=20, kv_usage=usage) + pool for n in (1, 2)))
    fields = tc.describe_trace(path).to_workload()
    assert {name: value for name, value in fields.items() if "prefix" in name} == expected


def test_a_dashboard_has_units_in_its_cells(write):
    path = write(
        f'{HEADINGS},"TTFT mean","Prefix cache hit rate","GPU temperature"\n',
        "2026-12-14 00:00:00,1 req/s,1.5 K,2E+02,196 ms,30%,60\n",
        "2026-12-14 01:00:00,3 req/s,4.5 K,600,1.02 s,30%,70\n",
        name="grafana.csv",
    )
    record = tc.describe_trace(path).to_record()
    assert (record[RATE], record["throughput/peak_requests_per_s"], record["input_len/mean"]) == (2, 3, 1500)
    assert record["latency/ttft_ms"] == pytest.approx((196 + 3 * 1020) / 4)
    assert "not read: GPU temperature" in record["message"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"{HEADINGS},TTFT\n2026-12-14 00:00,1,9,9,0.2\n2026-12-14 01:00,1,9,9,0.2", "no unit of time"),
        ("Time,Requests/s\n2026-12-14 00:00,1\n2026-12-14 01:00,1", "no column for output_tokens_per_s"),
        ('{"data": {"resultType": "matrix", "result": [{"metric": {}, "values": [[1, "2"]]}]}}', "rate()"),
        (dump(None, 5) + dump(None, 9), "without a time"),
        ("# HELP up Whether it is.\nup 1\n", "none of the metrics"),
    ],
)
def test_what_cannot_be_read_is_named(write, text, problem):
    with pytest.raises(tc.InputError, match=problem):
        tc.describe_trace(write(text, name="export.csv"))


def test_a_percentile_has_no_error_within_its_bucket(write):
    rows = (f"2026-12-14 0{hour}:00:00,1,1000,100,24 ms,240 ms\n" for hour in range(2))
    path = write(f"{HEADINGS},TPOT p50,TTFT p50\n", *rows, name="grafana.csv")
    [row, _] = tc.validate(path, model=MODEL, device="A100", input_len=100)
    assert 10 < row["predicted/tpot_p50_ms"] < 20 and row["error_pct/tpot_p50_ms"] == 0
    assert (row["low/measured/ttft_p50_ms"], row["measured/ttft_p50_ms"]) == (100, 100)


def test_a_calibration_meets_the_measured_tpot(write, tmp_path):
    path, profile = write(*(dump(60 * n, 120 * n, tpot_ms=9) for n in range(9))), tmp_path / "mine.yaml"
    load = {"device": "H100", "request_rate": 2, "input_len": 1000, "output_len": 101}
    assert tc.simulate(MODEL, **load).to_record()["latency/tpot_ms"] < 8.2
    tc.calibrate(path, device="H100", output=profile)
    calibrated = tc.simulate(MODEL, **load, engine_profile=str(profile)).to_record()
    assert calibrated["latency/tpot_ms"] == pytest.approx(9, rel=0.03)


def test_a_dashboard_of_percentiles_calibrates_by_its_running_requests(write, tmp_path):
    """By Little's law, 2 requests a second keep 2.3 running if each takes 0.25 s and then 100 times 9 ms."""
    rows = (f"2026-12-14 0{hour}:00:00,2,2000,202,250 ms,5 ms,2.3\n" for hour in range(3))
    path, profile = write(f"{HEADINGS},TTFT p50,TPOT p50,Running\n", *rows), tmp_path / "mine.yaml"
    tc.calibrate(path, model=MODEL, device="H100", output=profile)
    load = {"device": "H100", "request_rate": 2, "input_len": 1000, "output_len": 101}
    calibrated = tc.simulate(MODEL, **load, engine_profile=str(profile)).to_record()
    assert calibrated["latency/tpot_ms"] == pytest.approx(9, rel=0.03)
    [errors] = yaml.safe_load(profile.read_text())["accuracy"]["own"]
    assert "tpot_pct" in errors and "ttft_pct" not in errors  # a bucket cannot say how small an error is


def test_its_workload_file_is_simulated(tcast, write, tmp_path):
    tcast("workload", write(dump(0, 0), dump(60, 60, hit_rate=0.5)), "--output", tmp_path / "ours.yaml")
    printed = tcast("simulate", MODEL, "--workload", tmp_path / "ours.yaml", "--format", "json").out
    assert json.loads(printed)[0]["requests/prefix_cache_hit_rate"] == pytest.approx(0.5, abs=0.02)


def test_a_day_gives_a_fleet_its_peak_and_its_curve(write):
    rates = [4 if hour == 14 else 1 for hour in range(24)]
    rows = (f"2026-12-14 {hour:02}:00:00,{n},{500 * n},{50 * n}\n" for hour, n in enumerate(rates))
    service = {"name": "chat", "model": MODEL, "trace": write(f"{HEADINGS}\n", *rows, name="grafana.csv")}
    fleet = {"services": [service | {"tp": 1, "pp": 1}], "hardware": [{"device": "H100", "rent_per_hour": 3}]}
    planned = tc.fleet(write(yaml.safe_dump(fleet), name="fleet.yaml"))
    assert (planned[0]["fleet/peak_rate"], planned[0]["input_len"], planned[0]["output_len"]) == (4, 500, 50)
    assert not any("peak is taken to last" in warning for warning in planned.warnings)


def test_llama_cpps_tokens_are_counted_into_requests_by_a_given_length(tcast, write):
    counts = "# {}\nllamacpp:prompt_tokens_total {}\nllamacpp:tokens_predicted_total {}\n"
    counts += "llamacpp:prompt_tokens_cached_total {}\n"
    path = write(*(counts.format(MONDAY_S + 60 * n, 45_000 * n, 6000 * n, 15_000 * n) for n in range(3)))
    assert "--output-len" in tcast("workload", path, status=2).err
    [record] = json.loads(tcast("workload", path, "--output-len", 50, "--format", "json").out)
    assert (record[RATE], record["input_len/mean"]) == (2, 500)
    assert record["requests/prefix_cache_hit_rate"] == 0.25
    service = {"name": "chat", "model": MODEL, "trace": path, "output_len": 50, "tp": 1, "pp": 1}
    fleet = {"services": [service], "hardware": [{"device": "H100", "rent_per_hour": 3}]}
    assert tc.fleet(write(yaml.safe_dump(fleet), name="fleet.yaml"))[0]["fleet/peak_rate"] == 2
    path = write(dump(0, 0), dump(60, 60))
    assert "counts its own requests" in tcast("workload", path, "--output-len", 50, status=2).err


def test_a_slightly_steeper_curve_is_not_taken_for_a_cost_of_each_sequence(write, tmp_path):
    """TPOT rises 1% more with each level than it should, and a batch of 48 would show such a cost."""
    timing = {"step_us": 3, "sequence_us": 6, "slowdowns": {"linear": 1.25, "attention": 1.4}}
    hidden = {"schema_version": 2, "factors": [{"when": ["engine=vllm"], "timing": timing}]}
    truth = tc.Scenario(
        model=MODEL, device="A100", engine_profile=write(yaml.safe_dump(hidden), name="t.yaml")
    )
    rows, profile = [f"{HEADINGS},TTFT (ms),TPOT (ms)\n"], tmp_path / "mine.yaml"
    for level in range(8):
        rate = (level + 1) / 2
        record = tc.simulate(truth.replace(request_rate=rate, input_len=1000, output_len=120)).to_record()
        latencies = f"{record['latency/ttft_ms']:.1f},{record['latency/tpot_ms'] * (1 + level / 100):.2f}"
        rows.append(f"2026-12-14 0{level}:00:00,{rate},{1000 * rate},{120 * rate},{latencies}\n")
    tc.calibrate(write(*rows, name="grafana.csv"), model=MODEL, device="A100", output=profile)
    real, fitted = (
        tc.deploy(truth.replace(engine_profile=each)) for each in (truth.engine_profile, str(profile))
    )
    assert fitted.decode_ms(48, 450) == pytest.approx(real.decode_ms(48, 450), rel=0.1)


def test_telemetry_of_another_known_model_is_pointed_out(tcast, write):
    for served, is_doubted in (("Qwen/Qwen3-32B", True), ("chat", False), (MODEL, False)):
        path = write(dump(0, 0, served), dump(60, 60, served))
        printed = " ".join(tcast("validate", path, "--model", MODEL, "--device", "H100").err.split())
        assert (f"served as {served}" in printed) == is_doubted


def test_advice_says_when_it_takes_a_share_of_the_replicas_load(write):
    paths = [write(dump(0, 0), dump(60, 120), name=f"{name}.txt") for name in "abc"]
    for num_devices, is_shared in ((1, True), (3, False)):
        fields = {"model": MODEL, "device": "H100", "tp": 1, "num_devices": num_devices}
        server = under_traffic(fields, tc.describe_trace(paths))
        assert server.fields["request_rate"] == 2 * num_devices
        assert any("6.00 requests a second on 3" in each for each in server.warnings) == is_shared
