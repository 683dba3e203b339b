"""The guides are run as they are written."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import tensor_cast as tc
from tensor_cast.scenario import FIELDS

DOCS = Path(__file__).parents[2] / "docs"


def code(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL))


def rows(path):
    header, *lines = openpyxl.load_workbook(path)["Results"].values
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_a_forecast_becomes_a_priced_deployment(tmp_path):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", "-ec", code("guide-capacity.md", "sh")], cwd=tmp_path, env=env, check=True)
    assert rows(tmp_path / "plans.xlsx")[0]["latency/tpot_ms"] < 32
    assert rows(tmp_path / "bursts.xlsx")[0]["plan/ttft_ms"] < 1000
    budget = {
        row["Quarter"]: (round(row["cost/per_month"]), row["load/queued"])
        for row in rows(tmp_path / "budget.xlsx")
    }
    assert budget == {"Q1": (9344, False), "Q2": (18688, False), "Q3": (23360, False), "Q4": (28032, False)}


def test_a_serving_planner_calls_the_library():
    names = {}
    exec(code("guide-library.md", "python"), names)
    assert (
        names["schedule"][5]
        <= names["schedule"][20]
        == names["plans"][0]["layout/replicas"]
        < names["schedule"][80]
    )
    assert [row["status"] for row in names["table"]] == ["ok"] * 6
    assert names["delay_ms"] > 0


def readme_commands():
    text = (code("../README.md", "sh") + code("../README.md", "console")).replace("\\\n", "")
    return re.findall(r"^(?:\$ )?tcast (.*)", text, re.MULTILINE)


@pytest.mark.parametrize("command", readme_commands(), ids=lambda command: command.split()[0])
def test_the_commands_in_the_readme_answer(tcast, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tcast(*shlex.split(command, comments=True)).out or list(tmp_path.iterdir())


def test_the_readme_names_make_targets_that_exist_and_shows_the_demo():
    makefile = (DOCS.parent / "Makefile").read_text()
    for target in re.findall(r"^make (\w+)", code("../README.md", "sh"), re.MULTILINE):
        assert f"\n{target}:" in makefile
    assert re.search(r"/tcast (.*)", makefile)[1] in readme_commands()


def test_every_field_and_key_is_documented():
    documented = set(re.findall(r"`([\w/]+)`", (DOCS / "records.md").read_text()))
    assert {*FIELDS, *tc.plan("Qwen/Qwen3-8B", disaggregate=False)[0]} <= documented


@pytest.mark.parametrize(("page", "name"), [("../README.md", "served"), ("serving.md", "deployment")])
def test_the_short_examples_run(page, name):
    names = {}
    exec(code(page, "python"), names)
    assert names[name].decode_ms(batch=2, context=10) > 0
