"""Every cell of a sheet is used or refused."""

import json

import openpyxl
import pytest

import tensor_cast as tc
from tensor_cast.report.sweep_report import sweep_report

WHERE = {"model": "Qwen/Qwen3-8B", "device": "H100"}


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("Prompt length", "input_len"),
        ("Question length", "input_len"),
        ("Answer length", "output_len"),
        ("Input tokens", "input_len"),
        ("Input length (tokens)", "input_len"),
        ("Max tokens", "output_len"),
        ("Concurrent users", "concurrency"),
        ("Number of GPUs", "num_devices"),
        ("GPU qty", "num_devices"),
        ("Qty of GPUs", "num_devices"),
        ("# cards", "num_devices"),
        ("Accelerator count", "num_devices"),
        ("Requests/s", "request_rate"),
        ("Tensor parallelism", "tp"),
        ("tensor-parallel-size", "tp"),
    ],
)
def test_the_usual_names_are_read(heading, field):
    (row,) = tc.sweep([{heading: 2}], **WHERE, num_devices=4)
    assert (row["status"], row[field]) == ("ok", 2)


def test_an_engines_flags_are_read(tcast):
    flags = ["--tensor-parallel-size", 2, "--kv-cache-dtype=fp8_e4m3", "--quantization", "awq"]
    (row,) = json.loads(tcast("simulate", WHERE["model"], "--num-devices", 4, *flags, "--format", "json").out)
    assert (row["tp"], row["kv_dtype"], row["weights"]) == (2, "fp8", "int4")
    assert "--attention-dp" in tcast("simulate", WHERE["model"], "--data-parallel-size", 2, status=2).err


@pytest.mark.parametrize(
    ("heading", "field"),
    [
        ("concurency", "concurrency"),
        ("Peak users", "concurrency"),
        ("Requests/min", "request_rate"),
        ("Avg prompt size", "input_len"),
        ("Price (EUR)", "price_per_hour"),
        ("TTFT target", "max_ttft_ms"),
        ("layout/tp", "tp"),
        ("memory/bandwidth_gb_s", "set/memory/bandwidth_gb_s"),
    ],
)
def test_a_number_that_seems_to_mean_a_field_is_mapped_or_passed_through(heading, field):
    rows = [WHERE | {heading: 1 if field == "tp" else 400}]
    with pytest.raises(
        tc.InputError, match=f'--column "{heading.replace("(", ".").replace(")", ".")}={field}"'
    ):
        tc.sweep(rows)
    assert tc.sweep(rows, columns={heading: field})[0][field] == rows[0][heading]
    (kept,) = tc.sweep(rows, columns={heading: None})
    assert (kept["status"], kept["message"], kept.get(field) == rows[0][heading]) == ("ok", "", False)
    assert tc.sweep([kept]) == [kept]


def test_other_numbers_and_columns_beside_a_given_field_pass():
    row = {"Request ID": 7, "Cost center": 4711, "Growth rate": 0.1, "Year": 2027, "Peak users": 9000}
    (result,) = tc.sweep([row], **WHERE, concurrency=4)
    assert row.items() <= result.items()
    assert result["message"] == "The column 'Peak users' is not used; did you mean concurrency?"


def test_a_mapping_must_name_a_heading_and_a_field():
    with pytest.raises(tc.InputError, match="does not have"):
        tc.sweep([WHERE], columns={"Peak": "concurrency"})
    with pytest.raises(tc.InputError, match="not a column"):
        tc.sweep([WHERE | {"Peak": 2}], columns={"Peak": "peak"})


@pytest.mark.parametrize("in_place", [False, True])
def test_an_edit_to_a_result_that_repeats_a_field_is_used(tcast, tmp_path, in_place):
    path = tmp_path / "r.xlsx"
    vary = ["--vary", "concurrency=1,2,3,4"]
    tcast("sweep", "--model", WHERE["model"], "--device", "H100", "--num-devices", 4, *vary, "--output", path)
    book = openpyxl.load_workbook(path)
    sheet = book["Results"]
    letter = {cell.value: cell.column_letter for cell in sheet[1]}
    assert not any(sheet.column_dimensions[letter[name]].hidden for name in ("tp", "weights"))
    for key, row, value in [
        ("layout/tp", 2, 2),
        ("precision/weights", 3, "fp8"),
        ("num_devices", 4, 1),
        ("layout/replicas", 5, 2),
    ]:
        sheet[f"{letter[key]}{row}"] = value
    book.save(path)
    for _ in range(2 * in_place):
        tcast("sweep", path, "--output", path)
    rows = tc.sweep(path)
    assert [(row["layout/tp"], row["precision/weights"]) for row in rows[:3]] == [
        (2, "bf16"),
        (4, "fp8"),
        (1, "bf16"),
    ]
    assert in_place or "layout/replicas is a result" in rows[3]["message"]


def test_limits_are_checked_and_the_headline_leaves_out_what_misses():
    rows = [{"concurrency": n, "Max TPOT (ms)": 10} for n in (1, 8, 256)] + [{"request_rate": 500}]
    records = tc.sweep(rows, **WHERE)
    assert [record.get("limits/met") for record in records] == [True, True, False, None]
    assert "against a limit of 10 ms" in records[2]["message"]
    assert "at concurrency 8. That leaves out 2 rows" in sweep_report(records).answer
    assert tc.sweep(records) == records


def test_a_plan_is_not_made_past_the_models_context():
    with pytest.raises(tc.InputError, match="past the model's context of 40,960"):
        tc.plan(**WHERE, input_len=50_000)


def test_a_stored_row_with_a_field_that_was_ignored_still_opens():
    stored = tc.simulate(**WHERE).to_record() | {"batch_size": 8}
    assert tc.sweep([stored])[0]["status"] == "error"
    del stored["basis/as_run"]
    (row,) = tc.sweep([stored | {"layout/tp": 2}])
    assert (row["status"], row["batch_size"]) == ("ok", None)
    assert "batch_size was dropped" in row["message"]
    assert "layout/tp was 2 in the file" in row["message"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("input_len,output_len,note\n4,096,128,\n", "4,096 looks like one number"),
        ("input_len,output_len,note\n1,500,128,\n", "1,500 looks like one number"),
        ("input_len,output_len\n4,096\n", "4,096 looks like one number"),
        ("price_per_hour\n$2.50\n€3\n", "in € and an earlier one in $"),
    ],
)
def test_a_misleading_cell_is_refused(tcast, tmp_path, text, cause):
    (tmp_path / "in.csv").write_text(text)
    streams = tcast("sweep", tmp_path / "in.csv", "--model", WHERE["model"], "--format", "csv", status=2)
    assert cause in streams.err


def test_a_workbook_with_two_currency_formats_is_refused(tmp_path):
    book = openpyxl.Workbook()
    for row in (["price_per_hour"], [2.5], [3]):
        book.active.append(row)
    book.active["A2"].number_format, book.active["A3"].number_format = '"$"0.00', "0.00 [$€-407]"
    book.save(tmp_path / "in.xlsx")
    with pytest.raises(tc.InputError, match="in € and an earlier one in"):
        tc.sweep(tmp_path / "in.xlsx", **WHERE)


def test_a_total_or_a_footnote_is_named(tmp_path):
    (tmp_path / "rows.csv").write_text("Note,concurrency\nsmall,2\nTotal,2\nFrom the March forecast,")
    plain, total, footnote = tc.sweep(tmp_path / "rows.csv", model="Qwen/Qwen3-8B", device="H100")
    assert plain["message"] == ""
    assert "line 3 looks like a total" in total["message"]
    assert "line 4 sets no field" in footnote["message"]


@pytest.mark.parametrize("heading", ["Qty", "H100 count", "Node count", "GPU no."])
def test_a_number_that_may_count_devices_is_not_left_to_the_default(heading):
    with pytest.raises(tc.InputError, match="seems to mean num_devices"):
        tc.sweep([WHERE | {heading: 2}])


def test_numbers_that_are_passed_through_are_named_in_one_line(tcast, tmp_path, caplog):
    path = tmp_path / "in.csv"
    path.write_text("Note,Due,Year,Budget,Floor,tp\nsmall,2027-01-05,2027,,3,1\nlarge,,2028,5k,4,1")
    err = tcast("sweep", path, "--model", WHERE["model"], "--column", "Floor=keep").err
    assert err.count("unread in 'Year', 'Budget';") == 1
    tc.sweep(path, **WHERE)
    assert "unread in 'Year', 'Floor', 'Budget';" in caplog.text


def test_a_percentile_may_have_its_sign():
    (row,) = tc.sweep([{"max_tpot_ms": 50, "percentile": "100%"}], **WHERE)
    assert row["percentile"] == 100


def test_a_result_that_has_been_filtered_runs_again_whole(tcast, tmp_path):
    path = tmp_path / "r.xlsx"
    tcast("sweep", "--model", WHERE["model"], "--vary", "concurrency=1,2", "--output", path)
    book = openpyxl.load_workbook(path)
    book["Results"].row_dimensions[2].hidden = True
    book.save(path)
    assert [row["status"] for row in tc.sweep(path)] == ["ok", "ok"]
