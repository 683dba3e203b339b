import csv
import json
import pickle
import subprocess
import sys

import pytest

from tensor_cast.cli.main import main
from tensor_cast.device import DeviceProfile
from tensor_cast.device.registry import load_device
from tensor_cast.errors import InputError

DATASHEET = """
compute:
  matrix_tflops: {bf16: 500, fp8: 1e3}
memory: {capacity_gib: 96, bandwidth_gb_s: 3000}
comm_grid:
  node: {group_size: 8, topology: full_mesh, bandwidth_gb_s: 350}
  cluster: {group_size: 64, bandwidth_gb_s: 50}
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.yaml"):
        (tmp_path / name).write_text(text)
        return str(tmp_path / name)

    return write


def test_every_shipped_profile_loads_and_credits_its_sources():
    profiles = DeviceProfile.all_device_profiles
    assert {"NVIDIA", "AMD", "Intel", "Google", "AWS", "Huawei"} <= {p.vendor for p in profiles.values()}
    assert [name for name, profile in profiles.items() if profile.made_up] == ["TEST_DEVICE"]
    assert all({"compute", "memory", "comm_grid"} <= set(profile.sources) for profile in profiles.values())


@pytest.mark.parametrize("folder", ["devices", "more_devices"])
def test_shipped_figures_are_the_datasheets(reference_data, folder):
    with (reference_data / folder / "datasheets.csv").open() as file:
        for row in csv.DictReader(file):
            device = load_device(row["device"])
            dies = 2 if row["device"] == "MI250X" else 1
            assert dies * device.memory.bandwidth_gb_s == float(row["memory_bandwidth_gb_s"])
            least = 0.74 if "unified" in row["variant"] else 0.9  # which the system shares
            assert least < dies * device.memory.capacity_gib / float(row["memory_marketed_gb"]) <= 1
            for name in ("bf16", "fp16", "fp8", "int8"):
                rate = getattr(device.compute.matrix_tflops, name) or 0
                assert dies * rate == float(row[f"matrix_{name}_tflops"] or 0)


def test_grid_is_a_tensor_of_ranks_and_does_not_change_equality():
    device = load_device("TEST_DEVICE", {"power_w": 1})
    grid = device.comm_grid.grid
    assert grid.shape == (256, 8)
    assert grid[2, 3] == 19
    assert {device: 1}[pickle.loads(pickle.dumps(device))] == 1


def test_one_device_reads_only_its_profile_and_imports_no_torch():
    code = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from tensor_cast.device.registry import load_device
load_device("h100")
print(sum(path.endswith(".yaml") for path in opened), "torch" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "False"]


def test_a_datasheet_is_enough(write):
    device = load_device(write(DATASHEET))
    assert (device.name, device.compute.matrix_tflops.fp8) == ("mine", 1000)
    assert (device.memory.capacity_bytes, device.comm_grid.size) == (96 * 2**30, 64)


def test_extends_merges_by_key_and_null_removes(write):
    write(DATASHEET, "base.yaml")
    device = load_device(write("extends: base.yaml\nmemory: {capacity_gib: 48}\ncomm_grid: {cluster: null}"))
    assert (device.memory.capacity_gib, device.memory.bandwidth_gb_s, device.comm_grid.size) == (48, 3000, 8)


def test_a_circle_of_extends_is_refused(write):
    write("extends: mine.yaml", "other.yaml")
    with pytest.raises(InputError, match=r"mine.yaml -> other.yaml -> mine.yaml"):
        load_device(write("extends: other.yaml"))


def test_an_edited_file_is_read_again(write):
    assert load_device(write("extends: A100\npower_w: 250")).power_w == 250
    assert load_device(write("extends: A100\npower_w: 300")).power_w == 300


def test_device_path_adds_names_and_refuses_a_clash(write, tmp_path, monkeypatch):
    write(f"name: My_Chip{DATASHEET}")
    monkeypatch.setenv("TCAST_DEVICE_PATH", str(tmp_path))
    assert load_device("my_chip") == DeviceProfile.all_device_profiles["My_Chip"]
    write(DATASHEET, "h100.yaml")
    with pytest.raises(InputError, match="both named h100"):
        load_device("H100")


def test_set_changes_a_copy():
    changed = load_device("A100", {"memory/bandwidth_gb_s": 4000, "comm_grid/node/bandwidth_gb_s": "600"})
    assert (changed.memory.bandwidth_gb_s, changed.comm_grid.levels[0].bandwidth_gb_s) == (4000, 600)
    assert load_device("A100").memory.bandwidth_gb_s == 2039
    assert changed != load_device("A100")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("bandwidth_gb_s: 3000", "bandwith: 3000", ["memory/bandwith", "bandwidth_gb_s", "GB/s"]),
        ("capacity_gib: 96, ", "", ["memory/capacity_gib", "GiB", "missing"]),
        ("3000", "3 TB/s", ["memory/bandwidth_gb_s", "GB/s", "'3 TB/s'"]),
        ("3000", "3e12", ["memory/bandwidth_gb_s", "GB/s"]),
        ("3000", ".nan", ["memory/bandwidth_gb_s"]),
        ("3000", "yes", ["memory/bandwidth_gb_s", "number"]),
        ("bf16: 500", "bf16: -1", ["compute/matrix_tflops/bf16", "TFLOP/s"]),
        ("fp8:", "fp4:", ["compute/matrix_tflops/fp4", "nvfp4", "mxfp4"]),
        ("{bf16: 500, fp8: 1e3}", "{}", ["matrix_tflops"]),
        ("group_size: 64", "group_size: 12", ["comm_grid", "12", "multiple of 8"]),
        ("full_mesh", "mesh", ["comm_grid/node/topology", "full_mesh"]),
        ("compute:", "schema_version: 2\ncompute:", ["schema_version"]),
        ("compute:", "calibration: {gemm: {bf16.vllm: {flor_us: 1}}}\ncompute:", ["flor_us", "floor_us"]),
    ],
)
def test_a_wrong_profile_names_the_file_the_key_and_the_unit(write, old, new, words):
    with pytest.raises(InputError) as refusal:
        load_device(write(DATASHEET.replace(old, new)))
    assert "\n" not in str(refusal.value)
    assert [word for word in ["mine.yaml", *words] if word not in str(refusal.value)] == []


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        (" ", {}, "blank"),
        ("H10", {}, "did you mean H100 or .*`tcast devices`"),
        ("H100", {"comm_grid/nod/bandwidth_gb_s": 1}, "levels of H100 are node, cluster"),
        ("absent.yaml", {}, "cannot read"),
        ("H100", {"memory/bandwidth": 1}, r"--set on H100.*bandwidth_gb_s \(GB/s"),
        ("H100", {"memory/bandwidth_gb_s": "nan"}, "memory/bandwidth_gb_s"),
        ("H100", {"memory/bandwidth_gb_s/x": 1}, "memory/bandwidth_gb_s"),
    ],
)
def test_bad_names_and_overrides_are_refused(name, overrides, message):
    with pytest.raises(InputError, match=message):
        load_device(name, overrides)


def test_a_grid_that_is_too_small_gives_both_numbers():
    load_device("A100").require_devices(2048)
    with pytest.raises(InputError, match=r"4096 .* 2048"):
        load_device("A100").require_devices(4096)


def test_devices_command_shows_a_profile_that_loads_again(write, capsys):
    assert main(["devices", "MI300X", "--set", "power_w=500"]) == 0
    assert load_device(write(capsys.readouterr().out)).power_w == 500


def test_devices_command_lists_checks_and_prints_the_schema(write, capsys):
    assert main(["devices", "--format", "json"]) == 0
    bases = {record["name"]: record["basis/kind"] for record in json.loads(capsys.readouterr().out)}
    assert (bases["H100"], bases["H800"], bases["GAUDI3"]) == ("measured", "relative", "datasheet")
    assert main(["devices", "--schema"]) == 0
    assert json.loads(capsys.readouterr().out)["required"] == ["compute", "memory"]
    assert main(["devices", "--check", write("memory: 3")]) == 2


def test_a_link_in_bytes_a_second_is_refused():
    with pytest.raises(InputError, match="GB/s out of one device"):
        load_device("H100", {"comm_grid/node/bandwidth_gb_s": 450e9})


@pytest.mark.parametrize(
    ("path", "value", "unit"),
    [
        ("memory/bandwidth_gb_s", 3.35, "TB/s"),
        ("memory/bandwidth_gb_s", 3_350_000, "MB/s"),
        ("memory/capacity_gib", 81_559, "MiB"),
        ("memory/capacity_gib", 0.08, "TiB"),
        ("compute/matrix_tflops/bf16", 989_000, "GFLOP/s"),
        ("comm_grid/node/bandwidth_gb_s", 0.45, "TB/s"),
    ],
)
def test_a_figure_that_is_a_thousand_times_off_is_refused_unless_made_up(path, value, unit):
    with pytest.raises(InputError, match=f"looks like {unit}"):
        load_device("H100", {path: value})
    assert load_device("H100", {path: value, "made_up": True}).made_up
