"""Figures from other people's bug reports and write-ups. Memory is held to 5%, and times to 25%."""

import pytest

import tensor_cast as tc
from tensor_cast.errors import InputError

TOKENS, TTFT, TPOT = "memory/kv_capacity_tokens", "latency/ttft_ms", "latency/tpot_ms"
WEIGHTS = "memory/weights_gib"
QWEN_235B = {"model": "Qwen/Qwen3-235B-A22B-FP8", "num_devices": 4, "tp": 4}
QWEN_NEXT = {"model": "Qwen/Qwen3-Next-80B-A3B-Instruct", "device": "H20", "engine": "sglang"}
QWEN_NEXT |= {"engine_version": "0.5.2"}
DRAFTED = {"model": "Qwen/Qwen3-32B", "device": "H200", "engine_version": "0.15", "max_model_len": 40960}
DRAFTED |= {"draft_model": "Qwen/Qwen3-1.7B", "speculative_tokens": 3}
LONG_PROMPT = QWEN_235B | {"device": "H20", "engine": "sglang", "max_num_batched_tokens": 6144}
LONG_PROMPT |= {"input_len": 131072, "output_len": 1, "num_requests": 1}
WITHOUT_P2P = {
    "model": "Qwen/Qwen2-7B",
    "device": "A100_PCIE",
    "engine_version": "0.10.1",
    "output_len": 1024,
}
WITHOUT_P2P |= {"memory_fraction": 0.25, "load": "static_batch", "concurrency": 100}
WITHOUT_P2P |= {"set": {"comm_grid/node/peer_to_peer": False}}
REPORTS = {
    "vLLM 21348": (QWEN_235B | {"device": "H100", "engine_version": "0.9.2"}, TOKENS, 178_880),
    "vLLM 21348, on SGLang": (
        QWEN_235B | {"device": "H100", "engine": "sglang", "memory_fraction": 0.93},
        TOKENS,
        367_404,
    ),
    "tomasruizt, memory": (DRAFTED, TOKENS, 152_320),
    # 1 + a + a² + a³ is the acceptance length of 2.812.
    "tomasruizt": (DRAFTED | {"acceptance_rate": 0.765, "input_len": 74, "output_len": 255}, TPOT, 13.2),
    "SGLang 10467": (
        QWEN_NEXT
        | {"num_devices": 4, "tp": 4, "input_len": 1000, "output_len": 2000}
        | {"concurrency": 32, "num_requests": 100},
        "throughput/output_tokens_per_s",
        1981,
    ),
    "dennislee22": (WITHOUT_P2P | {"num_devices": 2, "tp": 2}, TPOT, 29.0),
}


def figure(key, **fields):
    return tc.simulate(**fields).to_record()[key]


@pytest.mark.parametrize(("fields", "key", "reported"), REPORTS.values(), ids=REPORTS)
def test_a_reported_figure(fields, key, reported):
    assert figure(key, **fields) == pytest.approx(reported, rel=0.05 if key == TOKENS else 0.25)


@pytest.mark.parametrize(("layout", "reported_ms"), [({}, 55_500), ({"num_devices": 32, "pp": 8}, 10_500)])
def test_a_very_long_prompt_on_h20(layout, reported_ms):
    """LMSYS."""
    assert figure(TTFT, **LONG_PROMPT | layout) == pytest.approx(reported_ms, rel=0.25)


def test_small_experts_on_a_consumer_card(reference_data):
    """club-3090 612."""
    fields = {
        "model": reference_data / "cases/Qwen3.6-35B-A3B-NVFP4",
        "device": "RTX_5090",
        "kv_dtype": "fp8",
    }
    fields |= {"engine_version": "0.24", "max_model_len": 131072, "max_num_batched_tokens": 8192}
    record = tc.simulate(**fields, max_num_seqs=1, input_len=25, output_len=1000).to_record()
    assert record[TOKENS] == pytest.approx(567_978, rel=0.05)
    assert record[TPOT] == pytest.approx(3.89, rel=0.25)


@pytest.mark.parametrize(("input_len", "reported_ms"), [(10_000, 2200), (90_000, 23_000)])
def test_long_prompts_on_cards_without_peer_to_peer(reference_data, input_len, reported_ms):
    """club-3090 849."""
    fields = {
        "model": reference_data / "cases/qwen36_27b_nvfp4",
        "device": "RTX_5090",
        "num_devices": 2,
        "tp": 2,
    }
    fields |= {"engine_version": "0.25.1", "max_num_batched_tokens": 8192, "max_model_len": 131072}
    ttft_ms = figure(TTFT, **fields, input_len=input_len, output_len=1, num_requests=1)
    assert ttft_ms == pytest.approx(reported_ms, rel=0.25)


def test_recurrent_state_is_set_aside_for_every_slot():
    """SGLang 10467."""
    assert figure("status", **QWEN_NEXT, num_devices=2, tp=2) == "does_not_fit"


def test_the_host_takes_its_share_of_a_unified_memory(reference_data):
    """spark-vllm-docker 396, which is also where the size of that share is from."""
    fields = {
        "model": reference_data / "cases/minimax_m27_int4_g32",
        "device": "GB10",
        "num_devices": 2,
        "tp": 2,
    }
    fields |= {"engine_version": "0.29.1", "memory_fraction": 0.8}
    assert figure("status", **fields, max_model_len=196_608) == "does_not_fit"
    assert figure("memory/kv_pool_gib", **fields) == pytest.approx(22.5, rel=0.05)


def test_scales_that_are_kept_in_fp32_overflow_a_device_without_fp4():
    """InferenceX 2128, which names no version. The source of 1.0 frees that copy."""
    fields = {"model": "deepseek-ai/DeepSeek-V4-Pro", "num_devices": 8, "tp": 8, "engine": "sglang"}
    fields |= {"memory_fraction": 0.88, "engine_version": "0.5.14"}
    assert figure("status", **fields, device="H200") == "does_not_fit"
    assert figure(WEIGHTS, **fields, device="H200") == pytest.approx(125.65, rel=0.05)
    as_stored = figure(WEIGHTS, **fields, device="B200")
    assert figure(WEIGHTS, **fields | {"engine_version": "1.0"}, device="H200") == as_stored < 110


@pytest.mark.parametrize(("layout", "reported"), [({"tp": 8}, 20.4), ({"tp": 1, "attention_dp": 8}, 156.9)])
def test_the_logged_concurrency_of_compressed_attention(layout, reported):
    """vLLM 51454."""
    fields = {"model": "deepseek-ai/DeepSeek-V4-Flash", "device": "B200", "num_devices": 8, "ep": 8}
    fields |= {"engine_version": "0.25", "memory_fraction": 0.95, "kv_dtype": "fp8", "max_model_len": 2**20}
    assert figure(TOKENS, **fields, **layout) / 2**20 == pytest.approx(reported, rel=0.05)


@pytest.mark.parametrize("device", ["L4", "A10", "RTX_4090"])
def test_a_small_model_ran_on_a_small_card_under_sglang(device):
    fields = {"model": "Qwen/Qwen3-8B", "device": device, "engine": "sglang", "engine_version": "0.5.6"}
    assert figure("status", **fields) == "ok"


def test_a_default_fraction_that_is_too_small_is_named():
    """SGLang 1.0 reserves 7.3 GiB of an L4. The weights, the runtime and a request take 15.7 of 21.96."""
    message = figure("message", model="Qwen/Qwen3-8B", device="L4", engine="sglang")
    assert "a memory_fraction of at least 0.72" in message


UNKNOWN_FLAGS = pytest.mark.xfail(strict=True, reason="The default fraction is 0.8 GiB short of the weights.")


@pytest.mark.parametrize("fraction", [pytest.param(None, marks=UNKNOWN_FLAGS), 0.9])
def test_deepseek_ran_on_workers_of_four_gb200(fraction):
    """InferenceMAX, which does not give the flags of these runs."""
    fields = {
        "model": "deepseek-ai/DeepSeek-R1",
        "device": "GB200",
        "num_devices": 4,
        "tp": 4,
        "engine": "sglang",
    }
    assert figure("status", **fields, engine_version="0.5.5", memory_fraction=fraction) == "ok"


def test_a_decode_pool_of_sglang_reserves_nothing_for_prompts():
    """Its floor of 10 GiB then applies, where a budget of 16,384 tokens would take 26."""
    fields = {
        "device": "GB200",
        "engine": "sglang",
        "prefill_devices": 8,
        "decode_devices": 4,
        "decode_tp": 4,
    }
    placed = tc.simulate("deepseek-ai/DeepSeek-R1", **fields).placed
    assert placed.pool_of("decode").memory.fraction == round(1 - 10 / 184.31, 3)


TOO_SLOW = pytest.mark.xfail(strict=True, reason="Borrowed int4 kernels give 1.30 to 1.37 times the bound.")


@pytest.mark.parametrize(
    "tflops", [pytest.param(16, marks=TOO_SLOW), pytest.param(160, marks=TOO_SLOW), 1600]
)
def test_one_token_is_bound_by_bandwidth_at_any_ratio(tflops, tmp_path):
    (path := tmp_path / "chip.yaml").write_text(
        f"compute: {{matrix_tflops: {{bf16: {tflops}}}}}\nmemory: {{capacity_gib: 128, bandwidth_gb_s: 546}}"
    )
    # 31.2 billion weights of 4.125 bits and a 16-bit head are 17.6 GB, or 32 ms; no kernel reaches the peak.
    assert 32 < figure(TPOT, model="Qwen/Qwen3-32B", device=path, weights="int4") < 1.25 * 32


def test_attention_that_the_graph_lacks_is_refused(reference_data):
    with pytest.raises(InputError, match="attention"):
        tc.simulate(reference_data / "cases/MiniMax-M3-NVFP4", device="B200", num_devices=8).to_record()
