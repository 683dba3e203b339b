import pickle

import numpy as np
import pytest

from tensor_cast.batch import Sequences
from tensor_cast.cost import AttentionShape, ExpertsShape, Kernels, LatentShape, RecurrenceShape
from tensor_cast.cost.expert_kernels import busiest_load
from tensor_cast.cost.precision import VARIANTS
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.formats import WEIGHT_FORMATS

BF16 = WEIGHT_FORMATS["bf16"]
GQA = AttentionShape(heads=32, kv_heads=8, qk_dim=128, v_dim=128)


def test_gemm_by_hand(round_kernels):
    linear = round_kernels().gemm(1000, 1000, BF16, "bf16")
    assert linear(1).time_us == pytest.approx(5 + 2.004)
    assert linear(10_000).time_us == pytest.approx(5 + 200)
    assert round_kernels().gemm(1000, 1000, WEIGHT_FORMATS["fp8"], "bf16")(10_000).time_us == pytest.approx(
        105
    )


def test_elementwise_by_hand(round_kernels):
    assert round_kernels().elementwise("bf16")(3e6, 1e6).time_us == pytest.approx(2 + 3)
    assert round_kernels().elementwise("bf16")(3e6, 9e6).time_us == pytest.approx(2 + 9)


def test_test_device_honours_its_stated_figures():
    cost = Kernels(load_device("TEST_DEVICE"), "vllm").gemm(8192, 8192, BF16, "bf16")(8192)
    assert cost.time_us == pytest.approx(5 + 2 * 8192**3 / (353.9e6 * 0.7))


@pytest.mark.parametrize(
    ("queries", "context", "window"), [(7, 0, 0), (7, 20, 0), (9, 2, 5), (4, 30, 8), (1, 9, 0)]
)
def test_attention_flops_count_the_unmasked_scores(round_kernels, queries, context, window):
    scores = sum(min(position + 1, window or 999) for position in range(context, context + queries))
    cost = round_kernels().attention_prefill(GQA._replace(window=window))([Sequences(3, queries, context)])
    assert cost.flops == pytest.approx(3 * 32 * scores * 4 * 128)


def test_an_encoder_sees_every_key(round_kernels):
    cost = round_kernels().attention_prefill(GQA._replace(causal=False))([Sequences(1, 10, 5)])
    assert cost.flops == 32 * 10 * 15 * 4 * 128


def test_decode_reads_each_kv_head_once_and_mixed_lengths_share_a_launch(round_kernels):
    cost = round_kernels().attention_decode(GQA)([Sequences(1, 1, 999), Sequences(2, 3, 1997)])
    assert cost.bytes_moved == 5000 * 8 * 256 * 2 + 7 * 32 * 256 * 2
    assert cost.time_us == pytest.approx(5 + cost.bytes_moved / 1e6)


def test_latent_cache_is_read_once_for_all_heads(round_kernels):
    query_bytes = 128 * (576 + 512) * 2
    dense, sparse = (round_kernels().mla_decode(LatentShape(128, window=window)) for window in (0, 2048))
    assert dense([Sequences(1, 1, 9999)]).bytes_moved == 10_000 * 576 * 2 + query_bytes
    assert sparse([Sequences(1, 1, 9999)]).bytes_moved == 2048 * 576 * 2 + query_bytes


def test_recurrent_decode_reads_and_writes_its_state_whatever_the_context(round_kernels):
    cost = round_kernels().recurrence_decode(RecurrenceShape(16, 32, 128, 128))([Sequences(4, 1, 10**6)])
    assert cost.bytes_moved == 4 * (2 * 32 * 128 * 128 * 4 + 2 * 48 * 128 * 2)


def test_experts_hit_under_uniform_routing():
    shape = ExpertsShape(2048, 768, 128, 8, 1, True, BF16, skew=0)
    assert round(busiest_load(shape, 16).experts_hit) == 82
    assert busiest_load(shape._replace(skew=1.5), 1).experts_hit == pytest.approx(8)


def test_busiest_rank_agrees_with_a_simulation():
    random = np.random.default_rng(0)
    popularity = random.gamma(1 / 0.6**2, size=(200, 1, 256))
    chosen = np.argsort(random.exponential(size=(200, 64, 256)) / popularity)[..., :8].reshape(200, -1)
    per_rank = np.array([np.bincount(draw, minlength=256) for draw in chosen]).reshape(200, 8, 32)
    busiest = per_rank[np.arange(200), per_rank.sum(axis=2).argmax(axis=1)]
    load = busiest_load(ExpertsShape(7168, 2048, 256, 8, 8, True, BF16, skew=0.6), 64)
    assert load.assignments == pytest.approx(busiest.sum(axis=1).mean(), rel=0.05)
    assert load.experts_hit == pytest.approx((busiest > 0).sum(axis=1).mean(), rel=0.05)


def test_no_sequences_cost_nothing():
    kernels, groups = Kernels(load_device("H100"), "vllm"), [Sequences(np.array([0, 1]), 1, 5000)]
    state = RecurrenceShape(16, 32, 128, 128)
    for cost in (
        kernels.attention_decode(GQA),
        kernels.mla_prefill(LatentShape(16)),
        kernels.recurrence_prefill(state),
    ):
        assert (cost(groups).time_us > 0).tolist() == [False, True]
        assert cost([]).time_us == 0


def growing_costs(kernels, random):
    """Functions of one size, on shapes drawn at random."""
    n, k, batch, length = (int(2 ** random.uniform(0, top)) for top in (16, 16, 8, 14))
    window, kv_dtype = int(random.choice([0, 128, 4096])), str(random.choice(["bf16", "fp8"]))
    for weight in VARIANTS.values():
        yield kernels.gemm(n, k, weight, "bf16")
        ep, skew = int(random.choice([1, 4, 64])), random.choice([0, 0.6, 2]).item()
        yield kernels.experts(ExpertsShape(k, n, 128, 8, ep, True, weight, "bf16", skew, ep > 4))
    shape, latent = (
        GQA._replace(window=window, kv_dtype=kv_dtype),
        LatentShape(16, kv_dtype=kv_dtype, window=window),
    )
    state = RecurrenceShape(4, 8, 128, 128)
    for cost in (
        *(kernels.attention_prefill(shape), kernels.attention_decode(shape)),
        *(kernels.mla_prefill(latent), kernels.mla_decode(latent)),
        *(kernels.recurrence_prefill(state), kernels.recurrence_decode(state)),
        kernels.short_conv_prefill(4096, 4, "bf16"),
    ):
        yield lambda size, cost=cost: cost([Sequences(size, batch, length)])
        yield lambda size, cost=cost: cost([Sequences(batch, size, length)])
        yield lambda size, cost=cost: cost([Sequences(batch, 1, size), Sequences(1, 2, length)])
    yield lambda size: kernels.elementwise("bf16")(size * 1e3, size)
    for op in ("all_reduce", "all_gather", "reduce_scatter", "alltoall", "send_recv"):
        collective = kernels.collective(
            op, min(int(random.choice([2, 6, 8, 32])), kernels.device.comm_grid.size)
        )
        yield lambda size, collective=collective: collective(size * 1e4)


@pytest.mark.parametrize("engine", ["vllm", "sglang", "trtllm", "eager"])
def test_every_device_is_monotonic_above_its_roofline_and_the_same_on_arrays(engine):
    random = np.random.default_rng(0)
    sizes = np.unique(np.concatenate([np.arange(1, 300.0), np.geomspace(0.1, 1e5, 200)]))
    for device in DeviceProfile.all_device_profiles.values():
        peak_per_us = max(rate or 0 for _, rate in device.compute.matrix_tflops) * 1e6
        for cost in growing_costs(Kernels(device, engine), random):
            time_us, flops, bytes_moved, compute_us, _, kept_bytes, _ = cost(sizes)
            time_us = np.broadcast_to(time_us, sizes.shape)
            assert (np.diff(time_us) >= -1e-12 * time_us[1:]).all(), (device.name, cost)
            assert (time_us >= flops / peak_per_us).all()
            if np.any(compute_us):
                assert (time_us >= (bytes_moved - kept_bytes) / (device.memory.bandwidth_gb_s * 1e3)).all()
            assert cost(sizes[77].item()).time_us == pytest.approx(time_us[77], rel=1e-12)


def test_costs_are_picklable_and_stay_python_floats():
    cost = Kernels(load_device("B200"), "vllm").gemm(4096, 4096, BF16, "bf16")
    assert pickle.loads(pickle.dumps(cost))(8) == cost(8)
    assert type(cost(8).time_us) is float
