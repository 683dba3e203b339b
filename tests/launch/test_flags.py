"""A flag is harmless only at the value that the figures assume."""

import pytest

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
VLLM, SGLANG, TRTLLM = f"vllm serve {MODEL}", f"sglang serve --model-path {MODEL}", f"trtllm-serve {MODEL}"


def record(line, **fields):
    return tc.simulate(tc.Scenario.from_command(line, **{"device": "H100"} | fields)).to_record()


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (f"{VLLM} --tensor-parallel 2 --gpu-memory-util 0.5", {"tp": 2, "memory_fraction": 0.5}),
        (f"vllm serve -tp 2 {MODEL} --served-model-name a b", {"tp": 2, "model": MODEL}),
        (f"{VLLM} --enforce-eager --no-enforce-eager", {"enforce_eager": False}),
        (f"{VLLM} --enable-lora --lora-modules a=/a b=/b c=/c", {"lora_adapters": 3}),
        (f"{VLLM} --max-loras 4", {"lora_adapters": None}),
        (f"{SGLANG} --lora-paths a=/a b=/b", {"lora_adapters": 2}),
        (f"{SGLANG} --cuda-graph-max-bs 8", {"max_cudagraph_capture_size": 8}),
        (f"{SGLANG} --disable-prefill-cuda-graph", {"max_prefill_graph_tokens": 0, "enforce_eager": False}),
        (f"{SGLANG} --disable-cuda-graph", {"enforce_eager": True}),
        (f"{SGLANG} --is-embedding", {"runner": "pooling"}),
        (f"{TRTLLM} --max_batch_size 16", {"max_input_len": 8192, "max_cudagraph_capture_size": 32}),
        (
            "vllm serve Qwen/Qwen3-30B-A3B -dp 2 -ep --all2all-backend deepep_low_latency",
            {"max_num_batched_tokens": 256},
        ),
        (
            f"NCCL_DEBUG=INFO CUDA_VISIBLE_DEVICES=0 VLLM_USE_V1=1 NCCL_P2P_DISABLE=0 {VLLM}",
            {"disable_p2p": False},
        ),
    ],
)
def test_flags_become_fields(line, meant):
    scenario = tc.Scenario.from_command(line)
    assert {name: getattr(scenario, name) for name in meant} == meant
    assert scenario.unmodelled is None


@pytest.mark.parametrize(
    ("line", "named"),
    [
        (f"{VLLM} --load-format bitsandbytes", "--load-format"),
        (f"{VLLM} --max-logprobs 1000", "--max-logprobs"),
        (f"{VLLM} --enable-chunked-prefill=False", "--no-enable-chunked-prefill"),
        (f"{VLLM} --all2all-backend naive", "--all2all-backend"),
        (f"{VLLM} " + """--limit-mm-per-prompt '{"image": 0}'""", "--limit-mm-per-prompt"),
        (f'{VLLM} "$@"', "whatever the script is called with ($@)"),
        *(
            (f"{name}=1 {VLLM}", name)
            for name in ("NCCL_ALGO", "CUDA_LAUNCH_BLOCKING", "UCX_TLS", "HSA_NO_SCRATCH")
        ),
        (f"docker run -e LMCACHE_LOCAL_CPU=True --rm vllm/vllm-openai {MODEL}", "LMCACHE_LOCAL_CPU"),
        (f"export TORCH_COMPILE_DISABLE=1; {VLLM}", "TORCH_COMPILE_DISABLE"),
    ],
)
def test_what_may_matter_is_named(line, named):
    assert tc.Scenario.from_command(line).unmodelled == named


def test_without_peer_to_peer_collectives_go_through_the_host():
    line = "vllm serve Qwen/Qwen3-32B -tp 4"
    through_the_host = record(line, device="L40S", set={"comm_grid/node/peer_to_peer": False})
    disabled = record(f"NCCL_P2P_DISABLE=1 {line}", device="L40S")
    assert disabled["latency/ttft_ms"] == pytest.approx(through_the_host["latency/ttft_ms"], rel=0.05)
    assert disabled["latency/ttft_ms"] > 1.5 * record(line, device="L40S")["latency/ttft_ms"]
    assert "NCCL_P2P_DISABLE" in record(f"NCCL_P2P_DISABLE=1 {line}")["message"]


def test_batches_past_the_largest_graph_are_slower():
    small = "sglang serve --model-path Qwen/Qwen3-0.6B --cuda-graph-max-bs-decode"
    tpot_ms = {(size, clients): record(f"{small} {size}", concurrency=clients)["step/decode_ms"]
               for size in (8, 64) for clients in (8, 32)}  # fmt: skip
    assert tpot_ms[8, 8] == tpot_ms[64, 8]
    assert tpot_ms[8, 32] > 1.3 * tpot_ms[64, 32]


def test_tensorrt_llm_refuses_a_prompt_that_it_cannot_chunk():
    with pytest.raises(tc.InputError, match="would refuse prompts of 9,000 tokens"):
        record(TRTLLM, input_len=9000)
    assert "were refused" in record(TRTLLM, input_len=6000, input_len_std=3000, num_requests=100)["message"]
    assert record(f"{TRTLLM} --enable_chunked_prefill", input_len=9000)["status"] == "ok"


def test_an_embedding_server_makes_no_tokens():
    embedding = record("vllm serve Qwen/Qwen3-0.6B --runner pooling --convert embed --max-model-len 1024")
    assert embedding["throughput/output_tokens_per_s"] is None
    first_token_ms = record("vllm serve Qwen/Qwen3-0.6B", output_len=1)["latency/ttft_ms"]
    assert embedding["throughput/requests_per_s"] == pytest.approx(1e3 / first_token_ms, rel=0.25)


def test_only_the_engines_own_abbreviations_are_taken():
    """In vLLM's parser --max-num-s begins two flags, and --pp begins one that sets no degree."""
    assert tc.Scenario.from_command(f"{VLLM} --max-num-se 8 --enf").max_num_seqs == 8
    ambiguous = tc.Scenario.from_command(f"{VLLM} --max-num-s 8")
    assert (ambiguous.max_num_seqs, ambiguous.unmodelled) == (None, "--max-num-s")
    with pytest.raises(tc.InputError, match="vLLM spells --pp with one dash"):
        tc.Scenario.from_command(f"{VLLM} --pp 2")
