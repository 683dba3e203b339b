"""What is released stays. `surface.yaml` lists it: add to that file, and never take from it."""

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
from tensor_cast.cli.parser import COMMANDS, command_parser, main_parser
from tensor_cast.device import DeviceProfile
from tensor_cast.models import catalogue
from tensor_cast.scenario import FIELDS

HERE = Path(__file__).parent
PINNED = yaml.safe_load((HERE / "surface.yaml").read_text())
MODEL = "Qwen/Qwen3-8B"


def check(part, found):
    """The message lists what a deliberate addition has to add."""
    pinned, now = (
        {(group, name) for group, names in groups.items() for name in names}
        for groups in (PINNED[part], found)
    )
    assert not pinned - now, f"released, and now gone: {sorted(pinned - now)}"
    assert not now - pinned, f"new, and not yet in surface.yaml under {part}: {sorted(now - pinned)}"


def signature(name, value):
    """Without annotations, which may be respelled."""
    if not inspect.isroutine(value):
        return name
    parameters = inspect.signature(value).parameters.values()
    return f"{name}{inspect.Signature([each.replace(annotation=each.empty) for each in parameters])}"


@pytest.fixture(scope="module")
def returned():
    import torch

    grid = DeviceProfile.all_device_profiles["H100"].comm_grid
    return {
        "Scenario": tc.Scenario(model=MODEL),
        "Result": tc.simulate(MODEL, device="H100"),
        "a pipeline's result": tc.simulate("black-forest-labs/FLUX.1-dev", device="H100"),
        "ReplayResult": tc.replay(MODEL, device="H100"),
        "Deployment": tc.deploy(MODEL, device="H100"),
        "ModuleResult": tc.simulate_module(torch.nn.Linear(8, 8), torch.ones(1, 8)),
        "plans": tc.plan(MODEL, device="H100", disaggregate=False, max_tpot_ms=1),
        "DeviceProfile": DeviceProfile.all_device_profiles["H100"],
        "comm_grid": grid,
    }


def test_exported_names():
    modules = (tc, tensor_cast.device)
    check("names", {m.__name__: [signature(name, getattr(m, name)) for name in m.__all__] for m in modules})


def test_attributes_that_the_manual_calls_public(returned):
    manual = (HERE.parents[1] / "docs/guide-library.md").read_text().partition("## What is public")[2]
    rows = [line.replace("`", "").split(" | ") for line in manual.splitlines() if line.startswith("| ")][1:]
    found = {
        kind: [signature(name, getattr(returned[kind], name)) for name in re.findall(r"\w+", names)]
        for kinds, names in rows
        for kind in kinds.removeprefix("| ").split(", ")
    }
    check("attributes", found)


def test_scenario_fields():
    found = {
        name: [spec.kind.__name__, f"default {spec.default}", *spec.choices] for name, spec in FIELDS.items()
    }
    check("fields", found)


def test_commands_and_flags():
    def spellings(parser):
        for argument in parser.arguments:
            for name in argument.option_strings or [argument.metavar]:
                yield f"{name}{' ...' * (argument.nargs in ('+', '*'))}"
                yield from (f"{name}={choice}" for choice in argument.choices or ())

    parsers = {"tcast": main_parser()} | {name: command_parser(name) for name in COMMANDS}
    check("flags", {name: list(spellings(parser)) for name, parser in parsers.items()})


def test_profile_keys():
    schema = DeviceProfile.model_json_schema()
    parts = {"DeviceProfile": schema} | schema["$defs"]
    check("profile", {name: list(part["properties"]) for name, part in parts.items() if "properties" in part})


def test_what_a_stored_profile_leaves_to_defaults():
    def defaults(part):
        values = {key: spec.get("default") for key, spec in part.get("properties", {}).items()}
        return [f"{key}={value}" for key, value in values.items() if value and not isinstance(value, dict)]

    check(
        "defaults",
        {name: defaults(part) for name, part in DeviceProfile.model_json_schema()["$defs"].items()},
    )


def test_built_in_names():
    check("built in", {"devices": list(DeviceProfile.all_device_profiles), "models": catalogue.names()})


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
        "plan": tc.plan(MODEL, **alone, max_tpot_ms=8),
        "plan of a trace": tc.plan(MODEL, **alone, trace="trace.csv", max_tpot_ms=50, num_devices=1),
        "nearest miss": [returned["plans"].nearest_miss],
    }
    more_than_a_scenario = {
        "simulate": [plain],
        "pipeline": [returned["a pipeline's result"].to_record()],
        "replay": [replay.to_record()],
    }
    others = {
        "replay requests": list(replay.requests()),
        "replay over time": replay.over_time(),
        "module": [module.to_record()],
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
        name: [key for record in records for key in record if key not in known]
        for group, known in ((more_than_a_scenario, FIELDS), (more_than_simulate, plain), (others, ()))
        for name, records in group.items()
    }
    check("keys", found)
