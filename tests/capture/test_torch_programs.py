import json
import pickle

import pytest
import torch
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

import tensor_cast as tc


@torch.library.custom_op("tcast_tests::mystery", mutates_args=())
def mystery(x: torch.Tensor) -> torch.Tensor:
    return x.clone()


@torch.library.custom_op("tcast_tests::known", mutates_args=())
def known(x: torch.Tensor) -> torch.Tensor:
    return x.clone()


mystery.register_fake(torch.empty_like)
known.register_fake(torch.empty_like)


class Calls(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, *args, **kwargs):
        return self.function(*args, **kwargs)


def flops(result, category="linear"):
    return sum(op["flops"] for op in result.operators if op["category"] == category)


@pytest.mark.parametrize("where", ["cpu", "meta"])
def test_a_module_does_the_arithmetic_that_torch_counts(where):
    with torch.device(where):
        model = nn.Sequential(
            nn.Conv2d(3, 8, 3, stride=2),
            nn.BatchNorm2d(8),
            nn.ReLU(),
            nn.ConvTranspose2d(8, 4, 2, groups=2),
            nn.Flatten(),
            nn.Linear(1024, 10),
        ).eval()
        images = torch.zeros(5, 3, 32, 32)
    with FlopCounterMode(display=False) as counter:
        model(images)
    result = tc.simulate_module(model, images, device="H100")
    assert flops(result) == counter.get_total_flops()
    assert result.unknown_operators == []
    assert "forward" not in vars(model)


def test_adding_reads_two_tensors_and_writes_one_and_a_broadcast_counts_its_own_size():
    a, row = torch.empty(100, 64), torch.empty(64)
    for other, expected in ((a + 0, 3 * 6400 * 4), (row.expand(100, 64), (2 * 6400 + 64) * 4)):
        assert tc.simulate_module(Calls(torch.add), (a, other)).to_record()["work/bytes_moved"] == expected


def test_compiled_fuses_a_chain_that_eager_runs_operator_by_operator():
    chain, x = Calls(lambda x: (x * 2).sin() + x), torch.empty(1000, 1000)
    eager, compiled = (tc.simulate_module(chain, {"x": x}, engine=engine) for engine in ("eager", "compiled"))
    assert [op["bytes_moved"] for op in eager.operators] == [8e6, 8e6, 12e6]
    assert [op["bytes_moved"] for op in compiled.operators] == [8e6]


def test_peak_memory_follows_lifetimes():
    model = nn.Sequential(nn.Linear(64, 256), nn.ReLU(), nn.Linear(256, 64))
    record = tc.simulate_module(model, torch.empty(1024, 64)).to_record()
    assert record["memory/activations_gib"] * 2**30 == 2 * 1024 * 256 * 4  # the ReLU's input and output


def test_a_write_in_place_is_work_even_if_nothing_is_returned():
    result = tc.simulate_module(Calls(lambda x: x.mul_(2) is None), torch.empty(1000))
    assert result.to_record()["work/bytes_moved"] == 8000


def test_an_unknown_operator_is_priced_by_its_bytes_and_listed():
    result = tc.simulate_module(Calls(mystery), torch.empty(1000, 1000), device="A100")
    assert result.unknown_operators == ["tcast_tests::mystery"]
    assert "tcast_tests::mystery" in result.to_record()["message"]
    assert result.to_record()["work/bytes_moved"] == 8e6


def test_a_registered_cost_is_used():
    tc.register_cost("tcast_tests::known", flops=lambda shape: 1e9 * shape[0])
    result = tc.simulate_module(Calls(known), torch.empty(312, 8, dtype=torch.bfloat16), device="A100")
    assert result.unknown_operators == []
    assert 1 <= result.time_ms < 2  # 312 GFLOP at up to 312 TFLOP/s


def test_a_branch_on_data_is_refused_with_the_reason():
    with pytest.raises(tc.InputError, match="depends on the values"):
        tc.simulate_module(Calls(lambda x: x + 1 if x.sum() > 0 else x), torch.ones(4))


class Branching(nn.Module):
    def __init__(self):
        super().__init__()
        self.first, self.second = nn.Linear(64, 32, bias=False), nn.Linear(32, 16, bias=False)

    def forward(self, x):
        x = self.first(x).relu()
        return self.second(x) if x.sum() > 0 else x


def test_the_compile_backend_runs_the_model_and_prices_each_call_across_graph_breaks():
    torch.manual_seed(0)
    model = Branching()
    compiled = torch.compile(model, backend="tensor_cast", options={"device": "H100"})
    for rows in (8, 8, 24, 40):
        x = torch.randn(rows, 64)
        assert torch.equal(compiled(x), model(x))
        result = tc.compiled_result()
        record = result.to_record()
        assert flops(result) == 2 * rows * (64 * 32 + 32 * 16)
        assert (record["device"], record["work/graphs"]) == ("H100", 2)
        assert record["memory/weights_gib"] * 2**30 == 4 * (64 * 32 + 32 * 16)
    compiled(torch.zeros(8, 64))
    assert flops(tc.compiled_result()) == 2 * 8 * 64 * 32


def test_the_backend_refuses_an_unknown_option():
    torch.compiler.reset()  # other tests may have used up the recompile limit
    with pytest.raises(Exception, match="no option 'devise'"):
        torch.compile(nn.Linear(3, 3), backend="tensor_cast", options={"devise": "H100"})(torch.ones(3))


def test_writing_into_a_large_cache_moves_only_what_is_written():
    cache, places, values = (
        torch.empty(10**6, 64, device="meta"),
        torch.empty(4, dtype=torch.long, device="meta"),
        torch.empty(4, 64, device="meta"),
    )
    result = tc.simulate_module(
        Calls(lambda cache, places, values: cache.index_copy_(0, places, values)), (cache, places, values)
    )
    assert result.to_record()["work/bytes_moved"] == 4 * 8 + 2 * 4 * 64 * 4


def test_an_operator_in_place_needs_no_more_memory():
    assert (
        tc.simulate_module(Calls(torch.relu_), torch.empty(2**20)).to_record()["memory/activations_gib"]
        == 4 / 1024
    )


def test_reducing_a_weight_reads_all_of_it():
    layer = nn.Linear(1000, 1000, bias=False)
    layer.forward = lambda x: layer.weight.sum()
    assert tc.simulate_module(layer, torch.empty(1)).to_record()["work/bytes_moved"] == 4e6 + 4


def test_a_product_runs_at_the_rate_of_its_factors_or_is_refused():
    def square(function, dtype):
        factor = torch.empty(8192, 8192, dtype=dtype, device="meta")
        return tc.simulate_module(Calls(function), (factor, factor), device="A100").time_ms

    assert 2 * 8192**3 / 624e9 < square(torch._int_mm, torch.int8) < square(torch.mm, torch.bfloat16)
    for dtype in (torch.float64, torch.complex64):
        with pytest.raises(tc.InputError, match="no rate"):
            square(torch.mm, dtype)


def test_causal_attention_may_have_fewer_keys_than_queries():
    attend = Calls(lambda q, k: nn.functional.scaled_dot_product_attention(q, k, k, is_causal=True))
    result = tc.simulate_module(attend, (torch.empty(1, 2, 4096, 64), torch.empty(1, 2, 16, 64)))
    assert flops(result, "attention") == pytest.approx(4 * 2 * 4096 * 16 * 64, rel=0.01)


def meta(*shape, dtype=torch.float32):
    return torch.empty(*shape, dtype=dtype, device="meta")


def bytes_moved(module, *inputs, **keywords):
    return tc.simulate_module(module, inputs, **keywords).to_record()["work/bytes_moved"]


def test_an_embedding_bag_reads_the_rows_that_it_sums_and_not_its_table():
    bags, each, width = 4096, 80, 128
    indices, offsets = meta(bags * each, dtype=torch.long), meta(bags, dtype=torch.long)
    expected = bags * each * (8 + 4 * width) + bags * (8 + 4 * width)
    for rows in (10**5, 10**7):
        assert bytes_moved(nn.EmbeddingBag(rows, width, device="meta"), indices, offsets) == expected


def test_a_dense_gradient_of_a_table_writes_all_of_it_and_a_sparse_one_does_not():
    indices, table_bytes = meta(64, 10, dtype=torch.long), 10**7 * 128 * 4
    for kind in (nn.Embedding, nn.EmbeddingBag):
        dense, sparse = (
            tc.simulate_module(kind(10**7, 128, sparse=sparse, device="meta"), indices, backward=True)
            for sparse in (False, True)
        )
        assert dense.to_record()["work/bytes_moved"] == pytest.approx(table_bytes, rel=0.01)
        assert sparse.to_record()["work/bytes_moved"] < table_bytes / 1000
        assert dense.unknown_operators == sparse.unknown_operators == []


N = 10**8


@pytest.mark.parametrize(
    ("function", "shape", "expected"),
    [
        (torch.sort, (N,), N * (12 + 4 * 2 * 12)),  # a count, then each key and index once for each byte
        (torch.sort, (N // 100, 100), N * (4 + 12)),  # short rows are sorted in one pass
        (lambda x: x.topk(10, sorted=False), (N,), 5 * 4 * N + 10 * 12),
        (torch.fft.rfft, (2**24,), 2 * (4 * 2**24 + 8 * (2**23 + 1))),  # two passes of 4,096 points
    ],
)
def test_sorts_and_transforms_pass_over_their_data_as_often_as_their_algorithms(function, shape, expected):
    assert bytes_moved(Calls(function), meta(*shape)) == expected


@pytest.mark.parametrize(
    ("function", "each_bytes"),
    [
        (lambda x, index, _: x[index], 8 + 32 + 4),
        (lambda x, index, _: x.gather(0, index), 8 + 32 + 4),
        (lambda x, index, values: x.scatter_add_(0, index, values), 8 + 4 + 2 * 32),
        (lambda x, index, values: x.index_put_((index,), values), 8 + 4 + 2 * 32),
        (lambda x, index, _: x.index_fill_(0, index, 0), 8 + 2 * 32),
    ],
)
def test_a_scattered_value_moves_a_whole_sector(function, each_bytes):
    assert (
        bytes_moved(Calls(function), meta(N), meta(1000, dtype=torch.long), meta(1000)) == 1000 * each_bytes
    )


@pytest.mark.parametrize("where", ["cpu", "meta"])
@pytest.mark.parametrize(("kind", "gates"), [(nn.LSTM, 4), (nn.GRU, 3), (nn.RNN, 1)])
def test_a_recurrent_layer_multiplies_once_for_each_step(kind, gates, where):
    layers = kind(16, 32, num_layers=2, bidirectional=True, batch_first=True, device=where)
    result = tc.simulate_module(layers, torch.empty(5, 200, 16, device=where), device="H100")
    assert flops(result) == 2 * 5 * 200 * 2 * gates * 32 * ((16 + 32) + (64 + 32))
    assert result.time_ms > 4 * 200 * 2e-3  # the steps wait for each other, and each takes two kernels
    assert result.unknown_operators == []


class Classifier(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(
            nn.Conv2d(3, 8, 3), nn.BatchNorm2d(8), nn.ReLU(inplace=True), nn.MaxPool2d(2), nn.Conv2d(8, 8, 3)
        )
        self.teacher, self.frozen, self.head = nn.Linear(8, 8), nn.Linear(8, 8), nn.Linear(8, 10)
        self.frozen.requires_grad_(False)

    def forward(self, images, labels):
        x = self.features(images).mean((2, 3))
        with torch.no_grad():
            target = self.teacher(x)
        logits = self.head(nn.functional.layer_norm(self.frozen(x) + target, (8,)))
        return nn.functional.cross_entropy(logits, labels), logits


@pytest.mark.parametrize("engine", ["eager", "compiled"])
def test_a_backward_pass_does_the_arithmetic_that_torch_counts(engine):
    model, inputs = Classifier(), (torch.zeros(4, 3, 16, 16), torch.zeros(4, dtype=torch.long))
    result = tc.simulate_module(model, inputs, engine=engine, backward=True)
    assert all(parameter.grad is None for parameter in model.parameters())
    with FlopCounterMode(display=False) as counter:
        model(*inputs)[0].backward()
    assert flops(result) == counter.get_total_flops()
    assert result.unknown_operators == []
    assert 0 < result.to_record()["work/backward_ms"] < result.time_ms


def test_attention_does_five_products_backwards_for_two_forwards_also_within_torchs_own_layer():
    layer = nn.TransformerEncoderLayer(64, 4, batch_first=True, device="meta")
    result = tc.simulate_module(layer, meta(2, 100, 64), backward=True)
    assert flops(result, "attention") == 7 * 2 * 2 * 100 * 100 * 64


def test_what_is_saved_for_the_backward_pass_stays_in_memory():
    model, x = nn.Sequential(*[nn.Tanh()] * 10), meta(2**20).requires_grad_()
    plain, trained = (tc.simulate_module(model, x, backward=each).to_record() for each in (False, True))
    assert plain["memory/activations_gib"] == 2 * 4 / 1024
    assert 11 * 4 / 1024 <= trained["memory/activations_gib"] <= 13 * 4 / 1024


def test_a_backward_pass_needs_something_to_train():
    with pytest.raises(tc.InputError, match="no output requires a gradient"):
        tc.simulate_module(nn.ReLU(), torch.ones(3), backward=True)


def test_the_backend_prices_a_backward_pass_once_it_has_run():
    torch.compiler.reset()
    model = Branching()
    nn.init.ones_(model.first.weight)
    output = torch.compile(model, backend="tensor_cast")(torch.ones(8, 64))
    assert "no backward pass has run" in tc.compiled_result().message
    output.sum().backward()
    assert flops(tc.compiled_result()) == 2 * 8 * (2 * 64 * 32 + 3 * 32 * 16)  # the input needs no gradient
    assert "backward" not in tc.compiled_result().message


def test_convolutions_in_fp32_run_at_the_rate_of_tf32_as_in_cudnn():
    result = tc.simulate_module(nn.Conv2d(512, 512, 3, device="meta"), meta(64, 512, 66, 66), device="A100")
    assert flops(result) / 156e9 < result.time_ms < flops(result) / 19.5e9 / 3


def test_a_module_has_what_other_results_have():
    layer = nn.Linear(8192, 8192, dtype=torch.bfloat16, device="meta")
    result = tc.simulate_module(layer, meta(1, 8192, dtype=torch.bfloat16), device="H100", backward=True)
    assert isinstance(result, tc.Result)
    assert list(result.time_shares()) == ["forward", "backward"]
    gains = {row["resource"]: row["latency/e2e_s"] for row in tc.sensitivity(result)}
    assert -9.1 < gains["memory bandwidth"] < -5 < gains["compute"]
    assert result.at(device="A100").time_ms > result.time_ms == pickle.loads(pickle.dumps(result)).time_ms
    slices = [event for event in json.loads(tc.chrome_trace(result))["traceEvents"] if event["ph"] == "X"]
    assert len(slices) == len(result.operators)
    assert "Roofline of H100" in tc.kernel_page(result)
    with pytest.raises(tc.InputError, match="no `tp` to change"):
        result.at(tp=2)


def test_tf32_is_read_and_an_autocast_without_effect_is_refused(request):
    layer, x = nn.Linear(8192, 8192, device="meta"), torch.empty(8192, 8192, device="meta")
    flops = 2 * 8192**3
    assert tc.simulate_module(layer, x, device="H100").time_ms > flops / 67e9
    request.addfinalizer(lambda: torch.set_float32_matmul_precision("highest"))
    torch.set_float32_matmul_precision("high")
    assert flops / 495e9 < tc.simulate_module(layer, x, device="H100").time_ms < 2 * flops / 495e9
    with torch.autocast("cpu", torch.bfloat16), pytest.raises(tc.InputError, match="autocast has no effect"):
        tc.simulate_module(layer, x, device="H100")
