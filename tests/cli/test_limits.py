"""Input past a limit is refused by name, in a process with little memory and little processor time."""

import json
import os
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import read_table

MODEL = "Qwen/Qwen3-8B"
MIB = 2**20
CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from tensor_cast.cli.main import main
for line in json.loads(sys.argv[1]):
    with contextlib.redirect_stderr(io.StringIO()) as errors:
        print(json.dumps([main(line.split()), errors.getvalue()]))
"""
ALIASES = "a0: &a0 [1, 1]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 30))
HEADER = json.dumps({"a": {"dtype": "U8", "shape": [2**60] * 50_000, "data_offsets": [0, 0]}}).encode()
# A number is the size of a file of zeros, which takes no room on the disk.
FILES = {
    "huge.yaml": 2**32,
    "huge.json": 2**32,
    "huge.csv": 2**32,
    "huge.xlsx": 2**32,
    "deep.yaml": "- " * 100_000,
    "deep.json": '{"a":' * 500 + "1" + "}" * 500,
    "deeper.json": "[" * 100_000,
    "aliases.yaml": ALIASES,
    "layers.json": '{"text_config": {"num_hidden_layers": 1e12}}',
    "experts.json": '{"num_local_experts": 1000000000}',
    "width.json": '{"hidden_size": 1000000000000}',
    "long.csv": "concurrency\n" + "1\n" * 1_100_000,
    "short.csv": "concurrency\n" + "1\n" * 2000,
    "wide.csv": "model" + ",x" * 100_000,
    "trace.csv": "arrival_s,input_len,output_len\n0,1e12,1\n",
    "header.safetensors": (2**40).to_bytes(8, "little"),
    "shape.safetensors": len(HEADER).to_bytes(8, "little") + HEADER,
    **{f"heir{n}.yaml": f"extends: heir{n + 1}.yaml" for n in range(20)},
}
THOUSAND = ",".join(map(str, range(1, 1001)))
REFUSALS = {
    "devices huge.yaml": "limit of 4 MiB",
    "devices /dev/zero": "limit of 4 MiB",
    "devices deep.yaml": "nested more than 32 deep",
    "devices aliases.yaml": "1,000,000 values, aliases included",
    "devices heir0.yaml": "more than 16 profiles",
    "devices H100 --set comm_grid/cluster/group_size=1e12": "1048576",
    "simulate huge.json": "limit of 16 MiB",
    "simulate deep.json": "nested more than 32 deep",
    "simulate deeper.json": "nested more than 32 deep",
    "simulate layers.json": "limit of 2048 layers",
    "simulate experts.json": "limit of 16384 experts",
    "simulate width.json": "hidden_size is 1000000000000, above the limit",
    f"simulate {MODEL} --num-devices 1000000000 --device H100": "grid of H100 ends at",
    f"simulate {MODEL} --input-len 1000000000000": "at most 1,000,000,000",
    f"simulate {MODEL} --micro-batches 1000000": "at most 256",
    f"simulate {MODEL} --speculative-tokens 1000000": "at most 256",
    f"replay {MODEL} --trace trace.csv": "length from 1 to 1,000,000,000",
    "sweep huge.csv": "limit of 1024 MiB",
    "sweep huge.xlsx": "limit of 64 MiB",
    "sweep bomb.xlsx": "unpacks to more than 512 MiB",
    "sweep wide.csv": "limit of 4,096 columns",
    "sweep long.csv --model m": "limit of 1,000,000 rows",
    f"sweep short.csv --model m --vary tp={THOUSAND}": "at most 1,000,000 rows",
    f"sweep --model m --vary tp={THOUSAND} --vary pp={THOUSAND} --vary ep=1,2": "2,000,000 combinations",
    "sweep short.csv --jobs 1000000": "at most 1,024",
    "inspect header.safetensors": "up to 100,000,000 bytes",
    "inspect shape.safetensors": "up to 64 sizes",
}


def test_each_limit_refuses_under_a_memory_cap(tmp_path):
    for name, content in FILES.items():
        with (tmp_path / name).open("wb") as file:
            if isinstance(content, int):
                file.truncate(content)
            else:
                file.write(content if isinstance(content, bytes) else content.encode())
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w") as bomb:
        bomb.writestr("xl/sharedStrings.xml", "")
        bomb.filelist[0].file_size = 1024 * MIB  # an archive is unpacked no further than it declares
    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}  # each would set memory aside
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, json.dumps(list(REFUSALS))],
        cwd=tmp_path,
        env=os.environ | one_thread,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    for (command, cause), line in zip(REFUSALS.items(), done.stdout.splitlines(), strict=True):
        status, message = json.loads(line)
        assert (status, cause in message) == (2, True), (command[:60], message)


def test_a_sheet_that_is_one_merged_cell_is_not_spelled_out(tmp_path):
    book = openpyxl.Workbook()
    for row in (["tp", "model"], [1, "m"], [2]):
        book.active.append(row)
    book.active.merged_cells.add("B2:XFD1048576")
    book.save(tmp_path / "a.xlsx")
    rows = read_table(tmp_path / "a.xlsx", Headings(["tp", "model"])).rows
    assert [row.cells for row in rows] == [{"tp": 1, "model": "m"}, {"tp": 2, "model": "m"}]


@pytest.mark.parametrize("devices", [2048, 20_480])
def test_large_clusters_are_within_the_limits(tcast, devices):
    def record(count):
        where = ["--device", "H100", "--set", "comm_grid/cluster/group_size=20480", "--tp", 8]
        load = ["--num-devices", count, "--concurrency", 4 * count]
        return json.loads(tcast("simulate", MODEL, *where, *load, "--format", "json").out)[0]

    key = "throughput/output_tokens_per_s"
    assert record(devices)[key] == pytest.approx(record(8)[key] * devices / 8)
