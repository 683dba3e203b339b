"""Qwen3-8B: 36 layers of 4,096, 32 heads and 8 KV heads of 128, an MLP of 12,288, and 151,936 tokens."""

import json
import random
from itertools import pairwise, product

import pytest

import tensor_cast as tc
from tensor_cast.formats import GIB
from tensor_cast.training import schedule

MODEL = "Qwen/Qwen3-8B"
MATRICES = 2 * 4096 * 4096 + 2 * 4096 * 1024 + 3 * 4096 * 12288
TABLE = 151936 * 4096
PARAMETERS = 36 * (MATRICES + 2 * 4096 + 2 * 128) + 2 * TABLE + 4096
PLAIN = {
    "tp": 1,
    "pp": 1,
    "virtual_stages": 1,
    "cp": 1,
    "micro_batch": 1,
    "sharding": "zero1",
    "recompute": "none",
}


def run(model=MODEL, **fields):
    return tc.train(model, **{"device": "B200", "num_devices": 8, "global_batch": 32} | PLAIN | fields)


def record(**fields):
    return run(**fields).to_record()


@pytest.mark.parametrize(
    ("pp", "virtual_stages", "micro_batches"), [(4, 1, 1), (4, 1, 9), (8, 1, 100), (4, 2, 8), (2, 5, 64)]
)
def test_the_bubble_of_equal_stages_is_its_formula(pp, virtual_stages, micro_batches):
    stages = pp * virtual_stages
    work = micro_batches * virtual_stages * 3
    bubble = schedule.makespan_us([1] * stages, [2] * stages, pp, micro_batches) - work
    assert bubble / work == pytest.approx((pp - 1) / (virtual_stages * micro_batches))


@pytest.mark.parametrize("seed", range(10))
def test_a_long_schedule_is_as_its_start_extended(seed):
    draw = random.Random(seed)
    pp, virtual_stages = draw.choice([2, 4, 6]), draw.choice([1, 2, 3])
    forward = [draw.uniform(0.9, 1.1) for _ in range(pp * virtual_stages)]
    times = forward, [2 * each for each in forward], pp, 20 * pp
    assert schedule.makespan_us(*times) == pytest.approx(max(schedule.ends_us(*times).values()), rel=0.02)


def test_the_first_rank_holds_a_micro_batch_for_each_rank():
    assert [max(sum(held) for _, held in schedule.in_flight(rank, 4, 1, 16)) for rank in range(4)] == [
        4,
        3,
        2,
        1,
    ]
    assert max(sum(held) for _, held in schedule.in_flight(0, 4, 3, 16)) == 4 * 3 + 4 - 1


def test_a_runs_bubble_is_near_the_formula_and_its_parts_add_up(write_model):
    folder = write_model(
        hidden_size=8192, intermediate_size=32768, num_hidden_layers=16, num_attention_heads=64
    )
    for virtual_stages in (1, 2):
        found = record(model=folder, pp=4, virtual_stages=virtual_stages, global_batch=16)
        parts = {
            name: found[f"training/{name}_s"]
            for name in ("forward", "backward", "recompute", "communication")
        }
        passes_s = parts["forward"] + parts["backward"]
        assert found["training/bubble_s"] / passes_s == pytest.approx(3 / (virtual_stages * 8), rel=0.05)
        whole_s = sum(parts.values()) + found["training/bubble_s"] + found["training/optimizer_s"]
        assert found["training/step_s"] == pytest.approx(whole_s)


@pytest.mark.parametrize(
    ("sharding", "weights", "gradients", "optimizer"),
    [
        ("none", 2, 4, 12),
        ("zero1", 2, 4, 12 / 8),
        ("zero2", 2, 4 / 8, 12 / 8),
        ("zero3", 2 / 8, 4 / 8, 12 / 8),
    ],
)
def test_bytes_for_each_parameter(sharding, weights, gradients, optimizer):
    found = record(sharding=sharding)
    gathered, passing = 2 * (2 * TABLE + MATRICES) * (sharding == "zero3"), 2 * (TABLE + MATRICES)
    expected = [weights * PARAMETERS + gathered, gradients * PARAMETERS + passing, optimizer * PARAMETERS]
    sizes = [
        GIB * found[f"memory/{name}_gib"]
        for name in ("weights", "gradients", "optimizer", "activations", "logits")
    ]
    assert sizes[:3] == pytest.approx(expected, rel=1e-4)
    assert GIB * found["memory/peak_gib"] == pytest.approx(sum(sizes))


def test_what_each_policy_keeps():
    def kept_values(**fields):
        return record(**fields)["memory/activations_gib"] * GIB / (36 * 4096 * 2)

    # Two residuals and norms; queries and keys before and after their norm; values, the output, the MLP.
    whole = 4 * 4096 + 2 * 5120 + 1024 + 4096 + 3 * 12288
    assert kept_values() == pytest.approx(whole, rel=0.002)
    assert kept_values(tp=2) == pytest.approx(whole / 2, rel=0.002)
    assert kept_values(tp=2, sequence_parallel=False) == pytest.approx((whole + 4 * 4096) / 2, rel=0.002)
    assert kept_values(cp=2) == pytest.approx(whole / 2, rel=0.002)
    # Megatron fuses a dense model's norms into its linears, and so cannot compute them again.
    assert kept_values(recompute="selective") == pytest.approx(whole, rel=0.002)
    assert kept_values(recompute="full") == pytest.approx(4096)
    # The input, queries, values, attention's output and the gate.
    every_other = kept_values(framework="fsdp", compiled=True, recompute="selective")
    assert every_other == pytest.approx(3 * 4096 + 1024 + 12288, rel=0.002)


def test_mfu_days_and_cost():
    found = record(train_tokens=1e12, price_per_hour=4, recompute="full")
    flops = 6 * (36 * MATRICES + TABLE) + 3 * 36 * 4 * 4096 * 4097 / 2
    rate = 32 * 4096 / found["training/step_s"]
    assert found["training/tokens_per_s_per_device"] == pytest.approx(rate / 8)
    assert found["training/mfu"] == pytest.approx(flops * rate / 8 / 2250e12)
    assert found["training/days"] == pytest.approx(1e12 / rate / 86400)
    assert found["cost/total"] == pytest.approx(found["training/days"] * 24 * 8 * 4)
    assert 0.5 * 8 < found["energy/total_kwh"] / (found["training/days"] * 24) <= 8
    for key in ("training/step_s", "training/tokens_per_s_per_device", "training/mfu", "memory/peak_gib"):
        assert found[f"low/{key}"] < found[key] < found[f"high/{key}"]


def test_communication_that_does_not_overlap_is_the_wires_time_at_least():
    apart, behind = (
        record(sharding="zero3", overlap=each)["training/communication_s"] for each in (False, True)
    )
    wire_s = 4 * (2 + 2 + 4) * PARAMETERS * 7 / 8 / 900e9
    assert 2 * behind < apart > wire_s


def test_adapters_keep_their_base_frozen_and_qlora_keeps_it_in_four_bits():
    lora, qlora = (record(method=each, num_devices=1, sharding="none") for each in ("lora", "qlora"))
    assert lora["parameters/trained"] == 36 * 16 * (2 * 8192 + 2 * 5120)
    saved = GIB * (lora["memory/weights_gib"] - qlora["memory/weights_gib"])
    assert saved == pytest.approx(36 * MATRICES * (2 - 0.5 - 2 / 128))


def test_experts_are_sharded_only_among_the_ranks_that_hold_the_same_ones():
    found = record(model="Qwen/Qwen3-30B-A3B", num_devices=16, ep=8)
    experts = 48 * 128 * 3 * 2048 * 768
    assert GIB * found["memory/optimizer_gib"] == pytest.approx(
        12 * ((found["parameters/total"] - experts) / 16 + experts / 8 / 2)
    )


def test_the_search_finds_what_a_grid_does():
    fields = {"device": "H100", "num_devices": 16, "global_batch": 32, "cp": 1}
    best, times = tc.train(MODEL, **fields), []
    for tp, pp, virtual_stages, micro_batch, sharding in product(
        [1, 2, 4], [1, 2, 4], [1, 3], [1, 2], ["zero1", "zero3"]
    ):
        if pp > 1 or virtual_stages == 1:
            layout = {"tp": tp, "pp": pp, "virtual_stages": virtual_stages, "micro_batch": micro_batch}
            each = tc.train(MODEL, **fields, **layout, sharding=sharding).to_record()
            times += [each["training/step_s"]] * (each["status"] == "ok" and not each["message"])
    steps = [each.to_record()["training/step_s"] for each in (best, *best.alternatives())]
    assert steps[0] <= min(times)
    assert len(steps) > 1
    assert steps == sorted(steps)


def test_a_run_that_does_not_fit_says_what_would_and_has_no_cost(tcast):
    result = run(device="H100", micro_batch=4, train_tokens=1e9, price_per_hour=2)
    assert (result.status, result.to_record()["cost/total"]) == ("does_not_fit", None)
    assert "It would fit with recompute full" in result.message
    assert result.at(recompute="full").status == "ok"
    assert "with method qlora" in " ".join(tcast("train", MODEL, "--device", "T4", status=1).out.split())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"global_batch": 30}, "24 or 32 would be"),
        ({"pp": 3}, "does not divide `num_devices`"),
        ({"tp": 8, "seq_len": 100}, "`seq_len` 100"),
        ({"virtual_stages": 2}, "need a `pp`"),
        ({"pp": 4, "virtual_stages": 2, "global_batch": 6}, "multiple of `pp`"),
        ({"pp": 8, "layers": 4}, "for 4 layers"),
        ({"layers": 37}, "has 36"),
        ({"ep": 2}, "no experts"),
        ({"lora_rank": 8}, "no adapters"),
        ({"method": "qlora", "precision": "fp8"}, "16 bits"),
        ({"device": "H100", "precision": "mxfp8"}, "cannot multiply"),
        ({"framework": "transformers", "tp": 2}, "has no `tp`"),
        ({"concurrency": 2}, "not a training field"),
        ({"model": "black-forest-labs/FLUX.1-dev"}, "neither"),
    ],
)
def test_bad_input_is_named(fields, cause):
    with pytest.raises(tc.InputError, match=cause):
        run(**fields)


def test_the_chrome_trace_shows_the_pipeline(tcast, tmp_path):
    layout = ["--tp", 1, "--pp", 4, "--virtual-stages", 1, "--micro-batch", 1, "--global-batch", 6]
    tcast(
        "train", MODEL, "--device", "B200", "--num-devices", 4, *layout, "--chrome-trace", tmp_path / "t.json"
    )
    events = json.loads((tmp_path / "t.json").read_text())["traceEvents"]
    ranks = [
        each["pid"] for each in events if each["name"] == "process_name" and "step" in each["args"]["name"]
    ]
    passes = [
        sorted((e["ts"], e["name"]) for e in events if e["ph"] == "X" and e["pid"] == pid) for pid in ranks
    ]
    assert "".join(name[0] for _, name in passes[0]) == "ffffbfbfbbbbg"
    assert all(earlier[0] < later[0] for earlier, later in pairwise(passes))


def test_a_sheet_mixes_training_and_serving_and_runs_again(tcast, tmp_path):
    sheet, results = tmp_path / "runs.csv", tmp_path / "results.xlsx"
    sheet.write_text(
        "Task,Precision,Seq len,Method,Note\ntrain,fp8,2048,,a\ntrain,,,lora,b\n,fp8,,,c\n,,512,,d"
    )
    tcast("sweep", sheet, "--model", MODEL, "--device", "H100", "--num-devices", 4, "--output", results)
    first, second, served, wrong = records = tc.sweep(results)
    assert (
        first
        == {"Note": "a"}
        | tc.train(MODEL, device="H100", num_devices=4, precision="fp8", seq_len=2048).to_record()
    )
    assert (second["training/framework"], served["precision/weights"]) == ("transformers", "fp8")
    assert "`seq_len` is not for a row" in wrong["message"]
    edited = tc.sweep([records[0] | {"layout/recompute": "full"}])[0]
    assert edited["recompute"] == "full"


def test_a_sheet_that_does_not_train_keeps_such_headings_as_its_own():
    (found,) = tc.sweep([{"model": MODEL, "Task": "chat", "Method": "guess", "Precision": "fp8"}])
    assert (found["Task"], found["Method"], found["weights"]) == ("chat", "guess", "fp8")
