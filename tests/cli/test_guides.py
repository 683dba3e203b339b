"""The guides are run as they are written."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import tensor_cast as tc
from tensor_cast.spec.scenario import FIELDS

DOCS = Path(__file__).parents[2] / "docs"


def code(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL))


def rows(path):
    header, *lines = openpyxl.load_workbook(path)["Results"].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def run_guide(page, folder):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", code(page, "sh")], cwd=folder, env=env, check=True)


def test_a_forecast_becomes_a_priced_deployment(tmp_path):
    run_guide("guide-capacity.md", tmp_path)
    checks = list(openpyxl.load_workbook(tmp_path / "plan.xlsx")["Checks"].values)[3:]
    assert [(row[7], row[9]) for row in checks] == [("yes", "yes")] * 3 * 6
    assert rows(tmp_path / "plans.xlsx")[0]["latency/tpot_ms"] < 40
    assert rows(tmp_path / "bursts.xlsx")[0]["plan/ttft_ms"] < 1000
    budget = rows(tmp_path / "budget.xlsx")
    assert [row["Quarter"] for row in budget] == ["Q1", "Q2", "Q3", "Q4"]
    for row, devices in zip(budget, (4, 8, 11, 14), strict=True):
        assert row["cost/per_month"] == pytest.approx(devices * 3.20 * 730)
        assert row["throughput/output_tokens_per_s"] == pytest.approx(400 * row["request_rate"], rel=0.02)


def test_offload_shrinks_the_fleet_of_a_coding_agent(tmp_path):
    run_guide("guide-agents.md", tmp_path)
    plans = [json.loads((tmp_path / f"{name}.json").read_text())[0] for name in ("device-only", "offloaded")]
    for plan in plans:
        assert (plan["routing"], plan["class/developers/limits_met"]) == ("session", True)
        turn_s = 96 * 32 / 33 + plan["latency/e2e_s"]
        assert plan["throughput/requests_per_s"] == pytest.approx(2000 / turn_s, rel=0.05)
    stated = re.findall(r"^\| [^|]+ \| (\d+) \|", (DOCS / "guide-agents.md").read_text(), re.MULTILINE)
    assert [plan["num_devices"] for plan in plans] == pytest.approx(list(map(int, stated)), rel=0.07)
    assert plans[1]["requests/host_hit_rate"] > 0.1


def test_a_made_up_chip_is_followed_to_its_bottleneck(tmp_path):
    run_guide("guide-chip.md", tmp_path)
    decode, prefill, on_chip = (
        json.loads((tmp_path / f"{name}.json").read_text())[0] for name in ("decode", "prefill", "on_chip")
    )
    assert decode["bound/memory_share"] > 0.7 and decode["step/time_ms"] > (16 + 17) / 1.5
    assert decode["sensitivity/memory_bandwidth/time_ms"] < -6 < -1 < decode["sensitivity/compute/time_ms"]
    assert prefill["bound/network_share"] > 0.5 > on_chip["bound/memory_share"]


def test_a_serving_planner_calls_the_library():
    names = {}
    exec(code("guide-library.md", "python"), names)
    assert names["schedule"][5] <= names["plans"][0]["layout/replicas"] <= names["schedule"][20]
    assert names["peak"]["latency/ttft_ms"] < 500 and names["peak"]["latency/tpot_ms"] < 30
    assert [row["status"] for row in names["table"]] == ["ok"] * 6
    # 512 tokens through 7 billion weights, at no more than an H100's 989 TFLOP/s, less what a step hides.
    assert names["delay_ms"] > 512 * 2 * 7e9 / 989e9 - names["served"].step_ms([1], [1])
    assert names["served"].decode_ms(names["largest_batch"] + 1, 2200) >= 15


def readme_commands():
    text = (code("../README.md", "sh") + code("../README.md", "console")).replace("\\\n", "")
    return re.findall(r"^(?:\$ )?tcast (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("command", readme_commands(), ids=lambda command: command.split()[0])
def test_the_commands_in_the_readme_answer(tcast, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = shlex.split(command, comments=True)
    printed = tcast(*words).out
    if "--output" in words:
        assert {row["status"] for row in rows(words[words.index("--output") + 1])} == {"ok"}
    else:
        assert words[1] in printed.split("\n\n")[0]


def test_the_readme_shows_what_the_demo_prints(tcast):
    _, command, shown = code("../README.md", "console").split("\n", 2)
    printed = tcast(*command.split()[2:]).out.splitlines()
    assert [line for line in shown.splitlines() if line not in printed] == []


def test_the_readme_names_make_targets_that_exist_and_shows_the_demo():
    makefile = (DOCS.parent / "Makefile").read_text()
    for target in re.findall(r"^make (\w+)", code("../README.md", "sh"), re.MULTILINE):
        assert f"\n{target}:" in makefile
    assert re.search(r"/tcast (.*)", makefile)[1] in readme_commands()


def test_every_field_and_key_is_documented():
    documented = set(re.findall(r"`([\w/]+)`", (DOCS / "records.md").read_text()))
    keys = {re.sub("^(low|high)/", "", key) for key in tc.plan("Qwen/Qwen3-8B", disaggregate=False)[0]}
    assert {*FIELDS, *keys} <= documented


def test_the_page_on_training_runs_and_names_every_field_and_key():
    names, documented = {}, set(re.findall(r"`([\w/]+)`", (DOCS / "training.md").read_text()))
    exec(code("training.md", "python"), names)
    keys = (key for key in names["run"].to_record() if not key.startswith(("low/", "high/", "basis/")))
    assert set(keys) - documented == {"message", "format_version"}


@pytest.mark.parametrize(("page", "name"), [("../README.md", "served"), ("serving.md", "deployment")])
def test_the_short_examples_run(page, name):
    names = {}
    exec(code(page, "python"), names)
    served = names[name]
    reading_ms = (
        2 * 32e9 / served.layout.tp / served.device.memory.bandwidth_gb_s / 1e6
    )  # Qwen3-32B's weights
    assert reading_ms < served.decode_ms(batch=2, context=10) < 3 * reading_ms
