"""Tables of steps, and how far a calibration reaches beyond what was measured."""

import math

import numpy as np
import pytest
import yaml

import tensor_cast as tc
from tensor_cast.calibration.serving_runs import MeasuredRun
from tensor_cast.calibration.serving_score import Prediction, own_errors
from tensor_cast.integrations.printing.launch_script import launch
from tensor_cast.uncertainty.accuracy import Accuracy, Range, range_of_ratio
from tensor_cast.uncertainty.factors import FactorModel, Measurements
from tensor_cast.uncertainty.range_fit import Residual, fit_spreads

MODEL = "Qwen/Qwen3-8B"
HEADER = (
    "model,device,prefill_requests,prefill_tokens,prefill_cached_tokens,"
    "decode_requests,decode_kv_tokens,step_ms\n"
)


def timed(tmp_path, timing, **fields):
    """Return a deployment whose engine has these factors on its timing."""
    path = tmp_path / f"{len(list(tmp_path.iterdir()))}.yaml"
    factors = [{"when": ["engine=vllm"], "timing": timing}]
    path.write_text(yaml.safe_dump({"schema_version": 2, "factors": factors}))
    return tc.deploy(MODEL, **{"device": "H100", "engine_profile": str(path)} | fields)


def test_a_row_of_a_table_is_one_step_with_its_batch(tmp_path):
    (tmp_path / "steps.csv").write_text(
        f"{HEADER}{MODEL},H100,0,0,0,8,8000,10\n{MODEL},H100,2,600,1000,1,50,20"
    )
    decode, mixed = tc.validate(tmp_path / "steps.csv")
    served = tc.deploy(MODEL, device="H100")
    assert decode["predicted/step_ms"] == pytest.approx(served.decode_ms(8, 1000))
    assert mixed["predicted/step_ms"] == pytest.approx(served.step_ms([300, 300, 1], [500, 500, 50]))
    assert decode["error_pct/step_ms"] == pytest.approx(10 * served.decode_ms(8, 1000) - 100)


def test_each_request_of_a_step_reads_a_shared_prefix_for_itself(tmp_path):
    """Eight requests hold 900 shared tokens and 100 of their own each."""
    (tmp_path / "steps.csv").write_text(f"shared_prefix_tokens,{HEADER}900,{MODEL},H100,0,0,0,8,1700,10")
    (step,) = tc.validate(tmp_path / "steps.csv")
    assert step["predicted/step_ms"] == pytest.approx(tc.deploy(MODEL, device="H100").decode_ms(8, 1000))


@pytest.mark.parametrize("batch", ["0,0,0,0,0", "3,2,0,0,0", "0,0,0,4,0", "0,0,9,1,9", "0,-5,0,1,9"])
def test_a_step_that_cannot_be_is_refused(tmp_path, batch):
    (tmp_path / "steps.csv").write_text(f"{HEADER}{MODEL},H100,{batch},10")
    with pytest.raises(tc.InputError, match=r"steps\.csv"):
        tc.validate(tmp_path / "steps.csv")


def test_a_step_whose_cache_no_device_could_hold_is_not_scored(tmp_path):
    """A token takes 144 KiB, so 2**20 of them take 144 GiB."""
    (tmp_path / "steps.csv").write_text(f"{HEADER}{MODEL},H100,0,0,0,64,{2**20},50")
    with pytest.raises(tc.InputError, match="take 144 GiB"):
        tc.validate(tmp_path / "steps.csv")


def test_a_first_token_that_a_client_timed_takes_all_the_steps_of_its_prompt(tmp_path):
    """A budget of 512 makes eight steps of it, each of which reads the weights."""
    table = f"timing,max_num_batched_tokens,{HEADER}client_ttft,512,{MODEL},H100,1,4096,0,0,0,150"
    (tmp_path / "steps.csv").write_text(table)
    [row] = tc.validate(tmp_path / "steps.csv")
    served = tc.deploy(MODEL, device="H100", max_num_batched_tokens=512)
    assert row["measured/ttft_ms"] == 150
    assert row["predicted/ttft_ms"] > sum(served.prefill_ms(512, done) for done in range(0, 4096, 512))


def test_a_profilers_kernel_times_leave_out_the_host(tmp_path):
    rows = (f"{timing},{MODEL},H100,0,0,0,8,8000,10\n" for timing in ("", "kernels"))
    (tmp_path / "steps.csv").write_text(f"timing,{HEADER}{''.join(rows)}")
    whole, kernels = (row["predicted/step_ms"] for row in tc.validate(tmp_path / "steps.csv"))
    timing = tc.deploy(MODEL, device="H100").timing
    assert 1e3 * (whole - kernels) == pytest.approx(timing.step_us + 8 * timing.sequence_us)


@pytest.mark.parametrize(
    ("cells", "cause"), [("wall,0.9", "not one of"), (",0.009", "units"), (",9000", "units")]
)
def test_a_step_of_an_unknown_timing_or_in_other_units_is_not_fitted(tmp_path, cells, cause):
    header = "model,device,decode_requests,decode_kv_tokens,timing,step_ms"
    (tmp_path / "steps.csv").write_text(f"{header}\n{MODEL},H100,8,8000,{cells}")
    with pytest.raises(tc.InputError, match=cause):
        tc.calibrate(tmp_path / "steps.csv", output=tmp_path / "mine.yaml")


def test_a_users_errors_are_stated_without_the_gain_of_their_load():
    """Results widen a range by their own load's gain, so 21% at a gain of 2 stands for 10%."""
    run = MeasuredRun("one", "mine", tc.Scenario(model=MODEL), {"tpot_ms": 12.1, "output_tokens_per_s": 121})
    traits = frozenset({"engine=vllm", "device=H100", f"model={MODEL}"})
    [stated] = own_errors([Prediction(run, {"tpot_ms": 10, "output_tokens_per_s": 100}, "", traits, 2)])
    assert (stated["tpot_pct"], stated["throughput_pct"]) == (10, 21)


def test_steps_that_take_2_ms_more_calibrate_the_host_for_every_device(tmp_path):
    """Decodes of one model read the same weights, so it takes prompts to tell that from a slow product."""
    served = tc.deploy(MODEL, device="H100")
    batches = [(1, 100), (4, 4000), (16, 500), (32, 4000), (64, 4000)]
    rows = [f"{MODEL},H100,0,0,0,{n},{n * c},{served.decode_ms(n, c) + 2}\n" for n, c in batches]
    rows += [f"{MODEL},H100,1,{n},0,0,0,{served.step_ms([n], [0]) + 2}\n" for n in (1024, 2048, 4096)]
    (tmp_path / "steps.csv").write_text(HEADER + "".join(rows))
    tc.calibrate(tmp_path / "steps.csv", output=tmp_path / "mine.yaml")
    for device in ("H100", "B200"):
        before, after = (
            tc.deploy(MODEL, device=device, engine_profile=profile).decode_ms(8, 1000)
            for profile in (None, tmp_path / "mine.yaml")
        )
        assert after - before == pytest.approx(2, abs=0.7)


def test_a_runs_flags_describe_its_server(tmp_path):
    table = f'model,device,concurrency,tpot_ms,flags\n{MODEL},H100,8,9,"--max-num-seqs 4 --block-size 7"'
    (tmp_path / "runs.csv").write_text(table)
    [row] = tc.validate(tmp_path / "runs.csv")
    assert (row["max_num_seqs"], row["unmodelled"]) == (4, "--block-size")


def test_neither_paced_throughput_nor_gaps_between_bundles_of_tokens_are_scored(tmp_path):
    table = f"model,device,request_rate,tpot_ms,itl_p50_ms,output_tokens_per_s\n{MODEL},H100,1,8,160,256"
    (tmp_path / "runs.csv").write_text(table)
    [row] = tc.validate(tmp_path / "runs.csv")
    assert row["predicted/tpot_ms"]
    assert row["predicted/output_tokens_per_s"] is None
    assert "measured/itl_p50_ms" not in row


def test_a_host_that_schedules_ahead_sets_the_pace_only_where_it_is_slower(tmp_path):
    usual, slow = timed(tmp_path, {}), timed(tmp_path, {"schedule_us": 10})
    host_ms = slow.timing.schedule_us / 1e3
    assert usual.decode_ms(1, 100) < host_ms < slow.decode_ms(1, 100) < slow.decode_ms(8, 8000) < host_ms + 2
    assert slow.decode_ms(256, 8000) == pytest.approx(usual.decode_ms(256, 8000))
    before, after = (timed(tmp_path, each, engine_version="0.10") for each in ({}, {"schedule_us": 10}))
    assert before.decode_ms(1, 100) == after.decode_ms(1, 100)


def test_the_front_end_resizes_images_one_request_at_a_time():
    # Two images of 720p at 55 ms a megapixel take 101 ms, which allows 9.9 requests a second.
    pictures = {"images": 2, "height": 720, "width": 1280, "input_len": 71, "output_len": 16}
    alone, crowd = (
        tc.simulate("Qwen/Qwen3-VL-2B-Instruct", device="B200", concurrency=clients, **pictures).to_record()
        for clients in (1, 64)
    )
    assert alone["latency/ttft_ms"] > 101
    assert crowd["throughput/requests_per_s"] == pytest.approx(9.9, rel=0.03)


def test_slow_kernels_are_not_taken_for_a_slow_host(tmp_path):
    """A host's time would stay whole in the shorter steps of four devices, where the kernels' is shared."""
    timed(tmp_path, {"slowdowns": {"linear": 1.3, "attention": 1.3}})
    slow, mine = tmp_path / "0.yaml", tmp_path / "mine.yaml"
    site = {"model": "Qwen/Qwen3-32B", "device": "H200", "input_len": 1000, "output_len": 200}

    def latencies_ms(profile, **fields):
        record = tc.simulate(**site, **fields, engine_profile=profile).to_record()
        return record["latency/ttft_ms"], record["latency/tpot_ms"]

    rows = ("{},{},{}\n".format(n, *latencies_ms(slow, concurrency=n)) for n in (1, 4, 16, 32, 64))
    (tmp_path / "runs.csv").write_text("concurrency,ttft_ms,tpot_ms\n" + "".join(rows))
    tc.calibrate(tmp_path / "runs.csv", output=mine, **site)
    wider = {"num_devices": 4, "tp": 4, "concurrency": 4}
    assert latencies_ms(mine, **wider) == pytest.approx(latencies_ms(slow, **wider), rel=0.08)


def test_a_profile_says_when_its_kernels_are_those_of_another_stack(tmp_path):
    factors = [
        {"when": ["engine=vllm"], "timing": {"step_us": 2}},
        {"when": ["engine=vllm", "family=cdna3/without_aiter"], "timing": {"slowdowns": {"linear": 1.5}}},
    ]
    (path := tmp_path / "mine.yaml").write_text(yaml.safe_dump({"schema_version": 2, "factors": factors}))
    with_it, without = (
        tc.simulate(MODEL, device="MI300X", engine_profile=path, disable_aiter=off).message
        for off in (False, True)
    )
    assert "only its timing of the host" in with_it
    assert not without


@pytest.fixture(scope="module")
def production(reference_data, tmp_path_factory):
    """A server and its traffic, with the profile that five of its loads on H100 in bf16 give."""
    folder, profile = reference_data / "cases/production", tmp_path_factory.mktemp("fit") / "mine.yaml"
    server = {"from_command": folder / "serve.sh", "device": "H100"}
    tc.calibrate(folder / "runs.csv", output=profile, **server)
    load = {"input_len": 2500, "output_len": 400, "input_len_std": 2000, "output_len_std": 350}
    return server | load | {"prefix_cache_hit_rate": 0.31, "engine_profile": profile}


def test_a_calibrations_narrower_range_fades_with_distance(production):
    def width(**changes):
        record = tc.simulate(**production | changes, request_rate=1.3, num_requests=200).to_record()
        return math.log(record["high/latency/tpot_ms"] / record["low/latency/tpot_ms"])

    narrowing = [
        width(**changes) / width(**changes, engine_profile=None)
        for changes in ({}, {"weights": "fp8"}, {"device": "B200"})
    ]
    assert narrowing[0] < narrowing[1] < narrowing[2] < 1.05


def test_a_calibration_in_bf16_does_not_make_fp8_need_more_devices(production):
    question = production | {"request_rate": 10, "max_tpot_ms": 40, "disaggregate": False}
    bf16, fp8 = (tc.plan(**question, weights=each)[0] for each in ("bf16", "fp8"))
    assert fp8["num_devices"] <= bf16["num_devices"]


def test_a_calibration_on_h100_leaves_h200_its_gain(production):
    """It has 43% more bandwidth and the same arithmetic, which gives this load about 15%."""
    h100, h200 = (
        tc.simulate(**production | {"device": device}, concurrency=32).to_record()
        for device in ("H100", "H200")
    )
    key = "throughput/output_tokens_per_s"
    assert h200[key] / h100[key] - 1 == pytest.approx(0.15, abs=0.05)


def test_a_calibration_on_h100_does_not_leave_h200_less_capacity(production):
    h100, h200 = (
        tc.capacity(**production | {"device": device}, max_ttft_ms=2000, percentile=99)["request_rate"]
        for device in ("H100", "H200")
    )
    assert h200 >= h100


def test_a_measured_load_keeps_a_limit_that_its_measured_tail_is_well_within(production):
    """The p99 TTFT was 1,450 ms at 2.2 requests/s."""
    result = tc.simulate(**production, request_rate=2.2)
    room = math.log(2000 / result.percentile("ttft_ms", 99))
    assert result.served.ranges["ttft_tail"].odds_below(room) > 0.8


def test_the_capacity_under_that_limit_reaches_the_measured_load(production):
    assert tc.capacity(**production, max_ttft_ms=2000, percentile=99)["request_rate"] >= 2.2


def test_three_runs_move_each_side_of_a_range_half_way_to_their_own():
    """A median error of 0.05 has sides of 0.1, and half way is the geometric mean."""
    accuracy = Accuracy.model_validate(
        {
            "spreads": {"ttft": [{"below": 0.4, "above": 1.6, "median": 0.2}]},
            "own": [{"when": ["engine=vllm"], "runs": 3, "ttft_pct": 100 * math.expm1(0.05)}],
        }
    )
    assert accuracy.ranges(frozenset({"engine=vllm"}))["ttft"] == pytest.approx((0.2, 0.4, 0.05))


def test_errors_that_two_questions_share_cancel_in_their_ratio():
    errors = Range(0.1, 0.3, 0.1)
    assert range_of_ratio(errors, errors, 0) == pytest.approx(0.2 * math.sqrt(2))
    assert range_of_ratio(errors, errors, 0.875) == pytest.approx(0.1)
    accuracy = Accuracy(correlations={"device": 0.9, "family": 0.5, "weights": 0.8})
    h100 = {"engine=vllm", "device=H100", "family=hopper", "weights=bf16"}
    others = {
        0.9: {"engine=vllm", "device=H200", "family=hopper", "weights=bf16"},
        0.5 * 0.8: {"engine=vllm", "device=B200", "family=blackwell", "weights=fp8"},
        0: {"engine=sglang", "device=H100", "family=hopper", "weights=bf16"},
    }
    assert [accuracy.correlation(h100, each) for each in others.values()] == list(others)


def test_a_comparison_gives_the_range_of_each_difference(tcast):
    text = " ".join(tcast("simulate", MODEL, "--device", "H100", "H200", "H800", "L4").out.split())
    assert "more output tokens/s than H100, likely" in text
    assert "H800 and H100 are too close to call" in text
    assert "fewer output tokens/s than H100, likely" in text


@pytest.mark.parametrize(
    ("model", "device", "engine"),
    [
        (MODEL, "H100", "vllm"),
        ("Qwen/Qwen3-30B-A3B", "H100", "vllm"),
        ("Qwen/Qwen3-30B-A3B", "MI300X", "sglang"),
    ],
)
def test_near_saturation_a_safe_rate_takes_the_place_of_a_tenfold_range(model, device, engine):
    where = {"device": device, "engine": engine, "output_len": 64}
    most = tc.simulate(model, **where, load="max_throughput").to_record()["throughput/requests_per_s"]
    light, heavy = (
        tc.simulate(model, **where, request_rate=share * most, steady_error=0.05).to_record()
        for share in (0.01, 0.9)
    )
    assert light["high/latency/ttft_ms"] < 10 * light["low/latency/ttft_ms"]
    assert heavy["high/latency/ttft_ms"] is None
    safe = float(heavy["message"].partition("up to about ")[2].split()[0])
    assert 0.01 * most < safe < 0.9 * most
    followed = tc.simulate(model, **where, request_rate=0.9 * safe, steady_error=0.02).to_record()
    assert followed["high/latency/ttft_ms"]


def test_the_range_of_an_overload_finishes_no_more_than_arrives():
    where = {"device": "H100", "output_len": 64}
    most = tc.simulate(MODEL, **where, load="max_throughput").to_record()["throughput/requests_per_s"]
    record = tc.simulate(MODEL, **where, request_rate=1.06 * most, steady_error=0.05).to_record()
    assert record["throughput/requests_per_s"] < record["high/throughput/requests_per_s"] < 1.08 * most


@pytest.mark.parametrize(
    ("command", "device", "is_named"),
    [
        (f"VLLM_ROCM_USE_AITER=0 vllm serve {MODEL}", "MI300X", True),
        (f"SGLANG_USE_AITER=0 python -m sglang.launch_server --model-path {MODEL}", "MI300X", True),
        (f"docker run vllm/vllm-openai:v0.7.3 --model {MODEL}", "MI300X", True),
        (f"docker run vllm/vllm-openai:v0.7.3 --model {MODEL}", "H100", False),
        (f"vllm serve {MODEL}", "MI300X", True),  # vLLM's envs.py leaves it off
        (f"vllm serve {MODEL}", "H100", False),
        (f"vllm serve {MODEL}", "H100 MI300X", True),
        (f"VLLM_ROCM_USE_AITER=1 vllm serve {MODEL}", "MI300X", False),
        (f"python -m sglang.launch_server --model-path {MODEL}", "MI300X", False),
    ],
)
def test_a_stack_without_aiter_is_named(tcast, command, device, is_named):
    assert (
        "AITER" in tcast("simulate", "--from-command", command, "--device", *device.split()).out
    ) == is_named


@pytest.mark.parametrize(
    ("where", "switch"),
    [
        ({"device": "MI300X"}, "VLLM_ROCM_USE_AITER=1"),
        ({"device": "MI355X", "engine": "sglang"}, "SGLANG_USE_AITER=1"),
        ({"device": "MI300X", "disable_aiter": True}, "VLLM_ROCM_USE_AITER=0"),
    ],
)
def test_a_printed_command_has_the_kernels_that_were_priced(where, switch):
    result = tc.simulate(MODEL, **where)
    script = launch(result.to_record()).script()
    assert switch in script
    assert tc.Scenario.from_command(script).disable_aiter == result.scenario.disable_aiter
    assert "AITER" not in launch(tc.simulate(MODEL, device="H100").to_record()).script()


@pytest.mark.parametrize(("variable", "is_off"), [("", False), ("VLLM_ROCM_USE_AITER=0", True)])
def test_a_plan_turns_aiter_on_unless_the_command_turns_it_off(variable, is_off):
    [best, *_] = tc.plan(from_command=f"{variable} vllm serve {MODEL}", device="MI300X", max_tpot_ms=20)
    assert bool(best["disable_aiter"]) == is_off


def test_no_range_is_quoted_for_kernels_that_no_run_measures():
    with_it, without = (tc.simulate(MODEL, device="MI300X", disable_aiter=off) for off in (False, True))
    assert with_it.to_record()["high/latency/tpot_ms"]
    assert without.to_record()["high/latency/tpot_ms"] is None
    assert "AITER" in without.to_record()["basis/not_validated"]


def test_the_solver_shares_a_factor_keeps_its_floor_and_passes_over_a_wild_run():
    measured_logs = np.array([0.5] * 20 + [5] + [-1] * 20)
    cases = np.array([0] * 21 + [1] * 20)
    model = FactorModel(np.eye(2), np.full((2, 1), 3.0), least=np.array([[-np.inf], [-0.2]]))
    measured = Measurements(cases, np.full(41, 0.1), np.ones(41))
    logs = model.fit(
        measured, lambda by_case: (by_case[cases, 0] - measured_logs, np.ones((41, 1))), np.zeros((2, 1))
    )
    assert logs.ravel() == pytest.approx([0.5, -0.2], abs=0.01)


def test_a_range_has_the_deciles_of_its_kind():
    plain = [Residual(value, "one") for value in np.linspace(-0.25, 0.25, 101)]
    tripled = [Residual(3 * each.value, "two", {"experts"}) for each in plain]
    everyones, of_experts = fit_spreads(plain + tripled, ["experts"])
    assert (everyones["below"], everyones["above"]) == pytest.approx((0.2, 0.2), abs=0.01)
    assert (of_experts["below"], of_experts["above"]) == pytest.approx((3, 3), rel=0.05)


def test_a_range_is_widened_until_it_would_have_held_a_source_that_it_had_not_seen():
    """One source of eight is over a tenth of the runs. Its 0.4 is twice what the others would have quoted."""
    residuals = [Residual(value, str(source)) for source, value in enumerate([-0.1] + [0.2] * 6 + [0.4])]
    [spread] = fit_spreads(residuals)
    assert spread["above"] == pytest.approx(2 * 0.4)


@pytest.mark.parametrize("sources", [1, 3])
def test_a_kind_that_few_sources_have_is_ranged_wider_than_their_runs_show(sources):
    """Its runs are like everyone's, which leaves the root of 1 + 1/n of a prediction interval."""
    values = np.linspace(-0.25, 0.25, 21)
    residuals = [
        Residual(value, str(source), {"two_pools"} if source < sources else set())
        for source in range(6)
        for value in values
    ]
    _, of_two_pools = fit_spreads(residuals, kinds=["two_pools"])
    widening = math.sqrt(1 + 1 / sources)
    assert (of_two_pools["below"], of_two_pools["above"]) == pytest.approx((widening, widening), rel=0.01)


def test_a_tail_that_every_run_missed_by_as_much_has_its_range_end_near_them():
    """Three runs move the side half way from 1.2 to their own 0.3, and not to twice their median error."""
    pct = 100 * math.expm1(0.3)
    own = {"when": ["engine=vllm"], "runs": 3, "ttft_tail_pct": pct, "ttft_tail_high_pct": pct}
    spreads = {"ttft": [{"above": 0.1}], "ttft_tail": [{"above": 1.2}]}
    accuracy = Accuracy.model_validate({"spreads": spreads, "own": [own]})
    assert accuracy.ranges(frozenset({"engine=vllm"}))["ttft_tail"].above == pytest.approx(0.6)
