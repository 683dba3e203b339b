"""The guides are run as they are written."""

import json
import math
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
import yaml

import tensor_cast as tc

DOCS = Path(__file__).parents[2] / "docs"


def code(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL))


def rows(path):
    header, *lines = openpyxl.load_workbook(path)["Results"].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def run_guide(page, folder):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", code(page, "sh")], cwd=folder, env=env, check=True)


def test_a_launch_command_becomes_a_manifest(tmp_path):
    run_guide("guide-deployment.md", tmp_path)
    one, plan = (json.loads((tmp_path / f"{name}.json").read_text())[0] for name in ("capacity", "plans"))
    assert max(one["latency/tpot_ms"], plan["latency/tpot_ms"]) < 40
    assert plan["layout/tp"] == 2
    deployment = next(yaml.safe_load_all((tmp_path / "deployment.yaml").read_text()))
    assert 2 <= deployment["spec"]["replicas"] <= math.ceil(12 / one["request_rate"])


def test_a_running_server_is_advised_from_its_telemetry(tmp_path):
    run_guide("guide-running-server.md", tmp_path)
    current, first, *_ = json.loads((tmp_path / "advice.json").read_text())
    # Sixteen requests at a time, which each take 100 tokens of over 10 ms.
    assert current["advice/current_rate"] == 6 < current["request_rate"] < 16
    assert first["max_num_seqs"] > 16 and "--port 8000" in first["advice/command"]
    assert json.loads((tmp_path / "plans.json").read_text())[0]["num_devices"] == 2


def test_five_runs_calibrate_an_engine(tmp_path):
    run_guide("calibration.md", tmp_path)
    [record] = json.loads((tmp_path / "calibrated.json").read_text())
    assert record["latency/tpot_ms"] == pytest.approx(11.2, rel=0.1)  # the guide's run at that load


def test_a_training_run_is_priced(tmp_path):
    run_guide("training.md", tmp_path)
    for run in json.loads((tmp_path / "runs.json").read_text()):
        assert run["cost/total"] == pytest.approx(32 * run["price_per_hour"] * 24 * run["training/days"])
    names = {}
    exec(code("training.md", "python"), names)
    assert names["run"].status == "ok"


def test_a_forecast_becomes_a_priced_deployment(tmp_path):
    run_guide("guide-capacity.md", tmp_path)
    *checks, _, advice = list(openpyxl.load_workbook(tmp_path / "plan.xlsx")["Checks"].values)[3:]
    assert advice[0].startswith("Buy ")
    assert len(checks) >= 3 * 6  # a service that is split between devices has a row for each
    assert {(row[7], row[9]) for row in checks} == {("yes", "yes")}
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
        assert re.search(r"\S+/\S+", command)[0] in printed.split("\n\n")[0]


def test_the_readme_shows_what_its_command_prints(tcast):
    command, shown = code("../README.md", "console").split("\n", 1)
    printed = tcast(*shlex.split(command)[2:]).out.splitlines()
    assert [line for line in shown.splitlines() if line not in printed] == []


def test_the_readme_names_make_targets_that_exist_and_shows_the_demo():
    makefile = (DOCS.parent / "Makefile").read_text()
    for target in re.findall(r"^make (\w+)", code("../README.md", "sh"), re.MULTILINE):
        assert f"\n{target}:" in makefile
    assert re.search(r"/tcast (.*)", makefile)[1] in readme_commands()


def test_the_reference_is_not_stale():
    """If this fails, run `make reference`."""
    pages = runpy.run_path(str(DOCS / "write_reference.py"))["pages"]()
    assert set(pages) == set((DOCS / "reference").iterdir())
    assert [path.name for path, text in pages.items() if path.read_text() != text] == []


def test_the_reference_has_every_field_and_key_of_a_record():
    documented = set(re.findall(r"`([\w/]+)`", " ".join(map(Path.read_text, (DOCS / "reference").iterdir()))))
    records = [
        tc.plan("Qwen/Qwen3-8B", disaggregate=False)[0],
        tc.train("Qwen/Qwen3-8B", device="B200").to_record(),
    ]
    assert {re.sub("^(low|high)/", "", key) for record in records for key in record} <= documented


def test_every_link_leads_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    broken = []
    for page in [*DOCS.rglob("*.md"), *DOCS.parent.glob("*.md"), DOCS.parent / "benchmarks/RESULTS.md"]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_readmes_example_runs():
    names = {}
    exec(code("../README.md", "python"), names)
    reading_ms = 2 * 32e9 / 8 / 2039e6  # an eighth of Qwen3-32B's weights, on an A100
    assert reading_ms < names["served"].decode_ms(batch=2, context=10) < 3 * reading_ms
