import pytest

import tensor_cast as tc

EXPERT_BYTES = 3 * 2880 * 2880 * 17 / 32
"""One of gpt-oss's, in blocks of 32 values and 17 bytes."""


def gpt_oss(**fields):
    return tc.deploy("openai/gpt-oss-120b", **{"device": "RTX_5090", "engine": "llamacpp"} | fields)


def test_the_fewest_experts_that_fit_stay_on_the_host():
    pool = gpt_oss()
    layers = pool.ggml.placement.n_cpu_moe
    assert pool.fits and pool.ggml.placement.n_gpu_layers == 37
    with pytest.raises(tc.InputError, match="does not fit"):
        gpt_oss(n_cpu_moe=layers - 1, n_gpu_layers=99, max_model_len=4096, reserved_memory_gb=1)
    embeddings = 201088 * 2880 * 34 / 32
    assert pool.memory.host_bytes == pytest.approx(layers * 128 * EXPERT_BYTES + embeddings, rel=0.004)
    assert gpt_oss(n_cpu_moe=layers + 1).decode_ms(1, 100) > pool.decode_ms(1, 100)


def test_the_cpu_reads_a_tokens_experts_and_a_prompt_sends_them_all():
    def pool(**host):
        return gpt_oss(n_cpu_moe=20, routing_skew=0, set={f"host/{name}": host[name] for name in host})

    slow, fast = pool(bandwidth_gb_s=25, link_gb_s=10), pool(bandwidth_gb_s=50, link_gb_s=20)
    token_ms = 20 * 4 * EXPERT_BYTES * (1 / 25 - 1 / 50) / 1e6
    assert slow.decode_ms(1, 100) - fast.decode_ms(1, 100) == pytest.approx(token_ms, rel=0.004)
    pass_ms = 20 * 128 * EXPERT_BYTES * (1 / 10 - 1 / 20) / 0.8 / 1e6
    assert slow.prefill_ms(1024) - fast.prefill_ms(1024) == pytest.approx(2 * pass_ms, rel=0.004)
    assert pool(cpu_tflops=0.01).decode_ms(1, 100) > 20 * 4 * 2 * 3 * 2880 * 2880 / 1e7


def test_a_dense_model_leaves_whole_layers_and_their_caches():
    fields = {"device": "RTX_4090", "weights": "q4_k_m", "max_model_len": 8192}
    pool = tc.deploy("meta-llama/Llama-3.1-70B", **fields)
    layers = pool.ggml.placement.n_gpu_layers
    with pytest.raises(tc.InputError, match="does not fit"):
        tc.deploy("meta-llama/Llama-3.1-70B", **fields, n_gpu_layers=layers + 1, reserved_memory_gb=1)
    assert tc.deploy("meta-llama/Llama-3.1-70B", **fields, n_gpu_layers=layers, reserved_memory_gb=1).fits
    assert pool.memory.kv_pool_bytes == (layers - 1) * 8192 * 2 * 1024 * 2
    whole_bytes = 39.59 * 2**30 + 80 * 8192 * 2 * 1024 * 2
    held_bytes = pool.memory.weights_bytes + pool.memory.kv_pool_bytes + pool.memory.host_bytes
    assert held_bytes == pytest.approx(whole_bytes, rel=0.001)


def test_a_host_that_is_too_small_is_named():
    result = tc.simulate("openai/gpt-oss-120b", device="RTX_5090", n_ubatch=512, set={"host/memory_gib": 16})
    assert result.status == "does_not_fit" and "of the host's memory" in result.message


def test_a_desktop_is_told_of_offload_and_not_only_of_more_cards():
    assert "or with engine llamacpp" in tc.simulate("openai/gpt-oss-120b", device="RTX_5090").message


def test_cards_hold_the_same_bytes_unless_the_split_is_given():
    fields = {"device": "RTX_3090", "num_devices": 2}
    balanced, even = gpt_oss(**fields), gpt_oss(**fields, tensor_split="even")
    assert even.tensor_split == "19,18" and balanced.layout.pp == 2
    assert balanced.fits and balanced.ggml.placement.n_cpu_moe < even.ggml.placement.n_cpu_moe
    assert (
        gpt_oss(**fields, tensor_split=balanced.tensor_split).memory.host_bytes == balanced.memory.host_bytes
    )


def test_vllm_reads_its_offloaded_weights_over_the_link_in_every_step():
    fields = {"device": "RTX_4090", "set": {"host/link_gb_s": 25}, "enforce_eager": True}
    plain, offloaded = (tc.deploy("Qwen/Qwen3-8B", **fields, cpu_offload_gb=gib) for gib in (0, 4))
    moved_bytes = plain.memory.weights_bytes - offloaded.memory.weights_bytes
    assert moved_bytes == offloaded.memory.host_bytes
    assert 0 <= moved_bytes - 4 * 2**30 < 2 * 2 * 4096 * 12288  # it stops after the matrix that gets there
    copy_ms = moved_bytes / (0.8 * 25e6)
    assert offloaded.decode_ms(1, 100) == pytest.approx(plain.decode_ms(1, 100) + copy_ms, rel=0.05)
    command = tc.Scenario.from_command("vllm serve Qwen/Qwen3-8B --cpu-offload-gb 4")
    assert (command.cpu_offload_gb, command.unmodelled) == (4, None)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"device": "M3_ULTRA", "n_cpu_moe": 3}, "shares its memory"),
        ({"engine": "vllm", "n_cpu_moe": 3}, "a setting of llamacpp"),
        ({"cpu_offload_gb": 3}, "a setting of vllm"),
        ({"memory_fraction": 0.9}, "no such setting"),
        ({"num_devices": 2, "tp": 2}, "its cards share the layers"),
        ({"num_devices": 2, "tensor_split": "1,2,3"}, "3 shares"),
        ({"tensor_split": "half"}, "a positive share"),
        ({"kv_dtype": "q8_0", "flash_attention": False}, "needs `?flash_attention"),
        ({"max_num_seqs": 257}, "256 slots"),
    ],
)
def test_what_cannot_run_is_refused(fields, message):
    with pytest.raises(tc.InputError, match=message):
        gpt_oss(**fields)


def test_servers_on_one_host_share_its_memory_bandwidth():
    fields = {"n_cpu_moe": 20, "routing_skew": 0, "pp": 1, "set": {"host/bandwidth_gb_s": 50}}
    one, two = (gpt_oss(num_devices=count, **fields).decode_ms(1, 100) for count in (1, 2))
    assert two - one == pytest.approx(20 * 4 * EXPERT_BYTES / 50e6, rel=0.004)
