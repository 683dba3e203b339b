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
