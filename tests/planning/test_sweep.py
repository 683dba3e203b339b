import json
import os
import signal

import openpyxl
import pytest

import tensor_cast as tc
from tensor_cast.capture import load_model
from tensor_cast.cli.main import main
from tensor_cast.errors import InputError
from tensor_cast.report.record_formats import to_csv, to_json
from tensor_cast.report.workbook import to_xlsx
from tensor_cast.sweeps import sweep_runner as sweeps
from tensor_cast.sweeps.sheets import own_columns

MODEL = "Qwen/Qwen3-8B"
SHEET = """Ticket,Device,Concurrency,set/memory/bandwidth_gb_s,status
007,H100,8,,draft
=1+1,,16,"4,000.0",
C,H100,many,,
D,H1000,1,,
E,L40S,,,
"""


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "in.csv"
    path.write_text(SHEET)
    return tc.sweep(path, model=MODEL, device="A100", concurrency=2, price_per_hour={"H100": 3})


def test_rows_come_back_in_order_with_the_users_columns(results):
    assert [row["Ticket"] for row in results] == ["007", "=1+1", "C", "D", "E"]
    assert results[0]["input/status"] == "draft"
    assert own_columns(results, has_tasks=False) == ["Ticket", "input/status"]


def test_a_row_is_the_simulation_of_its_cells_and_the_defaults(results):
    expected = [
        tc.simulate(MODEL, device="H100", concurrency=8, price_per_hour=3),
        tc.simulate(MODEL, device="A100", concurrency=16, set={"memory/bandwidth_gb_s": 4000}),
        tc.simulate(MODEL, device="L40S", concurrency=2),
    ]
    for row, result in zip([results[0], results[1], results[4]], expected, strict=True):
        assert result.to_record().items() <= row.items()


def test_a_bad_row_names_its_fault_and_keeps_what_was_typed(results):
    assert [row["status"] for row in results] == ["ok", "ok", "error", "error", "ok"]
    assert "line 4, column concurrency: 'many' is not a number" in results[2]["message"]
    assert results[2]["concurrency"] == "many"
    assert "did you mean H100" in results[3]["message"]


@pytest.mark.parametrize("suffix", ["csv", "json", "xlsx"])
def test_results_can_be_fed_back(results, tmp_path, suffix):
    content = {
        "csv": "".join(to_csv(results)).encode(),
        "json": "".join(to_json(results)).encode(),
        "xlsx": to_xlsx(results, {}),
    }
    (tmp_path / f"out.{suffix}").write_bytes(content[suffix])
    again = tc.sweep(tmp_path / f"out.{suffix}")
    assert [again[index] for index in (0, 1, 4)] == [results[index] for index in (0, 1, 4)]
    assert own_columns(again, has_tasks=False) == own_columns(results, has_tasks=False)
    assert [row["status"] for row in again[2:4]] == ["error", "error"]


def test_old_figures_do_not_outlive_an_edit(results):
    (row,) = tc.sweep([results[0] | {"concurrency": 0}])
    assert row["status"] == "error"
    assert "latency/ttft_ms" not in row


def test_every_key_that_tcast_writes_is_known_as_a_result():
    pools = {"device": "H100", "prefill_devices": 1, "decode_devices": 1}
    records = [
        tc.simulate(MODEL, **pools).to_record(),
        tc.replay(MODEL, **pools).to_record(),
        tc.plan(MODEL)[0],
    ]
    assert own_columns(records, has_tasks=False) == []


def test_a_grid_varies_its_last_field_fastest():
    rows = tc.sweep(model=MODEL, vary={"device": ["A100", "H100"], "set/power_w": [100, 200]})
    expected = [("A100", 0.1), ("A100", 0.2), ("H100", 0.1), ("H100", 0.2)]
    assert [(row["device"], row["power/ceiling_kw"]) for row in rows] == expected


def test_a_price_does_not_follow_its_row_to_another_device():
    row = {"model": MODEL, "device": "h100", "price_per_hour": 2.5}
    rows = tc.sweep([row], vary={"device": ["H100", "B200", "A100"]}, price_per_hour={"B200": 6})
    assert [row["price_per_hour"] for row in rows] == [2.5, 6, None]
    assert ["for another device" in row["message"] for row in rows] == [False, False, True]


def test_a_column_added_to_a_result_file_is_kept(results):
    assert tc.sweep([results[0] | {"plan": "gold"}])[0]["input/plan"] == "gold"


def test_what_a_workbook_holds_beside_its_table_is_warned_about(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Q3", "draft"], ["Device:", "A100"], ["concurrency", "input_len"], [8, 100]]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Model", "see the ticket"])
    book.create_sheet("Q4").append(["concurrency", "input_len"])
    book.save(tmp_path / "in.xlsx")
    (row,) = tc.sweep(tmp_path / "in.xlsx", model=MODEL, device="H100")
    assert row["message"] == (
        "Device 'A100' above the header is not used; make it a column. "
        "Only the sheet 'Sheet' is read, and not 'Q4'."
    )


def test_a_flag_that_fills_no_blank_is_warned_about(tmp_path, capsys):
    (tmp_path / "in.csv").write_text("input_len,output_len,price_per_hour\n100,,2\n200,5,2")
    flags = ["--device=h100", "--input-len=2000", "--output-len=9", "--price-per-hour=3", "--set=power_w=5"]
    assert main(["sweep", str(tmp_path / "in.csv"), "--model", MODEL, *flags]) == 0
    warned = [line.split()[1] for line in capsys.readouterr().err.splitlines() if "changed no row" in line]
    assert sorted(warned) == ["--input-len", "--price-per-hour"]


def test_vary_does_not_split_a_thousand_in_two(capsys):
    assert main(["sweep", "--model", MODEL, "--vary", "input_len=512,4,096"]) == 2
    assert "write 4,096 as 4096" in capsys.readouterr().err


def test_a_row_cannot_switch_on_remote_code():
    (row,) = tc.sweep([{"model": MODEL, "trust_remote_code": "TRUE"}])
    assert row["trust_remote_code"] is False
    assert "cannot switch on" in row["message"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": {"concurency": [1]}, "model": MODEL}, "did you mean concurrency"),
        ({"vary": {"tp": [1]}}, "no model is given"),
        ({"vary": {"tp": range(2000), "pp": range(2000)}, "model": MODEL}, "4,000,000 combinations"),
        ({"vary": {"tp": [1]}, "model": MODEL, "input_len": 0}, "`input_len` must be"),
    ],
)
def test_what_spoils_every_row_is_refused_at_once(options, message):
    with pytest.raises(InputError, match=message):
        tc.sweep(**options)


def test_an_interrupted_sweep_resumes_but_not_after_an_edit(tmp_path, monkeypatch):
    device, checkpoint = tmp_path / "mine.yaml", tmp_path / "partial"
    device.write_text("extends: H100")
    options = {"model": MODEL, "device": str(device), "vary": {"concurrency": range(1, 11)}}
    whole = tc.sweep(**options)

    def interrupt(done, total):
        if done == 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tc.sweep(**options, checkpoint=checkpoint, progress=interrupt)
    checkpoint.write_text(checkpoint.read_text() + '\n["cut sh')
    ran, record = [], sweeps._record
    monkeypatch.setattr(sweeps, "_record", lambda case, s: ran.append(s.concurrency) or record(case, s))
    assert tc.sweep(**options, checkpoint=checkpoint) == whole
    assert ran == [5, 6, 7, 8, 9, 10]
    device.write_text("extends: H200")
    assert tc.sweep(**options, checkpoint=checkpoint)[0]["latency/tpot_ms"] < whole[0]["latency/tpot_ms"]


def test_a_dask_cluster_without_the_model_files_survives_losing_a_worker(tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    # A relative path exists only here, since the workers start in another folder.
    (tmp_path / "here/my model").mkdir(parents=True)
    (tmp_path / "here/my model/config.json").write_text(json.dumps(load_model(MODEL).source.config))
    options = {"model": "my model", "device": "H100", "vary": {"concurrency": range(1, 257)}}
    monkeypatch.chdir(tmp_path)
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        workers = list(client.run(os.getpid).values())
        monkeypatch.chdir(tmp_path / "here")

        def lose_a_worker(done, total):
            if len(workers) == 2:
                os.kill(workers.pop(), signal.SIGKILL)

        spread = tc.sweep(**options, executor=client.get_executor(pure=False), progress=lose_a_worker)
    assert len(workers) == 1
    assert {row["status"] for row in spread} == {"ok"}
    assert spread == tc.sweep(**options)
