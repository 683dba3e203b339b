"""What the manual shows stays. `surface.yaml` lists it, and the changelog explains whatever leaves."""

import inspect
import json
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from safetensors.numpy import save_file

import tensor_cast as tc
import tensor_cast.device
from tensor_cast.cli.arguments import CommandArguments
from tensor_cast.cli.parser import LISTED, main_parser
from tensor_cast.device import DeviceProfile
from tensor_cast.spec.scenario import FIELDS
from tensor_cast.spec.training_scenario import TRAINING_FIELDS

HERE = Path(__file__).parent
PINNED = yaml.safe_load((HERE / "surface.yaml").read_text())
PAGES = [HERE.parents[1] / "README.md", *(HERE.parents[1] / "docs").rglob("*.md")]
SHOWN = set(re.findall(r"[\w/-]+", " ".join(page.read_text() for page in PAGES)))
SHOWN |= {spec.flag for spec in TRAINING_FIELDS.values()}  # the reference says that every field is a flag
MODEL = "Qwen/Qwen3-8B"
FLEET = HERE / "format_2/fleet.yaml"


def check(part, found):
    """The message lists what a deliberate addition has to add."""
    pinned, now = (
        {(group, name) for group, names in groups.items() for name in names}
        for groups in (PINNED[part], found)
    )
    assert not pinned - now, f"released, and now gone from the code or the manual: {sorted(pinned - now)}"
    assert not now - pinned, f"new, and not yet in surface.yaml under {part}: {sorted(now - pinned)}"


def shown(names):
    return [name for name in dict.fromkeys(names) if name in SHOWN]


def signature(name, value):
    """The keywords that the manual shows, in any order. Fields have a list of their own."""
    if not inspect.isroutine(value):
        return [name]
    parameters = [
        each.name
        for each in inspect.signature(value).parameters.values()
        if each.name not in FIELDS and each.kind != each.VAR_KEYWORD
    ]
    return [f"{name}()", *(f"{name}({each})" for each in shown(parameters))]


@pytest.fixture(scope="module")
def returned(tmp_path_factory):
    import torch

    runs = tmp_path_factory.mktemp("runs") / "runs.csv"
    runs.write_text(f"model,device,kv_tokens\n{MODEL},H100,400000")
    (trace := runs.with_name("trace.json")).write_text(
        '[{"ph":"X","cat":"kernel","name":"a","ts":0,"dur":9}]'
    )
    grid = DeviceProfile.all_device_profiles["H100"].comm_grid
    return {
        "Scenario": tc.Scenario(model=MODEL),
        "Result": tc.simulate(MODEL, device="H100"),
        "a pipeline's result": tc.simulate("black-forest-labs/FLUX.1-dev", device="H100"),
        "ReplayResult": tc.replay(MODEL, device="H100"),
        "a trace's summary": tc.describe_trace([(0, 9, 9)]),
        "Deployment": tc.deploy(MODEL, device="H100"),
        "ModuleResult": tc.simulate_module(torch.nn.Linear(8, 8), torch.ones(1, 8)),
        "a step": tc.step(MODEL, device="H100"),
        "a training run": tc.train(MODEL, device="B200"),
        "plans": tc.plan(MODEL, device="H100", disaggregate=False, max_tpot_ms=1),
        "a fleet": tc.fleet(FLEET),
        "DeviceProfile": DeviceProfile.all_device_profiles["H100"],
        "comm_grid": grid,
        "scores": tc.validate(runs),
        "a fitted profile": tc.calibrate(runs),
        "a profiler's trace": tc.profile(trace, model=MODEL, device="H100", query_len=9),
        "InputError": tc.InputError(""),
    }


def test_exported_names():
    modules = (tc, tensor_cast.device)
    check(
        "names",
        {
            m.__name__: [each for name in m.__all__ for each in signature(name, getattr(m, name))]
            for m in modules
        },
    )


def test_attributes_that_the_manual_calls_public(returned):
    manual = (HERE.parents[1] / "docs/guide-library.md").read_text().partition("## What is public")[2]
    rows = [line.replace("`", "").split(" | ") for line in manual.splitlines() if line.startswith("| ")][1:]
    found = {
        kind: [
            each
            for name in re.findall(r"\w+", names)
            for each in signature(name, getattr(returned[kind], name))
        ]
        for kinds, names in rows
        for kind in kinds.removeprefix("| ").split(", ")
    }
    check("attributes", found)


def test_scenario_fields():
    found = {
        name: [spec.kind.__name__, f"default {None if name == 'model' else spec.default}", *spec.choices]
        for name, spec in FIELDS.items()
    }
    check("fields", found)


def test_commands_and_flags():
    def flags(parser):
        return [flag for argument in parser.arguments for flag in argument.option_strings]

    of_fields = {f"--{name}".replace("_", "-") for name in FIELDS if name != "model"}
    assert of_fields <= set(flags(CommandArguments("simulate").parser())) & set(
        flags(CommandArguments("sweep").parser())
    )
    parsers = {"tcast": main_parser()} | {name: CommandArguments(name).parser() for name in LISTED}
    own = {
        name: [flag for flag in flags(parser) if flag not in of_fields] for name, parser in parsers.items()
    }
    check("flags", {name: shown(each) for name, each in own.items()})


def test_record_keys(returned, tcast, tmp_path, monkeypatch):
    def printed(line):
        return json.loads(tcast(*line.split(), "--format", "json").out)

    monkeypatch.chdir(tmp_path)
    save_file({"a": np.ones(2, "i1")}, "a.safetensors")
    Path("chip.yaml").write_text((HERE / "format_1/device.yaml").read_text())
    Path("trace.csv").write_text("arrival_s,input_len,output_len\n0,90,9\n1,90,9")
    Path("gemm.csv").write_text("device,dtype,m,n,k,latency_us\nA100,bf16,8,512,512,9")
    Path("runs.csv").write_text(f"model,device,ttft_ms,tpot_ms\n{MODEL},H100,50,7")
    replay, module = returned["ReplayResult"], returned["ModuleResult"]
    plain, alone = returned["Result"].to_record(), {"device": "H100", "disaggregate": False}
    more_than_simulate = {
        "two pools": [tc.simulate(MODEL, device="H100", prefill_devices=1, decode_devices=1).to_record()],
        "plan": tc.plan(MODEL, **alone, max_tpot_ms=10),
        "plan of a trace": tc.plan(MODEL, **alone, trace="trace.csv", max_tpot_ms=50, num_devices=1),
        "capacity": [tc.capacity(MODEL, device="H100", num_requests=200, max_tpot_ms=10)],
        "advise": tc.advise(MODEL, device="H100", num_requests=20, output_len=9, max_tpot_ms=10),
        "fleet": returned["a fleet"],
        "sweep": tc.sweep([{"model": MODEL, "max_tpot_ms": 8}]),
        "nearest miss": [returned["plans"].nearest_miss],
    }
    more_than_a_scenario = {
        "simulate": [plain],
        "pipeline": [returned["a pipeline's result"].to_record()],
        "replay": [replay.to_record()],
    }
    others = {
        "training": [returned["a training run"].to_record()],
        "replay requests": list(replay.requests()),
        "replay over time": replay.over_time(),
        "workload": printed("workload trace.csv"),
        "module": [module.to_record()],
        "profile": returned["a profiler's trace"],
        "module operators": module.operators,
        "operators": printed(f"simulate {MODEL} --ops"),
        "devices": printed("devices chip.yaml"),
        "models": printed("models qwen3-8b"),
        "cache": printed("cache"),
        "inspect": printed("inspect a.safetensors --stats") + printed("inspect a.safetensors --summary"),
        "validate kernels": printed("validate gemm.csv") + printed("validate gemm.csv --summary"),
        "validate runs": printed("validate runs.csv") + printed("validate runs.csv --summary"),
    }
    assert set(FIELDS) - set(plain) == {"set"}
    found = {
        name: shown(key for record in records for key in record if key not in known)
        for group, known in ((more_than_a_scenario, FIELDS), (more_than_simulate, plain), (others, ()))
        for name, records in group.items()
    }
    check("keys", found)
