"""Files of each format version still open. They are never rewritten: a new version gets a new folder."""

import json
from pathlib import Path

import pytest
import yaml

import tensor_cast as tc
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.engines.engine_profile import SCHEMA_VERSION
from tensor_cast.files.records import flatten
from tensor_cast.models import built_in_models
from tensor_cast.spec.base import RECORD_VERSION
from tensor_cast.sweeps.journal import Journal

FIRST = Path(__file__).with_name("format_1")
WHERE = {"model": "Qwen/Qwen3-8B", "device": "H100", "price_per_hour": 2.5}
HALVED = {"weights": "fp8", "enable_multistream": False, "set": {"memory/capacity_gib": 40}}
SCENARIOS = [
    tc.Scenario(**WHERE, concurrency=8),
    tc.Scenario(**WHERE, **HALVED, num_devices=2, concurrency=32),
]


def test_the_latest_versions_have_stored_files():
    for version in (RECORD_VERSION, SCHEMA_VERSION, load_device("H100").schema_version):
        assert FIRST.with_name(f"format_{version}").is_dir()


def test_a_device_profile():
    where = {"device": FIRST / "device.yaml", "num_devices": 16}
    record = tc.simulate("Qwen/Qwen3-8B", **where).to_record()
    assert (record["status"], record["memory/total_gib"], record["power/ceiling_kw"]) == ("ok", 96, 9.6)


def test_a_calibrated_profile():
    fitted, stock = (tc.deploy("Qwen/Qwen3-8B", device=name) for name in (FIRST / "calibrated.yaml", "A100"))
    assert fitted.device.calibration.gemm["bf16.vllm"].compute_efficiency == 0.339
    assert fitted.prefill_ms(2048) > 1.5 * stock.prefill_ms(2048)  # a third of the peak, against over half


@pytest.mark.parametrize("version", [1, 2])
def test_an_engine_calibration(version):
    stored = FIRST.with_name(f"format_{version}") / "engine.yaml"
    fitted, stock = (tc.deploy(**WHERE, engine_profile=path) for path in (stored, None))
    assert fitted.timing.step_us == 1945
    assert fitted.decode_ms(1, 1024) > stock.decode_ms(1, 1024) + 1


@pytest.mark.parametrize(("lag_steps", "lookahead_steps"), [(0.3, 0), (0.7, 1), (2, 2)])
def test_the_lag_of_a_first_engine_profile_becomes_a_look_ahead(tmp_path, lag_steps, lookahead_steps):
    content = yaml.safe_load((FIRST / "engine.yaml").read_text())
    timing = content["engines"]["vllm"]["0.14"]["timing"]
    timing["lag_steps"] = lag_steps
    (tmp_path / "engine.yaml").write_text(yaml.safe_dump(content))
    engine = tc.deploy(**WHERE, engine_profile=tmp_path / "engine.yaml").engine
    assert engine.lookahead_steps == lookahead_steps
    assert flatten(timing).items() - flatten(engine.timing.model_dump()).items() == {("lag_steps", lag_steps)}


@pytest.mark.parametrize("name", ["scenarios.csv", "results.json", "results.csv", "results.xlsx"])
def test_a_sheet_or_a_result_runs_again(name):
    records = tc.sweep(FIRST / name)
    assert [(record["Note"], record["status"]) for record in records] == [("small", "ok"), ("halved", "ok")]
    assert list(map(tc.Scenario.from_record, records)) == SCENARIOS
    assert records == tc.sweep(FIRST / "scenarios.csv")
    for key, stored in json.loads((FIRST / "results.json").read_text())[0].items():
        assert (records[0][key] is None, isinstance(records[0][key], str)) == (
            stored is None,
            type(stored) is str,
        )


def test_a_journal_is_read_and_carried_on(tmp_path):
    journal = tmp_path / "results.csv.partial"
    journal.write_bytes((FIRST / journal.name).read_bytes())
    stored = Journal(journal)
    assert [tc.Scenario.from_record(stored.get(key)) for key in stored.offsets] == SCENARIOS
    assert tc.sweep([WHERE], checkpoint=journal) == tc.sweep([WHERE])
    assert len(Journal(journal).offsets) == 3


def test_what_a_stored_file_names_or_leaves_out_keeps_its_meaning():
    schema = DeviceProfile.model_json_schema()
    parts = {
        name: part.get("properties", {})
        for name, part in ({"DeviceProfile": schema} | schema["$defs"]).items()
    }
    now = {
        "profile": parts,
        "defaults": {
            name: [f"{key}={spec.get('default')}" for key, spec in part.items()]
            for name, part in parts.items()
        },
        "built in": {"devices": DeviceProfile.all_device_profiles, "models": built_in_models.names()},
    }
    for kind, groups in yaml.safe_load((FIRST / "vocabulary.yaml").read_text()).items():
        for group, names in groups.items():
            assert set(names) <= set(now[kind][group]), group


def test_the_vendors_and_errors_of_a_first_engine_profile_still_count(tmp_path):
    content = {"schema_version": 1, "vendors": {"nvidia": {"linear": 2}}}
    content["accuracy"] = {"devices": ["H100"], "new_model": {"ttft_pct": 10, "tpot_pct": 7}}
    (tmp_path / "engine.yaml").write_text(yaml.safe_dump(content))
    fitted, stock = (tc.simulate(**WHERE, engine_profile=path) for path in (tmp_path / "engine.yaml", None))
    assert fitted.deployment.timing.slowdowns.linear == 2 * stock.deployment.timing.slowdowns.linear
    assert fitted.to_record()["basis/tpot_error_pct"] == 7


def test_an_engine_profile_with_the_released_names_of_its_keys(tmp_path):
    def stored(**entry):
        path = tmp_path / f"{len(entry)}.yaml"
        path.write_text(yaml.safe_dump({"schema_version": 2, "engines": {"vllm": {"0.36": entry}}}))
        return tc.deploy(**WHERE, engine_profile=path).engine

    engine = stored(mixes_decodes=False, chunks_prompts=False, graph_tokens=24, timing_era="0.8", era="0.36")
    assert (engine.enable_mixed_batch, engine.enable_chunked_prefill) == (False, False)
    assert (engine.max_cudagraph_capture_size, engine.timing_version, engine.version) == (24, "0.8", "0.36")
    with pytest.raises(tc.InputError, match=r"vllm/0\.36/graph_tokens"):
        stored(graph_tokens=24, max_cudagraph_capture_size=8)


def test_a_framework_profile():
    paths = (FIRST.with_name("format_2") / "framework.yaml", None)
    fitted, stock = (
        tc.train("Qwen/Qwen3-8B", device="B200", framework_profile=each).to_record() for each in paths
    )
    assert fitted["training/step_s"] > 1.3 * stock["training/step_s"]
    assert fitted["basis/step_error_pct"] == 2
