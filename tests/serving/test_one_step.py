import json

import pytest

import tensor_cast as tc
from tensor_cast.cost import Kernels
from tensor_cast.device.registry import load_device
from tensor_cast.formats import WeightFormat

MODEL = "Qwen/Qwen3-8B"
FAST = {"made_up": True, "compute/matrix_tflops/bf16": 1e6, "memory/bandwidth_gb_s": 3e6}


def test_a_mixed_step_is_the_deployments_and_its_operators_add_up():
    result = tc.step(MODEL, device="H100", batch_size=[1, 2], query_len=[512, 1], context_len=[0, 900])
    assert result.time_ms == pytest.approx(
        tc.deploy(MODEL, device="H100").step_ms([512, 1, 1], [0, 900, 900])
    )
    ops = result.operators()
    assert sum(op["op/share"] for op in ops) == pytest.approx(1)
    assert result.time_shares()["mixed"]["host"] == pytest.approx(ops[-1]["op/share"])
    [down] = (op for op in ops if op["op/name"].endswith("down_proj"))
    flops, moved = 2 * 514 * 12288 * 4096, 2 * (12288 * 4096 + 514 * (12288 + 4096))
    assert down["op/flops_per_byte"] == pytest.approx(flops / moved)
    assert down["op/share_of_peak"] == pytest.approx(flops / 989e6 / down["op/time_us"], rel=0.002)
    assert (down["op/bound"], down["op/count"]) == ("compute", 36)


def test_a_large_all_reduce_is_bound_by_the_network_and_a_small_one_by_latency():
    for tokens, bound in ((14_648, "network"), (1, "latency")):  # 120 MB, and 8 kB
        ops = tc.step(MODEL, device="H100", num_devices=8, tp=8, query_len=tokens).operators()
        assert {op["op/bound"] for op in ops if op["op/kind"] == "all_reduce"} == {bound}


def test_records_say_what_bounds_a_load_and_how_much_of_the_peaks_it_uses():
    record = tc.simulate(MODEL, device="H100", input_len=16, output_len=500).to_record()
    assert sum(value for key, value in record.items() if key.startswith("bound/")) == pytest.approx(1)
    assert record["bound/memory_share"] > 0.7
    # A token reads 7.57 billion weights of two bytes, and does two operations with each.
    assert record["utilization/bandwidth"] == pytest.approx(
        15.14 / 3.35 / record["latency/tpot_ms"], rel=0.02
    )
    assert record["utilization/flops"] == pytest.approx(15.14 / 989 / record["latency/tpot_ms"], rel=0.06)
    prompts = tc.simulate(MODEL, device="H100", input_len=8000, output_len=1).to_record()
    assert prompts["bound/compute_share"] > 0.7


def test_a_tenth_more_bandwidth_buys_at_most_an_eleventh_of_a_decode():
    rows = {row["resource"]: row["step/time_ms"] for row in tc.sensitivity(tc.step(MODEL, device="H100"))}
    assert -100 / 11 < rows.pop("memory bandwidth") < -6
    assert rows == pytest.approx(
        dict.fromkeys(["compute", "memory capacity", "node links", "cluster links"], 0), abs=0.5
    )


def test_every_term_of_a_made_up_device_can_be_seen_and_overridden(tcast):
    def product_us(overrides):
        return (
            Kernels(load_device("GAUDI3", FAST | overrides), "vllm")
            .gemm(4096, 4096, WeightFormat("bf16"), "bf16")(8)
            .time_us
        )

    assert product_us({"launch_us/matrix": 0}) < 0.05 < 2 < product_us({})
    rows = json.loads(tcast("devices", "GAUDI3", "--kernels", "--format", "json").out)
    times = [
        row["path"] for row in rows if row["path"].startswith("kernels/gemm/") and row["path"].endswith("_us")
    ]
    assert product_us(dict.fromkeys(times, 0)) < 0.05
    with pytest.raises(tc.InputError, match="depht_us"):
        load_device("GAUDI3", {"kernels/gemm/depht_us": 0})


def test_a_large_cache_keeps_the_weights_and_then_the_kv():
    def times_us(cache_mib):
        on_chip = {"memory/cache_mib": cache_mib, "memory/cache_bandwidth_gb_s": 8000}
        result = tc.step(
            MODEL,
            device="TEST_DEVICE",
            set=on_chip | {"memory/bandwidth_gb_s": 800, "launch_us/matrix": 0},
            context_len=20_000,
        )
        ops = result.operators()
        assert max(op["op/share_of_peak"] or 0 for op in ops) <= 1
        assert (result.to_record()["utilization/bandwidth"] < 0.01) == (cache_mib > 30_000)
        return [
            next(op["op/time_us"] for op in ops if name in op["op/name"] + op["op/kind"])
            for name in ("lm_head", "attention")
        ]

    weights_mib = 8_190_735_360 * 2 / 2**20
    none, half, whole, more = (times_us(share * weights_mib) for share in (0, 0.5, 1, 2))
    at_half = 1 - 0.9 * (0.5 - 256 / weights_mib)
    assert [each[0] / none[0] for each in (half, whole, more)] == pytest.approx([at_half, 0.1, 0.1], rel=0.01)
    assert [each[1] / none[1] for each in (whole, more)] == pytest.approx([1, 0.1], rel=0.02)


def test_a_batch_that_does_not_fit_is_priced_and_says_so(tcast, tmp_path):
    flags = ["--device", "H100", "--batch-size", 64, "--context-len", 30_000]
    assert "does not fit" in tcast("step", MODEL, *flags, "--chrome-trace", tmp_path / "t.json", status=1).out
    assert len(json.loads((tmp_path / "t.json").read_text())["traceEvents"]) > 36
    assert (
        "--query-len takes one number"
        in tcast("step", MODEL, "--batch-size", 1, 2, 3, "--query-len", 1, 2, status=2).err
    )


def test_a_device_without_an_engine_or_with_provisional_figures_says_so(write_model):
    whisper = write_model(
        model_type="whisper",
        encoder_attention_heads=8,
        decoder_attention_heads=8,
        encoder_layers=1,
        decoder_layers=1,
        vocab_size=51865,
    )
    mac = tc.simulate(whisper, device="M4_MAX", output_len=50).to_record()
    assert mac["engine/name"] == "compiled" and "No engine that is modelled runs on M4_MAX" in mac["message"]
    assert "provisional" in tc.simulate(MODEL, device="MI455X").message


@pytest.mark.parametrize(
    ("weights", "activations", "tflops"),
    [("fp8", None, 1979), ("fp8", "bf16", 989), ("int4", None, 989), ("int4", "fp8", 1979)],
)
def test_activations_choose_the_arithmetic_and_weights_the_bytes(weights, activations, tflops):
    ops = tc.step(MODEL, device="H100", query_len=4096, weights=weights, activations=activations).operators()
    [down] = (op for op in ops if op["op/name"].endswith("down_proj") and op["op/kind"] == "linear")
    assert down["op/flops"] / down["op/time_us"] / down["op/share_of_peak"] == pytest.approx(
        1e6 * tflops, rel=0.002
    )
    weight_bytes = down["op/bytes_moved"] - 2 * 4096 * (12288 + 4096)
    assert weight_bytes == pytest.approx(12288 * 4096 / {"fp8": 1, "int4": 2}[weights], rel=0.04)


def test_micro_batches_read_the_weights_again_and_that_is_not_the_hosts_time():
    whole, split = (
        tc.step(MODEL, device="H100", num_devices=2, batch_size=32, micro_batches=parts).to_record()
        for parts in (1, 2)
    )
    read_ms = [each["utilization/bandwidth"] * each["step/time_ms"] for each in (whole, split)]
    assert read_ms == pytest.approx([7.57 / 3.35, 2 * 7.57 / 3.35], rel=0.04)
    assert split["bound/host_share"] < whole["bound/host_share"]
