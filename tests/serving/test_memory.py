import re

import pytest

import tensor_cast as tc
from tensor_cast.errors import InputError

LLAMA, QWEN = "meta-llama/Llama-3.1-8B", "Qwen/Qwen3-32B"
LINES = ("weights", "activations", "runtime", "reserved", "kv_pool")


def memory(model=LLAMA, device="H100", **fields):
    record = tc.simulate(model, device=device, **fields).to_record()
    return {key.removeprefix("memory/").removesuffix("_gib"): value for key, value in record.items()}


@pytest.mark.parametrize(
    ("fields", "logged"),
    [({}, 476_000), ({"kv_dtype": "fp8"}, 952_032), ({"num_devices": 4, "tp": 4}, 2_209_792)],
)
def test_kv_capacity_is_what_vllm_logged(fields, logged):
    """From llm-d-planner's start-up logs."""
    found = memory(engine_version="0.19.0", memory_fraction=0.95, max_model_len=8192, **fields)
    assert found["kv_capacity_tokens"] == pytest.approx(logged, rel=0.005)


def test_activations_and_the_context_count_on_a_small_card():
    """From LLMServingSim's validation; weights alone would leave 54,400."""
    found = memory(device="RTX_4090", engine_version="0.19", memory_fraction=0.9)
    assert found["kv_capacity_tokens"] == pytest.approx(41_408, rel=0.1)


def test_the_fraction_means_something_else_in_each_engine():
    vllm, sglang, trtllm = (memory(engine=name, memory_fraction=0.5) for name in ("vllm", "sglang", "trtllm"))
    total = vllm["total"]
    assert sum(vllm[line] for line in LINES) == pytest.approx(total / 2)
    assert sglang["weights"] + sglang["runtime"] + sglang["kv_pool"] == pytest.approx(total / 2)
    assert trtllm["kv_pool"] == pytest.approx(total - sum(trtllm[line] for line in LINES))


def test_the_reserve_comes_out_of_the_pool_and_must_leave_something():
    assert memory()["kv_pool"] - memory(reserved_memory_gb=10)["kv_pool"] == pytest.approx(10)
    with pytest.raises(InputError, match=r"80, but must be below the 79\.2 GiB of H100"):
        memory(reserved_memory_gb=80)


def test_concurrency_counts_whole_requests_over_all_replicas():
    found = memory(num_devices=3, tp=1, input_len=7936, output_len=256)
    assert found["kv_per_request"] == 1  # 8,192 tokens of 128 KiB
    assert found["max_concurrency"] == 3 * int(found["kv_pool"])


def test_windows_stop_growing():
    found = memory("openai/gpt-oss-120b", kv_dtype="fp8", input_len=65535, output_len=1)
    assert found["kv_per_request"] == pytest.approx(18 * 1024 * (65536 + 128) / 2**30)
    # vLLM logs a capacity at which the windows also hold two steps of 8,192 tokens in flight.
    logged_gib = 18 * 1024 * (65536 + 128 + 2 * 8192) / 2**30
    assert found["kv_capacity_tokens"] / 65536 == pytest.approx(found["kv_pool"] / logged_gib, 1e-3)


def test_speculation_does_not_multiply_the_activations():
    drafted = memory(QWEN, num_devices=2, speculative_tokens=3, draft_model="Qwen/Qwen3-0.6B")
    assert 1 <= drafted["activations"] / memory(QWEN, num_devices=2)["activations"] < 1.5


def test_short_prompts_need_no_more_memory_than_long_ones():
    short, long = (memory("google/gemma-2-2b", input_len=length)["activations"] for length in (1, 1024))
    assert short == pytest.approx(long, rel=0.05)


def test_enforce_eager_trades_speed_for_the_memory_of_graphs():
    graphed, eager = (memory(engine_version="0.24", enforce_eager=flag) for flag in (False, True))
    assert eager["kv_pool"] > graphed["kv_pool"]
    assert eager["latency/tpot_ms"] > graphed["latency/tpot_ms"]


def test_what_does_not_fit_says_by_how_much_and_each_mend_works():
    fields = {"model": QWEN, "device": "H100", "input_len": 100_000}
    found = memory(**fields)
    assert found["status"] == "does_not_fit"
    assert found["latency/ttft_ms"] is None
    assert found["shortfall"] == pytest.approx(found["kv_per_request"] - found["kv_pool"], abs=0.02)
    assert f"by {found['shortfall']:.2f} GiB" in found["message"]
    longest = int(re.search(r"at most ([\d,]+) tokens", found["message"])[1].replace(",", ""))
    assert "num_devices 2, or with weights fp8" in found["message"]
    for mend in ({"num_devices": 2}, {"weights": "fp8"}, {"input_len": longest - 256}):
        assert memory(**fields | mend)["status"] == "ok"
    assert memory(**fields | {"input_len": longest - 255})["status"] == "does_not_fit"
    with pytest.raises(InputError, match="does not fit"):
        tc.deploy(**fields)


def test_one_request_of_the_maximum_length_must_fit():
    assert memory(QWEN, max_model_len=131072)["status"] == "does_not_fit"
    assert "whole context (131,072 tokens) would not fit" in memory(device="RTX_4090")["message"]


def test_an_encoder_bounds_the_requests_of_a_step(hub):
    assert memory("google-t5/t5-small", input_len=512)["activations"] < 1


def test_wide_expert_parallelism_leaves_more_room_and_not_less():
    narrow, wide = (
        memory("deepseek-ai/DeepSeek-V3", "H200", num_devices=n, attention_dp=n, ep=n)["kv_pool"]
        for n in (16, 128)
    )
    assert 0 < narrow < wide
