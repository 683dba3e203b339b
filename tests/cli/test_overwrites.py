"""No output destroys an input."""

import json
import os
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

import tensor_cast as tc

MODEL = "Qwen/Qwen3-8B"
B = f"{MODEL} --device H100"


@pytest.fixture
def files(tmp_path, monkeypatch, write_model):
    monkeypatch.chdir(tmp_path)
    write_model("model")
    texts = {
        "t.csv": "arrival_s,input_len,output_len\n0,90,9\n1,90,9\n",
        "runs.csv": f"model,device,concurrency,ttft_ms,tpot_ms\n{MODEL},H100,1,50,7\n",
        "gemm.csv": "device,dtype,m,n,k,latency_us\nA100,bf16,8,512,512,9\n",
        "rows.csv": f"model,replay/trace\n{MODEL},t.csv\n",
        "base.yaml": "extends: H100\npower_w: 500\n",
        "child.yaml": "extends: base.yaml\n",
        "engine.yaml": "schema_version: 1\nengines: {vllm: {'0.14': {timing: {step_us: 9}}}}\n",
        "cfg.yaml": "max-num-seqs: 64\n",
        "vars.txt": "SEQS=64\n",
        "serve.sh": f"source vars.txt\nvllm serve {MODEL} --config cfg.yaml\n",
        "line.txt": f"vllm serve {MODEL}\n",
        "chat.yaml": "input_len: 100\n",
        "notes.csv.partial": "my notes\n",
    }
    for name, text in texts.items():
        Path(name).write_text(text)
    Path("link.csv").symlink_to("t.csv")
    os.link("t.csv", "hard.csv")
    return lambda: {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        f"replay {B} --trace t.csv --output t.csv",
        f"replay {B} --trace t.csv --output link.csv",
        f"replay {B} --trace t.csv --requests-output hard.csv",
        f"replay {B} --output a.csv --over-time-output ./a.csv",
        f"plan {B} --trace t.csv --output t.csv",
        "simulate model --output model/config.json",
        f"simulate {MODEL} --device child.yaml --output base.yaml --format json",
        f"simulate {B} --engine-profile engine.yaml --chrome-trace engine.yaml",
        f"simulate {B} --output a.json --chrome-trace a.json",
        "devices base.yaml --output base.yaml --format table",
        "validate runs.csv --output runs.csv",
        "calibrate runs.csv --output runs.csv --format csv",
        "calibrate runs.csv --output base.yaml",
        "calibrate runs.csv --device base.yaml --output base.yaml",
        "calibrate gemm.csv --device A100 --output engine.yaml",
        "calibrate gemm.csv --device A100 --output base.yaml",
        "calibrate gemm.csv --device child.yaml --output base.yaml",
        "sweep rows.csv --output rows.csv",
        "sweep rows.csv --output t.csv",
        "sweep rows.csv --output notes.csv",
        "bench . --output gemm.csv",
        "export --from-command serve.sh --device H100 --to kubernetes --output cfg.yaml",
        "export --from-command serve.sh --device H100 --to kubernetes --output vars.txt",
        "simulate --from-command serve.sh --device H100 --output vars.txt",
        "sweep --from-command serve.sh --device H100 --vary concurrency=1 --output vars.txt",
        "workload t.csv --output engine.yaml",
        "workload t.csv --output base.yaml",
        f"export {B} --to kubernetes --output engine.yaml",
        f"export {B} --to kubernetes --output chat.yaml",
        "sweep rows.csv --output engine.yaml --format csv",
    ],
)
def test_it_is_refused_and_nothing_changes(tcast, files, command):
    before = files()
    error = tcast(*command.split(), status=2).err
    assert any(words in error for words in ("another", "elsewhere", "its own file")), error
    assert files() == before


@pytest.mark.parametrize(
    "keywords",
    [
        {"model": MODEL, "device": "base.yaml", "output": "base.yaml"},
        {"model": MODEL, "device": "H100", "output": Path("engine.yaml")},
        {"from_command": "line.txt", "device": "H100", "output": "line.txt"},
        {"from_command": "serve.sh", "device": "H100", "output": "cfg.yaml"},
    ],
)
def test_the_library_refuses_it_too(files, keywords):
    before = files()
    with pytest.raises(tc.InputError, match="name another") as caught:
        tc.export(to="kubernetes", **keywords)
    assert (caught.value.field, files()) == ("output", before)


@pytest.mark.parametrize(
    "command", ["workload t.csv", f"export {B} --to kubernetes", "devices H100 --format table"]
)
def test_a_yaml_file_of_the_same_kind_is_replaced(tcast, files, command):
    for _ in range(2):
        tcast(*command.split(), "--output", "out.yaml")


def test_an_earlier_output_is_replaced(tcast, files):
    for concurrency in (1, 2):
        tcast("simulate", "model", "--concurrency", concurrency, "--output", "model/result.json")
    assert json.loads(Path("model/result.json").read_text())[0]["concurrency"] == 2
    tcast("sweep", "model/result.json", "--output", "model/result.json")


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Plan"
    for row in [["Q3 draft"], [], ["Team", "Concurrent users", "status"], ["a", 2, "draft"], [], ["b", 8]]:
        book.active.append(row)
    book.active["B4"].font = openpyxl.styles.Font(italic=True)
    book.create_sheet("Budget").append(["Total", "=SUM(Plan!B4:B6)"])
    book.save(tmp_path / "b.xlsx")
    return tmp_path / "b.xlsx"


def test_a_workbook_is_filled_in_and_keeps_all_else(tcast, workbook):
    def filled():
        tcast("sweep", workbook, "--model", MODEL, "--device", "H100", "--output", workbook)
        book = openpyxl.load_workbook(workbook)
        title, _, header, *rows = book["Plan"].values
        assert (title[0], book["Budget"]["B1"].value) == ("Q3 draft", "=SUM(Plan!B4:B6)")
        assert book["Plan"]["B4"].font.italic
        return book, header, [dict(zip(header, row, strict=True)) for row in rows]

    book, header, (first, blank, second) = filled()
    assert header[:3] == ("Team", "Concurrent users", "input/status")
    assert (first["input/status"], first["status"], blank["status"]) == ("draft", "ok", None)
    assert second["throughput/output_tokens_per_s"] > 3 * first["throughput/output_tokens_per_s"]

    book["Plan"]["B4"] = 8
    book.save(workbook)
    _, again, (first, _, second) = filled()
    assert again == header
    assert first["latency/tpot_ms"] == second["latency/tpot_ms"]


def test_a_workbook_that_cannot_be_kept_whole_is_refused(tcast, workbook):
    def refused(*arguments):
        before = workbook.read_bytes()
        error = tcast(*arguments, "--device", "H100", "--output", workbook, status=2).err
        assert workbook.read_bytes() == before
        return error

    assert "Plan, Budget" in refused("simulate", MODEL)
    assert "--vary" in refused("sweep", workbook, "--model", MODEL, "--vary", "tp=1")
    book, chart = openpyxl.load_workbook(workbook), BarChart()
    chart.add_data(Reference(book["Plan"], 2, 4, 2, 6))
    book["Budget"].add_chart(chart)
    book.save(workbook)
    assert any("chart" in name for name in ZipFile(workbook).namelist())
    assert "chart" in refused("sweep", workbook, "--model", MODEL)
