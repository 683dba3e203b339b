"""The small Llama has 4 layers of width 256, 8 heads and 2 KV heads of 32, an MLP of 512 and 1,024 tokens."""

from collections import Counter

import pytest

from tensor_cast.batch import Sequences, Step
from tensor_cast.capture import load_model
from tensor_cast.errors import InputError
from tensor_cast.passes.layout import valid_layouts
from tensor_cast.passes.mesh import Mesh
from tensor_cast.passes.split import layers_per_stage

DECODE = Step(decode=(Sequences(10, 1, 100),))
TABLE = 1024 * 256


def kinds(built, step=DECODE):
    counts = Counter()
    for op in built.operators(step):
        counts[op.kind] += op.count
    return counts


def layer(tp, kv_heads):
    return (2 * 256 * 256 + 3 * 256 * 512) / tp + 2 * kv_heads * 32 * 256 + 2 * 256


@pytest.mark.parametrize("fused_qkv", [False, True])
@pytest.mark.parametrize(("tp", "kv_heads"), [(1, 2), (2, 1), (8, 1)])
def test_matrices_are_split_while_norms_and_spare_kv_heads_are_replicated(
    replica, write_model, tp, kv_heads, fused_qkv
):
    folder = write_model(model_type="phi3", pad_token_id=0) if fused_qkv else write_model()
    assert replica(folder, tp=tp).stages[0].weights_bytes == 2 * (
        4 * layer(tp, kv_heads) + 2 * TABLE / tp + 256
    )


def test_the_vocabulary_is_padded_before_it_is_split(replica, write_model):
    plain, odd = (replica(write_model(str(size), vocab_size=size), tp=2) for size in (1024, 1025))
    assert odd.stages[0].weights_bytes - plain.stages[0].weights_bytes == 2 * 2 * 32 * 256


def test_two_all_reduces_a_layer_and_one_after_the_embedding(replica, write_model):
    built = replica(write_model(), tp=2)
    assert (kinds(built)["all_reduce"], kinds(built)["all_gather"]) == (2 * 4 + 1, 1)
    assert {op.bytes_moved for op in built.operators(DECODE) if op.kind == "all_reduce"} == {10 * 256 * 2}


def test_branches_that_are_added_first_share_one_all_reduce(replica, write_model):
    assert kinds(replica(write_model(model_type="gpt_neox"), tp=2))["all_reduce"] == 4 + 1
    assert kinds(replica("moonshotai/Kimi-K2.5", tp=4))["all_reduce"] == 2 * 61 + 1


def test_a_norm_across_heads_needs_a_sum_across_ranks(replica, write_model):
    assert kinds(replica(write_model(model_type="olmo2"), tp=2))["all_reduce"] == 3 * 4 + 1


def test_a_served_layer_is_the_kernels_that_an_engine_launches(replica, write_model):
    ops = [op for op in replica(write_model()).operators(DECODE) if op.count == 4]
    assert [op.kind for op in ops] == [
        "fused",
        "linear",
        "fused",
        "attention",
        "linear",
        "fused",
        "linear",
        "fused",
        "linear",
    ]
    assert (ops[1].shape, ops[6].shape) == ("10×256 @ 256×384 bf16", "10×256 @ 256×1024 bf16")
    assert ops[0].bytes_moved == ops[5].bytes_moved == 4 * 10 * 256 * 2 + 256 * 2  # residual sum and norm
    assert ops[7].bytes_moved == 3 * 10 * 512 * 2


def test_eager_keeps_every_linear_apart(replica, write_model):
    assert kinds(replica(write_model(), engine="eager"))["linear"] == 4 * 7 + 1


@pytest.mark.parametrize(
    ("layers", "pp", "expected"),
    [(36, 3, [12, 12, 12]), (61, 4, [15, 15, 16, 15]), (7, 4, [2, 2, 2, 1]), (5, 2, [3, 2])],
)
def test_leftover_layers_go_to_the_middle_then_the_first_stage(layers, pp, expected):
    assert layers_per_stage(layers, pp) == expected


def test_end_stages_hold_the_embedding_and_the_head_even_when_tied(replica, write_model):
    built = replica(write_model(tie_word_embeddings=True), pp=3)
    one = layer(1, 2)
    assert [stage.weights_bytes / 2 for stage in built.stages] == [one + TABLE, 2 * one, one + TABLE + 256]
    assert [stage.cache_bytes(1) for stage in built.stages] == [256, 512, 256]
    assert kinds(built)["send_recv"] == 2


def test_only_the_stage_at_a_node_boundary_sends_over_the_network(replica):
    sends = [
        op.time_us
        for op in replica("Qwen/Qwen3-32B", tp=4, pp=4).operators(Step((Sequences(1, 8192, 0),)))
        if op.kind == "send_recv"
    ]
    assert sends[0] == sends[2] < sends[1] / 3


@pytest.mark.parametrize(
    ("layout", "held", "width"),
    [
        ({"tp": 8, "ep": 8}, 48, 2048),
        ({"tp": 2, "attention_dp": 4, "ep": 2}, 192, 512),
        ({"attention_dp": 32, "ep": 32}, 12, 2048),
    ],
)
def test_experts_span_the_whole_stage(replica, layout, held, width):
    weights = replica("moonshotai/Kimi-K2-Instruct", **layout).stages[0].graph.weights()
    down = weights["model.layers.5.mlp.experts.down_proj"]
    assert (down.copies, down.rows, down.columns) == (held, 7168, width)
    assert weights["model.layers.5.mlp.shared_experts.down_proj.weight"].columns == 2048 / layout.get("tp", 1)


def test_wide_ep_sends_each_token_once_to_each_rank_it_needs(replica):
    dispatch, combine = (
        op
        for op in replica("deepseek-ai/DeepSeek-V3", attention_dp=32, ep=32).operators(DECODE)
        if op.kind == "alltoall"
    )
    reached = 32 * (1 - (31 / 32) ** 8)
    assert dispatch.bytes_moved == pytest.approx(10 * reached * 7168)  # in fp8, and back in bf16
    assert combine.bytes_moved == pytest.approx(2 * dispatch.bytes_moved)


def test_sliced_experts_gather_every_ranks_tokens(replica):
    counts = kinds(replica("deepseek-ai/DeepSeek-V3", attention_dp=8))
    assert (counts["all_gather"], counts["reduce_scatter"], counts["all_reduce"]) == (58, 58, 0)


def test_a_large_weight_that_no_rule_shards_is_a_warning(replica, write_model):
    folder = write_model(
        model_type="zamba2",
        num_hidden_layers=2,
        layers_block_type=["mamba", "hybrid"],
        hybrid_layer_ids=[1],
        intermediate_size=4096,
    )
    assert any("no rule shards" in warning for warning in replica(folder, tp=2).warnings)


def test_valid_layouts_use_every_device(write_model):
    assert set(valid_layouts(load_model(write_model()), 6)) == {
        Mesh(tp=tp, pp=pp, replicas=6 // (tp * pp)) for tp, pp in [(1, 1), (1, 2), (1, 3), (2, 1), (2, 3)]
    }


@pytest.mark.parametrize(
    ("devices", "degrees", "cause"),
    [
        (6, {"tp": 3}, "8 attention heads"),
        (8, {"tp": 3}, "does not divide"),
        (8, {"pp": 8}, "4 layers"),
        (8, {"ep": 2}, "no experts"),
    ],
)
def test_a_layout_that_cannot_work_says_why_and_lists_those_that_can(write_model, devices, degrees, cause):
    with pytest.raises(InputError, match=f"{cause}.*Layouts that can.*tp=2"):
        valid_layouts(load_model(write_model()), devices, **degrees)
