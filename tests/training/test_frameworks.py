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


def test_the_fit_goes_by_reserved_memory():
    fields = {"device": "H100", "method": "lora", "seq_len": 8192, "micro_batch": 1, "recompute": "full"}
    roomy = tc.train(MODEL, **fields)
    peak, reserved = gib(roomy, "peak"), gib(roomy, "reserved_peak")
    assert peak < reserved

    def with_capacity(size_gib):
        return tc.train(MODEL, **fields, set={"memory/capacity_gib": size_gib})

    assert with_capacity(0.75 + (peak + reserved) / 2).status == "does_not_fit"
    assert "only just fits" in with_capacity(0.76 + reserved).message
    assert "PYTORCH_ALLOC_CONF=expandable_segments:True" in roomy.settings()


def test_quantising_experts_needs_room_for_a_layer_of_them_in_16_bits():
    fields = {"device": "H100", "method": "qlora", "quantize_frozen": True, "seq_len": 16, "lora_rank": 1}
    found = tc.train(EXPERTS, **fields, loss="chunked")
    gate_and_up_gib = 2 * 128 * 2 * 2048 * 768 / GIB
    stored_gib = gib(found, "weights") - gate_and_up_gib
    assert gib(found, "reserved_peak") == pytest.approx(stored_gib + 2 * gate_and_up_gib, rel=0.001)


def test_dpo_runs_pairs_and_a_reference_that_adapters_share():
    fields = {"device": "B300", "framework": "transformers", "loss": "chunked", "recompute": "none"}
    for method, copies in (("full", 1), ("lora", 0)):
        pairs = tc.train(MODEL, **fields, method=method, objective="dpo", micro_batch=1)
        plain = tc.train(MODEL, **fields, method=method, micro_batch=2)
        ours, theirs = pairs.to_record(), plain.to_record()
        assert ours["training/backward_s"] == theirs["training/backward_s"]
        assert ours["training/reference_s"] == pytest.approx(theirs["training/forward_s"], rel=0.1)
        assert ours["training/step_s"] == pytest.approx(
            theirs["training/step_s"] + ours["training/reference_s"]
        )
        assert ours["training/tokens_per_s"] == pytest.approx(2 * 4096 / ours["training/step_s"])
        more_gib = gib(pairs, "weights") - gib(plain, "weights")
        assert more_gib == pytest.approx(copies * 2 * PARAMETERS / GIB, abs=0.01)


@pytest.mark.parametrize(
    ("framework", "device_bytes", "copied_bytes"),
    [("megatron", 2 + 4, 2 + 4), ("transformers", 2, 2), ("fsdp", 0, 0)],
)
def test_an_offloaded_optimiser_needs_the_hosts_memory_and_link(framework, device_bytes, copied_bytes):
    fields = {"device": "H100", "framework": framework, "offload_optimizer": True, "recompute": "full"}
    fields |= {"sharding": "zero3"} if framework == "fsdp" else {}

    def run(**host):
        host = {"bandwidth_gb_s": 100, "link_gb_s": 25} | host
        return tc.train(
            MODEL, **fields, seq_len=256, set={f"host/{key}": value for key, value in host.items()}
        )

    found = run()
    assert gib(found, "optimizer") == 0
    assert 0 < gib(found, "peak") - device_bytes * PARAMETERS / GIB < 5  # what is gathered or on its way
    assert gib(found, "host") == pytest.approx(16 * PARAMETERS / GIB, rel=0.001)
    # The CPU reads and writes three fp32 values, passes over the gradient thrice and writes 16 bits.
    step_s = PARAMETERS * ((24 + 12 + 2) / 100e9 + copied_bytes / (0.8 * 25e9))
    assert found.to_record()["training/optimizer_s"] == pytest.approx(step_s, rel=0.01)
    assert run(link_gb_s=5).figures()["training/step_s"] > found.figures()["training/step_s"] + 2
    assert "122 GiB of each host" in run(memory_gib=128).message
    assert run(memory_gib=128).status == "does_not_fit"


def test_offloading_is_a_remedy_and_one_without_a_setting_says_so():
    message = tc.train(MODEL, device="H100", seq_len=2048).message
    assert "or with offload_optimizer," in message
    assert "optimizer_dtype bf16 (for which megatron by itself has no setting)" in message


def test_a_device_without_bf16_gets_what_it_has():
    found = tc.train("Qwen/Qwen3-0.6B", device="T4", method="qlora", seq_len=512)
    record, settings = found.to_record(), found.settings()
    chosen = [record[f"training/{name}"] for name in ("precision", "optimizer_dtype", "attention_kernel")]
    assert chosen == ["fp16", "fp32", "efficient"]
    assert "fp16 = True" in settings
    assert "bnb_4bit_compute_dtype='float16'" in settings
    assert not any(word in settings for word in ("bf", "flash", "fsdp"))


def test_uneven_stages_are_spelled_out():
    fields = {
        "device": "B200",
        "num_devices": 2,
        "pp": 2,
        "virtual_stages": 2,
        "global_batch": 4,
        "layers": 6,
    }
    assert "layout = 'Et*1|t*2|t*2|t*1,L'" in tc.train(MODEL, **fields).settings()
    parts = (
        "[['tok_embeddings', 'layers.0'], ['layers.1', 'layers.2'], ['layers.3', 'layers.4'], ['layers.5', "
    )
    assert parts in tc.train(MODEL, **fields, framework="fsdp").settings()


def test_the_search_keeps_tied_embeddings_out_of_torchtitans_pipelines():
    fields = {"device": "L40S", "num_devices": 8, "global_batch": 64, "framework": "fsdp"}
    found = tc.train("meta-llama/Llama-3.2-3B-Instruct", **fields)
    assert {each.to_record()["layout/pp"] for each in (found, *found.alternatives())} == {1}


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


def test_a_device_that_shares_its_memory_has_nowhere_to_offload_to():
    with pytest.raises(tc.InputError, match="shares its memory with the host"):
        tc.train(MODEL, device="GB10", offload_optimizer=True)
    assert "offload" not in tc.train(MODEL, device="GB10").message


def test_offloading_under_another_framework_is_a_remedy():
    message = tc.train(MODEL, device="RTX_4090", seq_len=1024).message
    assert "framework transformers and offload_optimizer" in message


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("google/gemma-3-1b-it", "attn_implementation='flash_attention_2'"),
        ("openai/gpt-oss-20b", "attn_implementation='flex_attention'"),
        ("Qwen/Qwen3-VL-2B-Instruct", "AutoModelForImageTextToText.from_pretrained"),
    ],
)
def test_a_model_is_loaded_as_its_family_needs(model, words):
    assert words in tc.train(model, device="H200", method="lora", seq_len=1024).settings()
