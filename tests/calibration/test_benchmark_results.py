"""A benchmark's result is scored as what it was, or refused by name."""

import json

import pytest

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
