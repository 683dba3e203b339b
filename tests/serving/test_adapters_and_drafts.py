import json

import pytest

import tensor_cast as tc
from tensor_cast.integrations.printing.launch_script import launch

LLAMA = {"model": "meta-llama/Llama-3.1-8B", "device": "H100"}
QWEN = {"model": "Qwen/Qwen3-8B", "device": "H100"}
LAYER = {"model_type": "llama", "hidden_size": 4096, "intermediate_size": 12288, "num_hidden_layers": 1}
LAYER |= {"num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936}


def record(**fields):
    return tc.simulate(**fields).to_record()


@pytest.mark.parametrize("tp", [1, 2])
def test_each_slot_holds_both_factors_of_seven_projections(tp):
    split = (
        4096 + 2 * 1024 + 4096 + 3 * 14336
    )  # the outputs of q, k, v, gate and up; the inputs of o and down
    slot_bytes = 32 * 16 * (7 * 4096 + split / tp) * 2
    fields = LLAMA | {"num_devices": tp, "tp": tp}
    plain, adapted = record(**fields), record(**fields, lora_adapters=50, max_loras=10)
    assert adapted["memory/adapters_gib"] == pytest.approx(10 * slot_bytes / 2**30)
    assert plain["memory/kv_pool_gib"] - adapted["memory/kv_pool_gib"] == pytest.approx(
        10 * slot_bytes / 2**30
    )


def test_a_step_reads_only_the_adapters_of_its_requests():
    fields = LLAMA | {"lora_rank": 64, "max_loras": 32}
    plain, one, many = (
        tc.deploy(**each) for each in (LLAMA, fields | {"lora_adapters": 1}, fields | {"lora_adapters": 9999})
    )
    assert plain.decode_ms(1, 99) < one.decode_ms(1, 99) == pytest.approx(many.decode_ms(1, 99), rel=1e-3)
    # An adapter of rank 64 has 168 million weights, and memory gives at most 3,350 GB/s.
    reading_ms = 31 * 168e6 * 2 / 3350e6
    assert reading_ms < many.decode_ms(32, 99) - one.decode_ms(32, 99) < 2 * reading_ms


def test_no_more_adapters_run_at_once_than_there_are_slots():
    result = tc.replay(**LLAMA, lora_adapters=6, max_loras=2, concurrency=30, length_range_ratio=0.5)
    run = result.served.run
    requests = list(zip(*map(run.column, ("adapter", "first_token_us", "finished_us")), strict=True))
    at_once = [len({a for a, first, end in requests if first <= time < end}) for _, time, _ in requests]
    assert max(at_once) == 2 and run.is_finished.all()
    assert "max_loras is 2" in result.message


def test_adapters_do_not_share_a_prefix():
    result = tc.replay(**LLAMA, lora_adapters=3, max_loras=3, prefix_len=512, num_requests=40)
    assert [row["cached_tokens"] for row in result.requests()].count(0) == 3


@pytest.mark.parametrize(
    "config",
    [
        {"speculators_model_type": "eagle3", "draft_vocab_size": 32000, "transformer_layer_config": LAYER},
        LAYER | {"architectures": ["LlamaForCausalLMEagle3"], "draft_vocab_size": 32000},
        None,
    ],
    ids=["speculators", "original", "assumed"],
)
def test_an_eagle3_draft_has_a_wide_layer_and_a_small_head(tmp_path, config):
    (tmp_path / "config.json").write_text(json.dumps(config))
    draft = {"draft_model": tmp_path} if config else {"speculative_method": "eagle3"}
    plain, drafted = record(**QWEN), record(**QWEN, **draft, speculative_tokens=3, acceptance_length=2.5)
    layer = 2 * 4096 * (4096 + 2 * 1024) + 4096 * 4096 + 3 * 4096 * 12288
    weights = layer + 3 * 4096 * 4096 + (32000 + 151936) * 4096
    assert drafted["memory/weights_gib"] - plain["memory/weights_gib"] == pytest.approx(
        2 * weights / 2**30, rel=1e-3
    )
    assert drafted["memory/kv_per_request_gib"] / plain["memory/kv_per_request_gib"] == pytest.approx(37 / 36)
    assert 1.7 < plain["latency/tpot_ms"] / drafted["latency/tpot_ms"] < 2.5
    assert '"method": "eagle3"' in launch(drafted).commands[0].text(width=999)
    if config:
        with pytest.raises(tc.InputError, match="is an EAGLE-3 draft"):
            tc.simulate(str(tmp_path))
        with pytest.raises(tc.InputError, match="another model's draft"):
            tc.simulate("Qwen/Qwen3-32B", device="H100", **draft, speculative_tokens=3)


def test_three_ways_to_give_acceptance_agree_and_ngram_needs_no_memory():
    ways = {"acceptance_rate": 0.5}, {"acceptance_rates": "0.6, 0.15"}, {"acceptance_length": 1.75}
    records = [record(**QWEN, speculative_method="ngram", speculative_tokens=2, **way) for way in ways]
    assert [each["engine/acceptance_length"] for each in records] == [1.75] * 3
    plain = record(**QWEN)
    assert records[0]["memory/weights_gib"] == plain["memory/weights_gib"]
    assert 1.6 < plain["latency/tpot_ms"] / records[0]["latency/tpot_ms"] < 1.75


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"acceptance_length": 3.5}, "at most 3"),
        ({"acceptance_length": 2, "acceptance_rate": 0.5}, "give one"),
        ({"acceptance_rates": [0.5, 0.9]}, "fall from at most 1"),
        ({"acceptance_rates": [0.5]}, "a share for each"),
        ({"speculative_method": "ngram"}, "give its `acceptance_length`"),
        ({"speculative_method": "draft_model"}, "needs a `draft_model`"),
        ({"speculative_method": "eagle3", "draft_model": "Qwen/Qwen3-0.6B"}, "and not eagle3"),
    ],
)
def test_drafts_that_make_no_sense_are_refused(fields, message):
    with pytest.raises(tc.InputError, match=message):
        tc.simulate(**QWEN, speculative_tokens=2, **fields)


def test_vllm_keeps_every_adapter_resident_under_attention_dp():
    fields = {"device": "H100", "num_devices": 2, "attention_dp": 2, "ep": 2, "lora_adapters": 4}
    swapping, resident = (tc.simulate("Qwen/Qwen3-30B-A3B", **fields, max_loras=slots) for slots in (2, 4))
    assert "may refuse to swap adapters with attention_dp" in " ".join(swapping.warnings)
    assert "may refuse" not in " ".join(resident.warnings)
