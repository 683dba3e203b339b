"""What `advise` says is checked against `simulate` and `capacity`, and against arithmetic."""

import json

import pytest

import tensor_cast as tc
from tensor_cast.report.advice_report import advice_report

MODEL = "Qwen/Qwen3-8B"
LINE = f"vllm serve {MODEL} --max-num-seqs 4 --port 9000 --api-key sk-very-secret --enable-auto-tool-choice"
TRAFFIC = {"input_len": 500, "output_len": 40, "steady_error": 0.1}
LIMITS = {"max_ttft_ms": 500, "max_tpot_ms": 9}


def by_change(advice):
    return {
        record["advice/change"].split()[0]: record for record in advice if record["advice/kind"] == "single"
    }


@pytest.fixture(scope="module")
def advice():
    prices = {"H100": 2, "H200": 5}
    return tc.advise(
        from_command=LINE, device=list(prices), price_per_hour=prices, request_rate=5, **TRAFFIC, **LIMITS
    )


def test_the_first_record_says_how_much_more_it_can_take(advice):
    current, alone = advice[0], tc.capacity(from_command=LINE, device="H100", **TRAFFIC, **LIMITS)
    assert (current["advice/kind"], current["advice/gain"]) == ("current", None)
    assert current["advice/safe_rate"] == pytest.approx(alone["request_rate"], rel=0.011)
    assert current["advice/headroom"] == current["advice/safe_rate"] / 5
    # Four requests at a time, each of which takes its 40 tokens.
    assert current["request_rate"] == pytest.approx(4 / (40 * current["latency/tpot_ms"] / 1e3), rel=0.15)
    assert advice.full_pool_limit == "max_num_seqs is 4"


def test_each_rate_keeps_the_limits_and_each_gain_lies_in_its_range(advice):
    for record in advice[1:]:
        again = tc.simulate(tc.Scenario.from_record(record)).to_record()
        assert again["latency/ttft_ms"] < 500 and again["latency/tpot_ms"] < 9
        gain = record["request_rate"] / advice[0]["request_rate"] - 1
        assert record["low/advice/gain"] < record["advice/gain"] == pytest.approx(gain)
        assert record["high/advice/gain"] > gain > 0


def test_the_setting_that_binds_comes_first_and_a_dear_device_last(advice):
    changes = by_change(advice)
    assert (next(iter(changes)), list(changes)[-1]) == ("max_num_seqs", "device")
    assert (changes["device"]["advice/cost_change"], changes["max_num_seqs"]["advice/cost_change"]) == (
        1.5,
        0,
    )


def test_a_single_change_goes_as_far_as_it_gains():
    """TPOT has room for far more than four times these slots."""
    asked = {"from_command": f"vllm serve {MODEL} --max-num-seqs 1", "device": "H100", "max_tpot_ms": 12}
    advice = tc.advise(**asked, **TRAFFIC)
    wide = tc.capacity(**asked, **TRAFFIC, max_num_seqs=64, confidence=0.5)
    assert by_change(advice)["max_num_seqs"]["request_rate"] > 0.9 * wide["request_rate"]


def test_the_best_is_the_users_line_with_the_same_output(advice):
    assert by_change(advice)["weights"]["advice/alters_output"]
    best = advice.best
    assert (best["device"], best["weights"], best["kv_dtype"]) == ("H100", None, None)
    words = best["advice/command"].replace("\\\n", "").split()
    assert words[:5] == ["vllm", "serve", MODEL, "--max-num-seqs", str(best["max_num_seqs"])]
    assert {"--enable-auto-tool-choice", "9000"} < set(words) and "sk-very-secret" not in json.dumps(advice)


def test_only_an_allowed_format_is_combined(advice):
    bolder = tc.advise(from_command=LINE, device="H100", allow_formats=["fp8"], **TRAFFIC, **LIMITS).best
    assert (bolder["weights"], bolder["advice/alters_output"]) == ("fp8", True)
    assert bolder["request_rate"] > 1.2 * advice.best["request_rate"]


def test_a_limit_that_one_device_cannot_keep_takes_a_wider_replica():
    """An H100 reads Qwen3-8B's 15 GB of weights in 4.5 ms at best."""
    advice = tc.advise(MODEL, device="H100", num_devices=4, tp=1, max_tpot_ms=4.4, **TRAFFIC)
    assert "TPOT binds" in advice.why_no_rate
    assert advice.best["tp"] > 1 and advice.best["advice/gain"] is None
    assert "is predicted to keep the limits up to" in advice_report(advice).sections[0].facts["Best"]


def test_drafts_are_combined_only_at_a_given_acceptance():
    asked = {
        "from_command": LINE,
        "device": "H100",
        "max_tpot_ms": 5,
        "speculative_method": "eagle3",
    } | TRAFFIC
    guessed, measured = tc.advise(**asked), tc.advise(**asked, acceptance_rate=0.8)
    assert "70% of drafts" in by_change(guessed)["speculative_tokens"]["advice/note"] and not guessed.best
    assert measured.best["speculative_tokens"] and "--speculative-config" in measured.best["advice/command"]


def test_telemetry_gives_the_peak_and_shows_a_prediction_to_be_off(tcast, tmp_path):
    rows = [f"2026-12-14 0{rate}:00:00,{rate},{500 * rate},{40 * rate},30 ms" for rate in (1, 3, 2)]
    (tmp_path / "g.csv").write_text(
        "\n".join(["Time,Requests/s,Prompt tokens/s,Output tokens/s,TPOT", *rows])
    )
    flags = ["--device", "H100", "--traffic", tmp_path / "g.csv", "--max-tpot-ms", 9, "--steady-error", 0.1]
    printed = " ".join(tcast("advise", "--from-command", LINE, *flags).out.split())
    assert "times its current 3.00" in printed and "500 tokens in, 40 out" in printed
    assert "tpot_ms is 30.0 where tcast predicts" in printed and "sk-very-secret" not in printed


def test_limits_that_nothing_keeps_exit_with_1(tcast):
    printed = tcast("advise", MODEL, "--device", "H100", "--max-tpot-ms", 0.1, "--output-len", 9, status=1)
    assert "No change gives it one" in printed.out


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"concurrency": 4}, "request_rate"),
        ({"device": None}, "runs on"),
        ({"prefill_devices": 1, "decode_devices": 1}, "one pool"),
        ({"trace_model": "chat"}, "traffic"),
        ({"speculative_method": "ngram"}, "acceptance_length"),
    ],
)
def test_what_it_cannot_advise_on_is_refused(fields, problem):
    with pytest.raises(tc.InputError, match=problem):
        tc.advise(MODEL, **{"device": "H100"} | fields)


def test_llama_cpp_moves_experts_to_the_host_in_place_of_whole_layers():
    """Its 32 GB of weights overflow 24 GB, and a token reads a sixteenth of the experts."""
    line = "llama-server -hf unsloth/Qwen3-30B-A3B-GGUF:Q8_0 -ngl 20 -c 8192 --jinja"
    where = {"device": "RTX_4090", "set": {"host/memory_gib": 64}}
    advice = tc.advise(from_command=line, **where, **TRAFFIC, max_ttft_ms=8000)
    assert advice.best["n_gpu_layers"] == 48 + 1 and advice.best["n_cpu_moe"] > 48 * (32 - 24) / 32
    assert by_change(advice)["weights"]["weights"] == "q4_k_m"
    words = advice.best["advice/command"].replace("\\\n", "").split()
    assert words[:5] == [*line.split()[:4], "49"] and "--n-cpu-moe" in words and "--model" not in words


def test_more_slots_gain_on_llama_cpp_whose_errors_have_no_known_correlation():
    line = "llama-server -hf unsloth/Qwen3-8B-GGUF:Q8_0 --parallel 1 -c 32768"
    slots = by_change(tc.advise(from_command=line, device="RTX_4090", **TRAFFIC))["max_num_seqs"]
    assert (
        slots["low/advice/gain"] < slots["advice/gain"] > 0.5
        and "--parallel 1 " not in slots["advice/command"]
    )
