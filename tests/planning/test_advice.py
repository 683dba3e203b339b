"""What advice must hold for any question, checked on seeded random ones."""

import random
import shutil
from pathlib import Path

import pytest

import tensor_cast as tc
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import find_device
from tensor_cast.planner import undercut
from tensor_cast.planner.choices import compare
from tensor_cast.planner.fixed_load import FixedLoad
from tensor_cast.planner.goal import Goal
from tensor_cast.planner.search_space import SearchSpace
from tensor_cast.report.plan_report import advice, answer, plan_report
from tensor_cast.report.simulation_report import simulation_report
from tensor_cast.spec.slo import Slo

SMALL, LARGE = "Qwen/Qwen3-8B", "Qwen/Qwen3-32B"


@pytest.fixture
def questions(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    import plan_against_grid

    return plan_against_grid


@pytest.mark.parametrize("seed", range(10))
def test_pinning_a_setting_never_gives_a_better_plan(questions, seed, tmp_path):
    question = questions.random_question(seed, tmp_path, is_small=True)
    left_open = tc.plan(**question)
    assert left_open.is_complete
    for pin in random.Random(seed).sample(questions.PINS, 3):
        assert not questions.is_beaten(left_open, question, pin), (question, pin)


def test_a_smaller_budget_is_tried_on_a_layout_that_does_not_lead():
    question = {"device": "H100", "request_rate": 10, "max_ttft_ms": 1000, "max_tpot_ms": 50}
    assert tc.plan(LARGE, **question)[0]["num_devices"] == tc.plan(LARGE, **question, tp=1)[0]["num_devices"]


def test_a_search_that_is_cut_short_does_not_say_cheapest(monkeypatch):
    question = {"device": "H100", "request_rate": 10, "max_tpot_ms": 50, "price_per_hour": 2}
    assert "cheapest" in answer(tc.plan(LARGE, **question))
    monkeypatch.setattr(undercut, "MOST_EFFORT", 0)
    headline = answer(tc.plan(LARGE, **question))
    assert "cut short" in headline
    assert "cheapest" not in headline


@pytest.mark.parametrize("seed", range(6))
def test_what_is_offered_in_place_of_a_miss_gets_a_plan(seed):
    draw = random.Random(seed)
    question = {"device": draw.choice(["H100", "A100", "L40S"]), "price_per_hour": 2, "tp": 1}
    question |= draw.choice([{"num_devices": 2}, {"request_rate": 3}, {"num_devices": 1, "request_rate": 60}])
    question |= draw.choice([{"max_tpot_ms": 4}, {"max_ttft_ms": 15, "max_tpot_ms": 40, "percentile": 90}])
    if "num_devices" in question and "request_rate" in question:
        question |= {"max_ttft_ms": 2000, "max_tpot_ms": 60}
    plans = tc.plan(SMALL, **question, disaggregate=False)
    assert not plans
    offered = tc.plan(SMALL, **question | plans.offer.changes, disaggregate=False)
    assert offered[0]["cost/per_month"] == plans.offer.record["cost/per_month"]
    assert f"{offered[0]['cost/per_month']:,.0f}" in advice(plans)["Instead"]


def test_a_prediction_within_its_limit_says_why_it_misses():
    alone_ms = tc.simulate(SMALL, device="H100").to_record()["latency/tpot_ms"]
    plans = tc.plan(SMALL, device="H100", num_devices=1, max_tpot_ms=1.02 * alone_ms)
    assert "too little room for the prediction's error" in plans.nearest_miss["message"]


def test_capacity_says_why_it_has_no_rate(caplog):
    assert tc.capacity(SMALL, device="H100", max_tpot_ms=1) is None
    assert "TPOT binds" in caplog.text


def test_every_answer_about_a_rate_has_one_default_confidence(tmp_path):
    question = {"device": "H100", "max_tpot_ms": 12}
    assert tc.capacity(SMALL, **question)["plan/confidence"] == 0.8
    assert tc.capacity(SMALL, **question)["plan/odds"] >= 0.8
    assert tc.plan(SMALL, **question, num_devices=1)[0]["plan/confidence"] == 0.8
    lean = question | {"price_per_hour": 1, "max_model_len": 1100, "max_num_seqs": 16, "to": "aibrix"}
    by_default, stated, even = (
        tc.export(SMALL, **lean, confidence=odds)["tputs"] for odds in (None, 0.8, 0.5)
    )
    assert by_default == stated != even


def test_a_plan_from_a_command_says_which_of_its_settings_binds():
    line = f"vllm serve {SMALL} --max-num-seqs 4"
    plans = tc.plan(
        from_command=line, device="H100", request_rate=8, num_requests=500, max_tpot_ms=30, disaggregate=False
    )
    assert plans.held["max_num_seqs"] == 4
    assert plans.unheld[0].changes == {"max_num_seqs": None}
    assert plans.unheld[0].record["num_devices"] < plans[0]["num_devices"]
    assert "Its max_num_seqs binds" in advice(plans)["Held"]


@pytest.mark.parametrize("seed", range(6))
def test_nothing_that_is_overloaded_wins_and_every_warning_names_its_device(seed):
    draw = random.Random(seed)
    devices = [*draw.sample(["H100", "A100", "L40S", "L4", "MI300X", "T4"], 3), "M4_MAX"]
    prices = {device: draw.choice([0.01, 1, 3]) for device in devices}
    scenario = tc.Scenario(
        model=SMALL, num_devices=2, request_rate=draw.choice([5, 20, 40]), num_requests=2000
    )
    compared = compare(tc.simulate, scenario, devices, prices)
    report = simulation_report(*compared)
    assert [record["device"] for record in report.records] == devices
    assert report.records[-1]["status"] == "error"  # it comes one to a machine
    for record in report.records:
        if record["status"] != "ok" or record["load/queued"]:
            assert f"fastest on 2 × {record['device']} " not in report.answer
            assert f"cheapest on {record['device']}." not in report.answer
            assert any(record["device"] in warning.partition(":")[0] for warning in report.warnings)
    assert all(warning.partition(":")[0].split(", ")[0] in devices for warning in report.warnings)


def test_a_plan_explains_each_device_that_has_no_row():
    plans = tc.plan(LARGE, device=["H100", "L4", "M4_MAX"], num_devices=2, max_tpot_ms=40, disaggregate=False)
    assert {plan["device"] for plan in plans} == {"H100"}
    assert [("M4_MAX" in reason, "L4. Memory binds" in reason) for reason in plans.skipped] == [
        (True, False),
        (False, True),
    ]


def test_a_plan_shows_its_tail_and_mixes_vendors_only_when_asked():
    question = {"device": ["H100", "MI300X"], "num_devices": 2, "input_len": 4000, "max_tpot_ms": 12}
    plans = tc.plan(SMALL, **question)
    assert "percentile 99" in plan_report(plans).sections[0].facts["Tail"]
    assert not any(plan["prefill_device"] for plan in plans)
    assert any(plan["prefill_device"] for plan in tc.plan(SMALL, **question, mix_vendors=True))


def test_a_layout_that_no_run_resembles_does_not_outrank_its_equal():
    plans = tc.plan(SMALL, device="H100", num_devices=2, request_rate=2, max_tpot_ms=50, disaggregate=False)
    plans += tc.plan(SMALL, device="H100", num_devices=2, request_rate=2, max_tpot_ms=50, pp=2)
    objective = FixedLoad(Goal(Slo()), SearchSpace(num_devices=2))
    plain, piped = (tc.Scenario.from_record(plan) for plan in (plans[0], plans[-1]))
    assert (plain.pp, piped.pp) == (1, 2)
    assert objective.score(plain, 0) > objective.score(piped, 0)
    plain, piped = (each.replace(concurrency=8) for each in (plain, piped))
    assert objective.score(piped, 102) < objective.score(plain, 100) < objective.score(piped, 105)


@pytest.mark.parametrize("load", [{"request_rate": 200}, {"workload": "chat", "request_rate": 30}])
def test_an_overloaded_result_has_no_headline_latency(load):
    report = simulation_report([tc.simulate(SMALL, device="H100", **load)])
    assert "overloaded" in report.answer
    assert " ms" not in report.answer
    assert not any(name.startswith(("TTFT", "TPOT")) for name in report.highlights)
    assert ("sessions/s (" in report.answer) == ("workload" in load)


def test_the_headline_says_when_it_turns_on_the_engines_version():
    def headline(model, **fields):
        return simulation_report([tc.simulate(model, device="H100", **fields)]).answer

    assert "newest vllm is assumed" in headline(LARGE)
    assert "assumed" not in headline(LARGE, engine_version="0.36")
    assert "assumed" not in headline(SMALL)


@pytest.mark.parametrize("device", DeviceProfile.all_device_profiles)
def test_renaming_a_device_changes_nothing(device, tmp_path, write_model):
    model = write_model()
    shutil.copy(find_device(device), tmp_path / "copied.yaml")
    (tmp_path / "extended.yaml").write_text(f"extends: {device}")
    own, *renamed = (
        tc.simulate(model, device=name, concurrency=4).to_record()
        for name in (device, tmp_path / "copied.yaml", tmp_path / "extended.yaml")
    )
    for record in renamed:
        assert {key for key in own if own[key] != record[key]} <= {"device", "message"}


CALLS = {
    "simulate": lambda: tc.simulate(SMALL, device="L40S", num_devices=4, request_rate=3, num_requests=50),
    "train": lambda: tc.train(SMALL, device="L40S", num_devices=8, global_batch=16, method="lora"),
    "train in full": lambda: tc.train(SMALL, device="H100", num_devices=16, global_batch=64),
    "step": lambda: tc.step(SMALL, device="L40S", num_devices=4, batch_size=8),
    "pipeline": lambda: tc.simulate("black-forest-labs/FLUX.1-dev", device="L40S", num_devices=4),
}


@pytest.mark.parametrize("call", CALLS)
def test_the_same_call_twice_gives_the_same_record(call):
    result = CALLS[call]()
    first = result.to_record()
    tc.sensitivity(result), result.timelines()
    tc.train(SMALL, device=first["device"], num_devices=64, tp=4, pp=2).to_record()
    assert CALLS[call]().to_record() == first


@pytest.mark.parametrize("seed", range(4))
def test_more_devices_never_make_training_slower(seed):
    draw = random.Random(seed)
    question = {
        "device": ["RTX_4090", "L40S", "H100", "A100"][seed],
        "global_batch": draw.choice([16, 48, 64]),
    }
    question |= {"method": draw.choice(["lora", "lora", "full"]), "seq_len": draw.choice([1024, 2048])}
    records = [tc.train(SMALL, num_devices=count, **question).to_record() for count in (1, 2, 3, 4, 5, 6, 8)]
    steps_s = [record["training/step_s"] if record["status"] == "ok" else float("inf") for record in records]
    assert steps_s == sorted(steps_s, reverse=True), question


def test_two_cards_train_about_twice_as_fast_as_one():
    question = {"device": "RTX_4090", "method": "lora", "seq_len": 2048, "global_batch": 64}
    one, two = (
        tc.train(SMALL, num_devices=n, **question).to_record()["training/tokens_per_s"] for n in (1, 2)
    )
    assert two == pytest.approx(2 * one, rel=0.1)


def test_a_miss_says_where_the_devices_grid_ends():
    question = {"request_rate": 500, "max_tpot_ms": 200, "tp": 1, "pp": 1}
    plans = tc.plan("Qwen/Qwen3-4B", device="A10G", **question)
    assert not plans
    assert any("No more than 8 × A10G were tried" in warning for warning in plan_report(plans).warnings)
    assert not tc.plan("Qwen/Qwen3-4B", device="A10G", **question | {"request_rate": 1}).skipped
