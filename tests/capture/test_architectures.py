"""Caches and weights of real architectures, against hand arithmetic and published figures."""

import pytest

from tensor_cast.batch import Sequences, Step
from tensor_cast.capture import load_model
from tensor_cast.errors import InputError
from tensor_cast.formats import GIB
from tensor_cast.graph.ops import Experts


def cache_bytes(built, tokens):
    return built.stages[0].cache_bytes(tokens)


def test_an_explicit_head_dim_wins_and_only_kv_heads_are_cached(replica):
    assert cache_bytes(replica("Qwen/Qwen3-0.6B"), 1) == 2 * 28 * 8 * 128 * 2 == 114_688


def test_a_null_window_is_full_attention(replica, write_model):
    built = replica(write_model(model_type="mistral", sliding_window=None))
    assert cache_bytes(built, 100_000) == 100_000 * 4 * 2 * 2 * 32 * 2


def test_each_rank_keeps_a_whole_kv_head(replica):
    assert cache_bytes(replica("Qwen/Qwen3-32B", tp=32), 1) == 64 * 2 * 1 * 128 * 2


@pytest.mark.parametrize("tp", [1, 8])
def test_the_latent_is_whole_on_every_rank_even_under_text_config(replica, tp):
    assert cache_bytes(replica("moonshotai/Kimi-K2.5", tp=tp), 1) == 61 * (512 + 64) * 2 == 70_272


def test_latent_decode_reads_the_shared_entry_once(replica):
    step = Step(decode=(Sequences(570, 1, 8000),))
    op = next(
        op for op in replica("deepseek-ai/DeepSeek-V3").operators(step) if op.kind == "latent_attention"
    )
    assert op.bytes_moved == pytest.approx(570 * 8000 * 576 * 2, rel=0.1)
    assert op.flops == pytest.approx(570 * 8000 * 128 * 2 * (576 + 512), rel=0.03)


def test_sliding_layers_count_at_length_one_and_stop_at_their_window(replica):
    assert cache_bytes(replica("openai/gpt-oss-120b"), 1) == 36 * 2048 == 73_728
    assert cache_bytes(replica("openai/gpt-oss-120b", kv_dtype="fp8"), 65_536) == 18 * 1024 * (65_536 + 128)


def test_a_sparse_model_caches_its_indexer_keys_and_attends_to_few(replica):
    built = replica("deepseek-ai/DeepSeek-V3.2", kv_dtype="fp8")
    assert cache_bytes(built, 1) == 61 * (656 + 132)  # vLLM's fp8_ds_mla entry, and a key with its scale

    def flops(kind, context):
        return next(
            op.flops for op in built.operators(Step(decode=(Sequences(1, 1, context),))) if op.kind == kind
        )

    assert flops("latent_attention", 100_000) == flops("latent_attention", 10_000)
    assert flops("indexer", 100_000) == pytest.approx(100_000 * 64 * 128 * 2, rel=0.01)


def test_a_hybrid_holds_a_fixed_state_and_a_cache_for_its_attention_layers(replica):
    state = 32 * 128 * 128 * 4 + 3 * (2 * 16 * 128 + 32 * 128) * 2
    built = replica("Qwen/Qwen3-Next-80B-A3B-Instruct")
    assert cache_bytes(built, 1000) == 36 * state + 12 * 1000 * 2 * 2 * 256 * 2


def test_a_mamba_layer_is_one_scan_with_its_state(replica):
    state = 64 * 64 * 128 * 4 + 3 * (64 * 64 + 2 * 8 * 128) * 2
    built = replica("nvidia/NVIDIA-Nemotron-3-Nano-30B-A3B-BF16", tp=2)
    assert cache_bytes(built, 10) == 23 * state / 2 + 6 * 10 * 2 * 128 * 2


def test_every_expert_is_resident_and_few_are_active():
    model = load_model("mistralai/Mixtral-8x7B-v0.1")
    assert model.total_parameters == pytest.approx(46.7e9, rel=1e-3)  # as Mistral AI states them
    assert model.active_parameters == pytest.approx(12.9e9, rel=2e-3)


def test_experts_have_their_own_width_after_the_dense_layers():
    ((op, layers),) = load_model("deepseek-ai/DeepSeek-V3").trace.graph.ops(Experts)
    assert (layers, op.intermediate, op.experts, op.top_k) == (58, 2048, 256, 8)


def test_llama_4_routes_each_token_to_one_expert(replica):
    step = Step((Sequences(1, 4096, 0),))
    built = replica("meta-llama/Llama-4-Scout-17B-16E-Instruct", routing_skew=0)
    op = next(op for op in built.operators(step) if op.kind == "experts")
    assert op.flops == pytest.approx(4096 * 3 * 2 * 5120 * 8192, rel=0.01)


def test_a_known_architecture_under_another_name_needs_no_remote_code(write_model):
    folder = write_model(
        model_type="house_brand", architectures=["LlamaForCausalLM"], auto_map={"AutoConfig": "x.Y"}
    )
    assert load_model(folder).total_parameters == load_model(write_model("plain")).total_parameters


def test_a_tied_head_is_stored_once_and_still_computed(replica, write_model):
    tied, untied = (replica(write_model(str(tie), tie_word_embeddings=tie)) for tie in (True, False))
    assert untied.stages[0].weights_bytes - tied.stages[0].weights_bytes == 1024 * 256 * 2
    head = next(op for op in tied.operators(Step((Sequences(3, 100, 0),))) if op.name == "lm_head")
    assert head.flops == 3 * 2 * 1024 * 256


@pytest.mark.parametrize(
    ("weights", "logged_gib"), [("bf16", 14.99), ("fp8", 8.49), ("int4", 5.38), ("fp32", 29.98)]
)
def test_weights_match_vllm_start_up_logs(replica, weights, logged_gib):
    """Llama-3.1-8B under vLLM 0.19, as logged by the llm-d planner project."""
    built = replica("meta-llama/Llama-3.1-8B", weights=weights)
    assert built.stages[0].weights_bytes / GIB == pytest.approx(logged_gib, rel=0.015)


def test_a_draft_layer_adds_one_layer_of_weights_and_cache(replica):
    plain, drafting = (replica("deepseek-ai/DeepSeek-V3", speculative_tokens=n) for n in (None, 1))
    assert cache_bytes(drafting, 1) == 62 * 1152
    # DeepSeek gives 11.5B parameters of its own for the module, which are a byte each.
    assert drafting.stages[0].weights_bytes - plain.stages[0].weights_bytes == pytest.approx(11.5e9, rel=0.03)


def test_a_draft_model_brings_all_its_weights(replica):
    plain = replica("Qwen/Qwen3-32B")
    drafting = replica("Qwen/Qwen3-32B", speculative_tokens=3, draft_model="Qwen/Qwen3-0.6B")
    assert drafting.stages[0].weights_bytes - plain.stages[0].weights_bytes == 2 * 596_049_920


def test_speculation_needs_something_to_draft_with(replica):
    with pytest.raises(InputError, match="no multi-token-prediction layer"):
        replica("Qwen/Qwen3-32B", speculative_tokens=2)


def test_a_look_alike_or_a_default_size_is_a_warning(replica, write_model):
    assert "has no LlamaForRewards" in replica(write_model(architectures=["LlamaForRewards"])).warnings[0]
    folder = write_model(
        "nested", model_type="llava", text_config={"model_type": "llama", "num_hidden_layers": 2}
    )
    assert "hidden_size 4096" in replica(folder).warnings[0]


def test_a_draft_model_with_another_vocabulary_is_a_warning(replica, write_model):
    built = replica("Qwen/Qwen3-0.6B", speculative_tokens=2, draft_model=write_model())
    assert "vocabulary of 1,024" in built.warnings[0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"intermediate_size": None}, "has no intermediate_size"),
        ({"intermediate_size": 0}, "intermediate_size is 0"),
        ({"hidden_size": "256"}, "hidden_size is '256'"),
        ({"num_key_value_heads": 3}, "not a multiple of its 3 KV heads"),
    ],
)
def test_a_missing_or_impossible_size_is_named(write_model, changes, cause):
    with pytest.raises(InputError, match=cause):
        load_model(write_model(**changes))
