"""A benchmark's result is scored as what it was, or refused by name."""

import json

import pytest

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import launch

MODEL = "Qwen/Qwen3-8B"
# 5 requests a second that take 0.05 + 255 × 0.01 s each keep 13 in flight.
FIGURES = {"completed": 100, "total_input_tokens": 102_400, "total_output_tokens": 25_600}
FIGURES |= {"mean_ttft_ms": 50, "mean_tpot_ms": 10, "output_throughput": 1280, "request_rate": 5}
VLLM = FIGURES | {"model_id": MODEL, "num_prompts": 100, "burstiness": 1.0, "max_concurrency": None}
SGLANG = FIGURES | {"backend": "sglang", "total_throughput": 6400, "concurrency": 7.93, "accept_length": None}
SGLANG |= {"server_info": {"model_path": MODEL, "tp_size": 2, "dp_size": 1, "chunked_prefill_size": 4096}}


@pytest.fixture
def validate(tcast, tmp_path):
    def run(*results, name="run.json", flags=(), status=0):
        (tmp_path / name).write_text("\n".join(map(json.dumps, results)))
        streams = tcast(
            "validate", tmp_path / name, "--device", "H100", "--format", "json", *flags, status=status
        )
        return streams.err if status else json.loads(streams.out)

    return run


def test_appended_results_are_a_run_each(validate):
    rows = validate(
        VLLM,
        VLLM | {"max_concurrency": 100},
        VLLM | {"max_concurrency": 4},
        VLLM | {"request_rate": "inf", "max_concurrency": 8, "burstiness": 0.5},
        VLLM | {"request_rate": "inf"},
    )
    assert [(row["load"], row["concurrency"], row["request_rate"]) for row in rows] == [
        ("open_loop", 1, 5),
        ("open_loop", 1, 5),
        ("closed_loop", 4, None),
        ("closed_loop", 8, None),
        ("max_throughput", 1, None),
    ]


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (VLLM | {"failed": 20, "num_prompts": 120}, "20 of 120 requests failed"),
        (VLLM | {"num_prompts": 120}, "20 of 120 requests failed"),
        (VLLM | {"ramp_up_strategy": "linear"}, "ramp-up"),
        (VLLM | {"max_concurrency": 14}, "neither an open nor a closed loop"),
        (SGLANG | {"request_rate": "trace"}, "played a trace"),
        (SGLANG | {"accept_length": 2.5}, "how many tokens it drafted"),
    ],
)
def test_a_run_that_cannot_be_scored_is_refused_by_name(validate, result, cause):
    assert cause in validate(result, status=2)


def test_speculation_is_read_from_the_counts(validate):
    counts = {"spec_decode_num_drafts": 1000, "spec_decode_draft_tokens": 2000}
    result = VLLM | counts | {"spec_decode_acceptance_length": 1.75}  # 1 + a + a² at a half
    (row,) = validate(result, flags=["--draft-model", "Qwen/Qwen3-0.6B"])
    assert (row["speculative_tokens"], row["acceptance_length"]) == (2, 1.75)
    assert row["predicted/tpot_ms"]
    assert "give a --draft-model" in validate(result, status=2)


def test_sglang_results_give_their_server_and_their_spread_of_lengths(validate):
    random = {"dataset_name": "random", "random_range_ratio": 0.6, "random_input_len": 1280}
    result = SGLANG | random | {"request_rate": float("inf"), "max_concurrency": 8}
    (row,) = validate(result, name="run.jsonl")
    settings = ("engine", "tp", "num_devices", "max_num_batched_tokens", "concurrency", "num_requests")
    assert [row[name] for name in settings] == ["sglang", 2, 2, 4096, 8, 100]
    assert (row["input_len"], row["output_len"], row["length_range_ratio"]) == (1280, 320, 0.6)


def test_the_published_speculative_run_is_one_client(tcast, reference_data):
    path = reference_data / "cases/vllm_bench_speculative.json"
    flags = ["--device", "H200", "--draft-model", "Qwen/Qwen3-0.6B", "--format", "json"]
    (row,) = json.loads(tcast("validate", path, *flags).out)
    assert (row["load"], row["concurrency"], row["speculative_tokens"]) == ("closed_loop", 1, 3)
    assert row["acceptance_length"] == pytest.approx(2.812, abs=1e-4)


def distribution(mean, std_dev=0):
    tails = {"p50": mean, "p90": 2 * mean, "p95": 3 * mean, "p99": 4 * mean}
    return {"successful": {"mean": mean, "std_dev": std_dev, "percentiles": tails}}


def guidellm(*strategies, errored=0):
    metrics = {"request_totals": {"successful": 50, "errored": errored, "incomplete": 0}}
    metrics |= {"prompt_token_count": distribution(1000, 300), "output_token_count": distribution(101)}
    metrics |= {"time_to_first_token_ms": distribution(50), "inter_token_latency_ms": distribution(10)}
    metrics |= {"time_per_output_token_ms": distribution(1050 / 101), "request_latency": distribution(1.05)}
    metrics["output_tokens_per_second"] = distribution(400)
    benchmarks = [
        {"config": {"strategy": s, "backend": {"model": MODEL}}, "metrics": metrics} for s in strategies
    ]
    return {"metadata": {"version": 2, "guidellm_version": "0.8.1"}, "benchmarks": benchmarks}


def aiperf(**config):
    return {
        "request_count": {"unit": "requests", "avg": 50.0},
        "request_latency": {"unit": "ms", "avg": 1050, "p99": 4200},
        "time_to_first_token": {"unit": "sec", "avg": 0.05},
        "inter_token_latency": {"unit": "ms", "avg": 10},
        "inter_chunk_latency": {"unit": "ms", "avg": 30},
        "output_token_throughput": {"unit": "tokens/sec", "avg": 400},
        "input_sequence_length": {"unit": "tokens", "avg": 1000.0, "std": 300},
        "output_sequence_length": {"unit": "tokens", "avg": 101.0, "std": 0},
        "input_config": {"models": {"items": [{"name": MODEL}]}, **config},
    }


WARM_UP = {"kind": "warmup", "type": "concurrency", "concurrency": 99, "exclude_from_results": True}


@pytest.mark.parametrize(
    ("report", "loads"),
    [
        (
            guidellm(
                {"type_": "synchronous"},
                {"type_": "concurrent", "streams": 4},
                {"type_": "constant", "rate": 4},
            ),
            [(1, None, "poisson"), (4, None, "poisson"), (1, 4, "constant")],
        ),
        (aiperf(phases=[WARM_UP, {"type": "concurrency", "concurrency": 4}]), [(4, None, "poisson")]),
        (aiperf(phases=[{"type": "poisson", "rate": 4}]), [(1, 4, "poisson")]),
        (aiperf(perf_analyzer={"stimulus": {"concurrency": 4}}), [(4, None, "poisson")]),
    ],
)
def test_the_inter_token_latency_of_guidellm_and_aiperf_is_our_tpot(validate, report, loads):
    rows = validate(report)
    assert [(row["concurrency"], row["request_rate"], row["arrivals"]) for row in rows] == loads
    for row in rows:
        assert (row["model"], row["input_len"], row["input_len_std"], row["output_len"]) == (
            MODEL,
            1000,
            300,
            101,
        )
        measured = [row[f"measured/{name}"] for name in ("ttft_ms", "tpot_ms", "e2e_s", "e2e_p99_s")]
        assert measured == pytest.approx([50, 10, 1.05, 4.2])


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (guidellm({"type_": "synchronous"}, errored=5), "5 of 55 requests failed"),
        (guidellm({"type_": "trace"}), "no one load"),
        (guidellm(), "no runs"),
        (aiperf(phases=[{"type": "poisson", "rate": 4, "rate_ramp": {"duration": 9}}]), "changing load"),
        (aiperf(phases=[WARM_UP], datasets=[{"turns": {"mean": 3}}]), "has turns"),
    ],
)
def test_a_report_that_cannot_be_scored_is_refused(validate, report, cause):
    assert cause in validate(report, status=2)


VLLM_LOG = f"""INFO 05-01 [utils.py:233] non-default args: {{'model': '{MODEL}', 'tensor_parallel_size': 2, \
'max_model_len': 8192, 'port': 9000}}
INFO 05-01 [core.py:77] Initializing a V1 LLM engine (v0.19.1) with config: \
model='{MODEL}', max_seq_len=8192, \
tensor_parallel_size=2, enforce_eager=False, kv_cache_dtype=auto
\x1b[1;36m(Worker_TP0 pid=9)\x1b[0;0m INFO 05-01 Model loading took 7.64 GiB and 3.1 seconds
INFO 05-01 GPU KV cache size: 700,000 tokens
"""
SGLANG_LOG = f"""[2026-05-01] server_args=ServerArgs(model_path='{MODEL}', \
context_length=8192, tp_size=2, dp_size=1, mem_fraction_static=0.85, \
chunked_prefill_size=8192, quantization=None, schedule_policy='fcfs', max_loras_per_batch=8)
[2026-05-01 TP0] max_total_num_tokens=700000, chunked_prefill_size=8192
"""


@pytest.mark.parametrize(
    ("log", "engine"), [(VLLM_LOG, "vllm"), (SGLANG_LOG, "sglang")], ids=["vllm", "sglang"]
)
def test_a_start_up_log_says_how_runs_were_served_and_calibrates_the_pool(tcast, tmp_path, log, engine):
    (path := tmp_path / "server.log").write_text(log)
    (report := tmp_path / "benchmarks.json").write_text(json.dumps(guidellm({"type_": "synchronous"})))
    run, start = json.loads(tcast("validate", report, path, "--device", "H100", "--format", "json").out)
    assert (run["engine"], run["tp"], run["max_model_len"], run["lora_adapters"]) == (engine, 2, 8192, None)
    assert start["measured/kv_tokens"] == 700_000
    assert start["error_pct/kv_tokens"] > 10
    for inputs in ([path], [path, report]):
        tcast("calibrate", *inputs, "--device", "H100", "--output", profile := tmp_path / "own.yaml")
        out = tcast("validate", path, "--device", "H100", "--engine-profile", profile, "--format", "json").out
        assert json.loads(out)[0]["predicted/kv_tokens"] == pytest.approx(700_000, rel=1e-3)


def test_a_cap_on_the_cache_is_not_fitted_as_overhead(tcast, tmp_path):
    (path := tmp_path / "server.log").write_text(SGLANG_LOG.replace("dp_size=1", "max_total_tokens=700000"))
    assert "--max-total-tokens is not modelled" in tcast("calibrate", path, "--device", "H100", status=2).err


def test_sglangs_server_info_is_read_as_its_launch_line_is(validate):
    info = {"quantization": "fp8", "kv_cache_dtype": "fp8_e4m3", "max_running_requests": 24}
    info |= {"speculative_algorithm": "STANDALONE", "speculative_draft_model_path": "Qwen/Qwen3-0.6B"}
    info |= {"speculative_num_steps": 3, "disable_radix_cache": True, "grammar_backend": "xgrammar"}
    (row,) = validate(SGLANG | {"accept_length": 2.5, "server_info": SGLANG["server_info"] | info})
    names = ("weights", "kv_dtype", "max_num_seqs", "draft_model", "acceptance_length", "unmodelled")
    assert [row[name] for name in names] == [
        "fp8",
        "fp8",
        24,
        "Qwen/Qwen3-0.6B",
        2.5,
        "--disable-radix-cache",
    ]


def test_sglangs_shared_prefixes_are_read_or_asked_for(validate):
    result = SGLANG | {"dataset_name": "generated-shared-prefix"}
    assert "--gsp-system-prompt-len as --prefix-len" in validate(result, status=2)
    (row,) = validate(result | {"gsp_num_groups": 8, "gsp_system_prompt_len": 750, "gsp_question_len": 250})
    assert (row["prefix_len"], row["num_prefixes"]) == (768, 8)  # three quarters of 1,024


def test_the_printed_benchmark_saves_its_prefix_and_its_spread(validate):
    asked = {"device": "H100", "input_len": 2000, "prefix_len": 900, "length_range_ratio": 0.5}
    words = launch(tc.simulate(MODEL, **asked).to_record()).commands[-1].words()
    metadata = dict(word.split("=") for word in words[words.index("--metadata") + 1 :])
    (row,) = validate(VLLM | {"total_input_tokens": 100 * 1500} | metadata)
    assert {name: row[name] for name in asked} == asked


@pytest.mark.parametrize(
    ("config", "std", "meant"),
    [
        ({"perf_analyzer": {"stimulus": {"concurrency": 4}}}, 0, (999, 100, 0)),
        ({"phases": [{"type": "poisson", "rate": 4}]}, 300, (None, 1, 0.75)),
        ({"phases": [{"type": "poisson", "rate": 4}], "datasets": [{"entries": 400}]}, 0, (None, 1, 0)),
    ],
)
def test_prompts_that_aiperf_sends_again_are_cached(validate, config, std, meant):
    report = aiperf(**config) | {
        "request_count": {"avg": 400},
        "input_sequence_length": {"avg": 1000, "std": std},
    }
    (row,) = validate(report)
    assert (row["prefix_len"], row["num_prefixes"], row["prefix_cache_hit_rate"]) == meant


def test_genai_perf_with_shared_prefixes_or_turns_is_refused(validate):
    load = {"perf_analyzer": {"stimulus": {"concurrency": 4}}}
    plain = {"prefix_prompt": {"num": 0, "length": 100}, "sessions": {"num": 0, "turns": {"mean": 1}}}
    assert validate(aiperf(**load, input=plain))
    for change in ({"prefix_prompt": {"num": 2, "length": 800}}, {"sessions": {"turns": {"mean": 3}}}):
        assert "turns or shared prefixes" in validate(aiperf(**load, input=plain | change), status=2)


def test_a_report_whose_load_is_in_another_place_says_so(validate):
    assert "states its load neither" in validate(aiperf(loadgen={"concurrency": 4}), status=2)


def test_a_stage_of_inference_perf_is_in_seconds(validate):
    latency = {"time_to_first_token": {"mean": 0.03, "p99": 0.05}, "time_per_output_token": {"mean": 0.008}}
    successes = {"count": 600, "latency": latency, "throughput": {"output_tokens_per_sec": 1000}}
    successes |= {"prompt_len": {"mean": 250, "p90": 250}, "output_len": {"mean": 100, "p90": 100}}
    report = {"load_summary": {"count": 600, "requested_rate": 10}, "successes": successes}
    (row,) = validate(report, flags=["--model", MODEL])
    names = ("request_rate", "input_len", "measured/ttft_ms", "measured/ttft_p99_ms", "measured/tpot_ms")
    assert [row[name] for name in names] == [10, 250, 30, 50, 8]
    assert "sums up all stages" in validate(report | {"load_summary": {"count": 600}}, status=2)
    assert "3 of 603 requests failed" in validate(report | {"failures": {"count": 3}}, status=2)


@pytest.mark.parametrize("content", [{"colour": "red"}, {"m": 3, "colour": "red"}])
def test_an_unknown_file_is_called_unknown(validate, content):
    assert "of no known kind" in validate(content, status=2)


CLOSED = VLLM | {"request_rate": "inf", "max_concurrency": 13}


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (CLOSED | {"mean_ttft_ms": 0.05, "mean_tpot_ms": 0.01}, "seconds are not milliseconds"),
        (VLLM | {"mean_tpot_ms": 10_000}, "even a full step"),
        (VLLM | {"mean_tpot_ms": 2}, "reading the weights takes 4."),  # 15 GB at 3.35 TB/s
        (VLLM | {"mean_ttft_ms": 5}, "prefix cache"),  # 14 TFLOP at 989 TFLOP/s
        (VLLM | {"output_throughput": 6400}, "leaves out the prompts"),
        (VLLM | {"weights_gib": 7.6}, "another --tp"),
        (VLLM | {"kv_tokens": 774_912}, "would take 106"),  # of 147,456 bytes each
        (VLLM | {"median_ttft_ms": 48, "p99_ttft_ms": 0.12}, "ttft_p99_ms of 0.12 is below its ttft_p50_ms"),
    ],
)
def test_calibrate_refuses_what_cannot_have_been_measured(tcast, tmp_path, result, cause):
    (path := tmp_path / "run.json").write_text(json.dumps(result))
    assert cause in tcast("calibrate", path, "--device", "H100", status=2).err


def test_only_a_whole_clause_of_a_note_is_a_setting(validate):
    run = {"model": MODEL, "tpot_ms": 10}
    notes = ["warm; max_num_seqs=2", "it crashed with max_num_seqs=2 so we left the default"]
    assert [row["max_num_seqs"] for row in validate(*(run | {"note": note} for note in notes))] == [2, None]
