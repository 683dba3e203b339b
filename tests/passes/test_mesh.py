"""The small Llama has 4 layers of width 256, 8 heads and 2 KV heads of 32, an MLP of 512 and 1,024 tokens."""

import random
from collections import Counter

import pytest

import tensor_cast as tc
from tensor_cast.batch import Sequences, Step
from tensor_cast.capture.stored import WantedTrace
from tensor_cast.cost.expert_kernels import imbalance
from tensor_cast.graph.ops import Collective, Experts
from tensor_cast.integrations.printing.launch_script import launch
from tensor_cast.passes.mesh import Axis, Mesh, Placement, moves

DEEPSEEK = "deepseek-ai/DeepSeek-V3"
PROMPT, DECODE = Step((Sequences(1, 64, 0),)), Step(decode=(Sequences(16, 1, 1023),))
SMALL_MOE = {
    "model_type": "deepseek_v3",
    "num_key_value_heads": 8,
    "first_k_dense_replace": 1,
    "n_routed_experts": 16,
    "n_group": 1,
    "topk_group": 1,
    "num_experts_per_tok": 2,
    "moe_intermediate_size": 64,
    "q_lora_rank": 48,
    "kv_lora_rank": 32,
    "qk_rope_head_dim": 16,
    "qk_nope_head_dim": 32,
    "v_head_dim": 32,
}


def sent(built, step, name=""):
    """Each collective's kind, ranks and stride, with the bytes of one call."""
    stage = built.stages[0]
    symbols = stage.symbols(step)
    return [
        (op.collective, op.ranks, op.stride, op.message_bytes(symbols))
        for op, _ in stage.graph.ops(Collective)
        if name in op.name and op.message_bytes(symbols)
    ]


def flops(built, step, *categories):
    return sum(op.count * op.flops for op in built.operators(step) if op.category in categories)


def test_strides_follow_from_the_order_of_the_axes():
    mesh = Mesh(replicas=3, pp=2, attention_dp=4, cp=2, tp=8)
    assert [mesh[name] for name in ("tp", "cp", "attention_dp", "pp")] == [(8, 1), (2, 8), (4, 16), (2, 64)]
    assert mesh["attention_dp", "cp"] == (8, 8)


def test_a_tensor_shrinks_before_it_grows():
    assert moves(Placement("partial", 16), Placement("replicate", 8)) == [
        (Axis(2, 8), "partial", "shard_tokens"),
        (Axis(8), "partial", "replicate"),
    ]
    assert moves(Placement("partial", 2), Placement("replicate", 8)) == [
        (Axis(2), "partial", "replicate"),
        (Axis(4, 2), "shard_tokens", "replicate"),
    ]


def test_sequence_parallelism_halves_each_all_reduce_and_norms_a_share(replica, write_model):
    built = replica(write_model(), tp=2, sequence_parallel=True)
    hidden = 64 * 256 * 2
    assert sent(built, PROMPT, "_proj") == [("reduce_scatter", 2, 1, hidden)] * 2
    assert sent(built, PROMPT, "layernorm") == [("all_gather", 2, 1, hidden)] * 2
    norm = next(op for op in built.operators(PROMPT) if "post_attention" in op.name and op.kind == "fused")
    assert norm.bytes_moved == 4 * hidden / 2 + 256 * 2


def test_an_mlp_on_fewer_ranks_takes_a_part_of_the_tokens(replica, write_model):
    built = replica(write_model(), tp=8, mlp_tp=2)
    assert sent(built, PROMPT, "down_proj") == [
        ("all_reduce", 2, 1, 16 * 512),
        ("all_gather", 4, 2, 64 * 512),
    ]
    assert "16×256 @ 256×512 bf16" in [op.shape for op in built.operators(PROMPT)]


def test_modules_on_more_ranks_take_the_tokens_of_several_attention_ranks(replica, write_model):
    built = replica(write_model(**SMALL_MOE), tp=2, attention_dp=4, ep=8, mlp_tp=8, o_proj_tp=4, head_tp=8)
    row = 256 * 2
    assert sent(built, DECODE, "mlp.down_proj") == [
        ("reduce_scatter", 4, 2, 64 * row),
        ("all_reduce", 2, 1, 16 * row),
    ]
    assert sent(built, DECODE, "self_attn")[:3] == [
        ("alltoall", 2, 2, 16 * row / 2),
        ("reduce_scatter", 2, 2, 32 * row),
        ("all_reduce", 2, 1, 16 * row),
    ]
    assert sent(built, DECODE, "lm_head") == [
        ("alltoall", 4, 2, 64 * 128 * 2),
        ("all_gather", 2, 1, 16 * 2048),
    ]
    shapes = {op.shape for op in built.operators(DECODE)}
    assert {"32×64 @ 64×256 bf16", "64×64 @ 64×256 bf16", "64×256 @ 256×128 bf16"} <= shapes


def test_cp_shares_a_prompt_evenly_and_gathers_its_keys(replica, write_model):
    built = replica(write_model(), cp=4)
    assert flops(built, PROMPT, "attention") == 4 * 8 * (64 * 65 / 2) * 2 * 64 / 4
    assert sent(built, PROMPT) == [("all_gather", 4, 1, 64 * 2 * 64 * 2)]
    assert flops(built, DECODE, "attention") == 4 * 4 * 8 * 1024 * 2 * 64  # four of the decodes


def test_dcp_reads_a_share_of_the_cache_for_all_the_heads_of_its_group(replica):
    built = replica(DEEPSEEK, tp=8, dcp=8)
    assert built.stages[0].cache_bytes(8) == 61 * 576 * 2
    assert sent(built, DECODE, "self_attn")[:3] == [
        ("all_gather", 8, 1, 16 * 128 * 576 * 2),
        ("all_gather", 8, 1, 8 * 16 * 128 * 4),
        ("reduce_scatter", 8, 1, 16 * 128 * 512 * 2),
    ]
    scores, absorbed = 16 * 128 * (1024 / 8), 16 * 16 * 2 * 128 * 512
    assert flops(built, DECODE, "attention") == pytest.approx(61 * 2 * (scores * (576 + 512) + absorbed))
    assert sent(built, Step((Sequences(1, 64, 800),)), "self_attn")[0] == ("all_gather", 8, 1, 800 * 576 * 2)


def test_deepseek_holds_eight_times_the_tokens_with_dcp():
    plain, split = (tc.deploy(DEEPSEEK, device="H200", num_devices=8, dcp=dcp) for dcp in (1, 8))
    assert split.kv_capacity_tokens == pytest.approx(8 * plain.kv_capacity_tokens, rel=0.01)


def test_redundant_experts_take_memory_and_even_the_load(replica):
    plain, copied = (
        replica(DEEPSEEK, attention_dp=64, ep=64, **more) for more in ({}, {"num_redundant_experts": 64})
    )
    expert = 3 * 7168 * 2048 * (1 + 4 / 128**2)
    assert copied.stages[0].weights_bytes - plain.stages[0].weights_bytes == 58 * expert
    step, even = Step((Sequences(1, 4096, 0),)), 58 * 4096 * 8 * 6 * 7168 * 2048
    assert even < flops(copied, step, "experts") < 1.1 * even < 1.5 * even < flops(plain, step, "experts")


def test_a_copy_of_the_busier_expert_halves_its_load():
    # With a skew of 1, the two have e^±0.5616 = 1.7534 and 0.5703 of the load, 2.3237 together.
    assert imbalance(2, 1, 1.0, 2, 2) == pytest.approx(1.7534 / (2.3237 / 2), rel=1e-4)
    assert imbalance(2, 1, 1.0, 3, 3) == pytest.approx(1.7534 / 2 / (2.3237 / 3), rel=1e-4)


def test_shared_experts_on_their_own_ranks_get_every_token_and_can_hold_the_rest_up(replica):
    few, enough = (
        replica(DEEPSEEK, attention_dp=32 + n, ep=32 + n, shared_expert_ranks=n, routing_skew=0)
        for n in (1, 8)
    )
    weights = few.stages[0].graph.weights()
    assert weights["model.layers.5.mlp.experts.down_proj"].copies == 8
    assert not any("shared" in name for name in weights)
    assert sent(few, DECODE, "dispatch")[0][3] == pytest.approx(16 * (32 * (1 - (31 / 32) ** 8) + 1) * 7168)
    step = Step((Sequences(1, 4096, 0),))
    few_us, enough_us = (
        next(op.time_us for op in built.operators(step) if op.kind == "experts") for built in (few, enough)
    )
    assert few_us > max(33 * 4096 * 6 * 7168 * 2048 / 1979e6, enough_us)


def test_each_rank_with_its_own_tower_encodes_its_own_images(replica):
    split, apart = (replica("Qwen/Qwen3-VL-2B-Instruct", tp=4, images=6, vision_tp=n) for n in (4, 1))
    one_us = apart.encoder.stage.time_us(Step((Sequences(1, apart.encoder.encoded_len(0), 0),)))
    assert apart.encoder.time_us(1, 0) == pytest.approx(2 * one_us)
    assert Counter(op.collective for op, _ in apart.encoder.stage.graph.ops(Collective)) == {"all_gather": 1}
    layer = 4 * 1024**2 + 2 * 1024 * 4096
    more = apart.stages[0].weights_bytes - split.stages[0].weights_bytes
    assert more == pytest.approx(2 * 24 * layer * 3 / 4, rel=0.25)


@pytest.mark.parametrize("seed", range(30))
def test_the_ranks_hold_and_do_the_whole_model_plus_declared_copies(replica, write_model, seed):
    draw, folder = random.Random(seed), write_model(**SMALL_MOE)
    tp, dp, cp, pp = (draw.choice(each) for each in ([1, 2, 4], [1, 2, 4], [1, 1, 2], [1, 2]))
    width = tp * dp * cp
    degrees = [n for n in (1, 2, 4, 8, 16, 32) if width % n == 0]
    own = {name: draw.choice(degrees) for name in ("mlp_tp", "o_proj_tp", "head_tp")}
    ep = draw.choice([n for n in degrees if n <= 16])
    redundant = draw.choice([0, ep]) * (ep > 1)
    fields = own | {"sequence_parallel": tp > 1 and draw.random() < 0.5, "num_redundant_experts": redundant}
    fields["dcp"] = draw.choice([n for n in degrees if tp % n == 0])
    built = replica(folder, tp=tp, attention_dp=dp, cp=cp, pp=pp, ep=ep, **fields)

    def copies(name):
        ranks = {"o_proj": own["o_proj_tp"], "lm_head": own["head_tp"], "layers.0.mlp": own["mlp_tp"]}
        ranks |= dict.fromkeys(["q_b_proj", "kv_b_proj", "embed", "shared_experts"], tp)
        ranks[".experts"] = width * 16 / (16 + redundant)
        return width / next((n for part, n in ranks.items() if part in name), 1)

    whole = replica(folder)
    held = sum(width * w.elements for stage in built.stages for w in stage.graph.weights().values())
    assert held == pytest.approx(
        sum(w.elements * copies(n) for n, w in whole.stages[0].graph.weights().items())
    )
    assert sum(stage.cache_bytes(64) for stage in built.stages) * fields["dcp"] == whole.stages[
        0
    ].cache_bytes(64)

    def split_flops(each):
        parts = ("o_proj", "q_b_proj", "gate_proj", "down_proj")
        return sum(
            op.count * op.flops for op in each.operators(PROMPT) if op.name.split("+")[0].endswith(parts)
        )

    assert width * split_flops(built) == pytest.approx(dp * split_flops(whole))
    tokens = next(op.tokens for op, _ in built.stages[-1].graph.ops(Experts))
    assert tokens(built.stages[-1].symbols(PROMPT)) == dp * 64


def test_a_new_layout_needs_no_new_trace(write_model, monkeypatch):
    fields = {"model": write_model(**SMALL_MOE), "device": "H100", "num_devices": 8}
    tc.deploy(**fields)
    monkeypatch.setattr(WantedTrace, "get", None)
    splits = {"tp": 4, "cp": 2, "dcp": 2, "mlp_tp": 1, "sequence_parallel": True, "num_redundant_experts": 8}
    assert tc.deploy(**fields, **splits).decode_ms(1, 10) > 0


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"dcp": 2, "tp": 2}, "same KV head"),
        ({"cp": 3}, "does not divide num_devices"),
        ({"sequence_parallel": True, "tp": 1}, "tp above 1"),
        ({"mlp_tp": 3}, "must divide tp"),
        ({"enable_eplb": True}, "`ep` above 1"),
        ({"shared_expert_ranks": 1}, "no shared experts"),
        ({"vision_tp": 1}, "takes images"),
    ],
)
def test_a_split_that_cannot_work_says_why(write_model, fields, cause):
    with pytest.raises(tc.InputError, match=cause):
        tc.simulate(write_model(), device="H100", num_devices=8, **fields)


def test_a_split_that_the_engine_lacks_is_named_and_does_not_move_the_layout():
    result = tc.simulate(DEEPSEEK, device="H200", num_devices=8, mlp_tp=1)
    assert "vllm has no setting" in result.message
    assert result.to_record()["layout/tp"] == 8


WIDE = {"num_devices": 16, "tp": 2, "attention_dp": 8, "ep": 16}


@pytest.mark.parametrize(
    ("fields", "flag"),
    [
        ({"tp": 8, "dcp": 8}, "--decode-context-parallel-size 8"),
        ({"tp": 4, "cp": 2}, "--prefill-context-parallel-size 2"),
        (WIDE | {"num_redundant_experts": 16}, '{"num_redundant_experts": 16}'),
        ({"engine": "sglang", "tp": 1, "cp": 8}, "--tp-size 8"),
        ({"engine": "sglang", "tp": 8, "dcp": 4}, "--dcp-size 4"),
        (WIDE | {"engine": "sglang"}, "--enable-dp-lm-head"),
        (WIDE | {"engine": "sglang", "mlp_tp": 1, "head_tp": 16}, "--moe-dense-tp-size 1"),
        (
            WIDE | {"engine": "trtllm", "tp": 1, "attention_dp": 16, "num_redundant_experts": 32},
            '"num_slots": 288',
        ),
    ],
)
def test_commands_carry_the_splits_and_read_back(fields, flag):
    record = tc.simulate(DEEPSEEK, **{"device": "H200", "num_devices": 8} | fields).to_record()
    commands = "\n".join(command.text(999) for command in launch(record).commands[:-1])
    assert flag in commands
    again = tc.simulate(tc.Scenario.from_command(commands, device="H200")).to_record()
    for key in ("cp", "dcp", "mlp_tp", "head_tp", "num_redundant_experts", "num_devices", "latency/tpot_ms"):
        assert again[key] == record[key]


def test_a_plan_splits_the_cache_where_that_pays():
    fields = {"device": "H200", "num_devices": 8, "tp": 8, "disaggregate": False, "output_len": 1000}
    assert tc.plan(DEEPSEEK, input_len=60_000, **fields)[0]["dcp"] == 8


def test_a_plan_shares_prompts_to_meet_a_limit_that_nothing_else_does():
    fields = {"device": "H200", "num_devices": 16, "input_len": 120_000, "output_len": 10}
    alone_ms = tc.simulate(DEEPSEEK, **fields, tp=8, pp=1, attention_dp=1).to_record()["latency/ttft_ms"]
    plans = tc.plan(
        DEEPSEEK, **fields, tp=8, pp=1, max_ttft_ms=0.8 * alone_ms, confidence=0.5, disaggregate=False
    )
    assert plans[0]["cp"] == 2


@pytest.mark.parametrize(
    ("flags", "overrides", "expected"),
    [
        ("--tp 8 --enable-prefill-cp --cp-strategy zigzag", {}, {"tp": 1, "cp": 8, "ep": 8}),
        ("--tp 16 --dp 16 --enable-dp-attention --moe-a2a-backend deepep", {}, {"ep": 16, "head_tp": 16}),
        ("--tp 8 --moe-dense-tp-size 1", {"tp": 4}, {"mlp_tp": 1}),
    ],
)
def test_what_sglang_implies_is_read(flags, overrides, expected):
    scenario = tc.Scenario.from_command(f"sglang serve --model-path {DEEPSEEK} {flags}", **overrides)
    assert {name: getattr(scenario, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"num_devices": 8, "engine": "sglang", "tp": 4, "cp": 2}, "make tp 1"),
        ({"prefill_devices": 8, "decode_devices": 8, "decode_tp": 8, "dcp": 4}, "dcp is not its tp"),
        (WIDE | {"num_redundant_experts": 3}, "16 can"),
    ],
)
def test_splits_that_an_engine_would_not_start_are_refused(fields, cause):
    with pytest.raises(tc.InputError, match=cause):
        tc.simulate(DEEPSEEK, device="H200", **fields)
