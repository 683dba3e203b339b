"""A framework's settings give the run that was predicted, or the result says that they cannot."""

import pytest

import tensor_cast as tc
from tensor_cast.formats import GIB

MODEL, EXPERTS = "Qwen/Qwen3-8B", "Qwen/Qwen3-30B-A3B"
MATRICES = 36 * (2 * 4096 * 4096 + 2 * 4096 * 1024 + 3 * 4096 * 12288)
PARAMETERS = MATRICES + 2 * 151936 * 4096


def gib(result, part):
    return result.to_record()[f"memory/{part}_gib"]


def test_qlora_leaves_experts_in_16_bits_unless_it_is_told():
    fields = {"device": "RTX_4090", "method": "qlora", "seq_len": 1024}
    usual, told = tc.train(EXPERTS, **fields), tc.train(EXPERTS, **fields, quantize_frozen=True)
    experts = 48 * 128 * 3 * 2048 * 768
    assert gib(usual, "weights") - gib(told, "weights") == pytest.approx(1.5 * experts / GIB, rel=0.03)
    assert "It would fit with quantize_frozen" in usual.message
    assert told.status == "ok"
    assert "has none for experts in 4 bits" in told.message


def test_lora_under_fp8_stores_its_base_in_16_bits_unless_it_is_told():
    fields = {"device": "H100", "method": "lora", "precision": "fp8", "framework": "megatron", "lora_rank": 1}
    usual, told = tc.train(MODEL, **fields), tc.train(MODEL, **fields, quantize_frozen=True)
    assert gib(usual, "weights") == pytest.approx(2 * PARAMETERS / GIB, rel=0.01)
    assert gib(told, "weights") == pytest.approx((2 * PARAMETERS - MATRICES) / GIB, rel=0.01)
    assert ("fp8_param" in usual.settings(), "fp8_param" in told.settings()) == (False, True)


def test_the_trainer_keeps_fp32_state_under_fsdp_and_buckets_without_it():
    fields = {"device": "B200", "num_devices": 8, "framework": "transformers", "recompute": "full"}
    fields |= {"global_batch": 16, "micro_batch": 1}
    sharded, whole = (tc.train(MODEL, **fields, sharding=each) for each in ("zero3", "none"))
    assert gib(sharded, "optimizer") == pytest.approx(8 * PARAMETERS / 8 / GIB, rel=0.01)
    assert gib(whole, "optimizer") == pytest.approx(4 * PARAMETERS / GIB, rel=0.01)
    assert gib(whole, "gradients") == pytest.approx(4 * PARAMETERS / GIB, rel=0.05)
    assert "bf16 = False" in tc.train(MODEL, **fields, sharding="zero3", optimizer_dtype="bf16").settings()


def test_what_the_host_cannot_hold_stays_on_the_device():
    fields = {"device": "B300", "seq_len": 16384, "recompute": "none", "offload_activations": True}
    small, smaller = (tc.train(MODEL, **fields, set={"host/memory_gib": size}) for size in (30, 20))
    assert gib(smaller, "peak") - gib(small, "peak") == pytest.approx(0.8 * 10)
    assert "The host holds only" in small.message


def test_the_search_offers_nothing_that_the_framework_refuses():
    fields = {"device": "H100", "num_devices": 8, "global_batch": 256, "offload_activations": True}
    found = tc.train(MODEL, **fields)
    layouts = [each.to_record() for each in (found, *found.alternatives())]
    assert {(each["layout/pp"], each["layout/recompute"]) for each in layouts} == {(1, "none")}
    assert "has none for offloading in a pipeline" in tc.train(MODEL, **fields, pp=2).message


def test_a_faster_layout_that_only_just_fits_says_so():
    found = tc.train("Qwen/Qwen3-32B", device="H100", num_devices=8, global_batch=64)
    assert "only just fits" in found.message


def test_advice_states_a_batch_that_it_changes():
    found = tc.train(
        "Qwen/Qwen3-32B", device="A100_40GB", num_devices=1, global_batch=1, method="lora", seq_len=512
    )
    assert "num_devices 2 and global_batch 2" in found.message


@pytest.mark.parametrize(
    ("sheet", "advice"),
    [
        ("task,gradient_accumulation_steps\ntrain,8", "seems to mean global_batch"),
        ("task,max_length\ntrain,8192", "seems to mean seq_len"),
        ("task,zero_stage\ntrain,3", "seems to mean sharding"),
        ("tp,global_batch\n1,8", "give --task train"),
    ],
)
def test_a_sheets_training_columns_are_not_passed_over(tmp_path, sheet, advice):
    (tmp_path / "runs.csv").write_text(sheet)
    with pytest.raises(tc.InputError, match=advice):
        tc.sweep(tmp_path / "runs.csv", model=MODEL, device="B200")
