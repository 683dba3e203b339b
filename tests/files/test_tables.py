import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tensor_cast.errors import InputError
from tensor_cast.files.cells import guard_formula, unguard_formula
from tensor_cast.files.headings import Headings
from tensor_cast.files.tables import read_table
from tensor_cast.files.workbooks import read_sheets

KNOWN = Headings(["input_len", "rate", "overlap", "step_range"])
CLEAN = "owner,input_len,rate,overlap\nJosé,4096,0.5,true\nZoë,8,1.25,false\n"
EXPECTED = [("José", 4096, 0.5, True), ("Zoë", 8, 1.25, False)]


def read(path):
    rows = read_table(path, KNOWN).rows
    return [
        (row.text("owner"), row.count("input_len"), row.number("rate"), row.flag("overlap")) for row in rows
    ]


def saved(tmp_path, text, name="sheet.csv", encoding="utf-8"):
    path = tmp_path / name
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert read(saved(tmp_path, CLEAN, encoding=encoding)) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "owner"),
    [
        ("utf-8", "€"),
        ("utf-8", "生产环境"),
        ("utf-16", "テスト"),
        ("cp1252", "Größe à 5 €"),
    ],
)
def test_short_text_is_not_garbled(tmp_path, encoding, owner):
    assert read(saved(tmp_path, f"owner,input_len,rate,overlap\n{owner},8,1,no", encoding=encoding)) == [
        (owner, 8, 1, False)
    ]


def test_a_range_does_not_pass_for_a_decimal_comma(tmp_path):
    path = saved(tmp_path, 'step_range,input_len,rate\n"11,45","4,000",3.125')
    (row,) = read_table(path, KNOWN).rows
    assert (row.count("input_len"), row.number("rate")) == (4000, 3.125)


@pytest.mark.parametrize("mark", ",;")
def test_a_quoted_cell_may_span_lines(tmp_path, mark):
    text = CLEAN.replace("José", '"Jo\nsé"').replace(",", mark)
    assert read(saved(tmp_path, text)) == [("Jo\nsé", *EXPECTED[0][1:]), EXPECTED[1]]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Plan for Q3, draft,,\n\n" + CLEAN.replace("true\n", "true\n,,,\n\n"),
        CLEAN.replace("input_len,rate", " Input Len ,RATE"),
        CLEAN.replace("input_len", "input-len"),
        CLEAN.replace("4096", '"4,096"').replace(",8,", ",8.0,"),
        CLEAN.replace("0.5", "50%").replace("true", "Yes").replace("false", "FALSE"),
        CLEAN.replace(",", ";").replace(".", ",").replace("4096", "4.096"),
    ],
)
def test_sheets_as_people_save_them(tmp_path, text):
    assert read(saved(tmp_path, text)) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yaml", "scenarios:\n- {owner: José, Input Len: 4096, rate: 5e-1, overlap: yes}"),
        ("a.json", '[{"owner": "José", "input_len": 4096.0, "rate": 0.5, "overlap": true}]'),
        ("a.jsonl", '\n{"owner": "José", "input_len": 4096, "rate": "50%", "overlap": 1}\n'),
    ],
)
def test_lists_of_records(tmp_path, name, text):
    assert read(saved(tmp_path, text, name)) == EXPECTED[:1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("owner;input_len;rate;overlap\nA;8;1.500;yes", r"line 2, column rate: '1.500' could be 1.5 or 1500"),
        ("owner,input_len,rate,overlap\nA,8.000,1,yes", r"column input_len: '8.000' could be 8 or 8000"),
        ("owner,input_len,rate,overlap\nA,512.375,1,yes", "not a whole number"),
        ("owner,input_len,rate,overlap\n\nA,8,nan,yes", "line 3, column rate: 'nan' is not a number"),
        ("owner,input_len,rate,overlap\nA,8,1e999,yes", "not a finite number"),
        ("owner,input_len,rate,overlap\nA,4,096,1,yes", "line 2: more cells than headings"),
        ('owner,input_len,rate,overlap\n"A,8,1,yes\nB,8,1,yes\n', "line 2: a quote is never closed"),
        ('owner,input_len,rate,overlap\n"A,8,1,yes\n"B",8,1,yes\n', "line 2: a quote is never closed"),
        ("owner,input_len,Input Len\nA,8,9", "two columns are named input_len"),
        ("A,8,1,yes", "no header row"),
    ],
)
def test_what_is_unclear_is_refused_by_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path, text))


def workbook(tmp_path, rows, merged=None):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in [["Title"], [], ["owner", "Input Len", "rate", "overlap"], *rows]:
        sheet.append(row)
    if merged:
        sheet.merge_cells(merged)
    book.save(tmp_path / "sheet.xlsx")
    return tmp_path / "sheet.xlsx"


def test_a_workbook_is_searched_for_its_table(tmp_path):
    assert read(workbook(tmp_path, EXPECTED)) == EXPECTED


def test_a_merged_cell_holds_for_all_its_rows(tmp_path):
    path = workbook(tmp_path, [["A", 8, 1, True], ["B", None, 1, True]], merged="B4:B5")
    assert [row[1] for row in read(path)] == [8, 8]


def test_a_formula_that_was_never_calculated_is_not_a_blank(tmp_path):
    with pytest.raises(InputError, match=r"row 4, column input_len: '=2\*4' is not a number"):
        read(workbook(tmp_path, [["A", "=2*4", 1, True]]))


@settings(derandomize=True, deadline=None)
@given(st.text("'=+-@ \t1a", max_size=5))
def test_guarded_text_is_no_formula_and_comes_back(text):
    assert unguard_formula(guard_formula(text)) == text
    assert not guard_formula(text).lstrip().startswith(("=", "@"))


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=60) | st.text('rate,;"\n1.%', max_size=40).map(str.encode))
def test_any_bytes_are_read_or_refused(tmp_path_factory, data):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(b"rate,input_len\n" + data)
    try:
        assert all(isinstance(row.number("rate"), float) for row in read_table(path, KNOWN).rows)
    except InputError as refusal:
        assert "any.csv" in str(refusal)


@pytest.mark.parametrize("owner", ["No", "on", "1.10", "007", "1e3"])
def test_text_in_yaml_keeps_its_spelling(tmp_path, owner):
    text = f"- {{owner: {owner}, input_len: 1_000, rate: 2.50, overlap: no}}"
    assert read(saved(tmp_path, text, "a.yaml")) == [(owner, 1000, 2.5, False)]


def test_a_hidden_row_is_refused_by_its_number(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path, EXPECTED))
    book["Data"].row_dimensions[5].hidden = True
    book.save(path)
    with pytest.raises(InputError, match="row 5: this row is hidden"):
        read(path)


def test_the_rows_above_a_formatted_last_row_are_not_handed_on(tmp_path):
    book = openpyxl.load_workbook(path := workbook(tmp_path, EXPECTED))
    book["Data"]["A1048576"].number_format = "0.00"
    book.save(path)
    assert [number for number, _ in read_sheets(path)[1].lines if number > 2] == [3, 4, 5, 1048576]
